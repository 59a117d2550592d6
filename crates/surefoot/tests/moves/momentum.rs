//! Following the ground, rolling, obstacle modes and gravity zones.

use crate::scene::*;
use crate::*;

#[test]
fn too_slow_on_a_steep_slope_it_slips_and_loses_control() {
    for scene in [preset("speedster"), plain("").set("momentum.follow_ground", true)] {
        let scene = scene.set("run.speed", 100).with(hill(60.0)).at(0.0, 1030.0);
        let run = scene.begin().until("", landed).then("25 right");
        assert!(run.end().grounded && run.hero.ground_speed() < -200.0, "{:?}", run.end());
    }
}

#[test]
fn too_slow_on_a_wall_it_falls_off_with_the_velocity_that_it_had() {
    let scene = preset("speedster").with_loop(96.0).at(-10.0, 0.0).going(400.0, 0.0);
    let run = scene.begin().until("", |row| !row.grounded);
    near((run.end().velocity - run.rows[run.rows.len() - 2].velocity).length(), 0.0, 20.0);
    assert!(run.end().velocity.y > 100.0);
}

#[test]
fn off_a_quarter_pipe_the_body_eases_upright() {
    let scene = preset("speedster").with(arc(64.0, 0, 90)).at(-20.0, 0.0).going(700.0, 0.0);
    let run = scene.begin().until("", |row| !row.grounded);
    let before = run.hero.up().degrees();
    let run = run.then("16");
    near(before - run.hero.up().degrees(), 45.0, 0.01);
    assert_eq!(run.then("20").hero.up(), Vec2::Y);
}

#[test]
fn a_steep_ceiling_is_caught_and_a_flat_one_is_not() {
    let scene = preset("speedster").with(arc(96.0, 90, 270)).going(0.0, 600.0);
    assert_eq!(scene.at(80.0, 40.0).play("12").count("landed"), 1);
    assert_eq!(scene.at(80.0, 40.0).set("momentum.catch_angle", 90).play("12").count("landed"), 0);
    let flat = scene.at(0.0, 40.0).play("20");
    assert_eq!((flat.count("landed"), flat.count("head_bump")), (0, 1));
}

#[test]
fn a_jump_leaves_along_the_grounds_normal() {
    let run = preset("speedster").with(hill(20.0)).at(0.0, 1006.0).play_turned("30; 1 jump");
    near(run.end().velocity.degrees(), 110.0, 1.0);
}

#[test]
fn a_roll_fits_a_low_tunnel_and_a_jump_out_of_it_is_not_steered() {
    let scene = preset("speedster").going(360.0, 0.0);
    let run = scene.with(block(60.0, 30.0, 200.0, 99.0)).play_turned("2 down; 60");
    assert!(run.end().at.x > 300.0 && run.end().state == "roll");
    assert!(scene.play("2 down; 9 jump left").end().velocity.x > 350.0);
    assert!(scene.play("2; 9 jump left").end().velocity.x < 310.0);
}

#[test]
fn taps_charge_a_spin_dash_and_waiting_fades_it() {
    let launch = |taps: usize, wait: u32| {
        let script = format!("{} {wait} down; 1", "1 down jump; 1 down;".repeat(taps));
        preset("speedster").play_turned(&script).end().velocity.x
    };
    near(launch(1, 0), 480.0, 2.0);
    near(launch(9, 0), 720.0, 10.0);
    near(launch(9, 200), 480.0, 2.0);
}

#[test]
fn obstacle_modes_and_tags_choose_what_blocks_and_what_holds() {
    let with = |role| plain("").with(zone(role, 64.0, 0.0, 96.0, 48.0).with_tag(tag("odd")));
    let tagged = |key| with(Role::Solid).set(key, ["odd"]);
    for (scene, blocks, holds) in [
        (with(Role::Solid), true, true),
        (with(Role::Wall), true, false),
        (with(Role::Floor), false, true),
        (tagged("surfaces.not_ground"), true, false),
        (tagged("surfaces.passable"), false, false),
    ] {
        assert_eq!(scene.play_turned("60 right").end().at.x < 60.0, blocks);
        let dropped = scene.at(80.0, 80.0).play("60");
        assert_eq!(dropped.rows.iter().any(|row| row.grounded && row.at.y > 40.0), holds);
    }
}

#[test]
fn a_gravity_zone_turns_the_body_and_its_jump() {
    let scene = plain("").with(zone(Role::Gravity(Vec2::X), -99.0, 50.0, 99.0, 400.0));
    let run = scene.with(block(60.0, 0.0, 99.0, 400.0)).at(0.0, 200.0).play("60; 20 jump");
    assert_eq!(run.hero.up(), -Vec2::X);
    near(run.end().at.x, 10.0, 0.01);
}

#[test]
fn a_planet_is_run_round_with_either_policy_for_up() {
    let centre = vec2(0.0, 600.0);
    let well =
        Object::new(Role::GravityWell { centre, strength: 1.0 }, Shape::circle(centre, 300., 16));
    for (name, screen) in [("agile", false), ("agile", true), ("speedster", false)] {
        let scene =
            preset(name).with(Object::solid(Shape::circle(centre, 80.0, 48))).with(well.clone());
        let run =
            scene.set("controls.screen_relative", screen).at(0.0, 682.0).play("20; 260 right");
        let turn = |pair: &[Row]| (pair[1].at - centre).cross(pair[0].at - centre) / 6400.0;
        assert!(run.rows.windows(2).map(turn).sum::<f64>() > 6.3, "{name}");
        assert!(run.rows[20..].iter().all(landed), "{name}: {}", run.states());
        assert_eq!(run.then("200; 1 jump").until("jump", landed).count("jumped"), 1);
    }
}
