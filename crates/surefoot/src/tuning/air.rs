//! The keys for gravity, jumping and moving in the air. Defaults are those of `plain`.

use super::key::group;
use super::key::ranges::*;
use crate::{Vec2, vec2};

group! {
    /// Gravity.
    gravity: Gravity {
        /// Its strength, unless `jump.time_to_apex` or `jump.distance` sets it.
        strength: f64 = 900.0, Acceleration 0.001..=10_000_000.0;
        /// Its direction: 90 down, 180 left, 270 up, 0 right. The body turns with it.
        angle: f64 = 90.0, Angle -360.0..=360.0;
    }
}

group! {
    /// Jumping. The launch speed is worked out from the height.
    jump: Jump {
        /// The height of a full jump.
        height: f64 = 50.0, Length 0.0..=100_000.0;
        /// The time to the top of a full jump. It sets gravity; 0 leaves that to `gravity.strength`.
        time_to_apex: f64 = 0.0, Time TIME;
        /// The length of a full running jump on flat ground. It sets gravity; 0 leaves that to
        /// `gravity.strength`.
        distance: f64 = 0.0, Length 0.0..=100_000.0;
        /// Jumps between landings. All but the first can be made in the air.
        count: u8 = 1, None 1.0..=255.0;
        /// Whether letting go of `jump` cuts the rise.
        variable_height: bool = false;
        /// The upward speed that letting go leaves.
        cut_speed: f64 = 100.0, Speed SPEED;
        /// The share of the launch speed that letting go leaves, if that is more than `cut_speed`.
        reducer: f64 = 0.0, None SHARE;
        /// The jump is not cut and the `jump` state does not end before this time.
        min_time: f64 = 0.0, Time TIME;
        /// For this long the launch speed is kept up: while `jump` is held, if the height is variable.
        hold_time: f64 = 0.0, Time TIME;
        /// Jump frames: for this long the character cannot land, and after it letting go no longer
        /// cuts the jump. 0 is neither.
        takeoff_time: f64 = 0.0, Time TIME;
        /// Below this upward speed `jump` becomes `rise`, and can no longer be cut.
        end_speed: f64 = 0.0, Speed SPEED;
        /// A press this long before a jump is possible still counts.
        buffer_time: f64 = 0.1, Time TIME;
        /// A jump is still possible this long after walking off an edge.
        coyote_time: f64 = 0.1, Time TIME;
        /// The least time between jumps.
        cooldown: f64 = 0.0, Time TIME;
        /// How far a rising character is nudged round a ceiling's corner.
        corner_correction: f64 = 0.0, Length LENGTH;
        /// Speed added in the direction held.
        side_boost: f64 = 0.0, Speed SPEED;
        /// Whether a jump goes away from the ground instead of straight up.
        along_normal: bool = false;
        /// Whether `down` and `jump` drop through a one-way.
        drop_through: bool = true;
    }
}

group! {
    /// Moving in the air. Times are for the whole way between rest and the top speed in the air,
    /// and 0 is at once.
    air: Air {
        /// Whether left and right steer in the air.
        control: bool = true;
        /// The top speed that input gives, as a multiple of that on the ground.
        speed_factor: f64 = 1.0, None FACTOR;
        /// The time to reach top speed.
        acceleration_time: f64 = 0.0, Time TIME;
        /// The time to stop while holding the other way.
        turn_time: f64 = 0.0, Time TIME;
        /// Whether the character slows down with nothing held.
        friction: bool = true;
        /// The time to stop with nothing held.
        deceleration_time: f64 = 0.0, Time TIME;
        /// Multiplies deceleration above top speed while holding that way. 0 keeps the excess.
        overspeed: f64 = 1.0, None FACTOR;
        /// The most sideways speed, whatever gives it. 0 is no limit.
        max_speed: f64 = 0.0, Speed SPEED;
        /// The most upward speed. 0 is no limit.
        max_rise_speed: f64 = 0.0, Speed SPEED;
        /// The most downward speed.
        max_fall_speed: f64 = 600.0, Speed SPEED;
        /// The most downward speed while `down` is held. 0 is no fast fall.
        fast_fall_speed: f64 = 0.0, Speed SPEED;
        /// How fast a fall above the cap slows to it. 0 is at once.
        cap_ease: f64 = 0.0, Acceleration ACCELERATION;
        /// Multiplies gravity while falling.
        fall_gravity: f64 = 1.0, None 0.01..=100.0;
        /// Multiplies gravity near the top of a jump: while `jump` is held, if the height is variable.
        apex_gravity: f64 = 1.0, None 0.01..=100.0;
        /// The vertical speed, either way, below which `apex_gravity` acts.
        apex_speed: f64 = 40.0, Speed SPEED;
        /// How fast sideways speed fades while rising slowly.
        drag: f64 = 0.0, Rate FACTOR;
        /// The upward speed below which drag acts.
        drag_speed: f64 = 240.0, Speed SPEED;
        /// Multiplies the upward speed on hitting a ceiling. Below 0 bounces, 0 stops, up to 1 clings
        /// until gravity has used the speed up, and above 1 clings longer.
        ceiling_bounce: f64 = 0.0, None -10.0..=10.0;
    }
}

