//! Rooms in one world.

use surefoot::{Abilities, Event, Rect, Role, Tuning, WorldBuilder};

use crate::game::*;

/// Two rooms side by side, each with a floor of its own, and dash boots in the first.
fn castle() -> Game {
    let mut level = WorldBuilder::new();
    for left in [0.0, 100.0] {
        level.add_room(Rect::new((left, -16.0), (left + 100.0, 100.0))).unwrap();
        level.add(block((left, -16.0), (left + 100.0, 0.0))).unwrap();
    }
    level.add(zone(Role::Pickup(Abilities::DASH), (40.0, 0.0), (48.0, 8.0)).with_id(31)).unwrap();
    Game::in_world(&Tuning::plain(), level.build(), (10.0, 0.0))
}

#[test]
fn boots_found_in_one_room_dash_into_the_next() {
    let mut game = castle();
    let Event::EnteredZone(boots) = game.until("entered_zone", RIGHT) else { unreachable!() };
    assert_eq!(boots.id, 31);
    game.world.remove(boots.object).unwrap();
    game.hold(20, RIGHT);
    assert_eq!(game.world.room_at(game.hero.position()), Some(0));
    assert_eq!(count(&game.hold(10, DASH), "fell"), 0);
    assert_eq!(game.world.room_at(game.hero.position()), Some(1));
    assert_eq!((game.state(), game.hero.velocity().x), ("dash", 300.0));
}

#[test]
fn only_the_edge_with_no_room_behind_it_is_a_fall() {
    let mut game = castle();
    game.until("fell", RIGHT);
    assert!(game.hero.position().x > 200.0);
}
