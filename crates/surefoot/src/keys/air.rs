//! The keys for gravity, jumping and moving in the air. Defaults are those of `plain`.

use super::{group, ranges::*};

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
        /// Releasing `jump` cuts the upward speed to this.
        cut_speed: f64 = 100.0, Speed SPEED;
        /// Releasing `jump` cuts the upward speed to this share of the launch speed, or to `cut_speed` if that is more.
        reducer: f64 = 0.0, None SHARE;
        /// The jump is not cut and the `jump` state does not end before this time.
        min_time: f64 = 0.0, Time TIME;
        /// For this long the launch speed is kept up: while `jump` is held, if the height is variable.
        hold_time: f64 = 0.0, Time TIME;
        /// Jump frames: the character cannot land for this long, unless `jump` is released. A later release no
        /// longer cuts the jump. With 0, it can land at once, and a release at any time cuts the jump.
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
    refuse "distance" if |keys| keys.time_to_apex > 0.0 && keys.distance > 0.0,
        "and jump.time_to_apex both set gravity: make one of them 0";
    refuse "height" if |keys| keys.height == 0.0 && keys.time_to_apex + keys.distance > 0.0,
        "must be above 0 for the jump to set gravity";
    refuse "time_to_apex" if |keys| keys.time_to_apex > 0.0 && keys.time_to_apex <= keys.hold_time,
        "must be longer than jump.hold_time";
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
        /// How quickly a fall that is faster than the fall speed limit slows to that limit. 0 is at once.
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