group! {
    /// The dash.
    dash: Dash {
        /// Its speed.
        speed: f64 = 300.0, Speed SPEED;
        /// How long it lasts.
        time: f64 = 0.2, Time TIME;
        /// Its speed over time: points of [share of the time, share of the speed], joined by
        /// straight lines. Empty is full speed throughout.
        curve: Vec<Vec2> = Vec::new(), None 0.0..=10.0;
        /// Whether it goes toward the pointer instead of the direction held.
        aimed: bool = false;
        /// How many dashes can be stored.
        charges: u8 = 1, None 1.0..=255.0;
        /// The time after a dash for one charge to come back. 0 is never.
        regen_time: f64 = 1.0, Time TIME;
        /// Whether all charges come back on the ground.
        regen_on_ground: bool = false;
        /// The ground gives nothing back until a dash has run this long.
        refill_delay: f64 = 0.1, Time TIME;
        /// The least time from the end of one dash to the next.
        cooldown: f64 = 0.0, Time TIME;
        /// A press this long before a dash is possible still counts.
        buffer_time: f64 = 0.0, Time TIME;
        /// The character holds still this long first, and the direction can still be changed.
        freeze_time: f64 = 0.0, Time TIME;
        /// After it, the vertical speed eases to nothing over this time.
        hang_time: f64 = 0.0, Time TIME;
        /// The most speed that is left at its end, unless it went downward.
        end_speed: f64 = 120.0, Speed SPEED;
        /// Multiplies the upward speed that is left at its end.
        end_rise: f64 = 1.0, None FACTOR;
        /// Whether a faster sideways speed in the same direction is kept.
        keep_speed: bool = false;
        /// How far it is nudged round corners.
        corner_correction: f64 = 0.0, Length LENGTH;
        /// Multiplies the speed of a downward, slanted dash that meets the ground.
        slide_boost: f64 = 1.0, None FACTOR;
        /// The forward and upward speed of a jump out of a dash on the ground. [0, 0] is no such jump.
        jump_velocity: Vec2 = Vec2::ZERO, Speed SPEED;
        /// The same while `down` is held or after a downward dash. [0, 0] is no different.
        crouch_jump_velocity: Vec2 = Vec2::ZERO, Speed SPEED;
        /// The outward and upward speed of a wall jump out of an upward dash. [0, 0] is no different.
        wall_jump_velocity: Vec2 = Vec2::ZERO, Speed SPEED;
        /// How long that wall jump keeps up its speed.
        wall_jump_hold_time: f64 = 0.0, Time TIME;
    }
}

group! {
    /// The parachute. Opening it stops the rise or the fall.
    glide: Glide {
        /// Multiplies gravity.
        gravity: f64 = 0.05, None FACTOR;
        /// The most downward speed. 0 leaves it to `air.max_fall_speed`.
        max_fall_speed: f64 = 0.0, Speed SPEED;
        /// Multiplies the top speed sideways.
        speed_factor: f64 = 1.0, None FACTOR;
        /// Whether it opens more than once between landings.
        reopen: bool = false;
    }
}

group! {
    /// Water.
    swim: Swim {
        /// The speed in the direction held.
        speed: f64 = 60.0, Speed SPEED;
        /// The speed of sinking with neither `up` nor `down` held. Below 0 it floats up.
        sink_speed: f64 = 30.0, Speed -crate::MAX_SPEED..=crate::MAX_SPEED;
        /// The time between rest and full speed. 0 is at once.
        acceleration_time: f64 = 0.0, Time TIME;
        /// Multiplies the sideways and vertical speed on entering water.
        enter_factor: Vec2 = vec2(1.0, 1.0), None FACTOR;
        /// Multiplies the upward speed on leaving water.
        exit_factor: f64 = 1.0, None FACTOR;
    }
}

group! {
    /// Getting hurt.
    hurt: Hurt {
        /// How long the `hurt` state takes control away.
        lock_time: f64 = 0.3, Time TIME;
        /// How long after a hit the character cannot be hurt again.
        grace_time: f64 = 1.5, Time TIME;
    }
}
