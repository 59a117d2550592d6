//! Changing the world while playing.

use std::sync::Arc;

use super::entry::{Entry, Place};
use super::snapshot::{DynamicBody, Edits};
use super::{Handle, Object, Pose, TileKind, TilesHandle, World};
use crate::error::{check_point, check_range};
use crate::{Error, Vec2};

impl World {
    /// Adds a solid or a zone. A character that it buries is put right on its next step.
    ///
    /// # Errors
    ///
    /// If its shape has no size, or one of its numbers is out of range.
    pub fn add(&mut self, object: Object) -> Result<Handle, Error> {
        let handle = self.next_handle();
        let entry = Entry::new(Arc::new(object), handle)?;
        self.edits().added.insert(handle, entry.object.clone());
        self.edits().added_ever += 1;
        self.entries.push(None);
        self.install(entry);
        self.add_body(handle);
        self.note_appearance(handle);
        Ok(handle)
    }

    /// Takes an object out. One that the level was built with is only switched off, so that a
    /// snapshot can bring it back. No later object gets its handle.
    ///
    /// # Errors
    ///
    /// If the object is not in this world, or is a tile.
    pub fn remove(&mut self, handle: Handle) -> Result<(), Error> {
        self.set_enabled(handle, false)?;
        if handle >= self.built {
            self.edits().added.remove(&handle);
            self.edits().disabled.remove(&handle);
            self.state.bodies.retain(|dynamic| dynamic.handle != handle);
            self.entries[handle.0 as usize] = None;
        }
        Ok(())
    }

    /// Switches an object on or off, as for a door.
    ///
    /// # Errors
    ///
    /// If the object is not in this world, or is a tile.
    pub fn set_enabled(&mut self, handle: Handle, enabled: bool) -> Result<(), Error> {
        if self.editable(handle)?.enabled != enabled {
            let disabled = &mut self.edits().disabled;
            let _ = if enabled { disabled.remove(&handle) } else { disabled.insert(handle) };
            self.switch(handle, enabled);
            self.note_appearance(handle);
        }
        Ok(())
    }

    /// Fills or empties one cell of a grid of tiles.
    ///
    /// # Errors
    ///
    /// If this world has no such grid, or the grid [refuses](super::Tiles::set) the cell or the
    /// kind.
    pub fn set_tile(
        &mut self,
        tiles: TilesHandle,
        cell: [i32; 2],
        kind: Option<TileKind>,
    ) -> Result<(), Error> {
        let was = self.write_tile(tiles, cell, kind)?;
        if was != kind {
            let edited = &mut self.edits().tiles;
            let built_as = edited.remove(&(tiles, cell)).map_or(was, |[built_as, _]| built_as);
            if built_as != kind {
                edited.insert((tiles, cell), [built_as, kind]);
            }
        }
        Ok(())
    }

    /// Moves a [driven](super::Motion::driven) object during the next tick, so that it carries
    /// and pushes. `offset` is from where its shape is, and `degrees` are anticlockwise.
    ///
    /// ```
    #[doc = scene!()]
    /// let lift = Object::one_way(Shape::rect((64.0, 16.0), (96.0, 20.0)));
    /// let lift = world.add(lift.with_motion(Motion::driven()))?;
    ///
    /// // Before each tick:
    /// world.place(lift, (0.0, world.tick() as f64), 0.0)?;
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the object is not a driven one of this world, or a number is out of range.
    pub fn place(
        &mut self,
        handle: Handle,
        offset: impl Into<Vec2>,
        degrees: f64,
    ) -> Result<(), Error> {
        let pose = checked_pose(offset.into(), degrees)?;
        if !self.editable(handle)?.object.motion.is_driven() {
            return Err(Error::invalid(
                "the object",
                "cannot be placed: give it `Motion::driven()`",
            ));
        }
        self.body_mut(handle)?.next = pose;
        Ok(())
    }

    /// Puts a crate or a driven object somewhere else at once, leaving its riders behind. A
    /// crate stays upright.
    ///
    /// # Errors
    ///
    /// If the object is not a crate or a driven one of this world, or a number is out of range.
    pub fn warp(
        &mut self,
        handle: Handle,
        offset: impl Into<Vec2>,
        degrees: f64,
    ) -> Result<(), Error> {
        let entry = self.editable(handle)?;
        let pose = checked_pose(
            offset.into(),
            if entry.object.motion.is_driven() { degrees } else { 0.0 },
        )?;
        let warped = DynamicBody::new(entry, pose);
        *self.body_mut(handle)? = warped;
        self.note_edit();
        Ok(())
    }

