//! A 2D platformer character controller for any engine. One state machine covers precision moves
//! (wall jumps, dashes, ledge grabs) and momentum (slopes, loops, rolling). It is deterministic:
//! the same inputs give the same bits on every platform.
//!
//! A game needs four types:
//!
//! - [`World`] holds the level's collision geometry.
//! - [`Tuning`] holds the numbers that decide the feel, such as run speed and jump height.
//! - [`Character`] holds one character's position, velocity and state.
//! - [`Controller`] moves a character through the world, one fixed tick of [`Input`] at a time.
//!
//! Units are pixels, seconds and degrees, and the y axis points up.
//!
//! ```
//! use surefoot::{Buttons, Controller, Tuning, World};
//!
//! let mut world = World::from_ascii("@....#\n######", 16.0)?;
//! let controller = Controller::new(&Tuning::agile(), 60)?;
//! let mut hero = controller.spawn(&world, world.spawn_point())?;
//! for _ in 0..60 {
//!     controller.tick(&mut world, &mut hero, Buttons::RIGHT);
//! }
//! assert_eq!(hero.position().x, 74.0); // flush against the wall
//! # Ok::<(), surefoot::Error>(())
//! ```
//!
//! # Features
//!
//! Each adds conversions between [`Vec2`] and another crate's vectors, both `f32` and `f64`.
//!
//! | feature | converts |
//! | --- | --- |
//! | `mint` | `Vector2` and `Point2` of mint 0.5 |
//! | `glam027` | `Vec2` and `DVec2` of glam 0.27, which macroquad 0.4 uses |
//! | `glam032` | those of glam 0.32, which Bevy 0.19 uses |
//! | `glam033`, `glam034` | those of glam 0.33 and 0.34 |
//!
//! A new glam gets a new feature, and several can be on at once. Any other vector converts by way
//! of an array: `Vec2::from(theirs.to_array())`, and back with [`Vec2::to_f32`].

#![warn(
    missing_debug_implementations,
    clippy::missing_errors_doc,
    clippy::return_self_not_must_use
)]

/// The hidden lines that examples start with.
macro_rules! scene {
    () => {
        r##"# use surefoot::*;
# let mut world = World::from_ascii("........\n.@......\n########", 16.0)?;
# let controller = Controller::new(&Tuning::agile(), 60)?;
# let mut hero = controller.spawn(&world, world.spawn_point())?;"##
    };
    (recorded) => {
        concat!(
            scene!(),
            "
# let mut recorder = recording::Recorder::new(world.clone(), controller)?;
# recorder.spawn(None)?;
# recorder.tick(&[Buttons::RIGHT.into()])?;
# let recording = recorder.recording();"
        )
    };
}

// From the ground up. A module imports only from those before it.
mod tolerance;

mod math;

mod convert;
mod error;

mod body;
mod hash;
mod stored;
mod tag;

mod gizmo;
mod input;

mod keys;
mod script;

mod world;

mod mover;

mod character;
mod event;

mod dynamics;
mod step;

pub mod machine;

mod moves;

mod diagram;
pub mod tuning;

mod controller;

pub mod animation;
pub mod camera;
mod frame;
mod hitbox;
pub mod recording;
mod respawn;
mod save;
mod snapshot;

pub use body::Body;
pub use character::{Character, Modifier, StateId};
pub use controller::{Ahead, Controller};
pub use dynamics::{Query, Slide};
pub use error::Error;
pub use event::{Event, JumpKind, Report, StateChange};
pub use frame::{FixedStep, InputBuffer};
pub use gizmo::{Gizmo, Probe};
pub use hitbox::{Meeting, Side, Swept};
pub use input::{Buttons, Input};
pub use keys::Abilities;
pub use math::{MAX_COORDINATE, MAX_SPEED, Rect, Vec2, vec2};
pub use mover::{Contact, Hit};
pub use respawn::Respawner;
pub use save::{Resumed, Save, Unmatched};
pub use script::Script;
pub use snapshot::Snapshot;
pub use tag::Tag;
pub use tuning::Tuning;
pub use world::{
    Change, Handle, Layers, Location, Mechanism, Motion, Object, Placed, Pose, Refills, Role,
    Shape, Source, Teleport, TileKind, Tiles, TilesHandle, World, WorldBuilder, WorldState,
};

// For `surefoot-routes`. Like everything hidden from the docs, they may change in any release.
#[doc(hidden)]
pub use world::{Fact, Forecast};
