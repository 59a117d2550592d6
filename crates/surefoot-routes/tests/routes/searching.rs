use surefoot::{Abilities, Motion, Object, Rect, Role, Shape, Tuning, World, WorldBuilder, vec2};
use surefoot_routes::Verdict::{NotFound, OutOfBudget, Reachable};
use surefoot_routes::{Options, Search, Seek};

use crate::{check_with, level, pit, plain_with, stage, verdict, zone};

#[test]
fn two_pixels_of_jump_decide_a_step() {
    let world = level(
        "
        #.......#
        #.......#
        #.......#
        #......G#
        #...#####
        #...#####
        #@..#####
        #########",
    )
    .build();
    let mut tuning = Tuning::plain();
    tuning.jump.height = 49.0;
    assert_eq!(verdict(&world, &tuning), Reachable);
    tuning.jump.height = 47.0;
    assert_eq!(verdict(&world, &tuning), NotFound);
}

#[test]
fn the_widest_pit_that_is_measured_is_found_and_a_wider_one_is_not() {
    let widest = surefoot_routes::measure(&Tuning::plain(), 60).unwrap().reaches[0].max_gap;
    assert_eq!(verdict(&pit(widest - 2.0).build(), &Tuning::plain()), Reachable);
    let missed = check_with(&pit(widest + 2.0).build(), &Tuning::plain(), Options::default());
    let goal = missed.goal().unwrap();
    assert_eq!(goal.verdict, NotFound);
    assert!((goal.gap - 40.0).abs() < 1.0, "it gets as far as the wall: {goal:?}");
    assert!(missed.grain.unwrap() < 2.5, "it refined before giving up");
}

#[test]
fn every_preset_crosses_nine_tenths_of_its_widest_gap() {
    for name in Tuning::preset_names() {
        let tuning = Tuning::preset(name).unwrap();
        let width = 0.9 * surefoot_routes::measure(&tuning, 60).unwrap().reaches[0].max_gap;
        let mut level = pit(width);
        level.add(zone(Role::Solid, (-600.0, -32.0), (-32.0, 0.0))).unwrap();
        assert_eq!(verdict(&level.build(), &tuning), Reachable, "{name}");
    }
}

#[test]
fn each_target_gets_its_own_answer() {
    let world = level(
        "
        #....*....#
        #.........#
        #.........#
        #.........#
        #.*.......#
        #.........#
        #@...C...G#
        ###########",
    )
    .build();
    let findings = check_with(&world, &Tuning::plain(), Options::default());
    let answers: Vec<_> = findings.targets.iter().map(|it| (it.role, it.verdict)).collect();
    let coin = Role::Collectible;
    assert_eq!(
        answers,
        [
            (Role::Goal, Reachable),
            (Role::Checkpoint, Reachable),
            (coin, Reachable),
            (coin, NotFound)
        ]
    );
    assert!((findings.targets[3].gap - 22.0).abs() < 0.5, "96 px up, less a jump and a body");
    assert!(findings.area.contains((88.0, 70.0)) && !findings.area.contains((88.0, 110.0)));

    let mut options = Options::default();
    options.seek = Seek::AnyGoal;
    assert_eq!(check_with(&world, &Tuning::plain(), options).targets.len(), 1);
}

#[test]
fn it_waits_for_two_ferries_that_seldom_meet() {
    let mut level = pit(700.0);
    for (left, way, seconds) in [(320.0, -250.0, 3.0), (410.0, 300.0, 4.3)] {
        let ferry = Object::one_way(Shape::rect((left, -8.0), (left + 40.0, 0.0)));
        level.add(ferry.with_motion(Motion::path([(way, 0.0)], seconds))).unwrap();
    }
    assert_eq!(verdict(&level.build(), &Tuning::plain()), Reachable);
}

#[test]
fn it_pushes_a_crate_to_climb_on() {
    let world = level(
        "
        #..........G#
        #...........#
        #.........###
        #.........###
        #.........###
        #@.B......###
        #############",
    )
    .build();
    let mut tuning = plain_with(Abilities::PUSH);
    tuning.run.speed = 60.0;
    assert_eq!(verdict(&world, &tuning), Reachable);
    tuning.abilities -= Abilities::PUSH;
    assert_eq!(verdict(&world, &tuning), NotFound);
}

#[test]
fn it_walks_away_from_the_goal_to_fetch_an_ability() {
    let mut level = pit(140.0);
    level.add(zone(Role::Solid, (-600.0, -32.0), (-32.0, 0.0))).unwrap();
    assert_eq!(verdict(&level.clone().build(), &Tuning::plain()), NotFound);
    level.add(zone(Role::Pickup(Abilities::DASH), (-590.0, 0.0), (-580.0, 10.0))).unwrap();
    assert_eq!(verdict(&level.build(), &Tuning::plain()), Reachable);
}

#[test]
fn it_backs_up_for_a_run_up() {
    let mut tuning = Tuning::speedster();
    tuning.abilities -= Abilities::ROLL;
    let mut level = pit(370.0);
    level.add(zone(Role::Solid, (-450.0, -32.0), (-32.0, 0.0))).unwrap();
    let findings = check_with(&level.build(), &tuning, Options::default());
    assert!(findings.goal().unwrap().route.as_ref().unwrap().to_string().contains("left"));
}

