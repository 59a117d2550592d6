//! Which clocks matter where. Time tells states apart only near what moves.

use rustc_hash::FxHashMap;
use surefoot::{Rect, Vec2};

use crate::key::Key;
use crate::layout::{Layout, Timed, gap_squared};

/// Each period multiplies the states, so no more than this many count in one place.
const MOST_PERIODS: usize = 5;
/// Things this many body lengths apart leave no room to wait between them.
const GAUNTLET: f64 = 2.5;
/// A rider may wait for another platform that is this many body lengths from its own.
const TRANSFER: f64 = 8.0;
/// The most things in one gauntlet.
const MOST_LINKED: usize = 64;

pub(crate) struct Timetable {
    /// How far away something that moves still counts, in pixels.
    sight: f64,
    by_region: FxHashMap<Key, Vec<f64>>,
}

impl Timetable {
    pub fn new(sight: f64) -> Self {
        Self { sight, by_region: FxHashMap::default() }
    }

    /// The periods of what is in sight, nearest first, and then of what stands in a row with that.
    #[inline]
    pub fn periods_near(&mut self, layout: &Layout, point: Vec2) -> &[f64] {
        if layout.timed.is_empty() {
            return &[];
        }
        let region = Key::default().and_cell(point, 2.0 * layout.length);
        self.by_region.entry(region).or_insert_with(|| periods_near(layout, point, self.sight))
    }
}

fn periods_near(layout: &Layout, point: Vec2, sight: f64) -> Vec<f64> {
    let gap = |timed: &Timed| gap_squared(timed.range, Rect::new(point, point)).sqrt();
    let mut rest: Vec<&Timed> = layout.timed.iter().filter(|it| gap(it) < 6.0 * sight).collect();
    rest.sort_by(|one, other| gap(one).total_cmp(&gap(other)));
    rest.truncate(MOST_LINKED);
    // The nearest counts from twice as far as the others.
    let in_sight =
        (0..).zip(&rest).take_while(|(at, it)| gap(it) < sight / if *at == 0 { 1.0 } else { 2.0 });
    let mut counted: Vec<&Timed> = rest.drain(..in_sight.count()).collect();
    let (mut next, mut periods) = (0, Vec::new());
    while let Some(&timed) = counted.get(next).filter(|_| periods.len() < MOST_PERIODS) {
        periods.extend(
            (timed.period > 0.0 && !periods.contains(&timed.period)).then_some(timed.period),
        );
        let is_linked = |other: &mut &Timed| {
            let is_a_transfer = next == 0 && timed.carries && other.carries;
            let most = if is_a_transfer { TRANSFER } else { GAUNTLET };
            gap_squared(timed.range, other.range).sqrt() < most * layout.length
        };
        counted.extend(rest.extract_if(.., is_linked));
        next += 1;
    }
    periods
}
