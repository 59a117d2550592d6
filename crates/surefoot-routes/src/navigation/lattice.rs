//! The lattice that bounds all work: square sectors of 8 × 8 cells, sized by the character's body.

use rustc_hash::FxHashMap;
use surefoot::{Controller, Rect, Vec2, vec2};

/// A column and a row, of cells or of sectors.
pub(super) type Index = [i32; 2];

/// Keeps the lattice's lines off those of a tile grid, on which floors lie.
const SHIFT: f64 = 0.371;

/// The lengths and times that follow from a controller.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    /// The standing body.
    pub body: Vec2,
    pub cell: f64,
    /// How far from the feet the world can matter to a step.
    pub reach: f64,
    /// Ticks a second.
    pub rate: f64,
}

impl Scale {
    pub fn new<X>(controller: &Controller<X>) -> Self {
        let tuning = controller.tuning();
        let (body, probe) = (tuning.body.stand, &tuning.probe);
        let probes = probe.ground + probe.wall_reach + probe.ledge_reach + tuning.run.step_up;
        Self {
            body,
            cell: 1.25 * (body.x * body.y).sqrt(),
            reach: body.x + body.y + tuning.body.stand_offset.length() + probes,
            rate: controller.tick_rate().into(),
        }
    }

    /// At least one.
    pub fn ticks(&self, seconds: f64) -> u32 {
        ((seconds * self.rate + 0.5) as u32).max(1)
    }

    #[inline]
    pub fn cell_at(&self, point: Vec2) -> Index {
        [point.x, point.y].map(|at| floor(at / self.cell + SHIFT))
    }

    #[inline]
    pub fn sector_at(&self, point: Vec2) -> Index {
        self.cell_at(point).map(|cell| cell >> 3)
    }

    pub fn cells(&self, bounds: Rect) -> Span {
        Span([bounds.min, bounds.max].map(|corner| self.cell_at(corner)))
    }

    pub fn sectors(&self, bounds: Rect) -> Span {
        Span([bounds.min, bounds.max].map(|corner| self.sector_at(corner)))
    }

    pub fn bounds(&self, Span([low, high]): Span) -> Rect {
        let corner = |[column, row]: Index, past: f64| {
            (vec2(column.into(), row.into()) * 8.0 + vec2(past - SHIFT, past - SHIFT)) * self.cell
        };
        Rect::new(corner(low, 0.0), corner(high, 8.0))
    }
}

/// Without the library call that `f64::floor` is on a plain x86-64. It leaves room for sums.
#[inline]
pub(super) fn floor(value: f64) -> i32 {
    let whole = (value as i32).clamp(-1 << 29, 1 << 29);
    whole - i32::from(f64::from(whole) > value)
}

/// The lowest and the highest index of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span(pub [Index; 2]);

impl Span {
    pub fn iter(self) -> impl Iterator<Item = Index> {
        let [[left, low], [right, high]] = self.0;
        (low..=high).flat_map(move |row| (left..=right).map(move |column| [column, row]))
    }

    /// Its two halves, unless it is a single index.
    pub fn halves(self) -> Option<[Self; 2]> {
        let [low, high] = self.0;
        let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
        let (mut end, mut start) = (high, low);
        end[axis] = low[axis] + (high[axis] - low[axis]) / 2;
        start[axis] = end[axis] + 1;
        (low != high).then_some([Self([low, end]), Self([start, high])])
    }

    /// What `map` has within it, in no set order, at the cost of the smaller of the two.
    pub fn of<T>(self, map: &FxHashMap<Index, T>) -> impl Iterator<Item = &T> {
        let [low, high] = self.0;
        let count = i64::from(high[0] - low[0] + 1) * i64::from(high[1] - low[1] + 1);
        let is_small = count <= map.len() as i64;
        let holds =
            move |at: &Index| (0..2).all(|axis| (low[axis]..=high[axis]).contains(&at[axis]));
        let looked_up = is_small.then(|| self.iter().filter_map(|at| map.get(&at)));
        let filtered = (!is_small).then(|| map.iter().filter(move |it| holds(it.0)).map(|it| it.1));
        looked_up.into_iter().flatten().chain(filtered.into_iter().flatten())
    }
}

/// The cells that simulated feet have been in, as a bit for each cell of each sector.
#[derive(Clone, Debug, Default)]
pub(super) struct Footprint(Vec<(Index, u64)>);

impl Footprint {
    pub fn add(&mut self, [column, row]: Index) {
        let (sector, bit) = ([column >> 3, row >> 3], 1 << ((row & 7) << 3 | column & 7));
        match self.0.iter_mut().rev().find(|it| it.0 == sector) {
            Some(entry) => entry.1 |= bit,
            None => self.0.push((sector, bit)),
        }
    }

    pub fn sectors(&self) -> impl Iterator<Item = Index> {
        self.0.iter().map(|it| it.0)
    }

    pub fn touches(&self, Span([low, high]): Span) -> bool {
        self.0.iter().any(|&(sector, cells)| {
            let [columns, rows] = [0, 1].map(|axis| {
                let first = sector[axis] << 3;
                (low[axis] - first).max(0)..=(high[axis] - first).min(7)
            });
            let line = columns.fold(0_u64, |line, column| line | 1 << column);
            rows.into_iter().any(|row| cells >> (row << 3) & line != 0)
        })
    }
}
