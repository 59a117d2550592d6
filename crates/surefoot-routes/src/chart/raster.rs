//! The cells of a grid that a shape covers.

use surefoot::{Vec2, vec2};

use crate::area::Grid;

/// Visits each cell for which a box of `half` its size, around the cell's middle, meets the line.
pub(super) fn along(grid: &Grid, [from, to]: [Vec2; 2], half: Vec2, mut visit: impl FnMut(usize)) {
    let (low, high) = (from.y.min(to.y), from.y.max(to.y));
    let row_at = |y: f64| grid.place(vec2(from.x, y)).1;
    for row in row_at(low - half.y)..=row_at(high + half.y) {
        let middle = grid.centre(0, row).y;
        let (bottom, top) = ((middle - half.y).max(low), (middle + half.y).min(high));
        let x_at = |y: f64| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        let [one, other] = if low == high { [from.x, to.x] } else { [x_at(bottom), x_at(top)] };
        if bottom <= top {
            span(grid, row, [one.min(other) - half.x, one.max(other) + half.x], &mut visit);
        }
    }
}

/// The same for a shape's outline and, if it is closed, its inside.
pub(super) fn over(
    grid: &Grid,
    (points, is_closed): (&[Vec2], bool),
    half: Vec2,
    mut visit: impl FnMut(usize),
) {
    // Where each side crosses the middle of each row.
    let mut crossings = Vec::new();
    for [from, to] in sides(points, is_closed) {
        along(grid, [from, to], half, &mut visit);
        let (one, other) = (grid.place(from).1, grid.place(to).1);
        for row in (one.min(other)..=one.max(other)).filter(|_| is_closed) {
            let y = grid.centre(0, row).y;
            if (from.y > y) != (to.y > y) {
                crossings.push((row, from.lerp(to, (y - from.y) / (to.y - from.y)).x));
            }
        }
    }
    crossings.sort_unstable_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
    crossings.chunks_exact(2).for_each(|it| span(grid, it[0].0, [it[0].1, it[1].1], &mut visit));
}

pub(super) fn sides(points: &[Vec2], is_closed: bool) -> impl Iterator<Item = [Vec2; 2]> {
    let last = points.last().zip(points.first()).filter(|_| is_closed).map(|it| [*it.0, *it.1]);
    points.windows(2).map(|side| [side[0], side[1]]).chain(last)
}

/// Visits the cells of a row whose middles lie between two places.
fn span(grid: &Grid, row: usize, [left, right]: [f64; 2], visit: impl FnMut(usize)) {
    let first = grid.centre(0, row).x;
    let from = ((left - first) / grid.cell).ceil().max(0.0) as usize;
    let until = (((right - first) / grid.cell).floor() + 1.0).max(0.0) as usize;
    (from..until.min(grid.columns)).map(|column| row * grid.columns + column).for_each(visit);
}
