//! The edge of what has been reached. An opening is a missing target, a key or a switch that has not
//! been touched, or a floor or a wall that has not been reached and may lead to one of those. A
//! flight that can get to no opening only lands on ground that is known or useless, so it is dropped.

mod field;
mod marks;

use rustc_hash::{FxHashMap, FxHashSet};
use surefoot::{Character, Handle, Mechanism, Rect, Role};

use self::field::{Field, Flight};
use self::marks::{HOLDS, Mark, Reached, block_of};
use crate::Stage;
use crate::bound::{Bound, Glide, widest_envelope};
use crate::chart::{Cell, Chart};
use crate::progress::{Ledger, ProgressId};

/// The most fields that are kept at once.
const MOST_FIELDS: usize = 6;

/// What is known for one progress.
#[derive(Default)]
struct Ground {
    marks: FxHashSet<Mark>,
    field: Field,
    /// The count of changes that the field knows of.
    made_at: u64,
    /// The ticks that states with this progress have taken since then.
    ticks: u64,
    used_at: u64,
}

pub(crate) struct Openings {
    by_progress: FxHashMap<ProgressId, Ground>,
    /// What changes the level or the character, with where it is touched. Sorted.
    triggers: Vec<(Handle, Rect)>,
    /// There is none if no limit to a flight is known.
    glide: Option<Glide>,
    /// The speed that steering gives.
    pace: f64,
    /// If every floor and wall is worth getting to, whatever it leads to: those that were, with any
    /// progress. Only the first time is a gain then, or each lever would double the work.
    everywhere: Option<FxHashSet<Mark>>,
    /// What a field costs to make, in ticks.
    cost: u64,
    /// Counts the marks and the other changes that outdate a field.
    pub changes: u64,
    /// Counts those that came at an opening.
    pub gains: u64,
    latest: (ProgressId, usize, bool),
}

impl Openings {
    pub fn new<X: Copy>(stage: &Stage<X>, chart: &Chart, bound: &Bound) -> Self {
        let glide = Glide::new(widest_envelope(stage));
        let acts = |it: &Mechanism| !it.sends.is_empty() || it.gives_key.is_some();
        let triggers = stage.world.objects().filter(|(handle, it)| {
            let changes = matches!(it.role, Role::Crate | Role::LayerSwitch { .. })
                || matches!(it.role, Role::Pickup(granted) if !stage.own.contains(granted));
            (changes || it.mechanism.as_deref().is_some_and(acts)) && stage.may_have(*handle)
        });
        let is_known =
            chart.is_upright && glide.envelope.rise.is_finite() && stage.rules.is_empty();
        let mut triggers: Vec<_> =
            triggers.map(|it| (it.0, chart.touching_object(&stage.world, it.0, it.1))).collect();
        triggers.sort_by_key(|trigger| trigger.0);
        Self {
            by_progress: FxHashMap::default(),
            triggers,
            glide: is_known.then_some(glide),
            pace: stage.controller.situation(&stage.start.hero).top_speed().max(1.0),
            everywhere: None,
            cost: bound.flood_cost,
            changes: 0,
            gains: 0,
            latest: (0, usize::MAX, false),
        }
    }

    pub fn seek_everywhere(&mut self) {
        self.everywhere = Some(FxHashSet::default());
    }

    /// For a search in which any flight may end somewhere that counts.
    pub fn keep_every_flight(&mut self) {
        self.glide = None;
    }

    /// Notes that the targets, or the bound, are not what they were.
    pub fn note_a_change(&mut self) {
        (self.changes, self.gains) = (self.changes + 1, self.gains + 1);
    }

    /// Notes where a tick of the stage has left the character.
    #[inline]
    pub fn note<X>(
        &mut self,
        (stage, chart): (&Stage<X>, &Chart),
        progress: ProgressId,
        cell: usize,
        stands: bool,
    ) {
        let holds = chart.cells[cell].intersects(HOLDS);
        let mark = |this: &mut Self, mark| {
            let ground = this.by_progress.entry(progress).or_default();
            if ground.marks.insert(mark) {
                this.changes += 1;
                let is_first = this.everywhere.as_mut().map(|all| all.insert(mark));
                this.gains += u64::from(is_first.unwrap_or(ground.field.is_near(chart, cell)));
            }
        };
        if (stands || holds)
            && std::mem::replace(&mut self.latest, (progress, cell, stands)) != self.latest
        {
            let block = block_of(chart, cell);
            stands.then(|| mark(self, Mark::Floor(block)));
            holds.then(|| mark(self, Mark::Hold(block)));
        }
        for object in stage.report.zones().chain(stage.report.contacts().iter().map(|it| it.object))
        {
            if self.triggers.binary_search_by_key(&object, |it| it.0).is_ok() {
                mark(self, Mark::Zone(object));
            }
        }
    }

