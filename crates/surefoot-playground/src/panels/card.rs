//! An animation row or a movement set in its list.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, FontId, Frame, Layout, Margin, Role, Sense, Stroke, Ui, WidgetInfo, vec2,
};

use super::fields::sign;
use super::style::DIM;
use crate::draw::theme::{CREAM, GOLD, MINT, rgb};

/// What can be done to an item of a list.
#[derive(Clone, Copy)]
pub enum Arrange {
    SwapWith(usize),
    Remove,
}

/// An item of a list in which the last that holds wins.
pub struct Card<'a> {
    /// Such as `row 2`.
    pub name: &'a str,
    pub index: usize,
    pub count: usize,
    pub in_force: bool,
    pub removable: bool,
    pub title: &'a str,
    pub summary: &'a str,
    /// The card of its list that shows its body.
    pub open: &'a mut Option<usize>,
}

impl Card<'_> {
    pub fn show(
        self,
        ui: &mut Ui,
        picture: impl FnOnce(&mut Ui),
        body: impl FnOnce(&mut Ui),
    ) -> Option<Arrange> {
        let (fill, edge) =
            if self.in_force { (rgb(0x2f4a50), MINT) } else { (rgb(0x352c49), rgb(0x352c49)) };
        let frame = Frame::new().fill(fill).stroke(Stroke::new(1.5, edge)).corner_radius(7);
        let frame =
            frame.inner_margin(Margin::symmetric(6, 3)).outer_margin(Margin::symmetric(1, 0));
        let card = ui.push_id(self.index, |ui| {
            frame.show(ui, |ui| {
                let is_open = *self.open == Some(self.index);
                let head = ui.horizontal(|ui| {
                    picture(ui);
                    self.show_head(ui)
                });
                if is_open {
                    ui.separator();
                    body(ui);
                    ui.add_space(3.0);
                }
                head.inner
            })
        });
        card.inner.inner
    }

    fn show_head(self, ui: &mut Ui) -> Option<Arrange> {
        let Self { name, index, .. } = self;
        let (is_open, mut wish) = (*self.open == Some(index), None);
        let size = vec2(ui.available_width() - 80.0, 36.0);
        let (area, head) = ui.allocate_exact_size(size, Sense::click());
        let meaning = format!("{name}{}", if self.in_force { ", in force" } else { "" });
        head.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, &meaning));
        let colour = if head.hovered() || head.has_focus() { GOLD } else { CREAM };
        let title = format!("{} {}", if is_open { "▾" } else { "▸" }, self.title);
        for (text, down, size, colour) in
            [(title, 1.0, 14.0, colour), (self.summary.to_owned(), 20.0, 12.0, DIM)]
        {
            let font = FontId::proportional(size);
            let mut job = LayoutJob::simple_singleline(text, font, colour);
            job.wrap = TextWrapping::truncate_at_width(area.width());
            ui.painter().galley(area.min + vec2(0.0, down), ui.painter().layout_job(job), colour);
        }
        if head.clicked() {
            *self.open = (!is_open).then_some(index);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (enabled, symbol, meaning, action) in [
                (self.removable, "×", format!("Remove {name}"), Arrange::Remove),
                (
                    index + 1 < self.count,
                    "▼",
                    format!("Move {name} down"),
                    Arrange::SwapWith(index + 1),
                ),
                (
                    index > 0,
                    "▲",
                    format!("Move {name} up"),
                    Arrange::SwapWith(index.saturating_sub(1)),
                ),
            ] {
                wish = sign(ui, enabled, symbol, &meaning).then_some(action).or(wish);
            }
        });
        // What is open stays open, wherever it goes.
        *self.open = self.open.and_then(|open| match wish {
            Some(Arrange::Remove) if open == index => None,
            Some(Arrange::Remove) => Some(open - usize::from(open > index)),
            Some(Arrange::SwapWith(other)) if open == index => Some(other),
            Some(Arrange::SwapWith(other)) if open == other => Some(index),
            _ => Some(open),
        });
        wish
    }
}

/// Words for a condition that may be left out.
pub fn said(value: Option<bool>, yes: &str, no: &str) -> Option<String> {
    value.map(|holds| if holds { yes } else { no }.to_owned())
}

/// Words for a list of which `joint` is the `and` or the `or`.
pub fn listed(before: &str, words: &[String], joint: &str) -> Option<String> {
    (!words.is_empty()).then(|| format!("{before}{}", words.join(joint)))
}
