//! The probes of a step as plain shapes, for any engine to draw.

use arrayvec::ArrayVec;

use crate::{Body, Vec2};

/// What a probe was looking for.
///
/// ```
#[doc = scene!()]
/// let mut gizmos = Vec::new();
/// controller.step_with_gizmos(&world, &mut hero, Buttons::RIGHT, &mut gizmos);
/// let hit = |probe| gizmos.iter().any(|gizmo| gizmo.probe == probe && gizmo.hit);
/// assert!(hit(Probe::Ground) && !hit(Probe::Wall));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Probe {
    /// Ground under the feet: a box.
    Ground,
    /// Room to stand up: a box.
    Uncrouch,
    /// A ledge: a ray over its corner and one under it.
    Ledge,
    /// Room to hang: a box.
    LedgeHang,
    /// Room on top of a ledge: a box.
    LedgeClimb,
    /// A wall: rays.
    Wall,
    /// What is between the body and a wall: a box.
    WallGrab,
}

impl Probe {
    /// All of them.
    pub const ALL: &[Self] = &[
        Self::Ground,
        Self::Uncrouch,
        Self::Ledge,
        Self::LedgeHang,
        Self::LedgeClimb,
        Self::Wall,
        Self::WallGrab,
    ];
}

/// A ray or a box that a step tested against the world, for debug drawing. See
/// [`Controller::step_with_gizmos`](crate::Controller::step_with_gizmos).
///
/// ```
#[doc = scene!()]
/// let mut gizmos = Vec::new();
/// controller.step_with_gizmos(&world, &mut hero, Buttons::RIGHT, &mut gizmos);
/// let ground = gizmos.iter().find(|gizmo| gizmo.probe == Probe::Ground).expect("it looks for ground");
/// assert!(ground.hit);
/// assert_eq!(ground.points().len(), 4); // a box
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gizmo {
    /// What it was looking for.
    pub probe: Probe,
    /// Whether it met a solid.
    pub hit: bool,
    points: ArrayVec<Vec2, 4>,
}

impl Gizmo {
    /// The two ends of a ray, or the four corners of a box.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    pub(crate) fn ray(probe: Probe, from: Vec2, delta: Vec2, hit: bool) -> Self {
        Self { probe, hit, points: [from, from + delta].into_iter().collect() }
    }

    pub(crate) fn body(probe: Probe, body: &Body, hit: bool) -> Self {
        Self { probe, hit, points: body.corners().into() }
    }

    /// The strip that the leading side of `body` covers when it is moved by `delta`.
    pub(crate) fn strip(probe: Probe, body: &Body, delta: Vec2, hit: bool) -> Self {
        let way = delta.normalize_or_zero();
        let (front, side) =
            (body.centre() + way * body.reach(way), way.right() * body.reach(way.right()));
        Self {
            probe,
            hit,
            points: [front - side, front + side, front + side + delta, front - side + delta].into(),
        }
    }
}
