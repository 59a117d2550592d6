//! Generous limits on a flight, which let the route checker rule a place out without playing.

use super::Situation;
use crate::Abilities;
use crate::math::{max, min};
use crate::step::Shared;

/// The most that a character can do between one support and the next, in pixels and seconds. Each
/// [`Move`](super::Move) widens it. Too much only makes the checker slower; too little makes it
/// miss routes.
///
/// ```
#[doc = scene!()]
/// let envelope = controller.envelope(&hero);
/// assert!(envelope.takeoff >= controller.tuning().jump.height);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Envelope {
    /// The height of the highest jump from the ground, a ladder or water.
    pub takeoff: f64,
    /// The same from a wall or a ledge, if any move works on those.
    pub wall_takeoff: Option<f64>,
    /// The height that moves in the air can still add. It is infinite if no limit is known.
    pub rise: f64,
    /// How long moves can put off the fall, beyond the climb of the first jump.
    pub hover: f64,
    /// How many times they can stop a fall, so that it starts again from rest.
    pub stalls: f64,
    /// The highest sideways speed that a move gives.
    pub speed: f64,
    /// Whether speed can build up past that, as down a hill or from jump to jump.
    pub gathers_speed: bool,
    /// The lowest limit on the speed of a fall.
    pub sink: f64,
    /// The weakest gravity at any moment of a flight.
    pub gravity: f64,
    /// Whether these are hard limits. If not, as on loops or under a force, they are a fair guess.
    pub is_certain: bool,
}

impl Envelope {
    /// That of a body with no moves, which only falls.
    pub(crate) fn falling<X>(at: &Situation<X>) -> Self {
        let shared = &at.values.shared;
        let air = &shared.air;
        Self {
            takeoff: 0.0,
            wall_takeoff: None,
            rise: 0.0,
            hover: 0.0,
            stalls: 0.0,
            speed: 0.0,
            gathers_speed: false,
            sink: air.max_fall_speed,
            gravity: at.values.gravity * min(air.fall_gravity, 1.0) * min(air.apex_gravity, 1.0),
            is_certain: !shared.momentum.follow_ground && air.ceiling_bounce <= 1.0,
        }
    }

    /// Makes room for a sideways speed.
    pub fn allow_speed(&mut self, speed: f64) {
        self.speed = max(self.speed, speed.abs());
    }

    /// Makes room for a jump of this height from a wall or a ledge.
    pub fn allow_wall_takeoff(&mut self, height: f64) {
        self.wall_takeoff = Some(max(self.wall_takeoff.unwrap_or(0.0), height));
    }

    /// Makes room for `count` moves in the air, each of which gains `height`. Each lasts
    /// `seconds`, and then as long as gravity takes to end a rise of that height.
    pub fn allow_air_moves(&mut self, count: f64, height: f64, seconds: f64) {
        if count > 0.0 {
            self.rise += count * height;
            self.hover += count * (seconds + (2.0 * height / self.gravity).sqrt());
            self.stalls += count;
        }
    }

    /// What holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let mut both = Self {
            takeoff: max(self.takeoff, other.takeoff),
            wall_takeoff: self.wall_takeoff,
            rise: max(self.rise, other.rise),
            hover: max(self.hover, other.hover),
            stalls: max(self.stalls, other.stalls),
            speed: max(self.speed, other.speed),
            gathers_speed: self.gathers_speed || other.gathers_speed,
            sink: min(self.sink, other.sink),
            gravity: min(self.gravity, other.gravity),
            is_certain: self.is_certain && other.is_certain,
        };
        other.wall_takeoff.into_iter().for_each(|height| both.allow_wall_takeoff(height));
        both
    }
}

impl<X> Situation<'_, X> {
    /// The most that a character rises from an upward `speed` that is kept up for `hold_time`.
    pub fn rise_from(&self, speed: f64, hold_time: f64) -> f64 {
        let (air, speed) = (&self.values.shared.air, max(speed, 0.0));
        let slow = min(speed, air.apex_speed);
        let floated = slow * slow * max(1.0 / air.apex_gravity - 1.0, 0.0);
        let hold = self.seconds(self.ticks(hold_time));
        speed * hold + (speed * speed + floated) / (2.0 * self.values.gravity)
    }

    /// The most speed that steering gives, on the ground or in the air.
    pub fn top_speed(&self) -> f64 {
        let Shared { run, air, .. } = &self.values.shared;
        let sprint = if self.can(Abilities::SPRINT) { run.sprint_speed } else { 0.0 };
        max(run.speed, sprint) * max(air.speed_factor, 1.0)
    }

    /// [`Self::rise_from`] for the tuning's own jump.
    pub(crate) fn jump_rise(&self) -> f64 {
        self.rise_from(self.values.jump_speed, self.values.shared.jump.hold_time)
    }
}
