//! Whether a level can be finished.

use surefoot::{Buttons, Object, Shape, Tuning, Vec2, World, WorldBuilder};
use surefoot_files::{Error, Point, Rect, Result};
use surefoot_routes::{Audit, Options, Seek, Stage, Verdict};

use crate::actor::{CharacterId, Data};
use crate::game::{Game, tuned_of};
use crate::tuned::planner;

/// What a [`Check`] finds out besides a route to the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Questions {
    /// Leaves out checkpoints and collectibles.
    pub goal_only: bool,
    /// Looks for places from which neither a goal nor a respawn can be reached.
    pub traps: bool,
    /// Asks whether the level can be finished with each ability switched off.
    pub needs: bool,
    /// The fewest seconds between two changes of the buttons, up to 1.
    pub reaction: f64,
    /// The most ticks that one search may simulate, or 0 for 200 million.
    pub max_ticks: u64,
}

/// A search for routes, run a slice at a time. It owns a copy of the world.
pub struct Check {
    audit: Audit<Data>,
    world: World,
    is_done: bool,
}

/// What a [`Check`] has found so far.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// That of the goal or, with no goal, the worst of the other targets'.
    pub verdict: Verdict,
    /// Input that reaches the goal, as a script in text.
    pub route: Option<String>,
    /// The middle of the body along that route, as lines. A teleport leaves a gap.
    pub path: Vec<Vec<Point>>,
    /// Each goal, checkpoint and collectible.
    pub targets: Vec<Target>,
    /// Where the feet are in each trap.
    pub traps: Vec<Point>,
    /// Whether every question has its answer, and no search was cut short.
    pub is_decided: bool,
    /// What else there is to say, a sentence each.
    pub notes: Vec<String>,
}

/// Something to reach.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// Its id.
    pub object: u64,
    /// `goal`, `checkpoint` or `collectible`.
    pub kind: &'static str,
    /// Where it is at the start.
    pub bounds: Rect,
    /// Whether it can be reached.
    pub verdict: Verdict,
    /// If not, why, such as `too high by 9 px`.
    pub reason: String,
    /// Where the feet were when the body came nearest to it.
    pub closest: Point,
}

impl Game {
    /// Prepares to check the level as it is now, from where a character is. The game's own states
    /// are not used, and what the game [places](Self::place) stays where it is.
    ///
    /// # Errors
    ///
    /// If the character is unknown, or the reaction time is not from 0 to 1.
    pub fn check(&self, character: CharacterId, questions: Questions) -> Result<Check> {
        let actor = &self.actors[self.place_of(character)?];
        let Questions { goal_only, traps, needs, reaction, max_ticks } = questions;
        if !(0.0..=1.0).contains(&reaction) {
            return Err(Error::new(format!(
                "the reaction time must be from 0 to 1, not {reaction}"
            )));
        }
        let (mut world, mut hero) = (self.world.clone(), actor.body);
        // Other characters do not stay where they are now.
        let solids = self.actors.iter().filter_map(|it| it.body.solid());
        solids.for_each(|solid| drop(world.remove(solid)));
        hero.pass_through(None);
        let obstacles = self.level.iter().flat_map(|level| level.all_obstacles());
        let stage = Stage::new(&world, &tuned_of(&self.tunings, &actor.mind).planner(), hero)
            .with_obstacles(obstacles.map(|it| it.area.to_world()))?;

        let mut options = Options::default();
        options.seek = if goal_only { Seek::AnyGoal } else { Seek::Everything };
        options.reaction = (reaction * f64::from(self.tick_rate()) - 1e-9).ceil() as u16;
        options.max_ticks = if max_ticks == 0 { options.max_ticks } else { max_ticks };
        let mut asked = surefoot_routes::Questions::default();
        (asked.traps, asked.needs) = (traps, needs);
        Ok(Check { audit: Audit::new(&stage, options, asked), world, is_done: false })
    }
}

