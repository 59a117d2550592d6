//! The tolerances that several layers share. Lengths are in pixels.

/// A body has to get this far from a wall, a ceiling or a spring before it can meet one anew.
pub(crate) const CLEAR: f64 = 2.0;
/// A gap up to this counts as contact, and a step up to this as level ground.
pub(crate) const CONTACT: f64 = 0.05;
/// A body that starts deeper than this in an edge is already through it.
pub(crate) const DEEP: f64 = 1e-2;
/// An overlap below this is only touching.
pub(crate) const SLOP: f64 = 1e-3;
/// A length, a speed or a cosine this small changes nothing that a player could see.
pub(crate) const NEGLIGIBLE: f64 = 1e-6;
/// The error of a point where a sweep or a ray meets an edge.
pub(crate) const SWEEP_ERROR: f64 = 1e-7;
/// What a few operations may leave of an exact zero.
pub(crate) const ROUNDING: f64 = 1e-9;
/// Directions nearer than this, in radians, are the same.
pub(crate) const SAME_WAY: f64 = 1e-10;
/// A move of less than this along an axis is none.
pub(crate) const STILL: f64 = 1e-12;
