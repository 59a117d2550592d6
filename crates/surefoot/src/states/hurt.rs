//! Being knocked back.

use crate::machine::{Context, State};

pub(super) struct Hurt;

impl<X> State<X> for Hurt {
    fn name(&self) -> &'static str {
        "hurt"
    }

    fn enter(&self, cx: &mut Context<X>) {
        cx.face(-cx.velocity().x);
        cx.memory_mut().end_jump();
        cx.memory_mut().grace = cx.ticks(cx.tuning().hurt.grace_time);
    }

    fn execute(&self, cx: &mut Context<X>) {
        let left = cx.ticks(cx.tuning().hurt.lock_time).saturating_sub(cx.state_ticks()).max(1);
        if cx.is_grounded() && cx.state_ticks() > 0 {
            // It skids to a stop just as control comes back.
            cx.set_velocity((cx.velocity().x * (1.0 - 1.0 / f64::from(left)), 0.0));
        }
        cx.fall();
        if left == 1 {
            cx.finish();
        }
    }
}
