//! The level's objects, tiles and signals during play.

use serde::Serialize;
use surefoot_game as facade;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::game::Game;
use crate::level::Part;
use crate::records::{Hit, Point, Rect, js};

/// Where an object is now.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Placement {
    /// Whether it is there: it is switched on, and no mechanism has taken it away.
    is_present: bool,
    /// Whether it is a switch that is on, or a plate that is pressed.
    is_sending: bool,
    /// How far its middle has moved from where its shape is.
    offset: Point,
    /// How far it has turned about that middle, clockwise.
    degrees: f64,
    /// Around all its parts, at the latest tick.
    bounds: Rect,
}

/// A place for a tile.
#[derive(Serialize, Tsify)]
pub struct Cell {
    /// Grids count from 0: those of the level's file, and then those that were added.
    grid: usize,
    /// Counts to the right.
    column: i32,
    /// Counts downward.
    row: i32,
}

#[wasm_bindgen]
impl Game {
    pub fn add(&mut self, part: Part) -> Result<()> {
        let part = part.read(|text| self.0.prefab(text))?;
        Ok(self.0.add(&part)?)
    }

    pub fn remove(&mut self, id: u64) -> Result<()> {
        Ok(self.0.remove(id)?)
    }

    pub fn set_enabled(&mut self, id: u64, enabled: bool) -> Result<()> {
        Ok(self.0.set_enabled(id, enabled)?)
    }

    pub fn place(&mut self, id: u64, x: f64, y: f64, turn: f64, px: f64, py: f64) -> Result<()> {
        Ok(self.0.place(id, facade::Point::new(x, y), turn, facade::Point::new(px, py))?)
    }

    pub fn warp(&mut self, id: u64, x: f64, y: f64, turn: f64, px: f64, py: f64) -> Result<()> {
        Ok(self.0.warp(id, facade::Point::new(x, y), turn, facade::Point::new(px, py))?)
    }

    pub fn placement(&self, id: u64, alpha: f64) -> Result<Ts<Placement>> {
        let facade::Placement { is_present, is_sending, offset, degrees, bounds, .. } =
            self.0.placement(id, alpha)?;
        let (offset, bounds) = (offset.into(), bounds.into());
        Ok(js(Placement { is_present, is_sending, offset, degrees, bounds }))
    }

    pub fn cast_ray(&self, x: f64, y: f64, to_x: f64, to_y: f64, layer: u8) -> Option<Ts<Hit>> {
        let (from, to) = (facade::Point::new(x, y), facade::Point::new(to_x, to_y));
        self.0.cast_ray(from, to, layer).map(|hit| js(hit.into()))
    }

    pub fn grid_count(&self) -> usize {
        self.0.grid_count()
    }

    pub fn cell_at(&self, grid: usize, x: f64, y: f64) -> Result<Ts<Cell>> {
        let [column, row] = self.0.cell_at(grid, facade::Point::new(x, y))?;
        Ok(js(Cell { grid, column, row }))
    }

    pub fn tile(&self, grid: usize, column: i32, row: i32) -> Result<Option<u32>> {
        Ok(self.0.tile(grid, [column, row])?)
    }

    pub fn set_tile(&mut self, grid: usize, column: i32, row: i32, to: Option<u32>) -> Result<()> {
        Ok(self.0.set_tile(grid, [column, row], to)?)
    }

    pub fn edited_tiles(&self) -> Vec<Ts<Cell>> {
        let edits = self.0.edited_tiles().into_iter();
        edits.map(|(grid, [column, row])| js(Cell { grid, column, row })).collect()
    }

    pub fn signal(&self, name: &str) -> bool {
        self.0.signal(name)
    }

    pub fn set_signal(&mut self, name: &str, on: bool) -> Result<()> {
        Ok(self.0.set_signal(name, on)?)
    }

    pub fn keys(&self, name: &str) -> u32 {
        self.0.keys(name)
    }

    pub fn set_keys(&mut self, name: &str, count: u32) -> Result<()> {
        Ok(self.0.set_keys(name, count)?)
    }
}
