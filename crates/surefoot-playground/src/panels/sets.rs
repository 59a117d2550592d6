//! The editor of movement sets: keys that are different some of the time.

use std::collections::BTreeSet;

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Button, PopupCloseBehavior, ScrollArea, TextEdit, Ui};
use surefoot::Tuning;
use surefoot::tuning::{Key, Kind, MovementSet};

use super::card::{Arrange, Card, listed, said};
use super::fields::{self, either, heading, line, optional, some_of, typed, words};
use super::value::{self, Editor};
use crate::draw::theme::GOLD;

/// The groups whose keys are the same in every set.
const FIXED: [&str; 3] = ["body.", "controls.", "units."];

#[derive(Default)]
pub struct SetsEditor {
    open: Option<usize>,
    /// Narrows the list of keys to add.
    search: String,
}

impl SetsEditor {
    /// Gives the sets, if the user has changed them.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tuning: &Tuning,
        (states, tags): (&[&str], &BTreeSet<String>),
        in_force: Option<&str>,
    ) -> Option<Vec<MovementSet>> {
        let (mut sets, mut arranged) = (tuning.sets.clone(), None);
        ui.weak("Other values on ice, say, or under water. The last set that holds applies.");
        for (index, set) in tuning.sets.iter().enumerate() {
            let card = Card {
                name: &format!("the set {}", set.name),
                index,
                count: tuning.sets.len(),
                in_force: in_force == Some(&set.name),
                removable: true,
                title: &set.name,
                summary: &summary(set),
                open: &mut self.open,
            };
            let body = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                show_name(ui, &mut sets, index);
                show_conditions(ui, &mut sets[index], tuning, states);
                show_unmet_tags(ui, set, tags);
                show_values(ui, &mut sets[index], tuning);
                add_key(ui, &mut sets[index], || tuning.with_set(&set.name), &mut self.search);
            };
            arranged = card.show(ui, |_| {}, body).map(|how| (index, how)).or(arranged);
        }
        match arranged {
            Some((index, Arrange::SwapWith(other))) => sets.swap(index, other),
            Some((index, Arrange::Remove)) => remove(&mut sets, index),
            None => {}
        }
        if ui.add_enabled(sets.len() < MovementSet::MAX_COUNT, Button::new("Add a set")).clicked() {
            let mut names = (1..).map(|number| format!("set{number}"));
            let name = names.find(|name| sets.iter().all(|set| set.name != *name));
            self.open = Some(sets.len());
            sets.extend(name.map(MovementSet::new));
        }
        (sets != tuning.sets).then_some(sets)
    }
}

fn summary(set: &MovementSet) -> String {
    let conditions = [
        listed("", &set.states, " or "),
        listed("on ", &set.surfaces, " or "),
        said(set.grounded, "on the ground", "in the air"),
        said(set.in_water, "in water", "out of water"),
    ];
    let conditions: Vec<String> = conditions.into_iter().flatten().collect();
    if conditions.is_empty() {
        "only when the game chooses it".into()
    } else {
        conditions.join(", ")
    }
}

/// The sets that started from it keep the values that they had from it.
fn remove(sets: &mut Vec<MovementSet>, index: usize) {
    let gone = sets.remove(index);
    for heir in sets.iter_mut().filter(|set| set.copy.as_ref() == Some(&gone.name)) {
        let mut inherited = gone.values.clone();
        inherited.retain(|(key, _)| heir.values.iter().all(|own| own.0 != *key));
        heir.values.splice(..0, inherited);
        heir.copy = gone.copy.clone();
    }
}

fn show_name(ui: &mut Ui, sets: &mut [MovementSet], index: usize) {
    line(ui, "name", "What the game and animation rows call it", |ui, label| {
        let name = typed(ui, label, sets[index].name.clone(), "");
        let Some(name) = name.as_deref().map(str::trim).filter(|it| !it.is_empty()) else { return };
        let old = Some(std::mem::replace(&mut sets[index].name, name.to_owned()));
        sets.iter_mut().filter(|set| set.copy == old).for_each(|set| set.copy = Some(name.into()));
    });
}

fn show_conditions(ui: &mut Ui, set: &mut MovementSet, tuning: &Tuning, states: &[&str]) {
    let names = tuning.sets.iter().map(|set| set.name.as_str());
    let others: Vec<&str> = names.filter(|name| *name != set.name).collect();
    line(ui, "starts from", "The values that it has where it gives none", |ui, label| {
        optional(ui, label, &mut set.copy, "the tuning", &others);
    });
    heading(ui, "While all of these hold");
    some_of(ui, "states", "It is in one of these states", &mut set.states, states);
    let help = "It stands on or holds a surface with one of these tags";
    line(ui, "surface tags", help, |ui, label| {
        words(ui, label, &mut set.surfaces, "such as ice, mud")
    });
    either(ui, "grounded", "It stands on something", &mut set.grounded);
    either(ui, "in water", "It is in water", &mut set.in_water);
}

/// `tags` are those of the level.
fn show_unmet_tags(ui: &mut Ui, set: &MovementSet, tags: &BTreeSet<String>) {
    if let Some(unmet) = set.surfaces.iter().find(|tag| !tags.contains(&tag.to_lowercase())) {
        let known = Vec::from_iter(tags.iter().take(12).map(String::as_str)).join(", ");
        let known =
            if known.is_empty() { "It has no tags".into() } else { format!("It has {known}") };
        ui.colored_label(GOLD, format!("Nothing in this level has the tag {unmet}. {known}."));
    }
}

fn show_values(ui: &mut Ui, set: &mut MovementSet, tuning: &Tuning) {
    heading(ui, "These keys differ");
    set.values.retain_mut(|(name, value)| {
        let Ok(key) = Tuning::key(name) else { return true };
        let editor = Editor { key, usual: key.get(tuning), slider_width: 62.0 };
        let row = ui.push_id(key.name, |ui| {
            let row = ui.horizontal(|ui| {
                let label = fields::name(ui, key.name, GOLD);
                let label =
                    label.on_hover_ui(|ui| value::help(ui, key, "Outside the set", &editor.usual));
                let removed = fields::sign(ui, true, "×", &format!("Remove {name}"));
                editor.show(ui, value, label.id).into_iter().for_each(|new| *value = new);
                removed
            });
            if key.kind == Kind::Curve {
                super::curve::show(ui, &value::items(value))
                    .into_iter()
                    .for_each(|new| *value = new);
            }
            row.inner
        });
        !row.inner
    });
}

/// A key that is added starts with the value that it has `in_set`, so nothing changes yet.
fn add_key(
    ui: &mut Ui,
    set: &mut MovementSet,
    in_set: impl Fn() -> Result<Tuning, surefoot::Error>,
    search: &mut String,
) {
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Add a key").config(stays_open).ui(ui, |ui| {
        ui.set_width(240.0);
        ui.add(TextEdit::singleline(search).hint_text("Type to narrow")).request_focus();
        let wanted = search.to_lowercase();
        let is_offered = |key: &&Key| {
            !FIXED.iter().any(|group| key.name.starts_with(group))
                && set.values.iter().all(|value| value.0 != key.name)
                && wanted.split_whitespace().all(|word| key.name.contains(word))
        };
        let keys: Vec<&Key> = Tuning::keys().filter(is_offered).collect();
        ScrollArea::vertical()
            .max_height(240.0)
            .min_scrolled_height(240.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                for key in keys {
                    if ui.button(key.name).on_hover_text(key.help()).clicked() {
                        set.values.extend(in_set().map(|it| (key.name.to_owned(), key.get(&it))));
                        search.clear();
                        ui.close();
                    }
                }
            });
    });
}
