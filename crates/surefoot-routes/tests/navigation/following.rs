//! The graph follows edits, signals and doors.

use fastrand::Rng;
use surefoot::{Buttons, Motion, Role, Tag, vec2};
use surefoot_trials::Landscape;

use crate::*;

const HALL: &str = "############\n#..........#\n#@........G#\n############";

fn door() -> Object {
    Object::solid(block(96.0, 16.0, 112.0, 48.0))
}

/// Every place and link, to the bit.
fn graph(navigation: &Navigation, world: &World) -> Vec<String> {
    let places = navigation.places().map(|place| format!("{place:?} {:?}", place.middle(world)));
    let links =
        navigation.links().map(|it| format!("{:?} {} {}", it.arc(), it.script(), it.is_timed()));
    let mut lines: Vec<String> = places.chain(links).collect();
    lines.sort();
    lines
}

#[test]
fn a_signal_opens_and_shuts_the_way_and_the_agent_waits_at_the_door() {
    let red = vec![Tag::new("red").unwrap()];
    let fading = door().with_mechanism(|it| it.unless = red.clone());
    let sliding = door().with_motion(Motion::path([(0.0, 32.0)], 1.0));
    let sliding = sliding.with_mechanism(|it| (it.move_when, it.move_once) = (red.clone(), true));
    for door in [fading, sliding] {
        let (world, plain) = (with(HALL, [door]), controller("plain"));
        let (mut journey, mut navigation) =
            (Journey::new(&world, &plain), Navigation::new(&world, &plain));
        journey.agent.go_to(goal(&world));
        (0..90).for_each(|_| assert!(journey.tick(&mut navigation)));
        assert_eq!(journey.agent.status(), Status::Unreachable { nearest: vec2(90.0, 16.0) });

        journey.world.set_signal("red", true).unwrap();
        arrive(&mut journey, &mut navigation, goal(&world));
        journey.world.set_signal("red", false).unwrap();
        assert!(journey.tick(&mut navigation) && !is_reachable(&mut navigation, &journey.world));
    }
}

#[test]
fn a_lock_is_open_to_one_who_has_the_key_and_may_use_it() {
    let mut world = with(HALL, [door().with_mechanism(|it| it.needs_key = Tag::new("gold").ok())]);
    let (plain, mut beast) = (controller("plain"), Tuning::plain());
    assert!(!is_reachable(&mut Navigation::new(&world, &plain), &world));
    world.set_keys("gold", 1).unwrap();
    cross(&world, &plain);
    beast.platform.works_mechanisms = false;
    assert!(!is_reachable(
        &mut Navigation::new(&world, &Controller::new(&beast, 60).unwrap()),
        &world
    ));
}

#[test]
fn spikes_that_appear_where_it_would_land_are_avoided() {
    let (world, plain) =
        (level("............\n.@........G.\n###..#######").build(), controller("plain"));
    let (mut journey, mut navigation) =
        (Journey::new(&world, &plain), Navigation::new(&world, &plain));
    journey.agent.go_to(goal(&world));
    while journey.walker.is_grounded() {
        assert!(journey.tick(&mut navigation));
    }
    let mut undisturbed = journey.clone();
    while !undisturbed.walker.is_grounded() {
        assert!(undisturbed.tick(&mut navigation));
    }
    let x = undisturbed.walker.position().x;
    journey.world.add(Object::new(Role::Hazard, block(x - 4.0, 16.0, x + 4.0, 24.0))).unwrap();
    arrive(&mut journey, &mut navigation, goal(&world));
}

#[test]
fn a_crate_is_a_step_wherever_it_comes_to_rest() {
    let art = "...................G\n".to_owned() + &"................####\n".repeat(3);
    let mut world = level(&(art + "@.B.............####\n####################")).build();
    let (plain, agile) = (controller("plain"), controller("agile"));
    let mut navigation = Navigation::new(&world, &plain);
    assert!(!is_reachable(&mut navigation, &world));
    let mut hero = agile.spawn(&world, world.spawn_point()).unwrap();
    for _ in 0..300 {
        agile.tick(&mut world, &mut hero, Buttons::RIGHT);
        navigation.update(&world);
    }
    arrive(&mut Journey::new(&world, &plain), &mut navigation, goal(&world));
}

