//! Standing, running, sprinting and crouching.

use super::prelude::*;

impl StateId {
    /// Moving on the ground.
    pub const RUN: Self = Self(1);
    /// Running with `sprint` held.
    pub const SPRINT: Self = Self(2);
    /// Crouching.
    pub const CROUCH_IDLE: Self = Self(3);
    /// Crawling.
    pub const CROUCH_MOVE: Self = Self(4);
    /// Just after landing.
    pub const LAND: Self = Self(8);
}

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "run"
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        for (id, name) in
            [(S::IDLE, "idle"), (S::RUN, "run"), (S::SPRINT, "sprint"), (S::LAND, "land")]
        {
            machine.put_state(id, Walking { name, posture: Posture::Stand });
        }
        for (id, name) in [(S::CROUCH_IDLE, "crouch_idle"), (S::CROUCH_MOVE, "crouch_move")] {
            machine.put_state(id, Walking { name, posture: Posture::Crouch });
        }
        let landed = || {
            Row::new(States::AIR | S::WALL_SLIDE, S::LAND, "landed", |cx| cx.is_grounded())
                .cued(Cues::GROUNDED)
        };
        #[rustfmt::skip]
        machine.add_rows([
            (230, landed()),
            (300, Row::new(standing(), S::CROUCH_MOVE, "crawling", crawls).cued(Cues::DUCKING)),
            (310, Row::new(standing(), S::CROUCH_IDLE, "crouching", crouches).cued(Cues::DUCKING)),
            (330, Row::new(standing(), S::SPRINT, "sprint held", sprints).needing(Abilities::SPRINT).cued(Cues::SPRINT)),
            (340, Row::new(standing(), S::RUN, "moving", moves)),
            (350, Row::new(standing(), S::IDLE, "at rest", rests)),
            (360, landed().after_move()),
            (400, Row::new(S::RUN, S::IDLE, "stopped", |cx| !moves(cx)).after_move()),
        ]);
        Ok(())
    }

    fn widen(&self, at: &Situation<X>, envelope: &mut Envelope) {
        let (run, slope) = (at.keys::<Run>(), &at.values.shared.slope);
        envelope.allow_speed(at.top_speed());
        envelope.allow_speed(run.crouch_speed);
        envelope.gathers_speed |= slope.downhill > 0.0 || !slope.idle_grip || !slope.speed_along;
    }

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        at.offer_steering(Buttons::empty(), offer);
        if at.character.is_grounded() && at.can(Abilities::CROUCH) {
            offer_each_way(Buttons::DOWN, offer);
        }
    }
}

/// Idle, run, sprint, land and the two crouches differ only in their name, body and top speed.
struct Walking {
    name: &'static str,
    posture: Posture,
}

impl<X> State<X> for Walking {
    fn name(&self) -> &'static str {
        self.name
    }

    fn posture(&self) -> Posture {
        self.posture
    }

    fn execute(&self, cx: &mut Context<X>) {
        cx.run(if self.posture == Posture::Crouch {
            cx.keys::<Run>().crouch_speed
        } else {
            cx.running_speed()
        });
        cx.fall();
    }
}

fn crouches<X>(cx: &Context<X>) -> bool {
    (cx.can(Abilities::CROUCH) && cx.digital_direction().y < 0.0)
        || !cx.has_room_for(Posture::Stand)
}

fn crawls<X>(cx: &Context<X>) -> bool {
    cx.steering() != 0.0 && crouches(cx)
}

fn sprints<X>(cx: &Context<X>) -> bool {
    cx.steering() != 0.0 && cx.held(Buttons::SPRINT)
}

fn moves<X>(cx: &Context<X>) -> bool {
    cx.steering() != 0.0 || cx.velocity().x != 0.0
}

fn rests<X>(cx: &Context<X>) -> bool {
    cx.state() != StateId::LAND || cx.has_lasted(cx.keys::<Run>().land_time)
}
