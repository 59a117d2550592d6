//! A way to play one jump: a run-up, a take-off, and moves in the air at set times.

use surefoot::{Buttons, Character, Error, Event, JumpKind, StateId, Vec2, World};

use super::at_wall::{AtWall, CLIMBING, Climber};
use super::track::{LENGTH, Track, ground, world_of};

/// A flight that lasts this many seconds is taken to have no end.
const ENDLESS: f64 = 30.0;
const RUNNING: Buttons = Buttons::RIGHT.union(Buttons::SPRINT);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    /// Up a wall.
    Height,
    /// Over flat ground.
    Distance,
    /// Off an edge.
    Gap,
}

/// A move in the air.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Leg {
    pub button: Buttons,
    /// The direction of a dash.
    pub way: Buttons,
    /// The ticks since the move before. A longer wait delays all later moves with it, which keeps
    /// the waits nearly independent of each other.
    pub wait: u32,
    /// How often it is made in a row, at most.
    pub times: u32,
}

#[derive(Clone, Default)]
pub(super) struct Technique {
    pub run_up: usize,
    /// The ticks between the edge and the jump.
    pub coyote: u32,
    pub legs: Vec<Leg>,
}

/// The feet on each tick, from where the technique starts.
#[derive(Clone)]
pub(super) struct Flight {
    pub path: Vec<Vec2>,
    pub endless: bool,
}

impl Flight {
    pub fn height(&self) -> f64 {
        let highest = self.path.iter().fold(0.0, |highest, feet| feet.y.max(highest));
        let still_rising = self.endless && self.path.last().is_some_and(|it| it.y > 0.9 * highest);
        if still_rising { f64::INFINITY } else { highest }
    }

    /// How far it gets before it sinks more than `depth` below its start for good.
    pub fn distance(&self, depth: f64) -> f64 {
        let last = self.path.iter().rposition(|feet| feet.y >= -depth - 1e-6).unwrap_or(0);
        match self.path[last..] {
            _ if self.endless => f64::INFINITY,
            [above, below, ..] => above.lerp(below, (above.y + depth) / (above.y - below.y)).x,
            _ => self.path[last].x,
        }
    }

    pub fn ticks(&self) -> f64 {
        if self.endless { f64::INFINITY } else { (self.path.len() - 1) as f64 }
    }
}

impl Technique {
    /// Whether it ends up standing beyond a pit, or on a step, of this size.
    pub fn gets_over<X: Copy + Default>(
        &self,
        track: &Track<X>,
        aim: Aim,
        size: f64,
    ) -> Result<bool, Error> {
        let (world, start) = (self.world(track, aim, Some(size))?, self.start(track, aim));
        let works = |technique: &Self, manner| {
            let mut end = start.position();
            let landed = technique.play(track, &world, aim, manner, |it| end = it) == Some(true);
            // The near side holds it for only a tenth of a pixel more.
            let beyond = end.x > start.position().x + 0.1;
            landed && if aim == Aim::Height { end.y > size - 0.05 } else { beyond }
        };
        // At a step, the moves in the air can also be kept until the wall moves are spent.
        let saving = (aim == Aim::Height && !self.legs.is_empty())
            .then(|| Self { legs: Vec::new(), ..self.clone() });
        Ok(works(self, None)
            || AtWall::all(track.tuning()).any(|manner| {
                [self].into_iter().chain(&saving).any(|technique| works(technique, Some(manner)))
            }))
    }

    fn start<X: Copy + Default>(&self, track: &Track<X>, aim: Aim) -> Character<X> {
        let stands = aim == Aim::Height && self.run_up == 0;
        if stands { track.standing } else { track.run_ups[self.run_up] }
    }

