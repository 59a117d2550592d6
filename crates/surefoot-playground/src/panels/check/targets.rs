//! The verdict on the level and on each target, with the reason for a no.

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::{RichText, Ui};
use surefoot::Role;
use surefoot_files::level::{self, Obstacle};
use surefoot_routes::{Review, Target, Verdict};

use super::rows::{MOST_ROWS, Row, colour, cut_short, remark, show_rest};
use crate::draw::theme::{CREAM, GOLD};
use crate::panels::fields::heading;
use crate::panels::scope::Scope;
use crate::panels::style;
use crate::session::{Action, Check, Checking, Edit};

/// Why a target has no route, in a few words.
pub fn outcome(check: &Check, target: &Target) -> String {
    match (&target.why, target.verdict) {
        (Some(why), _) if why.is_proof => format!("{why} (proved)"),
        (Some(why), _) => why.to_string(),
        (_, Verdict::Depends) => "depends".to_owned(),
        (_, Verdict::OutOfBudget) if check.is_running() => "no route yet".to_owned(),
        (_, Verdict::OutOfBudget) => format!("undecided, as {}", cut_short(check)),
        _ => "not found".to_owned(),
    }
}

pub fn show_verdict(ui: &mut Ui, check: &Check, review: &Review, scope: &mut Scope) {
    let Some(goal) = review.findings.goal() else {
        ui.label(RichText::new("It has no goal").size(20.0).color(GOLD));
        ui.label("Green shows how far the character gets. The Level panel can place a goal.");
        return;
    };
    let text = match (&goal.route, goal.verdict) {
        (Some(route), _) => format!("Reachable in {:.1} s", check.from.seconds(route.ticks())),
        (_, Verdict::Depends) => "It depends".to_owned(),
        _ if goal.why.as_ref().is_some_and(|why| why.is_proof) => "Out of reach".to_owned(),
        (_, Verdict::NotFound) => "No route was found".to_owned(),
        _ if check.is_running() => "No route yet".to_owned(),
        _ => "Stopped with no answer".to_owned(),
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(text).size(20.0).color(colour(goal.verdict)));
        if let Some(route) = goal.route.as_ref().filter(|_| ui.button("Play the route").clicked()) {
            scope.act(Action::Check(Checking::Play(route.clone())));
        }
    });
    // The goal comes first, as it is what the verdict is about.
    let mut missed: Vec<_> = review.missed().collect();
    missed.sort_by_key(|target| target.object != goal.object);
    let is_searching = |it: &&Target| check.is_running() && it.verdict == Verdict::OutOfBudget;
    missed.retain(|it| it.object == goal.object || !is_searching(it));
    missed.iter().take(MOST_ROWS).for_each(|target| show_miss(ui, check, target, scope));
    show_rest(ui, missed.len());
}

fn row<'a>(check: &Check, target: &'a Target, scope: &Scope) -> Row<'a> {
    let kind = if check.place.is_some() { "the place" } else { target.kind() };
    let name = scope.session.level().name_of(target.object, kind).filter(|_| check.place.is_none());
    let title = name.map_or(kind.to_owned(), |name| format!("{kind} \"{name:.40}\""));
    let row = Row::at(&title, target.bounds.centre(), colour(target.verdict));
    Row { route: target.route.as_ref(), ..row }
}

fn show_miss(ui: &mut Ui, check: &Check, target: &Target, scope: &mut Scope) {
    let mut row = row(check, target, scope);
    row.text += &format!(": {}", outcome(check, target));
    row.show(ui, scope);
    let (level, mut causes) = (scope.session.level(), Vec::new());
    for &lock in target.why.iter().flat_map(|why| &why.locks) {
        let name = level.name_of(lock, "solid").unwrap_or("the door");
        let place = level.world.object(lock).map(|it| it.shape.bounds().centre());
        causes.extend(place.map(|place| (format!("by \"{name:.40}\""), place)));
    }
    let ledge = target.why.as_ref().and_then(|why| why.ledge);
    causes.extend(ledge.map(|place| ("it fails to get onto the floor".to_owned(), place)));
    for obstacle in target.depends_on.iter().filter_map(|&it| check.obstacles.get(it)) {
        causes.push((format!("on \"{:.40}\"", obstacle.name), obstacle.area.to_world().centre()));
    }
    if target.why.is_none() && target.verdict != Verdict::Depends && target.gap.is_finite() {
        causes.push((
            format!("the nearest try was {:.0} px off,", target.gap.ceil()),
            target.closest,
        ));
    }
    for (cause, place) in causes.into_iter().take(MOST_ROWS) {
        Row::at(&format!("    {cause}"), place, CREAM).show(ui, scope);
    }
}

/// The obstacles that some target depends on.
pub fn in_the_way<'a>(check: &'a Check, review: &Review) -> impl Iterator<Item = &'a Obstacle> {
    let numbers: BTreeSet<_> = review.missed().flat_map(|it| &it.depends_on).copied().collect();
    numbers.into_iter().filter_map(|number| check.obstacles.get(number))
}

/// Asks what each kind of obstacle is, and gives whether the user has answered.
pub fn show_obstacles(ui: &mut Ui, check: &Check, review: &Review, scope: &mut Scope) -> bool {
    let kinds: BTreeMap<_, _> = in_the_way(check, review).map(|it| (&it.picked_by, it)).collect();
    let mut is_answered = false;
    for (picked_by, obstacle) in kinds.into_iter().take(MOST_ROWS) {
        style::question(ui, &format!("What is \"{:.40}\"?", obstacle.name), |ui| {
            ui.label("It has no role, and each route that was found passes through it.");
            let is_barrier = obstacle.looks_like == level::Role::Solid;
            let answers = [
                (if is_barrier { "It is solid" } else { "It hurts" }, Some(obstacle.looks_like)),
                ("The player can always pass", None),
            ];
            ui.horizontal_wrapped(|ui| {
                for (answer, role) in answers {
                    if ui.button(answer).clicked() {
                        scope.edit(Edit::Role(picked_by.clone(), role));
                        is_answered = true;
                    }
                }
            });
            remark(ui, "Your answer goes into the mapping. The Level panel has every role.");
        });
    }
    is_answered
}

/// Those that were reached. The others are told with the verdict.
pub fn show_all(ui: &mut Ui, check: &Check, review: &Review, scope: &mut Scope) {
    let all = &review.findings.targets;
    if check.place.is_some() || all.iter().all(|it| it.role == Role::Goal) && all.len() < 2 {
        return;
    }
    let reached: Vec<_> = all.iter().filter(|target| target.route.is_some()).collect();
    heading(ui, &format!("Targets reached: {} of {}", reached.len(), all.len()));
    reached.iter().take(MOST_ROWS).for_each(|target| row(check, target, scope).show(ui, scope));
    show_rest(ui, reached.len());
}
