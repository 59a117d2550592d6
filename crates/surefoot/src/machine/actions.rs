//! Gravity, jumping and the other actions that states share.

use super::Context;
use crate::math::{clamp, max, min, or_unlimited};
use crate::mover::CONTACT;
use crate::{Buttons, Event, Handle, JumpKind, Layers, Modifier, Vec2, vec2};

impl<X> Context<'_, X> {
    /// Falls freely for a tick: gravity, lighter at the apex and heavier on the way down, up to
    /// the fall cap.
    #[inline(always)]
    pub fn fall(&mut self) {
        if !self.is_grounded() {
            self.fall_through_the_air();
        }
    }

    fn fall_through_the_air(&mut self) {
        let air = &self.tuning().air;
        let fast = self.digital_direction().y < 0.0;
        let cap =
            if fast { max(air.fast_fall_speed, air.max_fall_speed) } else { air.max_fall_speed };
        let floats = self.held(Buttons::JUMP) || !self.tuning().jump.variable_height;
        let apex = if floats { air.apex_gravity } else { 1.0 };
        let band = if apex == 1.0 { 0.0 } else { air.apex_speed };
        self.velocity.y = min(self.velocity.y, or_unlimited(air.max_rise_speed));
        self.integrate(&[
            (band, 1.0),
            (0.0, apex),
            (-min(band, cap), apex * air.fall_gravity),
            (-cap, air.fall_gravity),
        ]);
    }

    /// Falls for a tick under `factor` times gravity, up to `max_fall_speed`.
    pub fn fall_by(&mut self, factor: f64, max_fall_speed: f64) {
        self.integrate(&[(-clamp(max_fall_speed, 0.0, crate::MAX_SPEED), clamp(factor, 0.0, 1e6))]);
    }

    /// Follows the exact parabolas through bands of speed, each given by the speed at which it
    /// ends and its factor of gravity. The last ends at the fall cap.
    #[inline]
    fn integrate(&mut self, bands: &[(f64, f64)]) {
        if self.is_grounded() {
            return;
        }
        let dt = self.dt();
        let (mut speed, mut distance, mut time) = (self.velocity.y, 0.0, dt);
        for &(floor, factor) in bands {
            let gravity = self.gravity() * factor;
            if speed > floor && time > 0.0 && gravity > 0.0 {
                let crosses = speed - gravity * time <= floor + 1e-9;
                let (spent, reached) = if crosses {
                    (min((speed - floor) / gravity, time), floor)
                } else {
                    (time, speed - gravity * time)
                };
                distance += (speed + reached) / 2.0 * spent;
                (speed, time) = (reached, time - spent);
            }
        }
        let cap = bands.last().map_or(speed, |band| band.0);
        if speed < cap {
            speed = min(speed + or_unlimited(self.tuning().air.cap_ease) * dt, cap);
        }
        self.velocity.y = speed;
        self.plan.extra.y += distance + speed * (time - dt) - self.force().y * dt * dt / 2.0;
    }

    /// Lets go of the ground, keeping the velocity. No jump from the ground is possible after it.
    #[inline]
    pub fn leave_ground(&mut self) {
        let velocity = self.world_velocity();
        let level = self.is_grounded() && !self.mover.rules.follows_ground;
        self.mover.leave_ground();
        // An upright body keeps its running speed as its sideways speed, whatever the slope.
        self.velocity = if level { vec2(self.velocity.x, 0.0) } else { self.to_local(velocity) };
        self.character.memory.coyote = 0;
    }

    /// The launch speed of the tuning's jump, in px/s.
    #[inline]
    pub fn jump_speed(&self) -> f64 {
        match self.character.modifier(Modifier::JumpHeight) {
            1.0 => self.values.jump_speed,
            factor => {
                self.values.launch_speed(self.tuning().jump.height * factor, self.values.gravity)
            }
        }
    }

    /// Jumps at `speed`, and keeps that up for `hold_time` if [`Self::keep_jumping`] is called.
    /// It uses up the press, adds a platform's speed, starts the cooldown and reports the jump.
    pub fn jump(&mut self, kind: JumpKind, speed: f64, hold_time: f64) {
        let (tuning, speed) = (self.tuning(), clamp(speed, 0.0, crate::MAX_SPEED));
        let (sky, jump) = (self.mover.rules.sky, &tuning.jump);
        match self.mover.ground_normal() {
            Some(normal) if jump.along_normal || normal.dot(sky) < self.values.walkable => {
                let velocity = self.world_velocity() + normal * speed;
                self.leave_ground();
                self.velocity = self.to_local(velocity);
            }
            _ => {
                self.leave_ground();
                self.velocity.y = speed;
            }
        }
        let mut lift = 0.0;
        if let Some(platform) = self.platform.filter(|_| tuning.platform.inherit) {
            let most = or_unlimited(tuning.platform.max_inherit.y);
            lift = clamp(
                platform.dot(sky),
                if tuning.platform.inherit_down { -most } else { 0.0 },
                most,
            );
            self.velocity.y += lift;
            // The platform has carried the body through this tick already.
            self.plan.extra.y -= if lift == 0.0 {
                0.0
            } else {
                clamp(self.carried.dot(sky), -most * self.dt(), most * self.dt())
            };
        }
        let (hold, cooldown) = (self.ticks(hold_time), self.ticks(jump.cooldown));
        let memory = &mut self.character.memory;
        memory.end_jump();
        (memory.jump_buffer, memory.wall_coyote, memory.slid) = (0, 0, 0);
        (memory.jump_hold, memory.jump_cooldown) =
            (if self.velocity.y > 0.0 { hold } else { 0 }, cooldown);
        memory.hold_speed = self.velocity.y as f32;
        memory.cut_speed = (max(jump.cut_speed, jump.reducer * speed) + lift) as f32;
        self.emit(Event::Jumped(kind));
    }

    /// Whether it has jumped in this tick. The `jump` state then goes on with that jump instead
    /// of making its own, so a transition's action can give it another kind.
    pub fn has_jumped(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Jumped(_)))
    }

    /// Keeps up the speed of a jump that is held, and cuts one that is let go after `min_time`.
    #[inline]
    pub fn keep_jumping(&mut self, min_time: f64) {
        let jump = &self.tuning().jump;
        let held = self.held(Buttons::JUMP) || !jump.variable_height || !self.has_lasted(min_time);
        let taking_off = !self.has_lasted(jump.takeoff_time);
        if taking_off {
            self.stay_airborne();
        }
        let started = self.state_ticks() > 0;
        let memory = &mut self.character.memory;
        if !held {
            memory.jump_hold = 0;
            if taking_off || jump.takeoff_time == 0.0 {
                self.velocity.y = min(self.velocity.y, memory.cut_speed.into());
            }
        } else if started && memory.jump_hold > 0 {
            memory.jump_hold -= 1;
            self.velocity.y = max(self.velocity.y, memory.hold_speed.into());
        }
    }

    /// Starts falling through the one-way that it stands on.
    pub fn drop_through(&mut self) {
        self.leave_ground();
        self.pass_one_ways();
        // Once its feet are this far in, a one-way no longer holds it.
        self.nudge((0.0, -4.0 * CONTACT));
    }

    /// Pushes a crate along the ground at `speed` during the next tick of the world.
    pub fn push(&mut self, object: Handle, speed: f64) {
        *self.push = Some((
            object,
            self.to_world(Vec2::X) * clamp(speed, -crate::MAX_SPEED, crate::MAX_SPEED),
        ));
    }

    /// Moves to a physics layer, unless the body would be inside a solid there.
    pub fn try_layer(&mut self, layer: u8) -> bool {
        let (before, velocity) = (self.mover.rules.layers, self.world_velocity());
        self.mover.rules.layers = Layers::of([layer]);
        let fits = layer < Layers::COUNT && self.mover.fits(&self.mover.body);
        if !fits {
            self.mover.rules.layers = before;
        } else if self.is_grounded() && !self.mover.find_ground(CONTACT) {
            self.mover.leave_ground();
            self.velocity = self.to_local(velocity);
        }
        fits
    }

    /// Its own velocity in the world.
    #[inline]
    pub(super) fn world_velocity(&self) -> Vec2 {
        self.mover.ground_normal().map_or_else(
            || self.velocity.to_world(self.mover.rules.sky),
            |normal| self.along(normal),
        )
    }

    /// The ground speed as a world velocity, on ground with this normal.
    #[inline]
    pub(super) fn along(&self, normal: Vec2) -> Vec2 {
        let level = !self.tuning().slope.speed_along && !self.mover.rules.follows_ground;
        normal.right()
            * if level {
                self.velocity.x / max(normal.dot(self.mover.rules.sky), 0.05)
            } else {
                self.velocity.x
            }
    }
}
