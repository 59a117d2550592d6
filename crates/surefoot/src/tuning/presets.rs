//! The built-in tunings.

use super::{Abilities, MovementSet, Tuning};
use crate::keys::words;
use crate::{Error, vec2};

const WALL_MOVES: Abilities = Abilities::WALL_GRAB
    .union(Abilities::WALL_CLIMB)
    .union(Abilities::WALL_SLIDE)
    .union(Abilities::WALL_JUMP);

type Preset = (&'static str, fn() -> Tuning);

const PRESETS: [Preset; 7] = [
    ("agile", Tuning::agile),
    ("plain", Tuning::plain),
    ("speedster", Tuning::speedster),
    ("alpine", Tuning::alpine),
    ("hedgehog", Tuning::hedgehog),
    ("flatredball", Tuning::flatredball),
    ("parachute", Tuning::parachute),
];

impl Tuning {
    /// The built-in tuning of this name, in any letter case.
    ///
    /// # Errors
    ///
    /// If there is none. The error suggests the nearest name.
    pub fn preset(name: &str) -> Result<Self, Error> {
        let found = PRESETS.iter().find(|preset| preset.0.eq_ignore_ascii_case(name.trim()));
        found
            .map(|preset| preset.1())
            .ok_or_else(|| Error::unknown("preset", name, Self::preset_names()))
    }

    /// The names of the built-in tunings.
    pub fn preset_names() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|preset| preset.0)
    }

    /// The default: quick, forgiving, and with every precision move on. For 16 px tiles, of which
    /// a jump clears three.
    pub fn agile() -> Self {
        let mut tuning = Self::plain();
        tuning.abilities |=
            Abilities::SPRINT | Abilities::CROUCH | Abilities::DASH | Abilities::GLIDE;
        tuning.abilities |= Abilities::LEDGE_HANG | Abilities::LEDGE_CLIMB | Abilities::LADDER;
        tuning.abilities |= Abilities::PUSH | Abilities::SWIM | Abilities::DIMENSION | WALL_MOVES;
        let Self { body, run, gravity, jump, air, dash, wall, wall_jump, ledge, .. } = &mut tuning;
        (body.hurt_inset, body.turn_speed) = (vec2(2.0, 3.0), 900.0);
        (run.speed, run.sprint_speed, run.crouch_speed) = (140.0, 200.0, 65.0);
        (run.acceleration_time, run.deceleration_time, run.turn_time, run.overspeed) =
            (0.09, 0.06, 0.04, 0.35);
        (run.step_up, run.wall_memory_time, run.stride, run.skid_speed) = (4.0, 0.06, 28.0, 150.0);
        gravity.strength = 1100.0;
        (jump.height, jump.variable_height, jump.cut_speed, jump.min_time) =
            (56.0, true, 110.0, 0.03);
        (jump.buffer_time, jump.corner_correction) = (0.12, 5.0);
        (air.acceleration_time, air.deceleration_time, air.turn_time, air.overspeed) =
            (0.14, 0.16, 0.08, 0.4);
        (air.max_fall_speed, air.fast_fall_speed, air.cap_ease) = (380.0, 520.0, 2000.0);
        (air.fall_gravity, air.apex_gravity, air.apex_speed) = (1.4, 0.55, 55.0);
        (dash.speed, dash.time, dash.curve) =
            (430.0, 0.15, vec![vec2(0.0, 1.0), vec2(0.6, 1.0), vec2(1.0, 0.6)]);
        (dash.regen_time, dash.regen_on_ground, dash.cooldown, dash.buffer_time) =
            (0.0, true, 0.12, 0.1);
        (dash.freeze_time, dash.end_speed, dash.end_rise, dash.keep_speed) =
            (0.033, 200.0, 0.8, true);
        (dash.corner_correction, dash.jump_velocity) = (6.0, vec2(330.0, 290.0));
        (wall.climb_speed, wall.descend_speed, wall.slide_speed, wall.slide_ease_time) =
            (70.0, 110.0, 70.0, 0.15);
        (wall.stamina, wall.climb_drain, wall.descend_drain, wall.climb_jump) =
            (5.0, 2.0, 0.0, true);
        (wall.climb_jump_cost, wall.refund_time, wall.regrab_time) = (1.25, 0.15, 0.25);
        (wall_jump.velocity, wall_jump.force_time, wall_jump.control_time) =
            (vec2(180.0, 320.0), 0.08, 0.18);
        (wall.grab_rising, wall_jump.coyote_time, wall_jump.repeat_factor) = (false, 0.1, 0.8);
        ledge.climb_time = 0.22;
        let Self { glide, ladder, swim, platform, probe, .. } = &mut tuning;
        (glide.gravity, glide.max_fall_speed, glide.speed_factor, glide.reopen) =
            (0.12, 48.0, 0.9, false);
        (ladder.speed, ladder.centre_speed) = (85.0, 80.0);
        (swim.speed, swim.sink_speed, swim.acceleration_time, swim.enter_factor) =
            (90.0, 20.0, 0.25, vec2(0.7, 0.4));
        (platform.inherit_down, platform.push_speed) = (false, 70.0);
        (probe.ground, probe.wall_reach, probe.ledge_reach, probe.ledge_window) =
            (4.0, 3.0, 3.0, vec2(5.0, 2.0));
        tuning
    }

    /// Momentum physics with the Mega Drive's figures: slopes, loops, rolling and the spin dash.
    pub fn speedster() -> Self {
        let mut tuning = Self::with_momentum();
        tuning.abilities |= Abilities::ROLL | Abilities::PUSH;
        let Self { body, run, gravity, jump, air, slope, momentum, roll, swim, .. } = &mut tuning;
        (body.roll, body.crouch) = (vec2(15.0, 29.0), vec2(15.0, 29.0));
        (run.speed, run.max_speed, run.skid_speed) = (360.0, 960.0, 240.0);
        (run.acceleration_time, run.deceleration_time, run.turn_time) =
            (360.0 / 168.75, 360.0 / 168.75, 0.2);
        gravity.strength = 787.5;
        // The original moves before it adds gravity, which is worth half a frame's gravity in speed.
        (jump.height, jump.cut_speed) = (99.84, 240.0 + 787.5 / 120.0);
        (air.acceleration_time, air.turn_time) = (360.0 / 337.5, 360.0 / 337.5);
        (air.max_rise_speed, air.max_fall_speed) = (952.0, 960.0);
        // A thirty-second of the speed on each frame, which the original rounds down.
        (air.drag, air.drag_speed, momentum.pull_angle) = (1.86, 240.0, 135.0);
        (slope.uphill, slope.downhill, momentum.slip_speed) = (450.0, 450.0, 150.0);
        (roll.min_speed, roll.stop_speed, roll.friction, roll.uphill) = (30.0, 5.0, 84.375, 281.25);
        (roll.jump_steering, roll.spin_speed) = (false, vec2(480.0, 720.0));
        (swim.enter_factor, swim.exit_factor) = (vec2(0.5, 0.25), 2.0);
        tuning.sets.push(
            MovementSet::new("underwater")
                .when_in_water(true)
                .with("run.speed", 180)
                .with("roll.friction", 42.1875)
                .with("gravity.strength", 225)
                .with("jump.height", 99.75)
                .with("jump.cut_speed", 120.0 + 225.0 / 120.0),
        );
        tuning
    }

    /// The figures of GDevelop's Hedgehog Platformer, draft 1.1.0.
    pub fn hedgehog() -> Self {
        let mut tuning = Self::with_momentum();
        let Self { units, body, run, gravity, jump, air, slope, momentum, probe, controls, .. } =
            &mut tuning;
        (units.tile_size, body.stand, body.crouch, body.roll) =
            (32.0, vec2(24.0, 48.0), vec2(0.0, 30.0), vec2(0.0, 30.0));
        let time = 570.0 / 2160.0;
        (run.speed, run.max_speed) = (570.0, 780.0);
        (run.acceleration_time, run.deceleration_time, run.turn_time) = (time, time, time);
        gravity.strength = 720.0;
        // The original's reducer is 0.8, but its first frame moves at half speed.
        (jump.height, jump.cut_speed, jump.reducer, jump.takeoff_time) =
            (160.0, 0.0, 0.78, 7.0 / 60.0);
        (air.acceleration_time, air.deceleration_time, air.turn_time) = (time, time, time);
        (air.max_speed, air.max_rise_speed, air.max_fall_speed) = (780.0, 780.0, 780.0);
        (slope.uphill, slope.downhill, slope.min_angle, slope.idle_grip) =
            (2160.0, 2160.0, 15.0, false);
        (momentum.slip_angle, momentum.detach_angle, momentum.lock_time) = (90.0, 90.0, 0.0);
        probe.ground = 12.0;
        (controls.left, controls.right) = (words(&["ArrowLeft"]), words(&["ArrowRight"]));
        (controls.up, controls.down, controls.jump) =
            (words(&["ArrowUp"]), words(&["ArrowDown"]), words(&["Space"]));
        tuning
    }

    fn with_momentum() -> Self {
        let mut tuning = Self::plain();
        let Self { body, run, jump, air, momentum, platform, probe, .. } = &mut tuning;
        (body.stand, body.turn_speed) = (vec2(19.0, 39.0), 168.75);
        (run.overspeed, run.step_up, probe.ground) = (0.0, 4.0, 6.0);
        (jump.variable_height, jump.along_normal) = (true, true);
        (air.friction, air.deceleration_time, air.overspeed) = (false, 1.0, 0.0);
        (momentum.follow_ground, platform.inherit_down) = (true, false);
        tuning
    }

    /// Celeste's figures and technique, for 8 px tiles.
    pub fn alpine() -> Self {
        let mut tuning = Self::plain();
        tuning.abilities |=
            Abilities::CROUCH | Abilities::DASH | Abilities::LEDGE_CLIMB | Abilities::SWIM;
        tuning.abilities |= WALL_MOVES;
        let Self {
            units, body, run, jump, air, dash, wall, wall_jump, ledge, platform, probe, ..
        } = &mut tuning;
        (units.tile_size, body.stand, body.hurt_inset) = (8.0, vec2(8.0, 11.0), vec2(0.0, 2.0));
        (body.crouch, body.roll) = (vec2(0.0, 6.0), vec2(0.0, 6.0));
        (run.speed, run.crouch_speed, run.overspeed, run.wall_memory_time) =
            (90.0, 30.0, 0.4, 0.06);
        (run.acceleration_time, run.deceleration_time, run.turn_time) = (0.09, 0.09, 0.09);
        // The first tick and these eleven are the twelve at full speed.
        (jump.height, jump.hold_time) = (26.75, 11.0 / 60.0);
        (jump.variable_height, jump.reducer, jump.side_boost) = (true, 1.0, 40.0);
        (jump.buffer_time, jump.corner_correction) = (0.08, 4.0);
        (air.acceleration_time, air.deceleration_time, air.turn_time) =
            (0.09 / 0.65, 0.09 / 0.65, 0.09 / 0.65);
        (air.overspeed, air.apex_gravity) = (0.4, 0.5);
        (air.max_fall_speed, air.fast_fall_speed, air.cap_ease) = (160.0, 240.0, 300.0);
        (dash.speed, dash.time, dash.freeze_time, dash.cooldown, dash.buffer_time) =
            (240.0, 0.15, 0.05, 0.05, 0.08);
        (dash.regen_time, dash.regen_on_ground, dash.keep_speed) = (0.0, true, true);
        (dash.end_speed, dash.end_rise, dash.corner_correction, dash.slide_boost) =
            (160.0, 0.75, 4.0, 1.2);
        (dash.jump_velocity, dash.crouch_jump_velocity) = (vec2(260.0, 110.0), vec2(325.0, 55.0));
        (dash.wall_jump_velocity, dash.wall_jump_hold_time) = (vec2(170.0, 160.0), 0.25);
        (wall.climb_speed, wall.descend_speed, wall.grab_rising) = (45.0, 80.0, false);
        (wall.slide_speed, wall.slide_ease_time, wall.slide_fade_time) = (20.0, 0.15, 1.2);
        // Stamina is counted in seconds of holding still, which costs 10 of the original's 110.
        (wall.stamina, wall.climb_drain, wall.descend_drain, wall.min_stamina) =
            (11.0, 4.545, 0.0, 2.0);
        (wall.climb_jump, wall.climb_jump_cost, wall.refund_time, wall.regrab_time) =
            (true, 2.75, 0.2, 0.3);
        (wall_jump.velocity, wall_jump.hold_time) = (vec2(130.0, 110.0), 11.0 / 60.0);
        (wall_jump.force_time, wall_jump.force_neutral, wall_jump.control_time) =
            (0.16, false, 0.0);
        (ledge.climb_offset, ledge.climb_time) = (4.0, 0.15);
        (platform.max_inherit, platform.inherit_down, platform.inherit_fade) =
            (vec2(250.0, 130.0), false, 260.0);
        (probe.wall_reach, probe.ledge_reach) = (3.0, 2.0);
        tuning
    }

    /// FlatRedBall's Ground and Air values, with the wall slide and wall jump of its tutorial.
    pub fn flatredball() -> Self {
        let mut tuning = Self::plain();
        tuning.abilities |= Abilities::WALL_SLIDE | Abilities::WALL_JUMP | Abilities::LADDER;
        let Self { run, gravity, jump, air, slope, wall, wall_jump, .. } = &mut tuning;
        (run.speed, run.acceleration_time, run.deceleration_time, run.turn_time) =
            (160.0, 0.2, 0.15, 0.15);
        gravity.strength = 1000.0;
        (jump.height, jump.hold_time, jump.variable_height, jump.reducer) =
            (75.74, 0.17, true, 1.0);
        (air.acceleration_time, air.deceleration_time, air.turn_time, air.max_fall_speed) =
            (1.0, 1.0, 1.0, 400.0);
        (slope.max_angle, slope.speed_along, slope.stop_angle) = (60.0, false, 60.0);
        (wall.slide_speed, wall_jump.velocity, wall_jump.control_time) =
            (150.0, vec2(100.0, 250.0), 0.0);
        (wall_jump.needs_input, tuning.probe.wall_reach) = (true, 0.0);
        // These change nothing, but give animation rows and the game the names that they know.
        tuning.sets = vec![
            MovementSet::new("Ground").when_grounded(true),
            MovementSet::new("Air").when_grounded(false),
            MovementSet::new("WallSliding").copying("Air").in_state("wall_slide"),
        ];
        tuning
    }

    /// For a cave diver with a parachute: `W` or up jumps, and space holds the parachute open.
    pub fn parachute() -> Self {
        let mut tuning = Self::plain();
        tuning.abilities |= Abilities::GLIDE;
        let Self { run, jump, air, controls, .. } = &mut tuning;
        (run.acceleration_time, run.deceleration_time, run.turn_time) = (0.1, 0.08, 0.05);
        (jump.height, jump.variable_height) = (56.0, true);
        (air.acceleration_time, air.deceleration_time, air.turn_time, air.fall_gravity) =
            (0.15, 0.2, 0.1, 1.6);
        (controls.jump, controls.glide, controls.up) =
            (words(&["W", "ArrowUp"]), words(&["Space"]), Vec::new());
        tuning
    }
}
