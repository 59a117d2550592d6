//! The look of the panels.

use eframe::egui::{
    self, Align2, Color32, FontId, Frame, Margin, Painter, Pos2, Rect, RichText, SurrenderFocusOn,
    TextStyle, Ui, Visuals, vec2,
};

use crate::draw::theme::*;

pub const DIM: Color32 = rgb(0xb3a9c9);

fn apply(ui: &mut Ui, is_for_fingers: bool) {
    let mut visuals = Visuals::dark();
    (visuals.panel_fill, visuals.window_fill) = (INK, INK);
    (visuals.extreme_bg_color, visuals.slider_trailing_fill) = (rgb(0x1c1727), true);
    (visuals.selection.bg_fill, visuals.selection.stroke.color) = (rgb(0x7059c4), CREAM);
    (visuals.weak_text_color, visuals.window_corner_radius) = (Some(DIM), 12.into());
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = rgb(0x403656);
    for (state, fill) in [
        (&mut widgets.noninteractive, INK),
        (&mut widgets.inactive, rgb(0x433a5a)),
        (&mut widgets.hovered, rgb(0x574b75)),
        (&mut widgets.active, rgb(0x66588a)),
        (&mut widgets.open, rgb(0x433a5a)),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        (state.fg_stroke.color, state.corner_radius) = (CREAM, 5.into());
    }
    // Only the monospace font has arrows and shapes.
    let mut fonts = egui::FontDefinitions::default();
    let monospace = fonts.families.get(&egui::FontFamily::Monospace).cloned().unwrap_or_default();
    fonts.families.entry(egui::FontFamily::Proportional).or_default().extend(monospace);
    ui.ctx().set_fonts(fonts);
    // What was typed must count before the click that follows it does.
    ui.ctx().options_mut(|it| it.input_options.surrender_focus_on = SurrenderFocusOn::Presses);
    ui.ctx().set_theme(egui::Theme::Dark);
    ui.ctx().global_style_mut(|style| {
        style.visuals = visuals;
        style.spacing.button_padding = vec2(8.0, if is_for_fingers { 7.0 } else { 3.0 });
        style.spacing.interact_size.y = if is_for_fingers { 30.0 } else { 18.0 };
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.menu_margin = Margin::same(12);
        style.interaction.selectable_labels = false;
        for (kind, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 12.0)]
        {
            style.text_styles.entry(kind).and_modify(|font| font.size = size);
        }
    });
    ui.set_style(ui.ctx().global_style());
}

pub fn bar() -> Frame {
    Frame::new().fill(INK).inner_margin(Margin::symmetric(10, 6))
}

/// For what floats over the level.
pub fn plate() -> Frame {
    bar().fill(INK.gamma_multiply(0.82)).corner_radius(9)
}

/// A card in a panel, for what the user has to answer.
pub fn question(ui: &mut Ui, title: &str, show: impl FnOnce(&mut Ui)) {
    let card = Frame::new().fill(rgb(0x4a3d2e)).stroke((1.5, GOLD)).corner_radius(7);
    card.inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(title).size(18.0).color(GOLD));
        show(ui);
    });
}

pub fn keycap(ui: &mut Ui, caption: &str) {
    let cap = Frame::new().fill(CREAM).corner_radius(4).inner_margin(Margin::symmetric(5, 1));
    cap.show(ui, |ui| ui.label(RichText::new(caption).color(INK)));
}

/// Words on a plate, over the level. Gives the plate's area.
pub fn caption(painter: &Painter, at: Pos2, text: &str) -> Rect {
    let words = painter.layout_no_wrap(text.to_owned(), FontId::proportional(13.0), CREAM);
    let (mut area, screen) =
        (Align2::CENTER_CENTER.anchor_size(at, words.size()), painter.clip_rect());
    if screen.contains(at) {
        let inside = area.left().min(screen.right() - area.width() - 8.0).max(screen.left() + 8.0);
        area = area.translate(vec2(inside - area.left(), 0.0));
    }
    let plate = area.expand2(vec2(5.0, 2.0));
    painter.rect_filled(plate, 5, INK.gamma_multiply(0.85));
    painter.galley(area.min, words, CREAM);
    plate
}

pub fn width_of(ui: &Ui, text: &str) -> f32 {
    let font = TextStyle::Body.resolve(ui.style());
    ui.painter().layout_no_wrap(text.to_owned(), font, CREAM).size().x
}

/// Gives a dialog its title, and as much of `width` as the screen has.
pub fn dialog_head(ui: &mut Ui, title: &str, width: f32) {
    ui.set_width(width.min(ui.ctx().content_rect().width() - 48.0));
    ui.label(RichText::new(title).size(20.0).color(GOLD));
}

/// Whether there is no room for a panel beside the level.
pub fn is_narrow(context: &egui::Context) -> bool {
    context.content_rect().width() < 660.0
}

#[derive(Default)]
pub struct Sizing {
    /// The zoom that suits the size of the window.
    zoom: Option<f32>,
    is_for_fingers: bool,
}

impl Sizing {
    /// Makes the panels grow with a large window. Ctrl and plus or minus still work between resizes.
    pub fn fit(&mut self, ui: &mut Ui, is_for_fingers: bool) {
        // Nothing may move from under a finger that is down.
        let has_changed = is_for_fingers != self.is_for_fingers && !ui.input(|it| it.any_touches());
        if self.zoom.is_none() || has_changed {
            self.is_for_fingers = is_for_fingers;
            apply(ui, is_for_fingers);
        }
        let size = ui.ctx().viewport_rect().size() * ui.ctx().zoom_factor();
        let zoom = (((size.x / 1440.0).min(size.y / 810.0) * 4.0).floor() / 4.0).clamp(1.0, 3.0);
        if self.zoom.replace(zoom).unwrap_or(1.0) != zoom {
            ui.ctx().set_zoom_factor(zoom);
        }
    }
}
