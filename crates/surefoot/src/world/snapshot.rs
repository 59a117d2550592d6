//! The part of a world that changes, and going back to an earlier one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Place};
use super::{Handle, Object, Pose, TileKind, TilesHandle, World};
use crate::{Error, MAX_COORDINATE, Rect, Vec2, stored};

/// Everything in a [`World`] that changes: the tick, crates, driven objects and edits. It is
/// small, and cheap to clone and to keep. To store it, use a [`Snapshot`](crate::Snapshot), which
/// adds the characters and a checksum.
///
/// ```
#[doc = scene!()]
/// let saved = (world.state().clone(), hero);
/// controller.tick(&mut world, &mut hero, Buttons::JUMP);
///
/// world.restore(&saved.0)?;
/// hero = saved.1;
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldState {
    pub(crate) tick: u64,
    pub(crate) tick_rate: u32,
    /// Sorted by handle.
    pub(crate) bodies: Vec<DynamicBody>,
    pub(crate) edits: Option<Arc<Edits>>,
    pub(crate) edited_at: Option<u64>,
}

stored::checks! {
    pose: Pose = "a pose", |pose| pose.offset.within(stored::FAR) && stored::is_unit(pose.turn);
}

/// The state of a crate or a driven object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DynamicBody {
    pub handle: Handle,
    #[serde(deserialize_with = "pose")]
    pub before: Pose,
    #[serde(deserialize_with = "pose")]
    pub now: Pose,
    /// Where the game wants a driven object after the next tick.
    #[serde(deserialize_with = "pose")]
    pub next: Pose,
    /// A crate's velocity through the air.
    #[serde(deserialize_with = "stored::velocity")]
    pub velocity: Vec2,
    /// The velocity at which characters push a crate during the next tick.
    #[serde(deserialize_with = "stored::velocity")]
    pub push: Vec2,
    /// For a character's own solid, the tick in which it last followed the character.
    pub led_at: Option<u64>,
    /// All that it covered in the latest tick.
    #[serde(deserialize_with = "stored::area")]
    pub range: Rect,
}

impl DynamicBody {
    pub fn new(entry: &Entry, pose: Pose) -> Self {
        Self {
            handle: entry.handle,
            before: pose,
            now: pose,
            next: pose,
            velocity: Vec2::ZERO,
            push: Vec2::ZERO,
            led_at: None,
            range: pose.bounds(entry.outline.bounds),
        }
    }
}

/// How the world differs from the level that it was built as.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Edits {
    #[serde(with = "super::stored::pairs")]
    pub added: BTreeMap<Handle, Arc<Object>>,
    pub added_ever: u32,
    pub disabled: BTreeSet<Handle>,
    /// The zones that were added or switched on at the tick of the latest edit.
    pub appeared: BTreeSet<Handle>,
    /// What each cell was built as, and what it is now.
    #[serde(with = "super::stored::pairs")]
    pub tiles: BTreeMap<(TilesHandle, [i32; 2]), [Option<TileKind>; 2]>,
}

impl WorldState {
    /// How many ticks had passed.
    pub fn tick(&self) -> u64 {
        self.tick
    }
}

impl World {
    /// Everything in the world that changes. Clone it to keep a snapshot.
    pub fn state(&self) -> &WorldState {
        &self.state
    }

