//! How keys are described, and the groups of keys that all moves share. A move's own group is in
//! the move's file.

mod abilities;
mod air;
mod controls;
mod ground;
mod key;

pub use abilities::Abilities;
pub use air::{Air, Gravity, Jump};
pub use controls::Controls;
pub(crate) use controls::words;
pub use ground::{BodyShape, Momentum, Platform, Probes, Run, Slope, Surfaces, Units};
pub(crate) use key::{Field, group, ranges};
pub use key::{Key, Kind, Unit, Value};
