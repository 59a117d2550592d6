//! The results, drawn over the level.

use eframe::egui::{Align2, Color32, FontId, Mesh, Stroke, StrokeKind, vec2};
use surefoot::Rect;
use surefoot_routes::Verdict;

use super::rows::colour;
use super::targets::{in_the_way, outcome};
use crate::draw::Canvas;
use crate::draw::theme::{CREAM, GOLD, INK, RED, rgb};
use crate::panels::style;
use crate::session::{Check, Results, Session};

/// With more in view, the captions would hide the level.
const MOST_CAPTIONS: usize = 12;

/// That of a step of the progression. Each is unlike the next, and none is a trap's red.
pub fn tint(step: usize) -> Color32 {
    let tints = [0x3fdc78, 0xffc94d, 0x6cb4ff, 0xff8fd0, 0xc8f050, 0xb79bff, 0x4fe6e0, 0xffa25c];
    rgb(tints[step % tints.len()])
}

pub fn draw(canvas: &Canvas, session: &Session) {
    let Some(check) = session.check() else { return };
    if let Some(results) = &check.results {
        shade(canvas, results);
        for stroke in [Stroke::new(4.0, INK), Stroke::new(2.0, CREAM)] {
            for stretch in results.review.stretches() {
                canvas.path(stretch.iter().map(|body| body.centre()), stroke);
            }
        }
        mark_steps(canvas, results);
        mark_misses(canvas, check, results);
    }
    if let Some(place) = check.place {
        let verdict = check.results.as_ref().and_then(|it| it.review.verdict());
        canvas.painter.circle(canvas.at(place), 7.0, verdict.map_or(GOLD, colour), (2.0, CREAM));
    }
}

fn shade(canvas: &Canvas, results: &Results) {
    let (view, mut mesh) = (canvas.view(), Mesh::default());
    let steps = results.steps.iter().enumerate().map(|(number, it)| (&it.area, tint(number)));
    let reached = results.steps.is_empty().then_some((&results.reached, tint(0)));
    for (areas, colour) in steps.chain(reached).chain([(&results.trapped, RED)]) {
        for &area in areas.iter().filter(|area| area.touches(view)) {
            mesh.add_colored_rect(canvas.rect_at(area), colour.gamma_multiply(0.4));
        }
    }
    canvas.painter.add(mesh);
}

fn mark_steps(canvas: &Canvas, results: &Results) {
    let steps = results.review.progression.iter().flat_map(|it| &it.steps);
    for (number, step) in steps.enumerate() {
        let (at, font) = (canvas.at(step.place) + vec2(0.0, 13.0), FontId::proportional(14.0));
        canvas.painter.circle(at, 11.0, tint(number), (1.5, INK));
        canvas.painter.text(at, Align2::CENTER_CENTER, number, font, INK);
    }
}

fn mark_misses(canvas: &Canvas, check: &Check, Results { review, .. }: &Results) {
    let view = canvas.view();
    let mark = |area: Rect, colour: Color32, caption: &str| {
        let area = canvas.rect_at(area).expand(3.0);
        canvas.painter.rect_stroke(area, 4, (2.0, colour), StrokeKind::Outside);
        style::caption(&canvas.painter, area.center_top() - vec2(0.0, 16.0), caption);
    };
    let obstacles = in_the_way(check, review).filter(|it| it.area.to_world().touches(view));
    for obstacle in obstacles.take(MOST_CAPTIONS) {
        mark(obstacle.area.to_world(), GOLD, &format!("{:.40}?", obstacle.name));
    }
    let is_settled = |verdict| verdict != Verdict::OutOfBudget || !check.is_running();
    let missed = review.missed().filter(|it| is_settled(it.verdict) && it.bounds.touches(view));
    for target in missed.take(MOST_CAPTIONS) {
        mark(target.bounds, colour(target.verdict), &outcome(check, target));
    }
    let goal = review.findings.goal();
    if let Some(goal) = goal.filter(|it| it.route.is_none() && it.verdict != Verdict::Depends) {
        let aim = goal.why.as_ref().and_then(|why| why.ledge).unwrap_or(goal.bounds.centre());
        canvas.path([goal.closest, aim], Stroke::new(2.0, colour(goal.verdict)));
    }
}
