//! What a player holds, with y down.

use surefoot::Buttons;
use surefoot_files::Point;

/// What is held. Presses are worked out from what was held a tick before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// The buttons.
    pub buttons: Buttons,
    /// An analog stick, each axis from -1 to 1. It adds to the direction buttons.
    pub stick: Point,
    /// From the character to the pointer, at any length, or zero.
    pub aim: Point,
}

impl From<Buttons> for Input {
    fn from(buttons: Buttons) -> Self {
        Self { buttons, ..Self::default() }
    }
}

impl From<Input> for surefoot::Input {
    fn from(input: Input) -> Self {
        Self::new(input.buttons).with_stick(input.stick.to_world()).with_aim(input.aim.to_world())
    }
}

impl From<surefoot::Input> for Input {
    fn from(input: surefoot::Input) -> Self {
        let [stick, aim] = [input.stick(), input.aim()].map(Point::from_world);
        Self { buttons: input.buttons(), stick, aim }
    }
}
