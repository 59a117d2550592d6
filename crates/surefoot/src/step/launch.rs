//! Springs and boosters. Their speeds are relative to themselves, wherever they ride.

use super::Context;
use crate::character::{Hold, Status};
use crate::math::{max, min};
use crate::mover::{CEILING, sweeps_into};
use crate::tolerance::{CLEAR, NEGLIGIBLE};
use crate::world::Entry;
use crate::{Body, Event, Pose, Source, Vec2, vec2};

/// The cosine of the widest angle to the ground at which a launch still runs along it.
const ALONG: f64 = 0.5;

impl<X> Context<'_, X> {
    /// It fires when it is entered. For a body that stays in it, it waits until that has a firm
    /// support again. For that one, and one that has barely left, it also waits for room to go.
    #[inline(never)]
    pub(super) fn spring(&mut self, zone: &Entry, launch: Vec2, entered: bool) {
        let way = launch.normalize_or_zero();
        let is_back = || {
            self.support.is_some_and(|support| support.hold != Hold::Water)
                && !self.is_at_wall()
                && self.velocity_past(zone).dot(way) <= NEGLIGIBLE
        };
        let was_clear = || is_past(&self.mover.start, way, zone, self.world().travel(zone).before);
        let fires = (entered && was_clear())
            || ((entered || is_back()) && self.has_room_to_leave(zone, way));
        if !way.is_zero() && fires {
            self.launch(zone, way, launch.length());
            self.character.memory.jump_buffer = 0;
            self.emit(Event::Launched(Source::new(self.world(), zone.handle)));
        }
    }

    /// It keeps the speed up for as long as the body is in it, which is one launch.
    #[inline(never)]
    pub(super) fn boost(&mut self, zone: &Entry, boost: Vec2, entered: bool) {
        let along = self
            .mover
            .ground_normal()
            .map(|normal| normal.right() * 1.0_f64.copysign(boost.dot(normal.right())));
        let (way, velocity) =
            (along.unwrap_or(boost.normalize_or_zero()), self.velocity_past(zone));
        let lacking = boost.length() - velocity.dot(way);
        if lacking > NEGLIGIBLE {
            if along.is_some() {
                self.velocity.x += lacking * way.dot(self.ground_tangent());
            } else {
                self.character.memory.hold = Hold::Nothing;
                self.leave_support();
                self.velocity += self.to_local(way) * lacking;
            }
            self.begin_launch(way);
            if entered {
                self.emit(Event::Launched(Source::new(self.world(), zone.handle)));
            }
        }
    }

    fn velocity_past(&self, zone: &Entry) -> Vec2 {
        self.world_velocity() + self.frame_in_world()
            - self.mover.velocity_of(zone.handle, self.mover.body.feet)
    }

    fn has_room_to_leave(&self, zone: &Entry, way: Vec2) -> bool {
        let pose = self.world().pose_now(zone);
        let across =
            pose.bounds(zone.outline.bounds).size().length() + self.mover.body.size.length();
        let (along, walking) = (way.dot(self.ground_tangent()) * across, self.walking());
        let runs = self.keeps_to_the_ground(way);
        self.mover.try_out(|mover| {
            if runs {
                mover.walk(along, along, &walking);
            } else {
                mover.reshape(self.shared().body.stand, Vec2::ZERO);
                // A ceiling ends a flight, and anything else only turns it.
                if let Some(hit) = mover
                    .advance(way * across)
                    .filter(|hit| hit.normal.dot(self.gravity_up()) >= CEILING)
                {
                    mover.slide(way * (across * (1.0 - hit.time)));
                }
            }
            is_past(&mover.body, way, zone, pose)
        })
    }

    fn keeps_to_the_ground(&self, way: Vec2) -> bool {
        let up = self.gravity_up();
        self.mover.ground_normal().is_some_and(|normal| {
            match normal.dot(up) < self.values.walkable {
                true => way.dot(normal) < ALONG,
                false => min(way.dot(normal), way.dot(up)) < NEGLIGIBLE,
            }
        })
    }

    fn launch(&mut self, zone: &Entry, way: Vec2, speed: f64) {
        let (up, tangent) = (self.gravity_up(), self.ground_tangent());
        let (lean, ours) = (way.to_local(up), self.frame_in_world());
        let theirs = self.mover.velocity_of(zone.handle, self.mover.body.feet);
        // A deck that moves the same way adds to it, even under a spring that stands still.
        let deck = if self.support.is_some() {
            theirs + way * max((ours - theirs).dot(way), 0.0)
        } else {
            theirs
        };
        if self.keeps_to_the_ground(way) {
            if way.dot(tangent).abs() > ALONG / 2.0 {
                self.velocity.x = speed.copysign(way.dot(tangent)) + (deck - ours).dot(tangent);
            }
            return self.begin_launch(way);
        }
        self.leave_ground();
        self.character.memory.hold = Hold::Nothing;
        self.leave_support();
        self.begin_launch(way);
        // One that points straight up or sideways leaves the other part of the velocity alone.
        let deck = deck.to_local(up);
        if lean.x.abs() > NEGLIGIBLE {
            (self.velocity.x, self.mover.frame) = (lean.x * speed, Some(vec2(deck.x, 0.0)));
        }
        if lean.y.abs() > NEGLIGIBLE {
            (self.velocity.y, self.character.memory.lift) =
                (lean.y * speed + deck.y, deck.y as f32);
        }
    }

    fn begin_launch(&mut self, way: Vec2) {
        let side = self.to_local(way).x;
        self.character.status = (self.character.status | Status::KICKED) - Status::NEAR_GROUND;
        self.character.status.set(Status::LIFTED, !self.is_grounded());
        let memory = &mut self.character.memory;
        let lift = memory.lift;
        memory.end_jump();
        (memory.lift, memory.wall_memory) = (lift, 0);
        if side.abs() > NEGLIGIBLE {
            self.face(side);
            self.character.memory.steering_lock =
                self.ticks(self.shared().platform.spring_lock_time);
            self.character.status |= Status::SHOVED;
        }
    }
}

/// Whether the body is clear of a spring that points `way`, and would not just drop back into it.
fn is_past(body: &Body, way: Vec2, spring: &Entry, pose: Pose) -> bool {
    sweeps_into(body, way * -CLEAR, spring, pose).is_none()
}
