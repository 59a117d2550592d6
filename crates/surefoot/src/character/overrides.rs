//! What a game can do to a character between ticks. All of it lives in the character, so it
//! snapshots and hashes like the rest.

use serde::{Deserialize, Serialize};

use super::{Hold, StateId, Status};
use crate::error::{check_point, check_range, check_vector};
use crate::hash::hash_of_numbers;
use crate::tolerance::NEGLIGIBLE;
use crate::{Abilities, Character, Error, Handle, Layers, MAX_SPEED, Vec2};

/// Something that can be multiplied for a while, as by speed shoes or low gravity.
///
/// ```
#[doc = scene!()]
/// hero.modify(Modifier::Speed, 2.0, 20.0)?; // twice as fast, for 20 seconds
/// assert_eq!(hero.modifier(Modifier::Speed), 2.0);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Modifier {
    /// Top speed and acceleration, on the ground and in the air.
    Speed,
    /// Gravity. Jumps keep their launch speed, so less gravity makes them higher.
    Gravity,
    /// The height of jumps.
    JumpHeight,
}

/// What the game has asked of a character. Narrow types keep the whole within 256 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overrides {
    pub force: [f32; 2],
    /// The direction of gravity, or zero for the tuning's.
    pub down: [f32; 2],
    pub gained: Abilities,
    pub lost: Abilities,
    /// The seconds left of each [`Modifier`](crate::Modifier).
    pub modifier_times: [f32; 3],
    /// Their factors, in thousandths.
    pub modifier_factors: [u16; 3],
    pub input_lock: f32,
    /// How far it still has to walk, to its own right.
    pub walk: f32,
    /// The handle of a solid that it passes through, plus one.
    pub own_solid: u32,
    /// The state to enter, plus one.
    pub state: u8,
    /// The movement set to use, counted from 1.
    pub set: u8,
}

