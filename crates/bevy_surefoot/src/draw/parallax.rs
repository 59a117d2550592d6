//! Scrolls the pictures of objects that are in a layer with parallax.

use bevy::prelude::*;

use super::Cameras;
use super::layer::LevelLayer;
use crate::place::Places;

/// On such a picture. It is its object's child, and takes its depth and visibility from its layer.
#[derive(Component)]
pub(super) struct Scrolling {
    pub layer: Entity,
    /// Its translation while the camera is at the room's origin and the layer at zero.
    pub unscrolled: Vec3,
}

pub(super) fn scroll_objects(
    cameras: Cameras,
    layers: Query<&LevelLayer>,
    pictures: Populated<(Entity, &Scrolling, &ChildOf)>,
    mut transforms: ParamSet<(Places, Query<&mut Transform>)>,
) {
    let Some(&view) = cameras.views(&transforms.p0()).first() else { return };
    let mut transforms = transforms.p1();
    for (picture, &Scrolling { layer, unscrolled }, object) in pictures.iter() {
        if let Some((art, offset)) = layers.get(layer).ok().and_then(LevelLayer::art)
            && let Ok([mut picture, object, layer]) =
                transforms.get_many_mut([picture, object.parent(), layer])
        {
            let lag = Vec2::ONE - Vec2::new(art.parallax.x as f32, art.parallax.y as f32);
            let shift = Vec2::from(view.centre() - offset.to_world()) * lag;
            let shift = layer.translation + shift.extend(0.0);
            // The game may have turned or mirrored the object, and the shift is in the world.
            let shift = object.rotation.inverse() * shift / object.scale;
            let scrolled = picture.with_translation(unscrolled + shift);
            picture.set_if_neq(scrolled);
        }
    }
}
