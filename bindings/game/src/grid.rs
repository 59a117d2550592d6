//! Tiles from a grid of numbers.

use std::collections::BTreeMap;

use surefoot::{Abilities, TileKind, Tiles, WorldBuilder};
use surefoot_files::level::Role;
use surefoot_files::{Error, Point, Rect, Result, Shape};

use crate::part::Part;

/// A layer of tiles. Columns count to the right and rows downward, and both may be negative.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The top left corner of cell `[0, 0]`.
    pub origin: Point,
    /// A cell's width and height.
    pub cell: Point,
    /// What each number stands for, with shapes relative to a cell's top left corner. Any other
    /// number is an empty cell.
    pub kinds: BTreeMap<u32, Vec<Part>>,
    /// `[column, row]`, and the number there.
    pub cells: Vec<([i32; 2], u32)>,
}

/// A rectangle of cells, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block {
    /// Its top left cell.
    pub first: [i32; 2],
    /// Its bottom right cell.
    pub last: [i32; 2],
}

impl Part {
    /// Whether it can be one of the core's tiles, which are solids that never change by themselves.
    pub fn is_tile(&self) -> bool {
        let it = &self.prefab.behaviour;
        let is_still = it.motion.is_none() && it.spin == 0.0 && !it.driven;
        matches!(self.prefab.role, Role::Solid | Role::OneWay)
            && is_still
            && it.breaks_at.is_none()
            && it.mechanism.is_none()
    }

    /// Its shape in a cell of this size, stretched over a block of cells that starts at the origin.
    pub fn shape_over(&self, block: Block, cell: Point) -> Shape {
        let [columns, rows] =
            [0, 1].map(|it| f64::from(block.last[it]) - f64::from(block.first[it]));
        match self.shape {
            Shape::Rect(it) => Shape::Rect(Rect::new(
                it.x,
                it.y,
                it.width + columns * cell.x,
                it.height + rows * cell.y,
            )),
            _ => self.shape.clone(),
        }
    }

    /// Whether its neighbours in a row, and in a column, become one object with it.
    fn joins(&self, cell: Point) -> [bool; 2] {
        let (role, it) = (self.prefab.role, &self.prefab.behaviour);
        let gives_way = it
            .mechanism
            .as_ref()
            .is_some_and(|it| it.crumbles_after.is_some() || it.falls_after.is_some());
        let Shape::Rect(area) = self.shape else { return [false; 2] };
        if gives_way || it.breaks_at.is_some() || matches!(role, Role::Collectible | Role::Crate) {
            return [false; 2];
        }
        // A ladder is climbed in its middle, and is often drawn narrower than its cell.
        [
            area.width == cell.x && role != Role::Ladder,
            area.height == cell.y && role != Role::OneWay,
        ]
    }
}

/// Joins the cells that hold `part` into as few objects as acts the same: a pool is one zone, and
/// each coin its own.
pub fn blocks(part: &Part, cell: Point, cells: impl IntoIterator<Item = [i32; 2]>) -> Vec<Block> {
    let [across, down] = part.joins(cell);
    let mut cells: Vec<[i32; 2]> = cells.into_iter().collect();
    cells.sort_unstable_by_key(|&[column, row]| (row, column));
    cells.dedup();
    let is_next = |a: &[i32; 2], b: &[i32; 2]| across && a[1] == b[1] && a[0] + 1 == b[0];
    let (mut blocks, mut latest) = (Vec::<Block>::new(), BTreeMap::new());
    for run in cells.chunk_by(is_next) {
        let (first, last) = (run[0], run[run.len() - 1]);
        let above = latest.get(&(first[0], last[0])).map(|&at: &usize| &mut blocks[at]);
        match above.filter(|above| down && above.last[1] + 1 == first[1]) {
            Some(above) => above.last = last,
            None => {
                latest.insert((first[0], last[0]), blocks.len());
                blocks.push(Block { first, last });
            }
        }
    }
    blocks
}

/// What each number of a grid is among the core's tiles, and whether it made objects too.
pub(crate) type Legend = BTreeMap<u32, (Option<TileKind>, bool)>;

/// The core counts rows upward.
pub(crate) fn in_world([column, row]: [i32; 2]) -> [i32; 2] {
    [column, !row]
}

impl Grid {
    fn corner(&self, [column, row]: [i32; 2]) -> Point {
        self.origin + Point::new(f64::from(column) * self.cell.x, f64::from(row) * self.cell.y)
    }

    pub(crate) fn add_to(
        &self,
        level: &mut WorldBuilder,
        own: &[(String, Abilities)],
    ) -> Result<Legend> {
        let mut tiles = Tiles::new(self.origin.to_world(), (self.cell.x, self.cell.y))?;
        let (mut legend, mut objects) = (Legend::new(), Vec::new());
        for (&number, parts) in &self.kinds {
            let from_below = |part: &Part| {
                let shape = part.shape.mapped(|point| point - Point::new(0.0, self.cell.y));
                Part { shape, ..part.clone() }.object(own)
            };
            let solids: Vec<_> =
                parts.iter().filter(|it| it.is_tile()).map(from_below).collect::<Result<_>>()?;
            let makes_objects = solids.len() < parts.len();
            let kind = (!solids.is_empty()).then(|| tiles.add_kind(solids)).transpose();
            let kind = kind.map_err(|cause| Error::new(format!("tile {number}: {cause}")))?;
            legend.insert(number, (kind, makes_objects));
        }
        let mut loose: BTreeMap<u32, Vec<[i32; 2]>> = BTreeMap::new();
        for &(cell, number) in &self.cells {
            let Some(&(kind, makes_objects)) = legend.get(&number) else { continue };
            tiles.set(in_world(cell), kind)?;
            if makes_objects {
                loose.entry(number).or_default().push(cell);
            }
        }
        for (number, cells) in loose {
            for part in self.kinds[&number].iter().filter(|it| !it.is_tile()) {
                for block in blocks(part, self.cell, cells.iter().copied()) {
                    let corner = self.corner(block.first);
                    let shape = part.shape_over(block, self.cell).mapped(|point| point + corner);
                    objects.push(Part { shape, ..part.clone() }.object(own)?);
                }
            }
        }
        level.add_tiles(tiles)?;
        objects.into_iter().try_for_each(|object| level.add(object).map(drop))?;
        Ok(legend)
    }
}
