//! One description of every key, for validation, scaling, files, docs and panels.

use std::any::Any;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Error, Vec2};

/// The value of a key.
///
/// ```
/// # use surefoot::*;
/// let mut tuning = Tuning::plain();
/// tuning.set("body.stand", [10, 20])?;
/// assert_eq!(tuning.get("body.stand")?.to_string(), "[10, 20]");
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// On or off.
    Switch(bool),
    /// A number.
    Number(f64),
    /// A word.
    Text(String),
    /// Several values: a pair, a curve's points, or words.
    List(Vec<Value>),
}

/// Prints in TOML syntax.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => write!(out, "{on}"),
            Self::Number(number) if number.abs() < 1e15 => write!(out, "{number}"),
            Self::Number(number) => write!(out, "{}", format!("{number:?}").to_lowercase()),
            Self::Text(text) => write!(out, "{text:?}"),
            Self::List(items) => write!(
                out,
                "[{}]",
                items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
            ),
        }
    }
}

impl From<bool> for Value {
    fn from(on: bool) -> Self {
        Self::Switch(on)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Self::List(items.map(Into::into).into())
    }
}

impl Value {
    fn all_numbers(&self, holds: &impl Fn(f64) -> bool) -> bool {
        match self {
            Self::Number(number) => holds(*number),
            Self::List(items) => items.iter().all(|item| item.all_numbers(holds)),
            Self::Switch(_) | Self::Text(_) => true,
        }
    }

    pub(crate) fn scaled(&self, factor: f64) -> Self {
        match self {
            Self::Number(number) => Self::Number(number * factor),
            Self::List(items) => Self::List(items.iter().map(|item| item.scaled(factor)).collect()),
            other => other.clone(),
        }
    }
}

/// The shape of a key's value.
///
/// ```
/// use surefoot::tuning::{Kind, Tuning};
///
/// assert_eq!(Tuning::key("abilities.dash")?.kind, Kind::Switch); // show a check box
/// assert_eq!(Tuning::key("jump.height")?.kind, Kind::Number); // show a slider
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// `true` or `false`.
    Switch,
    /// A number.
    Number,
    /// A whole number.
    Count,
    /// Two numbers.
    Pair,
    /// A list of numbers.
    Numbers,
    /// A list of pairs: time and value.
    Curve,
    /// A list of words.
    Words,
}

/// What a key's numbers measure.
///
/// ```
/// # use surefoot::*;
/// assert_eq!(Tuning::key("run.speed")?.unit.symbol(), "px/s");
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// Nothing: a switch, a count, a factor or words.
    None,
    /// Pixels.
    Length,
    /// Pixels a second.
    Speed,
    /// Pixels a second, each second.
    Acceleration,
    /// Seconds.
    Time,
    /// Times a second.
    Rate,
    /// Degrees.
    Angle,
    /// Degrees a second.
    TurnRate,
}

impl Unit {
    /// Its usual abbreviation; empty for [`Self::None`].
    pub fn symbol(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Length => "px",
            Self::Speed => "px/s",
            Self::Acceleration => "px/s²",
            Self::Time => "s",
            Self::Rate => "1/s",
            Self::Angle => "°",
            Self::TurnRate => "°/s",
        }
    }

    /// Whether [`Tuning::scaled`](crate::Tuning::scaled) multiplies it.
    pub fn scales(self) -> bool {
        matches!(self, Self::Length | Self::Speed | Self::Acceleration)
    }
}

/// One setting of a [`Tuning`](crate::Tuning).
///
/// ```
/// # use surefoot::*;
/// let key = Tuning::key("jump.height")?;
/// assert_eq!(format!("{} {}", key.get(&Tuning::plain()), key.unit.symbol()), "50 px");
/// assert_eq!(key.help(), "The height of a full jump.");
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Key {
    /// As in files: `group.name`.
    pub name: &'static str,
    /// The shape of its value.
    pub kind: Kind,
    /// What its numbers measure.
    pub unit: Unit,
    /// The least that each of its numbers may be.
    pub min: f64,
    /// The most that each of its numbers may be.
    pub max: f64,
    pub(crate) help: &'static str,
    /// Both take the key's own group.
    pub(crate) read: fn(&dyn Any) -> Option<Value>,
    pub(crate) write: fn(&mut dyn Any, &Value) -> Option<()>,
}

impl Key {
    /// What it does, in a sentence or two.
    pub fn help(&self) -> &'static str {
        self.help.trim()
    }

    pub(crate) fn check(&self, value: &Value) -> Result<(), Error> {
        value
            .all_numbers(&|number| (self.min..=self.max).contains(&number))
            .then_some(())
            .ok_or_else(|| self.refusal(value))
    }

    pub(crate) fn refusal(&self, value: &Value) -> Error {
        let range = format!("from {} to {} {}", self.min, self.max, self.unit.symbol());
        let range = range.trim_end();
        let wanted = match self.kind {
            Kind::Switch => "true or false".to_owned(),
            Kind::Number => format!("a number {range}"),
            Kind::Count => format!("a whole number {range}"),
            Kind::Pair => format!("two numbers in brackets, each {range}"),
            Kind::Numbers => format!("a list of numbers {range}"),
            Kind::Curve => format!("a list of [time, value] pairs, each number {range}"),
            Kind::Words => "a list of words in quotes".to_owned(),
        };
        let given: String = value.to_string().chars().take(80).collect();
        Error::invalid(self.name, format!("must be {wanted}, but is {given}"))
    }
}

