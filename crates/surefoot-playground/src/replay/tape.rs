//! A recording, played through once so that any tick of it can be shown.

use std::collections::BTreeMap;

use surefoot::recording::{Difference, Recording, Replay};
use surefoot::{Character, Controller, Event, Input, Tuning, World, WorldState};
use surefoot_files::{Error, Result};

use crate::run::MOST_TICKS;

/// How things stood after a tick that input alone does not explain: the game had respawned the
/// character, say, or changed the world.
pub struct Cut {
    pub character: Character,
    pub world: WorldState,
    pub events: Vec<Event>,
}

pub struct Tape {
    /// What it was played with.
    pub tuning: Tuning,
    pub start: Cut,
    /// Those of the first character, which is the one that is shown.
    pub inputs: Vec<Input>,
    /// By the tick that they follow.
    pub cuts: BTreeMap<u64, Cut>,
    pub difference: Option<Difference>,
}

impl Tape {
    /// Plays `recording` in `world`, which is at tick 0, with the tuning of `controller`.
    pub fn new(recording: &Recording, mut world: World, controller: &Controller) -> Result<Self> {
        if recording.ticks() > MOST_TICKS as u64 {
            return Err(Error::new(format!("the window plays at most {MOST_TICKS} ticks"))
                .with_fix("use `surefoot replay`"));
        }
        let (mut recording, tuning) = (recording.clone(), controller.tuning().clone());
        recording.set_tuning(tuning.clone());
        let mut replay = Replay::new(&recording, world.clone())?;
        let cut = |replay: &Replay| {
            let stage = replay.stage();
            let (character, world) = (*stage.characters().first()?, stage.world().state().clone());
            Some(Cut { character, world, events: stage.reports()[0].events().to_vec() })
        };
        let start = cut(&replay).ok_or_else(|| {
            Error::new("the recording starts with no character").with_fix("use `surefoot replay`")
        })?;
        let (mut character, mut inputs, mut cuts) = (start.character, Vec::new(), BTreeMap::new());
        world.restore(&start.world)?;
        while replay.step() {
            let (stage, input) = (replay.stage(), replay.stage().inputs()[0]);
            inputs.push(input);
            controller.tick(&mut world, &mut character, input);
            if character != stage.characters()[0] || world.state() != stage.world().state() {
                character = stage.characters()[0];
                world.restore(stage.world().state())?;
                cuts.extend(cut(&replay).map(|cut| (world.tick(), cut)));
            }
        }
        Ok(Self { tuning, start, inputs, cuts, difference: replay.difference().cloned() })
    }

    pub fn ticks(&self) -> u64 {
        self.inputs.len() as u64
    }
}
