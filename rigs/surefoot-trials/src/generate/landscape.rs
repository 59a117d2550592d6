//! Levels like those of a game: rolling ground with pits and pools, and platforms above it.

use std::fmt;

use surefoot::{
    Error, Motion, Object, Role, Shape, Tag, Teleport, Vec2, World, WorldBuilder, vec2,
};

use super::dice::Dice;
use crate::case::TILE;

/// A level of tiles and objects. It prints as its tiles and a line for each object.
#[derive(Clone, Debug)]
pub struct Landscape {
    /// The characters of `World::from_ascii`, by column and from the bottom.
    cells: Vec<Vec<char>>,
    objects: Vec<Object>,
}

impl Landscape {
    /// Tiles alone: slopes, steps, spikes, pits, pools, springs, one-ways and ladders. The preset
    /// `plain` can mostly cross it along the ground. It needs at least 20 columns and 14 rows.
    pub fn new(seed: u64, columns: usize, rows: usize) -> Self {
        let dice = &mut Dice::new(seed);
        let mut level = Self { cells: vec![vec!['.'; rows]; columns], objects: Vec::new() };
        let heights = level.lay_ground(dice);
        for _ in 0..columns * (rows - 8) / 20 {
            level.hang_platform(dice, &heights);
        }
        level.cells[0].fill('#');
        level.cells[columns - 1].fill('#');
        level.cells[2][heights[2]] = '@';
        level
    }

    /// With moving platforms, teleporters, doors, flames, saws, crumbling blocks, ice, belts and crates.
    #[must_use]
    pub fn with_machinery(mut self, seed: u64) -> Self {
        let dice = &mut Dice::new(!seed);
        for _ in 0..dice.0.usize(1..=(self.cells.len() * self.cells[0].len() / 130).max(1)) {
            self.add_machine(dice);
        }
        self
    }

    /// The world, with its lower left corner at the origin.
    pub fn world(&self) -> Result<World, Error> {
        let mut level = WorldBuilder::from_ascii(&self.art(), TILE)?;
        self.objects.iter().try_for_each(|object| level.add(object.clone()).map(drop))?;
        Ok(level.build())
    }

    fn art(&self) -> String {
        let line = |row: usize| self.cells.iter().map(move |column| column[row]).chain(['\n']);
        (0..self.cells[0].len()).rev().flat_map(line).collect()
    }

    /// Gives the first free row of each column.
    fn lay_ground(&mut self, dice: &mut Dice) -> Vec<usize> {
        let (mut columns, mut height): (Vec<String>, usize) = (Vec::new(), 4);
        let ground = |height: usize, top: &str| "#".repeat(height) + top;
        while columns.len() < self.cells.len() {
            let flat = if columns.is_empty() { 5 } else { dice.0.usize(2..6) };
            columns.extend(vec![ground(height, ""); flat]);
            let (count, goes_up) = (dice.0.usize(1..=3), dice.0.usize(3..7) >= height);
            match dice.0.u32(..10) {
                0 | 1 if goes_up => height += count.min(2),
                0 | 1 => height -= count.min(2).min(height - 3),
                2 | 3 => {
                    for _ in 0..count.min(if goes_up { 2 } else { height - 3 }) {
                        height -= usize::from(!goes_up);
                        columns.push(ground(height, if goes_up { "/" } else { "\\" }));
                        height += usize::from(goes_up);
                    }
                }
                4 | 5 => columns.extend(vec![ground(height, "^"); count.min(2)]),
                6 => columns.extend(vec![ground(height - 2, "^"); count]),
                7 => columns.extend(vec![String::new(); count]),
                8 => columns.extend(vec![ground(height - 2, "~~"); count + 2]),
                _ => columns.push(ground(height, "S")),
            }
        }
        for (cells, column) in self.cells.iter_mut().zip(&columns) {
            cells.iter_mut().zip(column.chars()).for_each(|(cell, symbol)| *cell = symbol);
        }
        columns.iter().map(|column| column.len().max(3)).collect()
    }

    fn is_free(&self, columns: [usize; 2], rows: [usize; 2]) -> bool {
        let is_clear = |column: &Vec<char>| {
            column.get(rows[0]..rows[1]).is_some_and(|cells| cells.iter().all(|&it| it == '.'))
        };
        self.cells.get(columns[0]..columns[1]).is_some_and(|block| block.iter().all(is_clear))
    }

