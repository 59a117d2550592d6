//! What a plain running jump can do, drawn from where the character stands.

use eframe::egui::{Align2, Context, FontId, Stroke, vec2};
use surefoot::{Abilities, Tuning, Vec2};
use surefoot_routes::{Reach, measure};

use crate::Playground;
use crate::draw::theme::{CREAM, GOLD, INK, MINT, VIOLET};
use crate::draw::{Canvas, Frame};
use crate::job::Job;

/// Measures beside the window, so that a slider never waits for it.
#[derive(Default)]
pub struct Ruler {
    /// The tuning of the latest measuring to have begun.
    tuning: Option<Tuning>,
    work: Option<Job<Option<Reach>>>,
    reach: Option<Reach>,
}

impl Ruler {
    fn follow(&mut self, context: &Context, tuning: &Tuning, tick_rate: u32) {
        if let Some(done) = self.work.as_ref().and_then(Job::finished) {
            (self.reach, self.work) = (done, None);
        }
        if self.work.is_none() && self.tuning.as_ref() != Some(tuning) {
            let mut plain = self.tuning.insert(tuning.clone()).clone();
            (plain.abilities, plain.jump.count) =
                (plain.abilities & (Abilities::MOVE | Abilities::JUMP), 1);
            let first = move || measure(&plain, tick_rate).ok()?.reaches.into_iter().next();
            self.work = Some(Job::start(context, first));
        }
    }
}

impl Playground {
    pub(super) fn draw_reach(&mut self, canvas: &Canvas) {
        let ruler = &mut self.panels.tuning.ruler;
        ruler.follow(canvas.painter.ctx(), self.feel.tuning(), self.options.tick_rate);
        let Some(reach) = &ruler.reach else { return };
        // In the air it stays where the character left the ground, so the jump can be compared.
        let standing = self.run.recent(4).filter(|moment| moment.character.is_grounded()).last();
        let from = standing.unwrap_or(&self.run.now).character;
        let mut frame = Frame::new(from.position(), from.up(), 1.0);
        frame.x *= f64::from(from.facing());
        let line = |points: &[Vec2], colour| {
            for stroke in [Stroke::new(4.5, INK), Stroke::new(2.5, colour)] {
                canvas.path(points.iter().map(|&point| frame.at(point)), stroke);
            }
        };

        line(&reach.longest, GOLD);
        if let Some(&top) = reach.longest.iter().max_by(|a, b| a.y.total_cmp(&b.y)) {
            let text = format!("{:.0} px high, {:.0} px far", reach.height, reach.distance);
            // Under the arc, since the character passes over it.
            caption(canvas, frame.at(top), 26.0, &text);
        }
        let aside = self.feel.tuning().body.stand.x * 1.5;
        if reach.max_gap.is_finite() {
            let ends = [0.0, reach.max_gap].map(|x| Vec2::new(x, -aside / 2.0));
            line(&ends, MINT);
            let text = format!("widest gap {:.0} px", reach.max_gap);
            caption(canvas, frame.at(ends[0].lerp(ends[1], 0.5)), 16.0, &text);
        }
        if reach.max_ledge.is_finite() {
            let ends = [0.0, reach.max_ledge].map(|y| Vec2::new(-aside, y));
            line(&ends, VIOLET);
            caption(
                canvas,
                frame.at(ends[1]),
                -16.0,
                &format!("highest step {:.0} px", reach.max_ledge),
            );
        }
    }
}

/// `down` is in points on the screen.
fn caption(canvas: &Canvas, at: Vec2, down: f32, text: &str) {
    let words = canvas.painter.layout_no_wrap(text.to_owned(), FontId::proportional(13.0), CREAM);
    let area = Align2::CENTER_CENTER.anchor_size(canvas.at(at) + vec2(0.0, down), words.size());
    canvas.painter.rect_filled(area.expand2(vec2(5.0, 2.0)), 5, INK.gamma_multiply(0.85));
    canvas.painter.galley(area.min, words, CREAM);
}
