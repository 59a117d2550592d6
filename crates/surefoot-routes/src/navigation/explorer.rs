//! A tree search through the inputs that the moves offer. It holds an input until the character
//! arrives somewhere, and notes on the way the moments at which another input could be tried.
//! Moments that reach new space with few changes of input come first, so a small budget finds the
//! plain moves, and a larger one their combinations.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use surefoot::machine::States;
use surefoot::{Buttons, Character, Event, Rect, StateId, Vec2};

use super::lattice::{Index, floor};
use super::manoeuvre::Manoeuvre;
use super::place::{Support, around, offset_of};
use super::places::Id;
use super::simulation::{Mark, Simulation};
use super::steering::pace;
use crate::choices::{Choice, Menu, Touching};

const STEERING: Buttons = Buttons::LEFT.union(Buttons::RIGHT);

/// Beyond this many cells from its start or its latest launch, only an event is a moment to act.
const RADIUS: f64 = 12.0;

/// A place this many cells below or to the side is worth steering for.
pub(super) const SIGHT: f64 = 3.0;

/// A character on its way, and how it got there.
#[derive(Clone, Debug)]
pub(super) struct Attempt<X> {
    pub character: Character<X>,
    pub manoeuvre: Manoeuvre,
    /// The number of the start that it came from.
    pub start: usize,
    /// Where a first step on foot ended, in the frame of the home.
    pub take_off: Option<Vec2>,
    pub has_flown: bool,
    ticks: u32,
    /// The tick on which it ran into another place.
    crossed: Option<u32>,
    anchor: Vec2,
    rank: usize,
    /// Whether it has come near something timed.
    is_timed: bool,
    latest: Choice,
    touching: Touching,
}

#[derive(Clone, Debug)]
struct Branch<X> {
    attempt: Attempt<X>,
    mark: Mark,
    tries: Tries,
}

/// The inputs to try at a branch, against the one that led there.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tries {
    All,
    Same,
    Others,
}

/// A cell, and what is spent or held or how it moves there.
type Key = (Index, u32);

#[derive(Clone, Debug)]
pub(super) struct Explorer<X> {
    /// The place that it leaves. Coming back there is no arrival.
    home: Option<Id>,
    menu: Menu,
    cell: f64,
    /// By rank.
    waiting: Vec<VecDeque<Branch<X>>>,
    /// The branches with no new place in sight, which come after all others.
    idle: Vec<VecDeque<Branch<X>>>,
    reached: Vec<Id>,
    starts: usize,
    branched: FxHashSet<Key>,
    space: FxHashSet<Key>,
    travelled: FxHashSet<(Key, Choice)>,
    /// Attempts as they first came near something timed. Until then the clock made no difference
    /// to them, so they can [go on](Self::resume) at any other time.
    pub at_the_clock: Vec<Attempt<X>>,
}

impl<X: Copy> Explorer<X> {
    /// `closeness` is 0 for the usual look, and each step up halves the cells.
    pub fn new(sim: &Simulation<X>, home: Option<Id>, closeness: u8) -> Self {
        let menu = Menu { detail: closeness.min(1), ..sim.species.menu };
        let cell = sim.species.scale.cell / f64::from(1_u8 << closeness);
        let (waiting, idle, branched, space, travelled, at_the_clock) = Default::default();
        let reached = home.into_iter().collect();
        Self {
            home,
            menu,
            cell,
            waiting,
            idle,
            reached,
            starts: 0,
            branched,
            space,
            travelled,
            at_the_clock,
        }
    }

    /// Adds a start, at the simulation's present moment.
    pub fn start(&mut self, sim: &Simulation<X>, character: Character<X>, touching: Touching) {
        let mut attempt = Attempt {
            character,
            manoeuvre: Manoeuvre::default(),
            start: self.starts,
            take_off: None,
            has_flown: false,
            ticks: 0,
            crossed: None,
            anchor: character.position(),
            rank: 0,
            is_timed: false,
            latest: character.held().into(),
            touching,
        };
        self.starts += 1;
        self.watch_the_clock(sim, &mut attempt);
        enqueue(&mut self.waiting, Branch { attempt, mark: sim.mark(), tries: Tries::All });
    }

