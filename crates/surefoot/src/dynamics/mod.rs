//! What the mover does for the world itself: crates, characters' own solids, and queries.

mod character_solid;
mod crates;
mod query;

pub(crate) use crates::Falling;
pub use query::{Query, Slide};

use crate::{Report, World};

impl World {
    /// Does to the world what a character's step asked for: pushes crates and breaks blocks.
    /// [`Controller::tick`](crate::Controller::tick) calls it for you.
    #[inline]
    pub fn apply(&mut self, report: &Report) {
        // Errors only mean that the game has taken the object out since.
        if let Some((handle, velocity)) = report.push
            && let Ok(dynamic) = self.body_mut(handle)
        {
            dynamic.push += velocity;
        }
        for &handle in &report.collisions.broken {
            self.set_enabled(handle, false).ok();
        }
    }
}
