//! The one rule for every kind of document.
//!
//! - It is *edited* while it differs from what was last read or saved.
//! - It is read again when a file that it came from changes. If that fails it is *broken*, and the
//!   last good version stays in use.
//! - Edits outlive such a reading. If the file now says something else, the document is in
//!   *conflict* until the user picks one of the two.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use surefoot_files::{Error, Result};

use super::history::{History, Travel};
use crate::session::files::Sources;

/// In the order in which they are read: each may depend on those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Mapping,
    Level,
    Tuning,
    Sprite,
    Rows,
}

impl Kind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Mapping, Self::Level, Self::Tuning, Self::Sprite, Self::Rows];
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["mapping", "level", "tuning", "sprite", "animation rows"][*self as usize])
    }
}

/// What a document holds.
pub trait Content: Clone {
    /// Whether the user would lose nothing if one stood in for the other.
    fn is_same(&self, other: &Self) -> bool;

    /// The same content, but with all else from a `newer` reading of its file, such as comments.
    #[must_use]
    fn onto(&self, newer: &Self) -> Self;
}

/// How a document stands with its files.
#[derive(Clone, Default)]
pub struct Standing {
    pub(crate) path: Option<PathBuf>,
    /// Its file is in another program's format, which is never written.
    pub(crate) is_foreign: bool,
    pub(crate) sources: Sources,
    /// Why it is broken.
    pub(crate) problem: Option<Error>,
    pub(crate) is_in_conflict: bool,
}

#[derive(Clone)]
pub struct Document<T> {
    value: T,
    saved: T,
    history: History<T>,
    standing: Standing,
}

impl<T: Content> Document<T> {
    pub(crate) fn new(value: T, path: Option<&Path>, sources: Sources) -> Self {
        let standing = Standing { path: path.map(Path::to_owned), sources, ..Standing::default() };
        Self { saved: value.clone(), value, history: History::default(), standing }
    }

    /// With the user's edits.
    pub fn value(&self) -> &T {
        &self.value
    }

    pub(crate) fn saved(&self) -> &T {
        &self.saved
    }

    /// Edits in a row with the same `gesture` are one step to undo.
    pub(crate) fn edit(&mut self, gesture: Option<&'static str>, value: T) {
        if !value.is_same(&self.value) {
            self.history.remember(gesture, std::mem::replace(&mut self.value, value));
        }
    }

    /// Takes the outcome of reading its files again.
    pub(crate) fn reload(&mut self, (outcome, sources): (Result<T>, Sources)) {
        (self.standing.sources, self.standing.problem) = (sources, outcome.as_ref().err().cloned());
        let Ok(newer) = outcome else { return };
        let has_changed = !newer.is_same(&self.saved);
        self.value = if self.is_edited() { self.value.onto(&newer) } else { newer.clone() };
        if has_changed {
            self.history = History::default();
        }
        self.history.versions_mut().for_each(|version| *version = version.onto(&newer));
        self.saved = newer;
        let is_contested = has_changed && self.standing.path.is_some();
        self.standing.is_in_conflict =
            self.is_edited() && (is_contested || self.standing.is_in_conflict);
    }

    /// Makes the same change to every version, so that it is no edit.
    pub(crate) fn convert(&mut self, change: impl Fn(&T) -> T) {
        for version in self.history.versions_mut().chain([&mut self.value, &mut self.saved]) {
            *version = change(version);
        }
    }
}

/// A document of any kind.
pub trait AnyDocument {
    fn standing(&self) -> &Standing;
    fn standing_mut(&mut self) -> &mut Standing;
    fn is_edited(&self) -> bool;
    fn can_travel(&self, way: Travel) -> bool;
    fn travel(&mut self, way: Travel);
    fn end_gesture(&mut self);
    /// Goes back to what the file says. It can be undone.
    fn revert(&mut self);
    fn mark_saved(&mut self, path: &Path, sources: Sources);

    fn path(&self) -> Option<&Path> {
        self.standing().path.as_deref()
    }
}

impl<T: Content> AnyDocument for Document<T> {
    fn standing(&self) -> &Standing {
        &self.standing
    }

    fn standing_mut(&mut self) -> &mut Standing {
        &mut self.standing
    }

    fn is_edited(&self) -> bool {
        !self.value.is_same(&self.saved)
    }

    fn can_travel(&self, way: Travel) -> bool {
        self.history.can_travel(way)
    }

    fn travel(&mut self, way: Travel) {
        self.history.travel(way, &mut self.value);
    }

    fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    fn revert(&mut self) {
        self.edit(None, self.saved.clone());
    }

    fn mark_saved(&mut self, path: &Path, sources: Sources) {
        self.saved = self.value.clone();
        self.standing = Standing { path: Some(path.to_owned()), sources, ..Standing::default() };
    }
}
