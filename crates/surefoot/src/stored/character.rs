//! The stored layouts of a character.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::checks::{FAST, all_within};
use crate::character::{Orders, Status};
use crate::machine::{Memory, Posture};
use crate::{Buttons, Character, StateId, Vec2};

super::versioned!(Character<X>: 1 => CharacterV1);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Character")]
struct CharacterV1<X> {
    #[serde(deserialize_with = "super::point")]
    position: Vec2,
    #[serde(deserialize_with = "super::point")]
    previous: Vec2,
    #[serde(deserialize_with = "super::velocity")]
    velocity: Vec2,
    #[serde(deserialize_with = "super::velocity")]
    carry: Vec2,
    #[serde(deserialize_with = "super::direction")]
    up: Vec2,
    #[serde(deserialize_with = "super::direction_or_none")]
    ground: Vec2,
    #[serde(serialize_with = "MemoryV1::serialize", deserialize_with = "sound_memory")]
    memory: Memory,
    #[serde(deserialize_with = "super::orders")]
    orders: Orders,
    status: Status,
    held: Buttons,
    age: u16,
    state: StateId,
    posture: Posture,
    #[serde(deserialize_with = "super::facing")]
    facing: i8,
    #[serde(deserialize_with = "super::layer")]
    layer: u8,
    set: u8,
    #[serde(deserialize_with = "super::quarter_turns")]
    screen_turns: u8,
    data: X,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Memory")]
struct MemoryV1 {
    scratch: Vec2,
    hold_speed: f32,
    cut_speed: f32,
    outward_speed: f32,
    lost_speed: f32,
    stamina_used: f32,
    stride: f32,
    coyote: u16,
    jump_buffer: u16,
    jump_cooldown: u16,
    jump_hold: u16,
    dash_buffer: u16,
    dash_cooldown: u16,
    dash_regen: u16,
    wall_coyote: u16,
    wall_jump_cooldown: u16,
    forced: u16,
    recovering: u16,
    regrab: u16,
    refund: u16,
    wall_memory: u16,
    steering_lock: u16,
    grace: u16,
    slid: u16,
    air_jumps_used: u8,
    dashes_used: u8,
    wall_side: i8,
    glided: bool,
    dashed_down: bool,
    unsteered: bool,
    grip: i8,
}

fn sound_memory<'de, D: Deserializer<'de>>(from: D) -> Result<Memory, D::Error> {
    Some(MemoryV1::deserialize(from)?).filter(is_sound_memory).ok_or_else(|| {
        D::Error::custom("the data is damaged: a speed or a counter of a move is out of range")
    })
}

fn is_sound_memory(memory: &Memory) -> bool {
    let speeds = [memory.hold_speed, memory.cut_speed, memory.outward_speed, memory.lost_speed];
    memory.scratch.within(FAST)
        && all_within(&speeds, FAST)
        && all_within(&[memory.stamina_used, memory.stride], 1e15)
        && [memory.wall_side, memory.grip].iter().all(|side| (-1..=1).contains(side))
}
