//! Solids and one-ways that move.

use surefoot::*;

use crate::scene::*;

fn both_kinds() -> [Object; 2] {
    [block(-200.0, -8.0, 200.0, 0.0), ledge(-200.0, 200.0, 0.0)]
}

#[test]
fn a_platform_carries_exactly_in_every_direction_with_no_lag() {
    for platform in both_kinds() {
        for by in [
            (120.0, 0.0),
            (0.0, 300.0),
            (0.0, -300.0),
            (-90.0, 70.0),
            (0.3, 0.0),
            (0.0, -0.3),
            (0.0, 0.3),
            (3000.0, 3000.0 / 6.0),
        ] {
            let mut run = Scene::new().with(going(platform.clone(), by, 1.0)).start(0.0, 0.0);
            for _ in 0..240 {
                run.play("1");
                assert!(
                    (run.hero.position() - run.offset(0)).length() < 1e-3,
                    "{by:?}: {:?}",
                    run.hero.position()
                );
            }
            run.stays_grounded();
            assert!(run.events.is_empty(), "{by:?}: {:?}", run.events);
        }
    }
}

#[test]
fn walking_on_a_rising_or_sinking_platform_is_like_walking_on_still_ground() {
    for platform in both_kinds() {
        for by in [(0.0, 200.0), (0.0, -200.0), (-50.0, 100.0)] {
            let run =
                Scene::new().with(going(platform.clone(), by, 1.0)).play((0.0, 0.0), "60 right");
            run.stays_grounded();
            run.rests_at(120.0 + by.0, by.1);
        }
    }
}

#[test]
fn a_moving_slope_carries_without_creep() {
    let slope = going(polygon([(-50.0, -30.0), (50.0, 30.0), (50.0, -30.0)]), (70.0, 90.0), 0.5);
    let mut run = Scene::new().with(slope).play((0.0, 3.6), "600");
    run.stays_grounded();
    run.play("30").rests_at(70.0, 93.6);
}

#[test]
fn a_path_pauses_eases_and_loops() {
    let offsets = |motion: Motion, ticks: [u32; 4]| {
        ticks.map(|ticks| {
            Scene::new()
                .with(block(0.0, 0.0, 9.0, 9.0).with_motion(motion.clone()))
                .play((-99.0, 0.0), &ticks.to_string())
                .offset(0)
        })
    };
    let check = |got: [Vec2; 4], wanted: [(f64, f64); 4]| {
        assert!(
            got.iter().zip(wanted).all(|(&got, wanted)| (got - wanted.into()).length() < 1e-9),
            "{got:?}"
        );
    };
    let line = Motion::path([(64.0, 0.0)], 1.0);
    check(
        offsets(line.clone().pausing(0.5), [60, 90, 120, 180]),
        [(64.0, 0.0), (64.0, 0.0), (32.0, 0.0), (0.0, 0.0)],
    );
    check(
        offsets(line.clone().eased(), [15, 30, 45, 105]),
        [(10.0, 0.0), (32.0, 0.0), (54.0, 0.0), (10.0, 0.0)],
    );
    check(
        offsets(line.with_head_start(0.5), [15, 30, 90, 120]),
        [(48.0, 0.0), (64.0, 0.0), (0.0, 0.0), (32.0, 0.0)],
    );
    let square = Motion::path([(10.0, 0.0), (10.0, 10.0), (0.0, 10.0)], 4.0).looping();
    check(offsets(square, [90, 180, 210, 270]), [(10.0, 5.0), (0.0, 10.0), (0.0, 5.0), (5.0, 0.0)]);
}

#[test]
fn a_jump_inherits_the_platforms_speed_by_a_setting() {
    let ferry = Scene::new().with(going(block(-200.0, -8.0, 200.0, 0.0), (600.0, 0.0), 6.0));
    ferry.play((0.0, 0.0), "10; 50 jump").rests_at(100.0, 0.0);
    near(
        ferry.set("platform.inherit", false).play((0.0, 0.0), "10; 50 jump").x(),
        100.0 - 100.0 * 2.0 / 3.0,
        2.0,
    );

    let lift = Scene::new().with(going(block(-20.0, -8.0, 20.0, 0.0), (0.0, 600.0), 6.0));
    near(lift.play((0.0, 0.0), "10; 1 jump").hero.velocity().y, 385.0, 1e-6);
    near(
        lift.set("platform.inherit", false).play((0.0, 0.0), "10; 1 jump").hero.velocity().y,
        285.0,
        1e-6,
    );
}

#[test]
fn a_wall_stops_the_rider_and_the_platform_goes_on_beneath() {
    for platform in both_kinds() {
        let scene = Scene::new()
            .with(going(platform, (900.0, 0.0), 9.0))
            .with(block(64.0, 0.0, 96.0, 64.0));
        let mut run = scene.play((0.0, 0.0), "120");
        run.rests_at(58.0, 0.0);
        assert!(run.play("60").y() < -10.0 && run.count("crushed") == 0);
    }
}

