//! The game as a whole: its level, its time and its snapshots.

use surefoot_game as facade;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::level::Level;
use crate::records::{About, Entity, Point, Properties, Rect, js, point, rect};

#[wasm_bindgen]
pub struct Game(pub(crate) facade::Game);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &Level, tick_rate: u32) -> Result<Self> {
        Ok(Self(facade::Game::new(level.0.clone(), tick_rate)?))
    }

    pub fn change_level(&mut self, level: &Level) {
        self.0.change_level(level.0.clone());
    }

    pub fn spawn_point(&self) -> Ts<Point> {
        point(self.0.spawn_point())
    }

    pub fn level_bounds(&self) -> Option<Ts<Rect>> {
        self.0.bounds().map(rect)
    }

    pub fn about(&self) -> Ts<About> {
        let properties = self.0.level().map(|level| level.properties.clone());
        js(About { properties: Properties(properties.unwrap_or_default()) })
    }

    pub fn entities(&self) -> Vec<Ts<Entity>> {
        self.0.entities().map(|it| js(it.into())).collect()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    /// Gives the number of events, which saves a call on the many ticks that have none.
    pub fn tick(&mut self) -> usize {
        self.0.tick();
        self.0.events().len()
    }

    pub fn begin_frame(&mut self, seconds: f64) {
        self.0.begin_frame(seconds);
    }

    /// The same for one tick of the frame, if one is due.
    pub fn next_tick(&mut self) -> Option<usize> {
        self.0.next_tick().then(|| self.0.events().len())
    }

    pub fn ticks(&self) -> f64 {
        self.0.ticks() as f64
    }

    pub fn tick_rate(&self) -> u32 {
        self.0.tick_rate()
    }

    pub fn alpha(&self) -> f64 {
        self.0.alpha()
    }

    pub fn is_paused(&mut self) -> bool {
        self.0.clock().is_paused()
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.0.clock().set_paused(paused);
    }

    pub fn speed(&mut self) -> f64 {
        self.0.clock().speed()
    }

    pub fn set_speed(&mut self, speed: f64) -> Result<()> {
        Ok(self.0.clock().set_speed(speed)?)
    }

    pub fn step_once(&mut self) {
        self.0.clock().step_once();
    }

    pub fn hit_stop(&mut self, seconds: f64) -> Result<()> {
        Ok(self.0.clock().hit_stop(seconds)?)
    }

    pub fn set_navigation_budget(&mut self, ticks: Option<u32>) {
        self.0.set_navigation_budget(ticks.map(u64::from));
    }

    pub fn hash(&self) -> u64 {
        self.0.hash()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.0.snapshot())
    }

    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        Ok(self.0.restore(&snapshot.0)?)
    }

    pub fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    pub fn load_save(&mut self, bytes: &[u8]) -> Result<Vec<String>> {
        Ok(self.0.load_save(bytes)?)
    }
}

#[wasm_bindgen]
pub struct Snapshot(facade::Snapshot);

#[wasm_bindgen]
impl Snapshot {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self(facade::Snapshot::from_bytes(bytes)?))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn ticks(&self) -> f64 {
        self.0.ticks() as f64
    }
}
