//! Zones and surfaces that hurt, along the body's path.

use smallvec::SmallVec;

use super::sweep::{clearance, crossing, overlaps};
use super::{Body, Mover, Near};
use crate::math::{max, min};
use crate::tolerance::{CONTACT, DEEP};
use crate::world::{Blocks, Edge, Entry};
use crate::{Handle, Layers, Pose, Rect, Role, Vec2, vec2};

/// How far into a spring the body goes before it stops, in pixels.
const BITE: f64 = 0.01;

/// Whether `body` overlaps the object.
#[inline]
pub(crate) fn meets(body: &Body, entry: &Entry, pose: Pose) -> bool {
    let (bounds, theirs) = (body.bounds(), pose.bounds(entry.outline.bounds));
    let are_boxes = entry.outline.is_a_box && pose.turn == Vec2::X && body.up.is_y();
    let is_well_in =
        body.size.x > CONTACT && body.size.y > CONTACT && bounds.grown(-DEEP).touches(theirs);
    (are_boxes && is_well_in) || meets_outline(body, entry, pose)
}

#[inline(never)]
fn meets_outline(body: &Body, entry: &Entry, pose: Pose) -> bool {
    let mut cut = false;
    entry.visit_edges(pose, body.bounds(), |edge| cut = cut || overlaps(body, edge, 1.0));
    cut || entry.contains(pose, body.centre())
}

/// The share of `delta` at which `body` first overlaps the object.
pub(crate) fn sweeps_into(body: &Body, delta: Vec2, entry: &Entry, pose: Pose) -> Option<f64> {
    if meets(body, entry, pose) {
        return Some(0.0);
    }
    let mut first = f64::INFINITY;
    entry.visit_edges(pose, body.bounds().swept(delta), |edge| {
        first = min(
            first,
            crossing(body, delta, edge).map_or(f64::INFINITY, |crossing| crossing.enter),
        );
    });
    (first <= 1.0).then_some(max(first, 0.0))
}

/// Whether a body touches the face of an edge anywhere along a move. Pressed a little into the
/// face, such a body overlaps it.
fn touches(body: &Body, delta: Vec2, edge: &Edge) -> bool {
    let pressed = body.shifted(edge.normal * -(DEEP / 2.0));
    (edge.blocks == Blocks::Everything || clearance(body, edge) > -DEEP)
        && (overlaps(&pressed, edge, 1.0)
            || crossing(&pressed, delta, edge).is_some_and(|met| met.enter <= 1.0))
}

/// A short list of objects.
pub(crate) type Handles = SmallVec<[Handle; 16]>;

/// Adds to a list that is kept as a sorted set, so that the order of finding changes nothing.
pub(crate) fn insert_sorted(set: &mut Handles, handle: Handle) {
    if let Err(place) = set.binary_search(&handle) {
        set.insert(place, handle);
    }
}

