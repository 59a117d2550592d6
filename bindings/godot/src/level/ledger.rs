//! What the scene wants in the world, what the world holds, and the edits that make them agree.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use surefoot_game::{Block, Game, Part, Point, Result};

use super::piece::{Owner, Piece, Pose};
use super::views::{Filter, View, Views};
use crate::convert::{key_of, reported};

/// What moves farther in one tick, in pixels, has been put elsewhere and leaves its riders behind.
const LONGEST_RIDE: f64 = 128.0;

/// The digest of each piece that the world holds other than it was built. 0 is for none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Edits(BTreeMap<u64, u64>);

struct Entry {
    piece: Piece,
    digest: u64,
    owner: Owner,
    pose: Pose,
    /// Where the world was last told that it is.
    told: Pose,
}

/// Pieces go by keys that come from their nodes' paths, so they are the same in another process.
#[derive(Default)]
pub struct Ledger {
    pub views: Views,
    /// How many views the world's layers allow for.
    layered: usize,
    wanted: BTreeMap<u64, Entry>,
    built: FxHashMap<u64, u64>,
    pub edits: Edits,
    stale: BTreeSet<u64>,
    moved: Vec<u64>,
    /// Where each piece that is on the move was when this frame began.
    drifting: BTreeMap<u64, Pose>,
    /// Whether the world has those somewhere else than their nodes are.
    is_paced: bool,
    /// By the ids that the world knows.
    pub owners: FxHashMap<u64, Owner>,
    /// Ids whose nodes may not show whether they are there.
    pub unshown: Vec<u64>,
    /// What the core refused, by node.
    pub refused: Vec<(InstanceId, String)>,
}

impl Ledger {
    pub fn put(&mut self, key: u64, piece: Piece, node: InstanceId, block: Option<Block>) {
        let digest = key_of(&format!("{piece:?}"));
        if self.wanted.get(&key).is_some_and(|it| it.digest == digest && it.owner.node == node) {
            return;
        }
        let owner = Owner { node, block, filter: piece.to_mask.is_none().then_some(piece.filter) };
        self.wanted.insert(
            key,
            Entry { piece, digest, owner, pose: Pose::default(), told: Pose::default() },
        );
        self.stale.insert(key);
        self.drifting.remove(&key);
    }

    pub fn take_out(&mut self, key: u64) {
        if self.wanted.remove(&key).is_some() {
            self.stale.insert(key);
        }
    }

    /// Moves a driven piece in the next tick.
    pub fn drive(&mut self, key: u64, pose: Pose) {
        if let Some(entry) = self.wanted.get_mut(&key) {
            self.drifting.entry(key).or_insert(std::mem::replace(&mut entry.pose, pose));
            self.moved.push(key);
        }
    }

    /// Says where a crate is, in case it has to be put into the world again.
    pub fn start_at(&mut self, key: u64, pose: Pose) {
        self.wanted.entry(key).and_modify(|entry| entry.told = pose);
    }

    /// The edits for a save, which cannot tell why a piece is off. `bodies` has each body's key and
    /// whether play has taken it. A digest is 0 if the piece is to stay gone.
    pub fn edits_to_save(&self, bodies: impl Iterator<Item = (u64, bool)>) -> Edits {
        let mut edits = self.edits.clone();
        for (key, is_spent) in bodies {
            let is_gone =
                is_spent && self.wanted.get(&key).is_some_and(|it| !it.piece.comes_back());
            edits.0.entry(key).and_modify(|digest| *digest = u64::from(!is_gone));
        }
        edits
    }

    pub fn pieces(&self) -> impl Iterator<Item = (&Piece, Pose)> {
        self.wanted.values().map(|entry| (&entry.piece, entry.pose))
    }

    /// The world's id for a piece.
    pub fn id(&self, key: u64) -> u64 {
        self.id_as(key, self.held(key))
    }

    /// What the level was built with can only be switched off, so what replaces it needs another id.
    fn id_as(&self, key: u64, digest: u64) -> u64 {
        match self.built.get(&key) {
            Some(&built) if built != digest && digest != 0 => key ^ digest,
            _ => key,
        }
    }

