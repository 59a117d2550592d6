//! What a game says about a character.

use bevy::prelude::*;
use surefoot::InputBuffer;

use crate::TuningAsset;
use crate::place::Shown;
use crate::serial::SpawnOrder;

/// Makes an entity a character. Once the level and the tuning have loaded, the plugin adds its
/// [`Character`](crate::Character) and moves its [`Transform`], whose origin is the middle of its
/// feet. Setting the translation teleports it; depth and scale stay the game's.
///
/// The default starts at its transform, with the level's `preset` or else `agile`. Presets and
/// tuning files are scaled to the level's tiles, as on the command line. Change the tuning at any
/// time: the character goes on from where it is.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// fn setup(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(Platformer::new(assets.load("hero.toml")).at_spawn_point().respawning());
///     commands.spawn((Platformer::preset("plain"), Transform::from_xyz(120.0, 16.0, 0.0)));
/// }
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[require(Transform, PlatformerInput, SpawnOrder, Shown)]
#[non_exhaustive]
pub struct Platformer {
    /// Its tuning. It outranks [`Self::preset`].
    pub tuning: Option<Handle<TuningAsset>>,
    /// The name of a built-in tuning, such as `alpine`.
    pub preset: Option<String>,
    /// Whether it starts at the level's spawn point, and goes to that of each new level.
    pub at_spawn_point: bool,
    /// Whether a hazard, a fall or a crush puts it back at its latest checkpoint.
    pub respawns: bool,
    /// Characters are stepped from the lowest order up. Within one order, [solid
    /// characters](SolidCharacter) go first, and then the earliest spawned. Crates use the gravity
    /// of the earliest spawned character of the lowest order.
    pub order: i32,
}

impl Platformer {
    /// A character with a tuning from a file or from code.
    pub fn new(tuning: Handle<TuningAsset>) -> Self {
        Self { tuning: Some(tuning), ..default() }
    }

    /// A character with one of the [built-in tunings](surefoot::Tuning::preset_names).
    pub fn preset(name: impl Into<String>) -> Self {
        Self { preset: Some(name.into()), ..default() }
    }

    /// Sets [`at_spawn_point`](Self#structfield.at_spawn_point).
    #[must_use]
    pub fn at_spawn_point(self) -> Self {
        Self { at_spawn_point: true, ..self }
    }

    /// Sets [`Self::respawns`].
    #[must_use]
    pub fn respawning(self) -> Self {
        Self { respawns: true, ..self }
    }

    /// Sets [`Self::order`].
    #[must_use]
    pub fn with_order(self, order: i32) -> Self {
        Self { order, ..self }
    }
}

/// What a character is told to do. It dereferences to an [`InputBuffer`]: call
/// [`hold`](InputBuffer::hold) in any schedule with what is held now, which lasts until the next
/// call. A tap that begins and ends between two ticks still reaches the next one.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// fn run_right(mut runners: Query<&mut PlatformerInput>) {
///     for mut input in &mut runners {
///         input.hold(Buttons::RIGHT | Buttons::SPRINT);
///     }
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(opaque)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct PlatformerInput(InputBuffer);

/// Lets other characters stand on a [`Platformer`]. Their events then name its entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SolidCharacter {
    /// It carries, blocks and shoves others.
    #[default]
    Solid,
    /// It only carries those that come from above.
    OneWay,
}
