//! Crates, and pushing them.

use surefoot::*;

use crate::scene::*;

fn crate_at(left: f64, bottom: f64) -> Object {
    Object::new(Role::Crate, rect(left, bottom, left + 16.0, bottom + 16.0))
}

#[test]
fn crates_fall_stack_and_then_keep_still() {
    let scene = Scene::floor()
        .with(crate_at(52.0, 90.0))
        .with(crate_at(50.0, 30.0))
        .with(crate_at(47.0, 130.0));
    let mut run = scene.play((0.0, 0.0), "90");
    let offsets = |run: &Run| [1, 2, 3].map(|place| run.offset(place));
    assert_eq!(offsets(&run), [vec2(0.0, -74.0), vec2(0.0, -30.0), vec2(0.0, -98.0)]);
    assert_eq!(offsets(&run), offsets(run.play("100")));
}

#[test]
fn a_crate_is_pushed_at_a_steady_speed_with_its_stack_up_to_a_wall() {
    let scene = Scene::floor()
        .with(crate_at(32.0, 0.0))
        .with(crate_at(42.0, 16.0))
        .with(block(128.0, 0.0, 160.0, 64.0));
    let mut run = scene.able(Abilities::PUSH).play((0.0, 0.0), "50 right");
    run.always(|tick, hero| {
        tick < 17.0
            || (hero.state() == StateId::PUSH
                && hero.is_pushing()
                && (hero.velocity().x - 60.0).abs() < 1e-6)
    });
    assert_eq!(run.offset(1), run.offset(2));
    run.play("100 right").rests_at(106.0, 0.0);
    assert_eq!(run.offset(2), vec2(70.0, 0.0));
}

#[test]
fn a_crate_is_pushed_with_a_conveyor_and_against_it() {
    for belt in [40.0, -40.0] {
        let scene = Scene::new()
            .with(block(-500.0, -9.0, 500.0, 0.0).with_conveyor(belt))
            .with(crate_at(20.0, 0.0));
        let run = scene.able(Abilities::PUSH).play((0.0, 0.0), "60 right");
        assert_eq!(run.state(), "push");
        near(run.x() - run.ticks[30].position().x, (60.0 + belt) / 2.0, 1e-6);
        near(run.hero.velocity().x, 60.0 + belt, 1e-6);
    }
}

#[test]
fn without_the_ability_a_crate_is_a_wall_and_a_floor() {
    let scene = Scene::floor().with(crate_at(32.0, 0.0));
    scene.play((0.0, 0.0), "60 right").rests_at(26.0, 0.0);
    scene.play((40.0, 50.0), "60").rests_at(40.0, 16.0);
}

#[test]
fn a_crate_is_pushed_over_a_hill_and_does_not_slide_on_it() {
    let scene = Scene::floor()
        .with(crate_at(20.0, 0.0))
        .with(polygon([(50.0, 0.0), (110.0, 30.0), (170.0, 0.0)]))
        .able(Abilities::PUSH);
    let mut run = scene.play((0.0, 0.0), "60 right; 5");
    let halfway = run.offset(1);
    assert!(halfway.y > 10.0);
    assert_eq!(run.play("100").offset(1), halfway);
    run.play("200 right").stays_grounded();
    assert!(run.offset(1).x > 200.0 && run.offset(1).y.abs() < 1e-6, "{:?}", run.offset(1));
}

#[test]
fn a_stack_with_a_rider_rides_a_platform_and_a_conveyor() {
    for (base, by) in [
        (going(block(-50.0, -9.0, 50.0, 0.0), (80.0, 120.0), 1.0), (80.0, 120.0)),
        (block(-50.0, -9.0, 500.0, 0.0).with_conveyor(60.0), (60.0, 0.0)),
    ] {
        let mut run = Scene::new()
            .with(crate_at(0.0, 16.0))
            .with(crate_at(0.0, 0.0))
            .with(base)
            .play((8.0, 32.0), "60");
        run.rests_at(8.0 + by.0, 32.0 + by.1);
        run.play("90").stays_grounded();
        assert!(
            (run.offset(0) - run.offset(1)).length() < 1e-6
                && (run.hero.position() - run.offset(0) - vec2(8.0, 32.0)).length() < 1e-6
        );
    }
}

#[test]
fn a_moving_solid_shoves_a_row_of_crates_whichever_was_added_first() {
    for lefts in [[20.0, 40.0], [40.0, 20.0]] {
        let ram = going(block(-20.0, 0.0, 0.0, 30.0), (100.0, 0.0), 2.0);
        let run = Scene::floor()
            .with(crate_at(lefts[0], 0.0))
            .with(crate_at(lefts[1], 0.0))
            .with(ram)
            .play((-200.0, 0.0), "125");
        let mut ends = [lefts[0] + run.offset(1).x, lefts[1] + run.offset(2).x];
        ends.sort_by(f64::total_cmp);
        near(ends[0], 100.0, 0.01);
        near(ends[1], 116.0, 0.01);
    }
}

#[test]
fn a_crate_falls_into_a_pit_of_exactly_its_width_when_dropped_or_pushed() {
    let pit = Scene::new()
        .with(block(-50.0, -40.0, 60.0, 0.0))
        .with(block(76.0, -40.0, 400.0, 0.0))
        .with(block(60.0, -40.0, 76.0, -16.0));
    assert_eq!(
        pit.clone().with(crate_at(60.0, 30.0)).play((0.0, 0.0), "60").offset(3),
        vec2(0.0, -46.0)
    );
    let run = pit.with(crate_at(20.3, 0.0)).able(Abilities::PUSH).play((0.0, 0.0), "150 right");
    assert!(
        (run.offset(3) - vec2(39.7, -16.0)).length() < 0.01 && run.x() > 150.0,
        "{:?}, {}",
        run.offset(3),
        run.x()
    );
}

#[test]
fn crates_fall_the_way_of_the_tunings_gravity() {
    let run = Scene::new()
        .with(crate_at(0.0, 0.0))
        .with(block(100.0, -99.0, 120.0, 99.0))
        .set("gravity.angle", 0)
        .play((0.0, 60.0), "60");
    assert_eq!(run.offset(0), vec2(84.0, 0.0));
}

#[test]
fn two_characters_pushing_against_each_other_hold_a_crate_still() {
    let mut run = Scene::floor().with(crate_at(0.0, 0.0)).able(Abilities::PUSH).start(-6.0, 0.0);
    let mut other = run.controller.spawn(&run.world, (22.0, 0.0)).unwrap();
    for _ in 0..30 {
        run.controller.advance(&mut run.world);
        let reports = [
            run.controller.step(&run.world, &mut run.hero, Buttons::RIGHT),
            run.controller.step(&run.world, &mut other, Buttons::LEFT),
        ];
        reports.iter().for_each(|report| run.world.apply(report));
    }
    assert_eq!((run.offset(1), other.state()), (Vec2::ZERO, StateId::PUSH));
}
