//! Transforms between ticks.

use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use bevy_surefoot::surefoot::{Object, Shape};

use crate::game::{Game, assert_near, at};

/// How far each entity is drawn to move in each of twenty frames, which do not divide a tick.
fn moves<const N: usize>(game: &mut Game, entities: [Entity; N]) -> Vec<[Vec2; N]> {
    let one_frame = |_| {
        let before = entities.map(|it| game.drawn(it));
        game.frame_of(0.375);
        std::array::from_fn(|at| game.drawn(entities[at]) - before[at])
    };
    (0..20).map(one_frame).collect()
}

fn running(game: &mut Game) -> Entity {
    game.add_floor();
    let hero = game.add_hero(0.0, 0.0);
    game.hold(hero, Buttons::RIGHT);
    game.ticks(20);
    hero
}

#[test]
fn a_run_a_platform_and_a_pushed_crate_move_evenly() {
    let mut game = Game::new();
    game.play_text("@B..........\n############");
    let pusher = game.add(Platformer::default().at_spawn_point());
    let path = Motion::path([(640.0, 0.0)], 10.0);
    let platform =
        game.add((Collider::solid(Vec2::new(40.0, 8.0)).with_motion(path), at(0.0, 100.0)));
    let rider = game.add_hero(0.0, 104.0);
    game.hold(pusher, Buttons::RIGHT);
    game.ticks(30);
    let box_ = game.objects(|it| it.role() == Some(Role::Crate))[0];
    for [pusher, box_, platform, rider] in moves(&mut game, [pusher, box_, platform, rider]) {
        [pusher, box_].into_iter().for_each(|it| assert_near(it, (70.0 / 64.0 * 0.375, 0.0)));
        [platform, rider].into_iter().for_each(|it| assert_near(it, (0.375, 0.0)));
    }
}

#[test]
fn what_the_game_moves_in_fixed_steps_moves_evenly() {
    let mut game = Game::new();
    let parent = game.add((Interpolated::default(), at(0.0, 100.0)));
    game.add((Collider::solid(Vec2::new(40.0, 8.0)), ChildOf(parent)));
    let block = game.add((Collider::solid(Vec2::new(40.0, 8.0)), at(0.0, 0.0)));
    let riders = [game.add_hero(0.0, 104.0), game.add_hero(0.0, 4.0)];
    let push = move |mut all: Query<&mut Transform>| {
        all.get_many_mut([parent, block])
            .unwrap()
            .into_iter()
            .for_each(|mut it| it.translation.x += 2.0);
    };
    game.0.add_systems(FixedUpdate, push.before(SurefootSystems::Sync));
    game.ticks(10);
    for all in moves(&mut game, [parent, block, riders[0], riders[1]]) {
        all.into_iter().for_each(|it| assert_near(it, (0.75, 0.0)));
    }
}

#[test]
fn a_teleport_is_not_smeared_however_it_is_asked_for() {
    let mut game = Game::new();
    let hero = running(&mut game);
    game.frame_of(0.5);
    game.get_mut::<Character>(hero).unwrap().teleport(Vec2::new(500.0, 0.0)).unwrap();
    let stays_near = |game: &mut Game, x: f32| {
        for _ in 0..8 {
            game.frame_of(0.25);
            assert!((x..x + 5.0).contains(&game.drawn(hero).x), "{}", game.drawn(hero));
        }
    };
    stays_near(&mut game, 500.0);
    game.transform(hero).translation.x = -500.0;
    stays_near(&mut game, -500.0);
}

#[test]
fn a_character_turns_smoothly_round_a_loop() {
    let mut game = Game::new();
    let ring = Shape::circle((0.0, 0.0), 100.0, 64).points().to_vec();
    game.add(Collider::new(Object::solid(Shape::polyline(ring.iter().chain(&ring[..1]).copied()))));
    let hero = game.add((Platformer::preset("speedster"), at(0.0, -99.5)));
    game.ticks(10);
    game.get_mut::<Character>(hero).unwrap().set_velocity((700.0, 0.0)).unwrap();
    game.hold(hero, Buttons::RIGHT);
    let (mut turned, mut sharpest) = (0.0, 0.0_f32);
    for _ in 0..600 {
        let up = game.transform(hero).up().truncate();
        game.frame_of(0.125);
        let turn = up.angle_to(game.transform(hero).up().truncate()).to_degrees();
        (turned, sharpest) = (turned + turn, sharpest.max(turn.abs()));
    }
    assert!(turned > 270.0, "{turned}");
    // A tick turns it by up to 12°.
    assert!(sharpest < 2.0, "{sharpest}");
}

#[test]
fn a_paused_character_stands_still() {
    #[derive(Resource)]
    struct Paused;
    let mut game = Game::new();
    game.0
        .configure_sets(FixedUpdate, SurefootSystems::Step.run_if(not(resource_exists::<Paused>)));
    let hero = running(&mut game);
    game.insert_resource(Paused);
    game.ticks(1);
    assert_eq!(moves(&mut game, [hero]), [[Vec2::ZERO]; 20]);
}

#[test]
fn without_it_a_transform_is_the_latest_ticks() {
    let mut game = Game::with(SurefootPlugin::default().without_interpolation());
    let hero = running(&mut game);
    game.frame_of(1.5);
    assert_eq!(game.drawn(hero), game.feet(hero));
}

#[test]
fn in_whole_pixels_a_rider_keeps_its_place_on_the_platform() {
    let mut game = Game::with(SurefootPlugin::default().with_whole_pixels());
    let path = Motion::path([(237.0, 91.0)], 7.0);
    let platform =
        game.add((Collider::solid(Vec2::new(41.0, 8.0)).with_motion(path), at(0.5, -4.0)));
    let rider = game.add_hero(3.3, 0.0);
    game.ticks(5);
    let apart = game.drawn(rider) - game.drawn(platform);
    for _ in 0..200 {
        game.frame_of(0.375);
        assert_eq!(game.drawn(rider).fract(), Vec2::ZERO);
        assert_near(game.drawn(rider) - game.drawn(platform), apart);
    }
    assert!(game.drawn(rider).x > 40.0);
}
