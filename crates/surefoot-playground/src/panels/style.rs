//! The look of the panels.

use eframe::egui::{self, Color32, Frame, Margin, RichText, TextStyle, Ui, Visuals, vec2};

use crate::draw::theme::*;

pub const DIM: Color32 = rgb(0xb3a9c9);

pub fn apply(ui: &mut Ui) {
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
    ui.ctx().set_theme(egui::Theme::Dark);
    ui.ctx().global_style_mut(|style| {
        style.visuals = visuals;
        style.spacing.button_padding = vec2(8.0, 3.0);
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

pub fn keycap(ui: &mut Ui, caption: &str) {
    let cap = Frame::new().fill(CREAM).corner_radius(4).inner_margin(Margin::symmetric(5, 1));
    cap.show(ui, |ui| ui.label(RichText::new(caption).color(INK)));
}

/// Makes the panels grow with a large window. Ctrl and plus or minus still work between resizes.
pub fn fit_to_window(context: &egui::Context, fitted: &mut Option<f32>) {
    let size = context.viewport_rect().size() * context.zoom_factor();
    let zoom = (((size.x / 1440.0).min(size.y / 810.0) * 4.0).floor() / 4.0).clamp(1.0, 3.0);
    if fitted.replace(zoom).unwrap_or(1.0) != zoom {
        context.set_zoom_factor(zoom);
    }
}
