//! Takes the fidgeting out of a route.

use surefoot::{Handle, Input, Script};

use crate::Stage;
use crate::stage::Moment;

/// The most ticks spent on one route.
const EFFORT: u64 = 600_000;

type Step = (u64, Input);

impl<X: Copy> Stage<X> {
    /// A route to `zone` with every step and button left out that `route` can do without. It is
    /// no longer, and no step but the last gets shorter, so it keeps to a reaction time.
    pub fn tidy(&mut self, route: &Script, zone: Handle) -> Script {
        let mut tidying = Tidying::new(self, route.clone(), zone);
        while !tidying.step(self) {}
        self.rewind();
        tidying.route()
    }
}

/// Goes through a route from the start, again and again, and keeps each change that still arrives.
pub(crate) struct Tidying<X> {
    zone: Handle,
    done: Script,
    /// Where `done` ends.
    moment: Moment<X>,
    rest: Script,
    /// How many variants of the first step of the rest have failed.
    tried: usize,
    has_changed: bool,
    pub ticks: u64,
}

impl<X: Copy> Tidying<X> {
    pub fn new(stage: &Stage<X>, rest: Script, zone: Handle) -> Self {
        let (done, moment) = (Script::default(), stage.start.clone());
        Self { zone, done, moment, rest, tried: 0, has_changed: false, ticks: 0 }
    }

    /// The tidiest route so far.
    pub fn route(&self) -> Script {
        script(self.done.steps(), self.rest.steps())
    }

    /// Tries one change, and gives whether there is no more to try.
    pub fn step(&mut self, stage: &mut Stage<X>) -> bool {
        let Some(&(ticks, input)) = self.rest.steps().first() else {
            let is_over = !self.has_changed;
            *self = Self { ticks: self.ticks, ..Self::new(stage, self.route(), self.zone) };
            return is_over;
        };
        let (mut hero, before) =
            (stage.restore(&self.moment), self.done.steps().last().map(|step| step.1));
        let variant = variants(before, self.rest.steps()).nth(self.tried);
        if let Some(variant) = variant {
            let first_tick = stage.world.tick();
            let arrival = stage.play(&mut hero, variant.inputs(), self.zone).arrival();
            (self.ticks, self.tried) =
                (self.ticks + 1 + stage.world.tick() - first_tick, self.tried + 1);
            if let Some(arrival) = arrival {
                self.rest = variant.inputs().take(arrival as usize).collect();
                (self.tried, self.has_changed) = (0, true);
            }
        } else {
            (0..ticks).for_each(|_| _ = stage.tick(&mut hero, input));
            self.done.push(ticks, input);
            (self.moment, self.rest) = (stage.moment(hero), script(&[], &self.rest.steps()[1..]));
            (self.ticks, self.tried) = (self.ticks + ticks, 0);
        }
        self.ticks > EFFORT
    }
}

/// Simpler forms of the first of `steps`, which follows the input `before`.
fn variants(before: Option<Input>, steps: &[Step]) -> impl Iterator<Item = Script> {
    let (ticks, input) = steps[0];
    let dropped = [8, 4, 2, 1].into_iter().filter_map(|count| steps.get(count..));
    let neighbours = steps.get(1).map(|next| next.1).into_iter().chain(before);
    let fewer = input.buttons().iter().map(move |it| input.with_buttons(input.buttons() - it));
    // A step that has become its predecessor is settled, or the two changes could undo each other.
    let others = neighbours.chain(fewer).filter(move |_| before != Some(input));
    let replaced = others.map(move |other| script(&[(ticks, other)], &steps[1..]));
    dropped.map(|rest| script(&[], rest)).chain(replaced)
}

fn script(first: &[Step], rest: &[Step]) -> Script {
    let mut script = Script::default();
    first.iter().chain(rest).for_each(|&(ticks, input)| script.push(ticks, input));
    script
}
