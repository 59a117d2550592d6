//! With the input held, nothing flickers, repeats or shakes. And no body rests in the air.

use surefoot::{Event, Handle, Input, Role, StateId, Vec2};

use super::require;
use super::tick::{Thing, Tick};

/// For this long after the input changes, in seconds, anything may happen.
const SETTLING: f64 = 0.2;
/// A state that comes back within this time, in seconds, flickers.
const FLICKER: f64 = 0.07;
/// A splash or a wall hit that comes back within this time, in seconds, stutters.
const STUTTER: f64 = 0.2;
/// Something that comes back quickly this many times in a row is sustained.
const SUSTAINED: u32 = 8;
/// A body may rattle while it passes a corner, but comes to rest within this many turns.
const RATTLE: u32 = 24;
/// A smaller movement than this, in pixels, cannot be seen.
const VISIBLE: f64 = 0.05;
/// A body that a wind holds against a bend in a surface may flutter by this much.
const FLUTTER: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Entered(StateId),
    Reported(&'static str, Option<Handle>),
    /// A splash, or a hit on this wall.
    Met(Option<Handle>),
    Reversed {
        axis: usize,
    },
}

/// A sign that has kept coming back.
struct Streak {
    sign: Sign,
    count: u32,
    /// The last tick on which it would go on.
    until: u64,
}

#[derive(Default)]
pub struct Steadiness {
    input: Option<Input>,
    steady_ticks: u64,
    streaks: Vec<Streak>,
    /// The latest visible movement along each axis.
    last_moves: [f64; 2],
    last_turn: f64,
    last_spring: Option<Handle>,
    /// Where the body has been hanging in `fall`, and for how many ticks.
    hanging: (Vec2, u64),
}

