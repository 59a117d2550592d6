//! The picture of the stick and the buttons on the screen.

use eframe::egui::{Align2, FontId, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};

use crate::draw::theme::{CREAM, GOLD, INK, rgb};
use crate::input::touch::{Layout, Touch};

pub fn show(ui: &Ui, screen: Rect, layout: &Layout, touch: &Touch) {
    let (painter, rim) = (ui.painter_at(screen), Stroke::new(2.0, CREAM.gamma_multiply(0.6)));
    painter.rect_filled(screen.with_min_y(screen.bottom() - layout.strip), 0, rgb(0x3a3150));
    let name = |at, radius: f32, name: String| {
        let area = Rect::from_center_size(at, Vec2::splat(2.0 * radius));
        let response = ui.interact(area, ui.scope_id().with(&name), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
    };
    let (middle, at) = touch.stick.map_or((layout.home, layout.home), |it| (it.middle, it.at));
    painter.circle(middle, layout.travel * 1.3, INK.gamma_multiply(0.2), rim);
    let knob = if touch.stick.is_some() { GOLD } else { CREAM };
    painter.circle_filled(at, layout.radius * 0.85, knob.gamma_multiply(0.45));
    name(layout.home, layout.travel, "the stick".to_owned());
    for &(button, caption, at) in &layout.buttons {
        let (fill, ink) = if touch.held().contains(button) { (GOLD, INK) } else { (INK, CREAM) };
        painter.circle(at, layout.radius, fill.gamma_multiply(0.55), rim);
        painter.text(
            at,
            Align2::CENTER_CENTER,
            caption,
            FontId::proportional(layout.radius * 0.55),
            ink,
        );
        name(at, layout.radius, format!("the {caption} button"));
    }
}
