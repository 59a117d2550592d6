//! Times navigation on one core: `cargo bench --bench navigation`. The last line is JSON.

use std::cmp::Reverse;
use std::hint::black_box;
use std::time::Instant;

use surefoot::{Character, Controller, Error, Event, Report, Tuning, Vec2, World};
use surefoot_routes::navigation::{Agent, Navigation, Status, Support};
use surefoot_trials::Landscape;

const CHASERS: usize = 200;
const FRAMES: usize = 3600;

struct Figures {
    build_ms: f64,
    plan_us: f64,
    frame_us: f64,
}

fn main() -> Result<(), Error> {
    println!(
        "{:<30}{:>7}{:>7}{:>10}{:>9}{:>9}{:>9}{:>10}{:>8}{:>9}",
        "",
        "places",
        "links",
        "build ms",
        "edit ms",
        "plan µs",
        "of tiles",
        "frame µs",
        "99th",
        "moving"
    );
    let level = Landscape::new(0, 200, 50);
    let Figures { build_ms, plan_us, frame_us } = row("plain, 200 × 50", &level, "plain")?;
    row("plain, 800 × 50", &Landscape::new(0, 800, 50), "plain")?;
    row("plain, 200 × 50, machinery", &level.clone().with_machinery(0), "plain")?;
    row("agile, 200 × 50", &level, "agile")?;
    println!(
        r#"{{"build_ms": {build_ms:.1}, "plan_us": {plan_us:.1}, "frame_us": {frame_us:.1}}}"#
    );
    Ok(())
}

fn row(name: &str, level: &Landscape, preset: &str) -> Result<Figures, Error> {
    let (mut world, controller) = (level.world()?, Controller::new(&Tuning::preset(preset)?, 60)?);
    let mut navigation = Navigation::new(&world, &controller);
    let build_ms = 1e3
        * median(3, || {
            navigation = Navigation::new(&world, &controller);
            navigation.update(&world);
        });
    let (places, links) = (navigation.places().count(), navigation.links().count());

    let ground =
        navigation.places().filter(|it| it.support() == Support::Ground && it.carrier().is_none());
    let mut spots: Vec<Vec2> = ground.map(|place| place.middle(&world)).collect();
    spots.sort_by(|one, other| one.x.total_cmp(&other.x));
    // Platforms hang at random and may shut a way, so take the start that leads to the most.
    let reached_from = |&start: &Vec2| {
        let arrives =
            |spot: &Vec2| navigation.path(&world, start, *spot).is_some_and(|it| it.arrives);
        (start, spots.iter().copied().filter(arrives).collect::<Vec<_>>())
    };
    let starts = spots.iter().step_by(spots.len().div_ceil(8)).map(reached_from);
    let (start, spots) = starts.min_by_key(|it| Reverse(it.1.len())).unwrap_or_default();
    let end = spots.last().copied().unwrap_or(start);
    let plan_us = 1e6 * median(501, || drop(black_box(navigation.path(&world, start, end))));
    let tiles = (end.x - start.x) / 16.0;

    let edit_ms = 1e3 * edit(&mut world.clone(), &mut navigation, &spots)?;
    navigation.update(&world);
    let (mut frames, moving) = chase(&mut world, &controller, &mut navigation, &spots)?;
    frames.sort_by(f64::total_cmp);
    let (frame_us, worst) =
        (1e6 * frames.iter().sum::<f64>() / FRAMES as f64, 1e6 * frames[FRAMES * 99 / 100]);
    println!(
        "{name:<30}{places:>7}{links:>7}{build_ms:>10.0}{edit_ms:>9.1}{plan_us:>9.1}{tiles:>9.0}{frame_us:>10.0}{worst:>8.0}{:>8.0}%",
        100.0 * moving
    );
    Ok(Figures { build_ms, plan_us, frame_us })
}

/// The median time of a run, in seconds.
fn median(runs: usize, mut run: impl FnMut()) -> f64 {
    let mut time = |_| {
        let start = Instant::now();
        run();
        start.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..runs).map(&mut time).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

/// The time to follow the loss of one tile from under a place.
fn edit(world: &mut World, navigation: &mut Navigation, spots: &[Vec2]) -> Result<f64, Error> {
    let Some((grid, tiles)) = world.tiles().next() else { return Ok(0.0) };
    let under =
        spots.iter().step_by(spots.len().div_ceil(15)).map(|&spot| tiles.cell_at(spot - Vec2::Y));
    let (mut cells, mut outcome): (Vec<_>, _) = (under.collect(), Ok(()));
    let seconds = median(cells.len(), || {
        outcome = cells.pop().map_or(Ok(()), |cell| world.set_tile(grid, cell, None));
        navigation.update(world);
    });
    outcome.map(|()| seconds)
}

/// Chasers that start all over the level, after a hero who runs to and fro through it. It gives the
/// time of each frame, and the share of the chasers' ticks in which they were on their way.
fn chase(
    world: &mut World,
    controller: &Controller,
    navigation: &mut Navigation,
    spots: &[Vec2],
) -> Result<(Vec<f64>, f64), Error> {
    let spawn = |at: usize| Ok((controller.spawn(world, spots[at])?, Agent::default()));
    let mut all: Vec<(Character, Agent)> = std::iter::once(0)
        .chain((0..CHASERS).map(|number| number * spots.len() / CHASERS))
        .map(spawn)
        .collect::<Result<_, Error>>()?;
    let (mut frames, mut moving, mut report, mut laps) = (Vec::new(), 0, Report::default(), 0);
    for _ in 0..FRAMES {
        let (hero, guide) = &mut all[0];
        if guide.status() != Status::Moving && guide.status() != Status::Waiting {
            laps += 1;
            guide.go_to(spots[(laps * 2 * spots.len() / 3 + laps) % spots.len()]);
        }
        let (hero, start) = (hero.position(), Instant::now());
        controller.advance(world);
        for (number, (character, agent)) in all.iter_mut().enumerate() {
            if number > 0 {
                agent.follow(hero, 0.0);
            }
            let input = agent.input(navigation, world, character);
            controller.step_into(world, character, input, &mut report);
            world.apply(&report);
            assert!(!report.events().iter().any(Event::is_fatal), "{report:?}");
            moving += usize::from(character.own_velocity() != Vec2::ZERO);
        }
        frames.push(start.elapsed().as_secs_f64());
    }
    Ok((frames, moving as f64 / (FRAMES * all.len()) as f64))
}
