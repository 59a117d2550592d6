//! `surefoot play`: opens the playground window.

use std::path::PathBuf;

use clap::Args;
use surefoot_files::recording::RecordingFile;
use surefoot_files::{Disk, Files};
use surefoot_playground::{Options, Playground, built_in_levels};

use crate::options::SceneOptions;
use crate::output::note;
use crate::{Answer, Failure, Result};

#[derive(Args)]
pub struct Play {
    #[arg(value_name = "LEVEL", help = format!("A Tiled map, an LDtk project, a replay or a built-in level: {}", names()))]
    path: Option<PathBuf>,
    /// The character's sprite: FlatRedBall's .achx, or Aseprite's JSON
    #[arg(long, value_name = "FILE")]
    sprite: Option<PathBuf>,
    /// Multiply the sprite's size [default: 1, unless that is far from the body's size]
    #[arg(long, value_name = "S", requires = "sprite")]
    sprite_scale: Option<f64>,
    /// Animation rows for the sprite [default: clips are matched to states by name]
    #[arg(long, value_name = "FILE", requires = "sprite")]
    animations: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneOptions,
}

fn names() -> String {
    built_in_levels().iter().map(|level| level.name).collect::<Vec<_>>().join(", ")
}

impl Play {
    pub fn execute(self) -> Result<Answer> {
        let SceneOptions { start, tuning, level } = self.scene;
        let mut options = Options::default();
        (options.reading, options.tuning) = (level.to_library()?, tuning.to_library());
        (options.spawn, options.velocity, options.goal) = (start.spawn, start.velocity, start.goal);
        (options.sprite, options.animations) = (self.sprite, self.animations);
        (options.sprite_scale, options.tick_rate) = (self.sprite_scale, tuning.tick_rate);
        match self.path {
            Some(word) if !word.is_file() && word.extension().is_none() => {
                let named = built_in_levels()
                    .iter()
                    .find(|it| word.as_os_str().eq_ignore_ascii_case(it.name));
                options.built_in = *named.ok_or_else(|| {
                    Failure::new("this is neither a level file nor a built-in level")
                        .about(word.display())
                        .with_fix(format_args!("the built-in levels are {}", names()))
                })?;
            }
            Some(path) if Disk.read(&path).is_ok_and(|it| RecordingFile::recognises(&it)) => {
                options.replay = Some(path);
            }
            path => options.level = path,
        }
        open(options)
    }
}

pub fn open(options: Options) -> Result<Answer> {
    let playground = Playground::new(options)?;
    playground.notes().iter().for_each(|line| note(format_args!("note: {line}")));
    surefoot_playground::open(playground)?;
    Ok(Answer::Yes)
}
