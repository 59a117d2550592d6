//! What a body touched, as a game sees it.

use super::{Mover, SweepHit};
use crate::math::clamp;
use crate::world::Edge;
use crate::{Body, Handle, Tag, Vec2};

/// The cosine of the angle within which two normals are one side, as under a body that is turning.
const SAME_SIDE: f64 = 0.9999;

/// A place where a body touches a solid.
///
/// ```
#[doc = scene!()]
/// let report = controller.tick(&mut world, &mut hero, Buttons::RIGHT);
/// let ground = report.contacts()[0];
/// assert_eq!((ground.normal, ground.point.y), (Vec2::Y, 16.0));
/// assert!(ground.tag != "ice");
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The solid. All tiles of one kind share a handle.
    pub object: Handle,
    /// The game's own number for the solid.
    pub id: u64,
    /// The solid's tag.
    pub tag: Tag,
    /// Where they touch.
    pub point: Vec2,
    /// The unit vector out of the solid.
    pub normal: Vec2,
    /// How fast the body and the solid were closing, in px/s.
    pub speed: f64,
}

/// Where a ray or a swept box first meets a solid.
///
/// ```
#[doc = scene!()]
/// let floor = world.query(0).ray((24.0, 40.0), (24.0, 0.0)).expect("there is a floor");
/// assert_eq!((floor.distance, floor.contact.normal), (24.0, Vec2::Y));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far it got, in pixels.
    pub distance: f64,
    /// What it met, and where.
    pub contact: Contact,
}

impl Mover<'_> {
    /// Describes a touch of the body where it is now.
    pub fn contact(&self, touch: &SweepHit) -> Contact {
        self.contact_of(&self.body, touch)
    }

    #[inline(never)]
    pub fn contact_of(&self, body: &Body, touch: &SweepHit) -> Contact {
        self.describe(body, touch)
    }

    #[inline(always)]
    fn describe(&self, body: &Body, touch: &SweepHit) -> Contact {
        let Edge { a, b, owner, .. } = touch.edge;
        let share = (body.tip(-touch.normal) - a).dot(b - a) / (b - a).dot(b - a);

        let (solid, point) = (&self.world.entry(owner).object, a.lerp(b, clamp(share, 0.0, 1.0)));
        let theirs = if touch.edge.moving { self.velocity_of(owner, point) } else { Vec2::ZERO };
        let speed = clamp((theirs - self.heading).dot(touch.normal), 0.0, f64::INFINITY);
        Contact { object: owner, id: solid.id, tag: solid.tag, point, normal: touch.normal, speed }
    }

    /// The velocity of an object at `point`, if this body moves relative to things.
    #[inline(never)]
    pub fn velocity_of(&self, object: Handle, point: Vec2) -> Vec2 {
        self.frame.map_or(Vec2::ZERO, |_| self.world.velocity_at(self.world.entry(object), point))
    }

    /// Adds a touch to the collisions, once for each object and side.
    #[inline(never)]
    pub fn note(&mut self, touch: &SweepHit) -> Contact {
        let contact = self.contact(touch);
        self.add_contact(contact, touch.edge.hurts);
        contact
    }

    /// The same for its ground, as most ticks end.
    #[inline(always)]
    pub fn note_ground(&mut self) {
        if let Some(ground) = &self.ground {
            self.add_contact(self.describe(&self.body, ground), ground.edge.hurts);
        }
    }

    #[inline(always)]
    fn add_contact(&mut self, contact: Contact, hurts: bool) {
        if hurts {
            self.note_hurt(contact.object);
        }
        let is_the_same = |other: &Contact| {
            other.object == contact.object && other.normal.dot(contact.normal) > SAME_SIDE
        };
        if !self.collisions.contacts.iter().any(is_the_same) {
            self.collisions.contacts.push(contact);
        }
    }

    /// Describes what a cast of the body by `delta` found.
    pub fn hit(&self, touch: Option<SweepHit>, delta: Vec2) -> Option<Hit> {
        self.hit_by(&self.body, touch, delta)
    }

    pub fn hit_by(&self, body: &Body, touch: Option<SweepHit>, delta: Vec2) -> Option<Hit> {
        touch.map(|touch| Hit {
            distance: touch.time * delta.length(),
            contact: self.contact_of(&body.shifted(delta * touch.time), &touch),
        })
    }
}
