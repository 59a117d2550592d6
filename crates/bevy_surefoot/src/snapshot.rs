//! Going back to an earlier tick.

use std::sync::Arc;

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::entity_disabling::Disabled;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use serde::Serialize;
use surefoot::{Change, WorldState};

use crate::collider::Mover;
use crate::follow::{self, Follows};
use crate::game_data::GameData;
use crate::navigator::Navigator;
use crate::owners::Owners;
use crate::place::{FlatPose, Shown};
use crate::serial::{Serial, SpawnOrder};
use crate::{
    Character, Collider, Interpolated, Platformer, PlatformerInput, PlatformerWorld,
    SolidCharacter, character, mechanisms,
};

/// All that the plugin changes, at one tick: for rollback and rewind. It holds the world's state
/// with its mechanisms, each [`Platformer`] with its [`Character`], input and [`Navigator`], and each
/// [`Collider`] with its own transform.
///
/// It neither spawns nor despawns: those are the game's to undo, as are its own components and
/// the transforms of parents. An entity that is spawned anew with its old [`SpawnOrder`] gets all
/// of the above back. It lives in memory only; a [`Saver`](crate::Saver) makes a saved game.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::{PlatformerSnapshot, checksum};
/// fn look_ahead(world: &mut World) -> Result {
///     let (now, sum) = (PlatformerSnapshot::<()>::take(world), checksum::<()>(world));
///     for _ in 0..30 {
///         world.run_schedule(FixedUpdate);
///     }
///     now.restore(world)?;
///     assert_eq!(checksum::<()>(world), sum);
///     Ok(())
/// }
/// ```
#[derive(Clone, Debug)]
pub struct PlatformerSnapshot<X: GameData = ()> {
    build: Serial,
    state: WorldState,
    owners: Arc<Owners>,
    untold: Vec<Change>,
    members: Vec<Member<X>>,
    /// Transforms that the game has set since the latest tick, for the next one to take in.
    moves: Vec<(Entity, FlatPose)>,
}

/// An entity that is a character, a collider or both.
#[derive(Clone, Debug)]
struct Member<X: GameData> {
    entity: Entity,
    order: SpawnOrder,
    transform: Transform,
    platformer: Option<Platformer>,
    character: Option<Character<X>>,
    input: Option<PlatformerInput>,
    navigator: Option<Navigator>,
    solid: Option<SolidCharacter>,
    collider: Option<Collider>,
}

type Members = (Or<(With<Platformer>, With<Collider>)>, Allow<Disabled>);

impl<X: GameData> PlatformerSnapshot<X> {
    /// Takes one, in any schedule.
    pub fn take(world: &mut World) -> Self {
        let mut members = world.query_filtered::<EntityRef, Members>();
        let members = members.iter(world).filter_map(Member::of).collect();
        let mut shown = world.query_filtered::<(Entity, &Shown, &Transform, Option<&Interpolated>), Or<(With<Follows>, With<Character<X>>)>>();
        let moves = shown.iter(world).filter_map(|(entity, shown, transform, interpolated)| {
            let pose = exact_pose(transform, interpolated);
            shown.was_moved_or_turned(Some(pose)).then_some((entity, pose))
        });
        let moves = moves.collect();
        let simulated = world.get_resource_or_init::<PlatformerWorld>();
        Self {
            build: simulated.build,
            state: simulated.state().clone(),
            owners: simulated.owners.clone(),
            untold: simulated.untold().collect(),
            members,
            moves,
        }
    }

    /// How many ticks had passed in the level.
    pub fn tick(&self) -> u64 {
        self.state.tick()
    }

    /// Puts everything back. A character that has started since then starts again.
    ///
    /// # Errors
    ///
    /// The level has been changed or reloaded since, or a save loaded. Nothing is put back then.
    pub fn restore(&self, world: &mut World) -> Result {
        let reborn = self.reborn(world);
        let now = |entity: Entity| reborn.get(&entity).copied().unwrap_or(entity);
        let mut simulated = world.get_resource_or_init::<PlatformerWorld>();
        if simulated.build != self.build {
            return Err("the snapshot is from before the level was changed or reloaded".into());
        }
        simulated.restore(&self.state)?;
        (simulated.owed, simulated.told) = (self.untold.clone(), 0);
        simulated.owners = self.owners.clone();
        if !reborn.is_empty() {
            simulated.owners_mut().rename(now);
        }

        let known: EntityHashSet = self.members.iter().map(|it| now(it.entity)).collect();
        let mut started = world.query_filtered::<Entity, (With<Character<X>>, Allow<Disabled>)>();
        let later: Vec<_> = started.iter(world).filter(|it| !known.contains(it)).collect();
        for entity in later {
            if let Ok(mut entity) = world.get_entity_mut(entity) {
                entity.remove::<Character<X>>();
            }
        }
        for member in &self.members {
            if let Ok(mut entity) = world.get_entity_mut(now(member.entity)) {
                member.restore(&mut entity, &self.owners, now);
            }
        }

        show_restored::<X>(world)?;
        for &(entity, pose) in &self.moves {
            if let Some(mut transform) = world.get_mut(now(entity)) {
                pose.write_to(&mut transform);
            }
        }
        Ok(())
    }

