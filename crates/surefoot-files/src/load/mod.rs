//! Loads a level: picks its reader, gathers its mapping and its rooms, and has its meaning worked out.

mod joining;
mod links;

use std::collections::BTreeSet;
use std::path::Path;

use self::joining::Joining;
use crate::document::Document;
use crate::error::quoted;
use crate::level::{Doubt, Format, Level, Mapping, MappingFile, Options, Room};
use crate::reading::Reading;
use crate::{
    Disk, Error, ErrorKind, Files, Kind, Result, Setting, kind, ldtk, meaning, tiled, tree,
};

impl Level {
    /// [`Self::load`] from disk, with no options.
    ///
    /// # Errors
    ///
    /// As [`Self::load`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::load(&Disk, path, &Options::default())
    }

    /// Reads a Tiled map, or a level of an LDtk project or a Tiled world with the rooms around it.
    /// The content tells the format, not the name.
    ///
    /// # Errors
    ///
    /// If it or a file that it needs is missing, malformed or past a [limit](crate::limits); if the
    /// options name what it lacks; or if it is unclear what is solid.
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let path = files.find(path.as_ref()).unwrap_or_else(|| path.as_ref().to_owned());
        let mut level = Self::with_its_rooms(files, &path, options)?;
        links::follow(&mut level);
        Ok(level)
    }

    fn with_its_rooms(files: &dyn Files, path: &Path, options: &Options) -> Result<Self> {
        let mut reading = Reading::of_level(files, options);
        let mut others = Joining::new(files, options);
        let content = reading.file(path, |reading, text| {
            let root = kind::parse(text)?;
            if tiled::world::recognises(&root) {
                return tiled::world::placements(files, path, &root).map(Content::Maps);
            }
            let document = match (format_of(&root)?, &options.level) {
                (Format::Ldtk, name) => {
                    let project = ldtk::Project::new(path, text, &root)?;
                    let home = match name {
                        Some(name) => project.named(name)?,
                        None => project.first_with(files, meaning::names_a_spawn)?,
                    };
                    if name.is_none() && project.rooms.len() > 1 {
                        let (name, count) = (&project.rooms[home].name, project.rooms.len());
                        reading.doubts.push(one_of_several(name, "project", count));
                    }
                    let document = project.read(reading, home)?;
                    if !options.one_room {
                        others.add_ldtk(&project, home, &document);
                    }
                    Ok(document)
                }
                (_, None) => tiled::read(reading, path, &root, &mut tiled::Projects::default()),
                (_, Some(name)) => Err(Error::new(format!(
                    "a Tiled map is one level, so the level {} cannot be picked from it",
                    quoted(name)
                ))
                .with_kind(ErrorKind::UnknownName)
                .settled_by(Setting::Level)
                .with_fix("pick no level")),
            }?;
            Ok(Content::Level(Box::new(document)))
        })?;
        let document = match content {
            Content::Level(document) => *document,
            Content::Maps(maps) => return others.world(path, maps, options),
        };
        Self::interpreted(document, (path, options), reading, others)
    }

    fn interpreted(
        document: Document,
        (path, options): (&Path, &Options),
        mut reading: Reading<'_>,
        others: Joining<'_>,
    ) -> Result<Self> {
        let mapping = mapping_with_files(&options.mapping, &mut reading, path)?;
        let mut level =
            meaning::interpret(document, &mapping, reading).map_err(|error| error.in_file(path))?;
        let corner = level.room.as_ref().map(|room| room.area.top_left());
        others.join_to(&mut level, corner.unwrap_or_default());
        Ok(level)
    }

    /// Reads every level of an LDtk project, in as few [`Level`]s as possible. Each LDtk level is
    /// one of the [rooms](Self::all_rooms) of a result, and each that has a spawn shares its depth
    /// with a result.
    ///
    /// For any other file, or if the options pick a level, it returns what [`Self::load`] does.
    ///
    /// # Errors
    ///
    /// As [`Self::load`], for any of them.
    pub fn load_all(
        files: &dyn Files,
        path: impl AsRef<Path>,
        options: &Options,
    ) -> Result<Vec<Self>> {
        let path = &files.find(path.as_ref()).unwrap_or_else(|| path.as_ref().to_owned());
        let read = |_: &mut Reading<'_>, text: &str| {
            let root = kind::parse(text)?;
            if tiled::world::recognises(&root) || format_of(&root)? != Format::Ldtk {
                return Ok(Vec::new());
            }
            let project = ldtk::Project::new(path, text, &root)?;
            let has_spawn =
                |at| project.has_entity(files, at, meaning::names_a_spawn).unwrap_or(false);
            let mut homes: Vec<_> =
                (0..project.rooms.len()).map(|at| (!has_spawn(at), at)).collect();
            homes.sort_unstable();
            let (mut levels, mut covered) = (Vec::new(), BTreeSet::new());
            let mut unread = BTreeSet::new();
            for (_, home) in homes {
                let room = &project.rooms[home];
                if covered.contains(&room.iid) || unread.contains(&room.name) {
                    continue;
                }
                let (mut reading, mut others) = (Reading::new(files), Joining::new(files, options));
                reading.sources.push(path.clone());
                let document = project.read(&mut reading, home)?;
                if !options.one_room {
                    others.add_ldtk(&project, home, &document);
                }
                let mut level = Self::interpreted(document, (path, options), reading, others)?;
                links::follow(&mut level);
                let rooms =
                    level.all_rooms().filter_map(|(it, _)| Some((it.room.as_ref()?, it.spawn)));
                let rooms = rooms.filter(|(room, spawn)| {
                    spawn.is_none() || room.is_joined_to(&project.rooms[home])
                });
                covered.extend(rooms.map(|it| it.0.iid.clone()));
                unread.extend(level.unread_rooms.iter().map(|it| it.0.clone()));
                levels.push(level);
            }
            Ok(levels)
        };
        let levels = if options.level.is_none() {
            Reading::new(files).file(path, read)?
        } else {
            Vec::new()
        };
        if levels.is_empty() { Ok(vec![Self::load(files, path, options)?]) } else { Ok(levels) }
    }

    /// The levels of an LDtk project, without reading their layers. A Tiled map gives none.
    ///
    /// # Errors
    ///
    /// If the file is missing, malformed, of another kind or a newer format, or past a
    /// [limit](crate::limits).
    pub fn rooms(files: &dyn Files, path: impl AsRef<Path>) -> Result<Vec<Room>> {
        Reading::new(files).file(path.as_ref(), |_, text| {
            let root = kind::parse(text)?;
            if format_of(&root)? == Format::Ldtk {
                Ok(ldtk::Project::new(path.as_ref(), text, &root)?.rooms)
            } else {
                Ok(Vec::new())
            }
        })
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
            .with_kind(ErrorKind::WrongKind)
            .with_fix("give a Tiled map (.tmx, .tmj) or an LDtk project (.ldtk)")),
    }
}

/// `mapping`, then that of `NAME.surefoot.toml`, then that of the folder's `levels.surefoot.toml`.
fn mapping_with_files(
    mapping: &Mapping,
    reading: &mut Reading<'_>,
    level: &Path,
) -> Result<Mapping> {
    let mut whole = mapping.clone();
    for path in [MappingFile::path_for(level), level.with_file_name("levels.surefoot.toml")] {
        add_mapping_file(&mut whole, reading, &path)?;
    }
    Ok(whole)
}

fn add_mapping_file(mapping: &mut Mapping, reading: &mut Reading<'_>, path: &Path) -> Result<()> {
    let found = reading.files.find(path);
    found.map_or(Ok(()), |path| reading.file(&path, |_, text| mapping.read(text)))
}

/// Says that a level was picked for the user, out of a project or a world.
fn one_of_several(name: &str, whole: &str, count: usize) -> Doubt {
    Doubt::new(format!("the {whole} has {count} levels; this is {}", quoted(name)), Setting::Level)
}
