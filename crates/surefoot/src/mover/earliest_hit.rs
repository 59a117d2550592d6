//! Which edge a cast meets first, whatever the order in which the edges come.

use arrayvec::ArrayVec;

use super::sweep::{crossing, may_cross};
use super::{Body, Mover, SweepHit};
use crate::Vec2;
use crate::math::{clamp, max, min};
use crate::tolerance::{DEEP, ROUNDING, SLOP};
use crate::world::Edge;

pub(super) struct EarliestHit<'a> {
    body: &'a Body,
    delta: Vec2,
    /// The earliest touch so far.
    time: f64,
    /// Those within the slop of it.
    tied: ArrayVec<SweepHit, 8>,
}

impl<'a> EarliestHit<'a> {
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
        let touch = SweepHit {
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
    fn replace_the_worst(&mut self, mover: &Mover, touch: SweepHit) {
        let worst = (0..self.tied.len()).min_by_key(|&place| self.rank(mover, &self.tied[place]));
        if let Some(place) =
            worst.filter(|&place| self.rank(mover, &self.tied[place]) < self.rank(mover, &touch))
        {
            self.tied[place] = touch;
        }
    }

    #[inline(always)]
    pub fn choose(&self, mover: &Mover) -> Option<SweepHit> {
        match &self.tied[..] {
            [] => None,
            [only] => Some(*only),
            _ => self.break_tie(mover),
        }
    }

    #[inline(never)]
    fn break_tie(&self, mover: &Mover) -> Option<SweepHit> {
        // A corner at a seam is a ghost: the surface that it lies in stops the body sooner.
        let hides = |other: &SweepHit, touch: &SweepHit| {
            let (alike, on_a_corner) =
                (other.normal.dot(touch.normal), touch.normal != touch.edge.normal);
            other.enter < touch.enter && (alike < 0.05 || (on_a_corner && alike < 1.0 - ROUNDING))
        };
        let real =
            self.tied.iter().filter(|touch| !self.tied.iter().any(|other| hides(other, touch)));
        real.max_by_key(|touch| self.rank(mover, touch))
            .map(|best| SweepHit { time: self.time, ..*best })
    }

    /// Ground comes before walls, then the edge that faces the contact, then a fixed one, then the one
    /// nearest the body's middle.
    fn rank(&self, mover: &Mover, touch: &SweepHit) -> impl Ord + use<> {
        let Edge { a, b, normal, owner, .. } = touch.edge;
        let centre = self.body.centre() + self.delta * touch.time;
        let aside = max(max(normal.cross(a - centre), -normal.cross(b - centre)), 0.0);
        let fixed = f64::from(u8::from(!touch.edge.moving));
        let coarse = [touch.normal.dot(mover.floor_up), touch.normal.dot(normal), fixed, -aside]
            .map(|part| (part * 1e6 + 0.25) as i64);
        (mover.is_footing(&touch.edge), coarse, owner, [a.x, a.y, b.x, b.y].map(f64::to_bits))
    }
}
