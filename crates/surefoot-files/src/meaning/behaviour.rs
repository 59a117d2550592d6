//! Reads the vocabulary's properties.

use surefoot::{Layers, Tag};

use crate::error::quoted;
use crate::level::{Behaviour, Direction, Mode, Properties, Role, Value};
use crate::reading::Reading;
use crate::words::squashed;
use crate::{Error, Point, Result};

/// The launch speed of a spring or booster that gives none, in tiles a second.
const USUAL_SPRING: f64 = 28.0;
/// The most that a speed, a time or a distance may be.
pub(super) const LARGEST: f64 = 1e6;
/// Box2D's properties. Beside one of them, `friction` is not Surefoot's multiplier.
const PHYSICS_PROPERTIES: [&str; 4] = ["bodyType", "density", "restitution", "bounce"];
const DIRECTIONS: [(&str, Direction); 4] = [
    ("left", Direction::Left),
    ("right", Direction::Right),
    ("up", Direction::Up),
    ("down", Direction::Down),
];

/// The properties of a thing, then those of its layer.
pub(super) struct Lookup<'a, 'f> {
    sources: &'a [&'a Properties],
    /// A bad value is an error. Another game's property may share a name with one of the
    /// vocabulary's, so elsewhere it is only a warning.
    strict: bool,
    reading: &'a mut Reading<'f>,
}

impl<'a, 'f> Lookup<'a, 'f> {
    pub fn new(sources: &'a [&'a Properties], strict: bool, reading: &'a mut Reading<'f>) -> Self {
        Self { sources, strict, reading }
    }

    pub fn get(&self, name: &str) -> Option<&'a Value> {
        self.sources.iter().find_map(|source| source.get(name).filter(|value| !value.is_blank()))
    }

    pub fn is_strict(&self) -> bool {
        self.strict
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

    pub fn number(&mut self, name: &str, least: f64, most: f64) -> Result<Option<f64>> {
        if self.get(name).is_none() {
            return Ok(None);
        }
        let wanted = format!("a number from {least} to {most}, with a point for decimals");
        self.read(name, &wanted, |value| {
            value.as_f64().filter(|number| (least..=most).contains(number))
        })
    }

    pub fn signed(&mut self, name: &str) -> Result<Option<f64>> {
        self.number(name, -LARGEST, LARGEST)
    }

    pub fn flag(&mut self, name: &str) -> Result<Option<bool>> {
        self.read(name, "true or false", Value::as_bool)
    }

    pub fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let wanted =
            format!("one of {}", choices.iter().map(|it| it.0).collect::<Vec<_>>().join(", "));
        self.read(name, &wanted, |value| {
            choices.iter().find(|it| it.0 == squashed(&value.typed())).map(|it| it.1)
        })
    }
}

fn layer_number(word: &str) -> Option<u8> {
    word.trim().parse().ok().filter(|&layer| layer < Layers::COUNT)
}

/// The items of a list, or of a text with commas or spaces between them.
pub(super) fn words_of(value: &Value) -> Vec<String> {
    match value {
        Value::List(items) => items.iter().map(Value::typed).collect(),
        single => single
            .typed()
            .split([',', ';', ' '])
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect(),
    }
}

fn layers_of(value: &Value) -> Option<Layers> {
    if value.typed().eq_ignore_ascii_case("all") {
        return Some(Layers::ALL);
    }
    let numbers: Option<Vec<u8>> = words_of(value).iter().map(|word| layer_number(word)).collect();
    numbers.filter(|numbers| !numbers.is_empty()).map(Layers::of)
}

fn set<T>(place: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *place = value;
    }
}

/// `base` with the defaults of `role`, in a level with tiles of this size.
pub(super) fn usual(role: Role, base: Behaviour, tile: Point) -> Behaviour {
    let speed = USUAL_SPRING * tile.y;
    match role {
        Role::Spring => Behaviour { speed, angle: 270.0, ..base },
        Role::Booster => Behaviour { speed, angle: 0.0, ..base },
        Role::Gravity => Behaviour { angle: 90.0, ..base },
        _ => base,
    }
}

/// Checks for the properties that have no default.
pub(super) fn check_complete(role: Role, from: &mut Lookup<'_, '_>) -> Result<()> {
    if role != Role::LayerSwitch || from.get("to").is_some() {
        return Ok(());
    }
    from.fault(
        "the layer switch has no `to`".to_owned(),
        "add the property `to`: the layer to move to",
    )
}

/// Sets in `it` whatever the properties say that matters to `role`.
pub(super) fn read(it: &mut Behaviour, role: Role, from: &mut Lookup<'_, '_>) -> Result<()> {
    if from.sources.iter().all(|source| source.is_empty()) {
        return Ok(());
    }
    set(
        &mut it.layers,
        from.read(
            "layers",
            "layer numbers from 0 to 15 with commas between, such as 0,1",
            layers_of,
        )?,
    );
    set(
        &mut it.tag,
        from.read("tag", "a text of at most 28 bytes", |value| {
            Some(value.typed()).filter(|tag| tag.len() <= Tag::MAX_LENGTH)
        })?,
    );
    set(&mut it.spin, from.number("spin", -3600.0, 3600.0)?);
    match role {
        Role::Solid | Role::OneWay | Role::Crate => {
            set(
                &mut it.mode,
                from.choice(
                    "mode",
                    &[("structure", Mode::Structure), ("wall", Mode::Wall), ("floor", Mode::Floor)],
                )?,
            );
            if role == Role::OneWay {
                set(&mut it.angle, from.choice("faces", &DIRECTIONS)?.map(Direction::angle));
            }
            set(&mut it.grab, from.flag("grab")?);
            set(&mut it.conveyor, from.signed("conveyor")?);
            set(&mut it.hurts, from.flag("hurts")?);
            it.breaks_at = from.number("breaks_at", 0.0, LARGEST)?.or(it.breaks_at);
            if from.is_strict() || PHYSICS_PROPERTIES.iter().all(|name| from.get(name).is_none()) {
                set(&mut it.friction, from.number("friction", 0.0, 100.0)?);
            }
        }
        Role::Spring | Role::Booster => {
            set(&mut it.speed, from.number("speed", 0.0, LARGEST)?);
            set(&mut it.angle, from.signed("angle")?);
        }
        Role::Gravity => {
            set(&mut it.angle, from.signed("angle")?);
            set(&mut it.point, from.flag("point")?);
            set(&mut it.strength, from.number("strength", 0.0, 100.0)?);
        }
        Role::Wind => {
            set(&mut it.wind.x, from.signed("wind_x")?);
            set(&mut it.wind.y, from.signed("wind_y")?);
        }
        Role::LayerSwitch => {
            set(
                &mut it.to,
                from.read("to", "a layer number from 0 to 15", |value| {
                    layer_number(&value.typed())
                })?,
            );
            it.direction = from.choice("direction", &DIRECTIONS)?.or(it.direction);
        }
        Role::Hazard if from.is_strict() => {
            it.direction = from.choice("spikes", &DIRECTIONS)?.or(it.direction)
        }
        Role::Collectible if from.is_strict() => {
            set(&mut it.grants, from.get("grants").map(words_of))
        }
        _ => {}
    }
    it.angle = it.direction.map_or(it.angle.rem_euclid(360.0), Direction::angle);
    Ok(())
}
