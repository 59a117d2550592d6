//! The state machine, for adding moves of your own. The built-in moves use this same API.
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
//!
//! let world = surefoot::World::default();
//! let mut hero = controller.spawn(&world, (0.0, 100.0))?;
//! controller.step(&world, &mut hero, Buttons::DOWN);
//! assert_eq!((hero.state(), hero.velocity().y), (stomp, -500.0));
//! # Ok::<(), surefoot::Error>(())
//! ```

mod cues;
mod description;
mod envelope;
mod index;
mod state;
mod transition;

use std::fmt;
use std::sync::Arc;

pub(crate) use cues::Cues;
pub use description::{Move, Situation};
pub use envelope::Envelope;
pub use state::{State, States};
pub use transition::Transition;

pub use crate::character::{Memory, Posture, StateId};
pub use crate::step::{Context, LadderHold, Ledge};

/// Arithmetic for states. Unlike the standard library's, it never panics and gives the same bits
/// on every platform. For powers and trigonometry, the `libm` crate does too.
pub mod math {
    pub(crate) use crate::math::or_unlimited;
    pub use crate::math::{clamp, max, min, sign, toward};
}

use self::index::TransitionIndex;
use crate::{Abilities, Error, Event, StateChange};

/// The states, and the one ordered table of transitions between them.
///
/// ```
/// # use surefoot::*;
/// use surefoot::machine::{Machine, StateId};
///
/// let mut machine: Machine = Machine::new();
/// machine.edit_transitions(|rows| rows.retain(|row| row.to != StateId::SPRINT));
/// let controller = Controller::with_machine(&Tuning::agile(), 60, machine)?;
/// assert!(controller.machine().transitions().iter().all(|row| row.to != StateId::SPRINT));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone)]
pub struct Machine<X = ()> {
    /// By id.
    states: Vec<Option<Arc<dyn State<X>>>>,
    rows: Vec<Transition<X>>,
    moves: Vec<(Abilities, Arc<dyn Move<X>>)>,
    /// A bit for each byte of memory that a built-in move has taken.
    reserved: u64,
    is_described: bool,
    index: TransitionIndex,
    joint: Joint<X>,
}

/// The hooks of the first moves, in one call each. A call for each move, of which half do nothing,
/// would be a twentieth of a tick.
#[derive(Clone)]
struct Joint<X> {
    count: usize,
    upkeep: fn(&mut Context<X>),
    on_event: fn(&mut Context<X>, &Event),
}

#[inline]
pub(crate) fn is_on(needs: Abilities, abilities: Abilities) -> bool {
    needs.is_empty() || needs.intersects(abilities)
}

