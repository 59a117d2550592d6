//! Pausing, stepping, slow motion, scrubbing, the ghost and replays.

use eframe::egui::{Button, Slider, Stroke, Ui, vec2};

use super::fields::{complaint, one_of, sign};
use super::scope::{Pick, Scope, Wish};
use super::style::{self, DIM};
use crate::draw::theme::{MINT, RED};
use crate::session::{Action, GhostMode, Transport};

const SPEEDS: [(f64, &str); 4] = [(0.1, "10%"), (0.25, "25%"), (0.5, "50%"), (1.0, "100%")];
const GHOSTS: [(GhostMode, &str); 3] = [
    (GhostMode::Off, "off"),
    (GhostMode::AsPlayed, "old tuning"),
    (GhostMode::Retuned, "new tuning"),
];

/// Once it is used, the bar `stays` even when play goes on.
pub fn show(ui: &mut Ui, stays: &mut bool, scope: &mut Scope) -> Option<Wish> {
    let (before, is_narrow) = (scope.actions.len(), style::is_narrow(ui.ctx()));
    ui.horizontal(|ui| {
        show_transport(ui, scope);
        if !is_narrow {
            ui.separator();
            show_timeline(ui, scope);
        }
    });
    if is_narrow {
        ui.horizontal(|ui| show_timeline(ui, scope));
    }
    let wish = ui.horizontal_wrapped(|ui| show_ghost_and_replay(ui, scope)).inner;
    *stays |= scope.actions.len() > before;
    wish
}

fn show_transport(ui: &mut Ui, scope: &mut Scope) {
    let playback = scope.session.playback();
    let name = if playback.is_paused() { "Play" } else { "Pause" };
    if ui.add(Button::new(name).min_size(vec2(56.0, 0.0))).on_hover_text("P").clicked() {
        scope.time(Transport::TogglePause);
    }
    if ui.button("Back").on_hover_text("Comma: one tick back").clicked() {
        scope.time(Transport::Seek(playback.game().tick().saturating_sub(1)));
    }
    if ui.button("Step").on_hover_text("Full stop: one tick, with the keys that are held").clicked()
    {
        scope.time(Transport::Step);
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 6.0;
    for (speed, name) in SPEEDS {
        if ui.selectable_label(playback.speed() == speed, name).clicked() {
            scope.time(Transport::Speed(speed));
        }
    }
}

fn show_timeline(ui: &mut Ui, scope: &mut Scope) {
    let playback = scope.session.playback();
    let (mut tick, span) = (playback.game().tick(), playback.timeline().span());
    let width = (ui.available_width() - 106.0).max(60.0);
    (ui.spacing_mut().slider_width, ui.spacing_mut().item_spacing.x) = (width, 6.0);
    let timeline = ui.add(Slider::new(&mut tick, span.clone()).smart_aim(false).text("tick"));
    if let Some(difference) = playback.replay().and_then(|it| it.difference.as_ref()) {
        let (area, share) = (timeline.rect, difference.tick as f32 / (*span.end()).max(1) as f32);
        // The handle's middle keeps its radius from each end.
        let radius = area.height() * 0.3;
        let x = area.left() + radius + share * (width - 2.0 * radius);
        ui.painter().vline(x, area.y_range(), Stroke::new(2.5, RED));
    }
    if timeline.changed() {
        scope.time(Transport::Seek(tick));
    }
}

fn show_ghost_and_replay(ui: &mut Ui, scope: &mut Scope) -> Option<Wish> {
    let (playback, help) =
        (scope.session.playback(), "After a restart or a scrub, the try before plays beside you");
    let (label, mut mode) = (ui.label("Ghost").on_hover_text(help), playback.ghost_mode());
    ui.scope(|ui| {
        ui.set_max_width(112.0);
        one_of(ui, label.id, &mut mode, &GHOSTS);
    });
    if mode != playback.ghost_mode() {
        scope.time(Transport::Ghost(mode));
    }
    let help = "This attempt, from its start to the tick that is shown";
    let can_save = playback.replay().is_none() && playback.game().tick() > 0;
    if ui.add_enabled(can_save, Button::new("Save replay…")).on_hover_text(help).clicked() {
        scope.act(Action::SaveReplay);
    }
    let opens = !style::is_narrow(ui.ctx()) && ui.button("Open replay…").clicked();
    if let Some(replay) = playback.replay() {
        if sign(ui, true, "×", "Close the replay") {
            scope.time(Transport::CloseReplay);
        }
        let (name, characters) = (&replay.name, replay.recording.character_count());
        if let Some(difference) = &replay.difference {
            if ui.button("Go there").clicked() {
                scope.time(Transport::Seek(difference.tick));
            }
            complaint(ui, &format!("{name}: {difference}."));
        } else {
            let ticks = replay.recording.ticks();
            ui.colored_label(MINT, format!("{name}: the same for all {ticks} ticks."));
        }
        if characters > 1 {
            ui.colored_label(DIM, format!("This is the first of its {characters} characters."));
        }
        ui.colored_label(DIM, "Move to take over.");
    }
    opens.then_some(Wish::Open(Pick::Files))
}
