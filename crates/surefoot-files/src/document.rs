//! A level as any editor holds it, before anything is known about what it means.

use std::fmt;

use crate::error::quoted;
use crate::level::{Color, Format, Look, Picture, Properties, Room, Sprite};
use crate::{Point, Rect, Shape};

pub(crate) struct Document {
    pub format: Format,
    pub name: String,
    pub size: Point,
    pub tile_size: Point,
    pub infinite: bool,
    pub background: Option<Color>,
    pub properties: Properties,
    pub room: Option<Room>,
    /// The tiles in use. Number 0 is the empty cell.
    pub tiles: Vec<Tile>,
    /// From back to front.
    pub layers: Vec<Layer>,
}

/// What a cell can hold: a tileset's tile or an IntGrid value.
#[derive(Clone, Default)]
pub(crate) struct Tile {
    /// The number that the file uses for it: Tiled's global id, or the IntGrid value.
    pub number: u32,
    pub class: String,
    pub tags: Vec<String>,
    pub properties: Properties,
    /// Collision shapes, from the top left of the tile's image.
    pub shapes: Vec<Object>,
    /// The size of the image, which the shapes refer to.
    pub size: Point,
    /// The size at which a tile layer draws it, from the cell's bottom left.
    pub drawn_size: Point,
    pub offset: Point,
    /// It has an image of its own, so it is a thing of that size rather than a cell's filling.
    pub freestanding: bool,
    pub picture: Option<Picture>,
}

impl Tile {
    /// Roughly the memory that a copy takes, in values.
    pub fn weight(&self) -> usize {
        self.properties.weight()
            + self.class.len() / 32
            + self.tags.iter().map(|tag| 1 + tag.len() / 32).sum::<usize>()
            + self.shapes.iter().map(Object::weight).sum::<usize>()
    }
}

/// A tile's number in [`Document::tiles`], with its flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell(u32);

impl Cell {
    pub const EMPTY: Self = Self(0);
    pub const FLIP_X: u32 = 4;
    pub const FLIP_Y: u32 = 2;
    pub const TRANSPOSE: u32 = 1;
    /// The number of ways to flip a tile.
    pub const WAYS: usize = 8;

    pub fn new(tile: usize, flips: u32) -> Self {
        Self((tile as u32) << 3 | flips)
    }

    pub fn tile(self) -> usize {
        self.0 as usize >> 3
    }

    /// A small number that differs for each tile and way of flipping it.
    pub fn key(self) -> usize {
        self.0 as usize
    }

    /// Flips a point within a box of `size`.
    pub fn flip(self, point: Point, size: Point) -> Point {
        let (point, size) = (self.transposed(point), self.transposed(size));
        Point::new(
            if self.0 & Self::FLIP_X == 0 { point.x } else { size.x - point.x },
            if self.0 & Self::FLIP_Y == 0 { point.y } else { size.y - point.y },
        )
    }

    /// Where a point of a tile of `size` lies from the top left of its cell. A tile stands on the
    /// cell's bottom left corner, and grows up and to the right.
    pub fn place(self, point: Point, size: Point, cell_height: f64) -> Point {
        self.flip(point, size) + Point::new(0.0, cell_height - self.transposed(size).y)
    }

    fn transposed(self, point: Point) -> Point {
        if self.0 & Self::TRANSPOSE == 0 { point } else { Point::new(point.y, point.x) }
    }
}

/// A block of cells, row by row from the top.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub origin: Point,
    pub cell_size: Point,
    /// At least 1.
    pub columns: usize,
    pub cells: Vec<Cell>,
}

impl Grid {
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    pub fn cell_rect(&self, index: usize) -> Rect {
        let Point { x: width, y: height } = self.cell_size;
        let (column, row) = ((index % self.columns) as f64, (index / self.columns) as f64);
        Rect::new(column * width, row * height, width, height).moved(self.origin)
    }

    /// The smallest rectangle that holds every tile.
    pub fn painted(&self) -> Option<Rect> {
        let used = |cell: &Cell| *cell != Cell::EMPTY;
        let ends = self.cells.chunks(self.columns).enumerate().filter_map(|(row, cells)| {
            let (first, last) = (cells.iter().position(used)?, cells.iter().rposition(used)?);
            Some([first, last].map(|column| self.cell_rect(row * self.columns + column)))
        });
        let area = Rect::around(ends.flatten().flat_map(Rect::corners));
        (area.width > 0.0).then_some(area)
    }
}

/// A tile that lies at any position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub x: i32,
    pub y: i32,
    pub cell: Cell,
    pub opacity: f32,
}

#[derive(Default)]
pub(crate) struct Layer {
    pub name: String,
    pub class: String,
    /// The names of the groups that hold it, innermost first.
    pub groups: Vec<String>,
    pub properties: Properties,
    pub look: Look,
    /// Its cells are IntGrid values, which are made to carry meaning and have no pictures.
    pub int_grid: bool,
    pub grids: Vec<Grid>,
    pub objects: Vec<Object>,
    /// Pictures that carry no meaning of their own.
    pub scenery: Option<Scenery>,
}

impl fmt::Display for Layer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "layer {}", quoted(&self.name))
    }
}

pub(crate) enum Scenery {
    Stamps { origin: Point, stamps: Vec<Stamp> },
    Backdrop { sprite: Sprite, repeat: [bool; 2] },
    Sprites(Vec<Sprite>),
}

#[derive(Clone)]
pub(crate) struct Object {
    pub id: u64,
    pub iid: Option<String>,
    pub name: String,
    pub class: String,
    pub tags: Vec<String>,
    pub properties: Properties,
    pub shape: Shape,
    /// Degrees clockwise; the shape is already turned.
    pub rotation: f64,
    /// It is a label for people to read.
    pub text: bool,
    /// For a tile object, the tile and where its image's corners lie.
    pub tile: Option<(usize, [Point; 4])>,
}

impl Object {
    /// Roughly the memory that a copy takes, in values.
    pub fn weight(&self) -> usize {
        self.properties.weight()
            + self.shape.corner_count()
            + (self.name.len() + self.class.len()) / 32
    }
}

impl fmt::Display for Object {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&crate::level::label(self.id, self.iid.as_deref(), &self.name, &self.class))
    }
}
