//! How much a file may hold. Each limit is far above real use; past it, a file is refused quickly.

use surefoot::animation::Animator;

use crate::{Error, ErrorKind, Result};

/// The most of something that is read.
///
/// ```
/// let limit = surefoot_files::limits::OBJECTS;
/// assert_eq!(format!("{} {}", limit.most, limit.of), "200000 objects");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limit {
    /// How many are allowed.
    pub most: usize,
    /// What is counted.
    pub of: &'static str,
}

/// The size of one file.
pub const FILE_BYTES: Limit = Limit { most: 128 << 20, of: "bytes in one file" };
/// The size of a level together with the files that it names, images apart.
pub const TOTAL_BYTES: Limit = Limit { most: 256 << 20, of: "bytes in a level's files together" };
/// The tilesets, templates and images that one level uses.
pub const FILES: Limit = Limit { most: 10_000, of: "files used by one level" };
/// The cells of all tile layers together. Compressed data is never unpacked past a layer's size.
pub const CELLS: Limit = Limit { most: 50_000_000, of: "cells in all tile layers together" };
/// The rooms that are joined to one world.
pub const ROOMS: Limit = Limit { most: 2_000, of: "rooms" };
/// The layers of a level, groups included.
pub const LAYERS: Limit = Limit { most: 2_000, of: "layers" };
/// The objects of a level, with the collision shapes of its tilesets.
pub const OBJECTS: Limit = Limit { most: 200_000, of: "objects" };
/// The different tiles that a level uses.
pub const TILES: Limit = Limit { most: 250_000, of: "different tiles" };
/// The different collision shapes among the cells of one layer.
pub const CELL_KINDS: Limit = Limit { most: 65_535, of: "different collision tiles in one layer" };
/// The corners of tiles' own collision shapes, counted once for each cell that has them.
pub const CORNERS: Limit = Limit { most: 8_000_000, of: "corners of placed tile shapes" };
/// The separate zones, crates and moving solids that tiles become, after neighbours are joined.
pub const PIECES: Limit =
    Limit { most: 500_000, of: "separate zones and loose solids made of tiles" };
/// The elements, attributes and other values of a file, tile data apart; also the properties and
/// points of a level once its templates and tiles are filled in.
pub const VALUES: Limit = Limit { most: 4_000_000, of: "values (attributes, properties, points)" };
/// How deep elements, lists, groups and references may nest.
pub const DEPTH: Limit = Limit { most: 100, of: "levels of nesting" };
/// The frames of all the clips of an animation file.
pub const FRAMES: Limit = Limit { most: 500_000, of: "frames" };
/// The size of a tuning file.
pub const TUNING_BYTES: Limit = Limit { most: 1 << 20, of: "bytes in a tuning file" };
/// The size of a file of animation rows.
pub const ROW_FILE_BYTES: Limit = Limit { most: 2 << 20, of: "bytes in a file of animation rows" };
/// The animation rows of one file.
pub const ROWS: Limit = Limit { most: Animator::MAX_ROWS, of: "animation rows" };
/// The size of a recording once it is unpacked.
pub const RECORDING_BYTES: Limit = Limit { most: 64 << 20, of: "bytes in an unpacked recording" };
/// The rows of a trace from another game.
pub const TRACE_ROWS: Limit = Limit { most: 200_000, of: "rows in a trace" };
/// The largest coordinate or length, in pixels.
pub const COORDINATE: f64 = 10_000_000.0;

impl Limit {
    /// Refuses a count that is past the limit.
    pub(crate) fn check(self, count: usize) -> Result<()> {
        if count <= self.most {
            return Ok(());
        }
        Err(Error::new(format!("more than the limit of {} {}", self.most, self.of))
            .with_kind(ErrorKind::TooLarge)
            .with_fix("split it into smaller files; if it should be small, the file is damaged"))
    }
}

/// A running count against a limit.
pub(crate) struct Tally {
    limit: Limit,
    count: usize,
}

impl Tally {
    pub fn of(limit: Limit) -> Self {
        Self { limit, count: 0 }
    }

    pub fn add(&mut self, more: usize) -> Result<()> {
        self.count = self.count.saturating_add(more);
        self.limit.check(self.count)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn has_room_for(&self, more: usize) -> bool {
        self.count.saturating_add(more) <= self.limit.most
    }
}

/// Refuses a length or position that is not a number or is past [`COORDINATE`].
pub(crate) fn coordinate(name: &str, value: f64) -> Result<f64> {
    if value.abs() <= COORDINATE {
        return Ok(value);
    }
    Err(Error::new(format!("{name} is {value:e}, past the limit of {COORDINATE} px"))
        .with_kind(ErrorKind::TooLarge)
        .with_fix("make it smaller, or move it nearer to the origin"))
}
