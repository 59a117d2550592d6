//! Ladders.

use super::prelude::*;
use super::{jump, wall};
use crate::machine::LadderHold;
use crate::tolerance::NEGLIGIBLE;

group! {
    /// Ladders.
    ladder: Ladder {
        /// The speed up and down.
        speed: f64 = 60.0, Speed SPEED;
        /// The speed sideways.
        side_speed: f64 = 60.0, Speed SPEED;
        /// How fast climbing draws the character to the middle of the ladder.
        centre_speed: f64 = 0.0, Speed SPEED;
    }
}

impl StateId {
    /// On a ladder.
    pub const LADDER: Self = Self(18);
}

/// Feet this near an end of the ladder, in pixels, are at that end.
const AT_THE_END: f64 = 0.05;

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "ladder"
    }

    fn abilities(&self) -> Abilities {
        Abilities::LADDER
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.put_state(S::LADDER, OnALadder);
        #[rustfmt::skip]
        machine.add_rows([
            (80, Row::new(S::LADDER, S::JUMP, "jumped off the ladder", jump::is_wanted).needing(Abilities::JUMP).then(jump_off)),
            (120, Row::new(free() | States::WALL | S::SWIM, S::LADDER, "took hold of a ladder", takes_hold).needing(Abilities::LADDER).cued(Cues::UP_OR_DOWN)),
        ]);
        Ok(())
    }

    fn widen(&self, at: &Situation<X>, envelope: &mut Envelope) {
        let keys = at.keys::<Ladder>();
        envelope.rise += at.rise_from(keys.speed, 0.0);
        envelope.allow_speed(max(keys.side_speed, keys.centre_speed));
    }

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        if at.at_ladder || at.character.state() == S::LADDER {
            offer_each_way(Buttons::UP, offer);
            offer_each_way(Buttons::DOWN, offer);
        }
    }
}

struct OnALadder;

impl<X> State<X> for OnALadder {
    fn name(&self) -> &'static str {
        "ladder"
    }

    fn enter(&self, cx: &mut Context<X>) {
        cx.leave_ground();
        cx.hold_ladder();
        cx.memory_mut().end_jump();
        jump::refill(cx.memory_mut());
    }

    fn execute(&self, cx: &mut Context<X>) {
        let Some(ladder) = cx.ladder().filter(|_| cx.can(Abilities::LADDER) && !cx.is_grounded())
        else {
            cx.finish();
            cx.run(cx.running_speed());
            return cx.fall();
        };
        let (keys, dt, way) = (cx.keys::<Ladder>(), cx.dt(), cx.digital_direction().y);
        let goes_lower = ladder.bottom < -AT_THE_END;
        // It stops at each end: at the top to stand there, and at the bottom for a one-way floor.
        let lowest = if goes_lower { ladder.bottom } else { f64::NEG_INFINITY };
        let rise = clamp(way * keys.speed * dt, lowest, max(ladder.top, 0.0));
        let across = cx.held_side() * cx.steering().abs();
        let centring = if across == 0.0 && way != 0.0 { keys.centre_speed * dt } else { 0.0 };
        cx.face(across);
        cx.hold_ladder();
        cx.set_velocity((across * keys.side_speed, rise / dt));
        cx.nudge((toward(0.0, ladder.middle, centring), 0.0));

        if goes_lower && way < 0.0 {
            cx.pass_one_ways();
        }
        if way > 0.0 && rise >= ladder.top - AT_THE_END / 10.0 {
            cx.land_within(AT_THE_END);
            cx.finish();
        }
    }
}

fn takes_hold<X>(cx: &Context<X>) -> bool {
    let way = cx.digital_direction().y;
    let leads_that_way = |ladder: LadderHold| match way {
        1.0 => ladder.top > AT_THE_END,
        _ => ladder.bottom < -AT_THE_END && (!cx.is_grounded() || cx.is_on_one_way()),
    };
    // A direction held from before never cuts short a launch, or a burst along the ground.
    let is_new = cx.pressed(Buttons::UP | Buttons::DOWN);
    let waits = || {
        let rises = cx.state() == S::RISE && cx.rise_speed() > cx.keys::<Ladder>().speed;
        let bursts = cx.is_grounded()
            && way < 0.0
            && cx.velocity().x.abs() > cx.keys::<Run>().speed + NEGLIGIBLE;
        (rises || bursts) && !is_new
    };
    // Nor does it catch a ladder that it has climbed off sideways, when a wind or a current brings it back.
    let is_behind = |ladder: &LadderHold| {
        !is_new && !cx.is_grounded() && cx.held_side() * ladder.middle < -cx.body().size.x / 4.0
    };
    way != 0.0
        && !waits()
        && cx.keys::<Ladder>().speed > 0.0
        && wall::may_catch(cx, 0.0)
        && !cx.was_launched()
        && cx.ladder().filter(|it| !is_behind(it)).is_some_and(leads_that_way)
}

fn jump_off<X>(cx: &mut Context<X>) {
    if cx.is_grounded() {
        return;
    }
    jump::take_off(cx, JumpKind::Ladder);
    wall::let_go(cx, 0.0);
}
