//! A character while it runs: starting it, keeping it up to date, and showing where it is.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy::prelude::*;
use surefoot::{Abilities, Controller, Gizmo, Input, Object, Report, Respawner, Vec2 as Vector};
use surefoot_files::tuning::GameValues;

use crate::game_data::GameData;
use crate::interpolation::Drawing;
use crate::place::{Places, Shown};
use crate::serial::{Serial, SpawnOrder};
use crate::tunings::{Tuned, Tunings};
use crate::{Platformer, PlatformerWorld, SolidCharacter, TuningAsset};

/// The state of a [`Platformer`], which the plugin adds when that is ready to play. Remove it to
/// start the character afresh.
///
/// It dereferences to a [`surefoot::Character`], whose methods take Bevy's `Vec2` and whose
/// vectors convert to it with `into`. `X` is the data of the game's own states, and must be the
/// plugin's.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// fn blow_away(mut characters: Query<&mut Character>) -> Result {
///     for mut character in &mut characters {
///         if character.state_name() == "glide" {
///             character.add_impulse(Vec2::new(5.0, 0.0))?;
///         }
///     }
///     Ok(())
/// }
/// ```
#[derive(Component, Clone, Debug)]
pub struct Character<X: GameData = ()> {
    pub(crate) state: surefoot::Character<X>,
    pub(crate) tuned: Arc<Tuned<X>>,
    pub(crate) respawner: Respawner,
    /// For drawing its turn between ticks.
    pub(crate) previous_up: Vector,
    /// Boxed, as it is many times the size of the rest.
    pub(crate) latest: Box<LatestStep>,
    build: Serial,
    visit: Option<Serial>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LatestStep {
    pub input: Input,
    pub report: Report,
    pub probes: Vec<Gizmo>,
}

impl<X: GameData> Character<X> {
    /// What steps it, which also knows its tuning, its body and what lies ahead of it.
    pub fn controller(&self) -> &Controller<X> {
        &self.tuned.controller
    }

    /// The `[game]` table of its tuning's file.
    pub fn game_values(&self) -> &GameValues {
        &self.tuned.loaded.game
    }

    /// The name of its state, such as `wall_slide`.
    pub fn state_name(&self) -> &'static str {
        self.controller().state_name(self.state.state())
    }

    /// The abilities that it has now, including [custom ones](surefoot::World::ability). Change
    /// them with [`unlock`](surefoot::Character::unlock) and [`lose`](surefoot::Character::lose).
    pub fn abilities(&self) -> Abilities {
        self.controller().abilities(&self.state)
    }

    /// What it touched and what began in its latest tick.
    pub fn report(&self) -> &Report {
        &self.latest.report
    }

    /// Its body and its move in the latest tick, to ask whether it [met](surefoot::Swept::meets)
    /// another.
    pub fn swept(&self) -> surefoot::Swept {
        self.controller().swept(&self.state)
    }

    /// Makes it use one of its tuning's movement sets. With `None`, the sets' own conditions decide
    /// again.
    ///
    /// # Errors
    ///
    /// The tuning has no set of that name.
    pub fn choose_movement_set(&mut self, name: Option<&str>) -> Result<(), surefoot::Error> {
        self.tuned.controller.choose_movement_set(&mut self.state, name)
    }

    /// Where it started, or the latest checkpoint that it has touched since. Replace it to move
    /// that place.
    pub fn respawner_mut(&mut self) -> &mut Respawner {
        &mut self.respawner
    }

    /// Puts it back at its latest checkpoint, at rest.
    pub fn respawn(&mut self, world: &PlatformerWorld) {
        self.respawner.respawn(&self.tuned.controller, world, &mut self.state);
        self.previous_up = self.state.up();
    }

    /// Whether it has entered this world, and is not still in an earlier one.
    pub(crate) fn is_in(&self, world: &PlatformerWorld) -> bool {
        self.build == world.build
    }

    /// Goes on as a player of a save.
    pub(crate) fn resume(&mut self, state: surefoot::Character<X>, respawner: Respawner) {
        (self.state, self.respawner, self.previous_up) = (state, respawner, state.up());
    }

    fn new(
        tuned: Arc<Tuned<X>>,
        world: &PlatformerWorld,
        feet: Vector,
    ) -> Result<Self, surefoot::Error> {
        let state = tuned.controller.spawn(world, feet)?;
        Ok(Self {
            state,
            tuned,
            respawner: Respawner::new(feet)?,
            previous_up: state.up(),
            latest: default(),
            build: world.build,
            visit: world.visit,
        })
    }

    fn enter_new_world(
        &mut self,
        platformer: &Platformer,
        world: &PlatformerWorld,
    ) -> Result<(), surefoot::Error> {
        let is_new_level = self.visit != world.visit;
        (self.build, self.visit, *self.latest) = (world.build, world.visit, default());
        self.state.pass_through(None);
        let here = self.position();
        // A reload may have moved the spawn point.
        if is_new_level || (platformer.at_spawn_point && self.respawner.checkpoint().is_none()) {
            self.respawner =
                Respawner::new(if platformer.at_spawn_point { world.spawn_point() } else { here })?;
        }
        if is_new_level && platformer.at_spawn_point {
            self.respawn(world);
            return Ok(());
        }
        // That makes it look for a way out, in case it has been buried.
        self.state.teleport(here)
    }
}

impl<X: GameData> Deref for Character<X> {
    type Target = surefoot::Character<X>;

    fn deref(&self) -> &Self::Target {
        &self.state
    }
}

impl<X: GameData> DerefMut for Character<X> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.state
    }
}

