//! The search for routes: passes from coarse to fine, within a budget.

use serde::Serialize;

use crate::explorer::Explorer;
use crate::grain::FINEST;
use crate::pass::Pass;
use crate::{Findings, Options, Seek, Stage, Verdict};

/// The passes that must run out of states before anything is called not found.
const THOROUGH_PASSES: usize = 2;
/// Each finer pass gets as many ticks as the thorough ones took, from this many to twice that.
const REFINING_TICKS: u64 = 4_000_000;
/// A pass that has taken this many ticks shares its time with the next, so that one tight spot
/// in a large level does not wait for all the rest to be searched.
const HEAD_START: u64 = 2_000_000;

/// The area is settled once this many ticks add less than a hundredth to it.
const SETTLING_TICKS: u64 = 500_000;

/// A search for routes, run a slice at a time. How it is sliced does not change its results.
///
/// `X` is the game's own data. States whose data serialise differently are never merged, so
/// leave out what does not affect movement with `#[serde(skip)]`.
///
/// ```
#[doc = scene!()]
/// let mut search = Search::new(&stage, Options::default());
/// while !search.advance(10_000) {
///     println!("{} ticks so far", search.ticks());
/// }
/// let findings = search.findings();
/// # Ok::<(), surefoot::Error>(())
/// ```
pub struct Search<X: 'static = ()> {
    pub(crate) explorer: Explorer<X>,
    options: Options,
    pass: Pass<X>,
    finer: Option<Pass<X>>,
    /// The ticks that the thorough passes took.
    thorough_ticks: u64,
    grain: Option<f64>,
    peak_bytes: usize,
    /// The area's cells, and the tick count, when they were last counted.
    counted: (usize, u64),
    area_is_settled: bool,
    /// How many targets were missing, and the tick count, when the guide was last aimed.
    aimed: (usize, u64),
    /// Set at the end: the verdict on whatever has no route.
    ending: Option<Verdict>,
    /// A respawn is as good as a goal.
    pub(crate) ends_at_death: bool,
}

impl<X: Copy + Serialize> Search<X> {
    /// Prepares a search. Nothing is simulated until [`Self::advance`].
    pub fn new(stage: &Stage<X>, options: Options) -> Self {
        let mut explorer = Explorer::new(stage.clone(), &options);
        Self {
            pass: Pass::new(0, &mut explorer, None),
            finer: None,
            aimed: (explorer.missing(), 0),
            explorer,
            options,
            thorough_ticks: 0,
            grain: None,
            peak_bytes: 0,
            counted: (0, 0),
            area_is_settled: false,
            ending: None,
            ends_at_death: false,
        }
    }

    /// Simulates about `ticks` more ticks, and gives whether the search has ended.
    pub fn advance(&mut self, ticks: u64) -> bool {
        let until = self.explorer.ticks.saturating_add(ticks);
        while self.ending.is_none() && self.explorer.ticks < until {
            self.ending = self.step();
        }
        self.ending.is_some()
    }

    /// Searches to the end.
    pub fn run(mut self) -> Findings {
        self.advance(u64::MAX);
        self.findings()
    }

    /// How many ticks it has simulated.
    pub fn ticks(&self) -> u64 {
        self.explorer.ticks
    }

    /// What is known so far. Until the end, whatever has no route is out of budget.
    pub fn findings(&self) -> Findings {
        let Explorer { targets, area, ticks, states, .. } = &self.explorer;
        let mut targets = targets.clone();
        if self.options.seek == Seek::AnyGoal && self.explorer.has_reached_a_goal() {
            targets.retain(|goal| goal.route.is_some());
        }
        for target in targets.iter_mut().filter(|target| target.route.is_none()) {
            target.verdict = self.ending.unwrap_or(Verdict::OutOfBudget);
        }
        Findings {
            targets,
            area: area.clone(),
            area_is_settled: self.area_is_settled,
            ticks: *ticks,
            states: *states,
            peak_bytes: self.peak_bytes,
            grain: self.grain,
        }
    }

    pub(crate) fn has_run_dry(&self) -> bool {
        self.ending == Some(Verdict::NotFound)
    }

    fn step(&mut self) -> Option<Verdict> {
        if self.is_satisfied() {
            return Some(Verdict::OutOfBudget);
        }
        let passes = || [&self.pass].into_iter().chain(&self.finer);
        let bytes = passes().map(|pass| pass.bytes(&self.explorer)).sum();
        let waiting: usize = passes().map(|pass| pass.frontier.len()).sum();
        self.peak_bytes = self.peak_bytes.max(bytes);
        if self.explorer.ticks >= self.options.max_ticks || bytes > self.options.max_bytes {
            return Some(Verdict::OutOfBudget);
        }
        self.keep_aim(waiting);
        self.watch_area();

        let level = self.pass.grain.level;
        let finer_due = HEAD_START + 3 * self.finer.as_ref().map_or(0, |finer| finer.ticks);
        if level < THOROUGH_PASSES && self.pass.ticks > finer_due && self.explorer.missing() > 0 {
            let finer =
                self.finer.get_or_insert_with(|| Pass::new(level + 1, &mut self.explorer, None));
            if finer.expand(&mut self.explorer) {
                return None;
            }
        }
        let allowed = level < THOROUGH_PASSES
            || self.pass.ticks < self.thorough_ticks.clamp(REFINING_TICKS, 2 * REFINING_TICKS);
        if allowed {
            if self.pass.expand(&mut self.explorer) {
                return None;
            }
            (self.grain, self.area_is_settled) = (Some(self.pass.grain.cell), true);
        }
        if level == FINEST {
            return Some(Verdict::NotFound);
        }
        if level < THOROUGH_PASSES {
            self.thorough_ticks += self.pass.ticks;
        }
        self.pass =
            self.finer.take().unwrap_or_else(|| Pass::new(level + 1, &mut self.explorer, None));
        None
    }

    fn is_satisfied(&self) -> bool {
        let explorer = &self.explorer;
        if self.ends_at_death {
            return explorer.has_died || explorer.has_reached_a_goal();
        }
        let found = explorer.missing() == 0
            || (self.options.seek == Seek::AnyGoal && explorer.has_reached_a_goal());
        found && (!self.options.whole_area || self.area_is_settled)
    }

    fn watch_area(&mut self) {
        if self.grain.is_none() && self.explorer.ticks >= self.counted.1 + SETTLING_TICKS {
            let cells = self.explorer.area.count();
            self.area_is_settled = 100 * (cells - self.counted.0) < cells;
            self.counted = (cells, self.explorer.ticks);
        }
    }

    /// Turns to the targets that are left, once the work since the last turn outweighs its cost.
    fn keep_aim(&mut self, waiting: usize) {
        let (missing, ticks) = (self.explorer.missing(), self.explorer.ticks);
        let cost = (self.explorer.layout.grid.len() / 2 + waiting) as u64;
        if missing != self.aimed.0 && missing > 0 && ticks >= self.aimed.1 + cost {
            self.aimed = (missing, ticks);
            self.explorer.aim();
            for pass in [&mut self.pass].into_iter().chain(&mut self.finer) {
                pass.frontier.reorder(&self.explorer.guide);
            }
        }
    }
}

impl<X> std::fmt::Debug for Search<X> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Search")
            .field("ticks", &self.explorer.ticks)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
