//! The keyboard and the mouse, through the tuning's key map.

use eframe::egui::{Event, Key, Modifiers, PointerButton};
use surefoot::tuning::Controls;
use surefoot::{Buttons, InputBuffer};

use super::gamepad::Control;

const MOUSE_BUTTONS: [(&str, PointerButton); 3] = [
    ("mouseleft", PointerButton::Primary),
    ("mouseright", PointerButton::Secondary),
    ("mousemiddle", PointerButton::Middle),
];

/// What a name in the key map stands for.
#[derive(Clone, Copy, PartialEq)]
enum Switch {
    Key(Key),
    Modifier(Modifiers),
    Mouse(PointerButton),
    Pad(Control),
}

impl Switch {
    fn named(name: &str) -> Option<Self> {
        let lower = name.to_lowercase();
        match lower.as_str() {
            "shift" => Some(Self::Modifier(Modifiers::SHIFT)),
            "control" | "ctrl" => Some(Self::Modifier(Modifiers::CTRL)),
            "alt" => Some(Self::Modifier(Modifiers::ALT)),
            _ => {
                let mouse =
                    MOUSE_BUTTONS.iter().find(|it| it.0 == lower).map(|it| Self::Mouse(it.1));
                let spelt =
                    |key: &&Key| key.name().eq_ignore_ascii_case(name.trim_start_matches("Key"));
                let key = || Key::from_name(name).or_else(|| Key::ALL.iter().find(spelt).copied());
                mouse
                    .or_else(|| key().map(Self::Key))
                    .or_else(|| Control::named(name).map(Self::Pad))
            }
        }
    }
}

/// What is held down.
#[derive(Default)]
pub struct Keys {
    /// Each key's place on the keyboard, and what it meant when it was pressed: with shift, it
    /// may mean something else by the time that it is let go.
    keys: Vec<(Key, Key)>,
    mouse: Vec<PointerButton>,
    modifiers: Modifiers,
    /// On other devices. A key's event must not let go of them.
    pub also_held: Buttons,
}

impl Keys {
    /// Follows a frame's events one by one, so that `buffer` hears of the shortest tap. Clicks
    /// count only while the pointer is `over_level`.
    pub fn read(
        &mut self,
        events: &[Event],
        controls: &Controls,
        over_level: bool,
        buffer: &mut InputBuffer,
    ) {
        for event in events {
            match *event {
                Event::Key { key, physical_key, pressed, modifiers, .. } => {
                    let place = physical_key.unwrap_or(key);
                    self.keys.retain(|held| held.0 != place);
                    self.modifiers = modifiers;
                    let shortcut =
                        modifiers.command && matches!(key, Key::O | Key::S | Key::Z | Key::Y);
                    self.keys.extend((pressed && !shortcut).then_some((place, key)));
                }
                Event::ModifiersChanged(modifiers) => self.modifiers = modifiers,
                Event::PointerButton { button, pressed, .. } => {
                    self.mouse.retain(|&held| held != button);
                    self.mouse.extend((pressed && over_level).then_some(button));
                }
                Event::WindowFocused(false) => self.let_go(buffer),
                _ => continue,
            }
            buffer.hold(self.held(controls));
        }
    }

    pub fn let_go(&mut self, buffer: &mut InputBuffer) {
        *self = Self::default();
        buffer.forget_presses();
    }

    pub fn held(&self, controls: &Controls) -> Buttons {
        let is_down = |name: &str| match Switch::named(name) {
            Some(Switch::Key(key)) => self.keys.iter().any(|held| held.1 == key),
            Some(Switch::Modifier(modifier)) => self.modifiers.contains(modifier),
            Some(Switch::Mouse(button)) => self.mouse.contains(&button),
            Some(Switch::Pad(_)) | None => false,
        };
        controls.input(is_down).buttons() | self.also_held
    }
}

fn names(controls: &Controls) -> impl Iterator<Item = &String> {
    controls.bindings().flat_map(|(_, names)| names)
}

/// Whether the key map has a use for a key, which then is no shortcut.
pub fn is_bound(controls: &Controls, key: Key) -> bool {
    names(controls).any(|name| Switch::named(name) == Some(Switch::Key(key)))
}

/// The buttons that a name is bound to, in any spelling.
pub fn buttons_of(controls: &Controls, name: &str) -> Buttons {
    let has_it = |names: &[String]| names.iter().any(|other| is_same(name, other));
    controls.bindings().filter(|(_, names)| has_it(names)).map(|(button, _)| button).collect()
}

pub fn is_same(name: &str, other: &str) -> bool {
    name == other || Switch::named(name).is_some_and(|it| Some(it) == Switch::named(other))
}

pub fn warnings(controls: &Controls) -> impl Iterator<Item = String> {
    let unknown = names(controls).filter(|name| Switch::named(name).is_none());
    unknown.map(|name| {
        format!("the controls name {name:?}, which is not a key such as ArrowLeft, Space or A")
    })
}

/// What to print on a key's cap.
pub fn caption(name: &str) -> &str {
    match Switch::named(name) {
        Some(Switch::Key(Key::ArrowLeft)) => "◀",
        Some(Switch::Key(Key::ArrowRight)) => "▶",
        Some(Switch::Key(Key::ArrowUp)) => "▲",
        Some(Switch::Key(Key::ArrowDown)) => "▼",
        Some(Switch::Key(key)) => key.name(),
        Some(Switch::Mouse(PointerButton::Primary)) => "Click",
        Some(Switch::Pad(control)) => control.caption(),
        _ => name,
    }
}
