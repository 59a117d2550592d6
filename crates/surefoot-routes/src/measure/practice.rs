//! Adjusts a technique until it goes no farther.

use surefoot::{Abilities, Buttons, Error, World};

use super::technique::{Aim, Flight, Leg, Technique};
use super::track::Track;

/// How many values of a wait are tried over a whole flight.
const SAMPLES: u32 = 12;
const DASHES: [Buttons; 3] = [Buttons::RIGHT, Buttons::RIGHT.union(Buttons::UP), Buttons::UP];

/// A technique, and how it went in the open.
#[derive(Clone)]
pub(super) struct Attempt {
    pub technique: Technique,
    pub flight: Flight,
    score: f64,
}

impl Attempt {
    /// The best one. For a gap with `wall_moves`, also the best that meet the far side lower down.
    pub fn best<X: Copy + Default>(
        track: &Track<X>,
        aim: Aim,
        wall_moves: bool,
    ) -> Result<Vec<Self>, Error> {
        let from = |run_up: usize| -> Result<Self, Error> {
            let first = Technique { run_up, ..Technique::default() };
            let practice = Practice::new(track, &first, aim, 0.0)?;
            let mut best = practice.attempt(first);
            practice.delay_take_off(&mut best);
            let best = moves_in_the_air(track).fold(best, |best, leg| practice.add(best, leg));
            Ok(if aim == Aim::Height { practice.end_at_the_top(best) } else { best })
        };
        let mut others = 1..track.run_ups.len();
        let best = others.try_fold(from(0)?, |best, it| from(it).map(|other| best.or(other)))?;
        let mut all = vec![best];
        if aim == Aim::Gap && wall_moves && !all[0].technique.legs.is_empty() {
            for depth in [track.tuning().body.stand.y, track.deepest()] {
                let practice = Practice::new(track, &all[0].technique, aim, depth)?;
                all.push(practice.improve(practice.attempt(all[0].technique.clone())));
            }
        }
        Ok(all)
    }

    fn or(self, other: Self) -> Self {
        if other.score > self.score + 1e-6 { other } else { self }
    }
}

/// The first use of each move, and then all its further uses as one leg.
fn moves_in_the_air<X: Copy + Default>(track: &Track<X>) -> impl Iterator<Item = Leg> {
    let tuning = track.tuning();
    let has = |ability| u32::from(tuning.abilities.contains(ability));
    let dashes = if tuning.dash.regen_time > 0.0 { u32::MAX } else { tuning.dash.charges.into() };
    let uses = [
        (Buttons::JUMP, u32::from(tuning.jump.count) - 1 + has(Abilities::AIR_JUMP)),
        (Buttons::DASH, has(Abilities::DASH) * dashes),
        (Buttons::GLIDE, has(Abilities::GLIDE) * if tuning.glide.reopen { u32::MAX } else { 1 }),
    ];
    let firsts = uses.map(|(button, uses)| (button, uses.min(1)));
    let others = uses.map(|(button, uses)| (button, uses.saturating_sub(1)));
    let legs = firsts.into_iter().chain(others).filter(|&(_, times)| times > 0);
    legs.map(|(button, times)| Leg { button, way: Buttons::RIGHT, wait: 2, times })
}

struct Practice<'a, X: 'static> {
    track: &'a Track<X>,
    world: World,
    aim: Aim,
    depth: f64,
}

impl<'a, X: Copy + Default> Practice<'a, X> {
    fn new(track: &'a Track<X>, first: &Technique, aim: Aim, depth: f64) -> Result<Self, Error> {
        Ok(Self { track, world: first.world(track, aim, None)?, aim, depth })
    }

    fn attempt(&self, technique: Technique) -> Attempt {
        let flight = technique.fly(self.track, &self.world, self.aim);
        let score = match self.aim {
            // Time in the air is worth a little, since a dash may recharge in it.
            Aim::Height => flight.height() + 1e-5 * flight.path.len() as f64,
            _ => flight.distance(self.depth),
        };
        Attempt { technique, flight, score }
    }

    fn try_out(&self, best: &mut Attempt, change: impl FnOnce(&mut Technique)) {
        if best.score.is_finite() {
            let mut technique = best.technique.clone();
            change(&mut technique);
            let other = self.attempt(technique);
            if other.score > best.score + 1e-6 {
                *best = other;
            }
        }
    }

    fn delay_take_off(&self, best: &mut Attempt) {
        if self.aim == Aim::Gap {
            let latest = self.track.ticks(self.track.tuning().jump.coyote_time) + 2;
            let spread = (1..latest).step_by(latest.div_ceil(SAMPLES) as usize);
            for coyote in spread.chain(latest.saturating_sub(3).max(1)..=latest) {
                self.try_out(best, |it| it.coyote = coyote);
            }
        }
    }

    /// Tries `leg` before, between and after the others, and keeps it where it helps most.
    fn add(&self, without: Attempt, leg: Leg) -> Attempt {
        let mut best = without.clone();
        for place in (0..=without.technique.legs.len()).rev() {
            let mut technique = without.technique.clone();
            technique.legs.insert(place, leg);
            let mut with = self.attempt(technique);
            self.scan(&mut with, place, without.flight.path.len() as u32);
            best = best.or(self.improve(with));
        }
        best
    }

    /// Leaves out the last moves if they add no height, so that a wall can be caught at the top.
    fn end_at_the_top(&self, best: Attempt) -> Attempt {
        let mut technique = best.technique.clone();
        match technique.legs.pop().map(|_| self.attempt(technique)) {
            Some(less) if less.flight.height() > best.flight.height() - 0.01 => {
                self.end_at_the_top(less)
            }
            _ => best,
        }
    }

    /// Tries waits of up to `longest` ticks, and for a dash each direction.
    fn scan(&self, best: &mut Attempt, leg: usize, longest: u32) {
        let (step, known) = (longest.div_ceil(SAMPLES), best.technique.legs[leg]);
        for &way in if known.button == Buttons::DASH { &DASHES[..] } else { &DASHES[..1] } {
            for wait in (0..=SAMPLES).map(|at| 2 + at * step).chain([known.wait]) {
                self.try_out(best, |it| it.legs[leg] = Leg { way, wait, ..known });
            }
        }
    }

    /// Scans each wait, then closes in. A wait also moves against the next, since some moves must
    /// come a set time after one that is not the latest, as a dash that has to recharge does.
    fn improve(&self, mut best: Attempt) -> Attempt {
        let legs = best.technique.legs.len();
        for leg in 0..legs {
            let longest = best.flight.path.len() as u32;
            self.scan(&mut best, leg, longest);
        }
        let mut step = (best.flight.path.len() as u32).div_ceil(2 * SAMPLES) as i32;
        while step > 0 {
            let before = best.score;
            for (leg, by) in (0..legs).flat_map(|leg| [(leg, step), (leg, -step)]) {
                let shift = |it: &mut Leg, by| it.wait = it.wait.saturating_add_signed(by).max(2);
                self.try_out(&mut best, |it| shift(&mut it.legs[leg], by));
                if leg + 1 < legs {
                    self.try_out(&mut best, |it| {
                        shift(&mut it.legs[leg], by);
                        shift(&mut it.legs[leg + 1], -by);
                    });
                }
            }
            step = if best.score > before { step } else { step / 2 };
        }
        self.delay_take_off(&mut best);
        best
    }
}
