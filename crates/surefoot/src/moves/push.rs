//! Pushing crates and solid characters.

use super::prelude::*;
use crate::Handle;
use crate::tolerance::CONTACT;

impl StateId {
    /// Pushing a crate.
    pub const PUSH: Self = Self(17);
}

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "push"
    }

    fn abilities(&self) -> Abilities {
        Abilities::PUSH
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.put_state(S::PUSH, Push);
        #[rustfmt::skip]
        machine.add_rows([
            (320, Row::new(standing(), S::PUSH, "walking into a crate", pushes).needing(Abilities::PUSH)),
        ]);
        Ok(())
    }

    fn offer_inputs(&self, _: &Situation<X>, _: &mut dyn FnMut(Input)) {}
}

struct Push;

impl<X> State<X> for Push {
    fn name(&self) -> &'static str {
        "push"
    }

    fn execute(&self, cx: &mut Context<X>) {
        let Some((object, gap)) = crate_ahead(cx) else { return };
        let side = cx.steering().signum();
        let speed = cx.steering() * cx.keys::<Platform>().push_speed;
        cx.face(side);
        cx.push(object, speed);
        // The crate moves first in each tick, and the character keeps up with it.
        cx.set_velocity((speed, 0.0));
        cx.nudge((side * gap, 0.0));
    }
}

fn crate_ahead<X>(cx: &Context<X>) -> Option<(Handle, f64)> {
    let ground = cx.ground().filter(|_| cx.steering() != 0.0)?;
    // The crate has moved in this tick already: by the push, and by a conveyor under both.
    let pushed = if cx.state() == StateId::PUSH { cx.keys::<Platform>().push_speed } else { 0.0 };
    let lead = 2.0 * (pushed + cx.world().object(ground.object)?.conveyor.abs()) * cx.dt();
    let hit = cx.wall_ahead(cx.steering().signum() * (lead + 2.0 * CONTACT))?;
    let is_crate = cx.world().object(hit.contact.object)?.role == Role::Crate
        || cx.world().is_character(hit.contact.object);
    is_crate.then_some((hit.contact.object, hit.distance))
}

fn pushes<X>(cx: &Context<X>) -> bool {
    (cx.is_at_wall() || cx.state() == StateId::PUSH) && crate_ahead(cx).is_some()
}
