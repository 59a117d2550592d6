//! `measure`'s gaps and steps, put to the checker as real pits and steps.

use surefoot::{Abilities, Role, Tuning, WorldBuilder};
use surefoot_routes::{Extra, Options, Verdict, measure};

use crate::{check_with, plain_with, zone};

fn only(tuning: &Tuning, extras: &[Extra]) -> Tuning {
    let abilities = extras.iter().map(|extra| match extra {
        Extra::Sprint => Abilities::SPRINT,
        Extra::SpinDash => Abilities::ROLL,
        Extra::AirJump => Abilities::AIR_JUMP,
        Extra::Dash => Abilities::DASH,
        Extra::Glide => Abilities::GLIDE,
        Extra::Ledge => Abilities::LEDGE_HANG | Abilities::LEDGE_CLIMB,
        Extra::WallClimb => Abilities::WALL_GRAB | Abilities::WALL_CLIMB | Abilities::LEDGE_CLIMB,
        Extra::WallJump => Abilities::WALL_JUMP | Abilities::WALL_SLIDE,
        other => panic!("{other:?} is no built-in move"),
    });
    let mut less = tuning.clone();
    less.abilities &= abilities.collect::<Abilities>() | Abilities::MOVE | Abilities::JUMP;
    less
}

/// A run-up, a pit with spikes two bodies down, and a far side that is `step` higher.
fn is_crossed(tuning: &Tuning, gap: f64, step: f64, ticks: u64) -> bool {
    let run_up = 64.0 + tuning.run.speed * tuning.run.acceleration_time;
    let (spikes, mut level) = (-2.0 * tuning.body.stand.y, WorldBuilder::new());
    for object in [
        zone(Role::Solid, (-32.0, -200.0), (run_up, 0.0)),
        zone(Role::Solid, (run_up + gap, -200.0), (run_up + gap + 64.0, step)),
        zone(Role::Hazard, (-200.0, spikes - 50.0), (run_up + gap + 200.0, spikes)),
        zone(Role::Goal, (run_up + gap + 40.0, step), (run_up + gap + 56.0, step + 4.0)),
    ] {
        level.add(object).unwrap();
    }
    let options = Options::default().with_max_ticks(ticks);
    check_with(&level.build(), tuning, options).verdict() == Verdict::Reachable
}

/// Where the checker finds no way over 5% less than a figure, or finds one over 10% more.
fn disagreements(tuning: &Tuning, ticks_to_match: u64, ticks_to_beat: u64) -> Vec<String> {
    let mut found = Vec::new();
    for reach in measure(tuning, 60).unwrap().reaches {
        let tuning = only(tuning, &reach.extras);
        for (name, size) in [("gap", reach.max_gap), ("step", reach.max_ledge)] {
            let crosses = |size: f64, ticks| match name {
                "gap" => is_crossed(&tuning, size, 0.0, ticks),
                _ => is_crossed(&tuning, 0.0, size, ticks),
            };
            if !crosses(if size.is_finite() { 0.95 * size } else { 400.0 }, ticks_to_match) {
                found.push(format!("{:?}: no way over 95% of a {name} of {size}", reach.extras));
            }
            if size.is_finite() && crosses(1.1 * size, ticks_to_beat) {
                found.push(format!("{:?}: a way over 110% of a {name} of {size}", reach.extras));
            }
        }
    }
    found
}

#[test]
fn the_checker_agrees_on_each_move_with_and_without_an_air_jump() {
    for moves in [
        Abilities::SPRINT,
        Abilities::DASH,
        Abilities::GLIDE,
        Abilities::LEDGE_HANG | Abilities::LEDGE_CLIMB,
        Abilities::WALL_GRAB | Abilities::WALL_CLIMB | Abilities::LEDGE_CLIMB,
        Abilities::WALL_JUMP | Abilities::WALL_SLIDE,
    ] {
        let tuning = plain_with(moves | Abilities::AIR_JUMP);
        assert_eq!(disagreements(&tuning, 5_000_000, 40_000), [""; 0]);
    }
}

#[test]
#[ignore = "takes minutes; it prints each disagreement"]
fn survey_of_every_combination_of_every_preset() {
    for name in Tuning::preset_names() {
        let tuning = Tuning::preset(name).unwrap();
        let found = disagreements(&tuning, 200_000, 200_000);
        println!("{name}: {} combinations", measure(&tuning, 60).unwrap().reaches.len());
        found.iter().for_each(|line| println!("  {line}"));
        let beaten = found.iter().filter(|line| line.contains("110%") && !line.contains("Wall"));
        assert_eq!(beaten.count(), 0, "only chains of wall moves may beat {name}'s figures");
    }
}
