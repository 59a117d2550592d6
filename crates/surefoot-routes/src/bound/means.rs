//! The keys and signals that a character may get hold of.

use surefoot::{Handle, Mechanism, Rect, Role, Tag, World};

use crate::chart::Chart;
use crate::{Item, Stage};

pub(super) struct Means {
    /// What has yet to be touched: where, what it gives, and whether it needs others with it.
    sources: Vec<(Rect, Item, bool)>,
    keys: Vec<Tag>,
    signals: Vec<Tag>,
}

impl Means {
    pub fn new<X: Copy>(stage: &Stage<X>, chart: &Chart) -> Self {
        let world = &stage.world;
        let has_crates = world.objects().any(|it| it.1.role == Role::Crate);
        let mut means = Self {
            sources: Vec::new(),
            keys: world.all_keys().map(|it| it.0).collect(),
            signals: world.signals().filter(|it| it.1).map(|it| it.0).collect(),
        };
        for (handle, object) in world.objects() {
            let Some(mechanism) = object.mechanism.as_deref() else { continue };
            let area = chart
                .touching_object(world, handle, object)
                .grown(chart.figure.wall_reach.length());
            let key = mechanism.gives_key.map(|name| Item::key(world, name, handle));
            let items = mechanism.sends.iter().map(|&name| Item::Signal(name)).chain(key);
            for item in items.filter(|item| !stage.withheld.contains(item)) {
                match item {
                    // A crate can go where the character cannot.
                    Item::Signal(name) if has_crates && mechanism.sends_for.is_some() => {
                        means.signals.push(name)
                    }
                    Item::Signal(_)
                        if mechanism.sends_together
                            && (world.is_sending(handle) || !stage.may_have(handle)) => {}
                    _ => means.sources.push((area, item, mechanism.sends_together)),
                }
            }
        }
        means
    }

    pub fn gather(&mut self, is_reached: impl Fn(Rect) -> bool) {
        let touched: Vec<_> = self.sources.extract_if(.., |it| is_reached(it.0)).collect();
        for (_, item, is_one_of_many) in touched {
            let is_complete = || !self.sources.iter().any(|other| other.2 && other.1 == item);
            match item {
                Item::Key { name, .. } => self.keys.push(name),
                Item::Signal(name) if !is_one_of_many || is_complete() => self.signals.push(name),
                _ => {}
            }
        }
        for names in [&mut self.keys, &mut self.signals] {
            names.sort_unstable();
            names.dedup();
        }
    }

    fn has_all(&self, signals: &[Tag]) -> bool {
        signals.iter().all(|name| self.signals.binary_search(name).is_ok())
    }

    /// Whether they can make an object appear.
    pub fn bring(&self, world: &World, object: Handle) -> bool {
        let mechanism = world.object(object).and_then(|it| it.mechanism.as_deref());
        world.is_enabled(object) || mechanism.is_none_or(|it| self.has_all(&it.when))
    }

    pub fn open(&self, world: &World, gate: Handle) -> bool {
        let are_on = |all: &[Tag]| !all.is_empty() && self.has_all(all);
        let opens = |it: &Mechanism| {
            it.needs_key.is_some_and(|name| self.keys.binary_search(&name).is_ok())
                || are_on(&it.unless)
                || are_on(&it.move_when)
        };
        world.object(gate).and_then(|it| it.mechanism.as_deref()).is_none_or(opens)
    }
}
