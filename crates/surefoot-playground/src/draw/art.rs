//! A level's own pictures.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use eframe::egui::{self, Color32, Context};
use surefoot::{Placed, Role};
use surefoot_files::level::{ArtLayer, Color, Image, Level};
use surefoot_files::{Files, Point, Rect};

use super::theme::rgb;
use super::{Batch, Scene, Texture};

#[derive(Default)]
pub struct Art {
    /// `None` for an image that could not be loaded.
    textures: HashMap<PathBuf, Option<Texture>>,
    /// The names of the layers that are in front of the character in every room that has them.
    foreground: Vec<String>,
    /// The ids of the objects that have a picture.
    pictured: HashSet<u64>,
    /// For each area that has been asked about, the share of it that is painted.
    painted: RefCell<HashMap<[u64; 4], f64>>,
}

fn colour(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

fn shown(room: &Level) -> impl Iterator<Item = &ArtLayer> {
    room.art.layers.iter().filter(|layer| layer.visible)
}

/// The foreground begins with the first layer that is named for it, or that scrolls faster than the
/// level. Many a map calls its ground "foreground", so it never begins below what can be touched.
fn layers_behind(room: &Level) -> usize {
    let objects = room.objects.iter().filter(|it| it.role.is_some()).map(|it| &*it.layer);
    let played: HashSet<&str> = room.grids.iter().map(|grid| &*grid.layer).chain(objects).collect();
    let layers: Vec<&ArtLayer> = shown(room).collect();
    let lowest = layers.iter().rposition(|it| played.contains(&*it.name)).map_or(0, |top| top + 1);
    let is_in_front = |layer: &ArtLayer| {
        let name = layer.name.to_lowercase();
        let is_word = |word| ["fg", "fore", "over"].contains(&word);
        ["foreground", "front", "overlay", "above"].iter().any(|word| name.contains(word))
            || name.split(|letter: char| !letter.is_alphabetic()).any(is_word)
            || layer.parallax.x > 1.0
    };
    (lowest..layers.len()).find(|&index| is_in_front(layers[index])).unwrap_or(layers.len())
}

/// Whether a layer is what lies behind everything, and so is no picture of any one thing.
fn is_backdrop(layer: &ArtLayer) -> bool {
    let name = layer.name.to_lowercase();
    layer.parallax.x != 1.0
        || ["back", "shadow", "sky"].iter().any(|word| name.contains(word))
        || name.split(|letter: char| !letter.is_alphabetic()).any(|word| word == "bg")
}

impl Art {
    pub fn load(
        context: &Context,
        files: &dyn Files,
        level: &Level,
        warnings: &mut Vec<String>,
    ) -> Self {
        let (mut art, mut behind) = (Self::default(), HashSet::new());
        for (room, _) in level.all_rooms() {
            for image in &room.art.images {
                let load = || Texture::load(context, files, image, warnings);
                art.textures.entry(image.path.clone()).or_insert_with(load);
            }
            art.note_pictured(room);
            let count = layers_behind(room);
            behind.extend(shown(room).take(count).map(|layer| &layer.name));
            art.foreground.extend(shown(room).skip(count).map(|layer| layer.name.clone()));
        }
        art.foreground.retain(|name| !behind.contains(name));
        art.foreground.sort();
        art.foreground.dedup();
        art
    }

    fn note_pictured(&mut self, room: &Level) {
        for object in room.objects.iter().filter(|object| object.role.is_some()) {
            for layer in shown(room).filter(|layer| layer.name == *object.layer) {
                layer.sprites_in(object.bounds(), |sprite| {
                    let is_loaded = || self.texture(&room.art.images[sprite.image]).is_some();
                    if sprite.object == Some(object.id) && is_loaded() {
                        self.pictured.insert(object.id);
                    }
                });
            }
        }
    }

    fn texture(&self, image: &Image) -> Option<&Texture> {
        self.textures.get(&image.path)?.as_ref()
    }

    pub fn is_empty(&self) -> bool {
        self.textures.values().all(Option::is_none)
    }

    pub fn lacks_images(&self) -> bool {
        self.textures.values().any(Option::is_none)
    }

    /// Whether the thing has a picture of its own, or stays put where tiles are painted for it.
    pub fn shows(&self, level: &Level, thing: &Placed) -> bool {
        let object = thing.object;
        let is_marker = object.mechanism.is_some()
            || matches!(
                object.role,
                Role::Goal | Role::Checkpoint | Role::Collectible | Role::Pickup(_)
            );
        // Rules often leave the inside of the ground blank, on purpose.
        if self.pictured.contains(&object.id) || object.id == 0 && object.role == Role::Solid {
            return !object.moves() || object.id != 0;
        } else if object.moves() || is_marker && object.id != 0 {
            return false;
        }
        let corners = thing.points(1.0).map(|at| surefoot::Rect::new(at, at));
        let area = corners.reduce(surefoot::Rect::union).unwrap_or(object.shape.bounds());
        // A line is looked at from both sides, and a box without what it only touches.
        let area = area.grown(if area.size().x.min(area.size().y) < 3.0 { 2.0 } else { -1.0 });
        let area = Rect::from_world(area);
        let key = [area.x, area.y, area.width, area.height].map(f64::to_bits);
        let mut painted = self.painted.borrow_mut();
        // A slope fills half of its box, and a ladder may pass through a painted floor.
        let enough = if object.role.is_solid() { 0.3 } else { 0.6 };
        *painted.entry(key).or_insert_with(|| self.share_painted(level, area)) >= enough
    }

    /// How much of an area has tiles over it. Those that lie on each other count twice.
    fn share_painted(&self, level: &Level, area: Rect) -> f64 {
        let mut covered = 0.0;
        for (room, offset) in level.all_rooms() {
            let area = area.moved(offset * -1.0);
            for layer in shown(room).filter(|layer| !is_backdrop(layer)) {
                layer.sprites_in(area, |sprite| {
                    let span = |part: fn(&Point) -> f64, low: f64, high: f64| {
                        let ends = sprite.corners.iter().map(part);
                        let (from, to) =
                            (ends.clone().fold(high, f64::min), ends.fold(low, f64::max));
                        (to.min(high) - from.max(low)).max(0.0)
                    };
                    if self.texture(&room.art.images[sprite.image]).is_some() {
                        covered += span(|at| at.x, area.x, area.right())
                            * span(|at| at.y, area.y, area.bottom());
                    }
                });
            }
        }
        covered / (area.width * area.height)
    }

    /// `sky` is called with the part of the screen of each room that has no colour of its own.
    pub fn draw_behind(&self, scene: &Scene, level: &Level, sky: impl Fn(egui::Rect)) {
        let canvas = scene.canvas;
        canvas.painter.rect_filled(canvas.screen, 0, rgb(0x1c1727));
        let rooms = level.all_rooms().zip(scene.world.rooms());
        for ((room, _), area) in rooms.filter(|(_, area)| area.touches(canvas.view())) {
            let area = canvas.rect_at(*area);
            match room.art.background {
                Some(own) => drop(canvas.painter.rect_filled(area, 0, colour(own))),
                None => sky(area),
            }
        }
        self.draw_layers(scene, level, false);
    }

    pub fn draw_in_front(&self, scene: &Scene, level: &Level) {
        if !self.foreground.is_empty() {
            self.draw_layers(scene, level, true);
        }
    }

    fn draw_layers(&self, scene: &Scene, level: &Level, in_front: bool) {
        let mut batch = Batch::new(scene.canvas);
        // Tiles come in long runs of one image, and hashing a path is slow.
        let mut latest: Option<(&Image, Option<&Texture>)> = None;
        level.visit_art(scene.world, scene.canvas.view(), scene.alpha, |it| {
            if self.foreground.contains(&it.layer.name) != in_front {
                return;
            }
            latest.take_if(|(image, _)| !std::ptr::eq(*image, it.image));
            let (_, texture) = latest.get_or_insert_with(|| (it.image, self.texture(it.image)));
            if let Some(texture) = texture {
                batch.add(texture, it.source, it.corners, colour(it.color));
            }
        });
    }
}
