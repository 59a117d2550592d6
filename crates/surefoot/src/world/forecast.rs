//! A world reduced to what can be foreseen, for planning.

use std::collections::BTreeSet;
use std::sync::Arc;

use smallvec::SmallVec;

use super::entry::{Entry, Place};
use super::restore::{differing, differing_members};
use super::state::{Cell, Edits, Line};
use super::wiring::{Device, Logic};
use super::{Handle, Mechanism, Motion, Object, Pose, Role, Shape, World, WorldState};
use crate::Rect;
use crate::hash::hash_of;
use crate::stored::Bare;

/// A simplified copy of a world for planning paths in. Only what runs on a fixed schedule changes
/// in it, so it can be set to any tick.
///
/// It depends only on the state that it last [followed](Self::follow), never on earlier ones.
///
/// | in the world | in the forecast |
/// | --- | --- |
/// | tiles, doors, whatever is switched on or off | as they are now |
/// | paths, spins, `on_off_times` | as they are at the [tick that is set](Self::set_tick) |
/// | a lift that runs, or waits for a rider | on its path from tick 0 |
/// | a door that slides | at the end that it is heading for |
/// | a crate or a driven object | fixed while at rest, and absent while it moves |
/// | what crumbles or falls | in its place, with `crumbles_after`, unless it is gone for good |
/// | collectibles, goals, checkpoints, plain zones, characters' own solids | absent |
///
/// ```
#[doc = scene!()]
/// let mut forecast = Forecast::new(&world, true, 60);
/// let wall = world.add(Object::solid(Shape::rect((64.0, 16.0), (80.0, 48.0))))?;
///
/// let mut changed = Vec::new();
/// forecast.follow(&world, |bounds, object| changed.push((bounds.min.x, object)));
/// assert_eq!(changed, [(64.0, Some(wall))]);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Forecast {
    world: World,
    seen: WorldState,
    works_mechanisms: bool,
    /// The objects that depend on signals or keys.
    listeners: BTreeSet<Handle>,
    /// Those that are absent because they move.
    restless: BTreeSet<Handle>,
    /// Those that are not absent.
    present: BTreeSet<Handle>,
    digest: u64,
}

impl Forecast {
    /// The forecast of `world` as it is. For a character that `works_mechanisms`, a lock to which
    /// there is a key is absent. For any other, a lift that waits for a rider stands still.
    pub fn new(world: &World, works_mechanisms: bool, tick_rate: u32) -> Self {
        let mut copy = world.clone();
        copy.state = WorldState { tick_rate, level: world.state.level, ..WorldState::default() };
        let handles: Vec<Handle> = world.objects().map(|it| it.0).collect();
        let lines = world.state.edits.iter().flat_map(|edits| &edits.tiles);
        let is_in_use = |handle| {
            world.is_enabled(handle)
                || world.object(handle).is_some_and(|it| it.mechanism.is_some())
        };
        let mut forecast = Self {
            world: copy,
            seen: world.state.clone(),
            works_mechanisms,
            listeners: BTreeSet::new(),
            restless: BTreeSet::new(),
            present: handles.iter().copied().filter(|&it| is_in_use(it)).collect(),
            digest: lines.fold(0, |sum, (&cell, &line)| sum ^ tile_term(cell, Some(line))),
        };
        forecast.digest ^= forecast.present.iter().fold(0, |sum, &it| sum ^ forecast.term(it));
        for handle in handles {
            forecast.renew(world, handle, &mut |_, _| {});
            forecast.world.switch(handle, forecast.present.contains(&handle));
        }
        forecast
    }

    /// Whether `world` is of the level that this was made from.
    pub fn is_of(&self, world: &World) -> bool {
        (world.state.level, world.built.len()) == (self.seen.level, self.world.built.len())
    }

    /// Catches up with `world`, forward or back in time, at a cost that depends on what differs.
    /// `changed` gets the bounds of each change, and its object unless it is a tile. A world of
    /// [another level](Self::is_of) is ignored.
    pub fn follow(&mut self, world: &World, mut changed: impl FnMut(Rect, Option<Handle>)) {
        fn same<T>(one: &Option<Arc<T>>, other: &Option<Arc<T>>) -> bool {
            one.as_ref().map(Arc::as_ptr) == other.as_ref().map(Arc::as_ptr)
        }
        let (seen, now) = (&self.seen, &world.state);
        let (same_edits, same_logic) =
            (same(&seen.edits, &now.edits), same(&seen.logic, &now.logic));
        let same_bodies =
            seen.bodies.ptr_eq(&now.bodies) || !(seen.has_bodies() || now.has_bodies());
        if same_edits && same_logic && same_bodies || !self.is_of(world) {
            return;
        }
        let seen = std::mem::replace(&mut self.seen, now.clone());
        let mut handles: Vec<Handle> = differing(&seen.bodies, &now.bodies).collect();
        let mut signals_differ = !same_edits;
        if !same_edits {
            let none = Edits::default();
            let [old, new] = [&seen, now].map(|it| it.edits.as_deref().unwrap_or(&none));
            handles.extend(differing_members(&old.disabled, &new.disabled));
            handles.extend(differing(&old.added, &new.added));
            for cell in differing(&old.tiles, &new.tiles) {
                let lines = [old, new].map(|edits| edits.tiles.get(&cell).copied());
                self.digest ^= tile_term(cell, lines[0]) ^ tile_term(cell, lines[1]);
                self.renew_tile(world, cell, &mut changed);
            }
        }
        if !same_logic {
            let none = Logic::default();
            let [old, new] = [&seen, now].map(|it| it.logic.as_deref().unwrap_or(&none));
            handles.extend(differing(&old.devices, &new.devices));
            signals_differ |= differing(&old.names, &new.names).next().is_some()
                || handles.iter().any(|&it| seen.device(it).on != now.device(it).on);
        }
        if signals_differ {
            handles.extend(&self.listeners);
        }
        handles.into_iter().for_each(|handle| self.renew(world, handle, &mut changed));
    }