    /// The height that a flight needs from a cell to get to an opening, as far as is known.
    #[inline]
    pub fn need(&self, chart: &Chart, progress: ProgressId, cell: usize) -> Option<f64> {
        self.by_progress.get(&progress)?.field.need(chart, cell)
    }

    /// Whether a cell is close to an opening, as far as is known.
    pub fn is_near(&self, chart: &Chart, progress: ProgressId, cell: usize) -> bool {
        self.by_progress.get(&progress).is_none_or(|it| it.field.is_near(chart, cell))
    }

    /// The height that a character has in hand, with its time in the air counted as height too.
    pub fn potential<X: Copy>(
        &self,
        stage: &Stage<X>,
        chart: &Chart,
        hero: &Character<X>,
        cell: usize,
    ) -> f64 {
        let Some(glide) = self.glide else { return f64::INFINITY };
        let (envelope, at) = (stage.controller.envelope(hero), stage.controller.situation(hero));
        let (velocity, memory) = (hero.velocity(), hero.memory());
        let hold = f64::from(memory.jump_hold) / f64::from(stage.controller.tick_rate());
        let mut height = at.rise_from(velocity.dot(chart.up), hold);
        if hero.is_grounded() || memory.coyote > 0 || chart.cells[cell].contains(Cell::HOLD) {
            height += envelope.takeoff;
        }
        // What is left of its stamina can take it far up a wall.
        let by_wall = envelope.wall_takeoff.filter(|_| chart.cells[cell].contains(Cell::WALL));
        let haste = (velocity.dot(chart.up.right()).abs() - self.pace).max(0.0) / self.pace;
        Glide { envelope, ..glide }.ceiling(height) * (1.0 + haste / 2.0)
            + by_wall.unwrap_or(0.0)
            + chart.grid.cell
    }

    /// Counts `ticks` of work with this progress, and makes its field anew once that has paid for it.
    pub fn refresh(
        &mut self,
        (chart, bound, ledger): (&Chart, &Bound, &mut Ledger),
        (progress, ticks, now): (ProgressId, u64, u64),
        targets: impl Iterator<Item = Rect>,
    ) {
        let Some(glide) = self.glide else { return };
        let ground = self.by_progress.entry(progress).or_default();
        (ground.ticks, ground.used_at) = (ground.ticks + ticks, now);
        if ground.ticks < self.cost || ground.made_at == self.changes && ground.field.is_made() {
            return;
        }
        let as_far = self.by_progress.iter().filter(|it| ledger.covers(*it.0, progress));
        let reached =
            Reached::new(chart, as_far.flat_map(|it| &it.1.marks).copied(), glide.envelope.takeoff);
        let (potential, slope) =
            (glide.ceiling(glide.envelope.takeoff) + chart.grid.cell, glide.fall_speed / self.pace);
        let walls = if glide.envelope.wall_takeoff.is_some() { Cell::WALL } else { Cell::empty() };
        let supports = Cell::FLOOR | Cell::HOLD | walls;
        let flight = Flight {
            potential,
            slope,
            slope_over_ground: slope.max(potential / self.pace),
            near: chart.figure.most.size().y * 0.75,
            supports,
        };

        let is_left =
            |it: &&(Handle, Rect)| !reached.has_touched(it.0) && !ledger.has_spent(progress, it.0);
        let areas = self.triggers.iter().filter(is_left).map(|it| it.1).chain(targets);
        let others = (0..chart.grid.len()).take_while(|_| self.everywhere.is_some());
        let others = others.filter(|&cell| {
            bound.within_reach[cell] && reached.lacks(chart, cell).intersects(supports)
        });
        let seeds = areas.flat_map(|area| chart.grid.cells_in(area)).chain(others);
        let field = Field::new((chart, bound), (flight, &reached), seeds);

        let made: Vec<_> = self.by_progress.values_mut().filter(|it| it.field.is_made()).collect();
        if made.len() >= MOST_FIELDS {
            made.into_iter()
                .min_by_key(|it| it.used_at)
                .into_iter()
                .for_each(|it| it.field = Field::default());
        }
        let ground = self.by_progress.entry(progress).or_default();
        (ground.field, ground.made_at, ground.ticks) = (field, self.changes, 0);
    }

    pub fn bytes(&self) -> usize {
        200 * self.by_progress.len() + 20 * self.changes as usize
    }
}
