//! Keeps what a world works out from its state in step with it: the objects, the broad phase, the
//! cleaned edges and the digest. Edits and restores both change the state and then come here.
//!
//! The digest is a sum with a term for each thing that differs from the level as built, so a
//! change replaces one term, and the order of changes does not count.

use std::sync::Arc;

use super::entry::{Entry, Place};
use super::state::{Cell, DynamicBody, Line};
use super::{Handle, TileKind, World};
use crate::hash::{hash_of, hash_of_numbers};
use crate::stored::Bare;
use crate::{Error, Rect};

/// A crate or a driven object is filed with this margin, in pixels, so that few moves file it anew.
const MARGIN: f64 = 16.0;

/// For each chunk, the region around the tiles that have been written and not yet cleaned.
pub(super) type Unclean = std::collections::BTreeMap<Cell, Rect>;

impl World {
    /// Puts an entry, still switched off, in the place of whatever was added under this handle.
    pub(super) fn replace_added(&mut self, handle: Handle, entry: Option<Entry>) {
        self.switch(handle, false);
        if let Some(gone) = self.added.remove(&handle) {
            self.digest = self.digest.wrapping_sub(gone.term);
            self.ids.remove(&(gone.object.id, handle));
            if gone.object.mechanism.is_some() {
                self.rewire(handle);
            }
            super::grid::give_back_room(&mut self.added);
        }
        if let Some(entry) = entry {
            // Counted from the first that was added, since a designer may add to the level.
            let identity = hash_of(&(handle.0 - self.built.len() as u32, Bare(&*entry.object)));
            self.name(&entry);
            self.added.insert(handle, Box::new(Entry { identity, ..entry }));
        }
    }

    pub(super) fn name(&mut self, entry: &Entry) {
        self.ids.extend((entry.object.id != 0).then_some((entry.object.id, entry.handle)));
    }

    /// Makes an object what the state says.
    pub(super) fn catch_up(&mut self, handle: Handle) {
        if let Some((body, entry)) = self.state.bodies.get(&handle).zip(self.find(handle)) {
            // A designer may have moved its shape since the state was saved.
            self.show_body(body.with_range(entry.outline.bounds));
        }
        self.switch(handle, !self.state.is_disabled(handle) && !self.state.device(handle).absent);
        self.count(handle);
    }

    /// Changes a crate or a driven object, if it is one.
    pub(crate) fn change_body(&mut self, handle: Handle, change: impl FnOnce(&mut DynamicBody)) {
        let Some(entry) = self.find(handle) else { return };
        let Some(&was) = entry.body() else { return };
        let (mut body, rest) = (was, entry.outline.bounds);
        change(&mut body);
        if body != was
            && let Some(stored) = self.state.bodies.get_mut(&handle)
        {
            body = body.with_range(rest);
            *Arc::make_mut(&mut stored.0) = body;
            self.show_body(body);
            self.count(handle);
            if self.has_mechanisms() && body.range != was.range {
                self.alert_plates(handle, was.range);
                self.alert_plates(handle, body.range);
            }
        }
    }

    fn show_body(&mut self, body: DynamicBody) {
        let Some(entry) = self.find_mut(body.handle) else { return };
        let Place::Dynamic(shown) = &mut entry.place else { return };
        let (was, filed, enabled) =
            (std::mem::replace(&mut **shown, body), entry.filed, entry.enabled);
        let disturbs = enabled && entry.acts_on_crates();
        if !filed.holds(body.range) || !body.range.grown(3.0 * MARGIN).holds(filed) {
            entry.filed = body.range.grown(MARGIN);
            if enabled {
                self.file(body.handle, body.range.grown(MARGIN), true);
                self.file(body.handle, filed, false);
            }
        }
        self.wake(body.handle);
        if disturbs && (was.before, was.now) != (body.before, body.now) {
            if was.range.touches(body.range) {
                self.wake_around(was.range.union(body.range));
            } else {
                self.wake_around(was.range);
                self.wake_around(body.range);
            }
        }
    }

