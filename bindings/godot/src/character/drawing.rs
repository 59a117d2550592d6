//! What a character draws: a stand-in for its sprite, gizmos, its jump's arc, and the check's route.

use godot::classes::{CanvasItem, RenderingServer, ThemeDb};
use godot::init::is_editor_hint;
use godot::prelude::*;
use surefoot_game::{Findings, Point, Verdict, jump_arc};

use super::SurefootCharacter2D;
use super::editor::{Check, scene_tile};
use crate::check::SurefootCheck;
use crate::convert::{line, point, vector};
use crate::settings;

const BODY: Color = Color::from_rgb(0.94, 0.33, 0.31);
const ARC: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.7);
const SHADE: Color = Color::from_rgba(0.05, 0.05, 0.1, 0.8);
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

    /// A line with a dark edge, which shows on any background. `pixel` is one of the screen's.
    fn bold_line(&self, points: &[Point], color: Color, pixel: f32) {
        self.line(points, SHADE, 4.0 * pixel);
        self.line(points, color, 2.0 * pixel);
    }

    /// The same size on the screen at any zoom.
    fn text(&self, at: Point, text: &str, color: Color, pixel: f32) {
        let Some(font) = ThemeDb::singleton().get_fallback_font().filter(|_| !text.is_empty())
        else {
            return;
        };
        let size = (16.0 * pixel).round().clamp(1.0, 1024.0) as i32;
        let ascent = Vector2::new(0.0, font.get_ascent_ex().font_size(size).done());
        let plate =
            Rect2::new(vector(at) - ascent, font.get_string_size_ex(text).font_size(size).done());
        RenderingServer::singleton().canvas_item_add_rect(self.0, plate.grow(3.0 * pixel), SHADE);
        font.draw_string_ex(self.0, vector(at), text).font_size(size).modulate(color).done();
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
        let (node, feet) = (self.base().instance_id(), point(self.base().get_global_position()));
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
        let tile = scene_tile(&node);
        let Ok(tuning) = self.settings().tuning(tile) else { return Vec::new() };
        let (feet, size) = (point(node.get_global_position()), tuning.body.stand);
        let corner =
            feet + Point::from_world(tuning.body.stand_offset) - Point::new(size.x / 2.0, size.y);
        let corners = surefoot_game::Rect::new(corner.x, corner.y, size.x, size.y).corners();
        let arc = jump_arc(&tuning, settings::tick_rate()).unwrap_or_default();
        self.overlay();
        let (Some(overlay), pixel) = (&self.overlay, self.checking.pixel) else {
            return Vec::new();
        };
        overlay.outline(&corners, BODY, -1.0);
        for side in [-1.0, 1.0] {
            overlay.line(
                &arc.iter().map(|it| feet + Point::new(it.x * side, it.y)).collect::<Vec<_>>(),
                ARC,
                -1.0,
            );
        }
        let caption = feet + Point::new(-size.x, f64::from(28.0 * pixel));
        match &self.checking.check {
            Check::None => {}
            Check::Running(check) => {
                let text = format!(
                    "Checking: {:.1} million ticks. Press again to stop.",
                    check.bind().get_ticks() as f64 / 1e6
                );
                overlay.text(caption, &text, Color::WHITE, pixel);
            }
            Check::Done(findings) => draw_findings(overlay, findings, caption, pixel),
        }
        corners.to_vec()
    }
}

fn draw_findings(overlay: &Overlay, findings: &Findings, caption: Point, pixel: f32) {
    let color = |verdict| if verdict == Verdict::Reachable { GOOD } else { BAD };
    findings.path.iter().for_each(|points| overlay.bold_line(points, GOOD, pixel));
    for target in &findings.targets {
        let [a, b, c, d] = target.bounds.corners();
        overlay.bold_line(&[a, b, c, d, a], color(target.verdict), pixel);
        overlay.text(
            target.bounds.top_left() - Point::new(0.0, (12.0 * pixel).into()),
            &target.reason,
            BAD,
            pixel,
        );
    }
    overlay.text(caption, &SurefootCheck::headline(findings), color(findings.verdict), pixel);
}
