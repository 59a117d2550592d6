//! Draws things between their places at the latest two ticks.

use bevy::prelude::*;

use crate::place::FlatPose;

/// Draws an entity that moves in `FixedUpdate` between its latest two places, in step with the
/// characters. Fixed systems still see, and go on from, its exact [`Transform`].
///
/// The plugin adds it to colliders and level objects that move. Add it yourself to a parent that
/// you move, or to a projectile. A move made outside the fixed schedules shows at once.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default, Clone)]
#[require(Transform)]
pub struct Interpolated {
    #[reflect(ignore)]
    poses: Option<Poses>,
    /// Whole pixels are counted from here, as a rider's are from where its platform started.
    #[reflect(ignore)]
    pub(crate) start: Vec2,
}

#[derive(Clone, Copy, Debug)]
struct Poses {
    previous: FlatPose,
    current: FlatPose,
    /// What the transform was set to for this frame; `None` during the fixed steps.
    drawn: Option<FlatPose>,
}

impl Interpolated {
    /// Shows the move of this tick at once, as for a teleport.
    pub fn skip(&mut self) {
        self.poses = None;
    }

    /// What a transform that is at `now` would be without interpolation.
    pub(crate) fn exact(&self, now: FlatPose) -> FlatPose {
        let Some(Poses { current, drawn: Some(drawn), .. }) = self.poses else { return now };
        FlatPose {
            translation: if now.translation == drawn.translation { current } else { now }
                .translation,
            rotation: if now.rotation == drawn.rotation { current } else { now }.rotation,
        }
    }
}

/// How transforms are drawn between ticks.
#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct Drawing {
    pub interpolates: bool,
    pub whole_pixels: bool,
    /// Whether the latest fixed step ran a tick. If the game has paused the plugin's sets, the
    /// clock runs on, and characters would shake between their last two places.
    pub ticked: bool,
}

impl Drawing {
    /// How far from the previous tick to the latest one to draw the simulation, from 0 to 1.
    pub fn alpha(&self, time: &Time<Fixed>) -> f64 {
        if self.interpolates && self.ticked { time.overstep_fraction_f64().min(1.0) } else { 1.0 }
    }
}

pub(crate) fn begin_fixed_step(mut drawing: ResMut<Drawing>) {
    drawing.ticked = false;
}

/// Before the fixed steps of a frame. It keeps what the game has changed since the last ones.
pub(crate) fn put_back(mut entities: Query<(&mut Interpolated, &mut Transform)>) {
    for (mut interpolated, mut transform) in &mut entities {
        let exact = interpolated.exact(FlatPose::of(&transform));
        if let Some(poses) = &mut interpolated.poses {
            if exact != poses.current {
                (poses.previous, poses.current) = (exact, exact);
            }
            poses.drawn = None;
        }
        exact.write_to(&mut transform);
    }
}

/// After each fixed step.
pub(crate) fn record(mut entities: Query<(&mut Interpolated, &Transform)>) {
    for (mut interpolated, transform) in &mut entities {
        let now = FlatPose::of(transform);
        let first = Poses { previous: now, current: now, drawn: None };
        let poses = interpolated.poses.get_or_insert(first);
        (poses.previous, poses.current) = (poses.current, now);
    }
}

/// After the fixed steps of a frame.
pub(crate) fn interpolate(
    mut entities: Query<(&mut Interpolated, &mut Transform)>,
    drawing: Res<Drawing>,
    time: Res<Time<Fixed>>,
) {
    let alpha = time.overstep_fraction().min(1.0);
    for (mut interpolated, mut transform) in &mut entities {
        let Interpolated { poses: Some(Poses { previous, current, drawn }), start } =
            &mut *interpolated
        else {
            continue;
        };
        let drawn = drawn.insert(*current);
        if previous.translation != current.translation {
            drawn.translation = previous.translation.lerp(current.translation, alpha);
        }
        if previous.rotation != current.rotation {
            drawn.rotation = previous.rotation.slerp(current.rotation, alpha);
        }
        if drawing.whole_pixels {
            // A little off the half, as the core rounds a rider.
            drawn.translation = *start + (drawn.translation - *start + 0.500_123).floor();
        }
        drawn.write_to(&mut transform);
    }
}
