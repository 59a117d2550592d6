//! Leaving the ground, pushing, and changing layer.

use super::Context;
use crate::math::{clamp, max};
use crate::tolerance::CONTACT;
use crate::{Handle, Layers, Vec2, vec2};

impl<X> Context<'_, X> {
    /// Lets go of the ground, keeping the velocity. No jump from the ground is possible after it.
    #[inline]
    pub fn leave_ground(&mut self) {
        let velocity = self.world_velocity();
        let level = self.is_grounded() && !self.mover.rules.follows_ground;
        self.mover.leave_ground();
        // An upright body keeps its running speed as its sideways speed, whatever the slope.
        self.velocity = if level { vec2(self.velocity.x, 0.0) } else { self.to_local(velocity) };
        self.character.memory.coyote = 0;
    }

    /// Starts falling through the one-way that it stands on.
    pub fn drop_through(&mut self) {
        self.leave_ground();
        self.pass_one_ways();
        // Turning later would lift a corner back onto a slope.
        self.mover.right_itself(-Vec2::X);
        // Once its feet are this far in, a one-way no longer holds it.
        self.nudge((0.0, -4.0 * CONTACT));
    }

    /// Pushes a crate along the ground at `speed` during the next tick of the world.
    pub fn push(&mut self, object: Handle, speed: f64) {
        *self.push = Some((
            object,
            self.to_world(Vec2::X) * clamp(speed, -crate::MAX_SPEED, crate::MAX_SPEED),
        ));
    }

    /// Moves to a physics layer, unless the body would be inside a solid there.
    pub fn try_layer(&mut self, layer: u8) -> bool {
        let (before, velocity) = (self.mover.rules.layers, self.world_velocity());
        self.mover.rules.layers = Layers::of([layer]);
        let fits = layer < Layers::COUNT && self.mover.fits(&self.mover.body);
        if !fits {
            self.mover.rules.layers = before;
        } else if self.is_grounded() && !self.mover.find_ground(CONTACT) {
            self.mover.leave_ground();
            self.velocity = self.to_local(velocity);
        }
        fits
    }

    /// Its own velocity in the world.
    #[inline]
    pub(super) fn world_velocity(&self) -> Vec2 {
        self.mover.ground_normal().map_or_else(
            || self.velocity.to_world(self.mover.rules.gravity_up),
            |normal| self.along(normal),
        )
    }

    /// The ground speed as a world velocity, on ground with this normal.
    #[inline]
    pub(super) fn along(&self, normal: Vec2) -> Vec2 {
        let level = !self.shared().slope.speed_along && !self.mover.rules.follows_ground;
        normal.right()
            * if level {
                self.velocity.x / max(normal.dot(self.mover.rules.gravity_up), 0.05)
            } else {
                self.velocity.x
            }
    }
}
