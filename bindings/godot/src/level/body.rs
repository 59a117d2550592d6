//! Follows one body or zone of the scene.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::{AnimatableBody2D, CollisionObject2D, PhysicsServer2D, StaticBody2D};
use godot::prelude::*;
use surefoot_game::files::level::Role;
use surefoot_game::{Game, Point, Prefab, Rect, Result};

use super::ledger::Ledger;
use super::piece::{Piece, Pose, has_state, moves_by_itself};
use super::shape_watch::ShapeWatch;
use super::views::Filter;
use super::watch::{Effects, later};
use crate::convert::{place, point, turn, vector};
use crate::shapes::{self, Outline};
use crate::things::Thing;

/// What Godot sends no signal about, and is quick to ask.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stamp {
    layers: u32,
    is_in_space: bool,
    belt: f32,
    revision: u64,
}

/// Who moves it.
#[derive(Clone, Copy, PartialEq)]
pub enum Mover {
    /// Only what stands still loses its seams, so a body is driven once it first moves.
    Nobody,
    Scene,
    Core,
}

pub struct Body {
    pub node: Gd<CollisionObject2D>,
    pub key: u64,
    thing: Option<Thing>,
    revision: Rc<Cell<u64>>,
    as_static: Option<Gd<StaticBody2D>>,
    rid: Rid,
    pub mover: Mover,
    /// The transform in which its piece was read.
    origin: Transform2D,
    /// The transform when it was last seen or set.
    seen: Transform2D,
    stamp: Stamp,
    shapes: ShapeWatch,
    reach: f64,
    pub is_endless: bool,
    /// Whether it would lose its progress if it were put into the world again.
    has_state: bool,
    /// Whether play has taken it, or is about to.
    pub is_spent: bool,
    is_shown: bool,
    pub problems: Vec<String>,
}

impl Body {
    /// `None` if it is not part of the level. `start` is where a lift that is under way set off.
    pub fn new(node: Gd<Node>, key: u64, start: Option<Transform2D>) -> Option<Self> {
        let (thing, as_static) = (Thing::of(node.clone()), node.clone().try_cast().ok());
        let node = node.try_cast::<CollisionObject2D>().ok();
        let node = node.filter(|_| thing.is_some() || as_static.is_some())?;
        let seen = node.get_global_transform();
        Some(Self {
            rid: node.get_rid(),
            node,
            key,
            revision: thing
                .as_ref()
                .map(|thing| thing.with(|it| it.revision.clone()))
                .unwrap_or_default(),
            thing,
            as_static,
            mover: Mover::Nobody,
            origin: start.unwrap_or(seen),
            seen,
            stamp: Stamp::default(),
            shapes: ShapeWatch::default(),
            reach: shapes::LEAST_REACH,
            is_endless: false,
            has_state: false,
            is_spent: false,
            is_shown: true,
            problems: Vec::new(),
        })
    }

    fn is_crate(&self) -> bool {
        self.thing.as_ref().is_some_and(|thing| thing.with(|it| it.role() == "crate"))
    }

    /// Where it set off, if it is a lift.
    pub fn start(&self) -> Option<Transform2D> {
        (self.mover == Mover::Core && self.node.is_instance_valid() && !self.is_crate())
            .then_some(self.origin)
    }

    fn stamp(&self, server: &Gd<PhysicsServer2D>) -> Stamp {
        let revision = self.revision.get();
        match &self.as_static {
            Some(body) => Stamp {
                layers: body.get_collision_layer(),
                is_in_space: server.body_get_space(self.rid).is_valid(),
                belt: body.get_constant_linear_velocity().x,
                revision,
            },
            None => Stamp {
                layers: self.node.get_collision_mask(),
                is_in_space: server.area_get_space(self.rid).is_valid(),
                belt: 0.0,
                revision,
            },
        }
    }

