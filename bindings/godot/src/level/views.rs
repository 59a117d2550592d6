//! Collision layers and masks as the core's physics layers.
//!
//! A character of the core is on one of 16 layers. Each pair of a mask and a layer that characters
//! use, a *view*, gets one of those, and each object is put on all the views that see it.

use serde::{Deserialize, Serialize};
use surefoot_game::{Error, Layers, Result};

/// The layer that no character is on. It holds what nobody sees, with Godot's first layer for crates
/// to rest on.
pub const SPARE: u8 = Layers::COUNT - 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub mask: u32,
    pub layer: u32,
}

/// Who meets an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// Those whose mask has one of these layers.
    Solid(u32),
    /// The same, for what must not collide with all that is spare.
    Crate(u32),
    /// Those whose layer is in this mask.
    Zone(u32),
    /// Painted zones have no mask.
    Everyone,
}

impl Filter {
    pub fn admits(self, view: View) -> bool {
        match self {
            Self::Solid(layer) | Self::Crate(layer) => layer & view.mask != 0,
            Self::Zone(mask) => mask & view.layer != 0,
            Self::Everyone => true,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Views(Vec<View>);

impl Views {
    pub fn get(&self, number: u8) -> Option<View> {
        self.0.get(usize::from(number)).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u8, View)> + '_ {
        (0..SPARE).zip(self.0.iter().copied())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn find(&self, view: View) -> Option<u8> {
        self.iter().find(|it| it.1 == view).map(|it| it.0)
    }

    /// The core's layer for a view, which is added if it is new.
    pub fn number(&mut self, view: View) -> Result<u8> {
        if self.find(view).is_none() && self.0.len() < usize::from(SPARE) {
            self.0.push(view);
        }
        self.find(view).ok_or_else(|| {
            Error::new(format!(
                "a level's characters can use {SPARE} different pairs of collision_mask and collision_layer"
            ))
        })
    }

    /// Whether each of `earlier` has the same number here.
    pub fn extends(&self, earlier: &Self) -> bool {
        self.0.starts_with(&earlier.0)
    }

    pub fn layers(&self, filter: Filter) -> Layers {
        let seen = || self.iter().filter(|it| filter.admits(it.1)).map(|it| it.0);
        let is_spare =
            seen().next().is_none() || matches!(filter, Filter::Solid(layer) if layer & 1 != 0);
        Layers::of(seen().chain(is_spare.then_some(SPARE)))
    }
}
