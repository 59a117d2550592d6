//! One search from start to end: which pass runs next, and when to stop.

use serde::Serialize;
use surefoot::{Handle, Role, Vec2};

use crate::borders::to_frame;
use crate::explorer::Explorer;
use crate::grain::FINEST;
use crate::pass::{Pass, Purpose};
use crate::targets::Sought;
use crate::{Findings, Options, Stage, Verdict, shortfall};

/// For each pass, the ticks that it goes on for with nothing new reached: where no state comes
/// near an opening, and where one does. For the coarsest see [`Seeker::is_at_work`].
const PATIENCE: [[u64; 2]; FINEST + 1] = [
    [250_000, 2_000_000],
    [250_000, 1_000_000],
    [100_000, 800_000],
    [50_000, 600_000],
    [30_000, 400_000],
];
/// A pass that has gone this many ticks with nothing new shares its time with the next.
const HEAD_START: u64 = 150_000;
/// The ticks after which the bound is tightened. Most routes are found by then.
const BEFORE_PROOF: u64 = 10_000;
/// So many targets that are ruled out get a nearest try, which goes on this long without gaining.
const MOST_TRIES: usize = 6;
const TRY_TICKS: u64 = 20_000;
/// Shading ends once this many ticks have added fewer than this many cells to the area.
const SETTLED: (u64, u64) = (40_000, 8);

/// What ends a sweep early.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Until {
    AllIsFound,
    /// A respawn is as good as a goal.
    AnyWayOut,
    /// Nothing does. It uses only the two coarsest passes, and gives up sooner.
    Dry,
}

enum Phase<X> {
    Seeking,
    /// Trying to come near the target with this number among those that are ruled out.
    Approaching {
        number: usize,
        pass: Box<Pass<X>>,
        best: (f64, f64),
        until: u64,
    },
    /// With the counts of ticks and of the area's cells when it had last grown enough.
    Shading(u64, u64),
    Over,
}

/// A pass that seeks, and the ticks that it has taken since anything new was reached.
struct Seeker<X> {
    pass: Pass<X>,
    idle: u64,
}

impl<X: Copy + Serialize> Seeker<X> {
    fn is_at_work(&self, explorer: &Explorer<X>, until: Until) -> bool {
        let Self { pass, idle } = self;
        let [far, near] = PATIENCE[pass.grain.level];
        let has_patience = match until {
            Until::Dry => *idle < far,
            // Crates and levers multiply the states past any budget. So the coarsest pass stops too,
            // but only after as long again as it took to get this far.
            _ if pass.grain.level == 0 => *idle < near + (pass.ticks - idle),
            _ => *idle < if pass.has_come_near { near } else { far },
        };
        has_patience && !pass.is_dry(explorer)
    }
}

pub(crate) struct Sweep<X: 'static> {
    pub explorer: Explorer<X>,
    options: Options,
    until: Until,
    phase: Phase<X>,
    seekers: Vec<Seeker<X>>,
    shader: Option<Pass<X>>,
    /// Whether a way out that it looks for may be a death.
    may_die: bool,
    is_tight: bool,
    /// The count of openings that have been reached, when it was last looked at.
    gains: u64,
    /// How many targets were open, and the tick count, when the guide was last aimed.
    aimed: (usize, u64),
    /// Whether it ran out of states that could lead anywhere new.
    pub has_run_dry: bool,
    is_shaded: bool,
    peak_bytes: usize,
}

impl<X: Copy + Serialize> Sweep<X> {
    pub fn new(
        stage: Stage<X>,
        options: Options,
        until: Until,
        is_wanted: impl Fn(Handle) -> bool,
    ) -> Self {
        let mut explorer = Explorer::new(stage, &options, is_wanted);
        let (open, may_die) =
            (explorer.targets.open().len(), until == Until::AnyWayOut && explorer.may_die());
        if until == Until::Dry {
            explorer.openings.seek_everywhere();
        }
        if may_die {
            explorer.openings.keep_every_flight();
        }
        let finest = if until == Until::Dry { 1 } else { FINEST };
        let seeker = |level| Seeker { pass: Pass::new(level, Purpose::Seek, &explorer), idle: 0 };
        Self {
            seekers: (0..=finest).map(seeker).collect(),
            aimed: (open, 0),
            may_die,
            explorer,
            options,
            until,
            phase: Phase::Seeking,
            shader: None,
            is_tight: false,
            gains: 0,
            has_run_dry: false,
            is_shaded: false,
            peak_bytes: 0,
        }
    }

