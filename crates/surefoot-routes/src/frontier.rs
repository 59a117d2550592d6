//! The states that wait to be expanded, and whose turn it is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::choices::{Choice, Touching};
use crate::grain::Signature;
use crate::guide::Guide;
use crate::key::Key;
use crate::stage::Moment;

/// A state in full. Once it is expanded, only its link to its parent is kept.
pub(crate) struct Node<X> {
    pub id: u32,
    /// Its number among those that the pass has seen.
    pub entry: u32,
    pub signature: Signature,
    pub moment: Moment<X>,
    /// Where it is on the chart.
    pub cell: u32,
    /// The most height that it may lack for an opening and still be worth expanding.
    pub potential: f32,
    /// How many keys, abilities and the like it has gained.
    pub gains: u16,
    pub latest: Choice,
    pub touching: Touching,
    /// It is at the last tick from which it can jump, or has held one input since jumping there.
    pub is_edge_jump: bool,
}

struct Waiting<X> {
    node: Node<X>,
    /// How many states were in its niche before it.
    rank: u32,
}

/// What it has yet to gain, a priority, a node's id and its slot.
type Queue = BinaryHeap<Reverse<(u16, u32, u32, u32)>>;

/// Queues take turns. The first prefers what is near a target, and the others what is unlike
/// anything seen, which finds the ways that lead away from it. The first two put those states
/// first that have gained the most.
pub(crate) struct Frontier<X> {
    slots: Vec<Option<Waiting<X>>>,
    free: Vec<u32>,
    queues: Vec<Queue>,
    crowds: FxHashMap<Key, u32>,
    turn: usize,
    length: f64,
    pub has_dropped_any: bool,
}

impl<X> Frontier<X> {
    pub fn new(length: f64, has_gains: bool) -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
            queues: vec![Queue::new(); 2 + usize::from(has_gains)],
            crowds: FxHashMap::default(),
            turn: 0,
            length,
            has_dropped_any: false,
        }
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// `extra` is what each state holds on the heap.
    pub fn bytes(&self, extra: usize) -> usize {
        self.slots.capacity() * size_of::<Option<Waiting<X>>>()
            + self.len() * extra
            + self.queues.iter().map(|queue| 16 * queue.capacity()).sum::<usize>()
            + 26 * self.crowds.capacity()
    }

    /// Counts a state into its niche, and gives how many were there before it.
    pub fn rank(&mut self, niche: Key) -> u32 {
        let crowd = self.crowds.entry(niche).or_default();
        std::mem::replace(crowd, crowd.saturating_add(1))
    }

    pub fn push(&mut self, node: Node<X>, rank: u32, guide: &Guide) {
        let waiting = Some(Waiting { node, rank });
        let slot = self.free.pop().unwrap_or(self.slots.len() as u32);
        match self.slots.get_mut(slot as usize) {
            Some(empty) => *empty = waiting,
            None => self.slots.push(waiting),
        }
        self.enqueue(slot, guide);
    }

    fn enqueue(&mut self, slot: u32, guide: &Guide) {
        let Some(Waiting { node, rank }) = &self.slots[slot as usize] else { return };
        let distance = guide.distance(node.cell as usize) / self.length;
        // Each earlier state in a niche weighs as much as this many body lengths.
        let orders = [(!node.gains, 1.0), (!node.gains, 500.0), (0, 500.0)];
        for (queue, (lacking, crowding)) in self.queues.iter_mut().zip(orders) {
            let priority = 8.0 * (distance + f64::from(*rank) * crowding);
            queue.push(Reverse((lacking, priority as u32, node.id, slot)));
        }
    }

    pub fn pop(&mut self) -> Option<Node<X>> {
        self.turn = (self.turn + 1) % self.queues.len();
        loop {
            let Reverse((_, _, id, slot)) = self.queues[self.turn].pop()?;
            if let Some(taken) = self.slots[slot as usize].take_if(|it| it.node.id == id) {
                self.free.push(slot);
                return Some(taken.node);
            }
        }
    }

    /// Drops the states that wait, and frees their memory.
    pub fn clear(&mut self) {
        self.has_dropped_any |= self.len() > 0;
        (self.slots, self.free) = Default::default();
        self.queues.fill(Queue::new());
    }

    /// Call it when the guide leads somewhere else.
    pub fn reorder(&mut self, guide: &Guide) {
        self.queues.iter_mut().for_each(Queue::clear);
        (0..self.slots.len() as u32).for_each(|slot| self.enqueue(slot, guide));
    }

    pub fn ids(&self) -> impl Iterator<Item = u32> {
        self.slots.iter().flatten().map(|waiting| waiting.node.id)
    }
}
