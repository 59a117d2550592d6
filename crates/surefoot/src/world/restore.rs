//! Going to another state, and the hash of the present one. Both cost what has changed.

use imbl::{OrdMap, OrdSet, ordmap, ordset};

use super::entry::{Entry, Place};
use super::state::{Cell, Edits, line_of};
use super::upkeep::Unclean;
use super::wiring::Logic;
use super::{Handle, Object, TileKind, World, WorldState};
use crate::hash::{Hasher, hash_of_numbers};
use crate::{Error, MAX_COORDINATE, Rect};

impl World {
    /// Everything in the world that changes. Clone it to keep a snapshot.
    pub fn state(&self) -> &WorldState {
        &self.state
    }

    /// Goes back, or forward, to a state of this world or of another built from the same level.
    /// The cost depends on how much differs, not on the size of the level or on earlier edits.
    ///
    /// # Errors
    ///
    /// If the state is of another level, or objects have since been added to this one, removed or
    /// reordered. The world then stays as it is. A [`Save`](crate::Save) outlasts such changes.
    pub fn restore(&mut self, state: &WorldState) -> Result<(), Error> {
        if !self.is_the_level_of(state) {
            return Err(another_level());
        }
        let none = Edits::default();
        let [ours, theirs] = [&self.state, state].map(|it| it.edits.as_deref().unwrap_or(&none));
        let mut handles: Vec<Handle> = differing(&self.state.bodies, &state.bodies).collect();
        let (mut cells, mut arriving) = (Vec::new(), Vec::new());
        if !std::ptr::eq(ours, theirs) {
            handles.extend(differing_members(&ours.disabled, &theirs.disabled));
            for handle in differing(&ours.added, &theirs.added) {
                let entry = theirs.added.get(&handle).map(|it| Entry::new(it.0.clone(), handle));
                arriving.push((handle, entry.transpose()?));
                handles.push(handle);
            }
            for cell in differing(&ours.tiles, &theirs.tiles) {
                let [was, now] = [ours, theirs].map(|edits| edits.tiles.get(&cell).copied());
                cells.push((cell, was, now));
            }
        }
        let (no_logic, mut names) = (Logic::default(), Vec::new());
        let [our_logic, their_logic] =
            [&self.state, state].map(|it| it.logic.as_deref().unwrap_or(&no_logic));
        if !std::ptr::eq(our_logic, their_logic) {
            handles.extend(differing(&our_logic.devices, &their_logic.devices));
            names.extend(
                differing(&our_logic.names, &their_logic.names)
                    .map(|it| (it, self.state.named(it))),
            );
        }
        let handles_left = u32::MAX - self.built.len() as u32;
        let last = theirs.added.get_max().map(|last| last.0.0.checked_sub(self.built.len() as u32));
        if theirs.added_ever > handles_left
            || last.is_some_and(|last| last.is_none_or(|last| last >= theirs.added_ever))
            || !handles.iter().all(|&handle| self.has_a_place_for(state, handle))
            || !cells.iter().all(|it| it.2.into_iter().flatten().all(|kind| self.knows(it.0, kind)))
        {
            return Err(another_level());
        }

        self.state = WorldState { level: self.state.level, ..state.clone() };
        self.wiring.changes.clear();
        names.into_iter().for_each(|(name, was)| self.count_named(name, was, state.named(name)));
        arriving.into_iter().for_each(|(handle, entry)| self.replace_added(handle, entry));
        handles.into_iter().for_each(|handle| self.catch_up(handle));
        let mut unclean = Unclean::new();
        for (cell, was, now) in cells {
            let kind = now.map_or(was.and_then(|was| was[0]), |now| now[1]);
            let held = self.write_tile(cell, kind, &mut unclean)?;
            // A designer may have changed the cell since the state was saved.
            let line = now.and_then(|now| line_of(was.map_or(held, |was| was[0]), now[1]));
            if line != now {
                self.state.write_line(cell, line);
            }
            self.count_tile(cell, was, line);
        }
        self.clean_tiles(unclean);
        self.prune_agenda();

        Ok(())
    }

    fn is_the_level_of(&self, state: &WorldState) -> bool {
        if state.level != 0 {
            return state.level == self.state.level;
        }
        // Version 1 tells only where its crates and driven objects were, and had no mechanisms.
        let is_in_place = |body: &super::state::DynamicBody| {
            self.built.get(body.handle.0 as usize).is_none_or(|it| {
                body.with_range(it.outline.bounds).range.grown(1.0).holds(body.range)
            })
        };
        state.bodies.values().all(|body| is_in_place(body))
            && self.built.iter().all(|it| it.object.mechanism.is_none())
    }

    /// Whether what `state` says of one object makes sense in this level.
    fn has_a_place_for(&self, state: &WorldState, handle: Handle) -> bool {
        let (has_body, has_device) =
            (state.bodies.contains_key(&handle), state.device(handle) != Default::default());
        let fits =
            |it: &Object| has_body == it.is_dynamic() && (!has_device || it.mechanism.is_some());
        match (self.built.get(handle.0 as usize), state.added(handle)) {
            (Some(Entry { place: Place::Tile, .. }), None) | (None, None) => {
                !has_body && !has_device && !state.is_disabled(handle)
            }
            (Some(built), None) => fits(&built.object),
            (None, Some(added)) => fits(added),
            (Some(_), Some(_)) => false,
        }
    }

    fn knows(&self, (tiles, cell): Cell, kind: Option<TileKind>) -> bool {
        self.layers.get(tiles.0 as usize).is_some_and(|layer| {
            layer.tiles.corner(cell).within(MAX_COORDINATE)
                && kind.is_none_or(|kind| kind.index() < layer.kinds.len())
        })
    }

    /// Feeds what changes to a hasher.
    pub(crate) fn hash_into(&self, hasher: &mut Hasher) {
        let term = |&(tick, Rect { min, max }): &(u64, Rect)| hash_of_numbers(&[min, max], &[tick]);
        let digest = self.state.recent.iter().map(term).fold(self.digest, u64::wrapping_add);
        hasher.add(&(self.state.tick, digest));
        // There may be any number of these, so the first and the last stand for all.
        if let Some(zones) = self.state.appeared(0).filter(|zones| !zones.is_empty()) {
            let place = |zone: Option<&Handle>| Some(self.find(*zone?)?.outline.bounds);
            hasher.add(&(zones.len() as u32, place(zones.get_min()), place(zones.get_max())));
        }
    }
}

fn another_level() -> Error {
    Error::invalid(
        "the snapshot",
        "is of another level, or of this one before it was changed: use a `Save` for that",
    )
}

pub(super) fn differing<'a, K: Ord + Copy, V: PartialEq>(
    ours: &'a OrdMap<K, V>,
    theirs: &'a OrdMap<K, V>,
) -> impl Iterator<Item = K> {
    use ordmap::DiffItem::{Add, Remove, Update};
    ours.diff(theirs).map(|(Add(key, _) | Remove(key, _) | Update { new: (key, _), .. })| *key)
}

pub(super) fn differing_members<'a>(
    ours: &'a OrdSet<Handle>,
    theirs: &'a OrdSet<Handle>,
) -> impl Iterator<Item = Handle> {
    use ordset::DiffItem::{Add, Remove};
    ours.diff(theirs).map(|(Add(handle) | Remove(handle))| *handle)
}
