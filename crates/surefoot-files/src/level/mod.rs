//! A level from Tiled or LDtk, with its meaning worked out. All is in the editor's pixels, y down.

mod art;
mod decision;
mod goal;
mod joining;
mod mapping;
mod properties;
mod role;

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::document::Document;
use crate::error::quoted;
use crate::reading::Reading;
use crate::{Error, Files, Kind, Point, Rect, Result, Shape, ldtk, meaning, tiled, tree};

pub use art::{Art, ArtLayer, Color, Image, Sprite};
pub(crate) use art::{Look, Picture};
pub use decision::{Decision, Rule};
use joining::Joining;
pub use joining::OtherRoom;
pub use mapping::Mapping;
pub(crate) use mapping::{Entry, Selector};
pub use properties::{Properties, Value};
pub use role::{Behaviour, Direction, Mode, Motion, Role};

/// Choices about how to read a level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The name or iid of a level of an LDtk project, or `World/Level`; or a map of a Tiled
    /// world. Without it, the first level that has a spawn is read, or else the first of all.
    pub level: Option<String>,
    /// The user's word on what things are. It outranks a mapping file beside the level.
    pub mapping: Mapping,
    /// Reads only that level, and not the other rooms of its world.
    pub one_room: bool,
}

impl Options {
    /// Picks a level of an LDtk project.
    #[must_use]
    pub fn with_level(mut self, name: impl Into<String>) -> Self {
        self.level = Some(name.into());
        self
    }

    /// Leaves out the other rooms.
    #[must_use]
    pub fn with_one_room(mut self) -> Self {
        self.one_room = true;
        self
    }

    /// Says what things are.
    #[must_use]
    pub fn with_mapping(mut self, mapping: Mapping) -> Self {
        self.mapping = mapping;
        self
    }
}

/// The format that a level was saved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// Tiled's XML.
    Tmx,
    /// Tiled's JSON.
    TiledJson,
    /// An LDtk project.
    Ldtk,
}

/// A level, ready to be played, drawn or inspected.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The LDtk level's name, or the file's name without its extension.
    pub name: String,
    /// How it was saved.
    pub format: Format,
    /// Width and height in pixels, as the file declares them.
    pub size: [f64; 2],
    /// The width and height of a tile.
    pub tile: [f64; 2],
    /// Leaving this is falling out: the declared area or, of an infinite map, the painted one.
    pub bounds: Rect,
    /// Where the level's own marker puts the character's feet.
    pub spawn: Option<Point>,
    /// The tiles that collide or are zones.
    pub grids: Vec<TileGrid>,
    /// Every object and entity, in the file's order. See also [`Level::entities`].
    pub objects: Vec<Object>,
    /// The pictures.
    pub art: Art,
    /// The map's own properties, or the LDtk level's fields.
    pub properties: Properties,
    /// Where an LDtk level lies among the others.
    pub room: Option<Room>,
    /// The rest of its LDtk or Tiled world, which [`Level::world`] joins to it.
    pub other_rooms: Vec<OtherRoom>,
    /// Which rule decided each thing, and what was ignored.
    pub decisions: Vec<Decision>,
    /// What was odd, but did not stop the reading.
    pub warnings: Vec<String>,
    /// The files that were read, the level's own first. Images are listed in [`Art::images`].
    pub sources: Vec<PathBuf>,
}

impl Level {
    /// Reads a Tiled map, or a level of an LDtk project or a Tiled world with the rooms around it.
    /// The content tells the format, not the name.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let path = &files.find(path.as_ref()).unwrap_or_else(|| path.as_ref().to_owned());
        let mut reading = Reading::new(files);
        let mut others = Joining::new(files, options);
        let content = reading.file(path, |reading, text| {
            let root = tree::parse(text)?;
            if tiled::world::recognises(&root) {
                return tiled::world::placements(files, path, &root).map(Content::Maps);
            }
            let document = match (format_of(&root)?, &options.level) {
                (Format::Ldtk, name) => ldtk::read(reading, path, text, &root, name.as_deref()),
                (_, None) => tiled::read(reading, path, &root),
                (_, Some(name)) => Err(Error::new(format!(
                    "a Tiled map is one level, so the level {} cannot be picked from it",
                    quoted(name)
                ))
                .with_fix("leave out --level")),
            }?;
            if let Some(room) = document.room.as_ref().filter(|_| !options.one_room) {
                others.add_ldtk(path, text, &root, room)?;
            }
            Ok(Content::Level(Box::new(document)))
        })?;
        let document = match content {
            Content::Level(document) => *document,
            Content::Maps(maps) => return others.world(path, maps, options),
        };
        let mapping = options.mapping.with_file_beside(&mut reading, path)?;
        let mut level =
            meaning::interpret(document, &mapping, reading).map_err(|error| error.in_file(path))?;
        let corner = level.room.as_ref().map(|room| room.area.top_left());
        others.join_to(&mut level, corner.unwrap_or_default());
        Ok(level)
    }

    /// The levels of an LDtk project, without reading their layers. A Tiled map gives none.
    pub fn rooms(files: &dyn Files, path: impl AsRef<Path>) -> Result<Vec<Room>> {
        Reading::new(files).file(path.as_ref(), |_, text| {
            let root = tree::parse(text)?;
            if format_of(&root)? == Format::Ldtk { ldtk::rooms(&root) } else { Ok(Vec::new()) }
        })
    }

    /// The objects that Surefoot has no use for: they are the game's.
    pub fn entities(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| object.role.is_none())
    }

    /// The property `preset`: the tuning that the level was made for.
    pub fn preset(&self) -> Option<&str> {
        self.properties.get("preset")?.as_str()
    }

    /// The property `title`, or else the level's name.
    pub fn title(&self) -> &str {
        self.properties.get("title").and_then(Value::as_str).unwrap_or(&self.name)
    }

    /// One line that tells the user what conventions decided, if they decided anything.
    pub fn convention_note(&self) -> Option<String> {
        decision::convention_note(&self.decisions)
    }
}

