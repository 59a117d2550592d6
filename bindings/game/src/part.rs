//! One solid or zone, as a caller describes it.

use surefoot::{Abilities, Object};
use surefoot_files::{Prefab, Result, Shape};

/// A solid or a zone.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// What it is.
    pub prefab: Prefab,
    /// Where it is before it moves.
    pub shape: Shape,
    /// The caller's number for it, or 0 for none. Parts that share an id are edited together.
    pub id: u64,
}

impl Part {
    /// `own` are the game's own abilities.
    pub(crate) fn object(&self, own: &[(String, Abilities)]) -> Result<Object> {
        Ok(self.prefab.object(&self.shape, own)?.with_id(self.id))
    }
}
