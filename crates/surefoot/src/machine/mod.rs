//! The state machine, and all that a state needs. The built-in states use nothing else.
//!
//! ```
//! use surefoot::machine::{Context, Machine, State, States, Transition};
//! use surefoot::{Buttons, Controller, Tuning};
//!
//! struct Stomp;
//!
//! impl State for Stomp {
//!     fn name(&self) -> &'static str {
//!         "stomp"
//!     }
//!
//!     fn execute(&self, cx: &mut Context) {
//!         cx.set_velocity((0.0, -500.0));
//!         if cx.is_grounded() {
//!             cx.finish();
//!         }
//!     }
//! }
//!
//! let mut machine = Machine::new();
//! let stomp = machine.add_state(Stomp)?;
//! machine.add_transition(Transition::new(States::AIR, stomp, "down pressed", |cx| cx.pressed(Buttons::DOWN)));
//! let controller = Controller::with_machine(&Tuning::agile(), 60, machine)?;
//! # Ok::<(), surefoot::Error>(())
//! ```

mod actions;
mod context;
mod diagram;
mod exits;
mod ledges;
mod memory;
mod outcome;
mod probes;
mod sense;
mod state;
mod steering;
mod transition;
mod travel;

use std::fmt;
use std::sync::Arc;

pub use context::Context;
pub(crate) use context::Scene;
pub(crate) use exits::{Cue, Cued};
pub use ledges::Ledge;
pub use memory::Memory;
pub use probes::LadderHold;
pub(crate) use sense::SetRule;
pub use state::{Posture, State, StateId, States};
pub use transition::Transition;

/// Arithmetic for states. Unlike the standard library's, it never panics and gives the same bits
/// on every platform. For powers and trigonometry, the `libm` crate does too.
pub mod math {
    pub use crate::math::{clamp, max, min, or_unlimited, sign, toward};
}

use self::exits::Exits;
use crate::character::Status;
use crate::{Error, Event, StateChange, Vec2};

/// The states, and the one ordered table of transitions between them.
///
/// ```
/// # use surefoot::*;
/// use surefoot::machine::{Machine, StateId};
///
/// let mut machine: Machine = Machine::new();
/// machine.edit_transitions(|rows| rows.retain(|row| row.to != StateId::SPRINT));
/// let controller = Controller::with_machine(&Tuning::agile(), 60, machine)?;
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone)]
pub struct Machine<X = ()> {
    /// By id.
    states: Vec<Option<Arc<dyn State<X>>>>,
    rows: Vec<Transition<X>>,
    exits: Exits,
}

impl<X: 'static> Default for Machine<X> {
    fn default() -> Self {
        Self::new()
    }
}

