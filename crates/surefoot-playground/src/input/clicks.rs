//! Makes every click last a frame. egui's sliders miss a press and a release that come together,
//! as a tap on a touchpad's do.

use eframe::egui::{Context, Event, Plugin, RawInput};

#[derive(Default)]
pub struct SlowClicks {
    /// The release, and all that came after it.
    held_back: Vec<Event>,
}

impl Plugin for SlowClicks {
    fn debug_name(&self) -> &'static str {
        "slow clicks"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        let events = &mut input.events;
        events.splice(..0, self.held_back.drain(..));
        let mut was_pressed = false;
        let release = events.iter().position(|event| {
            was_pressed |= matches!(event, Event::PointerButton { pressed: true, .. });
            was_pressed && matches!(event, Event::PointerButton { pressed: false, .. })
        });
        if let Some(release) = release {
            self.held_back = events.split_off(release);
            context.request_repaint();
        }
    }
}
