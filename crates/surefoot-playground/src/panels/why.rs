//! Seeing why: probes, contacts, the trail, plots, timers and the log of states.

use eframe::egui::ecolor::Hsva;
use eframe::egui::{Align2, Color32, FontId, Grid, RichText, Sense, Stroke, Ui, pos2, vec2};
use surefoot::{Buttons, Event, Probe, StateId};

use super::style::DIM;
use crate::draw::Canvas;
use crate::draw::theme::*;
use crate::session::{Game, Session};

/// How far back the trail and the plots go.
const SECONDS: usize = 4;
const LOG_LINES: usize = 100;

#[derive(Default)]
pub struct WhyPanel {
    hidden_probes: Vec<Probe>,
    hides_contacts: bool,
    hides_trail: bool,
}

pub fn state_colour(state: StateId) -> Color32 {
    let hue = match state {
        StateId::IDLE => return CREAM,
        StateId::RUN | StateId::SPRINT | StateId::PUSH => 0.36,
        StateId::JUMP => 0.13,
        StateId::RISE | StateId::LAND => 0.06,
        StateId::FALL | StateId::HURT => 0.98,
        StateId::DASH => 0.55,
        StateId::WALL_JUMP => 0.85,
        StateId::GLIDE | StateId::SWIM => 0.47,
        StateId::CROUCH_IDLE | StateId::CROUCH_MOVE | StateId::ROLL | StateId::SPIN_DASH => 0.63,
        _ => 0.74,
    };
    Hsva::new(hue, 0.75, 1.0, 1.0).into()
}

fn probe_name(probe: Probe) -> &'static str {
    match probe {
        Probe::Ground => "ground",
        Probe::Uncrouch => "room to stand",
        Probe::Ledge => "ledge",
        Probe::LedgeHang => "room to hang",
        Probe::LedgeClimb => "room to climb",
        Probe::Wall => "wall",
        Probe::WallGrab => "wall grab",
        _ => "other",
    }
}

fn switch(ui: &mut Ui, hidden: &mut bool, name: &str) {
    *hidden ^= ui.checkbox(&mut !*hidden, name).changed();
}

fn plot(ui: &mut Ui, name: &str, values: Vec<f64>, ticks: usize, colour: Color32) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::hover());
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 5, ui.visuals().extreme_bg_color);
    let low = values.iter().copied().fold(0.0, f64::min);
    let high = values.iter().copied().fold(0.0, f64::max);
    let inner = area.shrink(4.0).with_min_y(area.top() + 20.0);
    let points = values.iter().rev().enumerate().map(|(ago, value)| {
        let share = ((value - low) / (high - low).max(1.0)) as f32;
        pos2(
            inner.right() - inner.width() * ago as f32 / ticks as f32,
            inner.bottom() - inner.height() * share,
        )
    });
    painter.line(points.collect(), Stroke::new(1.5, colour));
    let now = values.last().unwrap_or(&0.0);
    let text = format!("{name}: {now:.1}   ({low:.1} to {high:.1})");
    painter.text(
        area.min + vec2(6.0, 3.0),
        Align2::LEFT_TOP,
        text,
        FontId::proportional(12.0),
        DIM,
    );
}

impl WhyPanel {
    pub fn show(&mut self, ui: &mut Ui, session: &Session) {
        let (game, timeline) = (session.game(), session.playback().timeline());
        ui.horizontal_wrapped(|ui| {
            switch(ui, &mut self.hides_trail, "trail");
            switch(ui, &mut self.hides_contacts, "contacts and normals");
        });
        ui.small("Probes, red where they meet a solid");
        ui.horizontal_wrapped(|ui| {
            for &probe in Probe::ALL {
                let mut hidden = self.hidden_probes.contains(&probe);
                switch(ui, &mut hidden, probe_name(probe));
                self.hidden_probes.retain(|&other| other != probe);
                self.hidden_probes.extend(hidden.then_some(probe));
            }
        });

        let recent = timeline.recent(SECONDS);
        let ticks = SECONDS * game.controller.tick_rate() as usize;
        let floor = recent.clone().map(|it| it.feet.y).fold(f64::MAX, f64::min);
        plot(ui, "speed, px/s", recent.clone().map(|it| it.speed).collect(), ticks, MINT);
        plot(ui, "height, px", recent.map(|it| it.feet.y - floor).collect(), ticks, GOLD);

        ui.horizontal_wrapped(|ui| {
            for (name, button) in
                Buttons::all().iter_names().take_while(|it| it.1 != Buttons::ACTION1)
            {
                let held = game.character().held().contains(button);
                let colour = if held { GOLD } else { DIM.gamma_multiply(0.5) };
                ui.label(RichText::new(name.to_lowercase()).small().color(colour));
            }
        });
        Self::show_timers(ui, game);
        ui.separator();
        ui.spacing_mut().item_spacing.y = 1.0;
        for (tick, event) in timeline.log().take(LOG_LINES) {
            let (text, colour) = match event {
                Event::StateChanged(change) => (change.to_string(), CREAM),
                death => (format!("tick {tick}: died ({})", death.name()), lighter(RED, 0.45)),
            };
            ui.label(RichText::new(text).small().color(colour));
        }
    }

    fn show_timers(ui: &mut Ui, game: &Game) {
        let (character, controller) = (game.character(), &game.controller);
        let place = surefoot_files::Point::from_world(character.position());
        let lock = game.seconds(character.memory().steering_lock.into());
        let mut rows = vec![
            ("feet", format!("{:.1}, {:.1}", place.x, place.y)),
            ("set", controller.movement_set(character).unwrap_or("none").to_owned()),
        ];
        let mut show = |name: &'static str, value: f64| {
            rows.push((name, ((value * 100.0).round() / 100.0).to_string()))
        };
        show("steering lock (s)", lock);
        for each in controller.machine().moves(controller.abilities(character)) {
            each.gauges(&controller.situation(character), &mut show);
        }
        Grid::new("timers").min_col_width(60.0).min_row_height(14.0).spacing([8.0, 2.0]).show(
            ui,
            |ui| {
                for pair in rows.chunks(2) {
                    for (name, value) in pair {
                        ui.label(RichText::new(*name).small().color(DIM));
                        ui.small(value);
                    }
                    ui.end_row();
                }
            },
        );
    }

    pub fn draw(&self, canvas: &Canvas, session: &Session) {
        let (game, timeline) = (session.game(), session.playback().timeline());
        if !self.hides_trail {
            for trace in timeline.recent(SECONDS) {
                let at = canvas.at(trace.feet);
                canvas.painter.circle(at, 2.5, state_colour(trace.state), (1.0, INK));
            }
        }
        for gizmo in game.gizmos.iter().filter(|it| !self.hidden_probes.contains(&it.probe)) {
            let stroke = Stroke::new(2.0, if gizmo.hit { RED } else { Color32::WHITE });
            match *gizmo.points() {
                [from, to] => canvas.path([from, to], stroke),
                _ => canvas.outline(gizmo.points().iter().copied(), stroke),
            }
        }
        for contact in game.report.contacts().iter().filter(|_| !self.hides_contacts) {
            let at = canvas.at(contact.point);
            let way = (canvas.at(contact.point + contact.normal) - at).normalized();
            canvas.painter.arrow(at, way * 34.0, Stroke::new(2.5, rgb(0x2d6bff)));
            canvas.painter.circle_filled(at, 3.5, rgb(0x2d6bff));
        }
    }
}
