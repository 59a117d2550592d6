//! Every number that decides the feel, in pixels, seconds and degrees.

mod abilities;
mod air;
mod climbing;
mod controls;
mod ground;
mod key;
mod prepared;
mod presets;
mod sets;
mod stored;

pub use abilities::Abilities;
pub use air::{Air, Dash, Glide, Gravity, Hurt, Jump, Swim};
pub use climbing::{Ladder, Ledge, Probes, Wall, WallJump};
pub use controls::Controls;
pub use ground::{BodyShape, Momentum, Platform, Roll, Run, Slope, Surfaces, Units};
pub use key::{Key, Kind, Unit, Value};
pub(crate) use prepared::Prepared;
pub use sets::MovementSet;

use crate::error::check_range;
use crate::{Error, Tag, Vec2};

const NO_SLIVER: &str = "must have sides of 0 or of at least 0.25 px";

macro_rules! tuning {
    ($($group:ident: $Group:ident,)+) => {
        /// How a character moves. Start from a preset and change fields, or keys by name.
        ///
        /// ```
        /// use surefoot::{Abilities, Tuning};
        ///
        /// let mut tuning = Tuning::plain();
        /// tuning.abilities |= Abilities::DASH;
        /// tuning.jump.height = 64.0;
        /// tuning.set("run.speed", 150)?;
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
            /// The measuring stick: it starts and stops at once, and can only run and jump.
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
        }
    };
}

tuning! {
    units: Units,
    body: BodyShape,
    run: Run,
    gravity: Gravity,
    jump: Jump,
    air: Air,
    slope: Slope,
    momentum: Momentum,
    roll: Roll,
    dash: Dash,
    wall: Wall,
    wall_jump: WallJump,
    ledge: Ledge,
    glide: Glide,
    ladder: Ladder,
    swim: Swim,
    platform: Platform,
    hurt: Hurt,
    probe: Probes,
    surfaces: Surfaces,
    controls: Controls,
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
        let Self { jump, slope, probe, dash, body, surfaces, .. } = self;
        check_tags("surfaces.not_ground", &surfaces.not_ground)?;
        check_tags("surfaces.not_wall", &surfaces.not_wall)?;
        check_tags("surfaces.passable", &surfaces.passable)?;
        let sets_gravity = jump.time_to_apex > 0.0 || jump.distance > 0.0;
        let sliver = |size: Vec2| [size.x, size.y].iter().any(|&side| side > 0.0 && side < 0.25);
        let rules = [
            (
                jump.time_to_apex > 0.0 && jump.distance > 0.0,
                "jump.distance",
                "and jump.time_to_apex both set gravity: make one of them 0",
            ),
            (
                sets_gravity && jump.height == 0.0,
                "jump.height",
                "must be above 0 for the jump to set gravity",
            ),
            (
                jump.time_to_apex > 0.0 && jump.time_to_apex <= jump.hold_time,
                "jump.time_to_apex",
                "must be longer than jump.hold_time",
            ),
            (
                jump.distance > 0.0
                    && (self.air_speed() == 0.0
                        || jump.distance <= self.air_speed() * jump.hold_time),
                "jump.distance",
                "cannot be met: it needs a speed in the air, and must be more than that covers in jump.hold_time",
            ),
            (
                slope.stop_angle > 0.0 && slope.stop_angle <= slope.slow_angle,
                "slope.stop_angle",
                "must be 0 or above slope.slow_angle",
            ),
            (probe.wall_heights.len() > 16, "probe.wall_heights", "may hold at most 16 heights"),
            (
                usize::from(probe.wall_hits) > probe.wall_heights.len(),
                "probe.wall_hits",
                "must not be more than there are probe.wall_heights",
            ),
            (
                dash.curve.len() > 256
                    || dash.curve.windows(2).any(|pair| pair[1].x <= pair[0].x)
                    || dash.curve.iter().any(|point| point.x > 1.0),
                "dash.curve",
                "must have at most 256 points, with times that rise from 0 to at most 1",
            ),
            (sliver(body.crouch), "body.crouch", NO_SLIVER),
            (sliver(body.ledge), "body.ledge", NO_SLIVER),
            (sliver(body.wall), "body.wall", NO_SLIVER),
            (sliver(body.roll), "body.roll", NO_SLIVER),
        ];
        rules
            .iter()
            .find(|rule| rule.0)
            .map_or(Ok(()), |&(_, key, problem)| Err(Error::invalid(key, problem)))
    }

    pub(crate) fn air_speed(&self) -> f64 {
        self.run.speed * self.air.speed_factor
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
