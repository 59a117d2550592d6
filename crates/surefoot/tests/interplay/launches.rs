//! A launch is whole.

use crate::*;

fn spring(speed: f64) -> Object {
    zone(Role::Spring(vec2(0.0, speed)), -8.0, 0.0, 8.0, 4.0)
}

#[test]
fn nothing_pressed_or_held_from_before_weakens_a_spring() {
    let scene = on_a_floor()
        .set("jump.count", 2)
        .with(spring(600.0))
        .with(block(6.0, 70.0, 40.0, 400.0))
        .with(zone(Role::Ladder, -8.0, 60.0, 8.0, 400.0));
    let whole = scene.play((0.0, 30.0), "50").highest();
    for script in ["1; 2 jump; 20; 45 jump", "50 down", "50 up", "50 grab"] {
        assert!(scene.play((0.0, 30.0), script).highest() > whole - 4.0, "{script}");
    }
}

#[test]
fn a_spring_on_a_lift_launches_as_high_above_it() {
    let height = |rise: f64| {
        let deck = [block(-50.0, -8.0, 50.0, 0.0), spring(500.0)].map(|it| at_speed(it, 0.0, rise));
        let run = deck.into_iter().fold(Scene::new(), Scene::with).play((0.0, 0.0), "33");
        assert_eq!(run.count("launched"), 1);
        run.y() - rise * 33.0 / 60.0
    };
    near(height(500.0), height(0.0), 0.01);
    near(height(-200.0), height(0.0), 0.01);
}

#[test]
fn a_spring_on_the_wall_of_a_loop_sends_the_runner_on_along_it() {
    let curve = (0..=32)
        .map(|step| Vec2::from_degrees(f64::from(step) * 5.625 - 90.0) * 96.0 + vec2(300.0, 96.0));
    let wall =
        Shape::polygon(curve.chain([vec2(300.0, 208.0), vec2(412.0, 208.0), vec2(412.0, 0.0)]));
    let scene = Scene::floor().preset("speedster").with(Object::solid(wall)).moving_at(500.0, 0.0);
    let mut run = scene
        .with(zone(Role::Spring(vec2(0.0, 700.0)), 380.0, 90.0, 396.0, 104.0))
        .start(150.0, 0.0);
    run.until("right", |hero| hero.ground_speed() > 690.0).play("10 right").stays_grounded();
    assert_eq!(run.count("launched"), 1);
}

#[test]
fn a_spring_under_a_low_roof_fires_once() {
    let scene = on_a_floor().with(spring(600.0)).with(block(-20.0, 16.0, 50.0, 60.0));
    assert_eq!(scene.play((-40.0, 0.0), "120 down right").count("launched"), 1);
}

#[test]
fn a_spring_works_under_water() {
    let pool = Scene::floor().able(Abilities::SWIM).with(spring(400.0)).with(zone(
        Role::Water,
        -99.0,
        0.0,
        99.0,
        300.0,
    ));
    let run = pool.play((0.0, 6.0), "40");
    assert!(run.count("launched") == 1 && run.highest() > 80.0, "{}", run.highest());
}

#[test]
fn a_wall_slide_does_not_cut_a_downward_launch_short() {
    let spring = zone(Role::Spring(vec2(0.0, -300.0)), -8.0, -20.0, 6.0, -16.0);
    let shaft = agile().with(block(6.0, -999.0, 40.0, 99.0)).with(spring);
    let mut run = shaft.start(0.0, 0.0);
    run.until("right", |hero| hero.velocity().y <= -300.0).play("10 right");
    assert!(run.count("launched") == 1 && run.y() < -65.0, "{}", run.y());
}
