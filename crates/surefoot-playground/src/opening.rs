//! Opening the files that the user drops or chooses, by what they hold.

use std::path::{Path, PathBuf};

use eframe::egui::{Align2, Context, FontId, Id, LayerId, Order, StrokeKind};
use surefoot_files::{Kind, tuning};

use crate::app::Topic;
use crate::draw::theme::{GOLD, INK};
use crate::picker::FileType;
use crate::replay::is_replay;
use crate::store::{self, IN_BROWSER, Store};
use crate::{Options, Playground};

const ANY: FileType = FileType {
    name: "Levels, tunings, sprites and replays",
    extensions: &["tmx", "tmj", "world", "ldtk", "toml", "csv", "achx", "json", "xml", "replay"],
};

fn kind_of(path: &Path) -> Option<Kind> {
    Kind::of(&Store, path).ok()
}

/// A level or a replay that could not be opened for want of a neighbour.
pub struct Unfinished {
    path: PathBuf,
    /// Words that name the neighbour.
    lack: String,
}

impl Unfinished {
    /// Whether the neighbour may be among `given`, which makes it worth another try.
    fn is_helped_by(&self, given: &[PathBuf]) -> bool {
        let lack = self.lack.to_lowercase();
        let is_lacked = |path: &PathBuf| {
            let name = path.to_string_lossy().to_lowercase();
            lack.split(['/', '\\', '"']).any(|word| word == name)
        };
        let is_whole = |path: &&PathBuf| kind_of(path) == Some(Kind::Level) || is_replay(path);
        let mut wholes = given.iter().filter(is_whole).peekable();
        if wholes.peek().is_some() {
            // Any other is what the user wants now instead.
            return wholes.any(is_lacked);
        }
        given.iter().any(|path| is_lacked(path) || kind_of(path).is_none())
    }
}

fn show_drop_target(context: &Context) {
    let painter = context.layer_painter(LayerId::new(Order::Tooltip, Id::unique("drop target")));
    let screen = context.content_rect();
    painter.rect_filled(screen, 0, INK.gamma_multiply(0.8));
    painter.rect_stroke(screen.shrink(16.0), 12, (3.0, GOLD), StrokeKind::Inside);
    let font = FontId::proportional(28.0);
    painter.text(screen.center(), Align2::CENTER_CENTER, "Drop to open", font, GOLD);
}

impl Playground {
    pub(crate) fn pick_files(&mut self) {
        self.pick_several(ANY, Self::open_files);
    }

    pub(crate) fn follow_drops(&mut self, context: &Context) {
        if context.input(|input| !input.raw.hovered_files.is_empty()) {
            show_drop_target(context);
        }
        // A page has to read a file before it can open it, and does that itself.
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        if !IN_BROWSER && !dropped.is_empty() {
            self.open_files(dropped.iter().map(|file| file.path().to_owned()).collect());
        }
    }

    pub(crate) fn open_files(&mut self, mut paths: Vec<PathBuf>) {
        if IN_BROWSER {
            // Giving a file again is how a page hears that it was saved.
            self.read_changed_files();
            paths.retain(|path| !self.watch.has(path));
            let completed = self.watch.unfinished.as_ref().filter(|it| it.is_helped_by(&paths));
            if let Some(unfinished) = completed {
                paths.insert(0, unfinished.path.clone());
            }
        }
        if let Some(replay) = paths.iter().find(|path| is_replay(path)) {
            self.open_replay(replay);
        } else if paths.iter().filter_map(|path| kind_of(path)).any(|it| self.would_lose_edits(it))
        {
            self.ask_to_open_files(paths);
        } else {
            self.open_together(&paths);
        }
    }

    fn would_lose_edits(&self, opening: Kind) -> bool {
        match opening {
            Kind::Level => self.has_unsaved(),
            Kind::Tuning => self.feel.is_unsaved(),
            _ => self.has_unsaved_rows(),
        }
    }

    /// Opens one file of each kind, each after those that it depends on.
    pub(crate) fn open_together(&mut self, paths: &[PathBuf]) {
        let mut known: Vec<_> = paths.iter().filter_map(|it| Some((kind_of(it)?, it))).collect();
        let order = [Kind::Level, Kind::Tuning, Kind::Clips, Kind::AnimationRows];
        // A Tiled world comes with its maps, and stands for them all.
        let is_world = |path: &Path| path.extension().is_some_and(|it| it == "world");
        known.sort_by_key(|it| (order.iter().position(|kind| *kind == it.0), !is_world(it.1)));
        known.dedup_by_key(|it| it.0);
        // Beside a level or a sprite, the rest are its tilesets and images.
        let has_parts = known.iter().any(|it| matches!(it.0, Kind::Level | Kind::Clips));
        let strays = paths.iter().filter(|path| !has_parts && kind_of(path).is_none());
        let mut errors = Vec::new();
        for path in known.into_iter().map(|it| it.1).chain(strays) {
            self.open_file(path);
            errors.extend(self.errors.remove(&Topic::Request));
        }
        if !errors.is_empty() {
            self.errors.insert(Topic::Request, errors.join("\n"));
        }
    }

    /// Opens a file of any kind that the playground knows.
    fn open_file(&mut self, path: &Path) {
        let Some(kind) = self.report(Topic::Request, Kind::of(&Store, path)) else { return };
        let (mut options, path) = (self.options.clone(), path.to_owned());
        let topic = match kind {
            Kind::Level => return self.start_over(self.options.in_level(Some(path))),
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
        let path = options.replay.clone().or(options.level.clone());
        let opened = Self::new(options);
        let missing = opened.as_ref().err().and_then(store::missing);
        self.watch.unfinished = path.zip(missing).map(|(path, lack)| Unfinished { path, lack });
        if let Some(fresh) = self.report(Topic::Request, opened) {
            let before = std::mem::replace(self, fresh);
            (self.panels, self.gamepad) = (before.panels, before.gamepad);
            self.panels.forget_results();
            self.panels.greet_level();
        }
    }
}
