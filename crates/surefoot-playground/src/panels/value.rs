//! A widget for each kind of value.

use std::ops::RangeInclusive;

use eframe::egui::{DragValue, Event, Id, Key as Keyboard, Slider, SliderClamping, TextEdit, Ui};
use surefoot::tuning::{Key, Kind, Unit, Value};

use crate::keys;

pub struct Editor<'a> {
    pub key: &'static Key,
    pub preset: Value,
    /// The key of the controls that waits for a press.
    pub listening: &'a mut Option<&'static str>,
}

pub fn items(value: &Value) -> Vec<Value> {
    if let Value::List(items) = value { items.clone() } else { Vec::new() }
}

pub fn number(value: &Value) -> f64 {
    if let Value::Number(number) = value { *number } else { 0.0 }
}

fn word(value: &Value) -> &str {
    if let Value::Text(word) = value { word } else { "" }
}

impl Editor<'_> {
    /// Gives the new value, if the user has changed it.
    pub fn show(self, ui: &mut Ui, value: &Value, label: Id) -> Option<Value> {
        match self.key.kind {
            Kind::Switch => {
                let mut on = *value == Value::Switch(true);
                ui.checkbox(&mut on, "").labelled_by(label).changed().then_some(on.into())
            }
            Kind::Number | Kind::Count => self.slider(ui, number(value), label),
            Kind::Pair | Kind::Numbers => {
                ui.horizontal_wrapped(|ui| self.numbers(ui, items(value))).inner
            }
            Kind::Words if self.key.name.starts_with("controls.") => {
                ui.horizontal_wrapped(|ui| self.bindings(ui, items(value))).inner
            }
            Kind::Words => words(ui, &items(value), label),
            _ => {
                ui.small("Drag. Click adds, right click removes.");
                None
            }
        }
    }

    /// What a slider covers. Anything in the key's own range can still be typed.
    fn usual_range(&self) -> RangeInclusive<f64> {
        let (key, preset) =
            (self.key, items(&self.preset).iter().map(number).fold(number(&self.preset), f64::max));
        let usual = match key.unit {
            Unit::Length => 32.0,
            Unit::Speed => 400.0,
            Unit::Acceleration => 2000.0,
            Unit::Time => 1.0,
            Unit::Angle => 360.0,
            Unit::TurnRate => 1080.0,
            _ => 4.0,
        };
        let most = (preset.abs() * 3.0).max(usual);
        key.min.max(-most)..=key.max.min(most)
    }

    fn slider(&self, ui: &mut Ui, mut value: f64, label: Id) -> Option<Value> {
        let before = value;
        ui.spacing_mut().slider_width = 104.0;
        let slider = Slider::new(&mut value, self.usual_range()).clamping(SliderClamping::Never);
        let slider = if self.key.kind == Kind::Count { slider.step_by(1.0) } else { slider };
        let slid = ui.add(slider.show_value(false)).labelled_by(label).changed();
        let typed = ui.add(self.field(&mut value)).labelled_by(label).changed();
        ((slid || typed) && value != before).then_some(value.into())
    }

    fn field<'a>(&self, value: &'a mut f64) -> DragValue<'a> {
        let range = self.usual_range();
        let field = DragValue::new(value).speed((range.end() - range.start()) / 400.0);
        let field = field.range(self.key.min..=self.key.max).update_while_editing(false);
        match self.key.kind {
            Kind::Count => field.max_decimals(0),
            _ => field.custom_formatter(|value, _| ((value * 1000.0).round() / 1000.0).to_string()),
        }
        .suffix(format!(" {}", self.key.unit.symbol()).trim_end().to_owned())
    }

    fn numbers(&self, ui: &mut Ui, mut list: Vec<Value>) -> Option<Value> {
        let mut changed = false;
        for item in &mut list {
            let mut value = number(item);
            changed |= ui.add(self.field(&mut value)).changed();
            *item = value.into();
        }
        if self.key.kind == Kind::Numbers {
            if ui.small_button("+").clicked() {
                list.push(list.last().cloned().unwrap_or(self.key.min.into()));
                changed = true;
            }
            changed |= ui.small_button("−").clicked() && list.pop().is_some();
        }
        changed.then_some(Value::List(list))
    }

    fn bindings(self, ui: &mut Ui, mut list: Vec<Value>) -> Option<Value> {
        let count = list.len();
        list.retain(|name| {
            !ui.small_button(keys::caption(word(name))).on_hover_text("Click to unbind").clicked()
        });
        let listens = *self.listening == Some(self.key.name);
        if ui.small_button(if listens { "press a key" } else { "bind" }).clicked() {
            *self.listening = (!listens).then_some(self.key.name);
        } else if listens
            && let Some(name) = ui.input(|input| input.events.iter().find_map(pressed_key))
        {
            *self.listening = None;
            // The press names the key, and is not for the character.
            ui.input_mut(|input| input.events.clear());
            let is_new = name != Keyboard::Escape.name() && !list.contains(&name.into());
            list.extend(is_new.then_some(name.into()));
        }
        (list.len() != count).then_some(Value::List(list))
    }
}

/// Its name on the web, as key maps have it.
fn pressed_key(event: &Event) -> Option<&'static str> {
    let Event::Key { key, pressed: true, .. } = event else { return None };
    Some(match key {
        Keyboard::ArrowLeft => "ArrowLeft",
        Keyboard::ArrowRight => "ArrowRight",
        Keyboard::ArrowUp => "ArrowUp",
        Keyboard::ArrowDown => "ArrowDown",
        Keyboard::ShiftLeft | Keyboard::ShiftRight => "Shift",
        key => key.name(),
    })
}

fn words(ui: &mut Ui, list: &[Value], label: Id) -> Option<Value> {
    // While it is typed the text is kept as it is, or a comma could never be added.
    let draft = ui.scope_id().with("draft");
    let tidy = || list.iter().map(word).collect::<Vec<_>>().join(", ");
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(draft)).unwrap_or_else(tidy);
    let field =
        ui.add(TextEdit::singleline(&mut text).hint_text("tags, with commas")).labelled_by(label);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(draft, text.clone()));
    }
    let typed = text.split(',').map(str::trim).filter(|word| !word.is_empty());
    field.changed().then(|| Value::List(typed.map(Value::from).collect()))
}
