//! The keys for walls, ledges, ladders and the probes that find them. Defaults are those of `plain`.

use super::key::group;
use super::key::ranges::*;
use crate::{Vec2, vec2};

group! {
    /// Grabbing, climbing and sliding down walls.
    wall: Wall {
        /// How far from vertical a surface may lean and still be a wall.
        max_tilt: f64 = 10.0, Angle 0.0..=45.0;
        /// The speed of climbing up.
        climb_speed: f64 = 60.0, Speed SPEED;
        /// The speed of climbing down.
        descend_speed: f64 = 60.0, Speed SPEED;
        /// The most speed of sliding.
        slide_speed: f64 = 60.0, Speed SPEED;
        /// The time for a faster fall to ease most of the way to the slide's speed. 0 is at once.
        slide_ease_time: f64 = 0.0, Time TIME;
        /// The slide speeds up to a free fall over this time, until the next jump or landing.
        /// 0 is never.
        slide_fade_time: f64 = 0.0, Time TIME;
        /// How long the character can hold still on walls between landings. 0 is for ever.
        stamina: f64 = 2.0, Time TIME;
        /// How many times faster climbing up uses stamina.
        climb_drain: f64 = 1.0, None FACTOR;
        /// How many times faster climbing down uses stamina.
        descend_drain: f64 = 1.0, None FACTOR;
        /// A new grab needs more stamina than this.
        min_stamina: f64 = 0.0, Time TIME;
        /// Whether `grab` that was held from before catches a wall while still going up. Otherwise
        /// it waits for the top of the jump.
        grab_rising: bool = true;
        /// Whether a jump while grabbing goes straight up, unless away from the wall is held.
        climb_jump: bool = false;
        /// The stamina that such a jump uses.
        climb_jump_cost: f64 = 0.5, Time TIME;
        /// Holding away this soon after such a jump makes it a wall jump, and gives the stamina back.
        refund_time: f64 = 0.0, Time TIME;
        /// After jumping or dropping off a wall, a ledge or a ladder, none is caught for this long.
        regrab_time: f64 = 0.2, Time TIME;
    }
}

group! {
    /// The wall jump.
    wall_jump: WallJump {
        /// Its outward and upward speed.
        velocity: Vec2 = vec2(150.0, 300.0), Speed SPEED;
        /// Whether a wall behind the character counts too.
        both_sides: bool = true;
        /// For this long the outward speed is forced.
        force_time: f64 = 0.0, Time TIME;
        /// Whether it is forced even when no direction is held.
        force_neutral: bool = true;
        /// For this long the upward speed is kept up, as with `jump.hold_time`.
        hold_time: f64 = 0.0, Time TIME;
        /// After the force, steering comes back gradually over this time.
        control_time: f64 = 0.2, Time TIME;
        /// The top speed of steering during it, as a multiple of that in the air.
        steer_factor: f64 = 1.0, None FACTOR;
        /// Below this upward speed, once the force is over, the state ends.
        end_speed: f64 = 0.0, Speed SPEED;
        /// The least time between wall jumps.
        cooldown: f64 = 0.0, Time TIME;
        /// It is still possible this long after leaving a wall.
        coyote_time: f64 = 0.0, Time TIME;
    }
}

group! {
    /// Hanging from ledges and climbing them.
    ledge: Ledge {
        /// Whether a ledge is climbed as soon as it is caught.
        auto_climb: bool = false;
        /// Whether catching one needs the direction toward it held. Otherwise facing it is enough.
        needs_input: bool = true;
        /// Where it hangs: the gap to the wall, and how far its head is above the ledge.
        hang_offset: Vec2 = Vec2::ZERO, Length OFFSET;
        /// Where a climb ends: how far the middle of the feet is past the corner.
        climb_offset: f64 = 6.0, Length OFFSET;
        /// How long a climb takes.
        climb_time: f64 = 0.3, Time TIME;
    }
}

group! {
    /// Ladders.
    ladder: Ladder {
        /// The speed up and down.
        speed: f64 = 60.0, Speed SPEED;
        /// The speed sideways.
        side_speed: f64 = 60.0, Speed SPEED;
        /// How fast climbing draws the character to the middle of the ladder.
        centre_speed: f64 = 0.0, Speed SPEED;
    }
}

group! {
    /// How far the character feels for ground, walls and ledges.
    probe: Probes {
        /// Ground this far below the feet still holds a walking character, so it walks down steps.
        ground: f64 = 0.0, Length LENGTH;
        /// A wall counts this far from the body.
        wall_reach: f64 = 0.5, Length LENGTH;
        /// The heights of the rays that look for a wall, from 0 at the feet to 1 at the head.
        wall_heights: Vec<f64> = vec![0.2, 0.5, 0.8], None SHARE;
        /// How many of those rays must hit.
        wall_hits: u8 = 1, None 1.0..=16.0;
        /// A ledge counts this far from the body.
        ledge_reach: f64 = 1.0, Length LENGTH;
        /// A ledge is caught from this far above the hands to this far below them. Falling fast
        /// never skips one.
        ledge_window: Vec2 = vec2(2.0, 2.0), Length LENGTH;
    }
}
