//! What the passes of one search share: the stage, its charts, and all that has been reached.

use rustc_hash::FxHashSet;
use surefoot::{Character, Handle, Object, Role, Vec2};

use crate::bound::Bound;
use crate::chart::{CELL_BYTES, Cell, Chart};
use crate::choices::Touching;
use crate::grain::with_crates;
use crate::guide::Guide;
use crate::key::Key;
use crate::layout::{Layout, everywhere};
use crate::openings::Openings;
use crate::progress::{Ledger, ProgressId};
use crate::stage::Moment;
use crate::targets::Targets;
use crate::tree::{Link, Tree};
use crate::{Area, Item, Options, Stage};

/// About what a state holds on the heap once it has moved a crate or set off a mechanism.
const HEAP_BYTES: usize = 500;

/// A state that every pass goes on from, so that a finer one need not start again: one that
/// stands or holds on in a new place, or has just been launched.
#[derive(Clone)]
pub(crate) struct Anchor<X> {
    pub id: u32,
    pub moment: Moment<X>,
    pub tick: u64,
    pub touching: Touching,
    /// The number of the pass that has it already.
    pub origin: Option<usize>,
}

/// Keeps a search from taking items until each is allowed.
pub(crate) struct Rationing<X> {
    pub allowed: Vec<Item>,
    /// The states that have just taken what is not allowed, with all that they took.
    pub parked: Vec<(Vec<Item>, Anchor<X>)>,
    /// One is kept for each item, progress and place of the crates: a plate may need a crate on it.
    pub known: FxHashSet<(Item, Key)>,
}

pub(crate) struct Explorer<X: 'static> {
    pub stage: Stage<X>,
    pub layout: Layout,
    pub chart: Chart,
    pub bound: Bound,
    pub guide: Guide,
    pub openings: Openings,
    pub ledger: Ledger,
    pub tree: Tree<X>,
    pub targets: Targets,
    /// The target whose near misses matter most.
    pub watched: Option<usize>,
    pub area: Area,
    pub area_cells: u64,
    /// For each cell of the chart, the highest that the body has been in it.
    pub highest: Vec<f32>,
    pub anchors: Vec<Anchor<X>>,
    anchored: FxHashSet<Key>,
    pub rationing: Option<Rationing<X>>,
    pub ticks: u64,
    /// Whether any input has led to something fatal.
    pub has_died: bool,
}

impl<X> Rationing<X> {
    /// The first item that each parked state waits for.
    pub fn in_reach(&self) -> impl Iterator<Item = &Item> {
        self.parked.iter().filter_map(|it| it.0.iter().find(|item| !self.allowed.contains(item)))
    }

    pub fn allows(&self, items: &[Item]) -> bool {
        items.iter().all(|item| self.allowed.contains(item))
    }
}

impl<X: Copy> Explorer<X> {
    pub fn new(mut stage: Stage<X>, options: &Options, is_wanted: impl Fn(Handle) -> bool) -> Self {
        stage.rewind();
        let layout = Layout::new(&stage, options);
        let chart = Chart::new(&stage, &layout, options.max_bytes);
        let bound = Bound::new(&stage, &chart);
        let start = Anchor {
            id: 0,
            moment: stage.start.clone(),
            tick: stage.world.tick(),
            touching: Touching::UNKNOWN,
            origin: None,
        };
        let mut explorer = Self {
            guide: Guide::new(&stage, &chart, &bound),
            openings: Openings::new(&stage, &chart, &bound),
            ledger: Ledger::new(&stage),
            tree: Tree::new(&stage),
            targets: Targets::new(&stage, &chart, options, is_wanted),
            watched: None,
            area: Area::new(layout.grid),
            area_cells: 0,
            highest: vec![f32::NEG_INFINITY; chart.grid.len()],
            anchors: vec![start],
            anchored: FxHashSet::default(),
            rationing: None,
            ticks: 0,
            has_died: false,
            stage,
            layout,
            chart,
            bound,
        };
        let Self { chart, bound, targets, .. } = &explorer;
        if targets.open().any(|it| !chart.grid.cells_in(it.area).any(|cell| bound.free[cell])) {
            explorer.tighten();
        }
        explorer.aim();
        explorer
    }

    /// Rules out what can be ruled out.
    pub fn tighten(&mut self) {
        let Self { stage, chart, bound, .. } = self;
        stage.rewind();
        bound.tighten(stage, chart);
        self.targets.rule_out(|area| bound.rules_out(chart, area));
        self.openings.note_a_change();
    }