    /// Goes on with another explorer's attempt as if it had set off at the tick `departs`.
    pub fn resume(&mut self, attempt: &Attempt<X>, departs: u64) {
        let tries = if attempt.ticks == 0 { Tries::All } else { Tries::Same };
        let mark = Mark::Forecast(departs + u64::from(attempt.ticks));
        enqueue(
            &mut self.waiting,
            Branch { attempt: Attempt { rank: 0, ..attempt.clone() }, mark, tries },
        );
    }

    fn watch_the_clock(&mut self, sim: &Simulation<X>, attempt: &mut Attempt<X>) {
        if !attempt.is_timed {
            let (feet, scale) = (attempt.character.position(), sim.species.scale);
            let near = Rect::new(feet, feet).grown(scale.reach + scale.cell);
            sim.forecast.visit_timed(near, |_, _| attempt.is_timed = true);
            self.at_the_clock.extend(attempt.is_timed.then(|| attempt.clone()));
        }
    }

    /// Tries each input at the most promising moment, and gives `false` if none was left. `arrived`
    /// says whether the character is done at the place that it has come to, and leaves the
    /// simulation's moment as it was.
    pub fn expand(
        &mut self,
        sim: &mut Simulation<X>,
        mut arrived: impl FnMut(&mut Simulation<X>, Id, &Attempt<X>) -> bool,
    ) -> bool {
        let Some(branch) = self.next(sim) else { return false };
        let (mut choices, mut spare) = (Vec::new(), Vec::new());
        sim.rewind(&branch.mark);
        match branch.tries {
            Tries::Same => choices.push(branch.attempt.latest),
            _ => self.list(sim, &branch.attempt, &mut choices),
        }
        for choice in choices {
            if choice != branch.attempt.latest || branch.tries != Tries::Others {
                sim.rewind(&branch.mark);
                self.hold(sim, branch.attempt.clone(), choice, &mut spare, &mut arrived);
            }
        }
        true
    }

    /// Whether the next branch is one of the plainest: a start, an edge, or a stepping stone.
    pub fn has_plain_moves(&self) -> bool {
        self.waiting.first().is_some_and(|first| !first.is_empty())
    }

    /// Whether a branch may be left that has a new place in sight.
    pub fn has_prospects(&self) -> bool {
        self.waiting.iter().any(|rank| !rank.is_empty())
    }

    fn next(&mut self, sim: &Simulation<X>) -> Option<Branch<X>> {
        while let Some(branch) = self.waiting.iter_mut().find_map(VecDeque::pop_front) {
            let Attempt { ref character, rank, is_timed, .. } = branch.attempt;
            let (feet, up, cell) = (character.position(), character.up(), sim.species.scale.cell);
            // With more moves than a jump it may gain height too.
            let above = if sim.species.can_rise() { SIGHT } else { 0.5 };
            let corner = |way: f64, high: f64| {
                feet + (up.right() * (way * SIGHT) + up * high) * (0.7 * cell)
            };
            let sight = around(
                corner(-1.0, above),
                [corner(1.0, above), corner(-1.0, -SIGHT), corner(1.0, -SIGHT)],
            );
            if rank == 0
                || is_timed
                || sim.places.touching(sight).any(|id| !self.reached.contains(&id))
            {
                return Some(branch);
            }
            enqueue(&mut self.idle, branch);
        }
        self.idle.iter_mut().find_map(VecDeque::pop_front)
    }

    fn list(&self, sim: &Simulation<X>, attempt: &Attempt<X>, choices: &mut Vec<Choice>) {
        let (controller, latest) = (&sim.species.controller, (attempt.latest, attempt.touching));
        self.menu.list(controller, sim.world(), &attempt.character, latest, choices);
    }

