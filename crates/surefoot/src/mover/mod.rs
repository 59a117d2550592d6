//! The one mover: it sweeps a box in its own frame against one-sided edges.
//!
//! It knows nothing of jumps or states. Precision platforming and loops differ only in the policy
//! for "up": against gravity, or following the ground.

mod body;
mod carry;
mod cast;
mod escape;
mod first;
mod fly;
mod nearby;
mod rest;
#[cfg(test)]
mod shortcut_tests;
mod sweep;
mod turn;
mod walk;
mod zones;

use arrayvec::ArrayVec;
pub use body::Body;
pub(crate) use carry::{Ride, Trouble};
pub(crate) use fly::{Attaching, Flying};
pub(crate) use nearby::{Nearby, Posed};
pub(crate) use sweep::{SLOP, overlaps};
pub(crate) use turn::SAME_WAY;
pub(crate) use walk::{Walked, Walking};
pub(crate) use zones::{keep_least, meets, sweeps_into};

use crate::math::clamp;
use crate::world::Edge;
use crate::{Contact, Handle, Layers, Vec2, World};

/// A gap up to this, in pixels, counts as contact, and a step up to this as level ground.
pub(crate) const CONTACT: f64 = 0.05;

/// What a body collides with, and what it can stand on.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub layers: Layers,
    /// The unit vector against gravity.
    pub sky: Vec2,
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
    pub fn plain(layers: Layers, sky: Vec2) -> Self {
        Self {
            layers,
            sky,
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
pub(crate) struct Touch {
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
pub(crate) struct Trail {
    pub contacts: ArrayVec<Contact, 6>,
    /// Sorted, hazards first.
    pub zones: ArrayVec<(bool, Handle), 16>,
    pub broken: ArrayVec<Handle, 8>,
    pub wall: Option<Contact>,
    pub ceiling: Option<Contact>,
    pub landing: Option<Contact>,
    /// It ran into a spring, and goes no farther this tick.
    pub halted: bool,
    /// A solid that hurts.
    pub hurt: Option<Handle>,
}

pub(crate) struct Mover<'a> {
    pub world: &'a World,
    nearby: &'a Nearby<'a>,
    pub trail: &'a mut Trail,
    pub rules: Rules<'a>,
    pub body: Body,
    /// What it stands on.
    pub ground: Option<Touch>,
    /// Which way floors face: the sky, or the body's up while it follows the ground.
    pub stance: Vec2,
    /// Its velocity, for whatever depends on the direction or speed of travel.
    pub heading: Vec2,
}

impl<'a> Mover<'a> {
    #[inline]
    pub fn new(
        world: &'a World,
        nearby: &'a Nearby<'a>,
        trail: &'a mut Trail,
        rules: Rules<'a>,
        body: Body,
    ) -> Self {
        Self {
            world,
            nearby,
            trail,
            rules,
            body,
            ground: None,
            stance: rules.sky,
            heading: Vec2::ZERO,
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
        let mut trail = Trail::default();
        attempt(&mut Mover { trail: &mut trail, rules: Rules { ignored, ..self.rules }, ..*self })
    }

    #[inline]
    pub fn leave_ground(&mut self) {
        self.ground = None;
        self.stance = self.rules.sky;
    }

    /// The normal that the ground speed runs across.
    #[inline]
    pub fn ground_normal(&self) -> Option<Vec2> {
        self.ground
            .as_ref()
            .map(|ground| if self.rules.follows_ground { self.stance } else { ground.normal })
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
        if self.nearby.zones || !self.nearby.covers(path) {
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
    pub fn advance(&mut self, delta: Vec2) -> Option<Touch> {
        let mut done = 0.0;
        loop {
            let rest = delta * (1.0 - done);
            let touch = self.cast(&self.body, rest);
            let free = touch.as_ref().map_or(1.0, |touch| touch.time);
            let interruption = self.cross_zones(rest * free);
            let share = free * interruption.unwrap_or(1.0);
            self.body.feet += rest * share;
            done += (1.0 - done) * share;
            if self.trail.halted {
                return None;
            }
            // A switch acts once a tick and only so many blocks can break, so the loop ends.
            if interruption.is_none() {
                let touch = Touch { time: done, ..touch? };
                if !self.breaks(&touch) {
                    self.close_gap(&touch);
                    return Some(touch);
                }
            }
        }
    }

    /// Removes the rounding error of a sweep, so that a body rests at exactly a floor's height.
    #[inline]
    fn close_gap(&mut self, touch: &Touch) {
        let gap = sweep::clearance(&self.body, &touch.edge);
        if gap.abs() < 1e-7 {
            self.body.feet -= touch.edge.normal * gap;
        }
    }

    fn breaks(&mut self, touch: &Touch) -> bool {
        let needed = self.world.entry(touch.edge.owner).object.breaks_at;
        needed.is_some_and(|speed| -self.heading.dot(touch.normal) >= speed)
            && self.trail.broken.try_push(touch.edge.owner).is_ok()
    }

    /// Describes a touch of the body where it is now.
    pub fn contact(&self, touch: &Touch) -> Contact {
        self.contact_of(&self.body, touch)
    }

    pub fn contact_of(&self, body: &Body, touch: &Touch) -> Contact {
        let Edge { a, b, owner, .. } = touch.edge;
        let share = (body.tip(-touch.normal) - a).dot(b - a) / (b - a).dot(b - a);
        let speed = clamp(-self.heading.dot(touch.normal), 0.0, f64::INFINITY);
        Contact::new(self.world, owner, a.lerp(b, clamp(share, 0.0, 1.0)), touch.normal, speed)
    }

    /// Adds a touch to the trail, once for each object and side.
    #[inline]
    pub fn note(&mut self, touch: &Touch) -> Contact {
        let contact = self.contact(touch);
        if self.world.entry(contact.object).object.hurts {
            self.trail.hurt = Some(contact.object);
        }
        if !self
            .trail
            .contacts
            .iter()
            .any(|other| other.object == contact.object && other.normal == contact.normal)
        {
            self.trail.contacts.try_push(contact).ok();
        }
        contact
    }
}
