//! Running, sprinting, crouching, slopes, and what the game does to a character.

use crate::scene::*;
use crate::*;

#[test]
fn speeding_up_stopping_and_turning_take_their_times_at_every_tick_rate() {
    let scene = plain("").set("run.acceleration_time", 0.5).set("run.deceleration_time", 0.25);
    for rate in [20, 30, 60, 120, 240] {
        let scene = scene.set("run.turn_time", 0.1).at_rate(rate);
        scene.play_turned(&format!("{rate} right; {rate}")).ends("idle", 90.0 + 15.0, 0.0);
        scene.play(&format!("{rate} right; {rate} left")).ends("run", 90.0 + 6.0 - 78.0, 0.0);
    }
}

#[test]
fn velocity_power_makes_the_approach_exponential() {
    for rate in [30, 240] {
        let scene = plain("").set("run.acceleration_time", 1).set("run.velocity_power", 1);
        let run = scene.at_rate(rate).play(&format!("{rate} right"));
        near(run.end().velocity.x, 75.85, 0.01);
        near(run.end().at.x, 44.15, 0.01);
    }
}

#[test]
fn friction_adds_to_deceleration_and_a_stick_gives_part_of_the_speed() {
    let scene = plain("").set("run.deceleration_time", 1).set("run.friction", 120);
    near(scene.play("1 right").until("", |row| row.state == "idle").ticks(), 31.0, 1.0);
    plain("").play("60 stick=0.5,0").ends("run", 60.0, 0.0);
}

#[test]
fn sprinting_and_crawling_have_their_own_speeds_on_slopes_too() {
    let scene = plain("sprint crouch").with(hill(30.0)).at(0.0, 1010.0);
    for (held, state, speed) in [("sprint", "sprint", 180.0), ("down", "crouch_move", 60.0)] {
        let run = scene.play_turned(&format!("30; 60 right {held}"));
        assert_eq!(run.end().state, state);
        near((run.end().at - run.rows[30].at).length(), speed, 0.05);
    }
}

#[test]
fn a_crouch_lasts_until_there_is_room() {
    let scene = plain("crouch").with(block(32.0, 16.0, 96.0, 48.0));
    let run = scene.play_turned("60 down right; 20");
    run.ends("crouch_idle", 60.0, 0.0);
    assert_eq!(run.then("60 right").end().body.size, vec2(12.0, 24.0));
}

#[test]
fn a_narrow_crouch_stands_up_beside_a_wall() {
    let scene = plain("crouch").set("body.crouch", [6, 14]).with(block(32.0, 0.0, 64.0, 64.0));
    let run = scene.play_turned("60 down right; 5");
    near(run.rows[60].at.x, 29.0, 0.01);
    run.ends("idle", 26.0, 0.0);
}

#[test]
fn an_offset_moves_the_box_and_turning_never_buries_it() {
    let scene = plain("").set("body.stand_offset", [-3, 0]).with(block(32.0, 0.0, 64.0, 64.0));
    let run = scene.play("60 right");
    near(run.end().at.x, 29.0, 0.01);
    near(run.then("1 left").end().body.feet.x, 24.0, 0.01);
}

#[test]
fn slope_options_choose_level_speed_sliding_and_running_off() {
    let scene = plain("").with(hill(30.0)).at(0.0, 1010.0);
    near(scene.set("slope.speed_along", false).play_turned("30; 60 right").end().at.x, 120.0, 0.05);
    near(scene.play_turned("90").end().at.x, 0.0, 1e-9);
    near(scene.set("slope.idle_grip", false).play("90").end().velocity.length(), 620.0, 15.0);
    let slowed = scene.set("slope.stop_angle", 60).play("30; 5 right");
    near(slowed.end().velocity.length(), 60.0, 0.01);
    let crest = plain("").with(Object::solid(Shape::polygon([(20., 0.), (60., 20.), (100., 0.)])));
    assert_eq!(crest.play("60 right").count("landed"), 0);
    assert!(crest.set("slope.stick", false).play("60 right").count("landed") > 0);
}

#[test]
fn each_change_of_state_prints_as_a_log_line() {
    let run = plain("").play("2; 1 jump");
    let Some(Event::StateChanged(change)) = run.events().next() else { panic!("no change") };
    assert_eq!(change.to_string(), "tick 3: idle -> jump (jump pressed)");
}