impl Steadiness {
    pub fn check(
        &mut self,
        tick: &Tick,
        input: Input,
        near: &[&Thing],
    ) -> Result<(), &'static str> {
        self.check_hanging(tick, near)?;
        let steady = self.input.replace(input) == Some(input) && !tick.disturbed;
        self.steady_ticks = if steady { self.steady_ticks + 1 } else { 0 };
        if self.steady_ticks < tick.ticks_in(SETTLING) {
            self.streaks.clear();
            return Ok(());
        }
        self.streaks.retain(|streak| streak.until >= tick.number());
        for event in tick.report.events() {
            // Between two springs, each launch answers the other's.
            if let Event::Launched(by) = event
                && self.last_spring.replace(by.object) != Some(by.object)
            {
                self.streaks.clear();
            }
        }
        self.check_events(tick)?;
        // A bounce is honest however short it is, and so is a ride on something that turns back.
        let bounced = tick.reports(|event| matches!(event, Event::Launched(_)));
        let turns_back =
            |it: &&Thing| it.object.role != Role::Crate && it.step.dot(it.last_step) < 0.0;
        // Under a quarter turn of gravity a held direction gets a new meaning, which may lead back.
        let is_sideways = |it: &&Thing| matches!(it.object.role, Role::Gravity(pull) if pull.x.abs() > pull.y.abs());
        if tick.body.up != tick.last_body.up && near.iter().any(is_sideways) {
            self.streaks.clear();
        }
        if bounced || near.iter().any(turns_back) {
            self.streaks.retain(|streak| matches!(streak.sign, Sign::Reported(..)));
        }
        if tick.after.state() != tick.before.state() {
            let (sign, gap) = (Sign::Entered(tick.after.state()), tick.ticks_in(FLICKER));
            require(!self.is_sustained(sign, tick, gap), "a state flickers")?;
        }
        self.check_stutters(tick, near)?;
        self.check_shaking(tick, near)
    }

    /// Speed that is lost to a receding wall or surface takes some ticks to come back, so these
    /// repeat more slowly.
    fn check_stutters(&mut self, tick: &Tick, near: &[&Thing]) -> Result<(), &'static str> {
        // A wind that throws a body out of the water makes an honest bounce.
        let lifts = |it: &&Thing| matches!(it.object.role, Role::Wind(wind) if wind.y > 0.0);
        let is_tide = |it: &&Thing| it.object.role == Role::Water && it.step.y != 0.0;
        for event in tick.report.events() {
            let (sign, violation) = match event {
                Event::EnteredWater if near.iter().any(is_tide) && !near.iter().any(lifts) => {
                    (Sign::Met(None), "splashes stutter")
                }
                Event::WallHit(wall) => (Sign::Met(Some(wall.object)), "wall hits stutter"),
                _ => continue,
            };
            require(!self.is_sustained(sign, tick, tick.ticks_in(STUTTER)), violation)?;
        }
        Ok(())
    }

    fn check_events(&mut self, tick: &Tick) -> Result<(), &'static str> {
        for event in tick.report.events() {
            let (source, violation) = match event {
                Event::Footstep(_) | Event::StateChanged(_) => continue,
                Event::Launched(it) => (Some(it.object), "a launch repeats"),
                Event::EnteredZone(it) | Event::LeftZone(it) => {
                    (Some(it.object), "entering a zone repeats")
                }
                Event::EnteredWater | Event::LeftWater => (None, "a splash repeats"),
                Event::Landed(_) => (None, "a landing repeats"),
                Event::WallHit(_) => (None, "a wall hit repeats"),
                Event::HeadBump(_) => (None, "a head bump repeats"),
                Event::Hazard(_) => (None, "a hazard repeats"),
                _ => (None, "an event repeats"),
            };
            require(!self.is_sustained(Sign::Reported(event.name(), source), tick, 2), violation)?;
        }
        Ok(())
    }

    fn check_shaking(&mut self, tick: &Tick, near: &[&Thing]) -> Result<(), &'static str> {
        let is_windy = near.iter().any(|it| matches!(it.object.role, Role::Wind(_)));
        // A body crouches about its feet, but turns about its middle.
        let turned = tick.body.up != tick.last_body.up;
        let turn = tick.last_body.up.cross(tick.body.up);
        if std::mem::replace(&mut self.last_turn, turn) * turn > 0.0 && !tick.after.is_grounded() {
            // Tumbling beside a wall moves the middle to and fro.
            return Ok(());
        }
        let step = if turned { tick.body.centre() - tick.last_body.centre() } else { tick.step() };
        for (axis, moved) in <[f64; 2]>::from(step).into_iter().enumerate() {
            if moved.abs() > if is_windy { FLUTTER } else { VISIBLE }
                && std::mem::replace(&mut self.last_moves[axis], moved) * moved < 0.0
            {
                require(!self.is_sustained(Sign::Reversed { axis }, tick, 2), "the body shakes")?;
            }
        }
        Ok(())
    }

    /// Notes a sign. Its streak goes on if it comes again within `gap` ticks.
    fn is_sustained(&mut self, sign: Sign, tick: &Tick, gap: u64) -> bool {
        let until = tick.number() + gap;
        let Some(streak) = self.streaks.iter_mut().find(|streak| streak.sign == sign) else {
            self.streaks.push(Streak { sign, count: 1, until });
            return false;
        };
        (streak.count, streak.until) = (streak.count + 1, until);
        streak.count >= if matches!(sign, Sign::Reversed { .. }) { RATTLE } else { SUSTAINED }
    }

    fn check_hanging(&mut self, tick: &Tick, near: &[&Thing]) -> Result<(), &'static str> {
        let (place, ticks) = self.hanging;
        let lifts = |it: &&Thing| matches!(it.object.role, Role::Wind(wind) if wind.dot(tick.body.up) > 0.0);
        let hangs = tick.after.state() == StateId::FALL
            && !tick.disturbed
            && tick.body.feet.distance(place) < VISIBLE
            && !near.iter().any(lifts);
        self.hanging = if hangs { (place, ticks + 1) } else { (tick.body.feet, 0) };
        require(self.hanging.1 < tick.ticks_in(1.0), "at rest in `fall`")
    }
}
