//! Floors, walls, seams and steps.

use surefoot::*;

use crate::scene::*;

#[test]
fn a_fall_ends_exactly_on_the_surface() {
    for height in [0.3, 17.123, 400.7] {
        assert_eq!(Scene::floor().play((0.1, height), "120").hero.position(), vec2(0.1, 0.0));
    }
}

#[test]
fn a_start_on_the_floor_never_falls_for_a_tick() {
    let run = Scene::floor().play((3.3, 0.0), "30");
    run.stays_grounded();
    assert!(run.events.is_empty());
}

#[test]
fn tiles_are_run_over_like_one_long_block_at_any_speed_and_offset() {
    let tiled = Scene::new().tiles((-4..125).map(|column| [column, -1]));
    for speed in [7.0, 120.0, 333.3, 960.0, 1900.0] {
        for start in [0.0, 0.37, 5.999, 10.0] {
            let [on_tiles, on_block] = [&tiled, &Scene::floor()]
                .map(|scene| scene.clone().set("run.speed", speed).play((start, 0.0), "60 right"));
            on_tiles.always(|tick, hero| {
                (hero.position() - on_block.ticks[tick as usize].position()).length() < 1e-9
            });
            on_tiles.stays_grounded();
            assert_eq!(on_tiles.count("wall_hit"), 0);
        }
    }
}

#[test]
fn seams_between_solids_and_one_ways_cost_no_speed() {
    let piece = |index: u8| {
        let left = f64::from(index) * 10.1 - 20.0;
        if index % 3 == 1 {
            ledge(left, left + 10.1, 0.0)
        } else {
            block(left, -5.0, left + 10.1 + f64::from(index % 2), 0.0)
        }
    };
    let run = (0..40).map(piece).fold(Scene::new(), Scene::with).play((0.0, 0.0), "150 right");
    run.always(|tick, hero| hero.is_grounded() && (hero.position().x - 2.0 * tick).abs() < 1e-6);
}

#[test]
fn floors_that_an_editor_misaligned_by_a_hair_are_level() {
    let piece = |index: u8| {
        block(
            f64::from(index) * 20.0 - 10.0,
            -9.0,
            f64::from(index) * 20.0 + 10.0,
            f64::from(index % 2) * 0.03,
        )
    };
    let run = (0..20).map(piece).fold(Scene::new(), Scene::with).play((0.0, 0.0), "150 right");
    run.stays_grounded();
    near(run.x(), 300.0, 0.01);
}

#[test]
fn a_tunnel_inside_one_shape_is_walkable() {
    let hollow = polygon([
        (-20.0, 0.0),
        (200.0, 0.0),
        (200.0, 30.0),
        (20.0, 30.0),
        (20.0, 50.0),
        (220.0, 50.0),
        (220.0, -20.0),
        (-20.0, -20.0),
    ]);
    Scene::new().with(hollow).play((0.0, 0.0), "120 right").rests_at(194.0, 0.0);
}

#[test]
fn no_speed_goes_through_a_floor_of_tiles_or_a_line() {
    for speed in [1000.0, 30_000.0, MAX_SPEED] {
        let scene =
            Scene::new().tiles((-3..3).map(|column| [column, -1])).set("air.max_fall_speed", speed);
        scene.moving_at(0.0, -speed).play((0.0, 900.0), "60").rests_at(0.0, 0.0);
        let line = Object::solid(Shape::polyline([(500.0, 0.0), (500.0, 64.0)]));
        Scene::floor()
            .with(line)
            .set("run.speed", speed)
            .play((0.0, 0.0), "40 right")
            .rests_at(494.0, 0.0);
    }
}

#[test]
fn a_fast_slanted_shot_slides_along_a_thin_wall_and_never_passes() {
    let wall = Object::solid(Shape::polyline([(300.0, -1e5), (300.0, 1e5)]));
    for degrees in (-30..=30).step_by(5) {
        let velocity = Vec2::from_degrees(degrees.into()) * 20_000.0;
        let scene = Scene::new()
            .with(wall.clone())
            .set("run.speed", velocity.x)
            .set("air.max_fall_speed", 20_000);
        scene
            .moving_at(velocity.x, velocity.y)
            .play((0.0, 0.0), "20 right")
            .always(|_, hero| hero.position().x < 294.001);
    }
}

