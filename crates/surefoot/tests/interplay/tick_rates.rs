//! Distances do not depend on the tick rate.

use crate::*;

/// Holds `held` for a moment, and gives where the character comes to rest and how high it got.
fn outcome(scene: &Scene, held: &str, rate: u32) -> [f64; 2] {
    let run = scene
        .clone()
        .at_rate(rate)
        .play((0.0, 0.0), &format!("{} {held}; {}", rate / 10, 5 * rate));
    [run.x(), run.highest()]
}

#[track_caller]
fn is_the_same_at_any_rate(scene: &Scene, held: &str, within: f64) {
    for rate in [30, 50, 64, 144] {
        let ([x, height], [usual_x, usual_height]) =
            (outcome(scene, held, rate), outcome(scene, held, 60));
        let miss = vec2(x - usual_x, height - usual_height);
        assert!(miss.x.abs() <= within && miss.y.abs() <= within, "{held} at {rate} Hz: {miss:?}");
    }
}

#[test]
fn a_dash_is_as_long() {
    for preset in ["agile", "alpine", "plain"] {
        for held in ["dash right", "dash up", "dash up left"] {
            is_the_same_at_any_rate(
                &Scene::floor().preset(preset).able(Abilities::DASH),
                held,
                0.2,
            );
        }
    }
}

#[test]
fn a_roll_is_as_long() {
    is_the_same_at_any_rate(
        &Scene::floor().able(Abilities::ROLL).moving_at(300.0, 0.0),
        "down",
        1.0,
    );
}

#[test]
fn a_slope_that_is_too_steep_to_run_up_is_not_crept_up() {
    let hill = polygon([(-100.0, -50.0), (100.0, 50.0), (100.0, -50.0)]);
    for rate in [30, 60, 144] {
        let scene = Scene::new().preset("speedster").with(hill.clone()).at_rate(rate);
        let [early, late] = [2, 9]
            .map(|time| scene.clone().play((0.0, 6.0), &format!("{} right", time * rate)).x());
        assert!((late - early).abs() < 0.01, "{rate} Hz: from {early} to {late}");
    }
}
