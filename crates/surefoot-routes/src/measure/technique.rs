//! A way to play one jump, as a few timings that are adjusted until it goes no farther.

use surefoot::{Abilities, Buttons, Character, Error, StateId, Vec2, World};

use super::track::{LENGTH, Track, ground, world_of};

/// A flight that lasts this many seconds is taken to have no end.
const ENDLESS: f64 = 30.0;
/// How many values of each timing are tried over a whole flight.
const SAMPLES: u32 = 16;
const DASHES: [Buttons; 3] = [Buttons::RIGHT, Buttons::RIGHT.union(Buttons::UP), Buttons::UP];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// From standing.
    Height,
    /// Over flat ground.
    Distance,
    /// Off an edge.
    Gap,
}

/// What to do on meeting the far wall below its top.
#[derive(Clone, Copy, PartialEq)]
enum AtWall {
    Lean,
    Climb,
    Kick,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Technique {
    run_up: usize,
    /// The ticks between the edge and the jump.
    coyote: u32,
    dash_way: usize,
    /// The ticks from the jump to each air jump, to each dash and to the parachute. 0 is never.
    timings: [u32; 3],
}

/// The feet on each tick, from where the technique starts.
#[derive(Clone)]
pub(super) struct Flight {
    pub path: Vec<Vec2>,
    endless: bool,
}

impl Flight {
    pub fn height(&self) -> f64 {
        let highest = self.path.iter().fold(0.0, |highest, feet| feet.y.max(highest));
        let still_rising = self.endless && self.path.last().is_some_and(|it| it.y > 0.9 * highest);
        if still_rising { f64::INFINITY } else { highest }
    }

    /// How far it gets before it sinks below its start for good.
    pub fn distance(&self) -> f64 {
        let last = self.path.iter().rfind(|feet| feet.y >= -1e-6).map_or(0.0, |feet| feet.x);
        if self.endless { f64::INFINITY } else { last }
    }

    pub fn ticks(&self) -> f64 {
        if self.endless { f64::INFINITY } else { (self.path.len() - 1) as f64 }
    }
}

impl Technique {
    pub fn best<X: Copy + Default>(track: &Track<X>, aim: Aim) -> Result<(Self, Flight), Error> {
        let score = |it: &Flight| if aim == Aim::Height { it.height() } else { it.distance() };
        let tuning = track.tuning();
        let dashes = tuning.abilities.contains(Abilities::DASH);
        let usable = [tuning.jump.count > 1, dashes, tuning.abilities.contains(Abilities::GLIDE)];
        let mut overall: Option<(Self, Flight)> = None;
        for run_up in 0..if aim == Aim::Height { 1 } else { track.run_ups.len() } {
            let first = Self { run_up, ..Self::default() };
            let world = first.world(track, aim, None)?;
            let mut best = (first, first.fly(track, &world, aim));
            let consider = |best: &mut (Self, Flight), other: Self| {
                let flight = other.fly(track, &world, aim);
                if score(&flight) > score(&best.1) + 1e-6 {
                    *best = (other, flight);
                }
            };
            let latest = if aim == Aim::Gap { track.ticks(tuning.jump.coyote_time) + 2 } else { 0 };
            for coyote in (1..=latest).rev().take(SAMPLES as usize) {
                consider(&mut best, Self { coyote, ..first });
            }
            // Over the whole flight twice, since each timing moves the others, and then closely.
            for round in 0..3 {
                for timing in (0..3).filter(|&timing| usable[timing]) {
                    let (mut other, step) = (best.0, (best.1.path.len() as u32).div_ceil(SAMPLES));
                    let (from, step) = match round {
                        2 => {
                            (other.timings[timing].saturating_sub(step), step.div_ceil(SAMPLES / 2))
                        }
                        _ => (0, step),
                    };
                    for dash_way in if timing == 1 && round < 2 {
                        0..3
                    } else {
                        other.dash_way..other.dash_way + 1
                    } {
                        for sample in 1..=SAMPLES {
                            (other.timings[timing], other.dash_way) =
                                (from + sample * step, dash_way);
                            if !best.1.endless {
                                consider(&mut best, other);
                            }
                        }
                    }
                }
            }
            if overall.as_ref().is_none_or(|it| score(&best.1) > score(&it.1)) {
                overall = Some(best);
            }
        }
        Ok(overall.expect("a track always has a run-up"))
    }

