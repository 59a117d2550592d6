//! The keys that a trace on flat ground can show.

use surefoot::tuning::Value;
use surefoot::{Buttons, Tuning};

use super::knob::Knob;

/// Up and down hardly depends on left and right, so the two are fitted in turn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Vertical,
    Horizontal,
}

#[derive(Clone, Copy)]
pub(super) enum Values {
    /// Any number, with a smooth effect.
    Smooth,
    /// A time in whole ticks, of up to this many seconds.
    Ticks(f64),
    Switch,
    /// A whole number from 1 to this.
    Count(i32),
}

impl Values {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Smooth | Self::Ticks(_))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Trait {
    pub key: &'static str,
    pub values: Values,
    /// One of these must be in the trace.
    pub buttons: Buttons,
    /// What a trace needs to show it. Empty for the fine points that most games lack.
    pub needs: &'static str,
}

impl Trait {
    /// The plainest come first.
    pub fn all(axis: Axis, tuning: &Tuning) -> Vec<Self> {
        use Values::{Count, Smooth, Switch, Ticks};
        const JUMP: Buttons = Buttons::JUMP;
        const RUN: Buttons = Buttons::LEFT.union(Buttons::RIGHT);
        let vertical = [
            ("jump.height", Smooth, JUMP, "a jump"),
            (Knob::gravity_key(tuning), Smooth, JUMP, "a jump"),
            ("jump.count", Count(3), JUMP, "a press of jump high in the air"),
            ("jump.variable_height", Switch, JUMP, "a short jump and a long one"),
            ("air.fall_gravity", Smooth, JUMP, "a jump"),
            ("jump.cut_speed", Smooth, JUMP, "a short jump and a long one"),
            ("air.max_fall_speed", Smooth, JUMP, "a fall that stops speeding up"),
            ("jump.buffer_time", Ticks(0.2), JUMP, "a press of jump just before landing"),
            ("jump.hold_time", Ticks(0.4), JUMP, ""),
            ("jump.reducer", Smooth, JUMP, ""),
            ("air.apex_gravity", Smooth, JUMP, ""),
            ("air.apex_speed", Smooth, JUMP, ""),
            ("jump.min_time", Ticks(0.1), JUMP, ""),
            ("jump.takeoff_time", Ticks(0.2), JUMP, ""),
            ("abilities.glide", Switch, Buttons::GLIDE, ""),
            ("glide.gravity", Smooth, Buttons::GLIDE, ""),
            ("glide.max_fall_speed", Smooth, Buttons::GLIDE, ""),
        ];
        let horizontal = [
            ("run.speed", Smooth, RUN, "a run at top speed"),
            ("run.acceleration_time", Smooth, RUN, "a start from rest"),
            ("run.deceleration_time", Smooth, RUN, "letting go while running"),
            ("run.turn_time", Smooth, RUN, "turning round while running"),
            ("air.acceleration_time", Smooth, RUN, "steering after a standing jump"),
            ("air.deceleration_time", Smooth, RUN, "letting go in the air"),
            ("air.turn_time", Smooth, RUN, "turning round in the air"),
            ("air.speed_factor", Smooth, RUN, "a running jump"),
            ("air.friction", Switch, RUN, ""),
            ("air.control", Switch, RUN, ""),
            ("run.velocity_power", Smooth, RUN, ""),
            ("jump.side_boost", Smooth, RUN, ""),
            ("air.drag", Smooth, RUN, ""),
            ("air.overspeed", Smooth, RUN, ""),
            ("run.overspeed", Smooth, RUN, ""),
            ("abilities.sprint", Switch, Buttons::SPRINT, ""),
            ("run.sprint_speed", Smooth, Buttons::SPRINT, ""),
            ("abilities.crouch", Switch, Buttons::DOWN, ""),
            ("run.crouch_speed", Smooth, Buttons::DOWN, ""),
            ("glide.speed_factor", Smooth, Buttons::GLIDE, ""),
        ];
        let both = [
            ("abilities.dash", Switch, Buttons::DASH, ""),
            ("dash.speed", Smooth, Buttons::DASH, ""),
            ("dash.time", Ticks(0.4), Buttons::DASH, ""),
            ("dash.end_speed", Smooth, Buttons::DASH, ""),
            ("dash.freeze_time", Ticks(0.1), Buttons::DASH, ""),
            ("dash.regen_on_ground", Switch, Buttons::DASH, ""),
        ];
        let own = if axis == Axis::Vertical { &vertical[..] } else { &horizontal[..] };
        let all = own.iter().chain(&both);
        all.map(|&(key, values, buttons, needs)| Self { key, values, buttons, needs }).collect()
    }

    pub fn is_smooth(&self) -> bool {
        matches!(self.values, Values::Smooth)
    }

    /// Values far enough from the tuning's to get out of a rut, or to show whether the key matters.
    pub fn others(&self, tuning: &Tuning, tick_rate: u32) -> Vec<Value> {
        let (knob, rate) = (Knob::new(self.key, tuning), f64::from(tick_rate));
        let (now, [least, most]) = (knob.get(tuning), knob.range());
        let numbers: Vec<f64> = match self.values {
            Values::Switch => {
                return vec![(tuning.get(self.key) == Ok(false.into())).into()];
            }
            Values::Count(most) => (1..=most).map(f64::from).collect(),
            Values::Ticks(longest) => {
                let spread = (0..=4).map(|part| longest * f64::from(part) / 4.0);
                let near =
                    [-0.033, -0.017, -1.0 / rate, 1.0 / rate, 0.017, 0.033].map(|by| now + by);
                let near = near.into_iter().filter(|_| now > 0.0);
                let ticks = spread.chain(near).map(|time| (time * rate).round());
                ticks.map(|ticks| (ticks / rate * 1000.0).round() / 1000.0 + 0.0).collect()
            }
            Values::Smooth => {
                let steps = [-0.4, 0.4, -0.9, 0.9, -1.5, 1.5, 2.2, 3.0];
                steps.map(|step| knob.number_at(knob.position(now) + step)).into()
            }
        };
        let mut others: Vec<Value> = Vec::new();
        for number in numbers.into_iter().map(|number| number.clamp(least, most)) {
            if number != now && !others.contains(&number.into()) {
                others.push(number.into());
            }
        }
        others
    }

    pub fn with(&self, tuning: &Tuning, value: &Value) -> Tuning {
        match *value {
            Value::Number(number) => Knob::new(self.key, tuning).with(tuning, number),
            _ => {
                let mut changed = tuning.clone();
                changed.set(self.key, value.clone()).map_or_else(|_| tuning.clone(), |()| changed)
            }
        }
    }

    pub fn copied(&self, tuning: &Tuning, from: &Tuning) -> Tuning {
        from.get(self.key).map_or_else(|_| tuning.clone(), |value| self.with(tuning, &value))
    }
}
