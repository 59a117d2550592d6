//! Hanging from a ledge, and climbing onto it. In both the character faces the ledge.

use super::{intended_side, may_catch, wall};
use crate::machine::math::{max, min};
use crate::machine::{Context, Ledge, Posture, State};
use crate::{Vec2, vec2};

pub(super) struct Hang;

impl<X> State<X> for Hang {
    fn name(&self) -> &'static str {
        "ledge_hang"
    }

    fn posture(&self) -> Posture {
        Posture::Ledge
    }

    fn enter(&self, cx: &mut Context<X>) {
        cx.face(intended_side(cx));
        cx.memory_mut().end_jump();
    }

    fn execute(&self, cx: &mut Context<X>) {
        // The first tick may have the whole of a fast fall's step to go.
        let falling = max(-cx.velocity().y, 0.0) * cx.dt();
        match within_reach(cx, falling)
            .and_then(|ledge| cx.way_to_hang(&ledge))
            .filter(|_| !cx.is_grounded())
        {
            Some(way) => {
                cx.set_velocity(Vec2::ZERO);
                cx.nudge(if way.length() < 1e-6 { Vec2::ZERO } else { way });
                cx.hold_on(cx.facing());
                wall::remember(cx);
            }
            None => {
                cx.finish();
                cx.fall();
            }
        }
    }
}

/// Up, and then across. What is left of the way is kept in the scratch vector.
pub(super) struct Climb;

impl<X> State<X> for Climb {
    fn name(&self) -> &'static str {
        "ledge_climb"
    }

    fn posture(&self) -> Posture {
        Posture::Ledge
    }

    fn enter(&self, cx: &mut Context<X>) {
        let way = way_up(cx).unwrap_or_default();
        cx.leave_ground();
        let time = max(cx.tuning().ledge.climb_time, cx.dt());
        (cx.memory_mut().scratch, cx.memory_mut().hold_speed) =
            (way, ((way.x.abs() + way.y) / time + 0.001) as f32);
    }

    fn execute(&self, cx: &mut Context<X>) {
        let (left, most) = (cx.memory().scratch, f64::from(cx.memory().hold_speed) * cx.dt());
        let step = if left.y > 0.0 {
            vec2(0.0, min(left.y, most))
        } else {
            vec2(min(left.x.abs(), most).copysign(left.x), 0.0)
        };
        cx.memory_mut().scratch = left - step;
        cx.set_velocity(Vec2::ZERO);
        cx.nudge(step);
        cx.hold_on(cx.facing());
        if left == step {
            cx.land_within(cx.body().size.x);
            cx.finish();
        }
    }
}

/// The ledge that the character is at: anywhere from its feet to a little above its head.
fn within_reach<X>(cx: &Context<X>, more: f64) -> Option<Ledge> {
    let (tuning, height) = (cx.tuning(), cx.body().size.y);
    let slack = (tuning.body.stand.y - height).abs() + tuning.ledge.hang_offset.y.abs() + 1.0;
    cx.ledge(
        cx.facing(),
        tuning.probe.ledge_window.x + slack,
        max(height, tuning.probe.ledge_window.y + more) + slack,
    )
}

fn way_up<X>(cx: &Context<X>) -> Option<Vec2> {
    cx.way_over(&within_reach(cx, 0.0)?)
}

pub(super) fn catches<X>(cx: &Context<X>) -> bool {
    let (tuning, side) = (cx.tuning(), intended_side(cx));
    let reaches =
        (cx.held_side() != 0.0 || !tuning.ledge.needs_input) && cx.digital_direction().y >= 0.0;
    if cx.is_grounded() || cx.velocity().y > 0.0 || !reaches || !may_catch(cx, side) {
        return false;
    }
    let step = (-cx.velocity().y + cx.gravity() * tuning.air.fall_gravity * cx.dt()) * cx.dt();
    let window = tuning.probe.ledge_window;
    cx.ledge(side, window.x, max(window.y, step))
        .is_some_and(|ledge| cx.way_to_hang(&ledge).is_some())
}

pub(super) fn climbs<X>(cx: &Context<X>) -> bool {
    (cx.digital_direction().y > 0.0 || cx.tuning().ledge.auto_climb) && way_up(cx).is_some()
}

/// Whether a climb up a wall has brought the upper half of the body above its top.
pub(super) fn tops_out<X>(cx: &Context<X>) -> bool {
    let step = vec2(0.0, cx.tuning().wall.climb_speed * cx.dt());
    let over_half = |ledge: Ledge| {
        ledge.corner.y <= cx.body().size.y / 2.0 || cx.wall_after(cx.facing(), step).is_none()
    };
    cx.digital_direction().y > 0.0
        && within_reach(cx, 0.0).is_some_and(over_half)
        && way_up(cx).is_some()
}

pub(super) fn climbs_down<X>(cx: &Context<X>) -> bool {
    cx.digital_direction().y < 0.0 && wall::grabs(cx)
}

pub(super) fn lets_go<X>(cx: &Context<X>) -> bool {
    cx.digital_direction().y < 0.0 || !cx.can(crate::Abilities::LEDGE_HANG)
}

pub(super) fn let_go<X>(cx: &mut Context<X>) {
    super::let_go(cx, cx.facing());
}
