//! Rising and falling.

use super::prelude::*;

impl StateId {
    /// Going up without a jump.
    pub const RISE: Self = Self(6);
}

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "fall"
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.put_state(S::RISE, Flying { name: "rise" });
        machine.put_state(S::FALL, Flying { name: "fall" });
        let adrift = (free() - S::JUMP - S::WALL_JUMP) | States::WALL | S::SWIM;
        let walking = States::GROUND | States::FINISHED;
        let airborne = |cx: &Context<X>| !cx.is_grounded();
        #[rustfmt::skip]
        machine.add_rows([
            (260, Row::new(adrift, S::RISE, "going up", is_rising).cued(Cues::AIRBORNE)),
            (270, Row::new(adrift, S::FALL, "nothing to stand on", airborne).cued(Cues::AIRBORNE)),
            (370, Row::new(walking, S::RISE, "left the ground", is_rising).after_move().cued(Cues::AIRBORNE)),
            (380, Row::new(walking, S::FALL, "left the ground", airborne).after_move().cued(Cues::AIRBORNE)),
        ]);
        Ok(())
    }

    fn widen(&self, _: &Situation<X>, _: &mut Envelope) {}

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        if !at.character.is_grounded() && at.detail > 2 && at.keys::<Air>().fast_fall_speed > 0.0 {
            offer_each_way(Buttons::DOWN, offer);
        }
    }
}

/// Rise and fall differ only in their name.
struct Flying {
    name: &'static str,
}

impl<X> State<X> for Flying {
    fn name(&self) -> &'static str {
        self.name
    }

    fn execute(&self, cx: &mut Context<X>) {
        cx.steer(1.0);
        cx.fall();
    }
}

pub(super) fn is_rising<X>(cx: &Context<X>) -> bool {
    !cx.is_grounded() && cx.rise_speed() > 0.0
}
