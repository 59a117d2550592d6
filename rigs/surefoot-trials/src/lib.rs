//! Random levels, an independent judge, and the scenes that tests and benchmarks share.

mod case;
mod generate;
mod geometry;
mod judge;
mod shrink;

pub use case::{Case, Happening, Session, Trial};
pub use generate::{Landscape, Variety, overlapping_case, random_case, twin_case, wired_case};
pub use judge::{Violation, judge, judge_with};
pub use shrink::shrink;
