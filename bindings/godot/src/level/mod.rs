//! The scene as a level.

mod body;
mod cells;
mod layer;
mod ledger;
mod physics_sync;
mod piece;
mod shape_watch;
mod tile_set;
mod views;
mod watch;

use std::rc::Rc;

use godot::classes::{CanvasItem, PhysicsServer2D, TileMapLayer};
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use surefoot_game::{Blueprint, Game, Part, Point, Rect, Result, Shape};

pub use ledger::{Edits, Ledger};
pub use physics_sync::keep_unsynced;
pub use views::{Filter, SPARE, View, Views};
pub use watch::{Alarm, Connections, Effects, later, send};

use self::body::{Body, Mover};
use self::layer::Layer;
use self::piece::Pose;
use self::tile_set::Palette;
use crate::convert::{key_of, reported};
use crate::settings;

/// The height of a tile in a scene that has none, for the default speed of springs.
const USUAL_TILE: f64 = 16.0;

#[derive(Default)]
pub struct Level {
    pub ledger: Ledger,
    /// The height of the first colliding layer's tiles, which tunings are scaled to.
    pub tile: Option<f64>,
    bodies: Vec<Body>,
    /// Each node's place in `bodies`.
    places: FxHashMap<InstanceId, usize>,
    layers: Vec<Layer>,
    keys: FxHashSet<u64>,
    palettes: FxHashMap<InstanceId, Rc<Palette>>,
    /// Nodes that look like a level, and cannot be read.
    unread: Vec<(InstanceId, String)>,
}

/// A node and all below it, in the order of the tree, that are in one physics world.
pub fn nodes_under(root: Gd<Node>, world: Option<InstanceId>) -> Vec<Gd<Node>> {
    let (mut found, mut waiting) = (Vec::new(), vec![root]);
    while let Some(node) = waiting.pop() {
        if node.is_queued_for_deletion() {
            continue;
        }
        let children: Vec<_> =
            node.get_children_ex().include_internal(true).done().iter_shared().collect();
        waiting.extend(children.into_iter().rev());
        found.extend((world_of(&node) == world).then_some(node));
    }
    found
}

pub fn world_of(node: &Gd<Node>) -> Option<InstanceId> {
    let item = node.clone().try_cast::<CanvasItem>().ok().filter(|it| it.is_inside_tree())?;
    Some(item.get_world_2d()?.instance_id())
}

/// The height of the tiles of the first layer that can collide.
pub fn tile_height(nodes: &[Gd<Node>]) -> Option<f64> {
    nodes.iter().filter_map(|node| node.clone().try_cast::<TileMapLayer>().ok()).find_map(|layer| {
        let set = layer
            .get_tile_set()
            .filter(|it| it.get_physics_layers_count() > 0 && layer.is_collision_enabled())?;
        Some(f64::from(set.get_tile_size().y) * f64::from(layer.get_global_transform().b.length()))
    })
}

impl Level {
    /// `playing` is the same level in play, if it is. Its lifts are read where they set off.
    pub fn read(nodes: &[Gd<Node>], playing: Option<&Self>) -> Self {
        let mut level = Self { tile: tile_height(nodes), ..Self::default() };
        let start =
            |node: &Gd<Node>| playing?.bodies[*playing?.places.get(&node.instance_id())?].start();
        nodes.iter().for_each(|node| level.add(node.clone(), start(node)));
        level
    }

    pub fn is_part(node: &Gd<Node>) -> bool {
        ["StaticBody2D", "TileMapLayer", "SurefootZone2D", "TileMap"]
            .iter()
            .any(|it| node.is_class(*it))
    }

