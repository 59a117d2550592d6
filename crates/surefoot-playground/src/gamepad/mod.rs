//! Gamepads, as the window sees them from frame to frame.

#[cfg(any(feature = "gamepad", windows, target_os = "macos", target_arch = "wasm32"))]
mod device;
#[cfg(not(any(feature = "gamepad", windows, target_os = "macos", target_arch = "wasm32")))]
mod device {
    /// This build has no gamepads.
    pub fn listen<Pads>(_: Pads, _: eframe::egui::Context) {}
}
// In a build without gamepads, only tests make changes.
#[cfg_attr(not(feature = "gamepad"), allow(dead_code))]
mod layout;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use eframe::egui::{Context, Event};
use surefoot::{Buttons, Input};

use crate::Playground;
pub use layout::caption;
use layout::{Control, Pads};

#[derive(Default)]
pub struct Gamepad {
    pads: Arc<Mutex<Pads>>,
    /// What is held in this frame.
    pub input: Input,
    /// What was pressed since the last frame. It may be over already.
    pub pressed: Buttons,
    /// Whether a pad was touched more lately than the keyboard.
    pub is_in_use: bool,
    was_heard: bool,
}

impl Gamepad {
    /// Follows the real pads, and those that are plugged in later.
    pub fn connect(&self, context: &Context) {
        device::listen(Arc::downgrade(&self.pads), context.clone());
    }

    /// Gives the presses since the last frame. Unless it `is_heard`, nothing is held.
    fn begin_frame(&mut self, is_heard: bool, keyboard_was_used: bool) -> BTreeSet<Control> {
        let Ok(mut pads) = self.pads.lock() else { return BTreeSet::new() };
        let mut presses = pads.take_presses();
        // No frames run while the window rests, so these may be from long before it woke.
        if !(std::mem::replace(&mut self.was_heard, is_heard) && is_heard) {
            presses.clear();
        }
        let input = if is_heard { pads.input() } else { Input::NONE };
        let touched = !presses.is_empty() || (input != self.input && input != Input::NONE);
        self.is_in_use = (touched || self.is_in_use && !keyboard_was_used) && !pads.is_empty();
        (self.input, self.pressed) = (input, layout::buttons(&presses));
        presses
    }
}

impl Playground {
    pub(crate) fn follow_gamepad(&mut self, context: &Context) {
        let is_press = |event: &Event| matches!(event, Event::Key { pressed: true, .. });
        let (focused, typed) = context.input(|it| (it.focused, it.events.iter().any(is_press)));
        let is_heard = focused && !self.panels.has_keyboard(context);
        let presses = self.gamepad.begin_frame(is_heard, typed);
        if !self.feel.tuning().controls.enabled {
            (self.gamepad.input, self.gamepad.pressed) = Default::default();
        }
        if presses.contains(&Control::Select) {
            self.restart();
        } else if presses.contains(&Control::Start) {
            if self.run.now.finished && self.stage.built_in.is_some() {
                self.open_next_level();
            } else {
                self.toggle_pause();
            }
        }
        self.view.shows_gamepad = self.gamepad.is_in_use;
    }
}
