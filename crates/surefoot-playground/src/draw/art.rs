//! A level's own pictures.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;

use eframe::egui::{self, Color32, Context};
use surefoot::{Handle, Object, Placed, Role, Vec2, World};
use surefoot_files::level::{self, ArtLayer, Color, Level, Sprite, TileGrid, TileShape};
use surefoot_files::{Point, Rect};

use super::fill::moved;
use super::theme::rgb;
use super::{Batch, Scene, Texture};
use crate::stage::Stage;

#[derive(Default)]
pub struct Art {
    textures: Vec<Texture>,
    lacks_images: bool,
    /// For each room, the texture of each of its images that could be loaded.
    slots: Vec<Vec<Option<usize>>>,
    /// For each room, the grids that have a tile which can leave its cell.
    restless_grids: Vec<Vec<usize>>,
    /// For each room, how many of the layers that are shown are behind the character.
    layers_behind: Vec<usize>,
    /// The pictures of objects that move. They go where the object is, not where the editor has it.
    riders: HashMap<Handle, Vec<(Origin, Sprite)>>,
    pictured: HashSet<Handle>,
}

/// What a sprite has from its room and its layer.
#[derive(Clone, Copy)]
struct Origin {
    room: usize,
    offset: Point,
    tint: Color32,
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

pub fn moves(object: &Object) -> bool {
    object.motion.moves() || object.role == Role::Crate
}

fn is_restless(TileShape { role, behaviour, .. }: &TileShape) -> bool {
    matches!(role, level::Role::Collectible | level::Role::Crate)
        || behaviour.breaks_at.is_some()
        || behaviour.motion.is_some()
}

impl Art {
    pub fn load(
        context: &Context,
        stage: &Stage,
        world: &World,
        warnings: &mut Vec<String>,
    ) -> Self {
        let (mut art, mut known) = (Self::default(), HashMap::<&PathBuf, Option<usize>>::new());
        for (index, (room, offset)) in stage.level.all_rooms().enumerate() {
            let slots = room.art.images.iter().map(|image| {
                *known.entry(&image.path).or_insert_with(|| {
                    art.textures.push(Texture::load(context, image, warnings)?);
                    Some(art.textures.len() - 1)
                })
            });
            let slots: Vec<_> = slots.collect();
            for object in room.objects.iter().filter(|object| object.role.is_some()) {
                let Some(&handle) = stage.handles.get(&object.id) else { continue };
                for layer in shown(room).filter(|layer| layer.name == *object.layer) {
                    let origin = Origin { room: index, offset, tint: colour(layer.tint) };
                    layer.sprites_in(object.bounds(), |sprite| {
                        if sprite.object == Some(object.id) && slots[sprite.image].is_some() {
                            art.tie(world, handle, origin, sprite);
                        }
                    });
                }
            }
            let restless = |&grid: &usize| room.grids[grid].all_shapes().any(is_restless);
            art.restless_grids.push((0..room.grids.len()).filter(restless).collect());
            art.lacks_images |= slots.contains(&None);
            art.slots.push(slots);
            art.layers_behind.push(layers_behind(room));
        }
        art
    }

