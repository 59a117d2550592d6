//! What a search looks for, and how near it has come to each.

use rustc_hash::FxHashMap;
use surefoot::{Body, Handle, Rect, Role, Vec2};

use crate::chart::Chart;
use crate::layout::{bounds_now, gap_squared};
use crate::tree::Route;
use crate::{Options, Reason, Seek, Stage, Target, Verdict};

/// Near misses of this many targets are noted on every tick, and of the rest in turn.
const CLOSELY_WATCHED: usize = 3;

/// A target, and what is known of it.
pub(crate) struct Sought {
    pub target: Target,
    /// Where on the chart a body touches it.
    pub area: Rect,
    /// As [`Route::obstacles`].
    pub obstacles: Vec<(usize, Vec2)>,
    pub proof: Option<Reason>,
    /// It is a goal that matters only until any goal is reached.
    pub is_spare: bool,
}

pub(crate) struct Targets {
    /// The goals come first, and then the checkpoints.
    pub all: Vec<Sought>,
    /// Those with no route, of which the first `open` are not ruled out.
    missing: Vec<usize>,
    open: usize,
    places: FxHashMap<Handle, usize>,
    pub has_reached_a_goal: bool,
    turn: usize,
}

impl Targets {
    pub fn new<X: Copy>(
        stage: &Stage<X>,
        chart: &Chart,
        options: &Options,
        is_wanted: impl Fn(Handle) -> bool,
    ) -> Self {
        let (world, hero) = (&stage.world, &stage.start.hero);
        let body = stage.controller.body(hero).bounds();
        let mut all = Vec::new();
        for (handle, object) in world.objects().filter(|it| stage.may_have(it.0) && is_wanted(it.0))
        {
            let bounds = bounds_now(world, handle, object);
            let is_lesser =
                matches!(object.role, Role::Checkpoint | Role::Collectible | Role::Pickup(_));
            let is_in_focus =
                || options.focus.is_empty() || options.focus.iter().any(|it| it.touches(bounds));
            let counts = options.seek == Seek::Everything
                && (is_lesser || object.role == Role::Goal)
                && is_in_focus();
            if !counts && object.role != Role::Goal {
                continue;
            }
            let target = Target {
                object: handle,
                role: object.role,
                bounds,
                verdict: Verdict::OutOfBudget,
                route: None,
                closest: hero.position(),
                gap: gap_squared(body, bounds).sqrt(),
                why: None,
                depends_on: Vec::new(),
            };
            let area = chart.touching_object(world, handle, object);
            all.push(Sought {
                target,
                area,
                obstacles: Vec::new(),
                proof: None,
                is_spare: !counts,
            });
        }
        all.sort_by_key(|it| (it.target.role != Role::Goal, it.target.role != Role::Checkpoint));
        Self {
            places: all.iter().enumerate().map(|(at, it)| (it.target.object, at)).collect(),
            missing: (0..all.len()).collect(),
            open: all.len(),
            all,
            has_reached_a_goal: false,
            turn: 0,
        }
    }

    /// Those that have no route and may yet get one.
    pub fn open(&self) -> impl ExactSizeIterator<Item = &Sought> + Clone {
        self.missing[..self.open].iter().map(|&index| &self.all[index])
    }

    /// The numbers of those that are ruled out.
    pub fn ruled_out(&self) -> &[usize] {
        &self.missing[self.open..]
    }

    /// Where to head: for the goals until one is reached, and then for all that is open.
    pub fn aims(&self) -> impl Iterator<Item = Rect> {
        let is_goal = |it: &Sought| it.target.role == Role::Goal;
        let goals_only = !self.has_reached_a_goal && self.open().next().is_some_and(is_goal);
        self.open().filter(move |it| !goals_only || is_goal(it)).map(|it| it.area)
    }

    #[inline]
    pub fn find(&self, zone: Handle) -> Option<(usize, &Target)> {
        self.places.get(&zone).map(|&index| (index, &self.all[index].target))
    }

    pub fn rule_out(&mut self, proof: impl Fn(Rect) -> Option<Reason>) {
        self.missing.iter().for_each(|&index| self.all[index].proof = proof(self.all[index].area));
        self.sort();
    }

    pub fn claim(&mut self, index: usize, route: Route, feet: Vec2) {
        let Sought { target, obstacles, .. } = &mut self.all[index];
        (target.verdict, target.route, *obstacles) =
            (Verdict::Reachable, Some(route.script), route.obstacles);
        (target.closest, target.gap) = (feet, 0.0);
        self.has_reached_a_goal |= target.role == Role::Goal;
        self.sort();
    }

    fn sort(&mut self) {
        let is_settled =
            |it: &Sought| it.target.route.is_some() || it.is_spare && self.has_reached_a_goal;
        self.missing.retain(|&index| !is_settled(&self.all[index]));
        self.missing.sort_by_key(|&index| self.all[index].proof.is_some());
        self.open = self.missing.partition_point(|&index| self.all[index].proof.is_none());
    }

    /// Notes how near a body is to the missing targets, and above all to the one that is `watched`.
    #[inline]
    pub fn note_near_misses(&mut self, feet: Vec2, body: Body, watched: Option<usize>) {
        self.turn = if self.turn + 1 < self.missing.len() { self.turn + 1 } else { 0 };
        let (bounds, first) = (body.bounds(), self.missing.iter().take(CLOSELY_WATCHED));
        for &index in first.chain(self.missing.get(self.turn)).chain(&watched) {
            let target = &mut self.all[index].target;
            let gap = gap_squared(bounds, target.bounds);
            if gap < target.gap * target.gap {
                (target.closest, target.gap) = (feet, gap.sqrt());
            }
        }
    }
}
