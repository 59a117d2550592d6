//! Slow, obvious geometry for the judge. It shares no method with the mover: it clips polygons
//! and measures what is left.

use surefoot::Vec2;

/// A solid where it is now.
pub struct Outline {
    pub points: Vec<Vec2>,
    pub closed: bool,
}

impl Outline {
    pub fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let count = self.points.len();
        (0..count - usize::from(!self.closed)).map(move |index| {
            (self.points[index], *self.points.get(index + 1).unwrap_or(&self.points[0]))
        })
    }

    /// By winding, which for the parity of a point agrees with counting crossings.
    pub fn encloses(&self, point: Vec2) -> bool {
        let quadrant = |corner: Vec2| match (corner.x >= point.x, corner.y >= point.y) {
            (true, true) => 0,
            (false, true) => 1,
            (false, false) => 2,
            (true, false) => 3,
        };
        let quarter_turns = |(a, b): (Vec2, Vec2)| match (4 + quadrant(b) - quadrant(a)) % 4 {
            2 if (a - point).cross(b - point) < 0.0 => -2,
            3 => -1,
            turns => turns,
        };
        self.sides().map(quarter_turns).sum::<i32>() / 4 % 2 != 0
    }

    /// Whether any of it lies inside a convex polygon that is wound anticlockwise.
    pub fn intrudes_on(&self, corners: &[Vec2; 4]) -> bool {
        let middle = (corners[0] + corners[2]) / 2.0;
        self.sides().any(|(a, b)| survives_clipping(a, b, corners))
            || (self.closed && self.encloses(middle))
    }

    pub fn is_crossed_by(&self, from: Vec2, to: Vec2) -> bool {
        let apart =
            |a: Vec2, b: Vec2, c: Vec2, d: Vec2| (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0;
        self.sides().any(|(a, b)| apart(a, b, from, to) && apart(from, to, a, b))
    }
}

fn survives_clipping(mut a: Vec2, mut b: Vec2, corners: &[Vec2; 4]) -> bool {
    for index in 0..4 {
        let inside =
            |point: Vec2| (corners[(index + 1) % 4] - corners[index]).cross(point - corners[index]);
        let (depth_a, depth_b) = (inside(a), inside(b));
        let cut = a.lerp(b, depth_a / (depth_a - depth_b));
        match (depth_a > 0.0, depth_b > 0.0) {
            (false, false) => return false,
            (false, true) => a = cut,
            (true, false) => b = cut,
            (true, true) => {}
        }
    }
    true
}
