//! The pictures that come with a level.

use surefoot::{Body, Controller, Tuning, World};
use surefoot_files::level::{ArtLayer, Color, Level, Options, Sprite};
use surefoot_files::{Memory, Point, Rect};

use crate::maps::*;

fn seen(layer: &ArtLayer, view: Rect) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    layer.sprites_in(view, |sprite| sprites.push(sprite));
    sprites
}

#[test]
fn layers_come_from_back_to_front_and_a_missing_image_only_warns() {
    let level = sample("yard.tmx");
    let names: Vec<_> = level.art.layers.iter().map(|layer| layer.name.as_str()).collect();
    assert_eq!(names, ["Sky", "Collision", "Things"]);
    assert_eq!(level.art.background, Some(Color([16, 32, 48, 255])));
    assert!(level.art.images.iter().all(|image| !image.found));
    assert!(level.warnings.iter().any(|warning| warning.contains("blocks.png")));
}

#[test]
fn only_the_tiles_in_view_are_drawn_with_their_flips_and_opacity() {
    let [flipped] = seen(&sample("yard.tmx").art.layers[1], Rect::new(33.0, 33.0, 10.0, 10.0))[..]
    else {
        panic!("not one")
    };
    assert_eq!((flipped.source, flipped.opacity), (Rect::new(19.0, 1.0, 16.0, 16.0), 0.5));
    assert_eq!(flipped.corners[..2], [Point::new(48.0, 32.0), Point::new(32.0, 32.0)]);
}

#[test]
fn a_backdrop_repeats_and_scrolls_at_its_own_speed() {
    let copies = seen(&sample("yard.tmx").art.layers[0], Rect::new(100.0, 0.0, 100.0, 50.0));
    let lefts: Vec<_> = copies.iter().map(|copy| copy.corners[0].x).collect();
    assert_eq!(lefts, [79.0, 143.0]);
}

#[test]
fn ldtk_draws_its_tiles_and_repeats_an_entitys() {
    let level = sample("keep.ldtk");
    let [tiles, chest] = [0, 1].map(|at| seen(&level.art.layers[at], level.bounds));
    assert_eq!((tiles[0].corners[0], tiles[1].opacity), (Point::new(8.0, 16.0), 0.5));
    assert_eq!(chest.iter().map(|part| part.source.width).collect::<Vec<_>>(), [8.0, 4.0]);
    assert_eq!((tiles[0].object, chest[0].object), (None, Some(level.objects[1].id)));
    assert!(level.art.images[0].path.ends_with("art/keep.png"));
}

