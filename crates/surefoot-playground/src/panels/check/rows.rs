//! The lines that the results are made of.

use eframe::egui::{Align, Color32, Label, Layout, RichText, Role, Ui, WidgetInfo};
use surefoot::{Script, Vec2};
use surefoot_files::Point;
use surefoot_routes::Verdict;

use crate::draw::theme::{GOLD, MINT, RED, lighter};
use crate::panels::scope::Scope;
use crate::panels::style::DIM;
use crate::session::{Action, Check, Checking};

/// The longest list that is shown.
pub const MOST_ROWS: usize = 100;

pub fn colour(verdict: Verdict) -> Color32 {
    match verdict {
        Verdict::Reachable => MINT,
        Verdict::NotFound => lighter(RED, 0.3),
        Verdict::Depends | Verdict::OutOfBudget => GOLD,
    }
}

/// Why a search has no full answer.
pub fn cut_short(check: &Check) -> &'static str {
    match (check.is_running(), check.is_cancelled) {
        (true, _) => "the search goes on",
        (_, true) => "the search was stopped",
        (_, false) => "the search reached a limit",
    }
}

/// A line with a button that moves the view to its place, and one that plays its route.
pub struct Row<'a> {
    pub text: String,
    pub colour: Color32,
    pub place: Option<Vec2>,
    pub route: Option<&'a Script>,
}

impl Row<'_> {
    pub fn at(what: &str, place: Vec2, colour: Color32) -> Self {
        let Point { x, y } = Point::from_world(place);
        let text = format!("{what} at {}, {}", x.round() + 0.0, y.round() + 0.0);
        Self { text, colour, place: Some(place), route: None }
    }

    pub fn show(self, ui: &mut Ui, scope: &mut Scope) {
        let is_clicked = |ui: &mut Ui, verb: &str| {
            let button = ui.button(verb);
            let meaning = format!("{verb}: {}", self.text);
            button.widget_info(|| WidgetInfo::labeled(Role::Button, true, &meaning));
            button.clicked()
        };
        ui.with_layout(Layout::right_to_left(Align::TOP), |ui| {
            // The scroll bar floats over the right edge.
            ui.add_space(8.0);
            if let Some(place) = self.place.filter(|_| is_clicked(ui, "Look")) {
                scope.view.look_at(place);
            }
            if let Some(route) = self.route.filter(|_| is_clicked(ui, "Play")) {
                scope.act(Action::Check(Checking::Play(route.clone())));
            }
            ui.with_layout(Layout::top_down(Align::LEFT), |ui| {
                ui.add_space(ui.spacing().button_padding.y);
                ui.add(Label::new(RichText::new(&self.text).color(self.colour)).wrap());
            });
        });
    }
}

pub fn remark(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().color(DIM));
}

/// Says how many of a list of `count` were left out.
pub fn show_rest(ui: &mut Ui, count: usize) {
    if count > MOST_ROWS {
        remark(ui, format!("and {} more", count - MOST_ROWS));
    }
}
