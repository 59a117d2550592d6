//! Crates go up and down slopes and into holes, and never lift the pusher.

use crate::*;

fn pushing(preset: &str, ground: impl IntoIterator<Item = Object>, size: f64, top: f64) -> Run {
    let scene =
        ground.into_iter().fold(Scene::new().preset(preset).able(Abilities::PUSH), Scene::with);
    scene.with(zone(Role::Crate, 25.0, top, 25.0 + size, top + size)).play((0.0, top), "420 right")
}

#[test]
fn every_preset_pushes_a_crate_over_a_slope() {
    for preset in Tuning::preset_names() {
        for (from, to) in
            [(0.0, 10.0), (0.0, 50.0), (0.0, 80.0), (10.0, 0.0), (50.0, 0.0), (100.0, 0.0)]
        {
            let tile = Tuning::preset(preset).unwrap().units.tile_size;
            let tile = if tile < 16.0 { 16.0 } else { tile };
            for size in [tile, 1.5 * tile] {
                let hill = polygon([
                    (-99.0, from),
                    (80.0, from),
                    (180.0, to),
                    (999.0, to),
                    (999.0, -50.0),
                    (-99.0, -50.0),
                ]);
                let run = pushing(preset, [hill], size, from);
                let scene = format!("{preset}, {size} px, from {from} to {to}");
                assert!(
                    run.state() == "push" && run.x() > 200.0,
                    "{scene}: {} at {}",
                    run.state(),
                    run.x()
                );
                assert!(
                    from < to || run.highest() < from + 0.5,
                    "{scene}: lifted to {}",
                    run.highest()
                );
            }
        }
    }
}

#[test]
fn every_preset_pushes_a_crate_into_a_hole_and_walks_over_it() {
    for preset in Tuning::preset_names() {
        let ground = [
            block(-99.0, -80.0, 100.0, 0.0),
            block(100.0, -80.0, 116.0, -16.0),
            block(116.0, -80.0, 9999.0, 0.0),
        ];
        let run = pushing(preset, ground, 16.0, 0.0);
        assert_eq!(run.offset(3), vec2(75.0, -16.0), "{preset}");
        assert!(run.x() > 140.0 && run.highest() < 0.1, "{preset}: {}, {}", run.x(), run.highest());
    }
}

#[test]
fn a_stack_goes_up_a_slope_until_it_meets_a_roof() {
    let hill = polygon([(-99.0, 0.0), (80.0, 0.0), (480.0, 40.0), (480.0, -9.0), (-99.0, -9.0)]);
    let stack = agile().with(hill).with(zone(Role::Crate, 25.0, 0.0, 41.0, 16.0));
    let stack = stack.with(zone(Role::Crate, 25.0, 16.0, 41.0, 32.0));
    let run = stack.with(block(0.0, 42.0, 480.0, 60.0)).play((0.0, 0.0), "420 right");
    assert!((run.offset(1) - run.offset(2)).length() < 0.01, "it stays a stack");
    assert!((8.5..=10.0).contains(&run.offset(2).y), "{:?}", run.offset(2));
}

#[test]
fn every_preset_pushes_a_crate_through_a_dip() {
    for preset in Tuning::preset_names() {
        let down = polygon([(-99.0, 0.0), (80.0, 0.0), (160.0, -40.0), (-99.0, -40.0)]);
        let up = polygon([(160.0, -40.0), (240.0, 0.0), (999.0, 0.0), (999.0, -40.0)]);
        assert!(pushing(preset, [down, up], 24.0, 0.0).x() > 240.0, "{preset}");
    }
}

#[test]
fn a_push_into_a_headwind_is_one_push() {
    let scene = on_a_floor().with(zone(Role::Crate, 25.0, 0.0, 41.0, 16.0));
    let run = scene.with(zone(Role::Wind(vec2(-120.0, 0.0)), -99.0, 0.0, 999.0, 99.0));
    let run = run.play((10.0, 0.0), "240 right");
    assert!(run.state() == "push" && changes_of_state(&run) == 2 && run.count("wall_hit") == 1);
}
