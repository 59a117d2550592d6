//! Time: the timeline that is being played, its clock, and its ghost.

mod game;
mod ghost;
mod record;
mod replay;
mod timeline;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use game::{Game, is_touched};
use ghost::Ghost;
pub use ghost::GhostMode;
pub use record::record;
pub use replay::Replay;
use surefoot::{Controller, Event, FixedStep, Input, InputBuffer, Script};
use surefoot_files::Result;
pub use timeline::{Timeline, Trace};

use super::documents::{Animation, Documents, OpenLevel};

/// Giving up fewer ticks than these leaves the ghost as it is.
const SHORTEST_GHOST: u64 = 10;

/// What the user can do to time.
#[derive(Clone)]
pub enum Transport {
    Restart,
    /// At the end of a replay, it plays again.
    TogglePause,
    /// One tick, with the keys that are held.
    Step,
    Seek(u64),
    Speed(f64),
    Ghost(GhostMode),
    /// Hands the character to the user, where it is.
    CloseReplay,
    /// Sets or clears one of the flags that a game would give the sprite.
    Flag(String, bool),
}

/// Who wrote the ticks that lie ahead.
enum Ahead {
    /// The user, who writes them anew.
    User,
    /// The checker. Any press takes over.
    Route,
    Replay(Replay),
}

pub struct Playback {
    timeline: Timeline,
    ahead: Ahead,
    clock: FixedStep,
    ghost: Option<Ghost>,
    ghost_mode: GhostMode,
    flags: BTreeSet<String>,
    /// Counts the jumps in time or place, over which nothing should glide.
    cuts: u64,
    /// What it was last brought into line with.
    level: Arc<OpenLevel>,
    animation: Option<Arc<Animation>>,
    judged_with: Arc<Controller>,
}

fn animating<'a>(
    animation: &'a Option<Arc<Animation>>,
    flags: &'a BTreeSet<String>,
) -> impl Fn(&mut Game, Input) + 'a {
    move |Game { player, controller, .. }, input| {
        if let Some(animation) = animation {
            animation.update(&mut player.playing, flags, (controller, &player.character, input));
        }
    }
}

impl Playback {
    /// At the start of the level, or of a replay.
    pub(crate) fn new(documents: &Documents, mut replay: Option<Replay>) -> Result<Self> {
        let (level, controller) = (documents.level.value(), documents.controller());
        let start = Game::new(level, controller)?;
        let timeline = match &mut replay {
            Some(replay) => replay.judge(start)?,
            None => Timeline::new(start, true),
        };
        Ok(Self {
            timeline,
            ahead: replay.map_or(Ahead::User, Ahead::Replay),
            clock: FixedStep::new(controller.tick_rate())?,
            ghost: None,
            ghost_mode: GhostMode::Off,
            flags: BTreeSet::new(),
            cuts: 0,
            level: level.clone(),
            animation: documents.animation.clone(),
            judged_with: controller.clone(),
        })
    }

    /// Gives way to that of another level, which takes over the user's choices.
    pub(crate) fn replace_with(&mut self, next: Self) {
        let (flags, cuts) = (std::mem::take(&mut self.flags), self.cuts + 1);
        *self = Self { ghost_mode: self.ghost_mode, flags, cuts, ..next };
    }

    /// Takes up what has changed in the documents. Judging a replay anew takes long, so that waits
    /// until nothing is being dragged.
    pub(crate) fn follow(&mut self, documents: &Documents, is_at_rest: bool) -> Result<()> {
        let (level, controller) = (documents.level.value(), documents.controller());
        self.timeline.set_controller(controller);
        let animation = std::mem::replace(&mut self.animation, documents.animation.clone());
        if animation.as_ref().map(Arc::as_ptr) != self.animation.as_ref().map(Arc::as_ptr) {
            self.timeline.animate(&animating(&self.animation, &self.flags));
        }
        let before = std::mem::replace(&mut self.level, level.clone());
        let is_new_level = !Arc::ptr_eq(&before, level);
        if let Ahead::Replay(replay) = &mut self.ahead {
            if is_new_level || is_at_rest && !Arc::ptr_eq(&self.judged_with, controller) {
                let tick = self.timeline.game().tick();
                match Game::new(level, controller).and_then(|start| replay.judge(start)) {
                    Ok(timeline) => self.timeline = timeline,
                    Err(error) => return self.begin_again().and(Err(error)),
                }
                self.judged_with = controller.clone();
                self.show(tick);
            }
        } else if is_new_level {
            self.ghost = None;
            // With another start it is most likely another level under the same name.
            if before.start() != level.start() || self.game().player.timer == 0 {
                return self.begin_again();
            }
            let mut game = Game::new(level, controller)?;
            game.continue_from(self.game());
            (self.timeline, self.ahead) = (Timeline::new(game, false), Ahead::User);
        }
        self.keep_ghost_up();
        Ok(())
    }

