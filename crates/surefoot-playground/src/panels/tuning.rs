//! The tuning panel: every key, from the same description as the schema.

use eframe::egui::{Button, CollapsingHeader, RichText, ScrollArea, TextEdit, Ui};
use surefoot::tuning::{Key, Kind, MovementSet, Value};
use surefoot::{Controller, Tuning};

use super::binding::{self, Listening};
use super::reach::Ruler;
use super::sets::SetsEditor;
use super::value::{self, Editor};
use super::{Side, curve, fields};
use crate::Playground;
use crate::app::Topic;
use crate::draw::theme::{CREAM, GOLD, MINT, SKY_BLUE};
use crate::feel::Feel;

/// The keys that a newcomer wants to try. They are shown above the groups too.
const ESSENTIALS: [&str; 9] = [
    "jump.height",
    "gravity.strength",
    "air.fall_gravity",
    "jump.count",
    "jump.coyote_time",
    "run.speed",
    "run.acceleration_time",
    "run.deceleration_time",
    "air.acceleration_time",
];
const SETS: &str = "movement sets";

#[derive(Default)]
pub struct TuningPanel {
    search: String,
    only_changed: bool,
    /// The key of the controls that waits for a press.
    pub listening: Option<Listening>,
    sets: SetsEditor,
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
            if let Some(way) = fields::undo_buttons(ui, &self.feel.history) {
                self.edit_tuning(|feel| feel.travel(way));
            }
        });
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some((key, value)) = self.show_keys(ui) {
                self.try_edit(key, |tuning| tuning.set(key, value));
            }
            if let Some(sets) = self.show_sets(ui) {
                self.try_edit("sets", |tuning| {
                    tuning.sets = sets;
                    Ok(())
                });
            }
        });
        if fields::is_at_rest(ui) {
            self.feel.history.end_gesture();
        }
    }

    fn show_keys(&mut self, ui: &mut Ui) -> Option<(&'static str, Value)> {
        let (panel, feel, mut edit) = (&mut self.panels.tuning, &self.feel, None);
        let in_force = self.run.controller.tuning_of(&self.run.now.character);
        let is_changed = |key: &Key| key.get(feel.tuning()) != key.get(&feel.preset);
        if !panel.is_narrowed() {
            panel.header("start here", false).default_open(true).show_unindented(ui, |ui| {
                for key in ESSENTIALS.into_iter().flat_map(Tuning::key) {
                    edit = panel.show_key(ui, key, key.name, feel, in_force).or(edit.take());
                }
            });
        }
        for (group, about) in Tuning::groups() {
            let of_group = |key: &&Key| key.name.split('.').next() == Some(group);
            let is_wanted = |key: &&Key| panel.wants(&[key.name, key.help()], || is_changed(key));
            let keys: Vec<&Key> = Tuning::keys().filter(of_group).filter(is_wanted).collect();
            if keys.is_empty() {
                continue;
            }
            let header = panel.header(group, keys.iter().any(|key| is_changed(key)));
            let shown = header.show_unindented(ui, |ui| {
                for key in keys {
                    let name = key.name.split_once('.').map_or(key.name, |(_, name)| name);
                    edit = panel.show_key(ui, key, name, feel, in_force).or(edit.take());
                }
            });
            shown.header_response.on_hover_text(about);
        }
        edit
    }

    fn show_sets(&mut self, ui: &mut Ui) -> Option<Vec<MovementSet>> {
        let (panel, tuning) = (&mut self.panels.tuning, self.feel.tuning());
        let changed = tuning.sets != self.feel.preset.sets;
        let names = tuning.sets.iter().map(|set| set.name.as_str());
        if !panel.wants(&Vec::from_iter(names.chain([SETS])), || changed) {
            return None;
        }
        let controller = &self.run.controller;
        let states: Vec<&str> = controller.machine().states().map(|state| state.1).collect();
        let in_force = controller.movement_set(&self.run.now.character);
        let header = panel.header(SETS, changed);
        let shown = header.show_unindented(ui, |ui| panel.sets.show(ui, tuning, &states, in_force));
        shown.body_returned.flatten()
    }

    fn try_edit(
        &mut self,
        gesture: &'static str,
        change: impl FnOnce(&mut Tuning) -> Result<(), surefoot::Error>,
    ) {
        let mut outcome = Ok(());
        self.edit_tuning(|feel| outcome = feel.edit(gesture, change));
        self.panels.tuning.refused = outcome.err().map(|cause| cause.to_string());
    }

    /// Changes the tuning, and plays on with it at once.
    pub(super) fn edit_tuning(&mut self, edit: impl FnOnce(&mut Feel)) {
        edit(&mut self.feel);
        let made = Controller::new(self.feel.tuning(), self.options.tick_rate)
            .map_err(surefoot_files::Error::from);
        if let Some(controller) = self.report(Topic::Request, made) {
            self.run.controller = controller;
        }
        self.panels.forget_results();
    }

    /// Opens the panel at the key map.
    pub(super) fn show_key_map(&mut self) {
        self.panels.side = Some(Side::Tuning);
        (self.panels.tuning.search, self.panels.tuning.only_changed) = ("controls.".into(), false);
    }
}

