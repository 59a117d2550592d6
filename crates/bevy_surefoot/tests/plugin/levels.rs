//! Levels, and their objects as entities.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::game::{Game, SPAWN, assert_near, at, folder, map};

fn in_folder(files: &[(&str, &str)]) -> (Game, tempfile::TempDir) {
    let folder = folder(files);
    (Game::watching(folder.path(), SurefootPlugin::default()), folder)
}

#[test]
fn objects_are_entities_with_their_properties() {
    let chest = r#"<object id="2" name="Prize" type="Chest" x="100" y="32" width="20" height="16">
        <properties><property name="gold" type="int" value="25"/></properties></object>"#;
    let (mut game, _folder) = in_folder(&[("a.tmx", &map(16, "", &format!("{SPAWN}{chest}")))]);
    let root = game.play_file("a.tmx");
    let entity = game.objects(|it| it.class() == "Chest")[0];
    let chest = game.get::<LevelObject>(entity).unwrap();
    assert_eq!((chest.name(), chest.role()), ("Prize", None));
    assert_eq!(chest.property("gold").and_then(|it| it.as_f64()), Some(25.0));
    assert_eq!(chest.bounds(), Rect::new(100.0, -48.0, 120.0, -32.0));
    assert_near(game.drawn(entity), (110.0, -48.0));
    assert_eq!(game.get::<ChildOf>(entity).unwrap().parent(), root);
}

#[test]
fn a_despawned_coin_is_gone_and_a_disabled_door_is_open() {
    let things = r#"<object id="2" type="collectible" x="60" y="32" width="8" height="8"/>
        <object id="3" type="solid" x="100" y="0" width="16" height="48"/>"#;
    let (mut game, _folder) = in_folder(&[("a.tmx", &map(16, "", &format!("{SPAWN}{things}")))]);
    game.play_file("a.tmx");
    let [coin, door] = game.objects(|it| it.role().is_some())[..] else { panic!() };
    let hero = game.add(Platformer::default().at_spawn_point());
    let run = |game: &mut Game| {
        *game.transform(hero) = at(39.0, -48.0);
        game.hold(hero, Buttons::RIGHT);
        game.ticks(50);
        (game.heard_of("entered_zone"), game.feet(hero).x > 116.0)
    };
    game.ticks(1);
    assert_eq!(run(&mut game), (vec![Some(coin)], false));
    game.despawn(coin);
    game.entity_mut(door).insert(Disabled);
    assert_eq!(run(&mut game), (vec![], true));
    game.entity_mut(door).remove::<Disabled>();
    assert_eq!(run(&mut game), (vec![], false));
}

#[test]
fn the_next_level_takes_only_those_who_start_at_the_spawn_point() {
    let mut game = Game::new();
    let root = game.play_text("@*..\n####");
    let (hero, pet) = (game.add(Platformer::default().at_spawn_point()), game.add_hero(30.0, 16.0));
    game.ticks(5);
    game.get_mut::<Character>(hero).unwrap().lose(Abilities::DASH);

    let next = game.play_text("...@\n####");
    game.ticks(1);
    assert_near(game.feet(hero), (56.0, 16.0));
    assert_near(game.feet(pet), (30.0, 16.0));
    let character = game.character(hero);
    assert!(!character.controller().abilities(character).contains(Abilities::DASH));
    assert_eq!(game.objects(|_| true), []);

    game.despawn(next);
    game.despawn(root);
    game.ticks(10);
    assert!(game.feet(hero).y < 10.0);
}

#[test]
fn inserting_the_root_again_restarts_the_level() {
    let mut game = Game::new();
    let root = game.play_text("@*..\n####");
    game.ticks(5);
    let coin = game.objects(|_| true)[0];
    game.despawn(coin);
    let again = game.get::<LevelRoot>(root).unwrap().clone();
    game.entity_mut(root).insert(again);
    game.ticks(1);
    assert_eq!((game.objects(|_| true).len(), game.simulated().tick()), (1, 1));
}

#[test]
fn nothing_falls_while_a_level_is_missing() {
    let mut game = Game::new();
    let level = game.resource::<AssetServer>().load("nowhere.tmx");
    game.add(LevelRoot::new(level));
    let hero = game.add_hero(0.0, 50.0);
    game.ticks(20);
    assert!(game.simulated().is_loading());
    assert_near(game.drawn(hero), (0.0, 50.0));
}