/// What the file that was asked for holds.
enum Content {
    Level(Box<Document>),
    Maps(Vec<tiled::world::Placement>),
}

fn format_of(root: &tree::Record<'_>) -> Result<Format> {
    match Kind::of_tree(root)? {
        Kind::Level if root.is_xml() => Ok(Format::Tmx),
        Kind::Level if ldtk::recognises(root) => Ok(Format::Ldtk),
        Kind::Level => Ok(Format::TiledJson),
        other => Err(Error::new(format!("this is {other}, not a level"))
            .with_fix("give a Tiled map (.tmx, .tmj) or an LDtk project (.ldtk)")),
    }
}

/// A block of cells from one tile layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileGrid {
    /// The layer's name.
    pub layer: std::sync::Arc<str>,
    /// The top left corner of the first cell.
    pub origin: Point,
    /// The width and height of a cell.
    pub cell_size: [f64; 2],
    /// The number of cells in a row; at least 1.
    pub columns: usize,
    /// An index into [`palette`](Self::palette) for each cell, row by row from the top.
    pub cells: Vec<u16>,
    /// What a cell can hold. Entry 0 is nothing.
    pub palette: std::sync::Arc<[Vec<TileShape>]>,
}

impl TileGrid {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// The area of a cell.
    pub fn cell_rect(&self, column: usize, row: usize) -> Rect {
        let [width, height] = self.cell_size;
        Rect::new(column as f64 * width, row as f64 * height, width, height).moved(self.origin)
    }

    /// What the cell under a point holds.
    pub fn shapes_at(&self, point: Point) -> &[TileShape] {
        let from = point - self.origin;
        let (column, row) = (from.x / self.cell_size[0], from.y / self.cell_size[1]);
        if !(0.0..self.columns as f64).contains(&column)
            || !(0.0..self.rows() as f64).contains(&row)
        {
            return &[];
        }
        &self.palette[usize::from(self.cells[row as usize * self.columns + column as usize])]
    }
}

/// One shape within a cell.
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

/// A Tiled object or an LDtk entity.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Object {
    /// Tiled's id, or a hash of LDtk's iid: it survives edits to the level. Never 0. In files too
    /// old to have either, objects are numbered in order. Where rooms would share such
    /// numbers, as in a Tiled world, the upper 32 bits are a hash of the room's name.
    pub id: u64,
    /// LDtk's iid.
    pub iid: Option<String>,
    /// Its name in the editor.
    pub name: String,
    /// Tiled's class or type, or LDtk's entity identifier.
    pub class: String,
    /// LDtk's entity tags.
    pub tags: Vec<String>,
    /// The name of its layer.
    pub layer: std::sync::Arc<str>,
    /// Its outline or, for a tile object with a role, the tile's collision shapes. Never empty.
    pub shapes: Vec<Shape>,
    /// What it is to Surefoot; `None` if it is the game's own.
    pub role: Option<Role>,
    /// How it acts in that role.
    pub behaviour: Behaviour,
    /// All of its properties, with those of its template and its tile.
    pub properties: Properties,
}

impl Object {
    /// The smallest rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.shapes.iter().flat_map(Shape::points))
    }
}

/// How messages name an object.
pub(crate) fn label(id: u64, iid: Option<&str>, name: &str, class: &str) -> String {
    let which = iid
        .map_or_else(|| format!("object {}", id as u32), |iid| format!("entity {}", quoted(iid)));
    match [name, class].into_iter().find(|word| !word.is_empty()) {
        Some(word) => format!("{which} ({})", quoted(word)),
        None => which,
    }
}

/// A level's place in an LDtk project.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Room {
    /// The level's name.
    pub name: String,
    /// The level's iid, or its uid in files older than LDtk 1.0. [`Options::level`] takes it.
    pub iid: String,
    /// The name of its world; empty in a project with only one.
    pub world: String,
    /// Its area in the world. Levels in a linear layout are laid end to end.
    pub area: Rect,
    /// Whether its place means anything. In a linear layout it does not.
    pub spatial: bool,
    /// Its depth: levels at different depths may overlap.
    pub depth: i32,
    /// The levels that touch it.
    pub neighbours: Vec<Neighbour>,
}

/// A level that touches another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Neighbour {
    /// The [`Room::iid`] of that level.
    pub iid: String,
    /// The side on which it lies; `None` if it only meets a corner, overlaps or is at another depth.
    pub side: Option<Direction>,
}
