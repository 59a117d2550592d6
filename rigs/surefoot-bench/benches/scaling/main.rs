//! `cargo bench --bench scaling`: each case at a small size and at a large one.
//! `docs/performance.md` has the method.
//!
//! With words as its arguments it plays only the cases whose names hold them.

mod cases;

use std::time::{Duration, Instant};

use allocation_counter::measure;
use cases::{CASES, Work};

const ROUNDS: usize = 9;
const ROUND: Duration = Duration::from_millis(20);

/// Nanoseconds for each unit that `work` reports.
fn time(work: &mut Work) -> f64 {
    let (start, mut units) = (Instant::now(), 0);
    while start.elapsed() < ROUND {
        units += (0..32).map(|_| work()).sum::<usize>();
    }
    start.elapsed().as_nanos() as f64 / units as f64
}

/// The megabytes that are still held when `make` returns.
fn megabytes<T>(make: impl FnOnce() -> T) -> f64 {
    let mut kept = None;
    measure(|| kept = Some(make())).bytes_current as f64 / 1e6
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    println!("{:<58} {:>7} {:>9} {:>8} {:>9} {:>6}", "case", "size", "ns", "size", "ns", "ratio");
    for &(name, sizes, set_up) in
        CASES.iter().filter(|it| words.iter().all(|word| it.0.contains(word)))
    {
        let mut works = sizes.map(set_up);
        // The sizes take turns, so that a noisy moment of the machine falls on both.
        let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(|_| works.each_mut().map(time)).collect();
        let [small, large] = [0, 1].map(|size| {
            let mut times: Vec<f64> = rounds.iter().map(|round| round[size]).collect();
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        println!(
            "{name:<58} {:>7} {small:>9.0} {:>8} {large:>9.0} {:>6.2}",
            sizes[0],
            sizes[1],
            large / small
        );
    }
    if words.is_empty() {
        let held = megabytes(|| cases::Runner::after(200_000));
        println!("an endless runner holds {held:.3} MB after 200,000 adds");
        let mut digger = cases::Digger::after(100_000);
        let held = megabytes(|| digger.sixty_snapshots());
        println!("60 snapshots, an edit apart, hold {held:.3} MB after 100,000 earlier edits");
    }
}