impl TuningPanel {
    /// Whether each word of the search is in one of `texts`.
    fn wants(&self, texts: &[&str], is_changed: impl FnOnce() -> bool) -> bool {
        let has =
            |word: &str| texts.iter().any(|it| it.to_lowercase().contains(&word.to_lowercase()));
        self.search.split_whitespace().all(has) && (!self.only_changed || is_changed())
    }

    fn is_narrowed(&self) -> bool {
        self.only_changed || !self.search.trim().is_empty()
    }

    fn header(&self, group: &str, changed: bool) -> CollapsingHeader<'static> {
        let title = RichText::new(group.replace('_', " ")).size(15.0);
        let narrowed = self.is_narrowed();
        // The search has headers of its own, so that clearing it brings back what was open.
        CollapsingHeader::new(title.color(if changed { GOLD } else { SKY_BLUE }))
            .id_salt((group, narrowed))
            .default_open(narrowed)
    }

    /// `in_force` has the movement set in it that applies now.
    fn show_key(
        &mut self,
        ui: &mut Ui,
        key: &'static Key,
        name: &str,
        feel: &Feel,
        in_force: &Tuning,
    ) -> Option<(&'static str, Value)> {
        let editor = Editor { key, usual: key.get(&feel.preset), slider_width: 100.0 };
        let (value, mut edit) = (key.get(feel.tuning()), None);
        let (changed, overridden) = (value != editor.usual, value != key.get(in_force));
        let name = name.replace(['_', '.'], " ");
        ui.push_id(key.name, |ui| {
            ui.horizontal(|ui| {
                let colour = if changed { GOLD } else { CREAM };
                let label = fields::name(ui, &name, if overridden { MINT } else { colour });
                let label = label.on_hover_ui(|ui| {
                    value::help(ui, key, "In the preset", &editor.usual);
                    if overridden {
                        ui.colored_label(
                            MINT,
                            format!("The movement set in force makes it {}", key.get(in_force)),
                        );
                    }
                });
                let reset = Button::new("↺").frame(false);
                if ui
                    .add_visible(changed, reset)
                    .on_hover_text("Back to the preset's value")
                    .clicked()
                {
                    edit = Some(editor.usual.clone());
                }
                let own = if key.kind == Kind::Words && key.name.starts_with("controls.") {
                    let (bound, controls) = (value::words(&value), &feel.tuning().controls);
                    ui.horizontal_wrapped(|ui| {
                        binding::show(ui, key.name, &bound, controls, &mut self.listening)
                    })
                    .inner
                } else {
                    editor.show(ui, &value, label.id)
                };
                edit = own.or(edit.take());
            });
            if key.kind == Kind::Curve {
                edit = curve::show(ui, &value::items(&value)).or(edit.take());
            }
        });
        edit.filter(|edit| *edit != value).map(|edit| (key.name, edit))
    }
}
