//! Jumping from the ground and in the air, and dropping through one-ways.

use super::prelude::*;
use super::{air, glide};
use crate::machine::Memory;

impl StateId {
    /// The rise of a jump.
    pub const JUMP: Self = Self(5);
}

/// Jumps made in the air since the ground.
const AIR_JUMPS: Slot<u8> = Slot::at(23);

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "jump"
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.reserve(AIR_JUMPS.bytes());
        machine.put_state(S::JUMP, Jumping);
        let spent = |cx: &Context<X>| is_spent(cx, cx.keys::<Jump>().end_speed);
        #[rustfmt::skip]
        machine.add_rows([
            (20, Row::new(States::GROUND, S::FALL, "dropped through", drops).needing(Abilities::JUMP).then(drop_through).cued(Cues::JUMP)),
            (50, Row::new(free() | States::WALL, S::JUMP, "jump pressed", from_ground).needing(Abilities::JUMP).again().cued(Cues::JUMP)),
            (110, Row::new(free() | States::WALL | S::ROLL, S::JUMP, "jump pressed in the air", in_the_air).needing(Abilities::JUMP).again().cued(Cues::JUMP)),
            (240, Row::new(S::JUMP, S::RISE, "the jump is spent", move |cx| air::is_rising(cx) && spent(cx))),
            (250, Row::new(S::JUMP, S::FALL, "past the top", spent)),
        ]);
        Ok(())
    }

    fn upkeep(&self, cx: &mut Context<X>) {
        let keys = cx.keys::<Jump>();
        if cx.pressed(Buttons::JUMP) {
            cx.memory_mut().jump_buffer = window(cx, keys.buffer_time);
        }
        if cx.is_grounded() {
            cx.memory_mut().end_jump();
            cx.memory_mut().coyote = window(cx, keys.coyote_time);
            cx.remember(AIR_JUMPS, 0);
        } else if cx.is_skimming() && !cx.was_launched() {
            cx.memory_mut().coyote = window(cx, keys.coyote_time);
        }
    }

    fn on_event(&self, cx: &mut Context<X>, event: &Event) {
        if is_a_spring(event) {
            cx.remember(AIR_JUMPS, 0);
        }
    }

    fn widen(&self, at: &Situation<X>, envelope: &mut Envelope) {
        if !at.can(Abilities::JUMP) {
            return;
        }
        let (hero, keys) = (at.character, at.keys::<Jump>());
        let left = at.values.shared.air_jumps(hero).saturating_sub(hero.memory().get(AIR_JUMPS));
        envelope.takeoff = max(envelope.takeoff, at.jump_rise());
        envelope.hover += keys.coyote_time + keys.hold_time + at.seconds(1);
        envelope.allow_air_moves(left.into(), at.jump_rise(), keys.hold_time);
        envelope.gathers_speed |= keys.side_boost > 0.0 || keys.along_normal;
    }

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        let (hero, keys, air) = (at.character, at.keys::<Jump>(), at.keys::<Air>());
        let matters = if hero.held().contains(Buttons::JUMP) {
            let is_rising = hero.own_velocity().dot(hero.up()) > -air.apex_speed;
            (keys.variable_height || air.apex_gravity != 1.0)
                && !hero.is_grounded()
                && (is_rising || at.detail > 2)
        } else {
            hero.is_grounded()
                || !(States::AIR | S::DASH).contains(hero.state())
                || hero.memory().coyote > 1
                || hero.memory().get(AIR_JUMPS) < at.values.shared.air_jumps(hero)
        };
        if hero.is_grounded() && at.on_one_way {
            offer((Buttons::DOWN | Buttons::JUMP).into());
        }
        if matters {
            at.offer_steering(Buttons::JUMP, offer);
        }
    }

    fn spent(&self, at: &Situation<X>) -> u8 {
        at.character.memory().get(AIR_JUMPS)
    }

    fn search_key(&self, at: &Situation<X>) -> u64 {
        let (hero, memory) = (at.character, at.character.memory());
        let flags = [
            hero.held().contains(Buttons::JUMP),
            !hero.is_grounded() && memory.coyote > 1,
            at.detail > 0 && memory.jump_hold > 0,
            memory.unsteered,
        ];
        packed(flags.map(u64::from))
    }

    fn gauges(&self, at: &Situation<X>, show: &mut dyn FnMut(&'static str, f64)) {
        let memory = at.character.memory();
        show("coyote (s)", at.seconds(memory.coyote));
        show("jump buffer (s)", at.seconds(memory.jump_buffer));
        show("air jumps used", memory.get(AIR_JUMPS).into());
    }
}

impl<X> Character<X> {
    /// Gives back the jumps in the air and the parachute.
    pub fn refill_jumps(&mut self) {
        refill(&mut self.memory);
    }
}

pub(super) fn refill(memory: &mut Memory) {
    memory.set(AIR_JUMPS, 0);
    memory.set(glide::USED, 0);
}

struct Jumping;

impl<X> State<X> for Jumping {
    fn name(&self) -> &'static str {
        "jump"
    }

    fn survives_a_shove(&self) -> bool {
        true
    }

    fn enter(&self, cx: &mut Context<X>) {
        if !cx.has_jumped() {
            take_off(cx, kind_here(cx));
        }
    }

    fn execute(&self, cx: &mut Context<X>) {
        cx.keep_jumping(cx.keys::<Jump>().min_time);
        cx.steer(1.0);
        cx.fall();
    }
}

pub(super) fn kind_here<X>(cx: &Context<X>) -> JumpKind {
    match cx.memory().coyote {
        _ if cx.is_grounded() => JumpKind::Ground,
        0 => JumpKind::Air,
        _ => JumpKind::Coyote,
    }
}

/// The tuning's own jump.
pub(super) fn take_off<X>(cx: &mut Context<X>, kind: JumpKind) {
    let keys = cx.keys::<Jump>();
    cx.set_velocity(cx.velocity() + Vec2::X * (cx.steering() * keys.side_boost));
    cx.jump(kind, cx.jump_speed(), keys.hold_time);
    if kind == JumpKind::Air {
        cx.remember(AIR_JUMPS, cx.recall(AIR_JUMPS).saturating_add(1));
    }
}

pub(super) fn is_wanted<X>(cx: &Context<X>) -> bool {
    cx.memory().jump_buffer > 0 && cx.memory().jump_cooldown == 0
}

pub(super) fn from_ground<X>(cx: &Context<X>) -> bool {
    is_wanted(cx) && (cx.is_grounded() || cx.memory().coyote > 0)
}

fn in_the_air<X>(cx: &Context<X>) -> bool {
    // One that would only slow a launch waits.
    is_wanted(cx) && cx.velocity().y <= cx.jump_speed() && cx.recall(AIR_JUMPS) < cx.air_jumps()
}

pub(super) fn drops<X>(cx: &Context<X>) -> bool {
    cx.memory().jump_buffer > 0
        && cx.digital_direction().y < 0.0
        && cx.keys::<Jump>().drop_through
        && cx.is_on_one_way()
}

pub(super) fn drop_through<X>(cx: &mut Context<X>) {
    cx.memory_mut().jump_buffer = 0;
    cx.drop_through();
}

/// Whether a jump of any kind has slowed to where its state ends.
pub(super) fn is_spent<X>(cx: &Context<X>, end_speed: f64) -> bool {
    let keys = cx.keys::<Jump>();
    let slow =
        cx.rise_speed() <= end_speed && !cx.is_steering_forced() && cx.memory().jump_hold == 0;
    cx.is_finished() || (slow && cx.has_lasted(keys.min_time) && !cx.is_taking_off())
}
