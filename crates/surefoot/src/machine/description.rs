//! A move: all that the machine and the tools know of one thing that a character can do.

use super::{Context, Envelope, Machine};
use crate::step::{Group, Prepared};
use crate::{Abilities, Buttons, Character, Error, Event, Input, Script};

/// A complete move, such as a dash: its states, its transitions, its per-tick upkeep, and hints
/// that let the route checker use it. Every built-in move implements this trait.
/// [`Machine::add_move`] has an example.
pub trait Move<X = ()>: Send + Sync + 'static {
    /// Its name, for tools to print.
    fn name(&self) -> &'static str;

    /// It is on while any of these is. With none it is always on.
    fn abilities(&self) -> Abilities {
        Abilities::empty()
    }

    /// Adds its states and its rows.
    ///
    /// # Errors
    ///
    /// If the machine refuses a state.
    fn install(&mut self, machine: &mut Machine<X>) -> Result<(), Error>;

    /// Runs each tick while it is on, in any state, before the table is tried. It is the place to
    /// buffer a press, or to give back what was spent.
    fn upkeep(&self, _cx: &mut Context<X>) {}

    /// Runs for each event of the tick, once the body has moved.
    fn on_event(&self, _cx: &mut Context<X>, _event: &Event) {}

    /// Gives the route checker the inputs that could start or shape it now. One with an aim is
    /// tried in eight directions.
    fn offer_inputs(&self, at: &Situation<X>, offer: &mut dyn FnMut(Input));

    /// Widens the limits of a flight by what it can still do. By default it lifts them, so the
    /// checker assumes nothing about a game's own move, and has more to search.
    fn widen(&self, _at: &Situation<X>, envelope: &mut Envelope) {
        envelope.rise = f64::INFINITY;
    }

    /// How many uses are spent that the ground or a pickup would give back. The checker drops a
    /// character if another in its place has spent no more of anything.
    fn spent(&self, _at: &Situation<X>) -> u8 {
        0
    }

    /// Lets the checker tell apart characters that differ only in what else this move remembers. A
    /// game's data, and the age and scratch of a game's states, count by themselves.
    fn search_key(&self, _at: &Situation<X>) -> u64 {
        0
    }

    /// Whether no input but a jump is worth trying until it is over.
    fn is_committed(&self, _at: &Situation<X>) -> bool {
        false
    }

    /// What to hold, from a run to the right, to be faster than that when jumping. `measure` tries it.
    fn run_up(&self, _at: &Situation<X>) -> Option<Script> {
        None
    }

    /// Gives what it has spent and what it waits for, each with a label, for a tool to show.
    fn gauges(&self, _at: &Situation<X>, _show: &mut dyn FnMut(&'static str, f64)) {}
}

/// A character between two ticks, as a tool asks a [`Move`] about it. Get one from
/// [`Controller::situation`](crate::Controller::situation), and fill in what is known.
#[derive(Debug)]
pub struct Situation<'a, X = ()> {
    /// The character.
    pub character: &'a Character<X>,
    /// How closely the search looks, from 0 to 4. What seldom matters can wait for a closer look.
    pub detail: u8,
    /// `LEFT` and `RIGHT`, where a wall is near.
    pub walls: Buttons,
    /// Whether it touches a ladder.
    pub at_ladder: bool,
    /// Whether it touches anything that it might drop through.
    pub on_one_way: bool,
    /// Whether the level differs between physics layers.
    pub has_layers: bool,
    pub(crate) values: &'a Prepared,
    pub(crate) abilities: Abilities,
}

impl<'a, X> Situation<'a, X> {
    /// As [`Context::keys`].
    pub fn keys<G: Group>(&self) -> &'a G {
        G::of(self.values)
    }

    /// Whether any of these moves is on.
    pub fn can(&self, any_of: Abilities) -> bool {
        self.abilities.intersects(any_of)
    }

    /// As [`Context::ticks`].
    pub fn ticks(&self, seconds: f64) -> u16 {
        self.values.ticks(seconds)
    }

    /// Offers `buttons` with each way to steer, at a sprint if that is on.
    pub fn offer_steering(&self, buttons: Buttons, offer: &mut dyn FnMut(Input)) {
        let ways = [Buttons::RIGHT, Buttons::LEFT, Buttons::empty(), Buttons::UP, Buttons::DOWN];
        for way in &ways[..if self.values.shared.controls.screen_relative { 5 } else { 3 }] {
            let sprints = !way.is_empty() && self.can(Abilities::SPRINT);
            if sprints {
                offer((*way | buttons | Buttons::SPRINT).into());
            }
            if !sprints || self.detail > 1 {
                offer((*way | buttons).into());
            }
        }
    }

    pub(crate) fn seconds(&self, ticks: u16) -> f64 {
        f64::from(ticks) * self.values.dt
    }

    /// A time in steps that are as fine as the search is close.
    pub(crate) fn band(&self, ticks: u16, steps: [f64; 5]) -> u64 {
        ticks.div_ceil(self.ticks(steps[usize::from(self.detail.min(4))]).max(1)).into()
    }
}
