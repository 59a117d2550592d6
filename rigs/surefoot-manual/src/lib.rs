//! Makes a doctest of each Rust sample in the manual, named for its page and line.
//! The samples run in this crate's folder, so `assets/cave.tmx` is there.
//!
//! A sample is compiled as it stands, unless an HTML comment that starts with `given` comes just
//! before it. It then finds `level`, `world`, `controller`, `hero` and `report` ready, can use `?`,
//! and follows whatever code is in the rest of the comment.
//!
//! One that needs an engine is marked `rust,ignore`, and must be an excerpt of a source file.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/samples.rs"));
