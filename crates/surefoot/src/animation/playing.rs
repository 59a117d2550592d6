//! Where one character is in its animation.

use serde::{Deserialize, Serialize};

use crate::StateId;
use crate::math::clamp;

/// What one character is playing. It is a small value: keep it beside the character in a snapshot.
///
/// ```
#[doc = scene!()]
/// # let mut animator = animation::Animator::new([("stand", 1.0)]);
/// # animator.add_row(&controller, animation::Row::new("stand"))?;
/// let mut playing = animation::Playing::default();
/// animator.update(&mut playing, &controller, &hero, Input::NONE); // after each tick
/// assert_eq!((playing.clip(), playing.seconds(), playing.is_mirrored()), (Some(0), 0.0, false));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playing {
    pub(super) seconds: f64,
    pub(super) rate: f64,
    pub(super) flags: u64,
    pub(super) row: Option<u16>,
    pub(super) clip: u32,
    /// The character's state and its age at the latest update.
    pub(super) seen: (StateId, u16),
    /// The row's conditions held at the latest update.
    pub(super) holds: bool,
    pub(super) finished: bool,
    pub(super) mirrored: bool,
}

crate::stored::versioned!(Playing: 1 => PlayingV1);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Playing")]
struct PlayingV1 {
    seconds: f64,
    rate: f64,
    flags: u64,
    row: Option<u16>,
    clip: u32,
    seen: (StateId, u16),
    holds: bool,
    finished: bool,
    mirrored: bool,
}

impl Default for Playing {
    fn default() -> Self {
        Self {
            seconds: 0.0,
            rate: 1.0,
            flags: 0,
            row: None,
            clip: 0,
            seen: (StateId::IDLE, 0),
            holds: false,
            finished: false,
            mirrored: false,
        }
    }
}

impl Playing {
    /// The clip's index among those given to [`Animator::new`](super::Animator::new), or `None`
    /// until a row has matched.
    pub fn clip(&self) -> Option<usize> {
        self.row.map(|_| self.clip as usize)
    }

    /// The index of the row that is playing.
    pub fn row(&self) -> Option<usize> {
        self.row.map(usize::from)
    }

    /// How far into the clip it is, from 0 to the clip's length.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The speed of playing: 1 is normal, and below 0 is backward.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Whether to draw the clip mirrored left to right.
    pub fn is_mirrored(&self) -> bool {
        self.mirrored
    }

    /// Whether a clip that does not loop has reached its end.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    pub(super) fn move_to(&mut self, seconds: f64, length: f64, loops: bool) {
        let rounds = if loops && length > 0.0 { libm::floor(seconds / length + 1e-9) } else { 0.0 };
        self.seconds = clamp(seconds - rounds * length, 0.0, length);
        let left = if self.rate < 0.0 { self.seconds } else { length - self.seconds };
        // A one-shot that has come to a stop would otherwise never let go.
        self.finished = !loops && (left < 1e-9 || (self.rate == 0.0 && !self.holds));
    }
}