#[test]
fn a_tuning_is_scaled_to_the_levels_tiles() {
    let files = [("big.tmx", &*map(32, "", SPAWN)), ("hero.toml", "run.speed = 100")];
    let (mut game, _folder) = in_folder(&files);
    game.play_file("big.tmx");
    let tuning = game.load("hero.toml");
    let heroes = [game.add(Platformer::new(tuning)), game.add(Platformer::preset("plain"))];
    game.ticks(1);
    assert_eq!(heroes.map(|it| game.character(it).controller().tuning().run.speed), [200.0, 240.0]);
}

#[test]
fn a_tiled_world_finds_its_maps_by_pattern_and_offsets_their_objects() {
    let world = r#"{"type": "world", "patterns": [{"regexp": "room_(\\d+)_(\\d+)\\.tmx", "multiplierX": 320, "multiplierY": 64}]}"#;
    let sign = r#"<object id="1" type="Sign" x="10" y="48"><point/></object>"#;
    let (mut game, _folder) = in_folder(&[
        ("maps/all.world", world),
        ("maps/room_0_0.tmx", &map(16, "", SPAWN)),
        ("maps/room_1_0.tmx", &map(16, "", sign)),
    ]);
    let root = game.play_file("maps/all.world");
    assert_eq!(game.simulated().rooms().len(), 2);
    let sign = game.objects(|it| it.class() == "Sign")[0];
    assert_near(game.drawn(sign), (330.0, -48.0));

    let alone = game.get::<LevelRoot>(root).unwrap().clone().with_level("room_1_0").with_one_room();
    game.entity_mut(root).insert(alone);
    game.ticks(1);
    assert_eq!(game.simulated().rooms().len(), 1);
    let sign = game.objects(|it| it.class() == "Sign")[0];
    assert_near(game.drawn(sign), (10.0, -48.0));
}

#[test]
fn any_level_of_an_ldtk_project_can_be_picked() {
    let head = |name: &str, uid: u32| {
        format!(
            r#""identifier": "{name}", "iid": "iid-{name}", "uid": {uid}, "pxWid": 32, "pxHei": 32"#
        )
    };
    let listed = |name, uid| {
        format!(
            r#"{{{}, "layerInstances": null, "externalRelPath": "game/{name}.ldtkl"}}"#,
            head(name, uid)
        )
    };
    let own_file = |name, uid, x: u32| {
        format!(
            r#"{{{}, "layerInstances": [
                {{"__identifier": "Things", "__type": "Entities", "__cWid": 2, "__cHei": 2, "__gridSize": 16, "layerDefUid": 8,
                  "entityInstances": [{{"__identifier": "Spawn", "iid": "s{x}", "px": [{x}, 16], "__pivot": [0.5, 1], "width": 8, "height": 8}}]}},
                {{"__identifier": "Solid", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 16, "layerDefUid": 9, "intGridCsv": [0, 0, 1, 1]}}
            ]}}"#,
            head(name, uid)
        )
    };
    let project = format!(
        r#"{{"jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal", "externalLevels": true,
            "defs": {{"layers": [], "entities": [], "tilesets": []}}, "levels": [{}, {}]}}"#,
        listed("One", 1),
        listed("Two", 2)
    );
    let (mut game, _folder) = in_folder(&[
        ("game.ldtk", &project),
        ("game/One.ldtkl", &own_file("One", 1, 8)),
        ("game/Two.ldtkl", &own_file("Two", 2, 24)),
    ]);
    let asset = game.load("game.ldtk");
    let (root, hero) = (game.add(()), game.add(Platformer::default().at_spawn_point()));
    for (name, x, waits) in [("Two", 24.0, false), ("Three", 24.0, true), ("One", 8.0, false)] {
        game.entity_mut(root).insert(LevelRoot::new(asset.clone()).with_level(name));
        game.ticks(2);
        assert_near(game.feet(hero), (x, -16.0));
        assert_eq!(game.simulated().is_loading(), waits);
    }
}

#[test]
fn a_level_cannot_reach_outside_the_asset_folder() {
    let folder = folder(&[
        ("assets/a.tmx", &map(16, r#"<tileset firstgid="1" source="../out.tsx"/>"#, SPAWN)),
        (
            "out.tsx",
            r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>"#,
        ),
    ]);
    let mut game = Game::watching(&folder.path().join("assets"), SurefootPlugin::default());
    let server = game.resource::<AssetServer>().clone();
    let level: Handle<LevelAsset> = server.load("a.tmx");
    game.wait_until(|_| !server.load_state(&level).is_loading());
    let bevy::asset::LoadState::Failed(cause) = server.load_state(&level) else {
        panic!("it loaded")
    };
    assert!(cause.to_string().contains("\"../out.tsx\" is missing"), "{cause}");
}
