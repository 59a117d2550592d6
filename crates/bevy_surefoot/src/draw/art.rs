//! Spawns a level's layers, and the pictures of its objects as their children. A painted tile that
//! can move or go is such a picture too.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::camera::CameraUpdateSystems;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot_files::{Rect as Area, level as file};

use super::layer::{DEPTH_STEP, LevelLayer, fill_layers, scrolls};
use super::painted::Taken;
use super::parallax::{Scrolling, scroll_objects};
use super::sprite::{image_part, sprite_of, tinted};
use crate::level::PartOfLevel;
use crate::{LevelAsset, LevelObject, PlatformerWorld, SurefootSystems};

/// On an object's picture, with the solid or zone that it shows.
#[derive(Component)]
struct PictureOf(surefoot::Handle);

/// On an object's picture that is an animated tile, with its layer.
#[derive(Component)]
struct AnimatedTile(file::Sprite, Entity);

pub(crate) fn add(app: &mut App) {
    let for_the_view = (fill_layers, scroll_objects).after(CameraUpdateSystems);
    let systems = (for_the_view, animate_objects, hide_switched_off);
    app.add_systems(PostUpdate, systems.in_set(SurefootSystems::Draw));
}

#[derive(SystemParam)]
pub(crate) struct ArtSpawner<'w> {
    server: Res<'w, AssetServer>,
    images: Option<Res<'w, Assets<Image>>>,
}

impl ArtSpawner<'_> {
    pub fn spawn<'a>(
        &self,
        commands: &mut Commands,
        root: Entity,
        asset: &LevelAsset,
        world: &PlatformerWorld,
        objects: impl Iterator<Item = (&'a LevelObject, &'a Entity)> + Clone,
    ) {
        let Some(level) = world.level.as_ref().filter(|_| self.images.is_some()) else { return };
        let by_id: BTreeMap<_, _> =
            objects.clone().filter_map(|it| Some((it.0.source()?.id, it))).collect();
        let painted = objects.filter(|it| it.0.source().is_none());
        let painted = painted.filter_map(|it| Some((it, world.object(*it.0.handles().first()?)?)));
        let (painted, painted_shapes): (Vec<_>, Vec<_>) =
            painted.filter(|it| it.1.can_leave()).unzip();
        for (number, (room, offset)) in level.all_rooms().enumerate() {
            let images = room.art.images.iter().map(|image| asset.image(image, &self.server));
            let images: Arc<[_]> = images.collect();
            let layer = |index, name: &str, taken| {
                let layer = LevelLayer::new(level.clone(), number, index, images.clone(), taken);
                (layer, Name::new(name.to_owned()), PartOfLevel, ChildOf(root))
            };
            let back = -(room.art.layers.len() as f32);
            if let Some(colour) = room.art.background {
                let area = room.bounds.moved(offset).to_world();
                commands.spawn((
                    layer(None, "background colour", Taken::default()),
                    Sprite::from_color(tinted(colour, 1.0), area.size().into()),
                    Transform::from_translation(Vec2::from(area.centre()).extend(back - 1.0)),
                ));
            }
            for (index, art) in room.art.layers.iter().enumerate() {
                let mut depth = back + index as f32;
                let visibility =
                    if art.visible { Visibility::Inherited } else { Visibility::Hidden };
                let place = Transform::from_xyz(0.0, 0.0, depth);
                let mut pictures = Vec::new();
                let mut taken = Taken::default();
                if art.visible && !scrolls(art) {
                    taken = Taken::find((room, offset), art, &painted_shapes, |owner, picture| {
                        pictures.push((painted[owner], picture));
                    });
                }
                if art.visible && room.objects.iter().any(|object| *object.layer == *art.name) {
                    let far = 2.0 * surefoot::MAX_COORDINATE;
                    art.sprites_in(Area::new(-far, -far, 2.0 * far, 2.0 * far), |picture| {
                        let owner = picture.object.and_then(|id| by_id.get(&id));
                        pictures.extend(owner.map(|&owner| (owner, picture)));
                    });
                }
                let layer = (layer(Some(index), &art.name, taken), place, visibility);
                let layer = commands.spawn(layer).id();

                for ((object, &entity), picture) in pictures {
                    let Some((sprite, mut transform)) = sprite_of(picture, offset, art, &images)
                    else {
                        continue;
                    };
                    transform.translation += Vec2::from(-object.feet()).extend(depth);
                    depth += DEPTH_STEP;
                    let mut child = commands.spawn((sprite, transform, ChildOf(entity)));
                    if let Some(&handle) = object.handles().first() {
                        child.insert(PictureOf(handle));
                    }
                    let unscrolled = transform.translation - place.translation;
                    child.insert_if(Scrolling { layer, unscrolled }, || scrolls(art));
                    child.insert_if(AnimatedTile(picture, layer), || picture.is_animated());
                }
            }
        }
    }
}

fn animate_objects(
    world: Res<PlatformerWorld>,
    layers: Query<&LevelLayer>,
    mut pictures: Query<(&AnimatedTile, &mut Sprite)>,
) {
    for (&AnimatedTile(picture, layer), mut sprite) in &mut pictures {
        let Ok(layer) = layers.get(layer) else { continue };
        let frame = layer.art().map(|(art, _)| art.frame(picture, world.seconds()));
        if let Some(frame) = frame
            && let Some(Some(image)) = layer.images.get(frame.image)
        {
            (sprite.image, sprite.rect) = (image.clone(), Some(image_part(frame.source)));
        }
    }
}

/// A block that has been broken, a door that has been opened, or an object that scrolls with a
/// hidden layer is not drawn.
fn hide_switched_off(
    world: Res<PlatformerWorld>,
    layers: Query<&Visibility, With<LevelLayer>>,
    mut pictures: Query<(AnyOf<(&PictureOf, &Scrolling)>, &mut Visibility), Without<LevelLayer>>,
) {
    let is_shown = |layer| layers.get(layer).is_ok_and(|it| it != Visibility::Hidden);
    for ((owner, scrolling), mut visibility) in &mut pictures {
        let is_on = owner.is_none_or(|it| world.is_enabled(it.0))
            && scrolling.is_none_or(|it| is_shown(it.layer));
        visibility.set_if_neq(if is_on { Visibility::Inherited } else { Visibility::Hidden });
    }
}
