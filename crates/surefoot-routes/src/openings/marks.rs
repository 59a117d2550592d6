//! The floors, walls and zones that states with one progress have got to.

use rustc_hash::FxHashSet;
use surefoot::Handle;

use crate::chart::{Cell, Chart};

/// Marks are made for blocks of this many cells a side, and hold for the blocks around.
const BLOCK: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    /// The body has stood in this block.
    Floor(u32),
    /// It has been at a wall or a ladder, or in water there.
    Hold(u32),
    Zone(Handle),
}

/// What it takes only being there to have reached.
pub(super) const HOLDS: Cell = Cell::WALL.union(Cell::HOLD);

pub(super) fn block_of(chart: &Chart, cell: usize) -> u32 {
    let (column, row) = chart.grid.place_of(cell);
    (row / BLOCK * (chart.grid.columns / BLOCK + 1) + column / BLOCK) as u32
}

/// Marks, laid out for looking up.
pub(super) struct Reached {
    blocks: Vec<Cell>,
    /// The blocks that lie within a jump above a floor that has been stood on.
    overhead: Vec<bool>,
    zones: FxHashSet<Handle>,
}

impl Reached {
    /// A jump is `height` pixels high.
    pub fn new(chart: &Chart, marks: impl Iterator<Item = Mark>, height: f64) -> Self {
        let columns = chart.grid.columns / BLOCK + 1;
        let count = columns * (chart.grid.rows / BLOCK + 1);
        let mut reached = Self {
            blocks: vec![Cell::empty(); count],
            overhead: vec![false; count],
            zones: FxHashSet::default(),
        };
        let rows = (height / chart.grid.cell) as usize / BLOCK + 1;
        for mark in marks {
            let (block, kind) = match mark {
                Mark::Floor(block) => (block as usize, Cell::FLOOR),
                Mark::Hold(block) => (block as usize, HOLDS),
                Mark::Zone(zone) => {
                    reached.zones.insert(zone);
                    continue;
                }
            };
            for row in [block.wrapping_sub(columns), block, block + columns] {
                for near in [row.wrapping_sub(1), row, row.wrapping_add(1)] {
                    reached.blocks.get_mut(near).into_iter().for_each(|it| *it |= kind);
                }
            }
            let above =
                (block..count).step_by(columns).take(if kind == Cell::FLOOR { rows } else { 0 });
            above.for_each(|block| reached.overhead[block] = true);
        }
        reached
    }

    /// What there is in a cell that has not been reached.
    pub fn lacks(&self, chart: &Chart, cell: usize) -> Cell {
        chart.cells[cell] - self.blocks[block_of(chart, cell) as usize]
    }

    pub fn is_over_known_ground(&self, chart: &Chart, cell: usize) -> bool {
        self.overhead[block_of(chart, cell) as usize]
    }

    pub fn has_touched(&self, zone: Handle) -> bool {
        self.zones.contains(&zone)
    }
}
