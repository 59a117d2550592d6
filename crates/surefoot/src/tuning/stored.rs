//! A tuning through serde. It is stored by the names of its keys, so that data from before a key
//! existed still reads: that key has its value in `plain`.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{MovementSet, Tuning, Value};
use crate::Error;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tuning")]
struct Stored {
    keys: BTreeMap<String, Flat>,
    #[serde(default)]
    sets: Vec<StoredSet>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename = "MovementSet")]
struct StoredSet {
    name: String,
    copy: Option<String>,
    states: Vec<String>,
    surfaces: Vec<String>,
    grounded: Option<bool>,
    in_water: Option<bool>,
    keys: Vec<(String, Flat)>,
}

/// A [`Value`] that cannot nest, so that reading one cannot overflow the stack.
enum Flat {
    Switch(bool),
    Number(f64),
    Word(String),
    Numbers(Vec<f64>),
    Pairs(Vec<[f64; 2]>),
    Words(Vec<String>),
}

/// Binary formats need to be told the variant; in text a value shows its own.
macro_rules! spelling {
    ($Name:ident $(, $option:ident)?) => {
        #[derive(Serialize, Deserialize)]
        #[serde(remote = "Flat" $(, $option)?)]
        enum $Name {
            Switch(bool),
            Number(f64),
            Word(String),
            Numbers(Vec<f64>),
            Pairs(Vec<[f64; 2]>),
            Words(Vec<String>),
        }
    };
}

spelling!(InBinary);
spelling!(InText, untagged);

impl Serialize for Flat {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            InText::serialize(self, to)
        } else {
            InBinary::serialize(self, to)
        }
    }
}

impl<'de> Deserialize<'de> for Flat {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            InText::deserialize(from)
        } else {
            InBinary::deserialize(from)
        }
    }
}

impl Flat {
    fn of(name: &str, value: &Value) -> Result<(String, Self), Error> {
        use crate::keys::Field;
        let pairs = |points: Vec<crate::Vec2>| points.iter().map(|at| [at.x, at.y]).collect();
        let flat = match value {
            Value::Switch(on) => Some(Self::Switch(*on)),
            Value::Number(number) => Some(Self::Number(*number)),
            Value::Text(word) => Some(Self::Word(word.clone())),
            Value::List(_) => (Field::from_value(value).map(Self::Numbers))
                .or_else(|| Field::from_value(value).map(pairs).map(Self::Pairs))
                .or_else(|| Field::from_value(value).map(Self::Words)),
        };
        Ok((name.to_owned(), flat.ok_or_else(|| Error::invalid(name, "has a value of no key"))?))
    }

    fn into_value(self) -> Value {
        match self {
            Self::Switch(on) => on.into(),
            Self::Number(number) => number.into(),
            Self::Word(word) => Value::Text(word),
            Self::Numbers(numbers) => Value::List(numbers.into_iter().map(Value::from).collect()),
            Self::Pairs(pairs) => Value::List(pairs.into_iter().map(Value::from).collect()),
            Self::Words(words) => Value::List(words.into_iter().map(Value::Text).collect()),
        }
    }
}

impl Stored {
    fn of(tuning: &Tuning) -> Result<Self, Error> {
        let set = |set: &MovementSet| {
            let MovementSet { name, copy, values, states, surfaces, grounded, in_water } =
                set.clone();
            let keys =
                values.iter().map(|(key, value)| Flat::of(key, value)).collect::<Result<_, _>>()?;
            Ok(StoredSet { name, copy, states, surfaces, grounded, in_water, keys })
        };
        let keys = Tuning::keys().map(|key| Flat::of(key.name, &key.get(tuning)));
        Ok(Self {
            keys: keys.collect::<Result<_, _>>()?,
            sets: tuning.sets.iter().map(set).collect::<Result<_, Error>>()?,
        })
    }

    fn into_tuning(self) -> Result<Tuning, Error> {
        let mut tuning = Tuning::plain();
        self.keys.into_iter().try_for_each(|(key, flat)| tuning.set(&key, flat.into_value()))?;
        for StoredSet { name, copy, states, surfaces, grounded, in_water, keys } in self.sets {
            let values = keys.into_iter().map(|(key, flat)| (key, flat.into_value())).collect();
            tuning.sets.push(MovementSet {
                name,
                copy,
                values,
                states,
                surfaces,
                grounded,
                in_water,
            });
        }
        tuning.validate()?;
        Ok(tuning)
    }
}

crate::stored::versioned!(Tuning: 1 => v1);

mod v1 {
    use super::*;

    pub fn serialize<S: Serializer>(tuning: &Tuning, to: S) -> Result<S::Ok, S::Error> {
        Stored::of(tuning).map_err(ser::Error::custom)?.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Tuning, D::Error> {
        Stored::deserialize(from)?.into_tuning().map_err(de::Error::custom)
    }
}
