//! A grid over the level, and sets of its cells.

use surefoot::{Rect, Vec2, vec2};

/// A level with more cells than this gets larger ones.
const MOST_CELLS: f64 = 200_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    origin: Vec2,
    pub cell: f64,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    pub fn covering(bounds: Rect, finest: f64) -> Self {
        let size = bounds.size();
        let cell = finest.max((size.x * size.y / MOST_CELLS).sqrt()).max(size.x.max(size.y) / 2e4);
        Self::with_cell(bounds, cell)
    }

    pub fn with_cell(bounds: Rect, cell: f64) -> Self {
        let (size, count) = (bounds.size(), |length: f64| (length / cell) as usize + 1);
        Self { origin: bounds.min, cell, columns: count(size.x), rows: count(size.y) }
    }

    pub fn len(&self) -> usize {
        self.columns * self.rows
    }

    /// The column and row of the cell nearest to `point`.
    #[inline]
    pub fn place(&self, point: Vec2) -> (usize, usize) {
        let at = (point - self.origin) / self.cell;
        ((at.x as usize).min(self.columns - 1), (at.y as usize).min(self.rows - 1))
    }

    #[inline]
    pub fn index(&self, point: Vec2) -> usize {
        let (column, row) = self.place(point);
        row * self.columns + column
    }

    pub fn centre(&self, column: usize, row: usize) -> Vec2 {
        self.origin + vec2(column as f64 + 0.5, row as f64 + 0.5) * self.cell
    }

    #[inline]
    pub fn centre_of(&self, index: usize) -> Vec2 {
        self.centre(index % self.columns, index / self.columns)
    }

    /// The cells to the right, to the left, above and below.
    #[inline]
    pub fn around(&self, index: usize) -> [Option<usize>; 4] {
        let place = self.place_of(index);
        [[1, 0], [-1, 0], [0, 1], [0, -1]].map(|step| self.neighbour(place, step))
    }

    pub fn cells_in(&self, bounds: Rect) -> impl Iterator<Item = usize> + use<> {
        let ((left, low), (right, high)) = (self.place(bounds.min), self.place(bounds.max));
        let columns = self.columns;
        (low..=high).flat_map(move |row| (left..=right).map(move |column| row * columns + column))
    }

    #[inline]
    pub fn neighbour(&self, (column, row): (usize, usize), step: [isize; 2]) -> Option<usize> {
        let (column, row) = (column.wrapping_add_signed(step[0]), row.wrapping_add_signed(step[1]));
        (column < self.columns && row < self.rows).then(|| row * self.columns + column)
    }

    #[inline]
    pub fn place_of(&self, index: usize) -> (usize, usize) {
        (index % self.columns, index / self.columns)
    }
}

/// A part of a level, as cells of a grid.
///
/// ```
#[doc = scene!()]
/// let area = Search::new(&stage, Options::default()).run().area;
/// let to_shade: Vec<surefoot::Rect> = area.rects().collect();
/// assert!(to_shade.iter().any(|rect| rect.contains((40.0, 48.0)))); // over the spikes
/// assert!(!area.contains((40.0, 200.0))); // too high
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    grid: Grid,
    cells: Vec<bool>,
}

impl Area {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { grid, cells: vec![false; grid.len()] }
    }

    /// Gives whether it grew.
    #[inline]
    pub(crate) fn add(&mut self, point: Vec2) -> bool {
        !std::mem::replace(&mut self.cells[self.grid.index(point)], true)
    }

    pub(crate) fn add_all(&mut self, other: &Self) {
        self.cells.iter_mut().zip(&other.cells).for_each(|(ours, theirs)| *ours |= theirs);
    }

    pub(crate) fn remove_all(&mut self, other: &Self) {
        self.cells.iter_mut().zip(&other.cells).for_each(|(ours, theirs)| *ours &= !theirs);
    }

    /// Whether the middle of any of its cells is in `rect`.
    pub(crate) fn meets(&self, rect: Rect) -> bool {
        let mut cells = self.grid.cells_in(rect);
        cells.any(|index| self.cells[index] && rect.contains(self.grid.centre_of(index)))
    }

    /// Whether the cell nearest to `point` is part of it.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        self.cells[self.grid.index(point.into())]
    }

    /// Rectangles that cover it without overlapping, for drawing.
    pub fn rects(&self) -> impl Iterator<Item = Rect> {
        let half = vec2(0.5, 0.5) * self.grid.cell;
        self.cells.chunks(self.grid.columns).enumerate().flat_map(move |(row, cells)| {
            let mut end = 0;
            cells.chunk_by(|one, next| one == next).filter_map(move |run| {
                end += run.len();
                let [first, last] = [end - run.len(), end - 1].map(|at| self.grid.centre(at, row));
                run[0].then(|| Rect::new(first - half, last + half))
            })
        })
    }

    /// The rectangle around it, unless it is empty.
    pub fn bounds(&self) -> Option<Rect> {
        self.rects().reduce(Rect::union)
    }
}
