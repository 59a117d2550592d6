//! Contact between characters, or any two moving boxes.

use crate::math::{clamp, max, min};
use crate::tolerance::{CONTACT, ROUNDING};
use crate::{Body, Character, Controller, Vec2};

/// A swept hitbox: a box together with its straight move in the latest tick. Use it for stomps,
/// bullets and other tests between things that move.
///
/// ```
#[doc = scene!()]
/// let bullet = Swept::new(Body::new((0.0, 24.0), (2.0, 2.0)), (-90.0, 0.0));
/// assert!(bullet.meets(controller.swept(&hero)).is_some());
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swept {
    /// Where it is now.
    pub body: Body,
    /// How far it moved to get there.
    pub moved: Vec2,
}

/// A side of a box, relative to the box's own rotation.
///
/// ```
#[doc = scene!()]
/// let slime = Swept::new(Body::new((24.0, 16.0), (16.0, 8.0)), Vec2::ZERO);
/// let falling = Swept::new(Body::new((24.0, 22.0), (12.0, 24.0)), (0.0, -6.0));
///
/// let touch = falling.meets(slime).expect("they overlap");
/// assert_eq!((touch.side, touch.other_side), (Side::Feet, Side::Head)); // a stomp
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The side that it stands on.
    Feet,
    /// The top.
    Head,
    /// Its left, whichever way it faces.
    Left,
    /// Its right.
    Right,
}

/// A collision between two swept boxes, from [`Swept::meets`].
///
/// ```
/// use surefoot::{Body, Swept, vec2};
///
/// let arrow = Swept::new(Body::new((100.0, 4.0), (6.0, 2.0)), (100.0, 0.0));
/// let slime = Swept::new(Body::new((59.0, 0.0), (12.0, 12.0)), (0.0, 0.0));
/// let meeting = slime.meets(arrow).expect("the arrow went through it");
/// assert_eq!((meeting.time, meeting.normal), (0.5, vec2(1.0, 0.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meeting {
    /// The side of this box that touched: `Feet` is a stomp.
    pub side: Side,
    /// The side of the other box that was touched.
    pub other_side: Side,
    /// The contact normal. It points out of the other box, so it is also the direction of
    /// knockback.
    pub normal: Vec2,
    /// About where they touched.
    pub point: Vec2,
    /// The time of impact, as a fraction of the tick from 0 to 1.
    pub time: f64,
    /// Whether the boxes were apart before this tick. If they already overlapped, the sides are
    /// those with the least overlap.
    pub began: bool,
}

impl<X> Character<X> {
    /// How far its latest step moved it. A teleport does not count.
    pub fn moved(&self) -> Vec2 {
        self.position - self.position_at(0.0)
    }
}

impl<X: 'static> Controller<X> {
    /// The character's body with its latest move, for [`Swept::meets`].
    pub fn swept(&self, character: &Character<X>) -> Swept {
        Swept::new(self.body(character), character.moved())
    }
}

impl Swept {
    /// A box that has just moved by `moved`, such as a bullet or a
    /// [hurt box](Controller::hurt_box).
    pub fn new(body: Body, moved: impl Into<Vec2>) -> Self {
        Self { body, moved: moved.into() }
    }

    /// Tests whether the two boxes touched at any moment of the tick, however fast they moved. Call
    /// it after both have moved. Boxes that only pass corner to corner do not touch, and physics
    /// layers are ignored.
    pub fn meets(&self, other: Self) -> Option<Meeting> {
        let pair = Pair::new(self, &other)?;
        let (time, normal, began) = match pair.touch_at(0.0) {
            Some(normal) => (0.0, normal, false),
            None => {
                let (time, normal) =
                    pair.first_overlap().or_else(|| Some((1.0, pair.touch_at(1.0)?)))?;
                (time, normal, true)
            }
        };
        let [ours, theirs] = [self, &other].map(|it| it.body.shifted(it.moved * (time - 1.0)));
        let point = nearest_in(&theirs, nearest_in(&ours, theirs.centre()));
        let (side, other_side) = (side_toward(&ours, -normal), side_toward(&theirs, normal));
        Some(Meeting { side, other_side, normal, point, time, began })
    }
}

/// Two boxes, seen along the four directions that can part them.
struct Pair([Axis; 4]);

#[derive(Clone, Copy)]
struct Axis {
    direction: Vec2,
    /// From the other's middle to ours, at the start of the tick.
    start: f64,
    /// How much that grows in the tick.
    change: f64,
    /// The distance between the middles at which they touch.
    reach: f64,
}

impl Pair {
    fn new(ours: &Swept, theirs: &Swept) -> Option<Self> {
        let (a, b, change) = (ours.body, theirs.body, ours.moved - theirs.moved);
        let start = a.centre() - b.centre() - change;
        // Up comes first, so that a corner counts as a stomp.
        let axes = [a.up, a.up.right(), b.up, b.up.right()].map(|direction| Axis {
            direction,
            start: start.dot(direction),
            change: change.dot(direction),
            reach: a.reach(direction) + b.reach(direction),
        });
        axes.iter().all(|axis| (axis.start + axis.reach).is_finite()).then_some(Self(axes))
    }

    /// The way out, if they overlap or rest side to side at this moment.
    fn touch_at(&self, time: f64) -> Option<Vec2> {
        let offset = |axis: &Axis| axis.start + axis.change * time;
        let gap = |at: usize| offset(&self.0[at]).abs() - self.0[at].reach;
        let widest = (1..4).fold(0, |best, at| if gap(at) > gap(best) { at } else { best });
        let (axis, across) = (&self.0[widest], widest ^ 1);
        (gap(widest) <= CONTACT && gap(across) < -CONTACT)
            .then(|| axis.direction * 1.0_f64.copysign(offset(axis)))
    }

    /// When they first touched, and the way out, if they went on to really overlap.
    fn first_overlap(&self) -> Option<(f64, Vec2)> {
        self.overlap_with_margin(CONTACT)?;
        self.overlap_with_margin(0.0)
    }

    fn overlap_with_margin(&self, margin: f64) -> Option<(f64, Vec2)> {
        let (mut enters, mut leaves, mut normal) = (f64::MIN, 1.0, Vec2::ZERO);
        for axis in &self.0 {
            let reach = axis.reach - margin;
            if axis.change.abs() < ROUNDING {
                leaves = if axis.start.abs() < reach { leaves } else { f64::MIN };
                continue;
            }
            let way = axis.change.signum();
            let from = (-way * reach - axis.start) / axis.change;
            if from > enters {
                (enters, normal) = (from, axis.direction * -way);
            }
            leaves = min(leaves, (way * reach - axis.start) / axis.change);
        }
        (max(enters, 0.0) < leaves).then_some((max(enters, 0.0), normal))
    }
}

fn side_toward(body: &Body, direction: Vec2) -> Side {
    let local = direction.to_local(body.up);
    match (local.y.abs() >= local.x.abs(), local.y < 0.0, local.x < 0.0) {
        (true, true, _) => Side::Feet,
        (true, false, _) => Side::Head,
        (false, _, true) => Side::Left,
        (false, _, false) => Side::Right,
    }
}

fn nearest_in(body: &Body, point: Vec2) -> Vec2 {
    let (local, half) = ((point - body.centre()).to_local(body.up), body.size / 2.0);
    let inside = Vec2::new(clamp(local.x, -half.x, half.x), clamp(local.y, -half.y, half.y));
    body.centre() + inside.to_world(body.up)
}
