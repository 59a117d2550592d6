//! One attempt: the input of every tick, and keyframes from which any tick is played again.
//!
//! Live play, a route that plays by itself, a replay and a ghost are all timelines. They differ
//! only in who wrote the ticks that lie ahead.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;
use std::sync::Arc;

use surefoot::{Controller, Event, Input, StateId, Vec2, WorldState};

use super::game::{Cue, Game, Player, is_touched};

/// The longest timeline: an hour at the usual rate.
pub const MOST_TICKS: usize = 216_000;
const KEYFRAME_EVERY: u64 = 30;

/// Chooses the sprite's clip after a tick.
pub type Animate<'a> = &'a dyn Fn(&mut Game, Input);

/// The state after a tick, and the tuning of the ticks that follow.
struct Keyframe {
    player: Player,
    world: WorldState,
    controller: Arc<Controller>,
}

/// Where a tick led, before any respawn.
#[derive(Clone, Copy)]
pub struct Trace {
    pub(crate) feet: Vec2,
    pub(crate) up: Vec2,
    pub(crate) facing: f64,
    pub(crate) speed: f64,
    pub(crate) state: StateId,
    pub(crate) is_grounded: bool,
}

impl Trace {
    pub(crate) fn of(game: &Game) -> Self {
        let it = game.character();
        Self {
            feet: it.position(),
            up: it.up(),
            facing: it.facing().into(),
            speed: it.velocity().length(),
            state: it.state(),
            is_grounded: it.is_grounded(),
        }
    }
}

#[derive(Clone)]
struct Step {
    cue: Cue,
    /// `None` until it has been played.
    trace: Option<Trace>,
    /// Its changes of state and its deaths.
    log: Vec<Event>,
}

#[derive(Clone)]
pub struct Timeline {
    /// At the tick that is shown, and with the tuning as it is now.
    game: Game,
    /// The tick before the first step.
    origin: u64,
    steps: VecDeque<Step>,
    /// There is always one at the origin.
    keyframes: BTreeMap<u64, Arc<Keyframe>>,
    /// The origin is the start of the level as it is now.
    is_from_start: bool,
}

