//! The broad phase: sparse grids that find what is near a rectangle.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Outer;
use crate::math::floor_to_int;
use crate::{Rect, Vec2};

/// A range of cells or whole pixels, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub low: [i32; 2],
    pub high: [i32; 2],
}

impl Span {
    #[inline]
    pub fn around(rect: Rect) -> Self {
        Self {
            low: [floor_to_int(rect.min.x), floor_to_int(rect.min.y)],
            high: [floor_to_int(rect.max.x), floor_to_int(rect.max.y)],
        }
    }

    /// In whole pixels. Rounding to the nearest is as good as rounding down, since boxes and
    /// queries are rounded alike, and takes one addition.
    #[inline]
    fn in_pixels(rect: Rect) -> Self {
        const SHIFT: f64 = (3_u64 << 51) as f64;
        let whole = |point: Vec2| {
            <[f64; 2]>::from(point.limited(1e9)).map(|at| (at + SHIFT).to_bits() as i32)
        };
        Self { low: whole(rect.min), high: whole(rect.max) }
    }

    /// The low corners of the small queries that can meet it.
    fn loose(self) -> Self {
        Self { low: self.low.map(|at| at - REACH), ..self }
    }

    /// The same range in cells that are `1 << shift` wide.
    #[inline]
    #[must_use]
    pub fn coarser(self, shift: u32) -> Self {
        Self { low: self.low.map(|at| at >> shift), high: self.high.map(|at| at >> shift) }
    }

    #[inline]
    fn count(self) -> u64 {
        let across = |axis: usize| u64::from(self.high[axis].abs_diff(self.low[axis])) + 1;
        across(0).saturating_mul(across(1))
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        (self.low[0] <= other.high[0])
            & (other.low[0] <= self.high[0])
            & (self.low[1] <= other.high[1])
            & (other.low[1] <= self.high[1])
    }

    pub fn cells(self) -> impl Iterator<Item = [i32; 2]> {
        (self.low[1]..=self.high[1])
            .flat_map(move |y| (self.low[0]..=self.high[0]).map(move |x| [x, y]))
    }
}

/// Values at whole coordinates.
#[derive(Clone, Debug, Default)]
pub(super) struct Sparse<T>(FxHashMap<u64, T>);

#[inline]
fn key([x, y]: [i32; 2]) -> u64 {
    u64::from(x as u32) << 32 | u64::from(y as u32)
}

/// Shrinks a large map that has lost most of its values.
pub(super) fn give_back_room<K: Eq + Hash, V>(map: &mut FxHashMap<K, V>) {
    if map.capacity() > 16 * map.len().max(64) {
        map.shrink_to(4 * map.len());
    }
}

impl<T: Default> Sparse<T> {
    #[inline]
    pub fn get(&self, cell: [i32; 2]) -> Option<&T> {
        self.0.get(&key(cell))
    }

    pub fn entry(&mut self, cell: [i32; 2]) -> &mut T {
        self.0.entry(key(cell)).or_default()
    }

    pub fn remove(&mut self, cell: [i32; 2]) {
        self.0.remove(&key(cell));
        give_back_room(&mut self.0);
    }

    /// By rows, as a walk over the span would be: the map's own order differs between platforms.
    #[cold]
    fn visit_by_list(&self, span: Span, visit: &mut dyn FnMut([i32; 2], &T)) {
        let all = self.0.iter().map(|(&key, value)| ([(key >> 32) as i32, key as i32], value));
        let mut inside: SmallVec<[_; 256]> =
            all.filter(|it| span.meets(Span { low: it.0, high: it.0 })).collect();
        inside.sort_unstable_by_key(|&([x, y], _)| (y, x));
        inside.into_iter().for_each(|(cell, value)| visit(cell, value));
    }

    /// Costs the smaller of the span's area and the number of values.
    #[inline]
    pub fn visit(&self, span: Span, mut visit: impl FnMut([i32; 2], &T)) {
        if span.count() > 4 && span.count() > self.0.len() as u64 {
            return self.visit_by_list(span, &mut visit);
        }
        for y in i64::from(span.low[1])..i64::from(span.high[1]) + 1 {
            for x in i64::from(span.low[0])..i64::from(span.high[0]) + 1 {
                if let Some(value) = self.get([x as i32, y as i32]) {
                    visit([x as i32, y as i32], value);
                }
            }
        }
    }
}

