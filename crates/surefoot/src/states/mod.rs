//! The built-in states. They use only what the `machine` module gives to any game.

mod air;
mod dash;
mod ground;
mod hurt;
mod jump;
mod ladder;
mod ledge;
mod roll;
mod swim;
mod table;
mod wall;

use std::sync::Arc;

pub(crate) use table::transitions;

use crate::machine::{Context, Posture, State, StateId};
use crate::{Abilities, Buttons, Event};

pub(crate) fn all<X: 'static>() -> Vec<(StateId, Arc<dyn State<X>>)> {
    let walking =
        |name: &'static str, posture: Posture| Arc::new(ground::Walking { name, posture });
    vec![
        (StateId::IDLE, walking("idle", Posture::Stand)),
        (StateId::RUN, walking("run", Posture::Stand)),
        (StateId::SPRINT, walking("sprint", Posture::Stand)),
        (StateId::LAND, walking("land", Posture::Stand)),
        (StateId::CROUCH_IDLE, walking("crouch_idle", Posture::Crouch)),
        (StateId::CROUCH_MOVE, walking("crouch_move", Posture::Crouch)),
        (StateId::PUSH, Arc::new(ground::Push)),
        (StateId::JUMP, Arc::new(jump::Jump)),
        (StateId::WALL_JUMP, Arc::new(jump::WallJump)),
        (StateId::RISE, Arc::new(air::Flying { name: "rise" })),
        (StateId::FALL, Arc::new(air::Flying { name: "fall" })),
        (StateId::GLIDE, Arc::new(air::Glide)),
        (StateId::DASH, Arc::new(dash::Dash)),
        (StateId::LEDGE_HANG, Arc::new(ledge::Hang)),
        (StateId::LEDGE_CLIMB, Arc::new(ledge::Climb)),
        (StateId::WALL_GRAB, Arc::new(wall::Hold { climbs: false })),
        (StateId::WALL_CLIMB, Arc::new(wall::Hold { climbs: true })),
        (StateId::WALL_SLIDE, Arc::new(wall::Slide)),
        (StateId::LADDER, Arc::new(ladder::Ladder)),
        (StateId::SWIM, Arc::new(swim::Swim)),
        (StateId::ROLL, Arc::new(roll::Roll)),
        (StateId::SPIN_DASH, Arc::new(roll::SpinDash)),
        (StateId::HURT, Arc::new(hurt::Hurt)),
    ]
}

/// What happens every tick, whatever the state: presses are buffered, and the ground gives moves back.
#[inline]
pub(crate) fn upkeep<X>(cx: &mut Context<X>) {
    let tuning = cx.tuning();
    if cx.pressed(Buttons::JUMP) {
        cx.memory_mut().jump_buffer = window(cx, tuning.jump.buffer_time);
    }
    if cx.pressed(Buttons::DASH) {
        cx.memory_mut().dash_buffer = window(cx, tuning.dash.buffer_time);
    }
    if cx.pressed(Buttons::DIMENSION)
        && cx.can(Abilities::DIMENSION)
        && !cx.try_layer(u8::from(cx.layer() == 0))
    {
        cx.emit(Event::SwapRefused);
    }
    if cx.is_grounded() {
        let coyote = window(cx, tuning.jump.coyote_time);
        let memory = cx.memory_mut();
        memory.end_jump();
        (memory.coyote, memory.wall_coyote, memory.slid) = (coyote, 0, 0);
        (memory.air_jumps_used, memory.glided, memory.stamina_used) = (0, false, 0.0);
    } else if cx.is_at_wall()
        && cx.can(Abilities::WALL_JUMP)
        && tuning.wall_jump.coyote_time > 0.0
        && cx.wall(cx.facing()).is_some()
    {
        wall::remember(cx);
    }
    if cx.memory().dashes_used > 0 {
        dash::regenerate(cx);
    }
}

/// A timer that is still running `seconds` from this tick.
fn window<X>(cx: &Context<X>, seconds: f64) -> u16 {
    cx.ticks(seconds).saturating_add(1)
}

/// The side that the player means: the one held, or else the one faced.
fn intended_side<X>(cx: &Context<X>) -> f64 {
    if cx.held_side() == 0.0 { cx.facing() } else { cx.held_side() }
}

/// Keeps the character from catching what it has just let go of: the wall on `side`, or with 0 a ladder.
fn let_go<X>(cx: &mut Context<X>, side: f64) {
    let ticks = cx.ticks(cx.tuning().wall.regrab_time);
    (cx.memory_mut().regrab, cx.memory_mut().wall_side) = (ticks, side as i8);
}

fn may_catch<X>(cx: &Context<X>, side: f64) -> bool {
    cx.memory().regrab == 0 || f64::from(cx.memory().wall_side) != side
}
