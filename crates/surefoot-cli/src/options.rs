//! The options that several commands share, and the scene that they set up.

use std::path::{Path, PathBuf};

use clap::Args;
use surefoot::{Character, Controller, Tuning, World};
use surefoot_files::level::{self, Level, Mapping, Role};
use surefoot_files::tuning::{self, Loaded};
use surefoot_files::{Disk, Point};

use crate::output::note;
use crate::{Failure, Result, flags};

/// How to read a level.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Level")]
pub struct LevelOptions {
    /// Pick a level of an LDtk project: its name, its iid or World/Level; or a map of a Tiled world
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Play only that level, without the rooms around it
    #[arg(long)]
    pub one_room: bool,
    /// Take a layer, class or tile for solid; repeatable
    #[arg(long, value_name = "NAME")]
    pub solid: Vec<String>,
    /// Say what a layer, class or tile is, as in Spikes=hazard or Sky=ignore; repeatable
    #[arg(long, value_name = "NAME=ROLE")]
    pub map: Vec<String>,
}

impl LevelOptions {
    pub fn to_library(&self) -> Result<level::Options> {
        let mapped = self.map.iter().try_fold(Mapping::new(), |all, one| all.with_assignment(one));
        let mapped = mapped.map_err(|error| Failure::from(error).about("--map"))?;
        let mapping = self.solid.iter().fold(mapped, |all, name| all.with(name, Role::Solid));
        let mut options = level::Options::default().with_mapping(mapping);
        options.level.clone_from(&self.level);
        options.one_room = self.one_room;
        Ok(options)
    }

    pub fn load(&self, path: &Path) -> Result<Level> {
        Ok(Level::load(&Disk, path, &self.to_library()?)?)
    }
}

/// Which tuning to use.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Tuning")]
pub struct TuningOptions {
    #[arg(long, value_name = "NAME", help = preset_help())]
    pub preset: Option<String>,
    /// A TOML tuning, or a FlatRedBall values CSV
    #[arg(long, value_name = "FILE")]
    pub tuning: Option<PathBuf>,
    /// Multiply the tuning's lengths, before any --set [default: to fit the level's tiles]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub scale: Option<f64>,
    /// Override one key, as in jump.height=64; repeatable. `surefoot keys` lists them
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Ticks a second
    #[arg(long, value_name = "N", default_value_t = 60, allow_negative_numbers = true,
        value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub tick_rate: u32,
}

fn preset_help() -> String {
    let names: Vec<_> = Tuning::preset_names().collect();
    format!("A built-in tuning: {} [default: the level's own, or agile]", names.join(", "))
}

impl TuningOptions {
    pub fn to_library(&self) -> tuning::Options {
        let mut options = tuning::Options::default();
        (options.preset, options.file) = (self.preset.clone(), self.tuning.clone());
        (options.scale, options.overrides) = (self.scale, self.set.clone());
        options
    }

    /// The tuning, fitted to `level`.
    pub fn load(&self, level: Option<&Level>) -> Result<Loaded> {
        load_tuning(&self.to_library(), level)
    }

    pub fn controller(&self, level: Option<&Level>) -> Result<Controller> {
        Controller::new(&self.load(level)?.tuning, self.tick_rate).map_err(|error| {
            // Only a controller knows the states that a movement set can name.
            match &self.tuning {
                Some(file) => Failure::from(error).about(file.display()),
                None => error.into(),
            }
        })
    }
}

/// Loads a tuning, and prints its warnings on standard error.
pub fn load_tuning(options: &tuning::Options, level: Option<&Level>) -> Result<Loaded> {
    let loaded = options.load(&Disk, level)?;
    loaded.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    Ok(loaded)
}

/// Where a run starts and ends.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Start and goal")]
pub struct StartOptions {
    /// Where the feet start [default: the level's spawn]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub spawn: Option<Point>,
    /// The velocity at the start, in px/s. On the ground, the part along the ground counts
    #[arg(long, value_name = "VX,VY", value_parser = point, allow_hyphen_values = true)]
    pub velocity: Option<Point>,
    /// A goal at this point, in place of the level's own
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub goal: Option<Point>,
}

fn point(text: &str) -> std::result::Result<Point, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let both = text.split_once(',').and_then(|(x, y)| Some(Point::new(number(x)?, number(y)?)));
    both.ok_or("give two numbers with a comma between, as in 112,-40.5")
}

impl StartOptions {
    pub fn character(&self, controller: &Controller, world: &World) -> Result<Character> {
        let feet = self.spawn.map_or(world.spawn_point(), Point::to_world);
        let mut character =
            controller.spawn(world, feet).map_err(|error| Failure::from(error).about("--spawn"))?;
        if let Some(velocity) = self.velocity.map(Point::to_world) {
            let into_ground = character.ground_normal().map(|up| up * velocity.dot(up));
            character
                .set_velocity(velocity - into_ground.unwrap_or_default())
                .map_err(|error| Failure::from(error).about("--velocity"))?;
        }
        Ok(character)
    }
}

/// All that it takes to put a character into a level.
#[derive(Args, Clone, Debug)]
pub struct SceneOptions {
    #[command(flatten)]
    pub start: StartOptions,
    #[command(flatten)]
    pub tuning: TuningOptions,
    #[command(flatten)]
    pub level: LevelOptions,
}

/// A level at tick 0, with a character in it.
pub struct Scene {
    pub level: Level,
    pub world: World,
    pub controller: Controller,
    pub character: Character,
}

impl SceneOptions {
    /// Loads the level at `path`, and says on standard error what was guessed.
    pub fn load(&self, path: &Path) -> Result<Scene> {
        let scene = self.scene_of(self.level.load(path)?)?;
        announce(&scene.level, self.start.spawn.is_some());
        Ok(scene)
    }

    pub fn scene_of(&self, mut level: Level) -> Result<Scene> {
        if let Some(goal) = self.start.goal {
            level.set_goal(goal).map_err(|error| Failure::from(error).about("--goal"))?;
        }
        let controller = self.tuning.controller(Some(&level))?;
        let world = level.world()?;
        let character = self.start.character(&controller, &world)?;
        Ok(Scene { level, world, controller, character })
    }
}

/// Says in one line what was guessed, and then what was odd.
pub fn announce(level: &Level, spawn_is_given: bool) {
    let start = if spawn_is_given { None } else { level.start_note() };
    let guesses: Vec<String> = level.convention_note().into_iter().chain(start).collect();
    if !guesses.is_empty() {
        note(format_args!("note: {} (see `surefoot inspect`)", guesses.join("; ")));
    }
    level.doubts.iter().for_each(|doubt| note(format_args!("note: {}", flags::with_doubt(doubt))));
    // Nothing is drawn here, so a missing image is for `inspect` to mention.
    for warning in level.warnings.iter().filter(|warning| !warning.ends_with("is not drawn")) {
        note(format_args!("warning: {warning}"));
    }
}