/// Starts new characters, and gives the others their latest tuning and world.
pub(crate) fn prepare<X: GameData>(
    mut commands: Commands,
    mut world: ResMut<PlatformerWorld>,
    mut tunings: ResMut<Tunings<X>>,
    mut platformers: Query<(Entity, &Platformer, Option<&mut Character<X>>)>,
    places: Places,
    (assets, server, time): (Res<Assets<TuningAsset>>, Res<AssetServer>, Res<Time<Fixed>>),
) {
    tunings.refresh(&time, &assets);
    let is_loading = |handle: &Handle<TuningAsset>| server.load_state(handle).is_loading();
    world.awaits_tunings = world.tick() == 0
        && platformers.iter().any(|(_, it, _)| it.tuning.as_ref().is_some_and(is_loading));

    for (entity, platformer, character) in &mut platformers {
        let tuned = tunings.get(platformer, &world, &assets);
        let done = match (character, tuned) {
            (Some(mut character), tuned) => {
                if let Some(tuned) = tuned.filter(|&it| !Arc::ptr_eq(it, &character.tuned)) {
                    character.tuned = tuned.clone();
                }
                if character.is_in(&world) {
                    continue;
                }
                character.enter_new_world(platformer, &world)
            }
            (None, Some(tuned)) if !world.awaits_tunings => {
                let spawn_point = platformer.at_spawn_point.then(|| world.spawn_point());
                let feet = spawn_point.unwrap_or_else(|| places.in_world(entity).at);
                Character::new(tuned.clone(), &world, feet).map(|character| {
                    commands.entity(entity).try_insert((character, Shown::default()));
                })
            }
            (None, _) => continue,
        };
        if let Err(cause) = done {
            error_once!("the character {entity} cannot start: {cause}");
        }
    }
}

/// Adds and removes characters' own solids.
pub(crate) fn sync_solids<X: GameData>(
    mut world: ResMut<PlatformerWorld>,
    mut characters: Query<(Entity, &mut Character<X>, &SpawnOrder), With<Platformer>>,
    kinds: Query<&SolidCharacter, With<Platformer>>,
) {
    let is_stale =
        |&(&handle, &(entity, kind)): &(&surefoot::Handle, &(Entity, SolidCharacter))| {
            kinds.get(entity) != Ok(&kind)
                || !characters.get(entity).is_ok_and(|it| it.1.solid() == Some(handle))
        };
    let stale: Vec<_> = world.owners.solids.iter().filter(is_stale).map(|it| *it.0).collect();
    for handle in stale {
        world.remove(handle).ok();
        if let Some((entity, _)) = world.owners_mut().solids.remove(&handle)
            && let Ok((_, mut character, _)) = characters.get_mut(entity)
            && character.solid() == Some(handle)
        {
            character.pass_through(None);
        }
    }

    let has_solid = |entity, character: &Character<X>| {
        character.solid().is_some_and(|solid| world.entity(solid) == Some(entity))
    };
    let lacking = characters.iter_mut().filter_map(|(entity, character, &serial)| {
        let kind = *kinds.get(entity).ok()?;
        (!has_solid(entity, &character)).then_some((serial, entity, character, kind))
    });
    let mut lacking: Vec<_> = lacking.collect();
    lacking.sort_unstable_by_key(|it| it.0);
    for (_, entity, mut character, kind) in lacking {
        let Character { state, tuned, .. } = &mut *character;
        let make = if kind == SolidCharacter::OneWay { Object::one_way } else { Object::solid };
        // After a rollback it may hold a handle that has since become another's.
        state.pass_through(None);
        match tuned.controller.make_solid(&mut world, state, make) {
            Ok(handle) => drop(world.owners_mut().solids.insert(handle, (entity, kind))),
            Err(cause) => error_once!("the character {entity} cannot be solid: {cause}"),
        }
    }
}

type Showing<'w, 's, X> =
    Query<'w, 's, (Entity, &'static mut Character<X>, &'static mut Shown), With<Platformer>>;

/// Puts transforms exactly where their characters are.
pub(crate) fn show_exactly<X: GameData>(characters: Showing<X>, places: Places) {
    show(characters, places, |character| (character.position(), character.up()));
}

/// Puts transforms where their characters are to be drawn.
pub(crate) fn show_between_ticks<X: GameData>(
    characters: Showing<X>,
    places: Places,
    (world, drawing, time): (Res<PlatformerWorld>, Res<Drawing>, Res<Time<Fixed>>),
) {
    let alpha = drawing.alpha(&time);
    show(characters, places, |character| {
        let feet = match drawing.whole_pixels {
            true => character.controller().pixel_position(&world, character, alpha),
            false => character.position_at(alpha),
        };
        (feet, character.up_at(alpha))
    });
}

impl<X: GameData> Character<X> {
    pub(crate) fn up_at(&self, alpha: f64) -> Vector {
        // More than a quarter turn in one tick is a flip of gravity, which has no way round.
        if self.previous_up == self.up() || self.previous_up.dot(self.up()) < 0.0 {
            return self.up();
        }
        self.previous_up.lerp(self.up(), alpha).normalize_or_zero()
    }
}

/// First teleports a character whose transform the game has moved.
fn show<X: GameData>(
    mut characters: Showing<X>,
    mut places: Places,
    feet_and_up: impl Fn(&Character<X>) -> (Vector, Vector),
) {
    for (entity, mut character, mut shown) in &mut characters {
        if shown.was_moved(places.local(entity))
            && let Err(cause) = character.teleport(places.in_world(entity).at)
        {
            error!("the character {entity} stays where it was: {cause}");
        }
        let (feet, up) = feet_and_up(&character);
        let local = places.of_parent(entity).pose_of_child(feet, up.right());
        places.set_local(entity, local);
        shown.0 = Some(local);
    }
}
