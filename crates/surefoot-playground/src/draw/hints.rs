//! A level's hints. `{jump}` in one shows the key for that button.

use eframe::egui::{FontId, Rect, pos2, vec2};
use surefoot::Vec2;

use super::Canvas;
use super::theme::{CREAM, INK};
use crate::input::Captions;
use crate::session::Hint;

/// Each piece of a hint, and whether it is a key.
fn pieces<'a>(text: &'a str, captions: Captions<'a>) -> impl Iterator<Item = (&'a str, bool)> {
    let pieces = text.split(['{', '}']).enumerate().filter(|(_, piece)| !piece.is_empty());
    pieces.map(move |(place, piece)| {
        let key = (place % 2 == 1).then(|| captions.named(piece)).flatten();
        key.map_or((piece, false), |key| (key, true))
    })
}

/// Those far from the `reader` fade away, and none is drawn over a place to `keep_clear`.
pub fn draw(
    canvas: &Canvas,
    hints: &[Hint],
    captions: Captions,
    reader: Vec2,
    keep_clear: &[Rect],
) {
    let size = (canvas.screen.size().min_elem() / 40.0).clamp(13.0, 28.0).round();
    for hint in hints {
        let away = (hint.at - reader).length() / canvas.view().size().y;
        let mut painter = canvas.painter.clone();
        painter.set_opacity(((1.25 - away) * 4.0).clamp(0.0, 1.0) as f32);
        if painter.opacity() == 0.0 {
            continue;
        }
        let laid_out = pieces(&hint.text, captions).map(|(text, is_key)| {
            let colour = if is_key { INK } else { CREAM };
            let words = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), colour);
            (words.size() + vec2(if is_key { size * 0.7 } else { 0.0 }, 2.0), words, is_key)
        });
        let laid_out: Vec<_> = laid_out.collect();
        let (middle, width) = (canvas.at(hint.at), laid_out.iter().map(|it| it.0.x).sum::<f32>());
        let height = laid_out.iter().map(|it| it.0.y).fold(0.0, f32::max);
        let plate = Rect::from_center_size(middle, vec2(width + size, height + size * 0.7));
        if keep_clear.iter().any(|area| area.intersects(plate)) {
            continue;
        }
        painter.rect_filled(plate, size * 0.55, INK.gamma_multiply(0.72));
        let mut left = middle.x - width / 2.0;
        for (room, words, is_key) in laid_out {
            let cell = Rect::from_min_size(pos2(left, middle.y - room.y / 2.0), room);
            if is_key {
                painter.rect_filled(cell, size * 0.25, CREAM);
            }
            painter.galley(cell.center() - words.size() / 2.0, words, CREAM);
            left += room.x;
        }
    }
}
