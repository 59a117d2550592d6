//! A level in which everything moves at one steady velocity plays as the level at rest does.
//!
//! Sideways speed is kept in the air, so with a level velocity the whole trace must match. With a
//! vertical part it must match while the body is supported, and in flight up to the next contact.

use surefoot::{Event, Handle, Input, Report, Role, StateId, Vec2, vec2};

use super::{Violation, judge_each_tick};
use crate::case::{Case, Session};

/// In pixels.
const TOLERANCE: f64 = 0.05;
/// The ticks for which the character must stand at the start, to get the level's speed.
const RUN_UP: usize = 3;
/// Twins that have been supported and alike for this many ticks are past their contact.
const RECOVERY: u32 = 12;

/// How far a body feels for walls and slips round corners, and a tick of movement, in pixels.
const PROBE_REACH: f64 = 12.0;
/// What is left of a contact may be no more than this, in pixels, or the twins are not alike again.
const ALIKE: f64 = 1e-4;

/// The end of one tick.
#[derive(Clone, Copy)]
struct Sample {
    /// Relative to the level.
    place: Vec2,
    ground_speed: f64,
    state: StateId,
    support: Option<Support>,
    /// It touched a solid or a spring, or went through the surface of water.
    contact: bool,
    /// A ceiling or a wall is within reach of its probes, which ends a free flight.
    bumped: bool,
    landed: bool,
    turned: bool,
    size: Vec2,
    trapped: bool,
}

#[derive(Clone, Copy)]
enum Support {
    Ground,
    Wall,
    Ledge,
    Ladder,
    Water,
}

impl Sample {
    fn new(session: &Session, report: &Report, origin: Vec2) -> Self {
        let hero = &session.hero;
        let support = match hero.state() {
            StateId::WALL_GRAB | StateId::WALL_CLIMB | StateId::WALL_SLIDE => Some(Support::Wall),
            StateId::LEDGE_HANG | StateId::LEDGE_CLIMB => Some(Support::Ledge),
            StateId::LADDER => Some(Support::Ladder),
            StateId::SWIM => Some(Support::Water),
            _ => hero.is_grounded().then_some(Support::Ground),
        };
        let mut around = session.controller.body(hero);
        (around.feet, around.size) =
            (around.feet + around.up, around.size + vec2(2.0, 1.0) * PROBE_REACH);
        let blocks = |it: Handle| {
            session.world.object(it).is_some_and(|it| it.role.is_solid() || it.role == Role::Ladder)
        };
        let splashed =
            report.events().iter().any(|it| matches!(it, Event::EnteredWater | Event::LeftWater));
        Self {
            place: hero.position() - origin,
            ground_speed: hero.ground_speed(),
            state: hero.state(),
            support,
            contact: splashed
                || report.events().iter().any(|it| matches!(it, Event::Launched(_)))
                || !report.contacts().is_empty(),
            bumped: report.contacts().iter().any(|it| it.normal.dot(hero.up()) < 0.5)
                || session.world.query(hero.layer()).overlapping(around).into_iter().any(blocks),
            landed: report.events().iter().any(|it| matches!(it, Event::Landed(_))),
            turned: hero.up() != Vec2::Y,
            size: session.controller.body(hero).size,
            trapped: hero.is_trapped(),
        }
    }
}

