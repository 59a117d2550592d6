//! One character's tick, without the choice of state: sense, travel, meet zones, store.
//!
//! Each file adds one job's methods to [`Context`]. None of them knows any one move.

mod actions;
mod context;
mod gravity;
mod input;
mod jump;
mod ledges;
mod posture;
mod prepared;
mod probes;
mod sense;
mod sets;
mod state;
mod steering;
mod store;
mod travel;
mod zones;

pub use context::Context;
pub(crate) use context::Scene;
pub use ledges::Ledge;
pub use prepared::Group;
pub(crate) use prepared::{Prepared, Shared};
pub use probes::LadderHold;
pub(crate) use sets::SetRule;
