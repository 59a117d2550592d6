//! A character in the middle of a tick: what a state reads, and the simple things that it sets.

use std::cell::RefCell;

use super::support::Support;
use super::travel::Plan;
use super::{Group, Prepared, SetRule, Shared};
use crate::character::{Memory, Number, Slot, StateId, Status};
use crate::event::Events;
use crate::math::sign;
use crate::mover::Mover;
use crate::{Abilities, Body, Buttons, Character, Event, Gizmo, Handle, MAX_SPEED, Vec2, World};

/// What a step is given.
pub(crate) struct Scene<'a> {
    pub world: &'a World,
    /// The tuning, and then each of its sets.
    pub values: &'a [Prepared],
    pub set_rules: &'a [SetRule],
    /// The solids that are not there for this character.
    pub ignored: &'a [Handle],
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
    pub(super) events: &'a mut Events,
    pub(super) push: &'a mut Option<(Handle, Vec2)>,
    pub(super) values: &'a Prepared,
    pub(super) abilities: Abilities,
    pub(super) previous_state: StateId,

    /// What zones and modifiers multiply gravity by.
    pub(super) gravity_factor: f64,
    pub(super) pressed: Buttons,
    pub(super) direction: Vec2,
    pub(super) aim: Vec2,
    pub(super) velocity: Vec2,
    pub(super) support: Option<Support>,
    /// How far the world's own move has carried and pushed the body in this tick.
    pub(super) displaced: Vec2,
    /// How that differs from its support's own move.
    pub(super) pushed: Vec2,
    pub(super) turned_over: bool,
    pub(super) plan: Plan,
}

impl<'a, X> Context<'a, X> {
    /// A group of the keys in force, with the current movement set applied, such as
    /// [`Run`](crate::tuning::Run).
    #[inline]
    pub fn keys<G: Group>(&self) -> &'a G {
        G::of(self.values)
    }

    #[inline]
    pub(super) fn shared(&self) -> &'a Shared {
        &self.values.shared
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

    /// The timers and counters that moves share.
    #[inline]
    pub fn memory(&self) -> &Memory {
        &self.character.memory
    }

    /// The same, to change.
    #[inline]
    pub fn memory_mut(&mut self) -> &mut Memory {
        &mut self.character.memory
    }

    #[inline]
    pub(crate) fn recall<T: Number>(&self, slot: Slot<T>) -> T {
        self.character.memory.get(slot)
    }

    #[inline]
    pub(crate) fn remember<T: Number>(&mut self, slot: Slot<T>, value: T) {
        self.character.memory.set(slot, value);
    }

    /// Whether all of these moves are on for this character.
    #[inline]
    pub fn can(&self, abilities: Abilities) -> bool {
        self.abilities.contains(abilities)
    }

    #[inline]
    pub(crate) fn abilities(&self) -> Abilities {
        self.abilities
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
    pub fn gravity_up(&self) -> Vec2 {
        self.mover.rules.gravity_up
    }

    /// A world direction in the character's frame.
    #[inline]
    pub fn to_local(&self, direction: Vec2) -> Vec2 {
        direction.to_local(self.mover.floor_up)
    }

    /// A direction of the character's frame in the world.
    #[inline]
    pub fn to_world(&self, direction: Vec2) -> Vec2 {
        direction.to_world(self.mover.floor_up)
    }

    /// Its own velocity, in px/s: relative to its support, or in the air to the sideways speed that it
    /// has kept from one.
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
            velocity = self.to_world(velocity).to_local(self.mover.rules.gravity_up);
            self.leave_ground();
        } else if self.is_grounded() {
            velocity.y = 0.0;
        }
        self.velocity = velocity.limited(MAX_SPEED);
    }

    /// Reports an event of this tick.
    #[inline]
    pub fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    #[inline]
    pub(crate) fn events(&self) -> &[Event] {
        self.events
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
