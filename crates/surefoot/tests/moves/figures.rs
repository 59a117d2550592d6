//! The presets against the figures of the games that they are named for.

use crate::scene::*;
use crate::*;

/// Checks a jump's height and ticks, within a share of each or one tick.
#[track_caller]
fn jump(run: Run, held: &str, height: f64, ticks: f64, share: f64) -> f64 {
    let run = run.until(held, landed);
    println!("{:.2} px high, {} ticks, {:.1} px long", run.height(), run.ticks(), run.end().at.x);
    near(run.height(), height, height * share);
    near(run.ticks(), ticks, machine::math::max(ticks * share, 1.0));
    run.end().at.x
}

#[test]
fn speedster_runs_coasts_brakes_and_rolls_like_the_mega_drive() {
    let (rest, fast) = (preset("speedster"), preset("speedster").going(360.0, 0.0));
    let stopped = |row: &Row| row.velocity.x < 0.01;
    for (run, ticks, distance) in [
        (rest.begin().until("right", |row| row.velocity.x > 359.99), 128.0, 387.0),
        (fast.begin().until("", stopped), 128.0, 381.0),
        (fast.begin().until("left", stopped), 12.0, 33.0),
        (fast.play("1; 1 down").until("", stopped), 256.0, 765.0),
        (fast.play("1; 1 down left").until("left", stopped), 42.0, 118.3 + 6.0),
    ] {
        println!("{} ticks, {:.1} px", run.ticks(), run.end().at.x);
        near(run.ticks(), ticks, machine::math::max(ticks * 0.01, 1.0));
        // One tick at top speed is 6 px.
        near(run.end().at.x, distance, machine::math::max(distance * 0.01, 6.0));
    }
}

#[test]
fn speedster_jumps_like_the_mega_drive() {
    let scene = preset("speedster");
    jump(scene.begin(), "jump", 99.84, 61.0, 0.01);
    jump(scene.play("1 jump"), "", 45.09, 41.0, 0.01);
    near(scene.at(0.0, 0.5).play("1 jump; 50").height(), 38.59, 0.38);
    let fast = scene.going(360.0, 0.0);
    near(jump(fast.begin(), "jump right", 99.84, 61.0, 0.01), 341.6, 3.42);
    near(jump(fast.begin(), "jump", 99.84, 61.0, 0.01), 258.9, 2.59);
    jump(scene.with(zone(Role::Water, -99., 0., 99., 300.)).begin(), "jump", 99.75, 114.0, 0.01);
}

#[test]
fn speedster_is_thrown_by_springs_like_the_mega_drive() {
    for (speed, height) in [(600.0, 233.6), (960.0, 574.9)] {
        let spring = zone(Role::Spring(vec2(0.0, speed)), -9.0, 0.0, 9.0, 1.0);
        let got = preset("speedster").with(spring).play("80").height();
        println!("{got:.1} px high");
        near(got, height, speed / 60.0);
    }
}

#[test]
fn speedster_needs_the_mega_drives_speed_for_a_loop() {
    let least =
        [(64.0, [4.38, 7.58, 5.93]), (96.0, [5.08, 9.13, 7.05]), (128.0, [5.68, 10.41, 8.0])];
    for (radius, speeds) in least {
        for (held, want) in ["right", "", "down"].into_iter().zip(speeds) {
            let scene = preset("speedster").with_loop(radius);
            let completes = |speed: &u32| {
                let run = scene.going(f64::from(*speed), 0.0).play(&format!("200 {held}"));
                run.height() > 1.9 * radius && run.rows.iter().all(landed)
            };
            let got = f64::from((200..800).step_by(4).find(completes).unwrap()) / 60.0;
            println!("radius {radius}, {held}: {got:.2} px a frame, against {want}");
            near(got, want, want * 0.1);
        }
    }
}

#[test]
fn hedgehog_jumps_like_its_original() {
    jump(preset("hedgehog").begin(), "jump", 160.0, 80.0, 0.05);
    jump(preset("hedgehog").play("1 jump"), "", 102.4, 64.0, 0.05);
}

#[test]
fn alpine_jumps_like_celeste() {
    let scene = preset("alpine").going(90.0, 0.0);
    near(jump(scene.begin(), "right jump", 26.75, 39.0, 0.05), 61.9, 3.1);
    near(jump(scene.play("1 right jump"), "right", 7.0, 15.0, 0.05), 25.9, 1.3);
}

#[test]
fn flatredball_jumps_like_its_original() {
    jump(preset("flatredball").begin(), "jump", 75.7, 49.0, 0.05);
    jump(preset("flatredball").play("1 jump"), "", 33.8, 32.0, 0.05);
}

#[test]
fn flatredball_climbs_one_wall_only_with_a_weak_push() {
    let scene = preset("flatredball").with(block(6.0, 0.0, 40.0, 2000.0)).at(0.0, 1000.0);
    for (outward, gain, ticks) in [
        (30, 22.4, 23.0),
        (35, 11.3, 27.0),
        (39, 0.0, 30.0),
        (40, -4.3, 31.0),
        (45, -18.9, 34.0),
        (100, -300.6, 76.0),
    ] {
        let run = scene.set("wall_jump.velocity", [outward, 250]).begin();
        let run = run.until("right jump", |row| row.at.x > -1e-6);
        println!("{outward}: {:.1} px in {} ticks", run.end().at.y - 1000.0, run.ticks());
        near(run.ticks(), ticks, 1.0);
        let (one_tick, share) = (run.end().velocity.y.abs() / 60.0 + 0.2, f64::abs(gain) * 0.05);
        near(run.end().at.y - 1000.0, gain, machine::math::max(one_tick, share));
    }
}

#[test]
fn agile_is_measured_in_tiles() {
    let tiles = |what: &str, pixels: f64| {
        println!("{what}: {pixels:.1} px");
        (pixels / 16.0) as i32
    };
    let scene = preset("agile");
    assert_eq!(tiles("tap", scene.play("1 jump; 40").height()), 1);
    assert_eq!(tiles("jump", scene.play("40 jump").height()), 3);
    let leap = scene.going(140.0, 0.0).begin().until("right jump", landed);
    assert_eq!(tiles("running jump", leap.end().at.x), 5);
    assert_eq!(tiles("dash", scene.play("11 dash").end().at.x), 3);
    assert_eq!(tiles("jump and dash up", scene.play("21 jump; 40 dash up").height()), 7);
    let long = scene.play("4 right dash").until("right jump", landed);
    assert_eq!(tiles("dash and jump", long.end().at.x), 8);
    let wall = scene.with(block(6.0, 0.0, 40.0, 2000.0)).at(0.0, 1000.0);
    let back = wall.begin().until("right jump", |row| row.state == "wall_slide");
    assert_eq!(tiles("one wall jump and back", back.end().at.y - 1000.0), 1);
}