    fn editable(&self, handle: Handle) -> Result<&Entry, Error> {
        match self.find(handle) {
            None => Err(Error::invalid(
                "the object",
                "is not in this world: it was removed, or belongs to another",
            )),
            Some(Entry { place: Place::Tile, .. }) => {
                Err(Error::invalid("the object", "is a tile: use `set_tile`"))
            }
            Some(entry) => Ok(entry),
        }
    }

    pub(crate) fn body_mut(&mut self, handle: Handle) -> Result<&mut DynamicBody, Error> {
        let index = self
            .body_index(handle)
            .ok_or_else(|| Error::invalid("the object", "must be a crate or driven"))?;
        Ok(&mut self.state.bodies[index])
    }

    fn edits(&mut self) -> &mut Edits {
        self.note_edit();
        Arc::make_mut(self.state.edits.get_or_insert_default())
    }

    fn note_edit(&mut self) {
        if self.state.edited_at.replace(self.state.tick) != Some(self.state.tick)
            && let Some(edits) =
                self.state.edits.as_mut().filter(|edits| !edits.appeared.is_empty())
        {
            Arc::make_mut(edits).appeared.clear();
        }
    }

    fn note_appearance(&mut self, handle: Handle) {
        if self.is_enabled(handle) && !self.entry(handle).object.role.is_solid() {
            self.edits().appeared.insert(handle);
        }
    }

    /// Whether a zone was not there in the tick before this one.
    pub(crate) fn has_just_appeared(&self, zone: Handle) -> bool {
        self.state.edited_at.is_some_and(|tick| self.state.tick.checked_sub(tick) == Some(1))
            && self.state.edits.as_ref().is_some_and(|edits| edits.appeared.contains(&zone))
    }

    pub(super) fn add_body(&mut self, handle: Handle) {
        let entry = self.entry(handle);
        if matches!(entry.place, Place::Dynamic) {
            let dynamic = DynamicBody::new(entry, Pose::REST);
            self.state.bodies.push(dynamic);
            self.make_room_to_sort_crates();
        }
    }

    pub(super) fn install(&mut self, mut entry: Entry) {
        let handle = entry.handle;
        entry.enabled = false;
        self.entries[handle.0 as usize] = Some(Box::new(entry));
        self.switch(handle, true);
    }

    /// Gives what was in the cell.
    pub(super) fn write_tile(
        &mut self,
        tiles: TilesHandle,
        cell: [i32; 2],
        kind: Option<TileKind>,
    ) -> Result<Option<TileKind>, Error> {
        let layer = self.layers.get_mut(tiles.0 as usize);
        let tiles = &mut layer
            .ok_or_else(|| Error::invalid("the grid of tiles", "belongs to another world"))?
            .tiles;
        let was = tiles.get(cell);
        if was != kind {
            tiles.set(cell, kind)?;
            let changed = tiles.cell_bounds(cell).grown(tiles.overhang);
            self.clean_around(changed);
        }
        Ok(was)
    }

    pub(super) fn switch(&mut self, handle: Handle, enabled: bool) {
        let Some(Some(entry)) = self.entries.get_mut(handle.0 as usize) else { return };
        if std::mem::replace(&mut entry.enabled, enabled) == enabled {
            return;
        }
        let changed = (entry.blocks() && !entry.moves()).then_some(entry.outline.bounds);
        self.index(handle, enabled);
        if let Some(bounds) = changed {
            if !enabled {
                self.clean_object(handle, bounds);
            }
            self.clean_around(bounds);
        }
    }

    /// Puts an object into the broad phase, or takes it out.
    pub(super) fn index(&mut self, handle: Handle, present: bool) {
        let entry = self.entry(handle);
        if matches!(entry.place, Place::Dynamic | Place::Tile) {
            return;
        }
        let (range, blocks, zone) = (entry.range(), entry.blocks(), !entry.object.role.is_solid());
        let solids = if entry.moves() { &mut self.timed } else { &mut self.fixed };
        for grid in
            [blocks.then_some(solids), zone.then_some(&mut self.zones)].into_iter().flatten()
        {
            if present { grid.insert(range, handle.0) } else { grid.remove(range, handle.0) }
        }
    }
}

fn checked_pose(offset: Vec2, degrees: f64) -> Result<Pose, Error> {
    let turn = Vec2::from_degrees(check_range("the angle", degrees, -1e12, 1e12)?);
    Ok(Pose { offset: check_point("the offset", offset)?, turn })
}
