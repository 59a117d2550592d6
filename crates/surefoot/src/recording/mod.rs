//! Records play and replays it. A recording holds the tuning, the inputs and the game's commands,
//! plus samples of the results so that a replay can detect where it diverges.
//!
//! ```
//! use surefoot::recording::{Order, Recorder, Replay};
//! use surefoot::{Buttons, Controller, Tuning, World, vec2};
//!
//! let level = World::from_ascii("@.......\n########", 16.0)?;
//! let mut recorder = Recorder::new(level.clone(), Controller::new(&Tuning::plain(), 60)?)?;
//! let hero = recorder.spawn(None)?;
//! recorder.order(hero, Order::AddImpulse(vec2(0.0, 50.0)))?;
//! for _ in 0..30 {
//!     recorder.tick(&[Buttons::RIGHT.into()])?;
//! }
//! let recording = recorder.recording();
//! assert!(Replay::new(recording, level)?.finish().is_ok());
//!
//! let walled = World::from_ascii("@..#....\n########", 16.0)?;
//! assert_eq!(Replay::new(recording, walled)?.finish().unwrap_err().field, "x");
//! # Ok::<(), surefoot::Error>(())
//! ```

mod command;
mod objects;
mod recorder;
mod replay;
mod sample;
mod stage;

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use command::{Edit, Order};
pub use recorder::Recorder;
pub use replay::Replay;
pub use sample::Difference;
pub use stage::Stage;

use self::command::Command;
use self::objects::Cast;
use self::sample::Sample;
use crate::{Input, Script, Tuning};

/// A recorded run. It does not contain the level. A [`Recorder`] makes one and a [`Replay`] plays
/// it. It is cheap to clone.
///
/// Its serde form has a format version, and inconsistent data fails to deserialize.
///
/// ```
#[doc = scene!(recorded)]
/// let recording = recorder.recording();
/// assert_eq!(recording.script(0).to_string(), "1 right");
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Recording(Arc<Take>);

crate::stored::versioned!(Recording: 2 => v2, 1 => v1);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Take {
    tuning: Tuning,
    tick_rate: u32,
    entries: Vec<Entry>,
    /// One for each spawn, and one for each character after each tick, in that order.
    samples: Vec<Sample>,
    cast: Cast,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Entry {
    Command(Command),
    /// For this many ticks the characters held these inputs.
    Ticks(u32, Vec<Input>),
}

impl Recording {
    /// A recording has fewer ticks than this, counted once for each character.
    pub const MAX_TICKS: u64 = 1_000_000;

    /// The tuning that a replay uses.
    pub fn tuning(&self) -> &Tuning {
        &self.0.tuning
    }

    /// Makes replays use another tuning, to see whether it changes the run.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        self.take_mut().tuning = tuning;
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.0.tick_rate
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.held().map(|(ticks, _)| ticks).sum()
    }

    /// How many characters it spawns.
    pub fn character_count(&self) -> usize {
        self.0.entries.iter().filter(|it| matches!(it, Entry::Command(Command::Spawn(_)))).count()
    }

    /// The input of the character with this index, from its spawn on.
    pub fn script(&self, character: usize) -> Script {
        let mut script = Script::default();
        let own = self.held().filter_map(|(ticks, inputs)| Some((ticks, *inputs.get(character)?)));
        own.for_each(|(ticks, input)| script.push(ticks, input));
        script
    }

    fn take_mut(&mut self) -> &mut Take {
        Arc::make_mut(&mut self.0)
    }

    fn held(&self) -> impl Iterator<Item = (u64, &[Input])> {
        self.0.entries.iter().filter_map(|entry| match entry {
            Entry::Ticks(ticks, inputs) => Some((u64::from(*ticks), inputs.as_slice())),
            Entry::Command(_) => None,
        })
    }

    /// Whether there is an input and a sample wherever a replay will look for one.
    fn is_whole(&self) -> bool {
        let (mut characters, mut samples) = (0, 0_u64);
        for entry in &self.0.entries {
            let more = match entry {
                Entry::Command(Command::Spawn(_)) => {
                    characters += 1;
                    1
                }
                Entry::Command(_) => 0,
                Entry::Ticks(ticks @ 1.., inputs) if inputs.len() == characters => {
                    u64::from(*ticks).saturating_mul(characters as u64)
                }
                Entry::Ticks(..) => return false,
            };
            samples = samples.saturating_add(more);
        }
        samples == self.0.samples.len() as u64
            && samples.max(self.ticks()) <= Self::MAX_TICKS
            && (1..=1000).contains(&self.0.tick_rate)
    }
}

fn checked<E: serde::de::Error>(take: Take) -> Result<Recording, E> {
    let whole = Some(Recording(Arc::new(take))).filter(Recording::is_whole);
    whole.ok_or_else(|| E::custom("the recording is damaged: its parts do not fit together"))
}

mod v1 {
    use super::*;

    #[derive(Deserialize)]
    #[serde(remote = "Take")]
    struct TakeV1 {
        tuning: Tuning,
        tick_rate: u32,
        entries: Vec<Entry>,
        samples: Vec<Sample>,
        #[serde(skip)]
        cast: Cast,
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Recording, D::Error> {
        checked(TakeV1::deserialize(from)?)
    }
}

mod v2 {
    use super::*;

    pub fn serialize<S: Serializer>(recording: &Recording, to: S) -> Result<S::Ok, S::Error> {
        recording.0.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Recording, D::Error> {
        checked(Take::deserialize(from)?)
    }
}
