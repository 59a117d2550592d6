//! What a state can find out about its surroundings.

use super::Context;
use crate::character::Posture;
use crate::math::{clamp, max, min};
use crate::mover::{Near, meets};
use crate::tolerance::{CONTACT, NEGLIGIBLE, ROUNDING, SLOP};
use crate::world::{Blocks, Edge, Entry};
use crate::{Body, Contact, Gizmo, Hit, MAX_COORDINATE, Probe, Rect, Role, Vec2, vec2};

/// The ladder at a character, measured from its feet in its own frame.
///
/// ```
/// fn centre_on_the_ladder(cx: &mut surefoot::machine::Context) {
///     if let Some(ladder) = cx.ladder() {
///         cx.nudge((ladder.middle, 0.0));
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LadderHold {
    /// The height of the ladder's top.
    pub top: f64,
    /// The height of its bottom.
    pub bottom: f64,
    /// How far to the right its middle is.
    pub middle: f64,
}

impl<X> Context<'_, X> {
    /// What it stands on.
    #[inline]
    pub fn ground(&self) -> Option<Contact> {
        self.mover.ground.as_ref().map(|ground| self.mover.contact(ground))
    }

    /// Whether only one-ways hold it up.
    pub fn is_on_one_way(&self) -> bool {
        let below = self.mover.floor_up * (-5.0 * CONTACT);
        self.is_grounded()
            && self
                .mover
                .cast_where(&self.mover.body, below, |edge| edge.blocks != Blocks::FromAbove)
                .is_none()
    }

    /// The first solid that the body would meet if it were moved by `delta`.
    pub fn sweep(&self, delta: impl Into<Vec2>) -> Option<Hit> {
        let delta = self.to_world(delta.into());
        delta
            .within(MAX_COORDINATE)
            .then(|| self.mover.hit(self.mover.cast(&self.mover.body, delta), delta))?
    }

    /// What would stop a walk of `distance` along the ground, positive to the right.
    pub fn wall_ahead(&self, distance: f64) -> Option<Hit> {
        self.mover.try_out(|mover| {
            mover.walk(clamp(distance, -MAX_COORDINATE, MAX_COORDINATE), 0.0, &self.walking());
            Some(Hit {
                distance: mover.body.feet.distance(self.mover.body.feet),
                contact: mover.collisions.wall?,
            })
        })
    }

    /// The first solid on a line from the middle of the body along `delta`.
    pub fn ray(&self, delta: impl Into<Vec2>) -> Option<Hit> {
        let (from, delta) = (self.mover.body.centre(), self.to_world(delta.into()));
        let touch = delta.within(MAX_COORDINATE).then(|| self.mover.ray(from, delta, |_| true))?;
        self.mover.hit_by(&Body::new(from, Vec2::ZERO), touch, delta)
    }

    /// The wall on `side`, 1 or -1, if there is one that wall moves work on.
    pub fn wall(&self, side: f64) -> Option<Hit> {
        self.wall_after(side, Vec2::ZERO)
    }

    /// The same, as it would be after moving by `delta`.
    pub fn wall_after(&self, side: f64, delta: impl Into<Vec2>) -> Option<Hit> {
        let (probe, up) = (&self.shared().probe, self.gravity_up());
        let mut body = self.mover.body.shifted(delta.into().limited(MAX_COORDINATE).to_world(up));
        let (way, near) = (up.right() * 1.0_f64.copysign(side), max(probe.wall_reach, CONTACT));
        let reach = near + self.reach_for_movers();
        let mut touch = self.mover.cast(&body, way * reach);
        // The world moves first, so it looks from where it would be had it gone along with the wall.
        let moving = touch.filter(|touch| touch.edge.moving);
        let ahead = moving.map_or(Vec2::ZERO, |it| {
            self.world().shift_of(&it.edge, body.centre()) - self.displaced
        });
        if ahead.dot(up).abs() > SLOP {
            body = body.shifted(up * ahead.dot(up));
            touch = self.mover.cast(&body, way * reach);
        }
        let touch =
            touch.filter(|touch| touch.time * reach <= near + max(ahead.dot(way), 0.0) + ROUNDING);
        self.draw(|| Gizmo::strip(Probe::WallGrab, &body, way * near, touch.is_some()));
        let is_wall =
            |edge: &Edge| edge.normal.dot(up).abs() <= self.values.wall_lean && self.can_grab(edge);
        let touch = touch.filter(|touch| is_wall(&touch.edge))?;
        // The rays are those of the body that would hold the wall, so taking hold changes no answer.
        let holding =
            Body { size: vec2(body.size.x, self.shared().body.of(Posture::Wall).0.y), ..body };
        // A leaning wall is farther away at one end of the body.
        let (half, lean) = (holding.reach(up), touch.edge.normal.dot(up).abs());
        let ray =
            way * (body.reach(way) + max(near, touch.time * reach + CONTACT) + 3.0 * half * lean);
        let hits = probe.wall_heights.iter().filter(|&&height| {
            let from = holding.centre() + up * ((2.0 * height - 1.0) * (half - CONTACT));
            let hit = self.mover.ray(from, ray, |_| true).is_some_and(|touch| is_wall(&touch.edge));
            self.draw(|| Gizmo::ray(Probe::Wall, from, ray, hit));
            hit
        });
        (hits.count() >= probe.wall_hits.into())
            .then(|| self.mover.hit_by(&body, Some(touch), way * reach))?
    }

    /// The world moves first, so a wall or a ledge counts if it was within reach as the tick began.
    #[inline]
    pub(crate) fn reach_for_movers(&self) -> f64 {
        if self.mover.is_near(Near::MOVERS_IN_REACH) { self.mover.start.size.y / 2.0 } else { 0.0 }
    }

    /// Whether a walk of `distance` could meet a crate or a solid character.
    #[inline]
    pub(crate) fn may_meet_a_body(&self, distance: f64) -> bool {
        self.world().state.has_bodies() && self.mover.may_come_near(Near::BODIES, distance)
    }

    /// Whether it is plain that it goes up past any wall that it could touch.
    #[inline]
    pub(crate) fn rises_past_walls(&self) -> bool {
        self.velocity.y + self.frame().y > NEGLIGIBLE
            && !self.mover.is_near(Near::MOVERS_IN_REACH | Near::WIND)
    }

    pub(super) fn can_grab(&self, edge: &Edge) -> bool {
        let object = &self.world().entry(edge.owner).object;
        object.grab && !object.tag.is_among(&self.shared().surfaces.not_wall)
    }

    /// The ladder that the middle half of the body is on or stands on.
    pub fn ladder(&self) -> Option<LadderHold> {
        let (body, gravity_up) = (self.mover.body, self.mover.rules.gravity_up);
        let middle = Body {
            feet: body.feet - body.up,
            size: vec2(body.size.x / 2.0, body.size.y + 1.0),
            ..body
        };
        if body.up != gravity_up {
            return None;
        }
        let mut hold: Option<LadderHold> = None;
        self.mover.visit_zones(middle.bounds(), |zone| {
            let travel = self.world().travel(zone);
            if zone.object.role != Role::Ladder || !meets(&middle, zone, travel.now) {
                return;
            }
            // Seen squarely, its bounds say as much as all its points.
            let is_square = travel.now.turn == Vec2::X && gravity_up.x * gravity_up.y == 0.0;
            let corners = zone.outline.bounds.corners();
            let points = if is_square { &corners[..] } else { &zone.outline.points };
            let extent = Rect::around(points.iter().map(|&point| {
                (travel.now.apply(point, travel.pivot) - body.feet).to_local(gravity_up)
            }));
            let this =
                LadderHold { top: extent.max.y, bottom: extent.min.y, middle: extent.centre().x };
            hold = Some(hold.map_or(this, |other| {
                let rank = |hold: &LadderHold| [hold.middle.abs(), hold.middle];
                let nearer = if rank(&this) < rank(&other) { this } else { other };
                LadderHold {
                    top: max(this.top, other.top),
                    bottom: min(this.bottom, other.bottom),
                    ..nearer
                }
            }));
        });
        hold
    }

    /// The middle of the body when it stands. Water goes by this in every posture, or ducking in a
    /// puddle would start a swim, which stands the body up again.
    pub(super) fn waist(&self, body: &Body) -> Vec2 {
        body.feet + body.up * min(self.shared().body.stand.y / 2.0, body.size.y)
    }

    /// Whether there is water at `offset` from the middle of the standing body.
    pub fn is_water_at(&self, offset: impl Into<Vec2>) -> bool {
        let mut wet = false;
        self.visit_zones_at(
            self.waist(&self.mover.body) + self.to_world(offset.into()),
            0,
            |zone| wet |= zone.object.role == Role::Water,
        );
        wet
    }

    #[inline]
    pub(super) fn visit_zones_at(
        &self,
        point: Vec2,
        ticks_ago: u64,
        mut visit: impl FnMut(&Entry),
    ) {
        self.mover.visit_zones(Rect::new(point, point), |zone| {
            if zone.contains(self.world().pose_at(zone, ticks_ago), point) {
                visit(zone);
            }
        });
    }
}
