//! Random play under the independent judge. The `soak` example is the same, for longer.

use surefoot::{Buttons, Input, Object, Report, Role};
use surefoot_trials::*;

const EVERYTHING: Variety = Variety { movers: true, odd_tunings: true, ticks: 1000 };

#[test]
fn random_play_is_never_inside_or_across_a_solid() {
    for seed in 0..175 {
        if let Err(violation) = judge(&random_case(seed, EVERYTHING)) {
            panic!("seed {seed}: {violation}");
        }
    }
}

#[test]
fn every_case_that_the_soak_has_found_stays_mended() {
    let files: Vec<_> =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/cases")).unwrap().collect();
    assert!(!files.is_empty());
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let case: Case = serde_json::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        if let Err(violation) = judge(&case) {
            panic!("{}: {violation}", path.display());
        }
    }
}

/// Plays each tick in a level from which some solids are missing, as a mover that missed them would.
fn caught_when_blind_to(missed: impl Fn(&Object) -> bool) -> Vec<&'static str> {
    let verdict = |seed| {
        let case = random_case(seed, EVERYTHING);
        let blind = |session: &mut Session, input: Input| -> Report {
            for (object, &handle) in
                case.objects.iter().zip(&session.handles).filter(|(object, _)| missed(object))
            {
                session.world.set_enabled(handle, object.role == Role::Crate).unwrap();
            }
            session.tick(input.with_buttons(input.buttons() - Buttons::DIMENSION))
        };
        judge_with(&case, blind).err().map(|violation| violation.what)
    };
    (0..60).filter_map(verdict).collect()
}

#[test]
fn the_judge_catches_a_broken_mover() {
    let caught = caught_when_blind_to(|object| object.role == Role::Solid && object.motion.moves());
    assert!(caught.contains(&"inside a solid, and not reported"), "{caught:?}");
    let caught = caught_when_blind_to(|object| object.role == Role::OneWay);
    assert!(caught.contains(&"down through a one-way"), "{caught:?}");
}

#[test]
fn the_judge_catches_a_mover_that_does_not_sweep() {
    // It looks only at where a fast move ends.
    let unswept = |session: &mut Session, input: Input| {
        let step = session.hero.velocity() / f64::from(session.controller.tick_rate());
        if step.length() > 50.0
            && !session
                .world
                .query(0)
                .overlaps_solid(session.controller.body(&session.hero).shifted(step))
        {
            session.hero.teleport(session.hero.position() + step).unwrap();
        }
        session.tick(input)
    };
    let caught: Vec<_> = (0..60)
        .filter_map(|seed| judge_with(&random_case(seed, EVERYTHING), unswept).err())
        .collect();
    assert!(
        caught.iter().any(|violation| violation.what == "through the cave's wall"),
        "{caught:?}"
    );
}

#[test]
fn a_failing_case_shrinks_to_its_cause() {
    let fails = |case: &Case| {
        let has_a_crate = case.objects.iter().any(|object| object.role == Role::Crate);
        (has_a_crate && case.inputs().unwrap().len() >= 5)
            .then_some(Violation { what: "a crate", tick: 5 })
    };
    let case =
        (0..).map(|seed| random_case(seed, EVERYTHING)).find(|case| fails(case).is_some()).unwrap();
    let small = shrink(case, fails);
    assert_eq!((small.objects.len(), small.tiles.len(), small.script.as_str()), (1, 0, "5"));
}
