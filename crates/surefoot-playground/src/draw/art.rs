//! A level's own pictures.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use eframe::egui::{Color32, Context};
use surefoot::{Handle, Placed, Role, Vec2, World};
use surefoot_files::Rect;
use surefoot_files::level::{ArtLayer, Color, Sprite};

use super::fill::moved;
use super::{Batch, Scene, Texture};
use crate::stage::{Room, Stage};

#[derive(Default)]
pub struct Art {
    textures: Vec<Texture>,
    /// For each room, the texture of each of its images that could be loaded.
    slots: Vec<Vec<Option<usize>>>,
    /// The pictures of things that move, with their rooms and tints. They go where the thing is,
    /// not where the editor has it.
    riders: HashMap<Handle, Vec<(usize, Color32, Sprite)>>,
    pictured: HashSet<Handle>,
}

pub fn colour(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

fn shown(room: &Room) -> impl Iterator<Item = &ArtLayer> {
    room.level.art.layers.iter().filter(|layer| layer.visible)
}

impl Art {
    pub fn load(
        context: &Context,
        stage: &Stage,
        world: &World,
        warnings: &mut Vec<String>,
    ) -> Self {
        let (mut art, mut known) = (Self::default(), HashMap::<&PathBuf, Option<usize>>::new());
        for (index, room) in stage.rooms.iter().enumerate() {
            let slots = room.level.art.images.iter().map(|image| {
                *known.entry(&image.path).or_insert_with(|| {
                    art.textures.push(Texture::load(context, image, warnings)?);
                    Some(art.textures.len() - 1)
                })
            });
            let slots = slots.collect();
            art.slots.push(slots);
            art.tie_to_objects(stage, world, index);
        }
        art
    }

    fn tie_to_objects(&mut self, stage: &Stage, world: &World, index: usize) {
        let room = &stage.rooms[index];
        for object in room.level.objects.iter().filter(|object| object.role.is_some()) {
            let Some(handle) = stage.handle(index, object.id) else { continue };
            let moves =
                world.object(handle).is_some_and(|it| it.motion.moves() || it.role == Role::Crate);
            for layer in shown(room).filter(|layer| layer.name == *object.layer) {
                layer.sprites_in(object.bounds(), |sprite| {
                    if sprite.object == Some(object.id) && self.slots[index][sprite.image].is_some()
                    {
                        self.pictured.insert(handle);
                        if moves {
                            self.riders.entry(handle).or_default().push((
                                index,
                                colour(layer.tint),
                                sprite,
                            ));
                        }
                    }
                });
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.textures.is_empty()
    }

    pub fn lacks_images(&self) -> bool {
        self.slots.iter().flatten().any(Option::is_none)
    }

    pub fn shows(&self, thing: &Placed) -> bool {
        self.pictured.contains(&thing.handle)
    }

    pub fn draw(&self, scene: &Scene, stage: &Stage, things: &[Placed]) {
        let (view, mut batch) = (scene.canvas.view(), Batch::new(scene.canvas));
        let mut add =
            |index: usize, tint: Color32, sprite: &Sprite, place: &dyn Fn(Vec2) -> Vec2| {
                if let Some(slot) = self.slots[index][sprite.image] {
                    let offset = stage.rooms[index].offset;
                    let corners = sprite.corners.map(|corner| place((corner + offset).to_world()));
                    batch.add(
                        &self.textures[slot],
                        sprite.source,
                        corners,
                        tint.gamma_multiply(sprite.opacity),
                    );
                }
            };
        let area = |room: &Room| scene.world.rooms().len() == 1 || room.area().touches(view);
        for (index, room) in stage.rooms.iter().enumerate().filter(|(_, room)| area(room)) {
            let within = Rect::from_world(view);
            let (x, y) = (within.x - room.offset.x, within.y - room.offset.y);
            for layer in shown(room) {
                layer.sprites_in(Rect::new(x, y, within.width, within.height), |sprite| {
                    let handle = sprite.object.and_then(|id| stage.handle(index, id));
                    let elsewhere =
                        |it| self.riders.contains_key(&it) || !scene.world.is_enabled(it);
                    if !handle.is_some_and(elsewhere) {
                        add(index, colour(layer.tint), &sprite, &|corner| corner);
                    }
                });
            }
        }
        for thing in things {
            for (index, tint, sprite) in self.riders.get(&thing.handle).into_iter().flatten() {
                let pivot = thing.object.shape.bounds().centre();
                add(*index, *tint, sprite, &|corner| moved(thing, corner, pivot, scene.alpha));
            }
        }
    }
}
