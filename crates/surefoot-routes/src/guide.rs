//! A guess at how far each place is from the targets. It only orders the search, so a wrong guess
//! costs time and never a route.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use surefoot::Rect;

use crate::Stage;
use crate::bound::{Bound, widest_envelope};
use crate::chart::{Cell, Chart};
use crate::layout::gap_squared;

/// The cost of crossing an ordinary cell.
const STEP: u32 = 4;
const THROUGH_A_HAZARD: u32 = 8 * STEP;
const THROUGH_A_SOLID: u32 = 100 * STEP;
const NO_WAY: u32 = 1 << 26;

pub(crate) struct Guide {
    /// How far out of a jump's reach each cell is, as a cost.
    strain: Vec<u8>,
    distance: Vec<u32>,
    /// The pixels in a cost of 1.
    unit: f64,
}

impl Guide {
    pub fn new<X: Copy>(stage: &Stage<X>, chart: &Chart, bound: &Bound) -> Self {
        let envelope = widest_envelope(stage);
        let climbs = envelope.wall_takeoff.is_some() || chart.figure.turns;
        let rise = if envelope.rise.is_finite() { envelope.rise } else { envelope.takeoff };
        Self {
            strain: strain(chart, bound, (envelope.takeoff + rise) / chart.grid.cell, climbs),
            distance: vec![0; chart.grid.len()],
            unit: chart.grid.cell / f64::from(STEP),
        }
    }

    /// Makes it lead to the nearest of `targets`, which are areas of the chart.
    pub fn aim(&mut self, chart: &Chart, bound: &Bound, targets: impl Iterator<Item = Rect>) {
        self.lead_to(chart, bound, targets.flat_map(|area| chart.grid.cells_in(area)));
    }

    /// Makes it lead as near to a target as the free space goes.
    pub fn aim_near(&mut self, chart: &Chart, bound: &Bound, target: Rect) {
        let gap = |cell: usize| {
            let point = chart.grid.centre_of(cell);
            gap_squared(target, Rect::new(point, point))
        };
        let free = || (0..chart.grid.len()).filter(|&cell| bound.free[cell]);
        let least = free().map(gap).fold(f64::INFINITY, f64::min);
        self.lead_to(chart, bound, free().filter(|&cell| gap(cell) <= least));
    }

    fn lead_to(&mut self, chart: &Chart, bound: &Bound, cells: impl Iterator<Item = usize>) {
        self.distance.fill(NO_WAY);
        let mut queue = BinaryHeap::new();
        for cell in cells.filter(|&cell| bound.free[cell]) {
            if std::mem::replace(&mut self.distance[cell], 0) != 0 {
                queue.push(Reverse((0, cell as u32)));
            }
        }
        while let Some(Reverse((distance, index))) = queue.pop() {
            let cell = index as usize;
            if distance > self.distance[cell] {
                continue;
            }
            let entering = match chart.cells[cell] {
                kind if kind.contains(Cell::SOLID) => THROUGH_A_SOLID,
                kind if kind.intersects(Cell::HAZARD | Cell::OBSTACLE) => THROUGH_A_HAZARD,
                _ => STEP,
            };
            let strain = u32::from(self.strain[cell]);
            let beside =
                chart.grid.around(cell).into_iter().zip([strain / 4, strain / 4, 0, strain]);
            for (from, effort) in beside.chain(bound.teleporters_to(cell).map(|it| (Some(it), 0))) {
                let total = distance + entering + effort;
                if let Some(from) = from.filter(|&it| total < self.distance[it] && bound.free[it]) {
                    self.distance[from] = total;
                    queue.push(Reverse((total, from as u32)));
                }
            }
        }
    }

    /// In pixels.
    #[inline]
    pub fn distance(&self, cell: usize) -> f64 {
        f64::from(self.distance[cell]) * self.unit
    }
}

/// Spreads upward and sideways from all that can be stood on. `reach` is in cells.
fn strain(chart: &Chart, bound: &Bound, reach: f64, walls_hold: bool) -> Vec<u8> {
    let holding =
        Cell::FLOOR | Cell::HOLD | Cell::WILD | if walls_hold { Cell::WALL } else { Cell::empty() };
    let (grid, mut steps) = (chart.grid, vec![u16::MAX; chart.grid.len()]);
    let springs = chart.springs.iter().flat_map(|spring| grid.cells_in(spring.0));
    let supports = (0..grid.len()).filter(|&cell| chart.cells[cell].intersects(holding));
    let mut queue: VecDeque<_> = supports.chain(springs).filter(|&cell| bound.free[cell]).collect();
    queue.iter().for_each(|&cell| steps[cell] = 0);
    while let Some(cell) = queue.pop_front() {
        let place = grid.place_of(cell);
        for next in [[-1, 1], [0, 1], [1, 1], [-1, 0], [1, 0]].map(|way| grid.neighbour(place, way))
        {
            if let Some(next) = next.filter(|&it| steps[it] == u16::MAX && bound.free[it])
                && !chart.cells[next].contains(Cell::SOLID)
                && f64::from(steps[cell]) < 2.0 * reach
            {
                steps[next] = steps[cell].saturating_add(1);
                queue.push_back(next);
            }
        }
    }
    let strain =
        |steps: u16| ((f64::from(steps) / reach.max(1.0) - 0.9) * 100.0).clamp(0.0, 60.0) as u8;
    steps.into_iter().map(strain).collect()
}
