//! From the keyboard, the mouse, gamepads and fingers to the character's input.

mod captions;
mod clicks;
pub mod gamepad;
pub mod keys;
pub mod touch;

use eframe::egui::{Context, Event, Order, Pos2, Rect};
use surefoot::tuning::Controls;
use surefoot::{Input, InputBuffer, Vec2};

pub use captions::{Captions, Device};
pub use clicks::SlowClicks;
use gamepad::{Control, Gamepad};
use keys::Keys;
use touch::Touch;

#[derive(Default)]
pub struct Devices {
    pub gamepad: Gamepad,
    pub touch: Touch,
    keys: Keys,
}

/// How the level lies under the pointer and the fingers.
pub struct Pointing<'a> {
    /// Whether a click now is for the character.
    pub is_over_level: bool,
    /// From the character to the pointer.
    pub aim: Option<Vec2>,
    pub screen: Rect,
    /// The controls on the screen, if they are shown.
    pub layout: Option<&'a touch::Layout>,
    /// Parts of the level that are for a panel.
    pub taken: &'a [Rect],
}

impl Devices {
    /// Gives the presses on gamepads since the last frame.
    pub fn begin_frame(
        &mut self,
        context: &Context,
        controls: &Controls,
        is_heard: bool,
    ) -> Vec<Control> {
        let has =
            |wanted: fn(&Event) -> bool| context.input(|input| input.events.iter().any(wanted));
        // A phone's own keyboard sends keys too, but only to a field.
        let typed = is_heard && has(|event| matches!(event, Event::Key { pressed: true, .. }));
        let touched = has(|event| matches!(event, Event::Touch { .. }));
        let is_heard = is_heard && context.input(|input| input.focused);
        let presses = self.gamepad.begin_frame(controls, is_heard, typed || touched);
        self.touch.is_in_use = touched || self.touch.is_in_use && !typed && !self.gamepad.is_in_use;
        Vec::from_iter(presses)
    }

    /// What is held now. `buffer` hears of the presses that are already over.
    pub fn read(
        &mut self,
        context: &Context,
        controls: &Controls,
        buffer: &mut InputBuffer,
        pointing: &Pointing,
    ) -> Input {
        let events = context.input(|input| input.events.clone());
        let is_free = |at: Pos2| {
            pointing.screen.contains(at)
                && context.layer_id_at(at).is_none_or(|layer| layer.order == Order::Background)
                && !pointing.taken.iter().any(|area| area.contains(at))
        };
        let analog = match pointing.layout {
            _ if !controls.enabled => Input::NONE,
            Some(layout) => self.touch.read(&events, layout, is_free, buffer),
            None => {
                self.touch.let_go();
                buffer.press(self.gamepad.pressed);
                self.gamepad.input
            }
        };
        // A finger is reported as a mouse too.
        let has_mouse = self.device() == Device::Keyboard;
        let is_taken = context.pointer_latest_pos().is_some_and(|at| !is_free(at));
        let takes_clicks = pointing.is_over_level && !is_taken && !self.touch.is_in_use;
        self.keys.also_held = analog.buttons();
        self.keys.read(&events, controls, takes_clicks, buffer);
        let aim = pointing.aim.filter(|_| has_mouse).unwrap_or(analog.aim());
        analog.with_buttons(self.keys.held(controls)).with_aim(aim)
    }

    pub fn let_go(&mut self, buffer: &mut InputBuffer) -> Input {
        self.keys.let_go(buffer);
        self.touch.let_go();
        Input::NONE
    }

    /// The one that was last used.
    pub fn device(&self) -> Device {
        match (self.touch.is_in_use, self.gamepad.is_in_use) {
            (true, _) => Device::Touch,
            (_, true) => Device::Gamepad,
            _ => Device::Keyboard,
        }
    }

    pub fn captions<'a>(&self, controls: &'a Controls) -> Captions<'a> {
        Captions { controls, device: self.device() }
    }
}
