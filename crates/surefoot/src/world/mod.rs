//! The level: solids, zones and tiles, and the little of them that changes.

mod ascii;
mod builder;
mod clean;
mod edge;
mod edit;
mod entry;
mod facts;
mod forecast;
mod grid;
mod mechanism;
mod motion;
mod names;
mod object;
mod outer;
mod placed;
mod presence;
mod relayer;
mod restore;
mod rooms;
mod shape;
mod sides;
mod signals;
mod sleep;
mod source;
mod state;
mod stored;
mod tile_changes;
mod tiles;
mod upkeep;
mod visit;
mod wiring;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

pub use builder::WorldBuilder;
pub(crate) use edge::{Blocks, Edge};
pub(crate) use entry::Entry;
pub use facts::Fact;
pub use forecast::Forecast;
pub use mechanism::{Mechanism, Refills, Teleport};
pub use motion::{Motion, Pose};
pub use names::Location;
pub(crate) use names::{ObjectName, RoomPoint};
pub use object::{Handle, Layers, Object, Role};
pub(crate) use outer::Outer;
pub use placed::Placed;
pub use shape::Shape;
pub use signals::Change;
pub(crate) use sleep::{Falling, Turn};
pub use source::Source;
pub use state::WorldState;
pub(crate) use tile_changes::TileChange;
pub use tiles::{TileKind, Tiles, TilesHandle};
pub(crate) use wiring::{Device, Named};

use self::edge::EdgeStore;
use self::entry::Place;
use self::grid::Grid;
use self::rooms::Rooms;
use self::sleep::Agenda;
use self::tiles::TileLayer;
use self::wiring::Wiring;
use crate::{Error, Rect, Tag, Vec2};

/// Everything that characters move through. Build one with [`WorldBuilder`] or
/// [`World::from_ascii`].
///
/// Stepping a character only reads the world, so any number of them can share it, on any number
/// of threads.
///
/// ```
/// # use surefoot::*;
/// let world = World::from_ascii(
///     "
///     ......G
///     @..==.#
///     ###..##",
///     16.0,
/// )?;
/// assert_eq!(world.spawn_point(), vec2(8.0, 16.0));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct World {
    pub(crate) state: WorldState,
    /// The level as it was built, by handle.
    built: Vec<Entry>,
    added: FxHashMap<Handle, Box<Entry>>,
    /// The ids other than 0.
    ids: BTreeSet<(u64, Handle)>,
    layers: Vec<TileLayer>,
    edges: EdgeStore,
    /// Whole objects that block and stand still.
    fixed: Grid,
    /// Zones, and whatever moves.
    things: Grid,
    rooms: Rooms,
    spawn_point: Option<Vec2>,
    /// The state's share of the hash.
    digest: u64,
    pub(crate) agenda: Agenda,
    pub(crate) wiring: Wiring,
    /// The names of the game's own abilities.
    own_abilities: Vec<Tag>,
}

/// A moving object's poses at the two ends of the latest tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Travel {
    pub before: Pose,
    pub now: Pose,
    pub pivot: Vec2,
}

impl Travel {
    /// How far the object carried the point that was at `point`.
    pub fn shift(&self, point: Vec2) -> Vec2 {
        if self.before.turn == self.now.turn {
            return self.now.offset - self.before.offset;
        }
        self.now.apply(self.before.undo(point, self.pivot), self.pivot) - point
    }

    /// All that a shape with these bounds covered.
    #[inline]
    pub fn covered(&self, rest: Rect) -> Rect {
        self.before.bounds(rest).union(self.now.bounds(rest))
    }

    /// The same, unless it stood still.
    #[inline]
    pub fn passed(&self, rest: Rect) -> Option<Rect> {
        (!self.is_still()).then(|| self.covered(rest))
    }

    pub fn is_still(&self) -> bool {
        self.before == self.now
    }

    /// How far its turning can have moved one point relative to another a pixel away.
    pub fn twist(&self) -> f64 {
        (self.now.turn - self.before.turn).length()
    }
}

impl World {
    /// How many ticks have passed.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// How many seconds have passed.
    pub fn seconds(&self) -> f64 {
        self.state.tick as f64 / f64::from(self.state.tick_rate.max(1))
    }

    /// Where the level puts the player's feet, or the origin if it does not say.
    pub fn spawn_point(&self) -> Vec2 {
        self.spawn_point.unwrap_or_default()
    }

    /// The object behind a handle, unless it has been removed.
    pub fn object(&self, handle: Handle) -> Option<&Object> {
        self.find(handle).map(|entry| &*entry.object)
    }