    /// The members that have been despawned and spawned anew, from the old entity to the new.
    fn reborn(&self, world: &mut World) -> EntityHashMap<Entity> {
        let gone = self.members.iter().filter(|it| world.get_entity(it.entity).is_err());
        let gone: HashMap<_, _> = gone.map(|it| (it.order, it.entity)).collect();
        if gone.is_empty() {
            return default();
        }
        let mut all = world.query_filtered::<(Entity, &SpawnOrder), Allow<Disabled>>();
        all.iter(world).filter_map(|(new, order)| Some((*gone.get(order)?, new))).collect()
    }
}

impl<X: GameData> Member<X> {
    fn of(entity: EntityRef) -> Option<Self> {
        let mut transform = *entity.get::<Transform>()?;
        let pose = exact_pose(&transform, entity.get());
        transform.translation = pose.translation.extend(transform.translation.z);
        Some(Self {
            entity: entity.id(),
            order: *entity.get()?,
            transform: transform.with_rotation(pose.rotation),
            platformer: entity.get().cloned(),
            character: entity.get().cloned(),
            input: entity.get().copied(),
            navigator: entity.get().copied(),
            solid: entity.get().copied(),
            collider: entity.get().cloned(),
        })
    }

    fn restore(
        &self,
        entity: &mut EntityWorldMut,
        owners: &Owners,
        now: impl Fn(Entity) -> Entity,
    ) {
        if entity.id() != self.entity {
            entity.insert(self.transform);
        } else if let Some(mut transform) = entity.get_mut::<Transform>() {
            FlatPose::of(&self.transform).write_to(&mut transform);
            if self.collider.is_some() && transform.scale != self.transform.scale {
                transform.scale = self.transform.scale;
            }
        }
        put_unless_same(entity, &self.platformer);
        put_unless_same(entity, &self.solid);
        put_unless_same(entity, &self.collider);
        let navigator = self.navigator.map(|it| Navigator {
            follows: it.follows.map(|(leader, distance)| (now(leader), distance)),
            ..it
        });
        put_unless_same(entity, &navigator);
        put(entity, self.input);
        put(entity, self.character.clone());

        if self.collider.is_some() {
            let installed = owners.colliders.get(&self.entity);
            let led = installed.filter(|it| matches!(it.mover, Mover::Timetable | Mover::Gravity));
            let follows =
                led.and_then(|it| Some(Follows { handle: it.handle?, origin: it.origin }));
            put(entity, follows);
            if installed.is_some_and(|it| it.mover == Mover::Game) {
                entity.insert_if_new(Interpolated::default());
            }
        }
    }
}

fn put<C: Component>(entity: &mut EntityWorldMut, component: Option<C>) {
    match component {
        Some(component) => entity.insert(component),
        None => entity.remove::<C>(),
    };
}

/// Spares the game's observers and change detection.
fn put_unless_same<C: Component + Clone + PartialEq>(entity: &mut EntityWorldMut, old: &Option<C>) {
    if entity.get::<C>() != old.as_ref() {
        put(entity, old.clone());
    }
}

fn exact_pose(transform: &Transform, interpolated: Option<&Interpolated>) -> FlatPose {
    let now = FlatPose::of(transform);
    interpolated.map_or(now, |it| it.exact(now))
}

/// Brings the entities into line with a world that has just been restored.
fn show_restored<X: GameData>(world: &mut World) -> Result {
    let mut shown = world.query_filtered::<&mut Shown, Allow<Disabled>>();
    shown.iter_mut(world).for_each(|mut shown| shown.0 = None);
    world.run_system_cached(follow::follow)?;
    world.run_system_cached(character::show_exactly::<X>)?;
    world.run_system_cached(mechanisms::mark_absent)?;
    let mut moved =
        world.query_filtered::<&mut Interpolated, Or<(With<Collider>, With<Follows>)>>();
    moved.iter_mut(world).for_each(|mut interpolated| interpolated.skip());
    Ok(())
}

/// The [hash](surefoot::World::hash) of the world and of its characters, by their
/// [order](Platformer::order) and then their spawning. Peers that are in step have the same.
pub fn checksum<X: GameData + Serialize>(world: &mut World) -> u64 {
    let mut characters = world.query::<(&Platformer, &SpawnOrder, &Character<X>)>();
    let mut characters: Vec<_> = characters.iter(world).collect();
    characters.sort_unstable_by_key(|it| (it.0.order, *it.1));
    let simulated = world.get_resource::<PlatformerWorld>();
    simulated.map_or(0, |simulated| simulated.hash(characters.iter().map(|it| &it.2.state)))
}
