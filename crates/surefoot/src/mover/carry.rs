//! What the world's moving solids do to a body: carry it, push it and crush it.

use super::{Body, Handles, Mover, Near, SweepHit, insert_sorted};
use crate::math::{max, min};
use crate::tolerance::{CONTACT, DEEP, NEGLIGIBLE, ROUNDING, SLOP};
use crate::world::{Blocks, Edge, Entry};
use crate::{Handle, Rect, Vec2};

/// How far a body is moved to get it out of a fixed solid, in times its larger side.
const RESCUE_REACH: f64 = 4.0;

/// Why a body is inside a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trouble {
    Crushed,
    Stuck,
}

/// How far a support moved a body in the latest tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Carry {
    pub shift: Vec2,
    /// How much more its turning may have moved the body's corners.
    pub swing: f64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Ride {
    /// The farthest that any solid pushed it off its support's way, or tried to.
    pub disturbance: f64,
    /// A solid pushed it and there was nowhere to go.
    pub squeezed: bool,
    /// The farthest that any solid near it moved.
    pub stir: f64,
    /// A moving object that was in the way of a push, and how far it would have to give.
    pub blocker: Option<(Handle, Vec2)>,
}

impl Mover<'_> {
    /// Whether there is nothing to ride, to be pushed by or to get clear of.
    #[inline(always)]
    pub fn is_alone_among_still_solids(&self) -> bool {
        !self.is_near(Near::MOVERS) && !self.is_cut(&self.body)
    }

    /// How the solid that lay along `probe` from `body` has moved, as the world was a tick ago. Of
    /// several, one that never moves wins, and then the one that moved most like `usual`: a platform
    /// that only passes by takes nobody along.
    pub fn carry_of_solid(&self, body: &Body, probe: Vec2, usual: Vec2) -> Option<Carry> {
        let around = body.bounds().swept(probe).grown(CONTACT);
        let mut held =
            self.cast_among(body, probe, |visit| self.visit_far_edges(around, 1, visit))?;
        let (first, mut tried) = (held, Handles::new());
        let carry = |held: &SweepHit| {
            let travel = self.world.travel(self.world.entry(held.edge.owner));
            Carry {
                shift: travel.shift(self.contact_of(body, held).point),
                swing: travel.twist() * body.size.x,
            }
        };
        let mut best = carry(&held);
        while held.edge.moving {
            tried.push(held.edge.owner);
            let others = |visit: &mut dyn FnMut(&Edge)| {
                self.visit_far_edges(around, 1, &mut |edge| {
                    if !tried.contains(&edge.owner) {
                        visit(edge)
                    }
                })
            };
            let is_level = |next: &SweepHit| {
                (next.time - first.time) * probe.length() <= DEEP
                    && next.normal.dot(first.normal) >= self.rules.walkable
            };
            let Some(next) = self.cast_among(body, probe, others).filter(is_level) else { break };
            held = next;
            if !held.edge.moving
                || carry(&held).shift.distance(usual) < best.shift.distance(usual) - NEGLIGIBLE
            {
                best = carry(&held);
            }
        }
        Some(best)
    }

    /// How the ground that it stood on has moved, unless that dropped by more than `most_drop`. If it is
    /// gone, the body goes on as `usual`.
    pub fn carry_of_ground(&self, usual: Vec2, most_drop: f64) -> Carry {
        let carry = self.carry_of_solid(&self.body, self.floor_up * (-2.0 * CONTACT), usual);
        let carry = carry.unwrap_or(Carry { shift: usual, swing: 0.0 });
        if -carry.shift.dot(self.floor_up) <= most_drop { carry } else { Carry::default() }
    }

    /// Goes along with `carry`, and gets out of the way of everything that has moved.
    pub fn ride(&mut self, carry: Carry) -> Ride {
        let (start, mut pushers) = (self.body, Handles::new());
        if !carry.shift.is_zero() {
            self.slide_past_still(carry.shift);
        }
        let held_back = self.body.feet.distance(start.feet + carry.shift);
        let mut ride = Ride { disturbance: held_back + carry.swing, ..Ride::default() };
        self.find_movers(start.bounds().swept(carry.shift).grown(3.0 * CONTACT), &mut pushers);
        for handle in pushers {
            self.yield_to(self.world.entry(handle), start.feet, &mut ride);
        }

        ride
    }

    /// Adds the solids that moved through `bounds` in this tick, in the order of their handles.
    fn find_movers(&self, bounds: Rect, found: &mut Handles) {
        self.world.visit_movers(bounds, |entry| {
            let passed = self.world.travel(entry).passed(entry.outline.bounds);
            if passed.is_some_and(|it| it.touches(bounds)) && self.collides_with(entry) {
                insert_sorted(found, entry.handle);
            }
        });
    }

    fn slide_past_still(&mut self, mut delta: Vec2) {
        // To a crate, one that is still may only have yet to move.
        let (world, has_moved) = (self.world, self.frame.is_some());
        let is_still = |edge: &Edge| {
            !edge.moving || (has_moved && world.travel(world.entry(edge.owner)).is_still())
        };
        for _ in 0..3 {
            let touch = self.cast_where(&self.body, delta, is_still);
            self.body.feet += delta * touch.map_or(1.0, |touch| touch.time);
            let Some(touch) = touch else { return };
            delta = (delta * (1.0 - touch.time)).clip(touch.normal);
        }
    }

    /// Sweeps the body as the solid saw it move, from `start`, and pushes it back out.
    fn yield_to(&mut self, solid: &Entry, start: Vec2, ride: &mut Ride) {
        let travel = self.world.travel(solid);
        let start = Body { feet: start, ..self.body };
        let (shift, swing) = (travel.shift(start.centre()), travel.twist() * start.size.length());
        ride.stir = max(ride.stir, shift.length() + swing);
        let sweep = |lift: f64| {
            let from = start.shifted(shift + self.floor_up * lift);
            let delta = self.body.feet - from.feet;
            let bounds = from.bounds().swept(delta).grown(SLOP);
            let touch = self
                .cast_among(&from, delta, |visit| solid.visit_edges(travel.now, bounds, visit))?;
            Some((touch, -delta.dot(touch.normal) * (1.0 - touch.time)))
                .filter(|&(_, depth)| depth > ROUNDING)
        };
        // A turning solid moves the corners more than the middle; starting higher covers that.
        let Some((touch, depth)) =
            (swing > 0.0).then(|| sweep(swing)).flatten().or_else(|| sweep(0.0))
        else {
            return;
        };
        self.note(&touch);
        ride.disturbance = max(ride.disturbance, depth);
        // Ground lifts straight up, so that riding a slope does not creep along it.
        let way = if self.is_walkable(&touch) { self.floor_up } else { touch.normal };
        let blocked = !self.shove(way, touch.normal, depth, solid.handle, ride);
        ride.squeezed |= blocked && touch.edge.blocks == Blocks::Everything;
    }

    /// Gains `depth` along `normal` by moving along `way`, and then along whatever is in the way.
    pub fn shove(
        &mut self,
        mut way: Vec2,
        normal: Vec2,
        mut depth: f64,
        pusher: Handle,
        ride: &mut Ride,
    ) -> bool {
        for _ in 0..4 {
            let delta = way * (depth / way.dot(normal));
            let touch = self.cast_where(&self.body, delta, |edge| edge.owner != pusher);
            let free = touch.map_or(1.0, |touch| touch.time);
            self.body.feet += delta * free;
            depth *= 1.0 - free;
            let Some(touch) = touch.filter(|_| depth > SLOP) else { return true };
            if touch.edge.moving && ride.blocker.is_none() {
                ride.blocker =
                    Some((touch.edge.owner, touch.normal * touch.normal.dot(delta * (1.0 - free))));
            }
            way = normal.clip(touch.normal).normalize_or_zero();
            if way.dot(normal) < 0.05 {
                break;
            }
        }
        false
    }

    /// Gets the body out of any solid that it is in, or says why it cannot. Only a `thorough`
    /// look finds a body that is wholly inside one.
    #[inline]
    pub fn get_clear(&mut self, ride: &Ride, thorough: bool) -> Option<Trouble> {
        let inside =
            self.is_cut(&self.body) || ((thorough || ride.stir > 0.0) && !self.fits(&self.body));
        if inside { self.rescue(ride) } else { ride.squeezed.then_some(Trouble::Crushed) }
    }

    #[cold]
    fn rescue(&mut self, ride: &Ride) -> Option<Trouble> {
        let body = self.body;
        let in_fixed = self.is_cut_by(&body, |edge| !edge.moving)
            || self.is_buried_in(&body, |entry| !entry.moves());
        let radius = if in_fixed {
            RESCUE_REACH * max(body.size.x, body.size.y)
        } else {
            // A crusher that catches less than half of the body squeezes it out to the side.
            body.size.x / 2.0 + min(2.0 * ride.stir, body.size.x / 2.0)
        };
        let free = self.nearest_free(&body, radius, body.centre());
        self.body = free.unwrap_or(body);
        free.is_none().then_some(if in_fixed { Trouble::Stuck } else { Trouble::Crushed })
    }

    /// All that can have a say in getting the body out of a solid.
    pub fn rescue_region(&self) -> Rect {
        self.body.bounds().grown(RESCUE_REACH * max(self.body.size.x, self.body.size.y) + CONTACT)
    }

    /// Gets a body that was put somewhere out of every solid, moving or not, if it can.
    pub fn make_room(&mut self) {
        let body = self.body;
        if !self.fits(&body) {
            self.body = self
                .nearest_free(&body, RESCUE_REACH * max(body.size.x, body.size.y), body.centre())
                .unwrap_or(body);
        }
    }
}
