//! What a level's file holds for the game itself.

use surefoot_files::level::{Level, Properties};
use surefoot_files::{Point, Rect};

use crate::game::Game;

/// A Tiled object or an LDtk entity, as the file places it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entity<'a> {
    /// The id by which events and edits name it.
    pub id: u64,
    /// Its name in the editor.
    pub name: &'a str,
    /// Tiled's class, or LDtk's identifier.
    pub class: &'a str,
    /// Its word in the vocabulary, or `None` if it is the game's own, such as an enemy.
    pub role: Option<&'static str>,
    /// Where a character that it stands for has its feet.
    pub feet: Point,
    /// The smallest rectangle that holds it.
    pub bounds: Rect,
    /// All its properties.
    pub properties: &'a Properties,
}

impl Game {
    /// Every object of the level's file, in all its rooms.
    pub fn entities(&self) -> impl Iterator<Item = Entity<'_>> {
        self.level.iter().flat_map(Level::all_rooms).flat_map(|(room, offset)| {
            room.objects.iter().map(move |it| Entity {
                id: it.id,
                name: &it.name,
                class: &it.class,
                role: it.role.map(|role| role.name()),
                feet: it.feet() + offset,
                bounds: it.bounds().moved(offset),
                properties: &it.properties,
            })
        })
    }

    /// What was guessed or odd in the level's file, a sentence each. Show these to the designer.
    pub fn warnings(&self) -> Vec<String> {
        let of = |level: &Level| {
            let notes = level.convention_note().into_iter().chain(level.start_note());
            let doubts = level.doubts.iter().map(ToString::to_string);
            notes.chain(doubts).chain(level.warnings.iter().cloned()).collect()
        };
        self.level.as_ref().map(of).unwrap_or_default()
    }
}
