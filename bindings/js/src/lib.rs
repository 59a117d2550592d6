//! Surefoot as WebAssembly, for the npm package.
//!
//! `wasm-bindgen` turns these exports into JavaScript and its types. Only the classes in `ts/` call
//! them. Those check each argument first, because WebAssembly would take `null` for 0.

#![cfg(target_arch = "wasm32")]

// From the ground up. A module imports only from those before it.
mod error;
mod names;
mod records;

mod folder;
mod level;

mod game;

mod drawing;

mod character;
mod check;
mod event;
mod objects;
mod tuning;
