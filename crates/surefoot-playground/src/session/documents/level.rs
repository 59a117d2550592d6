//! A level as the playground needs it.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use surefoot::{Handle, Rect, Vec2, World};
use surefoot_files::level::{self, Level, MappingFile, Object, Value};
use surefoot_files::{Error, ErrorKind, Files, Point, Result, Setting};

use super::document::Content;
use crate::BuiltIn;

/// Which level, and how to start in it. Places and velocities are the editor's.
#[derive(Clone)]
pub struct LevelChoice {
    pub(crate) file: Option<PathBuf>,
    /// What is played if there is no file.
    pub(crate) built_in: BuiltIn,
    pub(crate) reading: level::Options,
    pub(crate) spawn: Option<Point>,
    pub(crate) velocity: Option<Point>,
    pub(crate) goal: Option<Point>,
}

impl LevelChoice {
    pub(crate) fn of_built_in(built_in: BuiltIn) -> Self {
        let (file, reading, spawn, velocity, goal) = Default::default();
        Self { file, built_in, reading, spawn, velocity, goal }
    }

    pub(crate) fn of_file(path: &Path) -> Self {
        Self { file: Some(path.to_owned()), ..Self::of_built_in(crate::built_in_levels()[0]) }
    }
}

/// Words that hang in the level: an object of the class `hint`.
pub struct Hint {
    pub(crate) at: Vec2,
    pub(crate) text: String,
}

/// A part of a level to which the camera keeps: an object of the class `camera_bounds`.
pub struct CameraBounds {
    pub(crate) area: Rect,
    pub(crate) is_indoors: bool,
}

pub struct OpenLevel {
    pub(crate) choice: LevelChoice,
    pub level: Level,
    /// At tick 0.
    pub(crate) world: World,
    /// Why it cannot be played until the user says what is solid.
    pub unclear: Option<Error>,
    /// The levels of its project or the maps of its world: each one's name, and what picks it.
    pub rooms: Vec<(String, String)>,
    pub(crate) hints: Vec<Hint>,
    pub(crate) camera_bounds: Vec<CameraBounds>,
    /// Those of its surfaces, in small letters.
    pub(crate) tags: BTreeSet<String>,
    /// What was guessed, and what was odd.
    pub(crate) notes: Vec<String>,
}

impl Content for Arc<OpenLevel> {
    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(self, other)
    }

    fn onto(&self, newer: &Self) -> Self {
        newer.clone()
    }
}

impl Content for MappingFile {
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }

    fn onto(&self, _: &Self) -> Self {
        self.clone()
    }
}

/// A level need have none.
pub fn read_mapping(files: &dyn Files, path: &Path) -> Result<MappingFile> {
    files.find(path).map_or(Ok(MappingFile::default()), |found| MappingFile::load(files, found))
}

impl OpenLevel {
    /// `mapping` stands in for the level's mapping file.
    pub(crate) fn read(
        files: &dyn Files,
        choice: &LevelChoice,
        mapping: &MappingFile,
    ) -> Result<Arc<Self>> {
        let mut reading = choice.reading.clone().with_legend();
        let load = |reading: &level::Options| match &choice.file {
            Some(path) => {
                let path = files.find(path).unwrap_or_else(|| path.clone());
                let (text, beside) = (mapping.text(), MappingFile::path_for(&path));
                Level::load(&WithMapping { files, path: &beside, text }, path, reading)
            }
            None => choice.built_in.load(reading),
        };
        let (mut level, unclear) = match load(&reading) {
            Err(error) if !solid_choices(&error).is_empty() => {
                reading.accepts_unclear = true;
                (load(&reading)?, Some(error))
            }
            loaded => (loaded?, None),
        };
        if let Some(goal) = choice.goal {
            level.set_goal(goal)?;
        }
        let start_note = choice.spawn.is_none().then(|| level.start_note()).flatten();
        let guesses = level.convention_note().into_iter().chain(start_note);
        let doubts = level.doubts.iter().map(ToString::to_string);
        Ok(Arc::new(Self {
            choice: choice.clone(),
            world: level.world()?,
            rooms: rooms(files, choice, &level),
            hints: level.all_rooms().flat_map(hints).collect(),
            camera_bounds: level.all_rooms().flat_map(camera_bounds).collect(),
            tags: level.all_rooms().flat_map(|(room, _)| tags(room)).collect(),
            notes: guesses.chain(doubts).chain(level.warnings.iter().cloned()).collect(),
            unclear,
            level,
        }))
    }

