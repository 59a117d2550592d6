//! The keys for the body, its probes and moving on the ground. Defaults are those of `plain`.

use super::{group, ranges::*};
use crate::{Vec2, vec2};

group! {
    /// What the tuning's pixels are relative to.
    units: Units {
        /// The tile height that the lengths were chosen for, so that tools can scale the tuning
        /// to a level. 0 names none.
        tile_size: f64 = 16.0, Length LENGTH;
    }
}

group! {
    /// The collision box. An offset moves the box from the character's position: forward, and up.
    body: BodyShape {
        /// Width and height, standing.
        stand: Vec2 = vec2(12.0, 24.0), Length 0.25..=10_000.0;
        /// The offset, standing.
        stand_offset: Vec2 = Vec2::ZERO, Length OFFSET;
        /// Width and height, crouching. A 0 takes the standing value.
        crouch: Vec2 = vec2(0.0, 14.0), Length LENGTH;
        /// The offset, crouching and rolling, on top of the standing one.
        crouch_offset: Vec2 = Vec2::ZERO, Length OFFSET;
        /// Width and height, on a ledge. A 0 takes the standing value.
        ledge: Vec2 = Vec2::ZERO, Length LENGTH;
        /// The offset, on a ledge, on top of the standing one.
        ledge_offset: Vec2 = Vec2::ZERO, Length OFFSET;
        /// Width and height, on a wall. A 0 takes the standing value.
        wall: Vec2 = Vec2::ZERO, Length LENGTH;
        /// The offset, on a wall, on top of the standing one.
        wall_offset: Vec2 = Vec2::ZERO, Length OFFSET;
        /// Width and height, rolling. A 0 takes the standing value.
        roll: Vec2 = vec2(0.0, 14.0), Length LENGTH;
        /// How much smaller the hurt box is: on each side, and at the head.
        hurt_inset: Vec2 = Vec2::ZERO, Length LENGTH;
        /// How fast the body turns upright in the air. 0 is at once.
        turn_speed: f64 = 0.0, TurnRate 0.0..=36_000.0;
    }
    refuse "crouch" if |keys| is_a_sliver(keys.crouch), NO_SLIVER;
    refuse "ledge" if |keys| is_a_sliver(keys.ledge), NO_SLIVER;
    refuse "wall" if |keys| is_a_sliver(keys.wall), NO_SLIVER;
    refuse "roll" if |keys| is_a_sliver(keys.roll), NO_SLIVER;
}

const NO_SLIVER: &str = "must have sides of 0 or of at least 0.25 px";

fn is_a_sliver(size: Vec2) -> bool {
    [size.x, size.y].iter().any(|&side| side > 0.0 && side < 0.25)
}

group! {
    /// Running. Times are for the whole way between rest and `run.speed`, and 0 is at once.
    run: Run {
        /// The top speed that input gives.
        speed: f64 = 120.0, Speed SPEED;
        /// The top speed while `sprint` is held.
        sprint_speed: f64 = 180.0, Speed SPEED;
        /// The top speed while crouching.
        crouch_speed: f64 = 60.0, Speed SPEED;
        /// The most speed along the ground, whatever gives it. 0 is no limit.
        max_speed: f64 = 0.0, Speed SPEED;
        /// The time to reach top speed.
        acceleration_time: f64 = 0.0, Time TIME;
        /// The time to stop with nothing held.
        deceleration_time: f64 = 0.0, Time TIME;
        /// The time to stop while holding the other way.
        turn_time: f64 = 0.0, Time TIME;
        /// The curve of speeding up and slowing down, in the air too. At 0 the acceleration is constant. At 1 the
        /// speed eases toward its target, and gets 63% of the way in the acceleration, turn or deceleration time.
        velocity_power: f64 = 0.0, None 0.0..=1.5;
        /// A steady loss of speed with nothing held, on top of deceleration.
        friction: f64 = 0.0, Acceleration ACCELERATION;
        /// Multiplies deceleration above top speed while holding that way. 0 keeps the excess.
        overspeed: f64 = 1.0, None FACTOR;
        /// The shortest acceleration, turn and deceleration time after an impulse or under a force, so that a tuning
        /// that stops at once still feels a push. A steady force makes the character drift at that force times this time.
        shove_time: f64 = 0.25, Time TIME;
        /// The highest step that is walked up without a jump.
        step_up: f64 = 0.0, Length LENGTH;
        /// Speed lost to a wall comes back if the way clears within this time.
        wall_memory_time: f64 = 0.0, Time TIME;
        /// How long the `land` state shows. It never takes control away.
        land_time: f64 = 0.1, Time TIME;
        /// The distance between footstep events. 0 gives none.
        stride: f64 = 0.0, Length LENGTH;
        /// Turning round at this speed or more gives a skid event. 0 gives none.
        skid_speed: f64 = 0.0, Speed SPEED;
    }
}

