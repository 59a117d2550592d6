//! Solids: rock with grass on it, and each special kind in a look of its own.

use eframe::egui::{Color32, Mesh, Stroke};
use surefoot::{Layers, Object, Placed, Rect, Role, Vec2, vec2};

use super::Scene;
use super::canvas::{Frame, chance};
use super::fill::Fills;
use super::machines::{SANDSTONE, is_a_gate};
use super::theme::*;

const ICE: Color32 = rgb(0xb5e9fa);

/// The colour of a solid that is more than plain rock.
pub fn special_colour(object: &Object) -> Option<Color32> {
    let mechanism = object.mechanism.as_deref();
    Some(match object.role {
        _ if object.hurts => RED,
        _ if object.breaks_at.is_some() => rgb(0xe8b08a),
        _ if object.conveyor != 0.0 => rgb(0x4a4a63),
        _ if object.friction < 1.0 => ICE,
        _ if mechanism.is_some_and(|it| it.needs_key.is_some()) => DARK_WOOD,
        _ if mechanism.is_some_and(|it| it.crumbles_after.or(it.falls_after).is_some()) => {
            SANDSTONE
        }
        _ if object.motion.moves() => GOLD,
        Role::Crate | Role::OneWay | Role::OneWayFacing(_) => WOOD,
        Role::Wall => VIOLET,
        Role::Floor => MINT,
        _ if !object.grab || mechanism.is_some() => STEEL,
        _ => return None,
    })
}

