//! Rays, shapes and overlaps for the game's own use.

use surefoot::*;

use crate::scene::*;

fn world() -> World {
    let pool = Object::new(Role::Water, rect(-80.0, 0.0, -40.0, 30.0)).with_id(4);
    let scene = Scene::new()
        .with(block(-99.0, -9.0, 99.0, 0.0).with_id(1))
        .with(ledge(-20.0, 20.0, 40.0).with_id(2));
    scene.with(block(50.0, 0.0, 60.0, 50.0).with_id(3).with_layers([1])).with(pool).level.build()
}

#[test]
fn a_ray_gives_the_point_the_normal_and_the_games_id() {
    let world = world();
    let hit = world.query(1).ray((0.0, 10.0), (1e7, 10.0)).unwrap();
    assert_eq!((hit.contact.id, hit.contact.normal), (3, vec2(-1.0, 0.0)));
    assert!(
        (hit.contact.point - vec2(50.0, 10.0)).length() < 1e-9
            && (hit.distance - 50.0).abs() < 1e-9
    );
    assert_eq!(world.query(0).ray((0.0, 10.0), (99.0, 10.0)), None);
}

#[test]
fn a_one_way_stops_rays_and_boxes_only_from_above() {
    let world = world();
    let (query, body) = (world.query(0), |y: f64| Body::new((0.0, y), (4.0, 4.0)));
    assert_eq!(query.ray((0.0, 90.0), (0.0, -90.0)).unwrap().contact.id, 2);
    assert_eq!(query.sweep(body(90.0), (0.0, -99.0)).unwrap().distance, 50.0);
    assert_eq!(
        (query.ray((0.0, 5.0), (0.0, 90.0)), query.sweep(body(5.0), (0.0, 99.0))),
        (None, None)
    );
    assert_eq!(query.with_up((0.0, -1.0)).ray((0.0, 5.0), (0.0, 90.0)).unwrap().distance, 31.0);
}

#[test]
fn overlaps_find_what_a_box_cuts_and_what_it_is_inside() {
    let world = world();
    let ids = |handles: Vec<Handle>| {
        handles.into_iter().map(|handle| world.object(handle).unwrap().id).collect::<Vec<_>>()
    };
    let (query, body) = (world.query(1), |x: f64, y: f64| Body::new((x, y), (4.0, 4.0)));
    assert_eq!(ids(query.overlapping(body(-60.0, -1.0))), [1, 4]);
    assert_eq!(ids(query.overlapping(body(55.0, 20.0))), [3]);
    assert_eq!(ids(query.zones_along(body(0.0, 5.0), (-500.0, 0.0))), [4]);
    assert!(
        query.overlaps_solid(body(55.0, 20.0))
            && !query.overlaps_solid(body(48.0, 0.0))
            && !query.overlaps_solid(body(0.0, 37.0))
    );
}

#[test]
fn queries_see_moving_solids_where_they_are_now() {
    let run = Scene::new()
        .with(going(block(10.0, -5.0, 20.0, 5.0), (60.0, 0.0), 1.0))
        .play((-99.0, 0.0), "30");
    near(run.world.query(0).ray((0.0, 0.0), (99.0, 0.0)).unwrap().distance, 40.0, 1e-9);
}
