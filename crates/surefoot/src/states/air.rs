//! Rising, falling and the parachute.

use crate::Buttons;
use crate::machine::math::{min, or_unlimited};
use crate::machine::{Context, State, StateId};

/// Rise and fall differ only in their name.
pub(super) struct Flying {
    pub name: &'static str,
}

impl<X> State<X> for Flying {
    fn name(&self) -> &'static str {
        self.name
    }

    fn execute(&self, cx: &mut Context<X>) {
        cx.steer(1.0);
        cx.fall();
    }
}

pub(super) struct Glide;

impl<X> State<X> for Glide {
    fn name(&self) -> &'static str {
        "glide"
    }

    fn survives_a_shove(&self) -> bool {
        true
    }

    fn enter(&self, cx: &mut Context<X>) {
        cx.memory_mut().end_jump();
        cx.memory_mut().glided = true;
        cx.set_velocity((cx.velocity().x, 0.0));
    }

    fn execute(&self, cx: &mut Context<X>) {
        let (glide, air) = (&cx.tuning().glide, &cx.tuning().air);
        cx.steer(glide.speed_factor);
        cx.fall_by(glide.gravity, min(or_unlimited(glide.max_fall_speed), air.max_fall_speed));
    }
}

pub(super) fn glides<X>(cx: &Context<X>) -> bool {
    if !cx.held(Buttons::GLIDE) || cx.is_grounded() {
        return false;
    }
    // A button that was held from before waits for the top of the jump.
    let opens = cx.pressed(Buttons::GLIDE) || cx.velocity().y <= 0.0;
    let open = cx.state() == StateId::GLIDE && !cx.is_finished();
    open || (opens && (!cx.memory().glided || cx.tuning().glide.reopen))
}
