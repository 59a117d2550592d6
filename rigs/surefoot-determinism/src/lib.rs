//! Scenes whose every tick must give the same bits on every platform, and their golden hashes.

mod golden;
mod scene;
mod scenes;

pub use golden::{Difference, HOW_TO_UPDATE, Outcome, UPDATE_VARIABLE, differences, golden_text};
pub use scene::{Scene, Take, mashing};
pub use scenes::scenes;