impl Mover<'_> {
    /// Visits the zones near `bounds` on the body's layer.
    #[inline]
    pub fn visit_zones(&self, bounds: Rect, mut visit: impl FnMut(&Entry)) {
        let mut visit = |zone: &Entry| {
            if zone.object.layers.meets(self.rules.layers) {
                visit(zone);
            }
        };
        if self.nearby.covers(bounds) {
            self.nearby.zones_within(bounds).for_each(visit);
        } else {
            self.world.visit_zones(bounds, &mut visit);
        }
    }

    /// Notes the zones that a move by `delta` touches. Where one of them interrupts the move, as a
    /// spring or a layer switch does, it gives the share of the move up to there.
    #[inline]
    pub fn cross_zones(&mut self, delta: Vec2) -> Option<f64> {
        (self.rules.zones && self.nearby.may_have_zones(self.body.bounds().swept(delta)))
            .then(|| self.cross_near_zones(delta))?
    }

    fn cross_near_zones(&mut self, delta: Vec2) -> Option<f64> {
        let mut first: Option<(f64, Handle)> = None;
        let path = self.body.bounds().swept(delta);
        if self.nearby.may_have(Near::TRIGGERS, path) {
            self.visit_zones(path, |zone| {
                if self.interrupts(zone)
                    && !self.collisions.zones.contains(&zone.handle)
                    && let Some(time) =
                        sweeps_into(&self.body, delta, zone, self.world.pose_now(zone))
                    && first.is_none_or(|first| (time, zone.handle) < first)
                {
                    first = Some((time, zone.handle));
                }
            });
        }
        let share = first
            .map(|(time, _)| if time > 0.0 { min(time + BITE / delta.length(), 1.0) } else { 0.0 });
        if !self.goes_straight {
            self.note_path(self.body, delta * share.unwrap_or(1.0), false);
        }
        let handle = first?.1;
        insert_sorted(&mut self.collisions.zones, handle);
        match self.world.entry(handle).object.role {
            Role::LayerSwitch { to, .. } => self.rules.layers = Layers::of([to]),
            _ => self.collisions.halted = true,
        }
        share
    }

    fn interrupts(&self, zone: &Entry) -> bool {
        match zone.object.role {
            Role::LayerSwitch { to, heading } => {
                let ours = || self.heading - self.velocity_of(zone.handle, self.body.feet);
                !self.rules.layers.contains(to)
                    && heading.is_none_or(|heading| heading.dot(ours()) > 0.0)
            }
            _ if zone.halts() => {
                let travel = self.world.travel(zone);
                !meets(&self.body, zone, travel.now) && !meets(&self.start, zone, travel.before)
            }
            _ => false,
        }
    }

    /// Notes the fixed zones on the way that the world's own move has taken the body, which will now
    /// move by `next`. If that is a short way, only the sum of the two is real.
    pub fn cross_carried_zones(&mut self, next: Vec2) {
        let carried = self.body.moved_from(&self.start);
        self.goes_straight = next.within(self.body.size.x);
        if !self.goes_straight {
            self.cross_since(self.body.shifted(-carried), false);
        }
    }

    /// Notes the zones where the body ends, and the moving ones that the whole tick's move has
    /// crossed, as each of them saw it. Leg by leg, a zone that flies along with the body would seem
    /// to run into it.
    #[inline(always)]
    pub fn cross_last_zones(&mut self) {
        // The start is within the gathered region, so the way is if the end is.
        let end = self.body.bounds().grown(DEEP);
        if self.nearby.may_have(Near::ZONES | Near::HURT, end) {
            self.cross_zones_at(end);
        }
    }

    #[inline(never)]
    fn cross_zones_at(&mut self, end: Rect) {
        let is_new = |zone: &Entry| !self.collisions.zones.contains(&zone.handle);
        if self.nearby.may_have(Near::HURT, end) || self.nearby.zones_within(end).any(is_new) {
            self.cross_zones(Vec2::ZERO);
        }
        if self.goes_straight || self.nearby.may_have(Near::MOVING_ZONES | Near::HURT, end) {
            self.cross_whole_move();
        }
    }

    #[inline(never)]
    fn cross_whole_move(&mut self) {
        let size = vec2(
            min(self.start.size.x, self.body.size.x),
            min(self.start.size.y, self.body.size.y),
        );
        let mut start = Body { size, ..self.body.shifted(-self.body.moved_from(&self.start)) };
        if start.up != self.start.up {
            // Only the part of it that was there before it turned.
            let swing = start.up.distance(self.start.up) * size.length();
            let least = min(size.x, size.y) * std::f64::consts::FRAC_1_SQRT_2;
            start = start.resized(vec2(max(size.x - swing, least), max(size.y - swing, least)));
        }
        self.cross_since(start, true);
        if self.goes_straight {
            self.cross_since(start, false);
        }
    }

    #[inline]
    fn cross_since(&mut self, start: Body, moving: bool) {
        if self.rules.zones
            && self.nearby.may_have_zones(start.bounds().union(self.body.bounds()).grown(DEEP))
        {
            self.note_path(start, self.body.feet - start.feet, moving);
        }
    }

    /// Notes what a path touches among the objects that are `moving`, or among the others.
    fn note_path(&mut self, start: Body, delta: Vec2, moving: bool) {
        let is_touched = |entry: &Entry, test: &dyn Fn(Body, Vec2) -> bool| {
            let travel =
                entry.moves().then(|| self.world.travel(entry)).filter(|it| !it.is_still());
            let shift = travel.map_or(Vec2::ZERO, |travel| travel.shift(start.centre()));
            // The body may end larger than the one that made the whole way.
            let at_the_end = || (moving || self.goes_straight) && test(self.body, Vec2::ZERO);
            travel.is_some() == moving
                && (test(start.shifted(shift), delta - shift) || at_the_end())
        };
        let (around, mut zones) = (
            start.bounds().swept(delta).union(self.body.bounds()).grown(DEEP),
            std::mem::take(&mut self.collisions.zones),
        );
        self.visit_zones(around, |zone| {
            let inset = match zone.object.role {
                Role::Hazard | Role::Spikes(_) => self.rules.hurt_inset,
                // A switch is noted only once it has acted.
                Role::LayerSwitch { .. } => return,
                _ => Vec2::ZERO,
            };
            let enters = |body: Body, delta| {
                sweeps_into(&body.inset(inset), delta, zone, self.world.pose_now(zone)).is_some()
            };
            if zones.binary_search(&zone.handle).is_err() && is_touched(zone, &enters) {
                insert_sorted(&mut zones, zone.handle);
            }
        });
        let mut hurt = None;
        if self.nearby.may_have(Near::HURT, around) {
            self.visit_edges(around, |edge| {
                if edge.hurts
                    && hurt.is_none_or(|other| edge.owner < other)
                    && self.stops(edge, edge.normal)
                    && is_touched(self.world.entry(edge.owner), &|body, delta| {
                        touches(&body, delta, edge)
                    })
                {
                    hurt = Some(edge.owner);
                }
            });
        }
        self.collisions.zones = zones;
        hurt.into_iter().for_each(|solid| self.note_hurt(solid));
    }

    pub fn note_hurt(&mut self, solid: Handle) {
        self.collisions.hurt = Some(self.collisions.hurt.map_or(solid, |other| other.min(solid)));
    }
}
