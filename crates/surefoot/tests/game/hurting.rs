//! Getting hurt, and starting again.

use surefoot::{Respawner, Role, Tuning, vec2};

use crate::game::*;

#[test]
fn a_hit_knocks_back_locks_control_and_then_spares_the_hero_for_a_while() {
    let mut tuning = Tuning::plain();
    (tuning.hurt.lock_time, tuning.hurt.grace_time) = (0.5, 1.0);
    let mut game = Game::new(&tuning, []);
    assert_eq!(game.hero.hurt((-100.0, 150.0)), Ok(true));
    assert_eq!(game.hero.hurt((100.0, 150.0)), Ok(false));
    assert_eq!(count(&game.hold(29, RIGHT | JUMP), "jumped"), 0);
    assert_eq!((game.state(), game.hero.facing()), ("hurt", 1));
    assert!(game.hero.position().x < -33.0);
    game.hold(3, RIGHT);
    assert_eq!((game.state(), game.hero.is_invulnerable()), ("run", true));
    game.hold(30, RIGHT);
    assert!(!game.hero.is_invulnerable());
}

#[test]
fn a_hazard_bites_again_when_the_grace_runs_out() {
    let mut game = Game::plain([zone(Role::Hazard, (-500.0, 0.0), (500.0, 4.0))]);
    game.until("hazard", NOTHING);
    game.hero.hurt((0.0, 0.0)).unwrap();
    assert_eq!(count(&game.hold(85, NOTHING), "hazard"), 0);
    assert_eq!(count(&game.hold(10, NOTHING), "hazard"), 1);
}

#[test]
fn a_saw_that_only_grazes_the_body_misses_the_hurt_box() {
    let hits = |inset| {
        let mut tuning = Tuning::plain();
        tuning.body.hurt_inset = vec2(0.0, inset);
        count(
            &Game::new(&tuning, [zone(Role::Hazard, (20.0, 22.0), (30.0, 40.0))]).hold(30, RIGHT),
            "hazard",
        )
    };
    assert_eq!([hits(0.0), hits(3.0)], [1, 0]);
}

#[test]
fn spikes_spare_a_rise_through_them_and_not_the_fall_back() {
    let mut game = Game::plain([zone(Role::Spikes(vec2(0.0, 1.0)), (-20.0, 30.0), (20.0, 34.0))]);
    assert_eq!(count(&game.hold(20, JUMP), "hazard"), 0);
    assert_eq!(count(&game.hold(20, JUMP), "hazard"), 1);
}

#[test]
fn death_returns_to_the_latest_checkpoint() {
    let mut game = Game::plain([
        zone(Role::Checkpoint, (40.0, 0.0), (60.0, 30.0)),
        zone(Role::Hazard, (120.0, 0.0), (130.0, 8.0)),
    ]);
    let mut respawner = Respawner::new((0.0, 0.0)).unwrap();
    let died = (0..100).any(|_| {
        let report = game.controller.tick(&mut game.world, &mut game.hero, RIGHT);
        respawner.update(&game.controller, &game.world, &mut game.hero, &report)
    });
    assert!(died);
    assert_eq!(
        (game.hero.position(), game.hero.position_at(0.0)),
        (vec2(50.0, 0.0), vec2(50.0, 0.0))
    );
}
