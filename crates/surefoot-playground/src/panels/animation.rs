//! The animation panel: the sprite's rows, with the one in force lit.

use eframe::egui::{Align, Layout, RichText, ScrollArea, Sense, TextWrapMode, Ui, vec2};
use surefoot::Buttons;
use surefoot::animation::Row;

use super::card::{Arrange, Card};
use super::fields::saving_line;
use super::row::{self, Choices};
use super::scope::{Pick, Scope, Wish};
use super::style::DIM;
use crate::draw::theme::GOLD;
use crate::session::{Animation, Edit, Kind, RowEdit, Transport};

#[derive(Default)]
pub struct AnimationPanel {
    open: Option<usize>,
    /// The row that has just been added, until it is in view.
    newest: Option<usize>,
}

fn show_no_sprite(ui: &mut Ui) -> Option<Wish> {
    ui.add_space(24.0);
    let column = ui.with_layout(Layout::top_down(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.y = 12.0;
        ui.label(RichText::new("Bring your own character").size(20.0).color(GOLD));
        ui.label(
            "Drop Aseprite's JSON or FlatRedBall's .achx on the window, and it takes the \
             goat's place. Its clips are matched to moves by their names.",
        );
        ui.colored_label(
            DIM,
            "The rules that choose the clip are then listed here, to edit while you play and \
             to save for the game.",
        );
        ui.button("Open a sprite…").clicked()
    });
    column.inner.then_some(Wish::Open(Pick::Files))
}

fn show_flags(ui: &mut Ui, animation: &Animation, scope: &mut Scope) {
    let flags = animation.animated.animator().flags();
    if flags.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        ui.label("Try flags").on_hover_text("The game sets these. Here you stand in for it");
        for flag in flags {
            let mut is_set = scope.session.playback().has_flag(flag);
            if ui.checkbox(&mut is_set, flag).changed() {
                scope.time(Transport::Flag(flag.clone(), is_set));
            }
        }
    });
}

impl AnimationPanel {
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope) -> Option<Wish> {
        let Some(animation) = &scope.session.documents().animation else {
            return show_no_sprite(ui);
        };
        saving_line(ui, Kind::Rows, "Save rows", scope);
        ui.horizontal(|ui| {
            let help = "Below the row that is open, or else at the end";
            if ui.button("Add a row").on_hover_text(help).clicked() {
                self.add_row(animation, scope);
            }
            ui.colored_label(DIM, "The last that holds wins");
        });
        show_flags(ui, animation, scope);
        ui.separator();
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| self.show_rows(ui, animation, scope));
        None
    }

    /// It starts as what is on the screen, so adding it changes nothing else.
    fn add_row(&mut self, animation: &Animation, scope: &mut Scope) {
        let (game, rows) = (scope.session.game(), scope.session.documents().rows.value().rows());
        let index = self.open.map_or(rows.len(), |open| rows.len().min(open + 1));
        let state = game.controller.state_name(game.character().state());
        let shown = animation.row_in_force(&game.player.playing).and_then(|row| rows.get(row));
        let first = || Some(Row::new(&animation.sheet.clips.clips.first()?.name));
        if let Some(row) = shown.cloned().or_else(first) {
            scope.edit(Edit::Row(index, RowEdit::Insert(row.in_states([state]).into())));
            (self.open, self.newest) = (Some(index), Some(index));
        }
    }

    fn show_rows(&mut self, ui: &mut Ui, animation: &Animation, scope: &mut Scope) {
        let (game, rows) = (scope.session.game(), scope.session.documents().rows.value().rows());
        let (controller, in_force) =
            (&game.controller, animation.row_in_force(&game.player.playing));
        let buttons: Vec<_> = Buttons::all().iter_names().map(|it| it.0.to_lowercase()).collect();
        let sets = controller.tuning().sets.iter().map(|set| set.name.as_str());
        let is_free = |name: &&str| !sets.clone().any(|set| set.eq_ignore_ascii_case(name));
        let choices = Choices {
            clips: animation.sheet.clips.clips.iter().map(|clip| clip.name.as_str()).collect(),
            states: controller.machine().states().map(|state| state.1).collect(),
            sets: ["ground", "air"].into_iter().filter(is_free).chain(sets.clone()).collect(),
            buttons: buttons.iter().map(String::as_str).collect(),
        };
        let (count, mut edit) = (rows.len(), None);
        for (index, row) in rows.iter().enumerate() {
            if self.newest.take_if(|newest| *newest == index).is_some() {
                ui.scroll_to_cursor(Some(Align::TOP));
            }
            let card = Card {
                name: &format!("row {}", index + 1),
                index,
                count,
                in_force: in_force == Some(index),
                removable: count > 1,
                title: &row.clip,
                summary: &if animation.uses_row(index) {
                    row::summary(row)
                } else {
                    "left out: it does not fit the sprite".to_owned()
                },
                open: &mut self.open,
            };
            let picture = |ui: &mut Ui| {
                let (area, _) = ui.allocate_exact_size(vec2(34.0, 36.0), Sense::hover());
                scope
                    .view
                    .sprite
                    .as_ref()
                    .and_then(|it| it.draw_thumbnail(ui.painter(), &row.clip, area));
            };
            let arranged = card.show(ui, picture, |ui| {
                let mut changed = row.clone();
                row::show(ui, &mut changed, &choices);
                if changed != *row {
                    edit = Some(Edit::Row(index, RowEdit::Replace(changed.into())));
                }
            });
            let arranged = arranged.map(|how| match how {
                Arrange::SwapWith(other) => RowEdit::SwapWith(other),
                Arrange::Remove => RowEdit::Remove,
            });
            edit = arranged.map(|how| Edit::Row(index, how)).or(edit);
        }
        edit.into_iter().for_each(|edit| scope.edit(edit));
    }
}
