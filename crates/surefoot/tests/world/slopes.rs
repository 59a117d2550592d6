//! Slopes, for a body that stays upright.

use surefoot::*;

use crate::scene::*;

/// Ground made of one piece for each of these angles, each 40 px wide, from (20, 0) on.
fn terrain(angles: &[f64]) -> Scene {
    let mut at = vec2(20.0, 0.0);
    let mut scene = Scene::new().with(block(-2000.0, -300.0, 20.0, 0.0));
    for &degrees in angles {
        let way = Vec2::from_degrees(degrees);
        let next = at + way * (40.0 / way.x);
        scene = scene.with(Object::solid(Shape::polygon([
            at,
            next,
            vec2(next.x, -300.0),
            vec2(at.x, -300.0),
        ])));
        at = next;
    }
    scene.with(block(at.x, -300.0, 4000.0, at.y))
}

#[test]
fn every_junction_is_crossed_both_ways_at_any_speed_without_leaving_the_ground() {
    let angles = [0.0, 26.0, 45.0, -26.0, -45.0];
    for (first, second) in angles.iter().flat_map(|&first| angles.map(|second| (first, second))) {
        for speed in [31.0, 120.0, 1500.0, 20_000.0] {
            let ticks = (160.0 * 60.0 / speed) as u32 + 1;
            let scene = terrain(&[first, second]).set("run.speed", speed);
            let run = scene.play((0.0, 0.0), &format!("{ticks} right; {ticks} left"));
            run.stays_grounded();
            assert_eq!(run.count("wall_hit"), 0, "{first}° to {second}° at {speed}");
            near(run.x(), 0.0, 0.1);
        }
    }
}

#[test]
fn slope_tiles_are_one_smooth_ramp() {
    let mut run = Scene::new().start(8.0, 16.0);
    run.world = World::from_ascii(
        r"
        ..../#\....
        .../###\...
        ../#####\..
        ###########",
        16.0,
    )
    .unwrap();
    run.hero = run.controller.spawn(&run.world, (8.0, 16.0)).unwrap();
    run.ticks = vec![run.hero];
    run.play("100 right").stays_grounded();
    assert_eq!(run.highest(), 64.0);
    run.rests_at(208.0 - 96.0 * (2.0_f64.sqrt() - 1.0), 16.0);
}

#[test]
fn standing_on_a_slope_changes_not_one_bit_of_the_position() {
    for degrees in [1.0, 26.0, 45.0, 50.0, -33.3] {
        let run = terrain(&[degrees]).play((41.7, 60.0), "600");
        run.is_still_from(60);
        assert_eq!(run.x(), 41.7);
    }
}

#[test]
fn too_steep_a_slope_blocks_from_either_side_but_lets_the_body_down() {
    for start in [0.0, 0.004, 1.999] {
        let up = terrain(&[26.0, 60.0]).play((start, 0.0), "120 right");
        up.stays_grounded();
        near(up.x(), 54.0, 1e-6);
        near(terrain(&[-60.0, -26.0]).play((200.0 + start, -88.0), "120 left").x(), 66.0, 1e-6);
    }
    let down = terrain(&[-60.0]).play((0.0, 0.0), "120 right");
    assert!(down.hero.is_grounded() && down.x() > 200.0);
}

#[test]
fn pressing_into_a_steep_slope_neither_climbs_it_nor_brakes_a_fall() {
    let scene = Scene::floor().with(polygon([(20.0, 0.0), (120.0, 400.0), (120.0, 0.0)]));
    near(scene.play((14.0, 0.0), "60 right jump").highest(), 50.0, 0.01);
    let (pressed, free) = (scene.play((90.0, 310.0), "40 right"), scene.play((-50.0, 310.0), "40"));
    near(pressed.y(), free.y(), 1e-6);
}

#[test]
fn leaving_and_landing_on_a_slope_keeps_the_sideways_speed() {
    for degrees in [26.0, -26.0, 45.0, -45.0] {
        let scene =
            terrain(&[degrees; 5]).set("air.control", false).set("run.acceleration_time", 0.5);
        let mut run = scene.play((-60.0, 0.0), "70 right; 1 right jump");
        near(run.hero.velocity().x, 120.0, 1e-9);
        near(run.until("right", Character::is_grounded).hero.ground_speed(), 120.0, 1e-9);
    }
}

#[test]
fn a_fast_run_uphill_does_not_swallow_the_jump() {
    let scene = terrain(&[45.0; 12]).set("run.speed", 400);
    let run = scene.play((0.0, 0.0), "10 right; 10 right jump");
    assert!(!run.hero.is_grounded() && run.count("landed") == 0);
}

#[test]
fn a_ceiling_stops_a_walk_uphill_cleanly() {
    let run =
        terrain(&[30.0, 30.0]).with(block(-100.0, 44.0, 200.0, 60.0)).play((0.0, 0.0), "120 right");
    run.stays_grounded();
    run.is_still_from(40);
    near(run.y(), 20.0, 1e-6);
}

#[test]
fn a_ramp_leads_into_a_corridor_of_exactly_the_bodys_height() {
    let run = terrain(&[45.0]).with(block(-100.0, 64.0, 400.0, 90.0)).play((0.0, 0.0), "100 right");
    run.stays_grounded();
    assert!(run.x() > 180.0, "stopped at {}", run.x());
}

#[test]
fn a_crest_onto_a_one_way_holds_at_more_than_a_body_width_a_tick() {
    let scene = Scene::floor()
        .with(polygon([(20.0, 0.0), (80.0, 60.0), (80.0, 0.0)]))
        .with(ledge(80.0, 2000.0, 60.0));
    for speed in [120.0, 800.0, 2000.0] {
        let run = scene.clone().set("run.speed", speed).play((0.0, 0.0), "55 right");
        run.stays_grounded();
        near(run.y(), 60.0, 1e-9);
    }
}

#[test]
fn the_highest_floor_is_found_on_tips_edges_and_odd_shapes() {
    let shapes = [
        (polygon([(-3.0, 0.0), (2.0, 30.0), (4.0, 0.0)]), 30.0),
        (polygon([(5.9, 30.0), (50.0, 35.0), (50.0, 0.0)]), 30.0 + 0.1 * 5.0 / 44.1),
        (polygon([(-9.0, 0.0), (-4.0, 28.0), (0.0, 5.0), (4.0, 30.0), (9.0, 0.0)]), 30.0),
        (Object::solid(Shape::polyline([(1.0, 0.0), (1.0, 30.0)])), 30.0),
        (Object::solid(Shape::circle((0.0, 0.0), 30.0 / Vec2::from_degrees(5.0).x, 36)), 30.0),
    ];
    for (shape, top) in shapes {
        let run = Scene::floor().with(shape).play((0.0, 60.0), "90");
        run.rests_at(0.0, top);
        run.is_still_from(30);
    }
}
