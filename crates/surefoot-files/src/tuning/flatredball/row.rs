//! One row of values, and the keys that say the same.

use surefoot::tuning::Value;

use super::sheet::Cells;
use crate::Result;

/// FlatRedBall holds a jump for whole frames, at this rate.
const FRAME_RATE: f64 = 60.0;

pub type Keys = Vec<(&'static str, Value)>;

pub struct Row {
    pub name: String,
    pub offset: usize,
    pub speed: f64,
    pub gravity: f64,
    pub fall_speed: f64,
    pub jump_speed: f64,
    /// With `CanClimb`.
    pub climb_speed: Option<f64>,
    acceleration_time: f64,
    deceleration_time: f64,
    /// In px/s², above `speed`.
    pub custom_deceleration: Option<f64>,
    hold_time: f64,
    drops_through: bool,
    uphill_angles: [f64; 2],
}

impl Row {
    pub fn read(cells: &Cells<'_>) -> Result<Self> {
        let when = |switch: &str, if_absent: bool, column: &str| -> Result<Option<f64>> {
            let number = cells.number(column)?;
            Ok(cells.switch(switch)?.unwrap_or(if_absent).then_some(number))
        };
        Ok(Self {
            name: cells.name()?.to_owned(),
            offset: cells.offset,
            speed: cells.number("MaxSpeedX")?,
            gravity: cells.number("Gravity")?,
            fall_speed: cells.number("MaxFallSpeed")?,
            jump_speed: cells.number("JumpVelocity")?,
            climb_speed: when("CanClimb", false, "MaxClimbingSpeed")?,
            acceleration_time: when("UsesAcceleration", true, "AccelerationTimeX")?.unwrap_or(0.0),
            deceleration_time: when("UsesAcceleration", true, "DecelerationTimeX")?.unwrap_or(0.0),
            custom_deceleration: when(
                "IsUsingCustomDeceleration",
                false,
                "CustomDecelerationValue",
            )?,
            hold_time: when("JumpApplyByButtonHold", false, "JumpApplyLength")?.unwrap_or(0.0),
            drops_through: cells.switch("CanFallThroughCloudPlatforms")?.unwrap_or(false),
            uphill_angles: [
                cells.number("UphillFullSpeedSlope")?,
                cells.number("UphillStopSpeedSlope")?,
            ],
        })
    }

    /// `custom_deceleration` as a multiple of the usual one.
    fn overspeed(&self) -> f64 {
        let custom = self.custom_deceleration.filter(|_| self.speed * self.deceleration_time > 0.0);
        custom.map_or(1.0, |rate| (rate * self.deceleration_time / self.speed).min(100.0))
    }

    pub fn running(&self) -> Keys {
        let [slow, stop] = self.uphill_angles;
        let [slow, stop] = if stop > slow { [slow, stop] } else { [0.0, 0.0] };
        vec![
            ("run.speed", self.speed.into()),
            ("run.acceleration_time", self.acceleration_time.into()),
            ("run.deceleration_time", self.deceleration_time.into()),
            ("run.turn_time", self.deceleration_time.into()),
            ("run.overspeed", self.overspeed().into()),
            ("slope.slow_angle", slow.into()),
            ("slope.stop_angle", stop.into()),
            ("jump.drop_through", self.drops_through.into()),
        ]
    }

    /// `run_speed` is what the speed in the air is a multiple of.
    pub fn flying(&self, run_speed: f64) -> Keys {
        vec![
            ("air.speed_factor", if run_speed > 0.0 { self.speed / run_speed } else { 1.0 }.into()),
            ("air.acceleration_time", self.acceleration_time.into()),
            ("air.deceleration_time", self.deceleration_time.into()),
            ("air.turn_time", self.deceleration_time.into()),
            ("air.overspeed", self.overspeed().into()),
            ("air.max_fall_speed", self.fall_speed.into()),
        ]
    }

    /// The jump that leaves at `jump_speed`, and flies under `gravity`.
    pub fn jumping(&self, gravity: f64) -> Keys {
        let (speed, held) = (self.jump_speed, (self.hold_time * FRAME_RATE).round() / FRAME_RATE);
        let height = speed * speed / (2.0 * gravity) + held * (speed - gravity / FRAME_RATE / 2.0);
        let height = if height > 0.0 { (height * 1e4).round() / 1e4 } else { 0.0 };
        vec![("jump.height", height.into()), ("jump.hold_time", self.hold_time.into())]
    }
}
