//! What a scene is made of, and playing one.

use fastrand::Rng;
use surefoot::{
    Buttons, Character, Controller, Error, Event, Input, Report, Script, Tuning, Vec2, World,
    WorldBuilder, vec2,
};

/// What the game does before each tick. It keeps nothing of its own, so it can be rewound.
type Director = fn(&mut World, &mut Character) -> Result<(), Error>;

/// A level, a tuning and what the player and the game do.
#[derive(Clone, Debug)]
pub struct Scene {
    /// Its name in the file of golden hashes.
    pub name: &'static str,
    /// The preset that its tuning starts from.
    pub preset: &'static str,
    /// The keys that differ from the preset.
    pub changes: Vec<(&'static str, f64)>,
    /// The input of each tick.
    pub inputs: Vec<Input>,
    /// The states and events that it is there for, with spaces between them.
    pub shows: &'static str,
    level: WorldBuilder,
    tick_rate: u32,
    director: Director,
}

impl Scene {
    pub(crate) fn new(name: &'static str, preset: &'static str, level: WorldBuilder) -> Self {
        let (changes, inputs) = (Vec::new(), Vec::new());
        Self {
            name,
            preset,
            changes,
            inputs,
            shows: "",
            level,
            tick_rate: 60,
            director: |_, _| Ok(()),
        }
    }

    pub(crate) fn set(mut self, key: &'static str, value: f64) -> Self {
        self.changes.push((key, value));
        self
    }

    pub(crate) fn at_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    pub(crate) fn directed(self, director: Director) -> Self {
        Self { director, ..self }
    }

    pub(crate) fn showing(self, shows: &'static str) -> Self {
        Self { shows, ..self }
    }

    pub(crate) fn playing(mut self, script: &str) -> Result<Self, Error> {
        self.inputs.extend(script.parse::<Script>()?.inputs());
        Ok(self)
    }

    /// Random input reaches what no script thought of.
    pub(crate) fn then_mashing(mut self, ticks: usize) -> Self {
        self.inputs.extend(mashing(xxhash_rust::xxh3::xxh3_64(self.name.as_bytes()), ticks));
        self
    }

    /// Builds the level and spawns the character.
    pub fn start(&self) -> Result<Take<'_>, Error> {
        let mut tuning = Tuning::preset(self.preset)?;
        self.changes.iter().try_for_each(|&(key, value)| tuning.set(key, value))?;
        let controller = Controller::new(&tuning, self.tick_rate)?;
        let world = self.level.clone().build();
        let hero = controller.spawn(&world, world.spawn_point())?;
        Ok(Take { world, controller, hero, scene: self })
    }
}

/// A scene that is being played.
pub struct Take<'a> {
    /// The level.
    pub world: World,
    /// The tuning.
    pub controller: Controller,
    /// The character.
    pub hero: Character,
    scene: &'a Scene,
}

impl Take<'_> {
    /// Does what the game does before the next tick.
    pub fn prepare(&mut self) -> Result<(), Error> {
        (self.scene.director)(&mut self.world, &mut self.hero)
    }

    /// Plays one tick, and respawns the character if it has died.
    pub fn tick(&mut self, input: Input) -> Result<Report, Error> {
        let report = self.controller.tick(&mut self.world, &mut self.hero, input);
        if report.events().iter().any(Event::is_fatal) {
            self.controller.respawn(&self.world, &mut self.hero, self.world.spawn_point(), 0)?;
        }
        Ok(report)
    }
}

/// Random buttons, stick and aim, each held for a few ticks. A seed gives the same on every platform.
pub fn mashing(seed: u64, ticks: usize) -> Vec<Input> {
    let mut dice = Rng::with_seed(seed);
    let mut inputs = Vec::new();
    while inputs.len() < ticks {
        let side = [Buttons::LEFT, Buttons::RIGHT, Buttons::empty()][usize::from(dice.u8(..3))];
        let others = (Buttons::all() - Buttons::LEFT - Buttons::RIGHT).iter();
        let held =
            others.filter(|&button| dice.u8(..10) < if button == Buttons::JUMP { 4 } else { 2 });
        let input = Input::new(side | held.collect());
        let input = input.with_stick(lean(&mut dice)).with_aim(lean(&mut dice));
        inputs.extend(std::iter::repeat_n(input, dice.u8(1..25).into()));
    }
    inputs.truncate(ticks);
    inputs
}

fn lean(dice: &mut Rng) -> Vec2 {
    let lean = vec2(dice.i8(-100..=100).into(), dice.i8(-100..=100).into()) / 100.0;
    if dice.u8(..4) == 0 { lean } else { Vec2::ZERO }
}