impl<X: 'static> Machine<X> {
    pub(crate) fn empty() -> Self {
        Self {
            states: vec![None; StateId::FIRST_OWN.into()],
            rows: Vec::new(),
            moves: Vec::new(),
            reserved: 0,
            is_described: true,
            index: TransitionIndex::default(),
            joint: Joint { count: 0, upkeep: |_| {}, on_event: |_, _| {} },
        }
    }

    /// Lets these stand for the hooks of every move so far.
    pub(crate) fn with_joint_hooks(
        self,
        upkeep: fn(&mut Context<X>),
        on_event: fn(&mut Context<X>, &Event),
    ) -> Self {
        Self { joint: Joint { count: self.moves.len(), upkeep, on_event }, ..self }
    }

    /// Adds a whole move, which the route checker then knows as it knows the built-in ones.
    ///
    /// ```
    /// # use surefoot::*;
    /// use surefoot::machine::{Machine, Move, Situation, States, Transition};
    ///
    /// struct Stop;
    ///
    /// impl Move for Stop {
    ///     fn name(&self) -> &'static str {
    ///         "stop"
    ///     }
    ///
    ///     fn install(&mut self, machine: &mut Machine) -> Result<(), Error> {
    ///         let row = Transition::new(States::AIR, StateId::FALL, "stopped", |cx| cx.pressed(Buttons::ACTION1));
    ///         machine.add_transition(row.then(|cx| cx.set_velocity((0.0, 0.0))).again());
    ///         Ok(())
    ///     }
    ///
    ///     fn offer_inputs(&self, at: &Situation, offer: &mut dyn FnMut(Input)) {
    ///         if !at.character.is_grounded() {
    ///             offer(Buttons::ACTION1.into());
    ///         }
    ///     }
    /// }
    ///
    /// let mut machine = Machine::new();
    /// machine.add_move(Stop)?;
    /// assert!(machine.transitions().iter().any(|row| row.cause == "stopped"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Move::install`].
    pub fn add_move(&mut self, mut new: impl Move<X>) -> Result<(), Error> {
        let was_described = self.is_described;
        new.install(self)?;
        self.is_described = was_described;
        self.moves.push((new.abilities(), Arc::new(new)));
        Ok(())
    }

    /// The moves that are on with these abilities, in the order of adding.
    #[inline]
    pub fn moves(&self, abilities: Abilities) -> impl Iterator<Item = &dyn Move<X>> {
        self.moves.iter().filter(move |it| is_on(it.0, abilities)).map(|it| &*it.1)
    }

    /// Whether every state and transition was added by a [`Move`]. If not, the route checker cannot
    /// know which inputs matter, and has to try every button.
    #[doc(hidden)]
    pub fn is_described(&self) -> bool {
        self.is_described
    }

    /// Adds a built-in state, whose number is stored and so never changes.
    pub(crate) fn put_state(&mut self, id: StateId, state: impl State<X>) {
        let taken = self.states[usize::from(id.0)].replace(Arc::new(state));
        assert!(taken.is_none(), "two built-in states have the number {}", id.0);
    }

    pub(crate) fn add_rows(&mut self, rows: impl IntoIterator<Item = (u16, Transition<X>)>) {
        rows.into_iter().for_each(|(rank, row)| self.add_transition(row.ranked(rank)));
    }

    /// Takes bytes of each character's memory for a built-in move.
    pub(crate) fn reserve(&mut self, bytes: u64) {
        assert!(self.reserved & bytes == 0, "two built-in moves share a slot");
        self.reserved |= bytes;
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
        self.is_described = false;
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
        self.is_described = false;
        Ok(())
    }

    /// Adds a row before all others of its [rank](Transition::ranked): with none, at the top.
    pub fn add_transition(&mut self, row: Transition<X>) {
        let place = self.rows.iter().take_while(|other| other.rank < row.rank).count();
        self.edit_transitions(|rows| rows.insert(place, row));
    }

    /// Changes the table in any way: adds rows elsewhere, removes some, or lets some lead from
    /// a state of the game's own.
    pub fn edit_transitions(&mut self, edit: impl FnOnce(&mut Vec<Transition<X>>)) {
        edit(&mut self.rows);
        self.is_described = false;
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

    /// The state that this one is a [variant of](State::variant_of), or else itself.
    pub fn base_state(&self, id: StateId) -> StateId {
        self.state(id).and_then(State::variant_of).unwrap_or(id)
    }

    /// Makes it ready to run, and quickest for characters with no more than the `usual` abilities.
    pub(crate) fn indexed(self, usual: Abilities) -> Self {
        Self { index: TransitionIndex::new(&self, usual), ..self }
    }

    #[inline(always)]
    pub(crate) fn upkeep(&self, cx: &mut Context<X>) {
        let abilities = cx.abilities();
        (self.joint.upkeep)(cx);
        for (needs, it) in &self.moves[self.joint.count..] {
            if is_on(*needs, abilities) {
                it.upkeep(cx);
            }
        }
    }

    /// Takes the game's order, or else the first row that holds.
    #[inline(always)]
    pub(crate) fn choose(&self, cx: &mut Context<X>) {
        if let Some(state) = cx.take_asked_state().filter(|&state| self.state(state).is_some()) {
            self.change(cx, state, "the game asked", None);
        } else if self.state(cx.state()).is_none() {
            self.change(cx, StateId::FALL, "its state is not in this machine", None);
        } else {
            self.finish_if_launched(cx);
            self.follow_table(cx, false, cx.is_finished());
        }
    }

    #[inline(always)]
    pub(crate) fn execute(&self, cx: &mut Context<X>) {
        let Some(state) = self.state(cx.state()) else { return };
        cx.assume(state.posture());
        state.execute(cx);
        cx.count_state_tick();
    }

    /// Lets moves and the state follow what the tick did. One that finished by itself keeps its last tick.
    #[inline(always)]
    pub(crate) fn react(&self, cx: &mut Context<X>) {
        if !cx.events().is_empty() {
            self.announce_events(cx);
        }
        let launched = self.finish_if_launched(cx);
        self.follow_table(cx, true, launched);
    }

    #[inline(never)]
    fn announce_events(&self, cx: &mut Context<X>) {
        for place in 0..cx.events().len() {
            let event = cx.events()[place];
            (self.joint.on_event)(cx, &event);
            self.moves[self.joint.count..].iter().for_each(|it| it.1.on_event(cx, &event));
        }
    }

    #[inline]
    fn finish_if_launched(&self, cx: &mut Context<X>) -> bool {
        let survives = || self.state(cx.state()).is_some_and(State::survives_a_shove);
        let ends = cx.was_launched() && (cx.was_lifted() || !survives());
        if ends {
            cx.finish();
        }
        ends
    }

    #[inline(always)]
    fn follow_table(&self, cx: &mut Context<X>, after_move: bool, finished: bool) {
        match self.index.first(&self.rows, cx, after_move, finished) {
            Some(row) if row.to != cx.state() || row.again => {
                self.change(cx, row.to, row.cause, Some(row))
            }
            Some(_) => cx.resume_state(),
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
        cx.begin_state(to);
        next.enter(cx);
        cx.choose_set();
    }
}

impl<X: 'static> fmt::Debug for Machine<X> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.states().map(|state| state.1)).finish()
    }
}
