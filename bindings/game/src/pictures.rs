//! The level's art and the characters' frames, in one form.

use std::path::PathBuf;

use surefoot::Vec2;
use surefoot_files::{Point, Rect};

use crate::character::Character;
use crate::game::Game;
use crate::sprite::Sprite;

/// Part of an image, and where to draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// Its place in [`Game::images`].
    pub image: usize,
    /// The part of the image, in its pixels.
    pub source: Rect,
    /// Where the part's top left, top right, bottom right and bottom left corners go. Flips and turns
    /// are in here.
    pub corners: [Point; 4],
    /// Red, green, blue and alpha to multiply it by.
    pub color: [u8; 4],
    /// The id of the object that it shows, or 0.
    pub object: u64,
}

impl Game {
    /// The image files of the level and the sprites. Loading them is the caller's part.
    pub fn images(&self) -> &[PathBuf] {
        &self.images
    }

    /// Calls `draw` with each picture of the level's file in `view`, from back to front.
    pub fn visit_art(&self, view: Rect, alpha: f64, mut draw: impl FnMut(Picture)) {
        let Some(level) = &self.level else { return };
        let mut latest = (std::ptr::null(), 0);
        level.visit_art(&self.world, view.to_world(), alpha, |drawn| {
            if !std::ptr::eq(latest.0, drawn.image) {
                let number = self.images.iter().position(|it| *it == drawn.image.path);
                latest = (drawn.image, number.unwrap_or_default());
            }
            draw(Picture {
                image: latest.1,
                source: drawn.source,
                corners: drawn.corners.map(Point::from_world),
                color: drawn.color.0,
                object: drawn.object.unwrap_or(0),
            });
        });
    }
}

impl Character<'_> {
    /// The frame to draw, if its sprite came from a [file](Game::load_sprite). It turns with the
    /// character on a loop.
    pub fn picture(&self, alpha: f64) -> Option<Picture> {
        let (look, body) = (&self.actor.look, &self.actor.body);
        let Sprite::Drawn(animated, images) = &self.game.sprites[look.sprite? as usize] else {
            return None;
        };
        let (frame, feet) = (animated.frame(&look.playing)?, body.position_at(alpha));
        let place = |corner: Vec2| Point::from_world(feet + corner.rotate(body.up().right()));
        Some(Picture {
            image: images[frame.image],
            source: frame.source,
            corners: frame.corners(Vec2::ZERO).map(place),
            color: [255; 4],
            object: 0,
        })
    }
}
