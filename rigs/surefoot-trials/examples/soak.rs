//! Plays random cases under the judge for a long time, and saves a shrunk case of each kind of
//! violation to `target/soak/`. Seeds take turns: a cave, overlapping features, moving twins.
//!
//! `soak [MILLIONS OF TICKS] [FIRST SEED] [wired]` runs it; `wired` plays rooms of mechanisms instead.
//! `soak FILE` prints the trace of a saved case.

use std::collections::BTreeMap;
use std::error::Error;
use std::process::ExitCode;

use surefoot::{Object, Role, Vec2};
use surefoot_trials::{
    Case, Trial, Variety, judge, overlapping_case, random_case, shrink, twin_case, wired_case,
};

const VARIETY: Variety = Variety { movers: true, odd_tunings: true, ticks: 1000 };
const SAVED_OF_A_KIND: u64 = 3;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Some(path) = arguments.first().filter(|argument| argument.ends_with(".json")) {
        return explain(&serde_json::from_str(&std::fs::read_to_string(path)?)?);
    }
    let millions: f64 = arguments.first().map_or(Ok(100.0), |text| text.parse())?;
    let first_seed: u64 = arguments.get(1).map_or(Ok(0), |text| text.parse())?;
    let only_wired = arguments.get(2).is_some_and(|kind| kind == "wired");

    let (mut ticks, mut seed) = (0, first_seed);
    let mut violations: BTreeMap<&str, u64> = BTreeMap::new();
    std::fs::create_dir_all("target/soak")?;
    // Ticks spent crushed or stuck prove little, so they do not count toward the total.
    while (ticks as f64) < millions * 1e6 {
        let case = match seed % 3 {
            _ if only_wired => wired_case(seed),
            0 => random_case(seed / 3, VARIETY),
            1 => overlapping_case(seed / 3),
            _ => twin_case(seed / 3),
        };
        match judge(&case) {
            Ok(free) => ticks += free,
            Err(violation) => {
                ticks += violation.tick;
                let count = violations.entry(violation.what).or_default();
                *count += 1;
                if *count <= SAVED_OF_A_KIND {
                    let path = format!("target/soak/{seed}.json");
                    std::fs::write(
                        &path,
                        serde_json::to_string(&shrink(case, |case| judge(case).err()))?,
                    )?;
                    println!("{path}: {violation}");
                }
            }
        }
        seed += 1;
    }
    violations.iter().for_each(|(what, count)| println!("{count} times: {what}"));
    println!(
        "{} violations in {ticks} ticks of {} cases",
        violations.values().sum::<u64>(),
        seed - first_seed
    );
    Ok(if violations.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn explain(case: &Case) -> Result<ExitCode, Box<dyn Error>> {
    println!(
        "{} at {} Hz, {:?}: {}",
        case.preset,
        case.tick_rate,
        case.changes,
        case.script.trim().replace('\n', "; ")
    );
    case.objects.iter().for_each(describe);
    if let Trial::Twins(velocity) = case.trial {
        let [at_rest, moving] = case.twins(velocity);
        println!("at rest:");
        trace(&at_rest, Vec2::ZERO)?;
        println!(
            "moving at {:?}, with places and velocities relative to the level:",
            <[f64; 2]>::from(velocity)
        );
        trace(&moving, velocity)?;
    } else {
        trace(case, Vec2::ZERO)?;
    }
    let verdict = judge(case);
    println!("{verdict:?}");
    Ok(if verdict.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn describe(object: &Object) {
    let (bounds, corners) = (object.shape.bounds(), object.shape.points().len());
    let range = object.motion.range(bounds);
    let [from, to, travel] =
        [bounds.min, bounds.max, (range.centre() - bounds.centre()) * 2.0].map(<[f64; 2]>::from);
    let periods: Vec<f64> = object.motion.periods().collect();
    println!(
        "{:.2?} of {corners} corners from {from:.2?} to {to:.2?} travel {travel:.0?} period {periods:.2?} belt {:.0} hurts {}",
        object.role, object.conveyor, object.hurts
    );
}

/// Prints each tick as it is seen from a frame that moves at `frame`.
fn trace(case: &Case, frame: Vec2) -> Result<(), Box<dyn Error>> {
    let mut session = case.start()?;
    for (tick, input) in case.inputs()?.into_iter().enumerate() {
        session.prepare(case, tick)?;
        let events: Vec<&str> =
            session.tick(input).events().iter().map(|event| event.name()).collect();
        let (hero, body) = (session.hero, session.controller.body(&session.hero));
        let travelled = frame * ((tick + 1) as f64 / f64::from(case.tick_rate));
        let [feet, velocity, up, size] =
            [body.feet - travelled, hero.velocity() - frame, body.up, body.size]
                .map(<[f64; 2]>::from);
        let (state, ground) = (session.controller.state_name(hero.state()), hero.ground_angle());
        let crates = session.world.objects().filter(|it| it.1.role == Role::Crate);
        let crates: Vec<[f64; 2]> = crates
            .filter_map(|it| Some((session.world.placed(it.0)?.bounds().feet() - travelled).into()))
            .collect();
        println!(
            "{} {state} at {feet:.3?} velocity {velocity:.1?} up {up:.3?} size {size:?} ground {ground:.1?} {events:?} {crates:.3?}",
            tick + 1
        );
    }
    Ok(())
}
