//! A character in the middle of a tick: what a state reads, and the simple things that it sets.

use std::cell::RefCell;

use arrayvec::ArrayVec;

use super::{Memory, SetRule, StateId};
use crate::character::Status;
use crate::math::{max, sign};
use crate::mover::Mover;
use crate::tuning::Prepared;
use crate::{
    Abilities, Body, Buttons, Character, Event, Gizmo, Handle, MAX_SPEED, Tuning, Vec2, World,
};

/// What a step shares with every other.
pub(crate) struct Scene<'a> {
    pub world: &'a World,
    /// The tuning, and then each of its sets.
    pub values: &'a [Prepared],
    pub set_rules: &'a [SetRule],
    pub gizmos: Option<&'a RefCell<Vec<Gizmo>>>,
}

/// A character in the middle of a tick, as its states and transitions see it.
///
/// Velocities, moves and directions are in the character's own frame, so that a state works under
/// any gravity: y is against gravity and x is to the right of that. On the ground, x is the speed
/// along the ground. Only what says "world" is not in that frame.
///
/// ```
/// use surefoot::machine::Context;
///
/// /// Falls slowly while `up` is held.
/// fn float(cx: &mut Context) {
///     cx.steer(1.0);
///     cx.fall_by(0.5, 40.0);
///     if cx.is_grounded() || !cx.held(surefoot::Buttons::UP) {
///         cx.finish();
///     }
/// }
/// ```
pub struct Context<'a, X = ()> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) character: &'a mut Character<X>,
    pub(super) mover: Mover<'a>,
    pub(super) events: &'a mut ArrayVec<Event, 32>,
    pub(super) push: &'a mut Option<(Handle, Vec2)>,
    pub(super) values: &'a Prepared,
    pub(super) abilities: Abilities,
    pub(super) previous_state: StateId,
    /// The body as the last tick left it, or as the game placed it.
    pub(super) start: Body,
    /// What zones and modifiers multiply gravity by.
    pub(super) gravity_factor: f64,
    pub(super) pressed: Buttons,
    pub(super) direction: Vec2,
    pub(super) aim: Vec2,
    pub(super) velocity: Vec2,
    /// The world velocity of what it stood on or held when the tick began.
    pub(super) platform: Option<Vec2>,
    /// How far that has carried it already, in the world.
    pub(super) carried: Vec2,
    /// The sideways speed that it keeps from a platform.
    pub(super) drift: f64,
    pub(super) plan: Plan,
}

/// What the state wants of this tick's move, beyond its velocity.
#[derive(Default)]
pub(super) struct Plan {
    /// Added to the velocity times the tick.
    pub extra: Vec2,
    pub never_lands: bool,
    pub corner_correction: f64,
    pub lands_within: f64,
}

