//! A level before play begins.

use std::collections::BTreeMap;
use std::ffi::c_char;

use surefoot_game::files::level::{Mapping, Options};
use surefoot_game::{Blueprint, Grid, Part, Point, Prefab, Rect, Result, Shape};

use crate::files::{SfFiles, from_files};
use crate::geometry::{SfPoint, SfRect, area};
use crate::handles::{Handle, create, free, with};
use crate::pointers::{
    self, Given, given, given_array, lines, optional_out, optional_text, slice, text,
};
use crate::status::{Outcome, SfStatus, fail, finite};

/// A handle: what a game starts as. What is added here costs snapshots nothing.
pub struct SfLevel {
    _opaque: (),
}

impl Handle for SfLevel {
    type Target = Blueprint;
    const NAME: &str = "SfLevel";
}

/// How to read a level's file.
#[repr(C)]
pub struct SfLevelOptions {
    /// A level of an LDtk project, or a map of a Tiled world. Null is the first with a spawn.
    pub level: *const c_char,
    /// What the level's names mean, a `NAME=ROLE` on each line: `Lava=hazard`.
    pub mapping: *const c_char,
    /// Not 0 leaves out the other rooms of its world.
    pub one_room: u32,
    /// Zero.
    pub reserved: u32,
}

/// A solid or a zone.
#[repr(C)]
pub struct SfPart {
    /// A role, and perhaps its properties: `solid`, or `one_way{move_y = -64, move_time = 2}`.
    pub kind: *const c_char,
    /// Your number for it in events and edits, or 0. Parts that share an id are edited together.
    pub id: u64,
    /// Its shape, if it has no points. In a grid, all zeros fills the cell.
    pub rect: SfRect,
    /// The corners of a polygon, which may be concave.
    pub points: *const SfPoint,
    /// How many there are.
    pub point_count: usize,
    /// Not 0 makes the points a thin line, and not a polygon.
    pub is_line: u32,
    /// In a grid, the number that stands for it. Its shape is then relative to a cell's top left corner.
    pub number: u32,
}

/// A layer of tiles.
#[repr(C)]
pub struct SfGrid {
    /// `columns * rows` numbers, row by row from the top. One that no part has is an empty cell.
    pub numbers: *const u32,
    /// How many cells a row has.
    pub columns: u32,
    /// How many rows there are.
    pub rows: u32,
    /// A cell's width and height.
    pub cell: SfPoint,
    /// Its top left corner.
    pub origin: SfPoint,
}

unsafe impl Given for SfLevelOptions {
    const NAME: &str = "SfLevelOptions";
}

unsafe impl Given for SfPart {
    const NAME: &str = "SfPart";
}

unsafe impl Given for SfGrid {
    const NAME: &str = "SfGrid";
}

impl SfPart {
    pub(crate) unsafe fn read(&self, prefab: impl Fn(&str) -> Result<Prefab>) -> Outcome<Part> {
        let points = slice("array of points", self.points, self.point_count)?;
        let points: Vec<Point> = points.iter().map(|&point| point.into()).collect();
        let shape = match (points.is_empty(), self.is_line) {
            (true, _) => Shape::Rect(self.rect.into()),
            (false, 0) => Shape::Polygon(points),
            (false, _) => Shape::Polyline(points),
        };
        Ok(Part { prefab: prefab(text("kind", self.kind)?)?, shape, id: self.id })
    }
}

/// Makes an empty level. The height of a tile sets the default speed of springs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_new(tile: f64, level: *mut *mut SfLevel) -> SfStatus {
    create(level, || match finite("the tile's height", tile)? > 0.0 {
        true => Ok(Blueprint::new(tile)),
        false => fail!(Invalid, "the tile's height must be above 0, but is {tile}"),
    })
}

/// Makes a level from a drawing, one character a tile: `#` solid, `=` one-way, `/` and `\` slopes, `@` spawn,
/// `^` hazard, `G` goal, `C` checkpoint, `*` collectible, `H` ladder, `~` water, `S` spring, `B` crate, `.` nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_from_text(
    drawing: *const c_char,
    tile: f64,
    level: *mut *mut SfLevel,
) -> SfStatus {
    create(level, || Ok(Blueprint::from_ascii(text("drawing", drawing)?, tile)?))
}

/// Reads a Tiled map or world, or an LDtk project. `files` and `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_load(
    files: *mut SfFiles,
    path: *const c_char,
    options: *const SfLevelOptions,
    size: usize,
    level: *mut *mut SfLevel,
) -> SfStatus {
    create(level, || {
        let (given, mut options) = (pointers::options(options, size)?, Options::default());
        let mut assignments = lines("mapping", given.mapping)?.into_iter();
        options.mapping = assignments.try_fold(Mapping::new(), Mapping::with_assignment)?;
        options.level = optional_text("level's name", given.level)?.map(str::to_owned);
        options.one_room = given.one_room != 0;
        from_files(files, |files| Ok(Blueprint::load(files, text("path", path)?, &options)?))
    })
}

/// Adds a solid or a zone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_add(
    level: *mut SfLevel,
    part: *const SfPart,
    size: usize,
) -> SfStatus {
    with(level, |level| Ok(level.add(&given(part, size)?.read(|kind| level.prefab(kind))?)?))
}

/// Adds a layer of tiles, with the parts that its numbers stand for. `index`, which may be null, is
/// what the calls about tiles know it by.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_add_grid(
    level: *mut SfLevel,
    grid: *const SfGrid,
    size: usize,
    parts: *const SfPart,
    part_size: usize,
    part_count: usize,
    index: *mut u32,
) -> SfStatus {
    with(level, |level| {
        let SfGrid { numbers, columns, rows, cell, origin } = given(grid, size)?;
        let mut kinds: BTreeMap<u32, Vec<Part>> = BTreeMap::new();
        for mut part in given_array(parts, part_size, part_count)? {
            if part.rect == SfRect::default() {
                part.rect = Rect::new(0.0, 0.0, cell.x, cell.y).into();
            }
            kinds.entry(part.number).or_default().push(part.read(|kind| level.prefab(kind))?);
        }
        let columns = columns as usize;
        let numbers = slice("array of numbers", numbers, columns.saturating_mul(rows as usize))?;
        let filled = numbers.iter().enumerate().filter(|(_, number)| kinds.contains_key(number));
        let cells =
            filled.map(|(at, &it)| ([at % columns, at / columns].map(|n| n as i32), it)).collect();
        let grid = Grid { origin: origin.into(), cell: cell.into(), kinds, cells };
        optional_out(index, level.add_grid(&grid)? as u32)
    })
}

/// Adds a room. A character that leaves every room has fallen out, and the camera stays inside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_add_room(level: *mut SfLevel, room: *const SfRect) -> SfStatus {
    with(level, |level| Ok(level.add_room(area("room", room)?)?))
}

/// Names an ability of your own, for collectibles to grant. There can be eight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_level_add_ability(
    level: *mut SfLevel,
    name: *const c_char,
) -> SfStatus {
    with(level, |level| Ok(level.add_ability(text("name", name)?)?))
}

/// Sets where the player's feet start.
#[unsafe(no_mangle)]
pub extern "C" fn sf_level_set_spawn_point(level: *mut SfLevel, x: f64, y: f64) -> SfStatus {
    with(level, |level| Ok(level.set_spawn_point(Point::new(x, y))?))
}

/// Frees it. Games that were made from it go on.
#[unsafe(no_mangle)]
pub extern "C" fn sf_level_free(level: *mut SfLevel) -> SfStatus {
    free(level)
}
