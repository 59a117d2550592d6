use surefoot::{Abilities, Buttons, Role, Script, Tuning};
use surefoot_routes::Verdict::{NotFound, Reachable};
use surefoot_routes::{Options, Search, TrapSearch};

use crate::{check_with, level, pit, plain_with, stage, zone};

const WELLS: &str = "
    #...................#
    #...................#
    #@.................G#
    ###..###..###..######
    ###..###..###..######
    ###..###..###..######
    ###..########..######
    ###..########^^######
    #####################";

#[test]
fn of_three_wells_only_the_deep_and_harmless_one_is_a_trap() {
    let mut stage = stage(&level(WELLS).build(), &Tuning::plain());
    let traps = TrapSearch::new(&stage, Options::default()).run();
    assert!(traps.complete);
    let [trap] = &traps.found[..] else { panic!("{} traps", traps.found.len()) };
    assert!((48.0..80.0).contains(&trap.place.x) && trap.place.y == 16.0);
    assert_eq!(stage.trace(&trap.route).last().unwrap().feet, trap.place);
    assert!(trap.area.contains((64.0, 60.0)) && !trap.area.contains((24.0, 108.0)));
}

#[test]
fn a_wall_jump_makes_a_well_no_trap() {
    let stage = stage(&level(WELLS).build(), &plain_with(Abilities::WALL_JUMP));
    let traps = TrapSearch::new(&stage, Options::default()).run();
    assert!(traps.complete && traps.found.is_empty());
}

#[test]
fn a_crate_pushed_into_the_wrong_corner_is_a_trap() {
    let world = level(
        "
        #.........G#
        #..........#
        #........###
        #........###
        #........###
        #..B.@...###
        ############",
    )
    .build();
    let mut tuning = plain_with(Abilities::PUSH);
    tuning.run.speed = 60.0;
    let traps = TrapSearch::new(&stage(&world, &tuning), Options::default()).run();
    let [trap] = &traps.found[..] else { panic!("{} traps", traps.found.len()) };
    assert!(trap.place.x < 60.0);
}

#[test]
fn a_trap_search_that_is_cut_short_says_so() {
    let mut options = Options::default();
    options.max_ticks = 500;
    assert!(
        !TrapSearch::new(&stage(&level(WELLS).build(), &Tuning::plain()), options).run().complete
    );
}

#[test]
fn switching_an_ability_off_also_takes_it_from_pickups() {
    let mut level = pit(140.0);
    let both = Abilities::DASH | Abilities::CROUCH;
    level.add(zone(Role::Pickup(both), (20.0, 0.0), (30.0, 10.0))).unwrap();
    let stage = stage(&level.build(), &Tuning::plain());
    assert_eq!((stage.abilities(), stage.pickups()), (both | Abilities::JUMP, both));
    let without = |ability| Search::new(&stage.without(ability).unwrap(), Options::default()).run();
    assert_eq!(without(Abilities::DASH).verdict(), NotFound);
    assert_eq!(without(Abilities::CROUCH).verdict(), Reachable);
}

#[test]
fn a_reaction_time_spaces_every_change_of_the_buttons() {
    let (world, mut options) = (pit(200.0).build(), Options::default());
    options.reaction = 12;
    let findings = check_with(&world, &Tuning::agile(), options);
    let goal = findings.goal().unwrap();
    let found = goal.route.clone().unwrap();
    let tidied = stage(&world, &Tuning::agile()).tidy(&found, goal.object);
    for route in [found, tidied] {
        assert!(route.steps().iter().rev().skip(1).all(|step| step.0 >= 12), "{route}");
    }
}

#[test]
fn a_hop_under_spikes_is_too_quick_for_a_slow_player() {
    let mut level = pit(44.0);
    level.add(zone(Role::Hazard, (-100.0, 52.0), (300.0, 60.0))).unwrap();
    let (world, mut tuning, mut options) = (level.build(), Tuning::plain(), Options::default());
    tuning.jump.variable_height = true;
    assert_eq!(check_with(&world, &tuning, options.clone()).verdict(), Reachable);
    options.reaction = 20;
    assert_eq!(check_with(&world, &tuning, options).verdict(), NotFound);
}

#[test]
fn tidying_leaves_only_what_is_needed() {
    let world = pit(40.0).build();
    let goal = world.objects().find(|it| it.1.role == Role::Goal).unwrap().0;
    let fidgety: Script =
        "5 left; 5 right; 20; 25 right up; 10 right jump; 4 right; 90 right down".parse().unwrap();
    let mut stage = stage(&world, &Tuning::plain());
    let tidied = stage.tidy(&fidgety, goal);
    assert!(tidied.steps().len() <= 3, "{tidied}");
    assert_eq!(stage.replay(&tidied, goal), Some(tidied.ticks()));
}

#[test]
fn the_leeway_of_a_jump_is_what_trying_each_tick_gives() {
    let world = pit(90.0).build();
    let goal = world.objects().find(|it| it.1.role == Role::Goal).unwrap().0;
    let mut stage = stage(&world, &Tuning::plain());
    let route =
        |run: u64| format!("{run} right; 5 right jump; 80 right").parse::<Script>().unwrap();
    let working: Vec<u64> =
        (1..60).filter(|&run| stage.replay(&route(run), goal).is_some()).collect();
    let presses = stage.leeway(&route(36), goal);
    let jump = presses.iter().find(|press| press.buttons == Buttons::JUMP).unwrap();
    assert_eq!(jump.tick, 37);
    let window = 36 - u64::from(jump.early)..=36 + u64::from(jump.late);
    assert_eq!(window.collect::<Vec<_>>(), working);
}
