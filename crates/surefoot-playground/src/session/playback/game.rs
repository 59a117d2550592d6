//! The simulation and the little game around it, at one tick.

use std::sync::Arc;

use surefoot::animation::Playing;
use surefoot::{
    Character, Controller, Event, Gizmo, Handle, Input, Report, Respawner, Role, Save, Source,
    Vec2, World, WorldState,
};
use surefoot_files::{Point, Result};

use crate::session::documents::OpenLevel;

/// All that changes in a tick, but for the world.
#[derive(Clone, Copy)]
pub struct Player {
    pub(crate) character: Character,
    pub respawner: Respawner,
    pub(crate) playing: Playing,
    /// The ticks from the first press to now, or to the goal.
    pub(crate) timer: u64,
    pub(crate) finished: bool,
    pub(crate) collected: u32,
    pub respawns: u32,
}

impl Player {
    pub(crate) fn new(character: Character, spawn: Vec2) -> Result<Self> {
        Ok(Self {
            character,
            respawner: Respawner::new(spawn)?,
            playing: Playing::default(),
            timer: 0,
            finished: false,
            collected: 0,
            respawns: 0,
        })
    }
}

/// How things stood after a tick of a replay that input alone does not explain: the game had
/// respawned the character, say, or changed the world.
pub struct Cut {
    pub(crate) character: Character,
    pub(crate) world: WorldState,
    pub(crate) events: Vec<Event>,
}

/// What drives one tick.
#[derive(Clone, Default)]
pub struct Cue {
    pub(crate) input: Input,
    /// It is from a replay, where respawns and pickups were the recording game's choice.
    pub(crate) is_recorded: bool,
    pub(crate) cut: Option<Arc<Cut>>,
}

impl From<Input> for Cue {
    fn from(input: Input) -> Self {
        Self { input, ..Self::default() }
    }
}

pub fn is_touched(input: Input) -> bool {
    !input.buttons().is_empty() || input.stick() != Vec2::ZERO
}

/// The collectibles and pickups that the character has touched, but for keys, crystals and the
/// like, which their mechanisms take.
pub fn things_to_remove(world: &World, events: &[Event]) -> Vec<Source> {
    let takes_itself = |thing: Handle| {
        let mechanism = world.object(thing).and_then(|it| it.mechanism.as_deref());
        mechanism.is_some_and(|it| {
            it.gives_key.is_some() || !it.refills.is_empty() || !it.sends.is_empty()
        })
    };
    let touched = events.iter().filter_map(|event| match *event {
        Event::EnteredZone(it) if matches!(it.role, Role::Collectible | Role::Pickup(_)) => {
            Some(it)
        }
        _ => None,
    });
    touched.filter(|it| !takes_itself(it.object)).collect()
}

#[derive(Clone)]
pub struct Game {
    pub(crate) world: World,
    pub controller: Arc<Controller>,
    pub player: Player,
    /// Of the latest tick.
    pub(crate) report: Report,
    pub(crate) gizmos: Vec<Gizmo>,
    pub(crate) collectibles: Arc<[Handle]>,
}

impl Game {
    /// At the start of a level.
    pub(crate) fn new(level: &OpenLevel, controller: &Arc<Controller>) -> Result<Self> {
        let (world, feet) = (level.world.clone(), level.start());
        let mut character = controller.spawn(&world, feet)?;
        if let Some(velocity) = level.choice.velocity.map(Point::to_world) {
            let into_ground = character.ground_normal().map(|up| up * velocity.dot(up));
            character.set_velocity(velocity - into_ground.unwrap_or_default())?;
        }
        let gems = world.objects().filter(|(_, it)| it.role == Role::Collectible);
        Ok(Self {
            collectibles: gems.map(|it| it.0).collect(),
            controller: controller.clone(),
            player: Player::new(character, feet)?,
            report: Report::default(),
            gizmos: Vec::new(),
            world,
        })
    }

