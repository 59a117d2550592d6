//! The tiles that collide or are zones.

use std::sync::Arc;

use super::{Behaviour, Role};
use crate::{Point, Rect, Shape};

/// A block of cells from one tile layer.
///
/// ```
#[doc = scene!(level)]
/// let grid = &level.grids[0];
/// assert_eq!((grid.columns(), grid.rows()), (8, 4));
/// assert_eq!(grid.shapes(0, 3)[0].role, level::Role::Solid); // the bottom left cell
/// assert!(grid.shapes(0, 0).is_empty());
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileGrid {
    /// The layer's name.
    pub layer: Arc<str>,
    /// The top left corner of the first cell.
    pub origin: Point,
    /// The width and height of a cell.
    pub cell_size: [f64; 2],
    /// At least 1.
    pub(crate) columns: usize,
    /// An index into `palette` for each cell, row by row from the top.
    pub(crate) cells: Vec<u16>,
    /// What a cell can hold. Entry 0 is nothing.
    pub(crate) palette: Arc<[Vec<TileShape>]>,
}

impl TileGrid {
    /// The number of cells in a row; at least 1.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// The area of a cell.
    pub fn cell_rect(&self, column: usize, row: usize) -> Rect {
        let [width, height] = self.cell_size;
        Rect::new(column as f64 * width, row as f64 * height, width, height).moved(self.origin)
    }

    /// What a cell holds. Rows count from the top, and a cell outside the grid holds nothing.
    pub fn shapes(&self, column: usize, row: usize) -> &[TileShape] {
        if column >= self.columns || row >= self.rows() {
            return &[];
        }
        &self.palette[usize::from(self.cells[row * self.columns + column])]
    }

    /// Every shape that a cell of its layer can hold.
    pub fn all_shapes(&self) -> impl Iterator<Item = &TileShape> {
        self.palette.iter().flatten()
    }

    /// What the cell under a point holds.
    pub fn shapes_at(&self, point: Point) -> &[TileShape] {
        let from = point - self.origin;
        let (column, row) = (from.x / self.cell_size[0], from.y / self.cell_size[1]);
        if column >= 0.0 && row >= 0.0 { self.shapes(column as usize, row as usize) } else { &[] }
    }
}

/// One shape within a cell.
///
/// ```
#[doc = scene!(level)]
/// let mut here = level.grids.iter().flat_map(|grid| grid.shapes_at(Point::new(8.0, 56.0)));
/// assert!(here.any(|shape| shape.role == level::Role::Solid && shape.whole_cell));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileShape {
    /// From the cell's top left, already flipped. A large tile's shape can reach outside the cell.
    pub shape: Shape,
    /// The shape is exactly the cell.
    pub whole_cell: bool,
    /// What it is.
    pub role: Role,
    /// How it acts.
    pub behaviour: Behaviour,
}

impl TileShape {
    /// Whether it becomes an object that [can leave its place](surefoot::Object::can_leave).
    pub fn can_leave(&self) -> bool {
        let it = &self.behaviour;
        matches!(self.role, Role::Collectible | Role::Crate)
            || it.breaks_at.is_some()
            || it.motion.is_some()
            || it.mechanism.is_some()
            || it.driven
            || it.spin != 0.0
    }
}
