//! The plain objects that JavaScript is given. Their types in TypeScript come from here.

use serde::{Serialize, Serializer};
use surefoot_game as facade;
use surefoot_game::files::level::{Properties as FileProperties, Value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
import type { Role } from "./names.js";

/** An object's id. It is a bigint only if it is too large for a number, as in a Tiled world. */
export type ObjectId = number | bigint;

/** The value of a property in the editor. A colour is its red, green, blue and alpha. */
export type Property = undefined | boolean | number | bigint | string | Point | Property[] | Properties;

/** Properties by their names in the editor. */
export interface Properties { [name: string]: Property }
"#;

pub fn js<T: Tsify + Serialize>(record: T) -> Ts<T> {
    record.into_ts().expect("no record holds a number that JavaScript lacks")
}

pub fn point(point: facade::Point) -> Ts<Point> {
    js(point.into())
}

pub fn rect(rect: facade::Rect) -> Ts<Rect> {
    js(rect.into())
}

pub fn points(points: &[facade::Point]) -> Vec<Point> {
    points.iter().copied().map(Point::from).collect()
}

/// A number if that holds it exactly, and otherwise a bigint. So `===` compares any two.
pub struct Whole(i128);

impl<N: Into<i128>> From<N> for Whole {
    fn from(number: N) -> Self {
        Self(number.into())
    }
}

impl Serialize for Whole {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0.abs() < 1 << 53 {
            to.serialize_f64(self.0 as f64)
        } else {
            to.serialize_i128(self.0)
        }
    }
}

/// A place or a vector, in pixels, with y down.
#[derive(Serialize, Tsify)]
pub struct Point {
    x: f64,
    y: f64,
}

impl From<facade::Point> for Point {
    fn from(facade::Point { x, y }: facade::Point) -> Self {
        // Adding 0 turns -0, which a console would show, into 0.
        Self { x: x + 0.0, y: y + 0.0 }
    }
}

/// An upright rectangle, from its top left corner.
#[derive(Serialize, Tsify)]
pub struct Rect {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

impl From<facade::Rect> for Rect {
    fn from(facade::Rect { x, y, width, height }: facade::Rect) -> Self {
        Self { x, y, width, height }
    }
}

/// Where a ray or a body meets a solid.
#[derive(Serialize, Tsify)]
pub struct Hit {
    /// The solid, or 0 for a tile.
    #[tsify(type = "ObjectId")]
    object: Whole,
    /// The solid's tag.
    tag: String,
    /// Where they touch.
    point: Point,
    /// The unit vector out of the solid.
    normal: Point,
    /// How far the ray got.
    distance: f64,
}

impl From<facade::Hit> for Hit {
    fn from(it: facade::Hit) -> Self {
        Self {
            object: it.object.into(),
            tag: it.tag.as_str().to_owned(),
            point: it.point.into(),
            normal: it.normal.into(),
            distance: it.distance,
        }
    }
}

/// A Tiled object or an LDtk entity, as the file places it.
#[derive(Serialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct Entity {
    /// What events and edits call it.
    #[tsify(type = "ObjectId")]
    id: Whole,
    /// Its name in the editor.
    name: String,
    /// Tiled's class, or LDtk's identifier.
    class: String,
    /// What it is to Surefoot, unless it is the game's own, such as an enemy.
    #[tsify(type = "Role | undefined")]
    role: Option<&'static str>,
    /// Where a character that it stands for has its feet.
    feet: Point,
    /// The smallest rectangle that holds it.
    bounds: Rect,
    /// All its properties.
    properties: Properties,
}

impl From<facade::Entity<'_>> for Entity {
    fn from(it: facade::Entity<'_>) -> Self {
        Self {
            id: it.id.into(),
            name: it.name.to_owned(),
            class: it.class.to_owned(),
            role: it.role,
            feet: it.feet.into(),
            bounds: it.bounds.into(),
            properties: Properties(it.properties.clone()),
        }
    }
}

/// What a level's file says of the level as a whole.
#[derive(Serialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct About {
    pub properties: Properties,
}

pub struct Properties(pub FileProperties);

impl Serialize for Properties {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(name, value)| (name, Property(value))))
    }
}

struct Property<'a>(&'a Value);

impl Serialize for Property<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Bool(on) => to.serialize_bool(*on),
            Value::Int(number) => Whole::from(*number).serialize(to),
            Value::Float(number) => to.serialize_f64(*number),
            Value::Text(text) => to.serialize_str(text),
            Value::Color(color) => color.0.serialize(to),
            Value::Object(id) => Whole::from(*id).serialize(to),
            Value::Point(point) => Point::from(*point).serialize(to),
            Value::List(items) => to.collect_seq(items.iter().map(Property)),
            Value::Class(members) => Properties(members.clone()).serialize(to),
            _ => to.serialize_none(),
        }
    }
}
