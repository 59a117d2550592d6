//! Rolling, and the spin dash. Its charge, from 0 to 1, is the x of the scratch vector.

use super::jump;
use super::prelude::*;
use crate::tolerance::NEGLIGIBLE;

group! {
    /// Rolling and the spin dash.
    roll: Roll {
        /// The least speed at which `down` starts a roll.
        min_speed: f64 = 90.0, Speed SPEED;
        /// The speed at which a roll ends.
        stop_speed: f64 = 30.0, Speed SPEED;
        /// The steady loss of speed.
        friction: f64 = 85.0, Acceleration ACCELERATION;
        /// The further loss while holding the other way.
        brake: f64 = 450.0, Acceleration ACCELERATION;
        /// The slope factor going up.
        uphill: f64 = 280.0, Acceleration ACCELERATION;
        /// The slope factor going down.
        downhill: f64 = 1125.0, Acceleration ACCELERATION;
        /// Whether a jump out of a roll can be steered.
        jump_steering: bool = true;
        /// Whether `down` and taps of `jump` at rest charge a spin dash, which letting go of
        /// `down` launches.
        spin_dash: bool = true;
        /// The launch speed with no charge, and with a full one.
        spin_speed: Vec2 = vec2(240.0, 360.0), Speed SPEED;
        /// How many taps fill the charge.
        spin_taps: u8 = 4, None 1.0..=100.0;
        /// How fast the charge fades.
        spin_fade: f64 = 1.9, Rate FACTOR;
    }
}

impl StateId {
    /// Rolling.
    pub const ROLL: Self = Self(20);
    /// Charging a spin dash.
    pub const SPIN_DASH: Self = Self(21);
}

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "roll"
    }

    fn abilities(&self) -> Abilities {
        Abilities::ROLL
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.put_state(S::ROLL, Rolling);
        machine.put_state(S::SPIN_DASH, SpinDash);
        let upright = S::RUN | S::SPRINT | S::LAND | S::IDLE | States::FINISHED;
        #[rustfmt::skip]
        machine.add_rows([
            (30, Row::new(States::GROUND, S::SPIN_DASH, "jump pressed with down", charges).needing(Abilities::ROLL).cued(Cues::JUMP)),
            (45, Row::new(S::ROLL, S::JUMP, "jump pressed", jump::from_ground).needing(Abilities::JUMP).then(jump_out)),
            (280, Row::new(S::SPIN_DASH, S::ROLL, "down let go", is_released).then(launch)),
            (290, Row::new(upright, S::ROLL, "down held at speed", starts).needing(Abilities::ROLL).cued(Cues::DUCKING)),
        ]);
        Ok(())
    }

    fn widen(&self, at: &Situation<X>, envelope: &mut Envelope) {
        envelope.allow_speed(at.keys::<Roll>().spin_speed.y);
        envelope.gathers_speed = true;
    }

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        if at.character.is_grounded() {
            offer_each_way(Buttons::DOWN, offer);
            offer((Buttons::DOWN | Buttons::JUMP).into());
        }
    }

    fn search_key(&self, at: &Situation<X>) -> u64 {
        let (hero, is_charging) = (at.character, at.character.state() == S::SPIN_DASH);
        let charge = if is_charging { hero.memory().scratch.x * 5.0 + 0.63 } else { 0.0 };
        packed([charge as u64, ((is_charging || at.detail > 1) && hero.facing() > 0).into()])
    }

    fn run_up(&self, at: &Situation<X>) -> Option<Script> {
        let (keys, mut script) = (at.keys::<Roll>(), Script::default());
        // It has to stop first.
        script.push(at.ticks(at.keys::<Run>().deceleration_time + 1.0).into(), Input::NONE);
        for _ in 0..=2 * u32::from(keys.spin_taps) {
            script.push(1, Buttons::DOWN);
            script.push(1, Buttons::DOWN | Buttons::JUMP);
        }
        script.push(2, Buttons::RIGHT);
        keys.spin_dash.then_some(script)
    }
}

struct Rolling;

impl<X> State<X> for Rolling {
    fn name(&self) -> &'static str {
        "roll"
    }

    fn posture(&self) -> Posture {
        Posture::Roll
    }

    fn survives_a_shove(&self) -> bool {
        true
    }

    fn execute(&self, cx: &mut Context<X>) {
        let keys = cx.keys::<Roll>();
        let Some(ground) = cx.ground() else {
            cx.steer(1.0);
            return cx.fall();
        };
        cx.feel_slope(keys.uphill, keys.downhill);
        let speed = cx.velocity().x;
        let grip = cx.world().object(ground.object).map_or(1.0, |object| object.friction);
        let braking = if cx.steering() * speed < 0.0 { keys.brake } else { 0.0 };
        let (before, speed) =
            (speed, toward(speed, 0.0, (keys.friction + braking) * grip * cx.dt()));
        cx.nudge(((before - speed) * cx.dt() / 2.0, 0.0));
        cx.set_velocity((speed, 0.0));
        cx.face(speed);
        if speed.abs() <= keys.stop_speed {
            cx.finish();
        }
    }
}

struct SpinDash;

impl<X> State<X> for SpinDash {
    fn name(&self) -> &'static str {
        "spin_dash"
    }

    fn posture(&self) -> Posture {
        Posture::Roll
    }

    fn execute(&self, cx: &mut Context<X>) {
        let keys = cx.keys::<Roll>();
        let tap = if cx.pressed(Buttons::JUMP) && cx.state_ticks() > 0 {
            1.0 / f64::from(keys.spin_taps)
        } else {
            0.0
        };
        cx.memory_mut().scratch.x =
            min(cx.memory().scratch.x * libm::exp(-keys.spin_fade * cx.dt()) + tap, 1.0);
        cx.memory_mut().jump_buffer = 0;
        if cx.is_grounded() {
            cx.set_velocity(Vec2::ZERO);
        } else {
            cx.finish();
            cx.fall();
        }
    }
}

fn starts<X>(cx: &Context<X>) -> bool {
    let keys = cx.keys::<Roll>();
    cx.digital_direction().y < 0.0
        && cx.velocity().x.abs() >= max(keys.min_speed, keys.stop_speed + NEGLIGIBLE)
}

fn charges<X>(cx: &Context<X>) -> bool {
    let wanted = cx.memory().jump_buffer > 0 && cx.digital_direction().y < 0.0;
    wanted
        && cx.keys::<Roll>().spin_dash
        && cx.is_grounded()
        && cx.velocity().x.abs() <= cx.keys::<Roll>().min_speed
}

fn is_released<X>(cx: &Context<X>) -> bool {
    cx.digital_direction().y >= 0.0 && !cx.is_finished()
}

fn launch<X>(cx: &mut Context<X>) {
    let speeds = cx.keys::<Roll>().spin_speed;
    cx.set_velocity((
        cx.facing() * (speeds.x + (speeds.y - speeds.x) * cx.memory().scratch.x),
        0.0,
    ));
}

fn jump_out<X>(cx: &mut Context<X>) {
    jump::take_off(cx, jump::kind_here(cx));
    cx.memory_mut().unsteered = !cx.keys::<Roll>().jump_steering;
}
