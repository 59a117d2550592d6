//! Keeps presses until a tick has seen them.

use crate::{Buttons, Input};

const AXES: [Buttons; 2] = [Buttons::LEFT.union(Buttons::RIGHT), Buttons::UP.union(Buttons::DOWN)];

/// Turns what a device holds from moment to moment into one [`Input`] a tick, so that a tap
/// between two ticks is not lost. [`FixedStep`](crate::FixedStep) has one; keep one more for
/// each further player.
///
/// ```
/// use surefoot::{Buttons, Input, InputBuffer};
///
/// let mut second_player = InputBuffer::default();
/// second_player.hold(Buttons::JUMP);
/// second_player.hold(Input::NONE); // let go before any tick
/// assert_eq!(second_player.take().buttons(), Buttons::JUMP);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputBuffer {
    now: Input,
    /// Pressed, and not yet seen by a tick.
    waiting: Buttons,
    /// What the latest tick saw.
    given: Buttons,
}

impl InputBuffer {
    /// Notes what is held now. Call it each frame, or for each of the device's events.
    pub fn hold(&mut self, input: impl Into<Input>) {
        let input = input.into();
        self.waiting |= input.buttons() - self.now.buttons();
        self.now = input;
    }

    /// Notes presses that may be over already, such as an engine's "just pressed" keys.
    pub fn press(&mut self, buttons: Buttons) {
        self.waiting |= buttons;
    }

    /// Drops the presses that no tick has seen, such as the one that closed a menu.
    pub fn forget_presses(&mut self) {
        self.waiting = Buttons::empty();
    }

    /// The input for the next tick. A button that was let go and pressed again is up for one
    /// tick, so that the press counts.
    pub fn take(&mut self) -> Input {
        let held = self.now.buttons();
        // A direction that is held now outranks an earlier tap, or a dash would go astray.
        for axis in AXES.into_iter().filter(|&axis| held.intersects(axis)) {
            self.waiting -= axis;
        }
        let again = self.waiting & self.given;
        self.given = (held | self.waiting) - again;
        self.waiting = again;
        self.now.with_buttons(self.given)
    }
}