    /// Goes on from where `earlier` had got to, in a level that may have changed around it.
    pub(crate) fn continue_from(&mut self, earlier: &Self) {
        // A save finds keys, opened doors and crates again by their ids. If it is refused, as
        // when every room has been renamed, they start afresh.
        let progress = Save::new(&earlier.world, &earlier.controller, []);
        progress.load(&mut self.world, &self.controller).ok();
        let gone = self.collectibles.iter().filter(|&&it| !self.world.is_enabled(it)).count();
        let (earlier, start) = (earlier.player, self.player.respawner);
        let place = surefoot::Rect::new(earlier.respawner.point(), earlier.respawner.point());
        let mut has_checkpoint = false;
        self.world.visit_placed(place.grown(1.0), |it| {
            has_checkpoint |= it.object.role == Role::Checkpoint;
        });
        self.player = Player {
            collected: earlier.collected.min(gone as u32),
            respawner: if has_checkpoint { earlier.respawner } else { start },
            ..earlier
        };
        // Being put where it already is frees a character that the edit has buried.
        self.player.character.teleport(earlier.character.position()).ok();
    }

    pub fn character(&self) -> &Character {
        &self.player.character
    }

    pub(crate) fn tick(&self) -> u64 {
        self.world.tick()
    }

    pub(crate) fn seconds(&self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.controller.tick_rate())
    }

    /// Plays one tick. `see` is shown the game as the tick left it, before any respawn.
    pub(crate) fn step(&mut self, cue: &Cue, see: impl FnOnce(&Self, &[Event])) {
        let Self { world, controller, player, gizmos, .. } = self;
        gizmos.clear();
        controller.advance(world);
        let report = controller.step_with_gizmos(world, &mut player.character, cue.input, gizmos);
        world.apply(&report);
        let changes: Vec<Event> = world.changes().iter().copied().map(Event::Changed).collect();
        if let Some(cut) = &cue.cut {
            self.cut_to(cut);
        }
        let own = cue.cut.as_ref().map_or(report.events(), |cut| &cut.events).iter().copied();
        let events: Vec<Event> =
            own.filter(|it| !matches!(it, Event::Changed(_))).chain(changes).collect();
        see(self, &events);
        self.keep_score(cue, &events);
        let Self { world, controller, player, .. } = self;
        if cue.is_recorded {
            player.respawner.note_checkpoints(world, &player.character, &report);
        } else {
            player.respawner.update(controller, world, &mut player.character, &report);
        }
        self.report = report;
    }

    /// What has been collected stays so, though the command line leaves it lying.
    fn cut_to(&mut self, cut: &Cut) {
        let mut taken = self.collectibles.to_vec();
        let has_a_mechanism =
            |it| self.world.object(it).and_then(|it| it.mechanism.as_ref()).is_some();
        taken.retain(|&it| !self.world.is_enabled(it) && !has_a_mechanism(it));
        self.world.restore(&cut.world).ok();
        for it in taken {
            if self.world.is_enabled(it) {
                self.world.set_enabled(it, false).ok();
            }
        }
        self.player.character = cut.character;
        self.gizmos.clear();
    }

    fn keep_score(&mut self, cue: &Cue, events: &[Event]) {
        let player = &mut self.player;
        let has_begun = player.timer > 0 || is_touched(cue.input);
        player.timer += u64::from(has_begun && !player.finished);
        player.respawns += u32::from(events.iter().any(Event::is_fatal));
        player.finished |= events.iter().any(|event| matches!(event, Event::Goal(_)));
        let to_remove = things_to_remove(&self.world, events);
        let works_mechanisms = self.controller.tuning().platform.works_mechanisms;
        let counts = |event: &&Event| {
            matches!(event, Event::EnteredZone(it)
                if it.role == Role::Collectible && (works_mechanisms || to_remove.contains(it)))
        };
        player.collected += events.iter().filter(counts).count() as u32;
        for thing in to_remove {
            // A pickup changes the play, so only the recording may take one away.
            let is_ours = thing.role == Role::Collectible || !cue.is_recorded;
            let has_stayed = is_ours && self.world.set_enabled(thing.object, false).is_err();
            player.collected -= u32::from(has_stayed && thing.role == Role::Collectible);
        }
    }
}
