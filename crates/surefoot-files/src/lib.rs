//! Bytes to values: levels, tunings and animations.