    /// Whether anything within the bound could hurt or crush the character, or let it fall out.
    pub fn may_die(&self) -> bool {
        let Self { stage, chart, bound, .. } = self;
        let is_met = |area| chart.grid.cells_in(area).any(|cell| bound.free[cell]);
        let is_deadly = |it: &Object| {
            it.hurts
                || matches!(it.role, Role::Hazard | Role::Spikes(_))
                || it.role.is_solid() && it.moves()
        };
        let mut is_hurt = stage
            .world
            .objects()
            .any(|it| is_deadly(it.1) && is_met(chart.touching_object(&stage.world, it.0, it.1)));
        stage.world.visit_placed(everywhere(), |it| {
            is_hurt = is_hurt || it.object.hurts && is_met(chart.touching(it.bounds()))
        });
        let is_outside = |cell: usize| {
            stage
                .world
                .room_at(chart.feet_at(chart.grid.centre_of(cell)) + chart.up * chart.grid.cell)
                .is_none()
        };
        let falls_out = |cell: usize| {
            let below = chart.grid.around(cell)[3];
            below.is_none_or(|below| {
                is_outside(cell)
                    && !bound.free[below]
                    && !chart.cells[cell].intersects(Cell::FLOOR | Cell::STEEP)
            })
        };
        is_hurt
            || !chart.is_sound
            || (0..chart.grid.len()).any(|cell| bound.free[cell] && falls_out(cell))
    }

    pub fn aim(&mut self) {
        self.guide.aim(&self.chart, &self.bound, self.targets.aims());
    }

    /// Notes where a tick has left a character that is alive, and gives its cell of the chart.
    #[inline]
    pub fn visit(&mut self, hero: &Character<X>, progress: ProgressId) -> usize {
        let body = self.stage.controller.body(hero);
        let point = self.chart.point_of(body);
        let cell = self.chart.grid.index(point);
        self.highest[cell] = self.highest[cell].max(point.y as f32);
        self.area_cells += u64::from(self.area.add(body.centre()));
        self.openings.note((&self.stage, &self.chart), progress, cell, hero.is_grounded());
        self.targets.note_near_misses(hero.position(), body, self.watched);
        cell
    }

    /// Whether no anchor of this kind is known yet.
    pub fn is_a_new_anchor(&mut self, kind: Key) -> bool {
        self.anchored.insert(kind)
    }

    /// A crate in a new place counts as something new, so that a long push is not given up.
    pub fn note_crates(&mut self) {
        for &(handle, _) in &self.layout.crates {
            let offset = self.stage.world.pose(handle).map_or(Vec2::ZERO, |pose| pose.offset);
            let is_new = offset != Vec2::ZERO
                && self.anchored.insert(Key::of(handle).and_cell(offset, self.layout.length));
            self.openings.gains += u64::from(is_new);
        }
    }

    /// Sets the state aside if it has just taken an item that is not allowed, and gives whether it did.
    #[inline]
    pub fn parks(&mut self, hero: &Character<X>, link: Link, progress: ProgressId) -> bool {
        let Some(rationing) = &mut self.rationing else { return false };
        let Some(item) = self.stage.gained().find(|it| !rationing.allowed.contains(it)) else {
            return false;
        };
        let kind = with_crates(Key::of(progress), &self.stage, &self.layout, hero.position());
        if rationing.known.insert((item, kind)) {
            let id = self.tree.add(link);
            self.park(id, *hero);
        }
        true
    }

    /// Sets aside a state whose world is the stage's, until what it has just taken is allowed.
    pub fn park(&mut self, id: u32, hero: Character<X>) {
        let parked = (self.stage.gained().collect(), self.anchor(id, hero));
        if let Some(rationing) = &mut self.rationing {
            rationing.parked.push(parked);
        }
    }

    /// For a state whose world is the stage's.
    pub fn anchor(&self, id: u32, hero: Character<X>) -> Anchor<X> {
        let (moment, tick) = (self.stage.moment(hero), self.stage.world.tick());
        Anchor { id, moment, tick, touching: Touching::UNKNOWN, origin: None }
    }

    /// Takes the way to `link` as the route to a target, if it replays.
    pub fn claim(&mut self, index: usize, link: Link, feet: Vec2) {
        let zone = self.targets.all[index].target.object;
        if let Some(route) = self.tree.replay(&mut self.stage, link, zone, &mut self.ticks) {
            self.targets.claim(index, route, feet);
            self.openings.note_a_change();
        }
    }

    /// What each state that is kept in full holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        if self.layout.crates.is_empty() && !self.stage.world.has_mechanisms() {
            0
        } else {
            HEAP_BYTES
        }
    }

    pub fn bytes(&self) -> usize {
        CELL_BYTES * self.chart.grid.len()
            + (size_of::<Anchor<X>>() + 20 + self.heap_bytes()) * self.anchors.capacity()
            + self.tree.bytes()
            + self.ledger.bytes()
            + self.openings.bytes()
    }
}
