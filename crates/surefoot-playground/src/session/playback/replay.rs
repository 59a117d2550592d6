//! A recording that is being watched.

use std::sync::Arc;

use surefoot::recording::{Difference, Recording, Replay as Replaying};
use surefoot_files::{Error, Result};

use super::game::{Cue, Cut, Game, Player};
use super::timeline::{MOST_TICKS, Timeline};

#[derive(Clone)]
pub struct Replay {
    pub(crate) name: String,
    pub(crate) recording: Arc<Recording>,
    /// Where it first parts from what was recorded, in the level and with the tuning of now.
    pub(crate) difference: Option<Difference>,
}

impl Replay {
    /// Plays it through from `start`, and gives the timeline of its first character.
    pub(crate) fn judge(&mut self, start: Game) -> Result<Timeline> {
        self.timeline(start).map_err(|error| error.in_file(&self.name))
    }

    fn timeline(&mut self, mut start: Game) -> Result<Timeline> {
        if self.recording.ticks() > MOST_TICKS as u64 {
            return Err(Error::new(format!("the playground plays at most {MOST_TICKS} ticks"))
                .with_fix("use `surefoot replay`"));
        }
        let mut recording = Recording::clone(&self.recording);
        recording.set_tuning(start.controller.tuning().clone());
        let mut replay = Replaying::new(&recording, start.world.clone())?;
        let cut = |replay: &Replaying| {
            let stage = replay.stage();
            let (character, world) = (*stage.characters().first()?, stage.world().state().clone());
            Some(Cut { character, world, events: stage.reports()[0].events().to_vec() })
        };
        let Cut { mut character, world: state, .. } = cut(&replay).ok_or_else(|| {
            Error::new("the recording starts with no character").with_fix("use `surefoot replay`")
        })?;
        start.world.restore(&state)?;
        start.player = Player::new(character, character.position())?;
        let (mut world, mut cues) = (start.world.clone(), Vec::new());
        while replay.step() {
            let (stage, input) = (replay.stage(), replay.stage().inputs()[0]);
            start.controller.tick(&mut world, &mut character, input);
            let mut cue = Cue { input, is_recorded: true, cut: None };
            if character != stage.characters()[0] || world.state() != stage.world().state() {
                character = stage.characters()[0];
                world.restore(stage.world().state())?;
                cue.cut = cut(&replay).map(Arc::new);
            }
            cues.push(cue);
        }
        self.difference = replay.difference().cloned();
        let is_from_start = start.tick() == 0;
        let mut timeline = Timeline::new(start, is_from_start);
        timeline.extend(cues);
        Ok(timeline)
    }
}