/// Numbered boxes of any size. Each goes into the finest of several grids in which it covers only
/// a few cells, so a floor a million pixels long costs no more than a tile. A cell also lists what
/// lies up to [`REACH`] past its high sides, so a query no larger than that reads only one.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    levels: Vec<Level>,
}

#[derive(Clone, Debug)]
struct Level {
    shift: u32,
    cells: Sparse<SmallVec<[Item; 8]>>,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    bounds: Outer,
    number: u32,
    /// Whether this cell is in the first column, and in the first row, of those that list it.
    is_first: [bool; 2],
}

const FINEST_SHIFT: u32 = 6;
const MOST_CELLS: u64 = 32;
/// In pixels.
const REACH: i32 = 64;

impl Level {
    #[inline(never)]
    fn visit_several(&self, cells: Span, wanted: Outer, visit: &mut dyn FnMut(Outer, u32)) {
        self.cells.visit(cells, |cell, items| {
            // An item in several cells is reported by the first that it shares with the query.
            let first =
                |item: &Item, axis: usize| item.is_first[axis] || cell[axis] == cells.low[axis];
            for item in items {
                if item.bounds.touches(wanted) && first(item, 0) && first(item, 1) {
                    visit(item.bounds, item.number);
                }
            }
        });
    }
}

impl Grid {
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    /// Makes room for some small boxes to move about without allocating, but not so much as would
    /// be given back.
    pub fn make_room(&mut self, movers: usize) {
        let cells = &mut self.level_for(Span { low: [0; 2], high: [0; 2] }).cells.0;
        cells.reserve((12 * movers + 32).min(256));
    }

    pub fn insert(&mut self, bounds: Rect, number: u32) {
        let span = Span::in_pixels(bounds);
        let level = self.level_for(span.loose());
        let cells = span.loose().coarser(level.shift);
        for cell in cells.cells() {
            let is_first = [0, 1].map(|axis| cell[axis] == cells.low[axis]);
            level.cells.entry(cell).push(Item { bounds: Outer::of(bounds), number, is_first });
        }
    }

    pub fn remove(&mut self, bounds: Rect, number: u32) {
        let span = Span::in_pixels(bounds);
        let level = self.level_for(span.loose());
        for cell in span.loose().coarser(level.shift).cells() {
            let items = level.cells.entry(cell);
            if let Some(place) = items
                .iter()
                .position(|item| item.number == number && item.bounds == Outer::of(bounds))
            {
                items.remove(place);
            }
            if items.is_empty() {
                level.cells.remove(cell);
            }
        }
        self.levels.retain(|level| !level.cells.0.is_empty());
    }

    /// Visits once each item that touches `bounds`, and any that miss it by a rounding error. The
    /// order depends on the history of edits, so no result may depend on it.
    #[inline(always)]
    pub fn visit(&self, bounds: Rect, mut visit: impl FnMut(u32)) {
        self.visit_with_bounds(
            bounds,
            #[inline(always)]
            |_, number| visit(number),
        );
    }

    #[inline(always)]
    pub fn visit_with_bounds(&self, bounds: Rect, mut visit: impl FnMut(Outer, u32)) {
        if self.is_empty() {
            return;
        }
        let (span, wanted) = (Span::in_pixels(bounds), Outer::facing(bounds));
        let high = [0, 1].map(|axis| span.low[axis].max(span.high[axis] - REACH));
        for level in &self.levels {
            let cells = Span { high, ..span }.coarser(level.shift);
            if cells.low != cells.high {
                level.visit_several(cells, wanted, &mut visit);
            } else if let Some(items) = level.cells.get(cells.low) {
                for item in items {
                    if item.bounds.touches(wanted) {
                        visit(item.bounds, item.number);
                    }
                }
            }
        }
    }

    fn level_for(&mut self, span: Span) -> &mut Level {
        let shift = (FINEST_SHIFT..30)
            .step_by(3)
            .find(|&shift| span.coarser(shift).count() <= MOST_CELLS)
            .unwrap_or(30);
        let index =
            self.levels.iter().position(|level| level.shift == shift).unwrap_or_else(|| {
                self.levels.push(Level { shift, cells: Sparse::default() });
                self.levels.len() - 1
            });
        &mut self.levels[index]
    }
}
