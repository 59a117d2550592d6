//! Cases for the judge of behaviour: a small room in which features overlap near the character,
//! and a player who holds buttons for long between bursts.

use surefoot::{Body, Buttons, Input, Motion, Role, Script, Tuning, Vec2, vec2};

use super::dice::Dice;
use super::features::furnish;
use crate::case::{Case, Happening, Trial};

/// A room in which features overlap.
pub fn overlapping_case(seed: u64) -> Case {
    let dice = &mut Dice::new(seed);
    let mut case = room(dice, 1000);
    if dice.chance(0.15) {
        let (key, value) = dice.pick(&[
            ("jump.count", 2.0),
            ("run.step_up", 6.0),
            ("probe.ground", 8.0),
            ("swim.sink_speed", -30.0),
            ("ladder.centre_speed", 200.0),
        ]);
        case.changes.push((key.into(), value.into()));
    }
    if dice.chance(0.2) {
        let impulse = dice.direction() * dice.pick(&[200.0, 600.0, 1500.0]);
        case.happenings.push((dice.0.u32(..600) as usize, Happening::Impulse(impulse)));
    }
    case.spawn = free_place(&case);
    case
}

/// Such a room with nothing that moves by itself, and a velocity for all of it.
pub fn twin_case(seed: u64) -> Case {
    // Another stream, so that the room is not that of the overlapping case with this seed.
    let dice = &mut Dice::new(!seed);
    let mut case = room(dice, 300);
    let mut speed =
        || dice.pick(&[-1.0, 1.0]) * dice.pick(&[17.3, 40.0, 60.0, 120.0, 200.0, 330.0]);
    let (x, y) = (speed(), speed());
    let velocity = dice.pick(&[vec2(x, 0.0), vec2(x, 0.0), vec2(0.0, y), vec2(x, y)]);
    let mut coins = 0..3;
    case.objects.retain(|object| match object.role {
        Role::Crate => false,
        // A moving heap would take most of the time.
        Role::Collectible => coins.next().is_some(),
        // Speed is kept as a frame only across gravity.
        Role::Gravity(pull) => pull.x == 0.0 && velocity.y == 0.0,
        _ => true,
    });
    case.objects.iter_mut().for_each(|object| object.motion = Motion::default());
    case.spawn = free_place(&case);
    case.spawn = ground_below(&case).unwrap_or(case.spawn);
    case.trial = Trial::Twins(velocity);
    case
}

fn room(dice: &mut Dice, ticks: u64) -> Case {
    let presets: Vec<&str> = Tuning::preset_names().collect();
    let preset = if dice.chance(0.5) { "agile" } else { dice.pick(&presets) };
    let tuning = Tuning::preset(preset).unwrap_or_default();
    Case {
        preset: preset.to_owned(),
        changes: Vec::new(),
        tick_rate: dice.pick(&[60, 60, 60, 60, 60, 64, 30, 144]),
        objects: furnish(dice, &tuning),
        tiles: Vec::new(),
        spawn: vec2(dice.length(-40.0, 40.0), dice.pick(&[0.0, 0.0, 40.0, 90.0])),
        facing: 1,
        script: holds_and_bursts(dice, ticks),
        happenings: Vec::new(),
        trial: Trial::Behaviour,
    }
}

/// The first place from the spawn point upward at which the body is in no solid.
fn free_place(case: &Case) -> Vec2 {
    let Ok(session) = case.start() else { return case.spawn };
    let size = session.controller.tuning().body.stand;
    (0..24)
        .map(|step| case.spawn + Vec2::Y * (8.0 * f64::from(step)))
        .find(|&feet| !session.world.query(0).overlaps_solid(Body::new(feet, size)))
        .unwrap_or(case.spawn)
}

fn ground_below(case: &Case) -> Option<Vec2> {
    let mut session = case.start().ok()?;
    (0..case.tick_rate).find_map(|_| {
        session.tick(Input::NONE);
        session.hero.is_grounded().then(|| session.hero.position())
    })
}

fn holds_and_bursts(dice: &mut Dice, ticks: u64) -> String {
    let mut script = Script::default();
    // Twins need a moment in which the ground gives the character its speed.
    script.push(4, Input::NONE);
    while script.ticks() < ticks {
        let way = dice.pick(&[
            Buttons::LEFT,
            Buttons::RIGHT,
            Buttons::LEFT,
            Buttons::RIGHT,
            Buttons::empty(),
        ]);
        for _ in 0..dice.0.u32(0..4) {
            let length = dice.pick(&[2, 6, 20]);
            script.push(dice.0.u64(1..=length), Input::new(way | buttons(dice, 0.6)));
        }
        let held = if dice.chance(0.4) { way } else { way | buttons(dice, 0.25) };
        script.push(dice.0.u64(15..ticks / 8 + 20), Input::new(held));
    }
    script.to_string()
}

fn buttons(dice: &mut Dice, jump: f64) -> Buttons {
    let chances = [
        (Buttons::JUMP, jump),
        (dice.pick(&[Buttons::UP, Buttons::DOWN]), 0.5),
        (Buttons::GRAB, 0.25),
        (Buttons::DASH, 0.15),
        (Buttons::SPRINT, 0.15),
        (Buttons::GLIDE, 0.1),
    ];
    chances
        .into_iter()
        .filter(|&(_, chance)| dice.chance(chance))
        .map(|(button, _)| button)
        .collect()
}