    fn tie(&mut self, world: &World, handle: Handle, origin: Origin, sprite: Sprite) {
        self.pictured.insert(handle);
        if world.object(handle).is_some_and(moves) {
            self.riders.entry(handle).or_default().push((origin, sprite));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.textures.is_empty()
    }

    pub fn lacks_images(&self) -> bool {
        self.lacks_images
    }

    pub fn shows(&self, thing: &Placed) -> bool {
        self.pictured.contains(&thing.handle)
    }

    /// `sky` is called with the part of the screen of each room that has no colour of its own.
    pub fn draw_behind(
        &self,
        scene: &Scene,
        stage: &Stage,
        things: &[Placed],
        sky: impl Fn(egui::Rect),
    ) {
        let canvas = scene.canvas;
        canvas.painter.rect_filled(canvas.screen, 0, rgb(0x1c1727));
        for (_, (room, _), area) in rooms_in_view(scene, stage) {
            let area = egui::Rect::from_two_pos(canvas.at(area.min), canvas.at(area.max));
            match room.art.background {
                Some(own) => drop(canvas.painter.rect_filled(area, 0, colour(own))),
                None => sky(area),
            }
        }
        let mut batch = Batch::new(canvas);
        self.add_layers(&mut batch, scene, stage, things, |behind| 0..behind);
        for thing in things {
            for (origin, sprite) in self.riders.get(&thing.handle).into_iter().flatten() {
                let pivot = thing.object.shape.bounds().centre();
                self.add(&mut batch, *origin, sprite, |at| moved(thing, at, pivot, scene.alpha));
            }
        }
    }

    pub fn draw_in_front(&self, scene: &Scene, stage: &Stage, things: &[Placed]) {
        let mut batch = Batch::new(scene.canvas);
        self.add_layers(&mut batch, scene, stage, things, |behind| behind..usize::MAX);
    }

    fn add(&self, batch: &mut Batch, from: Origin, sprite: &Sprite, place: impl Fn(Vec2) -> Vec2) {
        if let Some(slot) = self.slots[from.room][sprite.image] {
            let corners = sprite.corners.map(|corner| place((corner + from.offset).to_world()));
            let tint = from.tint.gamma_multiply(sprite.opacity.clamp(0.0, 1.0));
            batch.add(&self.textures[slot], sprite.source, corners, tint);
        }
    }

    /// `which` is told how many of a room's layers are behind the character.
    fn add_layers(
        &self,
        batch: &mut Batch,
        scene: &Scene,
        stage: &Stage,
        things: &[Placed],
        which: impl Fn(usize) -> Range<usize>,
    ) {
        let (canvas, world, staying) = (scene.canvas, scene.world, staying_put(things));
        for (index, (room, offset), _) in rooms_in_view(scene, stage) {
            let Range { start, end } = which(self.layers_behind[index]);
            let seen = Rect::from_world(canvas.view());
            let seen = Rect::new(seen.x - offset.x, seen.y - offset.y, seen.width, seen.height);
            for layer in shown(room).take(end).skip(start) {
                let origin = Origin { room: index, offset, tint: colour(layer.tint) };
                let grids = self.restless_grids[index].iter().map(|&grid| &room.grids[grid]);
                let grids: Vec<_> = grids.filter(|grid| *grid.layer == layer.name).collect();
                layer.sprites_in(seen, |sprite| {
                    let has_left = match sprite.object.and_then(|id| stage.handles.get(&id)) {
                        Some(it) => self.riders.contains_key(it) || !world.is_enabled(*it),
                        None => {
                            grids.iter().any(|grid| tile_has_left(grid, &sprite, offset, &staying))
                        }
                    };
                    if !has_left {
                        self.add(batch, origin, &sprite, |corner| corner);
                    }
                });
            }
        }
    }
}

/// Each with its number, its offset and its area.
fn rooms_in_view<'a>(
    scene: &Scene<'a>,
    stage: &'a Stage,
) -> impl Iterator<Item = (usize, (&'a Level, Point), surefoot::Rect)> + use<'a> {
    let (rooms, view) = (stage.level.all_rooms().zip(scene.world.rooms()), scene.canvas.view());
    rooms
        .enumerate()
        .map(|(index, (room, area))| (index, room, *area))
        .filter(move |it| it.2.touches(view))
}

/// The bounds of what has not been collected or broken yet.
fn staying_put(things: &[Placed]) -> Vec<surefoot::Rect> {
    let can_go = |it: &&Object| {
        matches!(it.role, Role::Collectible | Role::Pickup(_)) || it.breaks_at.is_some()
    };
    let objects = things.iter().map(|thing| thing.object).filter(can_go);
    objects.filter(|it| !moves(it)).map(|it| it.shape.bounds()).collect()
}

fn tile_has_left(
    grid: &TileGrid,
    sprite: &Sprite,
    offset: Point,
    staying: &[surefoot::Rect],
) -> bool {
    let [first, _, opposite, _] = sprite.corners;
    let inside = surefoot::Rect::new((first + offset).to_world(), (opposite + offset).to_world());
    grid.shapes_at((first + opposite) * 0.5).iter().any(is_restless)
        && !staying.iter().any(|thing| thing.touches(inside.grown(-0.5)))
}
