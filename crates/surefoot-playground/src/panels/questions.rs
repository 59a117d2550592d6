//! The session's questions.

use eframe::egui::{Context, Id, Modal, ScrollArea, Ui};

use super::fields::complaint;
use super::scope::Scope;
use super::style;
use crate::session::{Action, Answer, Kind, Question, Request, name_of};

pub fn show(context: &Context, scope: &mut Scope) {
    let question = scope.session.question().filter(|it| !matches!(it, Question::Path(..)));
    let Some(question) = question else { return };
    let modal = Modal::new(Id::unique("question")).show(context, |ui| {
        let (yes, no) = match &question {
            Question::Unsaved(kinds, _) => show_unsaved(ui, kinds, scope),
            Question::Conflict(kind) => {
                let name = scope.session.documents().get(*kind).path().map(name_of);
                style::dialog_head(ui, &format!("{} has changed", name.unwrap_or_default()), 380.0);
                ui.label(format!("You have unsaved changes to the {kind} here too."));
                (Some("Take the file's version"), "Keep mine")
            }
            Question::Replace(_, path) => {
                style::dialog_head(ui, &format!("{} is there already", name_of(path)), 380.0);
                (Some("Replace it"), "Cancel")
            }
            Question::Choose(levels) => show_levels(ui, levels, scope),
            Question::Path(..) => (None, "Cancel"),
        };
        ui.horizontal_wrapped(|ui| {
            let agrees = yes.is_some_and(|yes| ui.button(yes).clicked());
            ui.button(no).clicked().then_some(Answer::No).or(agrees.then_some(Answer::Yes))
        })
    });
    let closed = modal.should_close();
    scope.actions.extend(modal.inner.inner.or(closed.then_some(Answer::No)).map(Action::Answer));
}

type Words = (Option<&'static str>, &'static str);

fn show_unsaved(ui: &mut Ui, kinds: &[Kind], scope: &mut Scope) -> Words {
    style::dialog_head(ui, "Save first?", 380.0);
    for &kind in kinds {
        let (verb, button) = match kind {
            Kind::Rows => ("have", "Save the rows".to_owned()),
            _ => ("has", format!("Save the {kind}")),
        };
        ui.label(format!("The {kind} {verb} unsaved changes."));
        if ui.button(button).clicked() {
            scope.act(Action::Save(kind));
        }
    }
    scope.session.refusal().into_iter().for_each(|why| complaint(ui, why));
    ui.separator();
    (Some("Discard them"), "Cancel")
}

fn show_levels(ui: &mut Ui, levels: &[Request], scope: &mut Scope) -> Words {
    style::dialog_head(ui, "Which level?", 480.0);
    let paths = || levels.iter().filter_map(Request::path);
    let first = paths().next().unwrap_or("".as_ref());
    let shared = first.ancestors().skip(1).find(|folder| paths().all(|it| it.starts_with(folder)));
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 190.0).show(ui, |ui| {
        for (level, path) in levels.iter().zip(paths()) {
            let name = shared.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path);
            if ui.button(name.display().to_string()).clicked() {
                scope.act(Action::Open(level.clone()));
            }
        }
    });
    ui.weak("The others are listed in the Level panel.");
    (None, "Cancel")
}
