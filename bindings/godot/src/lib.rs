//! Surefoot as a Godot 4 extension. It turns a scene into the facade's terms and back, and holds no
//! rule of movement.

include!(concat!(env!("OUT_DIR"), "/classes.rs"));

// From the ground up. A module imports only from those before it.
mod convert;
mod files;
mod settings;
mod shapes;
#[allow(dead_code, reason = "generate.rs reads the rest")]
mod vocabulary;

mod state;
mod things;
mod tuning;

mod level;

mod cast;
mod simulation;

mod check;

mod world;

mod character;

mod entry;
