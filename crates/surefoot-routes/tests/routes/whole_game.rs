//! Keys, switches, abilities and clocks count in routes, traps, needs and the progression.

use surefoot::{
    Abilities, Mechanism, Motion, Object, Role, Tag, Teleport, Tuning, World, WorldBuilder,
};
use surefoot_routes::Verdict::{NotFound, OutOfBudget, Reachable};
use surefoot_routes::{Audit, Item, Options, Questions, Review};

use crate::{level, plain_with, stage, verdict, zone};

/// 30 tiles long and 7 high inside. The spawn is at 88 and the goal at 480.
fn hall() -> WorldBuilder {
    let (edge, air) = ("#".repeat(32), format!("#{}#\n", ".".repeat(30)));
    level(&format!("{edge}\n{}#....@{}G#\n{edge}", air.repeat(6), ".".repeat(24)))
}

fn with(mut level: WorldBuilder, objects: impl IntoIterator<Item = Object>) -> World {
    objects.into_iter().for_each(|object| _ = level.add(object).unwrap());
    level.build()
}

fn tag(name: &str) -> Tag {
    Tag::new(name).unwrap()
}

fn door(x: f64, change: impl FnOnce(&mut Mechanism)) -> Object {
    zone(Role::Solid, (x, 16.0), (x + 8.0, 128.0)).with_mechanism(change)
}

fn key(name: &str, x: f64, y: f64) -> Object {
    zone(Role::Pickup(Abilities::empty()), (x, y), (x + 8.0, y + 8.0))
        .with_mechanism(|it| it.gives_key = Some(tag(name)))
}

fn audit(world: &World, tuning: &Tuning, questions: Questions) -> Review {
    Audit::new(&stage(world, tuning), Options::default(), questions).run()
}

/// A gold key opens the way to the air jump, and that reaches the switch of the last gate.
fn three_steps() -> Vec<Object> {
    vec![
        key("gold", 24.0, 16.0),
        door(160.0, |it| it.needs_key = Some(tag("gold"))),
        zone(Role::Pickup(Abilities::AIR_JUMP), (220.0, 60.0), (228.0, 68.0)),
        zone(Role::Zone, (300.0, 116.0), (316.0, 124.0))
            .with_mechanism(|it| it.sends = vec![tag("red")]),
        door(400.0, |it| it.unless = vec![tag("red")]),
    ]
}

#[test]
fn the_progression_gives_each_item_in_order_with_what_it_opens() {
    let world = with(hall(), three_steps());
    let review =
        audit(&world, &Tuning::plain(), Questions::default().with_progression().with_needs());
    let steps = &review.progression.as_ref().unwrap().steps;
    let titles: Vec<_> = steps.iter().filter_map(|it| it.item).map(|it| it.title(&world)).collect();
    assert_eq!(titles, ["key \"gold\"", "ability air_jump", "switch \"red\""]);
    assert!(steps[1..].iter().all(|it| it.without == Some(NotFound)));
    assert!(steps[1].area.contains((250.0, 28.0)) && !steps[0].area.contains((250.0, 28.0)));
    assert_eq!(steps[2].items, [Item::Signal(tag("red"))]);
    assert_eq!(steps[3].targets, [review.findings.goal().unwrap().object]);
    assert_eq!(review.uses, Some(Abilities::JUMP | Abilities::AIR_JUMP));
    assert!(review.is_decided() && review.needs.unwrap().iter().all(|it| it.verdict == NotFound));
}

#[test]
fn an_ability_that_a_dash_replaces_is_a_sequence_break() {
    let world = with(hall(), three_steps());
    let review =
        audit(&world, &plain_with(Abilities::DASH), Questions::default().with_progression());
    let steps = review.progression.unwrap().steps;
    let breaks: Vec<_> = steps.iter().filter(|it| it.is_sequence_break()).collect();
    assert_eq!(
        Vec::from_iter(breaks.iter().map(|it| it.item)),
        [Some(Item::Abilities(Abilities::AIR_JUMP))]
    );
    assert!(breaks[0].skipping_route.as_ref().unwrap().to_string().contains("dash"));
}

#[test]
fn a_plate_that_needs_a_crate_on_it_opens_the_goal_and_a_key_with_a_signal_is_one_step() {
    let mut gold = key("gold", 24.0, 16.0);
    gold = gold.with_mechanism(|it| it.sends = vec![tag("bell")]);
    let objects = [
        gold,
        door(130.0, |it| it.needs_key = Some(tag("gold"))),
        zone(Role::Crate, (170.0, 16.0), (186.0, 32.0)),
        zone(Role::Zone, (250.0, 16.0), (270.0, 20.0))
            .with_mechanism(|it| (it.sends, it.sends_for) = (vec![tag("red")], Some(0.0))),
        door(440.0, |it| it.unless = vec![tag("red")]),
    ];
    let (world, tuning) = (with(hall(), objects), plain_with(Abilities::PUSH));
    let review = audit(&world, &tuning, Questions::default().with_progression());
    let (goal, progression) = (review.findings.goal().unwrap(), review.progression.unwrap());
    let [_, key, plate] = &progression.steps[..] else { panic!("{progression:?}") };
    assert!(progression.complete && key.items == [Item::Signal(tag("red"))]);
    assert_eq!((&plate.targets[..], plate.without), (&[goal.object][..], Some(NotFound)));
}

