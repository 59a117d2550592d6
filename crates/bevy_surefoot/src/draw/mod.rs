//! What is only for the eye. Nothing here affects the simulation.

pub mod absent;
#[cfg(feature = "sprites")]
pub mod animation;
#[cfg(feature = "sprites")]
pub mod art;
#[cfg(feature = "gizmos")]
pub mod gizmos;
#[cfg(feature = "sprites")]
pub mod layer;
#[cfg(feature = "sprites")]
mod painted;
#[cfg(feature = "sprites")]
mod parallax;
#[cfg(feature = "sprites")]
mod sprite;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::place::Places;

/// The 2D cameras.
#[derive(SystemParam)]
pub(crate) struct Cameras<'w, 's> {
    cameras: Query<'w, 's, (Entity, &'static Camera, &'static Projection), With<Camera2d>>,
}

impl Cameras<'_, '_> {
    /// What each active one shows of the world, from the lowest order up, with a margin for a
    /// camera that is shaken or resized later in the frame.
    pub fn views(&self, places: &Places) -> Vec<surefoot::Rect> {
        let mut cameras: Vec<_> = self.cameras.iter().filter(|it| it.1.is_active).collect();
        cameras.sort_by_key(|it| it.1.order);
        let views = cameras.into_iter().filter_map(|(entity, _, projection)| {
            let Projection::Orthographic(OrthographicProjection { area, .. }) = *projection else {
                return None;
            };
            let place = places.in_world(entity);
            let [a, b, c, d] =
                [area.min, area.max, area.min.with_x(area.max.x), area.max.with_x(area.min.x)]
                    .map(|corner| place.apply(corner.into()));
            let view = surefoot::Rect::new(a, b).union(surefoot::Rect::new(c, d));
            let diagonal = view.size().length();
            (diagonal + view.centre().length()).is_finite().then(|| view.grown(diagonal / 20.0))
        });
        views.collect()
    }
}
