//! Levels from Tiled or LDtk, with a [`Role`] worked out for each tile and object. Coordinates in
//! this module are the editor's: pixels, with y down.

mod art;
mod cells;
mod decision;
mod goal;
mod grid;
mod ignored;
mod legend;
mod mapping;
mod mapping_edit;
mod mapping_file;
mod object;
mod obstacle;
mod properties;
mod role;
mod room;

use std::path::PathBuf;

use serde::Serialize;

use crate::{Point, Rect};

pub use art::{Art, ArtLayer, Color, Drawn, Image, Sprite};
pub(crate) use art::{Look, Picture, Scenery, TileArt};
pub(crate) use cells::{Cell, Fit, Grid, Stamp};
pub use decision::{Decision, Doubt, Rule};
pub use grid::{TileGrid, TileShape};
pub use legend::{LegendKind, LegendLayer};
pub use mapping::Mapping;
pub(crate) use mapping::{Entry, Selector, check_property, plain_value, split_table};
pub use mapping_edit::MappingFile;
pub use object::Object;
pub(crate) use object::label;
pub use obstacle::Obstacle;
pub use properties::{Properties, Value};
pub(crate) use role::signal_of;
pub use role::{Behaviour, Destination, Direction, Mode, Motion, Role};
pub use room::{Neighbour, OtherRoom, Room};

/// Choices about how to read a level.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::Disk;
/// use surefoot_files::level::{Level, Options};
///
/// let cellar = Level::load(&Disk, "keep.ldtk", &Options::default().with_level("Cellar"))?;
/// assert_eq!(cellar.name, "Cellar");
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The name or iid of a level of an LDtk project, or `World/Level`; or a map of a Tiled
    /// world. Without it, the first level that has a spawn is read, or else the first of all.
    pub level: Option<String>,
    /// Roles that the user has assigned by name. They override a mapping file beside the level.
    pub mapping: Mapping,
    /// Reads only that level, and not the other rooms of its world.
    pub one_room: bool,
    /// Fills in [`Level::legend`].
    pub legend: bool,
    /// Loads a level even if the loader cannot tell what is solid, which is otherwise an error. A
    /// tool can then show the level and ask the user.
    pub accepts_unclear: bool,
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

    /// Asks for [`Level::legend`].
    #[must_use]
    pub fn with_legend(mut self) -> Self {
        self.legend = true;
        self
    }

    /// Sets [`Self::mapping`].
    #[must_use]
    pub fn with_mapping(mut self, mapping: Mapping) -> Self {
        self.mapping = mapping;
        self
    }
}

/// The format that a level was saved in.
///
/// ```
#[doc = scene!(level)]
/// assert_eq!(level.format, level::Format::Tmx);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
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
///
/// ```
#[doc = scene!()]
/// let level = surefoot_files::level::Level::open("yard.tmx")?;
/// level.warnings.iter().for_each(|warning| eprintln!("{warning}"));
/// let world = level.world()?;
/// assert_eq!(world.spawn_point(), surefoot::vec2(56.5, -48.0)); // (56.5, 48) in Tiled
/// # Ok::<(), surefoot_files::Error>(())
/// ```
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
    /// The level's area: the declared size or, for an infinite map, the painted area. A character
    /// that leaves it has fallen out.
    pub bounds: Rect,
    /// Where the level's own marker puts the character's feet.
    pub spawn: Option<Point>,
    /// The tiles that collide or are zones.
    pub grids: Vec<TileGrid>,
    /// Every object and entity, in the file's order. See also [`Level::entities`].
    pub objects: Vec<Object>,
    /// The names of the game's own abilities, from the mapping.
    pub abilities: Vec<String>,
    /// The pictures.
    pub art: Art,
    /// The map's own properties, or the LDtk level's fields.
    pub properties: Properties,
    /// Where an LDtk level lies among the others.
    pub room: Option<Room>,
    /// The rest of its LDtk or Tiled world, which [`Level::world`] joins to it.
    pub other_rooms: Vec<OtherRoom>,
    /// The rooms of that world that could not be read, by name. [`Level::warnings`] has them too.
    pub unread_rooms: Vec<(String, crate::Error)>,
    /// Things that have no role but are named like a door or a danger.
    pub obstacles: Vec<Obstacle>,
    /// Which rule decided each thing, and what was ignored.
    pub decisions: Vec<Decision>,
    /// The same decisions for each kind of tile or object, with positions. It is empty unless
    /// [`Options::legend`] is on.
    pub legend: Vec<LegendLayer>,
    /// What may have been misread, and how to settle it. Show these to the user.
    pub doubts: Vec<Doubt>,
    /// What was odd, but did not stop the reading.
    pub warnings: Vec<String>,
    /// The files that were read, the level's own first. Images are listed in [`Art::images`].
    pub sources: Vec<PathBuf>,
}

impl Level {
    /// The objects that have no role, such as enemies and shopkeepers, for the game to spawn.
    pub fn entities(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| object.role.is_none())
    }

    /// Whether anything in this room sends a signal, which may change other rooms.
    #[doc(hidden)]
    pub fn sends_signals(&self) -> bool {
        let tiles = self
            .grids
            .iter()
            .flat_map(|grid| grid.palette.iter().flatten())
            .map(|it| &it.behaviour);
        let objects = self.objects.iter().flat_map(Object::parts).map(|part| part.2);
        tiles.chain(objects).any(|it| it.mechanism.as_ref().is_some_and(|it| !it.sends.is_empty()))
    }

    /// The property `preset`: the tuning that the level was made for.
    pub fn preset(&self) -> Option<&str> {
        self.properties.get("preset")?.as_str()
    }

    /// The property `title`, or else the level's name.
    pub fn title(&self) -> &str {
        self.properties.get("title").and_then(Value::as_str).unwrap_or(&self.name)
    }

    /// A line for the user about the roles that were guessed from [conventions](Rule::Convention),
    /// if any were.
    pub fn convention_note(&self) -> Option<String> {
        decision::convention_note(&self.decisions)
    }
}
