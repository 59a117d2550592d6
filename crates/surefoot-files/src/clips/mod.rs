//! Sprite animations: FlatRedBall's `.achx` and Aseprite's JSON.

mod achx;
mod aseprite;

use std::path::Path;

use serde::Serialize;
use surefoot::Vec2;

use crate::level::Image;
use crate::reading::Reading;
use crate::{Error, ErrorKind, Files, Kind, Point, Rect, Result, tree};

/// The animation clips of one sprite file.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::{Disk, clips::Clips};
///
/// let clips = Clips::load(&Disk, "runner.json")?;
/// assert_eq!(clips.clips[0].name, "run");
/// assert!(clips.images[0].path.ends_with("runner.png")); // the texture to load
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clips {
    /// In the file's order. Two may have the same name.
    pub clips: Vec<Clip>,
    /// The images in use.
    pub images: Vec<Image>,
    /// What was odd, but did not stop the reading.
    pub warnings: Vec<String>,
}

impl Clips {
    /// Reads an `.achx`, or Aseprite's JSON as a hash or an array. The content tells which.
    ///
    /// # Errors
    ///
    /// If the file is missing, malformed, of another kind or a newer format, or past a
    /// [limit](crate::limits).
    pub fn load(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self> {
        let path = &files.find(path.as_ref()).unwrap_or_else(|| path.as_ref().to_owned());
        let mut reading = Reading::new(files);
        let clips = reading.file(path, |reading, text| {
            let root = tree::parse(text)?;
            match Kind::of_tree(&root)? {
                Kind::Clips if root.is_xml() => achx::read(reading, path, &root),
                Kind::Clips => aseprite::read(reading, path, &root),
                other => Err(Error::new(format!("this is {other}, not a file of animation clips"))
                    .with_kind(ErrorKind::WrongKind)
                    .with_fix(
                        "give an .achx, or the JSON that Aseprite exports with a sprite sheet",
                    )),
            }
        })?;
        Ok(Self { clips, images: reading.images, warnings: reading.warnings })
    }

    /// The first clip of that name, in any letter case.
    pub fn get(&self, name: &str) -> Option<&Clip> {
        let exact = self.clips.iter().find(|clip| clip.name == name);
        exact.or_else(|| self.clips.iter().find(|clip| clip.name.eq_ignore_ascii_case(name)))
    }
}

/// One animation.
///
/// ```
#[doc = scene!(clips)]
/// let run = clips.get("run").expect("the sheet has a run");
/// assert_eq!(run.frames[0].seconds, 0.25);
/// assert_eq!(run.frame_at(0.3), Some(&run.frames[1]));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Clip {
    /// Its name in the editor.
    pub name: String,
    /// In the order in which they were drawn; `direction` says how they are played.
    pub frames: Vec<Frame>,
    /// The order of play.
    pub direction: Playback,
    /// How many times the clip plays before it stops, or `None` to loop for ever. Each direction of
    /// a ping-pong counts as one.
    pub repeat: Option<u32>,
}

/// The order in which a clip's frames are played.
///
/// ```
#[doc = scene!(clips)]
/// assert_eq!(clips.get("land").map(|clip| clip.direction), Some(clips::Playback::Reverse));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Playback {
    /// First to last.
    Forward,
    /// Last to first.
    Reverse,
    /// First to last, and back.
    PingPong,
    /// Last to first, and back.
    PingPongReverse,
}

/// One picture of a clip.
///
/// ```
#[doc = scene!(clips)]
/// let frame = clips.clips[0].frames[0];
/// assert_eq!(frame.source, Rect::new(0.0, 0.0, 12.0, 24.0));
///
/// let [top_left, ..] = frame.corners((24.0, 16.0)); // for feet at (24, 16)
/// assert_eq!(top_left, surefoot::vec2(18.0, 40.0));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// An index into [`Clips::images`].
    pub image: usize,
    /// The part of the image, in its pixels.
    pub source: Rect,
    /// How long it shows.
    pub seconds: f64,
    /// It is mirrored left to right.
    pub flip_x: bool,
    /// It is upside down.
    pub flip_y: bool,
    /// From the character's feet to the middle of the picture, y down.
    pub offset: Point,
}

impl Frame {
    /// Where the top left, top right, bottom right and bottom left corners of [`Self::source`] go
    /// in the y-up world, for a character with its feet at `feet`. Flips are in here, as they are
    /// in [`Drawn::corners`](crate::level::Drawn::corners), so the same code draws both.
    pub fn corners(&self, feet: impl Into<Vec2>) -> [Vec2; 4] {
        let half = |length: f64, flipped: bool| length * if flipped { -0.5 } else { 0.5 };
        let (x, y) = (half(self.source.width, self.flip_x), half(self.source.height, self.flip_y));
        let middle = feet.into() + self.offset.to_world();
        [(-x, y), (x, y), (x, -y), (-x, -y)].map(|corner| middle + Vec2::from(corner))
    }
}

impl Clip {
    /// The frame that shows `seconds` after the clip began; `None` if it has no frames.
    pub fn frame_at(&self, seconds: f64) -> Option<&Frame> {
        let count = self.frames.len();
        let bounces =
            matches!(self.direction, Playback::PingPong | Playback::PingPongReverse) && count > 1;
        let backward = matches!(self.direction, Playback::Reverse | Playback::PingPongReverse);
        // The frames at the turns of a ping-pong show once.
        let cycle = if bounces { 2 * count - 2 } else { count };
        let frame = |step: usize| {
            let at = if step < count { step } else { cycle - step };
            &self.frames[if backward { count - 1 - at } else { at }]
        };
        let time = |steps: usize| (0..steps).map(|step| frame(step).seconds).sum::<f64>();
        let period = time(cycle);
        if period <= 0.0 {
            return (count > 0).then(|| frame(0));
        }
        if let Some(passes) = self.repeat {
            let (cycles, last) = match passes {
                _ if !bounces => (passes.saturating_sub(1), count - 1),
                _ => (passes / 2, if passes % 2 == 1 { count - 1 } else { 0 }),
            };
            if seconds >= f64::from(cycles) * period + time(last) {
                return Some(frame(last));
            }
        }
        let mut left = seconds.rem_euclid(period);
        let mut frames = (0..cycle).map(frame);
        frames
            .find(|frame| {
                left -= frame.seconds;
                left < 0.0
            })
            .or(Some(frame(0)))
    }
}
