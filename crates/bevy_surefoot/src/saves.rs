//! Saving and loading a game.

use std::borrow::Cow;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::{Save, Unmatched};

use crate::game_data::GameData;
use crate::level_object::Present;
use crate::serial::{Serial, SpawnOrder};
use crate::tunings::Tunings;
use crate::{Character, LevelRoot, Platformer, PlatformerWorld, TuningAsset};

/// Makes a [`Platformer`] a player whose place, checkpoint, abilities and data are saved. Several
/// are matched by their [order](Platformer::order) and then their spawning.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct SavedPlayer;

/// Takes a [`Save`] of the world and of each [`SavedPlayer`], in any schedule.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::{prelude::*, surefoot_files::saves};
/// fn save(saver: Saver) -> Result {
///     Ok(saves::write("1.save", &saver.save()?)?)
/// }
/// ```
#[derive(SystemParam)]
pub struct Saver<'w, 's, X: GameData = ()> {
    world: Res<'w, PlatformerWorld>,
    pending: Res<'w, Pending<X>>,
    objects: Present<'w, 's>,
    players: Query<
        'w,
        's,
        (&'static Platformer, &'static SpawnOrder, Option<&'static Character<X>>),
        With<SavedPlayer>,
    >,
}

impl<X: GameData> Saver<'_, '_, X> {
    /// The game as it is now. A level object that is despawned or disabled counts as removed.
    ///
    /// # Errors
    ///
    /// There is no [`SavedPlayer`], one has yet to start in this level, or a level or a save is
    /// loading.
    pub fn save(&self) -> Result<Save<X>> {
        if self.world.is_loading() || self.pending.0.is_some() {
            return Err("the game cannot be saved while it loads".into());
        }
        let mut players: Vec<_> = self.players.iter().collect();
        players.sort_unstable_by_key(|it| (it.0.order, *it.1));
        let started = players.iter().map(|it| it.2.filter(|it| it.is_in(&self.world)));
        let players: Vec<_> =
            started.collect::<Option<_>>().ok_or("a `SavedPlayer` has yet to start")?;
        if players.is_empty() {
            return Err("no `Platformer` is a `SavedPlayer`".into());
        }

        // The world hears of a despawned coin only in the next tick.
        let mut world = Cow::Borrowed(&self.world.world);
        for parts in &self.world.owners.level_objects {
            if parts.present != self.objects.contains(parts.entity) {
                for &handle in &parts.handles {
                    world.to_mut().set_enabled(handle, !parts.present)?;
                }
            }
        }
        let states = players.iter().map(|it| (it.controller(), &it.state, &it.respawner));
        Ok(Save::with_controllers(&world, states))
    }
}

/// Starts the level again, with the progress and the players of this save. It waits for the level
/// and the tunings, so write it in the frame that spawns the [`LevelRoot`], the players and any
/// colliders, or later. [`SaveLoaded`] answers it.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::{prelude::*, surefoot_files::{Disk, saves}};
/// fn load(mut loads: MessageWriter<LoadSave>) -> Result {
///     loads.write(LoadSave(saves::read(&Disk, "1.save")?));
///     Ok(())
/// }
/// ```
#[derive(Message, Clone, Debug)]
pub struct LoadSave<X: GameData = ()>(pub Save<X>);

/// The answer to a [`LoadSave`].
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SaveLoaded {
    /// What the save names and the game no longer has. After an error, such as for a save of
    /// another level, the level has only started again.
    pub unmatched: Result<Vec<Unmatched>, surefoot::Error>,
}

/// The save that waits for its world.
#[derive(Resource, Default)]
pub(crate) struct Pending<X: GameData>(Option<Save<X>>);

/// Asks for a new world, as a save loads only into one that has not been played.
pub(crate) fn restart<X: GameData>(
    mut requests: MessageReader<LoadSave<X>>,
    (mut pending, mut world): (ResMut<Pending<X>>, ResMut<PlatformerWorld>),
    mut visits: Query<&mut Serial, With<LevelRoot>>,
) {
    let Some(LoadSave(save)) = requests.read().last() else { return };
    pending.0 = Some(save.clone());
    match visits.iter_mut().max_by_key(|visit| **visit) {
        Some(mut visit) => *visit = Serial::default(),
        None => *world = PlatformerWorld { visit: world.visit, ..default() },
    }
}

/// Loads the pending save once the new world has its colliders and characters.
pub(crate) fn resume<X: GameData>(
    (mut pending, mut world): (ResMut<Pending<X>>, ResMut<PlatformerWorld>),
    mut players: Query<(&Platformer, &SpawnOrder, &mut Character<X>), With<SavedPlayer>>,
    (mut tunings, assets): (ResMut<Tunings<X>>, Res<Assets<TuningAsset>>),
    mut answers: MessageWriter<SaveLoaded>,
) {
    if pending.0.is_none() || world.is_loading() {
        return;
    }
    let mut players: Vec<_> = players.iter_mut().collect();
    players.sort_unstable_by_key(|it| (it.0.order, *it.1));
    let first = players.first().map(|it| &it.2.tuned);
    let Some(tuned) = first.or_else(|| tunings.get(&default(), &world, &assets)) else { return };
    let Some(save) = pending.0.take() else { return };
    let own =
        |index: usize, _: &X| players.get(index).map_or(&tuned.controller, |it| it.2.controller());
    let unmatched = save.load_with_controllers(&mut world, &tuned.controller, own).map(|resumed| {
        for ((_, _, character), (state, respawner)) in players.iter_mut().zip(resumed.players) {
            character.resume(state, respawner);
        }
        // What the save holds happened long ago, and should make no sound now.
        world.told = world.changes().len();
        resumed.unmatched
    });
    if let Err(cause) = &unmatched {
        error!("the save cannot be loaded: {cause}");
    }
    answers.write(SaveLoaded { unmatched });
}
