//! Finds the links that leave one place, a little at a time.

use surefoot::{Buttons, Character, Rect, Vec2};

use super::explorer::{Attempt, Explorer, allowance};
use super::lattice::{Footprint, Span};
use super::link::{Link, Timing};
use super::places::Id;
use super::simulation::{Mark, Simulation};
use super::steering::{Spot, pace};
use super::timed;
use crate::choices::Touching;

/// How many ways to one place are kept in case the better ones prove too tight.
const SPARES: usize = 4;

/// A link must also work from this share of the body's width further on, and this many ticks late.
const LEEWAY: (f64, u64) = (1.0 / 24.0, 2);

/// The ways found to one place.
#[derive(Clone, Debug)]
struct Ways {
    to: Id,
    /// A bit for each phase in which there was one.
    phases: u32,
    /// The cheapest first, each with the tick on which it set off.
    best: Vec<(Link, u64)>,
}

#[derive(Clone, Debug)]
pub(super) struct Survey<X> {
    pub home: Id,
    pub footprint: Footprint,
    explorer: Option<Explorer<X>>,
    /// The explorer's starts.
    starts: Vec<Vec2>,
    /// The ticks that this phase has played, and its allowance.
    played: u64,
    allowance: u64,
    at_the_clock: Vec<Attempt<X>>,
    /// Where the clock matters, the search is repeated at several phases of the longest period.
    phase: u32,
    phases: u32,
    period: f64,
    ways: Vec<Ways>,
    /// How many of those are settled.
    proven: usize,
    pub links: Vec<Link>,
}

impl<X: Copy> Survey<X> {
    pub fn new(home: Id) -> Self {
        let (footprint, starts, at_the_clock, ways, links) = Default::default();
        Self {
            home,
            footprint,
            explorer: None,
            starts,
            played: 0,
            allowance: 0,
            at_the_clock,
            phase: 0,
            phases: 1,
            period: 0.0,
            ways,
            proven: 0,
            links,
        }
    }

    /// Works until the simulation has played `until` steps in all, and gives whether it is done.
    pub fn advance(&mut self, sim: &mut Simulation<X>, until: u64) -> bool {
        std::mem::swap(&mut sim.footprint, &mut self.footprint);
        sim.forget_tread();
        while sim.steps < until && !self.is_done() {
            if self.phase < self.phases {
                self.explore(sim);
            } else {
                self.prove(sim);
            }
        }
        std::mem::swap(&mut sim.footprint, &mut self.footprint);
        self.is_done()
    }

    fn is_done(&self) -> bool {
        self.phase == self.phases && self.proven == self.ways.len()
    }

    fn departure(&self, sim: &Simulation<X>) -> u64 {
        let share = f64::from(self.phase) / f64::from(self.phases);
        u64::from(lead_time(sim)) + 1 + (self.period * share) as u64
    }

    fn explore(&mut self, sim: &mut Simulation<X>) {
        let (before, departs) = (sim.steps, self.departure(sim));
        let mut explorer = self.explorer.take().unwrap_or_else(|| self.begin(sim, departs));
        let goes_on = explorer.expand(sim, |sim, to, attempt| {
            self.note(sim, to, attempt, departs);
            true
        });
        self.played += sim.steps - before;
        let worth = match self.phase {
            0 if explorer.has_plain_moves() => 24.0,
            // It would be a pity to miss the only way out.
            0 if self.ways.len() < 3 => 8.0,
            0 if !explorer.has_prospects() => 0.5,
            _ => 1.0,
        };
        if goes_on && (self.played as f64) < worth * self.allowance as f64 {
            self.explorer = Some(explorer);
            return;
        }
        if self.phase == 0 {
            self.at_the_clock = explorer.at_the_clock;
            self.period = timed_near(sim).iter().map(|it| it.1).fold(0.0, f64::max);
            let phases = (2.5 * self.period / sim.species.scale.rate) as u32;
            self.phases = if self.period > 0.0 { phases.clamp(6, 20) } else { 1 };
        }
        (self.phase, self.played) = (self.phase + 1, 0);
    }

    fn begin(&mut self, sim: &mut Simulation<X>, departs: u64) -> Explorer<X> {
        let mut explorer = Explorer::new(sim, Some(self.home), 0);
        self.allowance = allowance(sim);
        if self.phase > 0 {
            // What sets off beside something timed tries every input again. The rest only goes on.
            let is_beside = self.at_the_clock.first().is_some_and(|it| it.manoeuvre.is_empty());
            let least = sim.species.scale.ticks(8.0).into();
            self.allowance = (self.allowance / if is_beside { 4 } else { 12 }).max(least);
            if sim.places[self.home].carrier.is_none() {
                self.at_the_clock.iter().for_each(|attempt| explorer.resume(attempt, departs));
                return explorer;
            }
        }
        let mut spots = sim.places[self.home].spots(1.5 * sim.species.scale.cell);
        // Most links leave from the ends.
        spots.rotate_right(1);
        self.starts.clear();
        for point in spots {
            let character = self.ready(sim, point, departs);
            if let Some(character) = character.filter(|it| sim.locate(it) == Some(self.home)) {
                explorer.start(sim, character, Touching::after(&sim.report, sim.world()));
                self.starts.push(point);
            }
        }
        explorer
    }

    /// A character that is at rest on `point` at the tick `departs`.
    fn ready(&self, sim: &mut Simulation<X>, point: Vec2, departs: u64) -> Option<Character<X>> {
        let place = &sim.places[self.home];
        sim.rewind(&Mark::Forecast(departs - u64::from(lead_time(sim))));
        let spot = Spot::on(place, point);
        let mut character = sim.put(&spot, place.layer)?;
        while sim.world().tick() < departs {
            sim.steer(&mut character, &spot, f64::MAX)?;
        }
        Some(character)
    }

