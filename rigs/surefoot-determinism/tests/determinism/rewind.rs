//! A snapshot from any tick plays on as the first run did, whatever happened in between.

use surefoot::{Character, Input, WorldState};

use crate::playable::{Playable, on_every_scene, on_random_cases};

/// How far each snapshot is played on. Every hundredth is played to the end.
const SHORT_REPLAY: usize = 6;

struct Snapshot {
    world: WorldState,
    hero: Character,
    hash: u64,
}

fn snapshot(game: &mut dyn Playable) -> Snapshot {
    let (world, hero) = game.parts();
    Snapshot { world: world.state().clone(), hero: *hero, hash: world.hash([&*hero]) }
}

fn rewinds<'a>(name: &str, inputs: &[Input], start: &dyn Fn() -> Box<dyn Playable + 'a>) {
    let mut game = start();
    let mut history = vec![snapshot(&mut *game)];
    for &input in inputs {
        game.prepare();
        game.tick(input);
        history.push(snapshot(&mut *game));
    }
    // In no order, so that edits are undone and made again in every combination.
    let mut ticks: Vec<usize> = (0..inputs.len()).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut ticks);
    for from in ticks {
        if from % 200 == 50 {
            // As a peer does that joins late.
            game = start();
        }
        let (world, hero) = game.parts();
        world.restore(&history[from].world).unwrap();
        *hero = history[from].hero;
        assert_eq!(world.hash([&*hero]), history[from].hash, "{name}, restored to tick {from}");
        let length = if from % 100 == 50 { inputs.len() } else { SHORT_REPLAY };
        for (&input, first) in inputs[from..].iter().zip(&history[from + 1..]).take(length) {
            game.prepare();
            game.tick(input);
            let again = snapshot(&mut *game);
            assert!(
                again.hash == first.hash,
                "{name}, rewound to tick {from}, differs at {}:\nfirst: {:?}\nagain: {:?}",
                first.world.tick(),
                (&first.hero, &first.world),
                (&again.hero, &again.world),
            );
        }
    }
}

#[test]
fn every_scene_replays_from_every_tick() {
    on_every_scene(rewinds);
}

#[test]
fn random_cases_replay_from_every_tick() {
    on_random_cases(42, rewinds);
}
