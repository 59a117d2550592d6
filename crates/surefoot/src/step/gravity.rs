//! Falling, along exact parabolas.

use super::Context;
use crate::Buttons;
use crate::math::{clamp, max, min, or_unlimited};
use crate::tolerance::ROUNDING;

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
        let air = &self.shared().air;
        // In the tick in which it leaves a support, the caps are still those of the air.
        self.leave_support();
        let fast = self.digital_direction().y < 0.0;
        let cap =
            if fast { max(air.fast_fall_speed, air.max_fall_speed) } else { air.max_fall_speed };
        let floats = self.held(Buttons::JUMP) || !self.shared().jump.variable_height;
        let apex = if floats { air.apex_gravity } else { 1.0 };
        let band = if apex == 1.0 { 0.0 } else { air.apex_speed };
        self.velocity.y = min(self.velocity.y, or_unlimited(air.max_rise_speed));
        let from_lift = |speed: f64| max(speed + f64::from(self.memory().lift), -cap);
        self.integrate(&[
            (from_lift(band), 1.0),
            (from_lift(0.0), apex),
            (from_lift(-band), apex * air.fall_gravity),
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
                let crosses = speed - gravity * time <= floor + ROUNDING;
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
            speed = min(speed + or_unlimited(self.shared().air.cap_ease) * dt, cap);
        }
        self.velocity.y = speed;
        self.plan.extra.y += distance + speed * (time - dt) - self.force().y * dt * dt / 2.0;
    }
}
