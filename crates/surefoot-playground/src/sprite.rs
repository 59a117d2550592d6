//! A user's own sprite for the character.

use std::path::PathBuf;

use eframe::egui::{Color32, Context};
use surefoot::animation::Playing;
use surefoot::{Controller, Vec2, vec2};
use surefoot_files::clips::Clips;
use surefoot_files::rows::{Animated, Rows};
use surefoot_files::{Error, Result};

use crate::Options;
use crate::draw::{Batch, Canvas, Frame, Texture};
use crate::store::Store;

pub struct Sprite {
    pub animated: Animated,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
    scale: f64,
    textures: Vec<Option<Texture>>,
}

impl Sprite {
    pub fn load(options: &Options, controller: &Controller) -> Result<Option<Self>> {
        let Some(path) = &options.sprite else {
            let stray = options.animations.as_ref().map(|rows| {
                Error::new("animation rows need a sprite")
                    .in_file(rows)
                    .with_fix("give --sprite too")
            });
            return stray.map_or(Ok(None), Err);
        };
        let clips = Clips::load(&Store, path)?;
        let rows = options.animations.as_ref().map(|path| Rows::load(&Store, path)).transpose()?;
        let images = clips.images.iter().map(|image| &image.path);
        let files = images.chain([path]).chain(&options.animations).cloned().collect();
        let mut warnings: Vec<String> =
            clips.warnings.iter().chain(rows.iter().flat_map(Rows::warnings)).cloned().collect();
        let first_frame = clips.clips.iter().find_map(|clip| clip.frames.first());
        let fit = first_frame
            .map_or(1.0, |it| controller.tuning().body.stand.y / it.source.height.max(1.0));
        // Frames have margins, so only a large difference is taken for one of scale.
        let guess = if (0.36..=2.0).contains(&fit) { 1.0 } else { fit * 1.15 };
        let scale = options.sprite_scale.unwrap_or(guess);
        if !(0.001..=1000.0).contains(&scale) && options.sprite_scale.is_some() {
            return Err(Error::new(format!(
                "the sprite's scale must be from 0.001 to 1000, but is {scale}"
            )));
        } else if options.sprite_scale.is_none() && scale != 1.0 {
            warnings.push(format!("the sprite is drawn at {scale:.2} times its size to suit the body; --sprite-scale sets that"));
        }
        let animated =
            Animated::new(clips, rows.as_ref(), controller).map_err(|error| error.in_file(path))?;
        Ok(Some(Self { animated, files, warnings, scale, textures: Vec::new() }))
    }

    pub fn upload(&mut self, context: &Context, warnings: &mut Vec<String>) {
        if self.textures.is_empty() {
            let load = |image| Texture::load(context, image, warnings);
            self.textures = self.animated.clips().images.iter().map(load).collect();
        }
    }

    /// Gives `None` if there is nothing to show.
    pub fn draw(&self, canvas: &Canvas, playing: &Playing, feet: Vec2, up: Vec2) -> Option<()> {
        let frame = self
            .animated
            .frame(playing)
            .or_else(|| self.animated.clips().clips.first()?.frames.first().copied())?;
        let texture = self.textures.get(frame.image)?.as_ref()?;
        let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
        let axes = Frame::new(feet, up, self.scale);
        let half =
            vec2(frame.source.width * sign(frame.flip_x), frame.source.height * sign(frame.flip_y))
                / 2.0;
        let corners = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
            .map(|(x, y)| axes.at(frame.offset.to_world() + vec2(half.x * x, half.y * y)));
        Batch::new(canvas).add(texture, frame.source, corners, Color32::WHITE);
        Some(())
    }
}
