use surefoot::{Abilities, Tuning};
use surefoot_routes::{Extra, Reach, measure};

use crate::plain_with;

fn with(tuning: &Tuning, extras: &[Extra]) -> Reach {
    measure(tuning, 60).unwrap().reaches.into_iter().find(|it| it.extras == extras).unwrap()
}

#[track_caller]
fn near(got: f64, wanted: f64, within: f64) {
    assert!((got - wanted).abs() <= within, "{got} is not {wanted} ± {within}");
}

#[test]
fn plain_follows_its_parabola_whichever_way_gravity_points() {
    for (rate, angle) in [(60, 90.0), (120, 180.0)] {
        let mut tuning = Tuning::plain();
        tuning.gravity.angle = angle;
        let jump = &measure(&tuning, rate).unwrap().reaches[0];
        near(jump.height, 50.0, 0.01);
        near(jump.distance, 80.0, 2.01);
        near(jump.air_time, 2.0 / 3.0, 0.02);
        // The jump, the body's width and a tenth of a second of coyote time.
        near(jump.max_gap, 80.0 + 12.0 + 12.0, 2.5);
        near(jump.max_ledge, 50.0, 0.2);
    }
}

#[test]
fn each_extra_adds_what_its_numbers_say() {
    near(with(&plain_with(Abilities::SPRINT), &[Extra::Sprint]).distance, 120.0, 3.01);
    let dash = with(&plain_with(Abilities::DASH), &[Extra::Dash]);
    near(dash.height, 50.0 + 60.0 + 8.0, 1.0);
    assert!(dash.distance >= 80.0 + 60.0);
    let climb = with(
        &plain_with(Abilities::WALL_CLIMB | Abilities::WALL_GRAB | Abilities::LEDGE_CLIMB),
        &[Extra::WallClimb],
    );
    assert!(climb.max_ledge > 150.0, "{}", climb.max_ledge);
    let ledge = with(&plain_with(Abilities::LEDGE_HANG | Abilities::LEDGE_CLIMB), &[Extra::Ledge]);
    near(ledge.max_ledge, 50.0 + 24.0, 5.0);

    let mut tuning = Tuning::plain();
    tuning.jump.count = 3;
    near(with(&tuning, &[Extra::AirJump]).height, 150.0, 1.0);
    near(with(&tuning, &[]).height, 50.0, 0.01);
}

#[test]
fn each_air_jump_crosses_one_more_jump_however_it_is_switched_on() {
    let single = with(&Tuning::plain(), &[]).max_gap;
    near(with(&plain_with(Abilities::AIR_JUMP), &[Extra::AirJump]).max_gap, single + 80.0, 0.5);
    for count in [2, 3, 5] {
        let mut tuning = Tuning::plain();
        tuning.jump.count = count;
        let more = 80.0 * f64::from(count - 1);
        near(with(&tuning, &[Extra::AirJump]).max_gap, single + more, 1.0);
    }
}

#[test]
fn moves_in_the_air_add_to_a_climb() {
    let climbing = Abilities::WALL_CLIMB | Abilities::WALL_GRAB | Abilities::LEDGE_CLIMB;
    let tuning = plain_with(climbing | Abilities::AIR_JUMP);
    let alone = with(&tuning, &[Extra::WallClimb]).max_ledge;
    near(with(&tuning, &[Extra::AirJump, Extra::WallClimb]).max_ledge, alone + 50.0, 2.0);
}

#[test]
fn a_wall_that_can_be_kicked_up_has_no_highest_step() {
    let mut tuning = plain_with(Abilities::WALL_JUMP);
    tuning.wall_jump.velocity.x = 40.0;
    assert_eq!(with(&tuning, &[Extra::WallJump]).max_ledge, f64::INFINITY);
}

#[test]
fn speedster_takes_its_time_to_start_and_stop() {
    let run = measure(&Tuning::speedster(), 60).unwrap().run;
    near(run.top_speed, 360.0, 0.01);
    near(run.time_to_top_speed, 128.0 / 60.0, 0.02);
    near(run.distance_to_top_speed, 387.0, 6.0);
    near(run.distance_to_stop, 384.0, 6.0);
}

#[test]
fn every_combination_is_measured_and_a_tap_is_lower() {
    let measured = measure(&Tuning::parachute(), 60).unwrap();
    let extras: Vec<_> = measured.reaches.iter().map(|it| it.extras.clone()).collect();
    assert_eq!(extras, [vec![], vec![Extra::Glide]]);
    assert!(measured.reaches[1].distance > 2.0 * measured.reaches[0].distance);
    assert!(measured.tap_height < measured.reaches[0].height / 2.0);
}

#[test]
fn a_character_that_cannot_move_measures_nothing() {
    let mut tuning = Tuning::plain();
    tuning.abilities = Abilities::empty();
    let measured = measure(&tuning, 60).unwrap();
    let Reach { height, max_gap, .. } = measured.reaches[0];
    assert_eq!((measured.run.top_speed, height, max_gap), (0.0, 0.0, 0.0));
}
