//! The edges and zones around a body, gathered once for all the probes and sweeps of a tick.

use arrayvec::ArrayVec;
use bitflags::bitflags;

use crate::world::{Edge, Entry, Outer};
use crate::{Handle, Rect, Role, Vec2, World};

/// Holds nothing, not even a point.
const NOWHERE: Rect = Rect { min: Vec2::new(1.0, 1.0), max: Vec2::new(-1.0, -1.0) };

/// Room for the edges of moving objects, which the world does not keep where they are now.
pub(crate) type Posed = ArrayVec<Edge, 16>;

bitflags! {
    /// What there may be near a body. A tick skips the work for all else.
    #[derive(Clone, Copy)]
    pub(crate) struct Near: u16 {
        /// A solid or a zone that moved in the latest tick.
        const MOVERS = 1;
        /// The same, up to the margin farther off.
        const MOVERS_IN_REACH = 1 << 1;
        const MOVING_ZONES = 1 << 2;
        /// A crate, a solid character or a driven object, up to the margin off.
        const BODIES = 1 << 3;
        /// A surface that hurts.
        const HURT = 1 << 4;
        const GRAVITY = 1 << 5;
        const WIND = 1 << 6;
        /// A zone that ends a sweep: a spring or a layer switch.
        const TRIGGERS = 1 << 7;
        const ZONES = 1 << 8;
    }
}

pub(crate) struct Nearby<'a> {
    edges: ArrayVec<(Outer, &'a Edge), 32>,
    zones: ArrayVec<(Outer, &'a Entry), 16>,
    /// A query that reaches outside this goes to the world instead.
    region: Rect,
    near: Near,
}

impl<'a> Nearby<'a> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { edges: ArrayVec::new(), zones: ArrayVec::new(), region: NOWHERE, near: Near::all() }
    }

    #[inline(always)]
    pub fn gather(
        &mut self,
        world: &'a World,
        posed: &'a mut Posed,
        region: Rect,
        margin: f64,
        ignored: &[Handle],
    ) {
        (self.region, self.near) = (region, Near::empty());
        world.visit_still_edges(
            region,
            #[inline(always)]
            |edge, bounds, hurts| self.add(edge, bounds, hurts),
        );
        if world.has_things() {
            self.gather_things(world, posed, region, region.grown(margin), ignored);
        }
    }

    #[inline(never)]
    fn gather_things(
        &mut self,
        world: &'a World,
        posed: &'a mut Posed,
        region: Rect,
        reach: Rect,
        ignored: &[Handle],
    ) {
        let mut fits = true;
        world.visit_things(
            reach,
            #[inline(always)]
            |entry| {
                if !entry.object.role.is_solid() && entry.range().touches(region) {
                    fits &= self.add_zone(entry);
                }
                if entry.moves() && !ignored.contains(&entry.handle) {
                    fits &= self.add_mover(world, entry, posed, region, reach);
                }
            },
        );
        posed.iter().for_each(|edge| self.add(edge, Outer::of(edge.bounds()), edge.hurts));
        if !fits {
            self.region = NOWHERE;
        }
    }

    /// Gives whether there was room.
    #[inline(always)]
    fn add_zone(&mut self, zone: &'a Entry) -> bool {
        self.near |= Near::ZONES
            | match zone.object.role {
                role if role.sets_gravity() => Near::GRAVITY,
                Role::Wind(_) => Near::WIND,
                Role::LayerSwitch { .. } => Near::TRIGGERS,
                _ => Near::empty(),
            };
        self.near |= if zone.halts() { Near::TRIGGERS } else { Near::empty() };
        self.near |= if zone.moves() { Near::MOVING_ZONES } else { Near::empty() };
        self.zones.try_push((Outer::of(zone.range()), zone)).is_ok()
    }

    /// Gives whether there was room for its edges.
    #[inline(never)]
    fn add_mover(
        &mut self,
        world: &World,
        entry: &Entry,
        posed: &mut Posed,
        region: Rect,
        reach: Rect,
    ) -> bool {
        let (travel, mut fits) = (world.travel(entry), true);
        self.near |= if entry.body().is_some() { Near::BODIES } else { Near::empty() };
        if let Some(passed) = travel.passed(entry.outline.bounds).filter(|it| it.touches(reach)) {
            self.near |= Near::MOVERS_IN_REACH;
            self.near |= if passed.touches(region) { Near::MOVERS } else { Near::empty() };
        }
        if entry.blocks() {
            entry.visit_edges(travel.now, region, |edge| fits &= posed.try_push(*edge).is_ok());
        }
        fits
    }

    #[inline(always)]
    fn add(&mut self, edge: &'a Edge, bounds: Outer, hurts: bool) {
        self.near |= if hurts { Near::HURT } else { Near::empty() };
        if self.edges.try_push((bounds, edge)).is_err() {
            self.region = NOWHERE;
        }
    }

    #[inline(always)]
    pub(super) fn covers(&self, bounds: Rect) -> bool {
        self.region.holds(bounds)
    }

    /// Whether there may be any of these around where the tick began.
    #[inline(always)]
    pub fn has(&self, any_of: Near) -> bool {
        self.near.intersects(any_of)
    }

    /// The same for any place.
    #[inline(always)]
    pub(super) fn may_have(&self, any_of: Near, bounds: Rect) -> bool {
        self.has(any_of) || !self.covers(bounds)
    }

    /// Whether a body in `bounds` may touch a zone, or a surface that hurts.
    #[inline(always)]
    pub(super) fn may_have_zones(&self, bounds: Rect) -> bool {
        self.may_have(Near::HURT, bounds)
            || (self.has(Near::ZONES) && self.zones_within(bounds).next().is_some())
    }

    /// The edges that touch `bounds`, which it must cover, and any that miss it by a rounding error.
    #[inline(always)]
    pub(super) fn within(&self, bounds: Rect) -> impl Iterator<Item = &'a Edge> {
        touching(&self.edges, bounds)
    }

    /// The same for zones.
    #[inline(always)]
    pub(super) fn zones_within(&self, bounds: Rect) -> impl Iterator<Item = &'a Entry> {
        touching(&self.zones, bounds)
    }
}

#[inline(always)]
fn touching<T: Copy>(all: &[(Outer, T)], bounds: Rect) -> impl Iterator<Item = T> {
    let wanted = Outer::facing(bounds);
    all.iter().filter(move |near| near.0.touches(wanted)).map(|near| near.1)
}
