//! A layer of art. It reuses a few sprites for what the cameras see, so a huge level costs no more
//! than a small one.

use std::sync::Arc;

use bevy::prelude::*;
use surefoot_files::level::{ArtLayer, Level};
use surefoot_files::{Point, Rect as Area};

use super::Cameras;
use super::painted::Taken;
use super::sprite::sprite_of;
use crate::PlatformerWorld;
use crate::place::Places;

/// The most sprites that a layer shows at once.
const MOST_SPRITES: usize = 1 << 16;
/// Puts each of a layer's sprites before the last, and all behind the next layer.
pub(super) const DEPTH_STEP: f32 = 0.5 / MOST_SPRITES as f32;

/// One layer of a level's art, with the editor's name as its [`Name`].
///
/// The front layer is at z = -1, the one behind it at -2 and so on, so characters at z = 0 are in
/// front of all. Set a layer's z to bring it forward, or its [`Visibility`] to hide it; the pictures
/// of [`LevelObject`](crate::LevelObject)s, painted coins and gates among them, go by their own
/// entities, unless the layer has parallax. The level's colour is a further layer at the back, named
/// `background colour`.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct LevelLayer {
    level: Arc<Level>,
    room: usize,
    /// `None` for the colour.
    index: Option<usize>,
    pub(super) images: Arc<[Option<Handle<Image>>]>,
    /// Tiles that are drawn as the children of their objects.
    taken: Taken,
    pool: Vec<Entity>,
    /// The views that the pool has been filled for.
    filled_for: Vec<surefoot::Rect>,
    /// The pool holds animated tiles, so it is filled in every frame.
    animates: bool,
}

impl LevelLayer {
    /// The index of its room in [`surefoot::World::rooms`].
    pub fn room(&self) -> usize {
        self.room
    }

    pub(super) fn new(
        level: Arc<Level>,
        room: usize,
        index: Option<usize>,
        images: Arc<[Option<Handle<Image>>]>,
        taken: Taken,
    ) -> Self {
        let (pool, filled_for, animates) = default();
        Self { level, room, index, images, taken, pool, filled_for, animates }
    }

    pub(super) fn art(&self) -> Option<(&ArtLayer, Point)> {
        let (room, offset) = crate::level::room(&self.level, self.room)?;
        Some((room.art.layers.get(self.index?)?, offset))
    }
}

impl std::fmt::Debug for LevelLayer {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("LevelLayer").field("room", &self.room).finish_non_exhaustive()
    }
}

pub(super) fn scrolls(layer: &ArtLayer) -> bool {
    layer.parallax != Point::new(1.0, 1.0)
}

/// What a layer shows in the views, but for the pictures that objects have as children.
/// Also whether any of it is animated.
fn in_view(
    layer: &LevelLayer,
    views: &[surefoot::Rect],
    seconds: f64,
) -> (Vec<(Sprite, Transform)>, bool) {
    let (mut sprites, mut animates) = (Vec::new(), false);
    let Some((art, offset)) = layer.art() else { return (sprites, animates) };
    // Parallax is for one place of the camera.
    let most_views = if scrolls(art) { 1 } else { views.len() };
    for (number, &view) in views.iter().enumerate().take(most_views) {
        art.sprites_in(Area::from_world(view).moved(offset * -1.0), |picture| {
            let is_objects =
                (picture.object.is_some() && art.visible) || layer.taken.holds(&picture);
            let is_shown = |earlier: &surefoot::Rect| {
                let [a, b, c, d] = picture.corners.map(|corner| (corner + offset).to_world());
                earlier.touches(
                    surefoot::Rect::new(a, c).union(surefoot::Rect::new(b, d)).grown(-0.001),
                )
            };
            if sprites.len() == MOST_SPRITES {
                warn_once!(
                    "only {MOST_SPRITES} sprites of the layer {:?} are drawn: zoom in",
                    art.name
                );
            } else if !is_objects && !views[..number].iter().any(is_shown) {
                animates |= picture.is_animated();
                sprites.extend(sprite_of(art.frame(picture, seconds), offset, art, &layer.images));
            }
        });
    }
    (sprites, animates)
}

pub(super) fn fill_layers(
    mut commands: Commands,
    mut layers: Query<(Entity, &mut LevelLayer, &Visibility)>,
    cameras: Cameras,
    world: Res<PlatformerWorld>,
    mut transforms: ParamSet<(
        Places,
        Query<(&mut Sprite, &mut Transform, &mut Visibility), Without<LevelLayer>>,
    )>,
) {
    let views = cameras.views(&transforms.p0());
    let mut pooled = transforms.p1();
    for (entity, mut layer, visibility) in &mut layers {
        if visibility == Visibility::Hidden || layer.filled_for == views && !layer.animates {
            continue;
        }
        let (wanted, animates) = in_view(&layer, &views, world.seconds());
        layer.animates = animates;
        if wanted.is_empty() {
            // Or every room that was ever seen would keep its sprites.
            layer.pool.drain(..).for_each(|member| commands.entity(member).try_despawn());
        }
        let mut wanted = wanted.into_iter().zip(0..).map(|(mut it, number)| {
            it.1.translation.z = number as f32 * DEPTH_STEP;
            it
        });
        layer.filled_for.clone_from(&views);
        layer.pool.retain(|&member| {
            let Ok((mut sprite, mut transform, mut visibility)) = pooled.get_mut(member) else {
                return false;
            };
            let next = wanted.next();
            visibility.set_if_neq(if next.is_some() {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            });
            if let Some(next) = next {
                (*sprite, *transform) = next;
            }
            true
        });
        layer.pool.extend(wanted.map(|more| commands.spawn((more, ChildOf(entity))).id()));
    }
}