    /// Every object but tiles, in the order of adding, including those that are switched off.
    pub fn objects(&self) -> impl Iterator<Item = (Handle, &Object)> {
        let built = self.built.iter().filter(|entry| !matches!(entry.place, Place::Tile));
        let added = self.state.edits.iter().flat_map(|edits| &edits.added);
        built
            .map(|entry| (entry.handle, &*entry.object))
            .chain(added.map(|(&handle, object)| (handle, &**object)))
    }

    /// The objects that have this [`id`](Object::id), in the order of adding, including those that
    /// are switched off. 0 is the id of none. The world can be changed while they are gone through.
    ///
    /// ```
    /// # use surefoot::*;
    /// let mut level = WorldBuilder::new();
    /// let door = level.add(Object::solid(Shape::rect((0.0, 0.0), (16.0, 48.0))).with_id(7))?;
    /// assert_eq!(level.build().handles_of(7).next(), Some(door));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn handles_of(&self, id: u64) -> impl Iterator<Item = Handle> + use<> {
        let named = self.ids.range((id, Handle(0))..=(id, Handle(u32::MAX)));
        named.map(|named| named.1).collect::<smallvec::SmallVec<[Handle; 4]>>().into_iter()
    }

    /// Every grid of tiles, in the order of adding.
    pub fn tiles(&self) -> impl Iterator<Item = (TilesHandle, &Tiles)> {
        (0..).map(TilesHandle).zip(self.layers.iter().map(|layer| &layer.tiles))
    }

    /// Whether the object is there: the game has it switched on, and its [`Mechanism`] has not taken it away.
    pub fn is_enabled(&self, handle: Handle) -> bool {
        self.find(handle).is_some_and(|entry| entry.enabled)
    }

    /// Where the object is now.
    pub fn pose(&self, handle: Handle) -> Option<Pose> {
        self.find(handle).map(|entry| self.pose_now(entry))
    }

    #[inline]
    pub(crate) fn find(&self, handle: Handle) -> Option<&Entry> {
        self.built.get(handle.0 as usize).or_else(|| self.added.get(&handle).map(Box::as_ref))
    }

    fn find_mut(&mut self, handle: Handle) -> Option<&mut Entry> {
        self.built
            .get_mut(handle.0 as usize)
            .or_else(|| self.added.get_mut(&handle).map(Box::as_mut))
    }

    /// For handles that came from the world's own edges and grids.
    #[inline]
    pub(crate) fn entry(&self, handle: Handle) -> &Entry {
        self.find(handle).expect("edges and grids hold only the handles of objects that exist")
    }

    fn next_handle(&self) -> Result<Handle, Error> {
        let added = self.state.edits.as_ref().map_or(0, |edits| edits.added_ever);
        let next = (self.built.len() as u32).checked_add(added).filter(|&next| next < u32::MAX);
        next.map(Handle)
            .ok_or_else(|| Error::invalid("the world", "has no handle left: build a new one"))
    }

    #[inline(always)]
    pub(crate) fn pose_at(&self, entry: &Entry, ticks_ago: u64) -> Pose {
        match &entry.place {
            Place::Timed(timetable) => {
                let tick = self.state.tick.saturating_sub(ticks_ago);
                let seconds = tick as f64 / f64::from(self.state.tick_rate.max(1));
                timetable.pose(&entry.object.motion, seconds)
            }
            Place::Dynamic(body) if ticks_ago == 0 => body.now,
            Place::Dynamic(body) => body.before,
            Place::Fixed(_) | Place::Tile => Pose::REST,
        }
    }

    #[inline]
    pub(crate) fn pose_now(&self, entry: &Entry) -> Pose {
        self.pose_at(entry, 0)
    }

    #[inline]
    pub(crate) fn travel(&self, entry: &Entry) -> Travel {
        Travel {
            before: self.pose_at(entry, 1),
            now: self.pose_now(entry),
            pivot: entry.outline.bounds.centre(),
        }
    }

    /// How far the object of an edge carried `point` in the latest tick.
    #[inline]
    pub(crate) fn shift_of(&self, edge: &Edge, point: Vec2) -> Vec2 {
        if edge.moving { self.travel(self.entry(edge.owner)).shift(point) } else { Vec2::ZERO }
    }

    /// The velocity of an object at `point` in the latest tick.
    #[inline]
    pub(crate) fn velocity_at(&self, entry: &Entry, point: Vec2) -> Vec2 {
        if !entry.moves() {
            return Vec2::ZERO;
        }
        self.travel(entry).shift(point) * f64::from(self.state.tick_rate)
    }
}