pub fn judge(
    case: &Case,
    velocity: Vec2,
    play: &mut impl FnMut(&mut Session, Input) -> Report,
) -> Result<usize, Violation> {
    let [at_rest, moving] = case.twins(velocity);
    let mut judged = |twin: &Case, velocity: Vec2| {
        let mut trace = Vec::new();
        let verdict = judge_each_tick(twin, |session, input| {
            let report = play(session, input);
            let seconds = (trace.len() + 1) as f64 / f64::from(case.tick_rate);
            trace.push(Sample::new(session, &report, velocity * seconds));
            report
        });
        (trace, verdict)
    };
    let (expected, verdict) = judged(&at_rest, Vec2::ZERO);
    let free = verdict?;
    let stands = |sample: &Sample| matches!(sample.support, Some(Support::Ground));
    let starts_fairly = at_rest.start().is_ok_and(|session| session.hero.is_grounded())
        && expected.iter().take(RUN_UP).all(stands);
    if !starts_fairly {
        return Ok(free);
    }
    let (seen, verdict) = judged(&moving, velocity);
    // What a landing keeps of a belt's speed goes by still air, as a fall does.
    let has_belts = case.objects.iter().any(|object| object.conveyor != 0.0);
    match parting(&expected, &seen, velocity.y != 0.0 || has_belts) {
        Some(index) if !is_sensitive(&at_rest, &expected[..=index]) => {
            // What held the body before the two parted says best where the fault is.
            let support = expected[index.saturating_sub(1)].support;
            Err(Violation { what: name(support), tick: index + 1 })
        }
        _ => Ok(free + verdict?),
    }
}

/// The index of the first tick that differs where it must not.
fn parting(expected: &[Sample], seen: &[Sample], vertical: bool) -> Option<usize> {
    let (mut flying, mut recovering) = (false, 0);
    for (index, (one, other)) in expected.iter().zip(seen).enumerate() {
        let airborne = one.support.is_none() && other.support.is_none();
        let flight_ends = if flying {
            !airborne || one.contact || other.contact || one.bumped
        } else {
            // A ladder is left, and a flight begins, a tick before the state says so.
            (airborne || matches!(one.support, Some(Support::Ladder)))
                && (one.bumped || other.bumped)
        };
        // What a body brushes while it turns or grows depends on which moves first, it or the world.
        let swings = one.turned || one.size.x > expected[index.saturating_sub(1)].size.x;
        if (vertical && (flight_ends || one.landed || (airborne && swings)))
            || (one.landed && one.turned)
        {
            recovering = RECOVERY;
        }
        if one.trapped {
            return None;
        }
        // Whether a flight is a rise or a fall goes by still air.
        let same_state = one.state == other.state || (vertical && airborne);
        let tolerance = if recovering > 0 { ALIKE } else { TOLERANCE };
        // A wall can hide a difference of speed for longer than the recovery.
        let lags = recovering > 0 && (one.ground_speed - other.ground_speed).abs() > TOLERANCE;
        if !same_state || lags || one.place.distance(other.place) > tolerance {
            return (recovering == 0).then_some(index);
        }
        flying = airborne;
        recovering = recovering.saturating_sub(u32::from(!airborne));
    }
    None
}

/// Whether the level at rest parts from its own trace when it is changed by as little as rounding
/// changes the moving one.
fn is_sensitive(at_rest: &Case, expected: &[Sample]) -> bool {
    let moved = [vec2(1000.1, 333.3), vec2(-77.7, -1234.567), vec2(0.3, 0.7)]
        .map(|by| (Case { spawn: at_rest.spawn + by, ..at_rest.shifted(|_| by) }, by));
    let tipped = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)].map(|way| {
        let zones = at_rest.shifted(|it| if it.role.is_solid() { Vec2::ZERO } else { way * 1e-7 });
        (Case { spawn: at_rest.spawn + vec2(way.x * way.y * 1e-3, 0.0), ..zones }, Vec2::ZERO)
    });
    moved.into_iter().chain(tipped).any(|(case, origin)| {
        let (Ok(mut session), Ok(inputs)) = (case.start(), case.inputs()) else { return false };
        let mut play = |input| {
            let report = session.tick(input);
            Sample::new(&session, &report, origin)
        };
        let trace: Vec<Sample> = inputs.into_iter().take(expected.len()).map(&mut play).collect();
        parting(expected, &trace, false).is_some()
    })
}

fn name(support: Option<Support>) -> &'static str {
    match support {
        Some(Support::Ground) => "the moving level differs on the ground",
        Some(Support::Wall) => "the moving level differs on a wall",
        Some(Support::Ledge) => "the moving level differs on a ledge",
        Some(Support::Ladder) => "the moving level differs on a ladder",
        Some(Support::Water) => "the moving level differs in water",
        None => "the moving level differs in the air",
    }
}
