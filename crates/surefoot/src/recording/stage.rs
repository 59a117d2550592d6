//! The simulation that recording and replaying both drive.

use super::command::Command;
use super::sample::Sample;
use crate::{Character, Controller, Error, Handle, Input, Report, World};

/// A world with its characters, as a [`Recorder`](super::Recorder) or a [`Replay`](super::Replay)
/// has it now.
///
/// ```
#[doc = scene!(recorded)]
/// let stage = recorder.stage();
/// assert_eq!(stage.world().tick(), 1);
/// assert!(stage.characters()[0].velocity().x > 0.0);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stage<X: 'static = ()> {
    world: World,
    controller: Controller<X>,
    characters: Vec<Character<X>>,
    inputs: Vec<Input>,
    reports: Vec<Report>,
}

impl<X: Copy + Default> Stage<X> {
    pub(super) fn new(world: World, controller: Controller<X>) -> Result<Self, Error> {
        if world.tick() > 0 {
            return Err(Error::invalid("the world of a recording", "must start at tick 0"));
        }
        Ok(Self {
            world,
            controller,
            characters: Vec::new(),
            inputs: Vec::new(),
            reports: Vec::new(),
        })
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What steps the characters.
    pub fn controller(&self) -> &Controller<X> {
        &self.controller
    }

    /// The characters, in the order of spawning.
    pub fn characters(&self) -> &[Character<X>] {
        &self.characters
    }

    /// What each character held in the latest tick.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// What happened to each character in the latest tick. The first has the world's changes too.
    pub fn reports(&self) -> &[Report] {
        &self.reports
    }

    pub(super) fn execute(&mut self, command: &Command) -> Result<Option<Handle>, Error> {
        match command {
            Command::Spawn(feet) => {
                let feet = feet.unwrap_or(self.world.spawn_point());
                self.characters.push(self.controller.spawn(&self.world, feet)?);
                self.inputs.push(Input::NONE);
                self.reports.push(Report::default());
            }
            Command::Order(index, order) => {
                let character = self.characters.get_mut(*index).ok_or_else(|| {
                    Error::invalid(format!("character {index}"), "has not been spawned")
                })?;
                order.apply(&self.controller, &self.world, character)?;
            }
            Command::Edit(edit) => return edit.apply(&mut self.world),
        }
        Ok(None)
    }

    /// `inputs` has one for each character.
    pub(super) fn tick(&mut self, inputs: &[Input]) {
        self.inputs.copy_from_slice(inputs);
        self.controller.advance(&mut self.world);
        for ((character, report), &input) in
            self.characters.iter_mut().zip(&mut self.reports).zip(inputs)
        {
            self.controller.step_into(&self.world, character, input, report);
        }
        self.reports.iter().for_each(|report| self.world.apply(report));
        if let Some(first) = self.reports.first_mut() {
            first.events.extend(self.world.changes().iter().copied().map(crate::Event::Changed));
        }
    }

    pub(super) fn sample(&self, index: usize) -> Sample {
        Sample::of(&self.characters[index], &self.reports[index])
    }
}
