//! Between [`Vec2`] and other kinds of vector. Going to `f32` rounds; nothing else loses a bit.

use crate::{Vec2, vec2};

impl From<(f64, f64)> for Vec2 {
    #[inline]
    fn from((x, y): (f64, f64)) -> Self {
        vec2(x, y)
    }
}

impl From<Vec2> for (f64, f64) {
    fn from(vector: Vec2) -> Self {
        (vector.x, vector.y)
    }
}

impl From<[f64; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f64; 2]) -> Self {
        vec2(x, y)
    }
}

impl From<Vec2> for [f64; 2] {
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        vec2(x.into(), y.into())
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(vector: Vec2) -> Self {
        vector.to_f32()
    }
}

/// Converts both ways, by way of an array of `$float`.
macro_rules! convert {
    ($($feature:literal: $($Other:ty as $float:ty),+;)+) => {$($(
        #[cfg(feature = $feature)]
        impl From<$Other> for Vec2 {
            fn from(vector: $Other) -> Self {
                Into::<[$float; 2]>::into(vector).into()
            }
        }

        #[cfg(feature = $feature)]
        impl From<Vec2> for $Other {
            fn from(vector: Vec2) -> Self {
                <[$float; 2]>::from(vector).into()
            }
        }
    )+)+};
}

convert! {
    "glam027": glam027::Vec2 as f32, glam027::DVec2 as f64;
    "glam032": glam032::Vec2 as f32, glam032::DVec2 as f64;
    "glam033": glam033::Vec2 as f32, glam033::DVec2 as f64;
    "glam034": glam034::Vec2 as f32, glam034::DVec2 as f64;
    "mint": mint::Vector2<f32> as f32, mint::Vector2<f64> as f64;
    "mint": mint::Point2<f32> as f32, mint::Point2<f64> as f64;
}

#[cfg(feature = "mint")]
impl mint::IntoMint for Vec2 {
    type MintType = mint::Vector2<f64>;
}
