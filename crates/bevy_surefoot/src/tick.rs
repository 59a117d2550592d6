//! One tick of the world and of every character.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use surefoot::Event as Happened;

use crate::character::LatestStep;
use crate::game_data::GameData;
use crate::interpolation::Drawing;
use crate::mechanisms::{self, WorldChanged};
use crate::navigator::{Navigations, Navigator};
use crate::serial::SpawnOrder;
use crate::tunings::Tunings;
use crate::{Character, Platformer, PlatformerInput, PlatformerWorld, TuningAsset};

/// Something that began for a character in a tick. Read it in `Update` for sounds and particles,
/// and after [`SurefootSystems::Step`](crate::SurefootSystems::Step) for whatever changes the game,
/// so that it happens in the same tick at every frame rate.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// fn collect_coins(mut commands: Commands, mut events: MessageReader<PlatformerEvent>) {
///     for message in events.read() {
///         if let (Happened::EnteredZone(zone), Some(coin)) = (message.event, message.other)
///             && zone.role == Role::Collectible
///         {
///             commands.entity(coin).try_despawn();
///         }
///     }
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlatformerEvent {
    /// The character.
    pub character: Entity,
    /// The solid or zone that it happened with, if that [has an entity](PlatformerWorld::entity).
    pub other: Option<Entity>,
    /// What happened. The prelude calls the type `Happened`, as `Event` is Bevy's.
    pub event: Happened,
    /// The [world's tick](surefoot::World::tick). Use it to recognise an event that is repeated
    /// after a rollback.
    pub tick: u64,
}

/// Whether steps keep their probes, for drawing.
#[derive(Resource, Default)]
pub(crate) struct Probing(pub bool);

pub(crate) fn step<X: GameData>(
    mut world: ResMut<PlatformerWorld>,
    mut characters: Query<(
        Entity,
        &Platformer,
        &SpawnOrder,
        &mut Character<X>,
        &mut PlatformerInput,
        Option<&mut Navigator>,
    )>,
    mut navigations: ResMut<Navigations<X>>,
    (mut events, mut changes): (MessageWriter<PlatformerEvent>, MessageWriter<WorldChanged>),
    (mut tunings, assets): (ResMut<Tunings<X>>, Res<Assets<TuningAsset>>),
    (mut drawing, probing): (ResMut<Drawing>, Res<Probing>),
) {
    drawing.ticked = true;
    let first = characters.iter().min_by_key(|it| (it.1.order, it.2)).map(|it| &it.3.tuned);
    if let Some(tuned) = first.or_else(|| tunings.get(&default(), &world, &assets)) {
        // Advancing forgets what the game has changed since the latest tick.
        mechanisms::tell(&mut world, &mut changes);
        tuned.controller.advance(&mut world);
        world.told = 0;
    }

    // Each follower sees its leader as the latest tick left it, whichever is stepped first.
    let leaders = characters.iter().filter_map(|it| it.5?.follows);
    let leaders = leaders.filter_map(|(leader, _)| characters.get(leader).ok());
    let feet: EntityHashMap<_> = leaders.map(|it| (it.0, it.3.position())).collect();

    let mut characters: Vec<_> = characters.iter_mut().collect();
    let is_solid = |world: &PlatformerWorld, character: &Character<X>| {
        character.solid().is_some_and(|solid| world.is_character(solid))
    };
    characters.sort_unstable_by_key(|it| (it.1.order, !is_solid(&world, &it.3), *it.2));

    for (_, _, _, character, buffer, navigator) in &mut characters {
        let (is_solid, mut held) = (is_solid(&world, character), buffer.take());
        if let Some(navigator) = navigator {
            navigator.look(|leader| feet.get(&leader).copied());
            held = navigations.input(navigator, character, &world);
        }
        let Character { state, tuned, previous_up, latest, .. } = &mut **character;
        let LatestStep { input, report, probes } = &mut **latest;
        (*input, *previous_up) = (held, state.up());
        probes.clear();
        match (is_solid, probing.0) {
            (true, _) => *report = tuned.controller.step_solid(&mut world, state, *input),
            (false, true) => {
                *report = tuned.controller.step_with_gizmos(&world, state, *input, probes)
            }
            (false, false) => tuned.controller.step_into(&world, state, *input, report),
        }
    }

    for (entity, platformer, _, mut character, ..) in characters {
        // A solid character's step has applied its own report.
        if !is_solid(&world, &character) {
            world.apply(character.report());
        }
        for &event in character.report().events() {
            let other = object_of(&event).and_then(|object| world.entity(object));
            events.write(PlatformerEvent { character: entity, other, event, tick: world.tick() });
        }
        if platformer.respawns && character.report().events().iter().any(Happened::is_fatal) {
            character.respawn(&world);
        } else {
            let Character { state, respawner, latest, .. } = &mut *character;
            respawner.note_checkpoints(&world, state, &latest.report);
        }
    }
    mechanisms::tell(&mut world, &mut changes);
}

fn object_of(event: &Happened) -> Option<surefoot::Handle> {
    use Happened::*;
    match event {
        Landed(contact) | HeadBump(contact) | WallHit(contact) | Skid(contact)
        | Footstep(contact) => Some(contact.object),
        Launched(source) | Broke(source) | EnteredZone(source) | LeftZone(source)
        | Hazard(source) | Goal(source) | Teleported(source) | Refilled(source) => {
            Some(source.object)
        }
        _ => None,
    }
}
