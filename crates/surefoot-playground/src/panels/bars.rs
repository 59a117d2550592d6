//! The menu above the level, and the controls below it.

use eframe::egui::{Align, Key, Layout, RichText, TextWrapMode, Ui};
use surefoot::{Abilities as Can, Buttons};

use super::messages::{notes, shows_notes};
use super::scope::{Pick, Scope, Side, Wish};
use super::style::{self, DIM, keycap};
use crate::draw::theme::GOLD;
use crate::input::{Device, keys};
use crate::session::{Action, AnyDocument, Transport};

/// Buttons, what they do, and the abilities of which they need one.
const MOVES: [(Buttons, &str, Can); 10] = [
    (Buttons::LEFT.union(Buttons::RIGHT), "move", Can::MOVE),
    (Buttons::JUMP, "jump", Can::JUMP),
    (Buttons::DASH, "dash", Can::DASH),
    (Buttons::GRAB, "grab", Can::WALL_GRAB.union(Can::WALL_CLIMB)),
    (Buttons::UP, "climb", Can::LADDER.union(Can::WALL_CLIMB).union(Can::LEDGE_CLIMB)),
    (Buttons::DOWN, "crouch", Can::CROUCH),
    (Buttons::DOWN, "roll", Can::ROLL),
    (Buttons::SPRINT, "sprint", Can::SPRINT),
    (Buttons::GLIDE, "glide", Can::GLIDE),
    (Buttons::DIMENSION, "swap", Can::DIMENSION),
];

/// Below this width, the switches of the view go into a menu.
const ROOMY: f32 = 1000.0;

/// What the user has chosen to see.
#[derive(Default)]
pub struct Shown {
    pub side: Option<Side>,
    pub time: bool,
    pub notes: Option<bool>,
}

impl Shown {
    pub fn toggle(&mut self, side: Side) {
        self.side = (self.side != Some(side)).then_some(side);
    }
}

pub fn show_menu(ui: &mut Ui, shown: &mut Shown, scope: &mut Scope) -> Option<Wish> {
    let (is_narrow, is_roomy) = (style::is_narrow(ui.ctx()), ui.available_width() >= ROOMY);
    let mut wish = None;
    ui.horizontal(|ui| {
        if ui.button("Levels").on_hover_text("Esc").clicked() {
            wish = Some(Wish::Gallery);
        }
        if ui.button("Open…").on_hover_text("Ctrl+O. Or drop files here").clicked() {
            wish = Some(Wish::Open(Pick::Files));
        }
        if ui.button("Restart").on_hover_text("R").clicked() {
            scope.time(Transport::Restart);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !is_narrow {
                Side::ALL.into_iter().rev().for_each(|side| show_tab(ui, shown, side));
            }
            ui.toggle_value(&mut shown.time, "Time").on_hover_text("P pauses");
            if is_roomy {
                ui.separator();
                show_switches(ui, shown, scope);
            } else {
                ui.menu_button("View", |ui| show_switches(ui, shown, scope));
            }
            if !is_narrow {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| show_title(ui, scope));
            }
        });
    });
    if is_narrow {
        ui.horizontal(|ui| Side::ALL.into_iter().for_each(|side| show_tab(ui, shown, side)));
    }
    wish
}

fn show_tab(ui: &mut Ui, shown: &mut Shown, (side, name, key): (Side, &str, Key)) {
    if ui.selectable_label(shown.side == Some(side), name).on_hover_text(key.name()).clicked() {
        shown.toggle(side);
    }
}

fn show_switches(ui: &mut Ui, shown: &mut Shown, scope: &mut Scope) {
    ui.toggle_value(&mut scope.view.shows_collision, "Collision").on_hover_text("O");
    let is_on = scope.session.companion().is_some();
    let help = "N. The navigation graph. A click sends a companion along it";
    if ui.selectable_label(is_on, "Paths").on_hover_text(help).clicked() {
        scope.act(Action::ShowPaths(!is_on));
    }
    if scope.view.has_art() {
        ui.toggle_value(&mut scope.view.shows_art, "Art");
    }
    let count = notes(scope.session, scope.view).len();
    let is_on = shows_notes(shown.notes, scope.session);
    if count > 0 && ui.selectable_label(is_on, format!("Notes ({count})")).clicked() {
        shown.notes = Some(!is_on);
    }
}

fn show_title(ui: &mut Ui, scope: &Scope) {
    let documents = scope.session.documents();
    ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
    ui.add_space(6.0);
    ui.label(RichText::new(scope.session.level().level.title()).size(17.0).color(GOLD));
    let edited = if documents.tuning.is_edited() { ", edited" } else { "" };
    if ui.available_width() > 40.0 {
        ui.colored_label(DIM, format!("{}{edited}", documents.tuning_name()));
    }
}

/// Each entry's captions, and what they do.
fn entries<'a>(scope: &Scope<'a>) -> Vec<(Vec<&'a str>, &'static str)> {
    let game = scope.session.game();
    let controls = &game.controller.tuning().controls;
    let (abilities, device) =
        (game.controller.abilities(game.character()), scope.devices.captions(controls));
    let moves = MOVES.into_iter().filter(|it| controls.enabled && abilities.intersects(it.2));
    let mut entries: Vec<(Vec<_>, _)> = moves
        .map(|(buttons, what, _)| (buttons.iter().filter_map(|it| device.of(it)).collect(), what))
        .collect();
    if device.device == Device::Gamepad {
        let start = if scope.next_level().is_some() { "next level" } else { "pause" };
        entries.extend([(vec!["Back"], "restart"), (vec!["Start"], start)]);
    } else {
        let own = [(Key::R, "R", "restart"), (Key::T, "T", "tune"), (Key::Escape, "Esc", "levels")];
        let free = own.into_iter().filter(|it| !keys::is_bound(controls, it.0));
        entries.extend(free.map(|(_, caption, what)| (vec![caption], what)));
    }
    entries.retain(|entry| !entry.0.is_empty());
    entries
}

pub fn show_controls(ui: &mut Ui, scope: &Scope) -> Option<Wish> {
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let wants_others = ui.button("Keys…").on_hover_text("Choose other keys").clicked();
        ui.add_space(8.0);
        if scope.devices.gamepad.is_in_use {
            ui.colored_label(GOLD, "Gamepad");
            ui.add_space(8.0);
        }
        for (captions, what) in entries(scope) {
            // An entry stays on one line.
            let width = |text: &&str| style::width_of(ui, text) + 14.0;
            if captions.iter().chain([&what]).map(width).sum::<f32>()
                > ui.available_size_before_wrap().x
            {
                ui.end_row();
            }
            captions.iter().for_each(|caption| keycap(ui, caption));
            ui.label(what);
            ui.add_space(10.0);
        }
        wants_others
    });
    row.inner.then_some(Wish::KeyMap)
}
