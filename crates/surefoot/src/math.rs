//! Vectors and rectangles, computed the same way on every platform.

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// The largest coordinate that a world accepts, in pixels.
pub const MAX_COORDINATE: f64 = 20_000_000.0;

/// The largest speed of anything, in pixels a second.
pub const MAX_SPEED: f64 = 1_000_000.0;

/// A point or a direction. The y axis points up.
///
/// It converts to and from pairs and arrays, and with [features](crate#features) the vectors of
/// `glam` and `mint`. Whatever takes `impl Into<Vec2>` takes all of these.
///
/// ```
/// use surefoot::{Vec2, vec2};
///
/// let to_door = vec2(40.0, 50.0) - Vec2::from((10.0, 10.0));
/// assert_eq!(to_door.length(), 50.0);
/// assert_eq!(to_door.to_f32(), [30.0, 40.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vec2 {
    /// To the right.
    pub x: f64,
    /// Upward.
    pub y: f64,
}

/// Shorthand for [`Vec2::new`].
#[inline]
pub const fn vec2(x: f64, y: f64) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = vec2(0.0, 0.0);
    /// One pixel to the right.
    pub const X: Self = vec2(1.0, 0.0);
    /// One pixel up.
    pub const Y: Self = vec2(0.0, 1.0);

    /// A vector from its parts.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector `degrees` anticlockwise from the right. Exact at right angles.
    pub fn from_degrees(degrees: f64) -> Self {
        let quarters = libm::round(degrees / 90.0);
        let (y, x) = libm::sincos((degrees - quarters * 90.0).to_radians());
        match (quarters as i64).rem_euclid(4) {
            0 => vec2(x, y),
            1 => vec2(0.0 - y, x),
            2 => vec2(-x, 0.0 - y),
            _ => vec2(y, -x),
        }
    }

    /// The angle anticlockwise from the right, from -180 to 180.
    pub fn degrees(self) -> f64 {
        libm::atan2(self.y, self.x).to_degrees()
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` lies anticlockwise of this.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// How far it is from `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// Its parts, rounded to what engines draw with.
    #[inline]
    pub fn to_f32(self) -> [f32; 2] {
        [self.x as f32, self.y as f32]
    }

    /// The same direction with length 1, or zero if it has no direction.
    #[inline]
    #[must_use]
    pub fn normalize_or_zero(self) -> Self {
        let length = self.length();
        if length > 1e-150 && length.is_finite() { self / length } else { Self::ZERO }
    }

    /// Rotated a quarter turn clockwise. If this vector is "up", the result is "right".
    #[inline]
    #[must_use]
    pub fn right(self) -> Self {
        vec2(self.y, -self.x)
    }

    /// Linear interpolation: this point when `t` is 0, and `other` when it is 1.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, t: f64) -> Self {
        self + (other - self) * t
    }

    /// Turned by the angle of the unit vector `turn`.
    #[inline]
    #[must_use]
    pub fn rotate(self, turn: Self) -> Self {
        vec2(self.x * turn.x - self.y * turn.y, self.x * turn.y + self.y * turn.x)
    }

    /// As seen by someone whose up is `up`.
    #[inline]
    pub(crate) fn to_local(self, up: Self) -> Self {
        vec2(self.dot(up.right()), self.dot(up))
    }

    /// The reverse of [`Self::to_local`].
    #[inline]
    pub(crate) fn to_world(self, up: Self) -> Self {
        up.right() * self.x + up * self.y
    }

    /// Rounded to about a billionth. Turning a velocity into another frame leaves noise in its last
    /// bits, and no choice between states may hang on that.
    #[inline]
    pub(crate) fn without_noise(self) -> Self {
        const SHIFT: f64 = (3 << 22) as f64;
        vec2((self.x + SHIFT) - SHIFT, (self.y + SHIFT) - SHIFT)
    }

    /// Without the part that points into the plane of `normal`.
    #[inline]
    pub(crate) fn clip(self, normal: Self) -> Self {
        self - normal * min(self.dot(normal), 0.0)
    }

    /// `== Self::ZERO`. A tick asks this some twenty times, and the bits answer with one branch, not four.
    #[inline(always)]
    pub(crate) fn is_zero(self) -> bool {
        (self.x.to_bits() | self.y.to_bits()) << 1 == 0
    }

    /// `== Self::Y`, in the same way.
    #[inline(always)]
    pub(crate) fn is_y(self) -> bool {
        self.x.to_bits() << 1 | (self.y.to_bits() ^ 1.0_f64.to_bits()) == 0
    }

    /// False for NaN too.
    #[inline]
    pub(crate) fn within(self, limit: f64) -> bool {
        self.x.abs() <= limit && self.y.abs() <= limit
    }

    #[inline]
    pub(crate) fn limited(self, limit: f64) -> Self {
        vec2(clamp(self.x, -limit, limit), clamp(self.y, -limit, limit))
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        vec2(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        vec2(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        vec2(self.x * factor, self.y * factor)
    }
}

impl Mul<Vec2> for f64 {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Div<f64> for Vec2 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f64) -> Self {
        vec2(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        vec2(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f64> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f64) {
        *self = *self * factor;
    }
}

impl DivAssign<f64> for Vec2 {
    #[inline]
    fn div_assign(&mut self, divisor: f64) {
        *self = *self / divisor;
    }
}

/// An upright rectangle, in pixels.
///
/// ```
/// use surefoot::{Rect, vec2};
///
/// let door = Rect::new((32.0, 48.0), (16.0, 0.0));
/// assert_eq!(door.feet(), vec2(24.0, 0.0));
/// assert!(door.contains((20.0, 48.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The lower left corner.
    pub min: Vec2,
    /// The upper right corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle between two opposite corners, in any order.
    #[inline]
    pub fn new(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { min: vec2(min(a.x, b.x), min(a.y, b.y)), max: vec2(max(a.x, b.x), max(a.y, b.y)) }
    }

    /// The middle.
    #[inline]
    #[doc(alias = "center")]
    pub fn centre(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle of its lower side.
    #[inline]
    pub fn feet(self) -> Vec2 {
        vec2(self.centre().x, self.min.y)
    }

    /// Whether `point` is inside it or on its edge.
    #[inline]
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.holds(Self { min: point, max: point })
    }

    /// Whether the two overlap or touch.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// The smallest rectangle that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: vec2(min(self.min.x, other.min.x), min(self.min.y, other.min.y)),
            max: vec2(max(self.max.x, other.max.x), max(self.max.y, other.max.y)),
        }
    }

    /// Larger by `margin` on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - vec2(margin, margin), max: self.max + vec2(margin, margin) }
    }

    #[inline]
    pub(crate) fn holds(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (self.min.y <= other.min.y)
            & (other.max.x <= self.max.x)
            & (other.max.y <= self.max.y)
    }

    #[inline]
    pub(crate) fn shifted(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub(crate) fn swept(self, by: Vec2) -> Self {
        self.union(self.shifted(by))
    }

    /// Anticlockwise from the lower left.
    pub(crate) fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points
            .into_iter()
            .map(|at| Self { min: at, max: at })
            .reduce(Self::union)
            .unwrap_or_default()
    }
}

/// The smaller, or `b` if neither is.
#[inline]
pub fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The larger, or `b` if neither is.
#[inline]
pub fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// `value`, kept from `low` to `high`.
#[inline]
pub fn clamp(value: f64, low: f64, high: f64) -> f64 {
    min(max(value, low), high)
}

/// -1, 0 or 1.
#[inline]
pub fn sign(value: f64) -> f64 {
    f64::from(i8::from(value > 0.0) - i8::from(value < 0.0))
}

/// `from`, moved by at most `step` toward `to`.
#[inline]
pub fn toward(from: f64, to: f64, step: f64) -> f64 {
    clamp(to, from - step, from + step)
}

/// A setting for which 0 means "no limit".
#[inline]
pub fn or_unlimited(limit: f64) -> f64 {
    if limit > 0.0 { limit } else { f64::INFINITY }
}

/// Rounds down without the library call that `f64::floor` is on baseline x86-64.
#[inline]
pub(crate) fn floor_to_int(value: f64) -> i32 {
    let cut = value as i32;
    cut.saturating_sub(i32::from(f64::from(cut) > value))
}
