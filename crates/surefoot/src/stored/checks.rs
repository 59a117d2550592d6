//! Checks on what serde reads, so that damaged data never reaches the simulation.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::character::Orders;
use crate::{Layers, MAX_COORDINATE, MAX_SPEED, Pose, Rect, Vec2};

/// Well past anything that play gives, and far short of anything that overflows.
const FAR: f64 = 16.0 * MAX_COORDINATE;
pub(super) const FAST: f64 = 1e4 * MAX_SPEED;

/// Declares functions for `#[serde(deserialize_with)]` that refuse a value unless a test holds.
macro_rules! checks {
    ($($name:ident: $type:ty = $what:literal, $holds:expr;)+) => {$(
        pub(crate) fn $name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<$type, D::Error> {
            let holds: fn(&$type) -> bool = $holds;
            Some(<$type>::deserialize(deserializer)?).filter(holds).ok_or_else(|| {
                D::Error::custom(concat!("the data is damaged: ", $what, " is out of range"))
            })
        }
    )+};
}

checks! {
    point: Vec2 = "a position", |point| point.within(FAR);
    velocity: Vec2 = "a velocity", |velocity| velocity.within(FAST);
    direction: Vec2 = "a direction", |way| is_unit(*way);
    direction_or_none: Vec2 = "a direction", |way| *way == Vec2::ZERO || is_unit(*way);
    pose: Pose = "a pose", |pose| pose.offset.within(FAR) && is_unit(pose.turn);
    area: Rect = "an area", |area| area.min.within(FAR) && area.max.within(FAR);
    facing: i8 = "the facing", |facing| matches!(facing, -1 | 1);
    layer: u8 = "the physics layer", |layer| *layer < Layers::COUNT;
    quarter_turns: u8 = "the turn of the controls", |turns| *turns < 4;
    tick_rate: u32 = "the tick rate", |rate| *rate <= 1000;
    orders: Orders = "an order of the game's", are_sound_orders;
}

fn is_unit(way: Vec2) -> bool {
    (way.length() - 1.0).abs() < 1e-5
}

pub(super) fn all_within(numbers: &[f32], limit: f64) -> bool {
    numbers.iter().all(|&number| f64::from(number).abs() <= limit)
}

fn are_sound_orders(orders: &Orders) -> bool {
    let down = Vec2::new(orders.down[0].into(), orders.down[1].into());
    all_within(&orders.force, FAST)
        && (down == Vec2::ZERO || is_unit(down))
        && all_within(&orders.modifier_times, f64::MAX)
        && all_within(&[orders.input_lock], f64::MAX)
        && all_within(&[orders.walk], FAR)
}
