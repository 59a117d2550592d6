//! What mechanisms do, as messages and components.

use bevy::prelude::*;
use surefoot::Change;

use crate::{Collider, LevelObject, PlatformerWorld};

/// A signal flipped, a key was taken or spent, or an object was set off, came or went. It is
/// written once, however many characters there are. A signal that the game sets is told of in the
/// next tick.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// fn announce(mut changes: MessageReader<WorldChanged>) {
///     for message in changes.read() {
///         if let (Change::Unlocked(key, _), Some(door)) = (message.change, message.entity) {
///             info!("the {key} key opens {door}");
///         }
///     }
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldChanged {
    /// What happened.
    pub change: Change,
    /// The key, the lock or the block, if it [has an entity](PlatformerWorld::entity). A signal
    /// has none.
    pub entity: Option<Entity>,
    /// The [world's tick](surefoot::World::tick). Use it to recognise a message that is repeated
    /// after a rollback.
    pub tick: u64,
}

/// On a [`Collider`] or a [`LevelObject`] that is not there now: a door that is open, a key that
/// is taken, a block that is broken, or a coin that a loaded save lacks. The entity is hidden
/// meanwhile; a child that is `Visibility::Visible` still shows.
///
/// The plugin adds and removes it in each tick. To take an object away yourself, use
/// [`set_enabled`](surefoot::World::set_enabled).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Absent;

/// Writes a message for each change that has had none.
pub(crate) fn tell(world: &mut PlatformerWorld, messages: &mut MessageWriter<WorldChanged>) {
    for change in world.untold() {
        let entity = object_of(change).and_then(|object| world.entity(object));
        messages.write(WorldChanged { change, entity, tick: world.tick() });
    }
    world.owed.clear();
    world.told = world.changes().len();
}

fn object_of(change: Change) -> Option<surefoot::Handle> {
    use Change::*;
    match change {
        KeyTaken(_, source) | Unlocked(_, source) => Some(source.object),
        Triggered(source) | Vanished(source) | Appeared(source) => Some(source.object),
        _ => None,
    }
}

/// It goes by the world and not by its changes, so it is also right after a rollback or a load.
pub(crate) fn mark_absent(
    mut commands: Commands,
    world: Res<PlatformerWorld>,
    entities: Query<
        (Entity, Option<&LevelObject>, Has<Collider>, Has<Absent>),
        Or<(With<Collider>, With<LevelObject>, With<Absent>)>,
    >,
) {
    for (entity, object, is_a_collider, is_marked) in &entities {
        let collider = is_a_collider.then(|| world.handle(entity)).flatten();
        let mut shapes = object.into_iter().flat_map(LevelObject::handles).chain(&collider);
        let is_gone = |&shape: &surefoot::Handle| !world.is_enabled(shape);
        match (shapes.next().is_some_and(is_gone) && shapes.all(is_gone), is_marked) {
            (true, false) => _ = commands.entity(entity).try_insert(Absent),
            (false, true) => _ = commands.entity(entity).try_remove::<Absent>(),
            _ => {}
        }
    }
}
