//! The pictures that come with a level.

use surefoot_files::level::{ArtLayer, Color, Sprite};
use surefoot_files::{Point, Rect};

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
