//! What a recording remembers of a character, to compare a replay with.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Character, Controller, Report, StateId};

/// Positions and velocities are kept in thousandths, and may be off by one: editing a level
/// elsewhere can change how a long edge rounds.
const PARTS: f64 = 1000.0;

/// The events that decide a level. Others, such as footsteps, follow from the movement.
const EVENTS: [&str; 5] = ["goal", "hazard", "fell", "crushed", "stuck"];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sample {
    /// x, y, vx and vy. In a recording, their change since the sample before, which packs well.
    pub motion: Motion,
    state: StateId,
    grounded: bool,
    facing: i8,
    layer: u8,
    /// A bit for each of [`EVENTS`].
    events: u8,
}

pub(super) type Motion = [i64; 4];

impl Sample {
    pub fn of<X>(character: &Character<X>, report: &Report) -> Self {
        let (position, velocity) = (character.position(), character.velocity());
        let happened = |name: &&str| report.events().iter().any(|event| event.name() == *name);
        Self {
            motion: [position.x, position.y, velocity.x, velocity.y]
                .map(|value| libm::round(value * PARTS) as i64),
            state: character.state(),
            grounded: character.is_grounded(),
            facing: character.facing(),
            layer: character.layer(),
            events: EVENTS.iter().rfold(0, |bits, name| bits << 1 | u8::from(happened(name))),
        }
    }

    /// The sample as a recording holds it. `latest` follows along.
    #[must_use]
    pub fn packed(self, latest: &mut Motion) -> Self {
        let before = std::mem::replace(latest, self.motion);
        Self { motion: std::array::from_fn(|at| self.motion[at].wrapping_sub(before[at])), ..self }
    }

    /// Undoes [`Self::packed`].
    #[must_use]
    pub fn unpacked(self, latest: &mut Motion) -> Self {
        *latest = std::array::from_fn(|at| latest[at].wrapping_add(self.motion[at]));
        Self { motion: *latest, ..self }
    }

    /// The first field that differs, with its value here and in `other`.
    pub fn difference<X>(
        &self,
        other: &Self,
        controller: &Controller<X>,
    ) -> Option<(&'static str, [String; 2])> {
        let both = |show: &dyn Fn(&Self) -> String| [show(self), show(other)];
        if let Some(at) = (0..4).find(|&at| self.motion[at].abs_diff(other.motion[at]) > 1) {
            let sign = if at % 2 == 1 { -1.0 } else { 1.0 };
            let shown = both(&|it| (sign * it.motion[at] as f64 / PARTS + 0.0).to_string());
            return Some((["x", "y", "vx", "vy"][at], shown));
        }
        if (Self { motion: other.motion, ..*self }) == *other {
            return None;
        }
        let fields = [
            ("state", both(&|it| controller.state_name(it.state).to_owned())),
            ("grounded", both(&|it| it.grounded.to_string())),
            ("facing", both(&|it| it.facing.to_string())),
            ("layer", both(&|it| it.layer.to_string())),
            ("events", both(&Self::event_names)),
        ];
        fields.into_iter().find(|(_, [ours, theirs])| ours != theirs)
    }

    fn event_names(&self) -> String {
        let set = (0..).zip(EVENTS).filter(|(bit, _)| self.events >> bit & 1 == 1);
        format!("[{}]", set.map(|(_, name)| name).collect::<Vec<_>>().join(", "))
    }
}

/// The first point at which a replay diverges from its recording. It prints as one line.
///
/// ```
#[doc = scene!(recorded)]
/// let moved = World::from_ascii("..@.....\n########", 16.0)?;
/// let difference = recording::Replay::new(recording, moved)?.finish().unwrap_err();
/// assert_eq!(difference.to_string(), "tick 0 differs: x is 40, but was 24");
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The tick after which it showed; 0 is the start.
    pub tick: u64,
    /// The character's index, if the recording has several and one of them differs.
    pub character: Option<usize>,
    /// `x`, `y`, `vx`, `vy`, `state`, `grounded`, `facing`, `layer` or `events`; or `command`, if
    /// one of the game's was refused.
    pub field: &'static str,
    /// Its value in the recording. As in traces and level editors, y points **down**.
    pub recorded: String,
    /// Its value in the replay.
    pub replayed: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "tick {} differs: {}", self.tick, self.field)?;
        if let Some(index) = self.character {
            write!(out, " of character {index}")?;
        }
        write!(out, " is {}, but was {}", self.replayed, self.recorded)
    }
}

impl std::error::Error for Difference {}
