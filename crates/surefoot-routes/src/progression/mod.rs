//! The order in which a level opens up. A search that may take no item runs dry; then it is allowed
//! the nearest item that it came to, and goes on from there.

mod trail;

use serde::Serialize;
use surefoot::{Handle, Script, Vec2};

use self::trail::Trail;
use crate::explorer::Rationing;
use crate::sweep::{Sweep, Until};
use crate::{Area, Item, Options, Seek, Stage, Verdict};

/// Past this many, the rest of the items are left out.
const MOST_STEPS: usize = 60;

/// One item, and what can be reached with it and all before it that could not be reached without.
///
/// ```
#[doc = scene!()]
/// let review = Audit::new(&stage, Options::default(), Questions::default().with_progression()).run();
/// let start = &review.progression.unwrap().steps[0];
/// assert!(start.item.is_none() && start.targets.len() == 1);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// There is none at the start. Of several that come together, such as a key and its signal, it is the first.
    pub item: Option<Item>,
    /// Where the feet are when it is taken.
    pub place: Vec2,
    /// Input that takes it.
    pub route: Script,
    /// Where else the middle of the body can go.
    pub area: Area,
    /// The goals, checkpoints and collectibles that it brings within reach.
    pub targets: Vec<Handle>,
    /// The items that it brings within reach.
    pub items: Vec<Item>,
    /// Whether the level can be finished without taking it, if it can be finished at all.
    pub without: Option<Verdict>,
    /// Input that does so.
    pub skipping_route: Option<Script>,
}

impl Step {
    /// Whether the level can be finished without an item that seems meant to be needed: an
    /// ability, or a key or a switch that leads to nothing new.
    pub fn is_sequence_break(&self) -> bool {
        let opens_nothing = self.targets.is_empty() && self.items.is_empty();
        self.without == Some(Verdict::Reachable)
            && (opens_nothing || matches!(self.item, Some(Item::Abilities(_))))
    }
}

/// How a level opens up, item by item.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progression {
    /// The start, and then each item. Of those in reach, the one with the shortest route is next.
    pub steps: Vec<Step>,
    /// Whether every step was worked out within the limits.
    pub complete: bool,
}

pub(crate) struct ProgressionSearch<X: 'static> {
    sweep: Sweep<X>,
    trails: Vec<Trail<X>>,
    pub progression: Progression,
    /// The item of the step that is being worked out, with its place and route.
    taking: (Option<Item>, Vec2, Script),
}

impl<X: Copy + Serialize> ProgressionSearch<X> {
    /// `routes` are those that are known, each with its target.
    pub fn new(stage: &Stage<X>, options: Options, routes: Vec<(Handle, Script)>) -> Self {
        let options =
            Options { seek: Seek::Everything, whole_area: true, focus: Vec::new(), ..options };
        let mut sweep = Sweep::new(stage.clone(), options, Until::Dry, |_| true);
        let (allowed, parked, known) = Default::default();
        sweep.explorer.rationing = Some(Rationing { allowed, parked, known });
        let taking = (None, stage.start.hero.position(), Script::default());
        let trails = routes.into_iter().map(|it| Trail::new(&sweep.explorer, it)).collect();
        Self { sweep, trails, progression: Progression::default(), taking }
    }

    pub fn ticks(&self) -> u64 {
        self.sweep.explorer.ticks
    }

    /// Gives whether it has ended.
    pub fn advance(&mut self, ticks: u64) -> bool {
        if !self.sweep.advance(ticks) {
            return false;
        }
        let (has_budget, explorer) = (self.sweep.has_budget(), &mut self.sweep.explorer);
        if let Some(trail) = self.trails.iter_mut().find(|it| has_budget && it.can_go_on(explorer))
        {
            trail.follow(explorer);
            return false;
        }
        // What the shading or a trail came to may lead the search on.
        if self.sweep.has_more_to_seek() {
            self.sweep.resume();
            return false;
        }
        self.close_step();
        let next = (self.sweep.has_run_dry && has_budget).then(|| self.allow_next());
        self.progression.complete = next == Some(false);
        next != Some(true) || self.progression.steps.len() >= MOST_STEPS
    }

    fn close_step(&mut self) {
        let (explorer, steps) = (&self.sweep.explorer, &mut self.progression.steps);
        let mut area = explorer.area.clone();
        steps.iter().for_each(|earlier| area.remove_all(&earlier.area));
        let reached = explorer.targets.all.iter().filter(|it| it.target.route.is_some());
        let known: rustc_hash::FxHashSet<_> = steps.iter().flat_map(|it| &it.targets).collect();
        let targets = reached.map(|it| it.target.object).filter(|it| !known.contains(it)).collect();
        let mut items = Vec::new();
        for item in explorer.rationing.iter().flat_map(Rationing::in_reach) {
            if !items.contains(item) && !steps.iter().any(|earlier| earlier.items.contains(item)) {
                items.push(*item);
            }
        }
        let (item, place, route) = std::mem::take(&mut self.taking);
        steps.push(Step {
            item,
            place,
            route,
            area,
            targets,
            items,
            without: None,
            skipping_route: None,
        });
    }

    /// Gives `false` if no item is in reach.
    fn allow_next(&mut self) -> bool {
        let explorer = &mut self.sweep.explorer;
        let Some(Rationing { allowed, parked, .. }) = &mut explorer.rationing else { return false };
        let Some((items, anchor)) = parked.iter().min_by_key(|it| it.1.tick) else { return false };
        let item = items.iter().copied().find(|it| !allowed.contains(it));
        self.taking = (item, anchor.moment.hero.position(), explorer.tree.script_to(anchor.id));
        allowed.extend(items);
        let freed = parked.extract_if(.., |it| it.0.iter().all(|item| allowed.contains(item)));
        explorer.anchors.extend(freed.map(|it| it.1));
        self.sweep.resume();
        true
    }
}
