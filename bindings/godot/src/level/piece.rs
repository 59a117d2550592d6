//! What one node, or one patch of tiles, puts into the world.

use godot::prelude::*;
use surefoot_game::files::level::Role;
use surefoot_game::surefoot::Vec2;
use surefoot_game::{Block, Layers, Part, Point, Prefab, Shape};

use super::views::{Filter, View, Views};
use crate::convert::point;

#[derive(Clone, Debug)]
pub struct Piece {
    /// In global coordinates.
    pub parts: Vec<(Prefab, Shape)>,
    pub filter: Filter,
    /// The mask that a layer switch gives.
    pub to_mask: Option<u32>,
    /// Whether it has a world boundary.
    pub is_endless: bool,
}

/// Whose an object is.
#[derive(Clone, Copy, Debug)]
pub struct Owner {
    pub node: InstanceId,
    /// The cells, if it is painted.
    pub block: Option<Block>,
    /// A layer switch has none, as each of its parts is for one view.
    pub filter: Option<Filter>,
}

/// How far a node has moved and turned since its piece was read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub offset: Point,
    pub degrees: f64,
    pub pivot: Point,
}

impl Pose {
    /// `None` if the node has been stretched or skewed too.
    pub fn between(from: &Transform2D, to: &Transform2D) -> Option<Self> {
        let pose = Self::nearest(from, to);
        let angle = pose.degrees.to_radians() as f32;
        let fits =
            |old: Vector2, new: Vector2| old.rotated(angle).distance_to(new) <= 1e-4 * old.length();
        (fits(from.a, to.a) && fits(from.b, to.b)).then_some(pose)
    }

    /// The same, with any stretching left out.
    pub fn nearest(from: &Transform2D, to: &Transform2D) -> Self {
        // By the y axis, which stays as it is when a node is mirrored.
        let angle = if from.b.cross(to.b) == 0.0 && from.b.dot(to.b) >= 0.0 {
            0.0
        } else {
            from.b.angle_to(to.b)
        };
        Self {
            offset: point(to.origin) - point(from.origin),
            degrees: f64::from(angle).to_degrees(),
            pivot: point(from.origin),
        }
    }

    /// Where it would be after `share` times as much again as it has moved since `before`.
    pub fn beyond(self, before: Self, share: f64) -> Self {
        let turned = (self.degrees - before.degrees + 180.0).rem_euclid(360.0) - 180.0;
        Self {
            offset: self.offset + (self.offset - before.offset) * share,
            degrees: self.degrees + turned * share,
            ..self
        }
    }

    pub fn apply(&self, it: Point) -> Point {
        if self.degrees == 0.0 {
            return it + self.offset;
        }
        let arm = (it - self.pivot).to_world().rotate(Vec2::from_degrees(-self.degrees));
        self.pivot + self.offset + Point::from_world(arm)
    }
}

impl Piece {
    /// Whether play can take it away or change it.
    pub fn has_state(&self) -> bool {
        self.parts.iter().any(|part| has_state(&part.0))
    }

    /// Whether a timer, a signal or a respawn can bring it back once it is gone.
    pub fn comes_back(&self) -> bool {
        self.parts.iter().filter_map(|part| part.0.behaviour.mechanism.as_deref()).any(|it| {
            let times = [it.returns_after, it.crumbles_after, it.falls_after];
            times.iter().any(Option::is_some)
                || it.on_off_times.is_some()
                || !it.refills.is_empty()
                || it.listens_to().next().is_some()
        })
    }

    pub fn is_driven(&self) -> bool {
        self.parts.iter().any(|(it, _)| it.behaviour.driven)
    }

    /// The views that it leads to, if it is a layer switch.
    pub fn destinations(&self, views: &Views) -> Vec<(u8, View)> {
        let seen = views.iter().filter(|it| self.filter.admits(it.1));
        seen.filter_map(|(from, view)| Some((from, View { mask: self.to_mask?, ..view }))).collect()
    }

    pub fn parts(&self, id: u64, views: &Views) -> Vec<Part> {
        let routes: Vec<(Layers, u8)> = match self.to_mask {
            None => vec![(views.layers(self.filter), 0)],
            Some(_) => {
                let route = |(from, to)| Some((Layers::of([from]), views.find(to)?));
                self.destinations(views).into_iter().filter_map(route).collect()
            }
        };
        let parts = routes.into_iter().flat_map(|(layers, to)| {
            self.parts.iter().cloned().map(move |(mut prefab, shape)| {
                (prefab.behaviour.layers, prefab.behaviour.to) = (layers, to);
                Part { prefab, shape, id }
            })
        });
        parts.collect()
    }
}

pub fn has_state(prefab: &Prefab) -> bool {
    let it = &prefab.behaviour;
    prefab.role == Role::Collectible || it.mechanism.is_some() || it.breaks_at.is_some()
}

/// Whether the core moves it, so that its node has to follow.
pub fn moves_by_itself(prefab: &Prefab) -> bool {
    let it = &prefab.behaviour;
    let falls = it.mechanism.as_ref().is_some_and(|it| it.falls_after.is_some());
    prefab.role == Role::Crate || it.motion.is_some() || it.spin != 0.0 || falls
}
