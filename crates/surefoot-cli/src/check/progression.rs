//! A level's progression, in the words that the text, the JSON and the picture share.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use surefoot::{Role, Script};
use surefoot_routes::{Item, Step, Verdict};

use super::analysis::Checked;
use super::{json::point, wording};
use crate::output::counted;

pub struct Chapter<'a> {
    pub step: &'a Step,
    /// As in `key "gold"`.
    pub title: String,
    /// The named places that are first entered.
    pub places: Vec<&'a str>,
    /// The goals, checkpoints and collectibles that are first reached.
    counts: [usize; 3],
    items: Vec<String>,
}

pub fn chapters<'a>(level: &'a Checked) -> Vec<Chapter<'a>> {
    let (world, mut unvisited) = (&level.scene.world, level.scene.level.places());
    // Poking the head round a door is not entering.
    let margin = level.scene.controller.tuning().body.stand.y;
    let title = |item: &Item| {
        let name = switch_name(level, item).map(|name| format!(" ({})", wording::shortened(name)));
        item.title(world) + &name.unwrap_or_default()
    };
    let chapter = |step: &'a Step| {
        let entered = unvisited.extract_if(.., |(_, area)| {
            step.area.meets(area.to_world().grown(-margin.min(area.width.min(area.height) / 4.0)))
        });
        let roles = || step.targets.iter().filter_map(|&it| Some(world.object(it)?.role));
        let count = |wanted| roles().filter(|&role| role == wanted).count();
        Chapter {
            step,
            title: step.item.as_ref().map_or("at the start".to_owned(), title),
            places: entered.map(|place| place.0).collect(),
            counts: [Role::Goal, Role::Checkpoint, Role::Collectible].map(count),
            items: step.items.iter().map(|item| item.title(world)).collect(),
        }
    };
    level.review.progression.iter().flat_map(|it| &it.steps).map(chapter).collect()
}

/// What the designer called the one thing that sends a signal.
fn switch_name<'a>(level: &'a Checked, item: &Item) -> Option<&'a str> {
    let Item::Signal(signal) = item else { return None };
    let objects = level.scene.world.objects();
    let senders =
        objects.filter(|it| it.1.mechanism.as_ref().is_some_and(|it| it.sends.contains(signal)));
    let names: BTreeSet<_> = senders.map(|it| wording::name(level, it.0, "zone")).collect();
    names.first().copied().filter(|_| names.len() == 1)?
}

impl Chapter<'_> {
    /// As in `Hall, 2 collectibles, key "gold"`.
    pub fn opens(&self) -> String {
        let [goals, checkpoints, collectibles] = self.counts;
        let places = self.places.iter().map(|name| wording::shortened(name));
        let lesser = [(checkpoints, "checkpoint"), (collectibles, "collectible")];
        let lesser =
            lesser.into_iter().filter(|it| it.0 > 0).map(|(count, noun)| counted(count, noun));
        let all: Vec<_> = places
            .chain(lesser)
            .chain(self.items.clone())
            .chain((goals > 0).then(|| "THE GOAL".to_owned()))
            .collect();
        if all.is_empty() { "nothing new".to_owned() } else { all.join(", ") }
    }

    /// Whether the level can be finished without it.
    pub fn standing(&self) -> Option<&'static str> {
        Some(match self.step.without? {
            Verdict::Reachable if self.step.is_sequence_break() => match self.step.item {
                Some(Item::Signal(_)) => "not needed: a shortcut, or a sequence break",
                _ => "sequence break: the goal can be reached without it",
            },
            Verdict::Reachable => "optional",
            Verdict::OutOfBudget => "undecided whether it is needed",
            Verdict::NotFound | Verdict::Depends => "needed",
        })
    }

    pub fn json(&self) -> Value {
        let step = self.step;
        let kind = step.item.map(|item| match item {
            Item::Abilities(_) => "ability",
            Item::Key { .. } => "key",
            _ => "switch",
        });
        let [goals, checkpoints, collectibles] = self.counts;
        json!({
            "item": step.item.map(|_| &self.title),
            "kind": kind,
            "place": point(step.place),
            "script": step.route.to_string(),
            "opens": { "places": self.places, "items": self.items, "goals": goals, "checkpoints": checkpoints, "collectibles": collectibles },
            "without": step.without.map(Verdict::name),
            "sequence_break": step.is_sequence_break(),
            "script_without": step.skipping_route.as_ref().map(Script::to_string),
        })
    }
}

pub fn lines(level: &Checked) -> Vec<String> {
    let Some(progression) = &level.review.progression else { return Vec::new() };
    let mut lines = vec!["Progression, with what each step adds to those before it:".to_owned()];
    for (number, chapter) in chapters(level).iter().enumerate() {
        let at = chapter.step.item.map(|_| format!(" at {}", wording::place(chapter.step.place)));
        let standing = chapter.standing().map(|it| format!(" [{it}]"));
        lines.push(format!(
            "  {number}. {}{}{}",
            chapter.title,
            at.unwrap_or_default(),
            standing.unwrap_or_default()
        ));
        lines.push(format!("     opens {}", chapter.opens()));
        let skip =
            chapter.step.skipping_route.as_ref().filter(|_| chapter.step.is_sequence_break());
        lines.extend(skip.map(|route| format!("     without it: {route}")));
    }
    lines.extend(
        (!progression.complete)
            .then(|| "  The search reached a limit, so there may be more.".to_owned()),
    );
    lines
}
