//! `cargo bench --bench versus`: the cost of a character's tick. `docs/performance.md` has the method.
//!
//! With a row's name as its argument it plays only that row, once, for a profiler.

mod contenders;
mod scenes;

use std::hint::black_box;
use std::time::Instant;

use contenders::{
    Play, grid_mover, rapier, rapier_hills, rapier_tiles, surefoot, surefoot_hills, surefoot_tiles,
};
use scenes::{Cast, Furniture, Grid, TICKS};
use surefoot::{Character, Tuning, World};

const ROUNDS: usize = 15;

struct Row<'a> {
    name: &'static str,
    ticks: f64,
    play: Play<'a>,
    times: Vec<f64>,
    grounded: f64,
    allocations: u64,
}

impl<'a> Row<'a> {
    fn new(name: &'static str, cast: &Cast, play: Play<'a>) -> Self {
        Self {
            name,
            ticks: (cast.starts.len() * TICKS) as f64,
            play,
            times: Vec::new(),
            grounded: 0.0,
            allocations: 0,
        }
    }

    fn warm_up(&mut self) {
        self.allocations =
            allocation_counter::measure(|| self.grounded = (self.play)() as f64 / self.ticks)
                .count_total;
    }

    fn time(&mut self) {
        let start = Instant::now();
        black_box((self.play)());
        self.times.push(start.elapsed().as_nanos() as f64 / self.ticks);
        self.times.sort_by(f64::total_cmp);
    }

    fn median(&self) -> f64 {
        self.times[self.times.len() / 2]
    }
}

fn main() {
    let (grid, large, hills) = (Grid::new(1), Grid::new(10), scenes::hills());
    let (few, many, spread, hikers) =
        (grid.cast(100), grid.cast(10_000), large.cast(100), scenes::cast_on_hills(100));
    let (plain, speedster, agile) = (Tuning::plain(), Tuning::speedster(), Tuning::agile());
    let (bare, furniture) = (Furniture::default(), Furniture::new(&grid, &few));
    let on_tiles = |name, tuning, cast| {
        Row::new(name, cast, surefoot(surefoot_tiles(&grid, &bare), tuning, cast))
    };
    let on_hills =
        |name, tuning| Row::new(name, &hikers, surefoot(surefoot_hills(&hills), tuning, &hikers));
    let mut rows = vec![
        on_tiles("tiles/plain", &plain, &few),
        Row::new("tiles/rapier", &few, rapier(rapier_tiles(&grid), &bare, &few)),
        Row::new("tiles/floor", &few, grid_mover(&grid, &few)),
        on_tiles("tiles/agile", &agile, &few),
        on_tiles("tiles/speedster", &speedster, &few),
        Row::new(
            "tiles/100-times-larger",
            &spread,
            surefoot(surefoot_tiles(&large, &bare), &plain, &spread),
        ),
        on_tiles("tiles/10000-characters", &plain, &many),
        // With nothing to collide with, what is left is the cost of the state machine.
        Row::new("tiles/none", &few, surefoot(World::default(), &plain, &few)),
        on_hills("hills/plain", &plain),
        Row::new("hills/rapier", &hikers, rapier(rapier_hills(&hills), &bare, &hikers)),
        on_hills("hills/agile", &agile),
        on_hills("hills/speedster", &speedster),
        Row::new("game/agile", &few, surefoot(surefoot_tiles(&grid, &furniture), &agile, &few)),
        Row::new("game/rapier", &few, rapier(rapier_tiles(&grid), &furniture, &few)),
        Row::new("game/plain", &few, surefoot(surefoot_tiles(&grid, &furniture), &plain, &few)),
    ];
    if let Some(row) =
        rows.iter_mut().find(|row| std::env::args().any(|argument| argument == row.name))
    {
        return row.time();
    }

    rows.iter_mut().for_each(Row::warm_up);
    // The rows take turns, so that a noisy moment of the machine falls on all of them.
    for _ in 0..ROUNDS {
        rows.iter_mut().for_each(Row::time);
    }
    let median =
        |name: &str| rows.iter().find(|row| row.name == name).map_or(f64::NAN, Row::median);
    println!(
        "{:<24} {:>9} {:>9} {:>8} {:>9} {:>12}",
        "ns a character's tick", "median", "best", "× rapier", "grounded", "allocations"
    );
    for row in &rows {
        let scene = row.name.split('/').next().unwrap_or_default();
        let ratio = median(&format!("{scene}/rapier")) / row.median();
        let (best, grounded, allocations) =
            (row.times[0], row.grounded * 100.0, row.allocations as f64 / row.ticks);
        println!(
            "{:<24} {:>9.1} {best:>9.1} {ratio:>8.2} {grounded:>8.0}% {allocations:>12.3}",
            row.name,
            row.median()
        );
    }
    println!("a Character is {} bytes", size_of::<Character>());
    // The game's edits allocate, and the table has those.
    let only_ticks = |row: &&Row| !row.name.ends_with("rapier") && !row.name.starts_with("game");
    let allocations: u64 = rows.iter().filter(only_ticks).map(|row| row.allocations).sum();
    println!(
        r#"{{"tiles": {{"surefoot_ns": {:.1}, "rapier_ns": {:.1}, "floor_ns": {:.1}}}, "hills": {{"surefoot_ns": {:.1}, "rapier_ns": {:.1}}}, "game": {{"surefoot_ns": {:.1}, "rapier_ns": {:.1}}}, "allocations": {allocations}}}"#,
        median("tiles/plain"),
        median("tiles/rapier"),
        median("tiles/floor"),
        median("hills/plain"),
        median("hills/rapier"),
        median("game/agile"),
        median("game/rapier"),
    );
}
