//! Fills egui's triangles as a graphics card would.

use std::collections::HashMap;

use eframe::egui::epaint::{Primitive, Vertex};
use eframe::egui::{ClippedPrimitive, ColorImage, ImageData, Rect, TextureId, TexturesDelta};

pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

#[derive(Default)]
pub struct Raster {
    textures: HashMap<TextureId, ColorImage>,
}

impl Raster {
    pub fn update_textures(&mut self, changes: &mut TexturesDelta) {
        for (id, changes) in &changes.set {
            for change in changes {
                let ImageData::Color(part) = &change.image;
                match (change.pos, self.textures.get_mut(id)) {
                    (Some([left, top]), Some(whole)) => {
                        for row in 0..part.height() {
                            for column in 0..part.width() {
                                whole[(left + column, top + row)] = part[(column, row)];
                            }
                        }
                    }
                    _ => drop(self.textures.insert(*id, (**part).clone())),
                }
            }
        }
        changes.clear();
    }

    pub fn draw(&self, primitives: &[ClippedPrimitive], area: Rect) -> Picture {
        let (width, height) = (area.width() as usize, area.height() as usize);
        let mut picture = Picture { width, pixels: vec![[0; 3]; width * height] };
        let whole = Rect::from_min_size(Default::default(), area.size().floor());
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let clip = clip_rect.translate(-area.min.to_vec2()).intersect(whole);
            for triangle in mesh.triangles() {
                let mut corners = triangle.map(|index| mesh.vertices[index as usize]);
                corners.iter_mut().for_each(|corner| corner.pos -= area.min.to_vec2());
                fill(&mut picture, corners, &self.textures[&mesh.texture_id], clip);
            }
        }
        picture
    }
}

/// A place on an edge: x, the texture's u and v, and the colour.
type Blend = [f32; 7];

fn blend_of(vertex: &Vertex) -> Blend {
    let [red, green, blue, alpha] = vertex.color.to_array().map(f32::from);
    [vertex.pos.x, vertex.uv.x, vertex.uv.y, red, green, blue, alpha]
}

fn between(from: Blend, to: Blend, share: f32) -> Blend {
    std::array::from_fn(|part| from[part] + (to[part] - from[part]) * share)
}

/// The pixels whose middles are from `low` up to `high`, so that neighbours share none.
fn pixels(low: f32, high: f32) -> std::ops::Range<usize> {
    (low - 0.5).ceil() as usize..(high - 0.5).ceil() as usize
}

fn fill(picture: &mut Picture, mut corners: [Vertex; 3], texture: &ColorImage, clip: Rect) {
    corners.sort_by(|one, other| one.pos.y.total_cmp(&other.pos.y));
    let [top, middle, bottom] = &corners;
    for row in pixels(top.pos.y.max(clip.top()), bottom.pos.y.min(clip.bottom())) {
        let y = row as f32 + 0.5;
        let on = |from: &Vertex, to: &Vertex| {
            between(blend_of(from), blend_of(to), (y - from.pos.y) / (to.pos.y - from.pos.y))
        };
        let (long, short) =
            (on(top, bottom), if y < middle.pos.y { on(top, middle) } else { on(middle, bottom) });
        let (left, right) = if long[0] < short[0] { (long, short) } else { (short, long) };
        let columns = pixels(left[0].max(clip.left()), right[0].min(clip.right()));
        let mut flat = None;
        for column in columns {
            let share = (column as f32 + 0.5 - left[0]) / (right[0] - left[0]);
            let colour = flat.unwrap_or_else(|| shade(between(left, right, share), texture));
            flat = flat.or_else(|| (left[1..] == right[1..]).then_some(colour));
            let (pixel, kept) =
                (&mut picture.pixels[row * picture.width + column], 1.0 - colour[3] / 255.0);
            let over = |part: usize| (colour[part] + f32::from(pixel[part]) * kept + 0.5) as u8;
            *pixel = [over(0), over(1), over(2)];
        }
    }
}

/// With its alpha multiplied in.
fn shade([_, u, v, tint @ ..]: Blend, texture: &ColorImage) -> [f32; 4] {
    let texel = |share: f32, side: usize| ((share * side as f32) as usize).min(side - 1);
    let texel = texture[(texel(u, texture.width()), texel(v, texture.height()))];
    std::array::from_fn(|part| tint[part] * f32::from(texel[part]) / 255.0)
}
