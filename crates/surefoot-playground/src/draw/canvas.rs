//! Painting in the world's units.

use eframe::egui::{self, Color32, Painter, Pos2, Shape, Stroke, pos2};
use surefoot::{Rect, Vec2, vec2};

/// A painter, and the part of the world that it shows.
pub struct Canvas {
    pub painter: Painter,
    pub screen: egui::Rect,
    pub centre: Vec2,
    /// Points on the screen for each pixel of the world.
    pub zoom: f64,
    /// Seconds of play, for whatever waves or flows.
    pub time: f64,
}

impl Canvas {
    pub fn at(&self, point: Vec2) -> Pos2 {
        let (from, middle) = ((point - self.centre) * self.zoom, self.screen.center());
        pos2(middle.x + from.x as f32, middle.y - from.y as f32)
    }

    pub fn rect_at(&self, area: Rect) -> egui::Rect {
        egui::Rect::from_two_pos(self.at(area.min), self.at(area.max))
    }

    pub fn world_at(&self, point: Pos2) -> Vec2 {
        let from = point - self.screen.center();
        self.centre + vec2(from.x.into(), (-from.y).into()) / self.zoom
    }

    pub fn view(&self) -> Rect {
        Rect::new(self.world_at(self.screen.min), self.world_at(self.screen.max))
    }

    pub fn stroke(&self, width: f64, colour: Color32) -> Stroke {
        Stroke::new((width * self.zoom) as f32, colour)
    }

    pub fn line(&self, from: Vec2, to: Vec2, width: f64, colour: Color32) {
        self.painter.line_segment([self.at(from), self.at(to)], self.stroke(width, colour));
    }

    pub fn path(&self, points: impl IntoIterator<Item = Vec2>, stroke: Stroke) {
        self.painter.line(self.all_at(points), stroke);
    }

    pub fn outline(&self, points: impl IntoIterator<Item = Vec2>, stroke: Stroke) {
        self.painter.add(Shape::closed_line(self.all_at(points), stroke));
    }

    pub fn disc(&self, centre: Vec2, radius: f64, colour: Color32) {
        self.painter.circle_filled(self.at(centre), (radius * self.zoom) as f32, colour);
    }

    pub fn ring(&self, centre: Vec2, radius: f64, stroke: Stroke) {
        self.painter.circle_stroke(self.at(centre), (radius * self.zoom) as f32, stroke);
    }

    pub fn convex(&self, points: impl IntoIterator<Item = Vec2>, colour: Color32) {
        let mut points = self.all_at(points);
        // Edges are only smoothed properly when the corners run clockwise.
        if let [first, rest @ ..] = &points[..] {
            let turn = |pair: &[Pos2]| (pair[0] - *first).rot90().dot(pair[1] - *first);
            if rest.windows(2).map(turn).sum::<f32>() > 0.0 {
                points.reverse();
            }
        }
        self.painter.add(Shape::convex_polygon(points, colour, Stroke::NONE));
    }

    /// The part of `area` that is on the screen, or within `margin` of it.
    pub fn visible(&self, area: Rect, margin: f64) -> Option<Rect> {
        let view = self.view().grown(margin);
        let low = vec2(area.min.x.max(view.min.x), area.min.y.max(view.min.y));
        let high = vec2(area.max.x.min(view.max.x), area.max.y.min(view.max.y));
        area.touches(view).then(|| Rect::new(low, high))
    }

    /// Evenly spaced places on the part of a line that is near the screen, each with a number
    /// that stays with it as the view moves. `shift` slides them along.
    pub fn marks(
        &self,
        [from, to]: [Vec2; 2],
        spacing: f64,
        shift: f64,
    ) -> impl Iterator<Item = (i64, Vec2)> + use<> {
        let (way, length) = ((to - from).normalize_or_zero(), (to - from).length());
        let reach = self.view().size().length() / 2.0 + spacing;
        let (start, middle) = (from.dot(way) - shift, (self.centre - from).dot(way));
        let near = [(middle - reach).max(0.0), (middle + reach).min(length)];
        steps(start + near[0], start + near[1], spacing)
            .map(move |(number, at)| (number, from + way * (at - start)))
    }

    fn all_at(&self, points: impl IntoIterator<Item = Vec2>) -> Vec<Pos2> {
        points.into_iter().map(|point| self.at(point)).collect()
    }
}

/// The multiples of `spacing` from `low` to `high`, numbered. There are never more than a screen
/// could show.
pub fn steps(low: f64, high: f64, spacing: f64) -> impl Iterator<Item = (i64, f64)> + Clone {
    let numbers = (low / spacing).ceil() as i64..=(high / spacing).floor() as i64;
    numbers.take(600).map(move |number| (number, number as f64 * spacing))
}

/// Axes to draw a figure in, so that it can be turned, mirrored and squashed.
#[derive(Clone, Copy)]
pub struct Frame {
    pub origin: Vec2,
    pub x: Vec2,
    pub y: Vec2,
}

impl Frame {
    /// With its y axis along the unit vector `up`.
    pub fn new(origin: Vec2, up: Vec2, scale: f64) -> Self {
        Self { origin, x: up.right() * scale, y: up * scale }
    }

    pub fn at(&self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        self.origin + self.x * point.x + self.y * point.y
    }

    /// Turned anticlockwise about one of its own points.
    pub fn turned(&self, about: Vec2, degrees: f64) -> Self {
        let turn = Vec2::from_degrees(degrees);
        let axis = |axis: Vec2| self.at(axis.rotate(turn)) - self.origin;
        Self { origin: self.at(about - about.rotate(turn)), x: axis(Vec2::X), y: axis(Vec2::Y) }
    }

    /// The outline of a thick line with round ends.
    pub fn capsule(&self, from: Vec2, to: Vec2, radius: f64) -> impl Iterator<Item = Vec2> {
        let apart = (to - from).length() > 0.05;
        let start = if apart { (to - from).degrees() - 90.0 } else { 0.0 };
        let ends = [(to, start), (from, start + 180.0)].into_iter();
        ends.flat_map(move |(end, start)| {
            (0..if apart { 11 } else { 10 }).map(move |step| {
                self.at(end + Vec2::from_degrees(start + f64::from(step) * 18.0) * radius)
            })
        })
    }
}

/// A number from 0 to 1 that looks random, and is always the same for the same seeds.
pub fn chance(seed: i64, salt: i64) -> f64 {
    let mut bits = (seed as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (salt as u64) << 17;
    for _ in 0..2 {
        bits = (bits ^ bits >> 31).wrapping_add(1).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    }
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}

/// The share of a gap that closes in `seconds`, at a `rate` a second.
pub fn ease(rate: f64, seconds: f64) -> f64 {
    1.0 - (-rate * seconds).exp()
}
