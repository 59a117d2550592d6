//! Flat ground, and the ways of getting up to speed on it.

use surefoot::{
    Buttons, Character, Controller, Error, Object, Rect, Shape, Tuning, Vec2, World, WorldBuilder,
};

use super::{Extra, Pace};

/// How far the ground goes each way, in pixels.
pub(super) const LENGTH: f64 = 9e6;

pub(super) struct Track<X: 'static> {
    pub controller: Controller<X>,
    pub flat: World,
    pub standing: Character<X>,
    /// The character at the best moment to jump, after each kind of run-up.
    pub run_ups: Vec<Character<X>>,
}

pub(super) fn world_of(solids: &[Rect]) -> Result<World, Error> {
    let mut level = WorldBuilder::new();
    for solid in solids {
        level.add(Object::solid(Shape::rect(solid.min, solid.max)))?;
    }
    Ok(level.build())
}

/// Ground from `left` to `right` with its top at `top`.
pub(super) fn ground(left: f64, right: f64, top: f64) -> Rect {
    Rect::new((left, -1e5), (right, top))
}

pub(crate) fn flat_ground() -> Result<World, Error> {
    world_of(&[ground(-LENGTH, LENGTH, 0.0)])
}

impl<X: Copy + Default> Track<X> {
    pub fn new(controller: Controller<X>, extras: &[Extra]) -> Result<Self, Error> {
        let flat = flat_ground()?;
        let standing = controller.spawn(&flat, Vec2::ZERO)?;
        let mut track = Self { controller, flat, standing, run_ups: Vec::new() };
        let running = track.pace(Buttons::RIGHT | Buttons::SPRINT).1;
        let (controller, mut run_ups) = (&track.controller, vec![running]);
        let moves = controller.machine().moves(controller.abilities(&running));
        let chosen = moves.filter(|each| extras.iter().any(|extra| extra.stands_for(*each)));
        for script in chosen.filter_map(|each| each.run_up(&controller.situation(&running))) {
            let mut hero = running;
            script.inputs().for_each(|input| drop(controller.step(&track.flat, &mut hero, input)));
            run_ups.push(hero);
        }
        track.run_ups = run_ups;
        Ok(track)
    }

    pub fn tuning(&self) -> &Tuning {
        self.controller.tuning()
    }

    pub fn ticks(&self, seconds: f64) -> u32 {
        (seconds * f64::from(self.controller.tick_rate()) + 0.5) as u32
    }

    /// How far the feet may sink into a pit before that is a fall.
    pub fn deepest(&self) -> f64 {
        2.0 * self.tuning().body.stand.y
    }

    fn held(&self, mut hero: Character<X>, buttons: Buttons, ticks: u32) -> Character<X> {
        (0..ticks).for_each(|_| drop(self.controller.step(&self.flat, &mut hero, buttons)));
        hero
    }

    /// Also gives the character at top speed.
    pub fn pace(&self, buttons: Buttons) -> (Pace, Character<X>) {
        let (rate, patience) = (f64::from(self.controller.tick_rate()), self.ticks(60.0));
        let (mut hero, mut run) = (self.standing, vec![(0.0, 0.0)]);
        for _ in 0..patience {
            let before = hero.velocity().x;
            hero = self.held(hero, buttons, 1);
            run.push((hero.velocity().x, hero.position().x));
            if (hero.velocity().x - before).abs() < 1e-9 && run.len() > 3 {
                break;
            }
        }
        let (top_speed, running) = (hero.velocity().x, hero);
        let at_top = run.iter().position(|tick| tick.0 >= 0.999 * top_speed).unwrap_or(0);
        let stopped = (1..=patience).find(|_| {
            hero = self.held(hero, Buttons::empty(), 1);
            hero.velocity().x <= 0.001 * top_speed
        });
        let slid = hero.position().x - running.position().x;
        let pace = Pace {
            top_speed,
            time_to_top_speed: at_top as f64 / rate,
            distance_to_top_speed: run[at_top].1,
            time_to_stop: stopped.map_or(f64::INFINITY, |ticks| f64::from(ticks) / rate),
            distance_to_stop: stopped.map_or(f64::INFINITY, |_| slid),
        };
        (pace, running)
    }

    pub fn tap_height(&self) -> f64 {
        let mut hero = self.held(self.standing, Buttons::JUMP, 1);
        let mut height = hero.position().y;
        for _ in 0..self.ticks(60.0) {
            hero = self.held(hero, Buttons::empty(), 1);
            height = height.max(hero.position().y);
            if hero.is_grounded() {
                break;
            }
        }
        height
    }
}
