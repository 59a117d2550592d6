//! An event is an edge, held input comes to rest, and nothing is lost to a cap.

use crate::*;

#[test]
fn leaning_on_a_wall_against_a_drag_is_one_hit() {
    for drag in [
        agile().with(block(-100.0, -16.0, 100.0, 0.0).with_conveyor(-40.0)),
        agile().with(at_speed(block(-100.0, -16.0, 400.0, 0.0), -40.0, 0.0)),
        on_a_floor().with(zone(Role::Wind(vec2(-40.0, 0.0)), -100.0, 0.0, 300.0, 99.0)),
    ] {
        let run = drag.with(block(30.0, 0.0, 99.0, 99.0)).play((0.0, 0.0), "120 right");
        assert_eq!(run.count("wall_hit"), 1);
        run.always(|tick, hero| tick < 40.0 || (hero.position().x - 24.0).abs() < 1e-6);
    }
}

#[test]
fn a_second_run_at_a_wall_is_a_second_hit() {
    let scene = on_a_floor().with(block(30.0, 0.0, 99.0, 99.0));
    assert_eq!(scene.play((0.0, 0.0), "30 right; 10 left; 30 right").count("wall_hit"), 2);
}

#[test]
fn a_body_rests_where_conveyors_or_winds_meet() {
    let belts = agile()
        .with(block(-99.0, -16.0, 0.0, 0.0).with_conveyor(60.0))
        .with(block(0.0, -16.0, 99.0, 0.0).with_conveyor(-90.0));
    let wind =
        |speed: f64, from: f64| zone(Role::Wind(vec2(speed, 0.0)), from, 0.0, from + 99.0, 99.0);
    for scene in [belts, on_a_floor().with(wind(60.0, -99.0)).with(wind(-90.0, 0.0))] {
        let run = scene.play((-30.5, 0.0), "90");
        run.is_still_from(40);
        near(run.x(), 0.0, 1.0);
    }
}

#[test]
fn crouching_in_a_puddle_does_not_flicker() {
    for depth in [8.0, 12.0, 13.0] {
        for held in ["right", "down", "down right"] {
            let run = on_a_floor()
                .with(zone(Role::Water, -400.0, 0.0, 400.0, depth))
                .play((0.0, 0.0), &format!("60 {held}"));
            assert!(
                changes_of_state(&run) <= 2 && run.count("entered_water") == 0,
                "{depth} px, {held}"
            );
        }
    }
}

#[test]
fn a_swimmer_floats_on_water_that_drains() {
    let water = at_speed(zone(Role::Water, -99.0, 0.0, 99.0, 300.0), 0.0, -40.0);
    let run = agile().with(water).play((0.0, 280.0), "240 up");
    assert_eq!((run.state(), run.count("left_water")), ("swim", 0));
    near(run.y() + 12.0, 300.0 - 160.0, 1.0);
}

#[test]
fn a_booster_launches_once_as_it_is_crossed() {
    let booster = zone(Role::Booster(vec2(400.0, 0.0)), 20.0, 0.0, 200.0, 8.0);
    let run = on_a_floor().with(booster).play((0.0, 0.0), "30 right");
    assert_eq!((run.count("launched"), run.hero.velocity().x), (1, 400.0));
}

#[test]
fn every_coin_of_a_heap_is_reported_and_the_goal_under_it() {
    let heap = (0..100).map(|_| zone(Role::Collectible, 60.0, 0.0, 76.0, 16.0));
    let scene = heap.fold(on_a_floor(), Scene::with).with(zone(Role::Goal, 60.0, 0.0, 76.0, 16.0));
    let run = scene.play((0.0, 0.0), "90 right");
    assert_eq!(
        [run.count("entered_zone"), run.count("left_zone"), run.count("goal")],
        [101, 101, 1]
    );
}

#[test]
fn a_dash_breaks_every_block_in_its_way() {
    let panes = (0..20)
        .map(|pane| 10.0 + 0.2 * f64::from(pane))
        .map(|x| block(x, 0.0, x + 0.1, 30.0).breaking_at(200.0));
    assert_eq!(
        panes.fold(on_a_floor(), Scene::with).play((0.0, 0.0), "12 right dash").count("broke"),
        20
    );
}

#[test]
fn a_body_with_no_room_to_turn_stands_and_can_jump() {
    let bowl = (-15..=15)
        .map(|step| Vec2::from_degrees(f64::from(step * 8 - 90)) * 170.0 + Vec2::Y * 170.0);
    let scene = Scene::new()
        .preset("speedster")
        .with(Object::solid(Shape::polyline(bowl)))
        .with(block(-84.0, 24.0, 0.0, 65.0));
    let mut run = scene.play((-120.0, 110.0), "200");
    assert!(run.hero.is_grounded() && run.count("landed") <= 2, "{:?}", run.hero);
    assert_eq!(run.play("2 jump").count("jumped"), 1);
}
