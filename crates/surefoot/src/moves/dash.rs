//! The dash: a freeze, the dash itself, and a hang. The scratch vector holds its direction or,
//! until it sets off, the speed from before it.

use super::prelude::*;
use super::{jump, wall_jump};
use crate::tolerance::{NEGLIGIBLE, ROUNDING};

group! {
    /// The dash.
    dash: Dash {
        /// Its speed.
        speed: f64 = 300.0, Speed SPEED;
        /// How long it lasts.
        time: f64 = 0.2, Time TIME;
        /// Its speed over time: points of [share of the time, share of the speed], joined by
        /// straight lines. Empty is full speed throughout.
        curve: Vec<Vec2> = Vec::new(), None 0.0..=10.0;
        /// Whether it goes toward the pointer instead of the direction held.
        aimed: bool = false;
        /// How many dashes can be stored.
        charges: u8 = 1, None 1.0..=255.0;
        /// The time after a dash for one charge to come back. 0 is never.
        regen_time: f64 = 1.0, Time TIME;
        /// Whether all charges come back on the ground.
        regen_on_ground: bool = false;
        /// The ground gives nothing back until a dash has run this long.
        refill_delay: f64 = 0.1, Time TIME;
        /// The least time from the end of one dash to the next.
        cooldown: f64 = 0.0, Time TIME;
        /// A press this long before a dash is possible still counts.
        buffer_time: f64 = 0.0, Time TIME;
        /// The character holds still this long first, and the direction can still be changed.
        freeze_time: f64 = 0.0, Time TIME;
        /// After it, the vertical speed eases to nothing over this time.
        hang_time: f64 = 0.0, Time TIME;
        /// The most speed that is left at its end, unless it went downward.
        end_speed: f64 = 120.0, Speed SPEED;
        /// Multiplies the upward speed that is left at its end.
        end_rise: f64 = 1.0, None FACTOR;
        /// Whether a faster sideways speed in the same direction is kept.
        keep_speed: bool = false;
        /// How far it is nudged round corners.
        corner_correction: f64 = 0.0, Length LENGTH;
        /// Multiplies the speed of a downward, slanted dash that meets the ground.
        slide_boost: f64 = 1.0, None FACTOR;
        /// The forward and upward speed of a jump out of a dash on the ground. [0, 0] is no such jump.
        jump_velocity: Vec2 = Vec2::ZERO, Speed SPEED;
        /// The same while `down` is held or after a downward dash. [0, 0] is no different.
        crouch_jump_velocity: Vec2 = Vec2::ZERO, Speed SPEED;
        /// The outward and upward speed of a wall jump out of an upward dash. [0, 0] is no different.
        wall_jump_velocity: Vec2 = Vec2::ZERO, Speed SPEED;
        /// How long that wall jump keeps up its speed.
        wall_jump_hold_time: f64 = 0.0, Time TIME;
    }
    refuse "curve" if |keys| keys.curve.len() > 256
        || keys.curve.windows(2).any(|pair| pair[1].x <= pair[0].x)
        || keys.curve.iter().any(|point| point.x > 1.0),
        "must have at most 256 points, with times that rise from 0 to at most 1";
}

impl StateId {
    /// Dashing.
    pub const DASH: Self = Self(9);
}

