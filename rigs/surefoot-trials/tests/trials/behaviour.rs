//! The judge of behaviour: the physics passes it, and each check catches a tick that is broken on
//! purpose.

use surefoot::{Buttons, Input, Object, Report, Role, Shape, Vec2, vec2};
use surefoot_trials::*;

#[track_caller]
fn all_pass(generate: fn(u64) -> Case) {
    let failure = |seed| Some(format!("seed {seed}: {}", judge(&generate(seed)).err()?));
    let failures: Vec<String> = (0..200).filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn features_that_overlap_behave() {
    all_pass(overlapping_case);
}

#[test]
fn a_level_that_moves_steadily_plays_as_it_does_at_rest() {
    all_pass(twin_case);
}

#[test]
fn mechanisms_keep_the_body_out_of_solids() {
    all_pass(surefoot_trials::wired_case);
}

#[test]
fn mechanisms_roll_back_to_the_bit() {
    for case in (0..60).map(surefoot_trials::wired_case) {
        let (inputs, mut straight, mut rewound) =
            (case.inputs().unwrap(), case.start().unwrap(), case.start().unwrap());
        for (number, run) in inputs.chunks(7).enumerate() {
            let snapshot = surefoot::Snapshot::new(&rewound.world, [&rewound.hero]);
            // A wrong guess at the input, for longer than most timers run.
            inputs.iter().rev().skip(number).take(40).for_each(|&input| drop(rewound.tick(input)));
            let stored: surefoot::Snapshot =
                surefoot::Snapshot::from_bytes(&snapshot.to_bytes().unwrap()).unwrap();
            rewound.hero = stored.restore(&mut rewound.world).unwrap()[0];
            for &input in run {
                assert_eq!(rewound.tick(input).events(), straight.tick(input).events());
                assert_eq!(
                    rewound.world.hash([&rewound.hero]),
                    straight.world.hash([&straight.hero])
                );
            }
        }
    }
}

/// The default preset on a floor, at the origin.
fn scene(script: &str, objects: impl IntoIterator<Item = Object>) -> Case {
    let floor = Object::solid(Shape::rect((-400.0, -16.0), (400.0, 0.0)));
    Case {
        preset: "agile".into(),
        changes: Vec::new(),
        tick_rate: 60,
        objects: [floor].into_iter().chain(objects).collect(),
        tiles: Vec::new(),
        spawn: Vec2::ZERO,
        facing: 1,
        script: script.into(),
        happenings: Vec::new(),
        trial: Trial::Behaviour,
    }
}

fn post(role: Role) -> Object {
    Object::new(role, Shape::rect((40.0, 0.0), (41.0, 40.0)))
}

/// The case passes as it is, and fails in this way when `broken` plays it.
#[track_caller]
fn catches(what: &str, case: &Case, broken: impl FnMut(&mut Session, Input) -> Report) {
    assert_eq!(judge(case).err(), None);
    assert_eq!(judge_with(case, broken).map_err(|violation| violation.what), Err(what));
}

fn silent(session: &mut Session, input: Input) -> Report {
    session.tick(input);
    Report::default()
}

/// A tick after which the body is moved by `shift` of the tick's number.
fn jolted(shift: impl Fn(u64) -> Vec2) -> impl FnMut(&mut Session, Input) -> Report {
    move |session, input| {
        let report = session.tick(input);
        let shift = shift(session.world.tick());
        if shift != Vec2::ZERO {
            session.hero.teleport(session.hero.position() + shift).unwrap();
        }
        report
    }
}

#[test]
fn it_catches_a_state_that_flickers() {
    catches("a state flickers", &scene("60", []), |session, _| {
        let crouches = session.world.tick() % 2 == 0;
        session.tick(Input::new(if crouches { Buttons::DOWN } else { Buttons::empty() }))
    });
}

#[test]
fn it_catches_an_event_that_repeats() {
    let mut landing = None;
    catches(
        "a landing repeats",
        &Case { spawn: vec2(0.0, 8.0), ..scene("60", []) },
        |session, input| {
            let report = session.tick(input);
            if session.hero.is_grounded() { landing.get_or_insert(report).clone() } else { report }
        },
    );
}

#[test]
fn it_catches_shaking() {
    let to_and_fro = |tick| Vec2::X * if tick % 2 == 0 { 0.3 } else { -0.3 };
    catches("the body shakes", &scene("60", []), jolted(to_and_fro));
}

#[test]
fn it_catches_a_step_that_is_too_long() {
    let leap = |tick| Vec2::X * if tick == 20 { 10.0 } else { 0.0 };
    catches("a step longer than the speeds explain", &scene("40 right", []), jolted(leap));
}

#[test]
fn it_catches_a_body_at_rest_in_the_air() {
    catches(
        "at rest in `fall`",
        &Case { spawn: vec2(0.0, 80.0), ..scene("70", []) },
        |session, input| {
            let before = session.hero;
            let report = session.tick(input);
            session.hero = before;
            report
        },
    );
}

#[test]
fn it_catches_hazards_that_are_not_reported() {
    catches("unharmed in a hazard", &scene("40 right", [post(Role::Hazard)]), silent);
    catches("unharmed in spikes", &scene("40 right", [post(Role::Spikes(-Vec2::X))]), silent);
    let wall = scene("40 right", [post(Role::Solid).hurting()]);
    catches("unharmed by touching a solid that hurts", &wall, silent);
}

#[test]
fn it_catches_a_hazard_that_is_crossed_between_two_ticks() {
    let mut case = scene("3", [post(Role::Hazard)]);
    case.spawn.y = 8.0;
    case.happenings.push((0, Happening::Impulse(Vec2::X * 1800.0)));
    catches("unharmed in a hazard", &case, silent);
}

#[test]
fn it_catches_a_harmless_kick_off_a_wall_that_hurts() {
    let wall = Object::solid(Shape::rect((8.0, 0.0), (40.0, 200.0))).hurting();
    let case = scene("10 jump; 1; 10 jump", [wall]);
    let mut painless = case.clone();
    painless.objects[1].hurts = false;
    let mut stand_in = painless.start().unwrap();
    let harmless = judge_with(&case, |session, input| {
        session.tick(input);
        let report = stand_in.tick(input);
        session.hero = stand_in.hero;
        report
    });
    assert_eq!(harmless.unwrap_err().what, "unharmed by kicking off a wall that hurts");
}

#[test]
fn spikes_may_spare_a_body_that_moves_the_way_they_point() {
    assert!(judge_with(&scene("40 right", [post(Role::Spikes(Vec2::X))]), silent).is_ok());
}

#[test]
fn it_catches_pickups_that_are_not_reported() {
    catches(
        "a collectible was not reported",
        &scene("40 right", [post(Role::Collectible)]),
        silent,
    );
    catches("a goal was not reported", &scene("40 right", [post(Role::Goal)]), silent);
}

#[test]
fn it_catches_a_rider_that_slips_on_a_moving_level() {
    let case = Case { trial: Trial::Twins(vec2(60.0, 0.0)), ..scene("10; 20 right", []) };
    catches("the moving level differs on the ground", &case, |session, input| {
        let moves = session.world.pose(session.handles[0]).unwrap().offset != Vec2::ZERO;
        jolted(|tick| Vec2::X * if moves && tick == 15 { -0.2 } else { 0.0 })(session, input)
    });
}

#[test]
fn a_bounce_on_a_spring_is_no_fault() {
    let spring = Object::new(Role::Spring(Vec2::Y * 300.0), Shape::rect((-8.0, 0.0), (8.0, 4.0)));
    let roof = Object::solid(Shape::rect((-40.0, 48.0), (40.0, 64.0)));
    assert_eq!(judge(&scene("300", [spring, roof])), Ok(300));
}
