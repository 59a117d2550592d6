//! [Surefoot](surefoot), a deterministic 2D platformer character controller, as a Bevy plugin.
//!
//! One unit of a [`Transform`](bevy::prelude::Transform) is one pixel of the level, and y points
//! up. The simulation ticks at the rate of `Time<Fixed>`.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_surefoot::prelude::*;
//!
//! fn main() {
//!     App::new()
//!         .add_plugins((DefaultPlugins, SurefootPlugin::default()))
//!         .add_systems(Startup, setup)
//!         .run();
//! }
//!
//! fn setup(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(Camera2d);
//!     commands.spawn(LevelRoot::new(assets.load("cave.tmx")));
//!     commands.spawn((
//!         Platformer::default().at_spawn_point(),
//!         PlayerControls::default(),
//!         AnimatedSprite::new(assets.load("hero.json")),
//!     ));
//! }
//! ```
//!
//! | feature, on by default | gives |
//! | --- | --- |
//! | `controls` | `PlayerControls`: keyboard, mouse and gamepad |
//! | `sprites` | a level's art, and `AnimatedSprite` |
//! | `gizmos` | outlines of the world, the bodies and their probes |

#![deny(missing_docs)]
#![allow(clippy::type_complexity, reason = "a system's parameters are its queries")]

mod assets;
mod character;
mod collider;
#[cfg(feature = "controls")]
mod controls;
#[cfg(any(feature = "gizmos", feature = "sprites"))]
mod draw;
mod follow;
mod game_data;
mod install;
mod interpolation;
mod level;
mod level_object;
mod level_spawning;
mod mechanisms;
mod navigator;
mod owners;
mod place;
mod platformer;
mod plugin;
mod saves;
mod serial;
mod sets;
mod snapshot;
mod tick;
mod tunings;
mod world;

pub use surefoot;
pub use surefoot_files;
pub use surefoot_routes::navigation;

#[cfg(feature = "sprites")]
pub use assets::{ClipsAsset, RowsAsset};
pub use assets::{LevelAsset, TuningAsset};
pub use character::Character;
pub use collider::Collider;
#[cfg(feature = "controls")]
pub use controls::PlayerControls;
#[cfg(feature = "gizmos")]
pub use draw::gizmos::SurefootGizmos;
#[cfg(feature = "sprites")]
pub use draw::{animation::AnimatedSprite, layer::LevelLayer};
pub use game_data::GameData;
pub use interpolation::Interpolated;
pub use level::{LevelRoot, LevelSpawned};
pub use level_object::LevelObject;
pub use mechanisms::{Absent, WorldChanged};
pub use navigator::{Navigations, Navigator};
pub use platformer::{Platformer, PlatformerInput, SolidCharacter};
pub use plugin::SurefootPlugin;
pub use saves::{LoadSave, SaveLoaded, SavedPlayer, Saver};
pub use serial::SpawnOrder;
pub use sets::SurefootSystems;
pub use snapshot::{PlatformerSnapshot, checksum};
pub use tick::PlatformerEvent;
pub use world::PlatformerWorld;

/// What most games need. No name in it clashes with Bevy's prelude.
pub mod prelude {
    pub use surefoot::{Abilities, Buttons, Change, Event as Happened, Motion, Role, Tag, Tuning};

    #[cfg(feature = "controls")]
    pub use crate::PlayerControls;
    #[cfg(feature = "gizmos")]
    pub use crate::SurefootGizmos;
    pub use crate::{
        Absent, Character, Collider, Interpolated, LevelAsset, LevelObject, LevelRoot,
        LevelSpawned, LoadSave, Navigator, Platformer, PlatformerEvent, PlatformerInput,
        PlatformerWorld, SaveLoaded, SavedPlayer, Saver, SolidCharacter, SurefootPlugin,
        SurefootSystems, TuningAsset, WorldChanged,
    };
    #[cfg(feature = "sprites")]
    pub use crate::{AnimatedSprite, LevelLayer};
}

/// The samples in the manual compile.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
