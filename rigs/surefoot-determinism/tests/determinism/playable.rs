//! Golden scenes and random cases behind one interface.

use surefoot::{Character, Input, Report, World};
use surefoot_determinism::{Take, scenes};
use surefoot_trials::{Case, Session, Variety, random_case};

pub trait Playable {
    fn parts(&mut self) -> (&mut World, &mut Character);
    /// What the game does before the next tick.
    fn prepare(&mut self);
    fn tick(&mut self, input: Input) -> Report;
}

impl Playable for Take<'_> {
    fn parts(&mut self) -> (&mut World, &mut Character) {
        (&mut self.world, &mut self.hero)
    }

    fn prepare(&mut self) {
        Take::prepare(self).unwrap();
    }

    fn tick(&mut self, input: Input) -> Report {
        Take::tick(self, input).unwrap()
    }
}

impl Playable for (&Case, Session) {
    fn parts(&mut self) -> (&mut World, &mut Character) {
        (&mut self.1.world, &mut self.1.hero)
    }

    fn prepare(&mut self) {
        let (case, session) = self;
        session.prepare(case, session.world.tick() as usize).unwrap();
    }

    fn tick(&mut self, input: Input) -> Report {
        self.1.tick(input)
    }
}

/// Takes a name, the inputs, and a way to start from the beginning.
pub type Check = for<'a> fn(&str, &[Input], &dyn Fn() -> Box<dyn Playable + 'a>);

pub fn on_every_scene(check: Check) {
    for scene in scenes().unwrap() {
        check(scene.name, &scene.inputs, &|| Box::new(scene.start().unwrap()));
    }
}

pub fn on_random_cases(count: u64, check: Check) {
    for seed in 0..count {
        let case = random_case(seed, Variety { movers: true, odd_tunings: true, ticks: 400 });
        let start = || Box::new((&case, case.start().unwrap())) as _;
        check(&format!("random case {seed}"), &case.inputs().unwrap(), &start);
    }
}
