//! The hashes that stand for states.

use std::hash::{Hash, Hasher};

use surefoot::Vec2;

/// A hash with the same bits on every platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub u64);

impl Key {
    pub fn of(value: impl Hash) -> Self {
        Self::default().and_all(value)
    }

    #[must_use]
    pub fn and_all(mut self, value: impl Hash) -> Self {
        value.hash(&mut self);
        self
    }

    #[inline]
    #[must_use]
    pub fn and(self, value: impl Into<i64>) -> Self {
        let mixed =
            (self.0 ^ value.into() as u64).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ (mixed >> 29))
    }

    #[inline]
    #[must_use]
    pub fn and_cell(self, point: Vec2, size: f64) -> Self {
        // Floors lie at round numbers, which must not be where cells meet.
        self.and(band(point.x / size + 0.13)).and(band(point.y / size + 0.13))
    }
}

/// The nearest whole number.
#[inline]
pub(crate) fn band(value: f64) -> i64 {
    (value + 0.5_f64.copysign(value)) as i64
}

impl Hasher for Key {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        // Numbers are as wide as they need to be, and so the same for any size of pointer.
        let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        *self = bytes[..used].iter().fold(self.and(-1), |key, &byte| key.and(byte));
    }
}
