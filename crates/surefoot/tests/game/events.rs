//! Events with data, for sound and particles.

use surefoot::{Abilities, Event, JumpKind, Role, Tag, Tuning, vec2};

use crate::game::*;

fn tag(text: &str) -> Tag {
    Tag::new(text).unwrap()
}

#[test]
fn a_landing_says_where_how_hard_and_on_what() {
    let crate_lid = block((-20.0, 0.0), (20.0, 10.0)).with_id(7).with_tag(tag("wood"));
    let mut game = Game::in_world(&Tuning::plain(), floor_with([crate_lid]), (3.0, 60.0));
    let Event::Landed(landing) = game.until("landed", NOTHING) else { unreachable!() };
    assert_eq!((landing.id, landing.tag, landing.normal), (7, tag("wood"), vec2(0.0, 1.0)));
    assert_near((landing.point - vec2(3.0, 10.0)).length(), 0.0, 1e-9);
    assert_near(landing.speed, 300.0, 15.0);
}

#[test]
fn a_head_bump_and_a_wall_hit_each_sound_once() {
    let mut game = Game::plain([
        block((-20.0, 40.0), (20.0, 50.0)).with_id(1),
        block((60.0, 0.0), (70.0, 90.0)).with_id(2),
    ]);
    let events = [game.hold(40, JUMP), game.hold(60, RIGHT)].concat();
    let hits: Vec<_> = events
        .iter()
        .filter_map(|event| match event {
            Event::HeadBump(at) | Event::WallHit(at) => Some((event.name(), at.id, at.normal)),
            _ => None,
        })
        .collect();
    assert_eq!(hits, [("head_bump", 1, vec2(0.0, -1.0)), ("wall_hit", 2, vec2(-1.0, 0.0))]);
}

#[test]
fn each_jump_says_what_it_started_from() {
    let mut tuning = Tuning::plain();
    tuning.jump.count = 2;
    let mut game =
        Game::in_world(&tuning, floor_with([block((-20.0, 0.0), (10.0, 200.0))]), (0.0, 200.0));
    game.hold(10, RIGHT);
    let jumps = [20, 120, 1].map(|ticks| {
        let jump = game.until("jumped", JUMP);
        game.hold(ticks, NOTHING);
        jump
    });
    assert_eq!(jumps, [JumpKind::Coyote, JumpKind::Air, JumpKind::Ground].map(Event::Jumped));
}

#[test]
fn footsteps_keep_the_stride_and_name_the_ground() {
    let mut tuning = Tuning::plain();
    tuning.run.stride = 30.0;
    let ground = [("grass", -50.0, 70.0), ("stone", 70.0, 500.0)];
    let world =
        world_of(ground.map(|(name, from, to)| block((from, -9.0), (to, 0.0)).with_tag(tag(name))));
    let events = Game::in_world(&tuning, world, (0.0, 0.0)).hold(65, RIGHT);
    let step = |event: &Event| if let Event::Footstep(on) = event { Some(on.tag) } else { None };
    assert_eq!(
        events.iter().filter_map(step).collect::<Vec<_>>(),
        ["grass", "grass", "stone", "stone"]
    );
}

#[test]
fn only_a_turn_at_speed_skids() {
    let skids = |run_up| {
        let mut game = Game::new(&Tuning::speedster(), []);
        game.hold(run_up, RIGHT);
        count(&game.hold(30, LEFT), "skid")
    };
    assert_eq!([skids(20), skids(150)], [0, 1]);
}

#[test]
fn water_and_zones_are_entered_and_left_even_at_a_dash() {
    let things = [
        zone(Role::Water, (20.0, 0.0), (60.0, 40.0)),
        zone(Role::Zone, (200.0, 0.0), (201.0, 40.0)).with_id(9),
    ];
    let mut game = Game::plain(things);
    let wade = game.hold(50, RIGHT);
    assert_eq!([count(&wade, "entered_water"), count(&wade, "left_water")], [1, 1]);

    let mut rocket = Tuning::plain();
    (rocket.abilities, rocket.dash.speed) = (Abilities::DASH, 30_000.0);
    game.controller = surefoot::Controller::new(&rocket, 60).unwrap();
    let crossing = |event: Event| match event {
        Event::EnteredZone(it) | Event::LeftZone(it) => Some((event.name(), it.id)),
        _ => None,
    };
    let crossings: Vec<_> = game.hold(1, DASH).into_iter().filter_map(crossing).collect();
    assert_eq!(crossings, [("entered_zone", 9), ("left_zone", 9)]);
}