/// A type that a key can have.
pub(crate) trait Field: Sized {
    const KIND: Kind;
    const LIST_KIND: Kind = Kind::Numbers;
    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Option<Self>;
}

impl Field for bool {
    const KIND: Kind = Kind::Switch;
    fn to_value(&self) -> Value {
        Value::Switch(*self)
    }
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Switch(on) = value { Some(*on) } else { None }
    }
}

impl Field for f64 {
    const KIND: Kind = Kind::Number;
    fn to_value(&self) -> Value {
        Value::Number(*self)
    }
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Number(number) = value { Some(*number) } else { None }
    }
}

impl Field for u8 {
    const KIND: Kind = Kind::Count;
    fn to_value(&self) -> Value {
        Value::Number((*self).into())
    }
    fn from_value(value: &Value) -> Option<Self> {
        f64::from_value(value)
            .filter(|&number| f64::from(number as Self) == number)
            .map(|number| number as Self)
    }
}

impl Field for String {
    const KIND: Kind = Kind::Words;
    const LIST_KIND: Kind = Kind::Words;
    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Text(text) = value { Some(text.clone()) } else { None }
    }
}

impl Field for Vec2 {
    const KIND: Kind = Kind::Pair;
    const LIST_KIND: Kind = Kind::Curve;
    fn to_value(&self) -> Value {
        [self.x, self.y].into()
    }
    fn from_value(value: &Value) -> Option<Self> {
        <[f64; 2]>::try_from(Vec::<f64>::from_value(value)?).ok().map(Self::from)
    }
}

impl<T: Field> Field for Vec<T> {
    const KIND: Kind = T::LIST_KIND;
    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::List(items) => items.iter().map(T::from_value).collect(),
            // A list of one may be typed without its brackets.
            single => T::from_value(single).map(|item| vec![item]),
        }
    }
}

/// Declares a group of keys: its struct, its defaults, its descriptions, and what it refuses
/// beyond each key's range.
macro_rules! group {
    (
        $(#[doc = $about:literal])+
        $group:ident: $Group:ident {
            $($(#[doc = $help:literal])+ $field:ident: $type:ty = $default:expr $(, $unit:ident $range:expr)?;)+
        }
        $(refuse $key:literal if $test:expr, $problem:expr;)*
    ) => {
        $(#[doc = $about])+
        #[doc = concat!("\n\nIt is the field `", stringify!($group), "` of a `Tuning`, and `[", stringify!($group), "]` in a file.")]
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $Group {
            $($(#[doc = $help])+ $(#[doc = concat!("\n\nUnit: `", stringify!($unit), "`.")])? pub $field: $type,)+
        }

        impl $Group {
            pub(crate) const ABOUT: (&str, &str) = (stringify!($group), concat!($($about),+));
            pub(crate) const KEYS: &[$crate::keys::Key] = &[$({
                use $crate::keys::Field;
                let (unit, range) = group!(@measure $($unit $range)?);
                $crate::keys::Key {
                    name: concat!(stringify!($group), ".", stringify!($field)),
                    kind: <$type>::KIND,
                    unit,
                    min: *range.start(),
                    max: *range.end(),
                    help: concat!($($help),+),
                    read: |group| Some(group.downcast_ref::<Self>()?.$field.to_value()),
                    write: |group, value| {
                        group.downcast_mut::<Self>()?.$field = Field::from_value(value)?;
                        Some(())
                    },
                }
            }),+];

            pub(crate) fn plain() -> Self {
                Self { $($field: $default),+ }
            }

            pub(crate) fn check(&self) -> Result<(), $crate::Error> {
                $(let is_refused: fn(&Self) -> bool = $test;
                if is_refused(self) {
                    return Err($crate::Error::invalid(concat!(stringify!($group), ".", $key), $problem));
                })*
                Ok(())
            }
        }
    };
    (@measure) => { ($crate::keys::Unit::None, 0.0..=0.0) };
    (@measure $unit:ident $range:expr) => { ($crate::keys::Unit::$unit, $range) };
}

pub(crate) use group;

/// The ranges that most keys share.
pub(crate) mod ranges {
    use std::ops::RangeInclusive;

    pub const LENGTH: RangeInclusive<f64> = 0.0..=10_000.0;
    pub const OFFSET: RangeInclusive<f64> = -10_000.0..=10_000.0;
    pub const SPEED: RangeInclusive<f64> = 0.0..=crate::MAX_SPEED;
    pub const ACCELERATION: RangeInclusive<f64> = 0.0..=10_000_000.0;
    pub const TIME: RangeInclusive<f64> = 0.0..=60.0;
    pub const FACTOR: RangeInclusive<f64> = 0.0..=100.0;
    pub const SHARE: RangeInclusive<f64> = 0.0..=1.0;
}
