//! One number of a tuning that a fit may turn.

use surefoot::Tuning;
use surefoot::tuning::{Key, MovementSet, Unit, Value};

#[derive(Clone, Copy)]
pub(super) struct Knob {
    key: &'static Key,
    /// Changes are weighed as ratios of the value plus this, so that a key can leave 0.
    offset: f64,
}

impl Knob {
    /// `name` is a key that holds a number, or a pair whose second number is meant.
    pub fn new(name: &str, start: &Tuning) -> Self {
        let key = Tuning::key(name).expect("a fit names only keys that exist");
        // A twentieth of a second, and what the body's height makes of that.
        let offset = match key.unit {
            Unit::Length => 0.05 * start.body.stand.y,
            Unit::Speed | Unit::Acceleration => 0.5 * start.body.stand.y,
            _ => 0.05,
        };
        Self { key, offset }
    }

    /// The key that decides gravity in this tuning.
    pub fn gravity_key(tuning: &Tuning) -> &'static str {
        match (tuning.jump.time_to_apex > 0.0, tuning.jump.distance > 0.0) {
            (true, _) => "jump.time_to_apex",
            (_, true) => "jump.distance",
            _ => "gravity.strength",
        }
    }

    pub fn name(self) -> &'static str {
        self.key.name
    }

    pub fn get(self, tuning: &Tuning) -> f64 {
        number_in(&mut self.key.get(tuning)).map_or(0.0, |number| *number)
    }

    /// A movement set that would hide the change on dry, flat ground changes in proportion.
    pub fn set(self, tuning: &mut Tuning, number: f64) {
        let (before, number) = (self.get(tuning), number.clamp(self.key.min, self.key.max));
        let mut value = self.key.get(tuning);
        number_in(&mut value).into_iter().for_each(|it| *it = number);
        tuning.set(self.key.name, value).expect("the number is within the key's range");
        let values = tuning.sets.iter_mut().filter(|set| is_everyday(set));
        let own = values.flat_map(|set| &mut set.values).filter(|it| it.0 == self.key.name);
        for theirs in own.filter_map(|it| number_in(&mut it.1)).filter(|_| number != before) {
            *theirs = match *theirs {
                same if same == before || before == 0.0 => number,
                other => rounded(other * number / before, 5).clamp(self.key.min, self.key.max),
            };
        }
    }

    pub fn with(self, tuning: &Tuning, number: f64) -> Tuning {
        let mut changed = tuning.clone();
        self.set(&mut changed, number);
        changed
    }

    /// The scale on which equal steps are equally large changes.
    pub fn position(self, number: f64) -> f64 {
        libm::log(number + self.offset)
    }

    pub fn number_at(self, position: f64) -> f64 {
        libm::exp(position) - self.offset
    }

    pub fn range(self) -> [f64; 2] {
        [self.key.min, self.key.max]
    }

    /// Numbers within 2% of `number` that are round in a file of this scale, the roundest first.
    pub fn round_numbers(self, number: f64, scale: f64) -> Vec<f64> {
        let scale = if self.key.unit.scales() { scale } else { 1.0 };
        let mut all: Vec<f64> = Vec::new();
        for (digits, last_digit) in (2..=6).flat_map(|digits| [(digits, 5.0), (digits, 1.0)]) {
            // Digits that are small beside the offset do not count, so that nearly 0 becomes 0.
            let places = places((number + self.offset) / scale, digits);
            let units = shifted(number / scale, places) / last_digit;
            let other = if units.round() > units { units.floor() } else { units.ceil() };
            for round in [units.round(), other].map(|it| shifted(it * last_digit, -places) * scale)
            {
                let is_near = (self.position(round) - self.position(number)).abs() < 0.02;
                if is_near && !all.contains(&round) {
                    all.push(round);
                }
            }
        }
        all
    }
}

fn number_in(value: &mut Value) -> Option<&mut f64> {
    match value {
        Value::Number(number) => Some(number),
        Value::List(pair) => number_in(pair.last_mut()?),
        _ => None,
    }
}

fn is_everyday(set: &MovementSet) -> bool {
    let is_dry = set.in_water != Some(true) && set.surfaces.is_empty();
    let walks = |state: &String| ["idle", "run", "jump", "rise", "fall"].contains(&state.as_str());
    let by_ground = set.states.is_empty() && set.grounded.or(set.in_water).is_some();
    is_dry && (by_ground || set.states.iter().any(walks))
}

/// How many decimal places give `number` this many digits.
fn places(number: f64, digits: i32) -> i32 {
    digits - 1 - libm::log10(number.max(1e-9)).floor() as i32
}

/// Moves the decimal point. Dividing by a whole power of ten gives the number that a file would.
fn shifted(number: f64, places: i32) -> f64 {
    let power = libm::pow(10.0, places.abs().into());
    if places < 0 { number / power } else { number * power }
}

fn rounded(number: f64, digits: i32) -> f64 {
    let places = places(number, digits);
    shifted(shifted(number, places).round(), -places)
}
