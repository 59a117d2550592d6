//! Places that can be reached, and from which neither a goal nor a respawn can be.

use serde::Serialize;
use surefoot::{Script, Vec2};

use crate::bound::paired_with;
use crate::explorer::Explorer;
use crate::pass::{Graph, Pass, Purpose};
use crate::sweep::{Sweep, Until};
use crate::{Area, Options, Seek, Stage};

/// A soft lock: a place from which the player can neither finish nor respawn, and would have to
/// restart.
///
/// ```
/// # use surefoot::{Controller, Tuning, World};
/// # use surefoot_routes::*;
/// // The pit is deeper than a jump is high.
/// let world = World::from_ascii("@....G\n##..##\n##..##\n##..##\n##..##\n######", 16.0)?;
/// let controller = Controller::new(&Tuning::plain(), 60)?;
/// let stage = Stage::new(&world, &controller, controller.spawn(&world, world.spawn_point())?);
///
/// let traps = TrapSearch::new(&stage, Options::default()).run().found;
/// assert_eq!(traps.len(), 1);
/// assert_eq!(traps[0].place.y, 16.0); // the floor of the pit
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trap {
    /// Input that ends in it.
    pub route: Script,
    /// Where the feet are then.
    pub place: Vec2,
    /// Where the middle of the body can still go from there.
    pub area: Area,
}

/// The results of a [`TrapSearch`] so far.
///
/// ```
#[doc = scene!()]
/// let traps = TrapSearch::new(&stage, Options::default()).run();
/// assert!(traps.complete && traps.found.is_empty());
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Traps {
    /// The traps. Each means that a search found no way out, which is evidence but not proof.
    pub found: Vec<Trap>,
    /// Whether the whole level was looked at within the limits.
    pub complete: bool,
    /// How many ticks were simulated.
    pub ticks: u64,
}

/// A search for traps, run a slice at a time like a [`Search`](crate::Search).
///
/// It maps which state leads to which at the coarsest grain. From each place that seems to have
/// no way out it then runs a full search, and reports the place only if that finds none either.
///
/// ```
#[doc = scene!()]
/// let mut search = TrapSearch::new(&stage, Options::default());
/// while !search.advance(10_000) {}
/// let traps = search.traps();
/// assert!(traps.complete && traps.found.is_empty());
/// # Ok::<(), surefoot::Error>(())
/// ```
pub struct TrapSearch<X: 'static = ()> {
    explorer: Explorer<X>,
    options: Options,
    pass: Pass<X>,
    suspects: Option<Suspects>,
    trial: Option<Trial<X>>,
    traps: Traps,
    ended: bool,
}

struct Trial<X: 'static> {
    state: u32,
    route: Script,
    search: Sweep<X>,
}

impl<X: Copy + Serialize> TrapSearch<X> {
    /// Prepares the search. Nothing is simulated until [`Self::advance`].
    pub fn new(stage: &Stage<X>, options: Options) -> Self {
        let options = Options { seek: Seek::AnyGoal, whole_area: false, ..options };
        let explorer = Explorer::new(stage.clone(), &options, |_| true);
        Self {
            pass: Pass::new(0, Purpose::Map, &explorer),
            explorer,
            options,
            suspects: None,
            trial: None,
            traps: Traps { found: Vec::new(), complete: true, ticks: 0 },
            ended: false,
        }
    }

    /// Simulates about `ticks` more ticks, and gives whether the search has ended.
    pub fn advance(&mut self, ticks: u64) -> bool {
        let until = self.ticks().saturating_add(ticks);
        while !self.ended && self.ticks() < until {
            match self.trial.take() {
                Some(mut trial) => {
                    if trial.search.advance(1) {
                        self.judge(trial);
                    } else {
                        self.trial = Some(trial);
                    }
                }
                None if self.suspects.is_some() => self.try_next_suspect(),
                None => self.map(),
            }
        }
        self.ended
    }

    /// Searches to the end.
    pub fn run(mut self) -> Traps {
        self.advance(u64::MAX);
        self.traps()
    }

    /// How many ticks it has simulated.
    pub fn ticks(&self) -> u64 {
        self.explorer.ticks + self.trial.as_ref().map_or(0, |trial| trial.search.explorer.ticks)
    }

    /// What is known so far.
    pub fn traps(&self) -> Traps {
        Traps {
            complete: self.ended && self.traps.complete,
            ticks: self.ticks(),
            ..self.traps.clone()
        }
    }

    fn map(&mut self) {
        // Half of each limit is left for the trials.
        let within = self.explorer.ticks < self.options.max_ticks / 2
            && self.explorer.bytes() + self.pass.bytes(&self.explorer) < self.options.max_bytes / 2;
        if within && !self.pass.is_dry(&self.explorer) {
            return self.pass.expand(&mut self.explorer);
        }
        self.traps.complete = within;
        let mut graph = std::mem::take(&mut self.pass.graph);
        graph.exits.extend(self.pass.frontier.ids());
        self.suspects = Some(Suspects::new(graph));
    }

