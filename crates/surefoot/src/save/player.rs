//! One character's part of a save.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Unmatched;
use super::progress::Finder;
use crate::character::Status;
use crate::world::{ObjectName, RoomPoint};
use crate::{Abilities, Character, Controller, Handle, MAX_COORDINATE, Respawner, Vec2, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Player<X> {
    place: RoomPoint,
    #[serde(deserialize_with = "crate::character::layer")]
    layer: u8,
    facing: i8,
    #[serde(deserialize_with = "crate::stored::direction_or_none")]
    gravity: Vec2,
    gained: Vec<String>,
    lost: Vec<String>,
    movement_set: Option<String>,
    respawn_place: RoomPoint,
    #[serde(deserialize_with = "crate::character::layer")]
    respawn_layer: u8,
    checkpoint: Option<Checkpoint>,
    pub data: X,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Checkpoint {
    name: ObjectName,
    /// From its middle to the place to respawn, which so moves with it.
    #[serde(deserialize_with = "crate::stored::point")]
    offset: Vec2,
}

impl<X: Clone + 'static> Player<X> {
    pub fn of(
        world: &World,
        controller: &Controller<X>,
        character: &Character<X>,
        respawner: &Respawner,
        names: &BTreeMap<Handle, ObjectName>,
    ) -> Self {
        let overrides = &character.overrides;
        let named = |all: Abilities| all.each().map(|it| world.ability_name(it)).collect();
        let checkpoint = respawner.checkpoint().and_then(|handle| {
            let offset = respawner.point() - world.find(handle)?.outline.bounds.centre();
            Some(Checkpoint { name: names.get(&handle)?.clone(), offset })
        });
        Self {
            // The feet may lie on the border of the room below.
            place: world.room_point_near(character.position, controller.body(character).centre()),
            layer: character.layer,
            facing: character.facing,
            gravity: Vec2::new(overrides.down[0].into(), overrides.down[1].into()),
            gained: named(overrides.gained),
            lost: named(overrides.lost),
            movement_set: controller.chosen_set(character).map(str::to_owned),
            respawn_place: world
                .room_point_near(respawner.point(), respawner.point() + character.up),
            respawn_layer: respawner.layer(),
            checkpoint,
            data: character.data.clone(),
        }
    }

    pub fn load(
        &self,
        world: &World,
        controller: &Controller<X>,
        finder: &mut Finder,
    ) -> (Character<X>, Respawner) {
        let checkpoint =
            self.checkpoint.as_ref().and_then(|it| Some((finder.object(&it.name)?, it.offset)));
        let point =
            checkpoint.map(|(handle, offset)| world.entry(handle).outline.bounds.centre() + offset);
        let point = point
            .or_else(|| finder.point(world, &self.respawn_place))
            .unwrap_or(world.spawn_point());
        let point = point.limited(MAX_COORDINATE);
        let respawner =
            Respawner { point, layer: self.respawn_layer, checkpoint: checkpoint.map(|it| it.0) };

        let place = finder.point(world, &self.place);
        let mut character = Character::new(place.unwrap_or(point), self.data.clone());
        character.layer = self.layer;
        character.set_facing(self.facing);
        character.overrides.down = [self.gravity.x as f32, self.gravity.y as f32];
        let mut abilities = |names: &[String]| {
            let found = names.iter().filter_map(|name| {
                let ability = world.ability(name);
                finder
                    .unmatched
                    .extend(ability.is_none().then(|| Unmatched::Ability(name.clone())));
                ability
            });
            found.collect()
        };
        character.unlock(abilities(&self.gained));
        character.lose(abilities(&self.lost));
        if controller.choose_movement_set(&mut character, self.movement_set.as_deref()).is_err() {
            finder.unmatched.extend(self.movement_set.clone().map(Unmatched::MovementSet));
        }
        let unsettled = character.clone();
        controller.settle(world, &mut character);
        // Its room is gone, or its place has been built over.
        if place.is_none() || character.status.contains(Status::UNSETTLED) {
            character = Character { position: point, layer: self.respawn_layer, ..unsettled };
            controller.settle(world, &mut character);
            character.status |= Status::RESPAWNED;
        }
        (character, respawner)
    }
}