    /// Whether it ends up standing beyond a pit, or on a step, of this size.
    pub fn gets_over<X: Copy + Default>(
        self,
        track: &Track<X>,
        aim: Aim,
        size: f64,
    ) -> Result<bool, Error> {
        let (world, abilities) = (self.world(track, aim, Some(size))?, track.tuning().abilities);
        let manners = [
            (AtWall::Lean, Abilities::empty()),
            (AtWall::Climb, Abilities::WALL_CLIMB),
            (AtWall::Kick, Abilities::WALL_JUMP),
        ];
        let start = self.start(track, aim).position();
        Ok(manners.into_iter().filter(|it| abilities.contains(it.1)).any(|(manner, _)| {
            let mut end = start;
            let landed = self.play(track, &world, aim, manner, |feet| end = feet) == Some(true);
            // The near side holds it for only a tenth of a pixel more.
            let beyond = end.x > start.x + 0.1;
            landed && if aim == Aim::Height { end.y > size - 0.05 } else { beyond }
        }))
    }

    fn start<X: Copy + Default>(self, track: &Track<X>, aim: Aim) -> Character<X> {
        if aim == Aim::Height { track.standing } else { track.run_ups[self.run_up] }
    }

    /// Where the ground can end and still just hold the character.
    fn edge<X: Copy + Default>(self, track: &Track<X>, aim: Aim) -> f64 {
        track.controller.body(&self.start(track, aim)).bounds().min.x + 0.1
    }

    fn world<X: Copy + Default>(
        self,
        track: &Track<X>,
        aim: Aim,
        obstacle: Option<f64>,
    ) -> Result<World, Error> {
        let (edge, wall) =
            (self.edge(track, aim), track.controller.body(&track.standing).bounds().max.x);
        let near = ground(-LENGTH, if aim == Aim::Gap { edge } else { LENGTH }, 0.0);
        match obstacle {
            None => world_of(&[near]),
            Some(width) if aim == Aim::Gap => {
                world_of(&[near, ground(edge + width, 2.0 * LENGTH, 0.0)])
            }
            Some(height) => world_of(&[near, ground(wall, LENGTH, height)]),
        }
    }

    fn fly<X: Copy + Default>(self, track: &Track<X>, world: &World, aim: Aim) -> Flight {
        let (start, mut path) = (self.start(track, aim).position(), vec![Vec2::ZERO]);
        let end = self.play(track, world, aim, AtWall::Lean, |feet| path.push(feet - start));
        Flight { path, endless: end.is_none() }
    }

    /// Gives whether it landed or fell, unless it did neither.
    fn play<X: Copy + Default>(
        self,
        track: &Track<X>,
        world: &World,
        aim: Aim,
        manner: AtWall,
        mut visit: impl FnMut(Vec2),
    ) -> Option<bool> {
        let (mut hero, tuning) = (self.start(track, aim), track.tuning());
        let mut at_wall = false;
        for tick in 0..track.ticks(ENDLESS) {
            let mut buttons = self.in_flight(track, &hero, tick);
            if manner != AtWall::Lean && hero.velocity().y <= 0.0 && hero.state() != StateId::DASH {
                let body = track.controller.body(&hero);
                let touches = world.query(0).sweep(body, (0.1, 0.0)).is_some();
                // The moves in the air come first when they are still to be made from the foot of the wall.
                let due =
                    aim == Aim::Gap || self.timings[..2].iter().all(|&timing| tick > timing + 1);
                at_wall |= touches && due;
                if manner == AtWall::Kick && touches && due {
                    buttons.set(Buttons::JUMP, !hero.held().contains(Buttons::JUMP));
                }
            }
            if (manner == AtWall::Climb && at_wall) || hero.state() == StateId::LEDGE_HANG {
                buttons = Buttons::RIGHT | Buttons::UP | Buttons::GRAB;
            }
            track.controller.step(world, &mut hero, buttons);
            visit(hero.position());
            if hero.is_grounded() && tick >= self.coyote {
                return Some(true);
            }
            if hero.position().y < -2.0 * tuning.body.stand.y {
                return Some(false);
            }
        }
        None
    }

    fn in_flight<X: Copy + Default>(
        self,
        track: &Track<X>,
        hero: &Character<X>,
        tick: u32,
    ) -> Buttons {
        let running = Buttons::RIGHT | Buttons::SPRINT;
        let Some(since) = tick.checked_sub(self.coyote) else { return running };
        let [air_jump, dash, glide] = self.timings;
        let every = |timing: u32, tick: u32| timing > 0 && tick > 0 && tick.is_multiple_of(timing);
        let jumps_left =
            air_jump > 0 && since / air_jump + 1 < u32::from(track.tuning().jump.count);
        let mut buttons = running;
        buttons.set(Buttons::JUMP, !(jumps_left && every(air_jump, since + 1) && since > 0));
        buttons.set(Buttons::GLIDE, glide > 0 && since >= glide);
        if every(dash, since) && hero.memory().dashes_used < track.tuning().dash.charges {
            return (buttons - running) | Buttons::DASH | DASHES[self.dash_way];
        }
        if hero.state() == StateId::DASH && since > 0 {
            return (buttons - running) | DASHES[self.dash_way];
        }
        buttons
    }
}
