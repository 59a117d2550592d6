//! The stored layouts of a character.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Character, Memory, Overrides, Posture, Slot, StateId, Status};
use crate::stored::{self, FAR, FAST, is_unit};
use crate::{Buttons, Layers, Vec2};

stored::versioned!(Character<X>: 1 => CharacterV1);

stored::checks! {
    facing: i8 = "the facing", |facing| matches!(facing, -1 | 1);
    layer: u8 = "the physics layer", |layer| *layer < Layers::COUNT;
    quarter_turns: u8 = "the turn of the controls", |turns| *turns < 4;
    overrides: Overrides = "an order of the game's", are_sound_orders;
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Character")]
struct CharacterV1<X> {
    #[serde(deserialize_with = "stored::point")]
    position: Vec2,
    #[serde(deserialize_with = "stored::point")]
    previous: Vec2,
    #[serde(deserialize_with = "stored::velocity")]
    velocity: Vec2,
    #[serde(deserialize_with = "stored::velocity")]
    carry: Vec2,
    #[serde(deserialize_with = "stored::direction")]
    up: Vec2,
    #[serde(deserialize_with = "stored::direction_or_none")]
    ground: Vec2,
    #[serde(serialize_with = "write_memory", deserialize_with = "sound_memory")]
    memory: Memory,
    #[serde(rename = "orders", deserialize_with = "overrides")]
    overrides: Overrides,
    status: Status,
    held: Buttons,
    age: u16,
    state: StateId,
    posture: Posture,
    #[serde(deserialize_with = "facing")]
    facing: i8,
    #[serde(deserialize_with = "layer")]
    layer: u8,
    set: u8,
    #[serde(deserialize_with = "quarter_turns")]
    screen_turns: u8,
    data: X,
}

#[derive(Serialize, Deserialize)]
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
    Some(Memory::from(MemoryV1::deserialize(from)?)).filter(is_sound_memory).ok_or_else(|| {
        D::Error::custom("the data is damaged: a speed or a counter of a move is out of range")
    })
}

fn is_sound_memory(memory: &Memory) -> bool {
    let speeds = [memory.hold_speed, memory.cut_speed, memory.outward_speed, memory.lost_speed];
    memory.scratch.within(FAST)
        && all_within(&speeds, FAST)
        && all_within(&[memory.stride], 1e15)
        && (-1..=1).contains(&memory.grip)
}

impl From<MemoryV1> for Memory {
    fn from(old: MemoryV1) -> Self {
        let mut memory = Self {
            scratch: old.scratch,
            hold_speed: old.hold_speed,
            cut_speed: old.cut_speed,
            outward_speed: old.outward_speed,
            lost_speed: old.lost_speed,
            stride: old.stride,
            coyote: old.coyote,
            jump_buffer: old.jump_buffer,
            jump_cooldown: old.jump_cooldown,
            jump_hold: old.jump_hold,
            forced: old.forced,
            recovering: old.recovering,
            wall_memory: old.wall_memory,
            steering_lock: old.steering_lock,
            grace: old.grace,
            dashes_used: old.dashes_used,
            unsteered: old.unsteered,
            grip: old.grip,
            slots: Default::default(),
        };
        memory.set(Slot::at(0), old.dash_buffer);
        memory.set(Slot::at(2), old.dash_cooldown);
        memory.set(Slot::at(4), old.dash_regen);
        memory.set(Slot::at(6), old.wall_coyote);
        memory.set(Slot::at(8), old.wall_jump_cooldown);
        memory.set(Slot::at(10), old.regrab);
        memory.set(Slot::at(12), old.refund);
        memory.set(Slot::at(16), old.stamina_used);
        memory.set(Slot::at(20), old.slid);
        memory.set(Slot::at(22), old.wall_side);
        memory.set(Slot::at(23), old.air_jumps_used);
        memory.set(Slot::at(24), u8::from(old.glided));
        memory.set(Slot::at(25), u8::from(old.dashed_down));
        memory
    }
}

fn write_memory<S: serde::Serializer>(memory: &Memory, to: S) -> Result<S::Ok, S::Error> {
    MemoryV1 {
        scratch: memory.scratch,
        hold_speed: memory.hold_speed,
        cut_speed: memory.cut_speed,
        outward_speed: memory.outward_speed,
        lost_speed: memory.lost_speed,
        stride: memory.stride,
        coyote: memory.coyote,
        jump_buffer: memory.jump_buffer,
        jump_cooldown: memory.jump_cooldown,
        jump_hold: memory.jump_hold,
        forced: memory.forced,
        recovering: memory.recovering,
        wall_memory: memory.wall_memory,
        steering_lock: memory.steering_lock,
        grace: memory.grace,
        dashes_used: memory.dashes_used,
        unsteered: memory.unsteered,
        grip: memory.grip,
        dash_buffer: memory.get(Slot::at(0)),
        dash_cooldown: memory.get(Slot::at(2)),
        dash_regen: memory.get(Slot::at(4)),
        wall_coyote: memory.get(Slot::at(6)),
        wall_jump_cooldown: memory.get(Slot::at(8)),
        regrab: memory.get(Slot::at(10)),
        refund: memory.get(Slot::at(12)),
        stamina_used: memory.get(Slot::at(16)),
        slid: memory.get(Slot::at(20)),
        wall_side: memory.get(Slot::at(22)),
        air_jumps_used: memory.get(Slot::at(23)),
        glided: memory.get::<u8>(Slot::at(24)) != 0,
        dashed_down: memory.get::<u8>(Slot::at(25)) != 0,
    }
    .serialize(to)
}

fn are_sound_orders(overrides: &Overrides) -> bool {
    let down = Vec2::new(overrides.down[0].into(), overrides.down[1].into());
    all_within(&overrides.force, FAST)
        && (down == Vec2::ZERO || is_unit(down))
        && all_within(&overrides.modifier_times, f64::MAX)
        && all_within(&[overrides.input_lock], f64::MAX)
        && all_within(&[overrides.walk], FAR)
}

fn all_within(numbers: &[f32], limit: f64) -> bool {
    numbers.iter().all(|&number| f64::from(number).abs() <= limit)
}
