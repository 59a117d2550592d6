//! What to draw: art, sprites and outlines.

use std::path::Path;

use serde::Serialize;
use surefoot_game::files::clips::Clips;
use surefoot_game::files::{Memory, rows::Rows};
use surefoot_game::{self as facade, TuningId};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::folder::Folder;
use crate::game::Game;
use crate::records::{Point, Rect, Whole, js, points};

/// Part of an image, and where to draw it.
#[derive(Serialize, Tsify)]
pub struct Picture {
    /// An index into the game's `images`.
    image: usize,
    /// The part of the image, in its pixels.
    source: Rect,
    /// Where the part's top left, top right, bottom right and bottom left corners go. Flips and
    /// turns are in here.
    corners: [Point; 4],
    /// Red, green, blue and alpha to multiply it by, each from 0 to 255.
    color: [u8; 4],
    /// The object that it shows, or 0.
    #[tsify(type = "ObjectId")]
    object: Whole,
}

impl From<facade::Picture> for Picture {
    fn from(it: facade::Picture) -> Self {
        let (source, corners) = (it.source.into(), it.corners.map(Point::from));
        Self { image: it.image, source, corners, color: it.color, object: it.object.into() }
    }
}

/// The clip that a character is playing.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Animation {
    /// The clip's name.
    clip: String,
    /// How far into it.
    seconds: f64,
    /// 1 is the normal speed, and below 0 is backward.
    rate: f64,
    /// Whether to draw it mirrored left to right.
    is_mirrored: bool,
}

impl From<facade::Animation<'_>> for Animation {
    fn from(facade::Animation { clip, seconds, rate, is_mirrored, .. }: facade::Animation) -> Self {
        Self { clip: clip.to_owned(), seconds, rate, is_mirrored }
    }
}

/// One solid or zone, or one tile's part.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    /// Its id, or 0.
    #[tsify(type = "ObjectId")]
    object: Whole,
    /// What it is.
    #[tsify(type = "Role")]
    role: &'static str,
    /// The game's word for it.
    tag: String,
    /// Its corners.
    points: Vec<Point>,
    /// Whether it is a polygon and not a line.
    is_closed: bool,
}

/// A ray or a box with which a character felt for solids.
#[derive(Serialize, Tsify)]
pub struct Probe {
    /// The ends of the ray, or the corners of the box.
    points: Vec<Point>,
    /// Whether it met a solid.
    hit: bool,
}

impl From<(Vec<facade::Point>, bool)> for Probe {
    fn from((corners, hit): (Vec<facade::Point>, bool)) -> Self {
        Self { points: points(&corners), hit }
    }
}

fn read_rows(text: Option<String>) -> Result<Option<Rows>> {
    Ok(text.map(|text| Rows::load(&Memory::new().with("rows", text), "rows")).transpose()?)
}

#[wasm_bindgen]
impl Game {
    pub fn images(&self) -> Vec<String> {
        self.0.images().iter().map(|path| path.to_string_lossy().into()).collect()
    }

    pub fn art(&self, x: f64, y: f64, width: f64, height: f64, alpha: f64) -> Vec<Ts<Picture>> {
        let (view, mut all) = (facade::Rect::new(x, y, width, height), Vec::new());
        self.0.visit_art(view, alpha, |picture| all.push(js(picture.into())));
        all
    }

    pub fn outlines(
        &self,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
        alpha: f64,
    ) -> Vec<Ts<Outline>> {
        let (view, mut all) = (facade::Rect::new(x, y, width, height), Vec::new());
        self.0.visit_outlines(view, alpha, |it| {
            all.push(js(Outline {
                object: it.object.into(),
                role: it.role,
                tag: it.tag.to_owned(),
                points: points(it.points),
                is_closed: it.is_closed,
            }));
        });
        all
    }

    pub fn load_sprite(&mut self, files: &Folder, path: &str, rows: Option<String>) -> Result<u32> {
        // A sprite cannot be taken out again, so first see that its files are all here.
        Clips::load(files, path)?;
        files.check_complete()?;
        let rows = read_rows(rows)?;
        Ok(self.0.load_sprite(files, Path::new(path), rows.as_ref(), TuningId::DEFAULT)?.0)
    }

    pub fn add_clips(
        &mut self,
        names: Vec<String>,
        seconds: Vec<f64>,
        rows: Option<String>,
    ) -> Result<u32> {
        let clips: Vec<_> = names.into_iter().zip(seconds).collect();
        Ok(self.0.add_clips(&clips, read_rows(rows)?.as_ref(), TuningId::DEFAULT)?.0)
    }
}
