//! A level before play begins.

use std::path::Path;

use surefoot::{Abilities, WorldBuilder};
use surefoot_files::level::{Level, Options};
use surefoot_files::{Files, Point, Prefab, Rect, Result};

use crate::grid::{Grid, Legend};
use crate::part::Part;

/// What a [`Game`](crate::Game) starts as. What is added here is in no snapshot, so it costs those
/// nothing.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub(crate) builder: WorldBuilder,
    pub(crate) level: Option<Level>,
    pub(crate) abilities: Vec<(String, Abilities)>,
    /// Those of the last grids. Any before them came from the file.
    pub(crate) legends: Vec<Legend>,
    pub(crate) tile: f64,
}

impl Blueprint {
    /// An empty level with tiles of this height, which sets the default speed of springs. It has no
    /// room, so nothing falls out of it until one is added.
    pub fn new(tile: f64) -> Self {
        Self {
            builder: WorldBuilder::new(),
            level: None,
            abilities: Vec::new(),
            legends: Vec::new(),
            tile,
        }
    }

    /// A level drawn as text, with its top left corner at the origin. The legend is that of
    /// [`World::from_ascii`](surefoot::World::from_ascii).
    ///
    /// # Errors
    ///
    /// If a character means nothing, or the tile's size is out of range.
    pub fn from_ascii(art: &str, tile: f64) -> Result<Self> {
        Ok(Self { builder: WorldBuilder::from_ascii_below(art, tile)?, ..Self::new(tile) })
    }

    /// A Tiled map or world, or an LDtk project.
    ///
    /// # Errors
    ///
    /// As [`Level::load`].
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let level = Level::load(files, path, options)?;
        let mut blueprint = Self { builder: level.world_builder()?, ..Self::new(level.tile[1]) };
        for name in level.all_rooms().flat_map(|(room, _)| &room.abilities) {
            blueprint.add_ability(name)?;
        }
        Ok(Self { level: Some(level), ..blueprint })
    }

    /// Reads a role with its properties, such as `spring{speed = 400}`.
    ///
    /// # Errors
    ///
    /// As [`Prefab::parse`].
    pub fn prefab(&self, text: &str) -> Result<Prefab> {
        Prefab::parse(text, self.tile)
    }

    /// Adds a solid or a zone.
    ///
    /// # Errors
    ///
    /// If its shape has no size, a number is out of range, or it grants an unknown ability.
    pub fn add(&mut self, part: &Part) -> Result<()> {
        self.builder.add(part.object(&self.abilities)?)?;
        Ok(())
    }

    /// Adds a layer of tiles, and gives its number for [`Game::set_tile`](crate::Game::set_tile).
    ///
    /// # Errors
    ///
    /// If a cell is too small or too far out, or as [`Self::add`].
    pub fn add_grid(&mut self, grid: &Grid) -> Result<usize> {
        self.legends.push(grid.add_to(&mut self.builder, &self.abilities)?);
        Ok(self.builder.grid_count() - 1)
    }

    /// Adds a room. A character that leaves every room has fallen out, and the camera stays inside.
    ///
    /// # Errors
    ///
    /// If a corner is out of range.
    pub fn add_room(&mut self, area: Rect) -> Result<()> {
        self.builder.add_room(area.to_world())?;
        Ok(())
    }

    /// Names an ability of the game's own, for pickups to grant.
    ///
    /// # Errors
    ///
    /// If the name is too long, or there are eight already.
    pub fn add_ability(&mut self, name: &str) -> Result<()> {
        let named = (name.to_owned(), self.builder.add_ability(name)?);
        if !self.abilities.contains(&named) {
            self.abilities.push(named);
        }
        Ok(())
    }

    /// Sets [`Game::spawn_point`](crate::Game::spawn_point).
    ///
    /// # Errors
    ///
    /// If it is out of range.
    pub fn set_spawn_point(&mut self, feet: Point) -> Result<()> {
        Ok(self.builder.set_spawn_point(feet.to_world())?)
    }
}
