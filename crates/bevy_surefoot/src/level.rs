//! Which level is being played.

use std::sync::Arc;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use surefoot_files::Point;
use surefoot_files::level::{Level, Options};

use crate::serial::Serial;
use crate::{LevelAsset, PlatformerWorld, level_object};

/// Plays a level. Its [`LevelObject`](crate::LevelObject)s and its art become this entity's
/// children. Leave the entity at x = 0, y = 0, unturned and unscaled; its z moves the art.
///
/// One level plays at a time: the one whose component was inserted last. So insert another to go
/// on, or the same again to restart. Ticks wait while it loads. When its files change it is rebuilt
/// at tick 0, and characters stay where they are.
///
/// A file's top left corner is at the origin, so the level lies below y = 0.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[component(immutable, on_insert = begin_visit)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[require(Transform, Serial)]
#[cfg_attr(any(feature = "gizmos", feature = "sprites"), require(Visibility))]
#[non_exhaustive]
pub struct LevelRoot {
    /// The level's file, or a world built in code.
    pub asset: Handle<LevelAsset>,
    /// The name or iid of a level of an LDtk project, or a map of a Tiled world. Without it, the
    /// first that has a spawn point is played.
    pub level: Option<String>,
    /// Whether to leave out the other rooms of its LDtk or Tiled world.
    pub one_room: bool,
}

impl LevelRoot {
    /// Plays this asset.
    pub fn new(asset: Handle<LevelAsset>) -> Self {
        Self { asset, ..default() }
    }

    /// Sets [`Self::level`].
    #[must_use]
    pub fn with_level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Sets [`Self::one_room`].
    #[must_use]
    pub fn with_one_room(self) -> Self {
        Self { one_room: true, ..self }
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        (options.level, options.one_room) = (self.level.clone(), self.one_room);
        options
    }
}

fn begin_visit(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut serial) = world.get_mut::<Serial>(context.entity) {
        *serial = Serial::default();
    }
}

/// A level's world has been built and its objects spawned, in place of any before.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelSpawned {
    /// The entity with the [`LevelRoot`].
    pub root: Entity,
    /// Whether it is the same level, whose files have changed.
    pub reloaded: bool,
}

/// One of `Level::all_rooms`, found without going through those before it.
pub(crate) fn room(level: &Level, index: usize) -> Option<(&Level, Point)> {
    let Some(other) = index.checked_sub(1) else { return Some((level, Point::default())) };
    level.other_rooms.get(other).map(|room| (&room.level, room.offset))
}

/// On the children that a level has spawned.
#[derive(Component)]
pub(crate) struct PartOfLevel;

/// The visit and the asset's version at the latest try, so that a fault is logged once.
#[derive(Resource, Default)]
pub(crate) struct Current(Option<(Serial, Serial)>);

pub(crate) fn sync(
    mut commands: Commands,
    (mut world, mut current): (ResMut<PlatformerWorld>, ResMut<Current>),
    roots: Query<(Entity, &LevelRoot, &Serial)>,
    parts: Query<Entity, (With<PartOfLevel>, Allow<Disabled>)>,
    assets: Res<Assets<LevelAsset>>,
    mut spawned: MessageWriter<LevelSpawned>,
    #[cfg(feature = "sprites")] art: crate::draw::art::ArtSpawner,
) {
    let newest = roots.iter().max_by_key(|root| root.2);
    let visit = newest.map(|root| *root.2);
    let clear = |commands: &mut Commands| {
        parts.iter().for_each(|part| commands.entity(part).try_despawn());
    };
    let Some((root, wanted, &serial)) = newest else {
        if world.visit.is_some() {
            clear(&mut commands);
            (*world, current.0) = default();
        } else if world.awaits_level {
            world.awaits_level = false;
        }
        return;
    };
    if world.awaits_level != (world.visit != visit) {
        world.awaits_level = !world.awaits_level;
    }
    let Some(asset) = assets.get(&wanted.asset) else { return };
    if current.0.replace((serial, asset.version())) == Some((serial, asset.version())) {
        return;
    }
    let (level, built) = match asset.build(&wanted.options()) {
        Ok(both) => both,
        Err(cause) => return error!("the level cannot be played: {cause}"),
    };

    clear(&mut commands);
    spawned.write(LevelSpawned { root, reloaded: world.visit == visit });
    let objects = level_object::find_all(level.as_ref(), &built);
    let entities: Vec<_> = objects.iter().map(|_| commands.spawn_empty().id()).collect();
    let owners = Arc::new(level_object::owners(&objects, &entities));
    *world = PlatformerWorld { world: built, owners, level, visit, ..default() };

    // An observer of an object finds its pictures already there.
    for (object, &entity) in objects.iter().zip(&entities) {
        object.place(&mut commands.entity(entity), root, &world);
    }
    #[cfg(feature = "sprites")]
    art.spawn(&mut commands, root, asset, world.level.as_ref(), objects.iter().zip(&entities));
    for (object, entity) in objects.into_iter().zip(entities) {
        commands.entity(entity).try_insert(object);
    }
}
