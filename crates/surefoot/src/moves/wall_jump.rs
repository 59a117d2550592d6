//! Jumping off a wall, and straight up one that is held.

use super::prelude::*;
use super::wall::{self, Wall};
use super::{air, jump};

group! {
    /// The wall jump.
    wall_jump: WallJump {
        /// Its outward and upward speed.
        velocity: Vec2 = vec2(150.0, 300.0), Speed SPEED;
        /// Whether a wall behind the character counts too.
        both_sides: bool = true;
        /// For this long after the jump, steering cannot change the outward speed.
        force_time: f64 = 0.0, Time TIME;
        /// Whether `force_time` also applies to a jump with no direction held.
        force_neutral: bool = true;
        /// For this long the upward speed is kept up, as with `jump.hold_time`.
        hold_time: f64 = 0.0, Time TIME;
        /// After the force, steering comes back gradually over this time.
        control_time: f64 = 0.2, Time TIME;
        /// The top speed of steering during it, as a multiple of that in the air.
        steer_factor: f64 = 1.0, None FACTOR;
        /// Below this upward speed, once the force is over, the state ends.
        end_speed: f64 = 0.0, Speed SPEED;
        /// The least time between wall jumps.
        cooldown: f64 = 0.0, Time TIME;
        /// It is still possible this long after leaving a wall.
        coyote_time: f64 = 0.0, Time TIME;
        /// Whether it needs the direction toward the wall held.
        needs_input: bool = false;
        /// Multiplies the upward speed again for each further jump in a row off a wall on the same
        /// side. Below 1, one wall cannot be climbed for ever.
        repeat_factor: f64 = 1.0, None SHARE;
    }
}

impl StateId {
    /// The rise of a wall jump.
    pub const WALL_JUMP: Self = Self(15);
}

const COOLDOWN: Slot<u16> = Slot::at(8);
/// Holding away from the wall turns a climbing jump into a wall jump.
const REFUND: Slot<u16> = Slot::at(12);
/// How many jumps in a row were off a wall on the right or, if negative, on the left.
const REPEATS: Slot<i8> = Slot::at(26);

pub(super) struct Description;

impl<X: 'static> Move<X> for Description {
    fn name(&self) -> &'static str {
        "wall_jump"
    }

    fn abilities(&self) -> Abilities {
        Abilities::WALL_JUMP | Abilities::WALL_GRAB | Abilities::WALL_CLIMB
    }

    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error> {
        machine.reserve(COOLDOWN.bytes() | REFUND.bytes() | REPEATS.bytes());
        machine.put_state(S::WALL_JUMP, WallJumping);
        let spent = |cx: &Context<X>| jump::is_spent(cx, cx.keys::<WallJump>().end_speed);
        let from = free() | States::WALL | S::ROLL | S::LEDGE_HANG;
        #[rustfmt::skip]
        machine.add_rows([
            (70, Row::new(States::AIR | States::WALL, S::JUMP, "jumped up the wall", jumps_up).needing(Abilities::JUMP).then(jump_up).again().cued(Cues::JUMP)),
            (100, Row::new(from, S::WALL_JUMP, "jump pressed at a wall", starts).needing(Abilities::WALL_JUMP).again().cued(Cues::JUMP)),
            (240, Row::new(S::WALL_JUMP, S::RISE, "the jump is spent", move |cx| air::is_rising(cx) && spent(cx))),
            (250, Row::new(S::WALL_JUMP, S::FALL, "past the top", spent)),
        ]);
        Ok(())
    }

    #[inline(always)]
    fn upkeep(&self, cx: &mut Context<X>) {
        if cx.is_grounded() || matches!(cx.state(), S::LADDER | S::SWIM) {
            cx.remember(REPEATS, 0);
        }
        let side = f64::from(cx.recall(wall::SIDE));
        if cx.recall(REFUND) > 0 && cx.state() == S::JUMP && cx.held_side() * side < 0.0 {
            cx.remember(REFUND, 0);
            let share = count_repeat(cx, side);
            // A repeat gives nothing back, or this would climb one wall for free.
            if share == 1.0 {
                wall::tire(cx, -cx.keys::<Wall>().climb_jump_cost);
            }
            let lost = max(cx.rise_speed(), 0.0) * (1.0 - share);
            cx.set_velocity((-side * cx.keys::<WallJump>().velocity.x, cx.velocity().y - lost));
        }
        let remembers = || cx.can(Abilities::WALL_JUMP) && cx.keys::<WallJump>().coyote_time > 0.0;
        if cx.is_at_wall() && !cx.is_grounded() && remembers() && cx.wall(cx.facing()).is_some() {
            wall::remember(cx);
        }
    }

    fn on_event(&self, cx: &mut Context<X>, event: &Event) {
        if matches!(event, Event::StateChanged(change) if change.from == "jump" && change.cause != "jumped up the wall")
        {
            cx.remember(REFUND, 0);
        } else if is_a_spring(event) {
            cx.remember(REPEATS, 0);
        }
    }

    fn widen(&self, at: &Situation<X>, envelope: &mut Envelope) {
        let keys = at.keys::<WallJump>();
        // It may go on rising for the coyote time before it jumps.
        let late = keys.coyote_time * max(keys.velocity.y, at.values.jump_speed);
        let rise = at.rise_from(keys.velocity.y, keys.hold_time);
        envelope.allow_wall_takeoff(max(rise, at.jump_rise()) + late);
        envelope.allow_speed(keys.velocity.x);
        envelope.allow_speed(at.top_speed() * keys.steer_factor);
        envelope.hover += keys.coyote_time + keys.hold_time;
    }

    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input)) {
        let is_near = !at.walls.is_empty() || at.character.memory().get(wall::COYOTE) > 1;
        if is_near && at.can(Abilities::WALL_JUMP) && !at.character.held().contains(Buttons::JUMP) {
            at.offer_steering(Buttons::JUMP, offer);
        }
    }

    fn search_key(&self, at: &Situation<X>) -> u64 {
        let memory = at.character.memory();
        let flags = [
            at.detail > 0 && memory.forced > 0,
            at.detail > 1 && at.character.facing() > 0,
            at.detail > 2 && memory.get(wall::COYOTE) > 1,
        ];
        packed([packed(flags.map(u64::from)), memory.get(REPEATS).clamp(-2, 2) as u8 as u64])
    }

    fn gauges(&self, at: &Situation<X>, show: &mut dyn FnMut(&'static str, f64)) {
        show("wall coyote (s)", at.seconds(at.character.memory().get(wall::COYOTE)));
    }
}

