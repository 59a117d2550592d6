//! The states that wait to be expanded, and whose turn it is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use surefoot::Vec2;

use crate::choices::{Choice, Touching};
use crate::grain::Key;
use crate::guide::Guide;
use crate::stage::Moment;

/// A state in full. Once it is expanded, only its link to its parent is kept.
pub(crate) struct Node<X> {
    pub id: u32,
    pub key: Key,
    pub moment: Moment<X>,
    pub centre: Vec2,
    pub latest: Choice,
    pub touching: Touching,
    /// Stands for the blocks broken so far.
    pub broken: u64,
    /// It is at the last tick from which it can jump, or has held one input since jumping there.
    pub daring: bool,
}

struct Waiting<X> {
    node: Node<X>,
    /// How many states were in its niche before it.
    rank: u32,
}

/// A priority, a node's id and its slot.
type Queue = BinaryHeap<Reverse<(u32, u32, u32)>>;

/// Two queues take turns. One prefers what is near a target, and the other what is unlike
/// anything seen, which finds the ways that lead away from it.
pub(crate) struct Frontier<X> {
    slots: Vec<Option<Waiting<X>>>,
    free: Vec<u32>,
    queues: [Queue; 2],
    crowds: FxHashMap<Key, u32>,
    turn: usize,
    /// The pixels of distance that each earlier state in a niche weighs, in each queue.
    crowding: [f64; 2],
    unit: f64,
}

impl<X> Frontier<X> {
    pub fn new(length: f64) -> Self {
        Self {
            slots: Vec::new(),
            free: Vec::new(),
            queues: Default::default(),
            crowds: FxHashMap::default(),
            turn: 0,
            crowding: [length, 500.0 * length],
            unit: length / 8.0,
        }
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// `extra` is what each state holds on the heap.
    pub fn bytes(&self, extra: usize) -> usize {
        self.slots.len() * size_of::<Option<Waiting<X>>>()
            + self.len() * extra
            + self.queues.iter().map(|queue| 12 * queue.len()).sum::<usize>()
            + 20 * self.crowds.capacity()
    }

    pub fn push(&mut self, node: Node<X>, niche: Key, guide: &Guide) {
        let crowd = self.crowds.entry(niche).or_default();
        let waiting = Some(Waiting { node, rank: *crowd });
        *crowd += 1;
        let slot = self.free.pop().unwrap_or(self.slots.len() as u32);
        match self.slots.get_mut(slot as usize) {
            Some(empty) => *empty = waiting,
            None => self.slots.push(waiting),
        }
        self.enqueue(slot, guide);
    }

    fn enqueue(&mut self, slot: u32, guide: &Guide) {
        let Some(Waiting { node, rank }) = &self.slots[slot as usize] else { return };
        let distance = guide.distance(node.centre);
        for (queue, crowding) in self.queues.iter_mut().zip(self.crowding) {
            let priority = (distance + f64::from(*rank) * crowding) / self.unit;
            queue.push(Reverse((priority as u32, node.id, slot)));
        }
    }

    pub fn pop(&mut self) -> Option<Node<X>> {
        self.turn ^= 1;
        loop {
            let Reverse((_, id, slot)) = self.queues[self.turn].pop()?;
            if let Some(taken) = self.slots[slot as usize].take_if(|it| it.node.id == id) {
                self.free.push(slot);
                return Some(taken.node);
            }
        }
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
