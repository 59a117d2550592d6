//! Random numbers, points and choices.

use fastrand::Rng;
use surefoot::{Vec2, vec2};

pub struct Dice(pub Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.0.f64() < share
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.0.u32(..options.len() as u32) as usize]
    }

    /// Often a whole multiple of four, so that exact fits and ties come up.
    pub fn length(&mut self, low: f64, high: f64) -> f64 {
        let length = self.between(low, high);
        if self.chance(0.6) && length.abs() >= 2.0 { (length / 4.0).round() * 4.0 } else { length }
    }

    pub fn point(&mut self, reach: f64) -> Vec2 {
        vec2(self.length(-reach, reach), self.length(-reach, reach))
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_degrees(if self.chance(0.5) {
            self.pick(&[0.0, 90.0, 180.0, 270.0])
        } else {
            self.between(0.0, 360.0)
        })
    }

    pub fn ring(&mut self, centre: Vec2, sides: u32, near: f64, far: f64) -> Vec<Vec2> {
        let start = self.between(0.0, 360.0);
        let angle = |corner: u32| start + 360.0 * f64::from(corner) / f64::from(sides);
        (0..sides)
            .map(|corner| centre + Vec2::from_degrees(angle(corner)) * self.between(near, far))
            .collect()
    }
}
