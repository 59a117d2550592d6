//! Direct control, and what differs from one character to the next.

use surefoot::{
    Abilities, Character, Controller, Event, JumpKind, Modifier, StateId, Tuning, vec2,
};

use crate::game::*;

#[test]
fn a_cutscene_walks_the_hero_to_a_mark_whatever_the_player_holds() {
    for tuning in [Tuning::plain(), Tuning::agile(), Tuning::speedster(), Tuning::alpine()] {
        let mut game = Game::new(&tuning, []);
        game.hero.lock_input(f64::INFINITY).unwrap();
        game.hero.walk_to((101.0, 0.0)).unwrap();
        assert_eq!(count(&game.hold(300, LEFT | JUMP), "jumped"), 0);
        assert!(!game.hero.is_walking_to());
        assert_near(game.hero.position().x, 101.0, 1.0);
        game.hero.set_facing(-1);
        game.hold(5, RIGHT);
        assert_eq!(game.hero.facing(), -1);
        game.hero.lock_input(0.0).unwrap();
        game.hold(20, RIGHT);
        assert!(game.hero.position().x > 104.0);
    }
}

#[test]
fn a_walk_to_a_mark_behind_a_wall_ends_at_the_wall() {
    let mut game = Game::plain([block((50.0, 0.0), (60.0, 90.0))]);
    game.hero.walk_to((100.0, 0.0)).unwrap();
    game.hold(40, NOTHING);
    assert_eq!((game.hero.position().x, game.hero.is_walking_to()), (44.0, false));
}

#[test]
fn a_timed_lock_gives_control_back_on_time() {
    let mut game = Game::plain([]);
    game.hero.lock_input(0.5).unwrap();
    game.hold(30, RIGHT);
    assert_eq!(game.hero.position().x, 0.0);
    game.hold(1, RIGHT);
    assert_near(game.hero.position().x, 2.0, 1e-9);
}

#[test]
fn a_cannon_places_and_fires_the_hero() {
    let mut game = Game::plain([]);
    game.hero.teleport((500.0, 0.0)).unwrap();
    game.hero.set_velocity((0.0, 450.0)).unwrap();
    game.hold(1, NOTHING);
    assert_eq!((game.state(), game.hero.position().x), ("rise", 500.0));
    assert_near(game.apex(60, NOTHING), 112.5, 0.01);
}

#[test]
fn a_trap_forces_a_state() {
    let mut game = Game::plain([]);
    game.hero.enter(StateId::HURT);
    game.hold(2, RIGHT);
    assert_eq!((game.state(), game.hero.position().x), ("hurt", 0.0));
}

#[test]
fn pickups_give_back_a_dash_a_jump_and_stamina() {
    let mut tuning = Tuning::plain();
    tuning.abilities |= Abilities::DASH | Abilities::WALL_GRAB;
    tuning.jump.count = 2;
    let mut game = Game::new(&tuning, [block((6.0, 0.0), (20.0, 5000.0))]);
    game.hero.teleport((0.0, 4000.0)).unwrap();
    let mut tries = |name, button, refill: fn(&mut Character)| {
        [false, false, true].map(|refilled| {
            game.hold(15, NOTHING);
            if refilled {
                refill(&mut game.hero);
            }
            count(&game.hold(2, button), name)
        })
    };
    assert_eq!(tries("dashed", DASH | UP, Character::refill_dashes), [1, 0, 1]);
    assert_eq!(tries("jumped", JUMP, Character::refill_jumps), [1, 0, 1]);

    game.hold(100, GRAB);
    game.hero.refill_stamina();
    game.hold(100, GRAB);
    assert_eq!(game.state(), "wall_grab");
    game.hold(30, GRAB);
    assert_eq!(game.state(), "fall");
}

#[test]
fn a_jump_handler_sets_the_outward_speed_of_a_wall_jump() {
    let mut game = Game::in_world(
        &Tuning::flatredball(),
        floor_with([block((30.0, 0.0), (60.0, 900.0))]),
        (10.0, 600.0),
    );
    game.hold(40, RIGHT);
    let start = game.hero.position().y;
    assert_eq!(game.until("jumped", RIGHT | JUMP), Event::Jumped(JumpKind::Wall));
    let rise = game.hero.own_velocity().y;
    game.hero.set_velocity((-30.0, rise)).unwrap();

    game.until("wall_hit", RIGHT | JUMP);
    assert!(game.hero.position().y > start, "so slow a jump climbs one wall");
}

#[test]
fn abilities_are_unlocked_and_lost_for_one_character_alone() {
    let mut game = Game::plain([]);
    let twin = game.hero;
    assert_eq!(count(&game.hold(2, DASH), "dashed"), 0);
    game.hero.unlock(Abilities::DASH);
    game.hero.lose(Abilities::JUMP);
    assert_eq!(count(&game.hold(20, JUMP), "jumped"), 0);
    assert_eq!(count(&game.hold(2, DASH), "dashed"), 1);
    assert_eq!(game.controller.abilities(&twin), Abilities::MOVE | Abilities::JUMP);
    game.controller.respawn(&game.world, &mut game.hero, (0.0, 0.0), 0).unwrap();
    assert_eq!(game.controller.abilities(&game.hero), Abilities::MOVE | Abilities::DASH);
}

#[test]
fn speed_shoes_wear_off_and_low_gravity_doubles_a_jump() {
    let mut game = Game::plain([]);
    game.hero.modify(Modifier::Speed, 2.0, 1.0).unwrap();
    game.hold(120, RIGHT);
    assert_near(game.hero.position().x, 240.0 + 120.0, 1e-6);
    game.hero.modify(Modifier::Gravity, 0.5, 10.0).unwrap();
    assert_near(game.apex(90, JUMP), 100.0, 0.1);
}

#[test]
fn a_transformation_is_a_step_with_another_controller() {
    let mut game = Game::plain([]);
    game.hold(10, RIGHT | JUMP);
    game.controller = Controller::new(&Tuning::speedster(), 60).unwrap();
    game.hold(1, RIGHT | JUMP);
    assert_near(game.hero.velocity().x, 120.0, 10.0);
    game.hold(200, RIGHT);
    assert_near(game.hero.velocity().x, 360.0, 1.0);
}

#[test]
fn every_order_changes_the_hash() {
    let orders: [fn(&mut Character) -> Option<()>; 9] = [
        |hero| hero.set_velocity(vec2(1.0, 0.0)).ok(),
        |hero| hero.teleport((1.0, 0.0)).ok(),
        |hero| hero.lock_input(1.0).ok(),
        |hero| hero.walk_to((9.0, 0.0)).ok(),
        |hero| hero.modify(Modifier::JumpHeight, 2.0, 1.0).ok(),
        |hero| hero.hurt((0.0, 0.0)).ok().map(drop),
        |hero| hero.set_force((1.0, 0.0)).ok(),
        |hero| hero.set_layer(1).ok(),
        |hero| hero.set_gravity_direction(Some(vec2(1.0, 0.0))).ok(),
    ];
    for (number, order) in orders.into_iter().enumerate() {
        let mut game = Game::plain([]);
        let before = game.hash();
        order(&mut game.hero).unwrap();
        assert_ne!(game.hash(), before, "order {number}");
    }
    assert!(size_of::<Character>() <= 256);
}
