//! Checks on what serde reads, so that damaged data never reaches the simulation.

use crate::tolerance::NEGLIGIBLE;
use crate::{MAX_COORDINATE, MAX_SPEED, Rect, Vec2};

/// Well past anything that play gives, and far short of anything that overflows.
pub(crate) const FAR: f64 = 16.0 * MAX_COORDINATE;
pub(crate) const FAST: f64 = 1e4 * MAX_SPEED;

/// Declares functions for `#[serde(deserialize_with)]` that refuse a value unless a test holds.
macro_rules! checks {
    ($($name:ident: $type:ty = $what:literal, $holds:expr;)+) => {$(
        pub(crate) fn $name<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<$type, D::Error> {
            let holds: fn(&$type) -> bool = $holds;
            Some(<$type as serde::Deserialize>::deserialize(deserializer)?).filter(holds).ok_or_else(|| {
                serde::de::Error::custom(concat!("the data is damaged: ", $what, " is out of range"))
            })
        }
    )+};
}

pub(crate) use checks;

checks! {
    point: Vec2 = "a position", |point| point.within(FAR);
    velocity: Vec2 = "a velocity", |velocity| velocity.within(FAST);
    direction: Vec2 = "a direction", |way| is_unit(*way);
    direction_or_none: Vec2 = "a direction", |way| *way == Vec2::ZERO || is_unit(*way);
    area: Rect = "an area", |area| area.min.within(FAR) && area.max.within(FAR);
    tick_rate: u32 = "the tick rate", |rate| *rate <= 1000;
}

pub(crate) fn is_unit(way: Vec2) -> bool {
    // Some directions have been through an `f32`.
    (way.length() - 1.0).abs() < 10.0 * NEGLIGIBLE
}
