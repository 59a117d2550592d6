//! Every number that decides the feel, in pixels, seconds and degrees.

mod presets;
mod sets;
mod stored;

use std::any::Any;
use std::sync::Arc;

pub use sets::MovementSet;

use crate::error::check_range;
pub use crate::keys::{
    Abilities, Air, BodyShape, Controls, Gravity, Jump, Key, Kind, Momentum, Platform, Probes, Run,
    Slope, Surfaces, Unit, Units, Value,
};
pub use crate::step::Group;
use crate::step::{Prepared, Shared};
use crate::{Error, Tag};

macro_rules! tuning {
    ($($group:ident $(: $Group:ident)?,)+) => {
        $($(
            pub use crate::moves::$group::$Group;

            impl Group for $Group {
                #[inline]
                fn of(prepared: &Prepared) -> &Self {
                    let tuning = prepared.tuning.downcast_ref::<Tuning>();
                    &tuning.expect("only a tuning is ever prepared").$group
                }
            }
        )?)+

        tuning! {
            @all units: Units, body: BodyShape, run: Run, gravity: Gravity, jump: Jump, air: Air,
                slope: Slope, momentum: Momentum, $($($group: $Group,)?)+ platform: Platform,
                probe: Probes, surfaces: Surfaces, controls: Controls,
        }
    };
    (@all $($group:ident: $Group:ident,)+) => {
        /// How a character moves. Start from a preset and change fields, or keys by name.
        ///
        /// ```
        /// use surefoot::{Abilities, Tuning};
        ///
        /// let mut tuning = Tuning::plain();
        /// tuning.abilities |= Abilities::DASH;
        /// tuning.jump.height = 64.0;
        /// tuning.set("run.speed", 150)?;
        /// assert_eq!(tuning.run.speed, 150.0);
        /// # Ok::<(), surefoot::Error>(())
        /// ```
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Tuning {
            /// Which moves are on.
            pub abilities: Abilities,
            $(#[doc = concat!("The keys of `[", stringify!($group), "]`.")] pub $group: $Group,)+
            /// Values that apply only some of the time.
            pub sets: Vec<MovementSet>,
        }

        impl Tuning {
            /// The simplest preset, and a baseline for tests: the character starts and stops at
            /// once, and can only run and jump.
            pub fn plain() -> Self {
                Self { abilities: Abilities::MOVE | Abilities::JUMP, $($group: $Group::plain(),)+ sets: Vec::new() }
            }

            /// Every key, group by group.
            pub fn keys() -> impl Iterator<Item = &'static Key> {
                [Abilities::KEYS, $($Group::KEYS),+].into_iter().flatten()
            }

            /// The name of each group of keys, and what it is for.
            pub fn groups() -> impl Iterator<Item = (&'static str, &'static str)> {
                [Abilities::ABOUT, $($Group::ABOUT),+].into_iter().map(|(name, about)| (name, about.trim()))
            }

            fn parts(&self) -> impl Iterator<Item = &dyn Any> {
                [&self.abilities as &dyn Any, $(&self.$group),+].into_iter()
            }

            fn parts_mut(&mut self) -> impl Iterator<Item = &mut dyn Any> {
                [&mut self.abilities as &mut dyn Any, $(&mut self.$group),+].into_iter()
            }

            fn check_groups(&self) -> Result<(), Error> {
                $(self.$group.check()?;)+
                Ok(())
            }
        }
    };
}

crate::moves::with_moves!(tuning);

impl Key {
    /// Its value in `tuning`.
    pub fn get(&self, tuning: &Tuning) -> Value {
        tuning.parts().find_map(self.read).expect("a tuning has the group of every key")
    }

    fn set(&self, tuning: &mut Tuning, value: &Value) -> Result<(), Error> {
        self.check(value)?;
        let written = tuning.parts_mut().find_map(|group| (self.write)(group, value));
        written.ok_or_else(|| self.refusal(value))
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::agile()
    }
}

