//! Tells when a body's shapes have changed, with as few calls to Godot as will do.

use godot::classes::CollisionObject2D;
use godot::prelude::*;
use surefoot_game::Shape;

use super::watch::Alarm;
use crate::shapes::{self, Outline};

struct Owner {
    id: u32,
    transform: Transform2D,
    is_disabled: bool,
}

#[derive(Default)]
pub struct ShapeWatch {
    owners: Vec<Owner>,
    /// The node of a body's only shape, and its global transform.
    only: Option<(Gd<Node2D>, Transform2D)>,
    /// A shape's node is drawn again whenever it changes, unless it is hidden or made by code.
    alarm: Alarm,
    /// So the outlines of those are compared in each tick.
    unwatched: Option<Vec<(Shape, bool)>>,
}

impl ShapeWatch {
    /// What is out of play needs no close watch.
    pub fn new(body: &Gd<CollisionObject2D>, outlines: &[Outline], is_in_play: bool) -> Self {
        let (mut watch, mut nodes) = (Self::default(), Vec::new());
        watch.alarm.listen(body.clone().upcast(), "child_order_changed");
        for id in shapes::owners(body) {
            let (transform, is_disabled) =
                (body.shape_owner_get_transform(id), body.is_shape_owner_disabled(id));
            watch.owners.push(Owner { id, transform, is_disabled });
            let node = body.shape_owner_get_owner(id).and_then(|it| it.try_cast::<Node2D>().ok());
            nodes.extend(node.filter(|it| {
                it.get_parent().is_some_and(|it| it.instance_id() == body.instance_id())
            }));
        }
        for node in &nodes {
            watch.alarm.listen(node.clone().upcast(), "draw");
            watch.alarm.listen(node.clone().upcast(), "visibility_changed");
        }
        let are_nodes = !nodes.is_empty() && nodes.len() == watch.owners.len();
        if is_in_play && !(are_nodes && nodes.iter().all(|it| it.is_visible_in_tree())) {
            watch.unwatched = Some(bare(outlines));
        }
        if let ([node], true) = (&nodes[..], are_nodes) {
            watch.only =
                (!node.is_set_as_top_level()).then(|| (node.clone(), node.get_global_transform()));
        }
        watch
    }

    /// If so, neither the body nor its shape has moved, which is then one call and not two.
    pub fn is_at_rest(&mut self) -> bool {
        let Some((node, seen)) = self.only.as_mut().filter(|_| !self.alarm.has_rung()) else {
            return false;
        };
        let now = node.get_global_transform();
        std::mem::replace(seen, now) == now
    }

    pub fn has_changed(&self, body: &Gd<CollisionObject2D>, is_at_rest: bool, reach: f64) -> bool {
        let differs = |it: &Owner| {
            it.is_disabled != body.is_shape_owner_disabled(it.id)
                || !is_at_rest && it.transform != body.shape_owner_get_transform(it.id)
        };
        self.alarm.has_rung()
            || self.owners.iter().any(differs)
            || self
                .unwatched
                .as_ref()
                .is_some_and(|known| *known != bare(&shapes::read(body, reach).0))
    }
}

fn bare(outlines: &[Outline]) -> Vec<(Shape, bool)> {
    outlines.iter().map(|it| (it.shape.clone(), it.is_one_way)).collect()
}
