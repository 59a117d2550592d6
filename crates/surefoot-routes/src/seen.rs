//! The states that a pass has kept. A new one is dropped if one in its place has as much of everything.

use rustc_hash::FxHashMap;

use crate::grain::{Signature, Spent};
use crate::key::Key;
use crate::progress::{Ledger, ProgressId};

/// In one place, a state is kept beside at most this many that have gained as much. Coins that
/// can be taken in any order would otherwise double the states with each coin.
const MOST_RIVALS: usize = 24;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    spent: Spent,
    id: u32,
    progress: ProgressId,
    speed: f32,
    /// The next entry with the same key.
    next: u32,
    is_outdone: bool,
}

#[derive(Default)]
pub(crate) struct Seen {
    first: FxHashMap<Key, u32>,
    entries: Vec<Entry>,
}

impl Seen {
    /// The state that stands for this one, if there is any. A state that is slower by more than
    /// `run_up` does not.
    #[inline]
    pub fn stand_in(
        &self,
        ledger: &mut Ledger,
        new: Signature,
        speed: f32,
        run_up: f32,
    ) -> Option<u32> {
        let (mut at, mut rivals) = (*self.first.get(&new.key)?, 0);
        while let Some(old) = self.entries.get(at as usize) {
            rivals += usize::from(
                old.progress != new.progress
                    && ledger.gains(old.progress) >= ledger.gains(new.progress),
            );
            let is_as_good = old.spent.is_within(new.spent) && old.speed + run_up >= speed;
            if is_as_good && ledger.covers(old.progress, new.progress) || rivals >= MOST_RIVALS {
                return Some(old.id);
            }
            at = old.next;
        }
        None
    }

    /// Keeps a state, in place of those that it outdoes. Gives the number of its entry.
    pub fn add(&mut self, ledger: &mut Ledger, new: Signature, speed: f32, id: u32) -> u32 {
        let entry = self.entries.len() as u32;
        let next = self.first.insert(new.key, entry).unwrap_or(NONE);
        let Signature { spent, progress, .. } = new;
        self.entries.push(Entry { spent, id, progress, speed, next, is_outdone: false });
        let (mut before, mut at) = (entry as usize, next);
        while let Some(&old) = self.entries.get(at as usize) {
            let is_different = (old.spent, old.progress) != (spent, progress);
            if spent.is_within(old.spent)
                && speed >= old.speed
                && ledger.covers(progress, old.progress)
            {
                self.entries[at as usize].is_outdone = is_different;
                self.entries[before].next = old.next;
            } else {
                before = at as usize;
            }
            at = old.next;
        }
        entry
    }

    /// Whether a better state has come since, so that this one need not be expanded.
    pub fn is_outdone(&self, entry: u32) -> bool {
        self.entries[entry as usize].is_outdone
    }

    pub fn bytes(&self) -> usize {
        // A table that grows holds its old half too for a moment.
        26 * self.first.capacity() + size_of::<Entry>() * self.entries.capacity()
    }
}
