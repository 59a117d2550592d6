//! Platforms, flames and blocks that crumble.

use surefoot::{Input, Motion, Role, vec2};

use crate::*;

const CHASM: &str = "
    ..........................
    ..........................
    .@......................G.
    ####..................####";

fn ferry() -> Object {
    Object::one_way(block(80.0, 8.0, 128.0, 16.0)).with_motion(Motion::path([(208.0, 0.0)], 3.0))
}

#[test]
fn it_waits_for_a_ferry_whenever_it_comes_to_the_bank() {
    let (world, plain) = (with(CHASM, [ferry()]), controller("plain"));
    let mut navigation = Navigation::new(&world, &plain);
    let (mut start, mut has_waited) = (Journey::new(&world, &plain), false);
    for _ in 0..10 {
        (0..37).for_each(|_| assert!(start.tick(&mut navigation)));
        let mut journey = start.clone();
        journey.agent.go_to(goal(&world));
        (0..30).for_each(|_| assert!(journey.tick(&mut navigation)));
        has_waited |= journey.agent.status() == Status::Waiting;
        assert!(arrive(&mut journey, &mut navigation, goal(&world)).len() < 12 * 60);
    }
    assert!(has_waited && navigation.links().any(|link| link.is_timed()));
}

#[test]
fn it_changes_from_one_platform_to_another() {
    let platform = |left: f64, way: f64| {
        Object::one_way(block(left, 8.0, left + 32.0, 16.0))
            .with_motion(Motion::path([(way, 0.0)], 2.0))
    };
    cross(&with(CHASM, [platform(80.0, 80.0), platform(304.0, -80.0)]), &controller("plain"));
}

fn shaft_with_a_lift_that_waits() -> World {
    let shaft = ".......G\n".to_owned() + &"......##\n".repeat(9) + "@.....##\n########";
    let lift = Object::one_way(block(56.0, 28.0, 96.0, 32.0))
        .with_motion(Motion::path([(0.0, 128.0)], 2.0));
    with(&shaft, [lift.with_mechanism(|it| it.moves_after = Some(0.3))])
}

#[test]
fn it_rides_a_lift_that_waits_for_it() {
    cross(&shaft_with_a_lift_that_waits(), &controller("plain"));
}

#[test]
fn one_who_works_no_mechanisms_has_that_lift_only_once_another_has_started_it() {
    let (mut world, mut tuning) = (shaft_with_a_lift_that_waits(), Tuning::plain());
    tuning.platform.works_mechanisms = false;
    let (plain, beast) = (controller("plain"), Controller::new(&tuning, 60).unwrap());
    let mut navigation = Navigation::new(&world, &beast);
    assert!(!is_reachable(&mut navigation, &world));

    let mut hero = plain.spawn(&world, (76.0, 32.0)).unwrap();
    (0..30).for_each(|_| drop(plain.tick(&mut world, &mut hero, Input::NONE)));
    arrive(&mut Journey::new(&world, &beast), &mut navigation, goal(&world));
}

#[test]
fn it_follows_onto_a_platform() {
    let (world, plain) = (with(CHASM, [ferry()]), controller("plain"));
    let (mut journey, mut navigation) =
        (Journey::new(&world, &plain), Navigation::new(&world, &plain));
    let mut hero = plain.spawn(&journey.world, (312.0, 16.0)).unwrap();
    for _ in 0..600 {
        journey.agent.follow(hero.position(), 0.0);
        assert!(journey.tick(&mut navigation));
        plain.step(&journey.world, &mut hero, Input::NONE);
    }
    assert!(
        journey.walker.position().distance(hero.position()) < 4.0,
        "{:?}",
        journey.walker.position()
    );
}

#[test]
fn it_passes_flames_and_saws_at_the_right_moment() {
    let hall =
        "################\n................\n................\n.@............G.\n################";
    let flame = Object::new(Role::Hazard, block(64.0, 16.0, 96.0, 64.0));
    let saw = Object::new(Role::Hazard, block(160.0, 16.0, 176.0, 64.0));
    let things = [
        flame.with_mechanism(|it| it.on_off_times = Some([1.7, 0.8])),
        saw.with_motion(Motion::path([(0.0, 80.0)], 1.1)),
    ];
    let (world, plain) = (with(hall, things), controller("plain"));
    let (mut start, mut navigation) =
        (Journey::new(&world, &plain), Navigation::new(&world, &plain));
    for _ in 0..8 {
        (0..23).for_each(|_| assert!(start.tick(&mut navigation)));
        arrive(&mut start.clone(), &mut navigation, goal(&world));
    }
}

#[test]
fn it_hurries_over_stones_that_crumble() {
    let stone = |left: f64| {
        Object::solid(block(left, 0.0, left + 24.0, 16.0))
            .with_mechanism(|it| it.crumbles_after = Some(0.4))
    };
    let (world, plain) = (with(CHASM, [110.0, 195.0, 280.0].map(stone)), controller("plain"));
    let (mut journey, mut navigation) =
        (Journey::new(&world, &plain), Navigation::new(&world, &plain));
    arrive(&mut journey, &mut navigation, goal(&world));
    (0..60).for_each(|_| assert!(journey.tick(&mut navigation)));
    assert!(!is_reachable(&mut navigation, &journey.world));
}

#[test]
fn it_stops_on_ice_and_holds_its_ground_on_a_belt() {
    let ice = Object::solid(block(96.0, 0.0, 192.0, 16.0)).with_friction(0.05);
    let belt = Object::solid(block(224.0, 0.0, 320.0, 16.0)).with_conveyor(60.0);
    let (world, plain) = (with(CHASM, [ice, belt]), controller("plain"));
    let (mut journey, mut navigation) =
        (Journey::new(&world, &plain), Navigation::new(&world, &plain));
    for spot in [vec2(188.0, 16.0), vec2(316.0, 16.0)] {
        arrive(&mut journey, &mut navigation, spot);
        (0..120).for_each(|_| assert!(journey.tick(&mut navigation)));
        assert!(journey.walker.position().distance(spot) < 1.0, "{:?}", journey.walker.position());
    }
}
