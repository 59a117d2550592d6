//! The plugin gives the bits that the core gives alone, whatever the frame rate.

use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use bevy_surefoot::surefoot::{self, Controller, Respawner};
use bevy_surefoot::{checksum, surefoot_files as files};

use crate::game::{ASSETS, Game, RATE, at};

const TICKS: u64 = 400;

/// The lengths of frames, over and over. The last is uneven, and has a stall.
const FRAMES: [&[f64]; 6] = [
    &[1.0 / 20.0],
    &[1.0 / 30.0],
    &[1.0 / 60.0],
    &[1.0 / 144.0],
    &[1.0 / 240.0],
    &[0.001, 0.2, 0.016, 0.0, 0.033, 0.007],
];

fn buttons(tick: u64, player: u64) -> Buttons {
    let tick = tick + 31 * player;
    let mut held = if tick % 200 < 170 { Buttons::RIGHT } else { Buttons::LEFT };
    held.set(Buttons::JUMP, tick % 45 < 20);
    held.set(Buttons::DASH, tick % 110 == 100);
    held
}

#[derive(Component)]
struct Player(u64);

#[derive(Resource, Default)]
struct Hashes(Vec<u64>);

/// The hash after each tick.
fn play(mut game: Game, frames: &[f64]) -> Vec<u64> {
    let steer = |mut players: Query<(&Player, &mut PlatformerInput)>,
                 world: Res<PlatformerWorld>| {
        players.iter_mut().for_each(|(it, mut input)| input.hold(buttons(world.tick(), it.0)));
    };
    let note = |world: &mut World| {
        let (hash, tick) = (checksum::<()>(world), world.resource::<PlatformerWorld>().tick());
        let hashes = &mut world.resource_mut::<Hashes>().0;
        hashes.resize(tick as usize, hash);
    };
    game.0.init_resource::<Hashes>().add_systems(
        FixedUpdate,
        (
            steer.after(SurefootSystems::Sync).before(SurefootSystems::Step),
            note.after(SurefootSystems::Step),
        ),
    );
    for &seconds in frames.iter().cycle().take(1_000_000) {
        game.frame(seconds);
        if game.simulated().tick() >= TICKS {
            break;
        }
    }
    game.resource::<Hashes>().0[..TICKS as usize].to_vec()
}

#[test]
fn a_level_and_a_tuning_that_load_while_the_clock_runs() {
    let options = files::level::Options::default();
    let level =
        files::level::Level::load(&files::Disk, format!("{ASSETS}/meadow.tmx"), &options).unwrap();
    let tuning = files::tuning::Options::default().with_file(format!("{ASSETS}/hero.toml"));
    let tuning = tuning.load(&files::Disk, Some(&level)).unwrap().tuning;

    for (rate, frames) in [60, 64, 60, 120, 30, 60].into_iter().zip(FRAMES) {
        let (mut world, controller) =
            (level.world().unwrap(), Controller::new(&tuning, rate).unwrap());
        let mut hero = controller.spawn(&world, world.spawn_point()).unwrap();
        let mut respawner = Respawner::new(world.spawn_point()).unwrap();
        let alone = (0..TICKS).map(|tick| {
            let report = controller.tick(&mut world, &mut hero, buttons(tick, 0));
            respawner.update(&controller, &world, &mut hero, &report);
            world.hash([&hero])
        });
        let alone: Vec<_> = alone.collect();
        assert!(hero.position().distance(world.spawn_point()) > 50.0);

        let mut game = Game::new();
        game.insert_resource(Time::<Fixed>::from_hz(rate.into()));
        let server = game.resource::<AssetServer>().clone();
        game.add(LevelRoot::new(server.load("meadow.tmx")));
        game.add((
            Player(0),
            Platformer::new(server.load("hero.toml")).at_spawn_point().respawning(),
        ));
        assert!(play(game, frames) == alone, "{rate} ticks a second, frames of {frames:?} s");
    }
}

#[test]
fn a_crowd_among_entities_that_the_game_moves() {
    use surefoot::{Object, Shape};
    let lift = Motion::path([(0.0, 40.0)], 1.0);
    let controller = Controller::new(&Tuning::agile(), RATE).unwrap();
    let mut world = surefoot::World::default();
    world.add(Object::solid(Shape::rect((-1000.0, -16.0), (1000.0, 0.0)))).unwrap();
    world.add(Object::new(Role::Crate, Shape::rect((92.0, 0.0), (108.0, 16.0)))).unwrap();
    world
        .add(Object::one_way(Shape::rect((180.0, 8.0), (220.0, 12.0))).with_motion(lift.clone()))
        .unwrap();
    let ram = Object::solid(Shape::rect((390.0, 0.0), (410.0, 20.0))).with_motion(Motion::driven());
    let ram = world.add(ram).unwrap();
    let mut crowd = [0.0, 30.0, 60.0].map(|x| controller.spawn(&world, (x, 0.0)).unwrap());
    let alone = (0..TICKS).map(|tick| {
        world.place(ram, (0.0 - 0.25 * tick as f64, 0.0), 0.0).unwrap();
        controller.advance(&mut world);
        let reports: Vec<_> = (0..)
            .zip(&mut crowd)
            .map(|(n, it)| controller.step(&world, it, buttons(tick, n)))
            .collect();
        reports.iter().for_each(|report| world.apply(report));
        world.hash(&crowd)
    });
    let alone: Vec<_> = alone.collect();

    for frames in FRAMES {
        let mut game = Game::new();
        game.add_floor();
        game.add((Collider::rect(Role::Crate, Vec2::splat(16.0)), at(100.0, 8.0)));
        game.add((
            Collider::one_way(Vec2::new(40.0, 4.0)).with_motion(lift.clone()),
            at(200.0, 10.0),
        ));
        let ram = Collider::solid(Vec2::splat(20.0)).with_motion(Motion::driven());
        let ram = game.add((ram, at(400.25, 10.0)));
        // Adding to the transform shows that a fixed system never sees an interpolated one.
        let push = move |mut transforms: Query<&mut Transform>| {
            transforms.get_mut(ram).unwrap().translation.x -= 0.25;
        };
        game.0.add_systems(FixedUpdate, push.before(SurefootSystems::Sync));
        for number in 0..3 {
            let player =
                game.add((Player(number), Platformer::default(), at(30.0 * number as f32, 0.0)));
            if number == 0 {
                // Another archetype, which queries reach last.
                game.entity_mut(player).insert(Name::new("first"));
            }
        }
        assert!(play(game, frames) == alone, "frames of {frames:?} s");
    }
}