#[test]
fn all_seven_gizmos_are_drawn_and_change_nothing() {
    let scene = preset("agile").with(block(16.0, 0.0, 96.0, 70.0));
    let script = "5 down; 45 right jump; 30 up";
    let run = scene.play(script);
    for &probe in Probe::ALL {
        let gizmo = run.gizmos.iter().find(|gizmo| gizmo.probe == probe);
        assert!(gizmo.is_some_and(|gizmo| gizmo.points().len() >= 2), "{probe:?}");
    }
    let Run { mut world, controller, mut hero, .. } = scene.begin();
    for input in script.parse::<Script>().unwrap().inputs() {
        controller.tick(&mut world, &mut hero, input);
    }
    assert_eq!(hero, run.hero);
}

#[test]
fn an_impulse_carries_even_a_character_that_stops_at_once() {
    let shove = |x: f64, y: f64| plain("").begin().order(|hero| hero.add_impulse((x, y)));
    shove(240.0, 0.0).then("60").ends("idle", 60.0, 0.0);
    let tossed = shove(0.0, 300.0).then("2; 5 jump; 60");
    assert_eq!((tossed.states().as_str(), tossed.count("jumped")), ("idle rise fall land idle", 0));
    near(tossed.height(), 50.0, 0.1);
}

#[test]
fn a_weak_force_drifts_and_one_that_matches_gravity_hovers() {
    for rate in [30, 240] {
        let blown = |scene: Scene, x: f64, y: f64| {
            scene.at_rate(rate).begin().order(|hero| hero.set_force((x, y))).then(&rate.to_string())
        };
        near(blown(plain(""), 200.0, 0.0).end().velocity.x, 50.0, 0.01);
        near(blown(plain("").at(0.0, 99.0), 0.0, 900.0).end().at.y, 99.0, 0.01);
        near(blown(preset("hedgehog").at(0.0, 999.0), 200.0, 0.0).end().at.x, 100.0, 0.01);
    }
}

#[test]
fn a_hit_takes_control_away_for_a_while() {
    let run = plain("").begin().order(|hero| hero.hurt((-100.0, 200.0))).then("18 right");
    near(run.end().at.x, -30.0, 0.01);
    assert_eq!(run.then("1 right").end().velocity.x, 120.0);
}

#[test]
fn dimensions_swap_unless_that_would_bury_the_character() {
    let scene = plain("dimension").with(block(32.0, 0.0, 48.0, 48.0).with_layers([0]));
    let run = scene.play_turned("30 right; 1 dimension; 7 right; 1 dimension; 30 right");
    assert_eq!((run.count("changed_layer"), run.count("swap_refused")), (1, 1));
    run.ends("run", 100.0, 0.0);
}

#[test]
fn a_preset_brings_its_keys_and_a_game_can_replace_them() {
    let press =
        |scene: &Scene, key: &str| scene.tuning.controls.input(|name| name == key).buttons();
    let scene = preset("parachute");
    assert_eq!((press(&scene, "W"), press(&scene, "Space")), (Buttons::JUMP, Buttons::GLIDE));
    assert_eq!(press(&scene.set("controls.jump", ["Q"]), "Q"), Buttons::JUMP);
    assert_eq!(press(&scene.set("controls.enabled", false), "W"), Buttons::empty());
}

#[test]
fn directions_follow_the_character_or_the_screen() {
    let scene = plain("").with(block(-900.0, 60.0, 900.0, 90.0));
    let flipped = |scene: Scene| {
        scene
            .play("10 right")
            .order(|hero| hero.set_gravity_direction(Some(Vec2::Y)))
            .then("50 right")
    };
    flipped(scene.clone()).ends("run", 120.0, 60.0);
    // Once it has been let go, right is the character's own right again.
    flipped(scene.clone()).then("1; 30 right").ends("run", 60.0, 60.0);
    flipped(scene.set("controls.screen_relative", true)).ends("run", 120.0, 60.0);
}

#[test]
fn a_character_is_small() {
    assert!(size_of::<Character>() <= 256, "{} bytes", size_of::<Character>());
}