    fn held(&self, key: u64) -> u64 {
        self.edits.0.get(&key).or(self.built.get(&key)).copied().unwrap_or(0)
    }

    /// A layer switch has other parts once there are more views.
    fn digest(&self, key: u64) -> u64 {
        let views = |entry: &Entry| entry.piece.to_mask.map_or(0, |_| self.views.len() as u64);
        self.wanted.get(&key).map_or(0, |entry| entry.digest.wrapping_add(views(entry)))
    }

    /// Adds the views that layer switches lead to.
    fn complete_views(&mut self) {
        let mut known = usize::MAX;
        while std::mem::replace(&mut known, self.views.len()) != known {
            for entry in self.wanted.values().filter(|it| it.piece.to_mask.is_some()) {
                for (_, view) in entry.piece.destinations(&self.views) {
                    let refusal = self.views.number(view).err();
                    self.refused.extend(refusal.map(|it| (entry.owner.node, it.to_string())));
                }
            }
        }
    }

    /// Starts afresh, with all that is wanted as built. `add` gets each part, and its pose.
    pub fn build(&mut self, mut add: impl FnMut(Part, Pose) -> Result<()>) {
        self.complete_views();
        self.built = self.wanted.keys().map(|&key| (key, self.digest(key))).collect();
        (self.edits, self.stale, self.owners) = Default::default();
        self.layered = self.views.len();
        for (&key, entry) in &mut self.wanted {
            for part in entry.piece.parts(key, &self.views) {
                let refusal = add(part, entry.pose).err();
                self.refused.extend(refusal.map(|it| (entry.owner.node, it.to_string())));
            }
            self.owners.insert(key, entry.owner);
            self.unshown.extend(entry.piece.has_state().then_some(key));
            self.moved.extend((entry.pose != Pose::default()).then_some(key));
            entry.told = Pose::default();
        }
    }

    /// The core's layer for a character.
    pub fn layer_for(&mut self, view: View, game: &mut Game) -> Result<u8> {
        let number = self.views.number(view)?;
        if self.views.len() != self.layered {
            self.flush(game);
        }
        Ok(number)
    }

    /// Notes a solid that is no piece: a character's own, or a grid's tiles.
    pub fn own(&mut self, id: u64, node: InstanceId, filter: Filter) {
        self.owners.insert(id, Owner { node, block: None, filter: Some(filter) });
    }

    /// Edits the world until it holds what is wanted.
    pub fn flush(&mut self, game: &mut Game) {
        let is_switch =
            |key: &u64| self.wanted.get(key).is_some_and(|it| it.piece.to_mask.is_some());
        if self.views.len() != self.layered || self.stale.iter().any(is_switch) {
            self.complete_views();
        }
        if std::mem::replace(&mut self.layered, self.views.len()) != self.layered {
            let layers = |id| Some(self.views.layers(self.owners.get(&id)?.filter?));
            reported(game.set_layers(layers));
            let switches = self.wanted.iter().filter(|it| it.1.piece.to_mask.is_some());
            self.stale.extend(switches.map(|it| *it.0));
        }
        for key in std::mem::take(&mut self.stale) {
            self.replace(key, game);
        }
        for key in std::mem::take(&mut self.moved) {
            if let Some(pose) = self.wanted.get(&key).map(|entry| entry.pose) {
                self.place(key, pose, game);
            }
        }
    }

    fn place(&mut self, key: u64, pose: Pose, game: &mut Game) {
        let id = self.id(key);
        // A piece that the core refused has been reported, and a place out of range is out of reach.
        let Some((middle, now)) = self.middle(key).zip(game.placement(id, 1.0).ok()) else {
            return;
        };
        let is_far = (pose.apply(middle) - middle - now.offset).to_world().length() > LONGEST_RIDE;
        let put = if is_far { Game::warp } else { Game::place };
        put(game, id, pose.offset, pose.degrees, pose.pivot).ok();
        self.start_at(key, pose);
    }

    /// Call it before the scene is followed for a new frame.
    pub fn begin_frame(&mut self) {
        let (wanted, is_paced) = (&self.wanted, self.is_paced);
        self.drifting.retain(|key, before| {
            let pose = wanted.get(key).map(|entry| entry.pose);
            pose.is_some_and(|pose| std::mem::replace(before, pose) != pose || is_paced)
        });
    }

