//! From the keyboard, the mouse and gamepads to the character's input.

mod clicks;
pub mod gamepad;
pub mod keys;

use eframe::egui::{Context, Event};
use surefoot::tuning::Controls;
use surefoot::{Input, InputBuffer, Vec2};

pub use clicks::SlowClicks;
use gamepad::{Control, Gamepad};
pub use keys::Captions;
use keys::Keys;

#[derive(Default)]
pub struct Devices {
    pub gamepad: Gamepad,
    keys: Keys,
}

impl Devices {
    /// Gives the presses on gamepads since the last frame.
    pub fn begin_frame(&mut self, context: &Context, is_heard: bool) -> Vec<Control> {
        let is_press = |event: &Event| matches!(event, Event::Key { pressed: true, .. });
        let (focused, typed) = context.input(|it| (it.focused, it.events.iter().any(is_press)));
        Vec::from_iter(self.gamepad.begin_frame(focused && is_heard, typed))
    }

    /// What is held now. `buffer` hears of the presses that are already over. Clicks count while
    /// the pointer is `over_level`, and `to_pointer` leads there from the character.
    pub fn read(
        &mut self,
        context: &Context,
        controls: &Controls,
        buffer: &mut InputBuffer,
        (over_level, to_pointer): (bool, Option<Vec2>),
    ) -> Input {
        let pad = if controls.enabled { self.gamepad.input } else { Input::NONE };
        self.keys.also_held = pad.buttons();
        if controls.enabled {
            buffer.press(self.gamepad.pressed);
        }
        context.input(|input| self.keys.read(&input.events, controls, over_level, buffer));
        let aim = to_pointer.filter(|_| !self.gamepad.is_in_use).unwrap_or(pad.aim());
        pad.with_buttons(self.keys.held(controls)).with_aim(aim)
    }

    pub fn let_go(&mut self, buffer: &mut InputBuffer) -> Input {
        self.keys.let_go(buffer);
        Input::NONE
    }

    pub fn captions<'a>(&self, controls: &'a Controls) -> Captions<'a> {
        Captions { controls, of_gamepad: self.gamepad.is_in_use }
    }
}
