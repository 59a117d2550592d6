//! What floats over the level: the state, the keys held, the timer, and the finish.

use eframe::egui::{Align, Align2, Area, Id, Layout, Order, Rect, RichText, Sense, Ui};
use surefoot::Vec2;
use surefoot_routes::navigation::Status;

use super::scope::Scope;
use super::style::{DIM, plate};
use super::why::state_colour;
use crate::draw::theme::GOLD;
use crate::draw::{Canvas, Frame, machines};
use crate::session::Companion;

pub fn float(ui: &Ui, name: &str, within: Rect, corner: Align2, show: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(("hud", name))).order(Order::Middle);
    let area = area.pivot(corner).fixed_pos(corner.pos_in_rect(&within)).constrain_to(within);
    area.fade_in(false).show(ui.ctx(), |ui| plate().show(ui, show));
}

fn clock(seconds: f64) -> String {
    let hundredths = (seconds * 100.0).round() as u64;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

pub fn show(ui: &mut Ui, within: Rect, scope: &mut Scope) {
    let game = scope.session.game();
    let now = game.player;
    let time = clock(game.seconds(now.timer));
    let gems = format!("{} of {}", now.collected, game.collectibles.len());
    let line = |ui: &mut Ui, text: RichText| ui.add(eframe::egui::Label::new(text).extend());
    float(ui, "state", within, Align2::LEFT_TOP, |ui| {
        let state = now.character.state();
        let name = RichText::new(game.controller.state_name(state));
        line(ui, name.monospace().size(15.0).color(state_colour(state)));
    });
    float(ui, "timer", within, Align2::RIGHT_TOP, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal(|ui| {
            show_keys_held(ui, scope);
            if !game.collectibles.is_empty() {
                line(ui, RichText::new(format!("◆ {gems}  ")).size(15.0).color(GOLD));
            }
            line(ui, RichText::new(&time).monospace().size(15.0));
        });
    });
    if let Some(companion) = scope.session.companion() {
        float(ui, "paths", within, Align2::LEFT_BOTTOM, |ui| {
            _ = line(ui, paths_text(ui, companion).into())
        });
    }
    if now.finished {
        float(ui, "finish", within.shrink(30.0), Align2::CENTER_TOP, |ui| {
            show_finish(ui, &time, scope)
        });
    }
}

fn paths_text(ui: &Ui, Companion { navigation, agent, .. }: &Companion) -> String {
    let status = match agent.status() {
        _ if !navigation.is_complete() => {
            // The work goes on while play is paused.
            ui.ctx().request_repaint();
            "Finding the paths…"
        }
        _ if agent.target().is_none() => "Click to send the companion",
        Status::Arrived => "The companion has arrived",
        Status::Waiting => "The companion waits for its way to open",
        Status::Unreachable { .. } => "There is no way there",
        _ => "The companion is on its way",
    };
    format!(
        "{status}\n{} places, {} links",
        navigation.places().count(),
        navigation.links().count()
    )
}

fn show_keys_held(ui: &mut Ui, scope: &Scope) {
    for (name, count) in scope.session.game().world.all_keys().take(8) {
        let colour = scope.view.wiring.colour(name);
        let (screen, _) = ui.allocate_exact_size([24.0, 16.0].into(), Sense::hover());
        let painter = ui.painter().clone();
        let canvas = Canvas { painter, screen, centre: Vec2::ZERO, zoom: 1.0, time: 0.0 };
        machines::key(&canvas, Frame::new(Vec2::ZERO, Vec2::Y, 1.5), colour);
        let text = RichText::new(format!("{name} × {count}  ")).size(15.0).color(colour);
        ui.add(eframe::egui::Label::new(text).extend());
    }
}

fn show_finish(ui: &mut Ui, time: &str, scope: &mut Scope) {
    ui.set_width(260.0);
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        ui.label(RichText::new(format!("Goal in {time}")).size(28.0).color(GOLD));
        ui.colored_label(
            DIM,
            match scope.session.game().player.respawns {
                0 => "without a slip".to_owned(),
                1 => "with one slip".to_owned(),
                slips => format!("with {slips} slips"),
            },
        );
        let next = scope.next_level().filter(|_| ui.button("Next level (Enter)").clicked());
        scope.actions.extend(next);
    });
}
