//! Files that change while the game runs, seen through Bevy's own watcher.

use bevy::asset::AssetLoadFailedEvent;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::game::{Game, SPAWN, assert_near, folder, map, write};

/// The messages of the next frame that has any.
fn next<M: Message>(game: &mut Game) -> Vec<M> {
    let mut messages = Vec::new();
    game.wait_until(|game| {
        messages.extend(game.resource_mut::<Messages<M>>().drain());
        !messages.is_empty()
    });
    messages
}

#[test]
fn a_saved_level_is_played_from_where_the_character_is() {
    let folder = folder(&[("a.tmx", &map(16, "", SPAWN))]);
    let mut game = Game::watching(folder.path(), SurefootPlugin::default());
    let root = game.play_file("a.tmx");
    assert_eq!(
        next::<LevelSpawned>(&mut game).last().map(|it| (it.root, it.reloaded)),
        Some((root, false))
    );
    let hero = game.add(Platformer::default().at_spawn_point());
    game.hold(hero, Buttons::RIGHT);
    game.ticks(30);
    game.hold(hero, Buttons::empty());
    game.ticks(30);
    let here = game.feet(hero);
    assert!(here.x > 90.0);

    write(folder.path(), "a.tmx", "<map width=");
    let failure = next::<AssetLoadFailedEvent<LevelAsset>>(&mut game).remove(0).error.to_string();
    assert!(failure.contains("a.tmx:1:"), "{failure}");
    game.ticks(10);
    assert_eq!((game.feet(hero), game.simulated().tick()), (here, 70));

    let wall = r#"<object id="2" type="solid" x="200" y="0" width="16" height="48"/>"#;
    let spawn = SPAWN.replace("40", "24");
    write(folder.path(), "a.tmx", &map(16, "", &format!("{spawn}{wall}")));
    assert!(next::<LevelSpawned>(&mut game)[0].reloaded);
    game.ticks(1);
    assert_eq!(game.feet(hero), here);
    game.hold(hero, Buttons::RIGHT);
    game.ticks(100);
    assert_near(game.feet(hero), (194.0, -48.0));
    assert_eq!(game.objects(|_| true).len(), 2);
    let mut character = game.get_mut::<Character>(hero).unwrap();
    assert_near(character.respawner_mut().point().into(), (24.0, -48.0));
}

#[test]
fn a_tileset_in_another_folder_and_letter_case_reloads_its_level() {
    let tileset = |tile: &str| {
        format!(
            r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">{tile}</tileset>"#
        )
    };
    let named = r#"<tileset firstgid="1" source="..\Sets\ROCK.tsx"/>"#;
    let folder = folder(&[("maps/a.tmx", &map(16, named, SPAWN)), ("sets/rock.tsx", &tileset(""))]);
    let mut game = Game::watching(folder.path(), SurefootPlugin::default());
    game.play_file("maps/a.tmx");
    next::<LevelSpawned>(&mut game);
    let hero = game.add(Platformer::default().at_spawn_point());
    game.ticks(5);

    let belt = r#"<tile id="0"><properties><property name="conveyor" type="float" value="64"/></properties></tile>"#;
    write(folder.path(), "sets/rock.tsx", &tileset(belt));
    next::<LevelSpawned>(&mut game);
    game.ticks(10);
    assert_eq!(game.character(hero).velocity().x, 64.0);
}

#[test]
fn a_saved_tuning_takes_over_and_a_broken_one_does_not() {
    let folder = folder(&[("hero.toml", "run.speed = 50")]);
    let mut game = Game::watching(folder.path(), SurefootPlugin::default());
    game.add_floor();
    let tuning = game.load("hero.toml");
    let hero = game.add(Platformer::new(tuning));
    game.hold(hero, Buttons::RIGHT);
    let speed = |game: &mut Game| {
        game.ticks(20);
        game.character(hero).velocity().x
    };
    assert_eq!(speed(&mut game), 50.0);

    write(folder.path(), "hero.toml", "run.sped = 80");
    let failure = next::<AssetLoadFailedEvent<TuningAsset>>(&mut game).remove(0).error.to_string();
    assert!(failure.contains("hero.toml:1:") && failure.contains("run.speed"), "{failure}");
    assert_eq!(speed(&mut game), 50.0);

    game.resource_mut::<Messages<AssetEvent<TuningAsset>>>().clear();
    write(folder.path(), "hero.toml", "run.speed = 80");
    next::<AssetEvent<TuningAsset>>(&mut game);
    assert_eq!(speed(&mut game), 80.0);
}

#[test]
fn saved_rows_and_clips_are_played() {
    let clips = |x: u32| {
        let frame =
            format!(r#"{{"frame": {{"x": {x}, "y": 0, "w": 8, "h": 8}}, "duration": 100}}"#);
        let tag = |name: &str| format!(r#"{{"name": "{name}", "from": 0, "to": 0}}"#);
        format!(
            r#"{{"frames": [{frame}], "meta": {{"image": "gone.png", "frameTags": [{}, {}]}}}}"#,
            tag("a"),
            tag("b")
        )
    };
    let folder = folder(&[("hero.json", &clips(0)), ("rows.toml", "[[row]]\nclip = 'a'")]);
    let mut game = Game::watching(folder.path(), SurefootPlugin::default());
    game.add_floor();
    let sprite = AnimatedSprite::new(game.load("hero.json")).with_rows(game.load("rows.toml"));
    let hero = game.add((Platformer::default(), sprite));
    let shows = |game: &mut Game, clip: &str, x: f32| {
        game.ticks(1);
        game.get::<AnimatedSprite>(hero).unwrap().clip_name() == Some(clip)
            && game.get::<Sprite>(hero).unwrap().rect.unwrap().min.x == x
    };
    assert!(shows(&mut game, "a", 0.0));
    write(folder.path(), "rows.toml", "[[row]]\nclip = 'b'");
    write(folder.path(), "hero.json", &clips(8));
    game.wait_until(|game| shows(game, "b", 8.0));
}