    /// Holds one input until the character arrives, dies, comes to a stand or joins a known path.
    fn hold(
        &mut self,
        sim: &mut Simulation<X>,
        mut now: Attempt<X>,
        mut choice: Choice,
        spare: &mut Vec<Choice>,
        arrived: &mut impl FnMut(&mut Simulation<X>, Id, &Attempt<X>) -> bool,
    ) {
        let (species, scale) = (sim.species, sim.species.scale);
        let run_up = species.controller.tuning().run.acceleration_time;
        let top_speed = pace(&species.controller, &species.model, Support::Ground);
        let (mut cell, mut place) = (self.cell_at(now.character.position()), None);
        let (mut still, mut known) = (0, 0);
        let is_on_foot = |it: Choice| (it.buttons - STEERING - Buttons::SPRINT).is_empty();
        for _ in 0..scale.ticks(2.0) {
            if now.manoeuvre.len() == 1
                && choice != now.latest
                && is_on_foot(now.latest)
                && !now.has_flown
            {
                let carrier = self.home.and_then(|home| sim.places[home].carrier);
                now.take_off = Some(now.character.position() - offset_of(sim.world(), carrier));
            }
            let before = now.character;
            // The last tick on the ground is a moment to act, and in an emergency the last one alive.
            let is_running = before.is_grounded() && is_on_foot(choice);
            let may_be_last =
                (is_running || self.home.is_none()) && choice == now.latest && now.ticks > 0;
            let last = may_be_last.then(|| (now.manoeuvre, sim.mark()));
            if now.ticks > scale.ticks(15.0) || !now.manoeuvre.push(choice) {
                return;
            }
            let lives = sim.step(&mut now.character, choice.input());
            let (feet, support) = (now.character.position(), sim.support(&now.character));
            let was_last =
                if lives { is_running && support.is_none() } else { self.home.is_none() };
            if let Some((manoeuvre, mark)) = last.filter(|_| was_last) {
                let attempt = Attempt { character: before, manoeuvre, ..now.clone() };
                self.branch(sim, &attempt, Some(mark), Moment::Brink);
            }
            if !lives {
                return;
            }
            now.ticks += 1;
            let (is_notable, is_launched) = notice(sim, &before, &now.character);
            (now.latest, now.has_flown) = (choice, now.has_flown || support.is_none());
            now.anchor = if is_launched { feet } else { now.anchor };
            let has_moved_on = std::mem::replace(&mut cell, self.cell_at(feet)) != cell;
            let is_still = feet.distance(before.position()) * scale.rate < scale.body.x / 24.0;
            if has_moved_on || is_notable || is_still {
                now.touching = Touching::after(&sim.report, sim.world());
            }

            if has_moved_on {
                self.watch_the_clock(sim, &mut now);
            }

            let here = sim.locate(&now.character);
            let here = here.filter(|_| self.home.is_none() || sim.is_fresh(&now.character));
            let is_elsewhere = here != self.home && here != place;
            if here.is_some_and(|id| is_elsewhere && arrived(sim, id, &now)) {
                if self.home.is_none() {
                    return;
                }
                place = here;
                self.reached.extend(here.filter(|id| !self.reached.contains(id)));
                now.crossed.get_or_insert(now.ticks);
            }
            if here.is_some() && (here == self.home || here == place) {
                // A run-up may go on through the places next door.
                let speed = now.character.own_velocity().length();
                let gathers_speed = |since: u32| {
                    support == Some(Support::Ground)
                        && (f64::from(now.ticks - since) < 1.5 * run_up * scale.rate
                            || speed > 1.01 * top_speed)
                };
                if now.has_flown || now.crossed.is_some_and(|since| !gathers_speed(since)) {
                    return;
                }
            }

            let rests = here.is_some() && now.character.own_velocity() == Vec2::ZERO;
            still = if (is_still || rests) && !is_notable { still + 1 } else { 0 };
            if still > scale.ticks(0.15) {
                return self.branch(sim, &now, None, Moment::Event);
            }
            if has_moved_on && support != Some(Support::Ground) {
                let is_new = self.travelled.insert((self.key(sim, &now.character, true), choice));
                known = if is_new { 0 } else { known + 1 };
                if known == 2 {
                    return;
                }
            }
            if has_moved_on || is_notable {
                choice = self.released(sim, &now, spare);
            }
            let is_near = feet.distance(now.anchor) < RADIUS * scale.cell;
            if support.is_none() && now.character.memory().coyote == 3 {
                self.branch(sim, &now, None, Moment::Brink);
            } else if here.is_none() && now.character.is_grounded() && !before.is_grounded() {
                // It has landed on a stepping stone, which is as good as a new start.
                (now.anchor, now.rank) = (feet, 0);
                self.branch(sim, &now, None, Moment::Brink);
            } else if is_notable {
                self.branch(sim, &now, None, Moment::Event);
            } else if has_moved_on && is_near && (here.is_none() || run_up > 0.0) {
                self.branch(sim, &now, None, Moment::Passing);
            }
        }
        now.rank += 2;
        enqueue(&mut self.waiting, Branch { attempt: now, mark: sim.mark(), tries: Tries::All });
    }