    /// Brings the ledger up to date with the node.
    pub fn follow(
        &mut self,
        server: &Gd<PhysicsServer2D>,
        ledger: &mut Ledger,
        game: &mut Game,
        tile: f64,
    ) {
        let is_at_rest = self.shapes.is_at_rest();
        let now = if is_at_rest { self.seen } else { self.node.get_global_transform() };
        let before = std::mem::replace(&mut self.seen, now);
        let has_moved = before != now;
        // What is spent catches up when it is back. A new piece would not be spent.
        let mut is_stale = !self.is_spent
            && (self.stamp != self.stamp(server)
                || self.shapes.has_changed(&self.node, is_at_rest, self.reach));
        if has_moved {
            let pose = Pose::nearest(&self.origin, &now);
            // The scale of a coin or a door is taken for an effect, unless it is popping in.
            let [was, is] = [self.origin, now].map(|it| it.determinant().abs());
            let is_effect = self.has_state && (self.is_spent || was >= is.min(1.0));
            let is_stretched = !is_effect && Pose::between(&self.origin, &now).is_none();
            match self.mover {
                Mover::Core if self.is_crate() => {
                    drop(game.warp(ledger.id(self.key), pose.offset, 0.0, pose.pivot))
                }
                // A block that is shaken before it falls. The next tick puts it back.
                Mover::Core if self.has_state && game.ticks() > 0 => {}
                Mover::Core => (self.origin, is_stale) = (now, true),
                _ if is_stretched => {
                    // Its new shape starts where the old one was, so that riders are carried on.
                    self.origin =
                        now.rotated(-Pose::nearest(&before, &now).degrees.to_radians() as f32);
                    (self.origin.origin, self.mover, is_stale) =
                        (before.origin, Mover::Scene, true);
                }
                Mover::Nobody => (self.mover, is_stale) = (Mover::Scene, true),
                Mover::Scene => {}
            }
        }
        if is_stale {
            self.read(server, ledger, tile);
        }
        if has_moved || is_stale {
            let pose = Pose::nearest(&self.origin, &now);
            match self.mover {
                Mover::Scene => ledger.drive(self.key, pose),
                _ if self.is_crate() => ledger.start_at(self.key, pose),
                _ => {}
            }
        }
    }

    /// Makes its world boundary reach well past an area.
    pub fn reach_to(&mut self, area: Rect, ledger: &mut Ledger, tile: f64) {
        let inverse = self.seen.affine_inverse();
        let far = area
            .corners()
            .map(|it| f64::from((inverse * vector(it)).length()))
            .into_iter()
            .fold(0.0, f64::max);
        let wanted = (far + shapes::LEAST_REACH / 2.0).min(1e7);
        if wanted > self.reach {
            self.reach = (wanted as u64).next_power_of_two().min(10_000_000) as f64;
            self.read(&PhysicsServer2D::singleton(), ledger, tile);
        }
    }

    pub fn read(&mut self, server: &Gd<PhysicsServer2D>, ledger: &mut Ledger, tile: f64) {
        let (outlines, unusable) = shapes::read(&self.node, self.reach);
        self.is_endless = outlines.iter().any(|it| it.is_endless);
        self.stamp = self.stamp(server);
        self.shapes = ShapeWatch::new(&self.node, &outlines, self.is_shown);
        self.problems = unusable;
        let is_there = self.stamp.is_in_space && self.origin.determinant() != 0.0;
        match self.piece(outlines, tile) {
            Ok(piece) if is_there && !piece.parts.is_empty() => {
                ledger.put(self.key, piece, self.node.instance_id(), None);
            }
            unused => {
                self.problems.extend(unused.err().map(|error| error.to_string()));
                ledger.take_out(self.key);
            }
        }
    }

