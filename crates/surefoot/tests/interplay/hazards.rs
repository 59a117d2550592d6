//! Hazards judge the true approach.

use crate::*;

fn is_hurt(scene: &Scene, from: (f64, f64), script: &str) -> bool {
    scene.play(from, script).count("hazard") > 0
}

#[test]
fn spikes_on_a_slope_hurt_uphill_as_downhill() {
    for rise in [20.0, 100.0, 220.0] {
        let strip = Shape::polygon([
            (80.0, 0.4 * rise),
            (120.0, 0.6 * rise),
            (120.0, 0.6 * rise + 20.0),
            (80.0, 0.4 * rise + 20.0),
        ]);
        let hill = on_a_floor()
            .with(polygon([(0.0, 0.0), (200.0, rise), (200.0, 0.0)]))
            .with(Object::new(Role::Spikes(Vec2::Y), strip));
        assert!(is_hurt(&hill, (-10.0, 0.0), "120 right"), "up {rise}");
        assert!(is_hurt(&hill, (198.0, rise), "120 left"), "down {rise}");
    }
}

#[test]
fn spikes_hurt_a_body_that_is_dragged_into_them_while_it_runs_away() {
    for drag in [
        agile().with(block(-600.0, -16.0, 600.0, 0.0).with_conveyor(200.0)),
        agile().with(at_speed(block(-600.0, -16.0, 600.0, 0.0), 200.0, 0.0)),
        on_a_floor().with(zone(Role::Wind(vec2(200.0, 0.0)), -200.0, 0.0, 300.0, 99.0)),
    ] {
        let spikes = zone(Role::Spikes(-Vec2::X), 60.0, 0.0, 68.0, 40.0);
        assert!(is_hurt(&drag.with(spikes), (0.0, 0.0), "120 left"));
    }
}

#[test]
fn spikes_spare_a_jump_the_way_that_they_point() {
    let post = on_a_floor().with(zone(Role::Spikes(Vec2::X), 30.0, 0.0, 34.0, 100.0));
    assert!(!is_hurt(&post, (0.0, 0.0), "10 right; 60 right jump"));
    assert!(is_hurt(&post, (64.0, 0.0), "10 left; 60 left jump"));
}

#[test]
fn a_hazard_that_flies_along_with_a_jumper_does_not_touch_it() {
    let lift = agile().with(at_speed(block(-60.0, -8.0, 60.0, 0.0), 0.0, 600.0));
    let cabin = lift.with(at_speed(zone(Role::Hazard, -60.0, 80.0, 60.0, 90.0), 0.0, 600.0));
    assert!(!is_hurt(&cabin, (0.0, 0.0), "3; 30 jump"));
}

#[test]
fn any_touch_of_a_surface_that_hurts_counts() {
    let strip = agile()
        .with(block(-300.0, -32.0, 0.0, 0.0))
        .with(block(0.0, -32.0, 4.0, 0.0).hurting())
        .with(block(4.0, -32.0, 300.0, 0.0));
    assert!(is_hurt(&strip, (-5.0, 40.0), "60"), "a pixel of the feet");
    assert!(!is_hurt(&strip, (-6.0, 40.0), "60"), "beside it");
    assert!((20..30).all(|from| is_hurt(&strip, (-f64::from(from), 0.0), "20 right dash")));
}

#[test]
fn kicking_off_a_wall_that_hurts_counts() {
    let run = on_a_floor()
        .with(block(8.0, 0.0, 40.0, 200.0).hurting())
        .play((0.0, 0.0), "10 jump; 1; 5 jump");
    assert_eq!((run.state(), run.ticks_of("hazard")), ("wall_jump", vec![12]));
}
