//! The tuning panel: every key, from the same description as the schema.

use eframe::egui::{Button, CollapsingHeader, RichText, ScrollArea, TextEdit, Ui};
use surefoot::Tuning;
use surefoot::tuning::{Key, Kind, MovementSet};

use super::binding::Binder;
use super::scope::Scope;
use super::sets::SetsEditor;
use super::value::{self, Editor};
use super::{curve, fields};
use crate::draw::theme::{CREAM, GOLD, MINT, SKY_BLUE};
use crate::session::{self, Action, Edit, Link, OpenTuning, Session};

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
    pub binder: Binder,
    /// The address of the page, if this is one.
    pub page: Option<String>,
    sets: SetsEditor,
}

impl TuningPanel {
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        fields::saving_line(ui, session::Kind::Tuning, "Save", scope);
        ui.horizontal(|ui| {
            let label = ui.label("Find").on_hover_text("Searches names and help");
            ui.add(TextEdit::singleline(&mut self.search).desired_width(130.0))
                .labelled_by(label.id);
            ui.checkbox(&mut self.only_changed, "changed");
            self.show_link(ui, scope);
        });
        self.binder.show_conflict(ui, scope);
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.show_keys(ui, scope);
            if let Some(sets) = self.show_sets(ui, scope.session) {
                scope.edit(Edit::Sets(sets));
            }
        });
    }

    fn show_link(&self, ui: &mut Ui, scope: &mut Scope) {
        let Some(page) = &self.page else { return };
        if ui.button("Copy link").on_hover_text("To this tuning, in a built-in level").clicked() {
            match Link::to(scope.session.documents()) {
                Ok(link) => {
                    ui.ctx().copy_text(link.address(page));
                    scope.act(Action::Tell(format!(
                        "Copied a link to this tuning in {}",
                        link.level.name
                    )));
                }
                Err(error) => scope.act(Action::Complain(error.to_string())),
            }
        }
    }

    /// Narrows the list to the keys with these words.
    pub fn find(&mut self, words: &str) {
        (self.search, self.only_changed) = (words.to_owned(), false);
    }

    fn show_keys(&mut self, ui: &mut Ui, scope: &mut Scope) {
        let open = scope.session.documents().tuning.value();
        let is_changed = |key: &Key| key.get(open.tuning()) != key.get(&open.preset);
        if !self.is_narrowed() {
            self.header("start here", false).default_open(true).show_unindented(ui, |ui| {
                for key in ESSENTIALS.into_iter().flat_map(Tuning::key) {
                    self.show_key(ui, key, key.name, scope);
                }
            });
        }
        for (group, about) in Tuning::groups() {
            let of_group = |key: &&Key| key.name.split('.').next() == Some(group);
            let is_wanted = |key: &&Key| self.wants(&[key.name, key.help()], || is_changed(key));
            let keys: Vec<&Key> = Tuning::keys().filter(of_group).filter(is_wanted).collect();
            if keys.is_empty() {
                continue;
            }
            let header = self.header(group, keys.iter().any(|key| is_changed(key)));
            let shown = header.show_unindented(ui, |ui| {
                for key in keys {
                    let name = key.name.split_once('.').map_or(key.name, |(_, name)| name);
                    self.show_key(ui, key, name, scope);
                }
            });
            shown.header_response.on_hover_text(about);
        }
    }

    fn show_sets(&mut self, ui: &mut Ui, session: &Session) -> Option<Vec<MovementSet>> {
        let open = session.documents().tuning.value();
        let (tuning, changed) = (open.tuning(), open.tuning().sets != open.preset.sets);
        let names = tuning.sets.iter().map(|set| set.name.as_str());
        if !self.wants(&Vec::from_iter(names.chain([SETS])), || changed) {
            return None;
        }
        let states: Vec<&str> = open.controller.machine().states().map(|state| state.1).collect();
        let in_force = open.controller.movement_set(session.game().character());
        let (header, words) = (self.header(SETS, changed), (&states[..], &session.level().tags));
        let shown = header.show_unindented(ui, |ui| self.sets.show(ui, tuning, words, in_force));
        shown.body_returned.flatten()
    }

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

    fn show_key(&mut self, ui: &mut Ui, key: &'static Key, name: &str, scope: &mut Scope) {
        let open @ OpenTuning { controller, preset, .. } = scope.session.documents().tuning.value();
        let in_force = controller.tuning_of(scope.session.game().character());
        let editor = Editor { key, usual: key.get(preset), slider_width: 80.0 };
        let (value, mut edit) = (key.get(open.tuning()), None);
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
                    ui.horizontal_wrapped(|ui| self.binder.show(ui, key.name, scope));
                    None
                } else {
                    editor.show(ui, &value, label.id)
                };
                edit = own.or(edit.take());
            });
            if key.kind == Kind::Curve {
                edit = curve::show(ui, &value::items(&value)).or(edit.take());
            }
        });
        if let Some(edit) = edit.filter(|edit| *edit != value) {
            scope.edit(Edit::Keys(vec![(key.name, edit)]));
        }
    }
}