    /// The world to [step](crate::Controller::step) characters in.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The objects that are not absent, other than tiles, in the order of adding.
    pub fn objects(&self) -> impl Iterator<Item = (Handle, &Object)> {
        self.present.iter().filter_map(|&handle| Some((handle, self.object(handle)?)))
    }

    /// One of those.
    pub fn object(&self, handle: Handle) -> Option<&Object> {
        self.world.object(handle).filter(|_| self.present.contains(&handle))
    }

    /// Sets the clock. Whatever has a path or a spin follows by itself. What has `on_off_times`
    /// follows only within `near`, so that the cost does not grow with the level.
    #[inline]
    pub fn set_tick(&mut self, tick: u64, near: Option<Rect>) {
        self.world.state.tick = tick;
        let Some(near) = near.filter(|_| self.world.has_mechanisms()) else { return };
        let mut flipped = SmallVec::<[(Handle, bool); 8]>::new();
        self.world.visit_mechanisms(near, |entry, mechanism| {
            let is_lit = self.world.presence(mechanism, &Device::default()).0;
            flipped.extend((is_lit != entry.enabled).then_some((entry.handle, is_lit)));
        });
        flipped.into_iter().for_each(|(handle, is_lit)| self.world.switch(handle, is_lit));
    }

    /// Visits the objects that the clock moves or switches, and that ever touch `bounds`. The order
    /// depends on the history of edits.
    #[inline]
    pub fn visit_timed<'a>(&'a self, bounds: Rect, mut visit: impl FnMut(Handle, &'a Object)) {
        let blinks =
            |it: &Object| it.mechanism.as_ref().is_some_and(|it| it.on_off_times.is_some());
        self.world.visit_things(bounds, |entry| {
            if entry.moves() && !blinks(&entry.object) && entry.filed.touches(bounds) {
                visit(entry.handle, &entry.object);
            }
        });
        if self.world.has_mechanisms() {
            self.world.visit_mechanisms(bounds, |entry, _| {
                if blinks(&entry.object) && entry.filed.touches(bounds) {
                    visit(entry.handle, &self.world.entry(entry.handle).object);
                }
            });
        }
    }

    /// A hash of all but the clock.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// Whether a crate or a driven object is absent because it moves.
    pub fn is_restless(&self) -> bool {
        !self.restless.is_empty()
    }

    fn term(&self, handle: Handle) -> u64 {
        self.object(handle).map_or(0, |object| hash_of(&(handle, Bare(object))))
    }

    fn renew_tile(&mut self, world: &World, cell: Cell, changed: &mut impl Changed) {
        let tiles = &world.layers[cell.0.0 as usize].tiles;
        let before = self.with_slopes(tiles.reach_of(cell.1));
        let mut unclean = Default::default();
        if self.world.write_tile(cell, tiles.get(cell.1), &mut unclean).is_ok() {
            self.world.clean_tiles(unclean);
            changed(before.union(self.with_slopes(tiles.reach_of(cell.1))), None);
        }
    }

    fn renew(&mut self, world: &World, handle: Handle, changed: &mut impl Changed) {
        let real = world.find(handle);
        let mechanism = real.and_then(|it| it.object.mechanism.as_deref());
        let listens = |it: &Mechanism| it.listens_to().chain(it.needs_key).next().is_some();
        let is_restless = real.is_some_and(|it| it.enabled && is_restless(it));
        put(&mut self.listeners, handle, mechanism.is_some_and(listens));
        put(&mut self.restless, handle, is_restless);
        let stand_in = real.and_then(|entry| stand_in(world, entry, self.works_mechanisms));
        if stand_in.as_ref() == self.object(handle) {
            return;
        }
        let entry = stand_in.and_then(|object| Entry::new(Arc::new(object), handle).ok());
        let old = self.world.find(handle).filter(|_| self.present.contains(&handle));
        let ranges = [old, entry.as_ref()].map(|it| it.map(|it| it.filed));
        let before = ranges.map(|range| range.map(|range| self.with_slopes(range)));
        self.digest ^= self.term(handle);
        self.world.switch(handle, false);
        put(&mut self.present, handle, entry.is_some());
        match (self.world.built.get_mut(handle.0 as usize), entry) {
            (Some(built), Some(entry)) => *built = entry,
            // Its mechanism must not bring it back.
            (Some(built), None) => Arc::make_mut(&mut built.object).mechanism = None,
            (None, Some(entry)) => drop(self.world.added.insert(handle, Box::new(entry))),
            (None, None) => drop(self.world.added.remove(&handle)),
        }
        self.world.switch(handle, self.present.contains(&handle));
        self.world.rewire(handle);
        self.digest ^= self.term(handle);
        for (range, before) in ranges.into_iter().flatten().zip(before.into_iter().flatten()) {
            changed(before.union(self.with_slopes(range)), Some(handle));
        }
    }

