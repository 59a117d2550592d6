//! Rolling, and the spin dash. Its charge, from 0 to 1, is the x of the scratch vector.

use crate::machine::math::{max, min, toward};
use crate::machine::{Context, Posture, State};
use crate::{Buttons, Vec2};

pub(super) struct Roll;

impl<X> State<X> for Roll {
    fn name(&self) -> &'static str {
        "roll"
    }

    fn posture(&self) -> Posture {
        Posture::Roll
    }

    fn survives_a_shove(&self) -> bool {
        true
    }

    fn execute(&self, cx: &mut Context<X>) {
        let keys = &cx.tuning().roll;
        let Some(ground) = cx.ground() else {
            cx.steer(1.0);
            return cx.fall();
        };
        cx.feel_slope(keys.uphill, keys.downhill);
        let speed = cx.velocity().x;
        let grip = cx.world().object(ground.object).map_or(1.0, |object| object.friction);
        let braking = if cx.steering() * speed < 0.0 { keys.brake } else { 0.0 };
        let speed = toward(speed, 0.0, (keys.friction + braking) * grip * cx.dt());
        cx.set_velocity((speed, 0.0));
        cx.face(speed);
        if speed.abs() <= keys.stop_speed {
            cx.finish();
        }
    }
}

pub(super) struct SpinDash;

impl<X> State<X> for SpinDash {
    fn name(&self) -> &'static str {
        "spin_dash"
    }

    fn posture(&self) -> Posture {
        Posture::Roll
    }

    fn execute(&self, cx: &mut Context<X>) {
        let keys = &cx.tuning().roll;
        let tap = if cx.pressed(Buttons::JUMP) && cx.state_ticks() > 0 {
            1.0 / f64::from(keys.spin_taps)
        } else {
            0.0
        };
        cx.memory_mut().scratch.x =
            min(cx.memory().scratch.x * libm::exp(-keys.spin_fade * cx.dt()) + tap, 1.0);
        cx.memory_mut().jump_buffer = 0;
        if cx.is_grounded() {
            cx.set_velocity(Vec2::ZERO);
        } else {
            cx.finish();
            cx.fall();
        }
    }
}

pub(super) fn starts<X>(cx: &Context<X>) -> bool {
    let keys = &cx.tuning().roll;
    cx.digital_direction().y < 0.0
        && cx.velocity().x.abs() >= max(keys.min_speed, keys.stop_speed + 1e-6)
}

pub(super) fn charges<X>(cx: &Context<X>) -> bool {
    let wanted = cx.memory().jump_buffer > 0 && cx.digital_direction().y < 0.0;
    wanted
        && cx.tuning().roll.spin_dash
        && cx.is_grounded()
        && cx.velocity().x.abs() <= cx.tuning().roll.min_speed
}

pub(super) fn is_released<X>(cx: &Context<X>) -> bool {
    cx.digital_direction().y >= 0.0 && !cx.is_finished()
}

pub(super) fn launch<X>(cx: &mut Context<X>) {
    let speeds = cx.tuning().roll.spin_speed;
    cx.set_velocity((
        cx.facing() * (speeds.x + (speeds.y - speeds.x) * cx.memory().scratch.x),
        0.0,
    ));
}
