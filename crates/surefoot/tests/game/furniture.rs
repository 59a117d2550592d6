//! Springs, boosters, layer switches and blocks that break.

use surefoot::{Event, Role, Tuning, vec2};

use crate::game::*;

#[test]
fn springs_launch_in_any_direction() {
    for launch in [vec2(0.0, 600.0), vec2(-600.0, 0.0), vec2(420.0, 420.0), vec2(0.0, -600.0)] {
        let height = if launch.y < 0.0 { 400.0 } else { 0.0 };
        let spring = zone(Role::Spring(launch), (-8.0, height), (8.0, height + 8.0));
        let mut game =
            Game::in_world(&Tuning::speedster(), floor_with([spring]), (0.0, height + 20.0));
        game.until("launched", NOTHING);
        let way = launch.normalize_or_zero();
        assert_near(game.hero.velocity().dot(way), launch.length(), 1e-6);
        let from = game.hero.position();
        game.hold(5, NOTHING);
        assert_near((game.hero.position() - from).dot(way), 50.0, 4.0);
    }
}

#[test]
fn a_booster_speeds_up_the_slow_and_never_slows_the_fast() {
    let speed_after = |before: f64| {
        let mut game = Game::new(
            &Tuning::speedster(),
            [zone(Role::Booster(vec2(600.0, 0.0)), (30.0, 0.0), (46.0, 8.0))],
        );
        game.hero.set_velocity((before, 0.0)).unwrap();
        game.until("left_zone", RIGHT);
        assert!(game.hero.is_grounded());
        game.hero.ground_speed()
    };
    assert_near(speed_after(100.0), 600.0, 1.0);
    assert_near(speed_after(900.0), 900.0, 1.0);
}

#[test]
fn a_pair_of_switches_picks_the_layer_by_the_way_of_travel() {
    let switch = |to, way| {
        zone(Role::LayerSwitch { to, heading: Some(vec2(way, 0.0)) }, (40.0, 0.0), (44.0, 60.0))
    };
    let mut game = Game::plain([
        switch(1, 1.0),
        switch(0, -1.0),
        block((80.0, 0.0), (90.0, 60.0)).with_layers([0]),
    ]);
    assert_eq!(game.until("changed_layer", RIGHT), Event::ChangedLayer(1));
    game.hold(50, RIGHT);
    assert!(game.hero.position().x > 100.0, "the wall is on the other layer");
    assert_eq!(game.until("changed_layer", LEFT), Event::ChangedLayer(0));
}

#[test]
fn a_row_of_blocks_breaks_at_speed_without_slowing_and_stops_a_walk() {
    let wall = || {
        (0..3).map(|at| {
            block((60.0 + 16.0 * f64::from(at), 0.0), (76.0 + 16.0 * f64::from(at), 60.0))
                .breaking_at(300.0)
        })
    };
    let run = |things: Vec<_>, speed: f64| {
        let mut game = Game::new(&Tuning::speedster(), things);
        game.hero.set_velocity((speed, 0.0)).unwrap();
        (count(&game.hold(40, RIGHT), "broke"), game.hero.position().x)
    };
    let (broken, reached) = run(wall().collect(), 500.0);
    assert_eq!(broken, 3);
    assert_near(reached, run(Vec::new(), 500.0).1, 1e-6);
    assert!(matches!(run(wall().collect(), 100.0), (0, ..60.0)));
}
