//! One box against one edge, by separating axes.
//!
//! There is no skin. A body stops exactly at a surface, but only an edge that it would enter by
//! more than [`SLOP`] stops it. So it slides over seams and through gaps of exactly its size.

use super::Body;
use crate::math::{max, min};
use crate::tolerance::{DEEP, ROUNDING, SLOP, STILL, SWEEP_ERROR};
use crate::world::Edge;
use crate::{Rect, Vec2, vec2};

/// The slop across, along the body's up, and along the edge's normal. They differ so that an exact
/// tie between axes is decided by them and not by rounding.
pub(super) const SLOPS: [f64; 3] = [SLOP, 1.1 * SLOP, 1.2 * SLOP];

/// The moves along one axis for which body and edge overlap on that axis.
#[derive(Clone, Copy)]
pub(super) struct Slab {
    pub axis: Vec2,
    pub low: f64,
    pub high: f64,
}

#[inline]
pub(super) fn box_slabs(body: &Body, edge: &Edge) -> [Slab; 2] {
    let (a, b) = ((edge.a - body.feet).to_local(body.up), (edge.b - body.feet).to_local(body.up));
    let side = body.size.x / 2.0;
    [
        Slab { axis: body.up.right(), low: min(a.x, b.x) - side, high: max(a.x, b.x) + side },
        Slab { axis: body.up, low: min(a.y, b.y) - body.size.y, high: max(a.y, b.y) },
    ]
}

#[inline]
pub(super) fn face_slab(body: &Body, edge: &Edge) -> Slab {
    let clearance = clearance(body, edge);
    Slab { axis: edge.normal, low: -clearance - 2.0 * body.reach(edge.normal), high: -clearance }
}

/// The gap between the body and the line of the edge.
#[inline]
pub(super) fn clearance(body: &Body, edge: &Edge) -> f64 {
    let lean = edge.normal.to_local(body.up);
    edge.normal.dot(body.feet) - edge.offset
        + (min(lean.y, 0.0) * body.size.y - lean.x.abs() * body.size.x / 2.0)
}

/// Whether the edge lies more than `slops` times the slop inside the body.
#[inline(always)]
pub(crate) fn overlaps(body: &Body, edge: &Edge, slops: f64) -> bool {
    let within =
        |slab: Slab, slop: f64| slab.low + slop * slops < 0.0 && slab.high - slop * slops > 0.0;
    within(face_slab(body, edge), SLOPS[2]) && top(body, edge) > 0.0 && {
        let [across, along] = box_slabs(body, edge);
        within(across, SLOPS[0]) && within(along, SLOPS[1])
    }
}

/// How far the edge's higher end is above the body's base.
#[inline(always)]
pub(super) fn top(body: &Body, edge: &Edge) -> f64 {
    max((edge.a - body.feet).dot(body.up), (edge.b - body.feet).dot(body.up))
}

/// A quick test before [`crossing`]. False if the body moves away from the edge, passes over it,
/// glides along it, stops short of its line, or is wholly behind that.
#[inline(always)]
pub(super) fn may_cross(body: &Body, delta: Vec2, edge: &Edge) -> bool {
    let closing = -delta.dot(edge.normal);
    if closing < -ROUNDING {
        return false;
    }
    let gap = clearance(body, edge);
    let reaches_its_line = if closing.abs() < STILL {
        gap < -SLOPS[2]
    } else {
        closing < 0.0 || gap <= closing + ROUNDING
    };
    let is_behind = || closing > -STILL && -gap - 2.0 * body.reach(edge.normal) + SLOPS[2] >= 0.0;
    reaches_its_line && !is_behind() && (top(body, edge) > SLOP || delta.dot(body.up) <= -STILL)
}

/// A rectangle that touches every edge that the move crosses. For an upright body it leaves out
/// those that only touch a side that does not lead, such as the floor under a walk.
#[inline(always)]
pub(super) fn swept_bounds(body: &Body, delta: Vec2) -> Rect {
    let bounds = body.bounds();
    if !body.up.is_y() {
        return bounds.swept(delta).grown(SLOP);
    }
    let outward = |by: f64| if by > 0.0 { by + SLOP } else { -0.9 * SLOP };
    Rect {
        min: bounds.min - vec2(outward(-delta.x), outward(-delta.y)),
        max: bounds.max + vec2(outward(delta.x), outward(delta.y)),
    }
}

/// Where a moving body meets an edge. Times are shares of the move.
pub(crate) struct Crossing {
    /// When they touch; negative if they already do.
    pub touch: f64,
    /// When they are more than touching.
    pub enter: f64,
    leave: f64,
    /// The least depth along any axis that it moves into, and that axis's normal.
    shallowest: (f64, Vec2),
    pub normal: Vec2,
    /// How far the body starts inside along `normal`.
    pub depth: f64,
}

#[inline(always)]
pub(crate) fn crossing(body: &Body, delta: Vec2, edge: &Edge) -> Option<Crossing> {
    let never = f64::NEG_INFINITY;
    let mut first = Crossing {
        touch: never,
        enter: never,
        leave: f64::INFINITY,
        shallowest: (f64::INFINITY, Vec2::ZERO),
        normal: Vec2::ZERO,
        depth: f64::INFINITY,
    };
    // The edge's own axis comes first: it alone rules out the ground that a body walks along.
    first.narrow(face_slab(body, edge), delta, SLOPS[2])?;
    let [across, along] = box_slabs(body, edge);
    first.narrow(along, delta, SLOPS[1])?;
    first.narrow(across, delta, SLOPS[0])?;
    if first.depth > DEEP {
        // A body that is barely in the edge is stopped by it, however slowly it went in.
        (first.depth, first.normal) = first.shallowest;
    }
    (first.enter < first.leave).then_some(first)
}

impl Crossing {
    /// Narrows it to the times of overlap on one more axis, if there are any.
    #[inline(always)]
    fn narrow(&mut self, slab: Slab, delta: Vec2, slop: f64) -> Option<()> {
        let speed = delta.dot(slab.axis);
        if speed.abs() < STILL {
            return (slab.low + slop < 0.0 && slab.high - slop > 0.0).then_some(());
        }
        let (near, far, normal) = if speed > 0.0 {
            (slab.low, slab.high, -slab.axis)
        } else {
            (-slab.high, -slab.low, slab.axis)
        };
        if far - slop <= 0.0 || near > speed.abs() + ROUNDING {
            return None;
        }
        let pace = 1.0 / speed.abs();
        let enter = (near + slop) * pace;
        if enter > self.enter {
            (self.enter, self.normal, self.depth) = (enter, normal, -near);
        }
        if -near < self.shallowest.0 {
            self.shallowest = (-near, normal);
        }
        self.touch = max(self.touch, near * pace);
        self.leave = min(self.leave, (far - slop) * pace);
        Some(())
    }
}

/// The share of `delta` at which a ray from `from` enters the front of the edge.
#[inline]
pub(super) fn ray(from: Vec2, delta: Vec2, edge: &Edge) -> Option<f64> {
    let (height, closing) = (edge.normal.dot(from) - edge.offset, -edge.normal.dot(delta));
    if closing <= 0.0 || height < -ROUNDING || height > closing {
        return None;
    }
    let time = max(height / closing, 0.0);
    let along = edge.normal.cross(from + delta * time);
    // Ends count, so that no ray slips between two edges.
    (along >= edge.normal.cross(edge.a) - SWEEP_ERROR
        && along <= edge.normal.cross(edge.b) + SWEEP_ERROR)
        .then_some(time)
}
