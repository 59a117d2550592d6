//! Asking the user for a file to open, or for where to save one.

mod in_window;
#[cfg(not(target_arch = "wasm32"))]
mod system;

use std::path::{Path, PathBuf};

use eframe::egui::{Context, Id, Modal};

use crate::Playground;
use crate::job::Job;
use crate::store::IN_BROWSER;
#[cfg(target_arch = "wasm32")]
use crate::web::chooser as system;
use in_window::Dialog;

/// The files that a dialog offers.
#[derive(Clone, Copy)]
pub struct FileType {
    pub name: &'static str,
    /// Without the dot, the usual one first.
    pub extensions: &'static [&'static str],
}

impl FileType {
    fn has(&self, path: &Path) -> bool {
        let is_it = |it: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it));
        self.extensions.iter().any(is_it)
    }
}

pub struct Question {
    pub file_type: FileType,
    /// Where the dialog starts.
    pub folder: PathBuf,
    /// The name to suggest, if it is for saving.
    pub save_as: Option<String>,
}

impl Question {
    fn title(&self) -> &'static str {
        if self.save_as.is_some() { "Save as" } else { "Open a file" }
    }
}

pub enum Answer {
    Chosen(Vec<PathBuf>),
    Cancelled,
    /// The system has no dialog to show.
    Unavailable,
}

enum Asking {
    NotYet,
    System(Job<Answer>),
    InWindow(Dialog),
}

type Then = Box<dyn FnOnce(&mut Playground, Vec<PathBuf>) + Send>;

#[derive(Default)]
pub struct Picker {
    /// Only a playground that has a window or a page to itself opens the system's dialogs.
    pub uses_system: bool,
    /// That of the latest file to be chosen.
    folder: Option<PathBuf>,
    open: Option<(Question, Asking, Then)>,
}

impl Picker {
    /// A browser's chooser does not count: some browsers never say that it was closed.
    pub fn is_open(&self) -> bool {
        self.open.is_some() && !IN_BROWSER
    }
}

impl Playground {
    /// Calls `then` in a later frame, unless the user cancels.
    pub(crate) fn pick_to_open(
        &mut self,
        file_type: FileType,
        then: impl FnOnce(&mut Self, &Path) + Send + 'static,
    ) {
        self.pick_several(file_type, move |it, paths| {
            // The others are its neighbours, which a page has to be given too.
            if let Some(path) = paths.iter().find(|path| file_type.has(path)).or(paths.first()) {
                then(it, path);
            }
        });
    }

    pub(crate) fn pick_several(
        &mut self,
        file_type: FileType,
        then: impl FnOnce(&mut Self, Vec<PathBuf>) + Send + 'static,
    ) {
        let question = Question { file_type, folder: self.usual_folder(), save_as: None };
        self.panels.picker.open = Some((question, Asking::NotYet, Box::new(then)));
    }

    /// Calls `then` in a later frame with a path that is new, or that the user has agreed to
    /// replace. A browser decides for itself where a download goes, so there nothing is asked.
    pub(crate) fn pick_to_save(
        &mut self,
        file_type: FileType,
        suggested: impl AsRef<Path>,
        then: impl FnOnce(&mut Self, &Path) + Send + 'static,
    ) {
        let suggested = suggested.as_ref();
        let folder = folder_of(suggested).unwrap_or_else(|| self.usual_folder());
        let name = suggested.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let question = Question { file_type, folder, save_as: Some(name) };
        let then = |it: &mut Self, paths: Vec<PathBuf>| {
            if let Some(path) = paths.first() {
                then(it, path);
            }
        };
        self.panels.picker.open = Some((question, Asking::NotYet, Box::new(then)));
    }

    fn usual_folder(&self) -> PathBuf {
        let mut in_use = self.options.level.iter().chain(&self.options.tuning.file);
        let folder = self.panels.picker.folder.clone();
        let folder = folder.or_else(|| in_use.find_map(|path| folder_of(path)));
        folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    pub(crate) fn show_picker(&mut self, context: &Context) {
        let picker = &mut self.panels.picker;
        let Some((question, asking, _)) = &mut picker.open else { return };
        let answer = match asking {
            Asking::NotYet if picker.uses_system => {
                *asking = Asking::System(system::ask(context, question));
                context.request_repaint();
                None
            }
            Asking::NotYet => Some(Answer::Unavailable),
            Asking::System(job) => job.finished().or_else(|| show_waiting(context)),
            Asking::InWindow(dialog) => dialog.show(context, question),
        };
        let Some(answer) = answer else { return };
        context.request_repaint();
        match answer {
            Answer::Unavailable => {
                (picker.uses_system, *asking) = (false, Asking::InWindow(Dialog::new(question)));
            }
            Answer::Cancelled => picker.open = None,
            Answer::Chosen(paths) => {
                picker.folder = paths.first().and_then(|path| folder_of(path));
                if let Some((.., then)) = picker.open.take() {
                    then(self, paths);
                }
            }
        }
    }
}

/// Says why the game waits, and is the way out if the system's dialog never shows.
fn show_waiting(context: &Context) -> Option<Answer> {
    if IN_BROWSER {
        return None;
    }
    let modal = Modal::new(Id::unique("waiting for a file")).show(context, |ui| {
        ui.label("Choose the file in the dialog that has opened.");
        ui.button("I see no dialog").clicked()
    });
    modal.inner.then_some(Answer::Unavailable)
}

/// `None` for a bare name.
fn folder_of(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path.parent()?).ok()
}
