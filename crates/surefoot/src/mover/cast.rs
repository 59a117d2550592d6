//! Looking without moving: box casts, rays and overlap tests.

use arrayvec::ArrayVec;

use super::sweep::{self, DEEP, SLOP};
use super::{Body, Mover, SAME_WAY, Touch};
use crate::math::{clamp, max};
use crate::world::{Blocks, Edge, Entry};
use crate::{Rect, Role, Vec2};

impl Mover<'_> {
    /// Visits the edges near `bounds` that exist for this body.
    #[inline]
    pub fn visit_edges(&self, bounds: Rect, mut visit: impl FnMut(&Edge)) {
        if !self.nearby.covers(bounds) {
            return self.visit_far_edges(bounds, 0, &mut visit);
        }
        for edge in &self.nearby.edges {
            if edge.bounds().touches(bounds) && self.exists(edge) {
                visit(edge);
            }
        }
    }

    #[inline(never)]
    pub(super) fn visit_far_edges(
        &self,
        bounds: Rect,
        ticks_ago: u64,
        visit: &mut dyn FnMut(&Edge),
    ) {
        self.world.visit_edges(bounds, ticks_ago, |edge| {
            if edge.bounds().touches(bounds) && self.exists(edge) {
                visit(edge);
            }
        });
    }

    #[inline]
    fn exists(&self, edge: &Edge) -> bool {
        let filtered = !(self.rules.ignored.is_empty()
            && self.rules.passable.is_empty()
            && self.trail.broken.is_empty());
        edge.layers.meets(self.rules.layers)
            && (!filtered || self.collides_with(self.world.entry(edge.owner)))
    }

    pub(super) fn collides_with(&self, entry: &Entry) -> bool {
        entry.object.layers.meets(self.rules.layers)
            && !self.rules.ignored.contains(&entry.handle)
            && !self.trail.broken.contains(&entry.handle)
            && !entry.object.tag.is_among(self.rules.passable)
    }

    /// Whether the edge stops a body that meets it with this contact normal.
    #[inline]
    pub(super) fn stops(&self, edge: &Edge, normal: Vec2) -> bool {
        let both = |test: &dyn Fn(Vec2) -> bool| test(normal) && test(edge.normal);
        let Self { rules, stance, .. } = self;
        match edge.blocks {
            Blocks::Everything => true,
            Blocks::FromAbove => {
                // A turned body lands on a platform's end with a side that is not level.
                let least =
                    if (self.body.up - rules.sky).within(SAME_WAY) { rules.walkable } else { 1e-3 };
                rules.one_ways
                    && edge.normal.dot(rules.sky) >= rules.walkable
                    && normal.dot(rules.sky) >= least
            }
            Blocks::AllButFeet => both(&|normal| normal.dot(*stance) < rules.walkable),
            Blocks::AllButSides => both(&|normal| normal.dot(*stance).abs() >= rules.walkable),
        }
    }

    /// Whether the edge's surface may be stood on, whatever its slope.
    #[inline]
    pub fn is_footing(&self, edge: &Edge) -> bool {
        edge.blocks != Blocks::AllButFeet
            && (self.rules.not_ground.is_empty()
                || !self.world.entry(edge.owner).object.tag.is_among(self.rules.not_ground))
    }

    #[inline]
    pub fn is_walkable(&self, touch: &Touch) -> bool {
        touch.normal.dot(self.stance) >= self.rules.walkable && self.is_footing(&touch.edge)
    }

    /// The first thing that `body` would hit when moved by `delta`.
    #[inline]
    pub fn cast(&self, body: &Body, delta: Vec2) -> Option<Touch> {
        self.cast_where(body, delta, |_| true)
    }

    #[inline]
    pub fn cast_where(
        &self,
        body: &Body,
        delta: Vec2,
        wanted: impl Fn(&Edge) -> bool,
    ) -> Option<Touch> {
        let bounds = body.bounds().swept(delta).grown(SLOP);
        let mut first = First::default();
        self.visit_edges(bounds, |edge| {
            first.offer(self.touch(body, delta, edge).filter(|_| wanted(edge)))
        });
        if first.count < 2 {
            return first.touch;
        }
        self.break_tie(body, delta, first.touch?, |visit| {
            self.visit_edges(bounds, |edge| {
                if wanted(edge) {
                    visit(edge);
                }
            })
        })
    }

    /// Like [`Self::cast`], among the edges that `each` visits.
    pub(super) fn cast_among(
        &self,
        body: &Body,
        delta: Vec2,
        each: impl Fn(&mut dyn FnMut(&Edge)),
    ) -> Option<Touch> {
        let mut first = First::default();
        each(&mut |edge| first.offer(self.touch(body, delta, edge)));
        self.break_tie(body, delta, first.touch?, each)
    }

    #[inline]
    fn touch(&self, body: &Body, delta: Vec2, edge: &Edge) -> Option<Touch> {
        if delta.dot(edge.normal) > 1e-9 {
            return None;
        }
        let crossing = sweep::crossing(body, delta, edge)?;
        let counts = crossing.depth <= DEEP && self.stops(edge, crossing.normal);
        counts.then(|| Touch {
            time: clamp(crossing.touch, 0.0, 1.0),
            enter: crossing.enter,
            normal: crossing.normal,
            edge: *edge,
        })
    }

    /// Chooses among edges that are met together, whatever the order in which they come: ground
    /// before walls, the edge that faces the contact, and the one nearest the body's middle.
    #[inline(never)]
    fn break_tie(
        &self,
        body: &Body,
        delta: Vec2,
        first: Touch,
        each: impl Fn(&mut dyn FnMut(&Edge)),
    ) -> Option<Touch> {
        let latest = first.time + SLOP / delta.length();
        let centre = body.centre() + delta * first.time;
        let rank = |touch: &Touch| {
            let along = |point: Vec2| touch.edge.normal.cross(point - centre);
            let aside = max(max(along(touch.edge.a), -along(touch.edge.b)), 0.0);
            let coarse =
                [touch.normal.dot(self.stance), touch.normal.dot(touch.edge.normal), -aside]
                    .map(|part| (part * 1e6 + 0.25) as i64);
            let Edge { a, b, owner, .. } = touch.edge;
            (self.is_footing(&touch.edge), coarse, owner, [a.x, a.y, b.x, b.y].map(f64::to_bits))
        };
        let mut tied = ArrayVec::<_, 8>::new();
        each(&mut |edge| {
            if let Some(touch) = self.touch(body, delta, edge).filter(|touch| touch.time <= latest)
            {
                let rank = rank(&touch);
                let place = tied.partition_point(|(other, _)| *other > rank);
                if place < tied.capacity() {
                    tied.truncate(tied.capacity() - 1);
                    tied.insert(place, (rank, touch));
                }
            }
        });
        // A corner at a seam is a ghost: the surface that it lies in stops the body sooner.
        let hides = |other: &Touch, touch: &Touch| {
            let (alike, on_a_corner) =
                (other.normal.dot(touch.normal), touch.normal != touch.edge.normal);
            other.enter < touch.enter && (alike < 0.05 || (on_a_corner && alike < 1.0 - 1e-9))
        };
        let (_, best) =
            tied.iter().find(|(_, touch)| !tied.iter().any(|(_, other)| hides(other, touch)))?;
        Some(Touch { time: first.time, ..*best })
    }

    /// The first edge that a ray enters.
    pub fn ray(&self, from: Vec2, delta: Vec2, wanted: impl Fn(&Edge) -> bool) -> Option<Touch> {
        let rank = |touch: &Touch| {
            (touch.time, touch.normal.dot(delta), touch.edge.owner, touch.normal.x, touch.normal.y)
        };
        let mut first: Option<Touch> = None;
        self.visit_edges(Rect::new(from, from + delta).grown(SLOP), |edge| {
            if let Some(time) = sweep::ray(from, delta, edge)
                .filter(|_| self.stops(edge, edge.normal) && wanted(edge))
            {
                let touch = Touch { time, enter: time, normal: edge.normal, edge: *edge };
                if first.is_none_or(|first| rank(&touch) < rank(&first)) {
                    first = Some(touch);
                }
            }
        });
        first
    }

    /// Whether an edge that blocks from every side runs through `body`.
    #[inline]
    pub fn is_cut(&self, body: &Body) -> bool {
        self.is_cut_by(body, |_| true)
    }

    #[inline]
    pub(super) fn is_cut_by(&self, body: &Body, wanted: impl Fn(&Edge) -> bool) -> bool {
        let mut cut = false;
        // Twice the slop, so that no sweep ever ends in what this calls an overlap.
        self.visit_edges(body.bounds().grown(-SLOP), |edge| {
            cut = cut
                || (edge.blocks == Blocks::Everything
                    && wanted(edge)
                    && sweep::overlaps(body, edge, 2.0));
        });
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

/// The earliest of some touches, and how many there were.
#[derive(Default)]
struct First {
    touch: Option<Touch>,
    count: u32,
}

impl First {
    #[inline]
    fn offer(&mut self, touch: Option<Touch>) {
        if let Some(touch) = touch {
            self.count += 1;
            if self.touch.as_ref().is_none_or(|first| touch.time < first.time) {
                self.touch = Some(touch);
            }
        }
    }
}
