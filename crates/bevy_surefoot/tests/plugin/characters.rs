//! Starting, steering and hearing of characters.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

use crate::game::{Game, assert_near, at};

#[test]
fn it_needs_nothing_but_minimal_plugins() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, SurefootPlugin::default()));
    let mut game = Game(app);
    let level = game.resource::<AssetServer>().load("meadow.tmx");
    game.add(LevelRoot::new(level));
    let hero = game.add(Platformer::default().at_spawn_point());
    game.wait_until(|game| game.simulated().level().is_some());
    game.ticks(3);
    assert_near(game.feet(hero), (72.0, -256.0));
    assert_eq!(game.query::<&Sprite>().iter(&game).count(), 0);
}

#[test]
fn a_tap_between_two_ticks_jumps_once() {
    let mut game = Game::new();
    game.add_floor();
    let hero = game.add_hero(0.0, 0.0);
    game.ticks(2);
    game.hold(hero, Buttons::JUMP);
    game.frame_of(0.25);
    game.hold(hero, Buttons::empty());
    game.frame_of(0.25);
    assert_eq!(game.heard_of("jumped").len(), 0);
    game.ticks(100);
    assert_eq!(game.heard_of("jumped").len(), 1);
}

#[test]
fn messages_name_the_character_and_what_it_met() {
    let mut game = Game::new();
    let floor = game.add_floor();
    let wall = game.add((Collider::solid(Vec2::new(16.0, 100.0)), at(108.0, 50.0)));
    let zone = game.add((Collider::rect(Role::Zone, Vec2::splat(16.0)), at(60.0, 8.0)));
    let (hero, _bystander) = (game.add_hero(0.0, 10.0), game.add_hero(-100.0, 0.0));
    game.hold(hero, Buttons::RIGHT);
    // All in frames of many ticks.
    (0..8).for_each(|_| game.frame_of(10.0));
    let heard = game.heard();
    let met = heard.iter().filter(|it| it.other.is_some() && it.event.name() != "footstep");
    let met: Vec<_> = met.map(|it| (it.character, it.event.name(), it.other.unwrap())).collect();
    let expected =
        [("landed", floor), ("entered_zone", zone), ("left_zone", zone), ("wall_hit", wall)];
    assert_eq!(met, expected.map(|(name, other)| (hero, name, other)));
    assert!(heard.is_sorted_by_key(|it| it.tick));
}

#[test]
fn characters_go_by_their_order_and_then_by_their_spawning() {
    let mut game = Game::new();
    game.add_floor();
    let spare = game.add(());
    let first = game.add((Platformer::default(), at(0.0, 9.0), Name::new("first")));
    let second = game.add_hero(0.0, 9.0);
    game.entity_mut(spare).insert((Platformer::default(), at(0.0, 9.0)));
    let early = game.add((Platformer::default().with_order(-1), at(0.0, 9.0)));
    game.ticks(30);
    let landings = game.heard().into_iter().filter(|it| it.event.name() == "landed");
    assert_eq!(landings.map(|it| it.character).collect::<Vec<_>>(), [early, first, second, spare]);
}

#[test]
fn only_a_respawning_character_goes_back_by_itself() {
    let mut game = Game::new();
    game.play_text("@.C...^..\n#########");
    let lucky = game.add(Platformer::default().at_spawn_point().respawning());
    let other = game.add(Platformer::default().at_spawn_point());
    [lucky, other].into_iter().for_each(|it| game.hold(it, Buttons::RIGHT));
    while game.heard_of("hazard").is_empty() {
        game.ticks(1);
    }
    assert_near(game.feet(lucky), (40.0, 16.0));
    assert!(game.feet(other).x > 85.0);

    let respawn = move |mut all: Query<&mut Character>, world: Res<PlatformerWorld>| {
        all.get_mut(other).unwrap().respawn(&world);
    };
    game.run_system_once(respawn).unwrap();
    assert_near(game.feet(other), (40.0, 16.0));
}

#[test]
fn a_new_tuning_takes_over_and_a_bad_one_does_not() {
    let mut game = Game::new();
    game.add_floor();
    let hero = game.add((Platformer::preset("plain"), at(0.0, 0.0)));
    let misspelt = game.add((Platformer::preset("plian"), at(0.0, 0.0)));
    game.hold(hero, Buttons::RIGHT);
    game.ticks(40);
    assert_eq!(game.character(hero).velocity().x, 120.0);
    assert!(game.get::<Character>(misspelt).is_none());

    let with_speed = |speed| {
        let mut tuning = Tuning::plain();
        tuning.run.speed = speed;
        TuningAsset::from(tuning)
    };
    let tuning = game.add_asset(with_speed(50.0));
    game.get_mut::<Platformer>(hero).unwrap().tuning = Some(tuning.clone());
    game.ticks(40);
    assert_eq!(game.character(hero).velocity().x, 50.0);

    for (speed, expected) in [(70.0, 70.0), (f64::NAN, 70.0)] {
        game.resource_mut::<Assets<TuningAsset>>().insert(&tuning, with_speed(speed)).unwrap();
        game.ticks(40);
        assert_eq!(game.character(hero).velocity().x, expected);
    }
}

#[test]
fn a_solid_character_carries_a_rider_until_it_is_despawned() {
    let mut game = Game::new();
    let floor = game.add_floor();
    let rider = game.add_hero(0.0, 30.0);
    let carrier = game.add((Platformer::default(), SolidCharacter::Solid, at(0.0, 0.0)));
    game.ticks(20);
    assert_eq!(game.heard_of("landed"), [Some(carrier)]);
    game.hold(carrier, Buttons::RIGHT);
    game.ticks(30);
    assert!(game.feet(carrier).x > 50.0);
    assert_near(game.feet(rider), game.feet(carrier) + Vec2::Y * 24.0);

    game.despawn(carrier);
    game.ticks(40);
    assert_eq!(game.heard_of("landed"), [Some(floor)]);
    assert_eq!(game.simulated().objects().count(), 1);
}

#[test]
fn a_character_under_a_parent_is_simulated_in_the_world() {
    let mut game = Game::new();
    game.add_floor();
    let parent = game.add(at(100.0, 50.0).with_scale(Vec3::splat(2.0)));
    let hero =
        game.add((Platformer::default(), Transform::from_xyz(10.0, 0.0, 7.0), ChildOf(parent)));
    game.ticks(60);
    assert_near(game.feet(hero), (120.0, 0.0));
    assert_eq!(game.transform(hero).translation, Vec3::new(10.0, -25.0, 7.0));
}

#[test]
fn values_that_are_not_numbers_stop_nothing() {
    let mut game = Game::new();
    game.add_floor();
    let (hero, lost) = (game.add_hero(5.0, 0.0), game.add_hero(f32::NAN, 0.0));
    let ghost = game.add((Collider::solid(Vec2::ONE), at(f32::NAN, 0.0)));
    game.add((Collider::solid(Vec2::ZERO), at(0.0, 0.0)));
    game.add((Collider::solid(Vec2::INFINITY), at(0.0, 0.0)));
    game.ticks(3);
    game.transform(hero).translation.x = f32::INFINITY;
    game.ticks(3);
    assert_near(game.drawn(hero), (5.0, 0.0));
    assert!(game.get::<Character>(lost).is_none());
    assert_eq!(game.simulated().objects().count(), 1);

    game.transform(ghost).translation.x = 500.0;
    game.transform(lost).translation.x = 50.0;
    game.ticks(1);
    assert_eq!(game.simulated().objects().count(), 2);
    assert_near(game.feet(lost), (50.0, 0.0));
}
