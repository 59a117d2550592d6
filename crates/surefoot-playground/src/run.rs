//! One attempt at a level: the simulation, the little game around it, and its recent past.

use std::collections::VecDeque;

use surefoot::animation::{Animator, Playing};
use surefoot::{
    Character, Controller, Event, Gizmo, Input, Report, Respawner, Role, Script, StateChange,
    World, WorldState,
};
use surefoot_files::{Point, Result};

use crate::{Options, refusal};

/// How many ticks can be scrubbed back over: two minutes at the usual rate.
const HISTORY: usize = 7200;
/// An hour at the usual rate.
const MOST_INPUTS: usize = 216_000;
const LOG_LINES: usize = 200;

/// All that changes in a tick, but for the world.
#[derive(Clone, Copy)]
pub struct Moment {
    pub character: Character,
    pub respawner: Respawner,
    pub playing: Playing,
    /// The ticks from the first press to now, or to the goal.
    pub timer: u64,
    pub finished: bool,
    pub collected: u32,
    pub respawns: u32,
}

#[derive(Clone)]
pub struct Run {
    pub world: World,
    pub controller: Controller,
    pub now: Moment,
    /// Of the latest tick.
    pub report: Report,
    pub gizmos: Vec<Gizmo>,
    pub log: VecDeque<StateChange>,
    /// How many things there are to collect.
    pub collectibles: usize,
    /// The input of each tick, for as long as they all lead on from the level's start.
    pub inputs: Option<Vec<Input>>,
    /// What is left of a route that plays by itself.
    route: VecDeque<Input>,
    first: WorldState,
    /// Never empty.
    history: VecDeque<(Moment, WorldState)>,
    /// The place of `now` in the history.
    cursor: usize,
}

fn is_touched(input: Input) -> bool {
    !input.buttons().is_empty() || input.stick() != surefoot::Vec2::ZERO
}

impl Run {
    pub fn new(world: World, controller: Controller, options: &Options) -> Result<Self> {
        let now = Self::start(&world, &controller, options)?;
        Ok(Self {
            collectibles: world.objects().filter(|(_, it)| it.role == Role::Collectible).count(),
            first: world.state().clone(),
            route: VecDeque::new(),
            history: [(now, world.state().clone())].into(),
            cursor: 0,
            inputs: Some(Vec::new()),
            report: Report::default(),
            gizmos: Vec::new(),
            log: VecDeque::new(),
            world,
            controller,
            now,
        })
    }

    fn start(world: &World, controller: &Controller, options: &Options) -> Result<Moment> {
        let feet = options.spawn.map_or(world.spawn_point(), Point::to_world);
        let mut character = controller.spawn(world, feet).map_err(refusal)?;
        if let Some(velocity) = options.velocity.map(Point::to_world) {
            let into_ground = character.ground_normal().map(|up| up * velocity.dot(up));
            character.set_velocity(velocity - into_ground.unwrap_or_default()).map_err(refusal)?;
        }
        Ok(Moment {
            character,
            respawner: Respawner::new(feet).map_err(refusal)?,
            playing: Playing::default(),
            timer: 0,
            finished: false,
            collected: 0,
            respawns: 0,
        })
    }

    pub fn restart(&mut self, options: &Options) -> Result<()> {
        self.world.restore(&self.first).map_err(refusal)?;
        self.now = Self::start(&self.world, &self.controller, options)?;
        self.forget_the_past();
        self.inputs = Some(Vec::new());
        Ok(())
    }

    /// Goes on from where `earlier` had got to, in a level that may have changed around it.
    pub fn continue_from(&mut self, earlier: &Moment) {
        self.now = Moment { collected: 0, ..*earlier };
        // Being put where it already is frees a character that the edit has buried.
        self.now.character.teleport(earlier.character.position()).ok();
        self.forget_the_past();
    }

