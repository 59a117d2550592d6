//! Finds the few sides of a large outline that matter at one place.
//!
//! Sides that follow each other lie near each other, so boxes around runs of them, and around runs
//! of those, make a tree with no sorting.

use std::ops::Range;

use crate::{Rect, Vec2};

/// Each box holds `1 << SHIFT` sides or smaller boxes.
const SHIFT: usize = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct SideTree {
    /// From the smallest boxes up. A small outline has none.
    levels: Vec<Vec<Rect>>,
    sides: usize,
}

/// What a search comes to.
pub(super) enum Found {
    /// A side that may be near.
    Near(usize),
    /// A run of sides that is not, and the box around it.
    Far(Range<usize>, Rect),
}

impl SideTree {
    pub fn new(sides: impl Iterator<Item = (Vec2, Vec2)>) -> Self {
        let mut boxes: Vec<Rect> = sides.map(|(a, b)| Rect::new(a, b)).collect();
        let mut tree = Self { levels: Vec::new(), sides: boxes.len() };
        while boxes.len() > 2 << SHIFT {
            let around = |run: &[Rect]| run.iter().copied().fold(run[0], Rect::union);
            boxes = boxes.chunks(1 << SHIFT).map(around).collect();
            tree.levels.push(boxes.clone());
        }
        tree
    }

    /// Goes through all sides in their order, a whole run at a time where that misses `bounds`.
    #[inline]
    pub fn search(&self, bounds: Rect, mut visit: impl FnMut(Found)) {
        if self.levels.is_empty() {
            return (0..self.sides).for_each(|side| visit(Found::Near(side)));
        }
        let (mut side, mut level) = (0, self.levels.len());
        while side < self.sides {
            let shift = level * SHIFT;
            match level.checked_sub(1).map(|below| self.levels[below][side >> shift]) {
                Some(run) if run.touches(bounds) => {
                    level -= 1;
                    continue;
                }
                Some(run) => visit(Found::Far(side..self.sides.min(side + (1 << shift)), run)),
                None => visit(Found::Near(side)),
            }
            side += 1 << shift;
            level = (side.trailing_zeros() as usize / SHIFT).min(self.levels.len());
        }
    }
}
