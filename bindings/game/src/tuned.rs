//! A tuning made ready to play, with its navigation graphs.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use surefoot::machine::Machine;
use surefoot::{Controller, Tuning, World};
use surefoot_files::Result;
use surefoot_routes::navigation::Navigation;

use crate::actor::{Body, Data};
use crate::own_state::{self, OwnState};

/// Names a tuning of one game. Peers that share snapshots must add theirs in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TuningId(pub u32);

impl TuningId {
    /// The one that every game has: the level's preset or else `agile`, scaled to its tiles.
    pub const DEFAULT: Self = Self(0);
}

pub(crate) struct Tuned {
    pub controller: Controller<Data>,
    pub states: Vec<Arc<dyn OwnState>>,
    /// Equal tunings share them, whatever their own states.
    pub graphs: Arc<Mutex<Vec<Navigation<Data>>>>,
}

impl Tuned {
    pub fn new(
        tuning: &Tuning,
        states: Vec<Arc<dyn OwnState>>,
        world: &World,
        tick_rate: u32,
    ) -> Result<Self> {
        let controller =
            Controller::with_machine(tuning, tick_rate, own_state::machine(&states, world)?)?;
        Ok(Self { controller, states, graphs: Arc::default() })
    }

    pub fn planner(&self) -> Controller<Data> {
        planner(self.controller.tuning(), self.controller.tick_rate())
            .expect("leaving out states keeps a tuning valid")
    }

    pub fn graphs(&self) -> MutexGuard<'_, Vec<Navigation<Data>>> {
        self.graphs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn with_graph<T>(
        &self,
        world: &World,
        body: &Body,
        work: impl FnOnce(&mut Navigation<Data>) -> T,
    ) -> T {
        let mut graphs = self.graphs();
        let at = graphs.iter().position(|it| it.suits(body)).unwrap_or_else(|| {
            graphs.push(Navigation::like(world, &self.planner(), body));
            graphs.len() - 1
        });
        work(&mut graphs[at])
    }
}

/// A controller without the game's own states. Searches use it, as they would otherwise call the
/// game's script millions of times.
pub(crate) fn planner(tuning: &Tuning, tick_rate: u32) -> Result<Controller<Data>> {
    Ok(Controller::with_machine(&without_own_states(tuning), tick_rate, Machine::new())?)
}

/// The names of the built-in states. To ask a plain `Machine` would link every move a second time.
pub fn state_names() -> Vec<&'static str> {
    Machine::<Data>::new().states().map(|state| state.1).collect()
}

/// A tuning whose movement sets name only built-in states.
pub fn without_own_states(tuning: &Tuning) -> Tuning {
    let (machine, mut tuning) = (Machine::<Data>::new(), tuning.clone());
    for set in tuning.sets.iter_mut().filter(|set| !set.states.is_empty()) {
        set.states.retain(|name| machine.find(name).is_ok());
        if set.states.is_empty() {
            // With no condition, it never applies by itself.
            (set.surfaces, set.grounded, set.in_water) = Default::default();
        }
    }
    tuning
}