    /// The level's start, under the tuning as it is now.
    pub fn beginning(&self, options: &Options) -> Result<(Moment, World)> {
        let mut world = self.world.clone();
        world.restore(&self.first).map_err(refusal)?;
        Ok((Self::start(&world, &self.controller, options)?, world))
    }

    /// Goes back to `from`, and plays `route` until it ends or the user presses something.
    pub fn play_route(&mut self, from: &(Moment, WorldState), route: &Script) -> Result<()> {
        self.world.restore(&from.1).map_err(refusal)?;
        self.now = from.0;
        self.forget_the_past();
        self.route = route.inputs().collect();
        Ok(())
    }

    fn forget_the_past(&mut self) {
        (self.history, self.cursor) = ([(self.now, self.world.state().clone())].into(), 0);
        (self.report, self.gizmos, self.log) = Default::default();
        (self.inputs, self.route) = Default::default();
    }

    /// Plays one tick. `see` is shown the character as the tick left it, before any respawn.
    pub fn tick(
        &mut self,
        input: Input,
        animator: Option<&Animator>,
        see: impl FnOnce(&Controller, &Character, &Report),
    ) {
        if is_touched(input) {
            self.route.clear();
        }
        let input = self.route.pop_front().unwrap_or(input);
        self.history.truncate(self.cursor + 1);
        self.inputs.take_if(|inputs| inputs.len() >= MOST_INPUTS);
        if let Some(inputs) = &mut self.inputs {
            inputs.truncate(self.world.tick() as usize);
            inputs.push(input);
        }
        while self.log.back().is_some_and(|change| change.tick > self.world.tick()) {
            self.log.pop_back();
        }

        let Self { world, controller, now, gizmos, log, .. } = self;
        gizmos.clear();
        controller.advance(world);
        let report = controller.step_with_gizmos(world, &mut now.character, input, gizmos);
        world.apply(&report);
        see(controller, &now.character, &report);
        now.timer += u64::from(!now.finished && (now.timer > 0 || is_touched(input)));
        for event in report.events() {
            match event {
                Event::Goal(_) => now.finished = true,
                Event::StateChanged(change) => log.push_back(*change),
                Event::EnteredZone(it)
                    if matches!(it.role, Role::Collectible | Role::Pickup(_)) =>
                {
                    let taken = world.set_enabled(it.object, false).is_ok();
                    now.collected += u32::from(taken && it.role == Role::Collectible);
                }
                _ => {}
            }
        }
        now.respawns +=
            u32::from(now.respawner.update(controller, world, &mut now.character, &report));
        if let Some(animator) = animator {
            animator.update(&mut now.playing, controller, &now.character, input);
        }

        self.report = report;
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
        self.history.push_back((self.now, self.world.state().clone()));
        self.history.drain(..self.history.len().saturating_sub(HISTORY));
        self.cursor = self.history.len() - 1;
    }

    /// The ticks that can be gone back to, and on to again.
    pub fn span(&self) -> std::ops::RangeInclusive<u64> {
        let first = self.history[0].1.tick();
        first..=first + self.history.len() as u64 - 1
    }

    /// Shows the nearest tick that is remembered. Playing on from it forgets what came after.
    pub fn seek(&mut self, tick: u64) {
        let place = tick.saturating_sub(*self.span().start()) as usize;
        let place = place.min(self.history.len() - 1);
        let (moment, state) = &self.history[place];
        if self.world.restore(state).is_ok() {
            (self.now, self.cursor) = (*moment, place);
            (self.report, self.gizmos, self.route) = Default::default();
        }
    }

    /// The character in each of the latest seconds' ticks, the oldest first.
    pub fn recent(&self, seconds: usize) -> impl ExactSizeIterator<Item = &Moment> + Clone {
        let ticks = seconds * self.controller.tick_rate() as usize;
        self.history.range(self.cursor.saturating_sub(ticks)..=self.cursor).map(|it| &it.0)
    }

    pub fn seconds(&self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.controller.tick_rate())
    }
}
