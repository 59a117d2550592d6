//! Hazards, goals, springs, water, wind and respawning.

use surefoot::*;

use crate::scene::*;

fn zone(role: Role, left: f64, bottom: f64, right: f64, top: f64) -> Object {
    Object::new(role, rect(left, bottom, right, top))
}

#[test]
fn no_speed_skips_a_thin_zone() {
    let scene = Scene::floor().with(zone(Role::Hazard, 150.0, 0.0, 150.1, 30.0)).with(zone(
        Role::Goal,
        450.0,
        0.0,
        450.1,
        30.0,
    ));
    let run = scene
        .with(zone(Role::Zone, 650.0, 0.0, 650.1, 30.0).with_id(7))
        .set("run.speed", 6000)
        .play((0.0, 0.0), "8 right");
    assert_eq!((run.ticks_of("hazard"), run.ticks_of("goal")), (vec![2], vec![5]));
    assert_eq!((run.ticks_of("entered_zone"), run.ticks_of("left_zone")), (vec![5, 7], vec![5, 7]));
    assert!(matches!(run.events.last(), Some((_, Event::LeftZone(zone))) if zone.id == 7));
}

#[test]
fn zones_are_swept_along_the_path_and_not_the_straight_line() {
    let hill = Scene::floor()
        .with(polygon([(20.0, 0.0), (120.0, 100.0), (220.0, 0.0)]))
        .set("run.speed", 30_000);
    let run = hill
        .with(zone(Role::Goal, 118.0, 110.0, 122.0, 114.0))
        .with(zone(Role::Hazard, 110.0, 0.0, 130.0, 20.0))
        .play((0.0, 0.0), "1 right");
    assert_eq!((run.count("goal"), run.count("hazard")), (1, 0));
}

#[test]
fn a_fast_saw_hits_a_character_that_stands_still() {
    let saw = going(zone(Role::Hazard, -300.0, 5.0, -299.0, 9.0), (1000.0, 0.0), 0.1);
    assert_eq!(Scene::floor().with(saw).play((0.0, 0.0), "5").ticks_of("hazard"), [2]);
}

#[test]
fn a_zone_is_entered_and_left_once_and_a_teleport_counts() {
    let mut run =
        Scene::floor().with(zone(Role::Zone, 20.0, 0.0, 80.0, 50.0)).play((0.0, 0.0), "20 right");
    run.hero.teleport((-50.0, 0.0)).unwrap();
    run.play("3").hero.teleport((50.0, 0.0)).unwrap();
    run.play("30 right");
    assert_eq!(
        (run.ticks_of("entered_zone"), run.ticks_of("left_zone")),
        (vec![8, 24], vec![21, 41])
    );
}

#[test]
fn a_zone_that_appears_around_a_character_is_entered() {
    let mut run = Scene::floor().play((0.0, 0.0), "5");
    let door = run.world.add(zone(Role::Zone, -50.0, 0.0, 50.0, 50.0)).unwrap();
    run.play("5").world.set_enabled(door, false).unwrap();
    run.play("5").world.set_enabled(door, true).unwrap();
    assert_eq!(run.play("5").ticks_of("entered_zone"), [6, 16]);
}

#[test]
fn a_solid_that_hurts_is_a_hazard_on_contact() {
    let run =
        Scene::floor().with(block(30.0, 0.0, 40.0, 50.0).hurting()).play((0.0, 0.0), "30 right");
    assert_eq!(run.ticks_of("hazard"), [12]);
}

#[test]
fn a_spring_launches_to_the_same_height_however_fast_it_is_met() {
    let scene = Scene::new()
        .with(zone(Role::Spring(vec2(0.0, 600.0)), -20.0, -1.0, 20.0, 0.0))
        .set("air.max_fall_speed", 9000);
    for speed in [0.0, 700.0, 9000.0] {
        let mut run = scene.clone().moving_at(0.0, -speed).start(0.0, 100.0);
        run.until("", |hero| hero.velocity().y > 0.0).until("", |hero| hero.velocity().y <= 0.0);
        near(run.y(), 200.0, 0.2);
        assert_eq!(run.count("launched"), 1);
    }
}

#[test]
fn wind_carries_on_the_ground_and_an_updraught_lifts_a_parachute() {
    Scene::floor()
        .with(zone(Role::Wind(vec2(-30.0, 0.0)), -500.0, 0.0, 500.0, 99.0))
        .play((0.0, 0.0), "60 right")
        .rests_at(90.0, 0.0);
    let shaft = Scene::new()
        .with(zone(Role::Wind(vec2(0.0, 100.0)), -50.0, -500.0, 50.0, 500.0))
        .able(Abilities::GLIDE);
    near(shaft.play((0.0, 0.0), "60 glide").y(), 77.5, 1e-6);
}

#[test]
fn a_swimmer_sinks_slowly_floats_at_the_surface_and_jumps_out() {
    let pool = Scene::floor()
        .with(zone(Role::Water, -99.0, 0.0, 20.0, 100.0))
        .with(block(20.0, 0.0, 200.0, 110.0))
        .able(Abilities::SWIM);
    let mut run = pool.play((0.0, 60.0), "30");
    near(run.y(), 45.0, 1e-6);
    run.play("120 up").is_still_from(90);
    run.play("60 right jump");
    assert!(run.hero.is_grounded() && run.y() == 110.0 && run.count("left_water") == 1);
}

#[test]
fn leaving_the_level_is_reported_once_but_not_over_the_top() {
    let mut scene = Scene::new().with(block(0.0, 0.0, 50.0, 10.0)).set("jump.height", 200);
    scene.level.add_room(Rect::new((0.0, 0.0), (100.0, 60.0))).unwrap();
    let mut run = scene.play((20.0, 10.0), "100 jump");
    assert_eq!(run.count("fell"), 0);
    assert_eq!(run.play("25 right; 200").count("fell"), 1);
}

#[test]
fn the_respawner_returns_to_the_latest_checkpoint() {
    let mut world = World::from_ascii("@..C..^.\n########", 16.0).unwrap();
    let controller = Controller::new(&Tuning::plain(), 60).unwrap();
    let mut hero = controller.spawn(&world, world.spawn_point()).unwrap();
    let mut respawner = Respawner::new(world.spawn_point()).unwrap();
    let died = (0..100).any(|_| {
        let report = controller.tick(&mut world, &mut hero, Buttons::RIGHT);
        respawner.update(&controller, &world, &mut hero, &report)
    });
    assert!(died && hero.is_grounded());
    assert_eq!(
        (hero.position(), hero.position_at(0.0), hero.velocity()),
        (vec2(56.0, 16.0), vec2(56.0, 16.0), Vec2::ZERO)
    );
}

#[test]
fn a_layer_switch_acts_where_it_is_met_in_the_middle_of_a_tick() {
    let switch = zone(Role::LayerSwitch { to: 1, heading: None }, 100.0, 0.0, 101.0, 50.0);
    let scene = Scene::floor().with(block(50.0, 0.0, 60.0, 50.0).with_layers([1])).with(switch);
    let scene = scene
        .with(block(150.0, 0.0, 160.0, 50.0).with_layers([0]))
        .with(block(250.0, 0.0, 260.0, 50.0).with_layers([1]));
    scene.set("run.speed", 30_000).play((0.0, 0.0), "1 right").rests_at(244.0, 0.0);
}
