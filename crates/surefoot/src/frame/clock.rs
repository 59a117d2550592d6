//! Frame time in, ticks out.

use super::InputBuffer;
use crate::error::check_range;
use crate::math::{clamp, max, min};
use crate::{Error, Event, Input, Report};

/// The most time that one frame makes up for, in seconds.
const LONGEST_FRAME: f64 = 0.25;
/// A tick this near to being due runs now, so frames of one tick's length run one tick each.
const ROUNDING: f64 = 1e-4;

/// A fixed-timestep accumulator: runs a fixed number of ticks a second at any frame rate.
///
/// It reads no clock, so give it the length of each frame. After a long stall it catches up on a
/// quarter of a second at most.
///
/// ```
/// use surefoot::{Buttons, Controller, Event, FixedStep, Tuning, World};
///
/// let mut world = World::from_ascii("...\n.@.\n###", 16.0)?;
/// let controller = Controller::new(&Tuning::agile(), 60)?;
/// let mut hero = controller.spawn(&world, world.spawn_point())?;
/// let mut clock = FixedStep::new(controller.tick_rate())?;
///
/// // Each frame:
/// let events = clock.run(0.05, Buttons::JUMP, |input| controller.tick(&mut world, &mut hero, input));
/// assert!(events.iter().any(|event| matches!(event, Event::Jumped(_))));
/// let draw_at = hero.position_at(clock.alpha());
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FixedStep {
    tick_rate: f64,
    speed: f64,
    /// The time that has not been simulated yet, in ticks.
    owed: f64,
    /// The real seconds of hit-stop that are left.
    stopped_for: f64,
    paused: bool,
    single_steps: u32,
    input: InputBuffer,
    events: Vec<Event>,
}

impl FixedStep {
    /// For 1 to 1000 ticks a second, as its [`Controller`](crate::Controller) has.
    ///
    /// # Errors
    ///
    /// If it is out of that range.
    pub fn new(tick_rate: u32) -> Result<Self, Error> {
        Ok(Self {
            tick_rate: check_range("the tick rate", tick_rate.into(), 1.0, 1000.0)?,
            speed: 1.0,
            owed: 0.0,
            stopped_for: 0.0,
            paused: false,
            single_steps: 0,
            input: InputBuffer::default(),
            events: Vec::new(),
        })
    }

    /// Runs one frame: calls `tick` for each tick that is due, and returns the events of all those
    /// ticks.
    pub fn run(
        &mut self,
        seconds: f64,
        input: impl Into<Input>,
        mut tick: impl FnMut(Input) -> Report,
    ) -> &[Event] {
        self.begin_frame(seconds, input);
        self.events.clear();
        while let Some(input) = self.next_tick() {
            self.events.extend_from_slice(tick(input).events());
        }
        &self.events
    }

    /// Takes the time since the last frame and what is held now. Then call [`Self::next_tick`]
    /// until it gives `None`. A time that is negative or not a number counts as none.
    pub fn begin_frame(&mut self, seconds: f64, input: impl Into<Input>) {
        self.input.hold(input);
        if self.paused {
            return;
        }
        let seconds = clamp(seconds, 0.0, f64::MAX);
        let stopped = min(seconds, self.stopped_for);
        self.stopped_for -= stopped;
        let ticks_a_second = self.speed * self.tick_rate;
        let owed = self.owed + min(seconds - stopped, LONGEST_FRAME) * ticks_a_second;
        self.owed = min(owed, LONGEST_FRAME * ticks_a_second + 1.0);
    }

    /// The input for the next tick, if one is due.
    pub fn next_tick(&mut self) -> Option<Input> {
        if self.single_steps > 0 {
            self.single_steps -= 1;
            self.show_latest_tick();
        } else if !self.paused && !self.is_hit_stopped() && self.owed >= 1.0 - ROUNDING {
            self.owed -= 1.0;
        } else {
            return None;
        }
        Some(self.input.take())
    }

    /// How far this frame is from the previous tick to the latest, from 0 to 1, for
    /// [`Character::position_at`](crate::Character::position_at) and
    /// [`Placed::points`](crate::Placed::points).
    pub fn alpha(&self) -> f64 {
        clamp(self.owed, 0.0, 1.0)
    }

    /// The buffer of presses that no tick has seen yet. Use it to report a tap that begins and ends
    /// within one frame.
    pub fn input_mut(&mut self) -> &mut InputBuffer {
        &mut self.input
    }

    /// Sets how fast time passes, from 0.001 to 100: 0.25 is slow motion. Ticks keep their
    /// length, so paths do not change.
    ///
    /// # Errors
    ///
    /// If it is out of that range.
    pub fn set_speed(&mut self, speed: f64) -> Result<(), Error> {
        self.speed = check_range("the speed of time", speed, 0.001, 100.0)?;
        Ok(())
    }

    /// How fast time passes.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Stops or restarts time. Presses wait for the next tick.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Pauses, and lets one more tick run.
    pub fn step_once(&mut self) {
        (self.paused, self.single_steps) = (true, self.single_steps.saturating_add(1));
    }

    /// Hit-stop: freezes the simulation for this many real seconds, 60 at most. A longer stop that
    /// is already running is not shortened. Presses wait for the next tick.
    ///
    /// # Errors
    ///
    /// If `seconds` is not from 0 to 60.
    pub fn hit_stop(&mut self, seconds: f64) -> Result<(), Error> {
        self.stopped_for = max(self.stopped_for, check_range("the hit-stop", seconds, 0.0, 60.0)?);
        if self.is_hit_stopped() {
            self.show_latest_tick();
        }
        Ok(())
    }

    /// Whether a hit-stop is still running.
    pub fn is_hit_stopped(&self) -> bool {
        self.stopped_for * self.tick_rate > ROUNDING
    }

    /// With one whole tick owed, the picture goes on from the latest tick and never steps back.
    fn show_latest_tick(&mut self) {
        self.owed = 1.0;
    }
}
