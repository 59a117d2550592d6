//! Tunings fitted to traces: of the presets, and of a game with other mathematics.

use surefoot::{Buttons, Controller, Script, Tuning, Vec2, vec2};
use surefoot_routes::fit::{Fit, TraceFit};

use crate::zone;

type Rows = Vec<(f64, Vec2, Buttons)>;

const PLAY: &str =
    "3; 20 right; 8; 50 jump; 3; 6 jump; 35; 15 left; 10 right jump; 40 left jump; 10";

fn buttons(script: &str) -> Vec<Buttons> {
    script.parse::<Script>().unwrap().inputs().map(|input| input.buttons()).collect()
}

fn logged(tuning: &Tuning, script: &str) -> Rows {
    let mut level = surefoot::WorldBuilder::new();
    level.add(zone(surefoot::Role::Solid, (-9000.0, -16.0), (9000.0, 0.0))).unwrap();
    let (world, controller) = (level.build(), Controller::new(tuning, 60).unwrap());
    let mut hero = controller.spawn(&world, Vec2::ZERO).unwrap();
    let rows = (1..).zip(buttons(script)).map(|(tick, held)| {
        controller.step(&world, &mut hero, held);
        (f64::from(tick) / 60.0, hero.position(), held)
    });
    [(0.0, Vec2::ZERO, Buttons::empty())].into_iter().chain(rows).collect()
}

/// Euler steps of `frame(n)` seconds, y down, far from the origin, in whole pixels.
fn another_game(frame: impl Fn(usize) -> f64) -> Rows {
    let (script, mut rows) = (buttons(PLAY), vec![(7.0, vec2(300.0, 480.0), Buttons::empty())]);
    let (mut time, mut feet, mut velocity) = (0.0, Vec2::ZERO, Vec2::ZERO);
    while let Some(&held) = script.get((time * 60.0 + 0.01) as usize) {
        let (dt, is) = (frame(rows.len()), |button| f64::from(u8::from(held.contains(button))));
        let target = 180.0 * (is(Buttons::RIGHT) - is(Buttons::LEFT));
        velocity.x += (target - velocity.x).clamp(-1400.0 * dt, 1400.0 * dt);
        if (held - rows[rows.len() - 1].2).contains(Buttons::JUMP) && feet.y == 0.0 {
            velocity.y = 420.0;
        } else if !held.contains(Buttons::JUMP) {
            velocity.y = velocity.y.min(150.0);
        }
        velocity.y -= if velocity.y > 0.0 { 1200.0 } else { 2040.0 } * dt;
        (time, feet) = (time + dt, feet + velocity * dt);
        if feet.y < 0.0 {
            (feet.y, velocity.y) = (0.0, 0.0);
        }
        rows.push((7.0 + time, vec2((300.0 + feet.x).round(), (480.0 - feet.y).round()), held));
    }
    rows
}

fn fitted(start: &Tuning, rows: &Rows) -> TraceFit {
    Fit::new(start, 60).unwrap().to_trace(rows).unwrap()
}

#[test]
fn every_preset_is_imitated_from_plain() {
    for name in Tuning::preset_names() {
        let found = fitted(&Tuning::plain(), &logged(&Tuning::preset(name).unwrap(), PLAY));
        assert!(found.after.worst_error < 1.0, "{name}: {}", found.after.worst_error);
    }
}

#[test]
fn only_the_keys_that_differ_change_and_the_rest_is_owned_up_to() {
    let mut theirs = Tuning::plain();
    (theirs.run.speed, theirs.jump.height, theirs.gravity.strength) = (173.0, 71.0, 1310.0);
    let found = fitted(&Tuning::plain(), &logged(&theirs, "5; 50 right; 10; 70 jump; 5"));
    assert_eq!(found.tuning, theirs);
    let untold: Vec<_> = found.untold.iter().map(|it| it.0).collect();
    assert!(untold.contains(&"run.turn_time") && untold.contains(&"jump.variable_height"));
    assert!(!untold.contains(&"run.speed") && !untold.contains(&"jump.height"));
}