#[test]
fn a_crate_is_pushed_down_a_long_hall_to_be_stood_on() {
    let (edge, air) = ("#".repeat(72), format!("#{}#\n", ".".repeat(70)));
    let (top, wall) = (format!("#{}G#\n", ".".repeat(69)), format!("#{}###\n", ".".repeat(68)));
    let floor = format!("#@.B{}###", ".".repeat(65));
    let art = format!("{edge}\n{air}{air}{top}{}{floor}\n{edge}", wall.repeat(3));
    let world = level(&art).build();
    assert_eq!(verdict(&world, &plain_with(Abilities::PUSH)), Reachable);
    assert_eq!(verdict(&world, &Tuning::plain()), NotFound);
}

#[test]
fn a_key_to_a_treasure_room_is_optional_and_no_sequence_break() {
    let coin = zone(Role::Collectible, (20.0, 16.0), (28.0, 24.0));
    let world = with(
        hall(),
        [key("iron", 200.0, 70.0), door(48.0, |it| it.needs_key = Some(tag("iron"))), coin],
    );
    let step = audit(&world, &Tuning::plain(), Questions::default().with_progression())
        .progression
        .unwrap()
        .steps
        .remove(1);
    assert_eq!(
        (step.without, step.is_sequence_break(), step.targets.len()),
        (Some(Reachable), false, 1)
    );
}

#[test]
fn a_key_that_can_be_spent_on_the_wrong_door_is_a_trap() {
    let lock = |x| door(x, |it| it.needs_key = Some(tag("gold")));
    let traps = |objects: Vec<Object>| {
        audit(&with(hall(), objects), &Tuning::plain(), Questions::default().with_traps())
            .traps
            .unwrap()
    };
    assert!(traps(vec![key("gold", 200.0, 16.0), lock(400.0)]).found.is_empty());
    let wasted = traps(vec![key("gold", 200.0, 16.0), lock(400.0), lock(48.0)]);
    assert!(
        wasted.complete && wasted.found.len() == 1 && wasted.found[0].place.x < 80.0,
        "{:?}",
        wasted.found.len()
    );
}

#[test]
fn a_gate_that_wants_all_of_thirty_coins_is_opened() {
    let coins = (0..30).map(|at| {
        let (x, y) = (24.0 + 12.0 * f64::from(at), 16.0 + 30.0 * f64::from(at % 3));
        let coin = zone(Role::Collectible, (x, y), (x + 4.0, y + 4.0));
        coin.with_mechanism(|it| (it.sends, it.sends_together) = (vec![tag("rich")], true))
    });
    let world = with(hall(), coins.chain([door(440.0, |it| it.unless = vec![tag("rich")])]));
    assert_eq!(verdict(&world, &Tuning::plain()), Reachable);
}

#[test]
fn it_waits_until_four_saws_in_a_row_line_up() {
    let saws = [(1.0, 0.0), (2.0, 1.0), (5.0, 8.0), (3.0, 2.0)].into_iter().zip(0..).map(
        |((seconds, head_start), at)| {
            let x = 200.0 + 12.0 * f64::from(at);
            let motion = Motion::path([(0.0, 34.0)], seconds).with_head_start(head_start);
            zone(Role::Hazard, (x, 16.0), (x + 12.0, 48.0)).with_motion(motion)
        },
    );
    let roof = zone(Role::Solid, (16.0, 48.0), (496.0, 128.0));
    assert_eq!(verdict(&with(hall(), saws.chain([roof])), &Tuning::plain()), Reachable);
}

#[test]
fn a_dash_that_freezes_first_is_tried_in_every_direction() {
    let mut tuning = Tuning::agile();
    tuning.abilities = Abilities::MOVE | Abilities::JUMP | Abilities::DASH;
    let wall = zone(Role::Solid, (300.0, 16.0), (316.0, 110.0));
    let mut level = level(&format!(
        "{}#....@{}G#\n{}",
        format!("#{}#\n", ".".repeat(30)).repeat(10),
        ".".repeat(24),
        "#".repeat(32)
    ));
    level.add(wall).unwrap();
    assert_eq!(verdict(&level.build(), &tuning), Reachable);
}

#[test]
fn slices_do_not_change_an_audit_and_one_that_is_stopped_is_undecided() {
    let stage = stage(&with(hall(), three_steps()), &Tuning::plain());
    let questions = Questions::default().with_progression().with_needs().with_traps().with_leeway();
    let (mut sliced, mut stopped) = (
        Audit::new(&stage, Options::default(), questions),
        Audit::new(&stage, Options::default(), questions),
    );
    while !sliced.advance(333) {}
    assert!(sliced.review().unwrap() == Audit::new(&stage, Options::default(), questions).run());

    stopped.advance(50);
    stopped.stop();
    let review = stopped.review().unwrap();
    assert!(review.verdict() == Some(OutOfBudget) && !review.is_decided());
    assert!(!review.traps.unwrap().complete && !review.progression.unwrap().complete);
}

#[test]
fn a_route_is_drawn_with_a_gap_where_it_teleports() {
    let mut level = hall();
    let portal = zone(Role::Zone, (150.0, 16.0), (166.0, 128.0))
        .with_mechanism(|it| it.teleport = Some(Teleport::To((400.0, 16.0).into())));
    level.add(portal).unwrap();
    let stage = stage(&level.build(), &Tuning::plain());
    let review = Audit::new(&stage, Options::default(), Questions::default()).run();
    let starts: Vec<f64> = review.stretches().map(|it| it[0].feet.x.round()).collect();
    assert_eq!(starts, [88.0, 400.0]);
}
