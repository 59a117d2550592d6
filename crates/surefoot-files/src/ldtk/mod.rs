//! LDtk projects, from version 0.6 on.

mod entity;
mod layer;
mod render_mode;
mod rooms;

use std::collections::BTreeMap;
use std::path::Path;

use crate::document::{Document, Layer, Tile};
use crate::error::{listed, quoted, suggestion};
use crate::level::{Color, Format, Picture, Room, Scenery};
use crate::reading::Reading;
use crate::tree::{self, Node, Record};
use crate::words::squashed;
use crate::{Error, ErrorKind, Files, Point, Rect, Result, Setting};

pub(crate) fn recognises(root: &Record<'_>) -> bool {
    root.has("defs") && (root.has("levels") || root.has("worlds"))
}

/// A project, whose levels are read one at a time.
pub(crate) struct Project<'a> {
    pub path: &'a Path,
    pub rooms: Vec<Room>,
    /// The record of each room.
    levels: Vec<&'a Record<'a>>,
    definitions: Definitions<'a>,
    text: &'a str,
    root: &'a Record<'a>,
}

impl<'a> Project<'a> {
    pub fn new(path: &'a Path, text: &'a str, root: &'a Record<'a>) -> Result<Self> {
        let (rooms, levels) = rooms::with_records(root)?.into_iter().unzip();
        Ok(Self { path, rooms, levels, definitions: Definitions::of(root)?, text, root })
    }

    /// Reads the level at this index of [`Self::rooms`].
    pub fn read(&self, reading: &mut Reading<'_>, index: usize) -> Result<Document> {
        read_level(reading, self, self.rooms[index].clone(), self.levels[index])
            .map_err(|error| error.in_text(self.path, self.text))
    }

    /// The index of the level with this name, iid or `World/Level`.
    pub fn named(&self, name: &str) -> Result<usize> {
        let levels = &self.rooms;
        let full = |room: &Room| {
            if room.world.is_empty() {
                room.name.clone()
            } else {
                format!("{}/{}", room.world, room.name)
            }
        };
        let loose = squashed(name);
        let exactly = |room: &Room| room.name == name || room.iid == name || full(room) == name;
        let loosely = |room: &Room| squashed(&room.name) == loose || squashed(&full(room)) == loose;
        for fits in [&exactly as &dyn Fn(&Room) -> bool, &loosely] {
            let found: Vec<_> = (0..levels.len()).filter(|&at| fits(&levels[at])).collect();
            match found[..] {
                [] => {}
                [only] => return Ok(only),
                _ => {
                    let names: Vec<_> = found.iter().map(|&at| full(&levels[at])).collect();
                    return Err(Error::new(format!("several levels are called {}", quoted(name)))
                        .with_kind(ErrorKind::Ambiguous)
                        .settled_by(Setting::Level)
                        .with_fix(format!(
                            "pick one of {}",
                            listed(names.iter().map(String::as_str))
                        )));
                }
            }
        }
        let names = || levels.iter().map(|room| room.name.as_str());
        Err(Error::new(format!("the project has no level {}", quoted(name)))
            .with_kind(ErrorKind::UnknownName)
            .settled_by(Setting::Level)
            .with_fix(format!("{}its levels are {}", suggestion(name, names()), listed(names()))))
    }

    /// The index of the first level that has an entity whose name is `wanted`, or else 0. A fault
    /// met while looking ends the search: it is reported only if that level is asked for.
    pub fn first_with(&self, files: &dyn Files, wanted: fn(&str) -> bool) -> Result<usize> {
        if self.levels.len() < 2 {
            return self
                .levels
                .first()
                .map(|_| 0)
                .ok_or_else(|| self.root.error("the project has no levels"));
        }
        for at in 0..self.levels.len() {
            match self.has_entity(files, at, wanted) {
                Ok(false) => {}
                found => return Ok(if found.is_ok() { at } else { 0 }),
            }
        }
        Ok(0)
    }

    /// Whether the level at this index has an entity whose name is `wanted`.
    pub fn has_entity(
        &self,
        files: &dyn Files,
        index: usize,
        wanted: fn(&str) -> bool,
    ) -> Result<bool> {
        let (mut reading, mut found) = (Reading::new(files), false);
        with_layers(
            &mut reading,
            self.path,
            self.text,
            self.levels[index],
            &mut |_, _, layers| {
                let mut entities = layers
                    .iter()
                    .filter_map(Node::record)
                    .flat_map(|it| it.list("entityInstances"));
                found = entities.any(|entity| entity.text("__identifier").is_some_and(wanted));
                Ok(())
            },
        )?;
        Ok(found)
    }
}

