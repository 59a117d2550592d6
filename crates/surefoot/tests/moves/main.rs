//! The moves, the presets and the state machine, as a game sees them.

// The built-in states are compiled a second time here, where only the public API is in reach.
use surefoot::*;

mod dashing;
mod figures;
mod jumping;
mod ledges;
mod machine;
mod momentum;
mod own;
mod pages;
mod running;
mod scene;
mod sets;
mod settings;
#[allow(dead_code, reason = "the controller runs its own copy of the upkeep")]
#[path = "../../src/states/mod.rs"]
mod states;
mod walls;
