//! A room whose features are mechanisms, on two signals and one kind of key.

use surefoot::{Mechanism, Motion, Object, Refills, Role, Shape, Tag, Teleport, vec2};

use super::dice::Dice;
use super::overlapping_case;
use crate::case::{Case, Trial};

/// A room with switches, gates, locks, crumbling blocks, lifts and teleporters among its features.
pub fn wired_case(seed: u64) -> Case {
    let (mut case, dice) = (overlapping_case(seed), &mut Dice::new(seed.rotate_left(32) ^ 1));
    case.trial = Trial::Solidity;
    case.objects.retain(|object| object.role != Role::Collectible);
    for _ in 0..dice.0.u32(4..10) {
        let corner = vec2(dice.length(-110.0, 90.0), dice.pick(&[0.0, 0.0, 0.0, 20.0, 44.0]));
        let size = vec2(dice.pick(&[8.0, 16.0, 40.0]), dice.pick(&[4.0, 16.0, 40.0]));
        let role = dice.pick(&[
            Role::Solid,
            Role::Solid,
            Role::OneWay,
            Role::Zone,
            Role::Zone,
            Role::Crate,
        ]);
        let mut object = Object::new(role, Shape::rect(corner, corner + size));
        if role != Role::Crate {
            let mut motion = Motion::default();
            object = object.with_mechanism(|it| match role {
                Role::Zone => wire_zone(it, dice),
                _ => motion = wire_solid(it, dice),
            });
            object.motion = motion;
        }
        case.objects.push(object);
    }
    case
}

fn name(dice: &mut Dice) -> Tag {
    Tag::new(dice.pick(&["red", "blue"])).unwrap_or_default()
}

fn time(dice: &mut Dice) -> Option<f64> {
    Some(dice.pick(&[0.0, 0.05, 0.3, 1.0]))
}

fn wire_zone(it: &mut Mechanism, dice: &mut Dice) {
    let signal = vec![name(dice)];
    match dice.0.u32(..7) {
        0 => (it.sends, it.sends_together) = (signal, dice.chance(0.5)),
        1 | 2 => (it.sends, it.sends_for) = (signal, time(dice)),
        3 => (it.sends, it.toggles) = (signal, true),
        4 => it.gives_key = Some(name(dice)),
        5 => (it.refills, it.returns_after) = (Refills::all(), time(dice)),
        _ => {
            it.teleport =
                Some(Teleport::To(vec2(dice.length(-100.0, 100.0), dice.pick(&[0.0, 70.0]))))
        }
    }
}

fn wire_solid(it: &mut Mechanism, dice: &mut Dice) -> Motion {
    let signal = vec![name(dice)];
    match dice.0.u32(..8) {
        0 => it.when = signal,
        1 => it.unless = signal,
        2 => it.needs_key = Some(name(dice)),
        3 => (it.crumbles_after, it.returns_after) = (time(dice), time(dice)),
        4 => (it.falls_after, it.returns_after) = (time(dice), time(dice)),
        5 => it.on_off_times = Some([dice.pick(&[0.1, 0.7]), dice.pick(&[0.1, 0.9])]),
        6 => (it.move_when, it.move_once) = (signal, dice.chance(0.5)),
        _ => it.moves_after = time(dice),
    }
    let is_a_lift = !it.move_when.is_empty() || it.moves_after.is_some();
    if is_a_lift { Motion::path([dice.direction() * 60.0], 1.0) } else { Motion::default() }
}
