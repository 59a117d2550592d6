//! A no says why, and is quick.

use surefoot::{Abilities, Object, Role, Shape, Tag, Teleport, Tuning, World};
use surefoot_routes::{Options, Reason, Verdict, Why};

use crate::{check_with, level, pit, plain_with, zone};

const HALL: &str = "
    ####################
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    #@................G#
    ####################";

fn hall_with(objects: impl IntoIterator<Item = Object>) -> World {
    let mut level = level(HALL);
    objects.into_iter().for_each(|object| _ = level.add(object).unwrap());
    level.build()
}

/// The reason, and the ticks that it took.
fn why(world: &World, tuning: &Tuning) -> (Why, u64) {
    let findings = check_with(world, tuning, Options::default());
    assert_eq!(findings.verdict(), Verdict::NotFound);
    (findings.goal().unwrap().why.clone().unwrap(), findings.ticks)
}

#[test]
fn a_wall_is_a_proof_even_when_it_is_only_a_line() {
    let line = Object::solid(Shape::polyline([(200.0, 16.0), (207.0, 144.0)]));
    for wall in [zone(Role::Solid, (200.0, 16.0), (216.0, 144.0)), line] {
        let (why, ticks) = why(&hall_with([wall]), &Tuning::agile());
        assert_eq!((why.reason, why.is_proof), (Reason::WalledOff, true));
        assert!(ticks < 100_000, "{ticks}");
    }
}

#[test]
fn a_crawlway_is_a_wall_only_to_one_who_cannot_crawl() {
    let world = hall_with([zone(Role::Solid, (200.0, 31.0), (216.0, 144.0))]);
    assert_eq!(why(&world, &Tuning::plain()).0.reason, Reason::WalledOff);
    assert_eq!(crate::verdict(&world, &plain_with(Abilities::CROUCH)), Verdict::Reachable);
}

#[test]
fn a_flooded_crawlway_is_too_narrow() {
    let world = hall_with([
        zone(Role::Solid, (200.0, 32.0), (264.0, 144.0)),
        zone(Role::Water, (100.0, 16.0), (264.0, 80.0)),
    ]);
    let (why, _) = why(&world, &plain_with(Abilities::CROUCH | Abilities::SWIM));
    assert_eq!(why.to_string(), "too narrow by 8 px");
}

#[test]
fn a_curtain_of_hazard_is_a_proof() {
    let (why, _) =
        why(&hall_with([zone(Role::Hazard, (200.0, 16.0), (216.0, 144.0))]), &Tuning::agile());
    assert_eq!((why.reason, why.is_proof), (Reason::Deadly, true));
}

#[test]
fn a_door_whose_key_is_behind_it_is_named() {
    let gold = Some(Tag::new("gold").unwrap());
    let world = hall_with([
        zone(Role::Solid, (200.0, 16.0), (216.0, 144.0))
            .with_mechanism(|it| it.needs_key = gold)
            .with_id(7),
        zone(Role::Zone, (250.0, 16.0), (258.0, 24.0)).with_mechanism(|it| it.gives_key = gold),
    ]);
    let (why, _) = why(&world, &Tuning::agile());
    assert_eq!((why.reason, why.is_proof), (Reason::Locked, true));
    assert_eq!(why.locks, Vec::from_iter(world.handles_of(7)));
}

#[test]
fn a_teleporter_whose_switch_is_out_of_reach_is_a_lock() {
    let red = vec![Tag::new("red").unwrap()];
    let world = |switch_at: f64| {
        hall_with([
            zone(Role::Solid, (200.0, 16.0), (216.0, 144.0)),
            zone(Role::Zone, (150.0, 16.0), (166.0, 48.0)).with_id(7).with_mechanism(|it| {
                (it.teleport, it.when) = (Some(Teleport::To((240.0, 16.0).into())), red.clone())
            }),
            zone(Role::Zone, (switch_at, 16.0), (switch_at + 8.0, 24.0))
                .with_mechanism(|it| it.sends = red.clone()),
        ])
    };
    assert_eq!(crate::verdict(&world(80.0), &Tuning::plain()), Verdict::Reachable);
    let (why, _) = why(&world(260.0), &Tuning::plain());
    assert_eq!((why.reason, why.is_proof), (Reason::Locked, true));
    assert_eq!(why.locks, Vec::from_iter(world(260.0).handles_of(7)));
}

#[test]
fn a_step_says_by_how_much_it_is_too_high() {
    for (height, is_proof) in [(52.0, false), (59.0, false), (80.0, true)] {
        let world = hall_with([zone(Role::Solid, (200.0, 16.0), (260.0, 16.0 + height))]);
        let (why, _) = why(&world, &Tuning::plain());
        assert_eq!(why.to_string(), format!("too high by {} px", height - 50.0));
        assert!(why.is_proof || !is_proof);
        assert!((why.ledge.unwrap().y - 16.0 - height).abs() < 0.01);
    }
}

#[test]
fn a_wide_pit_is_too_far_by_proof() {
    let (why, ticks) = why(&pit(200.0).build(), &Tuning::plain());
    assert_eq!((why.reason, why.is_proof), (Reason::TooFar, true));
    assert!(ticks < 100_000, "{ticks}");
}

#[test]
fn a_corridor_of_coins_takes_ticks_in_proportion() {
    let ticks = |coins: usize| {
        let art = format!(
            "{0}\n{0}\n@{1}G\n{2}",
            ".".repeat(2 * coins + 2),
            "*.".repeat(coins),
            "#".repeat(2 * coins + 2)
        );
        let findings = surefoot_routes::Search::new(
            &crate::stage(&level(&art).build(), &Tuning::agile()),
            Options::default(),
        )
        .run();
        assert!(findings.targets.iter().all(|it| it.route.is_some()));
        findings.ticks
    };
    let (few, many) = (ticks(100), ticks(800));
    assert!(many < 10 * few, "{few} and {many}");
}