impl Timeline {
    pub(crate) fn new(game: Game, is_from_start: bool) -> Self {
        let (origin, steps, keyframes) = (game.tick(), VecDeque::new(), BTreeMap::new());
        let mut timeline = Self { game, origin, steps, keyframes, is_from_start };
        timeline.add_keyframe();
        timeline
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// For what is only shown, and so need not be the same when a tick is played again.
    pub(crate) fn animate(&mut self, animate: Animate<'_>) {
        let held = self.game.character().held().into();
        self.game.player.playing = Default::default();
        animate(&mut self.game, held);
    }

    /// It counts from the next tick that is played. The past stays as it was.
    pub(crate) fn set_controller(&mut self, controller: &Arc<Controller>) {
        self.game.controller = controller.clone();
    }

    /// The ticks that can be shown.
    pub(crate) fn span(&self) -> RangeInclusive<u64> {
        self.origin..=self.origin + self.steps.len() as u64
    }

    pub(crate) fn ticks_ahead(&self) -> u64 {
        self.span().end() - self.game.tick()
    }

    /// Adds ticks at the end, to be played later.
    pub(crate) fn extend(&mut self, cues: impl IntoIterator<Item = Cue>) {
        self.steps.extend(cues.into_iter().map(|cue| Step { cue, trace: None, log: Vec::new() }));
    }

    /// Forgets the ticks that lie ahead, and plays one with `input`.
    pub(crate) fn play(
        &mut self,
        input: Input,
        animate: Animate<'_>,
        see: impl FnOnce(&Game, &[Event]),
    ) {
        self.steps.truncate(self.place());
        self.keyframes.split_off(&(self.game.tick() + 1));
        self.extend([input.into()]);
        self.play_on(animate, see);
        if self.steps.len() > MOST_TICKS {
            self.keyframes.pop_first();
            let origin = self.keyframes.keys().next().copied().unwrap_or(self.origin);
            self.steps.drain(..(origin - self.origin) as usize);
            (self.origin, self.is_from_start) = (origin, false);
        }
    }

    /// Plays the tick that lies ahead, with the tuning as it is now.
    pub(crate) fn play_on(&mut self, animate: Animate<'_>, see: impl FnOnce(&Game, &[Event])) {
        self.retune();
        self.step(animate, see);
    }

    /// Makes the tuning as it is now that of all the ticks ahead.
    pub(crate) fn retune(&mut self) {
        let is_kept = |it: &Arc<Keyframe>| Arc::ptr_eq(&it.controller, &self.game.controller);
        let (tick, mut ahead) = (self.game.tick(), self.keyframes.range(self.game.tick()..));
        if !self.keyframe_at(tick).is_some_and(|it| is_kept(it.1)) || ahead.any(|it| !is_kept(it.1))
        {
            self.keyframes.split_off(&tick);
            self.add_keyframe();
        }
    }

    /// Shows the nearest tick of the [span](Self::span), as it was played.
    pub(crate) fn seek(&mut self, tick: u64, animate: Animate<'_>) {
        let tick = tick.clamp(self.origin, *self.span().end());
        // Playing at least one tick brings back its probes and contacts.
        let Some((&from, keyframe)) = self.keyframe_at(tick.saturating_sub(1).max(self.origin))
        else {
            return;
        };
        let (keyframe, now) = (keyframe.clone(), self.game.controller.clone());
        if !(from..=tick).contains(&self.game.tick()) {
            if self.game.world.restore(&keyframe.world).is_err() {
                return;
            }
            (self.game.player, self.game.report) = (keyframe.player, Default::default());
            self.game.gizmos.clear();
        }
        self.game.controller = keyframe.controller.clone();
        (self.game.tick()..tick).for_each(|_| self.step(animate, |_, _| {}));
        self.game.controller = now;
    }

    fn step(&mut self, animate: Animate<'_>, see: impl FnOnce(&Game, &[Event])) {
        let place = self.place();
        let Some(Step { cue, trace, log }) = self.steps.get_mut(place) else { return };
        self.game.step(cue, |game, events| {
            let is_logged = |it: &&Event| it.is_fatal() || matches!(it, Event::StateChanged(_));
            *log = events.iter().filter(is_logged).copied().collect();
            *trace = Some(Trace::of(game));
            see(game, events);
        });
        animate(&mut self.game, cue.input);
        let tick = self.game.tick();
        if tick.is_multiple_of(KEYFRAME_EVERY) && !self.keyframes.contains_key(&tick) {
            self.add_keyframe();
        }
    }

    fn add_keyframe(&mut self) {
        let Game { player, world, controller, .. } = &self.game;
        let keyframe = Keyframe {
            player: *player,
            world: world.state().clone(),
            controller: controller.clone(),
        };
        self.keyframes.insert(world.tick(), Arc::new(keyframe));
    }

    fn keyframe_at(&self, tick: u64) -> Option<(&u64, &Arc<Keyframe>)> {
        self.keyframes.range(..=tick).next_back()
    }

    /// How many steps lead to the tick that is shown.
    fn place(&self) -> usize {
        (self.game.tick().saturating_sub(self.origin) as usize).min(self.steps.len())
    }

    /// The last tick before the first press after `from`.
    pub(crate) fn first_press(&self, from: u64) -> Option<u64> {
        let from = from.clamp(self.origin, *self.span().end());
        let mut later = self.steps.range((from - self.origin) as usize..);
        later.position(|step| is_touched(step.cue.input)).map(|wait| from + wait as u64)
    }

    /// Each tick's input and where it led, up to the tick that is shown, if they lead on from the
    /// level's start.
    pub(crate) fn attempt(&self) -> Option<impl Iterator<Item = (Input, Vec2)>> {
        let steps = self.steps.range(..self.place());
        self.is_from_start.then(|| steps.filter_map(|it| Some((it.cue.input, it.trace?.feet))))
    }

    /// The latest seconds' ticks, the oldest first.
    pub(crate) fn recent(&self, seconds: usize) -> impl DoubleEndedIterator<Item = Trace> + Clone {
        let ticks = seconds * self.game.controller.tick_rate() as usize;
        self.steps.range(self.place().saturating_sub(ticks)..self.place()).filter_map(|it| it.trace)
    }

    /// The changes of state and the deaths up to the tick that is shown, the latest first.
    pub(crate) fn log(&self) -> impl Iterator<Item = (u64, &Event)> {
        let steps = self.steps.range(..self.place()).enumerate().rev();
        steps.flat_map(move |(place, step)| {
            step.log.iter().rev().map(move |event| (self.origin + place as u64 + 1, event))
        })
    }
}