/// The keep, with another render mode for its chest, and another pivot and size.
fn keep_with(mode: &str, size: &str) -> Level {
    let text = sample_text("keep.ldtk")
        .replace(r#""Repeat""#, mode)
        .replace(r#""__pivot": [0, 0], "width": 12, "height": 8"#, size);
    let files = Memory::new().with("keep.ldtk", text);
    Level::load(&files, "keep.ldtk", &Options::default().with_level("Gate")).unwrap()
}

/// The chest's pictures. Each is a part of its 8 × 8 tile, and where that goes in the chest.
fn chest(mode: &str, size: &str) -> Vec<([f64; 4], [f64; 4])> {
    let level = keep_with(mode, size);
    let corner = level.objects[1].shapes[0].bounds().top_left();
    let part = |Sprite { source, corners: [a, _, b, _], .. }| {
        let place = [a.x - corner.x, a.y - corner.y, b.x - a.x, b.y - a.y];
        ([source.x, source.y - 8.0, source.width, source.height], place)
    };
    seen(&level.art.layers[1], Rect::new(-1e4, -1e4, 2e4, 2e4)).into_iter().map(part).collect()
}

#[test]
fn an_ldtk_entitys_tile_is_scaled_and_cropped_about_its_pivot() {
    let size = r#""__pivot": [0.5, 1], "width": 16, "height": 4"#;
    for (mode, part, place) in [
        ("Stretch", [0.0, 0.0, 8.0, 8.0], [0.0, 0.0, 16.0, 4.0]),
        ("FitInside", [0.0, 0.0, 8.0, 8.0], [6.0, 0.0, 4.0, 4.0]),
        ("Cover", [0.0, 6.0, 8.0, 2.0], [0.0, 0.0, 16.0, 4.0]),
        ("FullSizeCropped", [0.0, 4.0, 8.0, 4.0], [4.0, 0.0, 8.0, 4.0]),
        ("FullSizeUncropped", [0.0, 0.0, 8.0, 8.0], [4.0, -4.0, 8.0, 8.0]),
    ] {
        assert_eq!(chest(&format!("{mode:?}"), size), [(part, place)], "{mode}");
    }
}

#[test]
fn a_nine_slice_keeps_its_corners_and_repeats_what_lies_between() {
    let borders = r#""NineSlice", "nineSliceBorders": [1, 3, 0, 2]"#;
    let parts = chest(borders, r#""__pivot": [0, 0], "width": 10, "height": 5"#);
    let top_row = [
        ([0.0, 0.0, 2.0, 1.0], [0.0, 0.0, 2.0, 1.0]),
        ([2.0, 0.0, 3.0, 1.0], [2.0, 0.0, 3.0, 1.0]),
        ([2.0, 0.0, 2.0, 1.0], [5.0, 0.0, 2.0, 1.0]),
        ([5.0, 0.0, 3.0, 1.0], [7.0, 0.0, 3.0, 1.0]),
    ];
    assert_eq!(parts[..4], top_row);
    assert_eq!(parts[7..], [([5.0, 1.0, 3.0, 4.0], [7.0, 1.0, 3.0, 4.0])]);
}

#[test]
fn a_huge_nine_slice_is_stretched_and_a_tiny_one_stays_in_its_area() {
    let borders = r#""NineSlice", "nineSliceBorders": [3, 3, 3, 3]"#;
    assert_eq!(chest(borders, r#""__pivot": [0, 0], "width": 5000, "height": 5000"#).len(), 9);
    let tiny = chest(borders, r#""__pivot": [0, 0], "width": 2, "height": 2"#);
    assert_eq!(tiny.iter().map(|part| part.1).collect::<Vec<_>>(), [[0.0, 0.0, 2.0, 2.0]; 4]);
}

#[test]
fn an_ldtk_entitys_tile_has_the_opacity_of_its_definition() {
    let level = keep_with(r#""Stretch", "tileOpacity": 0.25"#, r#""width": 8, "height": 8"#);
    assert_eq!(seen(&level.art.layers[1], level.bounds)[0].opacity, 0.25);
}

/// The top left corner of each picture near the level, in the world.
fn drawn(level: &Level, world: &World, view: surefoot::Rect) -> Vec<(f64, f64)> {
    let mut corners = Vec::new();
    level.visit_art(world, view, 1.0, |it| corners.push(it.corners[0].into()));
    corners
}

fn wait(world: &mut World, ticks: u32) {
    let controller = Controller::new(&Tuning::plain(), 60).unwrap();
    (0..ticks).for_each(|_| controller.advance(world));
}

#[test]
fn a_platforms_picture_goes_with_it_far_from_where_it_began() {
    let lift = format!(
        r#"<object id="1" type="solid" gid="1" x="16" y="32" width="16" height="16">{}</object>"#,
        properties("move_x=600 move_time=1")
    );
    let level = load(map("", &objects("Things", &lift)));
    let (mut world, home) = (level.world().unwrap(), level.bounds.to_world());
    assert_eq!(drawn(&level, &world, home), [(16.0, -16.0)]);
    wait(&mut world, 60);
    assert_eq!(drawn(&level, &world, home), []);
    let away = surefoot::Rect::new((600.0, 0.0), (700.0, -40.0));
    assert_eq!(drawn(&level, &world, away), [(616.0, -16.0)]);
    world.remove(world.clone().handles_of(1).next().unwrap()).unwrap();
    assert_eq!(drawn(&level, &world, away), []);
}

#[test]
fn a_collected_tile_is_not_drawn_and_a_crate_of_tiles_falls() {
    let layers = [floor("solid", "1,0,0,0"), layer("collectible", "0,2,2,0,0,0,0,0")];
    let level = load(map("", &(layers.concat() + &layer("crate", "0,0,0,3,0,0,0,0"))));
    let (mut world, view) = (level.world().unwrap(), level.bounds.to_world().grown(99.0));
    assert_eq!(drawn(&level, &world, view), [(0.0, -16.0), (16.0, 0.0), (32.0, 0.0), (48.0, 0.0)]);
    let coin = world.query(0).overlapping(Body::new((24.0, -9.0), (2.0, 2.0)))[0];
    world.remove(coin).unwrap();
    wait(&mut world, 9);
    let [_, left, parcel] = drawn(&level, &world, view)[..] else { panic!("not three") };
    assert!(left == (32.0, 0.0) && parcel.0 == 48.0 && parcel.1 < -1.0, "{left:?} {parcel:?}");
}

#[test]
fn an_animated_tile_plays_by_the_worlds_clock_in_cells_and_objects() {
    let frames = r#"<frame tileid="1" duration="100"/><frame tileid="2" duration="400"/>"#;
    let torch = objects("o", r#"<object id="1" gid="1" y="16" width="16" height="16"/>"#);
    let tile = format!(r#"<tile id="0"><animation>{frames}</animation></tile>"#);
    let level = load(map(&tile, &(floor("solid", "1,0,0,0") + &torch)));
    let mut world = level.world().unwrap();
    for (ticks, left) in [(0, 16.0), (7, 32.0), (22, 32.0), (2, 16.0)] {
        wait(&mut world, ticks);
        let mut shown = Vec::new();
        level.visit_art(&world, level.bounds.to_world(), 1.0, |it| shown.push(it.source.x));
        assert_eq!(shown, [left; 2], "at {} s", world.seconds());
    }
}
