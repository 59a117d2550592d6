//! A one-character game. Every tick is played twice, around a rewind, so each story also shows
//! that what it uses is in the snapshot and in the hash.

use surefoot::{
    Buttons, Character, Controller, Event, Input, Object, Role, Shape, Tuning, Vec2, World,
    WorldBuilder,
};

pub const NOTHING: Buttons = Buttons::empty();
pub const LEFT: Buttons = Buttons::LEFT;
pub const RIGHT: Buttons = Buttons::RIGHT;
pub const UP: Buttons = Buttons::UP;
pub const DOWN: Buttons = Buttons::DOWN;
pub const JUMP: Buttons = Buttons::JUMP;
pub const DASH: Buttons = Buttons::DASH;
pub const GRAB: Buttons = Buttons::GRAB;

pub struct Game {
    pub world: World,
    pub controller: Controller,
    pub hero: Character,
}

impl Game {
    /// The hero stands at the origin, on a long floor.
    pub fn new(tuning: &Tuning, things: impl IntoIterator<Item = Object>) -> Self {
        Self::in_world(tuning, floor_with(things), (0.0, 0.0))
    }

    pub fn plain(things: impl IntoIterator<Item = Object>) -> Self {
        Self::new(&Tuning::plain(), things)
    }

    pub fn in_world(tuning: &Tuning, world: World, feet: impl Into<Vec2>) -> Self {
        let controller = Controller::new(tuning, 60).unwrap();
        let hero = controller.spawn(&world, feet).unwrap();
        Self { world, controller, hero }
    }

    /// Gives the events of all the ticks.
    pub fn hold(&mut self, ticks: usize, input: impl Into<Input>) -> Vec<Event> {
        let input = input.into();
        (0..ticks).flat_map(|_| self.tick(input)).collect()
    }

    /// Holds until an event of this name, and gives it.
    #[track_caller]
    pub fn until(&mut self, name: &str, input: impl Into<Input>) -> Event {
        let input = input.into();
        let found =
            (0..600).find_map(|_| self.tick(input).into_iter().find(|it| it.name() == name));
        found.unwrap_or_else(|| panic!("no `{name}`; the hero is at {:?}", self.hero.position()))
    }

    /// The greatest height that the feet reach.
    pub fn apex(&mut self, ticks: usize, input: Buttons) -> f64 {
        let heights = (0..ticks).map(|_| {
            self.hold(1, input);
            self.hero.position().y
        });
        heights.max_by(f64::total_cmp).unwrap()
    }

    pub fn state(&self) -> &'static str {
        self.controller.state_name(self.hero.state())
    }

    pub fn hash(&self) -> u64 {
        self.world.hash([&self.hero])
    }

    fn tick(&mut self, input: Input) -> Vec<Event> {
        let snapshot = (self.world.state().clone(), self.hero);
        let first = self.controller.tick(&mut self.world, &mut self.hero, input);
        let hash = self.hash();
        self.world.restore(&snapshot.0).unwrap();
        self.hero = snapshot.1;
        let second = self.controller.tick(&mut self.world, &mut self.hero, input);
        assert_eq!(
            (hash, first.events()),
            (self.hash(), second.events()),
            "a rewind changed the tick"
        );
        second.events().to_vec()
    }
}

pub fn floor_with(things: impl IntoIterator<Item = Object>) -> World {
    world_of([block((-3000.0, -16.0), (3000.0, 0.0))].into_iter().chain(things))
}

pub fn world_of(things: impl IntoIterator<Item = Object>) -> World {
    let mut level = WorldBuilder::new();
    for thing in things {
        level.add(thing).unwrap();
    }
    level.build()
}

pub fn block(from: (f64, f64), to: (f64, f64)) -> Object {
    zone(Role::Solid, from, to)
}

pub fn zone(role: Role, from: (f64, f64), to: (f64, f64)) -> Object {
    Object::new(role, Shape::rect(from, to))
}

pub fn count(events: &[Event], name: &str) -> usize {
    events.iter().filter(|event| event.name() == name).count()
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}
