//! The switch of each move.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use super::{Field, Key, Kind, Unit};

/// A set of moves. A tuning says which are on, and a character can gain and lose them.
///
/// ```
#[doc = scene!()]
/// hero.lose(Abilities::DASH | Abilities::GLIDE);
/// assert!(!controller.abilities(&hero).contains(Abilities::DASH));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Abilities(u32);

macro_rules! abilities {
    ($($flag:ident = $bit:literal, $name:literal, $help:literal;)+) => {
        bitflags! {
            impl Abilities: u32 {
                $(#[doc = $help] const $flag = 1 << $bit;)+
            }
        }

        impl Abilities {
            pub(crate) const ABOUT: (&str, &str) = ("abilities", "Which moves are on.");
            pub(crate) const KEYS: &[Key] = &[$(Key {
                name: concat!("abilities.", $name),
                kind: Kind::Switch,
                unit: Unit::None,
                min: 0.0,
                max: 0.0,
                help: $help,
                read: |all| Some(all.downcast_ref::<Self>()?.contains(Self::$flag).into()),
                write: |all, value| bool::from_value(value).zip(all.downcast_mut::<Self>()).map(|(on, all)| all.set(Self::$flag, on)),
            }),+];
        }
    };
}

abilities! {
    MOVE = 0, "move", "Moving left and right.";
    SPRINT = 1, "sprint", "Running faster while `sprint` is held.";
    CROUCH = 2, "crouch", "Crouching and crawling with `down`.";
    JUMP = 3, "jump", "Jumping, and dropping through one-ways.";
    DASH = 4, "dash", "Dashing.";
    LEDGE_HANG = 5, "ledge_hang", "Catching a ledge while falling past it.";
    LEDGE_CLIMB = 6, "ledge_climb", "Climbing onto a ledge, from a hang or from the top of a wall.";
    WALL_GRAB = 7, "wall_grab", "Holding still on a wall with `grab`.";
    WALL_CLIMB = 8, "wall_climb", "Climbing a wall with `grab` and `up` or `down`.";
    WALL_SLIDE = 9, "wall_slide", "Sliding down a wall while holding toward it.";
    WALL_JUMP = 10, "wall_jump", "Jumping off a wall.";
    GLIDE = 11, "glide", "The parachute.";
    PUSH = 12, "push", "Pushing crates.";
    LADDER = 13, "ladder", "Climbing ladders.";
    SWIM = 14, "swim", "Swimming. Without it, the character runs and jumps under water.";
    ROLL = 15, "roll", "Rolling with `down` at speed, and the spin dash.";
    DIMENSION = 16, "dimension", "Swapping physics layers 0 and 1 with `dimension`.";
    SLIDE = 17, "slide", "Sliding along the ground with `down` while running.";
    AIR_JUMP = 18, "air_jump", "One more air jump than `jump.count` gives. A character that has been made to lose this ability has no air jumps at all.";
}

/// The bit of a game's first own ability.
const FIRST_OWN: u32 = 24;

impl Abilities {
    /// How many abilities a game can have of its own.
    pub const MOST_OWN: u8 = 8;

    /// One of the game's own abilities, such as a grapple, for its rows to need and its pickups to
    /// grant. [`WorldBuilder::add_ability`](crate::WorldBuilder::add_ability) names them in order.
    /// They are no part of [`Self::all`] or of a tuning. Past [`Self::MOST_OWN`] this is none.
    ///
    /// ```
    #[doc = scene!()]
    /// const GRAPPLE: Abilities = Abilities::own(0);
    /// hero.unlock(GRAPPLE);
    /// assert!(controller.abilities(&hero).contains(GRAPPLE));
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub const fn own(index: u8) -> Self {
        Self(if index < Self::MOST_OWN { 1 << (FIRST_OWN + index as u32) } else { 0 })
    }

    /// Each of them alone, the game's own included.
    pub fn each(self) -> impl Iterator<Item = Self> {
        let known = self.0 & (Self::all().0 | u32::MAX << FIRST_OWN);
        let rests = std::iter::successors(Some(known), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| Self(1 << rest.trailing_zeros()))
    }

    pub(crate) fn own_index(self) -> Option<usize> {
        (0..Self::MOST_OWN).position(|index| Self::own(index) == self)
    }
}
