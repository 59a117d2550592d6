//! A file dialog inside the window, for desktops that have none.

use std::path::{Component, Path, PathBuf};

use eframe::egui::{
    Align, Button, Context, Frame, Id, Key, Label, Layout, Modal, RichText, ScrollArea, TextEdit,
    Ui,
};

use super::{Answer, Question};
use crate::draw::theme::{CREAM, GOLD, RED, lighter};

/// Sorts with folders first, and then by name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    lowercase: String,
    path: PathBuf,
}

#[derive(Default)]
pub struct Dialog {
    folder: PathBuf,
    entries: Vec<Entry>,
    shows_all: bool,
    /// A name in the folder, or a whole path.
    typed: String,
    problem: Option<String>,
    /// A file that is there, which waits for the user's consent.
    replacing: Option<PathBuf>,
    has_had_focus: bool,
}

impl Dialog {
    pub fn new(question: &Question) -> Self {
        let typed = question.save_as.clone().unwrap_or_default();
        let mut dialog = Self { typed, ..Self::default() };
        dialog.go_to(&question.folder);
        dialog
    }

    fn go_to(&mut self, folder: &Path) {
        let listing = folder.read_dir();
        self.problem = listing.as_ref().err().map(|cause| format!("{}: {cause}", folder.display()));
        let entry = |path: PathBuf| {
            let lowercase = path.file_name()?.to_string_lossy().to_lowercase();
            (!lowercase.starts_with('.')).then(|| Entry {
                is_file: !path.is_dir(),
                lowercase,
                path,
            })
        };
        let paths = listing.into_iter().flatten().flatten().map(|it| it.path());
        self.entries = paths.filter_map(entry).collect();
        self.entries.sort();
        (self.folder, self.replacing) = (folder.to_owned(), None);
    }

    pub fn show(&mut self, context: &Context, question: &Question) -> Option<Answer> {
        let room = context.content_rect().size();
        let modal = Modal::new(Id::unique("file dialog")).show(context, |ui| {
            ui.set_width((room.x - 80.0).clamp(200.0, 620.0));
            ui.label(RichText::new(question.title()).size(20.0).color(GOLD));
            self.show_folder(ui);
            let list = Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(6);
            let height = (room.y - 240.0).clamp(60.0, 320.0);
            let listed = list.inner_margin(4).show(ui, |ui| self.show_list(ui, question, height));
            self.show_choice(ui, question).or(listed.inner)
        });
        let closed = modal.should_close();
        modal.inner.or(closed.then_some(Answer::Cancelled))
    }

    fn show_folder(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let above = self.folder.parent().map(Path::to_owned);
            for (name, folder) in [("Up", above), ("Home", std::env::home_dir())] {
                let clicked = ui.add_enabled(folder.is_some(), Button::new(name)).clicked();
                if let Some(folder) = folder.filter(|_| clicked) {
                    self.go_to(&folder);
                }
            }
            ui.add(Label::new(self.folder.display().to_string()).truncate());
        });
    }

    fn show_list(&mut self, ui: &mut Ui, question: &Question, height: f32) -> Option<Answer> {
        let is_offered =
            |it: &&Entry| !it.is_file || self.shows_all || question.file_type.has(&it.path);
        let offered: Vec<&Entry> = self.entries.iter().filter(is_offered).collect();
        let (mut clicked, row_height) = (None, 23.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        let area = area.max_height(height).min_scrolled_height(height);
        area.show_rows(ui, row_height, offered.len(), |ui, rows| {
            ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
                for entry in &offered[rows] {
                    let name = entry.path.file_name().unwrap_or_default().to_string_lossy();
                    let (slash, colour) = if entry.is_file { ("", CREAM) } else { ("/", GOLD) };
                    let text = RichText::new(format!("{name}{slash}")).color(colour);
                    let row = Button::selectable(name == self.typed, text).truncate();
                    let row = ui.add(row.min_size([0.0, row_height].into()));
                    if row.clicked() {
                        clicked = Some((entry.path.clone(), name.into(), row.double_clicked()));
                    }
                }
            });
        });
        let (path, name, twice): (PathBuf, String, bool) = clicked?;
        if path.is_dir() {
            self.go_to(&path);
            return None;
        }
        // A quick click after one on a folder is not the second on this file.
        let was_selected = std::mem::replace(&mut self.typed, name) == self.typed;
        self.replacing = None;
        (twice && was_selected).then(|| self.choose(path, question))?
    }

    fn show_choice(&mut self, ui: &mut Ui, question: &Question) -> Option<Answer> {
        let name = ui.horizontal(|ui| {
            let label = ui.label("File name");
            let field = TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY);
            ui.add(field.hint_text("or a whole path")).labelled_by(label.id)
        });
        let field = name.inner;
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        // The first pass over a modal only measures it, and gives no focus.
        if entered || !self.has_had_focus {
            self.has_had_focus = field.has_focus();
            field.request_focus();
        }
        if field.changed() {
            (self.replacing, self.problem) = (None, None);
        }
        if let Some(problem) = &self.problem {
            ui.colored_label(lighter(RED, 0.45), problem);
        }
        let action = match (&self.replacing, &question.save_as) {
            (Some(_), _) => "Replace it",
            (None, Some(_)) => "Save here",
            (None, None) => "Open",
        };
        let buttons = ui.horizontal(|ui| {
            ui.checkbox(&mut self.shows_all, "all files").on_hover_text(question.file_type.name);
            let buttons = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let go = ui.add_enabled(!self.typed.trim().is_empty(), Button::new(action));
                (go.clicked(), ui.button("Cancel").clicked())
            });
            buttons.inner
        });
        match buttons.inner {
            (_, true) => Some(Answer::Cancelled),
            (true, _) => self.choose(self.typed_path(), question),
            // A held Enter repeats, so it cannot be what agrees to replace a file.
            _ => (entered && self.replacing.is_none() && !self.typed.trim().is_empty())
                .then(|| self.choose(self.typed_path(), question))?,
        }
    }

    /// Takes a path as a shell would, or as a file manager copies it.
    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches(['"', '\'']));
        let at_home = typed.strip_prefix("~").ok().zip(std::env::home_dir());
        let path = at_home.map_or_else(|| self.folder.join(typed), |(rest, home)| home.join(rest));
        let climbs = path.components().any(|part| part == Component::ParentDir);
        path.canonicalize().ok().filter(|_| climbs).unwrap_or(path)
    }

    fn choose(&mut self, mut path: PathBuf, question: &Question) -> Option<Answer> {
        if path.is_dir() {
            self.typed = question.save_as.clone().unwrap_or_default();
            self.go_to(&path);
            return None;
        }
        let is_saving = question.save_as.is_some();
        if is_saving && path.extension().is_none() {
            path.set_extension(question.file_type.extensions.first().unwrap_or(&""));
        }
        let shown = path.display();
        self.problem = if !is_saving {
            (!path.exists()).then(|| format!("There is no file {shown}."))
        } else if !path.parent().is_some_and(Path::is_dir) {
            Some(format!("There is no folder for {shown}."))
        } else {
            let is_news = path.exists() && self.replacing.replace(path.clone()).is_none();
            is_news.then(|| format!("{shown} is there already."))
        };
        self.problem.is_none().then(|| Answer::Chosen(vec![path]))
    }
}
