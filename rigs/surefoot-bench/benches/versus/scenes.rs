//! The levels and the input that every contender gets. Pixels, y up.

use surefoot::Rect;

pub const TILE: f64 = 16.0;
pub const TICKS: usize = 600;

pub struct Lcg(pub u64);

impl Lcg {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}

#[derive(Clone, Copy)]
pub struct Held {
    pub right: bool,
    pub jump: bool,
}

/// Where each character's feet start, and what each holds on each tick.
pub struct Cast {
    pub starts: Vec<[f64; 2]>,
    /// By tick, then by character.
    pub held: Vec<Vec<Held>>,
}

impl Cast {
    /// Each holds left or right for 20 to 90 ticks, and presses jump on one tick in 40.
    fn new(starts: Vec<[f64; 2]>, dice: &mut Lcg) -> Self {
        let mut held = vec![Vec::new(); TICKS];
        for _ in &starts {
            let (mut right, mut left) = (false, 0);
            for tick in &mut held {
                if left == 0 {
                    (right, left) = (dice.below(2) == 0, 20 + dice.below(71));
                }
                left -= 1;
                tick.push(Held { right, jump: dice.below(40) == 0 });
            }
        }
        Self { starts, held }
    }
}

/// A floor, two walls, and random platforms 3 to 8 tiles long.
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
    solid: Vec<bool>,
}

impl Grid {
    /// 256 × 64 tiles with 300 platforms, times `scale` along each side.
    pub fn new(scale: usize) -> Self {
        let (columns, rows, dice) = (256 * scale, 64 * scale, &mut Lcg(1));
        let border = |cell: usize| cell < columns || [0, columns - 1].contains(&(cell % columns));
        let mut solid: Vec<bool> = (0..columns * rows).map(border).collect();
        for _ in 0..300 * scale * scale {
            let first = (1 + dice.below(rows - 5)) * columns + 1 + dice.below(columns - 10);
            solid[first..first + 3 + dice.below(6)].fill(true);
        }
        Self { columns, rows, solid }
    }

    #[inline]
    pub fn is_solid(&self, column: i32, row: i32) -> bool {
        (column as usize) < self.columns
            && (row as usize) < self.rows
            && self.solid[row as usize * self.columns + column as usize]
    }

    pub fn cells(&self) -> impl Iterator<Item = [i32; 2]> {
        let all = (0..self.rows as i32)
            .flat_map(|row| (0..self.columns as i32).map(move |column| [column, row]));
        all.filter(|&[column, row]| self.is_solid(column, row))
    }

    /// Greedy rectangles, along rows first: the first cell, and the columns and rows covered.
    pub fn rectangles(&self) -> Vec<([i32; 2], [i32; 2])> {
        let mut left = Self { solid: self.solid.clone(), ..*self };
        let mut rectangles = Vec::new();
        for [column, row] in self.cells() {
            let wide = (column..).take_while(|&column| left.is_solid(column, row)).count() as i32;
            if wide > 0 {
                let high = (row..)
                    .take_while(|&row| {
                        (column..column + wide).all(|column| left.is_solid(column, row))
                    })
                    .count() as i32;
                for row in row..row + high {
                    left.solid[row as usize * self.columns + column as usize..][..wide as usize]
                        .fill(false);
                }
                rectangles.push(([column, row], [wide, high]));
            }
        }
        rectangles
    }

    /// The middle of the top of each tile with room above it.
    fn places(&self) -> Vec<[f64; 2]> {
        let has_room = |&[column, row]: &[i32; 2]| {
            (1..4).all(|up| !self.is_solid(column, row + up)) && row + 4 < self.rows as i32
        };
        let top =
            |[column, row]: [i32; 2]| [(f64::from(column) + 0.5) * TILE, f64::from(row + 1) * TILE];
        self.cells().filter(has_room).map(top).collect()
    }

    /// Characters at random places.
    pub fn cast(&self, count: usize) -> Cast {
        let (places, dice) = (self.places(), &mut Lcg(2));
        Cast::new((0..count).map(|_| places[dice.below(places.len())]).collect(), dice)
    }
}

fn hill_height(x: f64) -> f64 {
    48.0 * (x / 160.0).sin() + 16.0 * (x / 48.0).sin()
}

/// 2,000 segments, each a tile wide.
pub fn hills() -> Vec<[f64; 2]> {
    (0..=2000).map(|point| f64::from(point) * TILE).map(|x| [x, hill_height(x)]).collect()
}

/// Characters just above the hills, too far from the ends to reach them.
pub fn cast_on_hills(count: usize) -> Cast {
    let dice = &mut Lcg(3);
    let starts =
        (0..count).map(|_| (4000 + dice.below(24_000)) as f64).map(|x| [x, hill_height(x) + 8.0]);
    Cast::new(starts.collect(), dice)
}

/// What a game has on its tiles, in pixels.
#[derive(Default)]
pub struct Furniture {
    pub coins: Vec<Rect>,
    pub hazards: Vec<Rect>,
    pub ladders: Vec<Rect>,
    pub crates: Vec<Rect>,
    /// Each travels [`PLATFORM_TRAVEL`] in [`PLATFORM_TIME`], and back.
    pub platforms: Vec<Rect>,
}

pub const PLATFORM_TRAVEL: [f64; 2] = [64.0, 0.0];
pub const PLATFORM_TIME: f64 = 2.0;
/// A coin is removed once in this many ticks.
pub const COIN_TICKS: usize = 10;

impl Furniture {
    /// Each thing stands on, or floats over, a random tile of its own on which nobody starts.
    pub fn new(grid: &Grid, cast: &Cast) -> Self {
        let (mut places, dice) = (grid.places(), &mut Lcg(4));
        places.retain(|place| !cast.starts.contains(place));
        let mut scatter = |count: usize, above: f64, [wide, high]: [f64; 2]| {
            let at = |[x, y]: [f64; 2]| {
                Rect::new((x - wide / 2.0, y + above), (x + wide / 2.0, y + above + high))
            };
            (0..count).map(|_| at(places.swap_remove(dice.below(places.len())))).collect()
        };
        Self {
            coins: scatter(400, 12.0, [8.0, 8.0]),
            hazards: scatter(80, 0.0, [16.0, 8.0]),
            ladders: scatter(40, 0.0, [16.0, 48.0]),
            crates: scatter(40, 0.0, [16.0, 16.0]),
            platforms: scatter(30, 36.0, [48.0, 8.0]),
        }
    }
}
