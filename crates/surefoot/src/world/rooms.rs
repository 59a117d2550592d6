//! The rectangles that a level is made of. Outside all of them a character has fallen out.

use std::collections::BTreeMap;

use super::grid::Grid;
use super::{RoomPoint, World};
use crate::math::max;
use crate::{Body, Error, Rect, Vec2};

#[derive(Clone, Debug, Default)]
pub(super) struct Rooms {
    all: Vec<Rect>,
    grid: Grid,
    around: Option<Rect>,
    /// The name and the origin of those that have them, by index.
    labels: BTreeMap<usize, (String, Vec2)>,
    by_name: BTreeMap<String, usize>,
}

impl Rooms {
    pub fn add(&mut self, bounds: Rect) -> usize {
        self.grid.insert(bounds, self.all.len() as u32);
        self.all.push(bounds);
        self.around = Some(self.around.map_or(bounds, |around| around.union(bounds)));
        self.all.len() - 1
    }

    pub fn name(&mut self, room: usize, name: &str, origin: Vec2) -> Result<(), Error> {
        if room >= self.all.len() {
            return Err(Error::invalid(format!("room {room}"), "has not been added"));
        }
        // A level that is added twice is two rooms.
        let is_taken =
            name.is_empty() || self.by_name.get(name).is_some_and(|&other| other != room);
        let name = if is_taken { format!("{name} ({room})") } else { name.to_owned() };
        self.by_name.insert(name.clone(), room);
        self.labels.insert(room, (name, origin));
        Ok(())
    }

    #[inline]
    fn first_touching(&self, bounds: Rect) -> Option<usize> {
        if let [only] = self.all[..] {
            return only.touches(bounds).then_some(0);
        }
        let mut first = None;
        self.grid.visit(bounds, |index| {
            if self.all[index as usize].touches(bounds) && first.is_none_or(|first| index < first) {
                first = Some(index);
            }
        });
        first.map(|index| index as usize)
    }
}

impl World {
    /// The level's rooms, in the order of adding.
    pub fn rooms(&self) -> &[Rect] {
        &self.rooms.all
    }

    /// The index of the first room that holds `point`.
    pub fn room_at(&self, point: impl Into<Vec2>) -> Option<usize> {
        let point = point.into();
        self.rooms.first_touching(Rect::new(point, point))
    }

    /// The index of the room with this [name](super::WorldBuilder::name_room).
    pub(crate) fn room_named(&self, name: &str) -> Option<usize> {
        self.rooms.by_name.get(name).copied()
    }

    pub(crate) fn room_names(&self) -> impl Iterator<Item = &str> {
        self.rooms.labels.values().map(|label| label.0.as_str())
    }

    pub(super) fn room_origins(&self) -> Vec<Vec2> {
        self.rooms.labels.values().map(|label| label.1).collect()
    }

    pub(crate) fn room_point(&self, point: Vec2) -> RoomPoint {
        self.room_point_near(point, point)
    }

    /// `point`, from the origin of the room that is nearest to `inside`.
    pub(crate) fn room_point_near(&self, point: Vec2, inside: Vec2) -> RoomPoint {
        let gap = |room: &usize| {
            let Rect { min, max: top } = self.rooms.all[*room];
            max(max(min.x - inside.x, inside.x - top.x), max(min.y - inside.y, inside.y - top.y))
        };
        let nearest =
            || (0..self.rooms.all.len()).min_by(|one, other| gap(one).total_cmp(&gap(other)));
        let label =
            self.room_at(inside).or_else(nearest).and_then(|room| self.rooms.labels.get(&room));
        let (room, origin) = label.cloned().unwrap_or_default();
        RoomPoint { room, offset: point - origin }
    }

    pub(crate) fn point_of(&self, RoomPoint { room, offset }: &RoomPoint) -> Option<Vec2> {
        let origin = || Some(self.rooms.labels.get(&self.room_named(room)?)?.1);
        Some(*offset + if room.is_empty() { Vec2::ZERO } else { origin()? })
    }

    /// The rectangle around all rooms, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.rooms.around
    }

    #[inline]
    pub(crate) fn has_fallen_out(&self, body: &Body, gravity_up: Vec2) -> bool {
        !self.rooms.all.is_empty()
            && self.rooms.first_touching(body.bounds()).is_none()
            && !self.is_over_the_top(body.bounds(), gravity_up)
    }

    /// Above the level a body has not fallen out: gravity will bring it back.
    #[inline(never)]
    fn is_over_the_top(&self, bounds: Rect, gravity_up: Vec2) -> bool {
        let seen =
            |rect: Rect| Rect::around(rect.corners().map(|corner| corner.to_local(gravity_up)));
        let body = seen(bounds);
        let mut nearest: Option<(f64, u32, Rect)> = None;
        let Some(all) = self.rooms.around.map(seen) else { return false };
        let [down, up] = [all.min.y - body.min.y, all.max.y - body.max.y].map(|by| gravity_up * by);
        self.rooms.grid.visit(bounds.shifted(down).union(bounds.shifted(up)), |index| {
            let room = seen(self.rooms.all[index as usize]);
            // Between two rooms, it has come out of the nearer.
            let gap = max(room.min.y - body.max.y, body.min.y - room.max.y);
            if body.max.x >= room.min.x
                && body.min.x <= room.max.x
                && nearest.is_none_or(|it| (gap, index) < (it.0, it.1))
            {
                nearest = Some((gap, index, room));
            }
        });
        nearest.is_some_and(|it| it.2.centre().y < body.centre().y)
    }
}
