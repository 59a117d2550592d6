//! A level's place among the others of its project.

use serde::Serialize;
use surefoot::{Handle, World};

use super::{Direction, Level, Object};
use crate::{Point, Rect};

/// A level's place in an LDtk project.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::{Disk, level::Level};
///
/// let menu: Vec<_> = Level::rooms(&Disk, "keep.ldtk")?.into_iter().map(|it| it.name).collect();
/// assert_eq!(menu, ["Cellar", "Gate"]);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Room {
    /// The level's name.
    pub name: String,
    /// The level's iid, or its uid in files older than LDtk 1.0. [`Options::level`](super::Options::level) takes it.
    pub iid: String,
    /// The name of its world; empty in a project with only one.
    pub world: String,
    /// Its area in the world. Levels in a linear layout are laid end to end.
    pub area: Rect,
    /// Whether its place means anything. In a linear layout it does not.
    pub spatial: bool,
    /// Its depth: levels at different depths may overlap.
    pub depth: i32,
    /// The levels that touch it.
    pub neighbours: Vec<Neighbour>,
}

impl Room {
    /// Whether the two lie in one space, so that a character could walk from one to the other.
    #[doc(hidden)]
    pub fn is_joined_to(&self, other: &Self) -> bool {
        self.iid == other.iid
            || self.spatial && (&self.world, self.depth) == (&other.world, other.depth)
    }
}

/// A level that touches another.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::level::{Direction, Level};
///
/// let gate = Level::open("keep.ldtk")?.room.expect("an LDtk level has one");
/// assert_eq!(gate.neighbours[0].iid, "iid-cellar");
/// assert_eq!(gate.neighbours[0].side, Some(Direction::Left));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Neighbour {
    /// The [`Room::iid`] of that level.
    pub iid: String,
    /// The side on which it lies; `None` if it only meets a corner, overlaps or is at another depth.
    pub side: Option<Direction>,
}

/// Another room of a level's world.
///
/// ```
#[doc = scene!(level)]
/// let gate = level::Level::open("keep.ldtk")?;
/// let cellar = &gate.other_rooms[0];
/// assert_eq!((cellar.level.name.as_str(), cellar.offset), ("Cellar", Point::new(-32.0, 0.0)));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OtherRoom {
    /// The room, in its own coordinates.
    pub level: Level,
    /// Where its origin lies in the coordinates of the level that was asked for.
    pub offset: Point,
}

impl Level {
    /// This level and then its [other rooms](Self::other_rooms), each with its offset. The order is
    /// that of [`World::rooms`](surefoot::World::rooms).
    pub fn all_rooms(&self) -> impl Iterator<Item = (&Level, Point)> {
        let others = self.other_rooms.iter().map(|room| (&room.level, room.offset));
        [(self, Point::default())].into_iter().chain(others)
    }

    /// The same rooms, each by itself.
    #[doc(hidden)]
    pub fn into_rooms(mut self) -> Vec<OtherRoom> {
        let others = std::mem::take(&mut self.other_rooms);
        [OtherRoom { level: self, offset: Point::default() }].into_iter().chain(others).collect()
    }

    /// A level that starts in `home` and has `others` around it, all from one [`Self::into_rooms`].
    #[doc(hidden)]
    pub fn joining<'a>(home: &OtherRoom, others: impl IntoIterator<Item = &'a OtherRoom>) -> Self {
        let moved =
            |it: &OtherRoom| OtherRoom { level: it.level.clone(), offset: it.offset - home.offset };
        Self { other_rooms: others.into_iter().map(moved).collect(), ..home.level.clone() }
    }

    /// The parts of the level that have a name: each room if there are several, and each object of
    /// the class `camera_bounds`.
    pub fn places(&self) -> Vec<(&str, Rect)> {
        let mut places = Vec::new();
        for (room, offset) in self.all_rooms() {
            places.extend(
                (!self.other_rooms.is_empty()).then(|| (room.title(), room.bounds.moved(offset))),
            );
            let parts = room
                .entities()
                .filter(|it| it.class.eq_ignore_ascii_case("camera_bounds") && !it.name.is_empty());
            places.extend(parts.map(|it| (it.name.as_str(), it.bounds().moved(offset))));
        }
        places
    }

    /// What the designer called an object of this level's `world`, unless that is only `kind`.
    pub fn name_of(&self, world: &World, object: Handle, kind: &str) -> Option<&str> {
        let object = self.object(world.object(object)?.id)?;
        let names = [&*object.name, &*object.class];
        names.into_iter().find(|name| !name.is_empty() && !name.eq_ignore_ascii_case(kind))
    }

    /// The object, in any room, whose id an event or a contact gives.
    pub fn object(&self, id: u64) -> Option<&Object> {
        self.locate(id).map(|(object, _)| object)
    }

    /// The same, with the place of its [feet](Object::feet) in the world. It finds the game's own
    /// objects too, which are not in the world.
    pub fn locate(&self, id: u64) -> Option<(&Object, surefoot::Vec2)> {
        self.all_rooms().find_map(|(room, offset)| {
            let object = room.objects.iter().find(|object| object.id == id)?;
            Some((object, (object.feet() + offset).to_world()))
        })
    }

    /// Every room numbers its objects from 1, so the upper half of an id tells the room.
    pub(crate) fn tell_ids_apart(&mut self, room: &str) {
        let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let upper = u64::from(room.bytes().fold(0x811C_9DC5, step)) << 32;
        if self.objects.iter().all(|object| object.iid.is_none()) {
            let change = |id| id | upper;
            for object in &mut self.objects {
                object.id = change(object.id);
                object.properties.change_object_ids(&change);
                object.behaviours_mut().for_each(|it| it.change_object_ids(&change));
            }
            self.properties.change_object_ids(&change);
            self.art.change_object_ids(change);
        }
    }
}
