//! The bounding box that the broad phase keeps and compares.

use crate::Rect;

/// A rectangle laid out so that one vector comparison tests it against another. Rounding keeps
/// the order of numbers, so rectangles that touch still do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outer([f32; 4]);

impl Outer {
    #[inline(always)]
    pub fn of(Rect { min, max }: Rect) -> Self {
        Self([min.x, min.y, -max.x, -max.y].map(|side| side as f32))
    }

    /// The form that the other rectangle of a test takes.
    #[inline(always)]
    pub fn facing(Rect { min, max }: Rect) -> Self {
        Self::of(Rect { min: max, max: min })
    }

    #[inline(always)]
    pub fn touches(self, facing: Self) -> bool {
        (0..4).fold(true, |all, side| all & (self.0[side] <= facing.0[side]))
    }
}
