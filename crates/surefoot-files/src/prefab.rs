//! The vocabulary of levels, for things that a game makes in code.

use surefoot::{Abilities, Object};

use crate::level::{Behaviour, Properties, Role, Value, check_property, plain_value, split_table};
use crate::{Error, Point, Result, Shape, meaning, world};

/// A role with its properties, written as in a level file, for objects that the game creates in
/// code. Give it a shape with [`Self::object`].
///
/// ```
/// use surefoot_files::{Prefab, Rect, Shape};
///
/// let spring = Prefab::parse("spring{speed = 400}", 16.0)?;
/// let object = spring.object(&Shape::Rect(Rect::new(32.0, 60.0, 16.0, 4.0)), &[])?;
/// assert_eq!(object.role, surefoot::Role::Spring((0.0, 400.0).into()));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prefab {
    /// What it is.
    pub role: Role,
    /// How it acts in that role.
    pub behaviour: Behaviour,
}

impl Prefab {
    /// `tile` is the height of a tile, which sets the default speed of a spring. A `path` is a list
    /// of offsets from where the thing starts, and `teleport_to` is a point.
    ///
    /// # Errors
    ///
    /// If a property is unknown or has a bad value, or the role is `spawn`.
    pub fn new(role: Role, properties: &Properties, tile: f64) -> Result<Self> {
        if role == Role::Spawn {
            return Err(Error::new("a spawn is a point, and no thing in the world")
                .with_fix("spawn the character at that point"));
        }
        properties.iter().try_for_each(|(name, _)| check_property(name))?;
        Ok(Self {
            role,
            behaviour: meaning::behaviour_of(role, properties, Point::new(tile, tile))?,
        })
    }

    /// Reads a role, and perhaps a TOML table: `one_way{path = [[0, -64], [32, -64]], move_time = 2}`.
    ///
    /// # Errors
    ///
    /// If the text is not of that form, or as [`Self::new`].
    pub fn parse(text: &str, tile: f64) -> Result<Self> {
        let (role, table) = split_table(text.trim())?;
        let properties = table.iter().map(|(name, it)| Ok((name.to_owned(), value(name, it)?)));
        Self::new(role.trim().parse()?, &properties.collect::<Result<_>>()?, tile)
    }

    /// With each direction flipped and turned as `turn` does it, as for a flipped tile.
    #[must_use]
    pub fn turned(self, turn: impl Fn(Point) -> Point) -> Self {
        Self { behaviour: self.behaviour.turned(self.role, turn), ..self }
    }

    /// Makes an object of this kind with the given shape, for the y-up world. `own` names the
    /// game's custom abilities, in case the object grants one.
    ///
    /// # Errors
    ///
    /// If it grants an unknown ability.
    pub fn object(&self, shape: &Shape, own: &[(String, Abilities)]) -> Result<Object> {
        world::convert(shape, self.role, &self.behaviour, own, Point::default())
    }
}

/// Two numbers in brackets are a point.
fn value(name: &str, given: &toml_edit::Value) -> Result<Value> {
    let Some(items) = given.as_array() else { return plain_value(name, Some(given)) };
    let items = items.iter().map(|it| value(name, it)).collect::<Result<Vec<_>>>()?;
    let is_place = matches!(name, "path" | "teleport_to");
    Ok(match items.iter().map(Value::as_f64).collect::<Vec<_>>()[..] {
        [Some(x), Some(y)] if is_place => Value::Point(Point::new(x, y)),
        _ => Value::List(items),
    })
}
