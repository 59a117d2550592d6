//! The state that the character is in, and changing it.

use super::Context;
use crate::character::Status;
use crate::{StateId, Vec2};

impl<X> Context<'_, X> {
    /// The current state.
    #[inline]
    pub fn state(&self) -> StateId {
        self.character.state
    }

    /// While a state is entered, the one that was left.
    pub fn previous_state(&self) -> StateId {
        self.previous_state
    }

    /// How many ticks the state has run before this one.
    #[inline]
    pub fn state_ticks(&self) -> u16 {
        self.character.age
    }

    /// Whether the state has run for `seconds`.
    #[inline]
    pub fn has_lasted(&self, seconds: f64) -> bool {
        self.state_ticks() >= self.ticks(seconds)
    }

    /// Says that the state is over. From the next tick the table's rows for finished states take
    /// the character on: to running, falling, a buffered jump, or whatever fits.
    pub fn finish(&mut self) {
        self.character.status |= Status::FINISHED;
    }

    /// Whether the state is over.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.character.status.contains(Status::FINISHED)
    }

    /// Whether a spring or the game has just set the velocity, which a state's exit should keep.
    #[inline]
    pub fn was_launched(&self) -> bool {
        self.character.status.contains(Status::KICKED)
    }

    /// Whether the launch had a vertical part.
    #[inline]
    pub(crate) fn was_lifted(&self) -> bool {
        self.character.status.contains(Status::LIFTED)
    }

    /// The state that the game has asked for since the last tick.
    #[inline]
    pub(crate) fn take_asked_state(&mut self) -> Option<StateId> {
        std::mem::take(&mut self.character.overrides.state).checked_sub(1).map(StateId)
    }

    pub(crate) fn begin_state(&mut self, state: StateId) {
        self.previous_state = std::mem::replace(&mut self.character.state, state);
        (self.character.age, self.character.memory.scratch) = (0, Vec2::ZERO);
        self.resume_state();
    }

    #[inline]
    pub(crate) fn resume_state(&mut self) {
        self.character.status -= Status::FINISHED;
    }

    #[inline]
    pub(crate) fn count_state_tick(&mut self) {
        self.character.age = self.character.age.saturating_add(1);
    }
}
