//! From a level to the world that is played in.

use surefoot::{Abilities, Body, Object, Role, Vec2, World};
use surefoot_files::{Point, Rect};

use crate::maps::*;

/// Where a body of 12 × 24 comes to rest, dropped at `x` from above the level.
fn rests_at(world: &World, x: f64) -> Option<f64> {
    let body = Body::new(Point::new(x, -40.0).to_world(), (12.0, 24.0));
    Some(-world.query(0).sweep(body, (0.0, -500.0))?.contact.point.y)
}

fn built(class: &str, pairs: &str) -> Object {
    let world = load(map("", &objects("o", &block(class, pairs)))).world().unwrap();
    world.objects().next().unwrap().1.clone()
}

fn areas(layer_name: &str, cells: &str) -> Vec<Rect> {
    let world = load(map("", &layer(layer_name, cells))).world().unwrap();
    world.objects().map(|(_, it)| Rect::from_world(it.shape.bounds())).collect()
}

/// A map of any size, from rows of `#` (solid), `^` (hazard) and `.`.
fn drawn(rows: &[&str]) -> surefoot_files::level::Level {
    let cells = |mark| {
        rows.concat().chars().map(|it| if it == mark { "1," } else { "0," }).collect::<String>()
    };
    let layers = layer("solid", &cells('#')) + &layer("hazard", &cells('^'));
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    load(map("", &layers).replace(r#"width="4" height="2""#, &size))
}

#[test]
fn the_yard_holds_a_body_where_it_is_drawn() {
    let level = sample("yard.tmx");
    let world = level.world().unwrap();
    for (x, floor) in [(8.0, 48.0), (18.0, 40.0), (32.0, 32.0), (76.0, 8.0), (100.0, 16.0)] {
        assert!(
            (rests_at(&world, x).unwrap() - floor).abs() < 0.01,
            "at {x}: {:?}",
            rests_at(&world, x)
        );
    }
    assert_eq!((world.spawn_point(), level.start_note()), (Vec2::new(56.5, -48.0), None));
    assert_eq!(world.rooms(), [level.bounds.to_world()]);
}

#[test]
fn far_chunks_of_an_infinite_map_are_one_set_of_tiles() {
    let chunk = |x, y| format!("<chunk x='{x}' y='{y}' width='1' height='1'>1</chunk>");
    let text = map("", &layer("solid", &(chunk(-300_000, 9) + &chunk(300_000, 2))));
    let world = load(text.replace("<map", "<map infinite='1'")).world().unwrap();
    assert_eq!(world.tiles().count(), 1);
    assert_eq!([-4_799_992.0, 4_800_008.0].map(|x| rests_at(&world, x)), [Some(144.0), Some(32.0)]);
}

#[test]
fn objects_keep_their_ids() {
    let world = sample("yard.tmx").world().unwrap();
    let found: Vec<_> = world.objects().map(|(_, it)| (it.id, it.role)).collect();
    assert_eq!(found, [(0, Role::Ladder), (2, Role::OneWay), (4, Role::Hazard)]);
}

#[test]
fn directions_turn_over_with_the_y_axis() {
    assert_eq!(built("spring", "speed=400").role, Role::Spring(Vec2::new(0.0, 400.0)));
    assert_eq!(built("wind", "wind_x=3 wind_y=-9").role, Role::Wind(Vec2::new(3.0, 9.0)));
    assert_eq!(built("gravity", "strength=2").role, Role::Gravity(Vec2::new(0.0, -2.0)));
    assert_eq!(
        built("gravity", "point=true").role,
        Role::GravityWell { centre: Vec2::new(32.0, -20.0), strength: 1.0 }
    );
    assert_eq!(built("hazard", "spikes=up").role, Role::Spikes(Vec2::Y));
    assert_eq!(
        built("layer_switch", "to=1 direction=down").role,
        Role::LayerSwitch { to: 1, heading: Some(Vec2::new(0.0, -1.0)) }
    );
    let lift = surefoot::Motion::path([(0.0, 64.0)], 2.0).spinning(-90.0);
    assert_eq!(built("solid", "move_y=-64 move_time=2 spin=90").motion, lift);
}

#[test]
fn a_solid_keeps_its_surface() {
    let it =
        built("solid", "mode=floor layers=1 tag=ice friction=0.1 conveyor=7 grab=false hurts=true");
    assert_eq!((it.role, it.layers.contains(0), it.layers.contains(1)), (Role::Floor, false, true));
    assert_eq!(
        (it.tag.as_str(), it.friction, it.conveyor, it.grab, it.hurts),
        ("ice", 0.1, 7.0, false, true)
    );
}

#[test]
fn a_collectible_can_grant_abilities() {
    assert_eq!(
        built("collectible", "grants=dash,wall_jump").role,
        Role::Pickup(Abilities::DASH | Abilities::WALL_JUMP)
    );
    let misspelt = load(map("", &objects("o", &block("collectible", "grants=dahs"))));
    assert_refused(misspelt.world(), &["level.tmx", "object 1", "did you mean \"dash\""]);
}

#[test]
fn tile_zones_join_into_rectangles_ladders_by_column_and_collectibles_never() {
    let cells = "1,1,0,0,1,1,0,1";
    assert_eq!(
        areas("water", cells),
        [Rect::new(0.0, 0.0, 32.0, 32.0), Rect::new(48.0, 16.0, 16.0, 16.0)]
    );
    assert_eq!(
        areas("ladder", cells)[..2],
        [Rect::new(0.0, 0.0, 16.0, 32.0), Rect::new(16.0, 0.0, 16.0, 32.0)]
    );
    assert_eq!(areas("collectible", cells).len(), 5);
}

#[test]
fn a_zone_that_is_a_point_covers_a_tile() {
    let world =
        load(map("", &objects("o", r#"<object type="goal" x="8" y="8"/>"#))).world().unwrap();
    assert_eq!(
        Rect::from_world(world.objects().next().unwrap().1.shape.bounds()),
        Rect::new(0.0, 0.0, 16.0, 16.0)
    );
}

#[test]
fn with_no_spawn_it_starts_on_safe_ground_in_the_open_and_says_so() {
    let level = drawn(&["##########", "#.#......#", "#.#......#", "#.#^.....#", "##########"]);
    assert_eq!(level.world().unwrap().spawn_point(), Point::new(72.0, 64.0).to_world());
    assert!(level.start_note().unwrap().contains("72, 64"));
}

#[test]
fn it_does_not_start_on_top_of_the_boundary_wall() {
    assert_eq!(
        drawn(&["....", "....", "#...", "#...", "####"]).start(),
        Ok(Point::new(24.0, 64.0))
    );
}
