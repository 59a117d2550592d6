//! The search for routes. It first lets them through obstacles, and then looks for a way round
//! for each target whose route took one.

use rustc_hash::FxHashMap;
use serde::Serialize;
use surefoot::{Handle, Role, Vec2};

use crate::sweep::{Sweep, Until};
use crate::{Findings, Options, Stage, Verdict};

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
/// assert_eq!(search.findings().verdict(), Verdict::Reachable);
/// # Ok::<(), surefoot::Error>(())
/// ```
pub struct Search<X: 'static = ()> {
    sweep: Sweep<X>,
    options: Options,
    /// What the first sweep found, once a second one avoids the obstacles.
    first: Option<First>,
}

struct First {
    findings: Findings,
    /// For each target, the obstacles that its route touched, with where it left each.
    touched: FxHashMap<Handle, Vec<(usize, Vec2)>>,
}

impl<X: Copy + Serialize> Search<X> {
    /// Prepares a search. Nothing is simulated until [`Self::advance`].
    pub fn new(stage: &Stage<X>, options: Options) -> Self {
        Self {
            sweep: Sweep::new(stage.clone(), options.clone(), Until::AllIsFound, |_| true),
            options,
            first: None,
        }
    }

    /// Simulates about `ticks` more ticks, and gives whether the search has ended.
    pub fn advance(&mut self, ticks: u64) -> bool {
        let until = self.ticks().saturating_add(ticks);
        if self.sweep.advance(ticks) && self.starts_anew() {
            self.sweep.advance(until.saturating_sub(self.ticks()));
        }
        self.sweep.is_over()
    }

    /// Searches to the end.
    pub fn run(mut self) -> Findings {
        self.advance(u64::MAX);
        self.findings()
    }

    /// How many ticks it has simulated.
    pub fn ticks(&self) -> u64 {
        self.sweep.explorer.ticks + self.first.as_ref().map_or(0, |first| first.findings.ticks)
    }

    /// What is known so far. Until the end, whatever has neither a route nor a proof is out of budget.
    pub fn findings(&self) -> Findings {
        let mut latest = self.sweep.findings();
        let Some(First { findings, touched }) = &self.first else {
            let touched = self.touched();
            for target in &mut latest.targets {
                touched
                    .get(&target.object)
                    .into_iter()
                    .for_each(|it| target.depend_on(it.iter().map(|it| it.0)));
            }
            return latest;
        };
        let mut all = findings.clone();
        let mut clear: FxHashMap<_, _> =
            latest.targets.drain(..).map(|it| (it.object, it)).collect();
        for target in &mut all.targets {
            let Some(obstacles) = touched.get(&target.object) else { continue };
            target.route = None;
            clear.remove(&target.object).into_iter().for_each(|clear| *target = clear);
            if target.route.is_none() {
                // The first route also went through what it could have gone round.
                let is_needed = |it: &&(usize, Vec2)| !self.sweep.gets_to(it.1);
                let are_all_needed = !obstacles.iter().any(|it| is_needed(&it));
                target.depend_on(
                    obstacles.iter().filter(|it| are_all_needed || is_needed(it)).map(|it| it.0),
                );
            }
        }
        // Any goal will do, and the one that needs no obstacle may be another.
        let others =
            self.sweep.explorer.targets.all.iter().filter_map(|it| clear.remove(&it.target.object));
        let others: Vec<_> = others
            .filter(|it| {
                it.route.is_some() && all.targets.iter().all(|known| known.object != it.object)
            })
            .collect();
        all.targets.splice(..0, others);
        (all.ticks, all.states) = (all.ticks + latest.ticks, all.states + latest.states);
        all.peak_bytes = all.peak_bytes.max(latest.peak_bytes);
        all
    }

    fn touched(&self) -> FxHashMap<Handle, Vec<(usize, Vec2)>> {
        let through = self.sweep.explorer.targets.all.iter().filter(|it| !it.obstacles.is_empty());
        through.map(|it| (it.target.object, it.obstacles.clone())).collect()
    }

    /// Starts the second sweep, if one is called for.
    fn starts_anew(&mut self) -> bool {
        let touched = self.touched();
        if self.first.is_some() || touched.is_empty() {
            return false;
        }
        let (findings, explorer) = (self.sweep.findings(), &self.sweep.explorer);
        let mut wanted: Vec<_> = touched.keys().copied().collect();
        let is_doubtful =
            |goal: &&crate::Target| goal.route.is_none() || touched.contains_key(&goal.object);
        if findings.targets.iter().filter(|it| it.role == Role::Goal).all(|goal| is_doubtful(&goal))
            && findings.verdict() == Verdict::Reachable
        {
            wanted.extend(
                explorer.targets.all.iter().filter(|it| it.is_spare).map(|it| it.target.object),
            );
        }
        wanted.sort_unstable();
        let stage = Stage { avoids_obstacles: true, ..explorer.stage.clone() };
        let max_ticks = self.options.max_ticks.saturating_sub(findings.ticks);
        let options = Options { max_ticks, whole_area: false, ..self.options.clone() };
        self.sweep =
            Sweep::new(stage, options, Until::AllIsFound, |it| wanted.binary_search(&it).is_ok());
        self.first = Some(First { findings, touched });
        true
    }
}

impl<X> std::fmt::Debug for Search<X> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Search").field("options", &self.options).finish_non_exhaustive()
    }
}
