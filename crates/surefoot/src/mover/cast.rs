//! Looking without moving: box casts, rays and overlap tests.

use super::earliest_hit::EarliestHit;
use super::head_on::Glance;
use super::sweep::{self, Crossing};
use super::{Body, Mover, SweepHit};
use crate::math::clamp;
use crate::tolerance::{DEEP, SAME_WAY, SLOP};
use crate::world::{Blocks, Edge, Entry, Outer};
use crate::{Rect, Role, Vec2};

impl Mover<'_> {
    /// Visits the edges near `bounds` that exist for this body.
    #[inline(always)]
    pub fn visit_edges(&self, bounds: Rect, mut visit: impl FnMut(&Edge)) {
        if !self.nearby.covers(bounds) {
            return self.visit_far_edges(bounds, 0, &mut visit);
        }
        for edge in self.nearby.within(bounds) {
            if self.exists(edge) {
                visit(edge);
            }
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn visit_far_edges(
        &self,
        bounds: Rect,
        ticks_ago: u64,
        visit: &mut dyn FnMut(&Edge),
    ) {
        let wanted = Outer::facing(bounds);
        self.world.visit_edges(bounds, ticks_ago, |edge| {
            if Outer::of(edge.bounds()).touches(wanted) && self.exists(edge) {
                visit(edge);
            }
        });
    }

    #[inline(always)]
    pub(super) fn exists(&self, edge: &Edge) -> bool {
        let filtered = !(self.rules.ignored.is_empty()
            && self.rules.passable.is_empty()
            && self.collisions.broken.is_empty());
        edge.layers.meets(self.rules.layers)
            && (!filtered || self.collides_with(self.world.entry(edge.owner)))
    }

    pub(super) fn collides_with(&self, entry: &Entry) -> bool {
        entry.object.layers.meets(self.rules.layers)
            && !self.rules.ignored.contains(&entry.handle)
            && !self.collisions.broken.contains(&entry.handle)
            && !entry.object.tag.is_among(self.rules.passable)
    }

    /// Whether the edge stops a body that meets it with this contact normal.
    #[inline(always)]
    pub(super) fn stops(&self, edge: &Edge, normal: Vec2) -> bool {
        edge.blocks == Blocks::Everything || self.stops_from_some_sides(edge, normal)
    }

    fn stops_from_some_sides(&self, edge: &Edge, normal: Vec2) -> bool {
        let both = |test: &dyn Fn(Vec2) -> bool| test(normal) && test(edge.normal);
        let Self { rules, floor_up, .. } = self;
        match edge.blocks {
            Blocks::Everything => true,
            Blocks::FromAbove => {
                // A turned body lands on a platform's end with a side that is not level.
                let least = if (self.body.up - rules.gravity_up).within(SAME_WAY) {
                    rules.walkable
                } else {
                    SLOP
                };
                rules.one_ways
                    && edge.normal.dot(rules.gravity_up) >= rules.walkable
                    && normal.dot(rules.gravity_up) >= least
                    && !(edge.moving && self.has_sunk_past(edge))
            }
            Blocks::FromItsFront => {
                normal.dot(edge.normal) >= rules.walkable
                    && !(edge.moving && self.has_sunk_past(edge))
            }
            Blocks::AllButFeet => both(&|normal| normal.dot(*floor_up) < rules.walkable),
            Blocks::AllButSides => both(&|normal| normal.dot(*floor_up).abs() >= rules.walkable),
        }
    }

    /// The world moves first, so a one-way may have sunk below feet that were already through it.
    fn has_sunk_past(&self, edge: &Edge) -> bool {
        self.is_flying && {
            let rise = self.world.shift_of(edge, self.start.feet).dot(edge.normal);
            rise < 0.0 && sweep::clearance(&self.start, edge) + rise < -DEEP
        }
    }

    /// Whether the edge's surface may be stood on, whatever its slope.
    #[inline(always)]
    pub fn is_footing(&self, edge: &Edge) -> bool {
        edge.blocks != Blocks::AllButFeet
            && (self.rules.not_ground.is_empty() || !self.has_tag(edge, self.rules.not_ground))
    }

    #[inline(never)]
    fn has_tag(&self, edge: &Edge, tags: &[String]) -> bool {
        self.world.entry(edge.owner).object.tag.is_among(tags)
    }

    #[inline]
    pub fn is_walkable(&self, touch: &SweepHit) -> bool {
        let up = self.rules.gravity_up;
        // Under a slanted gravity, an upright body can stand on a crate's corner.
        let is_side_of_a_crate = || {
            self.is_a_crate(&touch.edge)
                && touch.edge.normal.dot(up) < self.rules.walkable
                && !(touch.normal - up).within(SAME_WAY)
        };
        touch.normal.dot(self.floor_up) >= self.rules.walkable
            && self.is_footing(&touch.edge)
            && !(self.rules.follows_ground && is_side_of_a_crate())
    }

    /// No body runs up the side of one, or leans onto one that it is not on.
    #[inline]
    pub(super) fn is_a_crate(&self, edge: &Edge) -> bool {
        edge.moving && self.world.entry(edge.owner).object.role == Role::Crate
    }

    /// The first thing that `body` would hit when moved by `delta`.
    #[inline(never)]
    pub fn cast(&self, body: &Body, delta: Vec2) -> Option<SweepHit> {
        match self.glance(body, delta, sweep::swept_bounds(body, delta)) {
            Glance::Clear => None,
            Glance::Hit(hit) => Some(hit),
            Glance::Unsure => self.cast_where(body, delta, |_| true),
        }
    }

    #[inline(never)]
    pub fn cast_where(
        &self,
        body: &Body,
        delta: Vec2,
        wanted: impl Fn(&Edge) -> bool,
    ) -> Option<SweepHit> {
        let mut first = EarliestHit::new(body, delta);
        self.visit_edges(
            sweep::swept_bounds(body, delta),
            #[inline(always)]
            |edge| {
                if wanted(edge) {
                    first.offer(self, edge);
                }
            },
        );
        first.choose(self)
    }

    /// Whether [`Self::cast`] would hit anything. That is quicker to tell than what comes first.
    pub fn is_blocked(&self, body: &Body, delta: Vec2) -> bool {
        let mut blocked = false;
        self.visit_edges(
            sweep::swept_bounds(body, delta),
            #[inline(always)]
            |edge| {
                blocked = blocked || self.stopped_by(body, delta, edge).is_some();
            },
        );
        blocked
    }

    /// Where the edge would stop `body` on a move by `delta`.
    #[inline(always)]
    pub(super) fn sweep_hit(&self, body: &Body, delta: Vec2, edge: &Edge) -> Option<SweepHit> {
        let Crossing { touch, enter, normal, .. } = self.stopped_by(body, delta, edge)?;
        Some(SweepHit { time: clamp(touch, 0.0, 1.0), enter, normal, edge: *edge })
    }

    #[inline(never)]
    fn stopped_by(&self, body: &Body, delta: Vec2, edge: &Edge) -> Option<Crossing> {
        if !sweep::may_cross(body, delta, edge) {
            return None;
        }
        sweep::crossing(body, delta, edge)
            .filter(|met| met.depth <= DEEP && self.stops(edge, met.normal))
    }

    /// Like [`Self::cast`], among the edges that `each` visits.
    pub(super) fn cast_among(
        &self,
        body: &Body,
        delta: Vec2,
        each: impl Fn(&mut dyn FnMut(&Edge)),
    ) -> Option<SweepHit> {
        let mut first = EarliestHit::new(body, delta);
        each(&mut |edge| first.offer(self, edge));
        first.choose(self)
    }

    /// The first edge that a ray enters.
    pub fn ray(&self, from: Vec2, delta: Vec2, wanted: impl Fn(&Edge) -> bool) -> Option<SweepHit> {
        let rank = |touch: &SweepHit| {
            (touch.time, touch.normal.dot(delta), touch.edge.owner, touch.normal.x, touch.normal.y)
        };
        let mut first: Option<SweepHit> = None;
        self.visit_edges(Rect::new(from, from + delta).grown(SLOP), |edge| {
            if let Some(time) = sweep::ray(from, delta, edge)
                .filter(|_| self.stops(edge, edge.normal) && wanted(edge))
            {
                let touch = SweepHit { time, enter: time, normal: edge.normal, edge: *edge };
                if first.is_none_or(|first| rank(&touch) < rank(&first)) {
                    first = Some(touch);
                }
            }
        });
        first
    }

    /// Whether an edge that blocks from every side runs through `body`.
    #[inline(always)]
    pub fn is_cut(&self, body: &Body) -> bool {
        self.is_cut_by(body, |_| true)
    }

    #[inline(always)]
    pub(super) fn is_cut_by(&self, body: &Body, wanted: impl Fn(&Edge) -> bool) -> bool {
        let mut cut = false;
        // Twice the slop, so that no sweep ever ends in what this calls an overlap.
        self.visit_edges(
            body.bounds().grown(-SLOP),
            #[inline(always)]
            |edge| {
                cut = cut
                    || (edge.blocks == Blocks::Everything
                        && wanted(edge)
                        && sweep::overlaps(body, edge, 2.0));
            },
        );
        cut
    }

    /// Whether the middle of `body` is inside one of the `wanted` solids.
    pub(super) fn is_buried_in(&self, body: &Body, wanted: impl Fn(&Entry) -> bool) -> bool {
        let mut buried = false;
        // A little off the middle, where no seam between two solids is likely to be.
        let inside = body.centre() + Vec2::new(0.013, 0.007);
        self.world.visit_solids_at(inside, |entry| {
            buried |= matches!(entry.object.role, Role::Solid | Role::Crate)
                && self.collides_with(entry)
                && wanted(entry);
        });
        buried
    }

    /// Whether `body` is clear of every solid.
    pub fn fits(&self, body: &Body) -> bool {
        !self.is_cut(body) && !self.is_buried_in(body, |_| true)
    }
}
