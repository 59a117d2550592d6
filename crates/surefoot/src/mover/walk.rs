//! Moving along the ground.
//!
//! The body follows what it stands on to its very end and looks for the next surface there. So the
//! distance along the ground is exact, and no speed launches it off a crest.

use super::{Body, Mover, SweepHit, overlaps};
use crate::Vec2;
use crate::math::{max, min, sign};
use crate::tolerance::{CONTACT, NEGLIGIBLE, ROUNDING, SLOP};
use crate::world::Edge;

/// How far the body goes past the end of a surface before it looks for the next, in pixels.
pub(super) const OVERSHOOT: f64 = 0.02;
/// Enough to find the steepest walkable slope after the overshoot.
const LEAST_SNAP: f64 = 0.25;
const MOST_LEGS: u32 = 8192;

#[derive(Clone, Copy)]
pub(crate) struct Walking {
    pub step_up: f64,
    pub step_down: f64,
    /// It stays on ground that curves away.
    pub sticks: bool,
    /// Distances are along the surface, not level.
    pub along_slope: bool,
    /// It drops into a hole of exactly its width instead of crossing it.
    pub finds_holes: bool,
    /// It pushes a crate that can move, however little of it is above its feet.
    pub pushes: bool,
}

impl Walking {
    pub const PLAIN: Self = Self {
        step_up: 0.0,
        step_down: 0.0,
        sticks: true,
        along_slope: true,
        finds_holes: false,
        pushes: false,
    };
}

pub(crate) enum Walked {
    Arrived,
    Blocked,
    /// It ran out of ground, where the ground had this normal, with this much of the move left.
    Left {
        normal: Vec2,
        rest: Vec2,
    },
}

/// A straight part of a walk.
struct Leg {
    /// 1 to the right, or -1.
    way: f64,
    tangent: Vec2,
    length: f64,
    /// Its length for each pixel of the walk's distance.
    stretch: f64,
    /// How far the ground goes on.
    extent: f64,
    /// Nothing was near, so the body has gone the whole length already.
    is_free: bool,
}

