//! Grabbing, climbing, sliding down and jumping off walls.

use crate::scene::*;
use crate::*;

fn wall() -> Object {
    block(6.0, 200.0, 40.0, 900.0).with_id(7)
}

fn climber() -> Scene {
    plain("wall_grab wall_climb wall_slide wall_jump").at(0.0, 500.0)
}

#[test]
fn it_slides_only_while_pressing_in_and_reports_the_wall() {
    let run = climber().with(wall()).play_turned("30; 30 right; 10");
    assert_eq!(run.states(), "fall wall_slide fall");
    assert_eq!((run.rows[60].velocity.y, &run.rows[60].touched[..]), (-60.0, &[7][..]));
}

#[test]
fn a_fast_fall_eases_into_the_slide() {
    let run = climber().with(wall()).set("wall.slide_ease_time", 0.3).play("20; 18 right");
    assert!(run.rows[21].velocity.y < -250.0);
    near(run.end().velocity.y, -72.0, 1.0);
}

#[test]
fn it_holds_until_let_go_or_spent_and_the_ground_restores_it() {
    assert_eq!(climber().with(wall()).play_turned("9 grab; 9").states(), "fall wall_grab fall");
    let scene = climber().with(block(6.0, 0.0, 40.0, 900.0)).at(0.0, 50.0);
    let run = scene.play("140 grab");
    assert_eq!((run.ticks_in("wall_grab"), run.end().state), (120, "wall_slide"));
    assert_eq!(run.then("60; 9 jump; 9 grab").end().state, "wall_grab");
}

#[test]
fn it_climbs_within_the_walls_extent() {
    let scene = climber().with(wall()).set("wall.stamina", 0);
    scene.play_turned("60 grab up; 30 grab down").ends("wall_climb", 0.0, 530.0);
    near(scene.play("600 grab up").end().at.y, 895.0, 1.0);
    near(scene.play("600 grab down").end().at.y, 181.0, 1.0);
}

#[test]
fn it_climbs_and_slides_on_a_wall_that_leans() {
    for lean in [-60.0, 60.0] {
        let shape = Shape::polygon([(8.0 - lean, 0.), (200., 0.), (200., 1e3), (8.0 + lean, 1e3)]);
        let run = climber().with(Object::solid(shape)).play("9 right; 60 grab up; 90 right");
        near(run.rows[69].at.y - run.rows[9].at.y, 60.0, 1.5);
        assert!(run.rows[80..].iter().all(|row| row.state == "wall_slide"), "{}", run.states());
    }
}

#[test]
fn a_moving_wall_carries_whoever_holds_it() {
    for velocity in [vec2(10.0, 30.0), vec2(-40.0, -30.0), vec2(0.0, 80.0)] {
        let run = climber().with_moving(wall(), velocity).play_turned("5 grab; 60 grab up");
        let moved = run.end().at - run.rows[5].at;
        near((moved - velocity - vec2(0.0, 60.0)).length(), 0.0, 0.05);
    }
}

#[test]
fn a_wall_jump_works_behind_unless_it_must_be_faced() {
    let (scene, script) = (climber().with(block(-40.0, 0.0, -6.0, 900.0)), "1 jump");
    assert_eq!(scene.play_turned(script).jumps(), [JumpKind::Wall]);
    assert_eq!(scene.set("wall_jump.both_sides", false).play(script).jumps(), []);
}

#[test]
fn it_is_forced_outward_and_then_steering_comes_back() {
    let scene = climber().with(wall()).set("wall_jump.force_time", 0.1);
    let run = scene.play_turned("18 right jump");
    assert_eq!([6, 12, 18].map(|tick| run.rows[tick].velocity.x), [-150.0, -15.0, 120.0]);
}

#[test]
fn a_wall_jump_uses_up_the_press_and_obeys_its_cooldown() {
    let chimney = climber().with(wall()).with(block(-40.0, 200.0, -7.0, 900.0));
    assert_eq!(chimney.play("20 jump").count("jumped"), 1);
    let mashing = "1 jump; 1;".repeat(10);
    assert_eq!(chimney.play(&mashing).count("jumped"), 10);
    assert_eq!(chimney.set("wall_jump.cooldown", 0.2).play(&mashing).count("jumped"), 2);
}

