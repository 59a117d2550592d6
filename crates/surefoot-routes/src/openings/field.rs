//! The height that a flight needs, from each place, to get to an opening.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::marks::Reached;
use crate::bound::Bound;
use crate::chart::{Cell, Chart};

/// Needs are counted in these parts of a cell.
const PARTS: u16 = 16;
const OUT_OF_REACH: u16 = u16::MAX;

/// What is known of the way from a cell to an opening. The lesser is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    /// The height that must be in hand.
    need: u16,
    /// How far the way falls later on, which pays for going sideways. A fall before a low passage
    /// pays for nothing in it.
    drop: Reverse<u16>,
}

impl Label {
    const THERE: Self = Self { need: 0, drop: Reverse(0) };
    const NONE: Self = Self { need: OUT_OF_REACH, drop: Reverse(0) };

    fn sideways(self, toll: u16) -> Self {
        let paid = toll.min(self.drop.0);
        Self { need: self.need + (toll - paid), drop: Reverse(self.drop.0 - paid) }
    }

    fn higher(self) -> Self {
        Self { drop: Reverse(self.drop.0.saturating_add(PARTS)), ..self }
    }

    fn lower(self) -> Self {
        Self { need: self.need + PARTS, drop: Reverse(0) }
    }
}

/// How flights go, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    /// The height that a jump has in hand.
    pub potential: f64,
    /// The height that a pixel sideways costs.
    pub slope: f64,
    /// The same over known ground, where a new jump would do as well as going on.
    pub slope_over_ground: f64,
    /// How near to an opening counts as nearly there.
    pub near: f64,
    /// The kinds of cell from which a flight can start.
    pub supports: Cell,
}

#[derive(Default)]
pub(super) struct Field {
    needs: Vec<u16>,
    /// The squares that hold an opening, and those around them.
    near: FxHashSet<(usize, usize)>,
    /// The cells along a side of such a square.
    side: usize,
}

impl Field {
    /// Works back from `seeds` through free cells. A support that has not been reached, and from
    /// which a flight gets to an opening, is an opening too.
    pub fn new(
        (chart, bound): (&Chart, &Bound),
        (flight, reached): (Flight, &Reached),
        seeds: impl Iterator<Item = usize>,
    ) -> Self {
        let grid = chart.grid;
        let parts = |pixels: f64| (pixels / grid.cell * f64::from(PARTS)).min(30_000.0) as u16;
        let (jump, most) = (parts(flight.potential), parts(4.0 * flight.potential));
        let tolls = [flight.slope, flight.slope_over_ground].map(|slope| parts(slope * grid.cell));
        let (mut best, mut queue) = (vec![Label::NONE; grid.len()], BinaryHeap::new());
        let (side, mut squares) = ((flight.near / grid.cell) as usize + 1, FxHashSet::default());
        let mut offer = |best: &mut [Label],
                         queue: &mut BinaryHeap<_>,
                         cell: usize,
                         label: Label,
                         is_seed: bool| {
            let is_free = || bound.within_reach[cell] && !chart.cells[cell].contains(Cell::SOLID);
            if label >= best[cell] && !is_seed || label.need > most || !is_free() {
                return;
            }
            let lacking = reached.lacks(chart, cell);
            let is_open = is_seed || label.need <= jump && lacking.intersects(flight.supports);
            if is_open {
                let (column, row) = grid.place_of(cell);
                squares.insert((column / side, row / side));
            }
            let renewed = is_open || lacking.contains(Cell::THROWS);
            let label = if renewed { label.min(Label::THERE) } else { label };
            if label >= best[cell] {
                return;
            }
            best[cell] = label;
            // At one need the way back only rises, so from the lowest row up each cell comes once.
            queue.push(Reverse((
                best[cell].need,
                (cell / grid.columns) as u32,
                best[cell].drop,
                cell as u32,
            )));
        };
        seeds.for_each(|cell| offer(&mut best, &mut queue, cell, Label::THERE, true));
        while let Some(Reverse((need, _, drop, cell))) = queue.pop() {
            let (label, cell) = (Label { need, drop }, cell as usize);
            if label > best[cell] {
                continue;
            }
            let sideways =
                label.sideways(tolls[usize::from(reached.is_over_known_ground(chart, cell))]);
            let labels = [sideways, sideways, label.higher(), label.lower()];
            let teleporters =
                bound.teleporters_to(cell).map(|from| (Some(from), Label { need, ..Label::THERE }));
            for (from, label) in grid.around(cell).into_iter().zip(labels).chain(teleporters) {
                from.into_iter().for_each(|from| offer(&mut best, &mut queue, from, label, false));
            }
        }
        let around =
            |(column, row): (usize, usize)| (0..9).map(move |at| (column + at % 3, row + at / 3));
        let near = squares.into_iter().flat_map(around).collect();
        Self { needs: best.into_iter().map(|label| label.need).collect(), near, side }
    }

    /// Whether an opening is within a few body lengths. Before the field is made, one may be.
    #[inline]
    pub fn is_near(&self, chart: &Chart, cell: usize) -> bool {
        let (column, row) = chart.grid.place_of(cell);
        !self.is_made() || self.near.contains(&(column / self.side + 1, row / self.side + 1))
    }

    pub fn is_made(&self) -> bool {
        !self.needs.is_empty()
    }

    /// In pixels.
    #[inline]
    pub fn need(&self, chart: &Chart, cell: usize) -> Option<f64> {
        Some(match *self.needs.get(cell)? {
            OUT_OF_REACH => f64::INFINITY,
            parts => f64::from(parts) * chart.grid.cell / f64::from(PARTS),
        })
    }
}
