//! Errors, the fates of given files, and notes.

use eframe::egui::{
    Align2, Context, FontId, Id, LayerId, Order, Rect, RichText, ScrollArea, StrokeKind, Ui,
};

use super::fields::complaint;
use super::hud::float;
use super::scope::Scope;
use super::style::DIM;
use crate::draw::View;
use crate::draw::theme::{CREAM, GOLD, INK, MINT};
use crate::input::keys;
use crate::session::{Action, Fate, Session, name_of};

/// Files that share a fate share a line, which names this many of them.
const MOST_NAMES: usize = 8;

/// What was guessed and what was odd in the files, a line each.
pub fn notes(session: &Session, view: &View) -> Vec<String> {
    let mut notes = session.documents().notes();
    notes.extend(view.warnings().cloned());
    notes.extend(keys::warnings(&session.game().controller.tuning().controls));
    notes
}

/// Unless the user has `chosen`, notes show until play begins.
pub fn shows_notes(chosen: Option<bool>, session: &Session) -> bool {
    chosen.unwrap_or(session.game().player.timer == 0 && session.level().unclear.is_none())
}

pub fn show(ui: &Ui, within: Rect, notes_chosen: &mut Option<bool>, scope: &mut Scope) {
    let session = scope.session;
    let has_notes = shows_notes(*notes_chosen, session);
    let notes = if has_notes { notes(session, scope.view) } else { Vec::new() };
    let problems = session.problems();
    if problems.is_empty()
        && notes.is_empty()
        && session.fates().is_empty()
        && session.news().is_none()
    {
        return;
    }
    float(ui, "messages", within.with_min_y(within.top() + 40.0), Align2::RIGHT_TOP, |ui| {
        ui.set_max_width((within.width() - 20.0).clamp(100.0, 560.0));
        let height = (within.height() * 0.4).clamp(50.0, 220.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for problem in &problems {
                complaint(ui, &problem.text);
                if problem.is_of_open {
                    ui.small("The last good version is still running.");
                }
            }
            session.news().into_iter().for_each(|news| drop(ui.colored_label(MINT, news)));
            show_fates(ui, session);
            for note in notes.iter().take(50) {
                ui.label(RichText::new(note).small().color(DIM));
            }
        });
        if ui.small_button("Dismiss").clicked() {
            scope.act(Action::Dismiss);
            *notes_chosen = Some(false);
        }
    });
}

fn show_fates(ui: &mut Ui, session: &Session) {
    let mut lines: Vec<(&Fate, String, Vec<String>)> = Vec::new();
    for (path, fate) in session.fates() {
        let words = fate.to_string();
        match lines.iter_mut().take(100).find(|line| line.1 == words) {
            Some(line) => line.2.push(name_of(path)),
            None => lines.push((fate, words, vec![name_of(path)])),
        }
    }
    for (fate, words, names) in lines.iter().take(100) {
        let text = match names.len() {
            1 => format!("{} {words}", names[0]),
            ..=MOST_NAMES => format!("{}: each {words}", names.join(", ")),
            count => {
                format!(
                    "{} and {} more: each {words}",
                    names[..MOST_NAMES].join(", "),
                    count - MOST_NAMES
                )
            }
        };
        let text = if let Fate::Offered(_) = fate { text + ": see the Level panel" } else { text };
        let colour = if let Fate::Refused(_) = fate { GOLD } else { CREAM };
        ui.label(RichText::new(text).small().color(colour));
    }
}

pub fn show_drop_target(context: &Context) {
    if context.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let painter = context.layer_painter(LayerId::new(Order::Tooltip, Id::unique("drop target")));
    let screen = context.content_rect();
    painter.rect_filled(screen, 0, INK.gamma_multiply(0.8));
    painter.rect_stroke(screen.shrink(16.0), 12, (3.0, GOLD), StrokeKind::Inside);
    let font = FontId::proportional(28.0);
    painter.text(screen.center(), Align2::CENTER_CENTER, "Drop to open", font, GOLD);
}
