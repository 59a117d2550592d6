//! A tick leaves the heap alone, and the types can be shared between threads.

use std::hint::black_box;

use allocation_counter::measure;
use surefoot::{Character, Controller, Event, Input, Report, World, WorldState};

use crate::playable::{Playable, on_every_scene, on_random_cases};

/// Edits to the world are kept on the heap, and so is a report that outgrows its own room.
fn is_crowded_or_edits(report: &Report) -> bool {
    report.events().iter().any(|event| matches!(event, Event::Broke(_)))
        || report.events().len() > 8
        || report.contacts().len() > 6
        || report.zones().count() > 16
}

fn never_allocates<'a>(name: &str, inputs: &[Input], start: &dyn Fn() -> Box<dyn Playable + 'a>) {
    let (mut rehearsal, mut game) = (start(), start());
    for &input in inputs {
        rehearsal.prepare();
        rehearsal.tick(input);
    }
    // The broad phase has grown to what the scene needs, and the state is shared with no copy.
    let (world, _) = game.parts();
    let stored = postcard::to_allocvec(world.state()).unwrap();
    std::mem::swap(world, rehearsal.parts().0);
    world.restore(&postcard::from_bytes(&stored).unwrap()).unwrap();
    for (tick, &input) in inputs.iter().enumerate() {
        game.prepare();
        let is_at_work = |world: &World| world.are_mechanisms_busy() || !world.changes().is_empty();
        let mut may_allocate = is_at_work(game.parts().0);
        let counted = measure(|| {
            may_allocate |= is_crowded_or_edits(&game.tick(input));
            let (world, hero) = game.parts();
            may_allocate |= is_at_work(world);
            black_box(world.hash([&*hero]));
        });
        assert!(may_allocate || counted.count_total == 0, "{name}, tick {tick}: {counted:?}");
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
