//! Names for objects, places and abilities that outlast a change to the level, as handles do not.

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::entry::Place;
use super::{Handle, Role, World};
use crate::hash::Hasher;
use crate::{Abilities, Rect, Tag, Vec2};

/// An object whose kind has changed is another object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Kind {
    Solid,
    Crate,
    Pickup,
    Zone,
}

impl Kind {
    fn of(role: Role) -> Self {
        match role {
            Role::Crate => Self::Crate,
            _ if role.is_solid() => Self::Solid,
            _ if role.is_taken() => Self::Pickup,
            _ => Self::Zone,
        }
    }
}

/// A point, from the origin of a room. With no room it is the world's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoomPoint {
    pub room: String,
    #[serde(deserialize_with = "crate::stored::point")]
    pub offset: Vec2,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ObjectName {
    pub id: u64,
    kind: Kind,
    /// With no id: its room, and its middle there in sixteenths of a pixel.
    place: Option<(String, [i64; 2])>,
    /// Counts those before it that would have the same name.
    part: u32,
}

impl fmt::Display for ObjectName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = format!("{:?}", self.kind).to_lowercase();
        match &self.place {
            None => write!(out, "the {kind} with the id {}", self.id),
            Some((room, [x, y])) => write!(out, "the {kind} at {}, {} in {room:?}", x / 16, y / 16),
        }
    }
}

/// Where an object is. It borrows nothing, so the world can be changed while it is kept.
///
/// ```
#[doc = scene!()]
/// world.add(Object::solid(Shape::rect((64.0, 16.0), (80.0, 48.0))).with_id(7))?;
///
/// let door = world.locate(7).expect("it was just added");
/// world.set_enabled(door.handle, false)?;
/// assert_eq!(door.feet(), vec2(72.0, 16.0));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Location {
    /// The first object with the id. [`World::handles_of`] gives them all.
    pub handle: Handle,
    /// Around all of them, where they are now.
    pub bounds: Rect,
    /// The index of the room that holds its middle.
    pub room: Option<usize>,
}

impl Location {
    /// The middle of its lower edge.
    pub fn feet(&self) -> Vec2 {
        Vec2::new(self.bounds.centre().x, self.bounds.min.y)
    }
}

impl World {
    /// Finds the object with this [`id`](super::Object::id), even if it is switched off.
    pub fn locate(&self, id: u64) -> Option<Location> {
        let entries = self.handles_of(id).map(|handle| self.entry(handle));
        let bounds =
            entries.map(|it| self.pose_now(it).bounds(it.outline.bounds)).reduce(Rect::union)?;
        let handle = self.handles_of(id).next()?;
        Some(Location { handle, bounds, room: self.room_at(bounds.centre()) })
    }

    /// The ability of this name: a built-in one, or one that the level has
    /// [named](super::WorldBuilder::add_ability).
    pub fn ability(&self, name: &str) -> Option<Abilities> {
        Abilities::from_bits_retain(u32::MAX)
            .each()
            .find(|&ability| self.ability_name(ability) == name)
    }

    /// The name of one ability, such as `wall_jump`. A game's own that has none is `own_0` and so on.
    pub fn ability_name(&self, ability: Abilities) -> String {
        match ability.own_index() {
            Some(index) => {
                self.own_abilities.get(index).map_or(format!("own_{index}"), Tag::to_string)
            }
            None => ability.iter_names().map(|(name, _)| name.to_lowercase()).collect(),
        }
    }

    /// Names every object but tiles. `by_room` lets the names of those with no id move with their room.
    pub(crate) fn object_names(&self, by_room: bool) -> impl Iterator<Item = (Handle, ObjectName)> {
        let mut counts = HashMap::new();
        self.objects().map(move |(handle, object)| {
            let place = (object.id == 0).then(|| {
                let offset = self.entry(handle).outline.bounds.centre();
                let at = if by_room {
                    self.room_point(offset)
                } else {
                    RoomPoint { room: String::new(), offset }
                };
                (at.room, [at.offset.x, at.offset.y].map(|it| libm::round(it * 16.0) as i64))
            });
            let name = ObjectName { id: object.id, kind: Kind::of(object.role), place, part: 0 };
            let count: &mut u32 = counts.entry(name.clone()).or_default();
            *count += 1;
            (handle, ObjectName { part: *count - 1, ..name })
        })
    }

    /// How many handles the level was built with.
    pub(crate) fn built_count(&self) -> u32 {
        self.built.len() as u32
    }

    /// Two levels share this if each handle, kind of tile and room means the same in both. It is never 0.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = Hasher::new();
        for entry in &self.built {
            let (object, is_a_tile) = (&entry.object, matches!(entry.place, Place::Tile));
            let place = (object.id == 0 || object.is_dynamic()).then_some(entry.outline.bounds);
            hasher.add(&(Kind::of(object.role), object.id, place, &object.mechanism));
            hasher.add(
                &is_a_tile.then(|| (object.role, object.tag, object.hurts, object.shape.points())),
            );
        }
        self.tiles().for_each(|(_, tiles)| {
            hasher.add(&(tiles.cell_bounds([0, 0]), tiles.kinds.len() as u32))
        });
        hasher.add(&(self.room_origins(), &self.own_abilities));
        hasher.finish().max(1)
    }
}
