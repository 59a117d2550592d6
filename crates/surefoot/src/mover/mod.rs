//! The one mover: it sweeps a box in its own frame against one-sided edges.
//!
//! It knows nothing of jumps or states. Precision platforming and loops differ only in the policy
//! for "up": against gravity, or following the ground.

mod carry;
mod cast;
mod contact;
mod earliest_hit;
mod escape;
mod fly;
mod footing;
mod head_on;
mod nearby;
mod rest;
#[cfg(test)]
mod shortcut_tests;
mod sweep;
mod turn;
mod walk;
mod zones;

pub(crate) use carry::{Carry, Ride, Trouble};
pub use contact::{Contact, Hit};
pub(crate) use fly::{Attaching, CEILING, Flying, shared_speed};
pub(crate) use nearby::{Near, Nearby, Posed};
use smallvec::SmallVec;
pub(crate) use sweep::overlaps;
pub(crate) use walk::{Walked, Walking};
pub(crate) use zones::{Handles, insert_sorted, meets, sweeps_into};

use crate::tolerance::{SLOP, SWEEP_ERROR};
use crate::world::Edge;
use crate::{Body, Handle, Layers, Vec2, World};

/// What a body collides with, and what it can stand on.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub layers: Layers,
    /// The unit vector against gravity.
    pub gravity_up: Vec2,
    /// The cosine of the steepest walkable slope.
    pub walkable: f64,
    /// On the ground, up is the ground's normal.
    pub follows_ground: bool,
    pub one_ways: bool,
    pub zones: bool,
    /// How much smaller the body is to a hazard: on each side, and at the head.
    pub hurt_inset: Vec2,
    pub ignored: &'a [Handle],
    pub passable: &'a [String],
    pub not_ground: &'a [String],
}

impl Rules<'_> {
    /// For a plain box that walks on slopes of up to 50°.
    pub fn plain(layers: Layers, gravity_up: Vec2) -> Self {
        Self {
            layers,
            gravity_up,
            walkable: 0.642_787,
            follows_ground: false,
            one_ways: true,
            zones: false,
            hurt_inset: Vec2::ZERO,
            ignored: &[],
            passable: &[],
            not_ground: &[],
        }
    }
}

/// An edge that a body or a ray meets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SweepHit {
    /// The share of the move that was free.
    pub time: f64,
    /// The share at which they would have been more than touching.
    pub enter: f64,
    /// At the end of an edge this is a side of the body, not the edge's normal.
    pub normal: Vec2,
    pub edge: Edge,
}

/// What a move ran into.
#[derive(Clone, Debug, Default)]
pub(crate) struct Collisions {
    pub contacts: SmallVec<[Contact; 6]>,
    /// Sorted.
    pub zones: Handles,
    pub broken: SmallVec<[Handle; 4]>,
    pub wall: Option<Contact>,
    pub ceiling: Option<Contact>,
    pub landing: Option<Contact>,
    /// It ran into a spring, and goes no farther this tick.
    pub halted: bool,
    /// A solid that hurts.
    pub hurt: Option<Handle>,
}

impl Collisions {
    #[inline]
    pub fn clear(&mut self) {
        self.contacts.clear();
        self.zones.clear();
        self.broken.clear();
        (self.wall, self.ceiling, self.landing, self.halted, self.hurt) =
            (None, None, None, false, None);
    }
}

pub(crate) struct Mover<'a> {
    pub world: &'a World,
    nearby: &'a Nearby<'a>,
    pub collisions: &'a mut Collisions,
    pub rules: Rules<'a>,
    pub body: Body,
    /// What it stands on.
    pub ground: Option<SweepHit>,
    /// Which way floors face: against gravity, or the body's up while it follows the ground.
    pub floor_up: Vec2,
    /// Its velocity through the world, for whatever depends on the direction or speed of travel.
    pub heading: Vec2,
    /// The velocity that its own is relative to, in gravity's frame. With none, moving solids
    /// count as standing where they are.
    pub frame: Option<Vec2>,
    /// The body as the last tick left it, or as the game placed it.
    pub start: Body,
    pub is_flying: bool,
    /// The world's move of it and its own count as one straight path.
    goes_straight: bool,
}

