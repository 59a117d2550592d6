//! Loads animation rows (the rules that choose a character's clip) from files, and finds the frame
//! to draw.
//!
//! ```
//! use surefoot::animation::Playing;
//! use surefoot::{Controller, Input, Tuning, World};
//! use surefoot_files::rows::{Animated, Rows};
//! use surefoot_files::{Memory, clips::Clips};
//!
//! # let json = std::fs::read("tests/files/samples/runner.json")?;
//! # let files = Memory::new().with("hero.toml", "[[row]]\nclip = 'run'").with("hero.json", json);
//! # let controller = Controller::new(&Tuning::agile(), 60)?;
//! # let hero = controller.spawn(&World::default(), (0.0, 0.0))?;
//! let (clips, rows) = (Clips::load(&files, "hero.json")?, Rows::load(&files, "hero.toml")?);
//! let sprite = Animated::new(clips, Some(&rows), &controller)?;
//! let mut playing = Playing::default();
//!
//! sprite.animator().update(&mut playing, &controller, &hero, Input::NONE); // each tick
//! let frame = sprite.frame(&playing); // each frame
//! assert_eq!(frame.map(|frame| frame.source), Some(sprite.clips().clips[0].frames[0].source));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animated;
mod editing;
mod flatredball;
mod toml_rows;

use std::path::{Path, PathBuf};

pub use animated::Animated;
use surefoot::animation::{Animator, Row};

use crate::limits::{ROW_FILE_BYTES, ROWS};
use crate::{Error, Files, Place, Result, text};

/// Animation rows, in order. Those from a file remember where they stood, for errors.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::{Disk, rows::Rows};
///
/// let converted = Rows::load(&Disk, "Runner.PlatformerAnimations.json")?.to_toml()?;
/// assert!(converted.starts_with("version = 1"));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rows {
    rows: Vec<Row>,
    /// The byte at which each row starts in `text`.
    starts: Vec<usize>,
    text: String,
    file: Option<PathBuf>,
    warnings: Vec<String>,
}

impl From<Vec<Row>> for Rows {
    fn from(rows: Vec<Row>) -> Self {
        Self { rows, ..Self::default() }
    }
}

impl Rows {
    /// Reads Surefoot's TOML or FlatRedBall's `.PlatformerAnimations.json`. The content tells which.
    ///
    /// # Errors
    ///
    /// If the file is missing, malformed, of another kind or a newer format, or past a
    /// [limit](crate::limits).
    pub fn load(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = text::read(files, path)?;
        let mut rows = Self::parse(&text).map_err(|error| error.in_text(path, &text))?;
        (rows.text, rows.file) = (text, Some(path.to_owned()));
        for (number, row) in rows.rows.iter().enumerate() {
            row.validate().map_err(|cause| rows.blame(number, &cause))?;
        }
        Ok(rows)
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        ROW_FILE_BYTES.check(text.len())?;
        let structured = text.trim_start().starts_with(['{', '<']);
        let rows = if structured { flatredball::read(text) } else { toml_rows::read(text) }?;
        if rows.rows.is_empty() {
            return Err(Error::new("the file has no animation rows").with_fix(
                "add one, or give no file, so that clips are matched to states by name",
            ));
        }
        Ok(rows)
    }

    /// The rows. The last that holds wins.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// An animator with these rows, for an engine's own clips with these names and lengths in seconds.
    ///
    /// # Errors
    ///
    /// If the [animator refuses](Animator::add_row) a row. The error has its line.
    pub fn animator<X, S: Into<String>>(
        &self,
        clips: impl IntoIterator<Item = (S, f64)>,
        controller: &surefoot::Controller<X>,
    ) -> Result<Animator> {
        let mut animator = Animator::new(clips);
        for (number, row) in self.rows.iter().enumerate() {
            animator
                .add_row(controller, row.clone())
                .map_err(|cause| self.blame(number, &cause))?;
        }
        Ok(animator)
    }

    /// What was odd, but did not stop the reading.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The rows as TOML. Those that were read from TOML come back as they were typed, comments
    /// and all.
    ///
    /// # Errors
    ///
    /// If a row holds what TOML cannot.
    pub fn to_toml(&self) -> Result<String> {
        let typed = !self.text.is_empty() && !self.text.trim_start().starts_with('{');
        if typed { Ok(self.text.clone()) } else { toml_rows::write(&self.rows) }
    }

    fn push(&mut self, row: Row, start: usize) -> Result<()> {
        ROWS.check(self.rows.len() + 1).map_err(|error| error.at_offset(Some(start)))?;
        self.rows.push(row);
        self.starts.push(start);
        Ok(())
    }

    /// Points at the word in a row that the simulation refused, or else at the row.
    fn blame(&self, number: usize, cause: &surefoot::Error) -> Error {
        let error = Error::new(format!("row {}: {cause}", number + 1));
        let (Some(file), Some(&start)) = (&self.file, self.starts.get(number)) else {
            return error;
        };
        let end = self.starts.get(number + 1).copied().unwrap_or(self.text.len());
        let row = self.text.get(start..end).unwrap_or_default();
        let within = match cause {
            surefoot::Error::Unknown { name, .. } => {
                ['"', '\''].iter().find_map(|quote| row.find(&format!("{quote}{name}{quote}")))
            }
            surefoot::Error::Invalid { what, .. } => key_in(row, what.trim_matches('`')),
            _ => None,
        };
        error.at(Place::of(&self.text, start + within.unwrap_or(0))).in_file(file)
    }
}

/// Where `key` is given a value, and not just mentioned.
fn key_in(row: &str, key: &str) -> Option<usize> {
    let mut mentions = row.match_indices(key).map(|(at, _)| at);
    mentions.find(|at| row[at + key.len()..].trim_start_matches(' ').starts_with(['=', '.']))
}
