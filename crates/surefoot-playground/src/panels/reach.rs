//! What a plain running jump can do, drawn from where the character stands. The ends of the
//! widest gap and the highest step can be dragged.

use eframe::egui::{Context, CursorIcon, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use surefoot::{Abilities, Tuning, Vec2};
use surefoot_routes::fit::Figure;
use surefoot_routes::{Reach, measure};

use super::fitting::Fitting;
use super::scope::Scope;
use super::style;
use crate::background::Job;
use crate::draw::theme::{CREAM, GOLD, INK, MINT, VIOLET};
use crate::draw::{Canvas, Frame};
use crate::session::Trace;

/// Measures beside the window, so that a slider never waits for it.
#[derive(Default)]
pub struct Ruler {
    /// The tuning of the latest measuring to have begun.
    tuning: Option<Tuning>,
    work: Option<Job<Option<Reach>>>,
    reach: Option<Reach>,
    fitting: Option<Fitting>,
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

    pub fn show(&mut self, ui: &Ui, canvas: &Canvas, scope: &mut Scope) {
        let (game, timeline) = (scope.session.game(), scope.session.playback().timeline());
        self.follow(canvas.painter.ctx(), game.controller.tuning(), game.controller.tick_rate());
        let Some(reach) = self.reach.clone() else { return };
        // In the air it stays where the character left the ground, so the jump can be compared.
        let from = timeline.recent(4).rfind(|it| it.is_grounded).unwrap_or(Trace::of(game));
        let mut frame = Frame::new(from.feet, from.up, 1.0);
        frame.x *= from.facing;
        for stroke in [Stroke::new(4.5, INK), Stroke::new(2.5, GOLD)] {
            canvas.path(reach.longest.iter().map(|&point| frame.at(point)), stroke);
        }
        if let Some(&top) = reach.longest.iter().max_by(|a, b| a.y.total_cmp(&b.y)) {
            let text = format!("{:.0} px high, {:.0} px far", reach.height, reach.distance);
            // Under the arc, since the character passes over it.
            let at = canvas.at(frame.at(top)) + vec2(0.0, 26.0);
            scope.view.keep_clear.push(style::caption(&canvas.painter, at, &text));
        }
        let aside = game.controller.tuning().body.stand.x * 1.5;
        for (figure, length, from, way) in [
            (Figure::MaxGap, reach.max_gap, Vec2::new(0.0, -aside / 2.0), frame.x),
            (Figure::MaxLedge, reach.max_ledge, Vec2::new(-aside, 0.0), frame.y),
        ] {
            if length.is_finite() {
                self.show_span(ui, canvas, (figure, length), [frame.at(from), way], scope);
            }
        }
    }

    fn show_span(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        (figure, measured): (Figure, f64),
        [from, way]: [Vec2; 2],
        scope: &mut Scope,
    ) {
        let is_gap = figure == Figure::MaxGap;
        let (name, colour) = if is_gap { ("widest gap", MINT) } else { ("highest step", VIOLET) };
        let own = self.fitting.as_mut().filter(|it| it.figure == figure);
        let length = own.as_ref().map_or(measured, |it| it.wanted);
        let end = canvas.at(from + way * length);
        for stroke in [Stroke::new(4.5, INK), Stroke::new(2.5, colour)] {
            canvas.path([from, from + way * length], stroke);
        }
        let area = Rect::from_center_size(end, vec2(36.0, 36.0)).intersect(canvas.screen);
        let grip = ui.interact(area, ui.scope_id().with(name), Sense::DRAG);
        grip.widget_info(|| {
            WidgetInfo::labeled(Role::Slider, true, format!("the end of the {name}"))
        });
        let grip =
            grip.on_hover_cursor(CursorIcon::Grab).on_hover_text("Drag, and the keys follow");
        canvas.painter.circle(end, if grip.hovered() { 9.0 } else { 7.0 }, colour, (2.0, CREAM));
        scope.view.handles.push(area);

        let tile = scope.session.level().level.tile[usize::from(!is_gap)];
        let wanted = grip.interact_pointer_pos().filter(|_| grip.dragged()).map(|at| {
            let length = (canvas.world_at(at) - from).dot(way).max(1.0);
            // Whole tiles attract it.
            let whole = (length / tile).round().max(1.0) * tile;
            if (whole - length).abs() < tile / 8.0 { whole } else { length.round() }
        });
        match (own, wanted) {
            (Some(own), _) => {
                (own.wanted, own.is_held) = (wanted.unwrap_or(own.wanted), wanted.is_some())
            }
            (None, Some(wanted)) if grip.drag_delta() != vec2(0.0, 0.0) => {
                self.fitting = Some(Fitting::new(figure, wanted, scope.session.documents()));
            }
            (None, _) => {}
        }
        let at = if is_gap {
            canvas.at(from).lerp(end, 0.5) + vec2(0.0, 20.0)
        } else {
            end - vec2(0.0, 22.0)
        };
        let text = format!("{name} {length:.0} px, {:.1} tiles", length / tile);
        scope.view.keep_clear.push(style::caption(&canvas.painter, at, &text));
    }

    pub fn is_fitting(&self) -> bool {
        self.fitting.is_some()
    }

    /// A fit that is under way comes back even if the panel has been closed.
    pub fn follow_fit(&mut self, context: &Context, scope: &mut Scope) {
        self.fitting.take_if(|fitting| {
            fitting.is_held &= context.input(|input| input.pointer.any_down());
            !fitting.follow(context, scope)
        });
    }
}