group! {
    /// Slopes.
    slope: Slope {
        /// The steepest walkable slope. With `momentum.follow_ground`, it is the sharpest bend between two
        /// surfaces: the character hits a sharper inner corner, and flies off a sharper outer one.
        max_angle: f64 = 50.0, Angle 0.0..=85.0;
        /// Whether speeds are along the surface. Otherwise they are level, and a slope is crossed
        /// in the same time as flat ground.
        speed_along: bool = true;
        /// Whether the character stays on ground that curves away, instead of running off it.
        stick: bool = true;
        /// Whether the character can stand still on a slope. If not, it slides down with no friction, accelerated
        /// by `slope.uphill` and `slope.downhill`, or by gravity where those are 0.
        idle_grip: bool = true;
        /// The slope factor going up: the speed lost on a vertical surface, and less on others.
        uphill: f64 = 0.0, Acceleration ACCELERATION;
        /// The slope factor going down: the speed gained on a vertical surface, and less on others.
        downhill: f64 = 0.0, Acceleration ACCELERATION;
        /// Slope factors and sliding act from this angle on.
        min_angle: f64 = 0.0, Angle 0.0..=90.0;
        /// Uphill, the top speed starts to drop at this angle.
        slow_angle: f64 = 0.0, Angle 0.0..=90.0;
        /// Uphill, the top speed has dropped to nothing at this angle. 0 keeps it whole.
        stop_angle: f64 = 0.0, Angle 0.0..=180.0;
    }
    refuse "stop_angle" if |keys| keys.stop_angle > 0.0 && keys.stop_angle <= keys.slow_angle,
        "must be 0 or above slope.slow_angle";
}

group! {
    /// Running on walls, ceilings and loops. Angles are from flat ground.
    momentum: Momentum {
        /// Whether the body turns with the ground. The rest of this group needs it.
        follow_ground: bool = false;
        /// Slower than this, the character cannot keep its footing on steep ground.
        slip_speed: f64 = 120.0, Speed SPEED;
        /// From this angle on, a slow character slips and loses control.
        slip_angle: f64 = 46.0, Angle 0.0..=180.0;
        /// From this angle on, a slow character falls off, keeping its velocity. It never falls
        /// off ground within `slope.max_angle` of flat.
        detach_angle: f64 = 69.0, Angle 0.0..=180.0;
        /// Past this angle, overhead, slope factors no longer act.
        pull_angle: f64 = 180.0, Angle 90.0..=180.0;
        /// How long left and right do nothing after a slip.
        lock_time: f64 = 0.5, Time TIME;
        /// Landing on a slope of up to this angle keeps only the horizontal speed. On a steeper slope, the
        /// speed of the fall becomes speed downhill.
        flat_angle: f64 = 23.0, Angle 0.0..=89.0;
        /// The steepest ground that can be landed on.
        land_angle: f64 = 80.0, Angle 0.0..=89.0;
        /// A rising character catches a curved ceiling up to this angle. 90 never does.
        catch_angle: f64 = 135.0, Angle 90.0..=180.0;
    }
}

group! {
    /// Which tagged surfaces count as what. Untagged ones count as everything.
    surfaces: Surfaces {
        /// Tags of solids that block, but cannot be stood on or jumped from.
        not_ground: Vec<String> = Vec::new();
        /// Tags of solids on which no wall or ledge move works.
        not_wall: Vec<String> = Vec::new();
        /// Tags of solids that the character can be inside, and so passes through.
        passable: Vec<String> = Vec::new();
    }
}

group! {
    /// Moving platforms, conveyors, crates, springs and mechanisms.
    platform: Platform {
        /// Whether it presses switches, takes keys, crumbles blocks and is teleported. Turn it off for enemies.
        works_mechanisms: bool = true;
        /// Whether leaving a moving platform or a conveyor keeps its speed.
        inherit: bool = true;
        /// The most speed inherited, sideways and vertically. A 0 is no limit.
        max_inherit: Vec2 = Vec2::ZERO, Speed SPEED;
        /// Whether a jump also inherits downward speed. Walking off and dropping through always do.
        inherit_down: bool = true;
        /// How fast inherited sideways speed fades in the air.
        inherit_fade: f64 = 0.0, Acceleration ACCELERATION;
        /// The speed of pushing a crate.
        push_speed: f64 = 60.0, Speed SPEED;
        /// How long left and right do nothing after a sideways spring or a booster.
        spring_lock_time: f64 = 0.25, Time TIME;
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
    refuse "wall_heights" if |keys| keys.wall_heights.len() > 16, "may hold at most 16 heights";
    refuse "wall_hits" if |keys| usize::from(keys.wall_hits) > keys.wall_heights.len(),
        "must not be more than there are probe.wall_heights";
}
