//! A camera, and pictures. It is given places in the world, y up, and draws in the level editor's
//! pixels, y down, as macroquad does.

use std::collections::HashMap;
use std::path::PathBuf;

use macroquad::prelude::*;
use surefoot::World;
use surefoot_files::clips::{Clips, Frame};
use surefoot_files::level::{self, Level};
use surefoot_files::{Files, Point, Rect};

use crate::assets;

/// Draws levels and sprites, at a whole number of screen pixels to each of theirs.
#[derive(Default)]
pub struct Screen {
    view: Rect,
    textures: HashMap<PathBuf, Texture2D>,
}

impl Screen {
    /// Points the camera as near to `target` as it gets without looking out of the level.
    pub fn look_at(&mut self, level: &Level, target: surefoot::Vec2) {
        let (window, bounds) = (vec2(screen_width(), screen_height()), level.bounds);
        let (corner, whole) = (pixels(bounds.corners()[0]), size(bounds));
        let scale = (window / whole).max_element().ceil().max(1.0);
        let seen = window / scale;
        let wanted = pixels(Point::from_world(target)) - seen / 2.0;
        let at = (wanted.min(corner + whole - seen).max(corner) * scale).round() / scale;
        self.view = Rect::new(at.x.into(), at.y.into(), seen.x.into(), seen.y.into());
        set_camera(&Camera2D { target: at + seen / 2.0, zoom: 2.0 / seen, ..Default::default() });
    }

    /// The part of the world that the camera sees.
    pub fn view(&self) -> surefoot::Rect {
        self.view.to_world()
    }

    /// Draws the level as its editor shows it, with platforms where they are between two ticks.
    pub fn draw_level(&mut self, level: &Level, world: &World, alpha: f64) {
        clear_background(level.art.background.map_or(BLACK, |colour| colour.0.into()));
        let mut moved = HashMap::new();
        world.visit_placed(self.view(), |it| {
            moved.insert(it.object.id, Point::from_world(it.pixel_offset(alpha)));
        });
        for layer in level.art.layers.iter().filter(|layer| layer.visible) {
            layer.sprites_in(self.view, |sprite| {
                let by = sprite.object.and_then(|id| moved.get(&id).copied()).unwrap_or_default();
                let image = &level.art.images[sprite.image];
                self.draw(
                    image,
                    sprite.source,
                    sprite.corners.map(|it| it + by),
                    layer.tint.0.into(),
                );
            });
        }
    }

    /// Draws a frame of an animation, standing at `feet`.
    pub fn draw_frame(&mut self, clips: &Clips, frame: Frame, feet: surefoot::Vec2) {
        let middle = Point::from_world(feet) + frame.offset;
        let width = if frame.flip_x { -frame.source.width } else { frame.source.width };
        let height = frame.source.height;
        let area = Rect::new(middle.x - width / 2.0, middle.y - height / 2.0, width, height);
        self.draw(&clips.images[frame.image], frame.source, area.corners(), WHITE);
    }

    fn draw(&mut self, image: &level::Image, source: Rect, corners: [Point; 4], tint: Color) {
        let texture = self.textures.entry(image.path.clone()).or_insert_with(|| {
            let png = assets().read(&image.path).expect("every picture is listed in assets.rs");
            let texture = Texture2D::from_file_with_format(&png, None);
            texture.set_filter(FilterMode::Nearest);
            texture
        });
        let vertices = corners.into_iter().zip(source.corners()).map(|(to, from)| {
            Vertex::new2(pixels(to).extend(0.0), pixels(from) / texture.size(), tint)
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

fn pixels(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32)
}

fn size(area: Rect) -> Vec2 {
    vec2(area.width as f32, area.height as f32)
}
