//! The dash: a freeze, the dash itself, and a hang. Its direction is kept in the scratch vector.

use crate::machine::math::{max, min};
use crate::machine::{Context, State, StateId};
use crate::{Event, JumpKind, Vec2, vec2};

pub(super) struct Dash;

impl<X> State<X> for Dash {
    fn name(&self) -> &'static str {
        "dash"
    }

    fn enter(&self, cx: &mut Context<X>) {
        let speed = cx.velocity().x as f32;
        let memory = cx.memory_mut();
        memory.end_jump();
        (memory.dash_buffer, memory.wall_memory) = (0, 0);
        (memory.dashes_used, memory.outward_speed) = (memory.dashes_used.saturating_add(1), speed);
    }

    fn execute(&self, cx: &mut Context<X>) {
        let keys = &cx.tuning().dash;
        let (freeze, length, hang) =
            (cx.ticks(keys.freeze_time), cx.ticks(keys.time).max(1), cx.ticks(keys.hang_time));
        let Some(tick) = cx.state_ticks().checked_sub(freeze) else {
            return cx.set_velocity(Vec2::ZERO);
        };
        if tick == 0 {
            set_off(cx);
        }
        if tick < length {
            follow_surface(cx, tick > 0);
            let share = on_curve(&keys.curve, (f64::from(tick) + 0.5) / f64::from(length));
            cx.set_velocity(cx.memory().scratch * (keys.speed * share));
            cx.slip_round_corners(keys.corner_correction);
        } else {
            if tick == length {
                slow_down(cx);
            }
            let left = f64::from(hang.saturating_sub(tick - length).max(1));
            cx.set_velocity((cx.velocity().x, cx.velocity().y * (1.0 - 1.0 / left)));
            cx.run(cx.running_speed());
        }
        if tick >= length.saturating_add(hang) - 1 || cx.state_ticks() == u16::MAX {
            cx.finish();
        }
    }

    fn exit(&self, cx: &mut Context<X>) {
        let keys = &cx.tuning().dash;
        if cx.is_finished() && !cx.was_launched() && cx.ticks(keys.hang_time) == 0 {
            slow_down(cx);
        }
        let timers = [keys.cooldown, keys.regen_time].map(|seconds| cx.ticks(seconds));
        let memory = cx.memory_mut();
        [memory.dash_cooldown, memory.dash_regen] = timers;
    }
}

fn set_off<X>(cx: &mut Context<X>) {
    let keys = &cx.tuning().dash;
    let aim = if keys.aimed { cx.aim() } else { Vec2::ZERO };
    let wishes = [aim, cx.digital_direction().normalize_or_zero(), vec2(cx.facing(), 0.0)];
    let mut way = wishes.into_iter().find(|&way| way != Vec2::ZERO).unwrap_or(Vec2::X);
    cx.emit(Event::Dashed(cx.to_world(way)));
    cx.face(if way.x.abs() > 1e-9 { way.x } else { 0.0 });
    let before = f64::from(cx.memory().outward_speed) / max(keys.speed, 1e-9);
    if keys.keep_speed && before * way.x > 0.0 && before.abs() > way.x.abs() {
        way.x = before;
    }
    if way.y > 0.0 {
        let in_world = cx.to_world(way);
        cx.leave_ground();
        way = cx.to_local(in_world);
    }
    (cx.memory_mut().scratch, cx.memory_mut().dashed_down) = (way, way.y < 0.0);
}

/// A dash that meets the ground goes on along it, and one that leaves a loop flies the way it left.
fn follow_surface<X>(cx: &mut Context<X>, has_moved: bool) {
    let (way, heading) = (cx.memory().scratch, cx.velocity().normalize_or_zero());
    if cx.is_grounded() && way.y < 0.0 {
        cx.memory_mut().scratch = vec2(way.x * cx.tuning().dash.slide_boost, 0.0);
    } else if has_moved && cx.tuning().momentum.follow_ground {
        let caught = cx.is_grounded() && way.y > 0.0;
        let left = !cx.is_grounded() && way.y == 0.0 && heading != Vec2::ZERO;
        if caught || left {
            cx.memory_mut().scratch = heading * way.length();
        }
    }
}

fn slow_down<X>(cx: &mut Context<X>) {
    let (keys, velocity) = (&cx.tuning().dash, cx.velocity());
    if !cx.memory().dashed_down {
        let velocity = velocity * min(keys.end_speed / max(velocity.length(), 1e-9), 1.0);
        cx.set_velocity((
            velocity.x,
            if velocity.y > 0.0 { velocity.y * keys.end_rise } else { velocity.y },
        ));
    }
}

fn on_curve(curve: &[Vec2], time: f64) -> f64 {
    let next = curve.partition_point(|point| point.x < time);
    match (next.checked_sub(1).map(|last| curve[last]), curve.get(next)) {
        (Some(last), Some(next)) => {
            last.y + (next.y - last.y) * (time - last.x) / (next.x - last.x)
        }
        (Some(only), None) | (None, Some(&only)) => only.y,
        (None, None) => 1.0,
    }
}

pub(super) fn starts<X>(cx: &Context<X>) -> bool {
    let (memory, keys) = (cx.memory(), &cx.tuning().dash);
    let rested =
        memory.dash_cooldown == 0 && (cx.state() != StateId::DASH || cx.ticks(keys.cooldown) == 0);
    memory.dash_buffer > 0 && rested && memory.dashes_used < keys.charges
}

/// Whether the freeze is over and the dash is not.
pub(super) fn is_under_way<X>(cx: &Context<X>) -> bool {
    !cx.is_finished() && cx.state_ticks() > cx.ticks(cx.tuning().dash.freeze_time)
}

/// A long, low jump out of a dash along the ground.
pub(super) fn jump_out<X>(cx: &mut Context<X>) {
    let keys = &cx.tuning().dash;
    let low = (cx.memory().dashed_down || cx.digital_direction().y < 0.0)
        && keys.crouch_jump_velocity != Vec2::ZERO;
    let launch = if low { keys.crouch_jump_velocity } else { keys.jump_velocity };
    cx.face(cx.steering());
    cx.set_velocity((cx.facing() * launch.x, 0.0));
    cx.jump(JumpKind::Dash, launch.y, cx.tuning().jump.hold_time);
}

pub(super) fn regenerate<X>(cx: &mut Context<X>) {
    let (keys, dashing) = (&cx.tuning().dash, cx.state() == StateId::DASH);
    let too_soon = dashing && !cx.has_lasted(keys.freeze_time + keys.refill_delay);
    if keys.regen_on_ground && (cx.is_grounded() || cx.state() == StateId::SWIM) && !too_soon {
        cx.memory_mut().dashes_used = 0;
    } else if keys.regen_time > 0.0 && !dashing && cx.memory().dash_regen == 0 {
        let regen = cx.ticks(keys.regen_time);
        let memory = cx.memory_mut();
        memory.dashes_used -= 1;
        memory.dash_regen = if memory.dashes_used > 0 { regen } else { 0 };
    }
}
