//! A grid of cells: what is fixed and solid stays tiles, and the rest becomes objects.

use std::collections::btree_map::{BTreeMap, Entry};
use std::ops::Range;

use surefoot::{TileKind, Tiles};

use super::object::convert;
use super::{Target, refusal};
use crate::level::{Role, TileGrid, TileShape};
use crate::{Point, Rect, Result, Shape};

fn stays_a_tile(part: &TileShape) -> bool {
    let it = &part.behaviour;
    matches!(part.role, Role::Solid | Role::OneWay)
        && it.motion.is_none()
        && it.spin == 0.0
        && it.breaks_at.is_none()
        && it.mechanism.is_none()
        && !it.driven
}

/// What becomes of the cells that hold one entry of the palette.
struct Kind<'a> {
    tile: Option<TileKind>,
    loose: Vec<&'a TileShape>,
    /// Whether neighbours in a row, and in a column, become one object.
    joins: [bool; 2],
}

impl<'a> Kind<'a> {
    fn new(
        parts: &'a [TileShape],
        [width, height]: [f64; 2],
        tiles: &mut Tiles,
        target: &Target<'_>,
    ) -> Result<Self> {
        let (fixed, loose): (Vec<_>, Vec<_>) = parts.iter().partition(|part| stays_a_tile(part));
        // The world's tiles have their shapes relative to the lower left corner.
        let lowered = |part: &&TileShape| {
            convert(
                &part.shape.mapped(|at| at - Point::new(0.0, height)),
                part.role,
                &part.behaviour,
                &target.abilities,
                target.offset,
            )
        };
        let fixed: Vec<_> = fixed.iter().map(lowered).collect::<Result<_>>()?;
        let tile =
            (!fixed.is_empty()).then(|| tiles.add_kind(fixed)).transpose().map_err(refusal)?;
        let joins = |part: &TileShape| match (&part.shape, part.role) {
            (_, Role::Crate | Role::Collectible) => [false; 2],
            _ if part.behaviour.breaks_at.is_some() => [false; 2],
            _ if part
                .behaviour
                .mechanism
                .as_ref()
                .is_some_and(|it| it.crumbles_after.is_some()) =>
            {
                [false; 2]
            }
            (Shape::Rect(area), role) => [
                area.width == width && role != Role::Ladder,
                area.height == height && role != Role::OneWay,
            ],
            _ => [false; 2],
        };
        Ok(Self {
            tile,
            joins: [0, 1].map(|axis| loose.iter().all(|part| joins(part)[axis])),
            loose,
        })
    }
}

/// Cells of one kind that form a rectangle.
struct Block {
    entry: u16,
    columns: Range<usize>,
    rows: Range<usize>,
}

/// Adds one layer. The far-apart grids of an infinite map share a palette and a lattice, and
/// become one set of tiles.
pub(super) fn add(target: &mut Target<'_>, grids: &[TileGrid]) -> Result<()> {
    let Some(first) = grids.first() else { return Ok(()) };
    let [width, height] = first.cell_size;
    let tiles =
        Tiles::new((first.origin + target.offset).to_world(), (width, height)).map_err(refusal)?;
    let mut layer = Layer { origin: first.origin, tiles, kinds: BTreeMap::new() };
    for grid in grids {
        for block in layer.take(target, grid)? {
            add_block(target, grid, &block, &layer.kinds[&block.entry].loose)?;
        }
    }
    if layer.kinds.values().any(|kind| kind.tile.is_some()) {
        target.builder.add_tiles(layer.tiles).map_err(refusal)?;
    }
    Ok(())
}

struct Layer<'a> {
    origin: Point,
    tiles: Tiles,
    kinds: BTreeMap<u16, Kind<'a>>,
}

impl<'a> Layer<'a> {
    /// Sets the grid's tiles, and gives the blocks that its other cells form.
    fn take(&mut self, target: &mut Target<'_>, grid: &'a TileGrid) -> Result<Vec<Block>> {
        let (columns, rows) = cells_in(grid, target.window);
        let from = grid.origin - self.origin;
        let [left, top] = [from.x / grid.cell_size[0], from.y / grid.cell_size[1]]
            .map(|cells| cells.round() as i32);
        let mut blocks = Blocks::default();
        for row in rows {
            let mut next = columns.start;
            for run in grid.cells[row * grid.columns..][columns.clone()].chunk_by(|a, b| a == b) {
                let (entry, span) = (run[0], next..next + run.len());
                next = span.end;
                let kind = match self.kinds.entry(entry) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(Kind::new(
                        &grid.palette[usize::from(entry)],
                        grid.cell_size,
                        &mut self.tiles,
                        target,
                    )?),
                };
                if kind.tile.is_some() {
                    for column in span.clone() {
                        let cell = [left + column as i32, -1 - top - row as i32];
                        self.tiles.set(cell, kind.tile).map_err(refusal)?;
                    }
                }
                if !kind.loose.is_empty() {
                    let (step, before) =
                        (if kind.joins[0] { span.len() } else { 1 }, blocks.all.len());
                    for first in span.step_by(step) {
                        blocks.add(
                            Block { entry, columns: first..first + step, rows: row..row + 1 },
                            kind.joins[1],
                        );
                    }
                    target.pieces.add((blocks.all.len() - before) * kind.loose.len())?;
                }
            }
        }
        Ok(blocks.all)
    }
}

#[derive(Default)]
struct Blocks {
    all: Vec<Block>,
    /// The latest block that starts in each column.
    latest: BTreeMap<usize, usize>,
}

impl Blocks {
    /// Adds a block of one row, which may join its like above.
    fn add(&mut self, new: Block, joins: bool) {
        let alike = |it: &&mut Block| {
            (it.entry, &it.columns, it.rows.end) == (new.entry, &new.columns, new.rows.start)
        };
        let above = self.latest.get(&new.columns.start).map(|&at| &mut self.all[at]);
        if let Some(above) = above.filter(alike).filter(|_| joins) {
            above.rows.end = new.rows.end;
        } else {
            self.latest.insert(new.columns.start, self.all.len());
            self.all.push(new);
        }
    }
}

fn add_block(
    target: &mut Target<'_>,
    grid: &TileGrid,
    block: &Block,
    parts: &[&TileShape],
) -> Result<()> {
    let first = grid.cell_rect(block.columns.start, block.rows.start);
    let more = Point::new(
        (block.columns.len() - 1) as f64 * first.width,
        (block.rows.len() - 1) as f64 * first.height,
    );
    for part in parts {
        let shape = match part.shape {
            Shape::Rect(area) => Shape::Rect(Rect {
                width: area.width + more.x,
                height: area.height + more.y,
                ..area
            }),
            ref other => other.clone(),
        };
        let shape = shape.mapped(|point| point + first.top_left() + target.offset);
        let object = convert(&shape, part.role, &part.behaviour, &target.abilities, target.offset)?;
        target.builder.add(object).map_err(refusal)?;
    }
    Ok(())
}

/// The columns and rows that lie in a window.
fn cells_in(grid: &TileGrid, window: Option<Rect>) -> (Range<usize>, Range<usize>) {
    let Some(window) = window.map(|window| window.moved(grid.origin * -1.0)) else {
        return (0..grid.columns, 0..grid.rows());
    };
    let span = |low: f64, high: f64, size: f64, count: usize| {
        ((low / size) as usize).min(count)..((high / size).ceil() as usize).min(count)
    };
    let [width, height] = grid.cell_size;
    (
        span(window.x, window.right(), width, grid.columns),
        span(window.y, window.bottom(), height, grid.rows()),
    )
}