#[test]
fn it_climbs_swims_crawls_and_drops_through() {
    let world = level(
        "
        ###############
        #.............#
        #.............#
        #H####=##.....#
        #H#.....#######
        #H#.....#.....#
        #H#.....#....G#
        #H#.....#~~####
        #H#~~~~~#~~####
        #H#~~~~~#~~####
        #H#~~~~~#~~####
        #H#~~~~~#~~####
        #H#~~~~~#~~####
        #H#~~~~~~~~####
        #H#~~~~~~~~####
        #H#############
        #H.####...#####
        #H......@.#####
        ###############",
    )
    .build();
    let all = Abilities::LADDER | Abilities::SWIM | Abilities::CROUCH;
    assert_eq!(verdict(&world, &plain_with(all)), Reachable);
    assert_eq!(verdict(&world, &plain_with(all - Abilities::CROUCH)), NotFound);
}

#[test]
fn it_swaps_dimensions_in_mid_air() {
    let mut level = pit(150.0);
    level.add(zone(Role::Solid, (120.0, -8.0), (150.0, 0.0)).with_layers([1])).unwrap();
    level.add(zone(Role::Solid, (70.0, -8.0), (80.0, 300.0)).with_layers([1])).unwrap();
    level.add(zone(Role::Solid, (190.0, -8.0), (200.0, 300.0)).with_layers([1])).unwrap();
    let world = level.build();
    assert_eq!(verdict(&world, &plain_with(Abilities::DIMENSION)), Reachable);
    assert_eq!(verdict(&world, &Tuning::plain()), NotFound);
}

#[test]
fn it_dashes_through_a_brittle_wall() {
    let mut level = level("#######\n#.....#\n#@...G#\n#######");
    level.add(zone(Role::Solid, (56.0, 16.0), (64.0, 48.0)).breaking_at(250.0)).unwrap();
    let world = level.build();
    assert_eq!(verdict(&world, &plain_with(Abilities::DASH)), Reachable);
    assert_eq!(verdict(&world, &Tuning::plain()), NotFound);
}

#[test]
fn it_goes_from_room_to_room_but_not_through_the_void() {
    let rooms = |second: f64| {
        let mut level = WorldBuilder::new();
        level.add(zone(Role::Solid, (-50.0, -16.0), (400.0, 0.0))).unwrap();
        level.add(zone(Role::Goal, (380.0, 0.0), (390.0, 10.0))).unwrap();
        level.add_room(Rect::new((-50.0, -16.0), (100.0, 200.0))).unwrap();
        level.add_room(Rect::new((second, -16.0), (400.0, 200.0))).unwrap();
        level.build()
    };
    assert_eq!(verdict(&rooms(100.0), &Tuning::plain()), Reachable);
    assert_eq!(verdict(&rooms(150.0), &Tuning::plain()), NotFound);
}

#[test]
fn gravity_may_point_sideways() {
    let mut level = WorldBuilder::new();
    level.add(zone(Role::Solid, (0.0, -50.0), (32.0, 50.0))).unwrap();
    level.add(zone(Role::Solid, (-32.0, 110.0), (32.0, 200.0))).unwrap();
    level.add(zone(Role::Goal, (-40.0, 180.0), (-32.0, 190.0))).unwrap();
    let mut tuning = Tuning::plain();
    tuning.gravity.angle = 0.0;
    assert_eq!(verdict(&level.build(), &tuning), Reachable);
}

#[test]
fn an_endless_fall_ends_the_search() {
    let mut world = World::default();
    world.add(zone(Role::Goal, (0.0, 100.0), (10.0, 110.0))).unwrap();
    let mut tuning = Tuning::plain();
    tuning.air.control = false;
    let findings = check_with(&world, &tuning, Options::default());
    assert_eq!((findings.verdict(), findings.targets[0].closest), (NotFound, vec2(0.0, 0.0)));
}

#[test]
fn slices_of_any_size_give_the_same_findings() {
    let stage = stage(&pit(200.0).build(), &Tuning::agile());
    let mut sliced = Search::new(&stage, Options::default());
    assert_eq!(sliced.findings().verdict(), OutOfBudget);
    while !sliced.advance(37) {}
    assert_eq!(sliced.findings(), Search::new(&stage, Options::default()).run());
}

#[test]
fn each_limit_ends_in_out_of_budget() {
    let (world, mut options) = (pit(700.0).build(), Options::default());
    options.max_ticks = 20_000;
    let findings = check_with(&world, &Tuning::agile(), options);
    assert_eq!(findings.verdict(), OutOfBudget);
    assert!((20_000..25_000).contains(&findings.ticks));

    options = Options::default();
    options.max_bytes = 200_000;
    let findings = check_with(&world, &Tuning::agile(), options);
    assert_eq!(findings.verdict(), OutOfBudget);
    assert!(findings.peak_bytes < 300_000);
}
