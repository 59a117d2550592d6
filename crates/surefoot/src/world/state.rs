//! The part of a world that changes. Its maps are persistent, so a copy shares all that stays the same.

use std::ops::Deref;
use std::sync::Arc;

use imbl::{OrdMap, OrdSet};
use serde::{Deserialize, Serialize};

use super::wiring::{Device, Logic, Named};
use super::{Handle, Object, Pose, TileKind, TilesHandle, Travel};
use crate::hash::hash_of;
use crate::{Rect, Tag, Vec2, stored};

/// With more edits than this in two ticks, every place counts as just edited.
pub(super) const MOST_RECENT: usize = 32;
pub(super) const EVERYWHERE: Rect =
    Rect { min: Vec2::new(-stored::FAR, -stored::FAR), max: Vec2::new(stored::FAR, stored::FAR) };

/// Everything in a [`World`](super::World) that changes: the tick, crates, driven objects, mechanisms and edits.
/// A clone takes the same short time however much that is. To store it, use a
/// [`Snapshot`](crate::Snapshot), which adds the characters and a checksum.
///
/// ```
#[doc = scene!()]
/// let saved = (world.state().clone(), hero);
/// controller.tick(&mut world, &mut hero, Buttons::JUMP);
///
/// world.restore(&saved.0)?;
/// hero = saved.1;
/// assert_eq!((world.tick(), hero.position()), (0, world.spawn_point()));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldState {
    pub(crate) tick: u64,
    pub(crate) tick_rate: u32,
    pub(super) bodies: OrdMap<Handle, Shared<DynamicBody>>,
    pub(super) edits: Option<Arc<Edits>>,
    /// Where solids were changed in this tick and the one before, and in which of the two.
    pub(super) recent: Vec<(u64, Rect)>,
    pub(super) logic: Option<Arc<Logic>>,
    /// The fingerprint of the level whose handles it holds, or 0 if that is not known.
    pub(super) level: u64,
}

stored::checks! {
    pose: Pose = "a pose", |pose| pose.offset.within(stored::FAR) && stored::is_unit(pose.turn);
}

/// The state of a crate or a driven object.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    /// At rest at `pose`, with a shape of these bounds.
    pub(super) fn new(handle: Handle, bounds: Rect, pose: Pose) -> Self {
        Self {
            handle,
            before: pose,
            now: pose,
            next: pose,
            velocity: Vec2::ZERO,
            push: Vec2::ZERO,
            led_at: None,
            range: pose.bounds(bounds),
        }
    }

    pub(super) fn with_range(self, bounds: Rect) -> Self {
        let travel = Travel { before: self.before, now: self.now, pivot: bounds.centre() };
        Self { range: travel.covered(bounds), ..self }
    }
}

/// How the world differs from the level that it was built as.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Edits {
    #[serde(with = "super::stored::list")]
    pub added: OrdMap<Handle, Shared<Object>>,
    pub added_ever: u32,
    #[serde(with = "super::stored::list")]
    pub disabled: OrdSet<Handle>,
    /// The zones that were added or switched on at the tick `appeared_at`.
    #[serde(with = "super::stored::list")]
    pub appeared: OrdSet<Handle>,
    #[serde(with = "super::stored::list")]
    pub tiles: OrdMap<Cell, Line>,
    #[serde(skip)]
    pub appeared_at: u64,
}

pub(super) type Cell = (TilesHandle, [i32; 2]);
/// What a cell was built as, and what it is now.
pub(super) type Line = [Option<TileKind>; 2];

pub(super) fn line_of(built_as: Option<TileKind>, now: Option<TileKind>) -> Option<Line> {
    (built_as != now).then_some([built_as, now])
}

/// A value in a map. Copying a node of the map does not copy it, and comparing seldom reads it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Shared<T>(pub Arc<T>);

impl<T: PartialEq + Serialize> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        // By their bits: -0 equals 0, but has another hash.
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0 == other.0 && hash_of(&self.0) == hash_of(&other.0))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl WorldState {
    /// How many ticks had passed.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    #[inline]
    pub(crate) fn count_tick(&mut self, tick_rate: u32) {
        (self.tick, self.tick_rate) = (self.tick.saturating_add(1), tick_rate);
        self.recent.retain(|edit| edit.0.saturating_add(1) >= self.tick);
    }

    /// Whether there is any crate or driven object.
    pub(crate) fn has_bodies(&self) -> bool {
        !self.bodies.is_empty()
    }

    /// Before the first tick there is no rate, and this counts milliseconds.
    pub(crate) fn ticks(&self, seconds: f64) -> u64 {
        let rate = if self.tick_rate == 0 { 1000 } else { self.tick_rate };
        (seconds * f64::from(rate) + 0.5) as u64
    }

    pub(crate) fn device(&self, handle: Handle) -> Device {
        self.logic.as_ref().and_then(|it| it.devices.get(&handle)).copied().unwrap_or_default()
    }

    pub(crate) fn devices(&self) -> impl Iterator<Item = (Handle, Device)> {
        self.logic.iter().flat_map(|it| &it.devices).map(|(&handle, &device)| (handle, device))
    }

    pub(crate) fn named(&self, name: Tag) -> Named {
        self.logic.as_ref().and_then(|it| it.names.get(&name)).copied().unwrap_or_default()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = (Tag, Named)> {
        self.logic.iter().flat_map(|it| &it.names).map(|(&name, &named)| (name, named))
    }

    pub(super) fn logic_mut(&mut self) -> &mut Logic {
        Arc::make_mut(self.logic.get_or_insert_default())
    }

    pub(super) fn edits_mut(&mut self) -> &mut Edits {
        Arc::make_mut(self.edits.get_or_insert_default())
    }

    pub(super) fn write_line(&mut self, cell: Cell, line: Option<Line>) {
        let tiles = &mut self.edits_mut().tiles;
        match line {
            Some(line) => tiles.insert(cell, line),
            None => tiles.remove(&cell),
        };
    }

    pub(super) fn added(&self, handle: Handle) -> Option<&Shared<Object>> {
        self.edits.as_ref()?.added.get(&handle)
    }

    pub(crate) fn is_disabled(&self, handle: Handle) -> bool {
        self.edits.as_ref().is_some_and(|edits| edits.disabled.contains(&handle))
    }

    /// Makes the bodies in `region` look whether they are now inside a solid, or out of one.
    pub(crate) fn note_edit(&mut self, region: Rect) {
        if self.recent.len() >= MOST_RECENT || self.recent.last() == Some(&(self.tick, EVERYWHERE))
        {
            self.recent.clear();
            self.recent.push((self.tick, EVERYWHERE));
        } else {
            self.recent.push((self.tick, region));
        }
    }

    /// Whether a solid may have come or gone in `region` since a body's last step.
    #[inline]
    pub(crate) fn was_just_edited(&self, region: impl Fn() -> Rect) -> bool {
        self.recent.iter().any(|edit| edit.1.touches(region()))
    }

    /// The zones that appeared this many ticks ago.
    pub(super) fn appeared(&self, ticks_ago: u64) -> Option<&OrdSet<Handle>> {
        let edits = self.edits.as_ref()?;
        (self.tick.checked_sub(edits.appeared_at) == Some(ticks_ago)).then_some(&edits.appeared)
    }

    /// Whether a zone was not there in the tick before this one.
    pub(crate) fn has_just_appeared(&self, zone: Handle) -> bool {
        self.appeared(1).is_some_and(|zones| zones.contains(&zone))
    }
}
