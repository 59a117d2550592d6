//! From a game's frames to ticks and back.

use surefoot::{Buttons, FixedStep, Input, InputBuffer, Motion, Rect, Script, Tuning, vec2};

use crate::game::*;

fn clock() -> FixedStep {
    FixedStep::new(60).unwrap()
}

/// What each tick of a frame holds.
fn frame(clock: &mut FixedStep, seconds: f64, held: Buttons) -> Vec<Buttons> {
    clock.begin_frame(seconds, held);
    std::iter::from_fn(|| clock.next_tick()).map(|input| input.buttons()).collect()
}

#[test]
fn the_same_inputs_a_tick_give_the_same_path_at_any_frame_rate() {
    let script: Script = "20 right; 9 right jump; 3; 12 dash left; 76 right".parse().unwrap();
    let hash_at = |rate: u32| {
        let (mut game, mut clock, mut inputs) =
            (Game::new(&Tuning::agile(), []), clock(), script.inputs());
        for _ in 0..2 * rate {
            clock.run(1.0 / f64::from(rate), NOTHING, |_| {
                game.controller.tick(&mut game.world, &mut game.hero, inputs.next().unwrap())
            });
        }
        (game.world.tick(), game.hash())
    };
    assert_eq!([7, 30, 59, 144, 1000].map(hash_at), [(120, hash_at(60).1); 5]);
}

#[test]
fn frames_of_one_tick_run_one_tick_each() {
    let mut clock = clock();
    assert!((0..100_000).all(|_| frame(&mut clock, f64::from(1.0_f32 / 60.0), NOTHING).len() == 1));
}

#[test]
fn a_tap_between_two_ticks_jumps() {
    let mut clock = clock();
    assert_eq!([frame(&mut clock, 0.002, JUMP), frame(&mut clock, 0.002, NOTHING)].concat(), []);
    assert_eq!(frame(&mut clock, 0.03, NOTHING), [JUMP, NOTHING]);
    clock.input_mut().press(DASH);
    assert_eq!(frame(&mut clock, 0.017, NOTHING), [DASH]);
}

#[test]
fn letting_go_between_two_ticks_makes_the_next_press_count() {
    let mut second_player = InputBuffer::default();
    second_player.hold(JUMP | RIGHT);
    assert_eq!(second_player.take(), Input::new(JUMP | RIGHT));
    second_player.hold(LEFT);
    second_player.hold(JUMP | RIGHT);
    assert_eq!(
        [(); 3].map(|()| second_player.take().buttons()),
        [RIGHT, JUMP | RIGHT, JUMP | RIGHT]
    );
}

#[test]
fn a_slow_frame_reports_the_events_of_all_its_ticks() {
    let (mut game, mut clock) = (Game::plain([block((-20.0, 30.0), (20.0, 40.0))]), clock());
    let events =
        clock.run(0.25, JUMP, |input| game.controller.tick(&mut game.world, &mut game.hero, input));
    assert_eq!(["jumped", "head_bump", "landed"].map(|name| count(events, name)), [1; 3]);
    assert_eq!(clock.run(0.0, JUMP, |_| unreachable!()), []);
}

#[test]
fn a_stall_is_not_made_up_for_and_a_broken_time_is_none() {
    let mut clock = clock();
    let ticks = [30.0, 1.0 / 60.0, f64::NAN, -5.0, f64::INFINITY, 1.0 / 60.0];
    assert_eq!(
        ticks.map(|seconds| frame(&mut clock, seconds, NOTHING).len()),
        [15, 1, 0, 0, 15, 1]
    );
}

#[test]
fn slow_motion_runs_fewer_ticks_and_moves_smoothly_between_them() {
    let (mut game, mut clock) = (Game::plain([]), clock());
    clock.set_speed(0.25).unwrap();
    for frame in 1..=60 {
        clock.run(1.0 / 60.0, RIGHT, |input| {
            game.controller.tick(&mut game.world, &mut game.hero, input)
        });
        assert_near(
            game.hero.position_at(clock.alpha()).x,
            f64::from((frame - 4).max(0)) * 0.5,
            1e-6,
        );
    }
    assert_eq!(game.world.tick(), 15);
}

#[test]
fn a_hit_stop_freezes_on_the_hit_and_keeps_a_press_made_during_it() {
    let mut clock = clock();
    clock.begin_frame(0.05, NOTHING);
    assert!(clock.next_tick().is_some());
    clock.hit_stop(0.1).unwrap();
    assert_eq!((clock.next_tick(), clock.alpha()), (None, 1.0));
    for held in [NOTHING, JUMP, NOTHING, NOTHING] {
        assert_eq!((frame(&mut clock, 0.02, held), clock.alpha()), (vec![], 1.0));
    }
    assert_eq!((frame(&mut clock, 0.02, NOTHING), clock.is_hit_stopped()), (vec![JUMP], false));
    assert_near(clock.alpha(), 0.0, 1e-6);
}

#[test]
fn a_pause_steps_by_hand_and_a_menu_can_drop_its_presses() {
    let mut clock = clock();
    clock.set_paused(true);
    assert_eq!([frame(&mut clock, 1.0, JUMP), frame(&mut clock, 1.0, NOTHING)].concat(), []);
    clock.step_once();
    assert_eq!((frame(&mut clock, 1.0, NOTHING), clock.alpha()), (vec![JUMP], 1.0));
    frame(&mut clock, 1.0, DASH);
    clock.input_mut().forget_presses();
    clock.set_paused(false);
    assert_eq!(frame(&mut clock, 0.001, NOTHING), [NOTHING]);
}

#[test]
fn a_teleport_is_never_drawn_half_way() {
    let mut game = Game::plain([]);
    game.hold(3, RIGHT);
    game.hero.teleport((900.0, 0.0)).unwrap();
    assert_eq!(game.hero.position_at(0.5).x, 900.0);
    game.hold(1, RIGHT);
    assert_near(game.hero.position_at(0.5).x, 901.0, 1e-9);
}

#[test]
fn in_whole_pixels_a_rider_keeps_its_place_on_a_platform() {
    // Standing half a pixel off the grid, and holding on to the side.
    for (feet, held) in [((0.5, 0.0), NOTHING), ((-3.3, 0.0), NOTHING), ((-26.0, -40.4), GRAB)] {
        let lift = block((-20.0, -60.0), (20.0, 0.0))
            .with_motion(Motion::path([(37.0, 23.0)], 0.7).eased());
        let mut game = Game::in_world(&Tuning::plain(), world_of([lift]), feet);
        game.hero.unlock(surefoot::Abilities::WALL_GRAB);
        game.hold(3, held);
        let (mut clock, mut places) = (clock(), Vec::new());
        for _ in 0..240 {
            clock.run(1.0 / 144.0, held, |input| {
                game.controller.tick(&mut game.world, &mut game.hero, input)
            });
            let hero = game.controller.pixel_position(&game.world, &game.hero, clock.alpha());
            assert_eq!(hero, vec2(hero.x.round(), hero.y.round()));
            game.world.visit_placed(Rect::new(hero, hero).grown(99.0), |lift| {
                places.push(hero - lift.pixel_offset(clock.alpha()))
            });
        }
        places.dedup();
        assert_eq!(places.len(), 1, "{feet:?}: {places:?}");
    }
}
