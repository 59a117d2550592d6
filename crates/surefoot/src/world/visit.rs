//! What is near a place. The order of a visit depends on the history of edits, so no result may.

use super::tiles::TileLayer;
use super::{Edge, Entry, Handle, Layers, Outer, Pose, Role, World};
use crate::{Rect, Vec2};

impl World {
    #[inline]
    pub(crate) fn has_things(&self) -> bool {
        !self.things.is_empty()
    }

    /// Visits the zones and the moving objects that are switched on and may be near `bounds`.
    #[inline]
    pub(crate) fn visit_things<'a>(&'a self, bounds: Rect, mut visit: impl FnMut(&'a Entry)) {
        self.things.visit(
            bounds,
            #[inline(always)]
            |index| {
                let entry = self.entry(Handle(index));
                if entry.body().is_none_or(|body| body.range.touches(bounds)) {
                    visit(entry);
                }
            },
        );
    }

    /// Those of them that move and block.
    pub(crate) fn visit_movers(&self, bounds: Rect, mut visit: impl FnMut(&Entry)) {
        self.visit_things(bounds, |entry| {
            if entry.moves() && entry.blocks() {
                visit(entry);
            }
        });
    }

    /// Those that are zones.
    pub(crate) fn visit_zones(&self, bounds: Rect, mut visit: impl FnMut(&Entry)) {
        self.visit_things(bounds, |entry| {
            if !entry.object.role.is_solid() {
                visit(entry);
            }
        });
    }

    /// Visits the edges near `bounds` as they were `ticks_ago`, which is 0 or 1.
    #[inline]
    pub(crate) fn visit_edges(&self, bounds: Rect, ticks_ago: u64, mut visit: impl FnMut(&Edge)) {
        self.visit_still_edges(bounds, |edge, _, _| visit(edge));
        self.visit_movers(bounds, |entry| {
            entry.visit_edges(self.pose_at(entry, ticks_ago), bounds, &mut visit)
        });
    }

    #[inline(always)]
    pub(crate) fn visit_still_edges<'a>(
        &'a self,
        bounds: Rect,
        visit: impl FnMut(&'a Edge, Outer, bool),
    ) {
        self.edges.visit(bounds, visit);
    }

    /// Visits the objects and tile parts near `bounds` that block and stand still, with their offsets.
    pub(super) fn visit_fixed(&self, bounds: Rect, mut visit: impl FnMut(&Entry, Vec2)) {
        self.fixed.visit(bounds, |index| visit(self.entry(Handle(index)), Vec2::ZERO));
        for TileLayer { tiles, kinds } in &self.layers {
            tiles.visit(bounds, |cell, kind| {
                kinds[kind.index()]
                    .parts
                    .iter()
                    .for_each(|&part| visit(self.entry(part), tiles.corner(cell)));
            });
        }
    }

    /// The pull of the gravity zone at `point` as the tick began, as a multiple of the tuning's. Of overlapping
    /// zones, the one added last decides.
    pub(crate) fn gravity_at(&self, point: Vec2, layers: Layers) -> Option<Vec2> {
        let mut last: Option<(Handle, Vec2)> = None;
        self.visit_zones(Rect::new(point, point), |zone| {
            let pull = match zone.object.role {
                Role::Gravity(pull) => pull,
                Role::GravityWell { centre, strength } => {
                    let centre = self.pose_at(zone, 1).apply(centre, zone.outline.bounds.centre());
                    (centre - point).normalize_or_zero() * strength
                }
                _ => return,
            };
            let inside =
                zone.object.layers.meets(layers) && zone.contains(self.pose_at(zone, 1), point);
            if inside && last.is_none_or(|(handle, _)| zone.handle > handle) {
                last = Some((zone.handle, pull));
            }
        });
        last.map(|(_, pull)| pull)
    }

    /// Visits everything that blocks and has `point` inside it.
    pub(crate) fn visit_solids_at(&self, point: Vec2, mut visit: impl FnMut(&Entry)) {
        let spot = Rect::new(point, point);
        let mut test = |entry: &Entry, pose: Pose| {
            if entry.contains(pose, point) {
                visit(entry);
            }
        };
        self.visit_fixed(spot, |entry, offset| test(entry, Pose::at(offset)));
        self.visit_movers(spot, |entry| test(entry, self.pose_now(entry)));
    }
}
