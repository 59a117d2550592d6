//! What mechanisms remember, and the index by which a tick finds the few that it must look at.
//!
//! Each device's state says at which tick it next needs a look. So the index follows from the
//! state alone, and a restore mends it entry by entry.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use imbl::OrdMap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::{Change, Entry, Handle, Mechanism, Object, World};
use crate::hash::hash_of;
use crate::{Rect, Tag};

/// The state of one object's mechanism. Times are ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Device {
    /// As a plate, or as one of several senders, it is on.
    pub on: bool,
    /// As one of several senders, it has been flipped since the latest checkpoint.
    pub flipped: bool,
    /// A crate lies on it.
    pub weighed: bool,
    /// It has been taken or unlocked for good.
    pub spent: bool,
    pub absent: bool,
    /// When a sender was last touched.
    pub touched: Option<u64>,
    /// When a character was last in the place of an absent solid.
    pub blocked: Option<u64>,
    /// When it was first stood on or, as a crystal, taken.
    pub triggered: Option<u64>,
    /// How long it has followed its path.
    pub travel: u64,
    /// It needs no look before this tick.
    pub due: Option<u64>,
}

impl Device {
    /// Has it looked at no later than `tick`.
    pub fn wake_by(&mut self, tick: u64) {
        self.due = Some(self.due.map_or(tick, |due| due.min(tick)));
    }

    pub(super) fn words(&self) -> [u64; 6] {
        let flags = [self.on, self.flipped, self.weighed, self.spent, self.absent];
        let flags = flags.into_iter().fold(0, |all, flag| all << 1 | u64::from(flag));
        let [touched, blocked, triggered, due] =
            [self.touched, self.blocked, self.triggered, self.due].map(|it| it.unwrap_or(u64::MAX));
        [flags, touched, blocked, triggered, self.travel, due]
    }
}

/// What is known under one name: a signal, and the keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Named {
    /// The signal is on, whatever plates say.
    pub latched: bool,
    /// What a respawn sets that back to, if a switch has changed it since the latest checkpoint.
    pub undo: Option<bool>,
    pub keys: u32,
}

/// Neither map holds a default value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Logic {
    #[serde(with = "super::stored::list")]
    pub devices: OrdMap<Handle, Device>,
    #[serde(with = "super::stored::list")]
    pub names: OrdMap<Tag, Named>,
}

/// The objects on one signal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wire {
    pub senders: BTreeSet<Handle>,
    pub listeners: BTreeSet<Handle>,
    /// Plates that are on; senders that act together; and those of them that are off.
    counts: [isize; 3],
}

impl Wire {
    pub fn is_complete(&self) -> bool {
        self.counts[1] > 0 && self.counts[2] == 0
    }

    pub fn is_on(&self) -> bool {
        self.counts[0] > 0 || self.is_complete()
    }
}

/// What the index has of one object.
#[derive(Clone, Debug)]
struct Wired {
    object: Arc<Object>,
    region: Rect,
    due: Option<u64>,
    counts: [isize; 3],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Wiring {
    wired: FxHashMap<Handle, Wired>,
    pub wires: BTreeMap<Tag, Wire>,
    pub due: BTreeSet<(u64, Handle)>,
    /// Every mechanism, present or not.
    grid: Grid,
    pub changes: Vec<Change>,
}

impl Wiring {
    fn replace(&mut self, handle: Handle, now: Option<Wired>) {
        let was = match now.clone() {
            Some(now) => self.wired.insert(handle, now),
            None => self.wired.remove(&handle),
        };
        let both = was.as_ref().zip(now.as_ref());
        let is_same = both.is_some_and(|(was, now)| Arc::ptr_eq(&was.object, &now.object));
        let stays = both.is_some_and(|(was, now)| was.region == now.region);
        for (wired, sign) in [(was, -1), (now, 1)] {
            let Some(Wired { object, region, due, counts }) = wired else { continue };
            let Some(mechanism) = &object.mechanism else { continue };
            if let Some(due) = due {
                set_member(&mut self.due, (due, handle), sign);
            }
            match (stays, sign) {
                (true, _) => {}
                (_, 1) => self.grid.insert(region, handle.0),
                _ => self.grid.remove(region, handle.0),
            }
            for &signal in &mechanism.sends {
                let totals = &mut self.wires.entry(signal).or_default().counts;
                totals.iter_mut().zip(counts).for_each(|(total, own)| *total += sign * own);
            }
            if !is_same {
                self.connect(handle, mechanism, sign);
            }
        }
    }