    /// Under a time scale, a tick ends this many frames after the moment that the scene shows. What
    /// the scene moves is put where it will be by then, so that it has the right speed in each tick.
    pub fn pace(&mut self, frames: f64, game: &mut Game) {
        if !std::mem::replace(&mut self.is_paced, frames != 0.0) && frames == 0.0 {
            return;
        }
        for (key, before) in self.drifting.clone() {
            let Some(pose) = self.wanted.get(&key).map(|entry| entry.pose) else { continue };
            let has_jumped = (pose.offset - before.offset).to_world().length() > LONGEST_RIDE;
            self.place(key, if has_jumped { pose } else { pose.beyond(before, frames) }, game);
        }
    }

    fn replace(&mut self, key: u64, game: &mut Game) {
        let (held, digest, built) =
            (self.held(key), self.digest(key), self.built.get(&key).copied());
        let (old_id, id) = (self.id_as(key, held), self.id_as(key, digest));
        // Another node in the same place is a new thing, even if it is just like the old one.
        let nodes = [self.owners.get(&id), self.wanted.get(&key).map(|it| &it.owner)];
        let is_another = matches!(nodes, [Some(old), Some(new)] if old.node != new.node);
        if held != digest || is_another {
            // There is nothing to remove if the core refused it.
            game.remove(old_id).ok();
            if built != Some(held) {
                self.owners.remove(&old_id);
            }
            match self.wanted.get(&key) {
                Some(_) if built == Some(digest) => drop(game.set_enabled(id, true)),
                Some(entry) => {
                    for part in entry.piece.parts(id, &self.views) {
                        let refusal = game.add(&part).err();
                        self.refused.extend(refusal.map(|it| (entry.owner.node, it.to_string())));
                    }
                }
                None => {}
            }
            if built.unwrap_or(0) == digest {
                self.edits.0.remove(&key);
            } else {
                self.edits.0.insert(key, digest);
            }
            if let Some(Entry { told, piece, .. }) = self.wanted.get(&key)
                && (piece.is_driven() || matches!(piece.filter, Filter::Crate(_)))
            {
                game.warp(id, told.offset, told.degrees, told.pivot).ok();
            }
        }
        if let Some(entry) = self.wanted.get(&key) {
            self.owners.insert(id, entry.owner);
            self.unshown.extend(entry.piece.has_state().then_some(id));
        }
    }

    /// Notes that the world has gone back to a snapshot, which had these edits and views.
    pub fn restored(&mut self, edits: Edits, views: &Views) {
        if *views != self.views {
            self.adopt(views);
        }
        let ours = std::mem::replace(&mut self.edits, edits);
        self.stale.extend(ours.0.keys().chain(self.edits.0.keys()));
        self.stale.extend(self.wanted.iter().filter(|it| it.1.piece.has_state()).map(|it| *it.0));
    }

    /// After a restore, has the next tick move each driven piece to where its node is by then.
    pub fn drive_all(&mut self) {
        self.moved.extend(self.wanted.iter().filter(|it| it.1.piece.is_driven()).map(|it| *it.0));
    }

    /// Numbers the views as a snapshot or a save does.
    pub fn adopt(&mut self, views: &Views) {
        if !self.views.extends(views) {
            self.views = views.clone();
        }
        self.layered = usize::MAX;
    }

    /// After a save is loaded: brings back what it has as gone only because of the scene at the time.
    pub fn loaded(&mut self, edits: &Edits, game: &mut Game) {
        for (&key, entry) in &self.wanted {
            if !entry.piece.has_state() || edits.0.get(&key).is_some_and(|&digest| digest != 0) {
                game.set_enabled(key, true).ok();
            }
            if entry.piece.is_driven() {
                let Pose { offset, degrees, pivot } = entry.pose;
                game.warp(key, offset, degrees, pivot).ok();
            }
            self.unshown.extend(entry.piece.has_state().then_some(key));
        }
    }

    /// Where the middle of a piece's first part is before it moves.
    pub fn middle(&self, key: u64) -> Option<Point> {
        Some(self.wanted.get(&key)?.piece.parts.first()?.1.bounds().centre())
    }
}
