//! Celeste's technique, with its figures.

use surefoot::{Event, JumpKind, Motion, Tuning, Vec2, vec2};

use crate::game::*;

/// Gravity's share of the launch tick, by which a speed may differ from the original's.
const TICK_OF_GRAVITY: f64 = 8.0;

fn on_the_ground() -> Game {
    Game::new(&Tuning::alpine(), [])
}

fn beside_a_wall(height: f64) -> Game {
    Game::in_world(
        &Tuning::alpine(),
        floor_with([block((4.0, 0.0), (40.0, 2000.0))]),
        (0.0, height),
    )
}

/// The velocity of the tick in which a jump of this kind starts, measured by the move.
#[track_caller]
fn launch(game: &mut Game, input: surefoot::Buttons, kind: JumpKind) -> Vec2 {
    assert!(
        game.hold(1, input).contains(&Event::Jumped(kind)),
        "{} did no {kind:?} jump",
        game.state()
    );
    game.hero.moved() * 60.0
}

#[track_caller]
fn assert_launch(velocity: Vec2, across: f64, up: f64) {
    assert_near(velocity.x, across, 11.0);
    assert_near(velocity.y, up, TICK_OF_GRAVITY);
}

#[test]
fn a_dash_freezes_for_three_ticks_takes_its_aim_late_and_covers_36_px() {
    let mut game = Game::in_world(&Tuning::alpine(), floor_with([]), (0.0, 100.0));
    game.hold(3, DASH);
    assert_eq!(game.hero.position(), vec2(0.0, 100.0));
    game.hold(9, LEFT);
    assert_near((game.hero.position() - vec2(-36.0, 100.0)).length(), 0.0, 1e-6);
    game.hold(1, LEFT);
    assert_near(game.hero.velocity().x, -160.0, 7.0);
}

#[test]
fn a_jump_out_of_a_level_dash_is_long() {
    let mut game = on_the_ground();
    game.hold(6, RIGHT | DASH);
    assert_launch(launch(&mut game, RIGHT | JUMP, JumpKind::Dash), 260.0, 105.0);
}

#[test]
fn a_crouched_jump_out_of_a_dash_is_longer_and_half_as_high() {
    let mut game = on_the_ground();
    game.hold(6, RIGHT | DOWN | DASH);
    assert_launch(launch(&mut game, RIGHT | JUMP, JumpKind::Dash), 325.0, 52.5);
}

#[test]
fn a_diagonal_dash_that_meets_the_floor_gains_a_fifth() {
    let mut game = Game::in_world(&Tuning::alpine(), floor_with([]), (0.0, 8.0));
    game.hold(9, RIGHT | DOWN | DASH);
    assert_near(game.hero.velocity().x, 240.0 * 0.5_f64.sqrt() * 1.2, 0.01);
}

#[test]
fn a_jump_off_a_wall_in_an_upward_dash_bounces_high() {
    let mut game = beside_a_wall(100.0);
    game.hold(6, UP | DASH);
    assert_launch(launch(&mut game, JUMP, JumpKind::Wall), -170.0, 160.0);
    game.hold(13, JUMP);
    assert_near(game.hero.moved().y * 60.0, 160.0, TICK_OF_GRAVITY);
}

#[test]
fn stamina_pays_for_four_climb_jumps() {
    let mut game = beside_a_wall(100.0);
    game.hold(2, GRAB);
    assert_launch(launch(&mut game, GRAB | JUMP, JumpKind::Climb), 0.0, 105.0);
    let climbs = |_: &u8| {
        game.hold(10, GRAB);
        game.hold(1, GRAB | JUMP).contains(&Event::Jumped(JumpKind::Climb))
    };
    assert_eq!(1 + (0..9).take_while(climbs).count(), 4, "110 of stamina at 27.5 a jump");
}

#[test]
fn pressing_away_after_a_climb_jump_refunds_it_as_a_wall_jump() {
    let mut game = beside_a_wall(100.0);
    game.hold(2, GRAB);
    game.hold(4, GRAB | JUMP);
    assert!(game.hero.stamina_used() >= 2.75);
    game.hold(1, LEFT | JUMP);
    assert!(game.hero.stamina_used() < 0.1);
    assert_near(game.hero.velocity().x, -130.0, 11.0);
}

#[test]
fn a_platform_boosts_a_jump_within_limits_and_never_downward() {
    let jump_from = |speed: Vec2| {
        let lift =
            block((-90.0, -8.0), (90.0, 0.0)).with_motion(Motion::path([speed * 10.0], 10.0));
        let mut game = Game::in_world(&Tuning::alpine(), world_of([lift]), (0.0, 0.0));
        game.hold(10, NOTHING);
        game.hold(3, JUMP);
        game.hero.moved() * 60.0
    };
    assert_launch(jump_from(vec2(100.0, 60.0)), 100.0, 165.0);
    assert_launch(jump_from(vec2(400.0, 200.0)), 250.0, 235.0);
    assert_launch(jump_from(vec2(0.0, -100.0)), 0.0, 105.0);
}
