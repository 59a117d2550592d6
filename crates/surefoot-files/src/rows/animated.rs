//! From clips and rows to the frame to draw.

use surefoot::Controller;
use surefoot::animation::{Animator, Playing, rows_from_names};

use super::Rows;
use crate::Result;
use crate::clips::{Clip, Clips, Frame, Playback};

/// So that a sum of ticks that should just reach a frame does.
const ROUNDING: f64 = 1e-9;

/// A sprite's clips with the rows that choose among them.
///
/// ```
#[doc = scene!(clips)]
/// # let controller = surefoot::Controller::new(&surefoot::Tuning::agile(), 60)?;
/// # let playing = surefoot::animation::Playing::default();
/// let sprite = rows::Animated::new(clips, None, &controller)?; // by the clips' names
/// assert!(sprite.frame(&playing).is_some());
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animated {
    clips: Clips,
    animator: Animator,
}

impl Animated {
    /// With no rows, clips are matched to states by their names. A row that names an unknown
    /// clip, state or button is refused, with its line.
    ///
    /// # Errors
    ///
    /// If the [animator refuses](Animator::add_row) a row.
    pub fn new<X>(clips: Clips, rows: Option<&Rows>, controller: &Controller<X>) -> Result<Self> {
        let drawn = clips.clips.iter().filter(|clip| !clip.frames.is_empty());
        let rows =
            rows.cloned().unwrap_or_else(|| rows_from_names(drawn.map(|clip| &*clip.name)).into());
        let lengths = clips.clips.iter().map(|clip| (&clip.name, length(clip)));
        let animator = rows.animator(lengths, controller)?;
        Ok(Self { clips, animator })
    }

    /// The clips, with their images.
    pub fn clips(&self) -> &Clips {
        &self.clips
    }

    /// Call its [`update`](Animator::update) after each tick.
    pub fn animator(&self) -> &Animator {
        &self.animator
    }

    /// The frame to draw now, with its flip and offset turned the way that the character faces.
    /// Until a row has held, it is the start of the first row's clip.
    pub fn frame(&self, playing: &Playing) -> Option<Frame> {
        let clip = match playing.clip() {
            Some(number) => self.clips.clips.get(number)?,
            None => self.clips.get(&self.animator.rows().next()?.clip)?,
        };
        let last_moment = (length(clip) - ROUNDING).max(0.0);
        let mut frame = *clip.frame_at((playing.seconds() + ROUNDING).min(last_moment))?;
        if playing.is_mirrored() {
            (frame.flip_x, frame.offset.x) = (!frame.flip_x, -frame.offset.x);
        }
        Some(frame)
    }
}

/// The seconds of all of a clip's passes, or of one round if it goes on for ever.
fn length(clip: &Clip) -> f64 {
    let pass: f64 = clip.frames.iter().map(|frame| frame.seconds).sum();
    let (first, last) = match (clip.direction, &clip.frames[..]) {
        (Playback::PingPong, [first, .., last])
        | (Playback::PingPongReverse, [last, .., first]) => (first.seconds, last.seconds),
        _ => return pass * f64::from(clip.repeat.unwrap_or(1).max(1)),
    };
    // The frames at the turns show once.
    let round = 2.0 * pass - first - last;
    clip.repeat.map_or(round, |passes| {
        f64::from(passes / 2) * round + if passes % 2 == 1 { pass } else { first }
    })
}
