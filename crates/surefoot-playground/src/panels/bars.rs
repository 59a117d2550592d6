//! The menu above the level, and the controls below it.

use eframe::egui::{Align, Layout, RichText, ScrollArea, Ui};
use surefoot::{Abilities as Can, Buttons};

use super::Side;
use super::style::{DIM, keycap};
use crate::Playground;
use crate::draw::theme::GOLD;
use crate::keys::Captions;

/// Buttons, what they do, and the abilities of which they need one.
const MOVES: [(Buttons, &str, Can); 10] = [
    (Buttons::LEFT.union(Buttons::RIGHT), "move", Can::MOVE),
    (Buttons::JUMP, "jump", Can::JUMP),
    (Buttons::DASH, "dash", Can::DASH),
    (Buttons::GRAB, "grab", Can::WALL_GRAB.union(Can::WALL_CLIMB)),
    (Buttons::UP, "climb", Can::LADDER.union(Can::WALL_CLIMB).union(Can::LEDGE_CLIMB)),
    (Buttons::DOWN, "crouch", Can::CROUCH),
    (Buttons::DOWN, "roll", Can::ROLL),
    (Buttons::SPRINT, "sprint", Can::SPRINT),
    (Buttons::GLIDE, "glide", Can::GLIDE),
    (Buttons::DIMENSION, "swap", Can::DIMENSION),
];

impl Playground {
    pub(super) fn show_menu(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if ui.button("Levels").on_hover_text("Esc").clicked() {
                self.open_gallery();
            }
            if ui.button("Open…").on_hover_text("Ctrl+O. Or drop files here").clicked() {
                self.pick_files();
            }
            if ui.button("Restart").on_hover_text("R").clicked() {
                self.restart();
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (side, name, key) in Side::ALL.into_iter().rev() {
                    let button = ui.selectable_label(self.panels.side == Some(side), name);
                    if button.on_hover_text(key.name()).clicked() {
                        self.panels.toggle(side);
                    }
                }
                ui.toggle_value(&mut self.panels.shows_time, "Time").on_hover_text("P pauses");
                ui.separator();
                ui.toggle_value(&mut self.view.shows_collision, "Collision").on_hover_text("O");
                if self.view.has_art() {
                    ui.toggle_value(&mut self.view.shows_art, "Art");
                }
                let (count, shown) = (self.notes().len(), self.shows_notes());
                if count > 0 && ui.selectable_label(shown, format!("Notes ({count})")).clicked() {
                    self.panels.shows_notes = Some(!shown);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Truncate);
                    ui.add_space(6.0);
                    ui.label(RichText::new(self.stage.level.title()).size(17.0).color(GOLD));
                    let edited = if self.feel.is_unsaved() { ", edited" } else { "" };
                    ui.colored_label(DIM, format!("{}{edited}", self.tuning_name()));
                });
            });
        });
    }

    pub(super) fn tuning_name(&self) -> String {
        let file = self.options.tuning.file.as_ref().and_then(|path| path.file_name());
        file.map_or(self.feel.loaded.preset.into(), |name| name.to_string_lossy().into())
    }

    pub(super) fn show_controls(&mut self, ui: &mut Ui) {
        let controls = &self.feel.tuning().controls;
        let abilities = self.run.controller.abilities(self.character());
        let show = |ui: &mut Ui, captions: &[&str], what: &str| {
            captions.iter().for_each(|caption| keycap(ui, caption));
            ui.label(what);
            ui.add_space(12.0);
        };
        let bar = ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let device = Captions { controls, of_gamepad: self.gamepad.is_in_use };
                if device.of_gamepad {
                    ui.colored_label(GOLD, "Gamepad");
                    ui.add_space(12.0);
                }
                for (buttons, what, needs) in MOVES.into_iter().filter(|_| controls.enabled) {
                    let captions: Vec<_> = buttons.iter().filter_map(|it| device.of(it)).collect();
                    if abilities.intersects(needs) && !captions.is_empty() {
                        show(ui, &captions, what);
                    }
                }
                if device.of_gamepad {
                    let goes_on = self.run.now.finished && self.stage.built_in.is_some();
                    show(ui, &["Back"], "restart");
                    show(ui, &["Start"], if goes_on { "next level" } else { "pause" });
                } else {
                    show(ui, &["R"], "restart");
                    show(ui, &["T"], "tune");
                    show(ui, &["Esc"], "levels");
                }
                !device.of_gamepad
                    && ui.small_button("Keys…").on_hover_text("Choose other keys").clicked()
            })
        });
        if bar.inner.inner {
            self.show_key_map();
        }
    }
}
