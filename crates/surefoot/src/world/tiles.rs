//! Grids of solid tiles.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::grid::{Span, Sparse};
use super::{Handle, Object, Role, Shape};
use crate::error::{check_point, check_range};
use crate::{Error, MAX_COORDINATE, Rect, Vec2, vec2};

pub(super) const CHUNK_SHIFT: u32 = 4;
const CHUNK: i32 = 1 << CHUNK_SHIFT;

/// One kind of tile in one [`Tiles`].
///
/// ```
#[doc = scene!()]
/// let (grid, tiles) = world.tiles().next().expect("the level has tiles");
/// let rock: Option<TileKind> = tiles.get([0, 0]);
/// world.set_tile(grid, [4, 1], rock)?;
/// assert!(world.query(0).ray((72.0, 40.0), (72.0, 24.0)).is_some()); // the new rock
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TileKind(NonZeroU16);

impl TileKind {
    pub(super) fn at(index: usize) -> Option<Self> {
        NonZeroU16::new(u16::try_from(index + 1).ok()?).map(Self)
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0.get()) - 1
    }
}

/// The world's handle for one of its grids of tiles.
///
/// ```
#[doc = scene!()]
/// let (grid, tiles) = world.tiles().next().expect("the level has tiles");
/// world.set_tile(grid, tiles.cell_at(hero.position() - Vec2::Y), None)?; // dig
/// controller.tick(&mut world, &mut hero, Input::NONE);
/// assert!(!hero.is_grounded());
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TilesHandle(pub(super) u32);

/// A grid of solid tiles with no fixed extent. Columns count to the right and rows upward, and
/// both may be negative.
///
/// ```
/// use surefoot::{Object, Tiles, WorldBuilder};
///
/// let mut tiles = Tiles::new((0.0, 0.0), (16.0, 16.0))?;
/// let rock = tiles.add_kind([Object::solid(tiles.full_cell())])?;
/// for column in 0..20 {
///     tiles.set([column, -1], Some(rock))?;
/// }
/// assert_eq!(tiles.get(tiles.cell_at((40.0, -8.0))), Some(rock));
///
/// let mut level = WorldBuilder::new();
/// level.add_tiles(tiles)?;
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tiles {
    origin: Vec2,
    size: Vec2,
    pub(super) kinds: Vec<Vec<Object>>,
    pub(super) chunks: Sparse<Chunk>,
    /// How far any tile's shape sticks out of its cell.
    pub(super) overhang: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Chunk {
    cells: Box<[Option<TileKind>; (CHUNK * CHUNK) as usize]>,
    /// Slots in the edge store.
    pub edges: Vec<u32>,
}

impl Default for Chunk {
    fn default() -> Self {
        Self { cells: Box::new([None; (CHUNK * CHUNK) as usize]), edges: Vec::new() }
    }
}

impl Chunk {
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(Option::is_none)
    }

    pub fn at(&self, cell: [i32; 2]) -> Option<TileKind> {
        self.cells[place_in_chunk(cell)]
    }
}

fn place_in_chunk([column, row]: [i32; 2]) -> usize {
    ((row & (CHUNK - 1)) * CHUNK + (column & (CHUNK - 1))) as usize
}

pub(super) fn chunk_of(cell: [i32; 2]) -> [i32; 2] {
    cell.map(|at| at >> CHUNK_SHIFT)
}

pub(super) fn cells_of(chunk: [i32; 2]) -> Span {
    Span { low: chunk.map(|at| at * CHUNK), high: chunk.map(|at| at * CHUNK + CHUNK - 1) }
}

impl Tiles {
    /// An empty grid of cells of `size`. The lower left corner of cell `[0, 0]` is at `origin`.
    ///
    /// # Errors
    ///
    /// If the origin is out of range, or a side is under 0.1 px.
    pub fn new(origin: impl Into<Vec2>, size: impl Into<Vec2>) -> Result<Self, Error> {
        let (origin, size) = (check_point("the tiles' origin", origin.into())?, size.into());
        check_range("a tile's width", size.x, 0.1, MAX_COORDINATE)?;
        check_range("a tile's height", size.y, 0.1, MAX_COORDINATE)?;
        Ok(Self { origin, size, kinds: Vec::new(), chunks: Sparse::default(), overhang: 0.0 })
    }

    /// The shape that fills a cell.
    pub fn full_cell(&self) -> Shape {
        Shape::rect(Vec2::ZERO, self.size)
    }

