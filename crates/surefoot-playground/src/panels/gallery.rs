//! The built-in levels to pick from, each with a picture of its start.

use eframe::egui::{
    self, Context, FontId, Id, Modal, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};

use super::scope::{Pick, Scope, Wish};
use super::style::{self, DIM};
use crate::draw::View;
use crate::draw::theme::{CREAM, GOLD, rgb};
use crate::session::{Action, Request, Session, Store};
use crate::{BuiltIn, Options, built_in_levels};

const PICTURE: egui::Vec2 = vec2(286.0, 156.0);

struct Card {
    level: BuiltIn,
    session: Session,
    view: View,
}

pub struct Gallery {
    cards: Vec<Card>,
    keeps_tuning: bool,
}

impl Gallery {
    pub fn new() -> Self {
        let card = |&level: &BuiltIn| {
            let options = Options { built_in: level, ..Options::default() };
            let session = Session::new(options, Store::usual()).ok()?;
            let mut view = View::new(&session);
            view.zoom = 0.7;
            Some(Card { level, session, view })
        };
        Self { cards: built_in_levels().iter().filter_map(card).collect(), keeps_tuning: false }
    }

    /// Gives whether it stays open.
    pub fn show(&mut self, context: &Context, scope: &mut Scope) -> (bool, Option<Wish>) {
        let (mut picked, mut wish, mut closes) = (None, None, false);
        let room = context.content_rect().size()
            - vec2(60.0, if style::is_narrow(context) { 220.0 } else { 160.0 });
        let columns = ((room.x / (PICTURE.x + 12.0)) as usize).clamp(1, 4);
        let modal = Modal::new(Id::unique("gallery")).show(context, |ui| {
            style::dialog_head(ui, "Pick a level", columns as f32 * (PICTURE.x + 12.0) - 12.0);
            ui.spacing_mut().item_spacing = vec2(12.0, 10.0);
            ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
                for row in self.cards.chunks_mut(columns) {
                    ui.horizontal(|ui| {
                        for card in row {
                            picked = card.show(ui).then_some(card.level).or(picked);
                        }
                    });
                }
            });
            ui.horizontal_wrapped(|ui| {
                let name = scope.session.documents().tuning_name();
                ui.checkbox(&mut self.keeps_tuning, format!("Keep my tuning ({name})"));
                for (text, pick) in
                    [("Open your own…", Pick::Files), ("Open a folder…", Pick::Folder)]
                {
                    wish = ui.button(text).clicked().then_some(Wish::Open(pick)).or(wish.take());
                }
                closes = ui.button("Close").clicked();
            });
        });
        if let Some(level) = picked {
            scope.act(Action::Open(Request::BuiltIn { level, keeps_tuning: self.keeps_tuning }));
        }
        (picked.is_none() && wish.is_none() && !closes && !modal.should_close(), wish)
    }
}

impl Card {
    /// Gives whether it was picked.
    fn show(&mut self, ui: &mut Ui) -> bool {
        let (card, response) = ui.allocate_exact_size(PICTURE + vec2(0.0, 54.0), Sense::click());
        let (open, level) = (self.session.level(), &self.session.level().level);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, level.title()));
        let (painter, picture) = (ui.painter(), Rect::from_min_size(card.min, PICTURE));
        painter.rect_filled(card, 4, rgb(0x3a3150));
        let write = |corner: egui::Align2, down: f32, text: &str, size: f32, colour| {
            let at =
                corner.pos_in_rect(&card.shrink2(vec2(9.0, 0.0))) + vec2(0.0, PICTURE.y + down);
            painter.text(at, corner, text, FontId::proportional(size), colour);
        };
        write(egui::Align2::LEFT_TOP, 7.0, level.title(), 17.0, CREAM);
        write(egui::Align2::RIGHT_TOP, 10.0, &self.session.documents().tuning_name(), 13.0, GOLD);
        write(egui::Align2::LEFT_TOP, 31.0, open.text_of("about"), 12.5, DIM);
        let canvas = self.view.canvas(ui.painter_at(picture), picture, &self.session);
        self.view.draw(&canvas, &self.session, None);
        if response.hovered() || response.has_focus() {
            painter.rect_stroke(card, 4, Stroke::new(3.0, GOLD), StrokeKind::Inside);
        }
        response.clicked()
    }
}
