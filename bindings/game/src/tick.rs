//! Time: one tick, and the clock that runs those that are due.

use surefoot::camera::Subject;
use surefoot::{Event as Core, FixedStep, Role, World};

use crate::actor::Actor;
use crate::event::{Event, EventKind};
use crate::game::{Game, leading, tuned_of};

impl Game {
    /// Runs one tick, in which each character holds exactly what it was last [given](crate::Control::hold).
    pub fn tick(&mut self) {
        self.events.clear();
        self.actors.iter_mut().for_each(|actor| actor.presses.forget_presses());
        self.run(false);
    }

    /// Runs the ticks that are due after a frame of this many seconds, and gives how many that was.
    /// A press that began and ended since the latest tick still counts.
    pub fn update(&mut self, seconds: f64) -> u32 {
        self.begin_frame(seconds);
        let mut ticks = 0;
        while self.clock.next_tick().is_some() {
            self.run(true);
            ticks += 1;
        }
        ticks
    }

    /// [`Self::update`] for a game that acts between ticks: call [`Self::next_tick`] until it gives false.
    pub fn begin_frame(&mut self, seconds: f64) {
        self.events.clear();
        self.clock.begin_frame(seconds, surefoot::Input::NONE);
    }

    /// Runs one tick of the frame, if one is due.
    pub fn next_tick(&mut self) -> bool {
        self.events.clear();
        self.clock.next_tick().inspect(|_| self.run(true)).is_some()
    }

    /// What happened in the latest [`Self::tick`], [`Self::next_tick`] or [`Self::update`], in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How far the latest [`Self::update`] was from the previous tick to the latest, from 0 to 1.
    pub fn alpha(&self) -> f64 {
        self.clock.alpha()
    }

    /// The clock of [`Self::update`], for pausing, slow motion and hit-stops.
    pub fn clock(&mut self) -> &mut FixedStep {
        &mut self.clock
    }

    /// Spreads the work on navigation graphs: see [`Navigation::set_budget`](surefoot_routes::navigation::Navigation::set_budget).
    pub fn set_navigation_budget(&mut self, ticks: Option<u64>) {
        self.navigation_budget = ticks;
    }

    fn run(&mut self, is_buffered: bool) {
        if self.world.tick() == 0 {
            self.start = Some(self.world.state().clone());
        }
        // Advancing forgets what the game has changed since the latest tick.
        self.tell_changes();
        // Crates fall by the first character's gravity.
        leading(&self.tunings, &self.actors).controller.advance(&mut self.world);
        self.told = 0;

        let mut has_solids = false;
        for at in 0..self.actors.len() {
            self.look_at_leader(at);
            has_solids |= self.actors[at].body.solid().is_some();
        }
        // Carriers go first, so that their riders follow in the same tick.
        for solids in [true, false].into_iter().skip(usize::from(!has_solids)) {
            for at in 0..self.actors.len() {
                if self.actors[at].body.solid().is_some() == solids {
                    self.step(at, is_buffered);
                }
            }
        }
        (0..self.actors.len()).for_each(|at| self.conclude(at));
        self.tell_changes();
    }

    /// A follower sees its leader as the latest tick left it, whichever is stepped first.
    #[inline]
    fn look_at_leader(&mut self, at: usize) {
        let Some((leader, distance)) = self.actors[at].mind.follows else { return };
        let feet = self.find(leader).map(|leader| self.actors[leader].body.position());
        let agent = self.actors[at].mind.agent.get_or_insert_default();
        match feet {
            Some(feet) => agent.follow(feet, distance),
            None => agent.stop(),
        }
    }

    #[inline]
    fn step(&mut self, at: usize, is_buffered: bool) {
        let (Actor { body, mind, look, held, presses, report }, world) =
            (&mut self.actors[at], &mut self.world);
        if mind.is_paused {
            return;
        }
        let buffered = presses.take();
        let mut input = if is_buffered { buffered } else { *held };
        let tuned = tuned_of(&self.tunings, mind);
        if let Some(agent) = &mut mind.agent {
            input = tuned.with_graph(world, body, |graph| {
                graph.set_budget(self.navigation_budget);
                agent.input(graph, world, body)
            });
        }
        let controller = &tuned.controller;
        match (body.solid(), &mut look.probes) {
            (Some(_), _) => *report = controller.step_solid(world, body, input),
            (None, Some(probes)) => {
                probes.clear();
                *report = controller.step_with_gizmos(world, body, input, probes);
            }
            (None, None) => controller.step_into(world, body, input, report),
        }
        if let Some(sprite) = look.sprite {
            let animator = self.sprites[sprite as usize].animator();
            animator.update(&mut look.playing, controller, body, input);
        }
    }

    /// Applies a character's report, and does what nearly every game does with one.
    #[inline]
    fn conclude(&mut self, at: usize) {
        let (Actor { body, mind, look, report, .. }, world) =
            (&mut self.actors[at], &mut self.world);
        if mind.is_paused {
            return;
        }
        let (controller, id) = (&tuned_of(&self.tunings, mind).controller, body.data.id);
        // A solid character's step has applied its own.
        if body.solid().is_none() {
            world.apply(report);
        }
        if !report.events().is_empty() {
            for event in report.events() {
                self.events.extend(Event::of_character(id, event));
                if let Core::EnteredZone(zone) = event
                    && mind.collects
                    && collect(world, zone)
                {
                    self.events.push(Event::new(EventKind::Collected, Some(id)).about(zone));
                }
            }
            if !mind.respawns {
                mind.respawner.note_checkpoints(world, body, report);
            } else if mind.respawner.update(controller, world, body, report) {
                self.events.push(Event::new(EventKind::Respawned, Some(id)));
            }
        }
        if let Some(camera) = &mut look.camera {
            let seconds = 1.0 / f64::from(controller.tick_rate());
            camera.follow(&Subject::of(controller, world, body), seconds);
        }
    }

    #[inline]
    fn tell_changes(&mut self) {
        let changes = self.world.changes();
        self.events.extend(changes.iter().skip(self.told).filter_map(Event::of_world));
        self.told = changes.len();
    }
}

/// Switches off a collectible that is still there. Keys and crystals go by their mechanisms.
fn collect(world: &mut World, zone: &surefoot::Source) -> bool {
    let Some(object) = world.object(zone.object) else { return false };
    let is_taken = match zone.role {
        Role::Collectible => true,
        Role::Pickup(abilities) => !abilities.is_empty() && object.mechanism.is_none(),
        _ => false,
    };
    if !is_taken || !world.is_enabled(zone.object) {
        return false;
    }
    // Several shapes with one id are one coin.
    let mut parts: Vec<_> = world.handles_of(zone.id).collect();
    parts.retain(|&part| world.object(part).is_some_and(|it| it.role == zone.role));
    parts.into_iter().chain([zone.object]).all(|part| world.set_enabled(part, false).is_ok())
}
