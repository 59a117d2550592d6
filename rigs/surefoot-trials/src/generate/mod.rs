//! Random cases from a seed.

mod cave;
mod dice;
mod features;
mod landscape;
mod room;
mod wiring;

pub use cave::{Variety, random_case};
pub use landscape::Landscape;
pub use room::{overlapping_case, twin_case};
pub use wiring::wired_case;
