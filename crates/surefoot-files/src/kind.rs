//! Tells what a file is from its content.

use std::fmt;
use std::path::Path;

use crate::tree::{self, Record};
use crate::{Error, Files, Result, ldtk, text, tiled};

/// What a file holds.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::{Disk, Kind};
///
/// assert_eq!(Kind::of(&Disk, "runner.json")?, Kind::Clips);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A Tiled map or world, or an LDtk project.
    Level,
    /// A TOML tuning, or FlatRedBall's values CSV.
    Tuning,
    /// FlatRedBall's `.achx`, or Aseprite's JSON.
    Clips,
    /// Animation rows, in TOML or FlatRedBall's JSON.
    AnimationRows,
}

impl Kind {
    /// Looks at a file's content, never at its name. Parts of a level, such as a tileset, are
    /// refused with a message that says which file to give.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is of no kind that Surefoot reads.
    pub fn of(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self> {
        let text = text::read(files, &path)?;
        Self::of_text(&text).map_err(|error| error.in_text(path.as_ref(), &text))
    }

    fn of_text(text: &str) -> Result<Self> {
        if text.trim_start().starts_with(['<', '{']) || !looks_like_a_tuning(text) {
            return Self::of_tree(&tree::parse(text)?);
        }
        let starts_a_row = |line: &str| {
            let mut words = line.trim_start().split(['[', ']', '=', ' ']);
            words.find(|word| !word.is_empty()) == Some("row")
        };
        Ok(if text.lines().any(starts_a_row) { Self::AnimationRows } else { Self::Tuning })
    }

    pub(crate) fn of_tree(root: &Record<'_>) -> Result<Self> {
        let part = |what: &str, whole: &str| {
            Err(Error::new(format!("this is {what}, not a level"))
                .with_fix(format!("give {whole}")))
        };
        match if root.is_xml() { &root.tag } else { root.text("type").unwrap_or("") } {
            "map" => Ok(Self::Level),
            "AnimationChainArraySave" => Ok(Self::Clips),
            "tileset" => part("a Tiled tileset", "the map that uses it"),
            "template" => part("a Tiled template", "the map that uses it"),
            _ if tiled::world::recognises(root) => Ok(Self::Level),
            _ if ldtk::recognises(root) || root.has("layers") && root.has("tilewidth") => Ok(Self::Level),
            _ if root.has("layerInstances") => Err(Error::new("this is one level of an LDtk project, and lacks its definitions").with_fix("give the .ldtk project, and pick the level with --level")),
            _ if root.has("frames") => Ok(Self::Clips),
            _ if root.has("Values") || root.has("values") => Ok(Self::AnimationRows),
            _ => Err(Error::new("this is not a level, a tuning or an animation file that Surefoot knows")
                .with_fix("give a Tiled map, an LDtk project, a TOML or CSV tuning, an .achx or Aseprite's JSON")),
        }
    }
}

/// TOML has a comment, a table or a key; FlatRedBall's CSV has its columns.
fn looks_like_a_tuning(text: &str) -> bool {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).take(50).any(|line| {
        let table = line.strip_prefix('[').is_some_and(|rest| {
            rest.trim_start_matches(['[', ' ']).starts_with(char::is_alphabetic)
        });
        let key = line.split_once('=').is_some_and(|(key, _)| !key.trim().contains(' '));
        let lower = line.to_lowercase().replace([' ', '_'], "");
        table
            || key
            || line.starts_with('#')
            || lower.contains("maxspeedx")
            || lower.contains("jumpvelocity")
    })
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Level => "a level",
            Self::Tuning => "a tuning",
            Self::Clips => "a file of animation clips",
            Self::AnimationRows => "a file of animation rows",
        })
    }
}
