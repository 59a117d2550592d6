//! The level: solids, zones and tiles, and the little of them that changes.

mod ascii;
mod builder;
mod clean;
mod edge;
mod edit;
mod entry;
mod grid;
mod motion;
mod object;
mod placed;
mod rooms;
mod shape;
mod snapshot;
mod stored;
mod tiles;

use std::sync::Arc;

pub use builder::WorldBuilder;
pub(crate) use edge::{Blocks, Edge};
pub(crate) use entry::Entry;
pub use motion::{Motion, Pose};
pub use object::{Handle, Layers, Object, Role};
pub use placed::Placed;
pub use shape::Shape;
pub(crate) use snapshot::DynamicBody;
pub use snapshot::WorldState;
pub use tiles::{TileKind, Tiles, TilesHandle};

use self::edge::EdgeStore;
use self::entry::Place;
use self::grid::Grid;
use self::rooms::Rooms;
use self::tiles::TileLayer;
use crate::{Rect, Vec2};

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
#[derive(Clone, Debug)]
pub struct World {
    /// By handle. An object that was added and then removed leaves `None`.
    pub(crate) entries: Vec<Option<Box<Entry>>>,
    /// The first handle that is not part of the level as it was built.
    built: Handle,
    /// The ids other than 0 in that level, sorted.
    ids: Arc<[(u64, Handle)]>,
    layers: Vec<TileLayer>,
    edges: EdgeStore,
    /// Whole objects that block and stand still.
    fixed: Grid,
    /// Objects that block and follow a timetable, by all that they can ever touch.
    timed: Grid,
    zones: Grid,
    rooms: Rooms,
    spawn_point: Option<Vec2>,
    pub(crate) state: WorldState,
    /// Kept between ticks only so that sorting the crates does not allocate.
    pub(crate) crate_order: Vec<Handle>,
}

