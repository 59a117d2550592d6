//! Surefoot as a C library: a thin layer on `surefoot-game`. `bindings/c/generator` makes the header
//! from this source, so the doc comments speak to C programmers.
//!
//! # Safety
//!
//! Every `unsafe fn` here has one contract: a pointer that is neither null nor a handle points to as
//! much memory as the call is told of, and a string ends in a NUL. Only `pointers` and `own_state` follow
//! a pointer. A handle is a number, which `handles` looks up.

#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, reason = "see the contract above")]
#![allow(clippy::too_many_arguments, reason = "an array is four arguments in C")]

// The boundary, from the ground up.
mod status;

mod handles;
mod pointers;
mod strings;

mod geometry;
mod session;

// The calls. The header has them in this order.
pub mod library;

pub mod files;
pub mod level;

pub mod game;

pub mod clock;
pub mod event;
pub mod tuning;

pub mod character;
pub mod control;
pub mod input;
pub mod navigation;

pub mod entity;
pub mod object;
pub mod tile;

pub mod animation;
pub mod drawing;

pub mod snapshot;

pub mod check;
pub mod own_state;
