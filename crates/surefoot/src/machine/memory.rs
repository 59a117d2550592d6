//! What the states remember from tick to tick.

use crate::Vec2;

/// The timers and counters that the built-in moves share. Timers are the ticks left, and count
/// down by themselves at the start of each tick unless they say otherwise. Speeds are in px/s.
///
/// ```
#[doc = scene!()]
/// let has_spent_a_dash = hero.memory().dashes_used > 0;
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// The current state's own, such as a dash's direction. Zero when a state is entered.
    pub scratch: Vec2,
    /// The upward speed that a held jump keeps up, or the speed of a ledge climb.
    pub hold_speed: f32,
    /// The upward speed that letting go of `jump` leaves.
    pub cut_speed: f32,
    /// The sideways speed of the latest wall jump.
    pub outward_speed: f32,
    /// The speed that a wall has just taken.
    pub lost_speed: f32,
    /// The seconds of stamina used since the ground.
    pub stamina_used: f32,
    /// The pixels run since the latest footstep.
    pub stride: f32,
    /// A jump from the ground is still possible.
    pub coyote: u16,
    /// A press of `jump` is waiting.
    pub jump_buffer: u16,
    /// No jump is possible.
    pub jump_cooldown: u16,
    /// The jump keeps up its speed. The jump counts this down.
    pub jump_hold: u16,
    /// A press of `dash` is waiting.
    pub dash_buffer: u16,
    /// No dash is possible.
    pub dash_cooldown: u16,
    /// A dash comes back when this runs out.
    pub dash_regen: u16,
    /// A jump from the wall on `wall_side` is still possible.
    pub wall_coyote: u16,
    /// No wall jump is possible.
    pub wall_jump_cooldown: u16,
    /// The sideways speed is `outward_speed`. Steering counts this down.
    pub forced: u16,
    /// Steering is coming back after a wall jump, and counts this down.
    pub recovering: u16,
    /// What is on `wall_side` is not caught again, or no ladder if that is 0.
    pub regrab: u16,
    /// Holding away from the wall turns a climbing jump into a wall jump.
    pub refund: u16,
    /// `lost_speed` comes back if the way clears.
    pub wall_memory: u16,
    /// Left and right do nothing, and nor does friction.
    pub steering_lock: u16,
    /// The character cannot be hurt.
    pub grace: u16,
    /// How many ticks it has slid down walls since its latest jump or landing.
    pub slid: u16,
    /// Jumps made in the air since the ground.
    pub air_jumps_used: u8,
    /// Dashes that have not come back yet.
    pub dashes_used: u8,
    /// The side of the wall that it was last on: 1, -1, or 0 for none.
    pub wall_side: i8,
    /// Whether the parachute has opened since the ground.
    pub glided: bool,
    /// Whether the latest dash went downward.
    pub dashed_down: bool,
    /// Whether this flight cannot be steered.
    pub unsteered: bool,
    /// The side of the solid that it holds on to, so that it moves with it.
    pub(crate) grip: i8,
}

impl Memory {
    #[inline]
    pub(super) fn count_down(&mut self) {
        for timer in [
            &mut self.coyote,
            &mut self.jump_buffer,
            &mut self.jump_cooldown,
            &mut self.dash_buffer,
            &mut self.dash_cooldown,
            &mut self.dash_regen,
            &mut self.wall_coyote,
            &mut self.wall_jump_cooldown,
            &mut self.regrab,
            &mut self.refund,
            &mut self.wall_memory,
            &mut self.steering_lock,
            &mut self.grace,
        ] {
            *timer = timer.saturating_sub(1);
        }
    }

    /// Forgets whatever the latest jump still does to the speed and to steering.
    pub fn end_jump(&mut self) {
        (self.jump_hold, self.forced, self.recovering, self.refund) = (0, 0, 0, 0);
        self.unsteered = false;
    }
}