    /// Renews an object's term of the digest. One that the level was built with is known by where it
    /// is, never by its handle, which shifts when a designer adds something.
    pub(super) fn count(&mut self, handle: Handle) {
        let is_built = (handle.0 as usize) < self.built.len();
        let has_a_mechanism = self.find(handle).is_some_and(|it| it.object.mechanism.is_some());
        if has_a_mechanism {
            self.rewire(handle);
        }
        let device =
            has_a_mechanism.then(|| (self.state.device(handle), self.state.is_disabled(handle)));
        let Some(entry) = self.find_mut(handle) else { return };
        let (Rect { min, max }, who) =
            (entry.outline.bounds, [entry.identity, entry.enabled.into()]);
        let term = match entry.body() {
            Some(&DynamicBody { before, now, next, velocity, push, led_at, .. }) => {
                let [a, b, c] = [before, now, next];
                let vectors = [
                    min, max, a.offset, a.turn, b.offset, b.turn, c.offset, c.turn, velocity, push,
                ];
                hash_of_numbers(&vectors, &[who[0], who[1], led_at.unwrap_or(u64::MAX)])
            }
            None if is_built && entry.enabled => 0,
            None => hash_of_numbers(&[min, max], &who),
        };
        let term = device.map_or(term, |(device, is_disabled)| {
            let own = hash_of_numbers(&[min, max], &device.words());
            hash_of_numbers(&[], &[term, own, is_disabled.into()])
        });
        let was = std::mem::replace(&mut entry.term, term);
        self.digest = self.digest.wrapping_sub(was).wrapping_add(term);
    }

    /// The same for a cell, from its old and new line among the edits.
    pub(super) fn count_tile(&mut self, cell: Cell, was: Option<Line>, now: Option<Line>) {
        let [was, now] = [was, now].map(|kinds| kinds.map_or(0, |kinds| hash_of(&(cell.1, kinds))));
        self.digest = self.digest.wrapping_sub(was).wrapping_add(now);
    }

    /// Gives what was in the cell.
    pub(super) fn write_tile(
        &mut self,
        (tiles, cell): Cell,
        kind: Option<TileKind>,
        unclean: &mut Unclean,
    ) -> Result<Option<TileKind>, Error> {
        let chunk = (tiles, super::tiles::chunk_of(cell));
        let layer = self.layers.get_mut(tiles.0 as usize);
        let tiles = &mut layer
            .ok_or_else(|| Error::invalid("the grid of tiles", "belongs to another world"))?
            .tiles;
        let (was, region) = (tiles.get(cell), tiles.reach_of(cell));
        if was != kind {
            tiles.set(cell, kind)?;
            unclean.entry(chunk).and_modify(|it| *it = it.union(region)).or_insert(region);
        }
        Ok(was)
    }

    pub(super) fn clean_tiles(&mut self, unclean: Unclean) {
        unclean.into_values().for_each(|region| self.clean_around(region));
    }

    pub(super) fn switch(&mut self, handle: Handle, enabled: bool) {
        let Some(entry) = self.find_mut(handle).filter(|entry| entry.enabled != enabled) else {
            return;
        };
        entry.enabled = enabled;
        let (region, has_edges) = (entry.filed, entry.has_still_edges());
        let disturbs = entry.acts_on_crates();
        self.file(handle, region, enabled);
        if has_edges {
            if !enabled {
                self.clean_object(handle, region);
            }
            self.clean_around(region);
        } else if disturbs {
            self.wake_around(region);
        }
    }

    /// Puts an object into the broad phase, or takes it out.
    pub(super) fn file(&mut self, handle: Handle, region: Rect, present: bool) {
        let entry = self.entry(handle);
        let (is_fixed, is_zone) = (entry.has_still_edges(), !entry.object.role.is_solid());
        let is_thing = is_zone || entry.moves();
        for grid in [is_fixed.then_some(&mut self.fixed), is_thing.then_some(&mut self.things)]
            .into_iter()
            .flatten()
        {
            if present { grid.insert(region, handle.0) } else { grid.remove(region, handle.0) }
        }
    }
}