    /// Adds a kind of tile, made of solids whose shapes are relative to the cell's lower left
    /// corner. Zones and whatever moves or breaks must be objects of their own.
    ///
    /// # Errors
    ///
    /// If a part is not such a solid or is not valid, or the grid has 65,535 kinds.
    pub fn add_kind(&mut self, parts: impl IntoIterator<Item = Object>) -> Result<TileKind, Error> {
        let parts: Vec<Object> = parts.into_iter().collect();
        let number = u16::try_from(self.kinds.len() + 1).ok().and_then(NonZeroU16::new);
        let number = number
            .ok_or_else(|| Error::invalid("a grid", "may have at most 65535 kinds of tile"))?;
        let mut extent = self.full_cell().bounds();
        for part in &parts {
            part.check()?;
            if !part.role.is_solid()
                || part.role == Role::Crate
                || part.motion.moves()
                || part.breaks_at.is_some()
                || part.mechanism.is_some()
            {
                return Err(Error::invalid(
                    "a tile",
                    "must be a solid that neither moves nor breaks, with no mechanism: add an object",
                ));
            }
            extent = extent.union(super::shape::Outline::new(&part.shape)?.bounds);
        }
        let beyond = extent.max - self.size;
        self.overhang = [-extent.min.x, -extent.min.y, beyond.x, beyond.y]
            .into_iter()
            .fold(self.overhang, crate::math::max);
        self.kinds.push(parts);
        Ok(TileKind(number))
    }

    /// Fills or empties the cell `[column, row]`.
    ///
    /// # Errors
    ///
    /// If the cell lies past [`MAX_COORDINATE`], or the grid has no such kind.
    pub fn set(&mut self, cell: [i32; 2], kind: Option<TileKind>) -> Result<(), Error> {
        check_point("a tile", self.corner(cell))?;
        if kind.is_some_and(|kind| kind.index() >= self.kinds.len()) {
            return Err(Error::invalid("the kind of tile", "belongs to another grid"));
        }
        self.chunks.entry(chunk_of(cell)).cells[place_in_chunk(cell)] = kind;
        Ok(())
    }

    /// What is in the cell `[column, row]`.
    pub fn get(&self, cell: [i32; 2]) -> Option<TileKind> {
        self.chunks.get(chunk_of(cell))?.at(cell)
    }

    /// The cell that holds `point`.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> [i32; 2] {
        let point = point.into();
        self.span(Rect::new(point, point)).low
    }

    /// Where the cell `[column, row]` is.
    pub fn cell_bounds(&self, cell: [i32; 2]) -> Rect {
        Rect { min: self.corner(cell), max: self.corner(cell.map(|at| at.saturating_add(1))) }
    }

    /// Every kind of tile, in the order of adding.
    pub fn kinds(&self) -> impl Iterator<Item = TileKind> {
        (0..self.kinds.len()).filter_map(TileKind::at)
    }

    /// The same cells, without the edges that a world has made of them.
    pub(super) fn uncleaned(&self) -> Self {
        let (mut chunks, all) =
            (Sparse::default(), Span { low: [i32::MIN; 2], high: [i32::MAX; 2] });
        self.chunks.visit(all, |at, chunk| {
            *chunks.entry(at) = Chunk { cells: chunk.cells.clone(), edges: Vec::new() };
        });
        Self { chunks, kinds: self.kinds.clone(), ..*self }
    }

    /// All that a tile in the cell can cover.
    pub(super) fn reach_of(&self, cell: [i32; 2]) -> Rect {
        self.cell_bounds(cell).grown(self.overhang)
    }

    pub(super) fn corner(&self, [column, row]: [i32; 2]) -> Vec2 {
        self.origin + vec2(f64::from(column) * self.size.x, f64::from(row) * self.size.y)
    }

    pub(super) fn span(&self, bounds: Rect) -> Span {
        let in_cells = |point: Vec2| {
            vec2((point.x - self.origin.x) / self.size.x, (point.y - self.origin.y) / self.size.y)
        };
        Span::around(Rect { min: in_cells(bounds.min), max: in_cells(bounds.max) })
    }

    /// Visits the filled cells whose shapes may touch `bounds`.
    pub(super) fn visit(&self, bounds: Rect, mut visit: impl FnMut([i32; 2], TileKind)) {
        let wanted = self.span(bounds.grown(self.overhang));
        self.chunks.visit(wanted.coarser(CHUNK_SHIFT), |at, chunk| {
            let own = cells_of(at);
            for row in own.low[1].max(wanted.low[1])..=own.high[1].min(wanted.high[1]) {
                for column in own.low[0].max(wanted.low[0])..=own.high[0].min(wanted.high[0]) {
                    if let Some(kind) = chunk.at([column, row]) {
                        visit([column, row], kind);
                    }
                }
            }
        });
    }
}

/// A grid in a world, which holds the parts of its kinds as objects.
#[derive(Clone, Debug)]
pub(super) struct TileLayer {
    pub tiles: Tiles,
    pub kinds: Vec<KindParts>,
}

#[derive(Clone, Debug)]
pub(super) struct KindParts {
    pub parts: Vec<Handle>,
    /// A part that fills the whole cell.
    pub full: Option<Handle>,
}
