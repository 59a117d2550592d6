//! Can the level be finished, and can I get there?

use eframe::egui::{self, Color32, Mesh, ProgressBar, RichText, ScrollArea, Stroke, Ui};
use surefoot::{Rect, Role, Script, Vec2};
use surefoot_files::Point;
use surefoot_routes::{Findings, Options, Verdict};

use super::scope::Scope;
use super::style::DIM;
use crate::draw::Canvas;
use crate::draw::theme::{CREAM, GOLD, MINT, RED, lighter, rgb};
use crate::session::{Action, Check, Checking, Session};

fn colour(verdict: Verdict) -> Color32 {
    match verdict {
        Verdict::Reachable => MINT,
        Verdict::NotFound => lighter(RED, 0.3),
        Verdict::Depends | Verdict::OutOfBudget => GOLD,
    }
}

fn at(place: Vec2) -> String {
    let Point { x, y } = Point::from_world(place);
    format!("{x:.0}, {y:.0}")
}

/// A line of the results. Gives its route, if the user asks to see that played.
fn row(ui: &mut Ui, colour: Color32, text: String, route: Option<&Script>) -> Option<Script> {
    let row = ui.horizontal(|ui| {
        ui.colored_label(colour, text);
        route.filter(|_| ui.small_button("Show").clicked()).cloned()
    });
    row.inner
}

fn show_answer(ui: &mut Ui, check: &Check, findings: &Findings, tick_rate: u32) -> Option<Script> {
    let Some(goal) = findings.goal() else {
        ui.label("The level has no goal, so this only shows how far the character gets.");
        return None;
    };
    let text = match (goal.verdict, &goal.route) {
        (_, Some(route)) => {
            format!("Reachable in {:.1} s", route.ticks() as f64 / f64::from(tick_rate))
        }
        (Verdict::NotFound, _) => "No route was found".to_owned(),
        _ if check.is_running() => "No route yet".to_owned(),
        _ => "Stopped with no answer".to_owned(),
    };
    ui.label(RichText::new(text).size(20.0).color(colour(goal.verdict)));
    if goal.route.is_none() {
        ui.label(format!("The closest was {:.0} px away, at {}.", goal.gap, at(goal.closest)));
    }
    goal.route.as_ref().filter(|_| ui.button("Play the route").clicked()).cloned()
}

fn show_details(ui: &mut Ui, check: &Check, findings: &Findings) -> Option<Script> {
    let mut chosen = None;
    if check.traps.is_none() && !check.is_running() && findings.verdict() == Verdict::Reachable {
        ui.colored_label(GOLD, "The search for traps was stopped before it began.");
    }
    if let Some(traps) = &check.traps {
        let so_far = match (traps.complete, check.is_running()) {
            (true, _) => "",
            (_, true) => " so far",
            (_, false) => ", until the search was stopped",
        };
        ui.label(format!("Traps, from which there is no way on{so_far}: {}", traps.found.len()));
        for trap in &traps.found {
            let text = format!("a trap at {}", at(trap.place));
            chosen = row(ui, colour(Verdict::NotFound), text, Some(&trap.route)).or(chosen);
        }
    }
    let has_goals = findings.targets.iter().filter(|it| it.role == Role::Goal).count() > 1;
    let mut others: Vec<_> =
        findings.targets.iter().filter(|it| has_goals || it.role != Role::Goal).collect();
    others.sort_by_key(|target| target.route.is_some());
    if !others.is_empty() {
        let reached = others.iter().filter(|target| target.route.is_some()).count();
        ui.label(format!("Targets reached: {reached} of {}", others.len()));
    }
    for target in others.into_iter().take(100) {
        let kind = match target.role {
            Role::Goal => "goal",
            Role::Checkpoint => "checkpoint",
            _ => "collectible",
        };
        let outcome = match target.verdict {
            Verdict::Reachable => "",
            Verdict::NotFound => ": no route",
            _ => ": no route yet",
        };
        let text = format!("{kind} at {}{outcome}", at(target.bounds.centre()));
        chosen = row(ui, colour(target.verdict), text, target.route.as_ref()).or(chosen);
    }
    chosen
}

#[derive(Default)]
pub struct CheckPanel {
    whole_area: bool,
}

impl CheckPanel {
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope) {
        ui.horizontal(|ui| {
            if ui.button("Check the level").clicked() {
                scope.act(Action::Check(Checking::Level { whole_area: self.whole_area }));
            }
            ui.checkbox(&mut self.whole_area, "all the reachable area")
                .on_hover_text("Slower. Otherwise the search ends once it has reached everything");
        });
        ui.colored_label(DIM, "Or click in the level to ask \"can I get there from here?\"");
        let Some(check) = scope.session.check() else { return };
        ui.separator();
        if check.is_running() {
            ui.ctx().request_repaint_after_secs(0.1);
            let (what, ticks) = match &check.traps {
                Some(traps) => ("traps", traps.ticks),
                None => ("routes", check.findings.as_ref().map_or(0, |it| it.ticks)),
            };
            ui.horizontal(|ui| {
                if ui.button("Cancel").clicked() {
                    scope.act(Action::Check(Checking::Cancel));
                }
                let bar = ProgressBar::new(ticks as f32 / Options::default().max_ticks as f32);
                ui.add(
                    bar.text(format!(
                        "Looking for {what}: {:.1} million ticks",
                        ticks as f64 / 1e6
                    )),
                );
            });
        }
        let Some(findings) = &check.findings else { return };
        let mut chosen = show_answer(ui, check, findings, check.from.controller.tick_rate());
        ui.small("Green is where the search has been, and red is a trap.");
        if check.place.is_none() {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                chosen = show_details(ui, check, findings).or(chosen.take());
            });
        }
        scope.actions.extend(chosen.map(|route| Action::Check(Checking::Play(route))));
    }
}

pub fn draw(canvas: &Canvas, session: &Session) {
    let Some(check) = session.check() else { return };
    let (view, mut mesh) = (canvas.view(), Mesh::default());
    for (areas, colour) in [(&check.reached, rgb(0x0fc24a)), (&check.trapped, RED)] {
        for Rect { min, max } in areas.iter().filter(|area| area.touches(view)) {
            let area = egui::Rect::from_two_pos(canvas.at(*min), canvas.at(*max));
            mesh.add_colored_rect(area, colour.gamma_multiply(0.4));
        }
    }
    canvas.painter.add(mesh);
    let goal = check.findings.as_ref().and_then(Findings::goal);
    if let Some(goal) = goal.filter(|goal| goal.route.is_none()) {
        canvas.path([goal.closest, goal.bounds.centre()], Stroke::new(2.0, colour(goal.verdict)));
    }
    if let Some(place) = check.place {
        let fill = goal.map_or(GOLD, |goal| colour(goal.verdict));
        canvas.painter.circle(canvas.at(place), 7.0, fill, (2.0, CREAM));
    }
}