#[test]
fn wall_coyote_time_forgives_turning_away_first() {
    let (scene, script) = (climber().with(wall()), "9 right; 4 left; 1 left jump; 1; 1 jump");
    assert_eq!(scene.play(script).count("jumped"), 0);
    assert_eq!(scene.set("wall_jump.coyote_time", 0.1).play_turned(script).count("jumped"), 1);
}

#[test]
fn surfaces_and_probes_decide_what_is_a_wall() {
    let script = "9 right grab; 1 jump";
    let glass = climber().with(wall().with_tag(tag("glass"))).set("surfaces.not_wall", ["glass"]);
    let short = climber().with(block(6.0, 515.0, 40.0, 900.0)).set("probe.wall_hits", 3);
    let far = climber().with(wall()).at(-3.0, 500.0).set("air.control", false);
    assert_eq!(far.set("probe.wall_reach", 4).play(script).states(), "fall wall_grab wall_jump");
    for scene in [glass, short, far, climber().with(wall().with_grab(false))] {
        assert_eq!(scene.play(script).states(), "fall");
    }
}

#[test]
fn agile_keeps_a_whole_jump_with_grab_held_and_mashing_stays_on_the_wall() {
    let scene = preset("agile").with(block(6.0, 0.0, 40.0, 900.0));
    let run = scene.play("40 jump grab");
    assert_eq!(run.end().state, "wall_grab");
    near(run.end().at.y, 56.0, 0.1);
    let run = run.then(&"1 grab; 4 grab jump stick=-0.1,-1;".repeat(3));
    assert_eq!(run.jumps()[1..], [JumpKind::Climb; 3]);
}

#[test]
fn pressing_away_just_after_a_climbing_jump_refunds_it() {
    let scene = preset("alpine").with(block(4.0, 0.0, 40.0, 900.0)).at(0.0, 400.0);
    let run = scene.play("2 grab; 3 grab jump; 1 left jump");
    assert!(run.hero.stamina_used() < 0.1 && run.end().velocity.x < -120.0);
}

#[test]
fn one_tuning_runs_a_loop_jumps_dashes_wall_jumps_and_glides() {
    let mut scene = preset("speedster").with_loop(96.0).with(block(500.0, 0.0, 540.0, 900.0));
    scene.tuning.abilities |= Abilities::DASH | Abilities::WALL_JUMP | Abilities::GLIDE;
    let run =
        scene.at(-150.0, 0.0).going(600.0, 0.0).begin().until("right", |row| row.at.x > 330.0);
    assert!(run.height() > 186.0 && run.rows.iter().all(landed));
    let run = run.then("12 right jump; 12 right dash").until("right", |row| row.at.x > 490.0);
    let run = run.then("15 jump; 30 glide");
    assert_eq!(run.states(), "idle run jump dash fall wall_jump glide");
}

#[test]
fn a_slide_stays_on_a_wall_that_moves_and_a_jump_takes_its_speed() {
    let scene = climber().with_moving(wall(), (-40.0, 30.0));
    let run = scene.play_turned("30 right; 1 jump");
    assert_eq!(run.states(), "fall wall_slide wall_jump");
    near((run.rows[30].velocity - vec2(-40.0, -30.0)).length(), 0.0, 0.01);
    near((run.end().velocity - vec2(-177.5, 315.0)).length(), 0.0, 0.01);
}

#[test]
fn a_ladder_is_climbed_to_its_top_or_jumped_off() {
    let scene = plain("ladder").with(zone(Role::Ladder, -8.0, 0.0, 8.0, 64.0));
    scene.play("90 up").ends("idle", 0.0, 64.0);
    scene.play_turned("30 up stick=0.1,0; 30").ends("ladder", 0.0, 30.0);
    assert_eq!(scene.play("30 up; 9 up jump").jumps(), [JumpKind::Ladder]);
}