/// A press is waiting.
const BUFFER: Slot<u16> = Slot::at(0);
const COOLDOWN: Slot<u16> = Slot::at(2);
/// A dash comes back when this runs out.
const REGEN: Slot<u16> = Slot::at(4);
/// 1 if the latest dash went downward.
const DOWNWARD: Slot<u8> = Slot::at(25);

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "dash"
    }

    fn abilities(&self) -> Abilities {
        Abilities::DASH
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.reserve(BUFFER.bytes() | COOLDOWN.bytes() | REGEN.bytes() | DOWNWARD.bytes());
        machine.put_state(S::DASH, Dashing);
        let from = free() | States::WALL | S::ROLL | S::LADDER | S::LEDGE_HANG | S::SWIM;
        #[rustfmt::skip]
        machine.add_rows([
            (10, Row::new(from, S::DASH, "dash pressed", starts).needing(Abilities::DASH).again()),
            (40, Row::new(S::DASH, S::JUMP, "jumped out of the dash", jumps_out).needing(Abilities::JUMP).then(jump_out)),
            (95, Row::new(S::DASH, S::WALL_JUMP, "jump pressed at a wall", kicks_off).needing(Abilities::WALL_JUMP).then(kick_off)),
            (390, Row::new(S::DASH, S::RUN, "launched along the ground", |cx| cx.was_launched()).after_move()),
        ]);
        Ok(())
    }

    #[inline(always)]
    fn upkeep(&self, cx: &mut Context<X>) {
        if cx.pressed(Buttons::DASH) {
            cx.remember(BUFFER, window(cx, cx.keys::<Dash>().buffer_time));
        }
        if cx.memory().dashes_used > 0 {
            regenerate(cx);
        }
    }

    fn on_event(&self, cx: &mut Context<X>, event: &Event) {
        if is_a_spring(event) {
            cx.memory_mut().dashes_used = 0;
            cx.remember(REGEN, 0);
            cx.remember(BUFFER, 0);
        }
    }

    fn widen(&self, at: &Situation<X>, envelope: &mut Envelope) {
        let (keys, hero) = (at.keys::<Dash>(), at.character);
        let speed = keys.speed * keys.curve.iter().map(|point| point.y).fold(1.0, max);
        let left = min(speed, keys.end_speed) * keys.end_rise;
        let height = speed * keys.time
            + left * keys.hang_time
            + at.rise_from(left, 0.0)
            + keys.corner_correction;
        let seconds = keys.freeze_time + keys.time + keys.hang_time + at.seconds(2);
        let charges = keys.charges.saturating_sub(hero.memory().dashes_used);
        let is_dashing = hero.state() == S::DASH;
        envelope.allow_air_moves(f64::from(charges) + f64::from(is_dashing), height, seconds);
        // The ground gives a charge back during a dash along it, which then runs off the edge.
        envelope.hover += seconds;
        if keys.regen_time > 0.0 {
            envelope.is_certain = false;
            envelope.allow_air_moves(1.0, height, seconds);
        }
        for launch in [keys.jump_velocity, keys.crouch_jump_velocity] {
            let rise = at.rise_from(launch.y, at.keys::<Jump>().hold_time);
            envelope.takeoff = max(envelope.takeoff, rise);
            envelope.allow_speed(launch.x);
        }
        if at.can(Abilities::WALL_JUMP) {
            let (launch, hold_time) = (keys.wall_jump_velocity, keys.wall_jump_hold_time);
            envelope.allow_wall_takeoff(at.rise_from(launch.y, hold_time) + height);
            envelope.allow_speed(launch.x);
            envelope.hover += hold_time;
        }
        envelope.allow_speed(speed * max(keys.slide_boost, 1.0));
        envelope.gathers_speed |= keys.keep_speed && (keys.slide_boost > 1.0 || speed > keys.speed);
    }

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        let (keys, memory) = (at.keys::<Dash>(), at.character.memory());
        let is_ready = memory.dashes_used < keys.charges && memory.get(COOLDOWN) <= 1;
        if !is_ready || at.character.held().contains(Buttons::DASH) {
            return;
        }
        offer((Buttons::DASH | Buttons::RIGHT).into());
        offer((Buttons::DASH | Buttons::LEFT).into());
        offer_each_way(Buttons::DASH | Buttons::UP, offer);
        if at.detail > 0 {
            offer_each_way(Buttons::DASH | Buttons::DOWN, offer);
        }
        if at.detail > 0 && keys.aimed {
            offer(Input::new(Buttons::DASH).with_aim(Vec2::X));
        }
    }

    fn spent(&self, at: &Situation<X>) -> u8 {
        at.character.memory().dashes_used
    }

    fn search_key(&self, at: &Situation<X>) -> u64 {
        let (hero, memory) = (at.character, at.character.memory());
        let (age, way) = match hero.state() {
            // Until it sets off, its direction is only in what is held.
            S::DASH if winds_up(at) => (hero.state_ticks(), Input::new(hero.held()).direction()),
            S::DASH => (hero.state_ticks(), memory.scratch),
            _ => (0, Vec2::ZERO),
        };
        let [x, y] = [way.x, way.y].map(|part| (part * 5.0 + 500.63) as u64);
        let waits = at.detail > 1 && memory.get(COOLDOWN) > 1;
        let regen = at.band(memory.get(REGEN), [1.0, 0.6, 0.4, 0.2, 0.1]);
        let age = at.band(age, [0.133, 0.083, 0.05, 0.033, 0.0]);
        packed([x, y, age, regen, waits.into(), hero.held().contains(Buttons::DASH).into()])
    }

    fn is_committed(&self, at: &Situation<X>) -> bool {
        let hero = at.character;
        hero.state() == S::DASH && (at.detail < 2 || winds_up(at) || hero.state_ticks() <= 1)
    }

    fn run_up(&self, at: &Situation<X>) -> Option<Script> {
        let (keys, mut script) = (at.keys::<Dash>(), Script::default());
        let ticks = at.ticks(keys.freeze_time + min(keys.refill_delay, keys.time / 2.0));
        script.push(u64::from(ticks) + 1, Buttons::RIGHT | Buttons::DASH);
        (keys.jump_velocity != Vec2::ZERO).then_some(script)
    }

    fn gauges(&self, at: &Situation<X>, show: &mut dyn FnMut(&'static str, f64)) {
        let memory = at.character.memory();
        show("dashes left", at.keys::<Dash>().charges.saturating_sub(memory.dashes_used).into());
        show("dash cooldown (s)", at.seconds(memory.get(COOLDOWN)));
    }
}

