//! What moves remember from tick to tick.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use crate::Vec2;

/// The bytes that the built-in moves divide among themselves. Stored data opens with more, too.
pub(super) const SLOT_BYTES: usize = 27;
/// The first of those bytes are timers.
const TIMER_BYTES: usize = 16;

/// The timers and counters that moves share. Timers are the ticks left, and count down by
/// themselves at the start of each tick unless they say otherwise. What only a game's own move
/// needs goes in [`Character::data`](super::Character::data).
///
/// ```
#[doc = scene!()]
/// controller.tick(&mut world, &mut hero, Buttons::UP | Buttons::DASH);
/// assert_eq!(hero.memory().dashes_used, 1);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// Scratch space for the current state, such as a dash's direction. It is zeroed when a state
    /// is entered.
    pub scratch: Vec2,
    /// Coyote time: a ground jump is still allowed after leaving the ground.
    pub coyote: u16,
    /// Jump buffer: a press of `jump` is remembered until a jump becomes possible.
    pub jump_buffer: u16,
    /// No jump is possible.
    pub(crate) jump_cooldown: u16,
    /// The jump keeps up its speed. The jump counts this down.
    pub jump_hold: u16,
    /// Wall speed retention: the speed lost by hitting a wall is restored if the way clears.
    pub(crate) wall_memory: u16,
    /// Left and right do nothing, and nor does friction.
    pub steering_lock: u16,
    /// Invulnerability: the character cannot be hurt.
    pub grace: u16,
    /// The number of dashes used since the last refill.
    pub dashes_used: u8,
    /// Whether air control is off for the current jump or launch.
    pub(crate) unsteered: bool,
    /// The upward speed that a held jump keeps up.
    pub(crate) hold_speed: f32,
    /// The upward speed that letting go of `jump` leaves.
    pub(crate) cut_speed: f32,
    /// The speed that `wall_memory` gives back.
    pub(crate) lost_speed: f32,
    /// The pixels run since the latest footstep.
    pub(crate) stride: f32,
    /// The upward speed of the support that it left. The flight's own speeds count from this.
    pub(crate) lift: f32,
    /// The sideways speed that is forced on it for `forced` ticks, of which the last `recovery` hand
    /// steering back.
    pub(crate) forced_speed: f32,
    pub(crate) forced: u16,
    pub(crate) recovery: u16,
    pub(crate) hold: Hold,
    #[serde(with = "super::stored::slots")]
    pub(super) slots: [u8; SLOT_BYTES],
}

/// What holds a character, other than the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Hold {
    #[default]
    Nothing,
    Left,
    Right,
    Ladder,
    Water,
}

impl Hold {
    /// The side of the wall or ledge that it is: 1, -1, or 0 if it is neither.
    #[inline]
    pub fn side(self) -> f64 {
        f64::from(i8::from(self == Self::Right) - i8::from(self == Self::Left))
    }

    /// Whether it is held by hand, so that no wind moves the body.
    #[inline]
    pub fn is_firm(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Ladder)
    }

    pub fn on_side(side: f64) -> Self {
        if side > 0.0 {
            Self::Right
        } else if side < 0.0 {
            Self::Left
        } else {
            Self::Nothing
        }
    }
}

/// A number that one built-in move keeps. Its place is part of the stored layout, so it never
/// moves. One in the first [`TIMER_BYTES`] is a `u16` timer.
#[derive(Clone, Copy)]
pub(crate) struct Slot<T>(usize, PhantomData<T>);

impl<T> Slot<T> {
    pub const fn at(byte: usize) -> Self {
        assert!(byte + size_of::<T>() <= SLOT_BYTES);
        Self(byte, PhantomData)
    }

    /// A bit for each byte that it takes.
    pub fn bytes(self) -> u64 {
        ((1 << size_of::<T>()) - 1) << self.0
    }
}

/// What a slot can hold.
pub(crate) trait Number: Copy {
    fn read(bytes: &[u8]) -> Self;
    fn write(self, bytes: &mut [u8]);
}

macro_rules! numbers {
    ($($type:ty),+) => {$(
        impl Number for $type {
            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(std::array::from_fn(|at| bytes[at]))
            }

            #[inline]
            fn write(self, bytes: &mut [u8]) {
                bytes[..size_of::<Self>()].copy_from_slice(&self.to_le_bytes());
            }
        }
    )+};
}

numbers!(u8, i8, u16, f32);

impl Memory {
    #[inline]
    pub(crate) fn get<T: Number>(&self, slot: Slot<T>) -> T {
        T::read(&self.slots[slot.0..])
    }

    #[inline]
    pub(crate) fn set<T: Number>(&mut self, slot: Slot<T>, value: T) {
        value.write(&mut self.slots[slot.0..]);
    }

    #[inline]
    pub(crate) fn count_down(&mut self) {
        let Self { coyote, jump_buffer, jump_cooldown, wall_memory, steering_lock, grace, .. } =
            self;
        for timer in [coyote, jump_buffer, jump_cooldown, wall_memory, steering_lock, grace] {
            *timer = timer.saturating_sub(1);
        }
        for timer in self.slots[..TIMER_BYTES].chunks_exact_mut(2) {
            u16::read(timer).saturating_sub(1).write(timer);
        }
    }

    /// Forgets whatever the latest jump still does to the speed and to steering.
    pub fn end_jump(&mut self) {
        (self.jump_hold, self.forced, self.lift, self.unsteered) = (0, 0, 0.0, false);
    }
}
