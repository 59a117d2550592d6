//! Pushing crates and solid characters. The x of the scratch vector is the time since one was in reach.

use super::prelude::*;
use crate::tolerance::CONTACT;
use crate::{Contact, Hit};

impl StateId {
    /// Pushing a crate.
    pub const PUSH: Self = Self(17);
}

/// A push goes on for this long without its crate, in seconds, so that one that keeps slipping out of
/// reach is still one push.
const LINGER: f64 = 0.1;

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

    fn widen(&self, at: &Situation<X>, envelope: &mut Envelope) {
        envelope.allow_speed(at.keys::<Platform>().push_speed);
    }

    fn offer_inputs(&self, _: &Situation<X>, _: &mut dyn FnMut(Input)) {}
}

struct Push;

impl<X> State<X> for Push {
    fn name(&self) -> &'static str {
        "push"
    }

    fn enter(&self, cx: &mut Context<X>) {
        cx.memory_mut().wall_memory = 0;
    }

    fn execute(&self, cx: &mut Context<X>) {
        let speed = cx.steering() * cx.keys::<Platform>().push_speed;
        cx.face(speed);
        cx.set_velocity((speed, 0.0));
        cx.memory_mut().scratch.x += cx.dt();
        if let Some(Hit { contact, distance: gap, .. }) = crate_ahead(cx) {
            cx.memory_mut().scratch.x = 0.0;
            cx.push(contact.object, speed * grip(cx, &contact, speed));
            // The crate moves first in each tick, and the character keeps up with it.
            cx.nudge((gap.copysign(speed), 0.0));
        }
    }
}

fn crate_ahead<X>(cx: &Context<X>) -> Option<Hit> {
    if cx.steering() == 0.0 {
        return None;
    }
    let ground = cx.ground()?;
    // The crate has moved in this tick already: by the push, and by a conveyor under both.
    let pushed = if cx.state() == StateId::PUSH { cx.keys::<Platform>().push_speed } else { 0.0 };
    let lead = 2.0 * (pushed + cx.world().object(ground.object)?.conveyor.abs()) * cx.dt();
    let reach = lead + 2.0 * CONTACT;
    let hit = cx.may_meet_a_body(reach).then(|| cx.wall_ahead(reach.copysign(cx.steering())))??;
    let is_crate = cx.world().object(hit.contact.object)?.role == Role::Crate
        || cx.world().is_character(hit.contact.object);
    is_crate.then_some(hit)
}

fn pushes<X>(cx: &Context<X>) -> bool {
    let goes_on = cx.state() == StateId::PUSH && !cx.is_finished();
    let lingers =
        || cx.is_grounded() && cx.held_side() == cx.facing() && cx.memory().scratch.x < LINGER;
    (goes_on && lingers()) || ((goes_on || cx.is_at_wall()) && crate_ahead(cx).is_some())
}

/// From level ground, a crate that rises out of reach gets less and less of the push. Otherwise a
/// belt could keep bringing back one that has just slipped off.
fn grip<X>(cx: &Context<X>, held: &Contact, speed: f64) -> f64 {
    let (body, is_level) = (cx.body(), cx.ground().is_some_and(|it| it.normal == cx.gravity_up()));
    let overlap = body.size.y - (held.point - body.feet).dot(body.up);
    if is_level { clamp(overlap / max(speed.abs() * cx.dt(), CONTACT), 0.1, 1.0) } else { 1.0 }
}