#[test]
fn a_level_line_blocks_a_body_that_meets_it_end_on() {
    let line = Object::solid(Shape::polyline([(50.0, 10.0), (90.0, 10.0)]));
    Scene::floor().with(line).play((0.0, 0.0), "60 right").rests_at(44.0, 0.0);
}

#[test]
fn a_low_step_is_climbed_even_at_a_crawl_and_a_higher_one_stops_the_body_flush() {
    for speed in [3.0, 120.0, 3000.0] {
        let scene = Scene::floor().set("run.step_up", 1).set("run.speed", speed);
        let low = scene.clone().with(block(7.0, 0.0, 2000.0, 1.0)).play((0.0, 0.0), "30 right");
        low.stays_grounded();
        low.rests_at(speed / 2.0, 1.0);
        scene.with(block(7.0, 0.0, 2000.0, 2.0)).play((0.0, 0.0), "30 right").rests_at(1.0, 0.0);
    }
}

#[test]
fn no_step_is_climbed_without_room_above_it() {
    let scene = Scene::floor()
        .with(block(20.0, 0.0, 90.0, 3.0))
        .with(block(-50.0, 26.0, 90.0, 40.0))
        .set("run.step_up", 4);
    scene.play((0.0, 0.0), "30 right").rests_at(14.0, 0.0);
}

#[test]
fn stairs_are_walked_down_within_the_ground_probe() {
    let stair = |index: u8| block(-20.0, -100.0, f64::from(index) * 20.0, f64::from(index) * -4.0);
    let scene = (0..10).map(stair).fold(Scene::new(), Scene::with);
    scene.clone().set("probe.ground", 4).play((-10.0, 0.0), "90 right").stays_grounded();
    assert!(scene.play((-10.0, 0.0), "90 right").count("landed") > 3);
}

#[test]
fn a_wall_stops_an_offset_body_flush() {
    let scene =
        Scene::floor().with(block(50.0, 0.0, 60.0, 60.0)).set("body.stand_offset", [3.0, 1.0]);
    let run = scene.play((0.0, 0.0), "60 right");
    run.rests_at(41.0, -1.0);
    near(run.controller.body(&run.hero).bounds().max.x, 50.0, 1e-9);
}

#[test]
fn the_feet_stay_planted_when_the_body_changes_height() {
    let run =
        Scene::floor().able(Abilities::CROUCH).play((0.3, 0.0), "5 down; 5; 1 down; 1; 5 down");
    run.stays_grounded();
    run.is_still_from(0);
}

#[test]
fn awkward_coordinates_cause_no_jitter_or_drift() {
    for base in [0.1 + 0.2, 1_234.567_891, -9_876_543.21, 19_999_000.333] {
        let scene = Scene::new()
            .with(block(base - 100.1, base - 7.7, base + 100.1, base))
            .with(block(base + 30.3, base, base + 40.0, base + 50.0));
        let run =
            scene.set("body.stand_offset", [0.1, 0.7]).play((base, base + 3.3), "100 right; 100");
        run.is_still_from(40);
        run.rests_at(base + 24.2, base - 0.7);
    }
}

#[test]
fn runs_and_jumps_agree_at_every_tick_rate() {
    let scene =
        Scene::floor().set("run.acceleration_time", 0.37).set("air.acceleration_time", 0.37);
    let after = |rate: u32| {
        scene
            .clone()
            .at_rate(rate)
            .play((0.0, 0.0), &format!("{} right; {} right jump", rate / 10, rate / 2))
            .hero
            .position()
    };
    for rate in [20, 30, 120] {
        assert!(
            (after(rate) - after(60)).length() < 1e-4,
            "{:?} at {rate}, {:?} at 60",
            after(rate),
            after(60)
        );
    }
}

#[test]
fn pressing_into_a_wall_spoils_no_jump_and_the_body_walks_away_at_once() {
    let scene = Scene::floor().tiles((0..10).map(|row| [4, row]));
    let free = scene.play((0.0, 0.0), "40; 50 jump");
    let mut pressed = scene.play((0.0, 0.0), "40 right; 50 right jump");
    pressed.always(|tick, hero| {
        (hero.position().y - free.ticks[tick as usize].position().y).abs() < 1e-9
    });
    pressed.play("1 left").rests_at(56.0, 0.0);
}

