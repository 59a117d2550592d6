//! How exactly each press of a route has to be timed.

use surefoot::{Buttons, Character, Handle, Input, Script, Vec2};

use crate::Stage;
use crate::stage::{Moment, Outcome};

/// The most seconds by which a press is moved.
const WINDOW: f64 = 0.2;

/// One button press of a route, with its timing window.
///
/// ```
#[doc = scene!()]
/// # let goal = Search::new(&stage, Options::default()).run().targets.remove(0);
/// # let route = goal.route.unwrap();
/// let presses = stage.leeway(&route, goal.object);
/// let jump = presses.iter().find(|it| it.buttons.contains(surefoot::Buttons::JUMP)).expect("it jumps");
/// let window_in_ticks = jump.early + 1 + jump.late;
/// assert!(window_in_ticks > 1); // the jump is not frame-perfect
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Press {
    /// The tick on which it is pressed, counted from 1.
    pub tick: u64,
    /// The buttons that go down together.
    pub buttons: Buttons,
    /// Where the feet are.
    pub place: Vec2,
    /// How many ticks earlier still works, up to a fifth of a second.
    pub early: u16,
    /// How many ticks later still works, up to a fifth of a second.
    pub late: u16,
}

/// A route as it was played.
struct Played<X> {
    inputs: Vec<Input>,
    /// Before each input, and after the last.
    moments: Vec<Moment<X>>,
    zone: Handle,
}

impl<X: Copy> Stage<X> {
    /// Measures the timing window of each press of `route`, by moving that press earlier and later
    /// while the others stay. A moved press still works if the character touches `zone`, or can
    /// walk to the next place where the route stands on the ground, since a player would correct
    /// small errors there.
    pub fn leeway(&mut self, route: &Script, zone: Handle) -> Vec<Press> {
        let mut hero = self.rewind();
        let inputs: Vec<Input> = route.inputs().collect();
        let mut moments = vec![self.moment(hero)];
        for &input in &inputs {
            self.tick(&mut hero, input);
            moments.push(self.moment(hero));
        }
        let (played, window) = (Played { inputs, moments, zone }, self.ticks(WINDOW));
        let mut presses = Vec::new();
        for (at, input) in played.inputs.iter().enumerate() {
            let hero = &played.moments[at].hero;
            let buttons = input.buttons() - hero.held();
            if buttons.is_empty() {
                continue;
            }
            let [early, late] = [-1, 1].map(|way: isize| {
                // Nothing is lost by holding a button before the level starts.
                let works = |&by: &u16| {
                    let to = at.saturating_add_signed(way * by as isize);
                    to == at || self.works_moved(&played, buttons, at, to)
                };
                (1..=window).take_while(works).count() as u16
            });
            presses.push(Press {
                tick: at as u64 + 1,
                buttons,
                place: hero.position(),
                early,
                late,
            });
        }
        self.rewind();
        presses
    }

    fn works_moved(
        &mut self,
        played: &Played<X>,
        buttons: Buttons,
        from: usize,
        to: usize,
    ) -> bool {
        let (first, settled) = (from.min(to), from + usize::from(self.ticks(WINDOW)) + 1);
        let last = played.inputs.len();
        let footing = (settled..last).find(|&at| played.moments[at].hero.is_grounded());
        let delay = to.saturating_sub(from);
        let end = footing.unwrap_or(last + delay + usize::from(self.ticks(0.5)));
        let mut hero = self.restore(&played.moments[first]);
        let inputs = (first..end).map(|at| moved_input(&played.inputs, buttons, from, to, at));
        match (self.play(&mut hero, inputs, played.zone), footing) {
            (Outcome::Arrived(_), _) => true,
            (Outcome::Underway, Some(footing)) => self.rejoins(hero, played, footing),
            _ => false,
        }
    }

    /// Whether steering alone brings `hero` to where the route stood at `footing`.
    fn rejoins(&mut self, mut hero: Character<X>, played: &Played<X>, footing: usize) -> bool {
        let (aim, body) = (&played.moments[footing].hero, self.controller.tuning().body.stand);
        let (carry, rate) = (aim.velocity() - aim.own_velocity(), self.controller.tick_rate());
        let kept = aim.held() & (Buttons::JUMP | Buttons::SPRINT | Buttons::GLIDE);
        for tick in 0..self.ticks(1.0) {
            let way =
                aim.position() + carry * (f64::from(tick) / f64::from(rate)) - hero.position();
            let near = (body.x / 2.0).max(hero.velocity().length() / f64::from(rate));
            if hero.is_grounded() && hero.layer() == aim.layer() && way.length() <= near {
                return true;
            }
            let side =
                if way.dot(hero.up().right()) > 0.0 { Buttons::RIGHT } else { Buttons::LEFT };
            let input = Input::new(side | (kept & hero.held()));
            match self.play(&mut hero, [input], played.zone) {
                Outcome::Underway => {}
                outcome => return outcome != Outcome::Died,
            }
        }
        false
    }
}

/// The input of tick `at` when `buttons` go down at `to` in place of `from`. A jump or a dash is
/// held for as long as before; the other buttons are let go when they were.
fn moved_input(inputs: &[Input], buttons: Buttons, from: usize, to: usize, at: usize) -> Input {
    let original = |at: usize| inputs[at.min(inputs.len() - 1)];
    let between = (from.min(to)..from.max(to)).contains(&at);
    let mut input = match from.checked_sub(1) {
        _ if !between => original(at),
        _ if to < from => original(from),
        before => before.map_or(Input::NONE, original),
    };
    for button in buttons & (Buttons::JUMP | Buttons::DASH | Buttons::DIMENSION) {
        let length = inputs[from..].iter().take_while(|it| it.buttons().contains(button)).count();
        let to_the_end = from + length == inputs.len();
        if at >= from.min(to) && at < from.max(to) + length && !to_the_end {
            let mut held = input.buttons();
            held.set(button, (to..to + length).contains(&at));
            input = input.with_buttons(held);
        }
    }
    input
}
