//! What a level holds that has no role, and so counts in no verdict.

use std::collections::BTreeMap;

use super::{Level, Rule};
use crate::error::counted;

/// The most kinds of objects that the note lists.
const MOST_LISTED: usize = 8;

impl Level {
    /// The game's own objects in all rooms, counted by class or name, the commonest first.
    pub fn ignored_objects(&self) -> Vec<(&str, usize)> {
        let mut counts = BTreeMap::<&str, usize>::new();
        for object in self.all_rooms().flat_map(|(room, _)| room.entities()) {
            let names = [&*object.class, &*object.name, &*object.layer];
            let name = names.into_iter().find(|it| !it.is_empty()).unwrap_or_default();
            *counts.entry(name).or_default() += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|it| std::cmp::Reverse(it.1));
        counts
    }

    /// The layers that have tiles with no role, unless a mapping said so.
    pub fn ignored_layers(&self) -> Vec<&str> {
        let decisions = self.all_rooms().flat_map(|(room, _)| &room.decisions);
        let ignored =
            decisions.filter(|it| it.role.is_none() && it.tiles > 0 && it.rule != Rule::Mapping);
        let mut layers: Vec<_> = ignored.map(|it| it.layer.as_str()).collect();
        layers.sort_unstable();
        layers.dedup();
        layers
    }

    /// One line that tells the user of both, if there are any.
    #[doc(hidden)]
    pub fn ignored_note(&self) -> Option<String> {
        let (objects, layers) = (self.ignored_objects(), self.ignored_layers());
        let listed = objects.iter().take(MOST_LISTED);
        let listed = listed.map(|(name, count)| format!("{count} × {:?}", format!("{name:.40}")));
        let more = (objects.len() > MOST_LISTED)
            .then(|| counted(objects.len() - MOST_LISTED, "other kind"));
        let art = (!layers.is_empty())
            .then(|| format!("tiles taken for art in {}", counted(layers.len(), "layer")));
        let ignored: Vec<_> = listed.chain(more).chain(art).collect();
        (!ignored.is_empty()).then(|| format!("Ignored: {}.", ignored.join(", ")))
    }
}
