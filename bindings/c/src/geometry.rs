//! Points, rectangles and lines through points.

use std::ffi::c_char;

use surefoot_game::{Point, Rect};

use crate::pointers::{List, list, sized_list, slice};
use crate::status::{Outcome, fail, finite};

/// A place or a direction, in pixels. It never grows.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct SfPoint {
    /// To the right.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

/// An upright rectangle. It never grows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct SfRect {
    /// Its left edge.
    pub x: f64,
    /// Its top edge.
    pub y: f64,
    /// In pixels.
    pub width: f64,
    /// In pixels.
    pub height: f64,
}

/// A polygon or a line, whose corners are in an array of points that comes with it.
#[repr(C)]
pub struct SfOutline {
    /// The object's id, or 0.
    pub object: u64,
    /// What it is, such as `solid` or `hazard`.
    pub role: *const c_char,
    /// The object's tag.
    pub tag: *const c_char,
    /// The index of its first corner.
    pub first_point: usize,
    /// How many corners it has.
    pub point_count: usize,
    /// Whether the last corner joins the first.
    pub is_closed: bool,
    /// Zero. It leaves no padding for a later field to fall into.
    pub reserved: [u8; 7],
}

impl From<Point> for SfPoint {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<SfPoint> for Point {
    fn from(SfPoint { x, y }: SfPoint) -> Self {
        Self::new(x, y)
    }
}

impl From<Rect> for SfRect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}

impl From<SfRect> for Rect {
    fn from(SfRect { x, y, width, height }: SfRect) -> Self {
        Self::new(x, y, width, height)
    }
}

#[inline]
pub(crate) fn finite_point(name: &str, x: f64, y: f64) -> Outcome<Point> {
    Ok(Point::new(finite(name, x)?, finite(name, y)?))
}

pub(crate) unsafe fn area(name: &str, rect: *const SfRect) -> Outcome<Rect> {
    let rect = slice(name, rect, 1)?[0];
    finite_point(name, rect.x, rect.y)?;
    if finite(name, rect.width)? < 0.0 || finite(name, rect.height)? < 0.0 {
        return fail!(Invalid, "the {name} cannot be {} by {} px", rect.width, rect.height);
    }
    Ok(rect.into())
}

/// The caller's two arrays for outlines.
pub(crate) struct Outlines(List<SfOutline>, List<SfPoint>);

impl Outlines {
    pub unsafe fn new(
        (outlines, size, capacity, count): (*mut SfOutline, usize, usize, *mut usize),
        (points, point_capacity, point_count): (*mut SfPoint, usize, *mut usize),
    ) -> Outcome<Self> {
        Ok(Self(
            sized_list(outlines, size, capacity, count)?,
            list(points, point_capacity, point_count)?,
        ))
    }

    pub fn push(
        &mut self,
        object: u64,
        [role, tag]: [*const c_char; 2],
        points: &[Point],
        is_closed: bool,
    ) {
        let (first_point, point_count) = (self.1.len(), points.len());
        self.0.push(SfOutline {
            object,
            role,
            tag,
            first_point,
            point_count,
            is_closed,
            reserved: [0; 7],
        });
        points.iter().for_each(|&point| self.1.push(point.into()));
    }

    /// Sets both counts, even if the first array is too short.
    pub fn finish(self) -> Outcome {
        self.0.finish().and(self.1.finish())
    }
}
