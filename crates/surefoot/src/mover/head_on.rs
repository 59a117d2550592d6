//! The usual answer of a probe, found without ranking: an upright body meets one wall or floor squarely.
//!
//! ```text
//!  +----+        +-------  The top and the underside end in the wall,
//!  |body| ---->  | wall    so neither can be met before it.
//!  +----+        +-------
//! ```

use super::sweep::{SLOPS, box_slabs, clearance};
use super::{Body, Mover, SweepHit};
use crate::math::{clamp, max, min, sign};
use crate::tolerance::{CONTACT, DEEP, ROUNDING};
use crate::world::Edge;
use crate::{Rect, Vec2, vec2};

pub(super) enum Glance {
    Clear,
    Hit(SweepHit),
    /// The full cast must decide.
    Unsure,
}

impl Mover<'_> {
    /// What a cast by `delta` would find among the edges in `bounds`.
    #[inline(always)]
    pub(super) fn glance(&self, body: &Body, delta: Vec2, bounds: Rect) -> Glance {
        let is_gathered = self.nearby.covers(bounds);
        let mut edges = self.nearby.within(bounds).peekable();
        if edges.peek().is_none() {
            return if is_gathered { Glance::Clear } else { Glance::Unsure };
        }
        if !body.up.is_y() || (delta.x == 0.0) == (delta.y == 0.0) {
            return Glance::Unsure;
        }
        let way = vec2(sign(delta.x), sign(delta.y));
        let start = |edge: &Edge| min(edge.a.dot(way), edge.b.dot(way));
        let (mut face, mut first_corner) = (None, f64::INFINITY);
        for edge in edges {
            if edge.normal.dot(way) == 0.0 {
                first_corner = min(first_corner, start(edge));
            } else if edge.normal != -way || face.replace(edge).is_some() {
                return Glance::Unsure;
            }
        }
        // What was not gathered lies behind a face that is met well inside the gathered region.
        let comes_first = |time: f64| {
            is_gathered || self.nearby.covers(body.bounds().swept(delta * time).grown(CONTACT))
        };
        if let Some(face) = face
            && start(face) <= first_corner
            && let Some((time, enter)) = square_crossing(body, delta, face)
            && comes_first(time)
            && self.exists(face)
            && self.is_footing(face)
            && self.stops(face, face.normal)
        {
            return Glance::Hit(SweepHit { time, enter, normal: face.normal, edge: *face });
        }
        Glance::Unsure
    }
}

/// When an upright body that moves straight at a face touches and enters it, as shares of the move.
/// `None` if it does not, or is too thin or too deep in the face for it to be this simple.
#[inline(always)]
fn square_crossing(body: &Body, delta: Vec2, face: &Edge) -> Option<(f64, f64)> {
    let [across, along] = box_slabs(body, face);
    let (ahead, beside, slop) =
        if delta.x == 0.0 { (along, across, SLOPS[0]) } else { (across, along, SLOPS[1]) };
    let (speed, gap) = (delta.x + delta.y, clearance(body, face));
    let far_gap = max(gap, if speed > 0.0 { ahead.low } else { -ahead.high });
    let is_plain = speed.abs() > ROUNDING && gap >= -DEEP && ahead.high - ahead.low > CONTACT;
    let meets =
        far_gap <= speed.abs() + ROUNDING && beside.low + slop < 0.0 && beside.high - slop > 0.0;
    let pace = 1.0 / speed.abs();
    (is_plain && meets).then(|| (clamp(far_gap * pace, 0.0, 1.0), (gap + SLOPS[2]) * pace))
}
