//! Random cases from a seed.

mod cave;
mod dice;
mod features;
mod room;

pub use cave::{Variety, random_case};
pub use room::{overlapping_case, twin_case};
