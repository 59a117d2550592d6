//! What to play.

use std::path::PathBuf;

use surefoot_files::{Point, level, tuning};

use crate::{BuiltIn, built_in_levels};

/// What the playground starts with. Positions and velocities have y down, as in a level editor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// A Tiled map or an LDtk project.
    pub level: Option<PathBuf>,
    /// The level to play if no file is given.
    pub built_in: BuiltIn,
    /// How to read the level.
    pub reading: level::Options,
    /// The tuning.
    pub tuning: tuning::Options,
    /// Ticks a second.
    pub tick_rate: u32,
    /// Where the feet start, in place of the level's spawn.
    pub spawn: Option<Point>,
    /// The velocity at the start. On the ground, the part along the ground counts.
    pub velocity: Option<Point>,
    /// A goal in place of the level's own.
    pub goal: Option<Point>,
    /// The character's clips: an `.achx`, or Aseprite's JSON.
    pub sprite: Option<PathBuf>,
    /// Multiplies the sprite's size. Without it, 1 unless that is far from the size of the body.
    pub sprite_scale: Option<f64>,
    /// Animation rows for the sprite. Without them, clips are matched to states by name.
    pub animations: Option<PathBuf>,
    /// A recording to watch. It brings its level, its tick rate and, unless one is given, its tuning.
    pub replay: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: None,
            built_in: built_in_levels()[0],
            reading: level::Options::default(),
            tuning: tuning::Options::default(),
            tick_rate: 60,
            spawn: None,
            velocity: None,
            goal: None,
            sprite: None,
            sprite_scale: None,
            animations: None,
            replay: None,
        }
    }
}
