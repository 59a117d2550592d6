//! Signals and keys, which a game reads and sets, and what mechanisms have just done.

use smallvec::SmallVec;

use super::wiring::Device;
use super::{Handle, Source, World};
use crate::{Error, Tag};

/// Something that a mechanism did.
///
/// ```
#[doc = scene!()]
/// let lever = Object::new(Role::Zone, Shape::rect((16.0, 16.0), (32.0, 32.0)));
/// let gate = Tag::new("gate")?;
/// world.add(lever.with_mechanism(|it| it.sends = vec![gate]))?;
///
/// controller.tick(&mut world, &mut hero, Buttons::RIGHT);
/// assert_eq!(world.changes(), [Change::SignalOn(gate)]);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// A signal came on.
    SignalOn(Tag),
    /// A signal went off.
    SignalOff(Tag),
    /// A key of this name was picked up.
    KeyTaken(Tag, Source),
    /// A key of this name was spent on a lock.
    Unlocked(Tag, Source),
    /// A block was stood on, and will crumble, fall or move.
    Triggered(Source),
    /// An object is no longer there.
    Vanished(Source),
    /// An object is there again, or for the first time.
    Appeared(Source),
}

impl Change {
    /// Its name in traces, such as `unlocked`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::SignalOn(_) => "signal_on",
            Self::SignalOff(_) => "signal_off",
            Self::KeyTaken(..) => "key_taken",
            Self::Unlocked(..) => "unlocked",
            Self::Triggered(_) => "triggered",
            Self::Vanished(_) => "vanished",
            Self::Appeared(_) => "appeared",
        }
    }
}

impl World {
    /// What mechanisms have done since the latest tick began.
    /// [`Controller::tick`](crate::Controller::tick) also adds these to its report's events.
    pub fn changes(&self) -> &[Change] {
        &self.wiring.changes
    }

    /// Whether a signal is on. One that nothing has sent is off.
    pub fn signal(&self, name: impl AsRef<str>) -> bool {
        Tag::new(name.as_ref()).is_ok_and(|name| self.is_on(name))
    }

    /// Turns a signal on or off. Objects that listen to it react in the next tick, and a respawn
    /// does not undo the change. A plate that is pressed keeps its signal on regardless.
    ///
    /// ```
    #[doc = scene!()]
    /// world.set_signal("boss_beaten", true)?;
    /// assert!(world.signal("boss_beaten"));
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the name is longer than a [`Tag`].
    pub fn set_signal(&mut self, name: impl AsRef<str>, on: bool) -> Result<(), Error> {
        self.latch(Tag::new(name.as_ref())?, on, false);
        Ok(())
    }

    /// Each signal that an object sends or listens to, or that the game has turned on, by name.
    pub fn signals(&self) -> impl Iterator<Item = (Tag, bool)> {
        let own = self.state.names().filter(|it| it.1.latched).map(|it| it.0);
        let all: std::collections::BTreeSet<Tag> =
            self.wiring.wires.keys().copied().chain(own).collect();
        all.into_iter().map(|name| (name, self.is_on(name)))
    }

    /// How many keys of a name have been taken and not spent. All characters share them.
    pub fn keys(&self, name: impl AsRef<str>) -> u32 {
        Tag::new(name.as_ref()).map_or(0, |name| self.state.named(name).keys)
    }

    /// Sets that number.
    ///
    /// # Errors
    ///
    /// If the name is longer than a [`Tag`].
    pub fn set_keys(&mut self, name: impl AsRef<str>, count: u32) -> Result<(), Error> {
        self.write_named(Tag::new(name.as_ref())?, |it| it.keys = count);
        Ok(())
    }

    /// Each name of which there are keys, with their number.
    pub fn all_keys(&self) -> impl Iterator<Item = (Tag, u32)> {
        self.state.names().map(|(name, it)| (name, it.keys)).filter(|it| it.1 > 0)
    }

    /// Whether a sender is on: a plate is pressed, or a switch's signals are on.
    pub fn is_sending(&self, handle: Handle) -> bool {
        self.object(handle).and_then(|it| it.mechanism.as_deref()).is_some_and(|it| {
            match it.sends_for.is_some() || it.sends_together {
                true => self.state.device(handle).on,
                false => !it.sends.is_empty() && self.are_on(&it.sends),
            }
        })
    }

    /// The seconds since a crumbling, falling or waiting block was first stood on, or a crystal was
    /// taken. It is `None` before that, and again once the object is back.
    pub fn triggered_for(&self, handle: Handle) -> Option<f64> {
        let ticks = self.tick().saturating_sub(self.state.device(handle).triggered?);
        Some(ticks as f64 / f64::from(self.state.tick_rate.max(1)))
    }

    /// Whether a timer is running or a lift is on its way, so that waiting would change the world.
    /// Objects on a fixed cycle do not count.
    pub fn are_mechanisms_busy(&self) -> bool {
        self.wiring.due.iter().any(|&(_, handle)| {
            let Device { touched, triggered, travel, .. } = self.state.device(handle);
            let has_clock = self
                .entry(handle)
                .object
                .mechanism
                .as_ref()
                .is_some_and(|it| it.on_off_times.is_some());
            touched.or(triggered).is_some() || travel > 0 || !has_clock
        })
    }

    pub(crate) fn is_on(&self, signal: Tag) -> bool {
        self.state.named(signal).latched
            || self.wiring.wires.get(&signal).is_some_and(|it| it.is_on())
    }

    pub(crate) fn are_on(&self, signals: &[Tag]) -> bool {
        signals.iter().all(|&signal| self.is_on(signal))
    }

    /// Sets a signal until it is set again or, if `undoable`, until a respawn.
    pub(crate) fn latch(&mut self, signal: Tag, on: bool, undoable: bool) {
        self.watching(&[signal], |world| {
            world.write_named(signal, |it| {
                let before = it.undo.unwrap_or(it.latched);
                (it.latched, it.undo) = (on, (undoable && before != on).then_some(before));
            });
        });
    }

    /// Makes a change, and tells the listeners of those of `signals` that it flips.
    pub(crate) fn watching(&mut self, signals: &[Tag], change: impl FnOnce(&mut Self)) {
        let before: SmallVec<[bool; 8]> = signals.iter().map(|&it| self.is_on(it)).collect();
        change(self);
        for (&signal, was) in signals.iter().zip(before) {
            if self.is_on(signal) != was {
                let flip = if was { Change::SignalOff } else { Change::SignalOn };
                self.wiring.changes.push(flip(signal));
                let wire = self.wiring.wires.get(&signal);
                let listeners: SmallVec<[Handle; 16]> =
                    wire.iter().flat_map(|it| &it.listeners).copied().collect();
                listeners.into_iter().for_each(|listener| self.look_soon(listener));
            }
        }
    }

    pub(crate) fn look_soon(&mut self, handle: Handle) {
        let tick = self.tick();
        self.write_device(handle, |it| it.wake_by(tick));
    }
}
