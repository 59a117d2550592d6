//! Names the character's buttons as the device in use has them.

use surefoot::Buttons;
use surefoot::tuning::Controls;

use super::gamepad::{self, Control};
use super::{keys, touch};

#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    Keyboard,
    Gamepad,
    Touch,
}

#[derive(Clone, Copy)]
pub struct Captions<'a> {
    pub controls: &'a Controls,
    pub device: Device,
}

impl<'a> Captions<'a> {
    /// The caption of a button's first key.
    pub fn of(self, button: Buttons) -> Option<&'a str> {
        let on_pad = |controls| gamepad::layout(controls).into_iter().find(|it| it.1 == button);
        match self.device {
            Device::Keyboard => {
                let (_, names) = self.controls.bindings().find(|binding| binding.0 == button)?;
                let mut own = names.iter().filter(|name| Control::named(name).is_none());
                own.next().map(|name| keys::caption(name))
            }
            Device::Gamepad => on_pad(self.controls).map(|it| it.0.caption()),
            // The directions are on the stick, and have a pad's arrows.
            Device::Touch => match touch::BUTTONS.iter().find(|it| it.0 == button) {
                Some(own) => Some(own.1),
                None => gamepad::usual(button).next().map(Control::caption),
            },
        }
    }

    /// The same for a word such as `jump`.
    pub fn named(self, button: &str) -> Option<&'a str> {
        self.of(Buttons::from_name(&button.to_uppercase())?)
    }
}
