//! Hanging from a ledge, and climbing onto it. In both the character faces the ledge.

use super::prelude::*;
use super::wall::{self, Wall};
use super::{jump, wall_jump};
use crate::machine;
use crate::tolerance::{NEGLIGIBLE, SLOP};

group! {
    /// Hanging from ledges and climbing them.
    ledge: Ledge {
        /// Whether a ledge is climbed as soon as it is caught.
        auto_climb: bool = false;
        /// Whether catching one needs the direction toward it held. Otherwise facing it is enough.
        needs_input: bool = true;
        /// Where it hangs: the gap to the wall, and how far its head is above the ledge.
        hang_offset: Vec2 = Vec2::ZERO, Length OFFSET;
        /// Where a climb ends: how far the middle of the feet is past the corner.
        climb_offset: f64 = 6.0, Length OFFSET;
        /// How long a climb takes.
        climb_time: f64 = 0.3, Time TIME;
    }
}

impl StateId {
    /// Hanging from a ledge.
    pub const LEDGE_HANG: Self = Self(10);
    /// Climbing onto a ledge.
    pub const LEDGE_CLIMB: Self = Self(11);
}

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "ledge"
    }

    fn abilities(&self) -> Abilities {
        Abilities::LEDGE_HANG | Abilities::LEDGE_CLIMB
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.put_state(S::LEDGE_HANG, Hang);
        machine.put_state(S::LEDGE_CLIMB, Climb);
        let jumps = |cx: &Context<X>| jump::is_wanted(cx) && !wall_jump::leans_away(cx);
        #[rustfmt::skip]
        machine.add_rows([
            (60, Row::new(S::LEDGE_HANG, S::JUMP, "jumped from the ledge", jumps).needing(Abilities::JUMP).then(jump_up).cued(Cues::JUMP)),
            (130, Row::new(S::LEDGE_HANG, S::LEDGE_CLIMB, "climbed the ledge", climbs).needing(Abilities::LEDGE_CLIMB)),
            (140, Row::new(S::LEDGE_HANG, S::WALL_CLIMB, "climbed down", climbs_down).needing(Abilities::WALL_CLIMB).cued(Cues::GRAB)),
            (150, Row::new(S::LEDGE_HANG, S::FALL, "let go", lets_go).then(|cx| wall::let_go(cx, cx.facing()))),
            (160, Row::new(S::WALL_GRAB | S::WALL_CLIMB, S::LEDGE_CLIMB, "reached the top", tops_out).needing(Abilities::LEDGE_CLIMB)),
            (200, Row::new(free() | States::WALL | S::ROLL, S::LEDGE_HANG, "caught a ledge", catches).needing(Abilities::LEDGE_HANG).cued(Cues::AIRBORNE)),
        ]);
        Ok(())
    }

    fn widen(&self, at: &Situation<X>, envelope: &mut Envelope) {
        let (keys, window) = (at.keys::<Ledge>(), at.keys::<Probes>().ledge_window);
        let pulled_up = at.keys::<BodyShape>().stand.y + window.x + keys.hang_offset.y.abs();
        envelope.allow_wall_takeoff(at.jump_rise() + pulled_up);
    }

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        if at.character.state() == S::LEDGE_HANG {
            offer_each_way(Buttons::UP, offer);
            offer_each_way(Buttons::DOWN, offer);
        }
    }

    fn is_committed(&self, at: &Situation<X>) -> bool {
        at.character.state() == S::LEDGE_CLIMB && at.detail < 2
    }
}

struct Hang;

impl<X> State<X> for Hang {
    fn name(&self) -> &'static str {
        "ledge_hang"
    }

    fn posture(&self) -> Posture {
        Posture::Ledge
    }

    fn enter(&self, cx: &mut Context<X>) {
        cx.face(intended_side(cx));
        cx.hold_on(cx.facing());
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
                cx.nudge(if way.length() < NEGLIGIBLE { Vec2::ZERO } else { way });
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
struct Climb;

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
        cx.memory_mut().scratch = way;
    }

    fn execute(&self, cx: &mut Context<X>) {
        let left = cx.memory().scratch;
        if !has_ground_at(cx, left) {
            cx.finish();
            return cx.fall();
        }
        let ticks = cx.ticks(cx.keys::<Ledge>().climb_time).saturating_sub(cx.state_ticks());
        let most = (left.x.abs() + left.y) / f64::from(ticks.max(1)) + SLOP;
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

/// Whether the ledge is still there, at the end of this move.
fn has_ground_at<X>(cx: &Context<X>, way: Vec2) -> bool {
    let (body, up) = (cx.body().shifted(cx.to_world(way)), cx.gravity_up());
    let query = cx.world().query(cx.layer()).with_up(up);
    query.overlaps_solid(body) || query.sweep(body, up * -cx.keys::<BodyShape>().stand.x).is_some()
}

/// The ledge that the character is at: anywhere from its feet to a little above its head.
fn within_reach<X>(cx: &Context<X>, more: f64) -> Option<machine::Ledge> {
    let (window, height) = (cx.keys::<Probes>().ledge_window, cx.body().size.y);
    let slack = (cx.keys::<BodyShape>().stand.y - height).abs()
        + cx.keys::<Ledge>().hang_offset.y.abs()
        + 1.0;
    cx.ledge(cx.facing(), window.x + slack, max(height, window.y + more) + slack)
}

fn way_up<X>(cx: &Context<X>) -> Option<Vec2> {
    cx.way_over(&within_reach(cx, 0.0)?)
}

fn catches<X>(cx: &Context<X>) -> bool {
    if cx.is_grounded() || (cx.velocity().y > NEGLIGIBLE && cx.reach_for_movers() == 0.0) {
        return false;
    }
    let side = intended_side(cx);
    let reaches = (cx.held_side() != 0.0 || !cx.keys::<Ledge>().needs_input)
        && cx.digital_direction().y >= 0.0;
    if !reaches || !wall::may_catch(cx, side) {
        return false;
    }
    let step =
        (-cx.velocity().y + cx.gravity() * cx.keys::<Air>().fall_gravity * cx.dt()) * cx.dt();
    let window = cx.keys::<Probes>().ledge_window;
    cx.ledge(side, window.x, max(window.y, step))
        .is_some_and(|ledge| ledge.rise_speed <= NEGLIGIBLE && cx.way_to_hang(&ledge).is_some())
}

fn climbs<X>(cx: &Context<X>) -> bool {
    (cx.digital_direction().y > 0.0 || cx.keys::<Ledge>().auto_climb) && way_up(cx).is_some()
}

/// Whether a climb up a wall has brought the upper half of the body above its top.
fn tops_out<X>(cx: &Context<X>) -> bool {
    let step = vec2(0.0, cx.keys::<Wall>().climb_speed * cx.dt());
    let over_half = |ledge: machine::Ledge| {
        ledge.corner.y <= cx.body().size.y / 2.0 + NEGLIGIBLE
            || cx.wall_after(cx.facing(), step).is_none()
    };
    cx.digital_direction().y > 0.0
        && within_reach(cx, 0.0).is_some_and(over_half)
        && way_up(cx).is_some()
}

fn climbs_down<X>(cx: &Context<X>) -> bool {
    cx.digital_direction().y < 0.0 && wall::grabs(cx)
}

fn lets_go<X>(cx: &Context<X>) -> bool {
    cx.digital_direction().y < 0.0 || !cx.can(Abilities::LEDGE_HANG)
}

fn jump_up<X>(cx: &mut Context<X>) {
    jump::take_off(cx, if cx.is_grounded() { JumpKind::Ground } else { JumpKind::Ledge });
}
