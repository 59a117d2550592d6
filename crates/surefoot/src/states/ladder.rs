//! Ladders.

use super::may_catch;
use crate::machine::math::{clamp, max, toward};
use crate::machine::{Context, LadderHold, State};
use crate::{Abilities, vec2};

/// Feet this near an end of the ladder, in pixels, are at that end.
const AT_THE_END: f64 = 0.05;

pub(super) struct Ladder;

impl<X> State<X> for Ladder {
    fn name(&self) -> &'static str {
        "ladder"
    }

    fn enter(&self, cx: &mut Context<X>) {
        cx.leave_ground();
        let memory = cx.memory_mut();
        memory.end_jump();
        (memory.air_jumps_used, memory.glided) = (0, false);
    }

    fn execute(&self, cx: &mut Context<X>) {
        let Some(ladder) = cx.ladder().filter(|_| cx.can(Abilities::LADDER) && !cx.is_grounded())
        else {
            cx.finish();
            cx.run(cx.running_speed());
            return cx.fall();
        };
        let (keys, dt, way) = (&cx.tuning().ladder, cx.dt(), cx.digital_direction().y);
        let goes_lower = ladder.bottom < -AT_THE_END;
        // It stops at each end: at the top to stand there, and at the bottom for a one-way floor.
        let lowest = if goes_lower { ladder.bottom - ladder.moved.y } else { f64::NEG_INFINITY };
        let rise = clamp(way * keys.speed * dt, lowest, max(ladder.top - ladder.moved.y, 0.0));
        let across = cx.held_side() * cx.steering().abs();
        let centring = if across == 0.0 && way != 0.0 { keys.centre_speed * dt } else { 0.0 };
        cx.face(across);
        cx.set_velocity((across * keys.side_speed, rise / dt));
        cx.nudge(ladder.moved + vec2(toward(0.0, ladder.middle - ladder.moved.x, centring), 0.0));
        cx.shed_platform_speed();
        if goes_lower && way < 0.0 {
            cx.pass_one_ways();
        }
        if way > 0.0 && rise + ladder.moved.y >= ladder.top - AT_THE_END / 10.0 {
            cx.land_within(AT_THE_END);
            cx.finish();
        }
    }
}

pub(super) fn takes_hold<X>(cx: &Context<X>) -> bool {
    let way = cx.digital_direction().y;
    let leads_that_way = |ladder: LadderHold| match way {
        1.0 => ladder.top > AT_THE_END,
        _ => ladder.bottom < -AT_THE_END && (!cx.is_grounded() || cx.is_on_one_way()),
    };
    way != 0.0
        && cx.tuning().ladder.speed > 0.0
        && may_catch(cx, 0.0)
        && !cx.was_launched()
        && cx.ladder().is_some_and(leads_that_way)
}
