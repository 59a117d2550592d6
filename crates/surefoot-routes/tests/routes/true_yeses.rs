//! A route keeps to the level, and to what is known of it.

use surefoot::{Abilities, Event, Object, Rect, Role, Shape, Tuning};
use surefoot_routes::Verdict::{Depends, NotFound, Reachable};
use surefoot_routes::{Options, Ruling, Search, Stage, TrapSearch};

use crate::{level, plain_with, stage, verdict, zone};

const CORRIDOR: &str = "
    ################
    #..............#
    #..............#
    #..............#
    #..............#
    #@............G#
    ################";

fn search(stage: &Stage) -> surefoot_routes::Findings {
    Search::new(stage, Options::default()).run()
}

fn corridor() -> Stage {
    stage(&level(CORRIDOR).build(), &Tuning::plain())
}

fn standing(x: f64, height: f64) -> Rect {
    Rect::new((x, 16.0), (x + 16.0, 16.0 + height))
}

#[test]
fn a_route_does_not_leave_by_the_side_and_climb_the_outside() {
    let world = level(
        "
        ########..#
        #...#.....#
        #...#.....#
        ....#.....#
        ..@.#....G#
        ###########",
    )
    .build();
    assert_eq!(verdict(&world, &Tuning::agile()), NotFound);
}

#[test]
fn the_sky_is_open_but_the_roof_is_no_floor() {
    let over = |wall: &str| {
        let rows = [".", ".", "@"]
            .map(|start| format!("{start}.{wall}.{}", if start == "@" { 'G' } else { '.' }));
        let art = format!("{}\n{}", rows.join("\n"), "#".repeat(rows[0].len()));
        let mut tuning = Tuning::plain();
        tuning.jump.height = 70.0;
        verdict(&level(&art).build(), &tuning)
    };
    assert_eq!(over("#"), Reachable);
    assert_eq!(over("##########"), NotFound);
}

#[test]
fn a_route_goes_round_an_obstacle_if_it_can() {
    let mut stage = corridor().with_obstacles([standing(100.0, 16.0)]).unwrap();
    let route = search(&stage).targets.remove(0).route.unwrap();
    assert!(
        stage
            .trace(&route)
            .iter()
            .all(|it| !it.bounds().touches(standing(100.0, 16.0).grown(-0.2)))
    );
}

#[test]
fn a_verdict_depends_only_on_the_obstacles_that_cannot_be_avoided() {
    let stage = corridor().with_obstacles([standing(60.0, 16.0), standing(160.0, 80.0)]).unwrap();
    let goal = search(&stage).targets.remove(0);
    assert_eq!((goal.verdict, goal.depends_on, goal.route), (Depends, vec![1], None));
    assert!((150.0..160.0).contains(&goal.closest.x));
}

#[test]
fn the_doors_of_the_start_and_of_the_goal_are_in_nobodys_way() {
    let stage = corridor().with_obstacles([standing(16.0, 80.0), standing(220.0, 80.0)]).unwrap();
    assert_eq!(search(&stage).verdict(), Reachable);
}

#[test]
fn a_goal_that_needs_no_obstacle_is_preferred() {
    let mut level = level(CORRIDOR);
    level.add(zone(Role::Goal, (20.0, 84.0), (28.0, 88.0))).unwrap();
    let stage =
        stage(&level.build(), &Tuning::plain()).with_obstacles([standing(40.0, 80.0)]).unwrap();
    let options = Options::default().with_seek(surefoot_routes::Seek::AnyGoal);
    assert_eq!(Search::new(&stage, options).run().goal().unwrap().bounds.min.x, 20.0);
}

#[test]
fn a_games_rule_can_open_a_door() {
    let mut world = level(CORRIDOR).build();
    let door = world.add(Object::solid(Shape::rect((160.0, 16.0), (176.0, 96.0)))).unwrap();
    let stage = stage(&world, &plain_with(Abilities::DASH));
    assert_eq!(search(&stage).verdict(), NotFound);

    let stage = stage.with_rule(move |world, _, report| {
        if report.events().iter().any(|it| matches!(it, Event::HeadBump(_))) {
            world.set_enabled(door, false).unwrap();
        }
        Ruling::Alive
    });
    assert_eq!(search(&stage).verdict(), Reachable);
}

#[test]
fn a_games_rule_can_kill() {
    let guarded = |height: f64| {
        corridor().with_rule(move |_, hero, _| {
            match standing(100.0, height).grown(1.0).contains(hero.position()) {
                true => Ruling::Dead,
                false => Ruling::Alive,
            }
        })
    };
    assert!(
        search(&guarded(20.0)).goal().unwrap().route.as_ref().unwrap().to_string().contains("jump")
    );
    assert_eq!(search(&guarded(80.0)).verdict(), NotFound);
}

#[test]
fn the_closed_side_of_a_level_is_no_way_out_of_a_trap() {
    let world =
        level(".......\n.......\n....@.G\n...####\n...####\n...####\n...####\n#######").build();
    let traps = TrapSearch::new(&stage(&world, &Tuning::plain()), Options::default()).run();
    assert_eq!(traps.found.len(), 1);
}