impl Mover<'_> {
    /// How far the body can slide along `tangent` until it loses touch with `ground`.
    #[inline(always)]
    pub(super) fn extent(&self, ground: &SweepHit, tangent: Vec2) -> f64 {
        let (a, b) = (ground.edge.a - self.body.feet, ground.edge.b - self.body.feet);
        let rise = (a - b).dot(ground.normal);
        let end = match rise {
            _ if rise.abs() <= SLOP / 4.0 || ground.normal == ground.edge.normal => {
                max(a.dot(tangent), b.dot(tangent))
            }
            0.0.. => a.dot(tangent),
            _ => b.dot(tangent),
        };
        let lean = ground.normal.to_local(self.body.up);
        let behind = match lean {
            _ if lean.x.abs() < ROUNDING => self.body.size.x / 2.0,
            _ if lean.y.abs() < ROUNDING => self.body.size.y / 2.0,
            _ => 0.0,
        };
        max(end - (self.body.tip(-ground.normal) - self.body.feet).dot(tangent) + behind, 0.0)
    }

    /// Walks `distance`, positive to the right, at `speed`.
    pub fn walk(&mut self, distance: f64, speed: f64, how: &Walking) -> Walked {
        let (way, mut left) = (sign(distance), distance.abs());
        if self.ground.as_ref().is_some_and(|ground| ground.edge.moving) {
            self.follow_ground();
        }
        for _ in 0..MOST_LEGS {
            let goes_on = left > ROUNDING && !self.collisions.halted;
            let Some(ground) = self.ground.as_ref().filter(|_| goes_on) else { break };
            let tangent = ground.normal.right() * way;
            let stretch =
                if how.along_slope { 1.0 } else { 1.0 / tangent.dot(self.floor_up.right()).abs() };
            let extent = self.extent(ground, tangent);
            let overshoot = if how.finds_holes && extent > 2.0 * SLOP { 0.0 } else { OVERSHOOT };
            let mut length = min(left * stretch, extent + overshoot);
            if self.rules.follows_ground {
                length = min(length, self.run_without_turning(ground, extent));
            }
            self.head(ground.normal.right() * speed);
            let is_free = self.advance_freely(tangent * length);
            if is_free && length <= extent - 2.0 * SLOP {
                left -= length / stretch;
            } else {
                let leg = Leg { way, tangent, length, stretch, extent, is_free };
                if let Some(end) = self.finish_leg(&leg, &mut left, how) {
                    return end;
                }
            }
            if !self.collisions.halted {
                self.follow_ground();
            }
        }
        Walked::Arrived
    }

    /// Deals with what is in the way, or with the end of the ground. Gives how the walk ends, if it does.
    #[inline(never)]
    fn finish_leg(&mut self, leg: &Leg, left: &mut f64, how: &Walking) -> Option<Walked> {
        let (&Leg { way, tangent, length, stretch, .. }, ground) = (leg, self.ground?);
        let mut touch = if leg.is_free { None } else { self.advance(tangent * length) };
        let walked = length * touch.as_ref().map_or(1.0, |touch| touch.time);
        *left -= walked / stretch;
        let at_the_end = walked > leg.extent - 2.0 * SLOP;
        if at_the_end && touch.is_some_and(|touch| touch.normal.dot(self.floor_up) < 0.0) {
            // The overshoot at a crest must not count as hitting a ceiling that just fits.
            touch = self.advance(self.floor_up.right() * (way * OVERSHOOT));
            *left -= OVERSHOOT;
        }
        match touch {
            Some(touch) if self.is_walkable(&touch) => self.step_onto(touch),
            Some(touch) => {
                let mut step = self.step_up(&touch, way, max(how.step_up, CONTACT));
                if step.is_some() && how.pushes && self.gives_way(&touch, way) {
                    step = self.step_up(&touch, way, CONTACT);
                }
                let Some((stepped, top)) = step else {
                    self.collisions.wall = Some(self.note(&touch));
                    if walked > LEAST_SNAP {
                        self.follow_ground();
                    }
                    return Some(Walked::Blocked);
                };
                if *left > ROUNDING {
                    (self.body, *left) = (stepped, *left - OVERSHOOT);
                    self.close_gap(&top);
                    self.step_onto(top);
                }
            }
            None if at_the_end => {
                let normal = self.ground_normal().unwrap_or(ground.normal);
                if !self.find_next_ground(&ground, tangent, how) {
                    self.leave_ground();
                    let rest = tangent * max(*left * stretch, 0.0);
                    return Some(Walked::Left { normal, rest });
                }
            }
            None => {}
        }
        None
    }

    /// The body after a walk of `distance`, and the conveyor speed of its ground if it has any.
    pub fn belt_after(&self, distance: f64, how: &Walking) -> (Body, Option<f64>) {
        self.try_out(|mover| {
            if let Walked::Left { rest, .. } = mover.walk(distance, 0.0, how) {
                return (mover.body.shifted(rest), None);
            }
            (mover.body, mover.find_ground(CONTACT).then(|| mover.belt_speed()))
        })
    }

    /// Whether it is a crate with room to be pushed `way`, or one that is falling.
    #[inline(never)]
    fn gives_way(&self, touch: &SweepHit, way: f64) -> bool {
        let entry = self.world.entry(touch.edge.owner);
        let ahead = self.rules.gravity_up.right() * (way * LEAST_SNAP);
        self.is_a_crate(&touch.edge) && {
            let body = Body::filling(self.world.pose_now(entry).bounds(entry.outline.bounds));
            let is_a_wall =
                |edge: &Edge| edge.normal.dot(self.rules.gravity_up) < self.rules.walkable;
            let other = |edge: &Edge| edge.owner != entry.handle;
            self.cast_where(&body, ahead, |edge| other(edge) && is_a_wall(edge)).is_none()
                || self.cast_where(&body, self.rules.gravity_up * -CONTACT, other).is_none()
        }
    }

    fn step_onto(&mut self, next: SweepHit) {
        if let Some(last) = self.ground.replace(next) {
            self.note(&last);
        }
    }

    #[inline(never)]
    fn find_next_ground(&mut self, last: &SweepHit, tangent: Vec2, how: &Walking) -> bool {
        self.note(last);
        if how.sticks {
            return self.find_ground(max(how.step_down, LEAST_SNAP));
        }
        self.ground_below(CONTACT).is_some_and(|next| next.normal.dot(tangent) < NEGLIGIBLE)
            && self.find_ground(CONTACT)
    }

    /// Where the body would stand on whatever is in the way: up, a little forward, and down.
    #[inline(never)]
    fn step_up(&self, wall: &SweepHit, way: f64, height: f64) -> Option<(Body, SweepHit)> {
        let [a, b] =
            [wall.edge.a, wall.edge.b].map(|end| (end - self.body.feet).dot(self.floor_up));
        if max(a, b) > height + self.body.size.x {
            return None;
        }
        let rise = height
            * self.cast(&self.body, self.floor_up * height).map_or(1.0, |ceiling| ceiling.time);
        let (raised, forward) =
            (self.body.shifted(self.floor_up * rise), self.floor_up.right() * (way * OVERSHOOT));
        if self.is_blocked(&raised, forward) {
            return None;
        }
        let (over, drop) = (raised.shifted(forward), self.floor_up * -(rise + CONTACT));
        // A one-way that the body is already in is no step.
        let top = self.cast_where(&over, drop, |edge| !overlaps(&self.body, edge, 2.0));
        let top = top.filter(|top| self.is_walkable(top))?;
        Some((over.shifted(drop * top.time), top))
    }
}
