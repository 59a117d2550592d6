//! Turning and resizing the body, which never leaves it inside a solid.
//!
//! On the ground, foot sensors choose the new up and the body is then seated on the surface, so
//! the corners of a turned box do not jam in a curve.

use super::sweep::{clearance, overlaps};
use super::{Body, Mover, SweepHit};
use crate::math::{clamp, max, min};
use crate::tolerance::{CONTACT, DEEP, ROUNDING, SAME_WAY, SLOP};
use crate::world::{Blocks, Edge};
use crate::{Vec2, vec2};

/// A surface this near the base, in pixels, is one that the body is on.
const UNDERFOOT: f64 = 1.0;
/// The tangent of a turn that shows as a jerk.
const SHARP_TURN: f64 = 0.1;

/// The part of an edge under a body's base, in the body's frame.
struct Underfoot {
    left: Vec2,
    right: Vec2,
    normal: Vec2,
    /// For each pixel to the right.
    rise: f64,
}

impl Underfoot {
    fn height(&self, x: f64) -> f64 {
        self.left.y + self.rise * (x - self.left.x)
    }

    fn top(&self) -> f64 {
        max(self.left.y, self.right.y)
    }
}

impl Mover<'_> {
    /// Visits the surfaces from `above` the base of `body` to `below` it that it could walk on.
    fn visit_underfoot(
        &self,
        body: &Body,
        above: f64,
        below: f64,
        mut visit: impl FnMut(&Edge, Underfoot),
    ) {
        let side = body.size.x / 2.0;
        let sensed = Body {
            feet: body.feet - body.up * below,
            size: vec2(body.size.x, above + below + CONTACT),
            ..*body
        };
        self.visit_edges(
            sensed.bounds(),
            #[inline(always)]
            |edge| {
                let normal = edge.normal.to_local(body.up);
                let holds = || edge.blocks != Blocks::FromAbove || self.stops(edge, edge.normal);
                let is_ahead = || {
                    self.is_a_crate(edge)
                        && self.ground.is_some_and(|on| !self.is_a_crate(&on.edge))
                };
                if normal.y < self.rules.walkable
                    || !holds()
                    || !self.is_footing(edge)
                    || is_ahead()
                {
                    return;
                }
                let [left, right] = [edge.b, edge.a].map(|end| (end - body.feet).to_local(body.up));
                let (from, to) = (max(left.x, -side), min(right.x, side));
                if to - from > 2.0 * SLOP {
                    let whole = Underfoot {
                        left,
                        right,
                        normal,
                        rise: (right.y - left.y) / (right.x - left.x),
                    };
                    let (left, right) =
                        (vec2(from, whole.height(from)), vec2(to, whole.height(to)));
                    visit(edge, Underfoot { left, right, ..whole });
                }
            },
        );
    }

    /// How far a body that follows the ground may go before it must look at the ground again.
    pub(super) fn run_without_turning(&self, ground: &SweepHit, extent: f64) -> f64 {
        let stride = clamp(self.body.size.x / 2.0, 1.0, 32.0);
        if self.stands_squarely_on(ground) {
            max(extent - self.body.size.x, stride)
        } else {
            stride
        }
    }

    fn stands_squarely_on(&self, ground: &SweepHit) -> bool {
        let along = |end: Vec2| self.body.up.cross(end - self.body.feet);
        let side = self.body.size.x / 2.0;
        (ground.edge.normal - self.body.up).within(SAME_WAY)
            && along(ground.edge.a) <= -side
            && along(ground.edge.b) >= side
    }

    /// Turns a body that follows the ground to what is under its feet.
    #[inline]
    pub fn follow_ground(&mut self) {
        if self.rules.follows_ground
            && self.ground.as_ref().is_some_and(|ground| !self.stands_squarely_on(ground))
        {
            self.lean();
        }
    }

    #[inline(never)]
    pub(super) fn lean(&mut self) {
        if self.body.up != self.floor_up {
            // It landed where there was no room to turn.
            let (before, size) = ((self.body, self.ground), self.body.size);
            let swing = (size.length() - min(size.x, size.y)) / 2.0;
            self.seat(self.body.turned(self.floor_up), self.floor_up, swing, swing);
            if self.body.moved_from(&before.0).length() > swing + UNDERFOOT {
                (self.body, self.ground) = before;
            }
            return;
        }
        let Some(up) = self.sense_up().filter(|&up| !(up - self.body.up).within(SAME_WAY)) else {
            return;
        };
        let tilt = min(up.cross(self.body.up).abs() / up.dot(self.body.up), 4.0);
        let (before, width) = ((self.body, self.ground, self.floor_up), self.body.size.x);
        self.seat(Body { up, ..self.body }, up, width / 2.0 * tilt, width * min(0.25 + tilt, 1.0));
        let pushed_back = (self.body.feet - before.0.feet).cross(up).abs();
        let flips_back =
            || self.sense_up().is_some_and(|next| next.dot(before.0.up) > next.dot(up));
        if pushed_back > width / 4.0
            || ((tilt > SHARP_TURN || pushed_back > CONTACT) && flips_back())
        {
            // A wall has left it no room to lean, or it would only rock between two surfaces.
            (self.body, self.ground, self.floor_up) = before;
        }
    }

    /// In a hollow the body bridges from foot to foot. Anywhere else it lies on the surface
    /// nearest its middle, so it leaves a lip the way the lip points.
    fn sense_up(&self) -> Option<Vec2> {
        let (width, up) = (self.body.size.x, self.body.up);
        let places = [-width / 2.0, 0.0, width / 2.0];
        let mut sensors: [Option<(f64, f64)>; 3] = [None; 3];
        let mut nearest: Option<([f64; 4], Vec2)> = None;
        self.visit_underfoot(
            &self.body,
            0.0,
            width,
            #[inline(always)]
            |edge, under| {
                if under.top() > CONTACT {
                    return;
                }
                for (sensor, x) in sensors.iter_mut().zip(places) {
                    let reading = || (under.height(x), under.normal.x);
                    if x >= under.left.x - 3.0 * SLOP
                        && x <= under.right.x + 3.0 * SLOP
                        && sensor.is_none_or(|other| reading() > other)
                    {
                        *sensor = Some(reading());
                    }
                }
                let x = clamp(0.0, under.left.x, under.right.x);
                let coarse = |length: f64| (length / SLOP + 0.25) as i32 as f64;
                let rank =
                    [-coarse(x.abs()), coarse(under.height(x)), under.normal.y, under.normal.x];
                if under.top() > -UNDERFOOT && nearest.is_none_or(|(other, _)| rank > other) {
                    nearest = Some((rank, edge.normal));
                }
            },
        );
        if let [Some((left, left_lean)), Some((middle, _)), Some((right, right_lean))] = sensors {
            let chord = vec2(left - right, width).normalize_or_zero();
            let between = (right_lean - SLOP..=left_lean + SLOP).contains(&chord.x);
            if left_lean > right_lean + ROUNDING && between && middle < (left + right) / 2.0 + SLOP
            {
                return Some(if chord.x.abs() < SAME_WAY {
                    up
                } else {
                    chord.to_world(up).normalize_or_zero()
                });
            }
        }
        nearest.map(|(_, normal)| normal)
    }

    /// Becomes `body`, resting on the highest surface from `above` its base to `below` it.
    /// Nothing changes if there is no such surface or no room.
    fn seat(&mut self, body: Body, floor_up: Vec2, above: f64, below: f64) -> bool {
        let before = (self.body, self.ground, self.floor_up);
        let (above, below) = (above + CONTACT, below + CONTACT);
        let mut height = f64::NEG_INFINITY;
        self.visit_underfoot(&body, above, below, |_, under| {
            if under.top() <= above {
                height = max(height, under.top());
            }
        });
        // With nothing flat underfoot it may still stand on a peak or in a wedge.
        let seated = body.shifted(body.up * if height >= -below { height } else { 0.0 });
        let play = body.size.y * (body.up - self.body.up).length()
            + max(body.size.x - self.body.size.x, 0.0)
            + CONTACT;
        self.floor_up = floor_up;
        let settled = self.take_place(seated, min(play, body.size.y))
            && (self.find_ground(CONTACT) || self.find_ground(below));
        if !settled {
            (self.body, self.ground, self.floor_up) = before;
        }
        settled
    }

    /// Becomes `body`, or the nearest free one within `play` of it that is not past a wall.
    fn take_place(&mut self, body: Body, play: f64) -> bool {
        let from = self.body.centre();
        let free =
            if self.is_cut(&body) { self.nearest_free(&body, play, from) } else { Some(body) };
        let is_past_a_wall = |free: &Body| {
            // A shorter move cannot clear a wall that cuts neither body.
            let moved = free.centre() - from;
            !moved.within(min(free.size.x, free.size.y) / 4.0)
                && self.ray(from, moved, |edge| edge.blocks == Blocks::Everything).is_some()
        };
        let free = free.filter(|free| !is_past_a_wall(free) && !self.sinks_into_a_one_way(free));
        self.body = free.unwrap_or(self.body);
        free.is_some()
    }

    fn sinks_into_a_one_way(&self, body: &Body) -> bool {
        let mut sinks = false;
        self.visit_edges(body.bounds().grown(-SLOP), |edge| {
            sinks |= edge.blocks == Blocks::FromAbove
                && self.stops(edge, edge.normal)
                && clearance(&self.body, edge) > -DEEP
                && overlaps(body, edge, 2.0);
        });
        sinks
    }

    /// Takes hold of a surface from the air, feet first, if it then `holds` the way that the body lies.
    pub(super) fn attach(
        &mut self,
        touch: &SweepHit,
        up: Vec2,
        holds: impl Fn(Vec2) -> bool,
    ) -> bool {
        // It turns about its middle, which moves only as far as it takes to lie on the surface.
        let (before, turned) = ((self.body, self.ground, self.floor_up), self.body.turned(up));
        let drop = (turned.feet - self.contact(touch).point).dot(up);
        if (up - self.body.up).within(SAME_WAY) {
            (self.ground, self.floor_up, self.body.up) = (Some(*touch), up, up);
        } else if !self.seat(turned.shifted(up * -drop), up, self.body.size.x / 2.0, 0.0) {
            return false;
        }
        self.follow_ground();
        let is_near =
            self.body.moved_from(&before.0).length() <= drop.abs() + self.body.size.x / 4.0;
        let has_hold = is_near && holds(self.floor_up);
        if !has_hold {
            (self.body, self.ground, self.floor_up) = before;
        }
        has_hold
    }

    /// Turns upright by at most the angle of the unit vector `most`, where there is room.
    #[inline]
    pub fn right_itself(&mut self, most: Vec2) {
        if self.body.up != self.rules.gravity_up {
            self.turn_upright(most);
        }
    }

    #[inline(never)]
    fn turn_upright(&mut self, most: Vec2) {
        let (from, gravity_up) = (self.body.up, self.rules.gravity_up);
        if (gravity_up - from).within(SAME_WAY) {
            self.body.up = gravity_up;
            return;
        }
        let step = vec2(most.x, most.y.copysign(from.cross(gravity_up)));
        let up = if from.dot(gravity_up) >= most.x || self.ground.is_some() {
            gravity_up
        } else {
            from.rotate(step).normalize_or_zero()
        };
        let turned = self.body.turned(up);
        let swing = (up - from).length() * self.body.size.length() / 2.0;
        if self.ground.is_some() {
            let swing = min(swing, self.body.size.y);
            // It may step down as it stands up, but never by more than it is wide.
            self.seat(turned, gravity_up, swing, min(swing, self.body.size.x));
            return;
        }
        // A corner that swings down must not slip through a one-way that the body was above.
        let swing = min(swing, self.body.size.length() / 2.0);
        let lift =
            self.cast_where(&turned.shifted(gravity_up * swing), gravity_up * -swing, |edge| {
                edge.blocks != Blocks::Everything
            });
        self.take_place(
            turned.shifted(gravity_up * lift.map_or(0.0, |touch| swing * (1.0 - touch.time))),
            swing + CONTACT,
        );
    }

    /// Changes size and moves by `shift`, if there is room. A wider body steps away from a wall.
    pub fn reshape(&mut self, size: Vec2, shift: Vec2) -> bool {
        let body = Body { size, ..self.body.shifted(shift) };
        let change = (size.x - self.body.size.x).abs() / 2.0 + shift.length();
        if self.ground.is_some()
            && change > 0.0
            && self.seat(body, self.floor_up, 2.0 * change, 2.0 * change)
        {
            return true;
        }
        let (before, fits) = ((self.body, self.ground), self.take_place(body, change + CONTACT));
        if fits && self.ground.is_some() && !self.find_ground(CONTACT) {
            if size.x == before.0.size.x && size.y < before.0.size.y {
                // It is wedged by its shoulders: ducking would start a fall, which stands it up again.
                (self.body, self.ground) = before;
                return false;
            }
            self.leave_ground();
        }
        fits
    }
}
