//! The edges around a body, gathered once for all the probes and sweeps of a tick.

use arrayvec::ArrayVec;

use crate::world::Edge;
use crate::{Rect, Vec2, World};

/// Holds nothing, not even a point.
const NOWHERE: Rect = Rect { min: Vec2::new(1.0, 1.0), max: Vec2::new(-1.0, -1.0) };

pub(crate) struct Nearby {
    pub(super) edges: ArrayVec<(Rect, Edge), 24>,
    /// A query that reaches outside this goes to the world instead.
    region: Rect,
    pub(super) zones: bool,
}

impl Nearby {
    #[inline(always)]
    pub fn new() -> Self {
        Self { edges: ArrayVec::new(), region: NOWHERE, zones: true }
    }

    #[inline]
    pub fn gather(&mut self, world: &World, region: Rect) {
        self.region = region;
        world.visit_edges(region, 0, |edge| {
            if self.edges.is_full() {
                self.region = NOWHERE;
            } else {
                self.edges.push((edge.bounds(), *edge));
            }
        });
        self.zones = false;
        if world.has_zones() {
            world.visit_zones(region, |_| self.zones = true);
        }
    }

    #[inline]
    pub(super) fn covers(&self, bounds: Rect) -> bool {
        self.region.holds(bounds)
    }
}
