//! Swimming, and what the water's surface does to any character.

use super::prelude::*;
use super::{jump, wall};
use crate::tolerance::DEEP;

group! {
    /// Water.
    swim: Swim {
        /// The speed in the direction held.
        speed: f64 = 60.0, Speed SPEED;
        /// The speed of sinking with neither `up` nor `down` held. Below 0 it floats up.
        sink_speed: f64 = 30.0, Speed -crate::MAX_SPEED..=crate::MAX_SPEED;
        /// The time between rest and full speed. 0 is at once.
        acceleration_time: f64 = 0.0, Time TIME;
        /// Multiplies the sideways and vertical speed on entering water.
        enter_factor: Vec2 = vec2(1.0, 1.0), None FACTOR;
        /// Multiplies the upward speed on leaving water.
        exit_factor: f64 = 1.0, None FACTOR;
    }
}

impl StateId {
    /// Swimming.
    pub const SWIM: Self = Self(19);
}

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "swim"
    }

    fn abilities(&self) -> Abilities {
        Abilities::SWIM
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.put_state(S::SWIM, Swimming);
        #[rustfmt::skip]
        machine.add_rows([
            (20, Row::new(S::SWIM, S::FALL, "dropped through", jump::drops).needing(Abilities::JUMP).then(jump::drop_through)),
            (90, Row::new(S::SWIM, S::JUMP, "jumped out of the water", jumps_out).needing(Abilities::JUMP).then(|cx| jump::take_off(cx, JumpKind::Water))),
            (190, Row::new(free() | States::WALL | S::ROLL | S::SWIM, S::SWIM, "in water", swims).needing(Abilities::SWIM).cued(Cues::IN_WATER)),
        ]);
        Ok(())
    }

    fn on_event(&self, cx: &mut Context<X>, event: &Event) {
        if matches!(event, Event::EnteredWater | Event::LeftWater) && !cx.was_launched() {
            let (keys, through) = (cx.keys::<Swim>(), cx.velocity() - cx.current());
            let exit = vec2(1.0, if through.y > 0.0 { keys.exit_factor } else { 1.0 });
            let factor = if cx.is_in_water() { keys.enter_factor } else { exit };
            let lost = vec2(through.x * (1.0 - factor.x), through.y * (1.0 - factor.y));
            // On the bottom, its speed is along the ground.
            cx.set_velocity(if cx.is_grounded() {
                cx.velocity() * factor.x
            } else {
                cx.velocity() - lost
            });
        }
    }

    fn widen(&self, at: &Situation<X>, envelope: &mut Envelope) {
        let keys = at.keys::<Swim>();
        envelope.rise += at.rise_from(max(keys.speed, -keys.sink_speed), 0.0);
        envelope.allow_speed(keys.speed);
    }

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        if at.character.is_in_water() {
            offer_each_way(Buttons::UP, offer);
            offer_each_way(Buttons::DOWN, offer);
        }
    }
}

struct Swimming;

impl<X> State<X> for Swimming {
    fn name(&self) -> &'static str {
        "swim"
    }

    fn enter(&self, cx: &mut Context<X>) {
        jump::refill(cx.memory_mut());
        cx.memory_mut().end_jump();
        cx.remember(wall::STAMINA_USED, 0.0);
    }

    fn execute(&self, cx: &mut Context<X>) {
        let keys = cx.keys::<Swim>();
        cx.float();
        let held = vec2(cx.steering(), cx.direction().y);
        let mut target = held * (keys.speed / max(held.length(), 1.0));
        if held.y == 0.0 {
            target.y = -keys.sink_speed;
        }
        if let Some(bottom) = cx.ground()
            && (target + cx.current()).dot(cx.to_local(bottom.normal)) <= 0.0
        {
            // It leaves the bottom only if it can stay off it.
            target.y = min(target.y, 0.0);
        }
        cx.face(held.x);
        let before = cx.velocity().y;
        if cx.memory().steering_lock > 0 {
            target.x = cx.velocity().x;
        }
        cx.accelerate_toward(
            target,
            or_unlimited(if keys.acceleration_time > 0.0 {
                keys.speed / keys.acceleration_time
            } else {
                0.0
            }),
        );
        // It floats at the surface instead of bobbing in and out, and leaves by a jump.
        // One that cannot jump leaves at a bank.
        let (speed, can_stay) = (cx.velocity().y, cx.can(Abilities::JUMP) || !cx.is_at_wall());
        if can_stay
            && cx.is_water_at((0.0, -DEEP))
            && max(speed, before) > 0.0
            && !cx.is_water_at((0.0, max(speed, before) * cx.dt() + DEEP))
        {
            cx.stop_rising();
        }
        cx.float();
    }
}

fn swims<X>(cx: &Context<X>) -> bool {
    let leaps = || match cx.state() {
        S::JUMP | S::WALL_JUMP => cx.rise_speed() > 0.0,
        S::RISE => cx.rise_speed() > cx.keys::<Swim>().speed,
        _ => false,
    };
    cx.is_in_water() && !leaps()
}

fn jumps_out<X>(cx: &Context<X>) -> bool {
    jump::is_wanted(cx) && !cx.is_water_at((0.0, cx.body().size.y / 2.0 + 2.0))
}
