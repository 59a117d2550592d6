//! What a character draws: a stand-in for its sprite, gizmos, its jump's arc, and the check's route.

use godot::classes::{CanvasItem, RenderingServer, ThemeDb};
use godot::init::is_editor_hint;
use godot::prelude::*;
use surefoot_game::{Findings, Point, Verdict, jump_arc};

use super::SurefootCharacter2D;
use super::editor::Check;
use crate::check::{SurefootCheck, scene_of};
use crate::convert::{line, rect, vector};
use crate::level::tile_height;
use crate::settings;

const BODY: Color = Color::from_rgb(0.94, 0.33, 0.31);
const ARC: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.7);
const GOOD: Color = Color::from_rgb(0.29, 0.87, 0.5);
const BAD: Color = Color::from_rgb(1.0, 0.35, 0.35);
const PROBE: Color = Color::from_rgb(0.99, 0.88, 0.28);

/// Draws in global coordinates, on an item of its own that lies over the level and the sprites.
pub struct Overlay(Rid);

impl Drop for Overlay {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}

impl Overlay {
    fn new(parent: Rid) -> Self {
        let mut server = RenderingServer::singleton();
        let item = server.canvas_item_create();
        server.canvas_item_set_parent(item, parent);
        server.canvas_item_set_z_index(item, 1000);
        Self(item)
    }

    /// A width under 0 is one pixel of the screen.
    fn line(&self, points: &[Point], color: Color, width: f32) {
        if points.len() > 1 {
            RenderingServer::singleton()
                .canvas_item_add_polyline_ex(self.0, &line(points), &[color].into())
                .width(width)
                .done();
        }
    }

    fn outline(&self, corners: &[Point], color: Color, width: f32) {
        self.line(&[corners, corners.get(..1).unwrap_or_default()].concat(), color, width);
    }

    /// `unit` is a body's height, so that the text suits a game of any size.
    fn text(&self, at: Point, text: &str, color: Color, unit: f32) {
        let Some(font) = ThemeDb::singleton().get_fallback_font() else { return };
        // Drawn large and shrunk, so that it stays sharp when the view is zoomed in.
        let (size, mut server) = (48, RenderingServer::singleton());
        server.canvas_item_add_set_transform(
            self.0,
            Transform2D::IDENTITY.scaled(Vector2::ONE * unit / 110.0).translated(vector(at)),
        );
        font.draw_string_outline_ex(self.0, Vector2::ZERO, text)
            .font_size(size)
            .size(14)
            .modulate(Color::BLACK)
            .done();
        font.draw_string_ex(self.0, Vector2::ZERO, text).font_size(size).modulate(color).done();
        server.canvas_item_add_set_transform(self.0, Transform2D::IDENTITY);
    }
}

impl SurefootCharacter2D {
    pub(super) fn draw_all(&mut self) {
        let frame = self.base().get_global_transform();
        self.overlay = None;
        if frame.determinant() == 0.0 {
            return;
        }
        let corners =
            if is_editor_hint() { self.draw_in_the_editor() } else { self.draw_in_play() };
        if let Some(overlay) = &self.overlay {
            RenderingServer::singleton()
                .canvas_item_set_transform(overlay.0, frame.affine_inverse());
        }
        let is_picture = |child: Gd<Node>| {
            ![
                "Camera2D",
                "CollisionObject2D",
                "RayCast2D",
                "ShapeCast2D",
                "Marker2D",
                "AudioStreamPlayer2D",
            ]
            .iter()
            .any(|it| child.is_class(*it))
                && child.try_cast::<CanvasItem>().is_ok()
        };
        let draws_itself = self.base().has_method("_draw");
        if !corners.is_empty()
            && !draws_itself
            && !self.base().get_children().iter_shared().any(is_picture)
        {
            let corners: PackedVector2Array =
                corners.iter().map(|&it| frame.affine_inverse() * vector(it)).collect();
            self.base_mut().draw_colored_polygon(&corners, BODY);
        }
    }

