//! Whole-pixel positions, for pixel art.

use crate::{Character, Controller, Placed, Vec2, World, vec2};

impl Placed<'_> {
    /// [`Self::offset`] rounded to whole pixels, for pixel art.
    pub fn pixel_offset(&self, alpha: f64) -> Vec2 {
        whole(self.offset(alpha))
    }
}

impl<X: 'static> Controller<X> {
    /// [`Character::position_at`] in whole pixels. A character that stands on or holds a moving
    /// solid is rounded together with that solid's [`Placed::pixel_offset`], so it does not shimmer.
    pub fn pixel_position(&self, world: &World, character: &Character<X>, alpha: f64) -> Vec2 {
        let reach = match (character.memory.hold.side(), character.ground_normal()) {
            (0.0, None) => return whole(character.position_at(alpha)),
            (0.0, Some(normal)) => normal * -0.1,
            (side, _) => {
                let away = self.values_of(character).shared.hold_reach();
                (character.up.right() * side - character.up) * away
            }
        };
        let held = self.feel(world, character, character.solid().as_slice(), |mover| {
            mover.cast(&mover.body, reach)
        });
        let moved = held.map_or(Vec2::ZERO, |held| {
            let travel = world.travel(world.entry(held.edge.owner));
            travel.before.offset.lerp(travel.now.offset, alpha)
        });
        whole(moved) + whole(character.position_at(alpha) - moved)
    }
}

/// Rounds a little off the half, where rounding errors would tip a value back and forth.
fn whole(point: Vec2) -> Vec2 {
    let round = |value: f64| libm::floor(value + 0.500_123);
    vec2(round(point.x), round(point.y))
}
