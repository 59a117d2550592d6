//! The simulation's world as a resource.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy::prelude::*;
use surefoot::Change;
use surefoot_files::level::Level;

use crate::owners::Owners;
use crate::serial::Serial;

/// The [`surefoot::World`] that characters move through: the level, and every
/// [`Collider`](crate::Collider). It dereferences to that world, for rays, sweeps, edits, signals
/// and keys.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// fn look(world: Res<PlatformerWorld>) {
///     if let Some(hit) = world.query(0).ray(Vec2::new(0.0, 8.0), Vec2::new(200.0, 8.0)) {
///         info!("{:?} is {} px away", world.entity(hit.contact.object), hit.distance);
///     }
/// }
/// ```
///
/// A new or reloaded level replaces it, so handles and edits last only until the next
/// [`LevelSpawned`](crate::LevelSpawned).
#[derive(Resource, Debug, Default)]
pub struct PlatformerWorld {
    pub(crate) world: surefoot::World,
    /// Shared with snapshots.
    pub(crate) owners: Arc<Owners>,
    pub(crate) level: Option<Arc<Level>>,
    /// New with each world that is built.
    pub(crate) build: Serial,
    /// The insertion of the `LevelRoot` that it was built from. A reload keeps it.
    pub(crate) visit: Option<Serial>,
    pub(crate) awaits_level: bool,
    pub(crate) awaits_tunings: bool,
    /// How many of the world's changes have been written as messages.
    pub(crate) told: usize,
    /// Changes that a restored snapshot had yet to write.
    pub(crate) owed: Vec<Change>,
}

impl PlatformerWorld {
    /// The entity behind a solid or a zone: a [`Collider`](crate::Collider), a
    /// [`LevelObject`](crate::LevelObject) or a [`SolidCharacter`](crate::SolidCharacter). Solid
    /// tiles have none.
    pub fn entity(&self, object: surefoot::Handle) -> Option<Entity> {
        let solid = || self.owners.solids.get(&object).map(|solid| solid.0);
        self.owners.entities.get(&object).copied().or_else(solid)
    }

    /// The entity with this id: a [level object's](crate::LevelObject::id), or a
    /// [collider's](crate::Collider::with_id) from its first tick on. A level object that the game
    /// has despawned is still named.
    pub fn entity_with_id(&self, id: u64) -> Option<Entity> {
        let collider = || self.handles_of(id).find_map(|handle| self.entity(handle));
        self.owners.by_id.get(&id).copied().or_else(collider)
    }

    /// The solid or zone of a [`Collider`](crate::Collider), as for
    /// [`is_sending`](surefoot::World::is_sending). Changing the collider gives it another.
    pub fn handle(&self, collider: Entity) -> Option<surefoot::Handle> {
        self.owners.colliders.get(&collider)?.handle
    }

    /// The level's file as it was read, in the editor's pixels with y down. A world that was built
    /// in code has none.
    pub fn level(&self) -> Option<&Level> {
        self.level.as_deref()
    }

    /// Whether ticks are being held back while the level loads or, before a level's first tick,
    /// while a tuning loads. This makes every run start the same, however slow the disk is.
    pub fn is_loading(&self) -> bool {
        self.awaits_level || self.awaits_tunings
    }

    /// The changes that no message has told of yet.
    pub(crate) fn untold(&self) -> impl Iterator<Item = Change> {
        self.owed.iter().chain(self.changes().iter().skip(self.told)).copied()
    }

    pub(crate) fn owners_mut(&mut self) -> &mut Owners {
        Arc::make_mut(&mut self.owners)
    }
}

impl Deref for PlatformerWorld {
    type Target = surefoot::World;

    fn deref(&self) -> &surefoot::World {
        &self.world
    }
}

impl DerefMut for PlatformerWorld {
    fn deref_mut(&mut self) -> &mut surefoot::World {
        &mut self.world
    }
}
