//! The sky and the distance, behind a level that has no art.

use eframe::egui::{Color32, Mesh, Painter, Pos2, Rect, Stroke, pos2, vec2};

use super::canvas::{chance, steps};
use super::theme::{Sky, Theme};

/// `scroll` is how far the view is from the start, in heights of the screen, with y up.
pub fn draw(painter: &Painter, screen: Rect, theme: &Theme, scroll: surefoot::Vec2, time: f64) {
    let backdrop = Backdrop { painter, screen, theme, scroll, time };
    backdrop.air();
    match theme.sky {
        Sky::Clouds => {
            backdrop.sun();
            backdrop.clouds();
            (0..3).for_each(|depth| backdrop.ridge(depth, false));
        }
        Sky::Stars => {
            backdrop.sparks(Color32::WHITE, 0.075, 0.03);
            backdrop.sparks(Color32::WHITE, 0.17, 0.07);
            backdrop.sun();
        }
        Sky::Cave => {
            for depth in 0..3 {
                backdrop.ridge(depth, false);
                backdrop.ridge(depth, true);
            }
            backdrop.sparks(theme.sun, 0.2, 0.5);
        }
    }
}

struct Backdrop<'a> {
    painter: &'a Painter,
    screen: Rect,
    theme: &'a Theme,
    scroll: surefoot::Vec2,
    time: f64,
}

impl Backdrop<'_> {
    /// Places are in heights of the screen, from its top left.
    fn at(&self, x: f64, y: f64) -> Pos2 {
        self.screen.min + vec2(x as f32, y as f32) * self.screen.height()
    }

    fn width(&self) -> f64 {
        self.screen.aspect_ratio().into()
    }

    fn disc(&self, x: f64, y: f64, radius: f64, colour: Color32) {
        self.painter.circle_filled(self.at(x, y), radius as f32 * self.screen.height(), colour);
    }

    fn air(&self) {
        let [top, horizon] = self.theme.air;
        let rows = [(0.0, top), (0.8, horizon), (1.0, horizon)];
        let ends = |(y, colour)| [(self.at(0.0, y), colour), (self.at(self.width(), y), colour)];
        self.strip(rows.map(ends));
    }

    fn strip(&self, rungs: impl IntoIterator<Item = [(Pos2, Color32); 2]>) {
        let mut mesh = Mesh::default();
        rungs.into_iter().flatten().for_each(|(at, colour)| mesh.colored_vertex(at, colour));
        for last in 2..mesh.vertices.len() as u32 {
            mesh.add_triangle(last - 2, last - 1, last);
        }
        self.painter.add(mesh);
    }

    fn sun(&self) {
        let x = self.width() * 0.8;
        for (radius, strength) in [(0.15, 0.08), (0.1, 0.16), (0.06, 1.0)] {
            self.disc(x, 0.24, radius, self.theme.sun.gamma_multiply(strength));
        }
    }

    fn clouds(&self) {
        let colour = self.theme.air[1].lerp_to_gamma(Color32::WHITE, 0.7);
        let left = self.scroll.x * 0.06 + self.time * 0.006;
        for (number, x) in steps(left - 0.4, left + self.width() + 0.4, 0.5) {
            let x = x - left + chance(number, 1) * 0.2;
            let y = 0.12 + chance(number, 2) * 0.22 + self.scroll.y.tanh() * 0.05;
            let size = 0.022 + chance(number, 3) * 0.02;
            for (along, radius) in [(-1.5, 0.9), (0.0, 1.45), (1.6, 1.0)] {
                self.disc(x + along * size, y - radius * size, radius * size, colour);
            }
            let base = [self.at(x - 3.2 * size, y - size), self.at(x + 3.4 * size, y)];
            self.painter.rect_filled(Rect::from_min_max(base[0], base[1]), 255, colour);
        }
    }

    /// Hills, 0 being the farthest. Those that hang are the roof of a cave.
    fn ridge(&self, depth: i32, hangs: bool) {
        let near = f64::from(depth);
        let haze = self.theme.air[1].lerp_to_gamma(self.theme.air[0], 0.4);
        let colour = haze.lerp_to_gamma(self.theme.hills, 0.3 + 0.27 * depth as f32);
        let mist = colour.lerp_to_gamma(self.theme.air[1], 0.3);
        let left = self.scroll.x * (0.08 + 0.1 * near) + near * 7.3 + f64::from(hangs) * 3.1;
        let level = 0.5 + 0.055 * near + (self.scroll.y * 0.5).tanh() * (0.06 + 0.05 * near);
        let jagged = depth == 0 || self.theme.sky == Sky::Cave;
        let spacing = if jagged { 0.11 } else { 0.015 };
        let crest =
            steps(left - spacing, left + self.width() + spacing, spacing).map(|(step, x)| {
                let rough =
                    if jagged { chance(step, 4) * 0.09 + (step & 1) as f64 * 0.05 } else { 0.0 };
                let y = level - 0.05 * (x * 3.1).sin() - 0.025 * (x * 7.3 + 1.0).sin() - rough;
                self.at(x - left, if hangs { 0.8 - y } else { y })
            });
        let foot = if hangs { self.screen.top() } else { self.screen.bottom() };
        self.strip(crest.clone().map(|top| [(top, colour), (pos2(top.x, foot), mist)]));
        self.painter.line(crest.collect(), Stroke::new(1.5, colour));
    }

    /// Stars or fireflies, one to each square of a grid.
    fn sparks(&self, colour: Color32, spacing: f64, parallax: f64) {
        let (left, top) = (self.scroll.x * parallax, -self.scroll.y * parallax);
        for (column, x) in steps(left - spacing, left + self.width(), spacing) {
            for (row, y) in steps(top - spacing, top + 1.0, spacing) {
                let roll = |salt| chance(column * 977 + row, salt);
                let glow = 0.55 + 0.4 * (self.time * (0.5 + roll(1)) + roll(2) * 9.0).sin();
                let (x, y) = (x - left + roll(3) * spacing, y - top + roll(4) * spacing);
                let radius = spacing * (0.008 + roll(5) * 0.01);
                self.disc(x, y, radius, colour.gamma_multiply(glow as f32));
            }
        }
    }
}
