//! The tuning panel: every key, from the same description as the schema.

use eframe::egui::{Button, CollapsingHeader, Label, RichText, ScrollArea, TextEdit, Ui};
use surefoot::tuning::{Key, Kind, Value};
use surefoot::{Controller, Tuning};

use super::reach::Ruler;
use super::value::{self, Editor};
use crate::app::Topic;
use crate::draw::theme::{CREAM, GOLD};
use crate::feel::Feel;
use crate::{Playground, refusal};

#[derive(Default)]
pub struct TuningPanel {
    search: String,
    only_changed: bool,
    /// The key of the controls that waits for a press.
    pub listening: Option<&'static str>,
    /// Why the latest edit or save was refused.
    pub refused: Option<String>,
    pub ruler: Ruler,
}

impl Playground {
    pub(super) fn show_tuning(&mut self, ui: &mut Ui) {
        self.show_saving(ui);
        ui.horizontal(|ui| {
            let panel = &mut self.panels.tuning;
            let label = ui.label("Find").on_hover_text("Searches names and help");
            ui.add(TextEdit::singleline(&mut panel.search).desired_width(118.0))
                .labelled_by(label.id);
            ui.checkbox(&mut panel.only_changed, "changed");
            if ui.add_enabled(self.feel.can_undo(), Button::new("Undo")).clicked() {
                self.edit_tuning(Feel::undo);
            }
            if ui.add_enabled(self.feel.can_redo(), Button::new("Redo")).clicked() {
                self.edit_tuning(Feel::redo);
            }
        });
        ui.separator();
        let mut edit = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| edit = self.show_keys(ui));
        if let Some((key, value)) = edit {
            let mut outcome = Ok(());
            self.edit_tuning(|feel| outcome = feel.set(key, value));
            self.panels.tuning.refused = outcome.err().map(|cause| cause.to_string());
        }
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            self.feel.end_gesture();
        }
    }

    fn show_keys(&mut self, ui: &mut Ui) -> Option<(&'static str, Value)> {
        let (panel, feel, mut edit) = (&mut self.panels.tuning, &self.feel, None);
        let (search, only_changed) = (panel.search.to_lowercase(), panel.only_changed);
        let is_changed = |key: &Key| key.get(feel.tuning()) != key.get(&feel.preset);
        let is_wanted = |key: &&Key| {
            let has =
                |word: &str| key.name.contains(word) || key.help().to_lowercase().contains(word);
            search.split_whitespace().all(has) && (!only_changed || is_changed(key))
        };
        for (group, about) in Tuning::groups() {
            let of_group = |key: &&Key| key.name.split('.').next() == Some(group);
            let keys: Vec<&Key> = Tuning::keys().filter(of_group).filter(is_wanted).collect();
            if keys.is_empty() {
                continue;
            }
            let colour = if keys.iter().any(|key| is_changed(key)) { GOLD } else { CREAM };
            let header =
                CollapsingHeader::new(RichText::new(group.replace('_', " ")).color(colour));
            let header = header.id_salt(group).default_open(["run", "jump"].contains(&group));
            let narrowed = only_changed || !search.trim().is_empty();
            let shown = header.open(narrowed.then_some(true)).show_unindented(ui, |ui| {
                for key in keys {
                    let editor = Editor {
                        key,
                        preset: key.get(&feel.preset),
                        listening: &mut panel.listening,
                    };
                    let row =
                        ui.push_id(key.name, |ui| show_key(ui, editor, key.get(feel.tuning())));
                    edit = row.inner.map(|value| (key.name, value)).or(edit.take());
                }
            });
            shown.header_response.on_hover_text(about);
        }
        edit
    }

    /// Changes the tuning, and plays on with it at once.
    pub(super) fn edit_tuning(&mut self, edit: impl FnOnce(&mut Feel)) {
        edit(&mut self.feel);
        let made = Controller::new(self.feel.tuning(), self.options.tick_rate).map_err(refusal);
        if let Some(controller) = self.report(Topic::Request, made) {
            self.run.controller = controller;
        }
        self.panels.forget_results();
    }
}

fn show_key(ui: &mut Ui, editor: Editor, value: Value) -> Option<Value> {
    let (key, preset) = (editor.key, editor.preset.clone());
    let changed = value != preset;
    let name = key.name.split_once('.').map_or(key.name, |(_, name)| name).replace('_', " ");
    let mut edit = None;
    ui.horizontal(|ui| {
        let label = ui.scope(|ui| {
            ui.set_width(112.0);
            ui.add(
                Label::new(RichText::new(name).color(if changed { GOLD } else { CREAM }))
                    .truncate(),
            )
        });
        let label = label.inner.on_hover_ui(|ui| {
            ui.monospace(key.name);
            ui.label(key.help());
            ui.weak(format!("In the preset: {preset} {}", key.unit.symbol()));
        });
        let reset = Button::new("↺").frame(false);
        if ui.add_visible(changed, reset).on_hover_text("Back to the preset's value").clicked() {
            edit = Some(preset.clone());
        }
        edit = editor.show(ui, &value, label.id).or(edit.take());
    });
    if key.kind == Kind::Curve {
        edit = super::curve::show(ui, &value::items(&value)).or(edit);
    }
    edit.filter(|edit| *edit != value)
}
