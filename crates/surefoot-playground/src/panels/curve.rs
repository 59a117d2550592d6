//! The editor of a curve: a share of speed over a share of time.

use eframe::egui::emath::RectTransform;
use eframe::egui::{Align2, FontId, Pos2, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use surefoot::tuning::Value;

use super::style::DIM;
use super::value::{items, number};
use crate::draw::theme::{CREAM, SKY_BLUE};

/// The least time between points.
const GAP: f32 = 0.01;
const HELP: &str = "Drag a point. A click adds one; a right click removes it.";

pub fn show(ui: &mut Ui, curve: &[Value]) -> Option<Value> {
    let place = |point: &Value| match &items(point)[..] {
        [time, speed] => pos2(number(time) as f32, number(speed) as f32),
        _ => Pos2::ZERO,
    };
    let (points, mut edited): (Vec<Pos2>, _) = (curve.iter().map(place).collect(), curve.to_vec());
    let (area, background) =
        ui.allocate_exact_size(vec2(ui.available_width() - 8.0, 110.0), Sense::CLICK);
    let most = points.iter().map(|point| point.y).fold(2.0, f32::max);
    let whole = Rect::from_min_max(pos2(0.0, most), pos2(1.0, 0.0));
    let to_screen = RectTransform::from_to(whole, area.shrink(8.0));
    let value_at = |at: Pos2, earliest: f32, latest: f32| {
        let at = to_screen.inverse() * at;
        let both = [at.x.min(latest).max(earliest), at.y.clamp(0.0, most)];
        Value::from(both.map(|share| (f64::from(share) * 100.0).round() / 100.0))
    };

    let painter = ui.painter_at(area);
    painter.rect_filled(area, 5, ui.visuals().extreme_bg_color);
    painter.hline(
        area.x_range(),
        (to_screen * pos2(0.0, 1.0)).y,
        Stroke::new(1.0, DIM.gamma_multiply(0.3)),
    );
    for (corner, text) in
        [(Align2::LEFT_TOP, format!("{most:.1} ×")), (Align2::CENTER_BOTTOM, HELP.to_owned())]
    {
        painter.text(
            corner.pos_in_rect(&area.shrink2(vec2(6.0, 3.0))),
            corner,
            text,
            FontId::proportional(11.0),
            DIM,
        );
    }
    let end = |point: Option<&Pos2>, time| pos2(time, point.map_or(1.0, |point| point.y));
    let line = [end(points.first(), 0.0)]
        .into_iter()
        .chain(points.clone())
        .chain([end(points.last(), 1.0)]);
    painter.line(line.map(|point| to_screen * point).collect(), Stroke::new(2.0, SKY_BLUE));

    for (index, &point) in points.iter().enumerate() {
        let grip = Rect::from_center_size(to_screen * point, vec2(16.0, 16.0));
        let grip = ui.interact(grip, background.id.with(index), Sense::CLICK | Sense::DRAG);
        grip.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("point {}", index + 1))
        });
        painter.circle_filled(to_screen * point, if grip.hovered() { 6.0 } else { 4.5 }, CREAM);
        if grip.secondary_clicked() {
            edited.remove(index);
            return Some(Value::List(edited));
        }
        if let Some(pointer) = grip.interact_pointer_pos().filter(|_| grip.dragged()) {
            let earliest = index.checked_sub(1).map_or(0.0, |before| points[before].x + GAP);
            edited[index] =
                value_at(pointer, earliest, points.get(index + 1).map_or(1.0, |next| next.x - GAP));
        }
    }
    if let Some(pointer) = background.interact_pointer_pos().filter(|_| background.clicked()) {
        let index = points.partition_point(|&point| (to_screen * point).x < pointer.x);
        edited.insert(index, value_at(pointer, 0.0, 1.0));
    }
    (edited != curve).then_some(Value::List(edited))
}