    fn tile(&self) -> f64 {
        self.tile.unwrap_or(USUAL_TILE)
    }

    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        let layers = self.layers.iter().map(|it| it.node.instance_id_unchecked());
        self.bodies.iter().map(|it| it.node.instance_id_unchecked()).chain(layers)
    }

    pub fn add(&mut self, node: Gd<Node>, start: Option<Transform2D>) {
        let id = node.instance_id();
        if !Self::is_part(&node)
            || self.places.contains_key(&id)
            || self.layers.iter().any(|it| it.node.instance_id_unchecked() == id)
        {
            return;
        }
        // A node that has been renamed keeps its key, and another may have taken its path.
        let mut key = key_of(&node.get_path().to_string());
        while !self.keys.insert(key) {
            key = key_of(&key.to_string());
        }
        if let Ok(layer) = node.clone().try_cast() {
            self.tile = self.tile.or_else(|| tile_height(&[node]));
            self.layers.push(Layer::new(layer, key));
        } else if let Some(mut body) = Body::new(node, key, start) {
            let tile = self.tile();
            body.read(&PhysicsServer2D::singleton(), &mut self.ledger, tile);
            self.places.insert(id, self.bodies.len());
            self.bodies.push(body);
        } else {
            let fix = "Surefoot reads no TileMap: choose \"Extract TileMap layers\" in its panel";
            self.unread.push((id, fix.to_owned()));
        }
    }

    pub fn remove(&mut self, node: InstanceId, game: &mut Game, effects: &mut Effects) {
        if let Some(at) = self.places.remove(&node) {
            let mut body = self.bodies.swap_remove(at);
            // It may come back, from a pool.
            body.show_presence(true, effects);
            self.places.extend(self.bodies.get(at).map(|it| (it.node.instance_id_unchecked(), at)));
            self.keys.remove(&body.key);
            self.ledger.take_out(body.key);
        } else if let Some(at) =
            self.layers.iter().position(|it| it.node.instance_id_unchecked() == node)
        {
            let mut layer = self.layers.remove(at);
            self.keys.remove(&layer.key);
            layer.show_all(effects);
            layer.leave(&mut self.ledger, game);
        }
    }

    /// Shows again all that play has hidden.
    pub fn show_all(&mut self, effects: &mut Effects) {
        self.bodies.iter_mut().for_each(|body| body.show_presence(true, effects));
        self.layers.iter_mut().for_each(|layer| layer.show_all(effects));
    }

    /// A few keys of its nodes, to tell a save of this level from one of another.
    pub fn landmarks(&self) -> Vec<u64> {
        let layers = self.layers.iter().map(|it| it.key);
        layers.chain(self.bodies.iter().map(|it| it.key)).take(32).collect()
    }

    pub fn has_any(&self, landmarks: &[u64]) -> bool {
        landmarks.is_empty() || landmarks.iter().any(|key| self.keys.contains(key))
    }

    fn palette(&mut self, at: usize) -> Option<Rc<Palette>> {
        let (set, tile) = (self.layers[at].node.get_tile_set()?, self.tile());
        let read = || Rc::new(Palette::read(&set, tile));
        let palette = self.palettes.entry(set.instance_id()).or_insert_with(read);
        if palette.alarm.has_rung() {
            let new = read();
            // Most changes to a tile set are to its pictures.
            if new.is_like(palette) { palette.alarm.reset() } else { *palette = new }
        }
        Some(palette.clone())
    }

    /// All of the level as it is now.
    pub fn blueprint(&mut self) -> Blueprint {
        self.prepare_layers();
        self.bounds().into_iter().for_each(|bounds| self.reach_to(bounds));
        self.blueprint_with(|part, _| part)
    }

    /// The same in a room that is `margin` larger than the level and `start`. What the scene moves
    /// stays where it is.
    pub fn blueprint_for_check(&mut self, start: Point, margin: f64) -> Result<Blueprint> {
        self.prepare_layers();
        let corners = self.bounds().into_iter().flat_map(Rect::corners).chain([start]);
        let Rect { x, y, width, height } = Shape::Polygon(corners.collect()).bounds();
        let room = Rect::new(x - margin, y - margin, width + 2.0 * margin, height + 2.0 * margin);
        self.reach_to(room);
        let mut blueprint = self.blueprint_with(|mut part, pose| {
            part.prefab.behaviour.driven = false;
            part.shape = part.shape.mapped(|it| pose.apply(it));
            part
        });
        blueprint.add_room(room)?;
        Ok(blueprint)
    }

    /// Makes the world boundaries long enough for an area. They are no longer than they need be, as
    /// navigation and the checker look at all of a floor.
    pub fn reach_to(&mut self, area: Rect) {
        let tile = self.tile();
        for body in self.bodies.iter_mut().filter(|body| body.is_endless) {
            body.reach_to(area, &mut self.ledger, tile);
        }
    }

    /// Notes that a key has been taken or a lock opened, a tick before either is gone.
    pub fn note_spent(&mut self, id: u64) {
        if let Some(&at) = self.ledger.owners.get(&id).and_then(|it| self.places.get(&it.node)) {
            self.bodies[at].is_spent = true;
        }
    }

    /// The edits for a save, in which what the scene has only disabled does not count as taken.
    pub fn edits_to_save(&self) -> Edits {
        self.ledger.edits_to_save(self.bodies.iter().map(|body| (body.key, body.is_spent)))
    }

    /// The file of the scene that most likely is the level.
    pub fn scene(&self) -> String {
        let first = self
            .layers
            .first()
            .map(|it| it.node.get_owner())
            .or(self.bodies.first().map(|it| it.node.get_owner()));
        first.flatten().map(|owner| owner.get_scene_file_path().to_string()).unwrap_or_default()
    }

    fn prepare_layers(&mut self) {
        for at in 0..self.layers.len() {
            let palette = self.palette(at);
            self.layers[at].prepare(palette, &mut self.ledger);
        }
    }

    fn blueprint_with(&mut self, change: impl Fn(Part, Pose) -> Part) -> Blueprint {
        let mut blueprint = Blueprint::new(self.tile());
        reported(settings::add_own_abilities(&mut blueprint));
        self.ledger.build(|part, pose| blueprint.add(&change(part, pose)));
        for layer in &mut self.layers {
            let refusal = layer.add_grid(&mut blueprint, &mut self.ledger).err();
            self.ledger
                .refused
                .extend(refusal.map(|it| (layer.node.instance_id(), it.to_string())));
        }
        blueprint
    }

    /// Brings the world up to date with the scene.
    pub fn follow(&mut self, game: &mut Game) {
        let (server, tile) = (PhysicsServer2D::singleton(), self.tile());
        self.bodies.iter_mut().for_each(|body| body.follow(&server, &mut self.ledger, game, tile));
        for at in 0..self.layers.len() {
            let palette = self.palette(at);
            self.layers[at].follow(palette, &mut self.ledger, game);
        }
        self.palettes.retain(|_, palette| Rc::strong_count(palette) > 1);
        self.ledger.flush(game);
    }

    /// After a restore or a load, makes these cells what the scene has.
    pub fn rewrite_cells(&self, mut cells: Vec<(usize, [i32; 2])>, game: &mut Game) {
        cells.sort_unstable();
        for run in cells.chunk_by(|a, b| a.0 == b.0) {
            let (grid, cells) = (run[0].0, run.iter().map(|it| it.1));
            match self.layers.iter().find(|layer| layer.grid() == Some(grid)) {
                Some(layer) => layer.write_cells(cells, game),
                None => drop(reported(game.set_tiles(grid, cells.map(|cell| (cell, None))))),
            }
        }
    }

    /// Makes the nodes show where things are, and whether they are there.
    pub fn show(&mut self, game: &Game, alpha: f64, has_jumped: bool, effects: &mut Effects) {
        for body in self.bodies.iter_mut().filter(|body| body.mover == Mover::Core) {
            body.show_motion(&self.ledger, game, alpha, has_jumped);
        }
        for id in std::mem::take(&mut self.ledger.unshown) {
            let found = self.ledger.owners.get(&id).zip(game.placement(id, 1.0).ok());
            let Some((owner, placement)) = found else { continue };
            let layer =
                self.layers.iter_mut().find(|it| it.node.instance_id_unchecked() == owner.node);
            match (self.places.get(&owner.node), layer.zip(owner.block)) {
                (Some(&at), _) => self.bodies[at].show_presence(placement.is_present, effects),
                (_, Some((layer, block))) => {
                    layer.show_presence(block, placement.is_present, effects)
                }
                _ => {}
            }
        }
    }

    /// The world's id for a body or a zone.
    pub fn id_of(&self, node: InstanceId) -> Option<u64> {
        Some(self.ledger.id(self.bodies[*self.places.get(&node)?].key))
    }

    pub fn node_of(&self, id: u64) -> Option<Gd<Node2D>> {
        Gd::try_from_instance_id(self.ledger.owners.get(&id)?.node).ok()
    }

    /// The rectangle around everything but world boundaries. It costs a look at each piece.
    pub fn bounds(&self) -> Option<Rect> {
        let pieces =
            self.ledger.pieces().filter(|it| !it.0.is_endless).flat_map(|(piece, pose)| {
                let areas = piece.parts.iter().map(|(prefab, shape)| (prefab, shape.bounds()));
                areas.flat_map(move |(prefab, area)| {
                    let stops = prefab.behaviour.motion.iter().flat_map(|it| &it.offsets).copied();
                    let stops = stops.chain([Point::default()]);
                    stops.flat_map(move |stop| {
                        area.corners().map(|corner| pose.apply(corner) + stop)
                    })
                })
            });
        let corners: Vec<Point> =
            pieces.chain(self.layers.iter().flat_map(Layer::corners)).collect();
        (!corners.is_empty()).then(|| Shape::Polygon(corners).bounds())
    }

    /// The nodes that something other than Surefoot may move.
    pub fn animated(&self) -> impl Iterator<Item = Gd<Node>> {
        let is_animated = |body: &&Body| body.node.get_class() == "AnimatableBody2D";
        self.bodies.iter().filter(is_animated).map(|body| body.node.clone().upcast())
    }

    /// What cannot be used, by node. Each is given once.
    pub fn take_problems(&mut self) -> Vec<(InstanceId, String)> {
        let mut problems = std::mem::take(&mut self.unread);
        problems.append(&mut self.ledger.refused);
        for body in self.bodies.iter_mut().filter(|body| !body.problems.is_empty()) {
            problems
                .extend(body.problems.drain(..).map(|it| (body.node.instance_id_unchecked(), it)));
        }
        for layer in &self.layers {
            let of_tiles = layer.palette.iter().flat_map(|palette| palette.problems.take());
            problems.extend(of_tiles.map(|it| (layer.node.instance_id_unchecked(), it)));
        }
        problems
    }
}