#[test]
fn a_seam_in_a_wall_is_no_foothold_even_when_a_tick_starts_exactly_on_it() {
    for (lower, upper) in [(Layers::ALL, Layers::ALL), (Layers::ALL, Layers::of([0]))] {
        let [mut below, mut above] = [block(6.0, 0.0, 30.0, 32.0), block(6.0, 32.0, 30.0, 99.0)];
        (below.layers, above.layers) = (lower, upper);
        let run = Scene::floor()
            .with(below)
            .with(above)
            .moving_at(0.0, -60.0)
            .play((0.0, 32.0), "30 right");
        run.rests_at(0.0, 0.0);
        assert_eq!(run.count("landed"), 1);
    }
}

#[test]
fn a_corner_that_only_touches_another_stops_nothing() {
    let world = Scene::new().with(block(16.0, -32.0, 48.0, 0.0)).level.build();
    let body = Body::new((8.0, -48.0), (16.0, 16.0));
    for delta in [(-10.0, 10.0), (10.0, -10.0), (0.0, 10.0), (10.0, 0.0)] {
        assert_eq!(world.query(0).sweep(body, delta), None);
    }
    assert!(world.query(0).sweep(body, (10.0, 10.0)).is_some());
}

#[test]
fn ice_lengthens_starts_and_stops_even_in_an_instant_tuning() {
    let run = Scene::new()
        .with(block(-500.0, -9.0, 500.0, 0.0).with_friction(0.1))
        .play((0.0, 0.0), "60 right; 60");
    near(run.ticks[15].velocity().x, 60.0, 1e-6);
    near(run.x() - run.ticks[60].position().x, 30.0, 1e-6);
}

#[test]
fn a_conveyor_carries_a_body_up_to_a_wall_and_a_jump_keeps_its_speed() {
    let scene = Scene::new().with(block(-500.0, -9.0, 500.0, 0.0).with_conveyor(30.0));
    scene.play((0.0, 0.0), "60").rests_at(30.0, 0.0);
    scene.play((0.0, 0.0), "60 jump").rests_at(30.0, 0.0);
    let stopped = scene.with(block(20.0, 0.0, 30.0, 50.0)).play((0.0, 0.0), "60");
    stopped.rests_at(14.0, 0.0);
    assert!(!stopped.hero.is_pushing());
}

#[test]
fn input_acts_on_exactly_the_tick_that_it_is_given() {
    let run = Scene::floor().play((0.0, 0.0), "2; 1 right; 2; 1 jump; 1");
    let moved: Vec<bool> =
        run.ticks.windows(2).map(|pair| pair[0].position().x != pair[1].position().x).collect();
    assert_eq!(moved, [false, false, true, false, false, false, false]);
    assert_eq!(run.ticks_of("jumped"), [6]);
    assert_eq!((run.ticks[6].held(), run.ticks[7].held()), (Buttons::JUMP, Buttons::empty()));
}

#[test]
fn a_jump_hold_has_a_time_limit_and_cannot_be_resumed() {
    let scene = Scene::floor().preset("flatredball");
    let height = |script: &str| scene.play((0.0, 0.0), script).highest();
    assert_eq!(height("12 jump; 60"), height("72 jump"));
    assert_eq!(height("3 jump; 1; 60 jump"), height("3 jump; 60"));
    assert!(height("3 jump; 60") < height("72 jump") - 20.0);
}

#[test]
fn the_game_can_abort_a_jump_and_a_lower_fall_cap_comes_in_gently() {
    let mut run = Scene::floor().preset("flatredball").play((0.0, 0.0), "3 jump");
    let height = run.y();
    run.hero.set_velocity(Vec2::ZERO).unwrap();
    assert_eq!(run.play("20 jump").highest(), height);

    let falling = Scene::new()
        .set("air.max_fall_speed", 100)
        .set("air.cap_ease", 1200)
        .moving_at(0.0, -600.0)
        .play((0.0, 0.0), "40");
    assert!(
        falling
            .ticks
            .windows(2)
            .all(|pair| pair[1].velocity().y - pair[0].velocity().y <= 20.0 + 1e-9)
    );
    assert_eq!(falling.hero.velocity().y, -100.0);
}
