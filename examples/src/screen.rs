//! Pictures. It draws in the world's own coordinates, with y up.

use std::collections::HashMap;
use std::path::PathBuf;

use macroquad::prelude::*;
use surefoot::camera::Camera;
use surefoot::{Rect, World};
use surefoot_files::Files;
use surefoot_files::clips::{Clips, Frame};
use surefoot_files::level::{Image, Level};

use crate::assets;

/// Draws levels and sprites, at a whole number of screen pixels to each of theirs.
#[derive(Default)]
pub struct Screen {
    view: Rect,
    textures: HashMap<PathBuf, Texture2D>,
}

impl Screen {
    /// Fits `camera` to the window, and draws what it sees from now on.
    pub fn look_through(&mut self, camera: &mut Camera, level: &Level, alpha: f64) {
        let window = vec2(screen_width(), screen_height());
        let scale = (window / Vec2::from(level.bounds.to_world().size())).max_element();
        let scale = scale.ceil().max(1.0);
        let seen = window / scale;
        camera.resize(seen);
        let corner = (Vec2::from(camera.view_at(alpha).min) * scale).round() / scale;
        self.view = Rect::new(corner, corner + seen);
        // A negative zoom turns macroquad's y axis up.
        let zoom = vec2(2.0, -2.0) / seen;
        set_camera(&Camera2D { target: corner + seen / 2.0, zoom, ..Default::default() });
    }

    /// The part of the world that the camera sees.
    pub fn view(&self) -> Rect {
        self.view
    }

    /// Draws the level as its editor shows it, with platforms where they are between two ticks.
    pub fn draw_level(&mut self, level: &Level, world: &World, alpha: f64) {
        clear_background(level.art.background.map_or(BLACK, |colour| colour.0.into()));
        level.visit_art(world, self.view, alpha, |it| {
            self.draw(it.image, it.source, it.corners, it.color.0.into());
        });
    }

    /// Draws a frame of an animation, standing at `feet`.
    pub fn draw_frame(&mut self, clips: &Clips, frame: Frame, feet: surefoot::Vec2) {
        self.draw_tinted(clips, frame, feet, WHITE);
    }

    /// The same, with its colours multiplied by `tint`.
    pub fn draw_tinted(&mut self, clips: &Clips, frame: Frame, feet: surefoot::Vec2, tint: Color) {
        self.draw(&clips.images[frame.image], frame.source, frame.corners(feet), tint);
    }

    fn draw(
        &mut self,
        image: &Image,
        source: surefoot_files::Rect,
        corners: [surefoot::Vec2; 4],
        tint: Color,
    ) {
        let texture = self.textures.entry(image.path.clone()).or_insert_with(|| {
            let png = assets().read(&image.path).expect("every picture is listed in assets.rs");
            let texture = Texture2D::from_file_with_format(&png, None);
            texture.set_filter(FilterMode::Nearest);
            texture
        });
        let vertices = corners.into_iter().zip(source.corners()).map(|(to, from)| {
            let from = vec2(from.x as f32, from.y as f32) / texture.size();
            Vertex::new2(Vec2::from(to).extend(0.0), from, tint)
        });
        let (vertices, indices) = (vertices.collect(), vec![0, 1, 2, 0, 2, 3]);
        draw_mesh(&Mesh { vertices, indices, texture: Some(texture.clone()) });
    }
}

/// Writes a line around a point of the window, which is given in shares of its width and height.
/// It leaves the camera on the window's own pixels.
pub fn write_centred(text: &str, at: (f32, f32), scale: u16) {
    set_default_camera();
    // The built-in font is sharp at multiples of 16.
    let font_size = 16 * scale * (screen_height() as u16).div_ceil(720).max(1);
    let width = measure_text(text, None, font_size, 1.0).width;
    let (x, y) = ((at.0 * screen_width() - width / 2.0).round(), (at.1 * screen_height()).round());
    let edge = f32::from(font_size / 16);
    for (right, down) in [(-edge, 0.0), (edge, 0.0), (0.0, -edge), (0.0, edge), (edge, edge)] {
        draw_text(text, x + right, y + down, font_size.into(), Color::from_hex(0x2b2140));
    }
    draw_text(text, x, y, font_size.into(), WHITE);
}