#[test]
fn a_solid_pushes_while_there_is_room_and_crushes_when_there_is_none() {
    let scene = Scene::floor().with(block(64.0, 0.0, 96.0, 64.0)).with(going(
        block(-64.0, 0.0, -32.0, 48.0),
        (96.0, 0.0),
        2.0,
    ));
    let run = scene.play((0.0, 0.0), "240");
    near(run.ticks[60].position().x, 22.0, 1e-6);
    assert_eq!(run.ticks_of("crushed"), [106]);
    run.always(|_, hero| hero.position().x < 58.001 && hero.position().y == 0.0);
    assert!(!run.hero.is_trapped());
}

#[test]
fn a_crusher_never_presses_the_body_through_the_floor_at_any_speed() {
    for seconds in [2.0, 0.2, 0.02] {
        let line = Object::solid(Shape::polyline([(-200.0, 0.0), (200.0, 0.0)]));
        let run = Scene::new()
            .with(line)
            .with(going(block(-64.0, 64.0, 64.0, 66.0), (0.0, -128.0), seconds))
            .play((0.0, 0.0), "120");
        assert!(run.count("crushed") > 0, "in {seconds} s");
        run.always(|_, hero| hero.position().y > -0.001);
    }
}

#[test]
fn a_crusher_that_stops_at_exactly_the_bodys_height_does_not_crush() {
    let run = Scene::floor()
        .with(going(block(-64.0, 64.0, 64.0, 96.0), (0.0, -40.0), 1.0))
        .play((0.0, 0.0), "120");
    assert_eq!(run.count("crushed"), 0);
}

#[test]
fn a_slanted_crusher_or_the_corner_of_one_squeezes_the_body_clear() {
    let wedge = polygon([(-100.0, 30.0), (100.0, 70.0), (-100.0, 70.0)]);
    let run = Scene::floor().with(going(wedge, (0.0, -40.0), 1.0)).play((0.0, 0.0), "60");
    run.rests_at(76.0, 0.0);
    let clipped = Scene::floor()
        .with(going(block(-64.0, 40.0, -2.0, 90.0), (0.0, -40.0), 1.0))
        .play((0.0, 0.0), "60");
    clipped.rests_at(4.0, 0.0);
    assert_eq!(run.count("crushed") + clipped.count("crushed"), 0);
}

#[test]
fn a_thin_fast_solid_pushes_instead_of_passing() {
    let blade =
        going(Object::solid(Shape::polyline([(-100.0, 0.0), (-100.0, 50.0)])), (1000.0, 0.0), 0.1);
    Scene::floor().with(blade).play((0.0, 0.0), "6").rests_at(906.0, 0.0);
}

#[test]
fn a_rising_solid_crushes_against_a_ceiling_and_a_rising_one_way_passes() {
    let [solid, one_way] = both_kinds().map(|platform| {
        Scene::new()
            .with(going(platform, (0.0, 100.0), 1.0))
            .with(block(-300.0, 60.0, 300.0, 200.0))
            .play((0.0, 0.0), "50")
    });
    assert_eq!((solid.count("crushed"), one_way.count("crushed")), (1, 0));
    [solid, one_way].iter().for_each(|run| assert!(run.highest() < 36.001));
}

#[test]
fn a_platform_that_drops_faster_than_the_fall_cap_leaves_the_body_behind() {
    let run = Scene::new()
        .with(going(block(-20.0, -8.0, 20.0, 0.0), (0.0, -900.0), 1.0))
        .play((0.0, 0.0), "10");
    assert!(!run.hero.is_grounded() && run.y() > -15.0);
}

#[test]
fn a_platform_that_rises_into_a_falling_body_is_landed_on() {
    for platform in both_kinds() {
        for seconds in [1.0, 0.1] {
            let mut run =
                Scene::new().with(going(platform.clone(), (0.0, 600.0), seconds)).start(0.0, 200.0);
            run.until("", Character::is_grounded);
            near(run.y(), run.offset(0).y, 1e-6);
        }
    }
}

#[test]
fn a_rising_platform_takes_the_body_off_the_floor_and_a_sinking_one_leaves_it_there() {
    let lift = going(ledge(-20.0, 20.0, -40.0), (0.0, 100.0), 1.0);
    let mut run = Scene::floor().with(lift).play((0.0, 0.0), "60");
    run.rests_at(0.0, 60.0);
    run.play("60").rests_at(0.0, 0.0);
    run.stays_grounded();
}