impl<'a> Mover<'a> {
    #[inline]
    pub fn new(
        world: &'a World,
        nearby: &'a Nearby<'a>,
        collisions: &'a mut Collisions,
        rules: Rules<'a>,
        body: Body,
    ) -> Self {
        Self {
            world,
            nearby,
            collisions,
            rules,
            body,
            ground: None,
            floor_up: rules.gravity_up,
            heading: Vec2::ZERO,
            frame: None,
            start: body,
            is_flying: false,
            goes_straight: false,
        }
    }

    /// Lets a copy try something, and gives what it found.
    pub fn try_out<T>(&self, attempt: impl FnOnce(&mut Mover) -> T) -> T {
        self.try_out_ignoring(self.rules.ignored, attempt)
    }

    pub fn try_out_ignoring<T>(
        &self,
        ignored: &[Handle],
        attempt: impl FnOnce(&mut Mover) -> T,
    ) -> T {
        let mut collisions = Collisions::default();
        attempt(&mut Mover {
            collisions: &mut collisions,
            rules: Rules { ignored, zones: false, ..self.rules },
            ..*self
        })
    }

    #[inline(always)]
    pub fn is_near(&self, any_of: Near) -> bool {
        self.nearby.has(any_of)
    }

    /// The same, if the body were to go `distance` any way.
    #[inline]
    pub fn may_come_near(&self, any_of: Near, distance: f64) -> bool {
        self.nearby.may_have(any_of, self.body.bounds().grown(distance))
    }

    #[inline]
    pub fn leave_ground(&mut self) {
        self.ground = None;
        self.floor_up = self.rules.gravity_up;
    }

    /// The normal that the ground speed runs across.
    #[inline]
    pub fn ground_normal(&self) -> Option<Vec2> {
        self.ground
            .as_ref()
            .map(|ground| if self.rules.follows_ground { self.floor_up } else { ground.normal })
    }

    /// Sets the heading from its own velocity in the world.
    #[inline]
    fn head(&mut self, own: Vec2) {
        self.heading = own + self.frame.unwrap_or_default().to_world(self.rules.gravity_up);
    }

    /// How fast the ground runs under it, as a conveyor does.
    #[inline]
    pub fn belt_speed(&self) -> f64 {
        self.ground
            .as_ref()
            .map_or(0.0, |ground| self.world.entry(ground.edge.owner).object.conveyor)
    }

    /// Moves by all of `delta` if it is plain at a glance that nothing is on the way, as it is on
    /// most ticks. [`Self::advance`] would then do the same.
    #[inline(always)]
    fn advance_freely(&mut self, delta: Vec2) -> bool {
        let path = self.body.bounds().swept(delta).grown(SLOP);
        if self.nearby.may_have_zones(path) {
            return false;
        }
        for edge in self.nearby.within(path) {
            if sweep::may_cross(&self.body, delta, edge) {
                return false;
            }
        }
        self.body.feet += delta;
        true
    }

    /// Moves as far along `delta` as it can, and gives what stopped it.
    pub fn advance(&mut self, delta: Vec2) -> Option<SweepHit> {
        let mut done = 0.0;
        loop {
            let rest = delta * (1.0 - done);
            let touch = self.cast(&self.body, rest);
            let free = touch.as_ref().map_or(1.0, |touch| touch.time);
            let interruption = self.cross_zones(rest * free);
            let share = free * interruption.unwrap_or(1.0);
            self.body.feet += rest * share;
            done += (1.0 - done) * share;
            if self.collisions.halted {
                return None;
            }
            // A switch acts once a tick and a block breaks once, so the loop ends.
            if interruption.is_none() {
                let touch = SweepHit { time: done, ..touch? };
                if !self.breaks(&touch) {
                    self.close_gap(&touch);
                    return Some(touch);
                }
            }
        }
    }

    /// Removes the rounding error of a sweep, so that a body rests at exactly a floor's height.
    #[inline]
    fn close_gap(&mut self, touch: &SweepHit) {
        let gap = sweep::clearance(&self.body, &touch.edge);
        if gap.abs() < SWEEP_ERROR {
            self.body.feet -= touch.edge.normal * gap;
        }
    }

    fn breaks(&mut self, touch: &SweepHit) -> bool {
        let needed = self.world.entry(touch.edge.owner).object.breaks_at;
        let breaks = needed.is_some_and(|speed| self.contact(touch).speed >= speed);
        self.collisions.broken.extend(breaks.then_some(touch.edge.owner));
        breaks
    }
}
