//! Says why a target was missed: it follows the free space back from the target to the nearest
//! place that the body has been, and looks at what lies between.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use surefoot::{Rect, Vec2, vec2};

use crate::borders::{from_frame, to_frame};
use crate::chart::Cell;
use crate::explorer::Explorer;
use crate::targets::Sought;
use crate::{Reason, Why};

/// Each costs a flood, so only this many targets are looked at closely.
pub(crate) const MOST: usize = 40;

pub(crate) fn explain<X: Copy>(
    explorer: &Explorer<X>,
    sought: &Sought,
    looks_closely: bool,
) -> Option<Why> {
    let bare =
        |reason| Why { reason, is_proof: true, ledge: None, short_by: None, locks: Vec::new() };
    let proved = sought.proof.map(bare);
    if !looks_closely || matches!(sought.proof, Some(Reason::WalledOff | Reason::Deadly)) {
        return proved;
    }
    let Explorer { chart, bound, highest, .. } = explorer;
    if sought.proof == Some(Reason::Locked) {
        let mut way = way_back(explorer, sought.area, |cell| bound.free[cell]);
        way.sort_unstable();
        let is_on_the_way = |cell: &u32| way.binary_search(&(*cell as usize)).is_ok();
        let gates = chart.gates.iter().filter(|gate| gate.cells.iter().any(is_on_the_way));
        let is_crossed = |area: Rect| {
            chart.grid.cells_in(area.grown(chart.grid.cell)).any(|it| is_on_the_way(&(it as u32)))
        };
        let portals = chart.teleporters.iter().filter(|it| is_crossed(it.1)).map(|it| it.0);
        let locks =
            gates.map(|gate| gate.object).chain(portals).filter(|it| bound.locked.contains(it));
        return Some(Why { locks: locks.collect(), ..bare(Reason::Locked) });
    }
    let way = way_back(explorer, sought.area, |cell| highest[cell].is_finite());
    let narrows = narrows(explorer, &way).filter(|_| proved.is_none());
    let Some((reason, ledge, short_by)) = narrows.or_else(|| measure(explorer, sought, &way))
    else {
        return proved;
    };
    let reason = sought.proof.unwrap_or(reason);
    Some(Why { is_proof: sought.proof.is_some(), ledge, short_by: Some(short_by), ..bare(reason) })
}

/// The cells from the nearest one that `is_reached` to the area, through no solid or hazard.
fn way_back<X>(
    explorer: &Explorer<X>,
    area: Rect,
    is_reached: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let chart = &explorer.chart;
    let is_free = |&cell: &usize| !chart.cells[cell].intersects(Cell::SOLID | Cell::HAZARD);
    let mut queue: VecDeque<usize> = chart.grid.cells_in(area).filter(is_free).collect();
    let mut onward: FxHashMap<usize, Option<usize>> =
        queue.iter().map(|&cell| (cell, None)).collect();
    while let Some(cell) = queue.pop_front() {
        if is_reached(cell) {
            return std::iter::successors(Some(cell), |cell| onward[cell]).collect();
        }
        let teleporters = explorer.bound.teleporters_to(cell);
        for before in
            chart.grid.around(cell).into_iter().flatten().chain(teleporters).filter(is_free)
        {
            onward.entry(before).or_insert_with(|| {
                queue.push_back(before);
                Some(cell)
            });
        }
    }
    Vec::new()
}

/// The bound lets a body be small anywhere, but it may be unable to crouch there, as under water.
/// Gives the floor of a low passage at the start of the way, and the height that it lacks.
fn narrows<X: Copy>(explorer: &Explorer<X>, way: &[usize]) -> Option<(Reason, Option<Vec2>, f64)> {
    let Explorer { chart, layout, stage, .. } = explorer;
    let query = stage.world.query(stage.start.hero.layer()).with_up(chart.up);
    let tall = stage.controller.tuning().body.stand.y;
    way.iter().skip(1).take((layout.length / chart.grid.cell) as usize).find_map(|&cell| {
        let point = from_frame(chart.grid.centre_of(cell), chart.up);
        let [above, below] = [tall, -tall].map(|way| query.ray(point, point + chart.up * way));
        let (above, below) = (above?.distance, below?.distance);
        let lack = tall - above - below;
        (lack > 0.01).then(|| (Reason::TooNarrow, Some(point - chart.up * below), lack))
    })
}

/// The first floor on the way that was not got onto, if any, and by how much that or the target was missed.
fn measure<X: Copy>(
    explorer: &Explorer<X>,
    sought: &Sought,
    way: &[usize],
) -> Option<(Reason, Option<Vec2>, f64)> {
    let Explorer { chart, highest, layout, stage, .. } = explorer;
    let (&from, grid) = (way.first()?, chart.grid);
    let tried = vec2(grid.centre_of(from).x, highest[from].into());
    let is_free = |cell: usize| explorer.bound.free[cell];
    let floor = |&cell: &usize| {
        let around =
            grid.cells_in(Rect::new(grid.centre_of(cell), grid.centre_of(cell)).grown(grid.cell));
        let mut floors = around.filter(|&it| is_free(it) && chart.cells[it].contains(Cell::FLOOR));
        floors.find_map(|cell| {
            let body = chart.body_at(grid.centre_of(cell) + Vec2::Y * grid.cell);
            let query = stage.world.query(stage.start.hero.layer()).with_up(chart.up);
            let hit = query
                .sweep(body, chart.up * -3.0 * grid.cell)
                .filter(|_| !query.overlaps_solid(body))?;
            Some(body.feet - chart.up * hit.distance)
        })
    };
    let point_of = |feet: Vec2| to_frame(feet, chart.up) + Vec2::Y * chart.figure.lift;
    let is_above = |feet: &Vec2| point_of(*feet).y > tried.y + 0.01;
    let ledge = way
        .iter()
        .filter_map(floor)
        .find(|it| is_above(it) || (point_of(*it) - tried).length() > layout.length);
    let aim = ledge.map_or_else(|| grid.centre_of(*way.last().unwrap_or(&from)), point_of);
    let short = aim - tried;
    let short_by = match ledge {
        Some(_) if short.x.abs() <= 2.0 * grid.cell => short.y.abs(),
        Some(_) => short.length(),
        None => sought.target.gap,
    };
    // If the body has been as high close by, then it is the distance that it lacks.
    let around = Rect::new(
        aim - Vec2::X * (12.0 * layout.length),
        aim + vec2(12.0 * layout.length, grid.cell),
    );
    let has_been_as_high = grid.cells_in(around).any(|cell| f64::from(highest[cell]) >= aim.y);
    let reason = if short.y > 0.0 && !has_been_as_high { Reason::TooHigh } else { Reason::TooFar };
    (short_by > 0.0 && (ledge.is_some() || way.len() > 1)).then_some((reason, ledge, short_by))
}
