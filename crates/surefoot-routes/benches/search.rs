//! Times the search on one core: `cargo bench -p surefoot-routes`. Each line is the best of three.

use std::time::Instant;

use surefoot::{Controller, Error, Tuning, World};
use surefoot_routes::{Options, Search, Stage};

/// One screen of 480 × 272. Where `?` is ground, `plain` can finish it.
const SCREEN: &str = "
    ##############################
    #............................#
    #............................#
    #.G..........................#
    #####..???...====..###.......#
    #...................##.......#
    #...................##...==..#
    #............................#
    #..........................###
    #............................#
    #......................###...#
    #................===.........#
    #..........###...............#
    #......##..###...............#
    #......##..###...............#
    #@..#..##^^###^^^^^^.........#
    ##############################";

fn main() -> Result<(), Error> {
    let (open, shut) = (SCREEN.replace('?', "#"), SCREEN.replace('?', "."));
    let sealed = open.replace("#.G..", "#.G.#").replace(
        "#............................#\n    #.G",
        "#####........................#\n    #.G",
    );
    println!(
        "{:<31}{:<15}{:>10}{:>9}{:>12}{:>6}",
        "", "verdict", "ticks", "seconds", "M ticks/s", "MiB"
    );
    time("plain, a route", &open, "plain")?;
    time("plain, no route", &shut, "plain")?;
    time("agile, a route", &shut, "agile")?;
    time("agile, the goal walled in", &sealed, "agile")?;
    time("speedster, the goal walled in", &sealed, "speedster")
}

fn time(name: &str, art: &str, preset: &str) -> Result<(), Error> {
    let world = World::from_ascii(art, 16.0)?;
    let controller = Controller::new(&Tuning::preset(preset)?, 60)?;
    let stage = Stage::new(&world, &controller, controller.spawn(&world, world.spawn_point())?);
    let mut options = Options::default();
    options.max_ticks = 5_000_000;
    let run = |_| {
        let start = Instant::now();
        let findings = Search::new(&stage, options.clone()).run();
        (start.elapsed(), findings)
    };
    if let Some((time, findings)) = (0..3).map(run).min_by_key(|run| run.0) {
        let (verdict, ticks, seconds) =
            (findings.verdict().name(), findings.ticks, time.as_secs_f64());
        let (rate, memory) = (ticks as f64 / seconds / 1e6, findings.peak_bytes >> 20);
        println!("{name:<31}{verdict:<15}{ticks:>10}{seconds:>9.3}{rate:>12.2}{memory:>6}");
    }
    Ok(())
}
