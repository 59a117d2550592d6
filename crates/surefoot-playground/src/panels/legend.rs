//! The legends of a level's rooms as one, since one mapping serves them all.

use std::collections::HashMap;

use surefoot::{Rect, Vec2};
use surefoot_files::level::{Level, Role};

/// A layer, or a kind of thing in one.
pub struct Entry {
    pub label: String,
    /// What picks it in a mapping.
    pub name: String,
    pub is_mapped: bool,
    /// `None` for a layer whose things differ, and `Some(None)` for what is ignored.
    pub role: Option<Option<Role>>,
    pub reason: String,
    pub count: usize,
    /// In the world. A layer's are those of its kinds.
    pub areas: Vec<Rect>,
}

pub struct Layer {
    pub whole: Entry,
    pub kinds: Vec<Entry>,
}

/// From front to back, as editors list them.
pub fn of(level: &Level) -> Vec<Layer> {
    let (mut layers, mut places) = (Vec::<Layer>::new(), HashMap::new());
    for (room, offset) in level.all_rooms() {
        for own in room.legend.iter().rev() {
            let index = layers.iter().position(|it| it.whole.label == own.label);
            let index = index.unwrap_or_else(|| {
                layers.push(Layer {
                    whole: Entry::new(&own.label, &own.name, own.is_mapped),
                    kinds: Vec::new(),
                });
                layers.len() - 1
            });
            let Layer { whole, kinds } = &mut layers[index];
            for kind in &own.kinds {
                let at = *places
                    .entry((index, &kind.label, &kind.name, kind.role))
                    .or_insert(kinds.len());
                if at == kinds.len() {
                    kinds.push(Entry::new(&kind.label, &kind.name, kind.is_mapped));
                }
                whole.add(kind.role, &kind.reason, kind.count);
                kinds[at].add(kind.role, &kind.reason, kind.count);
                kinds[at].areas.extend(kind.areas.iter().map(|area| area.moved(offset).to_world()));
            }
        }
    }
    layers
}

impl Entry {
    fn new(label: &str, name: &str, is_mapped: bool) -> Self {
        let (label, name, reason, areas) = (label.into(), name.into(), String::new(), Vec::new());
        Self { label, name, is_mapped, role: None, reason, count: 0, areas }
    }

    fn add(&mut self, role: Option<Role>, reason: &str, count: usize) {
        if self.count == 0 {
            (self.role, self.reason) = (Some(role), reason.to_owned());
        } else if self.role != Some(role) {
            (self.role, self.reason) = (None, "its things differ".to_owned());
        }
        self.count += count;
    }

    pub fn covers(&self, point: Vec2) -> bool {
        self.areas.iter().any(|area| area.grown(2.0).touches(Rect::new(point, point)))
    }
}
