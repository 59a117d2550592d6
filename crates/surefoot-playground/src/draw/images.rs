//! Image files as textures, and parts of them on the screen.

use std::io::Cursor;

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Color32, ColorImage, Context, Mesh, TextureFilter, TextureHandle, TextureId, TextureOptions,
    pos2,
};
use surefoot::{Vec2, vec2};
use surefoot_files::level::Image;
use surefoot_files::{Files, Rect};

use super::canvas::Canvas;

pub struct Texture {
    handle: TextureHandle,
    /// The file's size. The texture is smaller if the graphics card cannot hold that.
    size: Vec2,
}

impl Texture {
    /// An image that is missing has been warned of by its reader; any other fault is added to
    /// `warnings`.
    pub fn load(
        context: &Context,
        files: &dyn Files,
        image: &Image,
        warnings: &mut Vec<String>,
    ) -> Option<Self> {
        let loaded = image.found.then(|| Self::decode(context, files, image))?;
        let path = image.path.display();
        loaded.map_err(|cause| warnings.push(format!("{path} cannot be shown: {cause}"))).ok()
    }

    fn decode(context: &Context, files: &dyn Files, image: &Image) -> image::ImageResult<Self> {
        let bytes = Cursor::new(files.read(&image.path)?);
        let mut pixels =
            image::ImageReader::new(bytes).with_guessed_format()?.decode()?.into_rgba8();
        let size = vec2(pixels.width().into(), pixels.height().into());
        if let Some(key) = image.transparent {
            pixels.pixels_mut().filter(|it| it.0[..3] == key.0[..3]).for_each(|it| it.0 = [0; 4]);
        }
        let most = context.input(|input| input.max_texture_side) as u32;
        if pixels.width().max(pixels.height()) > most {
            let (width, height) = (pixels.width().min(most), pixels.height().min(most));
            pixels = image::imageops::thumbnail(&pixels, width, height);
        }
        let sides = [pixels.width() as usize, pixels.height() as usize];
        let options =
            TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
        let colours = ColorImage::from_rgba_unmultiplied(sides, &pixels);
        Ok(Self {
            handle: context.load_texture(image.path.display().to_string(), colours, options),
            size,
        })
    }
}

/// Gathers pictures into as few meshes as their order allows, and paints them when dropped.
pub struct Batch<'a> {
    canvas: &'a Canvas,
    density: f32,
    mesh: Mesh,
}

impl<'a> Batch<'a> {
    pub fn new(canvas: &'a Canvas) -> Self {
        Self { canvas, density: canvas.painter.pixels_per_point(), mesh: Mesh::default() }
    }

    /// `corners` are where the top left, top right, bottom right and bottom left of `source` go.
    pub fn add(&mut self, texture: &Texture, source: Rect, corners: [Vec2; 4], tint: Color32) {
        if self.mesh.texture_id != texture.handle.id() {
            self.flush(texture.handle.id());
        }
        // No seams: neighbours meet on a whole pixel of the screen, and sampling stays inside the
        // part, by half a texel where shrinking blends texels.
        let snap = |at: f32| (at * self.density + 0.01).round() / self.density;
        let shown = (corners[1] - corners[0]).length() * self.canvas.zoom * f64::from(self.density);
        let inset = if shown < source.width * 1.05 { 0.5 } else { 0.02 };
        let inner = Rect::new(
            source.x + inset,
            source.y + inset,
            source.width - 2.0 * inset,
            source.height - 2.0 * inset,
        );
        let first = self.mesh.vertices.len() as u32;
        self.mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        for (corner, texel) in corners.into_iter().zip(inner.corners()) {
            let at = self.canvas.at(corner);
            let uv = pos2((texel.x / texture.size.x) as f32, (texel.y / texture.size.y) as f32);
            self.mesh.vertices.push(Vertex { pos: pos2(snap(at.x), snap(at.y)), uv, color: tint });
        }
    }

    fn flush(&mut self, next: TextureId) {
        let mesh = std::mem::replace(&mut self.mesh, Mesh::with_texture(next));
        if !mesh.is_empty() {
            self.canvas.painter.add(mesh);
        }
    }
}

impl Drop for Batch<'_> {
    fn drop(&mut self) {
        self.flush(TextureId::default());
    }
}
