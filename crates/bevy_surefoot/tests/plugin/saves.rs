//! Saving and loading.

use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use bevy_surefoot::surefoot::{Save, Unmatched};
use bevy_surefoot::surefoot_files::{Disk, saves};

use crate::game::{Game, SPAWN, assert_near, at, folder, key, lock, map};

fn save(game: &mut Game) -> Result<Save> {
    SystemState::<Saver>::new(game).get(game)?.save()
}

fn load(game: &mut Game, save: Save) -> SaveLoaded {
    game.write_message(LoadSave(save));
    let mut answer = None;
    game.wait_until(|game| {
        game.ticks(1);
        answer = game.resource_mut::<Messages<SaveLoaded>>().drain().next();
        answer.is_some()
    });
    answer.unwrap()
}

fn coin(id: u64, x: u32) -> String {
    format!(r#"<object id="{id}" type="collectible" x="{x}" y="32" width="8" height="8"/>"#)
}

fn is_absent(game: &Game, id: u64) -> bool {
    game.get::<Absent>(game.simulated().entity_with_id(id).unwrap()).is_some()
}

#[test]
fn a_save_on_disk_loads_at_the_start_of_a_patched_game() {
    let old = [SPAWN, &coin(2, 200), &coin(3, 220), &coin(4, 240)].concat();
    let folder = folder(&[("a.tmx", &map(16, "", &old))]);
    let mut game = Game::watching(folder.path(), SurefootPlugin::default());
    game.play_file("a.tmx");
    let hero = game.add((Platformer::default(), SavedPlayer, at(150.0, -48.0)));
    game.ticks(10);
    game.get_mut::<Character>(hero).unwrap().unlock(Abilities::AIR_JUMP);
    game.resource_mut::<PlatformerWorld>().set_keys("gold", 2).unwrap();
    for id in [2, 4] {
        // No tick follows, so the world has yet to hear of it.
        let coin = game.simulated().entity_with_id(id).unwrap();
        game.despawn(coin);
    }
    let file = folder.path().join("1.save");
    saves::write(&file, &save(&mut game).unwrap()).unwrap();

    let new = [&coin(9, 180), &coin(3, 220), &coin(2, 260), SPAWN].concat();
    let patched = crate::game::folder(&[("a.tmx", &map(16, "", &new))]);
    let mut game = Game::watching(patched.path(), SurefootPlugin::default());
    let level = game.resource::<AssetServer>().load("a.tmx");
    game.add(LevelRoot::new(level));
    let hero = game.add((Platformer::default().at_spawn_point(), SavedPlayer));
    let unmatched = load(&mut game, saves::read(&Disk, &file).unwrap()).unmatched.unwrap();
    assert!(matches!(unmatched[..], [Unmatched::Object(4, _)]), "{unmatched:?}");
    assert_eq!([9, 3, 2].map(|id| is_absent(&game, id)), [false, false, true]);
    assert_near(game.drawn(hero), (150.0, -48.0));
    assert!(game.character(hero).abilities().contains(Abilities::AIR_JUMP));
    assert_eq!(game.simulated().keys("gold"), 2);
}

#[test]
fn loading_takes_a_world_of_colliders_back() {
    let mut game = Game::new();
    game.add_floor();
    game.add((key("gold").with_id(1), at(0.0, 8.0)));
    game.add((lock("gold").with_id(2), at(60.0, 32.0)));
    let cargo = game.add((Collider::rect(Role::Crate, Vec2::splat(16.0)), at(100.0, 8.0)));
    let lift = Collider::one_way(Vec2::splat(8.0)).with_motion(Motion::path([(0.0, 64.0)], 4.0));
    let lift = game.add((lift, at(-100.0, 0.0)));
    let hero = game.add((Platformer::default(), SavedPlayer, SolidCharacter::Solid));
    game.ticks(10);
    let saved = save(&mut game).unwrap();
    game.ticks(3);
    let height = game.drawn(lift).y;
    game.hold(hero, Buttons::RIGHT);
    game.ticks(100);
    assert!(is_absent(&game, 2) && game.drawn(cargo).x > 105.0);

    game.hold(hero, Buttons::empty());
    game.changes();
    assert_eq!(load(&mut game, saved).unmatched, Ok(vec![]));
    game.ticks(2);
    assert_eq!([1, 2].map(|id| is_absent(&game, id)), [true, false]);
    assert_eq!((game.simulated().keys("gold"), game.changes()), (1, vec![]));
    assert_near(game.feet(hero), (0.0, 0.0));
    assert_near(game.drawn(cargo), (100.0, 8.0));
    assert_near(game.drawn(lift), (-100.0, height));
    assert_eq!(game.simulated().entity(game.character(hero).solid().unwrap()), Some(hero));
}

#[test]
fn each_player_is_loaded_with_its_own_body() {
    let mut game = Game::new();
    game.add_floor();
    game.add((Collider::solid(Vec2::new(64.0, 64.0)), at(100.0, 42.0)));
    let mut small = Tuning::plain();
    (small.body.stand, small.body.crouch) = ((8.0, 8.0).into(), (8.0, 8.0).into());
    let small = game.add_asset(TuningAsset::from(small));
    game.add((Platformer::default(), SavedPlayer));
    let in_a_tunnel = game.add((Platformer::new(small), SavedPlayer, at(100.0, 0.0)));
    game.ticks(5);
    let saved = save(&mut game).unwrap();
    assert_eq!(load(&mut game, saved).unmatched, Ok(vec![]));
    game.ticks(2);
    assert_near(game.feet(in_a_tunnel), (100.0, 0.0));
}

#[test]
fn a_save_needs_a_player_and_its_own_level() {
    let folder = folder(&[("a.tmx", &map(16, "", SPAWN)), ("b.tmx", &map(16, "", SPAWN))]);
    let mut game = Game::watching(folder.path(), SurefootPlugin::default());
    game.play_file("a.tmx");
    assert!(save(&mut game).is_err());
    game.add((Platformer::default().at_spawn_point(), SavedPlayer));
    assert!(save(&mut game).is_err());
    game.ticks(5);
    let saved = save(&mut game).unwrap();

    game.play_file("b.tmx");
    assert!(save(&mut game).is_err(), "the player is still in the earlier level");
    assert!(load(&mut game, saved).unmatched.is_err());
    game.ticks(2);
    assert_eq!(game.simulated().tick(), 3);
}