impl Default for World {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            built: Handle(0),
            ids: Arc::default(),
            layers: Vec::new(),
            edges: EdgeStore::default(),
            fixed: Grid::default(),
            timed: Grid::default(),
            zones: Grid::default(),
            rooms: Rooms::default(),
            spawn_point: None,
            state: WorldState::default(),
            crate_order: Vec::new(),
        }
    }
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
        let own = self.entries.iter().flatten().filter(|entry| !matches!(entry.place, Place::Tile));
        own.map(|entry| (entry.handle, &*entry.object))
    }

    /// The objects that have this [`id`](Object::id), in the order of adding, including those that
    /// are switched off. 0 is the id of none.
    ///
    /// ```
    /// # use surefoot::*;
    /// let mut level = WorldBuilder::new();
    /// let door = level.add(Object::solid(Shape::rect((0.0, 0.0), (16.0, 48.0))).with_id(7))?;
    /// assert_eq!(level.build().handles_of(7).next(), Some(door));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn handles_of(&self, id: u64) -> impl Iterator<Item = Handle> {
        let from = self.ids.partition_point(|built| built.0 < id);
        let built = self.ids[from..].iter().take_while(move |built| built.0 == id);
        let added = self.state.edits.iter().flat_map(|edits| &edits.added);
        let added = added.filter(move |(_, object)| id != 0 && object.id == id);
        built.map(|built| built.1).chain(added.map(|(&handle, _)| handle))
    }

    /// Every grid of tiles, in the order of adding.
    pub fn tiles(&self) -> impl Iterator<Item = (TilesHandle, &Tiles)> {
        (0..).map(TilesHandle).zip(self.layers.iter().map(|layer| &layer.tiles))
    }

    /// Whether the object is there and switched on.
    pub fn is_enabled(&self, handle: Handle) -> bool {
        self.find(handle).is_some_and(|entry| entry.enabled)
    }

    /// Where the object is now.
    pub fn pose(&self, handle: Handle) -> Option<Pose> {
        self.find(handle).map(|entry| self.pose_now(entry))
    }

    fn find(&self, handle: Handle) -> Option<&Entry> {
        self.entries.get(handle.0 as usize)?.as_deref()
    }

    /// For handles that came from the world's own edges and grids.
    #[inline]
    pub(crate) fn entry(&self, handle: Handle) -> &Entry {
        self.find(handle).expect("edges and grids hold only the handles of objects that exist")
    }

    fn next_handle(&self) -> Handle {
        Handle(self.entries.len() as u32)
    }

    pub(crate) fn dynamic_body(&self, handle: Handle) -> Option<&DynamicBody> {
        self.state.bodies.get(self.body_index(handle)?)
    }

    pub(crate) fn body_index(&self, handle: Handle) -> Option<usize> {
        self.state.bodies.binary_search_by_key(&handle, |dynamic| dynamic.handle).ok()
    }

    pub(crate) fn pose_at(&self, entry: &Entry, ticks_ago: u64) -> Pose {
        match &entry.place {
            Place::Timed(timetable) => {
                let seconds = self.state.tick.saturating_sub(ticks_ago) as f64
                    / f64::from(self.state.tick_rate.max(1));
                timetable.pose(&entry.object.motion, seconds)
            }
            Place::Dynamic => self.dynamic_body(entry.handle).map_or(Pose::REST, |dynamic| {
                if ticks_ago == 0 { dynamic.now } else { dynamic.before }
            }),
            Place::Fixed(_) | Place::Tile => Pose::REST,
        }
    }

    #[inline]
    pub(crate) fn pose_now(&self, entry: &Entry) -> Pose {
        self.pose_at(entry, 0)
    }

    pub(crate) fn travel(&self, entry: &Entry) -> Travel {
        Travel {
            before: self.pose_at(entry, 1),
            now: self.pose_now(entry),
            pivot: entry.outline.bounds.centre(),
        }
    }

    /// How far the object of an edge carried `point` in the latest tick.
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

    /// Whether a solid may have appeared around a character since its last step.
    #[inline]
    pub(crate) fn was_just_edited(&self) -> bool {
        self.state.edited_at.is_some_and(|tick| self.state.tick.saturating_sub(tick) <= 1)
    }

    #[inline]
    pub(crate) fn has_movers(&self) -> bool {
        !self.timed.is_empty() || !self.state.bodies.is_empty()
    }

    #[inline]
    pub(crate) fn has_zones(&self) -> bool {
        !self.zones.is_empty() || !self.state.bodies.is_empty()
    }

    /// Visits the edges near `bounds` as they were `ticks_ago`, which is 0 or 1.
    #[inline]
    pub(crate) fn visit_edges(&self, bounds: Rect, ticks_ago: u64, mut visit: impl FnMut(&Edge)) {
        self.visit_still_edges(bounds, &mut visit);
        if self.has_movers() {
            self.visit_movers(bounds, |entry| {
                entry.visit_edges(self.pose_at(entry, ticks_ago), bounds, &mut visit)
            });
        }
    }

    #[inline(always)]
    pub(crate) fn visit_still_edges<'a>(&'a self, bounds: Rect, visit: impl FnMut(&'a Edge)) {
        self.edges.visit(bounds, visit);
    }

    /// Visits the moving objects that block and may be near `bounds`.
    pub(crate) fn visit_movers(&self, bounds: Rect, mut visit: impl FnMut(&Entry)) {
        self.timed.visit(bounds, |index| visit(self.entry(Handle(index))));
        self.visit_bodies(bounds, |entry| {
            if entry.blocks() {
                visit(entry);
            }
        });
    }

    /// Visits the zones that may be near `bounds`.
    #[inline]
    pub(crate) fn visit_zones(&self, bounds: Rect, mut visit: impl FnMut(&Entry)) {
        self.zones.visit(bounds, |index| visit(self.entry(Handle(index))));
        self.visit_bodies(bounds, |entry| {
            if !entry.object.role.is_solid() {
                visit(entry);
            }
        });
    }

    fn visit_bodies(&self, bounds: Rect, mut visit: impl FnMut(&Entry)) {
        let near = self.state.bodies.iter().filter(|dynamic| dynamic.range.touches(bounds));
        near.map(|dynamic| self.entry(dynamic.handle))
            .filter(|entry| entry.enabled)
            .for_each(&mut visit);
    }

    /// Visits the objects and tile parts near `bounds` that block and stand still, with their offsets.
    fn visit_fixed(&self, bounds: Rect, mut visit: impl FnMut(&Entry, Vec2)) {
        self.fixed.visit(bounds, |index| visit(self.entry(Handle(index)), Vec2::ZERO));
        for TileLayer { tiles, kinds } in &self.layers {
            tiles.visit(bounds, |cell, kind| {
                kinds[kind.index()]
                    .parts
                    .iter()
                    .for_each(|&part| visit(self.entry(part), tiles.corner(cell)));
            });
        }
    }

    /// Call it when there are more dynamic bodies, so that no tick has to allocate.
    pub(crate) fn make_room_to_sort_crates(&mut self) {
        self.crate_order.resize(self.state.bodies.len(), Handle(0));
    }

    /// The pull of the gravity zone at `point` as the tick began, as a multiple of the tuning's. Of overlapping
    /// zones, the one added last decides.
    pub(crate) fn gravity_at(&self, point: Vec2, layers: Layers) -> Option<Vec2> {
        let mut last: Option<(Handle, Vec2)> = None;
        self.visit_zones(Rect::new(point, point), |zone| {
            let pull = match zone.object.role {
                Role::Gravity(pull) => pull,
                Role::GravityWell { centre, strength } => {
                    let centre = self.pose_at(zone, 1).apply(centre, zone.outline.bounds.centre());
                    (centre - point).normalize_or_zero() * strength
                }
                _ => return,
            };
            let inside =
                zone.object.layers.meets(layers) && zone.contains(self.pose_at(zone, 1), point);
            if inside && last.is_none_or(|(handle, _)| zone.handle > handle) {
                last = Some((zone.handle, pull));
            }
        });
        last.map(|(_, pull)| pull)
    }

    /// Visits everything that blocks and has `point` inside it.
    pub(crate) fn visit_solids_at(&self, point: Vec2, mut visit: impl FnMut(&Entry)) {
        let spot = Rect::new(point, point);
        let mut test = |entry: &Entry, pose: Pose| {
            if entry.contains(pose, point) {
                visit(entry);
            }
        };
        self.visit_fixed(spot, |entry, offset| test(entry, Pose::at(offset)));
        self.visit_movers(spot, |entry| test(entry, self.pose_now(entry)));
    }
}
