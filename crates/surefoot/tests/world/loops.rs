//! Loops of every size, for a body that follows the ground.

use surefoot::*;

use crate::scene::*;

/// A loop on the floor at x = 0, entered from the `side` opposite its way up. The way up is on
/// layer 0, the way down on layer 1, and the top swaps them.
fn with_a_loop(radius: f64, sides: u32, side: f64) -> Scene {
    let corner = |index: u32| {
        let way = Vec2::from_degrees(360.0 * f64::from(index) / f64::from(sides) - 90.0);
        vec2(side * way.x, way.y + 1.0) * radius
    };
    let arc = |from: u32, to: u32| Object::solid(Shape::polyline((from..=to).map(corner)));
    let switch = Object::new(
        Role::LayerSwitch { to: 1, heading: None },
        rect(-4.0, 2.0 * radius - 30.0, 4.0, 2.0 * radius),
    );
    let (up, down) = (sides / 3, sides - sides / 3);
    let scene =
        Scene::new().preset("speedster").with(block(-9000.0, -32.0, 9000.0, 0.0)).with(switch);
    scene
        .with(arc(0, up).with_layers([0]))
        .with(arc(up, down))
        .with(arc(down, sides).with_layers([1]))
}

#[test]
fn any_loop_entered_fast_enough_is_completed_without_leaving_the_surface() {
    let mut seed: u32 = 1;
    let mut between = move |low: u32, high: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        // The ends of each range come up far more often than the values between.
        ((seed >> 8) % (high - low + 1 + (high - low) / 2))
            .saturating_sub((high - low) / 4)
            .min(high - low)
            + low
    };
    for _ in 0..400 {
        let (radius, sides, rate) =
            (f64::from(between(48, 256)), between(16, 128), between(30, 240));
        let least = (150.0 * 150.0 + 4.0 * 450.0 * radius).sqrt() as u32;
        let (speed, side) =
            (f64::from(between(least, 960)), if between(0, 99) < 50 { -1.0 } else { 1.0 });
        let scene = with_a_loop(radius, sides, side).at_rate(rate).moving_at(side * speed, 0.0);
        let mut run = scene.start(-side * f64::from(between(20, 60)), 0.0);
        let held = if side > 0.0 { "1 right" } else { "1 left" };
        let out = (0..10 * rate).any(|_| run.play(held).x() * side > radius + 30.0);
        let case = format!("radius {radius}, {sides} sides, {rate} Hz, at {}", side * speed);
        assert!(
            out && run.hero.layer() == 1 && run.y().abs() < 0.01,
            "{case}: ended at {:?}",
            run.hero.position()
        );
        assert!(
            run.ticks.iter().all(Character::is_grounded)
                && run.count("landed") + run.count("wall_hit") == 0,
            "{case}"
        );
        assert!(run.ticks.iter().any(|hero| hero.up().y < -0.9), "{case}");
    }
}

#[test]
fn a_quarter_pipe_throws_straight_up_at_any_speed_however_fine_it_is() {
    for (sides, speed) in [(4, 600.0), (12, 500.0), (12, 960.0), (48, 777.0)] {
        let arc = (0..=sides).map(|index| {
            vec2(100.0, 64.0)
                + Vec2::from_degrees(90.0 * f64::from(index) / f64::from(sides) - 90.0) * 64.0
        });
        let pipe = Object::solid(Shape::polygon(arc.chain([
            vec2(164.0, 70.0),
            vec2(200.0, 70.0),
            vec2(200.0, 0.0),
        ])));
        let mut run =
            Scene::floor().preset("speedster").with(pipe).moving_at(speed, 0.0).start(0.0, 0.0);
        let velocity = run.until("", |hero| !hero.is_grounded()).hero.velocity();
        assert!(
            velocity.x.abs() < 1e-6 && velocity.y > speed / 2.0,
            "{sides} sides at {speed}: {velocity:?}"
        );
    }
}

#[test]
fn a_ramps_lip_is_flown_off_and_not_wrapped_round() {
    for height in [8.0, 15.0, 40.0] {
        let ramp =
            polygon([(50.0, 0.0), (50.0 + height * 2.0, height), (50.0 + height * 2.0, 0.0)]);
        let mut run =
            Scene::floor().preset("speedster").with(ramp).moving_at(600.0, 0.0).start(0.0, 0.0);
        let velocity = run.until("", |hero| !hero.is_grounded()).hero.velocity();
        near(velocity.y / velocity.x, 0.5, 0.01);
    }
}

#[test]
fn stairs_and_the_edge_of_a_cliff_do_not_tilt_the_body() {
    let scene = Scene::new()
        .preset("speedster")
        .with(block(-50.0, -50.0, 50.0, 0.0))
        .with(block(50.0, -50.0, 90.0, -4.0))
        .with(block(90.0, -50.0, 150.0, 0.0));
    let run = scene.play((0.0, 0.0), "100 right");
    run.always(|_, hero| hero.up() == Vec2::Y && (hero.is_grounded() || hero.position().x > 150.0));
    assert!(run.y() < 0.0);
}
