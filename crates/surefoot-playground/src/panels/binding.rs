//! The keys of a button: click one, and press another in its place.

use eframe::egui::{
    Button, Color32, Event, InputState, Key, PointerButton, Rect, Response, RichText, Ui,
};
use surefoot::tuning::{Controls, Value};
use surefoot::{Buttons, Tuning};

use super::fields::sign;
use super::scope::Scope;
use super::shortcuts;
use crate::draw::theme::{CREAM, GOLD, INK, SKY_BLUE};
use crate::input::gamepad::{self, Control};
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

/// The controls with a gamepad's usual buttons written out, so that they are edited as keys are.
fn spelt_out(controls: &Controls) -> Controls {
    let layout = gamepad::layout(controls);
    with_lists(controls, |button, names| {
        let keys = names.iter().filter(|name| Control::named(name).is_none()).cloned();
        let on_pad = layout.iter().filter(|it| it.1 == button).filter_map(|it| it.0.name());
        keys.chain(on_pad.map(str::to_owned)).collect()
    })
}

fn with_lists(controls: &Controls, list: impl Fn(Buttons, &[String]) -> Vec<String>) -> Controls {
    let mut tuning = Tuning::plain();
    tuning.controls = controls.clone();
    for (button, key, names) in bindings(controls) {
        tuning.set(key, list_of(list(button, names))).ok();
    }
    tuning.controls
}

/// Each button, its key in the tuning, and the names that are bound to it.
fn bindings(controls: &Controls) -> impl Iterator<Item = (Buttons, &'static str, &[String])> {
    controls.bindings().filter_map(|(button, names)| {
        Some((button, Tuning::key(&format!("controls.{}", named(button))).ok()?.name, names))
    })
}

/// Makes the controls `wanted`, and names a gamepad's buttons only where they are not the usual.
fn change_to(wanted: &Controls, scope: &mut Scope) {
    let (mut brief, whole) = (wanted.clone(), spelt_out(wanted));
    for (button, _) in wanted.bindings() {
        let without = with_lists(&brief, |own, names| {
            let stays = |name: &&String| own != button || Control::named(name).is_none();
            names.iter().filter(stays).cloned().collect()
        });
        brief = if spelt_out(&without) == whole { without } else { brief };
    }
    scope.edit(Edit::Keys(bindings(&brief).map(|it| (it.1, list_of(it.2.to_vec()))).collect()));
}

fn controls_of(scope: &Scope) -> Controls {
    spelt_out(&scope.session.game().controller.tuning().controls)
}

impl Slot {
    fn button(self, controls: &Controls) -> Buttons {
        bindings(controls).filter(|it| it.1 == self.key).map(|it| it.0).collect()
    }

    /// Puts `name` here and, if it is to be here `alone`, takes it from the other buttons.
    fn bind(self, name: Option<&str>, alone: bool, controls: &Controls) -> Controls {
        let is_it = |other: &String| name.is_some_and(|name| keys::is_same(name, other));
        with_lists(controls, |button, names| {
            let (mut list, is_here) = (names.to_vec(), button == self.button(controls));
            if is_here && !names.iter().any(is_it) {
                let index = self.index.min(list.len());
                list.splice(index..(index + 1).min(list.len()), name.map(str::to_owned));
            } else if !is_here && alone {
                list.retain(|other| !is_it(other));
            }
            list
        })
    }
}

impl Binder {
    pub fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    /// What is bound by one key of the tuning.
    pub fn show(&mut self, ui: &mut Ui, key: &'static str, scope: &mut Scope) {
        let controls = &controls_of(scope);
        let bound = bindings(controls).find(|it| it.1 == key).map_or(&[][..], |it| it.2);
        let waiting = self.listening.filter(|it| it.key == key);
        let mut unbound = None;
        for slot in (0..=bound.len()).map(|index| Slot { key, index }) {
            let clicked = match bound.get(slot.index) {
                _ if waiting == Some(slot) => cap(ui, "press a key", GOLD)
                    .on_hover_text(
                        "Or a gamepad's button, or a mouse button over the level. Esc cancels",
                    )
                    .clicked(),
                Some(name)
                    if Control::named(name).is_some() && !scope.devices.gamepad.is_plugged_in =>
                {
                    false
                }
                Some(name) => {
                    let fill = if Control::named(name).is_some() { SKY_BLUE } else { CREAM };
                    let users = named(keys::buttons_of(controls, name));
                    let help =
                        format!("{name} is {users}. Click to change it; a right click unbinds it");
                    let cap = cap(ui, keys::caption(name), fill).on_hover_text(help);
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
            change_to(&slot.bind(None, false, controls), scope);
            self.listening = None;
        }
        let (panel, on_pad) =
            (ui.clip_rect(), scope.devices.gamepad.latest.and_then(Control::name));
        let Some((slot, name)) = waiting.zip(ui.input(|input| pressed(input, panel)).or(on_pad))
        else {
            return;
        };
        self.listening = None;
        // The press names the key, and is not for the character.
        ui.input_mut(|input| input.events.clear());
        if other_use(slot, name, controls).is_some() {
            self.contested = Some((slot, name));
        } else if name != Key::Escape.name() {
            change_to(&slot.bind(Some(name), true, controls), scope);
        }
    }

    /// Asks what becomes of a key that has another use.
    pub fn show_conflict(&mut self, ui: &mut Ui, scope: &mut Scope) {
        let Some((slot, name)) = self.contested else { return };
        let controls = &controls_of(scope);
        let (button, caption) = (slot.button(controls), keys::caption(name));
        let other = other_use(slot, name, controls).unwrap_or_default();
        ui.colored_label(GOLD, format!("{caption} is already used to {other}."));
        ui.horizontal_wrapped(|ui| {
            let alone = ui.button(format!("Only {}", named(button))).clicked();
            let can_share = !(keys::buttons_of(controls, name) - button).is_empty();
            if alone | (can_share && ui.button("Both").clicked()) {
                change_to(&slot.bind(Some(name), alone, controls), scope);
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
