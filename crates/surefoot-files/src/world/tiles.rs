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
}

/// What becomes of the cells that hold one entry of the palette.
struct Kind<'a> {
    tile: Option<TileKind>,
    loose: Vec<&'a TileShape>,
    /// Whether neighbours in a row, and in a column, become one object.
    joins: [bool; 2],
}

impl<'a> Kind<'a> {
    fn new(parts: &'a [TileShape], [width, height]: [f64; 2], tiles: &mut Tiles) -> Result<Self> {
        let (fixed, loose): (Vec<_>, Vec<_>) = parts.iter().partition(|part| stays_a_tile(part));
        // The world's tiles have their shapes relative to the lower left corner.
        let lowered = |part: &&TileShape| {
            convert(
                &part.shape.mapped(|at| at - Point::new(0.0, height)),
                part.role,
                &part.behaviour,
            )
        };
        let fixed: Vec<_> = fixed.iter().map(lowered).collect::<Result<_>>()?;
        let tile =
            (!fixed.is_empty()).then(|| tiles.add_kind(fixed)).transpose().map_err(refusal)?;
        let joins = |part: &TileShape| match (&part.shape, part.role) {
            (_, Role::Crate | Role::Collectible) => [false; 2],
            _ if part.behaviour.breaks_at.is_some() => [false; 2],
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

pub(super) fn add(target: &mut Target<'_>, grid: &TileGrid) -> Result<()> {
    let (columns, rows) = cells_in(grid, target.window);
    let mut tiles = Tiles::new(
        (grid.origin + target.offset).to_world(),
        (grid.cell_size[0], grid.cell_size[1]),
    )
    .map_err(refusal)?;
    let mut kinds = BTreeMap::new();
    let mut blocks: Vec<Block> = Vec::new();
    // The latest block that starts in each column.
    let mut latest = BTreeMap::new();
    for row in rows {
        let mut next = columns.start;
        for run in grid.cells[row * grid.columns..][columns.clone()].chunk_by(|a, b| a == b) {
            let (entry, span) = (run[0], next..next + run.len());
            next = span.end;
            if entry == 0 {
                continue;
            }
            let kind = match kinds.entry(entry) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Kind::new(
                    &grid.palette[usize::from(entry)],
                    grid.cell_size,
                    &mut tiles,
                )?),
            };
            for column in span.clone().filter(|_| kind.tile.is_some()) {
                tiles.set([column as i32, -1 - row as i32], kind.tile).map_err(refusal)?;
            }
            let step = if kind.joins[0] { span.len() } else { 1 };
            for first in span.step_by(step).filter(|_| !kind.loose.is_empty()) {
                let columns = first..first + step;
                let above = latest.get(&first).and_then(|&at| blocks.get_mut(at));
                match above.filter(|it: &&mut Block| {
                    kind.joins[1]
                        && it.entry == entry
                        && it.columns == columns
                        && it.rows.end == row
                }) {
                    Some(block) => block.rows.end += 1,
                    None => {
                        target.pieces.add(kind.loose.len())?;
                        latest.insert(first, blocks.len());
                        blocks.push(Block { entry, columns, rows: row..row + 1 });
                    }
                }
            }
        }
    }
    if kinds.values().any(|kind| kind.tile.is_some()) {
        target.builder.add_tiles(tiles).map_err(refusal)?;
    }
    blocks.iter().try_for_each(|block| add_block(target, grid, block, &kinds[&block.entry].loose))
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
        target.builder.add(convert(&shape, part.role, &part.behaviour)?).map_err(refusal)?;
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
