//! A level as the window needs it.

use std::collections::HashMap;
use std::path::PathBuf;

use surefoot::{Handle, Vec2, World};
use surefoot_files::level::{Level, Object, Value};
use surefoot_files::{Disk, Point, Result};

use crate::draw::theme::Theme;
use crate::{BuiltIn, Options};

/// One level of a world, and where its origin lies.
pub struct Room {
    pub level: Level,
    pub offset: Point,
}

/// Words that hang in the level: an object of the class `hint`.
pub struct Hint {
    pub at: Vec2,
    pub text: String,
}

pub struct Stage {
    /// The one that play starts in is first.
    pub rooms: Vec<Room>,
    pub built_in: Option<BuiltIn>,
    pub theme: &'static Theme,
    pub hints: Vec<Hint>,
    handles: HashMap<u64, Handle>,
    /// What was guessed, and what was odd.
    pub notes: Vec<String>,
}

impl Stage {
    pub fn load(options: &Options) -> Result<(Self, World)> {
        let built_in = options.level.is_none().then_some(options.built_in);
        let mut level = match &options.level {
            Some(path) => Level::load(&Disk, path, &options.reading)?,
            None => options.built_in.load(&options.reading)?,
        };
        if let Some(goal) = options.goal {
            level.set_goal(goal)?;
        }
        let world = level.world()?;
        let start_note = options.spawn.is_none().then(|| level.start_note()).flatten();
        let notes = level.convention_note().into_iter().chain(start_note);
        let notes = notes.chain(level.warnings.iter().cloned()).collect();
        let theme = Theme::named(text_of(&level, "theme"));
        let rooms = vec![Room { level, offset: Point::default() }];
        let hints = rooms.iter().flat_map(Room::hints).collect();
        let handles = world.objects().map(|(handle, object)| (object.id, handle)).collect();
        Ok((Self { rooms, built_in, theme, hints, handles, notes }, world))
    }

    pub fn level(&self) -> &Level {
        &self.rooms[0].level
    }

    /// The world's handle for an object of a room.
    pub fn handle(&self, _room: usize, id: u64) -> Option<Handle> {
        self.handles.get(&id).copied()
    }

    /// The size of a tile, where 16 px is 1.
    pub fn unit(&self) -> f64 {
        self.level().tile[1] / 16.0
    }

    /// The files on disk that it was made from.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let on_disk = self.rooms.iter().filter(|_| self.built_in.is_none());
        on_disk.flat_map(|Room { level, .. }| {
            level.sources.iter().chain(level.art.images.iter().map(|image| &image.path))
        })
    }
}

impl Room {
    pub fn area(&self) -> surefoot::Rect {
        let (bounds, offset) = (self.level.bounds.to_world(), self.offset.to_world());
        surefoot::Rect::new(bounds.min + offset, bounds.max + offset)
    }

    fn hints(&self) -> impl Iterator<Item = Hint> {
        let hint = |object: &Object| {
            let text = object.properties.get("text")?.as_str()?.to_owned();
            Some(Hint { at: (object.bounds().centre() + self.offset).to_world(), text })
        };
        self.level.entities().filter(|it| it.class.eq_ignore_ascii_case("hint")).filter_map(hint)
    }
}

/// A property of the map, or nothing.
pub fn text_of<'a>(level: &'a Level, property: &str) -> &'a str {
    level.properties.get(property).and_then(Value::as_str).unwrap_or_default()
}
