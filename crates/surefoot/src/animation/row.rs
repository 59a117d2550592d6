//! A clip and the conditions under which it plays.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::check_range;

/// Plays a clip while all of its conditions hold. A condition that is left out always holds.
/// Speeds are the character's own, in px/s, as it sees them: a platform's do not count.
///
/// Through serde it goes by the names of its fields, so it needs a format such as TOML or JSON.
///
/// ```
/// use surefoot::animation::{Play, Row};
///
/// let landing = Row::new("land").in_states(["land"]).with(|row| row.play = Play::Once);
/// assert_eq!(landing.states, ["land"]);
/// assert_eq!(landing.grounded, None); // not set, so it matches on the ground and in the air
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Row {
    /// The clip's name, in any letter case.
    pub clip: String,
    /// A clip to play instead while facing left. Neither is then mirrored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: Option<String>,
    /// Which way the clip's art faces, when there is no [`left`](Self::left) clip.
    #[serde(default, skip_serializing_if = "is_default")]
    pub faces: Faces,
    /// What happens at the clip's end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub play: Play,
    /// Multiplies the speed of playing.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub rate: f64,
    /// A value, such as the character's speed, that also multiplies the playback speed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rate_from: RateFrom,
    /// The character is in one of these states.
    #[serde(default, skip_serializing_if = "is_default")]
    pub states: Vec<String>,
    /// One of these movement sets is active. With no set active, the name `ground` or `air`
    /// matches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sets: Vec<String>,
    /// It stands on something.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grounded: Option<bool>,
    /// It walks into a wall or a crate.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pushing: Option<bool>,
    /// It moves along the ground against the direction held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skidding: Option<bool>,
    /// Its speed sideways or along the ground, either way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub speed_x: Between,
    /// `speed_x` divided by `run.speed`: 1 at full running speed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub share_x: Between,
    /// Its velocity upward; 0 on the ground.
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity_y: Between,
    /// How far left or right is held, from 0 to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub input_x: Between,
    /// How far up is held, from -1 to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub input_y: Between,
    /// All of these buttons are held, such as `grab`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: Vec<String>,
    /// The game has set all of these flags, and none of those with `!` in front.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flags: Vec<String>,
    /// For people to read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn one() -> f64 {
    1.0
}

fn is_one(value: &f64) -> bool {
    *value == 1.0
}

impl Row {
    /// A row that always holds, and loops `clip`.
    pub fn new(clip: impl Into<String>) -> Self {
        Self {
            clip: clip.into(),
            left: None,
            faces: Faces::Right,
            play: Play::Loop,
            rate: 1.0,
            rate_from: RateFrom::Nothing,
            states: Vec::new(),
            sets: Vec::new(),
            grounded: None,
            pushing: None,
            skidding: None,
            speed_x: Between::ANY,
            share_x: Between::ANY,
            velocity_y: Between::ANY,
            input_x: Between::ANY,
            input_y: Between::ANY,
            held: Vec::new(),
            flags: Vec::new(),
            notes: String::new(),
        }
    }

    /// Sets [`Self::states`].
    #[must_use]
    pub fn in_states<S: Into<String>>(self, states: impl IntoIterator<Item = S>) -> Self {
        Self { states: states.into_iter().map(Into::into).collect(), ..self }
    }

    /// Changes any other fields: `Row::new("fall").with(|row| row.grounded = Some(false))`.
    #[must_use]
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Refuses numbers that are out of range, and a range that nothing can be in.
    ///
    /// # Errors
    ///
    /// Names the field at fault.
    pub fn validate(&self) -> Result<(), Error> {
        check_range("`rate`", self.rate, -1000.0, 1000.0)?;
        self.speed_x.validate("speed_x", 0.0, f64::MAX)?;
        self.share_x.validate("share_x", 0.0, f64::MAX)?;
        self.velocity_y.validate("velocity_y", f64::MIN, f64::MAX)?;
        self.input_x.validate("input_x", 0.0, 1.0)?;
        self.input_y.validate("input_y", -1.0, 1.0)
    }
}

