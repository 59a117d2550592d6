//! What joins Surefoot to macroquad, shared by the examples: files, the keyboard and the screen.

mod assets;
pub mod keyboard;
mod screen;

pub use assets::{assets, load_level, load_tuning};
pub use screen::{Screen, write_centred};

/// Any error: an example only prints it.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Ticks a second, whatever the frame rate.
pub const TICK_RATE: u32 = 60;
