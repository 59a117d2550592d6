//! Hanging from ledges and climbing onto them.

use crate::scene::*;
use crate::*;

fn cliff() -> Object {
    block(6.0, 0.0, 200.0, 160.0)
}

fn faller() -> Scene {
    plain("ledge_hang ledge_climb").at(0.0, 155.0)
}

#[test]
fn it_hangs_then_climbs_drops_or_jumps() {
    let scene = faller().with(cliff());
    scene.play_turned("20 right; 20").ends("ledge_hang", 0.0, 136.0);
    scene.play_turned("20 right; 1 up; 40").ends("idle", 12.0, 160.0);
    scene.play_turned("20 right; 1 right down; 60 right").ends("run", 0.0, 0.0);
    scene.set("ledge.auto_climb", true).play("20 right; 40").ends("idle", 12.0, 160.0);
    assert_eq!(scene.play("20 right; 9 jump").jumps(), [JumpKind::Ledge]);
}

#[test]
fn no_fall_is_too_fast_to_catch_it() {
    for speed in [100.0, 600.0, 5000.0] {
        let scene = faller().with(cliff()).set("air.max_fall_speed", speed).going(0.0, -speed);
        scene.play("20 right").ends("ledge_hang", 0.0, 136.0);
    }
}

#[test]
fn offsets_and_bodies_place_the_hang_and_the_climb() {
    let scene = faller().with(cliff()).set("ledge.hang_offset", [2, 5]).set("body.ledge", [8, 16]);
    let scene = scene.set("ledge.climb_offset", 10);
    scene.play_turned("30 right").ends("ledge_hang", 0.0, 149.0);
    scene.play_turned("30 right; 1 up; 40").ends("idle", 16.0, 160.0);
}

#[test]
fn it_never_climbs_into_a_solid() {
    for roof in [block(6.0, 176.0, 99.0, 200.0), block(-50.0, 170.0, 4.0, 200.0)] {
        let run = faller().with(cliff()).with(roof).at(0.0, 140.0).play("20 right; 60 up");
        run.ends("ledge_hang", 0.0, 136.0);
    }
}

#[test]
fn it_climbs_onto_a_slope() {
    for far in [120.0, 200.0] {
        let shape = Shape::polygon([(6.0, 0.0), (86.0, 0.0), (86.0, far), (6.0, 160.0)]);
        let run = faller().with(Object::solid(shape)).play_turned("20 right; 1 up; 40");
        assert_eq!(run.states(), "fall ledge_hang ledge_climb idle");
        near(run.end().at.x, 12.0, 0.1);
    }
}

#[test]
fn a_moving_ledge_carries_the_hang_and_the_climb() {
    for velocity in [vec2(30.0, 0.0), vec2(-30.0, 40.0), vec2(20.0, -40.0)] {
        let run = faller().with_moving(cliff(), velocity).play_turned("30 right; 1 up; 29");
        run.ends("idle", 12.0 + velocity.x, 160.0 + velocity.y);
    }
}

#[test]
fn a_climb_up_a_wall_tops_out_and_a_hang_can_be_climbed_down_from() {
    let scene = preset("agile").with(cliff());
    scene.at(0.0, 100.0).play_turned("70 grab up; 9").ends("idle", 12.0, 160.0);
    let run = scene.at(0.0, 150.0).play("30 right; 9 grab down");
    assert!(run.states().ends_with("ledge_hang wall_climb"), "{}", run.states());
}

#[test]
fn a_teleport_ends_a_climb() {
    let run = faller().with(cliff()).play("20 right; 3 up");
    assert_eq!(run.order(|hero| hero.teleport((-99.0, 99.0))).then("1").end().state, "fall");
}

#[test]
fn no_wall_or_ledge_move_steals_a_jump_that_would_have_cleared() {
    let holds = Abilities::LEDGE_HANG | Abilities::WALL_GRAB | Abilities::WALL_SLIDE;
    let mut cleared = 0;
    for (gap, height) in (0..24).flat_map(|gap| [16, 32, 48, 55].map(|height| (gap, height))) {
        let mut scene =
            preset("agile").with(block(6.0 + 4.0 * f64::from(gap), 0., 900., height.into()));
        let with = scene.play("60 right jump grab");
        scene.tuning.abilities -= holds;
        let without = scene.play("60 right jump grab");
        if without.end().at.y > 1.0 {
            cleared += 1;
            assert_eq!(with.end().at, without.end().at, "{gap}, {height}: {}", with.states());
        }
    }
    assert!(cleared > 50);
}

#[test]
fn a_ledge_that_rises_fast_is_not_missed() {
    for start in 0..12 {
        let scene = faller().with_moving(cliff(), (0.0, 480.0)).at(0.0, 150.0 + f64::from(start));
        scene.play("30 right").ends("ledge_hang", 0.0, 136.0 + 240.0);
    }
}

#[test]
fn a_climb_ends_in_the_same_place_at_every_tick_rate() {
    for rate in [20, 30, 144, 240] {
        let scene = faller().with(cliff()).at_rate(rate);
        scene.play(&format!("{rate} right; {rate} up")).ends("idle", 12.0, 160.0);
    }
}
