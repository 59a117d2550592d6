//! One row of the transition table.

use std::fmt;
use std::sync::Arc;

use super::{Context, Cues, StateId, States};
use crate::Abilities;

type Condition<X> = Arc<dyn Fn(&Context<X>) -> bool + Send + Sync>;
type Action<X> = Arc<dyn Fn(&mut Context<X>) + Send + Sync>;

/// A way from some states to another. Of the rows that lead from the current state, the first
/// whose condition holds decides. If that row leads to the current state, the state goes on.
///
/// ```
/// use surefoot::machine::{StateId, States, Transition};
/// use surefoot::{Abilities, Buttons};
///
/// let let_go: Transition =
///     Transition::new(States::WALL, StateId::FALL, "let go", |cx| cx.pressed(Buttons::ACTION1))
///         .needing(Abilities::WALL_SLIDE)
///         .then(|cx| cx.set_velocity((0.0, 0.0)));
/// assert_eq!((let_go.to, let_go.needs), (StateId::FALL, Abilities::WALL_SLIDE));
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Transition<X = ()> {
    /// The states that it leads from.
    pub from: States,
    /// The state that it leads to.
    pub to: StateId,
    /// Why, for the log.
    pub cause: &'static str,
    /// The moves that must be on.
    pub needs: Abilities,
    pub(super) cues: Cues,
    pub(super) when: Condition<X>,
    pub(super) action: Option<Action<X>>,
    pub(crate) rank: u16,
    pub(crate) again: bool,
    pub(crate) after_move: bool,
}

impl<X> Transition<X> {
    /// Leads from `from` to `to` when the condition holds.
    pub fn new(
        from: impl Into<States>,
        to: StateId,
        cause: &'static str,
        when: impl Fn(&Context<X>) -> bool + Send + Sync + 'static,
    ) -> Self {
        let (from, needs) = (from.into(), Abilities::empty());
        Self {
            from,
            to,
            cause,
            needs,
            cues: Cues::empty(),
            when: Arc::new(when),
            action: None,
            rank: 0,
            again: false,
            after_move: false,
        }
    }

    /// Places it in the table: lower ranks are tried first. A row starts with 0, the top, and
    /// [`Machine::table`](super::Machine::table) shows the ranks of the others.
    #[must_use]
    pub fn ranked(self, rank: u16) -> Self {
        Self { rank, ..self }
    }

    /// Sets [`Self::needs`].
    #[must_use]
    pub fn needing(self, needs: Abilities) -> Self {
        Self { needs, ..self }
    }

    /// Says that its condition never holds without these, so that it need not be asked then.
    pub(crate) fn cued(self, cues: Cues) -> Self {
        Self { cues, ..self }
    }

    /// Runs an action between the old state's exit and the new one's entry.
    #[must_use]
    pub fn then(self, action: impl Fn(&mut Context<X>) + Send + Sync + 'static) -> Self {
        Self { action: Some(Arc::new(action)), ..self }
    }

    /// Enters the state afresh even if it is the current one, as a second jump does.
    #[must_use]
    pub fn again(self) -> Self {
        Self { again: true, ..self }
    }

    /// Is tried after the move instead of before it, so that a tick ends in the state that its
    /// collisions led to.
    #[must_use]
    pub fn after_move(self) -> Self {
        Self { after_move: true, ..self }
    }
}

impl<X> fmt::Debug for Transition<X> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Transition")
            .field("to", &self.to)
            .field("cause", &self.cause)
            .finish_non_exhaustive()
    }
}
