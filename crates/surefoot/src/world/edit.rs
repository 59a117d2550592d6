//! Changing the world while playing.

use std::sync::Arc;

use super::entry::{Entry, Place};
use super::state::{DynamicBody, Shared, line_of};
use super::upkeep::Unclean;
use super::{Device, Handle, Object, Pose, TileKind, TilesHandle, World};
use crate::error::{check_point, check_range};
use crate::{Error, Tag, Vec2};

impl World {
    /// Adds a solid or a zone. If a character is inside the new solid, its next step pushes it out.
    ///
    /// # Errors
    ///
    /// If its shape has no size, one of its numbers is out of range, or the world has given out all
    /// 4,294,967,295 handles.
    pub fn add(&mut self, object: Object) -> Result<Handle, Error> {
        let handle = self.next_handle()?;
        let entry = Entry::new(Arc::new(object), handle)?;
        let edits = self.state.edits_mut();
        edits.added.insert(handle, Shared(entry.object.clone()));
        edits.added_ever += 1;
        self.add_body(&entry);
        self.watching(&sent_by(&entry), |world| {
            world.replace_added(handle, Some(entry));
            world.start_mechanism(handle);
            world.show_switch(handle);
        });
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
        let edits = self.state.edits_mut();
        if edits.added.remove(&handle).is_some() {
            edits.disabled.remove(&handle);
            edits.appeared.remove(&handle);
            self.state.bodies.remove(&handle);
            self.watching(&sent_by(self.entry(handle)), |world| {
                world.write_device(handle, |it| *it = Device::default());
                world.replace_added(handle, None);
            });
            self.prune_agenda();
        }
        Ok(())
    }

    /// Switches an object on or off, as for a door. One that is on still obeys its mechanism.
    ///
    /// # Errors
    ///
    /// If the object is not in this world, or is a tile.
    pub fn set_enabled(&mut self, handle: Handle, enabled: bool) -> Result<(), Error> {
        let entry = self.editable(handle)?;
        let (signals, has_a_mechanism) = (sent_by(entry), entry.object.mechanism.is_some());
        if self.state.is_disabled(handle) == enabled {
            let disabled = &mut self.state.edits_mut().disabled;
            if enabled {
                disabled.remove(&handle)
            } else {
                disabled.insert(handle)
            };
            self.watching(&signals, |world| world.show_switch(handle));
            if has_a_mechanism {
                self.look_soon(handle);
            }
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
        self.set_tiles(tiles, [(cell, kind)])
    }

    /// [`Self::set_tile`] for many cells, at a fraction of the cost.
    ///
    /// # Errors
    ///
    /// As [`Self::set_tile`]. The cells before the one at fault have been set.
    pub fn set_tiles(
        &mut self,
        tiles: TilesHandle,
        cells: impl IntoIterator<Item = ([i32; 2], Option<TileKind>)>,
    ) -> Result<(), Error> {
        let mut unclean = Unclean::new();
        let written = cells.into_iter().try_for_each(|(cell, kind)| {
            let was = self.write_tile((tiles, cell), kind, &mut unclean)?;
            if was != kind {
                let line = self.state.edits_mut().tiles.get(&(tiles, cell)).copied();
                let new_line = line_of(line.map_or(was, |[built_as, _]| built_as), kind);
                self.state.write_line((tiles, cell), new_line);
                self.count_tile((tiles, cell), line, new_line);
                self.state.note_edit(self.layers[tiles.0 as usize].tiles.reach_of(cell));
            }
            Ok(())
        });
        self.clean_tiles(unclean);
        written
    }

    /// Moves a [driven](super::Motion::driven) object during the next tick, so that it carries
    /// and pushes. `offset` is from where its shape is, and `degrees` are anticlockwise.
    ///
    /// ```
    #[doc = scene!()]
    /// let lift = Object::one_way(Shape::rect((64.0, 16.0), (96.0, 20.0)));
    /// let lift = world.add(lift.with_motion(Motion::driven()))?;
    ///
    /// for height in 1..=10 {
    ///     world.place(lift, (0.0, f64::from(height)), 0.0)?; // before each tick
    ///     controller.tick(&mut world, &mut hero, Input::NONE);
    /// }
    /// assert_eq!(world.pose(lift).map(|pose| pose.offset), Some(vec2(0.0, 10.0)));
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
        self.change_body(handle, |body| body.next = pose);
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
        if entry.body().is_none() || entry.timetable.is_some() {
            return Err(Error::invalid("the object", "must be a crate or driven"));
        }
        self.put_body(handle, pose);
        Ok(())
    }

    /// Puts a body at rest at `pose`, at once.
    pub(crate) fn put_body(&mut self, handle: Handle, pose: Pose) {
        let entry = self.entry(handle);
        let (was, is_there) = (entry.range(), entry.enabled);
        let warped = DynamicBody::new(handle, entry.outline.bounds, pose);
        self.change_body(handle, |body| *body = warped);
        if is_there {
            self.state.note_edit(was);
            self.state.note_edit(warped.range);
        }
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

    /// Makes an object come or go as the state now says, and tells those near it.
    pub(crate) fn show_switch(&mut self, handle: Handle) {
        self.catch_up(handle);
        self.alert_plates(handle, self.entry(handle).range());
        let (entry, tick) = (self.entry(handle), self.state.tick);
        if entry.object.role.is_solid() {
            self.state.note_edit(entry.range());
        } else if entry.enabled {
            let edits = self.state.edits_mut();
            if std::mem::replace(&mut edits.appeared_at, tick) != tick {
                edits.appeared.clear();
            }
            edits.appeared.insert(handle);
        }
    }

    pub(super) fn add_body(&mut self, entry: &Entry) {
        if let Some(&body) = entry.body() {
            self.state.bodies.insert(entry.handle, Shared(Arc::new(body)));
            self.agenda.make_room(self.state.bodies.len());
            self.things.make_room(self.state.bodies.len());
        }
    }
}

fn sent_by(entry: &Entry) -> Vec<Tag> {
    entry.object.mechanism.as_ref().map(|it| it.sends.clone()).unwrap_or_default()
}

fn checked_pose(offset: Vec2, degrees: f64) -> Result<Pose, Error> {
    let turn = Vec2::from_degrees(check_range("the angle", degrees, -1e12, 1e12)?);
    Ok(Pose { offset: check_point("the offset", offset)?, turn })
}