#[test]
fn a_driven_platform_carries_and_a_warped_one_does_not() {
    for platform in both_kinds() {
        let mut run = Scene::new().with(platform.with_motion(Motion::driven())).start(0.0, 0.0);
        let lift = run.handle(0);
        // Far enough in one tick to end above the head.
        run.world.place(lift, (5.0, 28.0), 0.0).unwrap();
        run.play("1").rests_at(5.0, 28.0);
        run.play("5").rests_at(5.0, 28.0);
        run.world.warp(lift, (5.0, 100.0), 0.0).unwrap();
        assert!(run.play("5").y() < 28.0);
    }
}

#[test]
fn a_turned_platform_collides_in_its_new_pose() {
    let mut run = Scene::floor()
        .with(block(20.0, 58.0, 140.0, 62.0).with_motion(Motion::driven()))
        .start(0.0, 0.0);
    run.world.place(run.handle(1), (0.0, 0.0), 90.0).unwrap();
    run.play("60 right").rests_at(72.0, 0.0);
}

#[test]
fn a_spinning_platform_carries_its_rider_round_until_it_is_too_steep() {
    for platform in both_kinds() {
        for (spin, start) in [(20.0, 100.0), (20.0, -100.0), (-45.0, 30.0)] {
            let scene =
                Scene::new().with(platform.clone().with_motion(Motion::default().spinning(spin)));
            let mut run = scene.play((start, 0.0), &format!("{}", (45.0 * 60.0 / spin).abs()));
            run.stays_grounded();
            near(run.hero.ground_angle().unwrap(), 45.0_f64.copysign(spin), 1e-6);
            let corner = run.hero.position() + Vec2::X * 6.0_f64.copysign(spin);
            near(corner.length(), (start + 6.0_f64.copysign(spin)).abs(), 4.0);
            assert!(run.play("30").ticks.iter().any(|hero| !hero.is_grounded()));
        }
    }
}

#[test]
fn a_body_that_follows_the_ground_turns_with_a_spinning_platform() {
    let platform = block(-200.0, -8.0, 200.0, 0.0).with_motion(Motion::default().spinning(20.0));
    let run = Scene::new().preset("speedster").with(platform).play((50.0, 0.0), "90");
    run.stays_grounded();
    near(run.hero.up().degrees(), 120.0, 0.01);
}

#[test]
fn hanging_grabbing_and_climbing_work_on_a_moving_wall() {
    for by in [(90.0, 0.0), (-90.0, 0.0), (0.0, 200.0), (40.0, -200.0)] {
        let scene = Scene::new()
            .with(going(block(6.0, -200.0, 60.0, 100.0), by, 1.0))
            .set("wall.stamina", 0);
        let scene = scene.able(
            Abilities::WALL_GRAB
                | Abilities::WALL_CLIMB
                | Abilities::LEDGE_HANG
                | Abilities::LEDGE_CLIMB,
        );
        let mut run = scene.play((0.0, 0.0), "2 right grab");
        let held = run.hero.position() - run.offset(0);
        assert!(
            (run.play("100 grab").hero.position() - run.offset(0) - held).length() < 1e-6,
            "{by:?}"
        );
        run.play("30 grab up");
        near(run.y() - run.offset(0).y, held.y + 30.0, 1e-6);
        run.until("grab up", Character::is_grounded);
        assert!(
            (run.hero.position() - run.offset(0) - vec2(12.0, 100.0)).length() < 0.03,
            "{by:?}: {:?}",
            run.hero.position() - run.offset(0)
        );

        let mut run = scene.start(0.0, if by.1 < 0.0 { 62.0 } else { 90.0 });
        run.until("right", |hero| hero.state() == StateId::LEDGE_HANG).play("150");
        assert!((run.hero.position() - run.offset(0) - vec2(0.0, 76.0)).length() < 1e-6, "{by:?}");
    }
}

#[test]
fn many_characters_share_a_world_across_threads() {
    let mut world =
        Scene::new().with(going(block(-200.0, -8.0, 200.0, 0.0), (60.0, 60.0), 1.0)).level.build();
    let controller = Controller::new(&Tuning::plain(), 60).unwrap();
    let mut crowd: Vec<Character> =
        (0..8).map(|place| controller.spawn(&world, (f64::from(place), 0.0)).unwrap()).collect();
    for _ in 0..60 {
        controller.advance(&mut world);
        let (world, controller) = (&world, &controller);
        std::thread::scope(|threads| {
            for half in crowd.chunks_mut(4) {
                threads.spawn(move || {
                    half.iter_mut().for_each(|one| drop(controller.step(world, one, Buttons::LEFT)))
                });
            }
        });
    }
    for (place, one) in (0..).zip(crowd) {
        assert!((one.position() - vec2(f64::from(place) - 60.0, 60.0)).length() < 1e-6);
    }
}
