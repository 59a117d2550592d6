//! Between a game's frames and the simulation's ticks.

mod clock;
mod pixels;
mod presses;

pub use clock::FixedStep;
pub use presses::InputBuffer;
