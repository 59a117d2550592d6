//! The keys of a button: click one, and press another in its place.

use eframe::egui::{
    Button, Color32, Event, InputState, Key, PointerButton, Rect, Response, RichText, Ui,
};
use surefoot::tuning::{Controls, Value};
use surefoot::{Buttons, Tuning};

use super::fields::sign;
use super::scope::Scope;
use super::shortcuts;
use crate::draw::theme::{CREAM, GOLD, INK};
use crate::input::keys;
use crate::session::Edit;

/// A place in the key map.
#[derive(Clone, Copy, PartialEq)]
struct Slot {
    key: &'static str,
    /// One past the end adds a key.
    index: usize,
}

#[derive(Default)]
pub struct Binder {
    /// The place that waits for a press.
    listening: Option<Slot>,
    /// A key that was pressed for a place, but has another use.
    contested: Option<(Slot, &'static str)>,
}

fn list_of(names: impl IntoIterator<Item = String>) -> Value {
    Value::List(names.into_iter().map(Value::Text).collect())
}

/// Such as `jump and glide`.
fn named(buttons: Buttons) -> String {
    Vec::from_iter(buttons.iter_names().map(|it| it.0.to_lowercase())).join(" and ")
}

/// Each button, its key in the tuning, and the names that are bound to it.
fn bindings(controls: &Controls) -> impl Iterator<Item = (Buttons, &'static str, &[String])> {
    controls.bindings().filter_map(|(button, names)| {
        Some((button, Tuning::key(&format!("controls.{}", named(button))).ok()?.name, names))
    })
}

impl Slot {
    fn button(self, controls: &Controls) -> Buttons {
        bindings(controls).filter(|it| it.1 == self.key).map(|it| it.0).collect()
    }

    /// Puts `name` here and, if it is to be here `alone`, takes it from the other buttons.
    fn bind(self, name: &str, alone: bool, controls: &Controls) -> Edit {
        let change = |(_, key, names): (_, &'static str, &[String])| {
            let mut list = names.to_vec();
            if key == self.key && !names.iter().any(|other| keys::is_same(name, other)) {
                let index = self.index.min(list.len());
                list.splice(index..(index + 1).min(list.len()), [name.to_owned()]);
            } else if key != self.key && alone {
                list.retain(|other| !keys::is_same(name, other));
            }
            (list != names).then(|| (key, list_of(list)))
        };
        Edit::Keys(bindings(controls).filter_map(change).collect())
    }
}

impl Binder {
    pub fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    /// The keys that are `bound` by one key of the tuning.
    pub fn show(&mut self, ui: &mut Ui, key: &'static str, bound: &[String], scope: &mut Scope) {
        let controls = &scope.session.game().controller.tuning().controls;
        let waiting = self.listening.filter(|it| it.key == key);
        let mut unbound = None;
        for slot in (0..=bound.len()).map(|index| Slot { key, index }) {
            let clicked = match bound.get(slot.index) {
                _ if waiting == Some(slot) => cap(ui, "press a key", GOLD)
                    .on_hover_text("Or a mouse button, over the level. Esc cancels")
                    .clicked(),
                Some(name) => {
                    let users = named(keys::buttons_of(controls, name));
                    let help =
                        format!("{name} is {users}. Click to change it; a right click unbinds it");
                    let cap = cap(ui, keys::caption(name), CREAM).on_hover_text(help);
                    unbound = cap.secondary_clicked().then_some(slot).or(unbound);
                    cap.clicked()
                }
                None if waiting.is_some() => {
                    unbound = waiting.filter(|_| sign(ui, true, "×", "Unbind it")).or(unbound);
                    false
                }
                None => sign(ui, true, "+", "Bind another key"),
            };
            if clicked {
                (self.listening, self.contested) = ((waiting != Some(slot)).then_some(slot), None);
            }
        }
        if let Some(slot) = unbound {
            let rest = bound.iter().enumerate().filter(|it| it.0 != slot.index);
            scope.edit(Edit::Keys(vec![(key, list_of(rest.map(|it| it.1.clone())))]));
            self.listening = None;
        }
        let panel = ui.clip_rect();
        let Some((slot, name)) = waiting.zip(ui.input(|input| pressed(input, panel))) else {
            return;
        };
        self.listening = None;
        // The press names the key, and is not for the character.
        ui.input_mut(|input| input.events.clear());
        if other_use(slot, name, controls).is_some() {
            self.contested = Some((slot, name));
        } else if name != Key::Escape.name() {
            scope.edit(slot.bind(name, true, controls));
        }
    }

    /// Asks what becomes of a key that has another use.
    pub fn show_conflict(&mut self, ui: &mut Ui, scope: &mut Scope) {
        let controls = &scope.session.game().controller.tuning().controls;
        let Some((slot, name)) = self.contested else { return };
        let (button, caption) = (slot.button(controls), keys::caption(name));
        let other = other_use(slot, name, controls).unwrap_or_default();
        ui.colored_label(GOLD, format!("{caption} is already used to {other}."));
        ui.horizontal_wrapped(|ui| {
            let alone = ui.button(format!("Only {}", named(button))).clicked();
            let can_share = !(keys::buttons_of(controls, name) - button).is_empty();
            if alone | (can_share && ui.button("Both").clicked()) {
                scope.edit(slot.bind(name, alone, controls));
                self.contested = None;
            }
            self.contested.take_if(|_| ui.button("Cancel").clicked());
        });
    }
}

/// What a key does now, if that is not what `slot` is for.
fn other_use(slot: Slot, name: &str, controls: &Controls) -> Option<String> {
    match keys::buttons_of(controls, name) {
        users if users.is_empty() => Key::from_name(name).and_then(shortcuts::meaning),
        users => (!users.contains(slot.button(controls))).then(|| named(users)),
    }
}

fn cap(ui: &mut Ui, caption: &str, fill: Color32) -> Response {
    ui.add(Button::new(RichText::new(caption).color(INK)).fill(fill).small())
}

/// By its name on the web, as key maps have it. Clicks count outside the `panel`.
fn pressed(input: &InputState, panel: Rect) -> Option<&'static str> {
    input.events.iter().find_map(|event| match *event {
        Event::Key { key, pressed: true, repeat: false, .. } => Some(match key {
            Key::ArrowLeft => "ArrowLeft",
            Key::ArrowRight => "ArrowRight",
            Key::ArrowUp => "ArrowUp",
            Key::ArrowDown => "ArrowDown",
            Key::ShiftLeft | Key::ShiftRight => "Shift",
            Key::ControlLeft | Key::ControlRight => "Control",
            Key::AltLeft | Key::AltRight => "Alt",
            key => key.name(),
        }),
        Event::PointerButton { pos, button, pressed: true, .. } if !panel.contains(pos) => {
            match button {
                PointerButton::Primary => Some("MouseLeft"),
                PointerButton::Secondary => Some("MouseRight"),
                PointerButton::Middle => Some("MouseMiddle"),
                _ => None,
            }
        }
        _ => None,
    })
}
