//! Takes the fidgeting out of a route.

use surefoot::{Handle, Input, Script};

use crate::Stage;

/// The most ticks spent on one route.
const EFFORT: u64 = 600_000;

type Step = (u64, Input);

impl<X: Copy> Stage<X> {
    /// A route to `zone` with every step and button left out that `route` can do without. It is
    /// no longer, and no step but the last gets shorter, so it keeps to a reaction time.
    pub fn tidy(&mut self, route: &Script, zone: Handle) -> Script {
        let (mut route, mut effort) = (route.clone(), EFFORT);
        loop {
            let tidier = self.tidy_once(&route, zone, &mut effort);
            if tidier == route || self.replay(&tidier, zone).is_none() {
                self.rewind();
                return route;
            }
            route = tidier;
        }
    }

    fn tidy_once(&mut self, route: &Script, zone: Handle, effort: &mut u64) -> Script {
        let (mut done, mut rest) = (Script::default(), route.clone());
        let mut hero = self.rewind();
        while let Some(&(ticks, input)) = rest.steps().first() {
            let (moment, before) = (self.moment(hero), done.steps().last().map(|step| step.1));
            let simpler = variants(before, rest.steps()).find_map(|variant| {
                *effort = effort.checked_sub(variant.ticks())?;
                let mut hero = self.restore(&moment);
                let arrival = self.play(&mut hero, variant.inputs(), zone).arrival()?;
                Some(variant.inputs().take(arrival as usize).collect())
            });
            hero = self.restore(&moment);
            rest = simpler.unwrap_or_else(|| {
                (0..ticks).for_each(|_| drop(self.tick(&mut hero, input)));
                done.push(ticks, input);
                script(&[], &rest.steps()[1..])
            });
        }
        done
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
