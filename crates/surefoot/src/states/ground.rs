//! Standing, running, crouching and pushing.

use crate::machine::{Context, Posture, State, StateId};
use crate::{Abilities, Buttons, Handle, Role};

/// Idle, run, sprint, land and the two crouches differ only in their name, body and top speed.
pub(super) struct Walking {
    pub name: &'static str,
    pub posture: Posture,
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
            cx.tuning().run.crouch_speed
        } else {
            cx.running_speed()
        });
        cx.fall();
    }
}

pub(super) struct Push;

impl<X> State<X> for Push {
    fn name(&self) -> &'static str {
        "push"
    }

    fn execute(&self, cx: &mut Context<X>) {
        let Some((object, gap)) = crate_ahead(cx) else { return };
        let side = cx.steering().signum();
        let speed = cx.steering() * cx.tuning().platform.push_speed;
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
    let pushed = if cx.state() == StateId::PUSH { cx.tuning().platform.push_speed } else { 0.0 };
    let lead = 2.0 * (pushed + cx.world().object(ground.object)?.conveyor.abs()) * cx.dt();
    let along = cx.to_local(ground.normal.right());
    let hit = cx.sweep(along * (cx.steering().signum() * (lead + 0.1)))?;
    let is_crate = cx.world().object(hit.contact.object)?.role == Role::Crate
        || cx.world().is_character(hit.contact.object);
    (is_crate && cx.to_local(hit.contact.normal).x.abs() > 0.6)
        .then_some((hit.contact.object, hit.distance))
}

pub(super) fn pushes<X>(cx: &Context<X>) -> bool {
    (cx.is_at_wall() || cx.state() == StateId::PUSH) && crate_ahead(cx).is_some()
}

pub(super) fn crouches<X>(cx: &Context<X>) -> bool {
    (cx.can(Abilities::CROUCH) && cx.digital_direction().y < 0.0)
        || !cx.has_room_for(Posture::Stand)
}

pub(super) fn crawls<X>(cx: &Context<X>) -> bool {
    cx.steering() != 0.0 && crouches(cx)
}

pub(super) fn sprints<X>(cx: &Context<X>) -> bool {
    cx.steering() != 0.0 && cx.held(Buttons::SPRINT)
}

pub(super) fn moves<X>(cx: &Context<X>) -> bool {
    cx.steering() != 0.0 || cx.velocity().x != 0.0
}

pub(super) fn rests<X>(cx: &Context<X>) -> bool {
    cx.state() != StateId::LAND || cx.has_lasted(cx.tuning().run.land_time)
}