    /// The latest input, or only its steering once the rest does nothing. The rest can then be pressed anew.
    fn released(&self, sim: &Simulation<X>, now: &Attempt<X>, offered: &mut Vec<Choice>) -> Choice {
        if (now.latest.buttons - STEERING - Buttons::SPRINT).is_empty() {
            return now.latest;
        }
        self.list(sim, now, offered);
        let steers_alike =
            |it: &&Choice| it.buttons - Buttons::SPRINT == now.latest.buttons & STEERING;
        let same = offered.iter().find(|&&it| it == now.latest);
        *same.or(offered.iter().find(steers_alike)).unwrap_or(&now.latest)
    }

    fn branch(
        &mut self,
        sim: &Simulation<X>,
        attempt: &Attempt<X>,
        mark: Option<Mark>,
        moment: Moment,
    ) {
        let character = &attempt.character;
        let (cell, motion) = self.key(sim, character, true);
        let held = u32::from(character.held().contains(Buttons::JUMP));
        if !self.branched.insert((cell, motion << 3 | held << 2 | moment as u32)) {
            return;
        }
        let is_new = self.space.insert(self.key(sim, character, false));
        let is_low = (character.position() - attempt.anchor).dot(character.up()) < -2.0 * self.cell;
        let delay = match moment {
            Moment::Brink => 0,
            Moment::Event => 1 + usize::from(!is_new),
            Moment::Passing => 2 + 2 * usize::from(!is_new),
        };
        let attempt =
            Attempt { rank: attempt.rank + delay + usize::from(is_low), ..attempt.clone() };
        enqueue(
            &mut self.waiting,
            Branch { attempt, mark: mark.unwrap_or_else(|| sim.mark()), tries: Tries::Others },
        );
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> Index {
        [point.x, point.y].map(|at| floor(at / self.cell + 0.5))
    }

    fn key(&self, sim: &Simulation<X>, character: &Character<X>, with_motion: bool) -> Key {
        let mut key = sim.spent(character).min(15) << 4 | u32::from(character.layer());
        if with_motion {
            let speed = character.velocity() / (8.0 * self.cell);
            let band = |speed: f64| (floor(speed + 0.5).clamp(-15, 15) + 15) as u32;
            let speeds = band(2.0 * speed.x) << 5 | band(speed.y);
            key = (key << 7 | u32::from(character.state().index())) << 10 | speeds;
        }
        (self.cell_at(character.position()), key)
    }
}

fn enqueue<X>(ranks: &mut Vec<VecDeque<Branch<X>>>, branch: Branch<X>) {
    let rank = branch.attempt.rank;
    ranks.resize_with(ranks.len().max(rank + 1), VecDeque::new);
    ranks[rank].push_back(branch);
}

/// Why another input might be tried now.
#[derive(Clone, Copy)]
enum Moment {
    /// It is the first or the last chance to jump.
    Brink,
    Event,
    /// The character is in another cell.
    Passing,
}

/// Whether the latest step opened other moves, and whether it sent the character off.
fn notice<X: Copy>(sim: &Simulation<X>, before: &Character<X>, now: &Character<X>) -> (bool, bool) {
    let routine = States::from(StateId::IDLE)
        | StateId::RUN
        | StateId::SPRINT
        | StateId::JUMP
        | StateId::DASH;
    let has_left = before.is_grounded() && !now.is_grounded();
    let mut is_notable =
        before.state() != now.state() && !routine.contains(now.state()) && !has_left;
    let mut is_launched = false;
    for event in sim.report.events() {
        is_launched |=
            matches!(event, Event::Launched(_) | Event::Teleported(_) | Event::Refilled(_));
        is_notable |=
            matches!(event, Event::WallHit(_) | Event::EnteredZone(_) | Event::EnteredWater);
    }
    (is_notable || is_launched, is_launched)
}

/// How many ticks a search from one place may play. More moves have more combinations.
pub(super) fn allowance<X: Copy>(sim: &Simulation<X>) -> u64 {
    let (species, moves) = (sim.species, sim.species.moves() as f64);
    (moves * moves.sqrt() * 2.5 * species.scale.rate) as u64
}