#[test]
fn an_edit_costs_the_same_in_a_level_four_times_as_long_and_a_coin_costs_nothing() {
    let costs = [6, 24].map(|screens| {
        let art = ["..........", "....==....", "..*.......", "..........", "######..##"];
        let mut world = level(&art.map(|line| line.repeat(screens)).join("\n")).build();
        let mut navigation = Navigation::new(&world, &controller("plain"));
        navigation.update(&world);
        let (whole, coin) = (navigation.ticks_simulated(), world.objects().next().unwrap().0);
        world.remove(coin).unwrap();
        assert!(navigation.advance(&world, 0));
        world.add(door()).unwrap();
        navigation.update(&world);
        (whole, navigation.ticks_simulated() - whole)
    });
    assert!(
        costs[1].1.abs_diff(costs[0].1) < costs[0].1 / 10 && costs[0].1 < costs[0].0 / 2,
        "{costs:?}"
    );
    assert!(costs[1].0 < 5 * costs[0].0, "{costs:?}");
}

#[test]
fn a_slice_is_about_as_long_as_was_asked() {
    let world = Landscape::new(3, 24, 14).with_machinery(3).world().unwrap();
    let (mut navigation, mut slices) = (Navigation::new(&world, &controller("agile")), 0);
    while !navigation.is_complete() {
        let before = navigation.ticks_simulated();
        navigation.advance(&world, 2000);
        assert!(navigation.ticks_simulated() - before < 6000);
        slices += 1;
    }
    assert!(slices > 20);
}

#[test]
fn whatever_the_edits_rollbacks_and_slices_the_graph_is_that_of_a_fresh_start() {
    for seed in 0..2 {
        let (mut dice, plain) = (Rng::with_seed(seed), controller("plain"));
        let mut world = Landscape::new(seed, 28, 14).with_machinery(seed).world().unwrap();
        let (mut navigation, mut past) =
            (Navigation::new(&world, &plain), vec![world.state().clone()]);
        let (grid, solid) = world.tiles().next().map(|it| (it.0, it.1.get([0, 0]))).unwrap();
        for round in 0..24 {
            let at = vec2(dice.f64() * 410.0, 48.0 + dice.f64() * 150.0);
            let thing = Object::solid(block(at.x, at.y, at.x + 30.0, at.y + 10.0));
            let objects: Vec<_> = world.objects().map(|it| it.0).collect();
            match (dice.u32(..9), dice.choice(objects)) {
                (0, _) => _ = world.add(thing).unwrap(),
                (1, _) => {
                    _ = world.add(thing.with_motion(Motion::path([(60.0, 0.0)], 1.0))).unwrap()
                }
                (2, _) => {
                    _ = world
                        .add(thing.with_mechanism(|it| it.on_off_times = Some([1.0, 0.5])))
                        .unwrap()
                }
                (3, Some(object)) => world.remove(object).unwrap(),
                (4, _) => world.set_signal(format!("door{}", dice.u32(..3)), dice.bool()).unwrap(),
                (5, _) => world.restore(dice.choice(&past).unwrap()).unwrap(),
                _ => world
                    .set_tile(
                        grid,
                        [dice.i32(1..27), dice.i32(1..10)],
                        solid.filter(|_| dice.bool()),
                    )
                    .unwrap(),
            }
            (0..dice.u32(..20)).for_each(|_| plain.advance(&mut world));
            past.push(world.state().clone());
            navigation.advance(&world, dice.choice([0, 300, 5000, 20_000]).unwrap());
            if round % 8 == 7 {
                let mut fresh = Navigation::new(&world, &plain);
                [&mut fresh, &mut navigation].into_iter().for_each(|it| it.update(&world));
                let (ours, theirs) = (graph(&navigation, &world), graph(&fresh, &world));
                let odd = ours.iter().zip(&theirs).find(|pair| pair.0 != pair.1);
                assert!(ours == theirs, "seed {seed}, round {round}: {odd:?}");
            }
        }
    }
}

#[test]
fn with_a_budget_agents_wait_for_the_graph_and_no_tick_does_much() {
    let (world, plain) = (Landscape::new(2, 40, 16).world().unwrap(), controller("plain"));
    let (mut journey, mut navigation) =
        (Journey::new(&world, &plain), Navigation::new(&world, &plain));
    navigation.set_budget(Some(500));
    journey.agent.go_to((72.0, 64.0));
    assert!(journey.tick(&mut navigation) && navigation.ticks_simulated() < 3000);
    assert_eq!(journey.agent.status(), Status::Waiting);
    arrive(&mut journey, &mut navigation, vec2(72.0, 64.0));
}

#[test]
fn shown_another_level_it_starts_afresh() {
    let (open, shut) = (with(HALL, []), with(HALL, [door()]));
    let mut navigation = Navigation::new(&open, &controller("plain"));
    assert!(is_reachable(&mut navigation, &open) && !is_reachable(&mut navigation, &shut));
}
