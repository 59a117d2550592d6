//! The keys of a button: click one, and press another in its place.

use eframe::egui::{
    Button, Color32, Event, InputState, Key, PointerButton, Response, RichText, Ui,
};
use surefoot::tuning::{Controls, Value};

use super::fields::sign;
use crate::draw::theme::{CREAM, GOLD, INK};
use crate::keys;

/// The place in the key map that waits for a press.
#[derive(Clone, Copy, PartialEq)]
pub struct Listening {
    key: &'static str,
    /// One past the end adds a key.
    slot: usize,
}

/// Gives the new list, if the user has changed it.
pub fn show(
    ui: &mut Ui,
    key: &'static str,
    bound: &[String],
    controls: &Controls,
    listening: &mut Option<Listening>,
) -> Option<Value> {
    let mut list = bound.to_vec();
    let waiting = listening.filter(|it| it.key == key).map(|it| it.slot);
    for slot in 0..=bound.len() {
        let clicked = match bound.get(slot) {
            _ if waiting == Some(slot) => cap(ui, "press a key", GOLD)
                .on_hover_text("Or a mouse button, over the level. Esc cancels")
                .clicked(),
            Some(name) => {
                let cap = cap(ui, keys::caption(name), CREAM).on_hover_text(help(name, controls));
                if cap.secondary_clicked() {
                    list.remove(slot);
                }
                cap.clicked()
            }
            None if waiting.is_some() => {
                let unbound = sign(ui, true, "×", "Unbind it");
                if let Some(slot) = waiting.filter(|&slot| unbound && slot < list.len()) {
                    list.remove(slot);
                    *listening = None;
                }
                false
            }
            None => sign(ui, true, "+", "Bind another key"),
        };
        if clicked {
            *listening = (waiting != Some(slot)).then_some(Listening { key, slot });
        }
    }
    let panel_left = ui.clip_rect().left();
    if let Some(slot) = waiting
        && let Some(name) = ui.input(|input| pressed(input, panel_left))
    {
        *listening = None;
        // The press names the key, and is not for the character.
        ui.input_mut(|input| input.events.clear());
        if name != Key::Escape.name() && !list.iter().any(|other| other == name) {
            list.splice(slot.min(list.len())..(slot + 1).min(list.len()), [name.to_owned()]);
        }
    }
    (list != bound).then(|| Value::List(list.into_iter().map(Value::Text).collect()))
}

fn cap(ui: &mut Ui, caption: &str, fill: Color32) -> Response {
    ui.add(Button::new(RichText::new(caption).color(INK)).fill(fill).small())
}

/// One key may well serve two buttons, such as jump and glide, but it should be no surprise.
fn help(name: &str, controls: &Controls) -> String {
    let users = controls.bindings().filter(|(_, names)| names.iter().any(|other| other == name));
    let users = users.flat_map(|(button, _)| button.iter_names()).map(|it| it.0.to_lowercase());
    let users = users.collect::<Vec<_>>().join(" and ");
    format!("{name} is {users}. Click to change it; a right click unbinds it")
}

/// By its name on the web, as key maps have it. Clicks count to the left of the panel.
fn pressed(input: &InputState, panel_left: f32) -> Option<&'static str> {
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
        Event::PointerButton { pos, button, pressed: true, .. } if pos.x < panel_left => {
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