/// A range that includes its ends. Either end may be left open.
///
/// ```
/// use surefoot::animation::{Between, Row};
///
/// let stroll = Row::new("walk").with(|row| row.speed_x = Between::new(1.0, 60.0));
/// assert_eq!((stroll.speed_x.min, stroll.speed_x.max), (Some(1.0), Some(60.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a range, such as { min = 1, max = 60 }")]
pub struct Between {
    /// The least.
    pub min: Option<f64>,
    /// The most.
    pub max: Option<f64>,
}

impl Between {
    /// Every value.
    const ANY: Self = Self { min: None, max: None };

    /// From `min` to `max`.
    pub const fn new(min: f64, max: f64) -> Self {
        Self { min: Some(min), max: Some(max) }
    }

    /// `min` or more.
    pub const fn at_least(min: f64) -> Self {
        Self { min: Some(min), max: None }
    }

    /// `max` or less.
    pub const fn at_most(max: f64) -> Self {
        Self { min: None, max: Some(max) }
    }

    pub(super) fn contains(self, value: f64) -> bool {
        self.min.is_none_or(|min| value >= min) && self.max.is_none_or(|max| value <= max)
    }

    fn validate(self, key: &str, lowest: f64, highest: f64) -> Result<(), Error> {
        let (min, max) = (self.min.unwrap_or(f64::MIN), self.max.unwrap_or(f64::MAX));
        let problem = if !min.is_finite() || !max.is_finite() {
            "must have finite ends: leave one out to keep it open".to_owned()
        } else if min > max {
            format!("can never hold: its min {min} is above its max {max}")
        } else if max < lowest {
            format!("can never hold: it is never below {lowest}")
        } else if min > highest {
            format!("can never hold: it is never above {highest}")
        } else {
            return Ok(());
        };
        Err(Error::invalid(format!("`{key}`"), problem))
    }
}

/// Which way a clip is drawn, and so when it must be mirrored.
///
/// ```
/// use surefoot::animation::{Faces, Row};
///
/// let seen_from_behind = Row::new("climb").with(|row| row.faces = Faces::Front);
/// assert_eq!(seen_from_behind.faces, Faces::Front);
/// assert_eq!(Row::new("run").faces, Faces::Right); // the default
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Faces {
    /// Mirrored while the character faces left.
    #[default]
    Right,
    /// Mirrored while the character faces right.
    Left,
    /// Never mirrored.
    Front,
}

/// What happens at the end of a clip.
///
/// ```
/// use surefoot::animation::{Play, Row};
///
/// let stays_down = Row::new("duck").with(|row| row.play = Play::Hold);
/// assert_eq!(stays_down.play, Play::Hold);
/// assert_eq!(Row::new("run").play, Play::Loop); // the default
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Play {
    /// It starts again.
    #[default]
    Loop,
    /// It stays on its last frame.
    Hold,
    /// As `Hold`, but once begun it plays to its end even if its conditions stop holding. Only a
    /// later row cuts it short.
    Once,
}

/// The value that multiplies a clip's playback speed, as when a run cycle keeps pace with the feet.
///
/// ```
/// use surefoot::animation::{RateFrom, Row};
///
/// let keeps_pace = Row::new("run").with(|row| row.rate_from = RateFrom::ShareX);
/// assert_eq!(keeps_pace.rate_from, RateFrom::ShareX);
/// assert_eq!(Row::new("idle").rate_from, RateFrom::Nothing); // the default
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RateFrom {
    /// Only [`Row::rate`].
    #[default]
    Nothing,
    /// The speed of playing stays what it was. [`Row::rate`] is not used.
    Previous,
    /// The sideways speed, in px/s.
    SpeedX,
    /// The vertical speed either way, in px/s.
    SpeedY,
    /// The sideways speed over `run.speed`. If that is 0, the clip plays at normal speed.
    ShareX,
    /// The vertical speed over `air.max_fall_speed`, likewise.
    ShareY,
    /// The direction held, from -1 to 1, so left plays backward.
    InputX,
}
