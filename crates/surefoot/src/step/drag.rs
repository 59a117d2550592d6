//! What moves a body without being part of its velocity: wind, and a conveyor under it.

use super::Context;
use crate::character::Hold;
use crate::mover::Near;
use crate::tolerance::{DEEP, ROUNDING};
use crate::{Abilities, Role, Vec2, vec2};

impl<X> Context<'_, X> {
    /// The tick's move with the drag on it, and the wind. Where the drag at its end would send the
    /// body straight back, as where two conveyors meet, it stays put instead of shaking.
    #[inline(always)]
    pub(super) fn dragged(&self, own: Vec2) -> (Vec2, Vec2) {
        let belt = self.mover.belt_speed();
        if self.memory().hold.is_firm()
            || (!self.mover.is_near(Near::WIND) && belt == 0.0 && !self.is_in_water())
        {
            return (own, Vec2::ZERO);
        }
        self.dragged_by(belt, own)
    }

    #[inline(never)]
    fn dragged_by(&self, belt: f64, own: Vec2) -> (Vec2, Vec2) {
        let (from, dt) = (self.mover.start.centre(), self.dt());
        let (mut wind, blown) = self.wind_at(from, 1);
        let wades = self.is_in_water() && self.is_grounded() && self.can(Abilities::SWIM);
        if wind.is_zero() && belt == 0.0 && !wades {
            return (own, wind);
        }
        if self.character.memory.hold == Hold::Water
            && wind.y > 0.0
            && !self.is_water_at((0.0, own.y + wind.y * dt + DEEP))
        {
            // A current holds a swimmer at the surface, and does not throw it out.
            wind.y = 0.0;
        }
        let delta = own + (wind + vec2(belt, 0.0)) * dt;
        let belt_velocity = self.ground_tangent() * belt;
        let carried = self.to_local(self.frame_in_world() - belt_velocity) * dt;
        let (end, next_belt) = if self.is_grounded() {
            let (body, next) = self.mover.belt_after(delta.x, &self.walking());
            // Past the end of the bottom, the water carries a swimmer.
            let current = || (self.to_local(self.carry_of(Hold::Water).shift) - carried).x / dt;
            (body.centre(), next.unwrap_or_else(|| if wades { current() } else { belt }))
        } else {
            (from + self.to_world(delta + carried), 0.0)
        };
        let (next_wind, next_blown) = self.wind_at(end, 0);
        let blown = if wind.is_zero() { next_blown } else { blown };
        let back = own + (next_wind + vec2(next_belt, 0.0)) * dt;
        // The move that keeps it at the border: that of the wind's zone, or of the ground.
        let still = if next_wind == wind { Vec2::ZERO } else { blown - carried };
        let settled = |there: f64, back: f64, still: f64| {
            if (there - still) * (back - still) < -ROUNDING { still } else { there }
        };
        let real = vec2(settled(delta.x, back.x, still.x), settled(delta.y, back.y, still.y));
        (real, if self.is_grounded() { wind } else { wind + (real - delta) / dt })
    }

    /// The strongest wind at a point, and how far its zone has moved.
    #[inline]
    pub(super) fn wind_at(&self, point: Vec2, ticks_ago: u64) -> (Vec2, Vec2) {
        let (mut wind, mut moved) = (Vec2::ZERO, Vec2::ZERO);
        let rank = |wind: Vec2, moved: Vec2| [wind.dot(wind), wind.x, wind.y, moved.x, moved.y];
        self.visit_zones_at(point, ticks_ago, |zone| {
            if let Role::Wind(other) = zone.object.role
                && !self.memory().hold.is_firm()
            {
                let (other, shift) =
                    (self.to_local(other), self.to_local(self.world().travel(zone).shift(point)));
                if rank(other, shift) > rank(wind, moved) {
                    (wind, moved) = (other, shift);
                }
            }
        });
        (wind, moved)
    }
}