    /// A change cuts or joins the slopes that it touches, which changes the rounding all along them.
    fn with_slopes(&self, bounds: Rect) -> Rect {
        let mut all = bounds;
        self.world.visit_still_edges(bounds.grown(1.0), |edge, _, _| {
            let covered = Rect::new(edge.a, edge.b);
            if edge.a.x != edge.b.x && edge.a.y != edge.b.y && covered.touches(bounds.grown(1.0)) {
                all = all.union(covered);
            }
        });
        all
    }
}

trait Changed: FnMut(Rect, Option<Handle>) {}

impl<F: FnMut(Rect, Option<Handle>)> Changed for F {}

fn put(set: &mut BTreeSet<Handle>, handle: Handle, is_in: bool) {
    match is_in {
        true => set.insert(handle),
        false => set.remove(&handle),
    };
}

fn tile_term(cell: Cell, line: Option<Line>) -> u64 {
    line.map_or(0, |line| hash_of(&(cell, line[1])))
}

fn is_restless(entry: &Entry) -> bool {
    let body = entry.body().filter(|_| entry.timetable.is_none());
    body.is_some_and(|it| it.before != it.now || it.now != it.next || it.led_at.is_some())
}

/// What a forecast has in the place of an object.
fn stand_in(world: &World, entry: &Entry, works_mechanisms: bool) -> Option<Object> {
    let object = &*entry.object;
    let mut kept = Mechanism::default();
    if let Some(mechanism) = object.mechanism.as_deref() {
        let device = world.state.device(entry.handle);
        let triggered = device.triggered.filter(|_| mechanism.returns_after.is_none());
        let steady = Mechanism { on_off_times: None, ..mechanism.clone() };
        let has_key = mechanism.needs_key.is_some_and(|key| world.state.named(key).keys > 0);
        if !world.presence(&steady, &Device { triggered, ..device }).0
            || works_mechanisms && has_key
        {
            return None;
        }
        let Mechanism { teleport, refills, on_off_times, time_head_start, .. } = *mechanism;
        let crumbles_after = mechanism.crumbles_after.or(mechanism.falls_after);
        kept =
            Mechanism { teleport, refills, on_off_times, time_head_start, crumbles_after, ..kept };
    }
    let is_scenery =
        object.role.is_taken() || matches!(object.role, Role::Goal | Role::Checkpoint | Role::Zone);
    if is_scenery && kept.teleport.is_none() && kept.refills.is_empty()
        || world.state.is_disabled(entry.handle)
        || is_restless(entry)
    {
        return None;
    }
    let mechanism = (kept != Mechanism::default()).then(|| Box::new(kept));
    let role = if object.role == Role::Crate { Role::Solid } else { object.role };
    let mut object = Object { role, mechanism, ..object.clone() };
    if let Some(pose) = resting_pose(world, entry, works_mechanisms) {
        let pivot = entry.outline.bounds.centre();
        let points = object.shape.points().iter().map(|&point| pose.apply(point, pivot));
        let outline = if object.shape.is_closed() { Shape::polygon } else { Shape::polyline };
        (object.shape, object.motion) = (outline(points), Motion::default());
    }
    Some(object)
}

/// Where something that could move stays until the game or a signal says otherwise.
fn resting_pose(world: &World, entry: &Entry, works_mechanisms: bool) -> Option<Pose> {
    let Place::Dynamic(body) = &entry.place else { return None };
    let lift = entry.object.mechanism.as_deref().filter(|_| entry.timetable.is_some());
    let Some(lift) = lift else { return Some(body.now) };
    let travel = world.state.device(entry.handle).travel;
    let seconds = travel as f64 / f64::from(world.state.tick_rate.max(1));
    let waits_for_another = lift.moves_after.is_some() && travel == 0 && !works_mechanisms;
    let (runs, end) =
        (world.are_on(&lift.move_when) && !waits_for_another, entry.object.motion.one_way_time());
    match (runs, lift.move_once) {
        (true, true) if lift.moves_after.is_none() || seconds >= end => Some(entry.pose_after(end)),
        (true, _) => None,
        (false, true) => Some(entry.pose_after(0.0)),
        (false, false) => Some(entry.pose_after(seconds)),
    }
}
