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

use eframe::egui::Context;
use surefoot::tuning::Controls;
use surefoot::{Buttons, Input};

use layout::Pads;
pub use layout::{Control, layout, leaning, usual};

#[derive(Default)]
pub struct Gamepad {
    pads: Arc<Mutex<Pads>>,
    /// What is held in this frame.
    pub input: Input,
    /// What was pressed since the last frame. It may be over already.
    pub pressed: Buttons,
    /// Whether a pad was touched more lately than any other device.
    pub is_in_use: bool,
    /// The latest press of the last frame, heard or not, for whoever is choosing a binding.
    pub latest: Option<Control>,
    pub is_plugged_in: bool,
    was_heard: bool,
}

impl Gamepad {
    /// Follows the real pads, and those that are plugged in later.
    pub fn connect(&self, context: &Context) {
        device::listen(Arc::downgrade(&self.pads), context.clone());
    }

    /// Gives the presses since the last frame. Unless it `is_heard`, nothing is held.
    pub fn begin_frame(
        &mut self,
        controls: &Controls,
        is_heard: bool,
        other_was_used: bool,
    ) -> BTreeSet<Control> {
        let Ok(mut pads) = self.pads.lock() else { return BTreeSet::new() };
        let mut presses = pads.take_presses();
        (self.latest, self.is_plugged_in) = (presses.first().copied(), !pads.is_empty());
        pads.layout = layout(controls);
        // No frames run while the window rests, so these may be from long before it woke.
        if !(std::mem::replace(&mut self.was_heard, is_heard) && is_heard) {
            presses.clear();
        }
        let input = if is_heard { pads.input() } else { Input::NONE };
        let touched = !presses.is_empty() || (input != self.input && input != Input::NONE);
        self.is_in_use = (touched || self.is_in_use && !other_was_used) && !pads.is_empty();
        (self.input, self.pressed) = (input, pads.buttons(&presses));
        presses
    }
}
