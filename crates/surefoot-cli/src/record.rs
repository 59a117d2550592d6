//! `run --record`: saves a run.

use std::path::{Component, Path};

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
    let mut file = RecordingFile::new(recorder.recording().clone(), seen_from(path, level));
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

/// The way from the folder of `recording` to `level`, with slashes on every system.
fn seen_from(recording: &Path, level: &Path) -> String {
    // Only folders are resolved: a level that is a link finds its tilesets beside the link.
    let folder = |file: &Path| Path::new(".").join(file).parent()?.canonicalize().ok();
    let (Some(from), Some(to), Some(name)) = (folder(recording), folder(level), level.file_name())
    else {
        return level.to_string_lossy().into_owned();
    };
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return to.join(name).to_string_lossy().into_owned();
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(to.components().skip(shared)).map(Component::as_os_str).chain([name]);
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
