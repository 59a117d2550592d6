//! The dash.

use crate::scene::*;
use crate::*;

#[test]
fn it_goes_equally_far_in_eight_ways_or_toward_the_pointer() {
    let scene = plain("dash").at(0.0, 400.0);
    let ways = ["right", "right up", "up", "left up", "left", "left down", "down", "right down"];
    for (eighth, held) in (0..).zip(ways) {
        let want = Vec2::from_degrees(45.0 * f64::from(eighth)) * 60.0;
        scene.play_turned(&format!("12 dash {held}")).ends("dash", want.x, 400.0 + want.y);
    }
    scene.set("dash.aimed", true).play("12 dash left aim=3,-4").ends("dash", 36.0, 448.0);
}

#[test]
fn it_follows_its_curve_and_the_slope() {
    plain("dash").set("dash.curve", [[0, 0], [1, 1]]).play("12 dash").ends("dash", 30.0, 0.0);
    let run = plain("dash").with(hill(30.0)).at(0.0, 1010.0).play_turned("30; 12 dash left");
    near((run.end().at - run.rows[30].at).length(), 60.0, 0.01);
    assert!(run.end().grounded);
}

#[test]
fn charges_come_back_by_timer_or_on_the_ground() {
    let (scene, mashing) = (plain("dash").set("dash.charges", 2), "1 dash; 14;".repeat(4));
    assert_eq!(scene.play(&mashing).count("dashed"), 2);
    assert_eq!(scene.play(&format!("{mashing} 90; {mashing}")).count("dashed"), 4);
    let grounded = scene.set("dash.regen_time", 0).set("dash.regen_on_ground", true);
    assert_eq!(grounded.play(&mashing).count("dashed"), 4);
    assert_eq!(grounded.set("dash.cooldown", 0.2).play(&mashing).count("dashed"), 2);
    assert_eq!(grounded.at(0.0, 5e3).play(&mashing.repeat(3)).count("dashed"), 2);
}

#[test]
fn holding_does_not_repeat_it_and_going_up_does_not_turn_round() {
    let run = plain("dash").play("200 dash up");
    assert_eq!((run.count("dashed"), run.hero.facing()), (1, 1));
}

#[test]
fn an_interrupted_dash_is_not_free() {
    let scene = plain("dash wall_jump").with(block(20.0, 0.0, 40.0, 900.0)).at(0.0, 400.0);
    let run = scene.play_turned("5 dash; 1 jump; 3; 1 dash");
    assert_eq!((run.end().state, run.count("dashed")), ("wall_jump", 1));
}

#[test]
fn an_early_press_is_buffered() {
    let scene = plain("dash").set("dash.regen_time", 0.1);
    assert_eq!(scene.play("1 dash; 14; 9 dash").count("dashed"), 1);
    assert_eq!(scene.set("dash.buffer_time", 0.1).play("1 dash; 14; 9 dash").count("dashed"), 2);
}

#[test]
fn the_freeze_lets_the_way_be_chosen_and_the_hang_eases_it_out() {
    let scene = plain("dash").set("dash.freeze_time", 0.05).set("dash.hang_time", 0.2);
    let run = scene.play_turned("3 dash; 24 up");
    assert_eq!([3, 15, 27].map(|tick| run.rows[tick].velocity.y), [0.0, 300.0, 0.0]);
}

#[test]
fn it_slips_over_a_corner() {
    let scene = plain("dash").with(block(20.0, 0.0, 200.0, 103.0)).at(0.0, 100.0);
    scene.play("12 dash").ends("dash", 14.0, 100.0);
    scene.set("dash.corner_correction", 4).play_turned("12 dash").ends("dash", 60.0, 103.0);
}

#[test]
fn alpine_has_its_long_low_and_wall_jumps_out_of_a_dash() {
    let speed = |scene: Scene, script: &str| scene.play(script).end().velocity;
    near(speed(preset("alpine"), "6 right dash; 1 right jump").x, 260.0, 5.0);
    near(speed(preset("alpine"), "6 right down dash; 1 right jump").x, 325.0, 5.0);
    let wall = preset("alpine").with(block(5.0, 0.0, 40.0, 900.0));
    near((speed(wall, "8 up dash; 1 jump") - vec2(-170.0, 145.0)).length(), 0.0, 12.0);
}

#[test]
fn a_booster_ends_it_and_keeps_its_own_speed() {
    let booster = zone(Role::Booster(vec2(700.0, 0.0)), 20.0, 0.0, 21.0, 9.0);
    let run = plain("dash").with(booster).play("12 dash");
    near(run.end().velocity.x, 700.0, 0.01);
}

#[test]
fn with_momentum_it_is_level_in_a_jump_and_flies_on_off_a_ceiling() {
    let scene = preset("speedster").set("abilities.dash", true);
    assert_eq!(scene.play("5 jump; 5 dash").end().velocity, vec2(300.0, 0.0));
    let pipe = scene.with(arc(80.0, 0, 180)).at(-20.0, 0.0).going(700.0, 0.0);
    let run = pipe.begin().until("right", |row| row.at.y > 150.0).then("11 right dash");
    assert!(!run.end().grounded && run.end().velocity.x < -290.0, "{:?}", run.end());
}
