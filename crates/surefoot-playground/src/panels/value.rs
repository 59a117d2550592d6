//! A widget for each kind of value.

use std::ops::RangeInclusive;

use eframe::egui::{Id, Response, Slider, SliderClamping, Ui};
use surefoot::tuning::{Key, Kind, Unit, Value};

use super::fields;
use super::number::Number;

pub struct Editor {
    pub key: &'static Key,
    /// A value that the slider's range is fitted to.
    pub usual: Value,
    pub slider_width: f32,
}

/// What shows on hover. `whose` names the `usual` value.
pub fn help(ui: &mut Ui, key: &Key, whose: &str, usual: &Value) {
    ui.monospace(key.name);
    ui.label(key.help());
    ui.weak(format!("{whose}: {usual} {}", key.unit.symbol()));
}

pub fn items(value: &Value) -> Vec<Value> {
    if let Value::List(items) = value { items.clone() } else { Vec::new() }
}

pub fn number(value: &Value) -> f64 {
    if let Value::Number(number) = value { *number } else { 0.0 }
}

pub fn words(value: &Value) -> Vec<String> {
    let word = |item| if let Value::Text(word) = item { Some(word) } else { None };
    items(value).into_iter().filter_map(word).collect()
}

impl Editor {
    /// Gives the new value, if the user has changed it.
    pub fn show(&self, ui: &mut Ui, value: &Value, label: Id) -> Option<Value> {
        match self.key.kind {
            Kind::Switch => {
                let mut on = *value == Value::Switch(true);
                ui.checkbox(&mut on, "").labelled_by(label).changed().then_some(on.into())
            }
            Kind::Number | Kind::Count => self.slider(ui, number(value), label),
            Kind::Pair | Kind::Numbers => {
                ui.horizontal_wrapped(|ui| self.numbers(ui, items(value))).inner
            }
            Kind::Words => {
                let mut list = words(value);
                fields::words(ui, label, &mut list, "tags, with commas");
                (list != words(value))
                    .then(|| Value::List(list.into_iter().map(Value::Text).collect()))
            }
            _ => {
                ui.weak("speed over time");
                None
            }
        }
    }

    /// What a slider covers. Anything in the key's own range can still be typed.
    fn usual_range(&self) -> RangeInclusive<f64> {
        let (key, preset) =
            (self.key, items(&self.usual).iter().map(number).fold(number(&self.usual), f64::max));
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
        ui.spacing_mut().slider_width = self.slider_width;
        let slider = Slider::new(&mut value, self.usual_range()).clamping(SliderClamping::Never);
        let slider = if self.key.kind == Kind::Count { slider.step_by(1.0) } else { slider };
        let slid = ui.add(slider.show_value(false)).labelled_by(label).changed();
        let typed = self.field(ui, &mut value).labelled_by(label).changed();
        ((slid || typed) && value != before).then_some(value.into())
    }

    fn field(&self, ui: &mut Ui, value: &mut f64) -> Response {
        let (key, usual) = (self.key, self.usual_range());
        let (range, pace) = (key.min..=key.max, (usual.end() - usual.start()) / 400.0);
        Number { range, pace, unit: key.unit.symbol(), is_whole: key.kind == Kind::Count }
            .show(ui, value)
    }

    fn numbers(&self, ui: &mut Ui, mut list: Vec<Value>) -> Option<Value> {
        let mut changed = false;
        for item in &mut list {
            let mut value = number(item);
            changed |= self.field(ui, &mut value).changed();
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
}
