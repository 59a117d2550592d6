//! The simulation has no favourite direction.

use surefoot::{Role, Vec2, vec2};
use surefoot_trials::*;

fn trace(case: &Case) -> Vec<Vec2> {
    let mut session = case.start().unwrap();
    let mut play = |(tick, input)| {
        session.prepare(case, tick).unwrap();
        session.tick(input);
        session.hero.position()
    };
    case.inputs().unwrap().into_iter().enumerate().map(&mut play).collect()
}

/// A case that starts in the open, and in which the game does nothing but shove. A start inside a
/// solid can have two shortest ways out.
fn fair_case(seed: u64, movers: bool) -> Option<Case> {
    let mut case = random_case(seed, Variety { movers, odd_tunings: true, ticks: 240 });
    case.happenings.retain(|happening| matches!(happening.1, Happening::Impulse(_)));
    case.changes.retain(|change| change.0 != "body.stand_offset");
    if case.tuning().unwrap().momentum.follow_ground {
        // It looks at the ground again at the end of each edge, and tiles merge into longer ones.
        case = case.turned(0.0).unwrap();
    }
    let session = case.start().unwrap();
    (session.hero.position() == case.spawn
        && !session.world.query(0).overlaps_solid(session.controller.body(&session.hero)))
    .then_some(case)
}

fn first_difference(case: &Case, other: &Case, map: impl Fn(Vec2) -> Vec2) -> Option<Violation> {
    let tick = trace(case)
        .into_iter()
        .zip(trace(other))
        .position(|(one, other)| (map(one) - other).length() > 0.01)?;
    Some(Violation { what: "the traces part", tick: tick + 1 })
}

#[track_caller]
fn holds_for(
    cases: impl Iterator<Item = (u64, Case)>,
    differs: impl Fn(u64, &Case) -> Option<Violation>,
) {
    let cases: Vec<_> = cases.collect();
    assert!(cases.len() > 100);
    let failures = cases.into_iter().filter_map(|(seed, case)| {
        let violation = differs(seed, &case)?;
        Some(format!(
            "seed {seed}: {violation}: {}",
            serde_json::to_string(&shrink(case, |case| differs(seed, case))).unwrap()
        ))
    });
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_mirrored_level_gives_a_mirrored_trace() {
    let cases = (0..300).filter_map(|seed| Some((seed, fair_case(seed, true)?)));
    holds_for(cases, |_, case| {
        first_difference(case, &case.mirrored().unwrap(), |point| vec2(-point.x, point.y))
    });
}

#[test]
fn turning_the_level_and_gravity_turns_the_trace() {
    let cases = (0..300).filter_map(|seed| {
        let mut case = fair_case(seed, seed % 2 == 0)?;
        case.objects.retain(|object| {
            object.role != Role::Crate
                && serde_json::to_value(object).unwrap()["v2"]["motion"]["spin"] == 0.0
        });
        Some((seed, case))
    });
    holds_for(cases, |seed, case| {
        let degrees =
            if seed % 5 == 0 { 90.0 * (seed % 4) as f64 } else { seed as f64 * 37.7 % 360.0 };
        first_difference(case, &case.turned(degrees).unwrap(), |point| {
            point.rotate(Vec2::from_degrees(degrees))
        })
    });
}