    fn hang_platform(&mut self, dice: &mut Dice, heights: &[usize]) {
        let (width, left) = (dice.0.usize(1..7), dice.0.usize(1..self.cells.len() - 2));
        let symbol = dice.pick(&['#', '#', '=']);
        let row = dice.0.usize(5..self.cells[0].len() - 2);
        let thickness = if symbol == '#' && width < 3 { dice.pick(&[1, 1, 3]) } else { 1 };
        let low = row + 1 - thickness;
        let is_high = heights[left..].iter().take(width).all(|&height| low >= height + 2);
        if !is_high || !self.is_free([left - 1, left + width + 1], [low - 1, row + 2]) {
            return;
        }
        self.cells[left..left + width].iter_mut().for_each(|it| it[low..=row].fill(symbol));
        match dice.0.u32(..10) {
            0 if width > 3 => self.cells[left + dice.0.usize(1..width - 1)][row + 1] = '^',
            1 if width > 2 => self.cells[left + dice.0.usize(..width)][row + 1] = 'S',
            2 | 3 if left > 3 => {
                let shaft = self.cells[left - 1][1..=row].iter_mut().rev();
                shaft.take_while(|cell| **cell == '.').take(9).for_each(|cell| *cell = 'H');
            }
            _ => {}
        }
    }

    /// The lower left corner of a free block that is clear of the start, on the ground or anywhere.
    fn room_for(&self, dice: &mut Dice, [wide, high]: [usize; 2], on_ground: bool) -> Option<Vec2> {
        (0..200).find_map(|_| {
            let (column, row) =
                (dice.0.usize(6..self.cells.len()), dice.0.usize(3..self.cells[0].len()));
            let fits = self.is_free([column, column + wide], [row, row + high])
                && (!on_ground || self.cells[column][row - 1] == '#');
            fits.then(|| vec2(column as f64, row as f64) * TILE)
        })
    }

    fn add_machine(&mut self, dice: &mut Dice) -> Option<()> {
        let block = |at: Vec2, wide: f64, high: f64| Shape::rect(at, at + vec2(wide, high) * TILE);
        let platform = dice.pick(&[Role::OneWay, Role::OneWay, Role::Solid]);
        let (far, seconds) = (dice.0.usize(4..9), dice.pick(&[1.5, 2.0, 3.0]));
        let path = |way: Vec2| Motion::path([way * (far as f64 * TILE)], seconds);
        let object = match dice.0.u32(..12) {
            0 | 1 => {
                let at = self.room_for(dice, [far + 3, 2], false)?;
                Object::new(platform, block(at, 3.0, 0.5)).with_motion(path(Vec2::X))
            }
            2 | 3 => {
                let at = self.room_for(dice, [2, far + 1], false)?;
                let motion = path(Vec2::Y).eased().pausing(dice.pick(&[0.0, 0.5]));
                Object::new(platform, block(at, 2.0, 0.5)).with_motion(motion)
            }
            4 => {
                let [from, to] = [(); 2].map(|()| self.room_for(dice, [1, 2], true));
                let exit = Teleport::To(to? + vec2(TILE / 2.0, 0.0));
                Object::new(Role::Zone, block(from?, 1.0, 2.0))
                    .with_mechanism(|it| it.teleport = Some(exit))
            }
            5 => {
                let [switch, door] = [2, 4].map(|high| self.room_for(dice, [1, high], true));
                let signal = vec![Tag::new(&format!("door{}", self.objects.len())).ok()?];
                let (switch, door) = (block(switch?, 1.0, 0.5), block(door?, 1.0, 4.0));
                let switch =
                    Object::new(Role::Zone, switch).with_mechanism(|it| it.sends = signal.clone());
                self.objects.push(switch);
                Object::solid(door).with_mechanism(|it| it.unless = signal)
            }
            6 => Object::new(Role::Hazard, block(self.room_for(dice, [1, 4], true)?, 1.0, 4.0))
                .with_mechanism(|it| it.on_off_times = Some([1.0, seconds / 2.0])),
            7 => {
                let at = self.room_for(dice, [1, far + 1], true)?;
                Object::new(Role::Hazard, block(at, 0.75, 0.75)).with_motion(path(Vec2::Y))
            }
            8 => Object::new(platform, block(self.room_for(dice, [2, 3], false)?, 2.0, 0.5))
                .with_mechanism(|it| {
                    (it.crumbles_after, it.returns_after) = (Some(0.5), Some(2.0))
                }),
            9 => Object::solid(block(self.room_for(dice, [5, 3], false)?, 5.0, 1.0))
                .with_friction(0.15),
            10 => Object::solid(block(self.room_for(dice, [5, 3], false)?, 5.0, 1.0))
                .with_conveyor(dice.pick(&[-50.0, 50.0])),
            _ => Object::new(Role::Crate, block(self.room_for(dice, [1, 2], true)?, 1.0, 1.0)),
        };
        self.objects.push(object);
        Some(())
    }
}

impl fmt::Display for Landscape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.art())?;
        self.objects.iter().try_for_each(|object| {
            let range = object.motion.range(object.shape.bounds());
            let kind = match (object.moves(), &object.mechanism) {
                (true, _) => " that moves",
                (_, Some(_)) => " with a mechanism",
                _ => "",
            };
            let [[left, low], [right, high]] = [range.min, range.max].map(Vec2::to_f32);
            writeln!(out, "{:?}{kind}: x {left} to {right}, y {low} to {high}", object.role)
        })
    }
}