    /// Goes back, or forward, to a state of this world or of another built from the same level.
    /// The cost depends on how much differs, not on the size of the level.
    ///
    /// # Errors
    ///
    /// If the state's objects or tiles do not fit this level. The world then stays as it is.
    pub fn restore(&mut self, state: &WorldState) -> Result<(), Error> {
        let same_edits = match (&self.state.edits, &state.edits) {
            (Some(ours), Some(theirs)) => Arc::ptr_eq(ours, theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        self.check_fits(state, same_edits)?;
        if !same_edits {
            let (ours, theirs) = (
                self.state.edits.clone().unwrap_or_default(),
                state.edits.clone().unwrap_or_default(),
            );
            self.change_edits(&ours, &theirs)?;
            self.state.edits.clone_from(&state.edits);
        }
        self.state.bodies.clone_from(&state.bodies);
        self.make_room_to_sort_crates();
        (self.state.tick, self.state.tick_rate, self.state.edited_at) =
            (state.tick, state.tick_rate, state.edited_at);
        Ok(())
    }

    fn check_fits(&self, state: &WorldState, same_edits: bool) -> Result<(), Error> {
        let edits = state.edits.as_deref();
        let added = |handle: &Handle| edits.is_some_and(|edits| edits.added.contains_key(handle));
        let built = |handle: Handle| {
            self.find(handle).filter(|_| handle < self.built).map(|entry| &entry.place)
        };
        let built_bodies = |state: &WorldState| {
            state.bodies.partition_point(|dynamic| dynamic.handle < self.built)
        };
        let bodies_fit = built_bodies(state) == built_bodies(&self.state)
            && state.bodies.iter().all(|dynamic| {
                matches!(built(dynamic.handle), Some(Place::Dynamic)) || added(&dynamic.handle)
            });
        let edits_fit = |edits: &Edits| {
            let handles = self.built.0..self.built.0.saturating_add(edits.added_ever);
            let known = |&(tiles, cell): &(TilesHandle, [i32; 2]), kind: Option<TileKind>| {
                self.layers.get(tiles.0 as usize).is_some_and(|layer| {
                    layer.tiles.corner(cell).within(MAX_COORDINATE)
                        && kind.is_none_or(|kind| kind.index() < layer.kinds.len())
                })
            };
            edits.added.keys().all(|handle| handles.contains(&handle.0))
                && edits.disabled.iter().all(|handle| {
                    built(*handle).is_some_and(|place| !matches!(place, Place::Tile))
                        || added(handle)
                })
                && edits
                    .tiles
                    .iter()
                    .all(|(place, kinds)| kinds.iter().all(|&kind| known(place, kind)))
        };
        if bodies_fit && (same_edits || edits.is_none_or(edits_fit)) {
            return Ok(());
        }
        Err(Error::invalid(
            "the snapshot",
            "is of another level: its objects or tiles are not in this world",
        ))
    }

    fn change_edits(&mut self, ours: &Edits, theirs: &Edits) -> Result<(), Error> {
        let lacks = |edits: &Edits, handle: &Handle, object: &Arc<Object>| {
            edits.added.get(handle) != Some(object)
        };
        let arriving = theirs.added.iter().filter(|(handle, object)| lacks(ours, handle, object));
        let arriving: Vec<Entry> = arriving
            .map(|(&handle, object)| Entry::new(object.clone(), handle))
            .collect::<Result<_, _>>()?;
        for (&handle, _) in
            ours.added.iter().filter(|(handle, object)| lacks(theirs, handle, object))
        {
            self.switch(handle, false);
            self.entries[handle.0 as usize] = None;
        }
        self.entries.resize_with(self.built.0 as usize + theirs.added_ever as usize, || None);
        for entry in arriving {
            self.install(entry);
        }
        for &handle in ours.disabled.union(&theirs.disabled) {
            self.switch(handle, !theirs.disabled.contains(&handle));
        }
        let undone = ours.tiles.iter().filter(|(place, _)| !theirs.tiles.contains_key(place));
        let changes = undone
            .map(|(place, kinds)| (place, kinds[0]))
            .chain(theirs.tiles.iter().map(|(place, kinds)| (place, kinds[1])));
        for (&(tiles, cell), kind) in changes {
            self.write_tile(tiles, cell, kind)?;
        }
        Ok(())
    }

    /// Feeds what changes to a hasher. Objects are known by where they are, never by their
    /// handles, which shift when a designer adds something to the level.
    pub(crate) fn hash_into(&self, hasher: &mut crate::hash::Hasher) {
        let state = &self.state;
        hasher.add(&(state.tick, self.was_just_edited(), state.bodies.len() as u32));
        for dynamic in &state.bodies {
            hasher.add(&(
                dynamic.before,
                dynamic.now,
                dynamic.next,
                dynamic.velocity,
                dynamic.push,
            ));
            dynamic.led_at.iter().for_each(|tick| hasher.add(tick));
        }
        let Some(edits) = &state.edits else { return };
        hasher.add(&(edits.appeared.len() as u32));
        edits.added.values().for_each(|object| hasher.add(&stored::Bare(&**object)));
        edits.disabled.iter().for_each(|&handle| hasher.add(&self.entry(handle).outline.bounds));
        edits.tiles.iter().for_each(|((_, cell), [_, kind])| hasher.add(&(cell, kind)));
    }
}
