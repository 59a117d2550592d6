//! Plays a case and checks every tick. It sees only what a game sees, and shares no method with
//! the mover.

mod hazards;
mod pickups;
mod solidity;
mod steady;
mod steps;
mod tick;
mod twins;

use std::fmt;

use surefoot::{Input, Report};

use self::hazards::Hazards;
use self::pickups::Pickups;
use self::solidity::{Solidity, can_leave_its_state};
use self::steady::Steadiness;
use self::tick::{Thing, Tick};
use crate::case::{Case, Session, Trial};

/// A broken promise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Violation {
    /// Which one.
    pub what: &'static str,
    /// The tick, counted from 1.
    pub tick: usize,
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} on tick {}", self.what, self.tick)
    }
}

/// Plays a case, and gives the ticks in which the character was free, or the first violation.
pub fn judge(case: &Case) -> Result<usize, Violation> {
    judge_with(case, Session::tick)
}

/// The same with another way of playing a tick, to show that the judge can tell a bad one.
pub fn judge_with(
    case: &Case,
    mut play: impl FnMut(&mut Session, Input) -> Report,
) -> Result<usize, Violation> {
    match case.trial {
        Trial::Twins(velocity) => twins::judge(case, velocity, &mut play),
        Trial::Solidity | Trial::Behaviour => judge_each_tick(case, &mut play),
    }
}

fn judge_each_tick(
    case: &Case,
    mut play: impl FnMut(&mut Session, Input) -> Report,
) -> Result<usize, Violation> {
    let refused = |_| Violation { what: "the case was refused", tick: 0 };
    let mut session = case.start().map_err(refused)?;
    let mut solidity = Solidity::new(case, &session);
    let mut behaviour = (case.trial != Trial::Solidity).then(|| Behaviour::new(case, &session));
    let mut free = 0;
    for (index, input) in case.inputs().map_err(refused)?.into_iter().enumerate() {
        session.prepare(case, index).map_err(refused)?;
        solidity.follow_edits(case, index);
        let (before, was_excused) = (session.hero, solidity.excused);
        let report = play(&mut session, input);
        let violation = |what| Violation { what, tick: index + 1 };
        solidity.check(&session, &before, input, &report).map_err(violation)?;
        if let Some(behaviour) = &mut behaviour {
            let disturbed = index == 0
                || was_excused
                || solidity.excused
                || case.happenings.iter().any(|happening| happening.0 == index);
            let tick = Tick::new(&session, &before, &report, disturbed);
            behaviour.check(&tick, input).map_err(violation)?;
        }
        free += usize::from(!solidity.excused);
    }
    let tick = session.world.tick() as usize;
    can_leave_its_state(&session)
        .then_some(free)
        .ok_or(Violation { what: "in a state that no input leaves", tick })
}

/// The checks of what a player would notice.
struct Behaviour<'a> {
    things: Vec<Thing<'a>>,
    steadiness: Steadiness,
    hazards: Hazards,
    pickups: Pickups,
}

impl<'a> Behaviour<'a> {
    fn new(case: &'a Case, session: &Session) -> Self {
        let things = case.objects.iter().zip(&session.handles);
        Self {
            things: things.map(|(object, &handle)| Thing::new(object, handle)).collect(),
            steadiness: Steadiness::default(),
            hazards: Hazards::default(),
            pickups: Pickups::default(),
        }
    }

    fn check(&mut self, tick: &Tick, input: Input) -> Result<(), &'static str> {
        self.things.iter_mut().for_each(|thing| thing.follow(&tick.session.world));
        let near: Vec<&Thing> = self.things.iter().filter(|thing| thing.is_near(tick)).collect();
        steps::check(tick, &near)?;
        self.hazards.check(tick, &near)?;
        self.pickups.check(tick, &near)?;
        self.steadiness.check(tick, input, &near)
    }
}

fn require(holds: bool, violation: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(violation) }
}
