//! Reads the vocabulary's properties.

use super::conventions::PHYSICS_PROPERTIES;
use super::words::squashed;
use crate::error::quoted;
use crate::level::{Behaviour, Direction, Mode, Properties, Role, Rule, Value};
use crate::reading::Reading;
use crate::{Error, Result, limits};

const LONGEST_TAG: usize = 23;
const LAYER_COUNT: u8 = 16;

/// The properties of a thing, then those of its layer.
pub(super) struct Lookup<'a, 'f> {
    sources: &'a [&'a Properties],
    /// Whose word gave the thing its role. Another game's property may share a name with one of
    /// the vocabulary's, so only a level in the vocabulary is refused for a bad value.
    rule: Rule,
    reading: &'a mut Reading<'f>,
}

impl<'a, 'f> Lookup<'a, 'f> {
    pub fn new(sources: &'a [&'a Properties], rule: Rule, reading: &'a mut Reading<'f>) -> Self {
        Self { sources, rule, reading }
    }

    pub fn get(&self, name: &str) -> Option<&'a Value> {
        self.sources.iter().find_map(|source| source.get(name).filter(|value| !value.is_blank()))
    }

    pub fn is_strict(&self) -> bool {
        self.rule == Rule::Vocabulary
    }

    /// Refuses the level, or only warns.
    pub fn fault(&mut self, message: String, fix: &str) -> Result<()> {
        if self.is_strict() {
            return Err(Error::new(message).with_fix(fix));
        }
        self.reading.warn(format!("{message}, so it is ignored; {fix}"));
        Ok(())
    }

    /// A property, as `parse` understands it. `wanted` describes what it should be.
    pub fn read<T>(
        &mut self,
        name: &str,
        wanted: &str,
        parse: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let parsed = parse(value);
        if parsed.is_none() {
            self.fault(
                format!("the property `{name}` cannot be {}", quoted(&value.typed())),
                &format!("make it {wanted}"),
            )?;
        }
        Ok(parsed)
    }

    pub fn number(&mut self, name: &str, least: f64) -> Result<Option<f64>> {
        let most = limits::COORDINATE;
        if self.get(name).is_none() {
            return Ok(None);
        }
        let wanted = format!("a number from {least} to {most}, with a point for decimals");
        self.read(name, &wanted, |value| {
            value.as_f64().filter(|number| (least..=most).contains(number))
        })
    }

    pub fn signed(&mut self, name: &str) -> Result<Option<f64>> {
        self.number(name, -limits::COORDINATE)
    }

    pub fn flag(&mut self, name: &str) -> Result<Option<bool>> {
        self.read(name, "true or false", Value::as_bool)
    }

    fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let wanted =
            format!("one of {}", choices.iter().map(|it| it.0).collect::<Vec<_>>().join(", "));
        self.read(name, &wanted, |value| {
            choices.iter().find(|it| it.0 == squashed(&value.typed())).map(|it| it.1)
        })
    }
}

fn layer_number(word: &str) -> Option<u8> {
    word.trim().parse().ok().filter(|&layer| layer < LAYER_COUNT)
}

fn layer_mask(value: &Value) -> Option<u32> {
    let text = match value {
        Value::List(items) => items.iter().map(Value::typed).collect::<Vec<_>>().join(","),
        single => single.typed(),
    };
    if text.eq_ignore_ascii_case("all") {
        return Some(u32::MAX);
    }
    let mut words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
    words.try_fold(0, |mask, word| Some(mask | 1 << layer_number(word)?)).filter(|&mask| mask != 0)
}

fn set<T>(place: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *place = value;
    }
}

/// Sets in `it` whatever the properties say that matters to `role`.
pub(super) fn read(
    it: &mut Behaviour,
    role: Role,
    sources: &[&Properties],
    rule: Rule,
    reading: &mut Reading<'_>,
) -> Result<()> {
    if sources.iter().all(|source| source.is_empty()) {
        return Ok(());
    }
    let mut from = Lookup::new(sources, rule, reading);
    set(
        &mut it.layers,
        from.read(
            "layers",
            "layer numbers from 0 to 15 with commas between, such as 0,1",
            layer_mask,
        )?,
    );
    set(
        &mut it.tag,
        from.read("tag", "a text of at most 23 bytes", |value| {
            Some(value.typed()).filter(|tag| tag.len() <= LONGEST_TAG)
        })?,
    );
    set(&mut it.spin, from.signed("spin")?);
    match role {
        Role::Solid | Role::OneWay | Role::Crate => {
            set(
                &mut it.mode,
                from.choice(
                    "mode",
                    &[("structure", Mode::Structure), ("wall", Mode::Wall), ("floor", Mode::Floor)],
                )?,
            );
            set(&mut it.grab, from.flag("grab")?);
            set(&mut it.conveyor, from.signed("conveyor")?);
            set(&mut it.hurts, from.flag("hurts")?);
            if from.is_strict() || PHYSICS_PROPERTIES.iter().all(|name| from.get(name).is_none()) {
                set(&mut it.friction, from.number("friction", 0.0)?);
            }
        }
        Role::Spring => {
            set(&mut it.speed, from.number("speed", 0.0)?);
            set(&mut it.angle, from.signed("angle")?);
        }
        Role::Gravity => {
            set(&mut it.angle, from.signed("angle")?);
            set(&mut it.point, from.flag("point")?);
            set(&mut it.strength, from.number("strength", 0.0)?);
        }
        Role::Wind => {
            set(&mut it.wind.x, from.signed("wind_x")?);
            set(&mut it.wind.y, from.signed("wind_y")?);
        }
        Role::LayerSwitch => {
            use Direction::{Down, Left, Right, Up};
            set(
                &mut it.to,
                from.read("to", "a layer number from 0 to 15", |value| {
                    layer_number(&value.typed())
                })?,
            );
            it.direction = from
                .choice(
                    "direction",
                    &[("left", Left), ("right", Right), ("up", Up), ("down", Down)],
                )?
                .or(it.direction);
        }
        _ => {}
    }
    Ok(())
}
