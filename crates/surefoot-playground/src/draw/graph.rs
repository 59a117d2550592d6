//! The navigation graph, and where the companion is going.

use eframe::egui::Stroke;
use surefoot::{Rect, Vec2, World};
use surefoot_routes::navigation::{Status, Support};

use super::Canvas;
use super::theme::{CREAM, GOLD, INK, MINT, RED, SKY_BLUE, VIOLET};
use crate::session::Companion;

/// More would only be a haze.
const MOST_ARCS: usize = 1500;

pub fn draw(canvas: &Canvas, world: &World, companion: &Companion) {
    let view = canvas.view();
    let is_in_view = |points: &[Vec2]| {
        let bounds = points.iter().map(|&at| Rect::new(at, at)).reduce(Rect::union);
        bounds.is_some_and(|it| it.touches(view))
    };
    let links = companion.navigation.links().filter(|it| it.is_airborne() && is_in_view(it.arc()));
    for link in links.take(MOST_ARCS) {
        let colour = if link.is_timed() { VIOLET } else { CREAM };
        canvas.path(link.arc().iter().copied(), Stroke::new(1.0, colour.gamma_multiply(0.35)));
    }
    for place in companion.navigation.places() {
        let points: Vec<Vec2> = place.points(world).collect();
        if is_in_view(&points) {
            let colour = if place.support() == Support::Ground { MINT } else { SKY_BLUE };
            canvas.path(points, Stroke::new(3.0, colour));
            canvas.painter.circle(canvas.at(place.middle(world)), 3.5, colour, (1.0, INK));
        }
    }
    for arc in &companion.way {
        for stroke in [Stroke::new(4.5, INK), Stroke::new(2.5, GOLD)] {
            canvas.path(arc.iter().copied(), stroke);
        }
    }
    if let Some(target) = companion.agent.target() {
        let colour = match companion.agent.status() {
            Status::Arrived => MINT,
            Status::Unreachable { .. } => RED,
            _ => GOLD,
        };
        canvas.painter.circle(canvas.at(target), 7.0, colour, (2.0, CREAM));
    }
}
