//! What a verdict rests on, and the answers to the other questions.

use eframe::egui::Ui;
use surefoot_routes::{Review, Verdict};

use super::overlay::tint;
use super::rows::{MOST_ROWS, Row, colour, cut_short, remark, show_rest};
use crate::draw::theme::{CREAM, GOLD};
use crate::panels::fields::heading;
use crate::panels::scope::Scope;
use crate::session::{AnyDocument, Check, Results};

pub fn show_assumptions(ui: &mut Ui, check: &Check, review: &Review, scope: &Scope) {
    let documents = scope.session.documents();
    let edited = if documents.tuning.is_edited() { ", edited" } else { "" };
    let tuning = format!("Tuning: {}{edited}.", documents.tuning_name());
    if documents.is_tuning_the_default() {
        ui.colored_label(
            GOLD,
            tuning + " This is the default, as none was chosen: open your game's.",
        );
    } else {
        remark(ui, tuning);
    }
    let notes = review.uses_note(&check.from.world).into_iter().chain(check.ignored.clone());
    notes.chain(review.caveat().map(Into::into)).for_each(|note| remark(ui, note));
}

/// A heading, which says so if what follows may not be all.
fn open_section(ui: &mut Ui, check: &Check, title: &str, is_complete: bool) {
    match is_complete {
        true => heading(ui, title),
        false => heading(ui, &format!("{title} (not final: {})", cut_short(check))),
    }
}

pub fn show_traps(ui: &mut Ui, check: &Check, review: &Review, scope: &mut Scope) {
    let Some(traps) = &review.traps else { return };
    open_section(ui, check, &format!("Traps: {}", traps.found.len()), traps.complete);
    for trap in traps.found.iter().take(MOST_ROWS) {
        let row = Row::at("no way out,", trap.place, colour(Verdict::NotFound));
        Row { route: Some(&trap.route), ..row }.show(ui, scope);
    }
    show_rest(ui, traps.found.len());
}

pub fn show_needs(ui: &mut Ui, check: &Check, review: &Review, scope: &mut Scope) {
    if check.questions.needs && review.route().is_none() && !check.is_running() {
        heading(ui, "Needs");
        ui.label("Undecided, as there is no route to start from.");
    }
    let Some(needs) = &review.needs else { return };
    let is_complete = needs.iter().all(|need| need.verdict != Verdict::OutOfBudget);
    open_section(ui, check, "Needs, with one ability off at a time", is_complete);
    review.need_lines(&check.from.world).into_iter().for_each(|line| drop(ui.label(line)));
    for need in needs.iter().filter(|need| need.is_sequence_break) {
        let name = check.from.world.ability_name(need.ability);
        let text = format!("sequence break: the pickup of {name} can be skipped");
        Row { text, colour: GOLD, place: None, route: need.route.as_ref() }.show(ui, scope);
    }
}

pub fn show_progression(ui: &mut Ui, check: &Check, results: &Results, scope: &mut Scope) {
    let Some(progression) = &results.review.progression else { return };
    open_section(ui, check, "Progression", progression.complete);
    for (number, (step, summary)) in progression.steps.iter().zip(&results.steps).enumerate() {
        let (text, route) =
            (format!("{number}. {}", summary.title), step.item.map(|_| &step.route));
        Row { text, colour: tint(number), place: Some(step.place), route }.show(ui, scope);
        remark(ui, format!("opens {}", summary.opens));
        match (summary.standing, step.is_sequence_break()) {
            (Some(standing), true) => {
                let route = step.skipping_route.as_ref();
                Row { text: standing.into(), colour: GOLD, place: None, route }.show(ui, scope);
            }
            (Some(standing), false) => _ = ui.colored_label(CREAM, standing),
            (None, _) => {}
        }
    }
}
