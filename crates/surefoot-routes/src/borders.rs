//! Where a route may go. A level's sides are closed unless a room is there, and its roof is no
//! floor, though the sky above it is open.

use surefoot::{Body, Rect, Vec2, World, vec2};

/// Rooms that miss each other by this many pixels are joined.
const SEAM: f64 = 1.0;

/// What a tick did about the level's borders.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Crossing {
    None,
    /// Out through the bottom, as in a fall.
    Below,
    /// Out through a side, or onto the roof.
    Barred,
}

#[derive(Clone, Debug)]
pub(crate) struct Borders {
    up: Vec2,
    /// The room that held the latest point, which most likely holds the next.
    latest: Option<Rect>,
    /// A character that starts on the roof or beside the level may stay there.
    are_kept: bool,
}

impl Borders {
    pub fn new(world: &World, start: Body, stands: bool) -> Self {
        let mut borders = Self { up: start.up, latest: None, are_kept: !world.rooms().is_empty() };
        let is_within = borders.room_at(world, start.centre()).is_some()
            || borders.is_in_the_sky(world, start.centre());
        borders.are_kept &= is_within && !(stands && borders.is_on_the_roof(world, start));
        borders
    }

    pub fn are_kept(&self) -> bool {
        self.are_kept
    }

    /// Judges a move of the body's middle from `from`.
    #[inline]
    pub fn crossing(&mut self, world: &World, from: Vec2, body: Body, stands: bool) -> Crossing {
        let to = body.centre();
        let is_well_inside =
            |room: Rect| room.contains(from) && room.contains(to) && room.contains(above(body));
        if !self.are_kept || self.latest.is_some_and(is_well_inside) {
            return Crossing::None;
        }
        if stands && self.is_on_the_roof(world, body) {
            return Crossing::Barred;
        }
        let height = |point: Vec2| point.dot(self.up);
        let [was, is] = [from, to].map(|point| (height(point), point));
        let top = |room: Rect, up| in_frame(room, up).max.y;
        match (self.room_at(world, was.1), self.room_at(world, is.1)) {
            (Some(left), None) if is.0 < in_frame(left, self.up).min.y => Crossing::Below,
            (Some(left), None) if is.0 < top(left, self.up) => Crossing::Barred,
            (None, Some(entered)) if was.0 < top(entered, self.up) => Crossing::Barred,
            (_, None) if !self.is_in_the_sky(world, to) => Crossing::Barred,
            _ => Crossing::None,
        }
    }

    fn is_on_the_roof(&mut self, world: &World, body: Body) -> bool {
        self.room_at(world, body.centre()).is_none() && world.room_at(above(body)).is_none()
    }

    fn is_in_the_sky(&self, world: &World, point: Vec2) -> bool {
        let point = to_frame(point, self.up);
        let mut rooms = world.rooms().iter().map(|&room| in_frame(room, self.up).grown(SEAM));
        rooms.any(|room| (room.min.x..=room.max.x).contains(&point.x) && point.y >= room.min.y)
    }

    fn room_at(&mut self, world: &World, point: Vec2) -> Option<Rect> {
        let near = [Vec2::ZERO, Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y];
        let room = near.into_iter().find_map(|way| world.room_at(point + way * SEAM))?;
        self.latest = Some(world.rooms()[room]);
        self.latest
    }
}

/// Just above the feet.
fn above(body: Body) -> Vec2 {
    body.feet + body.up * 0.5
}

/// A point's coordinates along the ground and along `up`.
#[inline]
pub(crate) fn to_frame(point: Vec2, up: Vec2) -> Vec2 {
    vec2(point.dot(up.right()), point.dot(up))
}

pub(crate) fn from_frame(point: Vec2, up: Vec2) -> Vec2 {
    up.right() * point.x + up * point.y
}

/// The upright rectangle around `rect`, in that frame.
pub(crate) fn in_frame(Rect { min, max }: Rect, up: Vec2) -> Rect {
    let across = |a, b| Rect::new(to_frame(a, up), to_frame(b, up));
    across(min, max).union(across(vec2(min.x, max.y), vec2(max.x, min.y)))
}