impl Scene<'_> {
    /// Draws the solids among `things`: those that the character can touch, or the others.
    pub(super) fn solids(&self, fills: &mut Fills, things: &[Placed], active: bool) {
        let wanted = |object: &Object| object.role.is_solid() && self.is_active(object) == active;
        let mut rock = fills.rock_mesh(self.canvas.painter.ctx(), self.theme);
        let solids = || things.iter().filter(|it| wanted(it.object));
        // A gate slides away behind the rock.
        solids().filter(|it| is_a_gate(it.object)).for_each(|it| self.special(fills, it));
        for it in solids().filter(|it| special_colour(it.object).is_none()) {
            let colour = self.dimmed(it.object, self.rock_colour(it.object));
            fills.add(&mut rock, self.canvas, (it, self.alpha), colour, Some(128.0 * self.unit));
        }
        self.canvas.painter.add(rock);

        let mut grassy = Vec::new();
        self.world.visit_surfaces(self.canvas.view().grown(8.0 * self.unit), |edge, owner| {
            let plain = |object: &&Object| wanted(object) && special_colour(object).is_none();
            let Some(object) = self.world.object(owner).filter(plain) else { return };
            let rim = self.dimmed(object, darker(self.rock_colour(object), 0.35));
            self.canvas.line(edge[0], edge[1], 1.2 * self.unit, rim);
            if active && self.grows_grass(edge) {
                grassy.push(edge);
            }
        });
        if !self.theme.is_masonry {
            grassy.iter().for_each(|&edge| self.plants(edge));
        }
        self.turf(&grassy, 4.6, darker(self.theme.grass, 0.3));
        self.turf(&grassy, 2.2, self.theme.grass);

        solids().filter(|it| !is_a_gate(it.object)).for_each(|it| self.special(fills, it));
    }

    /// The collision alone, see-through, for showing over art.
    pub fn collision(&self, fills: &mut Fills, things: &[Placed]) {
        let colour = |object| self.dimmed(object, special_colour(object).unwrap_or(MINT));
        let mut mesh = Mesh::default();
        for it in things.iter().filter(|it| it.object.role.is_solid()) {
            let colour = colour(it.object).gamma_multiply(0.3);
            fills.add(&mut mesh, self.canvas, (it, self.alpha), colour, None);
        }
        self.canvas.painter.add(mesh);
        self.world.visit_surfaces(self.canvas.view(), |edge, owner| {
            if let Some(object) = self.world.object(owner) {
                self.canvas.path(edge, Stroke::new(2.0, colour(object)));
            }
        });
    }

    fn rock_colour(&self, object: &Object) -> Color32 {
        match object.layers {
            Layers::ALL => self.theme.rock,
            layers => self.theme.layer_rock[usize::from(!layers.contains(0))],
        }
    }

    /// Grass grows on whatever can be run on, which for some tunings is any curve.
    fn grows_grass(&self, [from, to]: [Vec2; 2]) -> bool {
        let way = (to - from).normalize_or_zero();
        let curved = (to - from).length() < 40.0 * self.unit && (way.x * way.y).abs() > 0.01;
        way.right().y > 0.55 || self.runs_on_curves && curved
    }

    fn turf(&self, edges: &[[Vec2; 2]], depth: f64, colour: Color32) {
        for &[from, to] in edges {
            let out = (to - from).normalize_or_zero().right() * self.unit;
            let middle = out * (0.6 - depth / 2.0);
            self.canvas.line(from + middle, to + middle, depth * self.unit, colour);
            for end in [from, to] {
                self.canvas.disc(end + middle, depth / 2.0 * self.unit, colour);
            }
            for (_, at) in self.canvas.marks([from, to], 6.0 * self.unit, 0.0) {
                self.canvas.disc(at + out * (0.6 - depth), 2.0 * self.unit, colour);
            }
        }
    }

    fn plants(&self, edge: [Vec2; 2]) {
        let up = (edge[1] - edge[0]).normalize_or_zero().right();
        for (number, at) in self.canvas.marks(edge, 11.0 * self.unit, 0.0) {
            let roll = chance(number, 7);
            let frame = Frame::new(at, up, self.unit * (0.8 + chance(number, 8) * 0.5));
            let sway = (self.canvas.time * 1.7 + number as f64).sin() * 0.7;
            let green = darker(self.theme.grass, 0.12);
            if roll < 0.3 {
                for (x, height) in [(-1.6, 3.2), (0.0, 5.0), (1.6, 3.6)] {
                    let blade = [(x - 1.0, 0.0), (x * 1.7 + sway, height), (x + 1.0, 0.0)];
                    self.canvas.convex(blade.map(|point| frame.at(point)), green);
                }
            } else if roll < 0.38 {
                let head = frame.at((sway, 6.0));
                self.canvas.line(at, head, 0.7 * self.unit, green);
                self.canvas.disc(head, 1.8 * self.unit, if roll < 0.34 { CREAM } else { VIOLET });
                self.canvas.disc(head, 0.8 * self.unit, GOLD);
            }
        }
    }

    /// Draws a solid over a level's art, which has no picture of it.
    pub(super) fn bare_solid(&self, fills: &mut Fills, it: &Placed) {
        if special_colour(it.object).is_some() {
            return self.special(fills, it);
        }
        let colour = self.dimmed(it.object, self.rock_colour(it.object));
        fills.draw(self.canvas, it, self.alpha, colour);
        let rim = self.canvas.stroke(self.unit, darker(colour, 0.35));
        self.canvas.outline(it.points(self.alpha), rim);
    }

    /// Draws a solid that is more than plain rock, and nothing for any other.
    pub(super) fn special(&self, fills: &mut Fills, it: &Placed) {
        match it.object.mechanism.as_deref() {
            Some(mechanism) => self.solid_machine(fills, it, mechanism),
            None => self.block(fills, it),
        }
    }

    pub(super) fn block(&self, fills: &mut Fills, it: &Placed) {
        let (object, unit) = (it.object, self.unit);
        let Some(colour) = special_colour(object) else { return };
        let tone = |colour| self.dimmed(object, colour);
        let (area, corners) = (self.bounds(it), || it.points(self.alpha));
        let rim = self.canvas.stroke(unit, tone(darker(colour, 0.45)));
        if let Role::OneWayFacing(way) = object.role {
            return self.one_way_facing(fills, it, way.normalize_or_zero(), colour);
        }
        if !object.shape.is_closed() {
            return self.canvas.path(corners(), self.canvas.stroke(2.5 * unit, tone(colour)));
        }
        fills.draw(self.canvas, it, self.alpha, tone(colour));
        self.canvas.outline(corners(), rim);
        let upright = |(a, b): (Vec2, Vec2)| a.x == b.x || a.y == b.y;
        if corners().count() != 4 || !corners().zip(corners().skip(1)).all(upright) {
            return;
        }

        let top = |depth: f64| {
            let y = area.max.y - (depth * unit).min(area.size().y / 2.0);
            [vec2(area.min.x + 2.0 * unit, y), vec2(area.max.x - 2.0 * unit, y)]
        };
        // Counted from the object's own end, so that marks ride along with it.
        let marks =
            |depth, gap, shift| self.canvas.marks(top(depth), gap * unit, area.min.x + shift);
        if object.conveyor != 0.0 {
            let way = Vec2::X * object.conveyor.signum();
            for (_, at) in marks(4.0, 10.0, object.conveyor * self.canvas.time) {
                self.chevron(at, way, 2.2, tone(GOLD));
            }
        } else if object.friction < 1.0 {
            for (_, at) in marks(4.0, 19.0, 6.0 * unit) {
                let slant = vec2(1.5, 2.0) * unit;
                self.canvas.line(at - slant, at + slant, 1.2 * unit, tone(Color32::WHITE));
            }
        } else if object.breaks_at.is_some() {
            let crack = [(0.4, 1.0), (0.6, 0.7), (0.3, 0.5), (0.65, 0.3), (0.5, 0.0)];
            let place = |(x, y)| area.min + vec2(area.size().x * x, area.size().y * y);
            self.canvas.path(crack.map(place), rim);
        } else if object.role == Role::Crate {
            let Rect { min, max } = area.grown(-area.size().x.min(area.size().y) / 7.0);
            let (low, high) = (vec2(max.x, min.y), vec2(min.x, max.y));
            self.canvas.convex([min, low, max, high], tone(darker(colour, 0.2)));
            self.canvas.line(min, max, 2.0 * unit, tone(colour));
            self.canvas.line(low, high, 2.0 * unit, tone(colour));
        } else if colour != SANDSTONE {
            let [left, right] = top(1.2);
            self.canvas.line(left, right, unit, tone(lighter(colour, 0.4)));
            for (_, at) in marks(3.8, 16.0, 8.0 * unit) {
                self.canvas.disc(at, 0.8 * unit, rim.color);
            }
        }
    }

    /// The side that blocks is firm, and arrows show the way through.
    fn one_way_facing(&self, fills: &mut Fills, it: &Placed, way: Vec2, colour: Color32) {
        let colour = self.dimmed(it.object, colour);
        fills.draw(self.canvas, it, self.alpha, colour.gamma_multiply(0.3));
        let (frame, size) = super::zones::standing_in(self.bounds(it), way);
        let across = |height: f64| [-0.5, 0.5].map(|side| frame.at((side * size.x, height)));
        let stroke = self.canvas.stroke(2.5 * self.unit, colour);
        if it.object.shape.is_closed() {
            self.canvas.path(across(size.y - 1.25 * self.unit), stroke);
        } else {
            self.canvas.path(it.points(self.alpha), stroke);
        }
        let row = across(size.y - 5.5 * self.unit);
        let gap = size.x / (size.x / (12.0 * self.unit)).round().max(1.0);
        for (_, at) in self.canvas.marks(row, gap, row[0].dot(frame.x) + gap / 2.0) {
            self.chevron(at, way, 2.5, colour);
        }
    }

    pub(super) fn chevron(&self, at: Vec2, way: Vec2, size: f64, colour: Color32) {
        let frame = Frame::new(at, way, size * self.unit);
        let points = [(-1.0, -0.5), (0.0, 0.5), (1.0, -0.5)].map(|point| frame.at(point));
        self.canvas.path(points, self.canvas.stroke(size * self.unit * 0.45, colour));
    }
}
