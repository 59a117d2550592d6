//! The move itself: the state's velocity goes to the mover, and collisions come back.

use super::Context;
use crate::character::Status;
use crate::math::{max, min, sign, toward};
use crate::mover::{Flying, SweepHit, Walked, Walking, shared_speed};
use crate::tolerance::{CONTACT, NEGLIGIBLE, SAME_WAY};
use crate::{Abilities, Contact, MAX_SPEED, Role, Vec2, vec2};

/// What the state wants of this tick's move, beyond its velocity.
#[derive(Default)]
pub(super) struct Plan {
    /// Added to the velocity times the tick.
    pub extra: Vec2,
    pub never_lands: bool,
    pub corner_correction: f64,
    pub lands_within: f64,
}

impl<X> Context<'_, X> {
    /// Adds to this tick's move, in pixels, without changing the velocity. It is swept like the rest.
    pub fn nudge(&mut self, by: impl Into<Vec2>) {
        let by = by.into();
        if by.within(MAX_SPEED) {
            self.plan.extra += by;
        }
    }

    /// Takes the upward part out of the velocity and out of this tick's move.
    pub fn stop_rising(&mut self) {
        self.velocity.y = min(self.velocity.y, 0.0);
        self.plan.extra.y = 0.0;
    }

    /// Lets this tick's move pass down through one-ways.
    pub fn pass_one_ways(&mut self) {
        self.mover.rules.one_ways = false;
    }

    /// Makes this tick's move slide along the ground instead of landing on it.
    pub fn stay_airborne(&mut self) {
        self.plan.never_lands = true;
    }

    /// Makes the character land after this tick's move if there is ground this near below.
    pub fn land_within(&mut self, distance: f64) {
        self.plan.lands_within = crate::math::clamp(distance, 0.0, MAX_SPEED);
    }

    /// Lets this tick's move slip round any corner that it hits by at most `distance`.
    pub fn slip_round_corners(&mut self, distance: f64) {
        self.plan.corner_correction =
            crate::math::clamp(max(distance, self.plan.corner_correction), 0.0, MAX_SPEED);
    }

    #[inline(always)]
    pub(crate) fn travel(&mut self) {
        self.character.status -= Status::KICKED | Status::LIFTED;
        self.leave_support();
        self.velocity = self.velocity.limited(MAX_SPEED);
        let (speed, from) = (self.velocity.x, self.mover.body.feet);
        let own = self.velocity * self.dt() + self.plan.extra;
        let (delta, wind) = self.dragged(own);
        if !self.displaced.is_zero() {
            self.mover.cross_carried_zones(self.to_world(delta));
        }
        if self.is_grounded() {
            self.walk(self.after_a_push(delta.x), wind);
        } else {
            self.fly(delta, wind);
        }
        if self.plan.lands_within > 0.0
            && !self.is_grounded()
            && self.mover.find_ground(self.plan.lands_within)
        {
            self.mover.collisions.landing = self.ground();
            self.land();
        }
        if self.mover.rules.follows_ground {
            self.keep_footing();
        }
        if self.character.memory.hold.side() != 0.0 {
            self.touch_what_it_holds();
        }
        self.leave_support();
        let moved = (self.mover.body.feet - from).dot(self.mover.body.up.right());
        self.report_collisions(speed, moved);
        if self.character.is_walking_to() {
            let (was, left) = (
                f64::from(self.character.overrides.walk),
                f64::from(self.character.overrides.walk) - moved,
            );
            let over = left * sign(was) < 0.01 || self.character.is_pushing();
            self.character.overrides.walk = if over { 0.0 } else { left as f32 };
        }
    }

    #[inline]
    pub(super) fn walking(&self) -> Walking {
        let tuning = self.shared();
        Walking {
            pushes: self.can(Abilities::PUSH),
            step_up: max(tuning.run.step_up, self.plan.corner_correction),
            step_down: tuning.probe.ground,
            sticks: tuning.slope.stick,
            along_slope: tuning.slope.speed_along || self.mover.rules.follows_ground,
            ..Walking::PLAIN
        }
    }

    #[inline(always)]
    fn walk(&mut self, distance: f64, wind: Vec2) {
        match self.mover.walk(distance, self.velocity.x, &self.walking()) {
            Walked::Arrived => {}
            Walked::Blocked if self.velocity.x * distance > 0.0 => self.lean_on_the_wall(wind),
            Walked::Blocked => {}
            Walked::Left { normal, rest } => self.run_off(normal, rest, wind),
        }
    }

    /// What is left of a walk once a wall has pushed the body or held it back: the push counts toward a move the same
    /// way, and one who leans on the wall walks back up to it.
    #[inline]
    fn after_a_push(&self, distance: f64) -> f64 {
        if self.pushed.is_zero() {
            return distance;
        }
        let push = self.pushed.dot(self.mover.floor_up.right());
        distance - if self.velocity.x * push < 0.0 { push } else { shared_speed(distance, push) }
    }

    /// It keeps the speed that it takes to stay at the wall, while its support or the wall moves.
    fn lean_on_the_wall(&mut self, wind: Vec2) {
        let Some((wall, ground)) = self.mover.collisions.wall.zip(self.mover.ground_normal())
        else {
            return;
        };
        let apart = self.mover.velocity_of(wall.object, wall.point) - self.frame_in_world();
        let closing = max(ground.cross(wall.normal).abs(), NEGLIGIBLE)
            .copysign(ground.right().dot(wall.normal));
        self.velocity.x = shared_speed(self.velocity.x, apart.dot(wall.normal) / closing - wind.x);
    }

    /// Flies the rest of a walk, which may end on ground again across a narrow gap.
    #[inline(never)]
    fn run_off(&mut self, normal: Vec2, rest: Vec2, wind: Vec2) {
        let (speed, gravity_up) = (self.velocity.x, self.mover.rules.gravity_up);
        self.velocity = self.along(normal).to_local(gravity_up).without_noise();
        self.mover.fly(rest.to_local(gravity_up), &mut self.velocity, || Flying {
            lands: false,
            ..Flying::PLAIN
        });
        let upright =
            !self.mover.rules.follows_ground || (self.mover.body.up - gravity_up).within(SAME_WAY);
        let level = |next: SweepHit| (next.normal - normal).within(NEGLIGIBLE);
        if upright
            && self.mover.ground_below(CONTACT).is_some_and(level)
            && self.mover.find_ground(CONTACT)
        {
            self.velocity = vec2(speed, 0.0);
            self.lean_on_the_wall(wind);
        }
    }

    #[inline(always)]
    fn fly(&mut self, delta: Vec2, wind: Vec2) {
        let (tuning, gravity_up, dt) = (self.shared(), self.mover.rules.gravity_up, self.dt());
        let (before, is_free) = (self.frame(), self.support.is_none());
        if is_free {
            self.mover.frame =
                Some(vec2(toward(before.x, 0.0, tuning.platform.inherit_fade * dt), 0.0));
        }
        // A flight ends where its velocity says. What the world's move did to the body counts toward that.
        let mut owed = (before + self.frame()) * (dt / 2.0);
        if !self.displaced.is_zero() {
            owed = (owed - self.displaced.to_local(gravity_up)).without_noise();
        }
        // Under a ceiling that it clings to, the factor has been applied already.
        let clings =
            self.character.status.contains(Status::AT_CEILING) && tuning.air.ceiling_bounce > 0.0;
        let (plan, memory, values) = (&self.plan, &self.character.memory, self.values);
        let how = || Flying {
            lands: !plan.never_lands,
            is_free,
            ceiling_bounce: if clings { 1.0 } else { tuning.air.ceiling_bounce },
            ceiling_nudge: max(
                if memory.hold.side() == 0.0 { tuning.jump.corner_correction } else { 0.0 },
                plan.corner_correction,
            ),
            wall_nudge: plan.corner_correction,
            attaching: values.attaching,
            wind,
        };
        self.mover.is_flying = true;
        let landed = self.mover.fly(delta + owed, &mut self.velocity, how);
        self.mover.is_flying = false;
        let (Some(left), Some(normal)) = (landed, self.mover.ground_normal()) else { return };
        if self.mover.rules.follows_ground && normal.dot(gravity_up) < self.values.flat {
            self.velocity.x = self.velocity.to_world(gravity_up).dot(normal.right());
        }
        let rest = (self.velocity.x * dt + owed.x) * left;
        self.mover.rules.one_ways = true;
        self.land();
        self.walk(rest, wind);
    }

    /// Too slow on steep ground, the character slips, or falls off with the velocity that it has.
    #[inline(never)]
    fn keep_footing(&mut self) {
        let (momentum, up) = (&self.shared().momentum, self.gravity_up());
        let is_slow = self.velocity.x.abs() < momentum.slip_speed;
        let Some(level) = self.mover.ground_normal().map(|normal| normal.dot(up)) else { return };
        if is_slow && level <= self.values.slippery && self.memory().steering_lock == 0 {
            self.character.memory.steering_lock = self.ticks(momentum.lock_time);
        }
        let falls = is_slow && level <= self.values.attaching.steep;
        let is_stopped_below = |wall: Contact| {
            (self.mover.body.centre() - wall.point).dot(up) > self.mover.body.size.x / 4.0
        };
        let has_run_down = self.mover.collisions.wall.is_some_and(|wall| {
            if level < self.values.walkable {
                is_stopped_below(wall)
            } else {
                wall.normal.dot(up) >= self.values.walkable
                    && self.world().entry(wall.object).object.role != Role::Crate
            }
        });
        // At the foot of a wall, in a sharp dip or in a wedge, there is nowhere to fall, and it stands up.
        if (has_run_down || (falls && self.world_velocity().dot(up) <= NEGLIGIBLE))
            && self.mover.stand_up()
        {
            self.velocity = Vec2::ZERO;
        } else if falls {
            self.leave_ground();
        }
    }
}
