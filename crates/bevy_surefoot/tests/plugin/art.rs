//! A level's pictures, and animated sprites.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_surefoot::RowsAsset;
use bevy_surefoot::prelude::*;
use bevy_surefoot::surefoot::animation::Row;

use crate::game::{ASSETS, Game, SPAWN, assert_near, at, folder, map};

fn camera(game: &mut Game, x: f32, y: f32) -> Entity {
    let area = Rect::new(-40.0, -30.0, 40.0, 30.0);
    let projection = OrthographicProjection { area, ..OrthographicProjection::default_2d() };
    game.add((Camera2d, Projection::from(projection), at(x, y)))
}

/// A game of this map, and the folder that holds the map and `tiles.png`.
fn playing(level: &str) -> (Game, tempfile::TempDir) {
    let folder = folder(&[("a.tmx", level)]);
    std::fs::copy(format!("{ASSETS}/tiles.png"), folder.path().join("tiles.png")).unwrap();
    let mut game = Game::watching(folder.path(), SurefootPlugin::default());
    game.play_file("a.tmx");
    (game, folder)
}

/// The sprites that a layer shows, and their middles.
fn shown(game: &mut Game, layer: &str) -> Vec<(Vec2, Sprite)> {
    game.frame(0.0);
    let mut layers = game.query_filtered::<(&Name, &Children), With<LevelLayer>>();
    let pool = layers.iter(game).find(|it| it.0.as_str() == layer).unwrap().1;
    let visible = pool.iter().filter(|&it| game.get(it) != Some(&Visibility::Hidden));
    visible.map(|it| (game.drawn(it), game.get::<Sprite>(it).unwrap().clone())).collect()
}

fn tile_at(game: &mut Game, middle: Vec2) -> Vec<(Vec2, bool)> {
    let here = shown(game, "solid").into_iter().filter(|it| it.0 == middle);
    here.map(|(_, sprite)| (sprite.rect.unwrap().min, sprite.flip_x)).collect()
}

#[test]
fn layers_show_what_the_cameras_see() {
    let mut game = Game::new();
    game.play_file("meadow.tmx");
    let (rising, falling) = (Vec2::new(168.0, -232.0), Vec2::new(312.0, -232.0));
    let slope = Vec2::new(32.0, 0.0);
    let first = camera(&mut game, 168.0, -232.0);
    assert_eq!(tile_at(&mut game, rising), [(slope, false)]);
    assert_eq!(tile_at(&mut game, falling), []);
    assert!(shown(&mut game, "solid").len() < 50);

    game.transform(first).translation.x = 312.0;
    assert_eq!(tile_at(&mut game, rising), []);
    assert_eq!(tile_at(&mut game, falling), [(slope, true)]);

    camera(&mut game, 168.0, -232.0);
    camera(&mut game, 300.0, -232.0);
    assert_eq!([rising, falling].map(|it| tile_at(&mut game, it).len()), [1, 1]);
}

#[test]
fn far_layers_scroll_slowly() {
    let mut game = Game::new();
    game.play_file("meadow.tmx");
    let camera = camera(&mut game, 200.0, -200.0);
    let before = shown(&mut game, "Hills")[0].0;
    game.transform(camera).translation.x += 10.0;
    assert_near(shown(&mut game, "Hills")[0].0 - before, (6.0, 0.0));
}

#[test]
fn an_objects_picture_goes_with_it() {
    let mut game = Game::new();
    game.play_file("meadow.tmx");
    let lift = game.objects(|it| it.role() == Some(Role::OneWay))[0];
    let picture = game.get::<Children>(lift).unwrap()[0];
    assert_near(game.drawn(lift) + game.drawn(picture), (492.0, -220.0));
    game.ticks(129);
    assert_near(game.drawn(lift) + game.drawn(picture), (564.0, -220.0));

    let handle = game.get::<LevelObject>(lift).unwrap().handles()[0];
    game.resource_mut::<PlatformerWorld>().set_enabled(handle, false).unwrap();
    game.ticks(1);
    assert_eq!(game.get(picture), Some(&Visibility::Hidden));
}

