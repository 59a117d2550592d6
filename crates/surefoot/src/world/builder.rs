//! Puts a level together, and cleans it once.

use std::sync::Arc;

use super::edge::Edge;
use super::entry::{Entry, Place};
use super::grid::Span;
use super::tiles::{KindParts, TileLayer};
use super::{Handle, Object, Tiles, TilesHandle, World};
use crate::error::check_point;
use crate::{Abilities, Error, Rect, Tag, Vec2};

/// Builds the level that a [`World`] starts as. What is added to the world later counts as an
/// edit, and is part of its snapshots and its hash.
///
/// ```
/// use surefoot::{Object, Shape, WorldBuilder};
///
/// let mut level = WorldBuilder::new();
/// level.add(Object::solid(Shape::rect((-100.0, -16.0), (300.0, 0.0))))?;
/// level.add(Object::solid(Shape::polygon([(50.0, 0.0), (150.0, 40.0), (150.0, 0.0)])))?;
/// let world = level.build();
///
/// let hit = world.query(0).ray((100.0, 50.0), (100.0, -50.0)).expect("the ramp is there");
/// assert_eq!(hit.contact.point.y.round(), 20.0); // halfway up the ramp
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct WorldBuilder {
    pub(super) world: World,
}

impl WorldBuilder {
    /// An empty level with no rooms, and so no bounds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a solid or a zone.
    ///
    /// # Errors
    ///
    /// As [`World::add`].
    pub fn add(&mut self, object: Object) -> Result<Handle, Error> {
        let handle = self.world.next_handle()?;
        let entry = Entry { enabled: true, ..Entry::new(Arc::new(object), handle)? };
        let region = entry.filed;
        self.world.name(&entry);
        self.world.add_body(&entry);
        self.world.built.push(entry);
        self.world.file(handle, region, true);
        self.world.catch_up(handle);
        Ok(handle)
    }

    /// Adds a grid of tiles.
    ///
    /// # Errors
    ///
    /// If a part of a kind of tile is [refused](World::add).
    pub fn add_tiles(&mut self, tiles: Tiles) -> Result<TilesHandle, Error> {
        let mut kinds = Vec::new();
        for objects in &tiles.kinds {
            let mut kind = KindParts { parts: Vec::new(), full: None };
            for object in objects {
                let handle = self.add_tile_part(object.clone())?;
                let outline = &self.world.entry(handle).outline;
                if outline.is_a_box && outline.bounds == tiles.full_cell().bounds() {
                    kind.full = Some(handle);
                }
                kind.parts.push(handle);
            }
            kinds.push(kind);
        }
        self.world.layers.push(TileLayer { tiles, kinds });
        Ok(TilesHandle(self.world.layers.len() as u32 - 1))
    }

    /// How many grids of tiles have been added.
    pub fn grid_count(&self) -> usize {
        self.world.layers.len()
    }

    pub(super) fn add_tile_part(&mut self, part: Object) -> Result<Handle, Error> {
        let handle = self.world.next_handle()?;
        let mut entry = Entry::new(Arc::new(part), handle)?;
        entry.edges = Edge::all_of(&entry.object, &entry.outline, handle);
        (entry.place, entry.enabled) = (Place::Tile, true);
        self.world.built.push(entry);
        Ok(handle)
    }

    /// Adds a room, and gives its index in [`World::rooms`]. A character that leaves every room
    /// reports [`Event::Fell`](crate::Event::Fell), so a single level is one room of its own size.
    ///
    /// # Errors
    ///
    /// If a corner is NaN or past [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    pub fn add_room(&mut self, bounds: Rect) -> Result<usize, Error> {
        let bounds =
            Rect::new(check_point("a room", bounds.min)?, check_point("a room", bounds.max)?);
        Ok(self.world.rooms.add(bounds))
    }

    /// Names a room, so that a [`Save`](crate::Save) finds it again. What is in it is saved relative
    /// to `origin`, so the room can be moved.
    ///
    /// # Errors
    ///
    /// If there is no such room, or `origin` is out of range.
    pub fn name_room(
        &mut self,
        room: usize,
        name: &str,
        origin: impl Into<Vec2>,
    ) -> Result<(), Error> {
        self.world.rooms.name(room, name, check_point("a room's origin", origin.into())?)
    }

    /// Gives a name to the next unused [custom ability](Abilities::own) and returns it, or returns
    /// the ability that has this name already. Saves and tools use the name.
    ///
    /// ```
    /// # use surefoot::*;
    /// let mut level = WorldBuilder::new();
    /// assert_eq!(level.add_ability("grapple")?, Abilities::own(0));
    /// assert_eq!(level.build().ability("grapple"), Some(Abilities::own(0)));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the name is longer than a [`Tag`], or there are [too many](Abilities::MOST_OWN).
    pub fn add_ability(&mut self, name: &str) -> Result<Abilities, Error> {
        if let Some(known) = self.world.ability(name) {
            return Ok(known);
        }
        let index = self.world.own_abilities.len() as u8;
        if index == Abilities::MOST_OWN {
            return Err(Error::invalid(
                "a game",
                format!("may have at most {index} abilities of its own"),
            ));
        }
        self.world.own_abilities.push(Tag::new(name)?);
        Ok(Abilities::own(index))
    }

    /// Sets where the player's feet start, for [`World::spawn_point`].
    ///
    /// # Errors
    ///
    /// If the place is NaN or past [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    pub fn set_spawn_point(&mut self, feet: impl Into<Vec2>) -> Result<(), Error> {
        self.world.spawn_point = Some(check_point("the spawn point", feet.into())?);
        Ok(())
    }

    /// Cleans the geometry and gives the world, at tick 0.
    pub fn build(self) -> World {
        let mut world = self.world;
        for handle in (0..world.built.len() as u32).map(Handle) {
            let entry = world.entry(handle);
            if entry.has_still_edges() {
                world.clean_object(handle, entry.outline.bounds);
            }
        }
        for layer in 0..world.layers.len() {
            let (mut chunks, all) = (Vec::new(), Span { low: [i32::MIN; 2], high: [i32::MAX; 2] });
            world.layers[layer].tiles.chunks.visit(all, |chunk, _| chunks.push(chunk));
            for chunk in chunks {
                world.clean_chunk(layer, chunk);
            }
        }
        world.start_mechanisms();
        world.state.level = world.fingerprint();
        world
    }
}
