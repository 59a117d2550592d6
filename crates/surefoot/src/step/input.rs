//! What the player holds, in the character's own frame.

use super::Context;
use crate::character::Status;
use crate::math::{clamp, max, sign};
use crate::tolerance::ROUNDING;
use crate::{Abilities, Buttons, Character, Input, Modifier, Vec2, vec2};

impl<X> Character<X> {
    /// In a cutscene the player's input does not count.
    #[inline]
    pub(crate) fn ignores_input(&self) -> bool {
        self.overrides.input_lock > 0.0 || self.is_walking_to()
    }

    /// `direction`, with left and right swapped if gravity turned over while it was held.
    #[inline]
    pub(crate) fn mirror(&self, direction: Vec2) -> Vec2 {
        if self.status.contains(Status::MIRRORED) {
            vec2(-direction.x, direction.y)
        } else {
            direction
        }
    }

    /// A direction on the screen, in the character's frame.
    pub(crate) fn turn_from_screen(&self, direction: Vec2) -> Vec2 {
        (0..self.screen_turns % 4).fold(direction, |direction, _| direction.right())
    }
}

impl<X> Context<'_, X> {
    /// Whether all of these buttons are held.
    #[inline]
    pub fn held(&self, buttons: Buttons) -> bool {
        self.character.held().contains(buttons)
    }

    /// Whether any of these buttons is held and was not in the tick before.
    #[inline]
    pub fn pressed(&self, buttons: Buttons) -> bool {
        self.pressed.intersects(buttons)
    }

    /// The direction held, by buttons or stick, each axis from -1 to 1.
    #[inline]
    pub fn direction(&self) -> Vec2 {
        self.direction
    }

    /// The direction held as one of eight: each axis is -1, 0 or 1.
    #[inline]
    pub fn digital_direction(&self) -> Vec2 {
        Vec2::new(crate::input::digital(self.direction.x), crate::input::digital(self.direction.y))
    }

    /// The sideways input that may move the character: 0 while steering is locked or off.
    #[inline]
    pub fn steering(&self) -> f64 {
        if self.can(Abilities::MOVE) && self.memory().steering_lock == 0 {
            self.direction.x
        } else {
            0.0
        }
    }

    /// The side that is steered to: 1, -1, or 0. A stick that only leans a little holds neither.
    #[inline]
    pub fn held_side(&self) -> f64 {
        if self.steering().abs() < 0.3 { 0.0 } else { sign(self.steering()) }
    }

    /// The unit vector toward the pointer, or zero.
    pub fn aim(&self) -> Vec2 {
        self.to_local(self.aim.normalize_or_zero())
    }

    #[inline(always)]
    pub(crate) fn read_input(&mut self, input: Input) {
        let input = if self.character.ignores_input() { Input::NONE } else { input };
        self.character.memory.count_down();
        self.pressed = input.buttons() - self.character.held();
        (self.character.held, self.direction, self.aim) =
            (input.buttons().bits() as u16, input.direction(), input.aim());
        self.notice_turning_over();
        if self.shared().controls.screen_relative {
            self.turn_direction_from_screen();
        } else if self.direction.x == 0.0 {
            self.character.status -= Status::MIRRORED;
        } else {
            self.direction = self.character.mirror(self.direction);
        }
        if self.character.overrides.walk != 0.0 {
            self.direction = vec2(self.steering_toward(self.character.overrides.walk.into()), 0.0);
        }
    }

    /// Directions keep their meaning for as long as one is held, so a planet can be run round.
    /// A sudden turn of gravity gives them their new meaning at once.
    #[inline(never)]
    fn turn_direction_from_screen(&mut self) {
        let flipped = self.character.up.dot(self.mover.rules.gravity_up) < 0.5;
        if self.begins(Status::STEERING, !self.direction.is_zero()) || flipped {
            self.character.screen_turns =
                libm::round(self.mover.rules.gravity_up.degrees() / 90.0 + 3.0) as u8 % 4;
        }
        self.direction = self.character.turn_from_screen(self.direction);
    }

    /// Slows down in time to stop `distance` away.
    #[cold]
    #[inline(never)]
    fn steering_toward(&self, distance: f64) -> f64 {
        let run = &self.shared().run;
        let speed = max(run.speed * self.character.modifier(Modifier::Speed), ROUNDING);
        let stoppable = (distance.abs() * speed / max(run.deceleration_time, ROUNDING)).sqrt();
        sign(distance)
            * clamp(crate::math::min(stoppable, distance.abs() / self.dt()) / speed, 0.0, 1.0)
    }
}
