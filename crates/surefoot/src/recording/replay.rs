//! Plays a recording again, and compares.

use super::command::Command;
use super::objects::Found;
use super::sample::Motion;
use super::{Difference, Entry, Recording, Stage};
use crate::machine::Machine;
use crate::{Controller, Error, World};

/// A recording being played again, a tick at a time.
///
/// ```
#[doc = scene!(recorded)]
/// let mut ghost = recording::Replay::new(recording, world)?;
/// while ghost.step() {
///     let draw_at = ghost.stage().characters()[0].position();
/// }
/// assert_eq!(ghost.difference(), None);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay<X: 'static = ()> {
    recording: Recording,
    stage: Stage<X>,
    objects: Found,
    entry: usize,
    /// How many ticks of that entry have been played.
    played: u32,
    sample: usize,
    latest: Vec<Motion>,
    difference: Option<Difference>,
}

impl Replay {
    /// Starts it in a world at tick 0, with the built-in states.
    ///
    /// # Errors
    ///
    /// As [`Self::with_machine`].
    pub fn new(recording: &Recording, world: World) -> Result<Self, Error> {
        Self::with_machine(recording, world, Machine::new())
    }
}

impl<X: Copy + Default> Replay<X> {
    /// Starts it with a game's own states. The commands from before the first tick are carried out.
    ///
    /// # Errors
    ///
    /// If the world is past tick 0, or the recording's tuning is not valid for these states.
    pub fn with_machine(
        recording: &Recording,
        world: World,
        machine: Machine<X>,
    ) -> Result<Self, Error> {
        let controller =
            Controller::with_machine(recording.tuning(), recording.tick_rate(), machine)?;
        let stage = Stage::new(world, controller)?;
        let mut replay = Self {
            recording: recording.clone(),
            objects: recording.0.cast.find_in(stage.world()),
            stage,
            entry: 0,
            played: 0,
            sample: 0,
            latest: Vec::new(),
            difference: None,
        };
        replay.execute_commands();
        Ok(replay)
    }

    /// Plays the next tick, after the commands that come before it. Gives `false` at the end.
    /// It goes on past a [difference](Self::difference).
    pub fn step(&mut self) -> bool {
        self.execute_commands();
        let Some(Entry::Ticks(ticks, inputs)) = self.recording.0.entries.get(self.entry) else {
            return false;
        };
        self.stage.tick(inputs);
        let (ticks, count) = (*ticks, inputs.len());
        (0..count).for_each(|index| self.compare(index));
        self.played += 1;
        if self.played == ticks {
            (self.entry, self.played) = (self.entry + 1, 0);
        }
        true
    }

    /// Plays to the end, or to the first difference.
    ///
    /// # Errors
    ///
    /// That difference.
    pub fn finish(&mut self) -> Result<(), Difference> {
        while self.difference.is_none() && self.step() {}
        self.difference.clone().map_or(Ok(()), Err)
    }

    /// The first difference so far. Positions and velocities count as the same to within 0.002.
    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// The world and the characters as they are now.
    pub fn stage(&self) -> &Stage<X> {
        &self.stage
    }

    fn execute_commands(&mut self) {
        let recording = self.recording.clone();
        while let Some(Entry::Command(command)) = recording.0.entries.get(self.entry) {
            self.entry += 1;
            let outcome = self.objects.translate(command).and_then(|it| self.stage.execute(&it));
            if let Err(cause) = &outcome {
                self.differ(None, "command", ["accepted".to_owned(), format!("refused ({cause})")]);
            }
            match (command, outcome) {
                (Command::Spawn(_), Ok(_)) => {
                    self.latest.push(Motion::default());
                    self.compare(self.latest.len() - 1);
                }
                // The inputs that follow are for a character that is not there.
                (Command::Spawn(_), Err(_)) => self.entry = self.recording.0.entries.len(),
                _ => {}
            }
        }
    }

    fn compare(&mut self, index: usize) {
        let recorded = self.recording.0.samples[self.sample].unpacked(&mut self.latest[index]);
        self.sample += 1;
        if self.difference.is_none()
            && let Some((field, values)) =
                recorded.difference(&self.stage.sample(index), self.stage.controller())
        {
            self.differ((self.recording.character_count() > 1).then_some(index), field, values);
        }
    }

    fn differ(
        &mut self,
        character: Option<usize>,
        field: &'static str,
        [recorded, replayed]: [String; 2],
    ) {
        let tick = self.stage.world().tick();
        self.difference.get_or_insert(Difference { tick, character, field, recorded, replayed });
    }
}
