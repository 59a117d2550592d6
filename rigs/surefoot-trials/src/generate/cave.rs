//! Random cases from a seed: a sealed cave full of awkward things, a tuning, and button mashing.

use surefoot::tuning::{Kind, Value};
use surefoot::{Buttons, Input, Motion, Object, Role, Script, Shape, Tuning, Vec2, vec2};

use super::dice::Dice;
use crate::case::{Case, Happening, TILE, Trial};

/// No part of the cave's wall is nearer its middle than this.
const CAVE: f64 = 200.0;

/// What a random case may hold.
#[derive(Clone, Copy, Debug)]
pub struct Variety {
    /// Platforms that travel and spin, and crates.
    pub movers: bool,
    /// Tuning keys away from the preset's values.
    pub odd_tunings: bool,
    /// How long it lasts.
    pub ticks: usize,
}

/// The case of a seed. Seeds go through the presets in turn.
pub fn random_case(seed: u64, variety: Variety) -> Case {
    let dice = &mut Dice::new(seed);
    let presets: Vec<&str> = Tuning::preset_names().collect();
    let mut case = Case {
        preset: presets[(seed % presets.len() as u64) as usize].to_owned(),
        changes: Vec::new(),
        tick_rate: dice.pick(&[60, 60, 60, 60, 20, 30, 144, 240]),
        objects: vec![cave(dice)],
        tiles: tiles(dice),
        spawn: dice.point(CAVE / 2.0),
        facing: 1,
        script: mashing(dice, variety.ticks),
        happenings: Vec::new(),
        trial: Trial::Solidity,
    };
    for _ in 0..dice.0.u32(0..16) {
        case.objects.push(furniture(dice, variety.movers));
    }
    if variety.odd_tunings && dice.chance(0.6) {
        change_tuning(dice, &mut case);
    }
    for _ in 0..dice.0.u32(0..=variety.ticks as u32 / 100) {
        let happening = match dice.0.u32(..8) {
            0 => Happening::Gravity(dice.direction()),
            1 | 2 => Happening::ToggleTile([dice.0.i32(-12..12), dice.0.i32(-12..0)]),
            _ => {
                Happening::Impulse(dice.direction() * dice.pick(&[200.0, 600.0, 2000.0, 30_000.0]))
            }
        };
        case.happenings.push((dice.0.u32(..variety.ticks as u32) as usize, happening));
    }
    case
}

/// A wall with no thickness: square, ragged, or a smooth loop.
fn cave(dice: &mut Dice) -> Object {
    let mut wall = match dice.0.u32(..3) {
        0 => Shape::rect((-208.0, -208.0), (208.0, 208.0)).points().to_vec(),
        1 => dice.ring(Vec2::ZERO, 24, CAVE + 10.0, CAVE + 70.0),
        _ => Shape::circle(Vec2::ZERO, CAVE + 10.0, dice.0.u16(16..100)).points().to_vec(),
    };
    wall.push(wall[0]);
    Object::solid(Shape::polyline(wall))
}

