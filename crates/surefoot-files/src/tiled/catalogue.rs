//! The tiles and templates that a map uses, each read once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::object::{Draft, Style};
use super::project::Project;
use super::tileset::Tileset;
use crate::document::Tile;
use crate::files::{beside, normalised};
use crate::level::{Cell, Fit};
use crate::reading::Reading;
use crate::tree::{self, Record};
use crate::{ErrorKind, Point, Result, limits};

/// The bits of a global id below its flip and rotation flags.
const ID_BITS: u32 = 0x0FFF_FFFF;
/// Ids below this are looked up in a plain list.
const COMMON_IDS: usize = 1 << 20;

/// The tilesets of a map or a template, by their first global id. One that cannot be read is an
/// error only once a tile of it is used.
pub(super) struct Tilesets(BTreeMap<u32, Result<Rc<Tileset>>>);

impl Tilesets {
    pub fn listed_in(
        reading: &mut Reading<'_>,
        path: &Path,
        owner: &Record<'_>,
        catalogue: &mut Catalogue,
    ) -> Result<Self> {
        let mut tilesets = BTreeMap::new();
        let single = owner.child("tileset").filter(|record| !record.is_xml());
        for record in owner.each("tileset", "tilesets").chain(single) {
            let first = record.whole("firstgid")?.unwrap_or(1);
            let tileset = match record.text("source") {
                Some(source) => match reading.require(path, source, "tileset") {
                    Ok(found) => Ok(catalogue.external(reading, &found)?),
                    Err(missing) => {
                        reading.warn(missing.message().to_owned());
                        Err(missing.at_offset(record.offset))
                    }
                },
                None => Ok(Rc::new(catalogue.tileset(reading, path, record)?)),
            };
            tilesets.insert(first, tileset);
        }
        Ok(Self(tilesets))
    }
}

/// Numbers the tiles in use from 1, so that later steps can keep plain lists about them.
pub(super) struct Catalogue {
    pub tiles: Vec<Tile>,
    /// The [`Tileset::style`] of each tile.
    pub styles: Vec<Style>,
    pub project: Rc<Project>,
    grid: Point,
    /// The number for each of the map's global ids; 0 if it has none yet.
    common: Vec<u32>,
    rare: BTreeMap<u32, u32>,
    files: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Draft>>,
}

impl Catalogue {
    pub fn new(grid: Point, project: Rc<Project>) -> Self {
        Self {
            tiles: vec![Tile::default()],
            styles: vec![Style::default()],
            project,
            grid,
            common: Vec::new(),
            rare: BTreeMap::new(),
            files: BTreeMap::new(),
            templates: BTreeMap::new(),
        }
    }

    fn tileset(
        &mut self,
        reading: &mut Reading<'_>,
        path: &Path,
        record: &Record<'_>,
    ) -> Result<Tileset> {
        let (grid, project) = (self.grid, self.project.clone());
        Tileset::read(reading, path, record, grid, &project, &mut |reading, shape| {
            self.draft(reading, path, shape)
        })
    }

    fn external(&mut self, reading: &mut Reading<'_>, path: &Path) -> Result<Rc<Tileset>> {
        let name = normalised(path);
        if let Some(known) = self.files.get(&name) {
            return Ok(known.clone());
        }
        let tileset = reading.file(path, |reading, text| {
            let record = tree::parse(text)?;
            if record.is_xml() && record.tag != "tileset" || record.has("layers") {
                return Err(record.error("this is named as a tileset, but is not one"));
            }
            match record.text("source") {
                Some(source) => {
                    let next = reading.require(path, source, "tileset")?;
                    self.external(reading, &next)
                }
                None => self.tileset(reading, path, &record).map(Rc::new),
            }
        })?;
        self.files.insert(name, tileset.clone());
        Ok(tileset)
    }

    pub fn cells(
        &mut self,
        reading: &mut Reading<'_>,
        map: &Tilesets,
        gids: Vec<u32>,
    ) -> Result<Vec<Cell>> {
        gids.into_iter().map(|gid| self.cell(reading, map, gid)).collect()
    }

    /// The cell for one of the map's global ids.
    pub fn cell(&mut self, reading: &mut Reading<'_>, map: &Tilesets, gid: u32) -> Result<Cell> {
        let id = gid & ID_BITS;
        if id == 0 {
            return Ok(Cell::EMPTY);
        }
        let known = self.common.get(id as usize).or_else(|| self.rare.get(&id));
        if let Some(&number @ 1..) = known {
            return Ok(Cell::new(number as usize, gid >> 29));
        }
        let cell = self.add(reading, map, gid)?;
        if (id as usize) < COMMON_IDS {
            self.common.resize(self.common.len().max(id as usize + 1), 0);
            self.common[id as usize] = cell.tile() as u32;
        } else {
            self.rare.insert(id, cell.tile() as u32);
        }
        Ok(cell)
    }

    /// Adds a tile. A template counts its ids in its own tilesets, so it comes here directly.
    fn add(&mut self, reading: &mut Reading<'_>, tilesets: &Tilesets, gid: u32) -> Result<Cell> {
        limits::TILES.check(self.tiles.len())?;
        let id = gid & ID_BITS;
        let (tile, style) = match tilesets.0.range(..=id).next_back() {
            Some((first, tileset)) => {
                let tileset = tileset.as_ref().map_err(Clone::clone)?;
                (tileset.tile(reading, id - first, self.grid)?, tileset.style)
            }
            None => {
                reading.warn("some tiles belong to no tileset; they have no picture".to_owned());
                (Tile { fit: Fit::plain(self.grid), ..Tile::default() }, Style::default())
            }
        };
        reading.values.add(tile.weight())?;
        self.tiles.push(Tile { number: id, ..tile });
        self.styles.push(style);
        Ok(Cell::new(self.tiles.len() - 1, gid >> 29))
    }

    /// An object's template with all that `record`, in the file `from`, sets; its tile apart.
    pub fn draft(
        &mut self,
        reading: &mut Reading<'_>,
        from: &Path,
        record: &Record<'_>,
    ) -> Result<Draft> {
        let base = match record.text("template") {
            Some(source) => {
                let template = self.template(reading, from, source)?;
                // Copying takes time even where the instance overrides it all; the object itself is counted later.
                reading.values.add(template.weight() / 4)?;
                Draft::clone(&template)
            }
            None => Draft::default(),
        };
        base.overridden_by(record, self.project.properties_of(record, &mut reading.values)?)
    }

    fn template(
        &mut self,
        reading: &mut Reading<'_>,
        from: &Path,
        source: &str,
    ) -> Result<Rc<Draft>> {
        let name = normalised(&beside(from, source));
        if let Some(known) = self.templates.get(&name) {
            return Ok(known.clone());
        }
        let path = &match reading.require(from, source, "template") {
            Err(missing) if missing.kind() == ErrorKind::Missing => {
                reading.put_off.get_or_insert(missing.in_file(from));
                return Ok(self.templates.entry(name).or_default().clone());
            }
            found => found?,
        };
        let draft = reading.file(path, |reading, text| {
            let root = tree::parse(text)?;
            let record =
                root.child("object").ok_or_else(|| root.error("this template has no object"))?;
            let mut draft = self.draft(reading, path, record)?;
            if let Some(gid @ 1..) = record.whole("gid")? {
                let tilesets = Tilesets::listed_in(reading, path, &root, self)?;
                draft.cell = self.add(reading, &tilesets, gid)?;
            }
            Ok(Rc::new(draft))
        })?;
        self.templates.insert(name, draft.clone());
        Ok(draft)
    }
}
