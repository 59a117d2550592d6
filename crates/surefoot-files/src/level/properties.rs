//! The typed properties that editors attach to things.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Color;
use crate::Point;

/// The value of a Tiled property or an LDtk field.
///
/// ```
#[doc = scene!(level)]
/// assert_eq!(level.properties.get("title").and_then(level::Value::as_str), Some("The yard"));
/// assert_eq!(level.properties.get("dark").and_then(level::Value::as_bool), None);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// Not set.
    Null,
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text, a file's path, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// The [`id`](super::Object::id) of another object.
    Object(u64),
    /// A place in the level: the middle of the cell that an LDtk point names.
    Point(Point),
    /// Several values.
    List(Vec<Value>),
    /// The members of a Tiled class.
    Class(Properties),
}

impl Value {
    /// The value as a yes or a no. Old files and untyped properties say it in text.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            Self::Int(0) => Some(false),
            Self::Int(1) => Some(true),
            Self::Text(text) => crate::words::flag(text),
            _ => None,
        }
    }

    /// The value as a finite number, also where it was saved as text.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    /// The value, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Whether it was left blank in the editor.
    pub(crate) fn is_blank(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Text(text) => text.trim().is_empty(),
            Self::List(items) => items.is_empty(),
            _ => false,
        }
    }

    /// A single value as it would be typed; empty for any other.
    pub(crate) fn typed(&self) -> String {
        match self {
            Self::Bool(flag) => flag.to_string(),
            Self::Int(number) => number.to_string(),
            Self::Float(number) => number.to_string(),
            Self::Text(text) => text.trim().to_owned(),
            _ => String::new(),
        }
    }

    fn change_object_ids(&mut self, change: &dyn Fn(u64) -> u64) {
        match self {
            Self::Object(id) => *id = change(*id),
            Self::List(items) => items.iter_mut().for_each(|item| item.change_object_ids(change)),
            Self::Class(members) => members.change_object_ids(change),
            _ => {}
        }
    }

    pub(crate) fn weight(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len() / 32,
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Class(members) => members.weight(),
            _ => 0,
        }
    }
}

/// Named values, in the order of their names.
///
/// ```
#[doc = scene!(level)]
/// let shopkeeper = level.object(5).expect("it is in the level");
/// assert_eq!(shopkeeper.properties.get("gold").and_then(|gold| gold.as_f64()), Some(12.0));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Properties(BTreeMap<String, Value>);

impl Properties {
    /// The value of that name. Letter case and separators do not matter: `moveX` is `move_x`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        fn letters(word: &str) -> impl Iterator<Item = char> {
            word.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
        }
        let loosely = || self.iter().find(|(known, _)| letters(known).eq(letters(name)));
        self.0.get(name).or_else(|| loosely().map(|(_, value)| value))
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn set(&mut self, name: &str, value: Value) {
        self.0.insert(name.to_owned(), value);
    }

    pub(crate) fn take(&mut self, name: &str) -> Option<Value> {
        self.0.remove(name)
    }

    pub(super) fn change_object_ids(&mut self, change: &dyn Fn(u64) -> u64) {
        self.0.values_mut().for_each(|value| value.change_object_ids(change));
    }

    /// Takes from `base` each property that is not set here.
    pub(crate) fn inherit(&mut self, base: &Self) {
        for (name, value) in &base.0 {
            self.0.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }

    /// Roughly the memory that a copy takes, in values.
    pub(crate) fn weight(&self) -> usize {
        let values: usize = self.iter().map(|(name, value)| name.len() / 32 + value.weight()).sum();
        if self.is_empty() { 0 } else { 4 + values }
    }
}

impl FromIterator<(String, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}
