//! `run --record`: saves a run.

use std::path::Path;

use surefoot::Script;
use surefoot::recording::{Order, Recorder, Recording};
use surefoot_files::recording::RecordingFile;
use surefoot_files::{Disk, Kind, Point};

use crate::options::{Scene, SceneOptions};
use crate::{Failure, Result};

pub fn save(
    path: &Path,
    level: &Path,
    options: &SceneOptions,
    scene: &Scene,
    script: &Script,
) -> Result<()> {
    let refuse =
        |cause: String| Failure::new(cause).about(format_args!("--record {}", path.display()));
    if script.ticks() >= Recording::MAX_TICKS {
        return Err(refuse(format!(
            "a recording must have fewer than {} ticks",
            Recording::MAX_TICKS
        )));
    }
    if let Some(what) = precious(path, scene) {
        return Err(refuse(format!("that would overwrite {what}"))
            .with_fix("give another name, such as take.replay"));
    }
    let mut recorder = Recorder::new(scene.world.clone(), scene.controller.clone())?;
    let hero = recorder.spawn(options.start.spawn.map(Point::to_world))?;
    if options.start.velocity.is_some() {
        recorder.order(hero, Order::SetVelocity(scene.character.own_velocity()))?;
    }
    for input in script.inputs() {
        recorder.tick(&[input])?;
    }
    let mut file = RecordingFile::new(
        recorder.recording().clone(),
        RecordingFile::level_seen_from(path, level),
    );
    (file.options, file.goal) = (options.level.to_library()?, options.start.goal);
    Ok(file.save(path)?)
}

/// What is at `path`, if it is somebody's work.
fn precious(path: &Path, scene: &Scene) -> Option<String> {
    let real = path.canonicalize().ok().filter(|real| real.is_file())?;
    let images = scene.level.art.images.iter().map(|image| &image.path);
    if scene
        .level
        .sources
        .iter()
        .chain(images)
        .any(|it| it.canonicalize().is_ok_and(|it| it == real))
    {
        return Some("a file of the level".to_owned());
    }
    let is_script = || {
        let text = surefoot_files::text::read(&Disk, path).unwrap_or_default();
        text.parse::<Script>().is_ok_and(|script| script.ticks() > 0)
    };
    Kind::of(&Disk, path)
        .ok()
        .map(|kind| kind.to_string())
        .or_else(|| is_script().then(|| "a script".to_owned()))
}
