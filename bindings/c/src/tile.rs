//! The level's tiles, in play.

use surefoot_game::Point;

use crate::pointers::{list, out};
use crate::session::{SfGame, with_game};
use crate::status::SfStatus;

/// A cell of a grid. It never grows.
#[repr(C)]
pub struct SfCell {
    /// The grid's index.
    pub grid: u32,
    /// To the right.
    pub column: i32,
    /// Downward.
    pub row: i32,
}

/// The cell of a grid that holds a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tile_cell_at(
    game: *mut SfGame,
    grid: u32,
    x: f64,
    y: f64,
    cell: *mut SfCell,
) -> SfStatus {
    with_game(game, |game| {
        let [column, row] = game.cell_at(grid as usize, Point::new(x, y))?;
        out(cell)?.set(SfCell { grid, column, row })
    })
}

/// The number of the solid tile in a cell, or -1 if there is none. The kinds of a file's grid count from 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tile_get(
    game: *mut SfGame,
    grid: u32,
    column: i32,
    row: i32,
    number: *mut i64,
) -> SfStatus {
    with_game(game, |game| {
        out(number)?.set(game.tile(grid as usize, [column, row])?.map_or(-1, i64::from))
    })
}

/// Fills a cell with a solid tile.
#[unsafe(no_mangle)]
pub extern "C" fn sf_tile_set(
    game: *mut SfGame,
    grid: u32,
    column: i32,
    row: i32,
    number: u32,
) -> SfStatus {
    with_game(game, |game| Ok(game.set_tile(grid as usize, [column, row], Some(number))?))
}

/// Empties a cell. Zones that were painted as tiles are objects, and stay.
#[unsafe(no_mangle)]
pub extern "C" fn sf_tile_clear(game: *mut SfGame, grid: u32, column: i32, row: i32) -> SfStatus {
    with_game(game, |game| Ok(game.set_tile(grid as usize, [column, row], None)?))
}

/// Lists the cells that differ from how the level started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tile_edits(
    game: *mut SfGame,
    cells: *mut SfCell,
    capacity: usize,
    count: *mut usize,
) -> SfStatus {
    with_game(game, |game| {
        let edits = game.edited_tiles().into_iter();
        list(cells, capacity, count)?.fill(edits.map(|(grid, [column, row])| SfCell {
            grid: grid as u32,
            column,
            row,
        }))
    })
}
