//! A level's progression, in words.

use std::collections::BTreeSet;

use surefoot::{Handle, Rect, Role, Tuning, World};

use super::Review;
use crate::{Item, Step, Verdict};

/// A [`Step`] of the progression, with names for what it opens.
///
/// ```
#[doc = scene!()]
/// let review = Audit::new(&stage, Options::default(), Questions::default().with_progression()).run();
/// let chapters = review.chapters(&world, controller.tuning(), [], |_| None);
/// assert_eq!((&*chapters[0].title, &*chapters[0].opens()), ("at the start", "THE GOAL"));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chapter<'a> {
    /// The step.
    pub step: &'a Step,
    /// As in `key "gold"`.
    pub title: String,
    /// The named places that are first entered.
    pub places: Vec<&'a str>,
    /// How many goals, checkpoints and collectibles are first reached.
    pub counts: [usize; 3],
    /// The titles of the items that it brings within reach.
    pub items: Vec<String>,
}

impl Review {
    /// One for each step of the progression. `places` are the named parts of the level, and
    /// `name_of` gives what the designer called a switch.
    pub fn chapters<'a>(
        &'a self,
        world: &World,
        tuning: &Tuning,
        places: impl IntoIterator<Item = (&'a str, Rect)>,
        name_of: impl Fn(Handle) -> Option<&'a str>,
    ) -> Vec<Chapter<'a>> {
        let mut unvisited = Vec::from_iter(places);
        let title = |item: &Item| {
            let name = switch_name(world, item, &name_of).map(|name| format!(" ({name:.40})"));
            item.title(world) + &name.unwrap_or_default()
        };
        let chapter = |step: &'a Step| {
            let entered = unvisited.extract_if(.., |(_, area)| {
                // Poking the head round a door is not entering.
                let margin = tuning.body.stand.y.min(area.size().x.min(area.size().y) / 4.0);
                step.area.meets(area.grown(-margin))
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
        self.progression.iter().flat_map(|it| &it.steps).map(chapter).collect()
    }
}

/// The name of the one thing that sends a signal.
fn switch_name<'a>(
    world: &World,
    item: &Item,
    name_of: impl Fn(Handle) -> Option<&'a str>,
) -> Option<&'a str> {
    let Item::Signal(signal) = item else { return None };
    let objects = world.objects();
    let senders =
        objects.filter(|it| it.1.mechanism.as_ref().is_some_and(|it| it.sends.contains(signal)));
    let names: BTreeSet<_> = senders.map(|it| name_of(it.0)).collect();
    names.first().copied().filter(|_| names.len() == 1)?
}

impl Chapter<'_> {
    /// As in `Hall, 2 collectibles, key "gold"`.
    pub fn opens(&self) -> String {
        let [goals, checkpoints, collectibles] = self.counts;
        let places = self.places.iter().map(|name| format!("{name:.40}"));
        let lesser = [(checkpoints, "checkpoint"), (collectibles, "collectible")];
        let lesser = lesser.into_iter().filter_map(|(count, noun)| match count {
            0 => None,
            1 => Some(format!("1 {noun}")),
            _ => Some(format!("{count} {noun}s")),
        });
        let all: Vec<_> = places
            .chain(lesser)
            .chain(self.items.clone())
            .chain((goals > 0).then(|| "THE GOAL".to_owned()))
            .collect();
        if all.is_empty() { "nothing new".to_owned() } else { all.join(", ") }
    }

    /// Whether the level can be finished without it, in a few words.
    #[doc(hidden)]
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
}
