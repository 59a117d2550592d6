//! Surefoot's window: play a level, tune its feel, and see why the character does what it does.
//!
//! Make a [`Playground`] from its [`Options`], and [`open`] runs it in a window or on a page.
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
/// It is public for the tests, and may change in any release.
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