/// A dash takes its direction when its freeze ends.
fn winds_up<X>(at: &Situation<X>) -> bool {
    at.character.state_ticks() <= at.ticks(at.keys::<Dash>().freeze_time)
}

impl<X> Character<X> {
    /// Gives back every dash.
    pub fn refill_dashes(&mut self) {
        self.memory.dashes_used = 0;
        self.memory.set(REGEN, 0);
    }
}

struct Dashing;

impl<X> State<X> for Dashing {
    fn name(&self) -> &'static str {
        "dash"
    }

    fn enter(&self, cx: &mut Context<X>) {
        let speed = cx.velocity().x;
        cx.remember(BUFFER, 0);
        let memory = cx.memory_mut();
        memory.end_jump();
        memory.wall_memory = 0;
        (memory.dashes_used, memory.scratch.x) = (memory.dashes_used.saturating_add(1), speed);
    }

    fn execute(&self, cx: &mut Context<X>) {
        let keys = cx.keys::<Dash>();
        let (freeze, length, hang) =
            (cx.ticks(keys.freeze_time), cx.ticks(keys.time).max(1), cx.ticks(keys.hang_time));
        if cx.has_turned_over() {
            cx.memory_mut().scratch *= -1.0;
        }
        let Some(tick) = cx.state_ticks().checked_sub(freeze) else {
            return cx.set_velocity(Vec2::ZERO);
        };
        if tick == 0 {
            set_off(cx);
        }
        if tick < length {
            follow_surface(cx, tick > 0);
            let [from, to] = [tick, tick + 1].map(|tick| f64::from(tick) / f64::from(length));
            let velocity = cx.memory().scratch * (keys.speed * mean_of(&keys.curve, from, to));
            set_own_velocity(cx, velocity);
            cx.nudge(velocity * extra_time(cx, keys.time));
            cx.slip_round_corners(keys.corner_correction);
        } else {
            if tick == length {
                slow_down(cx);
            }
            let (left, before) =
                (f64::from(hang.saturating_sub(tick - length).max(1)), cx.rise_speed());
            let after = before * (1.0 - 1.0 / left);
            set_own_velocity(cx, vec2(cx.velocity().x, after));
            cx.nudge((
                0.0,
                (before + after) / 2.0 * keys.hang_time / f64::from(hang.max(1)) - after * cx.dt(),
            ));
            cx.run(cx.running_speed());
        }
        if tick >= length.saturating_add(hang) - 1 || cx.state_ticks() == u16::MAX {
            cx.finish();
        }
    }

    fn exit(&self, cx: &mut Context<X>) {
        let keys = cx.keys::<Dash>();
        if cx.is_finished() && !cx.was_launched() && cx.ticks(keys.hang_time) == 0 {
            slow_down(cx);
        }
        cx.remember(COOLDOWN, cx.ticks(keys.cooldown));
        cx.remember(REGEN, cx.ticks(keys.regen_time));
    }
}

fn set_off<X>(cx: &mut Context<X>) {
    let keys = cx.keys::<Dash>();
    let aim = if keys.aimed { cx.aim() } else { Vec2::ZERO };
    let wishes = [aim, cx.digital_direction().normalize_or_zero(), vec2(cx.facing(), 0.0)];
    let mut way = wishes.into_iter().find(|&way| way != Vec2::ZERO).unwrap_or(Vec2::X);
    cx.emit(Event::Dashed(cx.to_world(way)));
    cx.face(if way.x.abs() > ROUNDING { way.x } else { 0.0 });
    let before = cx.memory().scratch.x / max(keys.speed, ROUNDING);
    if keys.keep_speed && before * way.x > 0.0 && before.abs() > way.x.abs() {
        way.x = before;
    }
    if way.y > 0.0 {
        let in_world = cx.to_world(way);
        cx.leave_ground();
        way = cx.to_local(in_world);
    }
    cx.memory_mut().scratch = way;
    cx.remember(DOWNWARD, (way.y < 0.0).into());
}

/// A dash that meets the ground goes on along it, and one that leaves a loop flies the way it left.
fn follow_surface<X>(cx: &mut Context<X>, has_moved: bool) {
    let (way, heading) = (cx.memory().scratch, cx.velocity().normalize_or_zero());
    if cx.is_grounded() && way.y < 0.0 {
        cx.memory_mut().scratch = vec2(way.x * cx.keys::<Dash>().slide_boost, 0.0);
    } else if has_moved && cx.keys::<Momentum>().follow_ground {
        let caught = cx.is_grounded() && way.y > 0.0;
        let left = !cx.is_grounded() && way.y == 0.0 && heading != Vec2::ZERO;
        if caught || left {
            cx.memory_mut().scratch = heading * way.length();
        }
    }
}

