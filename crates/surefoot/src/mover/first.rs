//! Which edge a cast meets first, whatever the order in which the edges come.

use arrayvec::ArrayVec;

use super::sweep::{DEEP, SLOP, crossing, may_cross};
use super::{Body, Mover, Touch};
use crate::Vec2;
use crate::math::{clamp, max, min};
use crate::world::Edge;

pub(super) struct First<'a> {
    body: &'a Body,
    delta: Vec2,
    /// The earliest touch so far.
    time: f64,
    /// Those within the slop of it.
    tied: ArrayVec<Touch, 8>,
}

impl<'a> First<'a> {
    #[inline(always)]
    pub fn new(body: &'a Body, delta: Vec2) -> Self {
        Self { body, delta, time: f64::INFINITY, tied: ArrayVec::new() }
    }

    #[inline(always)]
    pub fn offer(&mut self, mover: &Mover, edge: &Edge) {
        if may_cross(self.body, self.delta, edge) {
            self.offer_front(mover, edge);
        }
    }

    #[inline(never)]
    fn offer_front(&mut self, mover: &Mover, edge: &Edge) {
        let Some(met) = crossing(self.body, self.delta, edge)
            .filter(|met| met.depth <= DEEP && mover.stops(edge, met.normal))
        else {
            return;
        };
        let touch = Touch {
            time: clamp(met.touch, 0.0, 1.0),
            enter: met.enter,
            normal: met.normal,
            edge: *edge,
        };
        self.time = min(self.time, touch.time);
        if !self.tied.is_empty() {
            let latest = self.time + SLOP / self.delta.length();
            self.tied.retain(|other| other.time <= latest);
            if touch.time > latest {
                return;
            }
        }
        if self.tied.try_push(touch).is_err() {
            self.replace_the_worst(mover, touch);
        }
    }

    #[cold]
    fn replace_the_worst(&mut self, mover: &Mover, touch: Touch) {
        let worst = (0..self.tied.len()).min_by_key(|&place| self.rank(mover, &self.tied[place]));
        if let Some(place) =
            worst.filter(|&place| self.rank(mover, &self.tied[place]) < self.rank(mover, &touch))
        {
            self.tied[place] = touch;
        }
    }

    #[inline(always)]
    pub fn choose(&self, mover: &Mover) -> Option<Touch> {
        match &self.tied[..] {
            [] => None,
            [only] => Some(*only),
            _ => self.break_tie(mover),
        }
    }

    #[inline(never)]
    fn break_tie(&self, mover: &Mover) -> Option<Touch> {
        // A corner at a seam is a ghost: the surface that it lies in stops the body sooner.
        let hides = |other: &Touch, touch: &Touch| {
            let (alike, on_a_corner) =
                (other.normal.dot(touch.normal), touch.normal != touch.edge.normal);
            other.enter < touch.enter && (alike < 0.05 || (on_a_corner && alike < 1.0 - 1e-9))
        };
        let real =
            self.tied.iter().filter(|touch| !self.tied.iter().any(|other| hides(other, touch)));
        real.max_by_key(|touch| self.rank(mover, touch))
            .map(|best| Touch { time: self.time, ..*best })
    }

    /// Ground comes before walls, then the edge that faces the contact, then the one nearest the
    /// body's middle.
    fn rank(&self, mover: &Mover, touch: &Touch) -> impl Ord + use<> {
        let Edge { a, b, normal, owner, .. } = touch.edge;
        let centre = self.body.centre() + self.delta * touch.time;
        let aside = max(max(normal.cross(a - centre), -normal.cross(b - centre)), 0.0);
        let coarse = [touch.normal.dot(mover.stance), touch.normal.dot(normal), -aside]
            .map(|part| (part * 1e6 + 0.25) as i64);
        (mover.is_footing(&touch.edge), coarse, owner, [a.x, a.y, b.x, b.y].map(f64::to_bits))
    }
}
