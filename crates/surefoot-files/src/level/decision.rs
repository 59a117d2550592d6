//! The record of why each thing is what it is.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use super::{Properties, Role};
use crate::Setting;
use crate::error::{counted, quoted};

/// Where a role came from, in order of priority.
///
/// ```
#[doc = scene!(level)]
/// let solid = level.decisions.iter().find(|it| it.role == Some(level::Role::Solid));
/// assert_eq!(solid.map(|it| it.rule), Some(level::Rule::Convention)); // a layer named "Collision"
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rule {
    /// The user's own mapping.
    Mapping,
    /// One of Surefoot's documented names, such as the class `one_way`.
    Vocabulary,
    /// A way in which other games and engines mark their levels.
    Convention,
    /// Nothing gave it a role.
    Unrecognised,
}

/// The role that the loader gave to some tiles or objects of a layer, and why. It prints as one
/// line.
///
/// ```
#[doc = scene!(level)]
/// let ladder = level.decisions.iter().find(|it| it.role == Some(level::Role::Ladder));
/// let line = ladder.expect("the level has a ladder").to_string();
/// assert_eq!(line, r#"layer "Collision": 1 tile ladder: class "Ladder" [vocabulary]"#);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// The layer's name.
    pub layer: String,
    /// How many tiles it is about.
    pub tiles: usize,
    /// How many objects it is about.
    pub objects: usize,
    /// What they are; `None` if Surefoot ignores them.
    pub role: Option<Role>,
    /// Where the role came from.
    pub rule: Rule,
    /// Which of the [rules](super::Level::rules) decided.
    pub rule_name: &'static str,
    /// The evidence, such as `class "Ladder"`.
    pub reason: String,
    /// Properties of the vocabulary that came with the role, such as `hurts`.
    pub properties: Properties,
    /// The names by which a [`Mapping`](super::Mapping) picks these tiles and objects.
    pub names: BTreeSet<String>,
}

impl Decision {
    /// One that is about nothing yet.
    pub(crate) fn new(
        layer: &str,
        role: Option<Role>,
        rule: Rule,
        rule_name: &'static str,
        reason: String,
    ) -> Self {
        let layer = layer[..layer.floor_char_boundary(200)].to_owned();
        let (properties, names) = Default::default();
        Self { layer, tiles: 0, objects: 0, role, rule, rule_name, reason, properties, names }
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "layer {}: ", quoted(&self.layer))?;
        for (count, noun) in [(self.tiles, "tile"), (self.objects, "object")] {
            if count > 0 {
                write!(out, "{} ", counted(count, noun))?;
            }
        }
        let role = self.role.map_or("ignored", Role::name);
        write!(out, "{role}: {} [{}]", self.reason, self.rule_name)
    }
}

/// A guess that may be wrong, or something ignored that may matter. It prints as its message.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::{Setting, level::Level};
///
/// let level = Level::open("keep.ldtk")?;
/// assert_eq!(level.doubts[0].setting, Setting::Level);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Doubt {
    /// What is in doubt, with counts, and how it is played now.
    pub message: String,
    /// The option that settles it.
    pub setting: Setting,
}

impl Doubt {
    pub(crate) fn new(message: String, setting: Setting) -> Self {
        Self { message, setting }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

pub(super) fn convention_note(decisions: &[Decision]) -> Option<String> {
    let guessed = decisions.iter().filter(|decision| decision.rule == Rule::Convention);
    let mut guessed: Vec<_> =
        guessed.filter_map(|it| Some((it.role?, it.layer.as_str()))).collect();
    guessed.sort_unstable();
    guessed.dedup();
    let parts = guessed.chunk_by(|a, b| a.0 == b.0).map(|same| {
        format!("{} in {}", same[0].0, crate::error::listed(same.iter().map(|(_, layer)| *layer)))
    });
    let parts: Vec<_> = parts.collect();
    (!parts.is_empty()).then(|| format!("read by convention: {}", parts.join("; ")))
}