#[test]
fn another_games_numbers_are_found_at_any_frame_rate() {
    let steady = |rate: u32| (Some(rate), another_game(|_| 1.0 / f64::from(rate)));
    let uneven = (None, another_game(|frame| [0.011, 0.019, 0.014, 0.024, 0.016][frame % 5]));
    for (rate, rows) in [steady(30), steady(50), uneven] {
        let TraceFit { tuning, after, frame_rate, y_is_down, .. } = fitted(&Tuning::plain(), &rows);
        assert_eq!((frame_rate, y_is_down, tuning.jump.variable_height), (rate, true, true));
        assert!(after.error < 1.5, "{rate:?}: {}", after.error);
        let falling = tuning.gravity.strength * tuning.air.fall_gravity;
        let pairs =
            [(tuning.run.speed, 180.0), (tuning.gravity.strength, 1200.0), (falling, 2040.0)];
        assert!(pairs.iter().all(|it| (it.0 / it.1 - 1.0).abs() < 0.08), "{rate:?}: {pairs:?}");
    }
}

#[test]
fn buttons_that_are_logged_a_row_early_or_late_are_moved() {
    let mut theirs = Tuning::plain();
    (theirs.run.speed, theirs.jump.height) = (150.0, 64.0);
    for lag in [-1, 1] {
        let mut rows = logged(&theirs, PLAY);
        let held: Vec<_> = rows.iter().map(|row| row.2).collect();
        for (at, row) in rows.iter_mut().enumerate() {
            row.2 = held.get(at.saturating_add_signed(lag)).copied().unwrap_or_default();
        }
        let found = fitted(&Tuning::plain(), &rows);
        assert_eq!((found.lag, &found.tuning), (lag, &theirs));
    }
}

#[test]
fn an_air_jump_a_sprint_and_a_dash_are_switched_on() {
    let mut theirs = crate::plain_with(surefoot::Abilities::SPRINT | surefoot::Abilities::DASH);
    (theirs.jump.count, theirs.run.sprint_speed, theirs.dash.speed) = (2, 210.0, 400.0);
    let play = "5; 20 right; 20 right sprint; 5; 15 jump; 2; 60 jump; 5; 20 right dash; 20";
    let found = fitted(&Tuning::plain(), &logged(&theirs, play));
    assert!(found.after.worst_error < 0.5, "{}", found.after.worst_error);
    assert_eq!((found.tuning.jump.count, found.tuning.abilities), (2, theirs.abilities));
}

#[test]
fn a_pinned_key_stays_and_the_error_shows_it() {
    let mut theirs = Tuning::plain();
    theirs.jump.height = 80.0;
    let fit = Fit::new(&Tuning::plain(), 60).unwrap().pin("jump").unwrap();
    let found = fit.to_trace(&logged(&theirs, "5; 70 jump; 5")).unwrap();
    assert_eq!(found.tuning.jump, Tuning::plain().jump);
    assert!(found.after.worst_error > 25.0);
}

#[test]
fn a_log_that_cannot_be_fitted_to_says_why() {
    let good = logged(&Tuning::plain(), "5; 30 right; 50 jump; 60");
    let changed = |change: fn(&mut (f64, Vec2, Buttons))| {
        let mut rows = good.clone();
        rows.iter_mut().for_each(change);
        rows
    };
    for (rows, hint) in [
        (good[..5].to_vec(), "too few"),
        ([good.clone(), good.clone()].concat(), "goes back"),
        (changed(|row| row.0 *= 1000.0), "in seconds"),
        (changed(|row| row.0 = 0.016), "since the start"),
        (changed(|row| row.1 = Vec2::ZERO), "never moves"),
        (changed(|row| row.1.x = f64::NAN), "out of range"),
        (changed(|row| row.2 = Buttons::empty()), "log the buttons"),
        (changed(|row| row.1.y = row.1.y.max(if row.0 > 1.0 { 32.0 } else { 0.0 })), "flat floor"),
    ] {
        let error = Fit::new(&Tuning::plain(), 60).unwrap().to_trace(&rows).unwrap_err();
        assert!(error.to_string().contains(hint), "{error}");
    }
}
