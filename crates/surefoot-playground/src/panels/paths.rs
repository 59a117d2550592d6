//! Asking for files to open, or for where to save one.
//!
//! The system's dialog is shown, and behind it a field takes a typed path. That field is all there
//! is on a desktop with no dialogs, and names a download on a page.

use std::path::{Path, PathBuf};

use eframe::egui::{Button, Context, Id, Key, Modal, TextEdit, Ui};

use super::fields::complaint;
use super::scope::{Pick, Scope};
use super::style::{self, DIM};
use crate::background::Job;
use crate::session::{Action, Answer, AnyDocument, Given, Question, Session, name_of};

#[derive(Default)]
pub struct Paths {
    /// Only a playground that has a window to itself opens the system's dialogs.
    pub uses_system: bool,
    /// On a page, what the browser is to ask for.
    pub for_browser: Option<Pick>,
    opening: Option<Prompt>,
    saving: Option<Prompt>,
    /// That of the latest file to be chosen.
    folder: Option<PathBuf>,
}

struct Prompt {
    /// What a typed name is relative to.
    folder: PathBuf,
    typed: String,
    system: Option<Job<Vec<PathBuf>>>,
    problem: Option<String>,
    has_had_focus: bool,
}

#[cfg_attr(target_arch = "wasm32", allow(dead_code))]
enum Asking {
    Open(Pick),
    SaveAs(String),
}

enum Outcome {
    Typed(PathBuf),
    Chosen(Vec<PathBuf>),
    Cancelled,
}

impl Paths {
    pub fn is_open(&self) -> bool {
        self.opening.is_some()
    }

    pub fn ask_to_open(&mut self, context: &Context, pick: Pick, session: &Session) {
        if !session.store().is_disk() {
            self.for_browser = Some(pick);
            return;
        }
        let folder = self.usual_folder(session);
        let system =
            self.uses_system.then(|| system::ask(context, &folder, Asking::Open(pick))).flatten();
        self.opening = Some(Prompt::new(folder, String::new(), system));
    }

    fn usual_folder(&self, session: &Session) -> PathBuf {
        let documents = session.documents();
        let mut in_use = documents.level.path().into_iter().chain(documents.tuning.path());
        let folder = self.folder.clone().or_else(|| in_use.find_map(folder_of));
        folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    pub fn show(&mut self, context: &Context, scope: &mut Scope) {
        self.show_opening(context, scope);
        let Some(Question::Path(_, suggested)) = scope.session.question() else {
            return self.saving = None;
        };
        if self.saving.is_none() {
            let (name, is_disk) = (name_of(&suggested), scope.session.store().is_disk());
            let folder = match folder_of(&suggested) {
                _ if !is_disk => suggested.with_file_name(""),
                folder => folder.unwrap_or_else(|| self.usual_folder(scope.session)),
            };
            let system = self
                .uses_system
                .then(|| system::ask(context, &folder, Asking::SaveAs(name.clone())));
            self.saving = Some(Prompt::new(folder, name, system.flatten()));
        }
        let outcome = self.saving.as_mut().and_then(|it| it.show(context, "Save as", "Save here"));
        let answer = match outcome {
            None => return,
            Some(Outcome::Typed(path)) => Answer::Path(path),
            Some(Outcome::Chosen(mut paths)) => paths.pop().map_or(Answer::No, Answer::AgreedPath),
            Some(Outcome::Cancelled) => Answer::No,
        };
        self.saving = None;
        scope.act(Action::Answer(answer));
    }

    fn show_opening(&mut self, context: &Context, scope: &mut Scope) {
        let Some(prompt) = &mut self.opening else { return };
        let paths = match prompt.show(context, "Open a file or a folder", "Open") {
            None => return,
            Some(Outcome::Typed(path)) if !path.exists() => {
                return prompt.problem = Some(format!("There is no file {}.", path.display()));
            }
            Some(Outcome::Typed(path)) => vec![path],
            Some(Outcome::Chosen(paths)) => paths,
            Some(Outcome::Cancelled) => return self.opening = None,
        };
        (self.opening, self.folder) = (None, paths.first().and_then(|path| folder_of(path)));
        scope.act(Action::Give(paths.into_iter().map(Given::on_disk).collect()));
    }
}

impl Prompt {
    fn new(folder: PathBuf, typed: String, system: Option<Job<Vec<PathBuf>>>) -> Self {
        Self { folder, typed, system, problem: None, has_had_focus: false }
    }