impl<X: 'static> Machine<X> {
    /// The built-in states and transitions.
    pub fn new() -> Self {
        let mut states = vec![None; StateId::FIRST_OWN.into()];
        for (id, state) in crate::states::all() {
            states[usize::from(id.0)] = Some(state);
        }
        let mut machine =
            Self { states, rows: crate::states::transitions(), exits: Exits::default() };
        machine.index();
        machine
    }

    /// Adds a state of the game's own. Nothing leads to it until a transition does.
    ///
    /// # Errors
    ///
    /// If its name is taken, or 87 states have been added.
    pub fn add_state(&mut self, state: impl State<X>) -> Result<StateId, Error> {
        if self.find(state.name()).is_ok() {
            return Err(Error::invalid(
                format!("the state `{}`", state.name()),
                "is there already: use `replace_state`",
            ));
        }
        if self.states.len() >= StateId::COUNT.into() {
            return Err(Error::invalid(
                "a game",
                format!("may add at most {} states", StateId::COUNT - StateId::FIRST_OWN),
            ));
        }
        self.states.push(Some(Arc::new(state)));
        self.index();
        Ok(StateId(self.states.len() as u8 - 1))
    }

    /// Puts another state in the place of `id`, with its transitions. `make` is given the old one,
    /// so that the new one can build on it.
    ///
    /// # Errors
    ///
    /// If this machine has no such state.
    pub fn replace_state<S: State<X>>(
        &mut self,
        id: StateId,
        make: impl FnOnce(Arc<dyn State<X>>) -> S,
    ) -> Result<(), Error> {
        let slot = self.states.get_mut(usize::from(id.0)).and_then(Option::as_mut);
        let slot = slot.ok_or_else(|| Error::invalid("the state", "belongs to another machine"))?;
        *slot = Arc::new(make(slot.clone()));
        Ok(())
    }

    /// Adds a row at the top of the table, where it comes before all others.
    pub fn add_transition(&mut self, row: Transition<X>) {
        self.edit_transitions(|rows| rows.insert(0, row));
    }

    /// Changes the table in any way: adds rows elsewhere, removes some, or lets some lead from
    /// a state of the game's own.
    pub fn edit_transitions(&mut self, edit: impl FnOnce(&mut Vec<Transition<X>>)) {
        edit(&mut self.rows);
        self.index();
    }

    /// The table, in the order in which it is tried.
    pub fn transitions(&self) -> &[Transition<X>] {
        &self.rows
    }

    /// Every state, with its name.
    pub fn states(&self) -> impl Iterator<Item = (StateId, &'static str)> {
        (0..)
            .zip(&self.states)
            .filter_map(|(id, state)| Some((StateId(id), state.as_ref()?.name())))
    }

    /// The state of this name.
    ///
    /// # Errors
    ///
    /// If there is none. The error suggests the nearest name.
    pub fn find(&self, name: &str) -> Result<StateId, Error> {
        let found = self.states().find(|state| state.1 == name);
        found
            .map(|state| state.0)
            .ok_or_else(|| Error::unknown("state", name, self.states().map(|state| state.1)))
    }

    /// The name of a state, or `unknown` for one of another machine.
    pub fn name(&self, id: StateId) -> &'static str {
        self.state(id).map_or("unknown", State::name)
    }

    #[inline]
    fn state(&self, id: StateId) -> Option<&dyn State<X>> {
        self.states.get(usize::from(id.0))?.as_deref()
    }

    fn index(&mut self) {
        self.exits = Exits::new(&self.rows, self.states.len());
    }

    /// Takes the game's order, or else the first row that holds.
    #[inline]
    pub(crate) fn choose(&self, cx: &mut Context<X>) {
        let ordered = std::mem::take(&mut cx.character.orders.state).checked_sub(1).map(StateId);
        if let Some(state) = ordered.filter(|&state| self.state(state).is_some()) {
            self.change(cx, state, "the game asked", None);
        } else if self.state(cx.state()).is_none() {
            self.change(cx, StateId::FALL, "its state is not in this machine", None);
        } else {
            self.finish_if_launched(cx);
            self.follow_table(cx, false, cx.is_finished());
        }
    }

    #[inline]
    pub(crate) fn execute(&self, cx: &mut Context<X>) {
        let Some(state) = self.state(cx.state()) else { return };
        cx.assume(state.posture());
        state.execute(cx);
        cx.character.age = cx.character.age.saturating_add(1);
    }

    /// Lets the state follow what the move did. One that finished by itself keeps its last tick.
    #[inline]
    pub(crate) fn react(&self, cx: &mut Context<X>) {
        let launched = self.finish_if_launched(cx);
        self.follow_table(cx, true, launched);
    }

    #[inline]
    fn finish_if_launched(&self, cx: &mut Context<X>) -> bool {
        let survives = || self.state(cx.state()).is_some_and(State::survives_a_shove);
        let ends =
            cx.was_launched() && (cx.character.status.contains(Status::LIFTED) || !survives());
        if ends {
            cx.finish();
        }
        ends
    }

    #[inline(always)]
    fn follow_table(&self, cx: &mut Context<X>, after_move: bool, finished: bool) {
        match self.exits.first(&self.rows, cx, after_move, finished) {
            Some(row) if row.to != cx.state() || row.again => {
                self.change(cx, row.to, row.cause, Some(row))
            }
            Some(_) => cx.character.status -= Status::FINISHED,
            None => {}
        }
    }

    #[inline(never)]
    fn change(
        &self,
        cx: &mut Context<X>,
        to: StateId,
        cause: &'static str,
        row: Option<&Transition<X>>,
    ) {
        let Some(next) = self.state(to) else { return };
        let change = StateChange {
            tick: cx.world().tick(),
            from: self.name(cx.state()),
            to: next.name(),
            cause,
        };
        cx.emit(Event::StateChanged(change));
        if let Some(last) = self.state(cx.state()) {
            last.exit(cx);
        }
        if let Some(action) = row.and_then(|row| row.action.as_ref()) {
            action(cx);
        }
        cx.previous_state = std::mem::replace(&mut cx.character.state, to);
        cx.character.status -= Status::FINISHED;
        (cx.character.age, cx.character.memory.scratch) = (0, Vec2::ZERO);
        next.enter(cx);
        cx.choose_set();
    }
}

impl<X: 'static> fmt::Debug for Machine<X> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.states().map(|state| state.1)).finish()
    }
}