impl<X> Character<X> {
    /// Puts its feet somewhere else, keeping its velocity. If that is inside a solid, the next
    /// step takes the shortest way out or reports [`Event::Stuck`](crate::Event::Stuck).
    ///
    /// # Errors
    ///
    /// If the place is NaN or past [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    pub fn teleport(&mut self, feet: impl Into<Vec2>) -> Result<(), Error> {
        let feet = check_point("the position", feet.into())?;
        if !self.status.contains(Status::TELEPORTED) {
            self.previous = self.position;
        }
        (self.position, self.carry) = (feet, Vec2::ZERO);
        self.status |= Status::TELEPORTED;
        // What it held is left behind.
        if std::mem::take(&mut self.memory.hold) != Hold::Nothing {
            self.status |= Status::FINISHED;
        }
        self.status -=
            Status::STUCK | Status::CRUSHED | Status::IN_HAZARD | Status::IN_GOAL | Status::OUTSIDE;
        Ok(())
    }

    /// Sets its own velocity, in px/s. That ends a dash or a hold on a wall, and a velocity away
    /// from the ground leaves it. Changing only the sideways part lets a jump go on.
    ///
    /// # Errors
    ///
    /// If a part is NaN or past [`MAX_SPEED`].
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<(), Error> {
        let velocity = check_vector("the velocity", velocity.into(), MAX_SPEED)?;
        self.status |= Status::KICKED;
        if (velocity - self.velocity).dot(self.up).abs() > NEGLIGIBLE {
            self.status |= Status::LIFTED;
        }
        self.velocity = velocity;
        Ok(())
    }

    /// Adds to its velocity, in px/s, as a blast would. Steering takes `run.shove_time` or more
    /// to overcome it.
    ///
    /// # Errors
    ///
    /// If a part is NaN or past [`MAX_SPEED`].
    pub fn add_impulse(&mut self, impulse: impl Into<Vec2>) -> Result<(), Error> {
        let impulse = check_vector("the impulse", impulse.into(), MAX_SPEED)?;
        self.set_velocity((self.velocity + impulse).limited(MAX_SPEED))?;
        self.status |= Status::SHOVED;
        Ok(())
    }

    /// Sets a constant acceleration, in px/s², that acts until it is set to zero.
    ///
    /// If friction is stronger than the sideways part, the character still drifts, at the speed
    /// that the force adds in `run.shove_time` seconds.
    ///
    /// # Errors
    ///
    /// If a part is NaN or past ten times [`MAX_SPEED`].
    pub fn set_force(&mut self, force: impl Into<Vec2>) -> Result<(), Error> {
        let force = check_vector("the force", force.into(), 10.0 * MAX_SPEED)?;
        self.overrides.force = [force.x as f32, force.y as f32];
        Ok(())
    }

    /// Sets the direction of this character's gravity. `None` goes back to the tuning's. Gravity
    /// zones override both.
    ///
    /// # Errors
    ///
    /// If a part is NaN or past [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    pub fn set_gravity_direction(&mut self, down: Option<Vec2>) -> Result<(), Error> {
        let down =
            check_point("the direction of gravity", down.unwrap_or_default())?.normalize_or_zero();
        self.overrides.down = [down.x as f32, down.y as f32];
        Ok(())
    }

    /// Turns it to its left if `facing` is negative, and otherwise to its right.
    pub fn set_facing(&mut self, facing: i8) {
        self.facing = if facing < 0 { -1 } else { 1 };
    }

    /// Moves it to a physics layer from 0 to 15.
    ///
    /// # Errors
    ///
    /// If there is no such layer.
    pub fn set_layer(&mut self, layer: u8) -> Result<(), Error> {
        check_range("the layer", layer.into(), 0.0, f64::from(Layers::COUNT - 1))?;
        self.layer = layer;
        self.status |= Status::UNSETTLED;
        Ok(())
    }

    /// Makes it enter a state on its next step, whatever the transitions say.
    pub fn enter(&mut self, state: StateId) {
        self.overrides.state = state.index().saturating_add(1);
    }

    /// Ignores the player's input for this long, as in a cutscene. Pass infinity to lock input
    /// until a later call with 0.
    ///
    /// # Errors
    ///
    /// If `seconds` is negative or NaN.
    pub fn lock_input(&mut self, seconds: f64) -> Result<(), Error> {
        self.overrides.input_lock = duration(seconds)?;
        Ok(())
    }

    /// Ignores the player and walks until its feet are level with `point`, or a wall stops it.
    ///
    /// ```
    #[doc = scene!()]
    /// hero.walk_to((90.0, 16.0))?;
    /// while hero.is_walking_to() {
    ///     controller.tick(&mut world, &mut hero, Input::NONE);
    /// }
    /// assert!((hero.position().x - 90.0).abs() < 1.0);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the place is NaN or past [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    pub fn walk_to(&mut self, point: impl Into<Vec2>) -> Result<(), Error> {
        self.overrides.walk =
            (check_point("the point", point.into())? - self.position).dot(self.up.right()) as f32;
        Ok(())
    }

    /// Whether it is still on its way after [`Self::walk_to`].
    pub fn is_walking_to(&self) -> bool {
        self.overrides.walk != 0.0
    }

    /// Turns abilities on for this character, even if its tuning has them off.
    pub fn unlock(&mut self, abilities: Abilities) {
        self.overrides.gained |= abilities;
        self.overrides.lost -= abilities;
    }

    /// Turns abilities off for this character, even if its tuning has them on.
    pub fn lose(&mut self, abilities: Abilities) {
        self.overrides.lost |= abilities;
        self.overrides.gained -= abilities;
    }

    /// Multiplies speed, gravity or jump height by `factor` for `seconds`, replacing any earlier
    /// factor for the same [`Modifier`]. The factor is from 0 to 50, in steps of 0.001. With
    /// infinite `seconds`, it lasts until the next call.
    ///
    /// # Errors
    ///
    /// If `factor` is out of that range, or `seconds` is negative or NaN.
    pub fn modify(&mut self, what: Modifier, factor: f64, seconds: f64) -> Result<(), Error> {
        let factor = check_range("the factor", factor, 0.0, 50.0)?;
        self.overrides.modifier_times[what as usize] = duration(seconds)?;
        self.overrides.modifier_factors[what as usize] = (factor * 1000.0 + 0.5) as u16;
        Ok(())
    }

    /// The factor in force: 1 unless [`Self::modify`] has set another.
    #[inline]
    pub fn modifier(&self, what: Modifier) -> f64 {
        let active = self.overrides.modifier_times[what as usize] > 0.0;
        if active {
            f64::from(self.overrides.modifier_factors[what as usize]) / 1000.0
        } else {
            1.0
        }
    }

    /// Its own solid, which it passes through: see [`Controller::make_solid`](crate::Controller::make_solid).
    pub fn solid(&self) -> Option<Handle> {
        self.overrides.own_solid.checked_sub(1).map(Handle)
    }

    /// Makes the character ignore one solid. Use it if the game moves a solid along with the
    /// character for others to stand on.
    pub fn pass_through(&mut self, solid: Option<Handle>) {
        self.overrides.own_solid = solid.map_or(0, |handle| handle.0.saturating_add(1));
    }

    /// A quick hash of the character's motion and of everything that the game can change about it,
    /// other than `data`. A planner compares it with the value that it predicted, to tell whether
    /// its plan still holds.
    ///
    /// ```
    #[doc = scene!()]
    /// let before = hero.digest();
    /// hero.modify(Modifier::Speed, 0.5, 3.0)?;
    /// assert_ne!(hero.digest(), before);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    #[inline]
    #[doc(hidden)]
    pub fn digest(&self) -> u64 {
        let Overrides {
            force,
            down,
            gained,
            lost,
            modifier_times: times,
            modifier_factors: factors,
            input_lock,
            walk,
            own_solid,
            state,
            set,
        } = self.overrides;
        let floats =
            |[low, high]: [f32; 2]| u64::from(high.to_bits()) << 32 | u64::from(low.to_bits());
        let bytes =
            [self.state.index(), self.layer, self.facing.cast_unsigned(), state, set, 0, 0, 0];
        let words = [
            floats(force),
            floats(down),
            floats([times[0], times[1]]),
            floats([times[2], input_lock]),
            u64::from(walk.to_bits()) << 32 | u64::from(own_solid),
            factors.into_iter().fold(0, |all, factor| all << 16 | u64::from(factor)),
            u64::from(gained.bits()) << 32 | u64::from(lost.bits()),
            u64::from_le_bytes(bytes),
        ];
        hash_of_numbers(&[self.position, self.velocity, self.carry], &words)
    }
}

/// Infinity becomes the largest `f32`, which lasts as long and which JSON can hold.
fn duration(seconds: f64) -> Result<f32, Error> {
    let seconds = check_range("the time", seconds, 0.0, f64::INFINITY)?;
    Ok(crate::math::min(seconds, f32::MAX.into()) as f32)
}
