//! An agent's input follows from the agent, its character and the world's state, and nothing else.

use fastrand::Rng;
use surefoot::{Character, Snapshot};
use surefoot_routes::navigation::Agent;
use surefoot_trials::Landscape;

use crate::*;

type Crowd = Vec<(Character, Agent)>;

/// Orders, shoves and edits that depend only on the tick.
fn tick(
    world: &mut World,
    controller: &Controller,
    navigation: &mut Navigation,
    crowd: &mut Crowd,
) {
    let mut dice = Rng::with_seed(world.tick());
    let (grid, solid) = world.tiles().next().map(|it| (it.0, it.1.get([0, 0]))).unwrap();
    if dice.u32(..120) == 0 {
        let kind = solid.filter(|_| dice.bool());
        world.set_tile(grid, [dice.i32(6..31), dice.i32(3..9)], kind).unwrap();
    }
    controller.advance(world);
    for (character, agent) in crowd {
        match dice.u32(..150) {
            0 => agent.go_to((dice.f64() * 500.0, 60.0 + dice.f64() * 150.0)),
            1 => character.add_impulse((dice.f64() * 200.0 - 100.0, 150.0)).unwrap(),
            _ => {}
        }
        let input = agent.input(navigation, world, character);
        world.apply(&controller.step(world, character, input));
    }
}

#[test]
fn going_back_changes_nothing_and_nor_does_joining_late() {
    for seed in 1..3 {
        let (level, plain) =
            (Landscape::new(seed, 32, 14).with_machinery(seed), controller("plain"));
        let mut world = level.world().unwrap();
        let mut navigation = Navigation::new(&world, &plain);
        let mut crowd =
            vec![(plain.spawn(&world, world.spawn_point()).unwrap(), Agent::to((480.0, 120.0))); 4];
        let mut history = Vec::new();
        for _ in 0..600 {
            history.push((
                Snapshot::<()>::new(&world, []).with_game(crowd.clone()),
                world.hash_with(&crowd),
            ));
            tick(&mut world, &plain, &mut navigation, &mut crowd);
        }
        assert!(crowd.iter().any(|it| it.0.position().distance(world.spawn_point()) > 100.0));

        for from in [410, 30, 222] {
            let bytes = history[from].0.to_bytes().unwrap();
            let snapshot = Snapshot::<(), Crowd>::from_bytes(&bytes).unwrap();
            if from == 222 {
                world = level.world().unwrap();
                snapshot.restore(&mut world).unwrap();
                navigation = Navigation::new(&world, &plain);
            }
            snapshot.restore(&mut world).unwrap();
            crowd.clone_from(snapshot.game());
            for (_, hash) in &history[from..from + 90] {
                assert_eq!(world.hash_with(&crowd), *hash, "seed {seed}, tick {}", world.tick());
                tick(&mut world, &plain, &mut navigation, &mut crowd);
            }
        }
    }
}

#[test]
fn an_agent_is_small() {
    assert!(size_of::<Agent>() <= 320, "{}", size_of::<Agent>());
}
