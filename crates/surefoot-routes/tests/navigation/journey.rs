//! One trip of one agent, judged without asking the agent. `benches/arrivals.rs` uses it too.

use fastrand::Rng;
use surefoot::{Buttons, Character, Controller, Event, Input, Vec2, World};
use surefoot_routes::navigation::{Agent, Navigation, Place, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Arrived,
    /// A shove, a crate or a switch left it with no way on, and it said so, or took the place away.
    CutOff,
    Late,
    Died,
}

#[derive(Clone)]
pub struct Journey<'a> {
    pub controller: &'a Controller,
    pub world: World,
    pub walker: Character,
    pub agent: Agent,
    pub shoves: u32,
    /// The shoves that were left out, since no simple input survives them.
    pub deadly_shoves: u32,
}

impl<'a> Journey<'a> {
    /// From the level's start, once the character has come to rest there.
    pub fn new(world: &World, controller: &'a Controller) -> Self {
        let walker = controller.spawn(world, world.spawn_point()).unwrap();
        let (world, agent) = (world.clone(), Agent::default());
        let mut journey = Self { controller, world, walker, agent, shoves: 0, deadly_shoves: 0 };
        for _ in 0..3 * controller.tick_rate() {
            controller.tick(&mut journey.world, &mut journey.walker, Input::NONE);
        }
        journey
    }

    /// The places that the graph calls reachable, each with its estimate of the seconds.
    pub fn reachable(&self, navigation: &mut Navigation) -> Vec<(Place, f64)> {
        navigation.update(&self.world);
        let mut places: Vec<Place> = navigation.places().cloned().collect();
        places.sort_by_key(|place| place.middle(&self.world).to_f32().map(f32::to_bits));
        let seconds = |place: Place| {
            let middle = place.middle(&self.world);
            let path = navigation.path(&self.world, self.walker.position(), middle)?;
            (path.arrives && path.end.distance(middle) < 8.0).then_some((place, path.seconds))
        };
        places.into_iter().filter_map(seconds).collect()
    }

    /// Gives whether it lives.
    pub fn tick(&mut self, navigation: &mut Navigation) -> bool {
        self.controller.advance(&mut self.world);
        let input = self.agent.input(navigation, &self.world, &self.walker);
        let report = self.controller.step(&self.world, &mut self.walker, input);
        self.world.apply(&report);
        !report.events().iter().any(Event::is_fatal)
    }

    /// With dice, it gets up to three shoves of 8 to 25 body widths a second, about a second apart.
    pub fn go(
        &mut self,
        navigation: &mut Navigation,
        (place, seconds): &(Place, f64),
        mut dice: Option<Rng>,
    ) -> Outcome {
        let (rate, body) = (self.controller.tick_rate(), self.controller.tuning().body.stand);
        for _ in 0..((30.0 + 4.0 * seconds) * f64::from(rate)) as u32 {
            let target = place.middle(&self.world);
            match place.carrier() {
                Some(_) => self.agent.follow(target, 0.0),
                None => self.agent.go_to(target),
            }
            if let Some(dice) = dice.as_mut().filter(|_| self.shoves < 3)
                && dice.u32(..rate) == 0
            {
                self.shove(
                    Vec2::from_degrees(dice.f64() * 180.0) * (body.x * (8.0 + 17.0 * dice.f64())),
                );
            }
            if !self.tick(navigation) {
                return Outcome::Died;
            }
            let is_at = |point: Vec2| self.walker.position().distance(point) < body.x;
            match self.agent.status() {
                Status::Arrived if is_at(target) => return Outcome::Arrived,
                Status::Unreachable { nearest } if is_at(nearest) && !is_at(target) => {
                    return Outcome::CutOff;
                }
                Status::Arrived if navigation.places().all(|it| it != place) => {
                    return Outcome::CutOff;
                }
                _ => {}
            }
        }
        Outcome::Late
    }

    fn shove(&mut self, impulse: Vec2) {
        let mut shoved = self.walker;
        shoved.add_impulse(impulse).unwrap();
        if self.can_survive(shoved) {
            (self.walker, self.shoves) = (shoved, self.shoves + 1);
        } else {
            self.deadly_shoves += 1;
        }
    }

    /// Whether steering one way for a while, and then letting go, leaves it alive after three seconds.
    fn can_survive(&self, walker: Character) -> bool {
        let (rate, mut world) = (self.controller.tick_rate(), self.world.clone());
        let mut survives = |way: Buttons, ticks: u32| {
            let mut walker = walker;
            world.restore(self.world.state()).unwrap();
            (0..3 * rate).all(|tick| {
                let held = if tick < ticks { way } else { Buttons::empty() };
                !self
                    .controller
                    .tick(&mut world, &mut walker, held)
                    .events()
                    .iter()
                    .any(Event::is_fatal)
            })
        };
        (0..8).any(|tenths| {
            [Buttons::LEFT, Buttons::RIGHT].into_iter().any(|way| survives(way, tenths * rate / 10))
        })
    }
}
