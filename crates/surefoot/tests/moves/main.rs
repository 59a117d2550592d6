//! The moves, the presets and the state machine, as a game sees them.

use surefoot::*;

mod dashing;
mod figures;
mod jumping;
mod ledges;
mod momentum;
mod own;
mod pages;
mod running;
mod scene;
mod sets;
mod settings;
mod sliding;
mod walls;