    fn connect(&mut self, handle: Handle, mechanism: &Mechanism, sign: isize) {
        let sent = mechanism.sends.iter().map(|&signal| (signal, true));
        for (signal, sends) in sent.chain(mechanism.listens_to().map(|signal| (signal, false))) {
            let wire = self.wires.entry(signal).or_default();
            set_member(if sends { &mut wire.senders } else { &mut wire.listeners }, handle, sign);
            if wire.senders.is_empty() && wire.listeners.is_empty() {
                self.wires.remove(&signal);
            }
        }
    }
}

fn set_member<T: Ord>(set: &mut BTreeSet<T>, member: T, sign: isize) {
    if sign > 0 {
        set.insert(member);
    } else {
        set.remove(&member);
    }
}

impl World {
    /// Whether any object has a [`Mechanism`].
    #[inline]
    #[doc(hidden)]
    pub fn has_mechanisms(&self) -> bool {
        !self.wiring.wired.is_empty()
    }

    /// Brings the index up to date with an object that has a mechanism, or had one.
    pub(super) fn rewire(&mut self, handle: Handle) {
        let wired = self.find(handle).and_then(|entry| {
            let (mechanism, device) = (entry.object.mechanism.as_ref()?, self.state.device(handle));
            // A coin that the game has taken by itself counts too.
            let is_taken = entry.object.role.is_taken() && self.state.is_disabled(handle);
            let counts = match mechanism.sends_together {
                true => [0, 1, (!device.on && !is_taken).into()],
                false => [device.on.into(), 0, 0],
            };
            Some(Wired {
                object: entry.object.clone(),
                region: entry.filed,
                due: device.due,
                counts,
            })
        });
        self.wiring.replace(handle, wired);
    }

    /// Visits the objects with a mechanism that may be near `bounds`, present or not.
    pub(crate) fn visit_mechanisms(&self, bounds: Rect, mut visit: impl FnMut(&Entry, &Mechanism)) {
        self.wiring.grid.visit(bounds, |index| {
            let entry = self.entry(Handle(index));
            entry.object.mechanism.iter().for_each(|mechanism| visit(entry, mechanism));
        });
    }

    /// Changes a device. What follows for its presence and its signals is up to the caller.
    pub(crate) fn write_device(&mut self, handle: Handle, change: impl FnOnce(&mut Device)) {
        let was = self.state.device(handle);
        let mut device = was;
        change(&mut device);
        if device != was {
            let devices = &mut self.state.logic_mut().devices;
            if device == Device::default() {
                devices.remove(&handle);
            } else {
                devices.insert(handle, device);
            }
            self.count(handle);
        }
    }

    pub(crate) fn write_named(&mut self, name: Tag, change: impl FnOnce(&mut Named)) {
        let was = self.state.named(name);
        let mut named = was;
        change(&mut named);
        if named != was {
            let names = &mut self.state.logic_mut().names;
            if named == Named::default() {
                names.remove(&name);
            } else {
                names.insert(name, named);
            }
            self.count_named(name, was, named);
        }
    }

    /// Renews a name's term of the digest.
    pub(super) fn count_named(&mut self, name: Tag, was: Named, now: Named) {
        let term = |it| if it == Named::default() { 0 } else { hash_of(&(name.as_str(), it)) };
        self.digest = self.digest.wrapping_sub(term(was)).wrapping_add(term(now));
    }
}
