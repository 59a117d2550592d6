//! Surefoot's window: play a level, tune its feel, and see why the character does what it does.
//!
//! [`open`] runs it as a program of its own; [`Playground`] is the same inside any egui window.

#![deny(missing_docs)]

mod app;
mod built_in;
mod camera;
mod draw;
mod feel;
mod files;
mod ghost;
mod job;
mod keys;
mod opening;
mod options;
mod panels;
mod picker;
mod run;
mod sprite;
mod stage;
mod store;
mod survey;
mod view;
mod window;

pub use app::Playground;
pub use built_in::{BuiltIn, built_in_levels};
pub use options::Options;
pub use window::open;

fn refusal(cause: surefoot::Error) -> surefoot_files::Error {
    surefoot_files::Error::new(cause.to_string())
}