    fn piece(&mut self, outlines: Vec<Outline>, tile: f64) -> Result<Piece> {
        let (node, origin) = (self.node.clone().upcast(), self.origin);
        let mut prefab = match &self.thing {
            Some(thing) => thing.with(|settings| settings.prefab(&node, &origin, tile))?,
            None => Prefab::new(Role::Solid, &Default::default(), tile)?,
        };
        // It would lose its progress if it had to be replaced when an animation first moves it.
        self.has_state = has_state(&prefab);
        let is_driven = prefab.behaviour.driven
            || self.has_state
            || self.node.get_class() == "AnimatableBody2D";
        self.mover = match self.mover {
            _ if moves_by_itself(&prefab) => Mover::Core,
            Mover::Core => {
                // It stops where it has got to.
                (self.origin, self.mover) = (self.seen, Mover::Nobody);
                return self.piece(outlines, tile);
            }
            _ if is_driven => Mover::Scene,
            mover => mover,
        };
        prefab.behaviour.driven = self.mover == Mover::Scene;
        if self.mover == Mover::Core
            && let Ok(mut body) = self.node.clone().try_cast::<AnimatableBody2D>()
            && !godot::init::is_editor_hint()
        {
            // It would otherwise be drawn a tick behind its riders.
            body.set_sync_to_physics(false);
        }
        let part = |outline: Outline| {
            let mut prefab = prefab.clone();
            if outline.is_one_way && prefab.role == Role::Solid {
                prefab.role = Role::OneWay;
            }
            // A one-way faces as its shape does, and all else as the node does.
            let own = if outline.is_one_way { outline.transform } else { Transform2D::IDENTITY };
            let mut prefab = prefab.turned(|way| unit(turn(&origin, turn(&own, way)), way));
            prefab.behaviour.conveyor += f64::from(self.stamp.belt);
            (prefab, outline.shape.mapped(|it| place(&origin, place(&outline.transform, it))))
        };
        let mut parts: Vec<_> = outlines.into_iter().map(part).collect();
        let filter = match prefab.role {
            Role::Crate => Filter::Crate(self.stamp.layers),
            role if role.collides() => Filter::Solid(self.stamp.layers),
            _ => Filter::Zone(self.stamp.layers),
        };
        if prefab.role == Role::Crate && parts.len() > 1 {
            self.problems.push("a crate is one box, so only its first shape counts".to_owned());
            parts.truncate(1);
        }
        let mask = |thing: &Thing| thing.with(|it| it.get("to_mask").try_to().unwrap_or(1));
        let to_mask = self.thing.as_ref().filter(|_| prefab.role == Role::LayerSwitch).map(mask);
        Ok(Piece { parts, filter, to_mask, is_endless: self.is_endless })
    }

    /// Puts the node where the core has moved its piece.
    pub fn show_motion(&mut self, ledger: &Ledger, game: &Game, alpha: f64, has_jumped: bool) {
        // What is out of play is the game's to move.
        let placement = game.placement(ledger.id(self.key), alpha).ok().filter(|it| it.is_present);
        let Some((placement, middle)) = placement.zip(ledger.middle(self.key)) else { return };
        let pose = Pose { offset: placement.offset, degrees: placement.degrees, pivot: middle };
        let mut now = self.origin.rotated(placement.degrees.to_radians() as f32);
        now.origin = vector(pose.apply(point(self.origin.origin)));
        if now != self.seen && self.node.is_instance_valid() && self.node.is_inside_tree() {
            let is_far = now.origin.distance_to(self.seen.origin) > 32.0;
            self.node.set_global_transform(now);
            self.seen = self.node.get_global_transform();
            if has_jumped || is_far {
                self.node.reset_physics_interpolation();
            }
        }
    }

    /// Hides the node and takes it out of Godot's physics while its piece is gone, or undoes that.
    pub fn show_presence(&mut self, is_present: bool, effects: &mut Effects) {
        self.is_spent = !is_present;
        if std::mem::replace(&mut self.is_shown, is_present) == is_present
            || !self.node.is_instance_valid()
        {
            return;
        }
        let hides = self
            .thing
            .as_ref()
            .is_some_and(|it| it.with(|it| it.get("hides_when_gone").booleanize()));
        let is_area = self.as_static.is_none();
        later(effects, self.node.instance_id(), move |mut node: Gd<CollisionObject2D>| {
            // On the server alone, so that the node's own properties stay the game's.
            let (mut server, rid) = (PhysicsServer2D::singleton(), node.get_rid());
            let [layer, mask] = [node.get_collision_layer(), node.get_collision_mask()]
                .map(|it| it * u32::from(is_present));
            if is_area {
                server.area_set_collision_layer(rid, layer);
                server.area_set_collision_mask(rid, mask);
            } else {
                server.body_set_collision_layer(rid, layer);
                server.body_set_collision_mask(rid, mask);
            }
            if hides {
                node.set_visible(is_present);
            }
            if node.is_instance_valid() {
                node.emit_signal(if is_present { "appeared" } else { "vanished" }, &[]);
            }
        });
    }
}

/// `turned` at the length of `way`, so that scaling a node does not scale its wind.
pub fn unit(turned: Point, way: Point) -> Point {
    let length = turned.to_world().length();
    if length == 0.0 { turned } else { turned * (way.to_world().length() / length) }
}