impl<'a, X> Context<'a, X> {
    /// The tuning in force, with the current movement set applied.
    #[inline]
    pub fn tuning(&self) -> &'a Tuning {
        &self.values.tuning
    }

    /// The world.
    #[inline]
    pub fn world(&self) -> &'a World {
        self.scene.world
    }

    /// The length of a tick, in seconds.
    #[inline]
    pub fn dt(&self) -> f64 {
        self.values.dt
    }

    /// Seconds as the nearest whole number of ticks.
    #[inline]
    pub fn ticks(&self, seconds: f64) -> u16 {
        self.values.ticks(seconds)
    }

    /// The strength of gravity here, in px/s².
    #[inline]
    pub fn gravity(&self) -> f64 {
        self.values.gravity * self.gravity_factor
    }

    /// The game's own data.
    pub fn data(&self) -> &X {
        &self.character.data
    }

    /// The game's own data, to change.
    pub fn data_mut(&mut self) -> &mut X {
        &mut self.character.data
    }

    /// The timers and counters of the built-in moves.
    #[inline]
    pub fn memory(&self) -> &Memory {
        &self.character.memory
    }

    /// The same, to change.
    #[inline]
    pub fn memory_mut(&mut self) -> &mut Memory {
        &mut self.character.memory
    }

    /// The current state.
    #[inline]
    pub fn state(&self) -> StateId {
        self.character.state
    }

    /// While a state is entered, the one that was left.
    pub fn previous_state(&self) -> StateId {
        self.previous_state
    }

    /// How many ticks the state has run before this one.
    #[inline]
    pub fn state_ticks(&self) -> u16 {
        self.character.age
    }

    /// Whether the state has run for `seconds`.
    #[inline]
    pub fn has_lasted(&self, seconds: f64) -> bool {
        self.state_ticks() >= self.ticks(seconds)
    }

    /// Says that the state is over. From the next tick the table's rows for finished states take
    /// the character on: to running, falling, a buffered jump, or whatever fits.
    pub fn finish(&mut self) {
        self.character.status |= Status::FINISHED;
    }

    /// Whether the state is over.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.character.status.contains(Status::FINISHED)
    }

    /// Whether a spring or the game has just set the velocity, which a state's exit should keep.
    #[inline]
    pub fn was_launched(&self) -> bool {
        self.character.status.contains(Status::KICKED)
    }

    /// Whether all of these moves are on for this character.
    #[inline]
    pub fn can(&self, abilities: Abilities) -> bool {
        self.abilities.contains(abilities)
    }

    /// Whether all of these buttons are held.
    #[inline]
    pub fn held(&self, buttons: Buttons) -> bool {
        self.character.held.contains(buttons)
    }

    /// Whether any of these buttons is held and was not in the tick before.
    #[inline]
    pub fn pressed(&self, buttons: Buttons) -> bool {
        self.pressed.intersects(buttons)
    }

    /// The direction held, by buttons or stick, each axis from -1 to 1.
    #[inline]
    pub fn direction(&self) -> Vec2 {
        self.direction
    }

    /// The direction held as one of eight: each axis is -1, 0 or 1.
    #[inline]
    pub fn digital_direction(&self) -> Vec2 {
        Vec2::new(crate::input::digital(self.direction.x), crate::input::digital(self.direction.y))
    }

    /// The sideways input that may move the character: 0 while steering is locked or off.
    #[inline]
    pub fn steering(&self) -> f64 {
        if self.can(Abilities::MOVE) && self.memory().steering_lock == 0 {
            self.direction.x
        } else {
            0.0
        }
    }

    /// The side that is steered to: 1, -1, or 0. A stick that only leans a little holds neither.
    #[inline]
    pub fn held_side(&self) -> f64 {
        if self.steering().abs() < 0.3 { 0.0 } else { sign(self.steering()) }
    }

    /// The unit vector toward the pointer, or zero.
    pub fn aim(&self) -> Vec2 {
        self.to_local(self.aim.normalize_or_zero())
    }

    /// 1 if it faces right, -1 if left.
    #[inline]
    pub fn facing(&self) -> f64 {
        self.character.facing.into()
    }

    /// Faces the way of `side`'s sign. 0 changes nothing.
    #[inline]
    pub fn face(&mut self, side: f64) {
        if sign(side) != 0.0 {
            self.character.facing = sign(side) as i8;
        }
    }

    /// The body, in the world.
    #[inline]
    pub fn body(&self) -> Body {
        self.mover.body
    }

    /// The physics layer.
    pub fn layer(&self) -> u8 {
        self.mover.rules.layers.0.trailing_zeros() as u8
    }

    /// Whether it stands on something.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.mover.ground.is_some()
    }

    /// Whether the middle of the body is in water.
    #[inline]
    pub fn is_in_water(&self) -> bool {
        self.character.is_in_water()
    }

    /// Whether a wall stopped its latest move.
    pub fn is_at_wall(&self) -> bool {
        self.character.status.contains(Status::AT_WALL)
    }

    /// The unit vector against gravity, in the world.
    pub fn sky(&self) -> Vec2 {
        self.mover.rules.sky
    }

    /// A world direction in the character's frame.
    #[inline]
    pub fn to_local(&self, direction: Vec2) -> Vec2 {
        direction.to_local(self.mover.stance)
    }

    /// A direction of the character's frame in the world.
    #[inline]
    pub fn to_world(&self, direction: Vec2) -> Vec2 {
        direction.to_world(self.mover.stance)
    }

    /// Its own velocity, in px/s.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Sets the velocity for this tick's move. One that points up leaves the ground, and one that
    /// is not finite is ignored.
    #[inline]
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) {
        let mut velocity = velocity.into();
        if !velocity.within(f64::MAX) {
            return;
        }
        if self.is_grounded() && velocity.y > 0.0 {
            velocity = self.to_world(velocity).to_local(self.mover.rules.sky);
            self.leave_ground();
        } else if self.is_grounded() {
            velocity.y = 0.0;
        }
        self.velocity = velocity.limited(MAX_SPEED);
    }

    /// Adds to this tick's move, in pixels, without changing the velocity. It is swept like the rest.
    pub fn nudge(&mut self, by: impl Into<Vec2>) {
        let by = by.into();
        if by.within(MAX_SPEED) {
            self.plan.extra += by;
        }
    }

    /// Holds on to the solid on `side` for this tick, so that the character moves with it.
    pub fn hold_on(&mut self, side: f64) {
        self.character.memory.grip = sign(side) as i8;
    }

    /// Drops the sideways speed that it has kept from a platform or a conveyor.
    pub fn shed_platform_speed(&mut self) {
        (self.platform, self.drift) = (None, 0.0);
    }

    /// Lets this tick's move pass down through one-ways.
    pub fn pass_one_ways(&mut self) {
        self.mover.rules.one_ways = false;
    }

    /// Makes this tick's move slide along the ground instead of landing on it.
    pub fn stay_airborne(&mut self) {
        self.plan.never_lands = true;
    }

    /// Makes the character land after this tick's move if there is ground this near below.
    pub fn land_within(&mut self, distance: f64) {
        self.plan.lands_within = crate::math::clamp(distance, 0.0, MAX_SPEED);
    }

    /// Lets this tick's move slip round any corner that it hits by at most `distance`.
    pub fn slip_round_corners(&mut self, distance: f64) {
        self.plan.corner_correction =
            crate::math::clamp(max(distance, self.plan.corner_correction), 0.0, MAX_SPEED);
    }

    /// Reports an event of this tick.
    #[inline]
    pub fn emit(&mut self, event: Event) {
        self.events.try_push(event).ok();
    }

    #[inline]
    pub(super) fn draw(&self, gizmo: impl FnOnce() -> Gizmo) {
        if let Some(gizmos) = self.scene.gizmos {
            gizmos.borrow_mut().push(gizmo());
        }
    }

    /// Sets a status, and gives whether it has just begun.
    #[inline]
    pub(super) fn begins(&mut self, status: Status, holds: bool) -> bool {
        let held = self.character.status.contains(status);
        self.character.status.set(status, holds);
        holds && !held
    }
}

impl<X> std::fmt::Debug for Context<'_, X> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Context")
            .field("state", &self.character.state)
            .field("velocity", &self.velocity)
            .finish_non_exhaustive()
    }
}