    fn note(&mut self, sim: &Simulation<X>, to: Id, attempt: &Attempt<X>, departs: u64) {
        let species = sim.species;
        let walk = |id: Id, from: Vec2, to: Vec2| {
            let pace = pace(&species.controller, &species.model, sim.places[id].support);
            (from.distance(to) / pace * species.scale.rate) as u32
        };
        let Attempt { manoeuvre, take_off, has_flown, .. } = *attempt;
        let (start, landing) = (self.starts[attempt.start], sim.feet_at(to, &attempt.character));
        // Of two ways that take about as long, the calmer looks better and forgives more.
        let calm = Buttons::LEFT | Buttons::RIGHT | Buttons::UP | Buttons::SPRINT;
        let fuss =
            manoeuvre.steps().map(|step| 1 + 2 * (step.0.buttons - calm).iter().count() as u32);
        let run_up = take_off.and(manoeuvre.steps().next()).map_or(0, |step| step.1.into());
        let fuss = fuss.sum::<u32>() + 4 * u32::from(has_flown);
        let effort = manoeuvre.ticks() - run_up + fuss * species.scale.ticks(0.05);
        let cost = walk(self.home, sim.places[self.home].centre, take_off.unwrap_or(start))
            + run_up / 4
            + effort
            + walk(to, landing, sim.places[to].centre);
        let at = self.ways.iter().position(|ways| ways.to == to).unwrap_or_else(|| {
            self.ways.push(Ways { to, phases: 0, best: Vec::new() });
            self.ways.len() - 1
        });
        let ways = &mut self.ways[at];
        ways.phases |= 1 << self.phase;
        let rank = ways.best.partition_point(|it| it.0.cost <= cost);
        let is_known = |it: &(Link, u64)| (it.0.start, it.0.manoeuvre) == (start, manoeuvre);
        if rank < SPARES && !ways.best.iter().any(is_known) {
            let (timing, arc, leaves_support) = (None, Vec::new(), has_flown);
            let link = Link {
                to,
                start,
                take_off,
                landing,
                manoeuvre,
                effort,
                cost,
                timing,
                arc,
                leaves_support,
            };
            ways.best.insert(rank, (link, departs));
            ways.best.truncate(SPARES);
        }
    }

    /// Keeps the cheapest way to the next place that leaves some room for error.
    fn prove(&mut self, sim: &mut Simulation<X>) {
        let (scale, at) = (sim.species.scale, self.proven);
        self.proven += 1;
        let ways = std::mem::take(&mut self.ways[at].best).into_iter();
        let timed = if self.phases > 1 { timed_near(sim) } else { Vec::new() };
        let mut proven = ways.filter_map(|(mut link, departs)| {
            // Agents aim between the two starts that are known to work.
            let inward = (sim.places[self.home].centre - link.start).normalize_or_zero();
            let nudge = inward * (LEEWAY.0 * scale.body.x);
            link.arc = self.replay(sim, &link, link.start + nudge, departs)?;
            link.start += nudge / 2.0;
            let passes =
                |range: Rect| link.arc.windows(2).any(|it| Rect::new(it[0], it[1]).touches(range));
            let near = timed.iter().filter(|it| passes(it.0.grown(scale.reach)));
            if let Some(period) = near.map(|it| it.1).reduce(f64::max) {
                self.replay(sim, &link, link.start, departs + LEEWAY.1)?;
                link.timing = Some(Timing { departs, period });
            }
            Some(link)
        });
        let Some(mut link) = proven.next() else { return };
        if let Some(Timing { period, .. }) = link.timing {
            let shut = 1.0 - f64::from(self.ways[at].phases.count_ones()) / f64::from(self.phases);
            let wait = (period * shut / 2.0) as u32 + scale.ticks(0.1);
            (link.effort, link.cost) = (link.effort + wait, link.cost + wait);
        }
        self.links.push(link);
    }

    /// The arc of a link from this start, if it still works.
    fn replay(
        &self,
        sim: &mut Simulation<X>,
        link: &Link,
        start: Vec2,
        departs: u64,
    ) -> Option<Vec<Vec2>> {
        let (scale, mut character) = (sim.species.scale, self.ready(sim, start, departs)?);
        let mut arc = vec![character.position()];
        let passed = |it: &Character<X>| {
            let is_far = it.position().distance(arc[arc.len() - 1]) > scale.cell / 3.0;
            arc.extend(is_far.then(|| it.position()));
        };
        sim.play(&mut character, &link.manoeuvre, |id| id == link.to, passed)?;
        arc.push(character.position());
        (sim.stop(character, link.to)?.0 == link.to).then_some(arc)
    }
}

/// The ticks that a new character gets to take hold and come to rest.
fn lead_time<X: Copy>(sim: &Simulation<X>) -> u32 {
    sim.species.scale.ticks(0.1) + 2
}

/// The range and the period of each timed thing that the simulation has come near.
fn timed_near<X: Copy>(sim: &Simulation<X>) -> Vec<(Rect, f64)> {
    let (scale, mut near) = (sim.species.scale, Vec::new());
    for sector in sim.footprint.sectors() {
        sim.forecast.visit_timed(
            scale.bounds(Span([sector; 2])).grown(scale.reach),
            |_, object| {
                let range = timed::range(object);
                if sim.footprint.touches(scale.cells(range.grown(scale.reach))) {
                    near.push((range, timed::period(object, &scale)));
                }
            },
        );
    }
    near
}
