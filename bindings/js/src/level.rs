//! A level before play begins.

use surefoot_game::files::level::Options;
use surefoot_game::{self as facade, Blueprint, Grid, Point, Prefab, Rect, Shape};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::folder::Folder;

/// A solid or a zone. Its role is read only when it is added, as that needs the size of a tile.
#[wasm_bindgen]
pub struct Part {
    prefab: String,
    shape: Shape,
    id: u64,
}

#[wasm_bindgen]
impl Part {
    pub fn rect(prefab: String, id: u64, x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { prefab, shape: Shape::Rect(Rect::new(x, y, width, height)), id }
    }

    /// `corners` are x and y by turns.
    pub fn outline(prefab: String, id: u64, corners: &[f64], is_closed: bool) -> Self {
        let points = corners.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect();
        let shape = if is_closed { Shape::Polygon(points) } else { Shape::Polyline(points) };
        Self { prefab, shape, id }
    }
}

impl Part {
    pub fn read(self, parse: impl Fn(&str) -> facade::Result<Prefab>) -> Result<facade::Part> {
        Ok(facade::Part { prefab: parse(&self.prefab)?, shape: self.shape, id: self.id })
    }
}

#[wasm_bindgen]
pub struct Level(pub(crate) Blueprint);

#[wasm_bindgen]
impl Level {
    pub fn empty(tile: f64) -> Self {
        Self(Blueprint::new(tile))
    }

    pub fn from_ascii(art: &str, tile: f64) -> Result<Self> {
        Ok(Self(Blueprint::from_ascii(art, tile)?))
    }

    /// Each of `mapping` is `NAME=ROLE`.
    pub fn load(
        files: &Folder,
        path: &str,
        level: Option<String>,
        one_room: bool,
        mapping: Vec<String>,
    ) -> Result<Self> {
        let mut options = Options::default();
        (options.level, options.one_room) = (level, one_room);
        for assignment in mapping {
            options.mapping = options.mapping.with_assignment(&assignment)?;
        }
        let blueprint = Blueprint::load(files, path, &options)?;
        files.check_complete()?;
        Ok(Self(blueprint))
    }

    pub fn add(&mut self, part: Part) -> Result<()> {
        let part = part.read(|text| self.0.prefab(text))?;
        Ok(self.0.add(&part)?)
    }

    /// `first` is the rectangle of the first cell. `numbers` has the number of each part, and
    /// `cells` has a column, a row and a number by turns.
    pub fn add_grid(
        &mut self,
        first: &[f64],
        numbers: &[u32],
        parts: Vec<Part>,
        cells: &[u32],
    ) -> Result<usize> {
        let &[x, y, width, height] = first else {
            return Err(facade::Error::new("a rectangle has four numbers").into());
        };
        let (origin, cell) = (Point::new(x, y), Point::new(width, height));
        let mut grid = Grid { origin, cell, ..Grid::default() };
        for (&number, part) in numbers.iter().zip(parts) {
            grid.kinds.entry(number).or_default().push(part.read(|text| self.0.prefab(text))?);
        }
        let cells = cells.as_chunks().0.iter();
        grid.cells.extend(cells.map(|&[column, row, it]| ([column as i32, row as i32], it)));
        Ok(self.0.add_grid(&grid)?)
    }

    pub fn add_room(&mut self, x: f64, y: f64, width: f64, height: f64) -> Result<()> {
        Ok(self.0.add_room(Rect::new(x, y, width, height))?)
    }

    pub fn add_ability(&mut self, name: &str) -> Result<()> {
        Ok(self.0.add_ability(name)?)
    }

    pub fn set_spawn_point(&mut self, x: f64, y: f64) -> Result<()> {
        Ok(self.0.set_spawn_point(Point::new(x, y))?)
    }
}