struct WallJumping;

impl<X> State<X> for WallJumping {
    fn name(&self) -> &'static str {
        "wall_jump"
    }

    fn survives_a_shove(&self) -> bool {
        true
    }

    fn enter(&self, cx: &mut Context<X>) {
        let keys = cx.keys::<WallJump>();
        if !cx.has_jumped() {
            kick_off(cx, keys.velocity, keys.hold_time);
        }
    }

    fn execute(&self, cx: &mut Context<X>) {
        cx.keep_jumping(cx.keys::<Jump>().min_time);
        cx.steer(cx.keys::<WallJump>().steer_factor);
        cx.fall();
    }
}

pub(super) fn starts<X>(cx: &Context<X>) -> bool {
    cx.memory().jump_buffer > 0
        && cx.recall(COOLDOWN) == 0
        && !cx.is_grounded()
        && to_jump_from(cx)
            .is_some_and(|side| cx.held_side() == side || !cx.keys::<WallJump>().needs_input)
}

/// Jumps at `velocity`, outward and upward.
pub(super) fn kick_off<X>(cx: &mut Context<X>, velocity: Vec2, hold_time: f64) {
    let (keys, side) = (cx.keys::<WallJump>(), to_jump_from(cx).unwrap_or(cx.facing()));
    if let Some(wall) = cx.wall(side) {
        cx.push_off(&wall.contact);
    }
    let speed = velocity.y * count_repeat(cx, side);
    cx.jump(JumpKind::Wall, speed, hold_time);
    let forced = if keys.force_neutral || cx.held_side() != 0.0 { keys.force_time } else { 0.0 };
    cx.force_steering(-side * velocity.x, forced, keys.control_time);
    cx.face(-side);
    cx.remember(COOLDOWN, cx.ticks(keys.cooldown));
    wall::let_go(cx, side);
}

/// Counts a jump off the wall on `side`, and gives the share of its upward speed that it has.
fn count_repeat<X>(cx: &mut Context<X>, side: f64) -> f64 {
    let (side, factor) = (side as i8, cx.keys::<WallJump>().repeat_factor);
    let before = cx.recall(REPEATS).saturating_mul(side).max(0);
    if factor < 1.0 {
        cx.remember(REPEATS, before.saturating_add(1) * side);
    }
    libm::pow(factor, before.into())
}

/// The side of the wall that a wall jump would leave: the nearer one, or the one just left.
fn to_jump_from<X>(cx: &Context<X>) -> Option<f64> {
    let distance = |side: f64| cx.wall(side).map(|wall| wall.distance);
    let behind = cx.keys::<WallJump>().both_sides.then(|| distance(-cx.facing())).flatten();
    match (distance(cx.facing()), behind) {
        (Some(ahead), Some(behind)) if behind < ahead - 0.01 => Some(-cx.facing()),
        (Some(_), _) => Some(cx.facing()),
        (None, Some(_)) => Some(-cx.facing()),
        (None, None) => (cx.recall(wall::COYOTE) > 0 && cx.recall(wall::SIDE) != 0)
            .then(|| cx.recall(wall::SIDE).into()),
    }
}

pub(super) fn leans_away<X>(cx: &Context<X>) -> bool {
    cx.held_side() == -cx.facing() && cx.can(Abilities::WALL_JUMP)
}

/// Holding `grab` is enough, so that a quick second press does not kick off the wall.
fn jumps_up<X>(cx: &Context<X>) -> bool {
    let holding = wall::is_a_hold(cx.state());
    let reaches =
        || cx.held(Buttons::GRAB) && cx.can(Abilities::WALL_GRAB) && cx.wall(cx.facing()).is_some();
    jump::is_wanted(cx)
        && cx.keys::<Wall>().climb_jump
        && !leans_away(cx)
        && wall::has_stamina(cx, holding)
        && (holding || reaches())
}

fn jump_up<X>(cx: &mut Context<X>) {
    let keys = cx.keys::<Wall>();
    jump::take_off(cx, JumpKind::Climb);
    wall::tire(cx, keys.climb_jump_cost);
    cx.remember(REFUND, if cx.held_side() == 0.0 { cx.ticks(keys.refund_time) } else { 0 });
    wall::let_go(cx, cx.facing());
}
