//! The links, and the searches through them. What is cached here follows from the links alone.

use std::sync::Arc;

use pathfinding::prelude::{astar, bfs_reach, dijkstra_reach};
use rustc_hash::FxHashMap;

use super::link::Link;
use super::places::{Id, Places};

/// The cost of a place from which there is no way.
pub(super) const NO_WAY: u32 = u32::MAX;

/// The caches are emptied when they hold more numbers than this.
const MOST_CACHED: usize = 1 << 22;

#[derive(Clone, Debug, Default)]
struct Node {
    links: Vec<Link>,
    /// The other end and the cost of each link that leaves, and of each that comes in.
    out: Vec<(Id, u32)>,
    into: Vec<(Id, u32)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    cache: Cache,
}

#[derive(Clone, Debug, Default)]
struct Cache {
    costs: FxHashMap<Vec<Id>, Arc<[u32]>>,
    reach: FxHashMap<Id, Arc<[Id]>>,
    numbers: usize,
    /// The x of each place, in the least ticks that any link takes for it.
    across: Vec<f64>,
}

impl Graph {
    pub fn links(&self, from: Id) -> &[Link] {
        &self.nodes[from as usize].links
    }

    pub fn all_links(&self) -> impl Iterator<Item = &Link> {
        self.nodes.iter().flat_map(|node| &node.links)
    }

    pub fn add(&mut self, id: Id) {
        self.nodes.resize_with(self.nodes.len().max(id as usize + 1), Node::default);
        self.cache = Cache::default();
    }

    /// Takes out every link from and to a place.
    pub fn remove(&mut self, id: Id) {
        self.set_links(id, Vec::new());
        for (from, _) in std::mem::take(&mut self.nodes[id as usize].into) {
            let node = &mut self.nodes[from as usize];
            node.links.retain(|link| link.to != id);
            node.out.retain(|edge| edge.0 != id);
        }
    }

    pub fn set_links(&mut self, from: Id, links: Vec<Link>) {
        for (to, _) in std::mem::take(&mut self.nodes[from as usize].out) {
            self.nodes[to as usize].into.retain(|edge| edge.0 != from);
        }
        links.iter().for_each(|link| self.nodes[link.to as usize].into.push((from, link.cost)));
        let node = &mut self.nodes[from as usize];
        node.out = links.iter().map(|link| (link.to, link.cost)).collect();
        node.links = links;
        self.cache = Cache::default();
    }

    /// The ticks from each place to the nearest of `targets`. All who go there share them.
    pub fn costs_to(&mut self, targets: &[Id]) -> Arc<[u32]> {
        if let Some(costs) = self.cache.costs.get(targets) {
            return costs.clone();
        }
        let root = Id::MAX;
        let sources: Vec<_> = targets.iter().map(|&id| (id, 0)).collect();
        let into = |&id: &Id| if id == root { &sources } else { &self.nodes[id as usize].into };
        let mut costs = vec![NO_WAY; self.nodes.len()];
        for reached in dijkstra_reach(&root, |id| into(id).iter().map(wide)).skip(1) {
            costs[reached.node as usize] = reached.total_cost.min(u64::from(NO_WAY / 2)) as u32;
        }
        self.make_room(costs.len());
        self.cache.costs.entry(targets.to_vec()).or_insert(costs.into()).clone()
    }

    /// The places that can be reached from one, itself included.
    pub fn reach(&mut self, from: Id) -> Arc<[Id]> {
        if let Some(reach) = self.cache.reach.get(&from) {
            return reach.clone();
        }
        let out = |&id: &Id| self.nodes[id as usize].out.iter().map(|edge| edge.0);
        let reach: Arc<[Id]> = bfs_reach(from, out).collect();
        self.make_room(reach.len());
        self.cache.reach.entry(from).or_insert(reach).clone()
    }

    fn make_room(&mut self, numbers: usize) {
        if self.cache.numbers > MOST_CACHED {
            self.cache = Cache::default();
        }
        self.cache.numbers += numbers;
    }

    /// The cheapest way to one of `targets`, by A*, and its cost.
    pub fn way(&mut self, places: &Places, from: Id, targets: &[Id]) -> Option<(Vec<Id>, u64)> {
        if self.cache.across.is_empty() {
            self.cache.across = self.across(places);
        }
        let across = &self.cache.across;
        let least = |&id: &Id| {
            let gaps = targets.iter().map(|&to| (across[to as usize] - across[id as usize]).abs());
            gaps.fold(f64::MAX, f64::min) as u64
        };
        let out = |&id: &Id| self.nodes[id as usize].out.iter().map(wide);
        (!targets.is_empty()).then(|| astar(&from, out, least, |id| targets.contains(id)))?
    }

    fn across(&self, places: &Places) -> Vec<f64> {
        let mut across = vec![0.0; self.nodes.len()];
        places.iter().for_each(|(id, place)| across[id as usize] = place.centre.x);
        let speeds = self.nodes.iter().zip(&across).flat_map(|(node, &x)| {
            let across = &across;
            node.out
                .iter()
                .map(move |&(to, cost)| (across[to as usize] - x).abs() / f64::from(cost))
        });
        let fastest = speeds.fold(1e-6, f64::max);
        across.iter().map(|x| x / fastest).collect()
    }
}

fn wide(&(id, cost): &(Id, u32)) -> (Id, u64) {
    (id, cost.into())
}
