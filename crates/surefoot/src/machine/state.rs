//! States, and sets of them.

use std::ops::{BitOr, Sub};

use crate::character::{Posture, StateId};
use crate::step::Context;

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
///
/// let mut machine = surefoot::machine::Machine::new();
/// let dazed = machine.add_state(Dazed)?;
/// assert_eq!(machine.name(dazed), "dazed");
/// # Ok::<(), surefoot::Error>(())
/// ```
pub trait State<X = ()>: Send + Sync + 'static {
    /// Its name in traces, movement sets and animation rows.
    fn name(&self) -> &'static str;

    /// The body that it wants. Where there is no room for that yet, the character keeps its last.
    fn posture(&self) -> Posture {
        Posture::Stand
    }

    /// A built-in state that this one is a variant of. Every row that leads from that state leads
    /// from this one too, and tools draw it the same way unless they know better.
    fn variant_of(&self) -> Option<StateId> {
        None
    }

    /// Whether the state continues when the game or a booster changes only the sideways speed. Any
    /// other launch ends a state.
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

/// The states that a transition leads from. Join them with `|` and take some out with `-`.
///
/// ```
/// use surefoot::machine::{StateId, States};
///
/// let from = (States::AIR | StateId::SWIM) - StateId::GLIDE;
/// assert!(from.contains(StateId::FALL) && !from.contains(StateId::GLIDE));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct States(pub(crate) u128);

impl States {
    /// Every state, a game's own included.
    pub const ANY: Self = Self(u128::MAX);
    /// Any state that has called [`Context::finish`].
    pub const FINISHED: Self = Self(1 << StateId::COUNT);

    pub(crate) const fn of(states: &[StateId]) -> Self {
        match states {
            [] => Self(0),
            [first, rest @ ..] => Self(Self::of(rest).0 | first.bit()),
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
        Self(state.bit())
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
