//! What the clock moves or switches.

use surefoot::{Forecast, Handle, Layers, Object, Rect, Role, Vec2};

use super::lattice::Scale;
use super::place::around;

/// The longest round that is waited for, in seconds.
const LONGEST: f64 = 120.0;

/// The ticks after which an object does the same again.
pub(super) fn period(object: &Object, scale: &Scale) -> f64 {
    let clock = object.mechanism.as_ref().and_then(|it| it.on_off_times);
    let clock = clock.map(|[on, off]| ((on + off) * scale.rate).round());
    let periods = object.motion.periods().map(|seconds| seconds * scale.rate).chain(clock);
    periods.fold(1.0, f64::max).min(LONGEST * scale.rate)
}

pub(super) fn range(object: &Object) -> Rect {
    object.motion.range(object.shape.bounds())
}

/// Whether it may be gone before one who stands on it is.
pub(super) fn is_fleeting(object: &Object) -> bool {
    let mechanism = object.mechanism.as_ref();
    mechanism.is_some_and(|it| it.crumbles_after.is_some() || it.on_off_times.is_some())
}

/// A part of the space that something passes through, where a character cannot be left standing.
pub(super) struct Lane {
    pub bounds: Rect,
    /// A one-way picks up feet, and passes the rest of a body.
    pub only_feet: bool,
    pub layers: Layers,
}

/// The lanes that touch `bounds`.
pub(super) fn lanes(forecast: &mut Forecast, scale: &Scale, bounds: Rect) -> Vec<Lane> {
    const PIECES: u32 = 64;
    let mut near: Vec<(Handle, Object)> = Vec::new();
    forecast.visit_timed(bounds, |handle, object| {
        let is_gentle = matches!(object.role, Role::Ladder | Role::Water | Role::Pickup(_));
        near.extend((!is_gentle).then(|| (handle, object.clone())));
    });
    let mut lanes = Vec::new();
    for (handle, object) in near {
        let (rest, period) = (object.shape.bounds(), period(&object, scale));
        let mut at = |piece: u32| {
            forecast.set_tick((period * f64::from(piece) / f64::from(PIECES)) as u64, None);
            let pose = forecast.world().pose(handle).filter(|pose| pose.turn == Vec2::X)?;
            Some(around(rest.min + pose.offset, [rest.max + pose.offset]))
        };
        let only_feet = object.role == Role::OneWay && !object.hurts;
        for piece in 0..if object.motion.moves() { PIECES } else { 1 } {
            let swept = at(piece).zip(at(piece + 1)).map_or(range(&object), |it| it.0.union(it.1));
            let lane = Lane { bounds: swept, only_feet, layers: object.layers };
            lanes.extend(swept.touches(bounds).then_some(lane));
        }
    }
    lanes
}
