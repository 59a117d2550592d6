//! Zones along the body's path.

use arrayvec::ArrayVec;

use super::sweep::{crossing, overlaps};
use super::{Body, Mover};
use crate::math::{max, min};
use crate::tolerance::{ROUNDING, SLOP};
use crate::world::Entry;
use crate::{Handle, Layers, Pose, Rect, Role, Vec2};

/// How far into a spring the body goes before it stops, in pixels.
const BITE: f64 = 0.01;

/// Whether `body` overlaps the object.
pub(crate) fn meets(body: &Body, entry: &Entry, pose: Pose) -> bool {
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

/// Adds to a sorted set that keeps its least members when full, in whatever order they come.
pub(crate) fn keep_least<T: Ord + Copy, const N: usize>(set: &mut ArrayVec<T, N>, item: T) {
    keep_least_by(set, item, |&item| item);
}

pub(super) fn keep_least_by<T, K: PartialOrd, const N: usize>(
    set: &mut ArrayVec<T, N>,
    item: T,
    key: impl Fn(&T) -> K,
) {
    let place = set.partition_point(|other| key(other) < key(&item));
    if place < N && set.get(place).is_none_or(|other| key(other) != key(&item)) {
        set.truncate(N - 1);
        set.insert(place, item);
    }
}

impl Mover<'_> {
    /// Visits the zones near `bounds` on the body's layer.
    #[inline]
    pub fn visit_zones(&self, bounds: Rect, mut visit: impl FnMut(&Entry)) {
        if self.may_meet_zones(bounds) {
            self.world.visit_zones(bounds, |zone| {
                if zone.object.layers.meets(self.rules.layers) {
                    visit(zone);
                }
            });
        }
    }

    #[inline]
    fn may_meet_zones(&self, bounds: Rect) -> bool {
        self.world.has_zones() && (self.nearby.zones || !self.nearby.covers(bounds))
    }

    /// Notes the zones that a move by `delta` touches. Where one of them interrupts the move, a
    /// spring or a layer switch, it gives the share of the move up to there.
    #[inline]
    pub fn cross_zones(&mut self, delta: Vec2) -> Option<f64> {
        let wanted = self.rules.zones && self.world.has_zones();
        (wanted && self.may_meet_zones(self.body.bounds().swept(delta)))
            .then(|| self.cross_near_zones(delta))?
    }

    fn cross_near_zones(&mut self, delta: Vec2) -> Option<f64> {
        let mut first = None;
        self.visit_zones(self.body.bounds().swept(delta), |zone| {
            if self.interrupts(zone) {
                let pose = self.world.pose_now(zone);
                let time = sweeps_into(&self.body, delta, zone, pose)
                    .map(|time| (time, zone.handle, zone.object.role));
                let springs_already =
                    matches!(zone.object.role, Role::Spring(_)) && meets(&self.body, zone, pose);
                if let Some(time) = time.filter(|_| !springs_already)
                    && first.is_none_or(|(first, handle, _)| (time.0, time.1) < (first, handle))
                {
                    first = Some(time);
                }
            }
        });
        let share =
            first.map(
                |(time, ..)| if time > 0.0 { min(time + BITE / delta.length(), 1.0) } else { 0.0 },
            );
        self.note_zones(|_| (self.body, delta * share.unwrap_or(1.0)))
            .into_iter()
            .for_each(|zone| self.add_zone(zone));
        let (_, handle, role) = first?;
        self.add_zone((true, handle));
        match role {
            // A trail too full to remember the switch could not keep it from acting for ever.
            Role::LayerSwitch { .. } if !self.collisions.zones.contains(&(true, handle)) => {
                return None;
            }
            Role::LayerSwitch { to, .. } => self.rules.layers = Layers::of([to]),
            _ => self.collisions.halted = true,
        }
        share
    }

    fn interrupts(&self, zone: &Entry) -> bool {
        match zone.object.role {
            Role::LayerSwitch { to, heading } => {
                !self.rules.layers.contains(to)
                    && heading.is_none_or(|heading| heading.dot(self.heading) > 0.0)
                    && !self.collisions.zones.contains(&(true, zone.handle))
            }
            Role::Spring(_) => true,
            _ => false,
        }
    }

    /// Notes the zones passed on the way here from `start` while the world moved, and those
    /// that moved across the body.
    #[inline]
    pub fn cross_zones_from(&mut self, start: Body) {
        let wanted = self.rules.zones && self.world.has_zones();
        if wanted && self.may_meet_zones(start.bounds().union(self.body.bounds())) {
            let path = |zone: Option<&Entry>| {
                let shift =
                    zone.map_or(Vec2::ZERO, |zone| self.world.travel(zone).shift(start.centre()));
                (start.shifted(shift), self.body.feet - start.feet - shift)
            };
            self.note_zones(path).into_iter().for_each(|zone| self.add_zone(zone));
        }
    }

    /// The zones on a path, which is asked for once in general and then as each zone saw it.
    fn note_zones(
        &self,
        path: impl Fn(Option<&Entry>) -> (Body, Vec2),
    ) -> ArrayVec<(bool, Handle), 16> {
        let mut touched = ArrayVec::new();
        let (body, delta) = path(None);
        self.visit_zones(body.bounds().swept(delta).grown(SLOP), |zone| {
            let (body, delta) = path(Some(zone));
            let harmless = match zone.object.role {
                Role::Hazard => false,
                Role::Spikes(way) => way.dot(self.heading) > ROUNDING,
                // A switch is noted only once it has acted.
                Role::LayerSwitch { .. } => return,
                _ => true,
            };
            let body = if harmless { body } else { body.inset(self.rules.hurt_inset) };
            if sweeps_into(&body, delta, zone, self.world.pose_now(zone)).is_some() {
                keep_least(&mut touched, (harmless, zone.handle));
            }
        });
        touched
    }

    fn add_zone(&mut self, zone: (bool, Handle)) {
        keep_least(&mut self.collisions.zones, zone);
    }
}
