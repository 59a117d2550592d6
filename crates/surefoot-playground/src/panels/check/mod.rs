//! The Check panel: can the level be finished, and can I get there?

mod analyses;
mod overlay;
mod rows;
mod targets;

use eframe::egui::{ProgressBar, ScrollArea, Ui};
pub use overlay::draw;
use surefoot_routes::{Options, Questions};

use super::fields;
use super::scope::Scope;
use super::style::DIM;
use crate::session::{Action, AnyDocument, Check, Checking, Kind};

pub struct CheckPanel {
    questions: Questions,
    whole_area: bool,
}

impl Default for CheckPanel {
    fn default() -> Self {
        Self { questions: Questions::default().with_traps(), whole_area: false }
    }
}

impl CheckPanel {
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        let check = scope.session.check();
        if scope.session.documents().mapping.is_edited() {
            fields::saving_line(ui, Kind::Mapping, "Save", scope);
            ui.separator();
        }
        ui.horizontal(|ui| match check.filter(|it| it.is_running()) {
            Some(check) => show_progress(ui, check, scope),
            None => {
                if ui.button("Check the level").clicked() {
                    scope.act(Action::Check(self.level_checking()));
                }
                ui.colored_label(DIM, "or click a place in it");
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.show_questions(ui);
            let Some((check, results)) = check.and_then(|it| Some((it, it.results.as_ref()?)))
            else {
                return;
            };
            ui.separator();
            targets::show_verdict(ui, check, &results.review, scope);
            if targets::show_obstacles(ui, check, &results.review, scope) {
                scope
                    .act(Action::Check(check.place.map_or(self.level_checking(), Checking::Place)));
            }
            analyses::show_assumptions(ui, check, &results.review, scope);
            analyses::show_traps(ui, check, &results.review, scope);
            analyses::show_needs(ui, check, &results.review, scope);
            analyses::show_progression(ui, check, results, scope);
            targets::show_all(ui, check, &results.review, scope);
        });
    }

    fn level_checking(&self) -> Checking {
        Checking::Level { questions: self.questions, whole_area: self.whole_area }
    }

    fn show_questions(&mut self, ui: &mut Ui) {
        let Questions { traps, needs, progression, .. } = &mut self.questions;
        ui.horizontal_wrapped(|ui| {
            for (is_asked, name, help) in [
                (traps, "traps", "Places from which neither a goal nor a respawn can be reached"),
                (needs, "needs", "Whether it can be finished with each ability switched off"),
                (progression, "progression", "What each key, switch and ability opens up"),
                (
                    &mut self.whole_area,
                    "whole area",
                    "Goes on until all that can be reached is green",
                ),
            ] {
                ui.checkbox(is_asked, name).on_hover_text(help);
            }
        });
    }
}

fn show_progress(ui: &mut Ui, check: &Check, scope: &mut Scope) {
    ui.ctx().request_repaint_after_secs(0.25);
    if ui.button("Cancel").clicked() {
        scope.act(Action::Check(Checking::Cancel));
    }
    let (what, ticks) = check.progress;
    let text = format!("Looking for {what}: {:.1} million ticks", ticks as f64 / 1e6);
    ui.add(ProgressBar::new(ticks as f32 / Options::default().max_ticks as f32).text(text));
}
