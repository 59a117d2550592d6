//! Opening files, and reading them again when they are saved elsewhere.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use eframe::egui::Context;
use surefoot_files::{Disk, Files, Kind, Result, tuning};

use crate::app::Topic;
use crate::feel::Feel;
use crate::run::Run;
use crate::sprite::Sprite;
use crate::stage::Stage;
use crate::{Options, Playground};

/// The seconds between looks at the files. Looking, unlike being told, works the same on every
/// file system and with editors that save by renaming.
const LOOK_EVERY: f64 = 0.4;

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let about = Disk.find(path)?.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

/// The files in use, and how each was when it was read.
#[derive(Default)]
pub struct Watch {
    files: BTreeMap<(Topic, PathBuf), Stamp>,
    next_look: f64,
}

impl Watch {
    fn add(&mut self, topic: Topic, path: &Path) {
        self.files.entry((topic, path.to_owned())).or_insert_with(|| stamp(path));
    }

    fn changes(&mut self) -> BTreeSet<Topic> {
        let changed = self.files.iter_mut().filter_map(|((topic, path), seen)| {
            (std::mem::replace(seen, stamp(path)) != *seen).then_some(*topic)
        });
        changed.collect()
    }
}

impl Playground {
    /// Watches any file that has come into use.
    pub(crate) fn watch_files(&mut self) {
        self.stage.files().for_each(|path| self.watch.add(Topic::Level, path));
        self.options.tuning.file.iter().for_each(|path| self.watch.add(Topic::Tuning, path));
        let sprite = self.sprite.iter().flat_map(|sprite| &sprite.files);
        sprite.for_each(|path| self.watch.add(Topic::Sprite, path));
    }

    /// Forgets the files of a topic, and watches those that it has now.
    pub(crate) fn watch_anew(&mut self, topic: Topic) {
        self.watch.files.retain(|file, _| file.0 != topic);
        self.watch_files();
    }

    pub(crate) fn follow_files(&mut self, context: &Context) {
        for file in context.input(|input| input.raw.dropped_files.clone()) {
            self.open_file(file.path());
        }
        let now = context.input(|input| input.time);
        if now >= self.watch.next_look {
            self.watch.next_look = now + LOOK_EVERY;
            for topic in self.watch.changes() {
                let outcome = self.read(topic, self.options.clone());
                // A file that is newly needed, and is at fault, will be mended next.
                if let Some(path) = outcome.as_ref().err().and_then(|error| error.file()) {
                    self.watch.add(topic, path);
                }
                self.report(topic, outcome);
                self.watch_files();
            }
        }
        if !self.watch.files.is_empty() {
            context.request_repaint_after_secs(LOOK_EVERY as f32);
        }
    }

    /// Reads one topic's files as `options` has them. On an error nothing changes.
    pub(crate) fn read(&mut self, topic: Topic, options: Options) -> Result<()> {
        match topic {
            Topic::Level => {
                let (stage, world) = Stage::load(&options)?;
                let mut run = Run::new(world, self.run.controller.clone(), &options)?;
                run.continue_from(&self.run.now);
                (self.stage, self.run, self.ghost) = (stage, run, None);
                self.image_warnings.clear();
                self.view.forget_level();
            }
            Topic::Tuning => {
                let (feel, controller) = Feel::load(&options, &self.stage.level)?;
                self.feel.replace_with(feel);
                self.run.controller = controller;
            }
            Topic::Sprite => {
                self.sprite = Sprite::load(&options, &self.run.controller)?;
                self.run.now.playing = Default::default();
            }
            Topic::Request => {}
        }
        self.options = options;
        self.errors.remove(&topic);
        self.panels.forget_results();
        Ok(())
    }

    /// Opens a file of any kind that the playground knows.
    pub(crate) fn open_file(&mut self, path: &Path) {
        let Some(kind) = self.report(Topic::Request, Kind::of(&Disk, path)) else { return };
        let (mut options, path) = (self.options.clone(), path.to_owned());
        let topic = match kind {
            Kind::Level => return self.ask_to_open(self.options.in_level(Some(path))),
            Kind::Tuning => {
                options.tuning = tuning::Options::default().with_file(path);
                options.tuning.scale = self.options.tuning.scale;
                Topic::Tuning
            }
            Kind::Clips => {
                (options.sprite, options.animations) = (Some(path), None);
                Topic::Sprite
            }
            _ => {
                options.animations = Some(path);
                Topic::Sprite
            }
        };
        let outcome = self.read(topic, options);
        if self.report(Topic::Request, outcome).is_some() {
            self.watch_anew(topic);
        }
    }

    /// Starts afresh with `options`, and leaves the panels as they are.
    pub(crate) fn start_over(&mut self, options: Options) {
        if let Some(fresh) = self.report(Topic::Request, Self::new(options)) {
            self.panels = std::mem::replace(self, fresh).panels;
            self.panels.forget_results();
            self.panels.greet_level();
        }
    }
}
