//! How high and how far flights can go: a flood that carries the height that is still within reach.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use surefoot::Role;
use surefoot::machine::Envelope;

use super::{Bound, Flood};
use crate::Stage;
use crate::chart::{Cell, Chart};

/// The flood of heights gives up after this many visits for each cell.
const MOST_VISITS: usize = 40;

/// A straight line that lies above every flight: its height over the take-off, and its fall for
/// each pixel sideways. It touches the parabola where that falls at `fall_speed`.
#[derive(Clone, Copy)]
pub(crate) struct Glide {
    pub envelope: Envelope,
    pub fall_speed: f64,
}

impl Glide {
    pub fn new(envelope: Envelope) -> Self {
        let launch = (2.0 * envelope.gravity * (envelope.takeoff + envelope.rise).max(16.0)).sqrt();
        Self { envelope, fall_speed: launch.min(envelope.sink) }
    }

    /// The line's height over a flight that starts with a rise of `height`.
    pub fn ceiling(&self, height: f64) -> f64 {
        let Envelope { rise, hover, stalls, gravity, .. } = self.envelope;
        let climbing = (2.0 * height / gravity).sqrt();
        let speeding_up = (stalls + 1.0) * self.fall_speed / (2.0 * gravity);
        let lead = self.fall_speed * (climbing + hover + speeding_up);
        height + rise + if self.fall_speed > 0.0 { lead } else { 0.0 }
    }
}

/// The limits of all that the character may come to do.
pub(crate) fn widest_envelope<X: Copy>(stage: &Stage<X>) -> Envelope {
    let mut hero = stage.start.hero;
    hero.unlock(stage.pickups());
    hero.refill_dashes();
    hero.refill_jumps();
    stage.controller.envelope(&hero)
}

/// How high a flight can get from each kind of cell.
pub(super) struct Flights<'a> {
    chart: &'a Chart,
    glide: Glide,
    /// What a cell's width takes from the height.
    toll: f64,
    ramp: f64,
    /// The rise that springs give, by cell.
    sprung: FxHashMap<usize, f64>,
    at_the_start: f64,
}

impl<'a> Flights<'a> {
    /// There are none where no limit is known.
    pub fn new<X: Copy>(stage: &Stage<X>, chart: &'a Chart, counts_distance: bool) -> Option<Self> {
        let (hero, mut envelope) = (&stage.start.hero, widest_envelope(stage));
        let has_crates = stage.world.objects().any(|it| it.1.role == Role::Crate);
        if !envelope.is_certain || envelope.rise.is_infinite() || !chart.is_upright || has_crates {
            return None;
        }
        let at = stage.controller.situation(hero);
        let mut sprung = FxHashMap::default();
        for &(area, velocity) in &chart.springs {
            envelope.allow_speed(velocity.length() * f64::from(velocity.x != 0.0));
            for cell in chart.grid.cells_in(area.grown(chart.grid.cell)) {
                let known: &mut f64 = sprung.entry(cell).or_default();
                *known = known.max(at.rise_from(velocity.y, 0.0));
            }
        }
        envelope.allow_speed(hero.velocity().length());
        let is_unlimited = envelope.gathers_speed || chart.deflects;
        let mut glide = Glide::new(envelope);
        if !counts_distance {
            glide.fall_speed = 0.0;
        } else if is_unlimited {
            return None;
        }
        Some(Self {
            chart,
            glide,
            toll: glide.fall_speed / envelope.speed.max(1e-9) * chart.grid.cell,
            ramp: if is_unlimited { f64::INFINITY } else { at.rise_from(envelope.speed, 0.0) },
            sprung,
            at_the_start: at.rise_from(hero.velocity().length(), 0.0) + envelope.takeoff,
        })
    }

    /// The most that a flight rises from a cell before any move in the air, if one can start there.
    fn takeoff(&self, index: usize) -> Option<f64> {
        let (cell, envelope) = (self.chart.cells[index], &self.glide.envelope);
        let from_ground =
            cell.intersects(Cell::FLOOR | Cell::STEEP | Cell::HOLD).then_some(envelope.takeoff);
        let from_wall = envelope.wall_takeoff.filter(|_| cell.contains(Cell::WALL));
        let sprung = self.sprung.get(&index).map(|rise| rise + envelope.takeoff);
        let highest = [from_ground, from_wall, sprung].into_iter().flatten().reduce(f64::max)?;
        Some(highest + if cell.contains(Cell::RAMP) { self.ramp } else { 0.0 })
    }

    /// Gives up where it meets something whose throw has no known limit.
    pub fn spread(&self, bound: &Bound, start: usize) -> Option<Flood> {
        let grid = self.chart.grid;
        let height = |cell: usize| grid.centre_of(cell).y;
        // The body may be anywhere in the first cell and in the last.
        let ceiling = |cell, rise| height(cell) + self.glide.ceiling(rise) + grid.cell + self.toll;
        let takeoffs = (0..grid.len()).filter(|_| !bound.teleports.is_empty());
        let on_arrival =
            takeoffs.filter_map(|it| self.takeoff(it)).fold(self.at_the_start, f64::max);
        let (mut best, mut queue) = (vec![f64::NEG_INFINITY; grid.len()], BinaryHeap::new());
        let offer = |queue: &mut BinaryHeap<_>, best: &mut [f64], cell: usize, carried: f64| {
            if carried < height(cell) || !bound.within_reach[cell] || carried <= best[cell] {
                return Some(());
            }
            let renewed =
                self.takeoff(cell).map_or(carried, |rise| ceiling(cell, rise).max(carried));
            best[cell] = renewed;
            queue.push(((best[cell] * 16.0) as i64, cell as u32));
            (renewed.is_finite() && !self.chart.cells[cell].contains(Cell::WILD)).then_some(())
        };
        offer(&mut queue, &mut best, start, ceiling(start, self.at_the_start))?;
        for _ in 0..MOST_VISITS * grid.len() {
            let Some((level, cell)) = queue.pop() else {
                return Some(best.iter().map(|it| it.is_finite()).collect());
            };
            let (cell, carried) = (cell as usize, best[cell as usize]);
            if level < (carried * 16.0) as i64 {
                continue;
            }
            let toll = if self.chart.cells[cell].contains(Cell::CEILING)
                && self.chart.figure.nudge > 0.0
            {
                0.0
            } else {
                self.toll
            };
            for (next, toll) in grid.around(cell).into_iter().zip([toll, toll, 0.0, 0.0]) {
                next.map_or(Some(()), |next| offer(&mut queue, &mut best, next, carried - toll))?;
            }
            for next in bound.teleports_from(cell) {
                offer(&mut queue, &mut best, next, ceiling(next, on_arrival))?;
            }
        }
        None
    }
}
