//! The parachute.

use super::prelude::*;

group! {
    /// The parachute. Opening it stops the rise or the fall.
    glide: Glide {
        /// Multiplies gravity.
        gravity: f64 = 0.05, None FACTOR;
        /// The most downward speed. 0 leaves it to `air.max_fall_speed`.
        max_fall_speed: f64 = 0.0, Speed SPEED;
        /// Multiplies the top speed sideways.
        speed_factor: f64 = 1.0, None FACTOR;
        /// Whether it opens more than once between landings.
        reopen: bool = false;
    }
}

impl StateId {
    /// Under the parachute.
    pub const GLIDE: Self = Self(16);
}

/// 1 once it has opened, until the ground gives it back.
pub(super) const USED: Slot<u8> = Slot::at(24);

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "glide"
    }

    fn abilities(&self) -> Abilities {
        Abilities::GLIDE
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.reserve(USED.bytes());
        machine.put_state(S::GLIDE, Gliding);
        #[rustfmt::skip]
        machine.add_rows([
            (220, Row::new(free() | States::WALL | S::ROLL, S::GLIDE, "glide held", glides).needing(Abilities::GLIDE).cued(Cues::GLIDE)),
        ]);
        Ok(())
    }

    fn upkeep(&self, cx: &mut Context<X>) {
        if cx.is_grounded() {
            cx.remember(USED, 0);
        }
    }

    fn on_event(&self, cx: &mut Context<X>, event: &Event) {
        if is_a_spring(event) {
            cx.remember(USED, 0);
        }
    }

    fn widen(&self, at: &Situation<X>, envelope: &mut Envelope) {
        let keys = at.keys::<Glide>();
        let opens = at.character.memory().get(USED) == 0 || at.character.state() == S::GLIDE;
        if opens || keys.reopen {
            // Gravity is so weak under it that its fall is counted as a steady one: the speed after a second.
            let gravity = envelope.gravity * min(keys.gravity, 1.0);
            let sink =
                if keys.reopen { 0.0 } else { min(or_unlimited(keys.max_fall_speed), gravity) };
            envelope.sink = min(envelope.sink, sink);
            envelope.allow_air_moves(
                1.0,
                0.0,
                if sink > 0.0 { sink / (2.0 * gravity) } else { 0.0 },
            );
            envelope.allow_speed(at.top_speed() * keys.speed_factor);
        }
    }

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        let opens = at.character.memory().get(USED) == 0 || at.keys::<Glide>().reopen;
        if !at.character.is_grounded() && (opens || at.character.state() == S::GLIDE) {
            at.offer_steering(Buttons::GLIDE, offer);
        }
    }

    fn spent(&self, at: &Situation<X>) -> u8 {
        at.character.memory().get(USED)
    }
}

struct Gliding;

impl<X> State<X> for Gliding {
    fn name(&self) -> &'static str {
        "glide"
    }

    fn survives_a_shove(&self) -> bool {
        true
    }

    fn enter(&self, cx: &mut Context<X>) {
        cx.memory_mut().end_jump();
        cx.remember(USED, 1);
        cx.set_velocity((cx.velocity().x, 0.0));
    }

    fn execute(&self, cx: &mut Context<X>) {
        let (glide, air) = (cx.keys::<Glide>(), cx.keys::<Air>());
        cx.steer(glide.speed_factor);
        cx.fall_by(glide.gravity, min(or_unlimited(glide.max_fall_speed), air.max_fall_speed));
    }
}

fn glides<X>(cx: &Context<X>) -> bool {
    if !cx.held(Buttons::GLIDE) || cx.is_grounded() {
        return false;
    }
    // A button that was held from before waits for the top of the jump.
    let opens = cx.pressed(Buttons::GLIDE) || cx.velocity().y <= 0.0;
    let open = cx.state() == StateId::GLIDE && !cx.is_finished();
    open || (opens && (cx.recall(USED) == 0 || cx.keys::<Glide>().reopen))
}