    fn overlay(&mut self) -> &Overlay {
        let item = self.base().get_canvas_item();
        self.overlay.insert(Overlay::new(item))
    }

    /// Gives the corners of the box.
    fn draw_in_play(&mut self) -> Vec<Point> {
        let (node, feet) =
            (self.base().instance_id(), crate::convert::point(self.base().get_global_position()));
        let seen = self.shared.as_ref().and_then(|shared| {
            shared.peek(|simulation| {
                let it = simulation.character(node)?;
                // Slow motion shows the node between two ticks.
                let (up, size, middle) = (it.up(), it.size(), it.centre() - it.position() + feet);
                let corner = |(x, y): (f64, f64)| {
                    middle + Point::new(-up.y, up.x) * (x * size.x) + up * (y * size.y)
                };
                let corners =
                    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(corner).to_vec();
                Some((
                    corners,
                    [middle, middle + it.velocity() * 0.1],
                    it.probes().collect::<Vec<_>>(),
                ))
            })
        });
        let Some((corners, velocity, probes)) = seen else { return Vec::new() };
        if self.shows_gizmos {
            let overlay = self.overlay();
            probes.iter().for_each(|(points, hit)| {
                overlay.outline(points, if *hit { BAD } else { PROBE }, -1.0)
            });
            overlay.outline(&corners, GOOD, -1.0);
            overlay.line(&velocity, ARC, -1.0);
        }
        corners
    }

    fn draw_in_the_editor(&mut self) -> Vec<Point> {
        let node = self.to_gd().upcast::<Node2D>();
        let tile = scene_of(&node).and_then(|(_, nodes)| tile_height(&nodes));
        let Ok(tuning) = self.settings().tuning(tile) else { return Vec::new() };
        let (feet, size) = (crate::convert::point(node.get_global_position()), tuning.body.stand);
        let corner =
            feet + Point::from_world(tuning.body.stand_offset) - Point::new(size.x / 2.0, size.y);
        let corners = surefoot_game::Rect::new(corner.x, corner.y, size.x, size.y).corners();
        let arc = jump_arc(&tuning, settings::tick_rate()).unwrap_or_default();
        self.overlay();
        let (Some(overlay), unit) = (&self.overlay, size.y as f32) else { return Vec::new() };
        overlay.outline(&corners, BODY, -1.0);
        for side in [-1.0, 1.0] {
            overlay.line(
                &arc.iter().map(|it| feet + Point::new(it.x * side, it.y)).collect::<Vec<_>>(),
                ARC,
                -1.0,
            );
        }
        let top = arc.iter().map(|it| it.y).fold(-size.y, f64::min);
        let caption = feet + Point::new(-size.x, top - size.y);
        match &self.checking.check {
            Check::None => {}
            Check::Running(check) => {
                let text = format!(
                    "Checking: {:.1} million ticks. Press again to stop.",
                    check.bind().get_ticks() as f64 / 1e6
                );
                overlay.text(caption, &text, Color::WHITE, unit);
            }
            Check::Done(findings) => draw_findings(overlay, findings, caption, unit),
        }
        corners.to_vec()
    }
}

fn draw_findings(overlay: &Overlay, findings: &Findings, caption: Point, unit: f32) {
    let color = |verdict| if verdict == Verdict::Reachable { GOOD } else { BAD };
    findings.path.iter().for_each(|points| overlay.line(points, GOOD, unit / 16.0));
    for target in &findings.targets {
        let area = rect(target.bounds).grow(unit / 12.0);
        let corners = [
            area.position,
            Vector2::new(area.end().x, area.position.y),
            area.end(),
            Vector2::new(area.position.x, area.end().y),
        ];
        overlay.outline(&corners.map(crate::convert::point), color(target.verdict), unit / 24.0);
        overlay.text(
            crate::convert::point(area.position - Vector2::new(0.0, unit / 6.0)),
            &target.reason,
            BAD,
            unit,
        );
    }
    overlay.text(caption, &SurefootCheck::headline(findings), color(findings.verdict), unit);
}
