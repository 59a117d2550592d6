//! One-sided edges: all that the mover ever collides with.

use super::grid::Grid;
use super::shape::Outline;
use super::{Handle, Layers, Object, Outer, Pose, Role};
use crate::{Rect, Vec2};

/// A side of a one-way faces its way if it is within 60°.
const FACES: f64 = 0.5;

/// From which directions an edge blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Blocks {
    Everything,
    FromAbove,
    FromItsFront,
    AllButFeet,
    AllButSides,
}

/// Runs from `a` to `b` with its outside on the right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub a: Vec2,
    pub b: Vec2,
    pub normal: Vec2,
    /// `normal · a` of the uncut edge, so that cutting an edge does not change a bit of its line.
    pub offset: f64,
    pub owner: Handle,
    pub layers: Layers,
    pub blocks: Blocks,
    pub moving: bool,
    pub hurts: bool,
}

impl Edge {
    /// The edge along one side of an outline and, if that is two-sided, the edge back.
    pub(super) fn of_side(
        object: &Object,
        outline: &Outline,
        owner: Handle,
        side: usize,
    ) -> impl Iterator<Item = Self> + use<> {
        let blocks = match object.role {
            Role::OneWay | Role::Ladder => Blocks::FromAbove,
            Role::OneWayFacing(_) => Blocks::FromItsFront,
            Role::Wall => Blocks::AllButFeet,
            Role::Floor => Blocks::AllButSides,
            _ => Blocks::Everything,
        };
        let (layers, moving, hurts) = (object.layers, object.moves(), object.hurts);
        let (a, b) = outline.ends(side..side + 1);
        // Adding zero turns -0 into 0, so that equal normals have equal bits.
        let normal = (b - a).normalize_or_zero().right() + Vec2::ZERO;
        let front =
            Self { a, b, normal, offset: normal.dot(a), owner, layers, blocks, moving, hurts };
        let back = Self { a: b, b: a, normal: Vec2::ZERO - normal, offset: -front.offset, ..front };
        let facing = if let Role::OneWayFacing(way) = object.role { Some(way) } else { None };
        std::iter::once(front).chain(outline.two_sided.then_some(back)).filter(move |edge| {
            facing.is_none_or(|way| edge.normal.dot(way.normalize_or_zero()) > FACES)
        })
    }

    pub(super) fn all_of(object: &Object, outline: &Outline, owner: Handle) -> Vec<Self> {
        (0..outline.sides().len())
            .flat_map(|side| Self::of_side(object, outline, owner, side))
            .collect()
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(self.a, self.b)
    }

    #[inline]
    pub(super) fn posed(&self, pose: Pose, pivot: Vec2) -> Self {
        let (a, normal) = (pose.apply(self.a, pivot), self.normal.rotate(pose.turn));
        Self { a, b: pose.apply(self.b, pivot), normal, offset: normal.dot(a), ..*self }
    }
}

/// The cleaned edges of everything that stands still.
#[derive(Clone, Debug, Default)]
pub(super) struct EdgeStore {
    slots: Vec<Edge>,
    vacant: Vec<u32>,
    grid: Grid,
}

impl EdgeStore {
    pub fn insert(&mut self, edge: Edge) -> u32 {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(edge);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = edge;
        self.grid.insert(edge.bounds(), self.number_of(slot));
        slot
    }

    pub fn remove(&mut self, slot: u32) {
        self.grid.remove(self.slots[slot as usize].bounds(), self.number_of(slot));
        self.vacant.push(slot);
    }

    /// Its low bit says whether the edge hurts, so that gathering reads no edge.
    fn number_of(&self, slot: u32) -> u32 {
        slot << 1 | u32::from(self.slots[slot as usize].hurts)
    }

    /// Gives each edge near `bounds`, with its own bounds and whether it hurts.
    #[inline(always)]
    pub fn visit<'a>(&'a self, bounds: Rect, mut visit: impl FnMut(&'a Edge, Outer, bool)) {
        self.grid.visit_with_bounds(
            bounds,
            #[inline(always)]
            |outer, number| visit(&self.slots[number as usize >> 1], outer, number & 1 != 0),
        );
    }
}