#[test]
fn a_cloud_scrolls_with_its_layer_and_goes_with_its_object() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" columns="8">
        <image source="tiles.png" width="128" height="32"/></tileset>
        <objectgroup name="Sky" parallaxx="0.25" parallaxy="0.5">
        <object id="2" gid="1" x="16" y="32" width="16" height="16"/></objectgroup>"#;
    let (mut game, _folder) = playing(&map(16, tileset, SPAWN));
    camera(&mut game, 40.0, -20.0);
    let cloud = game.objects(|it| it.id() == 2)[0];
    let picture = game.get::<Children>(cloud).unwrap()[0];
    let seen = |game: &mut Game| {
        game.frame(0.0);
        let [cloud, picture] = [cloud, picture].map(|it| *game.get::<Transform>(it).unwrap());
        (cloud * picture).translation
    };
    assert_near(seen(&mut game).truncate(), (24.0 + 30.0, -24.0 - 10.0));
    game.transform(cloud).translation.x += 5.0;
    game.transform(cloud).scale.x = -1.0;
    assert_near(seen(&mut game).truncate(), (29.0 + 30.0, -24.0 - 10.0));

    let mut layers = game.query_filtered::<(Entity, &Name), With<LevelLayer>>();
    let sky = layers.iter(&game).find(|it| it.1.as_str() == "Sky").unwrap().0;
    assert!(game.get::<Children>(sky).is_none(), "the layer has no picture of its own");
    game.transform(sky).translation.z = 3.0;
    game.entity_mut(sky).insert(Visibility::Hidden);
    assert_eq!(seen(&mut game).z, 3.0);
    assert_eq!(game.get(picture), Some(&Visibility::Hidden));
}

#[test]
fn the_see_through_colour_of_a_tileset_is_cleared() {
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="16" columns="8">
        <image source="tiles.png" trans="a8dc5e" width="128" height="32"/></tileset>"#;
    let (mut game, _folder) = playing(&map(16, tileset, SPAWN));
    camera(&mut game, 40.0, -48.0);
    let image = shown(&mut game, "solid").remove(0).1.image;
    let image = game.resource::<Assets<Image>>().get(&image).unwrap();
    assert_eq!([0, 1].map(|y| image.get_color_at(0, y).unwrap().alpha()), [0.0, 1.0]);
}

#[test]
fn a_sprite_plays_what_its_character_does() {
    let mut game = Game::new();
    game.add_floor();
    let (hero, clips) = (game.add_hero(0.0, 0.0), game.load("hero.json"));
    let picture = game.add((AnimatedSprite::new(clips), ChildOf(hero)));
    let play = |game: &mut Game, buttons, ticks| {
        game.hold(hero, buttons);
        game.ticks(ticks);
        let clip = game.get::<AnimatedSprite>(picture).unwrap().clip_name().unwrap().to_owned();
        let sprite = game.get::<Sprite>(picture).unwrap();
        (clip, sprite.rect.unwrap().min.x / 24.0, sprite.flip_x)
    };
    assert_eq!(play(&mut game, Buttons::empty(), 5), ("idle".into(), 0.0, false));
    assert_eq!(play(&mut game, Buttons::empty(), 30), ("idle".into(), 1.0, false));
    assert_eq!(play(&mut game, Buttons::LEFT, 20).0, "run");
    assert_eq!(play(&mut game, Buttons::JUMP, 5), ("jump".into(), 8.0, true));
    assert_eq!(game.get(picture), Some(&Anchor::BOTTOM_CENTER));
    assert!(
        game.resource::<Assets<Image>>()
            .get(&game.get::<Sprite>(picture).unwrap().image)
            .unwrap()
            .width()
            > 24
    );
}