fn read_level(
    reading: &mut Reading<'_>,
    &Project { path, text, root: project, ref definitions, .. }: &Project<'_>,
    room: Room,
    level: &Record<'_>,
) -> Result<Document> {
    let mut reader =
        Reader { path, definitions, tiles: vec![Tile::default()], pictures: BTreeMap::new() };
    let size = Point::new(room.area.width, room.area.height);
    let mut layers = Vec::from_iter(backdrop(reading, path, level)?);
    with_layers(reading, path, text, level, &mut |reading, text, records| {
        // LDtk lists its layers from front to back.
        for record in records.iter().rev().filter_map(Node::record) {
            reading.layers.add(1)?;
            let about = format!("layer {}", quoted(&record.string("__identifier")));
            layers.push(
                reader.layer(reading, text, record, size).map_err(|error| error.about(about))?,
            );
        }
        Ok(())
    })?;

    let default_side =
        project.length("defaultGridSize")?.filter(|&side| side >= 1.0).unwrap_or(16.0);
    let grids = layers
        .iter()
        .rev()
        .flat_map(|layer| layer.grids.iter().map(|grid| (!layer.int_grid, grid.cell_size)));
    let tile_size =
        grids.min_by_key(|(art, _)| *art).map_or(Point::new(default_side, default_side), |it| it.1);
    Ok(Document {
        format: Format::Ldtk,
        name: room.name.clone(),
        size,
        tile_size,
        infinite: false,
        background: level
            .text("__bgColor")
            .or(project.text("defaultLevelBgColor"))
            .and_then(Color::parse),
        properties: entity::fields(level, Point::default(), tile_size.x),
        room: Some(room),
        tiles: reader.tiles,
        layers,
    })
}

type LayersVisitor<'v> = dyn FnMut(&mut Reading<'_>, &str, &[Node<'_>]) -> Result<()> + 'v;

/// Calls `visit` with a level's layers and the text of the file that holds them.
fn with_layers(
    reading: &mut Reading<'_>,
    project: &Path,
    text: &str,
    level: &Record<'_>,
    visit: &mut LayersVisitor<'_>,
) -> Result<()> {
    match (level.get("layerInstances"), level.text("externalRelPath")) {
        (Some(Node::Deferred(part)), source) if source.is_none() || part.contains('{') => {
            visit(reading, text, tree::parse_deferred(text, part)?.items())
        }
        (_, Some(source)) => {
            let path = reading.require(project, source, "level file")?;
            reading.file(&path, |reading, text| {
                with_layers(reading, project, text, &tree::parse(text)?, visit)
            })
        }
        _ => Err(level.missing("layerInstances")),
    }
}

fn backdrop(reading: &mut Reading<'_>, path: &Path, level: &Record<'_>) -> Result<Option<Layer>> {
    let (Some(source), Some(place)) = (level.text("bgRelPath"), level.child("__bgPos")) else {
        return Ok(None);
    };
    let pair = |key| place.get(key).and_then(Node::pair);
    let (Some(corner), Some(scale), Some(part)) =
        (pair("topLeftPx"), pair("scale"), rectangle(place.get("cropRect")))
    else {
        return Ok(None);
    };
    let area = Rect::new(corner.x, corner.y, part.width * scale.x, part.height * scale.y);
    let sprite =
        Picture { image: reading.image(path, source, None)?, source: part }.at(area.corners());
    let scenery = Some(Scenery::Backdrop { sprite, repeat: [false; 2] });
    Ok(Some(Layer { name: "background image".to_owned(), scenery, ..Layer::default() }))
}

/// A rectangle saved as a list of four numbers.
fn rectangle(list: Option<&Node<'_>>) -> Option<Rect> {
    four(list).map(|[x, y, width, height]| Rect::new(x, y, width, height))
}

fn four(list: Option<&Node<'_>>) -> Option<[f64; 4]> {
    let numbers: Vec<f64> = match list? {
        Node::Cells(cells) => cells.iter().take(5).map(|&cell| cell.into()).collect(),
        other => other.items().iter().filter_map(Node::number).collect(),
    };
    numbers.try_into().ok()
}

/// The project's layer, entity and tileset definitions, by uid.
struct Definitions<'a>(BTreeMap<u32, &'a Record<'a>>);

impl<'a> Definitions<'a> {
    fn of(project: &'a Record<'a>) -> Result<Self> {
        let defs = project.child("defs").ok_or_else(|| project.missing("defs"))?;
        let mut by_uid = BTreeMap::new();
        for record in ["layers", "entities", "tilesets"].into_iter().flat_map(|key| defs.list(key))
        {
            // They are looked into once for each thing that uses them.
            crate::limits::Limit { most: 1_000, of: "members in one definition" }
                .check(record.fields.len())?;
            by_uid.extend(record.whole("uid")?.map(|uid| (uid, record)));
        }
        Ok(Self(by_uid))
    }

    /// The definition whose uid is in `key`.
    fn named_by(&self, record: &Record<'_>, key: &str) -> Result<Option<&'a Record<'a>>> {
        Ok(record.whole(key)?.and_then(|uid| self.0.get(&uid).copied()))
    }
}

struct Reader<'a> {
    path: &'a Path,
    definitions: &'a Definitions<'a>,
    tiles: Vec<Tile>,
    /// The tile for each image, corner and side.
    pictures: BTreeMap<(usize, [u32; 3]), usize>,
}
