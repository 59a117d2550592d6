//! Characters that find their own way.

use bevy::prelude::*;
use bevy_surefoot::navigation::Status;
use bevy_surefoot::prelude::*;
use bevy_surefoot::{Navigations, PlatformerSnapshot, checksum};

use crate::game::{Game, at, gate};

const YARD: &str = "
    ################
    #..............#
    #..............#
    #..............#
    #...........@..#
    #..........#####
    #..........#####
    ####^^##########";

fn plain() -> Platformer {
    let mut platformer = Platformer::default();
    platformer.preset = Some("plain".into());
    platformer
}

fn status(game: &Game, entity: Entity) -> Status {
    game.get::<Navigator>(entity).unwrap().agent.status()
}

#[test]
fn a_navigator_follows_the_hero_over_spikes_and_stops_when_he_is_gone() {
    let mut game = Game::new();
    game.play_text(YARD);
    let hero = game.add(Platformer::default().at_spawn_point());
    let dog = game.add((plain(), Navigator::following(hero, 20.0), at(24.0, 16.0)));
    game.ticks(200);
    assert_eq!(status(&game, dog), Status::Arrived);
    assert!(game.feet(dog).distance(game.feet(hero)) <= 20.0, "{}", game.feet(dog));
    assert_eq!(game.heard_of("hazard"), []);

    game.despawn(hero);
    game.ticks(1);
    assert_eq!(status(&game, dog), Status::Idle);
}

#[test]
fn a_navigator_goes_through_a_gate_once_it_opens() {
    let mut game = Game::new();
    game.play_text("############\n............\n............\n############");
    game.add((gate("red"), at(96.0, 32.0)));
    let dog = game.add((plain(), Navigator::to(Vec2::new(168.0, 16.0)), at(24.0, 16.0)));
    game.ticks(60);
    assert!(matches!(status(&game, dog), Status::Unreachable { nearest } if nearest.x == 86.0));

    game.resource_mut::<PlatformerWorld>().set_signal("red", true).unwrap();
    game.ticks(80);
    assert_eq!(status(&game, dog), Status::Arrived);
}

#[test]
fn a_navigator_rolls_back_in_the_middle_of_a_jump() {
    let mut game = Game::new();
    game.play_text(YARD);
    let hero = game.add(Platformer::default().at_spawn_point());
    let dog = game.add((plain(), Navigator::following(hero, 0.0), at(24.0, 16.0)));
    game.ticks(30);
    assert!(!game.character(dog).is_grounded());
    let snapshot = PlatformerSnapshot::<()>::take(&mut game);
    let play = |game: &mut Game| {
        game.ticks(40);
        (checksum::<()>(game), *game.get::<Navigator>(dog).unwrap())
    };
    let first = play(&mut game);
    snapshot.restore(&mut game).unwrap();
    assert_eq!(play(&mut game), first);
}

#[test]
fn a_navigator_counts_on_its_own_abilities_and_layer() {
    let mut game = Game::new();
    game.play_text(YARD);
    let ledge = Vec2::new(216.0, 48.0);
    let [lame, ghost] = [(); 2].map(|()| game.add((plain(), at(24.0, 16.0))));
    game.ticks(1);
    game.get_mut::<Character>(lame).unwrap().lose(surefoot::Abilities::JUMP);
    game.get_mut::<Character>(ghost).unwrap().set_layer(3).unwrap();
    for dog in [lame, ghost] {
        game.entity_mut(dog).insert(Navigator::to(ledge));
    }
    game.ticks(200);
    let stuck = status(&game, lame);
    assert!(matches!(stuck, Status::Unreachable { nearest } if nearest.x < 70.0), "{stuck:?}");
    assert_eq!(status(&game, ghost), Status::Arrived);
}

#[test]
fn with_a_budget_a_navigator_waits_for_its_graph() {
    let mut game = Game::new();
    game.play_text(YARD);
    game.resource_mut::<Navigations>().budget = Some(200);
    let dog = game.add((plain(), Navigator::to(Vec2::new(216.0, 48.0)), at(24.0, 16.0)));
    game.ticks(3);
    assert_eq!(status(&game, dog), Status::Waiting);
    game.ticks(400);
    assert_eq!(status(&game, dog), Status::Arrived);
}
