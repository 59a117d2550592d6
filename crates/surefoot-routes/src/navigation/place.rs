//! The graph's nodes: where a character can stay for as long as it likes.

use serde::{Deserialize, Serialize};
use surefoot::{Character, Controller, Handle, Rect, StateId, Vec2, World};

/// What holds a character at a [`Place`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Support {
    /// It stands.
    #[default]
    Ground,
    /// It holds a ladder.
    Ladder,
    /// It swims.
    Water,
}

impl Support {
    #[inline]
    pub(super) fn of<X>(controller: &Controller<X>, character: &Character<X>) -> Option<Self> {
        match character.state() {
            _ if character.is_grounded() => Some(Self::Ground),
            StateId::JUMP | StateId::FALL => None,
            state => match controller.machine().base_state(state) {
                StateId::LADDER => Some(Self::Ladder),
                StateId::SWIM => Some(Self::Water),
                _ => None,
            },
        }
    }

    /// How far from a place's line feet still count as being there, for a body of this size.
    #[inline]
    pub(super) fn tolerance(self, body: Vec2) -> f64 {
        match self {
            Self::Ground => 0.65 * body.x,
            Self::Ladder => 1.25 * body.x,
            Self::Water => 0.6 * body.y,
        }
    }
}

/// A node of the graph: a line along which a character can go both ways and rest in safety. It is
/// a stretch of ground, of a ladder or of water, at most ten body lengths long.
///
/// ```
#[doc = scene!(navigation)]
/// // The ground on each side of the spikes.
/// let lines: Vec<Vec<_>> = navigation.places().map(|it| it.points(&world).collect()).collect();
/// assert_eq!(lines.len(), 2);
/// assert!(lines.iter().flatten().all(|feet| feet.y == 16.0));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub(super) support: Support,
    pub(super) layer: u8,
    pub(super) carrier: Option<Handle>,
    /// The least friction along it.
    pub(super) grip: f64,
    /// Never empty. On a carrier they are where its shape is.
    pub(super) line: Vec<Vec2>,
    pub(super) bounds: Rect,
    pub(super) centre: Vec2,
}

impl Place {
    pub(super) fn new(
        support: Support,
        layer: u8,
        carrier: Option<Handle>,
        grip: f64,
        line: Vec<Vec2>,
    ) -> Self {
        let bounds = around(line[0], line.iter().copied());
        let place = Self { support, layer, carrier, grip, line, bounds, centre: Vec2::ZERO };
        Self { centre: place.at(place.length() / 2.0), ..place }
    }

    /// What holds the character here.
    pub fn support(&self) -> Support {
        self.support
    }

    /// Its physics layer.
    pub fn layer(&self) -> u8 {
        self.layer
    }

    /// The moving platform that it is on.
    pub fn carrier(&self) -> Option<Handle> {
        self.carrier
    }

    /// The line that the feet follow, where it is in `world` now. It may be a single point.
    pub fn points(&self, world: &World) -> impl Iterator<Item = Vec2> {
        let offset = self.offset(world);
        self.line.iter().map(move |&point| point + offset)
    }

    /// The middle of that line.
    pub fn middle(&self, world: &World) -> Vec2 {
        self.centre + self.offset(world)
    }

    fn offset(&self, world: &World) -> Vec2 {
        self.carrier.and_then(|it| world.pose(it)).map_or(Vec2::ZERO, |it| it.offset)
    }

    pub(super) fn length(&self) -> f64 {
        self.line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }

    /// The point this far along the line.
    pub(super) fn at(&self, mut distance: f64) -> Vec2 {
        for pair in self.line.windows(2) {
            let length = pair[0].distance(pair[1]);
            if distance < length {
                return pair[0].lerp(pair[1], distance / length);
            }
            distance -= length;
        }
        self.line[self.line.len() - 1]
    }

    /// Both ends, and evenly spaced points between them that are at most `gap` apart.
    pub(super) fn spots(&self, gap: f64) -> Vec<Vec2> {
        let length = self.length();
        let gaps = (length / gap).ceil();
        let along = |count: u32| self.at(length * f64::from(count) / gaps.max(1.0));
        (0..=gaps as u32).map(along).collect()
    }

    #[inline]
    pub(super) fn nearest(&self, point: Vec2) -> Vec2 {
        let square = |at: Vec2| (at - point).dot(at - point);
        self.line.windows(2).fold(self.line[0], |best, pair| {
            let at = nearest_between(pair[0], pair[1], point);
            if square(at) < square(best) { at } else { best }
        })
    }

    /// Names it in a way that, unlike its index, does not depend on the history of the graph.
    pub(super) fn key(&self) -> u64 {
        let ends = [self.line[0], self.line[self.line.len() - 1]];
        let words = ends.into_iter().flat_map(|it| [it.x, it.y]).map(|it| (it + 0.0).to_bits());
        // The same on every target, which `rustc-hash` is not.
        let mix =
            |sum: u64, word: u64| (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        words.fold(u64::from(self.layer) << 8 | self.support as u64, mix)
    }
}

#[inline]
pub(super) fn nearest_between(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    let (along, square) = ((point - from).dot(to - from), (to - from).dot(to - from));
    match along {
        ..=0.0 => from,
        _ if along < square => from + (to - from) * (along / square),
        _ => to,
    }
}

pub(super) fn around(first: Vec2, rest: impl IntoIterator<Item = Vec2>) -> Rect {
    rest.into_iter().fold(Rect::new(first, first), |all, at| all.union(Rect::new(at, at)))
}

/// How far a carrier had moved when the characters were last stepped. The world is a tick ahead of them.
#[inline]
pub(super) fn offset_of(world: &World, carrier: Option<Handle>) -> Vec2 {
    carrier.and_then(|it| world.placed(it)).map_or(Vec2::ZERO, |it| it.previous_pose.offset)
}