    fn show(&mut self, context: &Context, title: &str, verb: &str) -> Option<Outcome> {
        match self.system.as_ref().and_then(Job::finished) {
            Some(paths) if !paths.is_empty() => return Some(Outcome::Chosen(paths)),
            Some(_) if cfg!(any(windows, target_os = "macos")) => return Some(Outcome::Cancelled),
            // Elsewhere it may be that the desktop has no dialog.
            Some(_) => self.system = None,
            None => {}
        }
        let modal = Modal::new(Id::unique("path")).show(context, |ui| {
            style::dialog_head(ui, title, 520.0);
            if self.system.is_some() {
                ui.label("Choose in the dialog that has opened, or type a path.");
            }
            if self.folder.is_absolute() {
                ui.colored_label(DIM, format!("In {}", self.folder.display()));
            }
            self.show_field(ui, verb)
        });
        let closed = modal.should_close();
        modal.inner.or(closed.then_some(Outcome::Cancelled))
    }

    fn show_field(&mut self, ui: &mut Ui, verb: &str) -> Option<Outcome> {
        let row = ui.horizontal(|ui| {
            let label = ui.label("File name");
            let field = TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY);
            ui.add(field).labelled_by(label.id)
        });
        let entered = row.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        // The first pass over a modal only measures it, and gives no focus.
        if entered || !self.has_had_focus {
            self.has_had_focus = row.inner.has_focus();
            row.inner.request_focus();
        }
        self.problem.iter().for_each(|problem| complaint(ui, problem));
        // As a shell would take it, or as a file manager copies it.
        let typed = Path::new(self.typed.trim().trim_matches(['"', '\'']));
        let at_home = typed.strip_prefix("~").ok().zip(std::env::home_dir());
        let path = at_home.map_or_else(|| self.folder.join(typed), |(rest, home)| home.join(rest));
        let has_name = !typed.as_os_str().is_empty();
        let buttons = ui.horizontal(|ui| {
            (ui.add_enabled(has_name, Button::new(verb)).clicked(), ui.button("Cancel").clicked())
        });
        match buttons.inner {
            (_, true) => Some(Outcome::Cancelled),
            (clicked, _) => (has_name && (clicked || entered)).then_some(Outcome::Typed(path)),
        }
    }
}

/// `None` for a bare name.
fn folder_of(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path.parent()?).ok()
}

mod system {
    use super::*;

    #[cfg(not(target_arch = "wasm32"))]
    pub fn ask(context: &Context, folder: &Path, what: Asking) -> Option<Job<Vec<PathBuf>>> {
        type Chosen = std::pin::Pin<Box<dyn Future<Output = Option<Vec<rfd::FileHandle>>> + Send>>;
        // macOS wants the dialog made on this thread. Waiting for it can be done on any.
        let dialog = rfd::AsyncFileDialog::new().set_directory(folder);
        let chosen: Chosen = match what {
            Asking::Open(Pick::Files) => Box::pin(dialog.pick_files()),
            Asking::Open(Pick::Folder) => Box::pin(dialog.pick_folders()),
            Asking::SaveAs(name) => {
                let file = dialog.set_file_name(name).save_file();
                Box::pin(async { file.await.map(|file| vec![file]) })
            }
        };
        let wait =
            || pollster::block_on(chosen).iter().flatten().map(|it| it.path().into()).collect();
        let context = context.clone();
        Some(Job::start(wait, move || context.request_repaint()))
    }

    /// A browser decides for itself where a download goes.
    #[cfg(target_arch = "wasm32")]
    pub fn ask(_: &Context, _: &Path, _: Asking) -> Option<Job<Vec<PathBuf>>> {
        None
    }
}
