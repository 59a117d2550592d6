//! What a world remembers of play, in a form that a search can compare.

use super::wiring::Device;
use super::{Handle, World};
use crate::Tag;
use crate::hash::{hash_of, hash_of_numbers};

/// One way in which play has changed a world, such as a signal that is on. The route checker uses
/// facts to tell states of a world apart. The clock and the positions of crates are left out.
///
/// ```
#[doc = scene!()]
/// world.set_keys("gold", 2)?;
/// let mut facts = Vec::new();
/// world.visit_facts(10, |fact| facts.push(fact));
/// assert_eq!(facts, [Fact::Keys(Tag::new("gold")?, 2)]);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Fact {
    /// A signal is on until something turns it off. What a plate sends is its mechanism's fact.
    Signal(Tag),
    /// There are this many keys of a name.
    Keys(Tag, u32),
    /// An object's mechanism has been set off.
    Mechanism {
        /// The object.
        object: Handle,
        /// Whether it is on, spent or triggered, as bits.
        flags: u8,
        /// A hash of its timers, or 0 if none runs.
        timers: u64,
    },
    /// An object has been switched off or added, or a tile changed. This is a hash of that.
    Edit(u64),
}

impl World {
    /// Visits every [`Fact`] of the world. Timers are counted in steps of `ticks`.
    #[doc(hidden)]
    pub fn visit_facts(&self, ticks: u64, mut visit: impl FnMut(Fact)) {
        self.state.devices().filter_map(|it| self.fact_of(it, ticks.max(1))).for_each(&mut visit);
        for (name, it) in self.state.names() {
            it.latched.then_some(Fact::Signal(name)).into_iter().for_each(&mut visit);
            (it.keys > 0).then_some(Fact::Keys(name, it.keys)).into_iter().for_each(&mut visit);
        }
        let Some(edits) = &self.state.edits else { return };
        let disabled = edits.disabled.iter().map(hash_of);
        let tiles = edits.tiles.iter().map(|it| hash_of(&it));
        let added =
            (edits.added_ever > 0).then(|| hash_of(&(edits.added_ever, edits.added.len() as u32)));
        disabled.chain(tiles).chain(added).map(Fact::Edit).for_each(visit);
    }

    fn fact_of(&self, (object, it): (Handle, Device), ticks: u64) -> Option<Fact> {
        let mechanism = self.object(object)?.mechanism.as_deref()?;
        let step = |time: u64| time / ticks + 1;
        let age = |since: Option<u64>| since.map_or(0, |it| step(self.tick().saturating_sub(it)));
        let is_over = it.absent && mechanism.returns_after.is_none()
            || mechanism.gone_after().is_none() && it.travel > 0;
        let travel = self.timetable_phase(object, it.travel);
        let times = [
            if is_over { 0 } else { age(it.triggered) },
            age(it.touched),
            if travel == 0 { 0 } else { step(travel) },
        ];
        let flags =
            u8::from(it.on) | u8::from(it.spent) << 1 | u8::from(it.triggered.is_some()) << 2;
        let timers = if times == [0; 3] { 0 } else { hash_of_numbers(&[], &times) };
        (flags != 0 || timers != 0).then_some(Fact::Mechanism { object, flags, timers })
    }

    /// The ticks of travel, less whole rounds of its path.
    fn timetable_phase(&self, handle: Handle, travel: u64) -> u64 {
        let period = self.object(handle).and_then(|it| it.motion.periods().next());
        travel.checked_rem(period.map_or(0, |it| self.state.ticks(it))).unwrap_or(travel)
    }
}