    /// Simulates about `ticks` more ticks, and gives whether it has ended.
    pub fn advance(&mut self, ticks: u64) -> bool {
        let until = self.explorer.ticks.saturating_add(ticks);
        while !self.is_over() && self.explorer.ticks < until {
            self.step();
        }
        self.is_over()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over)
    }

    pub fn has_budget(&self) -> bool {
        self.explorer.ticks < self.options.max_ticks && self.peak_bytes <= self.options.max_bytes
    }

    /// Whether anything new was reached since it ran dry.
    pub fn has_more_to_seek(&self) -> bool {
        self.has_run_dry && self.is_shaded && self.gains != self.explorer.openings.gains
    }

    /// Goes on after it has run dry, from anchors that were added since. The states that it had
    /// given up on are dropped, or they would use up its patience again.
    pub fn resume(&mut self) {
        let passes = self.seekers.iter_mut().map(|it| &mut it.pass).chain(&mut self.shader);
        passes.for_each(|pass| pass.frontier.clear());
        self.explorer.openings.note_a_change();
        (self.phase, self.has_run_dry, self.is_shaded) = (Phase::Seeking, false, false);
    }

    /// Until the end, whatever has neither a route nor a proof is out of budget.
    pub fn findings(&self) -> Findings {
        let Explorer { targets, area, ticks, tree, .. } = &self.explorer;
        let counts =
            |it: &&Sought| !it.is_spare || !targets.has_reached_a_goal || it.target.route.is_some();
        let mut explained = 0;
        let judge = |sought: &Sought| {
            let mut target = sought.target.clone();
            if target.route.is_none() && (sought.proof.is_some() || self.has_run_dry) {
                explained += 1;
                let looks_closely =
                    self.is_over() && self.options.explains && explained <= shortfall::MOST;
                (target.verdict, target.why) =
                    (Verdict::NotFound, shortfall::explain(&self.explorer, sought, looks_closely));
            }
            target
        };
        let dry = self.seekers.iter().map(|it| &it.pass).take_while(|pass| {
            self.has_run_dry && pass.is_dry(&self.explorer) && !pass.frontier.has_dropped_any
        });
        Findings {
            targets: targets.all.iter().filter(counts).map(judge).collect(),
            area: area.clone(),
            area_is_settled: self.is_shaded,
            ticks: *ticks,
            states: tree.len() as u64,
            peak_bytes: self.peak_bytes,
            grain: dry.last().map(|it| it.grain.cell),
        }
    }

    /// Whether the body's middle got to a place or, where nothing was left to search for, could have.
    pub fn gets_to(&self, point: Vec2) -> bool {
        let Explorer { area, chart, bound, .. } = &self.explorer;
        area.contains(point)
            || !self.has_run_dry
                && chart.is_sound
                && bound.within_reach[chart.grid.index(to_frame(point, chart.up))]
    }

    fn bytes(&self) -> usize {
        let approaching =
            if let Phase::Approaching { pass, .. } = &self.phase { Some(&**pass) } else { None };
        let passes = self.seekers.iter().map(|it| &it.pass).chain(&self.shader).chain(approaching);
        self.explorer.bytes() + passes.map(|it| it.bytes(&self.explorer)).sum::<usize>()
    }

    fn step(&mut self) {
        let mut bytes = self.bytes();
        if bytes > self.options.max_bytes {
            let Self { seekers, explorer, until, .. } = self;
            let resting = seekers.iter_mut().filter(|it| !it.is_at_work(explorer, *until));
            resting.for_each(|it| it.pass.frontier.clear());
            bytes = self.bytes();
        }
        self.peak_bytes = self.peak_bytes.max(bytes);
        let is_spent = !self.has_budget();
        let is_due = self.explorer.ticks >= BEFORE_PROOF.max(self.explorer.bound.flood_cost);
        if is_spent || is_due {
            self.tighten();
        }
        match self.phase {
            _ if is_spent => self.phase = Phase::Over,
            Phase::Seeking => self.seek(),
            Phase::Approaching { .. } => self.approach(),
            Phase::Shading(ticks, cells) => self.shade((ticks, cells)),
            Phase::Over => {}
        }
    }

    fn tighten(&mut self) {
        if !std::mem::replace(&mut self.is_tight, true) {
            self.explorer.tighten();
        }
    }

    fn seek(&mut self) {
        let explorer = &self.explorer;
        let is_satisfied = match self.until {
            Until::AllIsFound => explorer.targets.open().len() == 0,
            Until::AnyWayOut => explorer.has_died || explorer.targets.has_reached_a_goal,
            Until::Dry => false,
        };
        if std::mem::replace(&mut self.gains, explorer.openings.gains) != self.gains {
            self.seekers.iter_mut().for_each(|it| (it.idle, it.pass.has_come_near) = (0, false));
        }
        let at_work =
            self.seekers.iter().enumerate().filter(|it| it.1.is_at_work(explorer, self.until));
        let next = (0..)
            .zip(at_work)
            .min_by_key(|(place, (_, it))| (it.idle + place * HEAD_START) << place);
        let is_hopeless =
            self.until == Until::AnyWayOut && !self.may_die && explorer.targets.open().len() == 0;
        let Some((_, (level, _))) = next.filter(|_| !is_satisfied && !is_hopeless) else {
            self.has_run_dry = !is_satisfied;
            if self.has_run_dry {
                self.tighten();
                self.gains = self.explorer.openings.gains;
            }
            return self.start_approach(0);
        };
        self.keep_aim();
        let (seeker, before) = (&mut self.seekers[level], self.explorer.ticks);
        seeker.pass.expand(&mut self.explorer);
        seeker.idle += self.explorer.ticks - before;
    }

    /// Turns to the targets that are left, once the work since the last turn outweighs its cost.
    fn keep_aim(&mut self) {
        let (open, ticks) = (self.explorer.targets.open().len(), self.explorer.ticks);
        let waiting = || self.seekers.iter().map(|it| it.pass.frontier.len() as u64).sum::<u64>();
        if open != self.aimed.0
            && ticks >= self.aimed.1 + self.explorer.bound.flood_cost + waiting()
        {
            self.aimed = (open, ticks);
            self.explorer.aim();
            self.seekers.iter_mut().for_each(|it| it.pass.frontier.reorder(&self.explorer.guide));
        }
    }

    fn start_approach(&mut self, number: usize) {
        let Explorer { targets, guide, chart, bound, watched, ticks, .. } = &mut self.explorer;
        let is_wanted =
            self.until == Until::AllIsFound && self.options.explains && number < MOST_TRIES;
        *watched = targets.ruled_out().get(number).copied().filter(|_| is_wanted);
        let Some(sought) = watched.map(|index| &targets.all[index]) else {
            let is_shut_in = self.until == Until::AnyWayOut && self.has_run_dry;
            let shading = Phase::Shading(*ticks, self.explorer.area_cells);
            self.phase = if self.options.whole_area || is_shut_in { shading } else { Phase::Over };
            return;
        };
        guide.aim_near(chart, bound, sought.area);
        // A goal's nearest try is in the verdict, so it gets more.
        let until = *ticks + TRY_TICKS * if sought.target.role == Role::Goal { 2 } else { 1 };
        let pass = Box::new(Pass::new(1, Purpose::Approach, &self.explorer));
        self.phase =
            Phase::Approaching { number, pass, best: (f64::INFINITY, f64::INFINITY), until };
    }

    fn approach(&mut self) {
        let Phase::Approaching { number, pass, best, until } = &mut self.phase else { return };
        let explorer = &mut self.explorer;
        pass.expand(explorer);
        let gap = explorer.watched.map_or(0.0, |index| explorer.targets.all[index].target.gap);
        if gap < best.0 - 1.0 || pass.least_distance < best.1 - explorer.layout.length {
            *best = (best.0.min(gap), best.1.min(pass.least_distance));
            *until = (*until).max(explorer.ticks + TRY_TICKS);
        }
        if explorer.ticks >= *until || pass.is_dry(explorer) {
            let next = *number + 1;
            self.start_approach(next);
        }
    }

    fn shade(&mut self, (ticks, cells): (u64, u64)) {
        let pass = self.shader.get_or_insert_with(|| Pass::new(0, Purpose::Shade, &self.explorer));
        pass.expand(&mut self.explorer);
        let has_grown = self.explorer.area_cells >= cells + SETTLED.1;
        if has_grown {
            self.phase = Phase::Shading(self.explorer.ticks, self.explorer.area_cells);
        } else if pass.is_dry(&self.explorer) || self.explorer.ticks >= ticks + SETTLED.0 {
            (self.phase, self.is_shaded) = (Phase::Over, true);
        }
    }
}
