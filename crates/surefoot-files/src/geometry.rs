//! Points and shapes as an editor has them: in pixels, with y down.

use std::ops::{Add, Mul, Sub};

use serde::Serialize;

/// A position or an offset, in pixels, y down.
///
/// ```
/// assert_eq!(surefoot_files::Point::new(8.0, 48.0).to_world(), surefoot::vec2(8.0, -48.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Its parts, rounded to what engines draw with.
    pub fn to_f32(self) -> [f32; 2] {
        [self.x as f32, self.y as f32]
    }

    pub(crate) fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// Turned clockwise on the screen about the origin. Quarter turns are exact.
    pub(crate) fn turned(self, degrees: f64) -> Self {
        let (sin, cos) = match degrees.rem_euclid(360.0) {
            0.0 => return self,
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            other => libm::sincos(other.to_radians()),
        };
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle.
///
/// ```
/// use surefoot_files::{Point, Rect};
///
/// assert_eq!(Rect::new(16.0, 0.0, 16.0, 48.0).feet(), Point::new(24.0, 48.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Rect {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// In pixels.
    pub width: f64,
    /// In pixels.
    pub height: f64,
}

impl Rect {
    /// The rectangle with its top left corner at `x`, `y`.
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    /// The right edge.
    pub fn right(self) -> f64 {
        self.x + self.width
    }

    /// The lower edge.
    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    /// The middle.
    #[doc(alias = "center")]
    pub fn centre(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let (right, bottom) = (self.right(), self.bottom());
        [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]
            .map(|(x, y)| Point::new(x, y))
    }

    /// The top left corner.
    pub fn top_left(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The middle of the lower edge.
    pub fn feet(self) -> Point {
        Point::new(self.centre().x, self.bottom())
    }

    /// The smallest rectangle that holds the points; empty if there are none.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        let (low, high) = points.fold((first, first), |(low, high), at| {
            (
                Point::new(low.x.min(at.x), low.y.min(at.y)),
                Point::new(high.x.max(at.x), high.y.max(at.y)),
            )
        });
        Self::new(low.x, low.y, high.x - low.x, high.y - low.y)
    }

    /// The same rectangle, moved.
    #[must_use]
    pub fn moved(self, by: Point) -> Self {
        Self { x: self.x + by.x, y: self.y + by.y, ..self }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }
}

/// The outline of an object or a tile. Ellipses and turned rectangles have become polygons.
///
/// ```
#[doc = scene!(level)]
/// let path = level.entities().find(|entity| entity.id == 3).expect("the level has it");
/// let Shape::Polyline(points) = &path.shapes[0] else { panic!("not a polyline") };
/// assert_eq!(points[..2], [Point::new(64.0, 8.0), Point::new(94.0, 8.0)]);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A place with no extent.
    Point(Point),
    /// An upright rectangle.
    Rect(Rect),
    /// A filled outline, in either winding, perhaps concave.
    Polygon(Vec<Point>),
    /// A thin line through the points.
    Polyline(Vec<Point>),
}

impl Shape {
    /// The corners.
    pub fn points(&self) -> Vec<Point> {
        match self {
            Self::Point(point) => vec![*point],
            Self::Rect(rect) => rect.corners().to_vec(),
            Self::Polygon(points) | Self::Polyline(points) => points.clone(),
        }
    }

    /// The smallest rectangle that holds the shape.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) => *rect,
            _ => Rect::around(self.points()),
        }
    }

    pub(crate) fn corner_count(&self) -> usize {
        match self {
            Self::Point(_) => 1,
            Self::Rect(_) => 4,
            Self::Polygon(points) | Self::Polyline(points) => points.len(),
        }
    }

    /// The shape with each corner moved. A rectangle that stays upright stays a rectangle.
    #[must_use]
    pub fn mapped(&self, place: impl Fn(Point) -> Point) -> Self {
        let all = |points: &[Point]| points.iter().map(|&point| place(point)).collect();
        match self {
            Self::Point(point) => Self::Point(place(*point)),
            Self::Rect(rect) => Self::polygon(all(&rect.corners())),
            Self::Polygon(points) => Self::Polygon(all(points)),
            Self::Polyline(points) => Self::Polyline(all(points)),
        }
    }

    /// A polygon, or the upright rectangle that it is.
    pub fn polygon(points: Vec<Point>) -> Self {
        let upright =
            |[a, b, c, d]: [Point; 4]| a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x;
        match points[..] {
            [a, b, c, d] if upright([a, b, c, d]) || upright([b, c, d, a]) => {
                Self::Rect(Rect::around(points))
            }
            _ => Self::Polygon(points),
        }
    }

    /// An ellipse, or with `capsule` a rectangle with round ends, that fills `frame`.
    pub(crate) fn rounded(frame: Rect, capsule: bool) -> Self {
        let half = Point::new(frame.width / 2.0, frame.height / 2.0);
        let radius =
            if capsule { Point::new(half.x.min(half.y), half.x.min(half.y)) } else { half };
        // Enough sides to stay within about a quarter of a pixel of the curve.
        let steps = (radius.x.max(radius.y).sqrt() * 1.2).ceil().clamp(4.0, 32.0) as u32;
        let mut points = Vec::new();
        for (quarter, (x, y)) in (0..).zip([(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]) {
            let pivot =
                frame.centre() + Point::new(x * (half.x - radius.x), y * (half.y - radius.y));
            points.extend((0..=steps).map(|step| {
                let degrees = 90.0 * f64::from(quarter * steps + step) / f64::from(steps);
                let unit = Point::new(1.0, 0.0).turned(degrees);
                pivot + Point::new(unit.x * radius.x, unit.y * radius.y)
            }));
        }
        points.dedup();
        if points.first() == points.last() && points.len() > 1 {
            points.pop();
        }
        Self::Polygon(points)
    }
}

impl Point {
    /// The same place or direction in the y-up world.
    pub fn to_world(self) -> surefoot::Vec2 {
        // Subtracting keeps a zero from becoming a negative zero.
        surefoot::Vec2::new(self.x, 0.0 - self.y)
    }

    /// A place or direction of the y-up world, as the editor has it.
    pub fn from_world(point: surefoot::Vec2) -> Self {
        Self::new(point.x, 0.0 - point.y)
    }
}

impl Rect {
    /// The same area in the y-up world.
    pub fn to_world(self) -> surefoot::Rect {
        surefoot::Rect::new(
            self.top_left().to_world(),
            Point::new(self.right(), self.bottom()).to_world(),
        )
    }

    /// An area of the y-up world, as the editor has it.
    pub fn from_world(area: surefoot::Rect) -> Self {
        Self::around([area.min, area.max].map(Point::from_world))
    }
}
