//! Where things are, for drawing.

use super::{Entry, Handle, Object, Pose, World};
use crate::{Rect, Vec2};

/// An object or a part of a tile, where it is now.
///
/// ```
#[doc = scene!()]
/// # let (view, alpha) = (Rect::new((0.0, 0.0), (320.0, 180.0)), 0.5);
/// let mut outlines: Vec<Vec<Vec2>> = Vec::new();
/// world.visit_placed(view, |thing| outlines.push(thing.points(alpha).collect()));
/// assert_eq!(outlines.len(), 8); // the floor's tiles
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Placed<'a> {
    /// All tiles of one kind share theirs.
    pub handle: Handle,
    /// What it is.
    pub object: &'a Object,
    /// Where it is, relative to its shape.
    pub pose: Pose,
    /// Where it was a tick ago, for drawing between ticks.
    pub previous_pose: Pose,
}

impl Placed<'_> {
    /// Where to draw `point`, which is given as the object's shape is, a share `alpha` of the way
    /// from the previous tick to this one.
    pub fn place(&self, point: impl Into<Vec2>, alpha: f64) -> Vec2 {
        self.placer(alpha)(point.into())
    }

    /// Its shape's points, each [placed](Self::place).
    pub fn points(&self, alpha: f64) -> impl Iterator<Item = Vec2> {
        self.object.shape.points().iter().copied().map(self.placer(alpha))
    }

    /// How far from its shape to draw it, in pixels, a share `alpha` of the way from the previous
    /// tick to this one.
    pub fn offset(&self, alpha: f64) -> Vec2 {
        self.previous_pose.offset.lerp(self.pose.offset, alpha)
    }

    /// The smallest upright rectangle around where it is now.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.points(1.0))
    }

    fn placer(&self, alpha: f64) -> impl Fn(Vec2) -> Vec2 {
        let pivot = self.object.shape.bounds().centre();
        move |at| self.previous_pose.apply(at, pivot).lerp(self.pose.apply(at, pivot), alpha)
    }
}

impl World {
    /// The object where it is now, unless it is removed or switched off. For a tile's handle,
    /// which all tiles of its kind share, the shape is relative to a cell.
    pub fn placed(&self, handle: Handle) -> Option<Placed<'_>> {
        self.find(handle).filter(|entry| entry.enabled).map(|entry| self.place_entry(entry, None))
    }

    /// Visits every object that is switched on and every tile near `view`, on any layer, for drawing.
    pub fn visit_placed<'a>(&'a self, view: Rect, mut visit: impl FnMut(Placed<'a>)) {
        let mut place =
            |handle: Handle, offset| visit(self.place_entry(self.entry(handle), offset));
        self.visit_zones(view, |zone| place(zone.handle, None));
        self.visit_fixed(view, |entry, offset| {
            if entry.object.role.is_solid() {
                place(entry.handle, Some(offset));
            }
        });
        self.visit_movers(view, |entry| {
            if entry.object.role.is_solid() {
                place(entry.handle, None);
            }
        });
    }

    /// Visits the cleaned edges near `view` that characters collide with: both ends, with the
    /// outside on the right, and the object. For drawing outlines.
    pub fn visit_surfaces(&self, view: Rect, mut visit: impl FnMut([Vec2; 2], Handle)) {
        self.visit_edges(view, 0, |edge| visit([edge.a, edge.b], edge.owner));
    }

    fn place_entry<'a>(&self, entry: &'a Entry, offset: Option<Vec2>) -> Placed<'a> {
        let [pose, previous_pose] =
            [0, 1].map(|ago| offset.map_or_else(|| self.pose_at(entry, ago), Pose::at));
        Placed { handle: entry.handle, object: &entry.object, pose, previous_pose }
    }
}