impl Tuning {
    /// The description of the key `name`, such as `jump.height`.
    ///
    /// # Errors
    ///
    /// If there is none. The error suggests the nearest name.
    pub fn key(name: &str) -> Result<&'static Key, Error> {
        Self::keys()
            .find(|key| key.name == name)
            .ok_or_else(|| Error::unknown("key", name, Self::keys().map(|key| key.name)))
    }

    /// The value of the key `name`.
    ///
    /// # Errors
    ///
    /// If there is no such key.
    pub fn get(&self, name: &str) -> Result<Value, Error> {
        Ok(Self::key(name)?.get(self))
    }

    /// Changes the key `name`, if the value is of its kind and in its range.
    ///
    /// # Errors
    ///
    /// If it is not, or there is no such key.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        Self::key(name)?.set(self, &value.into())
    }

    /// The same feel at another size: every length, speed and acceleration times `factor`.
    ///
    /// ```
    /// # use surefoot::*;
    /// let for_32_px_tiles = Tuning::plain().scaled(2.0)?;
    /// assert_eq!(for_32_px_tiles.run.speed, 240.0);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `factor` is not from 0.001 to 1000, or takes a key out of its range.
    pub fn scaled(&self, factor: f64) -> Result<Self, Error> {
        check_range("the scale", factor, 0.001, 1000.0)?;
        let mut scaled = self.clone();
        for key in Self::keys().filter(|key| key.unit.scales()) {
            key.set(&mut scaled, &key.get(self).scaled(factor)).map_err(|error| {
                Error::invalid(
                    format!("the scale {factor}"),
                    format!("takes the tuning out of range: {error}"),
                )
            })?;
        }
        for (name, value) in scaled.sets.iter_mut().flat_map(|set| &mut set.values) {
            if Self::key(name)?.unit.scales() {
                *value = value.scaled(factor);
            }
        }
        Ok(scaled)
    }

    /// Checks every key and set. [`Controller::new`](crate::Controller::new) does this too.
    ///
    /// # Errors
    ///
    /// Names the first key that is out of range or at odds with another.
    pub fn validate(&self) -> Result<(), Error> {
        Self::keys().try_for_each(|key| key.check(&key.get(self)))?;
        self.check_together()?;
        self.check_sets()
    }

    /// Checks the keys that depend on each other.
    fn check_together(&self) -> Result<(), Error> {
        let Self { jump, surfaces, .. } = self;
        check_tags("surfaces.not_ground", &surfaces.not_ground)?;
        check_tags("surfaces.not_wall", &surfaces.not_wall)?;
        check_tags("surfaces.passable", &surfaces.passable)?;
        self.check_groups()?;
        if !Abilities::all().contains(self.abilities) {
            return Err(Error::invalid(
                "abilities",
                "cannot hold a game's own: unlock those on the character",
            ));
        }
        let speed = self.run.speed * self.air.speed_factor;
        if jump.distance > 0.0 && (speed == 0.0 || jump.distance <= speed * jump.hold_time) {
            let problem = "cannot be met: it needs a speed in the air, and must be more than that covers in jump.hold_time";
            return Err(Error::invalid("jump.distance", problem));
        }
        Ok(())
    }

    /// What a step needs of it.
    pub(crate) fn prepared(self: &Arc<Self>, tick_rate: u32) -> Prepared {
        let all = Self::clone(self);
        let shared = Shared {
            abilities: all.abilities,
            body: all.body,
            run: all.run,
            jump: all.jump,
            gravity: all.gravity,
            air: all.air,
            slope: all.slope,
            momentum: all.momentum,
            platform: all.platform,
            probe: all.probe,
            surfaces: all.surfaces,
            controls: all.controls,
            hang_offset: self.ledge.hang_offset,
            climb_offset: self.ledge.climb_offset,
            wall_tilt: self.wall.max_tilt,
        };
        Prepared::new(shared, self.clone(), tick_rate)
    }
}

/// Refuses a word that no surface's tag could ever match.
fn check_tags(key: &str, tags: &[String]) -> Result<(), Error> {
    tags.iter().find(|tag| tag.is_empty() || tag.len() > Tag::MAX_LENGTH).map_or(Ok(()), |tag| {
        let problem =
            format!("must hold tags of 1 to {} bytes, but has {tag:.80?}", Tag::MAX_LENGTH);
        Err(Error::invalid(key, problem))
    })
}
