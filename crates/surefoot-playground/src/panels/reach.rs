//! What a plain running jump can do, drawn from where the character stands.

use eframe::egui::{Context, Stroke, vec2};
use surefoot::{Abilities, Tuning, Vec2};
use surefoot_routes::{Reach, measure};

use super::scope::Scope;
use super::style;
use crate::background::Job;
use crate::draw::theme::{GOLD, INK, MINT, VIOLET};
use crate::draw::{Canvas, Frame};
use crate::session::Trace;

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
            let context = context.clone();
            self.work = Some(Job::start(first, move || context.request_repaint()));
        }
    }

    pub fn show(&mut self, canvas: &Canvas, scope: &mut Scope) {
        let (game, timeline) = (scope.session.game(), scope.session.playback().timeline());
        self.follow(canvas.painter.ctx(), game.controller.tuning(), game.controller.tick_rate());
        let Some(reach) = &self.reach else { return };
        // In the air it stays where the character left the ground, so the jump can be compared.
        let from = timeline.recent(4).rfind(|it| it.is_grounded).unwrap_or(Trace::of(game));
        let mut frame = Frame::new(from.feet, from.up, 1.0);
        frame.x *= from.facing;
        let mut caption = |at: Vec2, down: f32, text: &str| {
            let at = canvas.at(at) + vec2(0.0, down);
            scope.view.keep_clear.push(style::caption(&canvas.painter, at, text));
        };
        let line = |points: &[Vec2], colour| {
            for stroke in [Stroke::new(4.5, INK), Stroke::new(2.5, colour)] {
                canvas.path(points.iter().map(|&point| frame.at(point)), stroke);
            }
        };

        line(&reach.longest, GOLD);
        if let Some(&top) = reach.longest.iter().max_by(|a, b| a.y.total_cmp(&b.y)) {
            let text = format!("{:.0} px high, {:.0} px far", reach.height, reach.distance);
            // Under the arc, since the character passes over it.
            caption(frame.at(top), 26.0, &text);
        }
        let aside = game.controller.tuning().body.stand.x * 1.5;
        if reach.max_gap.is_finite() {
            let ends = [0.0, reach.max_gap].map(|x| Vec2::new(x, -aside / 2.0));
            line(&ends, MINT);
            let text = format!("widest gap {:.0} px", reach.max_gap);
            caption(frame.at(ends[0].lerp(ends[1], 0.5)), 16.0, &text);
        }
        if reach.max_ledge.is_finite() {
            let ends = [0.0, reach.max_ledge].map(|y| Vec2::new(-aside, y));
            line(&ends, VIOLET);
            caption(frame.at(ends[1]), -16.0, &format!("highest step {:.0} px", reach.max_ledge));
        }
    }
}
