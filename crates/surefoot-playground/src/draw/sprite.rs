//! A user's own sprite on the screen.

use std::sync::Arc;

use eframe::egui::{self, Color32, Context, Painter};
use surefoot::{Vec2, vec2};
use surefoot_files::{Files, clips};

use super::{Batch, Canvas, Frame, Texture};
use crate::session::{Animation, Game, Sheet};

pub struct Sprite {
    pub sheet: Arc<Sheet>,
    /// Faults that only show once its images are decoded.
    pub warnings: Vec<String>,
    textures: Vec<Option<Texture>>,
}

impl Sprite {
    pub fn load(context: &Context, files: &dyn Files, sheet: &Arc<Sheet>) -> Self {
        let mut warnings = Vec::new();
        let load = |image| Texture::load(context, files, image, &mut warnings);
        let textures = sheet.clips.images.iter().map(load).collect();
        Self { sheet: sheet.clone(), warnings, textures }
    }

    /// Gives `None` if there is nothing to show.
    pub fn draw(
        &self,
        canvas: &Canvas,
        animation: &Animation,
        game: &Game,
        feet: Vec2,
    ) -> Option<()> {
        let first = || self.sheet.clips.clips.first()?.frames.first().copied();
        let frame = animation.animated.frame(&game.player.playing).or_else(first)?;
        let axes = Frame::new(feet, game.character().up(), self.sheet.scale(&game.controller));
        self.draw_frame(canvas, &frame, axes)
    }

    /// The first frame of a clip, as large as `area` lets it be.
    pub fn draw_thumbnail(&self, painter: &Painter, clip: &str, area: egui::Rect) -> Option<()> {
        let frame = self.sheet.clips.get(clip)?.frames.first()?;
        let zoom = f64::from(area.size().min_elem())
            / frame.source.width.max(frame.source.height).max(1.0);
        let (painter, centre) = (painter.clone(), frame.offset.to_world());
        let canvas = Canvas { painter, screen: area, centre, zoom, time: 0.0 };
        self.draw_frame(&canvas, frame, Frame::new(Vec2::ZERO, Vec2::Y, 1.0))
    }

    fn draw_frame(&self, canvas: &Canvas, frame: &clips::Frame, axes: Frame) -> Option<()> {
        let texture = self.textures.get(frame.image)?.as_ref()?;
        let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
        let half =
            vec2(frame.source.width * sign(frame.flip_x), frame.source.height * sign(frame.flip_y))
                / 2.0;
        let corners = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
            .map(|(x, y)| axes.at(frame.offset.to_world() + vec2(half.x * x, half.y * y)));
        Batch::new(canvas).add(texture, frame.source, corners, Color32::WHITE);
        Some(())
    }
}
