//! Contact between characters, or any two moving boxes.

use crate::math::{clamp, max, min};
use crate::tolerance::{CONTACT, ROUNDING};
use crate::{Body, Character, Controller, Vec2};

/// A box, and the straight path on which it came to where it is during the latest tick.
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

/// A side of a box, as the box sees it.
///
/// ```
#[doc = scene!()]
/// # let slime = controller.spawn(&world, (72.0, 16.0))?;
/// let touch = controller.swept(&hero).meets(controller.swept(&slime));
/// let is_stomp = touch.is_some_and(|touch| touch.side == Side::Feet);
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

/// How one box met another.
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
    /// The unit vector out of the other box, and so the way to be knocked back.
    pub normal: Vec2,
    /// About where they touched.
    pub point: Vec2,
    /// The share of the tick that had passed, from 0 to 1.
    pub time: f64,
    /// Whether they were apart before this tick. If not, the sides are those that overlap least.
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

    /// Whether the two touched at any moment of the tick, however fast they were. Ask once both
    /// have moved. Passing corner to corner is no touch, and physics layers are not looked at.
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
