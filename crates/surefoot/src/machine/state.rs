//! States, their ids, and sets of them.

use std::ops::{BitOr, Sub};

use serde::{Deserialize, Serialize};

use super::Context;

/// One thing that a character can be doing. A state is immutable and shared by all characters:
/// its tuning is in its own fields, and whatever changes is in [`Context::data_mut`].
///
/// ```
/// use surefoot::machine::{Context, State};
///
/// struct Dazed;
///
/// impl State for Dazed {
///     fn name(&self) -> &'static str {
///         "dazed"
///     }
///
///     fn execute(&self, cx: &mut Context) {
///         cx.fall();
///         if cx.has_lasted(0.5) {
///             cx.finish();
///         }
///     }
/// }
/// ```
pub trait State<X = ()>: Send + Sync + 'static {
    /// Its name in traces, movement sets and animation rows.
    fn name(&self) -> &'static str;

    /// The body that it wants. Where there is no room for that yet, the character keeps its last.
    fn posture(&self) -> Posture {
        Posture::Stand
    }

    /// Whether it goes on when the game or a booster changes only the sideways speed. Any other
    /// launch finishes a state.
    fn survives_a_shove(&self) -> bool {
        false
    }

    /// Runs once, when the state is entered.
    fn enter(&self, _cx: &mut Context<X>) {}

    /// Runs each tick, and sets the velocity that the mover then sweeps by.
    fn execute(&self, cx: &mut Context<X>);

    /// Runs once, when the state is left.
    fn exit(&self, _cx: &mut Context<X>) {}
}

/// One of the tuning's bodies.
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

/// A state of a [`Machine`](super::Machine): a built-in one, or what adding one gave.
///
/// ```
#[doc = scene!()]
/// controller.tick(&mut world, &mut hero, Buttons::JUMP);
/// assert_eq!(hero.state(), StateId::JUMP);
/// assert_eq!(controller.state_name(hero.state()), "jump");
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StateId(pub(super) u8);

macro_rules! ids {
    ($(#[doc = $doc:literal] $name:ident = $number:literal;)+) => {
        impl StateId {
            $(#[doc = $doc] pub const $name: Self = Self($number);)+
        }
    };
}

ids! {
    /// Standing still.
    IDLE = 0;
    /// Moving on the ground.
    RUN = 1;
    /// Running with `sprint` held.
    SPRINT = 2;
    /// Crouching.
    CROUCH_IDLE = 3;
    /// Crawling.
    CROUCH_MOVE = 4;
    /// The rise of a jump.
    JUMP = 5;
    /// Going up without a jump.
    RISE = 6;
    /// Going down.
    FALL = 7;
    /// Just after landing.
    LAND = 8;
    /// Dashing.
    DASH = 9;
    /// Hanging from a ledge.
    LEDGE_HANG = 10;
    /// Climbing onto a ledge.
    LEDGE_CLIMB = 11;
    /// Holding still on a wall.
    WALL_GRAB = 12;
    /// Climbing a wall.
    WALL_CLIMB = 13;
    /// Sliding down a wall.
    WALL_SLIDE = 14;
    /// The rise of a wall jump.
    WALL_JUMP = 15;
    /// Under the parachute.
    GLIDE = 16;
    /// Pushing a crate.
    PUSH = 17;
    /// On a ladder.
    LADDER = 18;
    /// Swimming.
    SWIM = 19;
    /// Rolling.
    ROLL = 20;
    /// Charging a spin dash.
    SPIN_DASH = 21;
    /// Knocked back.
    HURT = 22;
}

impl StateId {
    /// A game's own states start here, so that a new built-in one changes no saved id.
    pub(super) const FIRST_OWN: u8 = 40;
    pub(super) const COUNT: u8 = 127;

    /// Its number. The built-in states come first, and a game's own follow in the order of adding.
    pub fn index(self) -> u8 {
        self.0
    }
}

/// The states that a transition leads from. Join them with `|` and take some out with `-`.
///
/// ```
/// use surefoot::machine::{StateId, States};
///
/// let from = (States::AIR | StateId::SWIM) - StateId::GLIDE;
/// assert!(from.contains(StateId::FALL) && !from.contains(StateId::GLIDE));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct States(u128);

impl States {
    /// Every state, a game's own included.
    pub const ANY: Self = Self(u128::MAX);
    /// Any state that has called [`Context::finish`].
    pub const FINISHED: Self = Self(1 << StateId::COUNT);
    /// Standing, running, crouching, landing and pushing.
    pub const GROUND: Self = Self::of(&[
        StateId::IDLE,
        StateId::RUN,
        StateId::SPRINT,
        StateId::CROUCH_IDLE,
        StateId::CROUCH_MOVE,
        StateId::LAND,
        StateId::PUSH,
    ]);
    /// Jumping, rising, falling and gliding.
    pub const AIR: Self = Self::of(&[
        StateId::JUMP,
        StateId::WALL_JUMP,
        StateId::RISE,
        StateId::FALL,
        StateId::GLIDE,
    ]);
    /// Grabbing, climbing and sliding down a wall.
    pub const WALL: Self =
        Self::of(&[StateId::WALL_GRAB, StateId::WALL_CLIMB, StateId::WALL_SLIDE]);

    const fn of(states: &[StateId]) -> Self {
        match states {
            [] => Self(0),
            [first, rest @ ..] => Self(Self::of(rest).0 | 1 << (first.0 % StateId::COUNT)),
        }
    }

    /// Whether every one of `states` is among these.
    pub fn contains(self, states: impl Into<Self>) -> bool {
        let states = states.into();
        self.0 & states.0 == states.0
    }
}

impl From<StateId> for States {
    fn from(state: StateId) -> Self {
        Self(1 << (state.0 % StateId::COUNT))
    }
}

impl<T: Into<States>> BitOr<T> for States {
    type Output = Self;
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<States>> BitOr<T> for StateId {
    type Output = States;
    fn bitor(self, other: T) -> States {
        States::from(self) | other
    }
}

impl<T: Into<States>> Sub<T> for States {
    type Output = Self;
    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}
