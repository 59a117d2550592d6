//! Everything that is painted in the level. Only what is on the screen is visited.

mod art;
pub mod backdrop;
mod canvas;
mod effects;
mod fill;
mod graph;
pub mod hints;
mod images;
mod indoors;
mod links;
pub mod machines;
mod mascot;
mod pose;
mod sprite;
mod terrain;
pub mod theme;
mod view;
mod wiring;
mod zones;

use eframe::egui::{Align2, Color32, FontId};
use surefoot::{Object, Placed, Rect, Vec2, World};

pub use art::Art;
pub use canvas::{Canvas, Frame};
pub use effects::Effects;
pub use fill::Fills;
pub use images::{Batch, Texture};
pub use mascot::Mascot;
pub use sprite::Sprite;
use theme::Theme;
pub use view::View;
pub use wiring::Wiring;

/// One frame's picture of the world, as Surefoot understands it.
pub struct Scene<'a> {
    pub canvas: &'a Canvas,
    pub world: &'a World,
    pub theme: &'a Theme,
    pub wiring: &'a Wiring,
    pub tick_rate: u32,
    /// How far it is from the previous tick to the latest.
    pub alpha: f64,
    /// The size of details, where 1 suits tiles of 16 px.
    pub unit: f64,
    /// The character's physics layer.
    pub layer: u8,
    pub checkpoint: Vec2,
    pub runs_on_curves: bool,
    pub shows_collision: bool,
}

impl<'a> Scene<'a> {
    pub fn things(&self) -> Vec<Placed<'a>> {
        let mut things = Vec::new();
        // A flag is taller than its zone may be.
        self.world.visit_placed(self.canvas.view().grown(48.0 * self.unit), |it| things.push(it));
        things
    }

    /// All that is behind the character.
    pub fn behind(&self, fills: &mut Fills, things: &[Placed]) {
        self.solids(fills, things, false);
        self.links();
        let zones = things.iter().filter(|it| !it.object.role.is_solid());
        zones.for_each(|it| self.zone(fills, it));
        self.solids(fills, things, true);
        self.dials();
    }

    /// Draws what a level's art does not show, or with `shows_collision` all, over that art.
    pub fn over_art(
        &self,
        fills: &mut Fills,
        things: &[Placed],
        has_art: impl Fn(&Placed) -> bool,
    ) {
        self.links();
        for it in things {
            match (it.object.role.is_solid(), has_art(it)) {
                (true, false) => self.bare_solid(fills, it),
                (false, has_art) if !has_art || self.shows_collision => self.zone(fills, it),
                _ => {}
            }
        }
        self.dials();
    }

    fn is_active(&self, object: &Object) -> bool {
        object.layers.contains(self.layer)
    }

    fn dimmed(&self, object: &Object, colour: Color32) -> Color32 {
        if self.is_active(object) { colour } else { colour.gamma_multiply(0.33) }
    }

    fn bounds(&self, it: &Placed) -> Rect {
        let corners = it.points(self.alpha).map(|corner| Rect::new(corner, corner));
        corners.reduce(Rect::union).unwrap_or(it.object.shape.bounds())
    }

    fn label(&self, at: Vec2, text: &str) {
        let (at, font) = (self.canvas.at(at), FontId::proportional(12.0));
        self.canvas.painter.text(at, Align2::CENTER_CENTER, text, font, theme::CREAM);
    }
}
