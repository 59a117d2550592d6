//! The switch of each move.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use super::key::Field;
use super::{Key, Kind, Unit, Value};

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
    ($(#[doc = $help:literal] $flag:ident = $bit:literal, $name:literal;)+) => {
        bitflags! {
            impl Abilities: u32 {
                $(#[doc = $help] const $flag = 1 << $bit;)+
            }
        }

        impl Abilities {
            pub(super) const ABOUT: (&str, &str) = ("abilities", "Which moves are on.");
            pub(super) const KEYS: &[Key] = &[$(Key {
                name: concat!("abilities.", $name),
                kind: Kind::Switch,
                unit: Unit::None,
                min: 0.0,
                max: 0.0,
                help: $help,
                read: |tuning| Value::Switch(tuning.abilities.contains(Self::$flag)),
                write: |tuning, value| bool::from_value(value).map(|on| tuning.abilities.set(Self::$flag, on)),
            }),+];
        }
    };
}

abilities! {
    /// Moving left and right.
    MOVE = 0, "move";
    /// Running faster while `sprint` is held.
    SPRINT = 1, "sprint";
    /// Crouching and crawling with `down`.
    CROUCH = 2, "crouch";
    /// Jumping, and dropping through one-ways.
    JUMP = 3, "jump";
    /// Dashing.
    DASH = 4, "dash";
    /// Catching a ledge while falling past it.
    LEDGE_HANG = 5, "ledge_hang";
    /// Climbing onto a ledge, from a hang or from the top of a wall.
    LEDGE_CLIMB = 6, "ledge_climb";
    /// Holding still on a wall with `grab`.
    WALL_GRAB = 7, "wall_grab";
    /// Climbing a wall with `grab` and `up` or `down`.
    WALL_CLIMB = 8, "wall_climb";
    /// Sliding down a wall while holding toward it.
    WALL_SLIDE = 9, "wall_slide";
    /// Jumping off a wall.
    WALL_JUMP = 10, "wall_jump";
    /// The parachute.
    GLIDE = 11, "glide";
    /// Pushing crates.
    PUSH = 12, "push";
    /// Climbing ladders.
    LADDER = 13, "ladder";
    /// Swimming. Without it, the character runs and jumps under water.
    SWIM = 14, "swim";
    /// Rolling with `down` at speed, and the spin dash.
    ROLL = 15, "roll";
    /// Swapping physics layers 0 and 1 with `dimension`.
    DIMENSION = 16, "dimension";
}
