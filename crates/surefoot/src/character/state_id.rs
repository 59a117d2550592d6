//! The state that a character is in, and the body that it has there.

use serde::{Deserialize, Serialize};

/// Which of the tuning's collision boxes a character uses.
///
/// ```
#[doc = scene!()]
/// controller.tick(&mut world, &mut hero, Buttons::DOWN);
/// assert_eq!(hero.posture(), machine::Posture::Crouch);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Posture {
    /// `body.stand`.
    Stand,
    /// `body.crouch`.
    Crouch,
    /// `body.ledge`.
    Ledge,
    /// `body.wall`.
    Wall,
    /// `body.roll`.
    Roll,
}

/// Identifies a state of a [`Machine`](crate::machine::Machine). The built-in states are constants,
/// and [`add_state`](crate::machine::Machine::add_state) returns the id of a custom one.
///
/// ```
#[doc = scene!()]
/// controller.tick(&mut world, &mut hero, Buttons::JUMP);
/// assert_eq!(hero.state(), StateId::JUMP);
/// assert_eq!(controller.state_name(hero.state()), "jump");
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StateId(pub(crate) u8);

impl StateId {
    /// Standing still.
    pub const IDLE: Self = Self(0);
    /// Going down.
    pub const FALL: Self = Self(7);

    /// A game's own states start here, so that a new built-in one changes no saved id.
    pub(crate) const FIRST_OWN: u8 = 40;
    pub(crate) const COUNT: u8 = 127;

    /// Its place in a set of states.
    #[inline]
    pub(crate) const fn bit(self) -> u128 {
        1 << (self.0 % Self::COUNT)
    }

    /// Its number. The built-in states come first, and a game's own follow in the order of adding.
    pub fn index(self) -> u8 {
        self.0
    }
}
