//! All that a character could conceivably reach. It is generous, so that a place outside it is
//! proved to be out of reach.
//!
//! One flood goes through the chart's free cells, and opens each gate whose key or switch it has
//! touched. A second carries how high a flight can still get, which falls as it goes sideways.

mod flights;
mod means;

use rustc_hash::FxHashMap;
use surefoot::{Handle, Rect};

use self::flights::Flights;
pub(crate) use self::flights::{Glide, widest_envelope};
use self::means::Means;
use crate::chart::{Cell, Chart};
use crate::{Reason, Stage};

/// Which cells can be reached.
type Flood = Vec<bool>;

pub(crate) struct Bound {
    /// Through free space, however high or far.
    pub free: Flood,
    /// That, within the reach of the moves.
    pub within_reach: Flood,
    /// The cells of teleporters, each with a cell that it leads to. Sorted.
    pub teleports: Vec<(u32, u32)>,
    /// The same, the other way round.
    arrivals: Vec<(u32, u32)>,
    /// About what a flood of the free cells by distance costs, in ticks.
    pub flood_cost: u64,
    /// What each limit lets through, from the most lenient. The first that lacks a place is why.
    limits: Vec<(Reason, Flood)>,
    /// The gates that the flood came to and could not open.
    pub locked: Vec<Handle>,
    /// The first cell, while there is more to prove from it.
    start: Option<usize>,
}

impl Bound {
    /// Floods the free space, which is quick. [`Self::tighten`] does the rest.
    pub fn new<X: Copy>(stage: &Stage<X>, chart: &Chart) -> Self {
        let start = chart.grid.index(chart.point_of(stage.controller.body(&stage.start.hero)));
        let mut bound = Self {
            free: vec![true; chart.grid.len()],
            within_reach: Vec::new(),
            teleports: Vec::new(),
            arrivals: Vec::new(),
            flood_cost: 0,
            limits: Vec::new(),
            locked: Vec::new(),
            start: (chart.is_sound && !chart.cells[start].contains(Cell::SOLID)).then_some(start),
        };
        bound.start.into_iter().for_each(|start| bound.open_gates(stage, chart, start));
        bound.within_reach.clone_from(&bound.free);
        bound.teleports = chart.teleports(&chart.teleporters);
        bound.arrivals.extend(bound.teleports.iter().map(|&(from, to)| (to, from)));
        bound.arrivals.sort_unstable();
        bound.flood_cost =
            (bound.free.iter().filter(|&&it| it).count() / 2 + chart.grid.len() / 100) as u64;
        bound
    }

    /// Adds the limits of the moves, and the reasons. Only the first call does anything.
    pub fn tighten<X: Copy>(&mut self, stage: &Stage<X>, chart: &Chart) {
        let Some(start) = self.start.take() else { return };
        let deadly = Cell::SOLID | Cell::HAZARD;
        for (reason, blocked) in [(Reason::WalledOff, Cell::SOLID), (Reason::Deadly, deadly)] {
            let mut flood = vec![false; chart.grid.len()];
            self.spread(chart, &mut flood, vec![start], |it| !chart.cells[it].intersects(blocked));
            self.limits.push((reason, flood));
        }
        self.limits.push((Reason::Locked, self.free.clone()));
        for (reason, counts_distance) in [(Reason::TooHigh, false), (Reason::TooFar, true)] {
            let flights = Flights::new(stage, chart, counts_distance);
            let Some(flood) = flights.and_then(|it| it.spread(self, start)) else { break };
            self.within_reach.clone_from(&flood);
            self.limits.push((reason, flood));
        }
    }

    /// Why no point of `area` can be reached, if that is certain.
    pub fn rules_out(&self, chart: &Chart, area: Rect) -> Option<Reason> {
        let lacks = |flood: &Flood| !chart.grid.cells_in(area).any(|cell| flood[cell]);
        self.limits.iter().find(|limit| lacks(&limit.1)).map(|limit| limit.0)
    }

