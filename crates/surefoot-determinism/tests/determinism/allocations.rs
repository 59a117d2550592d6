//! A tick leaves the heap alone, and the types can be shared between threads.

use std::hint::black_box;

use allocation_counter::measure;
use surefoot::{Character, Controller, Event, Input, World, WorldState};

use crate::playable::{Playable, on_every_scene, on_random_cases};

fn never_allocates<'a>(name: &str, inputs: &[Input], start: &dyn Fn() -> Box<dyn Playable + 'a>) {
    let mut game = start();
    // A clone keeps no spare capacity, so it is the harder case.
    let (world, _) = game.parts();
    *world = world.clone();
    for (tick, &input) in inputs.iter().enumerate() {
        game.prepare();
        let mut broke = false;
        let counted = measure(|| {
            broke = game.tick(input).events().iter().any(|event| matches!(event, Event::Broke(_)));
            let (world, hero) = game.parts();
            black_box(world.hash([&*hero]));
        });
        // Breaking a block edits the world, and edits are kept on the heap.
        assert!(broke || counted.count_total == 0, "{name}, tick {tick}: {counted:?}");
    }
}

#[test]
fn no_tick_of_any_scene_allocates() {
    on_every_scene(never_allocates);
}

#[test]
fn no_tick_of_a_random_case_allocates() {
    on_random_cases(140, never_allocates);
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(measure(|| drop(black_box(Box::new(1)))).count_total, 1);
}

#[test]
fn a_character_is_at_most_256_bytes() {
    assert!(size_of::<Character>() <= 256, "it is {} bytes", size_of::<Character>());
}

const _: () = {
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<World>();
    crosses_threads::<WorldState>();
    crosses_threads::<Controller>();
    crosses_threads::<Character>();
};