    pub fn built_in(&self) -> Option<BuiltIn> {
        self.choice.file.is_none().then_some(self.choice.built_in)
    }

    /// Where the feet start.
    pub(crate) fn start(&self) -> Vec2 {
        self.choice.spawn.map_or(self.world.spawn_point(), Point::to_world)
    }

    /// The size of a tile, where 16 px is 1.
    pub(crate) fn unit(&self) -> f64 {
        self.level.tile[1] / 16.0
    }

    /// A property of the map, or nothing.
    pub(crate) fn text_of(&self, property: &str) -> &str {
        self.level.properties.get(property).and_then(Value::as_str).unwrap_or_default()
    }

    pub(crate) fn name_of(&self, object: Handle, kind: &str) -> Option<&str> {
        self.level.name_of(&self.world, object, kind)
    }

    /// The names of which one may be what is solid, while that is unclear.
    pub(crate) fn candidates(&self) -> Vec<&str> {
        self.unclear.as_ref().map(solid_choices).unwrap_or_default()
    }
}

fn solid_choices(error: &Error) -> Vec<&str> {
    match (error.kind(), error.setting()) {
        (ErrorKind::Ambiguous, Some(Setting::Mapping(choices))) => {
            choices.iter().filter_map(|choice| choice.strip_suffix("=solid")).collect()
        }
        _ => Vec::new(),
    }
}

fn rooms(files: &dyn Files, choice: &LevelChoice, level: &Level) -> Vec<(String, String)> {
    let project = choice.file.as_ref().filter(|_| level.room.is_some());
    let mut rooms: Vec<_> = match project.and_then(|path| Level::rooms(files, path).ok()) {
        Some(rooms) => rooms.into_iter().map(|room| (room.name, room.iid)).collect(),
        None => {
            let names: BTreeSet<_> = level.all_rooms().map(|(room, _)| &room.name).collect();
            names.into_iter().map(|name| (name.clone(), name.clone())).collect()
        }
    };
    rooms.truncate(if rooms.len() > 1 { rooms.len() } else { 0 });
    rooms
}

fn hints((room, offset): (&Level, Point)) -> impl Iterator<Item = Hint> {
    let hint = move |object: &Object| {
        let text = object.properties.get("text")?.as_str()?.to_owned();
        Some(Hint { at: (object.bounds().centre() + offset).to_world(), text })
    };
    room.entities().filter(|it| it.class.eq_ignore_ascii_case("hint")).filter_map(hint)
}

fn camera_bounds((room, offset): (&Level, Point)) -> impl Iterator<Item = CameraBounds> {
    let bounds = move |object: &Object| CameraBounds {
        area: object.bounds().moved(offset).to_world(),
        is_indoors: object.properties.get("indoors") == Some(&Value::Bool(true)),
    };
    room.entities().filter(|it| it.class.eq_ignore_ascii_case("camera_bounds")).map(bounds)
}

fn tags(room: &Level) -> impl Iterator<Item = String> {
    let tiles = room.grids.iter().flat_map(|grid| grid.all_shapes()).map(|it| &it.behaviour);
    let objects = room.objects.iter().flat_map(Object::parts).map(|part| part.2);
    tiles.chain(objects).filter(|it| !it.tag.is_empty()).map(|it| it.tag.to_lowercase())
}

/// Some files, with one of them replaced.
struct WithMapping<'a> {
    files: &'a dyn Files,
    path: &'a Path,
    text: &'a str,
}

impl Files for WithMapping<'_> {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        if path == self.path { Some(path.to_owned()) } else { self.files.find(path) }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.path { Ok(self.text.into()) } else { self.files.read(path) }
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.files.list(folder)
    }
}