    pub fn teleports_from(&self, cell: usize) -> impl Iterator<Item = usize> {
        paired_with(&self.teleports, cell)
    }

    pub fn teleporters_to(&self, cell: usize) -> impl Iterator<Item = usize> {
        paired_with(&self.arrivals, cell)
    }

    fn spread(
        &self,
        chart: &Chart,
        flood: &mut Flood,
        mut open: Vec<usize>,
        is_free: impl Fn(usize) -> bool,
    ) {
        open.iter().for_each(|&cell| flood[cell] = true);
        while let Some(cell) = open.pop() {
            for next in
                chart.grid.around(cell).into_iter().flatten().chain(self.teleports_from(cell))
            {
                if !flood[next] && is_free(next) {
                    flood[next] = true;
                    open.push(next);
                }
            }
        }
    }

    /// Floods, opens the gates and teleporters for which it has found the means, and floods on.
    fn open_gates<X: Copy>(&mut self, stage: &Stage<X>, chart: &Chart, start: usize) {
        let mut shut: FxHashMap<u32, u32> = FxHashMap::default();
        for &cell in chart.gates.iter().flat_map(|gate| &gate.cells) {
            *shut.entry(cell).or_default() += 1;
        }
        let (mut gates, mut means): (Vec<_>, _) =
            (chart.gates.iter().collect(), Means::new(stage, chart));
        let (mut flood, mut open) = (vec![false; chart.grid.len()], vec![start]);
        let mut portals = chart.teleporters.clone();
        let blocked = Cell::SOLID | Cell::HAZARD | Cell::OBSTACLE;
        let is_beside = |flood: &Flood, cell: u32| {
            chart.grid.around(cell as usize).into_iter().flatten().any(|next| flood[next])
        };
        while !open.is_empty() {
            let is_free = |shut: &FxHashMap<u32, u32>, cell: usize| {
                !chart.cells[cell].intersects(blocked)
                    && shut.get(&(cell as u32)).is_none_or(|&it| it == 0)
            };
            self.spread(chart, &mut flood, std::mem::take(&mut open), |it| is_free(&shut, it));
            means.gather(|area| chart.grid.cells_in(area).any(|cell| flood[cell]));
            for gate in gates.extract_if(.., |gate| means.open(&stage.world, gate.object)) {
                gate.cells.iter().for_each(|cell| *shut.entry(*cell).or_insert(1) -= 1);
                let arrivals = self.teleports.iter().filter(|it| flood[it.0 as usize]);
                let arrivals =
                    arrivals.map(|it| it.1).filter(|it| gate.cells.binary_search(it).is_ok());
                let entered = gate.cells.iter().copied().filter(|&it| is_beside(&flood, it));
                let entered = entered.chain(arrivals).map(|cell| cell as usize);
                open.extend(entered.filter(|&cell| is_free(&shut, cell)));
            }
            let opened: Vec<_> =
                portals.extract_if(.., |it| means.bring(&stage.world, it.0)).collect();
            let teleports = chart.teleports(&opened);
            let arrivals = teleports.iter().filter(|it| flood[it.0 as usize]);
            open.extend(arrivals.map(|it| it.1 as usize).filter(|&cell| is_free(&shut, cell)));
            self.teleports.extend(teleports);
            self.teleports.sort();
        }
        gates.retain(|gate| gate.cells.iter().any(|&cell| is_beside(&flood, cell)));
        portals.retain(|portal| chart.grid.cells_in(portal.1).any(|cell| flood[cell]));
        let locks = gates.iter().map(|gate| gate.object).chain(portals.iter().map(|it| it.0));
        (self.locked, self.free) = (locks.collect(), flood);
    }
}

/// The second of each sorted pair whose first is `cell`.
pub(crate) fn paired_with(pairs: &[(u32, u32)], cell: usize) -> impl Iterator<Item = usize> {
    let from = pairs[pairs.partition_point(|pair| (pair.0 as usize) < cell)..].iter();
    from.take_while(move |pair| pair.0 as usize == cell).map(|pair| pair.1 as usize)
}
