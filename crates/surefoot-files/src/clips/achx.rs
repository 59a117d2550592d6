//! FlatRedBall's animation chains.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Clip, Frame, Playback};
use crate::error::{listed, quoted};
use crate::reading::{Reading, image_size};
use crate::tree::Record;
use crate::{Point, Rect, Result, limits};

fn word<'a>(owner: &'a Record<'_>, tag: &str) -> &'a str {
    owner.child(tag).map_or("", |element| element.content.trim())
}

fn number(owner: &Record<'_>, tag: &str, default: f64) -> Result<f64> {
    let (Some(element), word) = (owner.child(tag), word(owner, tag)) else { return Ok(default) };
    if word.is_empty() {
        return Ok(default);
    }
    // A comma can only be a decimal point here, as some locales write it.
    let number =
        word.replace(',', ".").parse().ok().filter(|it: &f64| it.abs() <= limits::COORDINATE);
    number.ok_or_else(|| {
        element
            .error(format!(
                "`{tag}` is {}, not a number within {}",
                quoted(word),
                limits::COORDINATE
            ))
            .with_fix("write a plain number, such as 0.1")
    })
}

/// The first choice is the default.
fn choice<T: Copy>(owner: &Record<'_>, tag: &str, choices: &[(&str, T)]) -> Result<T> {
    let word = word(owner, tag);
    let found = choices.iter().find(|(name, _)| word.is_empty() || word.eq_ignore_ascii_case(name));
    found.map(|(_, value)| *value).ok_or_else(|| {
        let names = listed(choices.iter().map(|(name, _)| *name));
        owner
            .child(tag)
            .unwrap_or(owner)
            .error(format!("`{tag}` cannot be {}", quoted(word)))
            .with_fix(format!("write one of {names}"))
    })
}

pub(super) fn read(reading: &mut Reading<'_>, path: &Path, root: &Record<'_>) -> Result<Vec<Clip>> {
    let unit = choice(
        root,
        "TimeMeasurementUnit",
        &[("Undefined", 1.0), ("Second", 1.0), ("Millisecond", 1000.0)],
    )?;
    let in_pixels = choice(root, "CoordinateType", &[("UV", false), ("Pixel", true)])?;
    let mut sizes = BTreeMap::new();
    let mut clips = Vec::new();
    for chain in root.each("AnimationChain", "") {
        let mut frames = Vec::new();
        for frame in chain.each("Frame", "") {
            let texture = word(frame, "TextureName");
            let image = reading.image(path, texture, None)?;
            let size = if in_pixels {
                Some([1.0; 2])
            } else {
                *sizes
                    .entry(image)
                    .or_insert_with(|| image_size(reading.files, &reading.images[image].path))
            };
            if size.is_none() {
                reading.warn(format!(
                    "frames of {} are fractions of an image whose size is unknown",
                    quoted(texture)
                ));
            }
            let [width, height] = size.unwrap_or_default();
            let (left, right) =
                (number(frame, "LeftCoordinate", 0.0)?, number(frame, "RightCoordinate", 1.0)?);
            let (top, bottom) =
                (number(frame, "TopCoordinate", 0.0)?, number(frame, "BottomCoordinate", 1.0)?);
            // Fractions are saved in single precision, so they miss the pixel by a little.
            let corner = |x: f64, y: f64| {
                if in_pixels {
                    Point::new(x, y)
                } else {
                    Point::new((x * width).round(), (y * height).round())
                }
            };
            let flag =
                |tag| word(frame, tag).eq_ignore_ascii_case("true") || word(frame, tag) == "1";
            frames.push(Frame {
                image,
                source: Rect::around([corner(left, top), corner(right, bottom)]),
                seconds: number(frame, "FrameLength", 0.0)?.max(0.0) / unit,
                flip_x: flag("FlipHorizontal") != (right < left),
                flip_y: flag("FlipVertical") != (bottom < top),
                offset: Point::new(
                    number(frame, "RelativeX", 0.0)?,
                    0.0 - number(frame, "RelativeY", 0.0)?,
                ),
            });
        }
        clips.push(Clip {
            name: word(chain, "Name").to_owned(),
            frames,
            direction: Playback::Forward,
            repeat: None,
        });
    }
    limits::FRAMES.check(clips.iter().map(|clip| clip.frames.len()).sum())?;
    Ok(clips)
}
