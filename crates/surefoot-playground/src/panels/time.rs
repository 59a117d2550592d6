//! Pausing, stepping, slow motion and scrubbing.

use eframe::egui::{Button, Key, Slider, Ui, vec2};

use crate::Playground;

const SPEEDS: [(f64, &str); 4] = [(0.1, "10%"), (0.25, "25%"), (0.5, "50%"), (1.0, "100%")];

impl Playground {
    pub(super) fn show_time(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let (paused, mut tick) = (self.clock.is_paused(), self.run.world.tick());
            let button =
                Button::new(if paused { "Play" } else { "Pause" }).min_size(vec2(60.0, 0.0));
            if ui.add(button).on_hover_text("P").clicked() {
                self.clock.set_paused(!paused);
                self.panels.shows_time = true;
            }
            if ui.button("Back").on_hover_text("Comma: one tick back").clicked() {
                self.seek(tick.saturating_sub(1));
            }
            if ui
                .button("Step")
                .on_hover_text("Full stop: one tick, with the keys that are held")
                .clicked()
            {
                self.clock.step_once();
            }
            ui.separator();
            for (speed, name) in SPEEDS {
                if ui.selectable_label(self.clock.speed() == speed, name).clicked() {
                    self.clock.set_speed(speed).ok();
                    self.panels.shows_time = true;
                }
            }
            ui.separator();
            let help =
                "After a restart, repeats the last attempt's input with the tuning as it is now";
            ui.checkbox(&mut self.panels.wants_ghost, "Ghost").on_hover_text(help);
            self.ghost.take_if(|_| !self.panels.wants_ghost);
            ui.spacing_mut().slider_width = (ui.available_width() - 120.0).max(60.0);
            let timeline = Slider::new(&mut tick, self.run.span()).smart_aim(false).text("tick");
            if ui.add(timeline).changed() {
                self.seek(tick);
            }
        });
    }

    pub(super) fn follow_time_shortcuts(&mut self, pressed: impl Fn(Key) -> bool) {
        if pressed(Key::P) {
            self.clock.set_paused(!self.clock.is_paused());
        }
        if pressed(Key::Period) {
            self.clock.step_once();
        }
        if pressed(Key::Comma) {
            self.seek(self.run.world.tick().saturating_sub(1));
        }
    }

    fn seek(&mut self, tick: u64) {
        self.clock.set_paused(true);
        self.run.seek(tick);
        self.view.cut_to(&self.run);
    }
}
