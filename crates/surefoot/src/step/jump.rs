//! What every kind of jump shares: the launch, and holding or cutting it.

use super::Context;
use crate::math::{clamp, max, min, or_unlimited};
use crate::{Buttons, Event, JumpKind, Modifier};

impl<X> Context<'_, X> {
    /// The launch speed of the tuning's jump, in px/s.
    #[inline]
    pub fn jump_speed(&self) -> f64 {
        match self.character.modifier(Modifier::JumpHeight) {
            1.0 => self.values.jump_speed,
            factor => {
                self.values.launch_speed(self.shared().jump.height * factor, self.values.gravity)
            }
        }
    }

    /// Jumps at `speed`, and keeps that up for `hold_time` if [`Self::keep_jumping`] is called.
    /// It uses up the press, adds a platform's speed, starts the cooldown and reports the jump.
    pub fn jump(&mut self, kind: JumpKind, speed: f64, hold_time: f64) {
        let (tuning, speed) = (self.shared(), clamp(speed, 0.0, crate::MAX_SPEED));
        let (gravity_up, jump) = (self.mover.rules.gravity_up, &tuning.jump);
        match self.mover.ground_normal() {
            Some(normal) if jump.along_normal || normal.dot(gravity_up) < self.values.walkable => {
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
                platform.dot(gravity_up),
                if tuning.platform.inherit_down { -most } else { 0.0 },
                most,
            );
            self.velocity.y += lift;
            // The platform has carried the body through this tick already.
            self.plan.extra.y -= if lift == 0.0 {
                0.0
            } else {
                clamp(self.carried.dot(gravity_up), -most * self.dt(), most * self.dt())
            };
        }
        let (hold, cooldown) = (self.ticks(hold_time), self.ticks(jump.cooldown));
        let memory = &mut self.character.memory;
        memory.end_jump();
        memory.jump_buffer = 0;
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
        let jump = &self.shared().jump;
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
}
