//! Godot's values and the facade's.

use godot::prelude::*;
use surefoot_game::{Point, Rect, Result};

pub fn point(vector: Vector2) -> Point {
    Point::new(vector.x.into(), vector.y.into())
}

pub fn vector(point: Point) -> Vector2 {
    Vector2::new(point.x as f32, point.y as f32)
}

pub fn rect(area: Rect) -> Rect2 {
    Rect2::new(vector(area.top_left()), vector(Point::new(area.width, area.height)))
}

pub fn line(points: &[Point]) -> PackedVector2Array {
    points.iter().copied().map(vector).collect()
}

pub fn texts(lines: impl IntoIterator<Item = impl AsRef<str>>) -> PackedStringArray {
    lines.into_iter().map(|line| GString::from(line.as_ref())).collect()
}

/// A direction under a transform. Single precision makes a quarter turn a little askew, which would
/// tilt a floor, so what is nearly zero is zero.
pub fn turn(by: &Transform2D, it: Point) -> Point {
    let axis = |axis: Vector2| {
        let snap =
            |part: f32| if part.abs() < 1e-6 * axis.length() { 0.0 } else { f64::from(part) };
        Point::new(snap(axis.x), snap(axis.y))
    };
    axis(by.a) * it.x + axis(by.b) * it.y
}

/// A place under a transform, in double precision, so that neighbouring shapes meet exactly.
pub fn place(by: &Transform2D, it: Point) -> Point {
    turn(by, it) + point(by.origin)
}

/// A number that stands for a text in snapshots and saves. It is never 0.
pub fn key_of(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes()).max(1)
}

/// An object that a script may have left out.
pub fn given<T>(what: &str, argument: Option<T>) -> Result<T> {
    argument.ok_or_else(|| surefoot_game::Error::new(format!("{what} is null")))
}

/// Gives the value, or reports a Godot error.
pub fn reported<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| godot_error!("Surefoot: {error}")).ok()
}

/// The same, as a method's return value.
pub fn status(result: Result<()>) -> godot::global::Error {
    reported(result).map_or(godot::global::Error::FAILED, |()| godot::global::Error::OK)
}