impl Check {
    /// Simulates about this many more ticks, and gives whether the check is over.
    pub fn advance(&mut self, ticks: u64) -> bool {
        self.is_done = self.is_done || self.audit.advance(ticks);
        self.is_done
    }

    /// Runs it to the end.
    pub fn run(&mut self) -> Findings {
        while !self.advance(1_000_000) {}
        self.findings()
    }

    /// How many ticks it has simulated.
    pub fn ticks(&self) -> u64 {
        self.audit.ticks()
    }

    /// What is known so far. It plays the route, so do not ask on every frame.
    pub fn findings(&self) -> Findings {
        let (route, path, targets, traps, is_decided, notes) = Default::default();
        let undecided = Findings {
            verdict: Verdict::OutOfBudget,
            route,
            path,
            targets,
            traps,
            is_decided,
            notes,
        };
        let Some(review) = self.audit.review() else { return undecided };
        let target = |it: &surefoot_routes::Target| Target {
            object: self.world.object(it.object).map_or(0, |object| object.id),
            kind: it.kind(),
            bounds: Rect::from_world(it.bounds),
            verdict: it.verdict,
            reason: match (&it.why, it.verdict) {
                (Some(why), _) => why.to_string(),
                (_, Verdict::Reachable) => String::new(),
                (_, Verdict::Depends) => "behind something that has no role".to_owned(),
                (_, Verdict::OutOfBudget) => "undecided".to_owned(),
                _ => format!("{:.0} px short", it.gap.ceil()),
            },
            closest: Point::from_world(it.closest),
        };
        let line = |bodies: &[surefoot::Body]| {
            bodies.iter().map(|body| Point::from_world(body.centre())).collect()
        };
        let nothing = "The level has no goal, checkpoint or collectible.";
        let notes = (review.findings.targets.is_empty().then(|| nothing.to_owned()).into_iter())
            .chain(review.uses_note(&self.world))
            .chain(review.need_lines(&self.world))
            .chain(review.caveat().map(str::to_owned));
        let traps = review.traps.iter().flat_map(|traps| &traps.found);
        Findings {
            verdict: review.verdict().unwrap_or(Verdict::NotFound),
            route: review.route().map(ToString::to_string),
            path: review.stretches().map(line).collect(),
            targets: review.findings.targets.iter().map(target).collect(),
            traps: traps.map(|trap| Point::from_world(trap.place)).collect(),
            is_decided: review.is_decided(),
            notes: notes.collect(),
        }
    }
}

/// The feet on each tick of a full jump to the right at top speed, from the origin, on flat ground.
///
/// # Errors
///
/// If the tuning or the tick rate is not valid.
pub fn jump_arc(tuning: &Tuning, tick_rate: u32) -> Result<Vec<Point>> {
    let controller = planner(tuning, tick_rate)?;
    let mut level = WorldBuilder::new();
    level.add(Object::solid(Shape::rect((-1e3, -1e3), (1e7, 0.0))))?;
    let mut world = level.build();
    let mut hero = controller.spawn(&world, Vec2::ZERO)?;
    hero.set_gravity_direction(Some(-Vec2::Y))?;
    let longest = 10 * tick_rate;
    for _ in 0..longest {
        let before = hero.velocity();
        controller.tick(&mut world, &mut hero, Buttons::RIGHT);
        if before != Vec2::ZERO && hero.velocity() == before {
            break;
        }
    }
    let (start, mut arc) = (hero.position(), vec![Point::default()]);
    for _ in 0..longest {
        controller.tick(&mut world, &mut hero, Buttons::RIGHT | Buttons::JUMP);
        arc.push(Point::from_world(hero.position() - start));
        if hero.is_grounded() && arc.iter().any(|feet| feet.y < 0.0) {
            return Ok(arc);
        }
    }
    // It cannot jump, or never comes down.
    Ok(Vec::new())
}
