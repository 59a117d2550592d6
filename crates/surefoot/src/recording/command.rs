//! What a game does between ticks, as data. Stored recordings hold these by their place in each
//! enum, so new variants go at the end.

use serde::{Deserialize, Serialize, Serializer};

use crate::{
    Abilities, Character, Controller, Error, Handle, Modifier, Object, StateId, Tag, TileKind,
    TilesHandle, Vec2, World,
};

/// A call to one of [`Character`]'s methods, as data, so that it can be recorded and replayed.
///
/// ```
#[doc = scene!()]
/// recording::Order::SetFacing(-1).apply(&controller, &world, &mut hero)?;
/// assert_eq!(hero.facing(), -1);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// [`Character::teleport`].
    Teleport(Vec2),
    /// [`Character::set_velocity`].
    SetVelocity(Vec2),
    /// [`Character::add_impulse`].
    AddImpulse(Vec2),
    /// [`Character::set_force`].
    SetForce(Vec2),
    /// [`Character::set_gravity_direction`].
    SetGravityDirection(Option<Vec2>),
    /// [`Character::set_facing`].
    SetFacing(i8),
    /// [`Character::set_layer`].
    SetLayer(u8),
    /// [`Character::enter`].
    Enter(StateId),
    /// [`Character::hurt`], with the knockback.
    Hurt(Vec2),
    /// [`Character::lock_input`], with the seconds.
    LockInput(#[serde(serialize_with = "finite")] f64),
    /// [`Character::walk_to`].
    WalkTo(Vec2),
    /// [`Character::refill_dashes`].
    RefillDashes,
    /// [`Character::refill_jumps`].
    RefillJumps,
    /// [`Character::refill_stamina`].
    RefillStamina,
    /// [`Character::unlock`].
    Unlock(Abilities),
    /// [`Character::lose`].
    Lose(Abilities),
    /// [`Character::modify`], with the factor and the seconds.
    Modify(Modifier, f64, #[serde(serialize_with = "finite")] f64),
    /// [`Character::pass_through`].
    PassThrough(Option<Handle>),
    /// [`Controller::choose_movement_set`].
    ChooseMovementSet(Option<String>),
    /// [`Controller::respawn`], with the feet and the physics layer.
    Respawn(Vec2, u8),
}

/// JSON has no infinity, and the largest number of seconds lasts as long.
fn finite<S: Serializer>(seconds: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(if *seconds == f64::INFINITY { f64::MAX } else { *seconds })
}

impl Order {
    /// Makes the call.
    ///
    /// # Errors
    ///
    /// Those of the method that it stands for.
    pub fn apply<X: Copy>(
        &self,
        controller: &Controller<X>,
        world: &World,
        character: &mut Character<X>,
    ) -> Result<(), Error> {
        match *self {
            Self::Teleport(feet) => character.teleport(feet)?,
            Self::SetVelocity(velocity) => character.set_velocity(velocity)?,
            Self::AddImpulse(impulse) => character.add_impulse(impulse)?,
            Self::SetForce(force) => character.set_force(force)?,
            Self::SetGravityDirection(down) => character.set_gravity_direction(down)?,
            Self::SetFacing(facing) => character.set_facing(facing),
            Self::SetLayer(layer) => character.set_layer(layer)?,
            Self::Enter(state) => character.enter(state),
            Self::Hurt(knockback) => drop(character.hurt(knockback)?),
            Self::LockInput(seconds) => character.lock_input(seconds)?,
            Self::WalkTo(point) => character.walk_to(point)?,
            Self::RefillDashes => character.refill_dashes(),
            Self::RefillJumps => character.refill_jumps(),
            Self::RefillStamina => character.refill_stamina(),
            Self::Unlock(abilities) => character.unlock(abilities),
            Self::Lose(abilities) => character.lose(abilities),
            Self::Modify(what, factor, seconds) => character.modify(what, factor, seconds)?,
            Self::PassThrough(solid) => character.pass_through(solid),
            Self::ChooseMovementSet(ref name) => {
                controller.choose_movement_set(character, name.as_deref())?;
            }
            Self::Respawn(feet, layer) => controller.respawn(world, character, feet, layer)?,
        }
        Ok(())
    }
}

/// A call to one of [`World`]'s methods, as data, so that it can be recorded and replayed.
///
/// ```
#[doc = scene!()]
/// use surefoot::recording::Edit;
///
/// let block = Object::solid(Shape::rect((64.0, 16.0), (80.0, 32.0)));
/// let added = Edit::Add(block.into()).apply(&mut world)?;
/// assert!(added.is_some());
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Edit {
    /// [`World::add`].
    Add(Box<Object>),
    /// [`World::remove`].
    Remove(Handle),
    /// [`World::set_enabled`].
    SetEnabled(Handle, bool),
    /// [`World::set_tile`].
    SetTile(TilesHandle, [i32; 2], Option<TileKind>),
    /// [`World::place`], with the offset and the degrees.
    Place(Handle, Vec2, f64),
    /// [`World::warp`], with the offset and the degrees.
    Warp(Handle, Vec2, f64),
    /// [`World::set_signal`].
    SetSignal(Tag, bool),
    /// [`World::set_keys`].
    SetKeys(Tag, u32),
}

impl Edit {
    /// Makes the call. Gives the handle of an object that was added.
    ///
    /// # Errors
    ///
    /// Those of the method that it stands for.
    pub fn apply(&self, world: &mut World) -> Result<Option<Handle>, Error> {
        match *self {
            Self::Add(ref object) => return world.add((**object).clone()).map(Some),
            Self::Remove(handle) => world.remove(handle)?,
            Self::SetEnabled(handle, enabled) => world.set_enabled(handle, enabled)?,
            Self::SetTile(tiles, cell, kind) => world.set_tile(tiles, cell, kind)?,
            Self::Place(handle, offset, degrees) => world.place(handle, offset, degrees)?,
            Self::Warp(handle, offset, degrees) => world.warp(handle, offset, degrees)?,
            Self::SetSignal(name, on) => world.set_signal(name, on)?,
            Self::SetKeys(name, count) => world.set_keys(name, count)?,
        }
        Ok(None)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Command {
    /// With no place, at the world's spawn point.
    Spawn(Option<Vec2>),
    Order(usize, Order),
    Edit(Edit),
}
