//! Jumps, ceilings and the parachute.

use crate::JumpKind::*;
use crate::scene::*;

#[test]
fn arcs_agree_across_tick_rates() {
    let scene = preset("agile").set("jump.min_time", 0);
    let at = |rate| scene.at_rate(rate).play(&format!("{} right jump", rate * 6 / 10)).end().at;
    for rate in [20, 30, 120, 240] {
        near((at(rate) - at(60)).length(), 0.0, 0.01);
    }
}

#[test]
fn a_jump_is_given_by_height_and_by_time_or_distance() {
    let scene = plain("").set("jump.height", 80).set("air.fall_gravity", 2);
    let far = scene.set("jump.distance", 100).begin().until("right jump", landed);
    near(far.height(), 80.0, 0.1);
    near(far.end().at.x, 100.0, 2.01);
    near(scene.set("jump.time_to_apex", 0.25).play_turned("15 jump").end().at.y, 80.0, 0.01);
}

#[test]
fn letting_go_cuts_the_jump_between_its_least_time_and_its_end() {
    let scene = plain("").set("jump.variable_height", true);
    let height = |scene: Scene, held: u32| scene.play(&format!("{held} jump; 40")).height();
    near(height(scene.clone(), 2), 15.06, 0.1);
    near(height(scene.set("jump.cut_speed", 0), 2), 9.5, 0.1);
    near(height(scene.set("jump.min_time", 0.1), 1), height(scene.clone(), 6), 1e-9);
    near(height(scene.set("jump.end_speed", 250), 6), 50.0, 0.1);
    near(height(scene.set("jump.takeoff_time", 0.1), 7), 50.0, 0.1);
}

#[test]
fn a_fixed_height_is_the_same_with_a_light_apex() {
    for script in ["1 jump; 60", "60 jump"] {
        near(plain("").set("air.apex_gravity", 0.3).play(script).height(), 50.0, 0.1);
    }
}

#[test]
fn coyote_time_gives_one_jump_and_never_a_second() {
    let scene = plain("").with(block(-64.0, 0.0, 0.5, 400.0)).at(0.0, 400.0);
    let off = |scene: &Scene| scene.begin().until("right", |row| !row.grounded);
    let mashing = "1 jump; 1; ".repeat(6);
    assert_eq!(off(&scene).then("5").then(&mashing).jumps(), [Coyote]);
    assert_eq!(off(&scene).then("6").then(&mashing).jumps(), []);
    assert_eq!(scene.play(&mashing).jumps(), [Ground]);
    assert_eq!(off(&scene.set("jump.count", 2)).then(&mashing).jumps(), [Coyote, Air]);
    assert_eq!(off(&scene.set("jump.count", 2)).then("9").then(&mashing).jumps(), [Air]);
}

#[test]
fn an_early_press_waits_for_the_ground_and_for_the_cooldown() {
    let scene = plain("").at(0.0, 50.0);
    assert_eq!(scene.play_turned("16; 20 jump").jumps(), [Ground]);
    assert_eq!(scene.play("10; 20 jump").jumps(), []);
    let eager = plain("").set("jump.count", 9).set("jump.cooldown", 0.2);
    assert_eq!(eager.play(&"1 jump; 1;".repeat(15)).jumps(), [Ground, Air, Air]);
}

#[test]
fn the_fall_has_a_cap_and_down_raises_it() {
    let run = preset("agile").at(0.0, 2000.0).play_turned("40; 20 down; 20");
    assert_eq!([40, 60, 80].map(|tick| run.rows[tick].velocity.y), [-380.0, -520.0, -380.0]);
}

#[test]
fn without_air_control_a_jump_keeps_its_speed() {
    near(plain("").set("air.control", false).play("1 right; 30 jump left").end().at.x, 62.0, 0.01);
}

#[test]
fn a_ceiling_stops_bounces_or_holds_and_is_never_passed() {
    let scene = plain("").with(block(-99.0, 48.0, 99.0, 49.0));
    let bump = |factor: f64| scene.set("air.ceiling_bounce", factor).play_turned("90 jump");
    let held = |factor: f64| bump(factor).rows.iter().filter(|row| row.at.y > 23.99).count();
    assert_eq!(bump(0.0).rows[6].velocity.y, 0.0);
    near(bump(-0.5).rows[6].velocity.y, -105.0, 0.01);
    assert!(held(0.0) < held(0.5) && held(0.5) < held(1.0) && held(1.0) < held(3.0));
    for factor in [-1.0, 0.0, 0.5, 1.0, 10.0] {
        near(bump(factor).height(), 24.0, 0.01);
        assert_eq!(bump(factor).count("head_bump"), 1);
    }
}

#[test]
fn a_jump_slips_round_a_ceilings_corner() {
    let scene = plain("").set("jump.corner_correction", 4).with(block(0.0, 48.0, 64.0, 64.0));
    scene.at(-3.0, 0.0).play_turned("60 jump").ends("idle", -6.0, 0.0);
    near(scene.at(-1.0, 0.0).play("60 jump").height(), 24.0, 0.01);
}

#[test]
fn speed_lost_to_a_wall_comes_back_if_the_way_clears_in_time() {
    let scene = plain("").set("air.acceleration_time", 2).with(block(12.0, 0.0, 300.0, 22.0));
    let speed = |scene: Scene| scene.play("1 right; 12 right jump").end().velocity.x;
    assert_eq!(speed(scene.set("run.wall_memory_time", 0.1)), 120.0);
    assert!(speed(scene) < 15.0);
}

#[test]
fn the_parachute_opens_without_a_jump_and_once_between_landings() {
    let scene = plain("glide").at(0.0, 600.0);
    let script = "20; 60 glide; 5; 10 glide";
    let run = scene.play_turned(script);
    near(run.rows[20].at.y - run.rows[80].at.y, 22.5, 0.01);
    assert_eq!(run.states(), "fall glide fall");
    assert_eq!(run.until("", landed).then("9 jump; 1 glide").end().state, "glide");
    assert_eq!(scene.set("glide.reopen", true).play(script).states(), "fall glide fall glide");
}

#[test]
fn a_parachute_held_from_the_ground_waits_for_the_top_and_closes_on_landing() {
    let run = plain("glide").play("150 jump glide");
    near(run.height(), 50.0, 0.1);
    assert_eq!(run.states(), "idle jump glide land idle");
}
