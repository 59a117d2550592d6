//! The edges around a body, gathered once for all the probes and sweeps of a tick.

use arrayvec::ArrayVec;

use crate::world::{Blocks, Edge};
use crate::{Rect, Vec2, World};

/// Holds nothing, not even a point.
const NOWHERE: Rect = Rect { min: Vec2::new(1.0, 1.0), max: Vec2::new(-1.0, -1.0) };

/// Room for the edges of moving objects, which the world does not keep where they are now.
pub(crate) type Posed = ArrayVec<Edge, 16>;

pub(crate) struct Nearby<'a> {
    edges: ArrayVec<(Outer, &'a Edge), 32>,
    /// A query that reaches outside this goes to the world instead.
    region: Rect,
    /// Whether there may be zones, or surfaces that hurt, in the region.
    pub zones: bool,
    pub(super) movers: bool,
    one_ways: bool,
}

impl<'a> Nearby<'a> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { edges: ArrayVec::new(), region: NOWHERE, zones: true, movers: true, one_ways: false }
    }

    #[inline(always)]
    pub fn gather(&mut self, world: &'a World, posed: &'a mut Posed, region: Rect) {
        (self.region, self.zones, self.movers) = (region, false, false);
        world.visit_still_edges(region, |edge| self.add(edge));
        if world.has_movers() || world.has_zones() {
            self.gather_the_rest(world, posed, region);
        }
    }

    #[inline(never)]
    fn gather_the_rest(&mut self, world: &'a World, posed: &'a mut Posed, region: Rect) {
        world.visit_movers(region, |entry| {
            self.movers = true;
            entry.visit_edges(world.pose_now(entry), region, |edge| {
                if posed.try_push(*edge).is_err() {
                    self.region = NOWHERE;
                }
            });
        });
        posed.iter().for_each(|edge| self.add(edge));
        world.visit_zones(region, |_| self.zones = true);
    }

    #[inline(always)]
    fn add(&mut self, edge: &'a Edge) {
        self.zones |= edge.hurts;
        self.one_ways |= edge.blocks == Blocks::FromAbove;
        if self.edges.try_push((Outer::of(edge.bounds()), edge)).is_err() {
            self.region = NOWHERE;
        }
    }

    #[inline(always)]
    pub(super) fn covers(&self, bounds: Rect) -> bool {
        self.region.holds(bounds)
    }

    #[inline]
    pub(super) fn has_no_one_ways(&self, bounds: Rect) -> bool {
        !self.one_ways && self.covers(bounds)
    }

    /// The edges that touch `bounds`, which it must cover, and any that miss it by a rounding error.
    #[inline(always)]
    pub(super) fn within(&self, bounds: Rect) -> impl Iterator<Item = &'a Edge> {
        let wanted = Outer::facing(bounds);
        self.edges.iter().filter(move |near| near.0.touches(wanted)).map(|near| near.1)
    }
}

/// A rectangle laid out so that one vector comparison tests it against another. Rounding keeps
/// the order of numbers, so rectangles that touch still do.
#[derive(Clone, Copy)]
pub(super) struct Outer([f32; 4]);

impl Outer {
    #[inline(always)]
    pub fn of(Rect { min, max }: Rect) -> Self {
        Self([min.x, min.y, -max.x, -max.y].map(|side| side as f32))
    }

    /// The form that the other rectangle of a test takes.
    #[inline(always)]
    pub fn facing(Rect { min, max }: Rect) -> Self {
        Self::of(Rect { min: max, max: min })
    }

    #[inline(always)]
    pub fn touches(self, facing: Self) -> bool {
        (0..4).fold(true, |all, side| all & (self.0[side] <= facing.0[side]))
    }
}
