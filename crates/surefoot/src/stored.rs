//! Checks on what serde reads, so that damaged data never reaches the simulation.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::character::Orders;
use crate::machine::Memory;
use crate::{Layers, MAX_COORDINATE, MAX_SPEED, Pose, Rect, Vec2};

/// Well past anything that play gives, and far short of anything that overflows.
const FAR: f64 = 16.0 * MAX_COORDINATE;
const FAST: f64 = 1e4 * MAX_SPEED;

/// The first field of a stored format. Reading stops at it if the data is of another version.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Version<const NUMBER: u32>;

impl<const NUMBER: u32> Serialize for Version<NUMBER> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        NUMBER.serialize(serializer)
    }
}

impl<'de, const NUMBER: u32> Deserialize<'de> for Version<NUMBER> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            found if found == NUMBER => Ok(Self),
            found => Err(D::Error::custom(format_args!(
                "the data has format version {found}, and this Surefoot reads version {NUMBER}"
            ))),
        }
    }
}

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
    memory: Memory = "a speed or a counter of a move", is_sound_memory;
    orders: Orders = "an order of the game's", are_sound_orders;
}

fn is_unit(way: Vec2) -> bool {
    (way.length() - 1.0).abs() < 1e-5
}

fn all_within(numbers: &[f32], limit: f64) -> bool {
    numbers.iter().all(|&number| f64::from(number).abs() <= limit)
}

fn is_sound_memory(memory: &Memory) -> bool {
    let speeds = [memory.hold_speed, memory.cut_speed, memory.outward_speed, memory.lost_speed];
    memory.scratch.within(FAST)
        && all_within(&speeds, FAST)
        && all_within(&[memory.stamina_used, memory.stride], 1e15)
        && [memory.wall_side, memory.grip].iter().all(|side| (-1..=1).contains(side))
}

fn are_sound_orders(orders: &Orders) -> bool {
    let down = Vec2::new(orders.down[0].into(), orders.down[1].into());
    all_within(&orders.force, FAST)
        && (down == Vec2::ZERO || is_unit(down))
        && all_within(&orders.modifier_times, f64::MAX)
        && all_within(&[orders.input_lock], f64::MAX)
        && all_within(&[orders.walk], FAR)
}
