//! Level analysis and pathfinding for Surefoot. Everything here works by running the real character
//! controller, so every ability is taken into account, including a game's custom states.
//!
//! - [`Search`] finds the inputs that finish a level, or says why it cannot be finished.
//! - [`Audit`] also finds soft locks, the abilities that a level needs, and how tight the timing
//!   is.
//! - [`measure()`] gives a tuning's jump height, widest gap and other figures.
//! - [`fit`] finds the tuning that has the figures you want.
//! - [`navigation`] steers enemies and companions through a level.
//!
//! ```
//! use surefoot::{Controller, Tuning, World};
//! use surefoot_routes::{Options, Search, Stage, Verdict};
//!
//! let world = World::from_ascii("@......G\n##^^^###", 16.0)?;
//! let controller = Controller::new(&Tuning::plain(), 60)?;
//! let stage = Stage::new(&world, &controller, controller.spawn(&world, world.spawn_point())?);
//!
//! let mut search = Search::new(&stage, Options::default());
//! while !search.advance(10_000) {
//!     // Draw a frame, or look at a clock.
//! }
//! assert_eq!(search.findings().verdict(), Verdict::Reachable);
//! # Ok::<(), surefoot::Error>(())
//! ```
//!
//! Nothing here reads a clock or starts a thread, and the same question always gets the same answer.

#![warn(
    missing_debug_implementations,
    clippy::missing_errors_doc,
    clippy::return_self_not_must_use
)]

/// The hidden lines that examples start with.
macro_rules! scene {
    () => {
        r#"# use surefoot_routes::*;
# let world = surefoot::World::from_ascii("@....G\n##^^##", 16.0)?;
# let controller = surefoot::Controller::new(&surefoot::Tuning::plain(), 60)?;
# let mut stage = Stage::new(&world, &controller, controller.spawn(&world, world.spawn_point())?);"#
    };
    (navigation) => {
        r#"# use surefoot_routes::navigation::*;
# let mut world = surefoot::World::from_ascii("......\n@.....\n##^^##", 16.0)?;
# let controller = surefoot::Controller::new(&surefoot::Tuning::plain(), 60)?;
# let mut enemy = controller.spawn(&world, world.spawn_point())?;
# let mut navigation = Navigation::new(&world, &controller);
# navigation.update(&world);"#
    };
    (measured) => {
        "# use surefoot_routes::*;\n# let measured = measure(&surefoot::Tuning::plain(), 60)?;"
    };
}

mod area;
mod audit;
mod borders;
mod bound;
mod chart;
mod choices;
mod explorer;
mod findings;
pub mod fit;
mod frontier;
mod grain;
mod guide;
mod item;
mod key;
mod layout;
mod leeway;
mod measure;
pub mod navigation;
mod openings;
mod options;
mod pass;
mod progress;
mod progression;
mod search;
mod seen;
mod shortfall;
mod stage;
mod sweep;
mod targets;
mod tidy;
mod timetable;
mod traps;
mod tree;

pub use area::Area;
pub use audit::{Audit, Chapter, Need, Questions, Review, Task};
pub use findings::{Findings, Reason, Target, Verdict, Why};
pub use item::Item;
pub use leeway::Press;
pub use measure::{Extra, Measurements, Pace, Reach, measure, measure_moves};
pub use options::{Options, Seek};
pub use progression::{Progression, Step};
pub use search::Search;
pub use stage::{Ruling, Stage};
pub use traps::{Trap, TrapSearch, Traps};
