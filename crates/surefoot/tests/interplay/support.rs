//! Motion is relative to what holds the character.

use crate::*;

/// Plays a level at rest and with everything at `velocity`, and compares the two paths.
#[track_caller]
fn plays_as_at_rest(scene: &Scene, level: &[Object], velocity: Vec2, script: &str) {
    let play = |velocity: Vec2| {
        let moving = level.iter().map(|object| at_speed(object.clone(), velocity.x, velocity.y));
        moving.fold(scene.clone(), Scene::with).play((0.0, 0.0), script)
    };
    let at_rest = play(Vec2::ZERO);
    play(velocity).always(|tick, hero| {
        let place = hero.position() - velocity * (tick / 60.0);
        place.distance(at_rest.ticks[tick as usize].position()) < 0.05
    });
}

#[test]
fn a_cabin_that_moves_sideways_plays_as_one_at_rest() {
    let cabin = [
        block(-200.0, -16.0, 60.0, 0.0),
        block(30.0, 0.0, 60.0, 70.0),
        ledge(-90.0, -30.0, 40.0),
        zone(Role::Ladder, -130.0, 0.0, -114.0, 60.0),
        zone(Role::Spring(vec2(0.0, 500.0)), -190.0, 0.0, -170.0, 4.0),
    ];
    for speed in [-300.0, 45.0, 200.0] {
        for script in [
            "3; 30 right; 40 jump; 30 right jump; 40 right up",
            "3; 20 right; 20 right grab up; 20 left jump; 30; 3 down jump; 30",
            "3; 52 left; 30 up; 20 left jump; 90 left",
        ] {
            plays_as_at_rest(&agile(), &cabin, vec2(speed, 0.0), script);
        }
    }
}

#[test]
fn a_jump_or_a_dash_on_a_rising_lift_is_the_one_from_the_ground() {
    for script in ["3; 22 jump", "3; 4 jump; 10", "3; 20 up dash"] {
        plays_as_at_rest(&agile(), &[block(-50.0, -8.0, 50.0, 0.0)], vec2(0.0, 400.0), script);
    }
}

#[test]
fn walking_off_the_front_of_a_platform_keeps_its_speed() {
    for speed in [60.0, 200.0] {
        let run = agile()
            .with(at_speed(block(-80.0, -8.0, 10.0, 0.0), speed, 0.0))
            .play((0.0, 0.0), "30 right");
        assert_eq!(run.count("landed"), 0);
        near(run.hero.velocity().x, 140.0 + speed, 0.01);
    }
}

#[test]
fn every_preset_drops_through_a_one_way_that_sinks_rises_or_slopes() {
    let slope = Object::one_way(Shape::polygon([
        (-900.0, -300.0),
        (900.0, 300.0),
        (900.0, 296.0),
        (-900.0, -304.0),
    ]));
    for preset in Tuning::preset_names() {
        for (one_way, rise) in [
            (ledge(-900.0, 900.0, 0.0), -120.0),
            (ledge(-900.0, 900.0, 0.0), 200.0),
            (slope.clone(), 0.0),
        ] {
            let mut run =
                Scene::new().preset(preset).with(at_speed(one_way, 0.0, rise)).start(0.0, 4.0);
            run.until("", Character::is_grounded).play("5");
            let landings = run.count("landed");
            assert_eq!(run.play("2 down jump; 90").count("landed"), landings, "{preset} at {rise}");
        }
    }
}

#[test]
fn a_swimmer_drops_through_a_one_way() {
    let pool = on_a_floor()
        .with(zone(Role::Water, -99.0, 0.0, 99.0, 200.0))
        .with(ledge(-50.0, 50.0, 64.0));
    pool.play((0.0, 64.0), "10 down; 2 down jump; 120 down").rests_at(0.0, 0.0);
}

#[test]
fn fixed_ground_wins_over_a_platform_that_passes_by() {
    let passing = at_speed(ledge(-80.0, -20.0, 0.0), 100.0, 0.0);
    on_a_floor().with(passing).play((0.0, 0.0), "120").is_still_from(0);
}

#[test]
fn a_rider_stays_on_its_platform_as_another_passes_by() {
    let scene = agile().with(at_speed(ledge(-80.0, -20.0, 0.0), 100.0, 0.0)).with(at_speed(
        ledge(-30.0, 30.0, 0.0),
        -10.0,
        0.0,
    ));
    scene.play((0.0, 0.0), "120").rests_at(-20.0, 0.0);
}

#[test]
fn a_lift_that_overtakes_a_jump_is_landed_on() {
    let run = on_a_floor()
        .with(at_speed(ledge(-60.0, 60.0, -60.0), 0.0, 500.0))
        .play((0.0, 0.0), "5; 40 jump");
    assert_eq!(run.count("landed"), 1);
    run.rests_at(0.0, -60.0 + 500.0 * 0.75);
}

#[test]
fn a_jump_from_a_moving_ladder_keeps_its_speed() {
    let ladder = at_speed(zone(Role::Ladder, -8.0, 0.0, 8.0, 160.0), 120.0, 0.0);
    near(
        agile().with(ladder).play((0.0, 20.0), "20 up; 10; 20 jump").hero.velocity().x,
        120.0,
        0.01,
    );
}

#[test]
fn a_slide_down_a_wall_ends_on_a_lift_that_sinks() {
    let scene = agile().with(block(6.0, -900.0, 40.0, 200.0)).with(at_speed(
        block(-40.0, -8.0, 6.0, 0.0),
        0.0,
        -20.0,
    ));
    assert_eq!(scene.play((0.0, 30.0), "180 right").count("landed"), 1);
}

#[test]
fn a_rising_ledge_is_caught() {
    let cliff = at_speed(block(6.0, -400.0, 90.0, 100.0), 0.0, 200.0);
    let scene = Scene::new().able(Abilities::LEDGE_HANG).with(cliff).moving_at(0.0, 200.0);
    assert_eq!(scene.play((0.0, 85.0), "30 right").state(), "ledge_hang");
}

#[test]
fn a_hold_ends_when_what_it_holds_is_gone() {
    for (held, state) in [
        ("right", StateId::LEDGE_HANG),
        ("right up", StateId::LEDGE_CLIMB),
        ("right grab", StateId::WALL_GRAB),
    ] {
        let mut run = agile().with(block(6.0, -200.0, 90.0, 100.0)).start(0.0, 90.0);
        run.until(held, |hero| hero.state() == state).play(&format!("2 {held}"));
        run.world.remove(run.handle(0)).unwrap();
        assert_eq!(run.play(&format!("3 {held}")).state(), "fall", "{held}");
    }
}

#[test]
fn a_fast_lift_snaps_no_farther_down_than_still_ground() {
    let deck = [block(-50.0, -8.0, 200.0, 0.0), block(-50.0, 0.0, 0.0, 7.0)];
    let lift = deck.into_iter().map(|it| at_speed(it, 0.0, 330.0)).fold(agile(), Scene::with);
    assert_eq!(lift.play((0.0, 7.0), "2; 30 right").count("landed"), 1);
}

#[test]
fn a_climber_follows_a_sinking_platform_down_in_one_climb() {
    let scene = Scene::new().preset("alpine").with(block(4.0, -200.0, 40.0, 200.0));
    let scene = scene.with(at_speed(block(-40.0, -8.0, 4.0, 0.0), 0.0, -20.0));
    assert!(changes_of_state(&scene.play((0.0, 0.0), "120 down grab")) <= 2);
}
