//! Swapping physics layers 0 and 1.

use super::prelude::*;

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "dimension"
    }

    fn abilities(&self) -> Abilities {
        Abilities::DIMENSION
    }

    fn install(&mut self, _: &mut Machine<X>) -> Result<(), Error> {
        Ok(())
    }

    fn upkeep(&self, cx: &mut Context<X>) {
        if cx.pressed(Buttons::DIMENSION) && !cx.try_layer(u8::from(cx.layer() == 0)) {
            cx.emit(Event::SwapRefused);
        }
    }

    fn widen(&self, _: &Situation<X>, _: &mut Envelope) {}

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        let held = at.character.held();
        if at.has_layers && !held.contains(Buttons::DIMENSION) {
            // Swapping must not cut a jump short, nor stand a crawler up.
            let kept = held & (Buttons::JUMP | Buttons::DOWN | Buttons::GLIDE);
            at.offer_steering(Buttons::DIMENSION | kept, offer);
        }
    }

    fn search_key(&self, at: &Situation<X>) -> u64 {
        at.character.held().contains(Buttons::DIMENSION).into()
    }
}