#[test]
fn rows_follow_flags_and_bad_rows_leave_the_good_ones() {
    let mut game = Game::new();
    game.add_floor();
    let ducking = Row::new("crouch").with(|row| row.flags = vec!["scared".into()]);
    let rows: Handle<RowsAsset> = game.add_asset(vec![Row::new("idle"), ducking]);
    let mut sprite = AnimatedSprite::new(game.load("hero.json")).with_rows(rows.clone());
    sprite.set_flag("scared", true);
    let hero = game.add((Platformer::default(), sprite));
    let clip = |game: &mut Game| {
        game.ticks(2);
        game.get::<AnimatedSprite>(hero).unwrap().clip_name().unwrap().to_owned()
    };
    assert_eq!(clip(&mut game), "crouch");
    game.get_mut::<AnimatedSprite>(hero).unwrap().set_flag("scared", false);
    assert_eq!(clip(&mut game), "idle");
    for (name, expected) in [("dash", "dash"), ("no such clip", "dash")] {
        game.resource_mut::<Assets<RowsAsset>>()
            .insert(&rows, vec![Row::new(name)].into())
            .unwrap();
        assert_eq!(clip(&mut game), expected);
    }
}

#[test]
fn an_animated_tile_plays_while_the_camera_stands_still() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" columns="8">
        <image source="tiles.png" width="128" height="32"/><tile id="0"><animation>
        <frame tileid="1" duration="1000"/><frame tileid="2" duration="1000"/></animation></tile></tileset>"#;
    let torch = r#"<object id="2" gid="1" x="48" y="48" width="16" height="16"/>"#;
    let (mut game, _folder) = playing(&map(16, tileset, &format!("{SPAWN}{torch}")));
    camera(&mut game, 40.0, -48.0);
    let torch = game.objects(|it| it.source().is_some_and(|it| it.id == 2))[0];
    let picture = game.get::<Children>(torch).unwrap()[0];
    for left in [16.0, 32.0, 16.0] {
        let cell = shown(&mut game, "solid").remove(0).1;
        let lefts = [&cell, game.get(picture).unwrap()].map(|it| it.rect.unwrap().min.x.round());
        assert_eq!(lefts, [left; 2]);
        game.ticks(64);
    }
}

#[test]
fn painted_tiles_go_and_move_with_their_objects() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" columns="8">
        <image source="tiles.png" width="128" height="32"/>
        <tile id="1" type="collectible"/>
        <tile id="2" type="solid"><properties><property name="unless" value="red"/></properties></tile>
        <tile id="3" type="solid"><properties><property name="driven" type="bool" value="true"/></properties></tile>
        </tileset>"#;
    let level = map(16, tileset, SPAWN).replacen("0,0,0,0,0,0", "2,2,3,3,4,1", 1);
    let (mut game, _folder) = playing(&level);
    camera(&mut game, 50.0, -20.0);
    // The middles of the top row's pictures, whoever draws them.
    let top_row = |game: &mut Game| {
        game.ticks(2);
        let mut sprites = game.query_filtered::<(Entity, &ChildOf, &Visibility), With<Sprite>>();
        let visible = sprites.iter(game).filter(|it| it.2 != Visibility::Hidden);
        let middles = visible.map(|it| game.drawn(it.0) + game.drawn(it.1.parent()));
        let mut row: Vec<_> = middles.filter(|it| it.y == -8.0).map(|it| it.x as i32).collect();
        row.sort_unstable();
        row
    };
    assert_eq!(top_row(&mut game), [8, 24, 40, 56, 72, 88]);

    let [coin, _, _, lift] = game.objects(|it| it.id() == 0)[..] else { panic!() };
    game.despawn(coin);
    game.resource_mut::<PlatformerWorld>().set_signal("red", true).unwrap();
    game.transform(lift).translation.x -= 3.0;
    assert_eq!(top_row(&mut game), [24, 69, 88]);

    game.resource_mut::<PlatformerWorld>().set_signal("red", false).unwrap();
    assert_eq!(top_row(&mut game), [24, 40, 56, 69, 88]);
}