    pub(crate) fn apply(&mut self, transport: Transport) -> Result<()> {
        match transport {
            Transport::Restart if self.replay().is_some() => {
                self.show(0);
                self.clock.set_paused(false);
            }
            Transport::Restart => {
                // After a try with no presses, the one before it is shown again.
                if self.timeline.attempt().is_some() && self.timeline.first_press(0).is_some() {
                    self.ghost = Some(Ghost::new(self.timeline.clone(), 0));
                }
                self.begin_again()?;
            }
            Transport::TogglePause => {
                if self.is_paused() && self.replay().is_some() && self.timeline.ticks_ahead() == 0 {
                    self.show(0);
                }
                self.clock.set_paused(!self.is_paused());
                self.clock.input_mut().forget_presses();
            }
            Transport::Step => self.clock.step_once(),
            Transport::Seek(tick) => {
                self.clock.set_paused(true);
                self.show(tick);
            }
            Transport::Speed(speed) => self.clock.set_speed(speed)?,
            Transport::Ghost(mode) => self.ghost_mode = mode,
            Transport::CloseReplay => self.ahead = Ahead::User,
            Transport::Flag(flag, is_set) => {
                self.flags.remove(&flag);
                self.flags.extend(is_set.then_some(flag));
                self.timeline.animate(&animating(&self.animation, &self.flags));
            }
        }
        self.keep_ghost_up();
        Ok(())
    }

    /// Goes to `from`, and plays `route` until it ends or the user presses something.
    pub(crate) fn play_route(&mut self, from: &Game, route: &Script) {
        self.timeline = Timeline::new(from.clone(), from.tick() == 0);
        self.timeline.extend(route.inputs().map(Into::into));
        (self.ahead, self.ghost, self.cuts) = (Ahead::Route, None, self.cuts + 1);
        self.clock.set_paused(false);
    }

    /// Lets `seconds` pass. `see` is shown each tick as it left the game, before any respawn.
    pub(crate) fn advance(
        &mut self,
        seconds: f64,
        held: Input,
        mut see: impl FnMut(&Game, &[Event]),
    ) {
        self.clock.begin_frame(seconds, held);
        while let Some(input) = self.clock.next_tick() {
            let (ticks_ahead, is_pressed) = (self.timeline.ticks_ahead(), is_touched(input));
            let animate = animating(&self.animation, &self.flags);
            match self.ahead {
                Ahead::Route | Ahead::Replay(_) if !is_pressed && ticks_ahead > 0 => {
                    self.timeline.play_on(&animate, &mut see);
                }
                Ahead::Replay(_) if !is_pressed => self.clock.set_paused(true),
                _ => {
                    if ticks_ahead >= SHORTEST_GHOST {
                        self.ghost = Some(Ghost::new(self.timeline.clone(), self.game().tick()));
                    }
                    self.ahead = Ahead::User;
                    self.timeline.play(input, &animate, &mut see);
                }
            }
        }
        if self.is_paused() {
            self.clock.input_mut().forget_presses();
        }
        self.keep_ghost_up();
    }

    fn begin_again(&mut self) -> Result<()> {
        (self.ahead, self.cuts) = (Ahead::User, self.cuts + 1);
        self.timeline = Timeline::new(Game::new(&self.level, &self.game().controller)?, true);
        Ok(())
    }

    fn show(&mut self, tick: u64) {
        self.timeline.seek(tick, &animating(&self.animation, &self.flags));
        self.cuts += 1;
    }

    fn keep_ghost_up(&mut self) {
        if let Some(ghost) = self.ghost.as_mut().filter(|_| self.ghost_mode != GhostMode::Off) {
            ghost.keep_up_with(&self.timeline, self.ghost_mode);
        }
    }

    /// It hears of presses that are shorter than a frame.
    pub(crate) fn input_mut(&mut self) -> &mut InputBuffer {
        self.clock.input_mut()
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(crate) fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub(crate) fn replay(&self) -> Option<&Replay> {
        if let Ahead::Replay(replay) = &self.ahead { Some(replay) } else { None }
    }

    pub fn ghost(&self) -> Option<&Game> {
        self.ghost.as_ref().filter(|_| self.ghost_mode != GhostMode::Off).map(Ghost::game)
    }

    pub(crate) fn ghost_mode(&self) -> GhostMode {
        self.ghost_mode
    }

    pub(crate) fn has_flag(&self, flag: &str) -> bool {
        self.flags.contains(flag)
    }

    pub fn is_paused(&self) -> bool {
        self.clock.is_paused()
    }

    pub(crate) fn speed(&self) -> f64 {
        self.clock.speed()
    }

    /// How far it is from the previous tick to the latest.
    pub(crate) fn alpha(&self) -> f64 {
        if self.is_paused() { 1.0 } else { self.clock.alpha() }
    }

    pub(crate) fn cuts(&self) -> u64 {
        self.cuts
    }
}
