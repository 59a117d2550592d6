//! The playground behind `surefoot play`: play a level, edit the tuning while you play, and see why
//! the character moves as it does.
//!
//! To start it from your own program, make a [`Playground`] from [`Options`] and pass it to
//! [`open`]. That opens a window or, on WebAssembly, runs in the web page.
//!
//! On Linux, gamepads need the feature `gamepad`, which needs `libudev-dev` to build.

#![deny(missing_docs)]

// Imports run one way: `session` ← `input` ← `draw` ← `panels` ← `app` ← `window`, `web`.
mod app;
mod background;
mod built_in;
mod draw;
mod input;
mod options;
mod panels;
// Public only for the tests. It may change in any release.
#[doc(hidden)]
pub mod session;
#[cfg(not(target_arch = "wasm32"))]
mod watcher;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(not(target_arch = "wasm32"))]
mod window;

pub use app::Playground;
pub use built_in::{BuiltIn, built_in_levels};
pub use options::Options;
#[cfg(target_arch = "wasm32")]
pub use web::open;
#[cfg(not(target_arch = "wasm32"))]
pub use window::open;