    fn try_next_suspect(&mut self) {
        let suspect = self.suspects.as_mut().and_then(Suspects::next);
        let max_ticks = self.options.max_ticks.saturating_sub(self.explorer.ticks);
        let Some(state) = suspect.filter(|_| max_ticks > 0) else {
            self.traps.complete &= suspect.is_none();
            self.ended = true;
            return;
        };
        let (route, mut stage) = (self.explorer.tree.script_to(state), self.explorer.stage.clone());
        let mut hero = stage.rewind();
        route.inputs().for_each(|input| _ = stage.tick(&mut hero, input));
        stage.start = stage.moment(hero);
        // Preparing a search costs about a tick for every few cells of its chart.
        self.explorer.ticks += route.ticks() + self.explorer.chart.grid.len() as u64 / 4;
        let max_bytes = self.options.max_bytes / 2;
        let options = Options { max_ticks, max_bytes, ..self.options.clone() };
        let mut search = Sweep::new(stage, options, Until::AnyWayOut, |_| true);
        search.explorer.area = Area::new(self.explorer.layout.grid);
        self.trial = Some(Trial { state, route, search });
    }

    fn judge(&mut self, Trial { state, route, search }: Trial<X>) {
        self.explorer.ticks += search.explorer.ticks;
        let Some(suspects) = &mut self.suspects else { return };
        // A flight that can only end beside the level or on its roof is no place to be stuck in.
        let trapped = search.has_run_dry && search.explorer.anchors.len() > 1;
        let Explorer { stage, area, has_died, .. } = &search.explorer;
        if !trapped {
            if search.has_run_dry {
                return suspects.clear_only(state);
            }
            self.traps.complete &= *has_died || search.explorer.targets.has_reached_a_goal;
            return suspects.clear_all_before(vec![state]);
        }
        suspects.clear_all_after(state);
        let centre = stage.controller.body(&stage.start.hero).centre();
        match self.traps.found.iter_mut().find(|trap| trap.area.contains(centre)) {
            Some(known) => known.area.add_all(area),
            None => {
                let place = stage.start.hero.position();
                self.traps.found.push(Trap { route, place, area: area.clone() });
            }
        }
    }
}

/// The states from which the map shows no way out.
struct Suspects {
    /// Sorted pairs of a state and one that leads to it.
    backward: Vec<(u32, u32)>,
    /// The same, the other way round, among the suspects only.
    forward: Vec<(u32, u32)>,
    cleared: Vec<bool>,
    grounded: Vec<bool>,
    next: usize,
}

impl Suspects {
    fn new(Graph { edges: mut backward, exits, grounded }: Graph) -> Self {
        backward.iter_mut().for_each(|edge| *edge = (edge.1, edge.0));
        backward.sort_unstable();
        let mut cleared = vec![false; grounded.len()];
        flood(&backward, exits, &mut cleared);
        let among = backward.iter().filter(|edge| !cleared[edge.1 as usize]);
        let mut forward: Vec<_> = among.map(|edge| (edge.1, edge.0)).collect();
        forward.sort_unstable();
        Self { backward, forward, cleared, grounded, next: 0 }
    }

    /// Those that stand come first, since a place on the ground is easier to find on a map.
    fn next(&mut self) -> Option<u32> {
        let count = self.cleared.len();
        self.next = (self.next..2 * count)
            .find(|&at| !self.cleared[at % count] && (at >= count || self.grounded[at]))?;
        Some((self.next % count) as u32)
    }

    fn clear_only(&mut self, state: u32) {
        self.cleared[state as usize] = true;
    }

    fn clear_all_before(&mut self, states: Vec<u32>) {
        flood(&self.backward, states, &mut self.cleared);
    }

    /// Also clears the falls that lead only there: they are the same trap.
    fn clear_all_after(&mut self, state: u32) {
        let mut inside = flood(&self.forward, vec![state], &mut self.cleared);
        while let Some(state) = inside.pop() {
            for before in neighbours(&self.backward, state) {
                let at = before as usize;
                if !self.grounded[at] && !std::mem::replace(&mut self.cleared[at], true) {
                    inside.push(before);
                }
            }
        }
    }
}

fn neighbours(edges: &[(u32, u32)], state: u32) -> impl Iterator<Item = u32> {
    paired_with(edges, state as usize).map(|next| next as u32)
}

/// Marks all that `edges` lead to from `open`, and gives what was newly marked.
fn flood(edges: &[(u32, u32)], mut open: Vec<u32>, marked: &mut [bool]) -> Vec<u32> {
    let mut reached = Vec::new();
    while let Some(state) = open.pop() {
        if !std::mem::replace(&mut marked[state as usize], true) {
            reached.push(state);
            open.extend(neighbours(edges, state).filter(|&next| !marked[next as usize]));
        }
    }
    reached
}

impl<X> std::fmt::Debug for TrapSearch<X> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("TrapSearch")
            .field("ticks", &self.explorer.ticks)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
