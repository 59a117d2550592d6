//! Swimming.

use super::jump;
use crate::machine::math::{max, or_unlimited};
use crate::machine::{Context, State, StateId};
use crate::{Abilities, vec2};

pub(super) struct Swim;

impl<X> State<X> for Swim {
    fn name(&self) -> &'static str {
        "swim"
    }

    fn enter(&self, cx: &mut Context<X>) {
        let memory = cx.memory_mut();
        memory.end_jump();
        (memory.air_jumps_used, memory.glided, memory.stamina_used) = (0, false, 0.0);
    }

    fn execute(&self, cx: &mut Context<X>) {
        let keys = &cx.tuning().swim;
        let held = vec2(cx.steering(), cx.direction().y);
        let mut target = held * (keys.speed / max(held.length(), 1.0));
        if held.y == 0.0 {
            target.y = -keys.sink_speed;
        }
        cx.face(held.x);
        cx.accelerate_toward(
            target,
            or_unlimited(if keys.acceleration_time > 0.0 {
                keys.speed / keys.acceleration_time
            } else {
                0.0
            }),
        );
        // It floats at the surface instead of bobbing in and out, and leaves by a jump.
        let rise = cx.velocity().y * cx.dt();
        if rise > 0.0 && cx.can(Abilities::JUMP) && !cx.is_water_at((0.0, rise + 0.01)) {
            cx.set_velocity((cx.velocity().x, 0.0));
        }
        if !cx.is_grounded() {
            cx.shed_platform_speed();
        }
    }
}

pub(super) fn swims<X>(cx: &Context<X>) -> bool {
    let leaping = matches!(cx.state(), StateId::JUMP | StateId::WALL_JUMP) && cx.velocity().y > 0.0;
    cx.is_in_water() && !leaping
}

pub(super) fn jumps_out<X>(cx: &Context<X>) -> bool {
    jump::wanted(cx) && !cx.is_water_at((0.0, cx.body().size.y / 2.0 + 2.0))
}
