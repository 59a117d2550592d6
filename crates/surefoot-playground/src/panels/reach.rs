//! What the tuning can do, drawn from where the character stands.

use eframe::egui::{Align2, FontId, Stroke, vec2};
use surefoot::{Buttons, Controller, Object, Shape, Vec2, WorldBuilder};

use crate::Playground;
use crate::draw::theme::{CREAM, GOLD, INK};
use crate::draw::{Canvas, Frame};

pub struct Reach {
    /// The feet in each tick of a full running jump, from where it left the ground.
    arc: Vec<Vec2>,
}

/// Runs up to speed on flat ground, and jumps.
fn jump_arc(controller: &Controller) -> Result<Vec<Vec2>, surefoot::Error> {
    let mut tuning = controller.tuning().clone();
    tuning.gravity.angle = 90.0;
    let (controller, mut builder) =
        (Controller::new(&tuning, controller.tick_rate())?, WorldBuilder::new());
    builder.add(Object::solid(Shape::polyline([(-1e5, 0.0), (1e7, 0.0)])))?;
    let mut world = builder.build();
    let mut runner = controller.spawn(&world, Vec2::ZERO)?;
    for _ in 0..5 * controller.tick_rate() {
        controller.tick(&mut world, &mut runner, Buttons::RIGHT);
    }
    let (start, mut arc) = (runner.position(), vec![Vec2::ZERO]);
    while arc.len() < 10 * controller.tick_rate() as usize
        && (arc.len() == 1 || !runner.is_grounded())
    {
        controller.tick(&mut world, &mut runner, Buttons::RIGHT | Buttons::JUMP);
        arc.push(runner.position() - start);
    }
    Ok(arc)
}

impl Playground {
    pub(super) fn draw_reach(&mut self, canvas: &Canvas) {
        let measure = || Reach { arc: jump_arc(&self.run.controller).unwrap_or_default() };
        let reach = self.panels.tuning.reach.get_or_insert_with(measure);
        // In the air it stays where the character left the ground, so the jump can be compared.
        let standing = self.run.recent(4).filter(|moment| moment.character.is_grounded()).last();
        let from = standing.unwrap_or(&self.run.now).character;
        let mut frame = Frame::new(from.position(), from.up(), 1.0);
        frame.x = frame.x * f64::from(from.facing());

        canvas.path(reach.arc.iter().map(|&point| frame.at(point)), Stroke::new(4.5, INK));
        canvas.path(reach.arc.iter().map(|&point| frame.at(point)), Stroke::new(2.5, GOLD));
        let top = reach.arc.iter().max_by(|a, b| a.y.total_cmp(&b.y));
        if let Some((top, end)) = top.zip(reach.arc.last()) {
            caption(canvas, frame.at(*top), &format!("{:.0} px high, {:.0} px far", top.y, end.x));
        }
    }
}

fn caption(canvas: &Canvas, at: Vec2, text: &str) {
    let words = canvas.painter.layout_no_wrap(text.to_owned(), FontId::proportional(13.0), CREAM);
    let area = Align2::CENTER_BOTTOM.anchor_size(canvas.at(at) - vec2(0.0, 8.0), words.size());
    canvas.painter.rect_filled(area.expand2(vec2(5.0, 2.0)), 5, INK.gamma_multiply(0.85));
    canvas.painter.galley(area.min, words, CREAM);
}
