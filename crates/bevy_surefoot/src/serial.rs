//! The order of spawning, which neither entity ids nor queries keep.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::*;

/// Each new one is greater than all before it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Serial(u64);

impl Default for Serial {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