fn tiles(dice: &mut Dice) -> Vec<[i32; 2]> {
    let mut cells = Vec::new();
    for _ in 0..dice.pick(&[0, 0, 5, 15, 40]) {
        let ([column, row], upright) =
            ([dice.0.i32(-13..12), dice.0.i32(-13..10)], dice.chance(0.3));
        cells.extend(
            (0..dice.0.i32(1..6))
                .map(|along| if upright { [column, row + along] } else { [column + along, row] }),
        );
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}

fn shape(dice: &mut Dice) -> Shape {
    let (at, size) =
        (dice.point(CAVE) - Vec2::Y * 40.0, vec2(dice.length(1.0, 120.0), dice.length(1.0, 60.0)));
    match dice.0.u32(..8) {
        0..3 => Shape::rect(at, at + size),
        3 => Shape::polygon([
            at,
            at + vec2(size.x, 0.0),
            at + vec2(size.x * dice.pick(&[0.0, 0.5, 1.0]), size.y),
        ]),
        4 => {
            let sides = dice.0.u32(3..12);
            Shape::polygon(dice.ring(at, sides, 5.0, 60.0))
        }
        5 => Shape::circle(at, size.y + 8.0, dice.0.u16(5..40)),
        6 => Shape::polygon([
            at,
            at + dice.point(60.0) + Vec2::X,
            at + dice.point(60.0),
            at + dice.point(60.0),
        ]),
        _ => Shape::polyline([at, at + dice.point(80.0) + Vec2::X, at + dice.point(80.0)]),
    }
}

fn furniture(dice: &mut Dice, movers: bool) -> Object {
    let (at, size) = (dice.point(CAVE * 0.7), vec2(dice.length(8.0, 40.0), dice.length(8.0, 40.0)));
    let role = match dice.0.u32(..26) {
        0..4 => Role::OneWay,
        4 => dice.pick(&[Role::Wall, Role::Floor]),
        5 | 6 if movers => return Object::new(Role::Crate, Shape::rect(at, at + size)),
        7 => return Object::new(Role::Ladder, Shape::rect(at, at - vec2(TILE, 4.0 * size.y))),
        8 => {
            let push = dice.direction() * dice.between(50.0, 900.0);
            dice.pick(&[Role::Water, Role::Spring(push), Role::Wind(push / 8.0)])
        }
        9 if dice.chance(0.4) => {
            return Object::new(
                Role::GravityWell { centre: at, strength: 1.0 },
                Shape::circle(at, 3.0 * size.x, 12),
            );
        }
        _ => Role::Solid,
    };
    let mut object = Object::new(role, shape(dice));
    if dice.chance(0.1) {
        (object.conveyor, object.friction) = (dice.between(-200.0, 200.0), dice.pick(&[0.1, 1.0]));
    }
    if movers && dice.chance(0.35) {
        let stops: Vec<Vec2> =
            (0..dice.0.u32(0..3)).map(|_| dice.direction() * dice.length(10.0, 200.0)).collect();
        let spin =
            if stops.is_empty() || dice.chance(0.1) { dice.between(-120.0, 120.0) } else { 0.0 };
        let motion = Motion::path(stops, dice.pick(&[0.3, 1.0, 2.0, 4.0])).spinning(spin);
        object.motion = if dice.chance(0.3) { motion.eased().pausing(0.3) } else { motion };
    }
    object
}

fn change_tuning(dice: &mut Dice, case: &mut Case) {
    let Ok(mut tuning) = case.tuning() else { return };
    // A cave has no mechanisms, and `jump.count` gives air jumps.
    let is_idle = |name: &str| {
        name.starts_with("controls.")
            || ["platform.works_mechanisms", "abilities.air_jump"].contains(&name)
    };
    let (keys, boldness) =
        (Tuning::keys().filter(|key| !is_idle(key.name)), dice.pick(&[0.03, 0.15, 0.4]));
    for key in keys {
        if !dice.chance(if key.name.starts_with("abilities.") { 0.4 } else { boldness }) {
            continue;
        }
        // Bodies stay small enough for the cave.
        let most = if key.name.starts_with("body.") { 48.0 } else { key.max };
        let mut number = |now: &Value| {
            let typical = if key.unit.scales() {
                dice.pick(&[2.0, 8.0, 200.0])
            } else {
                dice.pick(&[0.1, 1.0, 30.0])
            };
            let base = if let Value::Number(now @ 0.001..) = *now { now } else { typical };
            let changed = (base * dice.pick(&[0.0, 0.3, 0.7, 1.5, 3.0, 20.0, -1.0]))
                .clamp(key.min.max(-most), key.max.min(most));
            Value::Number(if key.kind == Kind::Count { changed.round() } else { changed })
        };
        let value = match key.get(&tuning) {
            Value::Switch(on) => Value::Switch(!on),
            now @ Value::Number(_) => number(&now),
            Value::List(parts) if key.kind == Kind::Pair => {
                Value::List(parts.iter().map(number).collect())
            }
            _ => continue,
        };
        let before = key.get(&tuning);
        if tuning.set(key.name, value.clone()).and_then(|()| tuning.validate()).is_ok() {
            case.changes.push((key.name.to_owned(), value));
        } else {
            tuning.set(key.name, before).ok();
        }
    }
}

fn mashing(dice: &mut Dice, ticks: usize) -> String {
    let mut script = Script::default();
    let mut way = Buttons::RIGHT;
    while script.ticks() < ticks as u64 {
        if dice.chance(0.3) {
            way = dice.pick(&[
                Buttons::LEFT,
                Buttons::RIGHT,
                Buttons::LEFT,
                Buttons::RIGHT,
                Buttons::empty(),
            ]);
        }
        let often = |button: Buttons| if button == Buttons::JUMP { 0.4 } else { 0.15 };
        let others: Buttons = Buttons::all()
            .iter()
            .skip(2)
            .take(8)
            .filter(|&button| dice.chance(often(button)))
            .collect();
        let longest = dice.pick(&[3, 12, 50]);
        script.push(
            dice.0.u64(1..=longest).min(ticks as u64 - script.ticks()),
            Input::new(way | others),
        );
    }
    script.to_string()
}
