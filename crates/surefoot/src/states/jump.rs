//! Every kind of jump.

use super::{dash, let_go, wall};
use crate::machine::math::max;
use crate::machine::{Context, State, StateId, States};
use crate::{Abilities, Buttons, JumpKind, Vec2};

pub(super) struct Jump;

impl<X> State<X> for Jump {
    fn name(&self) -> &'static str {
        "jump"
    }

    fn survives_a_shove(&self) -> bool {
        true
    }

    fn enter(&self, cx: &mut Context<X>) {
        if cx.has_jumped() {
            return;
        }
        let (tuning, kind, from) = (cx.tuning(), kind_of_jump(cx), cx.previous_state());
        cx.set_velocity(cx.velocity() + Vec2::X * (cx.steering() * tuning.jump.side_boost));
        cx.jump(kind, cx.jump_speed(), tuning.jump.hold_time);
        cx.memory_mut().unsteered =
            from == StateId::ROLL && kind != JumpKind::Air && !tuning.roll.jump_steering;
        match kind {
            JumpKind::Air => {
                cx.memory_mut().air_jumps_used = cx.memory().air_jumps_used.saturating_add(1)
            }
            JumpKind::Ladder => let_go(cx, 0.0),
            JumpKind::Climb => {
                cx.memory_mut().stamina_used += tuning.wall.climb_jump_cost as f32;
                cx.memory_mut().refund =
                    if cx.held_side() == 0.0 { cx.ticks(tuning.wall.refund_time) } else { 0 };
            }
            _ => {}
        }
        if kind == JumpKind::Climb || (States::WALL | StateId::LEDGE_HANG).contains(from) {
            let_go(cx, cx.facing());
        }
    }

    fn execute(&self, cx: &mut Context<X>) {
        let (tuning, side) = (cx.tuning(), f64::from(cx.memory().wall_side));
        if cx.memory().refund > 0 && cx.held_side() * side < 0.0 {
            cx.memory_mut().refund = 0;
            cx.memory_mut().stamina_used -= tuning.wall.climb_jump_cost as f32;
            cx.set_velocity((-side * tuning.wall_jump.velocity.x, cx.velocity().y));
        }
        cx.keep_jumping(tuning.jump.min_time);
        cx.steer(1.0);
        cx.fall();
    }
}

fn kind_of_jump<X>(cx: &Context<X>) -> JumpKind {
    match cx.previous_state() {
        StateId::SWIM => JumpKind::Water,
        _ if cx.is_grounded() => JumpKind::Ground,
        StateId::LADDER => JumpKind::Ladder,
        StateId::LEDGE_HANG => JumpKind::Ledge,
        _ if cx.memory().coyote > 0 => JumpKind::Coyote,
        from if can_climb_jump(cx, from) => JumpKind::Climb,
        _ => JumpKind::Air,
    }
}

pub(super) struct WallJump;

impl<X> State<X> for WallJump {
    fn name(&self) -> &'static str {
        "wall_jump"
    }

    fn survives_a_shove(&self) -> bool {
        true
    }

    fn enter(&self, cx: &mut Context<X>) {
        let (keys, dash) = (&cx.tuning().wall_jump, &cx.tuning().dash);
        let side = wall::to_jump_from(cx).unwrap_or(cx.facing());
        let upward = cx.velocity().y > 0.0 && cx.velocity().x.abs() < 1e-6;
        let (velocity, hold_time) = if cx.previous_state() == StateId::DASH
            && upward
            && dash.wall_jump_velocity != Vec2::ZERO
        {
            (dash.wall_jump_velocity, dash.wall_jump_hold_time)
        } else {
            (keys.velocity, keys.hold_time)
        };
        cx.jump(JumpKind::Wall, velocity.y, hold_time);
        cx.set_velocity((-side * velocity.x, cx.velocity().y));
        cx.face(-side);
        let_go(cx, side);
        let forced =
            if keys.force_neutral || cx.held_side() != 0.0 { keys.force_time } else { 0.0 };
        let timers = [forced, keys.control_time, keys.cooldown].map(|seconds| cx.ticks(seconds));
        let memory = cx.memory_mut();
        [memory.forced, memory.recovering, memory.wall_jump_cooldown] = timers;
        (memory.outward_speed, memory.wall_memory) = ((-side * velocity.x) as f32, 0);
    }

    fn execute(&self, cx: &mut Context<X>) {
        let (jump, keys) = (&cx.tuning().jump, &cx.tuning().wall_jump);
        cx.keep_jumping(jump.min_time);
        cx.steer(keys.steer_factor);
        cx.fall();
    }
}

pub(super) fn wanted<X>(cx: &Context<X>) -> bool {
    cx.memory().jump_buffer > 0 && cx.memory().jump_cooldown == 0
}

pub(super) fn from_ground<X>(cx: &Context<X>) -> bool {
    wanted(cx) && (cx.is_grounded() || cx.memory().coyote > 0)
}

pub(super) fn out_of_dash<X>(cx: &Context<X>) -> bool {
    from_ground(cx) && dash::is_under_way(cx) && cx.tuning().dash.jump_velocity != Vec2::ZERO
}

fn leans_away<X>(cx: &Context<X>) -> bool {
    cx.held_side() == -cx.facing() && cx.can(Abilities::WALL_JUMP)
}

pub(super) fn from_ledge<X>(cx: &Context<X>) -> bool {
    wanted(cx) && !leans_away(cx)
}

pub(super) fn up_the_wall<X>(cx: &Context<X>) -> bool {
    wanted(cx) && can_climb_jump(cx, cx.state())
}

/// Holding `grab` is enough, so that a quick second press does not kick off the wall.
fn can_climb_jump<X>(cx: &Context<X>, from: StateId) -> bool {
    let holding = wall::is_a_hold(from);
    let reaches =
        || cx.held(Buttons::GRAB) && cx.can(Abilities::WALL_GRAB) && cx.wall(cx.facing()).is_some();
    cx.tuning().wall.climb_jump
        && !leans_away(cx)
        && wall::has_stamina(cx, holding)
        && (holding || reaches())
}

pub(super) fn off_wall<X>(cx: &Context<X>) -> bool {
    let ready =
        cx.memory().jump_buffer > 0 && cx.memory().wall_jump_cooldown == 0 && !cx.is_grounded();
    ready
        && (cx.state() != StateId::DASH || cx.is_finished() || dash::is_under_way(cx))
        && wall::to_jump_from(cx).is_some()
}

pub(super) fn in_the_air<X>(cx: &Context<X>) -> bool {
    wanted(cx) && cx.memory().air_jumps_used < cx.tuning().jump.count - 1
}

pub(super) fn drops<X>(cx: &Context<X>) -> bool {
    cx.memory().jump_buffer > 0
        && cx.digital_direction().y < 0.0
        && cx.tuning().jump.drop_through
        && cx.is_on_one_way()
}

pub(super) fn drop_through<X>(cx: &mut Context<X>) {
    cx.memory_mut().jump_buffer = 0;
    cx.drop_through();
}

/// Whether a jump or a wall jump has slowed to where its state ends.
pub(super) fn is_spent<X>(cx: &Context<X>) -> bool {
    let (jump, wall_jump) = (&cx.tuning().jump, &cx.tuning().wall_jump);
    let end_speed = if cx.state() == StateId::JUMP { jump.end_speed } else { wall_jump.end_speed };
    let memory = cx.memory();
    let slow = cx.velocity().y <= end_speed && memory.forced == 0 && memory.jump_hold == 0;
    cx.is_finished() || (slow && cx.has_lasted(max(jump.min_time, jump.takeoff_time)))
}
