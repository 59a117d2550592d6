//! The box that is moved.

use crate::math::max;
use crate::tolerance::ROUNDING;
use crate::{Rect, Vec2, vec2};

/// A character's collision box. It can be rotated, and its position is the middle of its bottom
/// edge (the feet).
///
/// ```
/// use surefoot::{Body, Rect};
///
/// let body = Body::new((0.0, 0.0), (12.0, 24.0));
/// assert_eq!(body.bounds(), Rect::new((-6.0, 0.0), (6.0, 24.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The middle of the side that it stands on.
    pub feet: Vec2,
    /// The unit vector from its feet to its head.
    pub up: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl Body {
    /// An upright box.
    pub fn new(feet: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self { feet: feet.into(), up: Vec2::Y, size: size.into() }
    }

    pub(crate) fn filling(bounds: Rect) -> Self {
        Self::new(bounds.feet(), bounds.size())
    }

    /// Its middle.
    #[inline]
    pub fn centre(&self) -> Vec2 {
        self.feet + self.up * (self.size.y / 2.0)
    }

    /// Its corners, anticlockwise from the left foot.
    pub fn corners(&self) -> [Vec2; 4] {
        let (side, top) = (self.size.x / 2.0, self.size.y);
        [(-side, 0.0), (side, 0.0), (side, top), (-side, top)]
            .map(|at| self.feet + Vec2::from(at).to_world(self.up))
    }

    /// The smallest upright rectangle around it.
    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        if self.up.is_y() {
            let side = self.size.x * 0.5;
            return Rect {
                min: self.feet - vec2(side, 0.0),
                max: self.feet + vec2(side, self.size.y),
            };
        }
        let (across, along) = (self.up.y.abs(), self.up.x.abs());
        let half = vec2(
            across * self.size.x + along * self.size.y,
            along * self.size.x + across * self.size.y,
        ) * 0.5;
        Rect { min: self.centre() - half, max: self.centre() + half }
    }

    /// How far it extends from its middle along a unit vector.
    #[inline]
    pub fn reach(&self, direction: Vec2) -> f64 {
        let local = direction.to_local(self.up);
        (local.x.abs() * self.size.x + local.y.abs() * self.size.y) / 2.0
    }

    /// The same box, moved.
    #[inline]
    #[must_use]
    pub fn shifted(self, by: Vec2) -> Self {
        Self { feet: self.feet + by, ..self }
    }

    /// Narrower by `inset.x` on each side and lower by `inset.y`, but never gone.
    pub(crate) fn inset(self, inset: Vec2) -> Self {
        Self {
            size: vec2(max(self.size.x - 2.0 * inset.x, 0.1), max(self.size.y - inset.y, 0.1)),
            ..self
        }
    }

    /// How far it has gone since it was `before`. Turning moves its feet and ducking its middle, and
    /// neither counts.
    pub(crate) fn moved_from(&self, before: &Self) -> Vec2 {
        if before.size == self.size {
            self.centre() - before.centre()
        } else {
            self.feet - before.feet
        }
    }

    /// A box of another size with the same middle.
    pub(crate) fn resized(self, size: Vec2) -> Self {
        Self { feet: self.centre() - self.up * (size.y / 2.0), size, ..self }
    }

    /// The same box turned about its middle.
    pub(crate) fn turned(self, up: Vec2) -> Self {
        Self { feet: self.centre() - up * (self.size.y / 2.0), up, ..self }
    }

    /// The corner farthest along `direction`, or the middle of a side that faces it squarely.
    pub(crate) fn tip(&self, direction: Vec2) -> Vec2 {
        let local = direction.to_local(self.up);
        let pick = |lean: f64, size: f64| {
            if lean.abs() < ROUNDING { 0.0 } else { size.copysign(lean) / 2.0 }
        };
        self.centre()
            + vec2(pick(local.x, self.size.x), pick(local.y, self.size.y)).to_world(self.up)
    }
}
