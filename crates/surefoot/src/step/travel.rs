//! The move itself: the state's velocity goes to the mover, and collisions come back.

use super::Context;
use crate::character::Status;
use crate::math::{clamp, max, or_unlimited, sign, toward};
use crate::mover::{Flying, SweepHit, Walked, Walking};
use crate::tolerance::{CONTACT, NEGLIGIBLE, SAME_WAY};
use crate::{Event, MAX_SPEED, Role, Vec2, vec2};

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
    #[inline]
    pub(crate) fn travel(&mut self) {
        self.character.status -= Status::KICKED | Status::LIFTED;
        self.velocity = self.velocity.limited(MAX_SPEED);
        let (dt, speed, from) = (self.dt(), self.velocity.x, self.mover.body.feet);
        let mut delta = self.velocity * dt + self.plan.extra;
        if self.world().has_zones() {
            delta += self.wind() * dt;
        }
        if self.is_grounded() {
            self.walk(delta.x + self.mover.belt_speed() * dt);
        } else {
            let drift = self.drift_for_a_tick();
            self.fly(delta + vec2(drift, 0.0));
        }
        if self.plan.lands_within > 0.0
            && !self.is_grounded()
            && self.mover.find_ground(self.plan.lands_within)
        {
            self.mover.collisions.landing = self.ground();
            self.velocity.y = 0.0;
        }
        if self.mover.rules.follows_ground {
            self.keep_footing();
        }
        if self.character.memory.grip != 0 {
            self.touch_what_it_holds();
        }
        if !self.is_grounded() && delta.y < 0.0 && (self.mover.body.feet - from).within(NEGLIGIBLE)
        {
            self.allow_a_way_out();
        }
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

    /// What it holds is among the tick's contacts, though it does not move into it.
    fn touch_what_it_holds(&mut self) {
        let reach = max(self.shared().hang_offset.x, 0.0) + CONTACT;
        let way = self.mover.rules.gravity_up.right() * f64::from(self.character.memory.grip);
        if let Some(touch) = self.mover.cast(&self.mover.body, way * reach) {
            self.mover.note(&touch);
        }
    }

    /// A falling body that solids hold still, with nothing that it can stand on, may yet jump.
    fn allow_a_way_out(&mut self) {
        let not_ground = &self.shared().surfaces.not_ground;
        let is_held = self.mover.collisions.contacts.iter().any(|contact| {
            contact.normal.dot(self.gravity_up()) > NEGLIGIBLE && !contact.tag.is_among(not_ground)
        });
        if is_held && self.character.memory.grip == 0 {
            self.character.memory.coyote = self.character.memory.coyote.max(2);
        }
    }

    /// The strongest wind at the middle of the body.
    fn wind(&self) -> Vec2 {
        let mut wind = Vec2::ZERO;
        self.visit_zones_at(self.mover.body.centre(), |role| {
            let rank = |wind: Vec2| [wind.dot(wind), wind.x, wind.y];
            if let Role::Wind(other) = role
                && rank(other) > rank(wind)
            {
                wind = other;
            }
        });
        if self.character.memory.grip == 0 { self.to_local(wind) } else { Vec2::ZERO }
    }

    /// How far the speed kept from a platform takes an airborne body in this tick.
    #[inline]
    fn drift_for_a_tick(&mut self) -> f64 {
        if self.character.memory.grip != 0 {
            self.drift = 0.0;
        } else if self.platform.is_some() {
            let carried = self.carried.dot(self.mover.rules.gravity_up.right());
            self.inherit_drift();
            // The platform has carried the body through this tick already.
            return if self.drift == 0.0 { 0.0 } else { self.drift * self.dt() - carried };
        }
        self.drift = toward(self.drift, 0.0, self.shared().platform.inherit_fade * self.dt());
        self.drift * self.dt()
    }

    fn inherit_drift(&mut self) {
        let (keys, speed) = (
            &self.shared().platform,
            self.platform.take().unwrap_or_default().dot(self.mover.rules.gravity_up.right()),
        );
        let most = if keys.inherit { or_unlimited(keys.max_inherit.x) } else { 0.0 };
        self.drift = clamp(speed, -most, most);
    }

    #[inline]
    fn walk(&mut self, distance: f64) {
        let tuning = self.shared();
        let how = Walking {
            step_up: max(tuning.run.step_up, self.plan.corner_correction),
            step_down: tuning.probe.ground,
            sticks: tuning.slope.stick,
            along_slope: tuning.slope.speed_along || self.mover.rules.follows_ground,
            ..Walking::PLAIN
        };
        match self.mover.walk(distance, self.velocity.x, &how) {
            Walked::Arrived => {}
            Walked::Blocked if self.velocity.x * distance > 0.0 => self.velocity.x = 0.0,
            Walked::Blocked => {}
            Walked::Left { normal, rest } => self.run_off(normal, rest),
        }
    }

    /// Flies the rest of a walk, which may end on ground again across a narrow gap.
    fn run_off(&mut self, normal: Vec2, rest: Vec2) {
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
            self.velocity =
                vec2(if self.mover.collisions.wall.is_some() { 0.0 } else { speed }, 0.0);
        } else {
            self.inherit_drift();
        }
    }

    #[inline]
    fn fly(&mut self, delta: Vec2) {
        let (tuning, gravity_up) = (self.shared(), self.mover.rules.gravity_up);
        // Under a ceiling that it clings to, the factor has been applied already.
        let clings =
            self.character.status.contains(Status::AT_CEILING) && tuning.air.ceiling_bounce > 0.0;
        let (plan, memory, values) = (&self.plan, &self.character.memory, self.values);
        let how = || Flying {
            lands: !plan.never_lands,
            ceiling_bounce: if clings { 1.0 } else { tuning.air.ceiling_bounce },
            ceiling_nudge: max(
                if memory.grip == 0 { tuning.jump.corner_correction } else { 0.0 },
                plan.corner_correction,
            ),
            wall_nudge: plan.corner_correction,
            attaching: values.attaching,
        };
        let landed = self.mover.fly(delta, &mut self.velocity, how);
        let (Some(left), Some(normal)) = (landed, self.mover.ground_normal()) else { return };
        if self.mover.rules.follows_ground && normal.dot(gravity_up) < self.values.flat {
            self.velocity.x = self.velocity.to_world(gravity_up).dot(normal.right());
        }
        self.velocity.y = 0.0;
        self.mover.rules.one_ways = true;
        let drift = std::mem::take(&mut self.drift);
        self.walk((self.velocity.x + drift) * self.dt() * left);
        self.keep_drift_on_still_ground(drift);
    }

    /// Speed kept from a platform becomes the character's own, unless this ground moves too.
    fn keep_drift_on_still_ground(&mut self, drift: f64) {
        let still = |ground: &SweepHit| !ground.edge.moving && self.mover.belt_speed() == 0.0;
        if drift != 0.0
            && self.mover.collisions.wall.is_none()
            && self.mover.ground.as_ref().is_some_and(still)
        {
            self.velocity.x += drift;
        }
    }

    /// Too slow on steep ground, the character slips, or falls off with the velocity that it has.
    fn keep_footing(&mut self) {
        let momentum = &self.shared().momentum;
        let Some(normal) =
            self.mover.ground_normal().filter(|_| self.velocity.x.abs() < momentum.slip_speed)
        else {
            return;
        };
        let level = normal.dot(self.mover.rules.gravity_up);
        if level <= self.values.slippery && self.memory().steering_lock == 0 {
            self.character.memory.steering_lock = self.ticks(momentum.lock_time);
        }
        if level <= self.values.attaching.steep {
            self.leave_ground();
        }
    }

    #[inline]
    fn report_collisions(&mut self, speed: f64, moved: f64) {
        if let Some(landing) = self.mover.collisions.landing {
            self.emit(Event::Landed(landing));
        }
        let ceiling = self.mover.collisions.ceiling.is_some();
        if let Some(contact) = self
            .begins(Status::AT_CEILING, ceiling)
            .then_some(self.mover.collisions.ceiling)
            .flatten()
        {
            self.character.memory.jump_hold = 0;
            self.emit(Event::HeadBump(contact));
        }
        let Some(wall) = &self.mover.collisions.wall else {
            self.character.status -= Status::AT_WALL;
            self.character.status.set(Status::PUSHING, self.push.is_some());
            return;
        };
        let (wall, toward_it) = (*wall, self.to_local(wall.normal).x * self.steering() < 0.0);
        self.drift = 0.0;
        self.character.status.set(Status::PUSHING, self.is_grounded() && toward_it);
        if self.push.is_some() {
            self.velocity.x = moved / self.dt() - self.mover.belt_speed();
        }
        if self.begins(Status::AT_WALL, true) && wall.speed > NEGLIGIBLE && self.push.is_none() {
            let ticks = self.ticks(self.shared().run.wall_memory_time);
            if ticks > 0 {
                (self.character.memory.lost_speed, self.character.memory.wall_memory) =
                    (speed as f32, ticks.saturating_add(1));
            }
            self.emit(Event::WallHit(wall));
        }
    }
}