fn slow_down<X>(cx: &mut Context<X>) {
    let keys = cx.keys::<Dash>();
    let last_tick = mean_of(&keys.curve, 1.0 - 1.0 / f64::from(cx.ticks(keys.time).max(1)), 1.0);
    let mut velocity = vec2(cx.velocity().x, cx.rise_speed());
    velocity *= if last_tick > 0.0 { on_curve(&keys.curve, 1.0) / last_tick } else { 1.0 };
    if cx.recall(DOWNWARD) == 0 {
        velocity *= min(keys.end_speed / max(velocity.length(), ROUNDING), 1.0);
        velocity.y *= if velocity.y > 0.0 { keys.end_rise } else { 1.0 };
    }
    set_own_velocity(cx, velocity);
}

/// A dash from a lift goes along with the lift.
fn set_own_velocity<X>(cx: &mut Context<X>, velocity: Vec2) {
    cx.set_velocity(velocity + Vec2::Y * (cx.velocity().y - cx.rise_speed()));
}

/// The curve's exact mean between two times.
fn mean_of(curve: &[Vec2], from: f64, to: f64) -> f64 {
    let bends = curve.iter().map(|point| point.x).filter(|&time| time > from && time < to);
    let (area, _) = bends.chain([to]).fold((0.0, from), |(area, last), time| {
        (area + on_curve(curve, (last + time) / 2.0) * ((time - last) / (to - from)), time)
    });
    area
}

fn on_curve(curve: &[Vec2], time: f64) -> f64 {
    let next = curve.partition_point(|point| point.x < time);
    match (next.checked_sub(1).map(|last| curve[last]), curve.get(next)) {
        (Some(last), Some(next)) => {
            last.y + (next.y - last.y) * (time - last.x) / (next.x - last.x)
        }
        (Some(only), None) | (None, Some(&only)) => only.y,
        (None, None) => 1.0,
    }
}

fn starts<X>(cx: &Context<X>) -> bool {
    cx.recall(BUFFER) > 0 && cx.recall(COOLDOWN) == 0 && {
        let keys = cx.keys::<Dash>();
        cx.memory().dashes_used < keys.charges
            && (cx.state() != S::DASH || cx.ticks(keys.cooldown) == 0)
    }
}

/// Whether the freeze is over and the dash is not.
fn is_under_way<X>(cx: &Context<X>) -> bool {
    !cx.is_finished() && cx.state_ticks() > cx.ticks(cx.keys::<Dash>().freeze_time)
}

/// A long, low jump out of a dash along the ground.
fn jump_out<X>(cx: &mut Context<X>) {
    let keys = cx.keys::<Dash>();
    let low = (cx.recall(DOWNWARD) != 0 || cx.digital_direction().y < 0.0)
        && keys.crouch_jump_velocity != Vec2::ZERO;
    let launch = if low { keys.crouch_jump_velocity } else { keys.jump_velocity };
    cx.face(cx.steering());
    cx.set_velocity((cx.facing() * launch.x, 0.0));
    cx.jump(JumpKind::Dash, launch.y, cx.keys::<Jump>().hold_time);
}

#[inline(never)]
fn regenerate<X>(cx: &mut Context<X>) {
    let (keys, dashing) = (cx.keys::<Dash>(), cx.state() == StateId::DASH);
    let too_soon = dashing && !cx.has_lasted(keys.freeze_time + keys.refill_delay);
    if keys.regen_on_ground && (cx.is_grounded() || cx.state() == StateId::SWIM) && !too_soon {
        cx.memory_mut().dashes_used = 0;
    } else if keys.regen_time > 0.0 && !dashing && cx.recall(REGEN) == 0 {
        cx.memory_mut().dashes_used -= 1;
        cx.remember(REGEN, if cx.memory().dashes_used > 0 { cx.ticks(keys.regen_time) } else { 0 });
    }
}

fn jumps_out<X>(cx: &Context<X>) -> bool {
    jump::from_ground(cx) && is_under_way(cx) && cx.keys::<Dash>().jump_velocity != Vec2::ZERO
}

fn kicks_off<X>(cx: &Context<X>) -> bool {
    (cx.is_finished() || is_under_way(cx)) && wall_jump::starts(cx)
}

/// A wall jump out of an upward dash has speeds of its own.
fn kick_off<X>(cx: &mut Context<X>) {
    let keys = cx.keys::<Dash>();
    let upward = cx.velocity().y > 0.0 && cx.velocity().x.abs() < NEGLIGIBLE;
    if upward && keys.wall_jump_velocity != Vec2::ZERO {
        wall_jump::kick_off(cx, keys.wall_jump_velocity, keys.wall_jump_hold_time);
    }
}
