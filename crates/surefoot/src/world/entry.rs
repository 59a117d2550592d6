//! An object as the world keeps it.

use std::sync::Arc;

use super::edge::Edge;
use super::motion::Timetable;
use super::shape::Outline;
use super::{Handle, Object, Pose, Role, Shape};
use crate::{Error, Rect, Vec2};

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub handle: Handle,
    pub object: Arc<Object>,
    pub outline: Outline,
    /// Uncleaned and at rest. Left empty for fixed solids, which only need their cleaned edges.
    pub edges: Vec<Edge>,
    pub enabled: bool,
    pub(super) place: Place,
}

#[derive(Clone, Debug)]
pub(super) enum Place {
    /// With the index of the source edge and the slot in the edge store of each cleaned piece.
    Fixed(Vec<(u32, u32)>),
    /// A part of a kind of tile.
    Tile,
    /// Its pose is a function of time.
    Timed(Timetable),
    /// Its pose is state: a crate, or something that the game drives.
    Dynamic,
}

impl Entry {
    pub(super) fn new(mut object: Arc<Object>, handle: Handle) -> Result<Self, Error> {
        object.check()?;
        let mut outline = Outline::new(&object.shape)?;
        if object.role == Role::Crate {
            if outline.bounds.size().x < 0.1 || outline.bounds.size().y < 0.1 {
                return Err(Error::invalid("a crate", "must be at least 0.1 px wide and high"));
            }
            Arc::make_mut(&mut object).shape = Shape::rect(outline.bounds.min, outline.bounds.max);
            outline = Outline::new(&object.shape)?;
        }
        let place = if object.role == Role::Crate || object.motion.is_driven() {
            Place::Dynamic
        } else if object.motion.moves() {
            Place::Timed(Timetable::new(&object.motion))
        } else {
            Place::Fixed(Vec::new())
        };
        let keeps_edges = !object.role.is_solid() || !matches!(place, Place::Fixed(_));
        let edges = if keeps_edges {
            Edge::all_of(&object, &outline, handle).collect()
        } else {
            Vec::new()
        };
        Ok(Self { handle, object, outline, edges, enabled: true, place })
    }

    pub fn moves(&self) -> bool {
        matches!(self.place, Place::Timed(_) | Place::Dynamic)
    }

    /// Whether the mover can hit it.
    pub(super) fn blocks(&self) -> bool {
        self.object.role.is_solid() || self.object.role == Role::Ladder
    }

    pub(super) fn range(&self) -> Rect {
        self.object.motion.range(self.outline.bounds)
    }

    pub fn contains(&self, pose: Pose, point: Vec2) -> bool {
        self.outline.contains(pose.undo(point, self.outline.bounds.centre()))
    }

    /// Visits the edges that touch `bounds` when a moving object or a zone is at `pose`.
    #[inline]
    pub fn visit_edges(&self, pose: Pose, bounds: Rect, mut visit: impl FnMut(&Edge)) {
        if pose.bounds(self.outline.bounds).touches(bounds) {
            let posed =
                self.edges.iter().map(|edge| edge.posed(pose, self.outline.bounds.centre()));
            posed.filter(|edge| edge.bounds().touches(bounds)).for_each(|edge| visit(&edge));
        }
    }
}
