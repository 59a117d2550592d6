//! Seeing why: probes, contacts, the trail, plots, timers and the log of states.

use eframe::egui::ecolor::Hsva;
use eframe::egui::{
    Align2, Color32, FontId, Grid, RichText, ScrollArea, Sense, Stroke, Ui, pos2, vec2,
};
use surefoot::{Buttons, Probe, StateId};

use super::style::DIM;
use crate::Playground;
use crate::draw::Canvas;
use crate::draw::theme::*;

/// How far back the trail and the plots go.
const SECONDS: usize = 4;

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

impl Playground {
    pub(super) fn show_why(&mut self, ui: &mut Ui) {
        let panel = &mut self.panels.why;
        ui.horizontal_wrapped(|ui| {
            switch(ui, &mut panel.hides_trail, "trail");
            switch(ui, &mut panel.hides_contacts, "contacts and normals");
        });
        ui.small("Probes, red where they meet a solid");
        ui.horizontal_wrapped(|ui| {
            for &probe in Probe::ALL {
                let mut hidden = panel.hidden_probes.contains(&probe);
                switch(ui, &mut hidden, probe_name(probe));
                panel.hidden_probes.retain(|&other| other != probe);
                panel.hidden_probes.extend(hidden.then_some(probe));
            }
        });

        let recent = self.run.recent(SECONDS).map(|moment| &moment.character);
        let ticks = SECONDS * self.run.controller.tick_rate() as usize;
        let floor = recent.clone().map(|it| it.position().y).fold(f64::MAX, f64::min);
        plot(
            ui,
            "speed, px/s",
            recent.clone().map(|it| it.velocity().length()).collect(),
            ticks,
            MINT,
        );
        plot(ui, "height, px", recent.map(|it| it.position().y - floor).collect(), ticks, GOLD);

        ui.horizontal_wrapped(|ui| {
            for (name, button) in
                Buttons::all().iter_names().take_while(|it| it.1 != Buttons::ACTION1)
            {
                let held = self.character().held().contains(button);
                let colour = if held { GOLD } else { DIM.gamma_multiply(0.5) };
                ui.label(RichText::new(name.to_lowercase()).small().color(colour));
            }
        });
        self.show_timers(ui);
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for change in self.run.log.iter().filter(|it| it.tick <= self.run.world.tick()) {
                ui.small(change.to_string());
            }
        });
    }

    fn show_timers(&self, ui: &mut Ui) {
        let (character, controller) = (self.character(), &self.run.controller);
        let place = surefoot_files::Point::from_world(character.position());
        let lock = self.run.seconds(character.memory().steering_lock.into());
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

    pub(super) fn draw_why(&self, canvas: &Canvas) {
        let (panel, run) = (&self.panels.why, &self.run);
        if !panel.hides_trail {
            for moment in run.recent(SECONDS) {
                let at = canvas.at(moment.character.position());
                canvas.painter.circle(at, 2.5, state_colour(moment.character.state()), (1.0, INK));
            }
        }
        for gizmo in run.gizmos.iter().filter(|it| !panel.hidden_probes.contains(&it.probe)) {
            let stroke = Stroke::new(2.0, if gizmo.hit { RED } else { Color32::WHITE });
            match *gizmo.points() {
                [from, to] => canvas.path([from, to], stroke),
                _ => canvas.outline(gizmo.points().iter().copied(), stroke),
            }
        }
        for contact in run.report.contacts().iter().filter(|_| !panel.hides_contacts) {
            let at = canvas.at(contact.point);
            let way = (canvas.at(contact.point + contact.normal) - at).normalized();
            canvas.painter.arrow(at, way * 34.0, Stroke::new(2.5, rgb(0x2d6bff)));
            canvas.painter.circle_filled(at, 3.5, rgb(0x2d6bff));
        }
    }
}