    pub fn world<X: Copy + Default>(
        &self,
        track: &Track<X>,
        aim: Aim,
        obstacle: Option<f64>,
    ) -> Result<World, Error> {
        let body = track.controller.body(&self.start(track, aim)).bounds();
        // Ground that ends here still just holds the character.
        let edge = body.min.x + 0.1;
        let near = ground(-LENGTH, if aim == Aim::Gap { edge } else { LENGTH }, 0.0);
        match obstacle {
            None => world_of(&[near]),
            Some(width) if aim == Aim::Gap => {
                world_of(&[near, ground(edge + width, 2.0 * LENGTH, 0.0)])
            }
            Some(height) => world_of(&[near, ground(body.max.x, LENGTH, height)]),
        }
    }

    pub fn fly<X: Copy + Default>(&self, track: &Track<X>, world: &World, aim: Aim) -> Flight {
        let (start, mut path) = (self.start(track, aim).position(), vec![Vec2::ZERO]);
        let end = self.play(track, world, aim, None, |feet| path.push(feet - start));
        Flight { path, endless: end.is_none() }
    }

    /// Gives whether it landed or fell, unless it did neither. Without a `manner`, it only leans
    /// on a wall that it meets.
    fn play<X: Copy + Default>(
        &self,
        track: &Track<X>,
        world: &World,
        aim: Aim,
        manner: Option<AtWall>,
        mut visit: impl FnMut(Vec2),
    ) -> Option<bool> {
        let mut hero = self.start(track, aim);
        let mut player = Player { legs: &self.legs, made: 0, waited: 0, latest: None };
        let mut climber = manner.map(Climber::new);
        for tick in 0..track.ticks(ENDLESS) {
            // From the foot of a wall, the moves in the air come first.
            let due = tick > self.coyote && (aim == Aim::Gap || player.legs.is_empty());
            let mut buttons = match tick.checked_sub(self.coyote) {
                None => RUNNING,
                Some(0) => RUNNING | Buttons::JUMP,
                Some(_) => player.next(track, &hero),
            };
            if let Some(climber) = climber.as_mut().filter(|_| due) {
                buttons = climber.next(track, world, &hero).unwrap_or(buttons);
            }
            if hero.state() == StateId::LEDGE_HANG {
                buttons = CLIMBING;
            }
            let report = track.controller.step(world, &mut hero, buttons);
            // A take-off that is too late for coyote time would spend an air jump.
            if tick == self.coyote && report.events().contains(&Event::Jumped(JumpKind::Air)) {
                return Some(false);
            }
            visit(hero.position());
            if hero.is_grounded() && tick >= self.coyote {
                return Some(true);
            }
            if hero.position().y < -track.deepest() {
                return Some(false);
            }
        }
        None
    }
}

/// Presses the buttons of each leg in turn.
struct Player<'a> {
    /// Those that are still to come.
    legs: &'a [Leg],
    /// How often the first of them has been made.
    made: u32,
    waited: u32,
    latest: Option<Leg>,
}

impl Player<'_> {
    fn next<X: Copy + Default>(&mut self, track: &Track<X>, hero: &Character<X>) -> Buttons {
        self.waited += 1;
        let mut buttons = RUNNING | Buttons::JUMP;
        match self.latest {
            Some(leg) if hero.state() == StateId::DASH => buttons = Buttons::JUMP | leg.way,
            Some(leg) if leg.button == Buttons::GLIDE => buttons |= Buttons::GLIDE,
            _ => {}
        }
        let Some(&leg) = self.legs.first() else { return buttons };
        if self.waited < leg.wait {
            return if self.waited + 1 == leg.wait { buttons - leg.button } else { buttons };
        }
        self.made += 1;
        let is_spent = leg.button == Buttons::DASH
            && hero.memory().dashes_used >= track.controller.tuning_of(hero).dash.charges;
        if is_spent || self.made == leg.times {
            (self.legs, self.made) = (&self.legs[1..], 0);
        }
        if is_spent {
            return buttons;
        }
        (self.waited, self.latest) = (0, Some(leg));
        Buttons::JUMP | leg.button | if leg.button == Buttons::DASH { leg.way } else { RUNNING }
    }
}
