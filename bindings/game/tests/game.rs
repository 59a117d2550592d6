//! The facade, played as a binding would.

use std::sync::Arc;

use surefoot_game::files::{Disk, level, tuning};
use surefoot_game::*;

fn at(x: f64, y: f64) -> Point {
    Point::new(x, y)
}

fn game(art: &str) -> (Game, CharacterId) {
    let mut game = Game::new(Blueprint::from_ascii(art, 16.0).unwrap(), 60).unwrap();
    let hero = game.spawn(TuningId::DEFAULT, game.spawn_point()).unwrap();
    (game, hero)
}

fn part(kind: &str, [x, y, width, height]: [f64; 4], id: u64) -> Part {
    let shape = Shape::Rect(Rect::new(x, y, width, height));
    Part { prefab: Prefab::parse(kind, 16.0).unwrap(), shape, id }
}

fn play(game: &mut Game, hero: CharacterId, ticks: u32, buttons: Buttons) -> Vec<Event> {
    game.control(hero).unwrap().hold(buttons);
    let tick = |_| {
        game.tick();
        game.events().to_vec()
    };
    (0..ticks).flat_map(tick).collect()
}

fn count(events: &[Event], kind: EventKind) -> usize {
    events.iter().filter(|event| event.kind == kind).count()
}

fn feet(game: &Game, hero: CharacterId) -> Point {
    game.character(hero).unwrap().position()
}

#[test]
fn y_points_down() {
    let (mut game, hero) = game("....\n....\n....\n....\n@...\n####");
    assert_eq!(feet(&game, hero), at(8.0, 80.0));
    play(&mut game, hero, 5, Buttons::JUMP);
    assert!(feet(&game, hero).y < 80.0 && game.character(hero).unwrap().velocity().y < 0.0);
    let events = play(&mut game, hero, 60, Buttons::empty());
    let landing = events.iter().find(|it| it.kind == EventKind::Landed).unwrap();
    assert_eq!((landing.point.y, landing.direction), (80.0, at(0.0, -1.0)));
}

#[test]
fn a_coin_is_taken_once_and_a_hazard_leads_to_the_checkpoint() {
    let (mut game, hero) = game("@.*.C..^\n########");
    let events = play(&mut game, hero, 120, Buttons::RIGHT);
    assert_eq!(count(&events, EventKind::Collected), 1);
    assert!(count(&events, EventKind::Respawned) > 0);
    assert_eq!(game.character(hero).unwrap().respawn_point(), at(72.0, 16.0));
}

#[test]
fn all_the_coins_open_a_door() {
    let (mut game, hero) = game("@.........#\n###########");
    for (id, x) in [(1, 32.0), (2, 64.0)] {
        let coin = "collectible{sends = 'rich', sends_together = true}";
        game.add(&part(coin, [x, 4.0, 8.0, 8.0], id)).unwrap();
    }
    game.add(&part("solid{unless = 'rich'}", [112.0, -64.0, 16.0, 80.0], 3)).unwrap();
    let events = play(&mut game, hero, 120, Buttons::RIGHT);
    assert_eq!([EventKind::Collected, EventKind::SignalOn].map(|it| count(&events, it)), [2, 1]);
    assert!(!game.placement(3, 1.0).unwrap().is_present);
    assert_eq!(feet(&game, hero).x, 154.0);
}

#[test]
fn a_grid_of_numbers_makes_tiles_and_zones_and_can_be_dug() {
    let mut grid = Grid { cell: at(16.0, 16.0), ..Grid::default() };
    grid.kinds.insert(7, vec![part("solid", [0.0, 0.0, 16.0, 16.0], 0)]);
    grid.kinds.insert(8, vec![part("water", [0.0, 0.0, 16.0, 16.0], 0)]);
    grid.cells.extend((0..4).map(|column| ([column, 2], 7)));
    grid.cells.extend([[2, 0], [3, 0], [2, 1], [3, 1]].map(|cell| (cell, 8)));
    let mut blueprint = Blueprint::new(16.0);
    let number = blueprint.add_grid(&grid).unwrap();
    let mut game = Game::new(blueprint, 60).unwrap();
    let mut pools = 0;
    game.visit_outlines(Rect::new(0.0, 0.0, 64.0, 64.0), 1.0, |it| {
        pools += i32::from(it.role == "water")
    });
    assert_eq!(pools, 1);

    let hero = game.spawn(TuningId::DEFAULT, at(8.0, 32.0)).unwrap();
    assert!(game.character(hero).unwrap().is_grounded());
    assert_eq!(game.cell_at(number, at(8.0, 32.0)).unwrap(), [0, 2]);
    assert_eq!(game.tile(number, [0, 2]).unwrap(), Some(7));
    assert!(game.set_tile(number, [0, 2], Some(8)).is_err());
    game.set_tile(number, [0, 2], None).unwrap();
    assert_eq!(game.edited_tiles(), [(number, [0, 2])]);
    play(&mut game, hero, 30, Buttons::empty());
    assert!(feet(&game, hero).y > 48.0);
}

#[test]
fn a_driven_platform_turns_about_its_pivot_and_a_path_is_followed() {
    let (mut game, hero) = game("@.\n##");
    game.add(&part("solid{driven = true}", [100.0, 0.0, 40.0, 10.0], 1)).unwrap();
    game.add(&part("one_way{path = [[0, -60]], move_time = 1}", [200.0, 0.0, 40.0, 4.0], 2))
        .unwrap();
    game.place(1, at(0.0, 0.0), 90.0, at(100.0, 0.0)).unwrap();
    play(&mut game, hero, 30, Buttons::empty());
    assert_eq!(game.placement(1, 1.0).unwrap().bounds, Rect::new(90.0, 0.0, 10.0, 40.0));
    assert_eq!(game.placement(2, 1.0).unwrap().offset, at(0.0, -30.0));
}

#[test]
fn a_stored_snapshot_brings_back_characters_and_plays_on_the_same() {
    let art = "..........\n@..B...*..\n##########";
    let (mut server, hero) = game(art);
    let chaser = server.spawn(TuningId::DEFAULT, at(150.0, 32.0)).unwrap();
    server.control(chaser).unwrap().follow(hero, 8.0).unwrap();
    play(&mut server, hero, 20, Buttons::RIGHT);

    let (mut client, _) = game(art);
    client.control(hero).unwrap().set_camera(at(64.0, 32.0)).unwrap();
    client.restore(&Snapshot::from_bytes(&server.snapshot().to_bytes()).unwrap()).unwrap();
    assert_eq!(client.characters().collect::<Vec<_>>(), [hero, chaser]);
    for _ in 0..60 {
        assert_eq!(client.hash(), server.hash());
        play(&mut server, hero, 1, Buttons::RIGHT | Buttons::JUMP);
        play(&mut client, hero, 1, Buttons::RIGHT | Buttons::JUMP);
    }
    assert!(client.character(hero).unwrap().view(1.0).is_some());
    assert!(game("@\n#").0.restore(&server.snapshot()).is_err());
}

#[test]
fn a_save_loads_into_a_game_that_has_been_played() {
    let (mut game, hero) = game("@.*.....*.#\n###########");
    play(&mut game, hero, 30, Buttons::RIGHT);
    let (save, place) = (game.save(), feet(&game, hero));
    assert_eq!(count(&play(&mut game, hero, 90, Buttons::RIGHT), EventKind::Collected), 1);
    assert!(game.load_save(b"rubbish").is_err());
    assert_eq!(game.load_save(&save).unwrap(), [""; 0]);
    assert_eq!(feet(&game, hero), place);
    assert_eq!(count(&play(&mut game, hero, 90, Buttons::RIGHT), EventKind::Collected), 1);
}

#[test]
fn a_save_loads_each_character_with_its_own_tuning() {
    let (mut game, _) = game("....####\n....####\n@.......\n########");
    let mut small = Tuning::plain();
    small.body.stand = (8.0, 8.0).into();
    small.body.crouch = small.body.stand;
    small.sets.push(surefoot::tuning::MovementSet::new("fleeing").with("run.speed", 300.0));
    let small = game.add_tuning(&small, vec![]).unwrap();
    let rat = game.spawn(small, game.spawn_point()).unwrap();
    game.control(rat).unwrap().choose_movement_set(Some("fleeing")).unwrap();
    play(&mut game, rat, 15, Buttons::RIGHT);
    let (save, in_the_tunnel) = (game.save(), feet(&game, rat));
    assert!(in_the_tunnel.x > 70.0);

    assert_eq!(game.load_save(&save).unwrap(), [""; 0]);
    assert_eq!(feet(&game, rat), in_the_tunnel);
    assert_eq!(game.character(rat).unwrap().movement_set(), Some("fleeing"));
}

#[test]
fn a_tap_between_two_ticks_jumps() {
    let (mut game, hero) = game("@\n#");
    game.control(hero).unwrap().hold(Buttons::JUMP);
    assert_eq!(game.update(0.004), 0);
    game.control(hero).unwrap().hold(Buttons::empty());
    assert_eq!(game.update(0.02), 1);
    assert_eq!(count(game.events(), EventKind::Jumped), 1);
}

#[test]
fn new_layers_keep_the_state_of_play() {
    let (mut game, hero) = game("@.*.B.......\n############");
    game.add(&part("solid", [150.0, -32.0, 8.0, 48.0], 1)).unwrap();
    game.set_tile(0, [11, 1], None).unwrap();
    play(&mut game, hero, 40, Buttons::RIGHT);
    let (before, hash) = (game.snapshot(), game.hash());
    game.set_layers(|_| None).unwrap();
    assert_eq!(game.hash(), hash);
    game.set_layers(|id| (id == 1).then(|| Layers::of([4]))).unwrap();
    let ray = |game: &Game, layer| game.cast_ray(at(140.0, -8.0), at(170.0, -8.0), layer).is_some();
    assert_eq!([ray(&game, 0), ray(&game, 4)], [false, true]);
    assert_eq!(game.tile(0, [11, 1]).unwrap(), None);
    game.restore(&before).unwrap();
    assert_eq!(game.hash(), hash);
}

struct Jetpack;

impl OwnState for Jetpack {
    fn name(&self) -> String {
        "jetpack".into()
    }
    fn leads_from(&self) -> Vec<String> {
        vec!["any".into()]
    }
    fn needs(&self) -> Option<String> {
        None
    }
    fn should_enter(&self, step: &mut Step) -> bool {
        assert!(step.finish().is_err());
        step.is_pressed(Buttons::ACTION1)
    }
    fn enter(&self, step: &mut Step) {
        step.emit("lit").unwrap();
    }
    fn update(&self, step: &mut Step) {
        step.set_velocity(at(0.0, -60.0)).unwrap();
        if !step.is_held(Buttons::ACTION1) {
            step.finish().unwrap();
        }
    }
    fn exit(&self, _: &mut Step) {}
}

#[test]
fn an_own_state_flies_and_ends() {
    let (mut game, hero) = game("@\n#");
    let tuning = game.add_tuning(&Tuning::plain(), vec![Arc::new(Jetpack)]).unwrap();
    game.control(hero).unwrap().set_tuning(tuning).unwrap();
    let events = play(&mut game, hero, 30, Buttons::ACTION1);
    assert!(events.iter().any(|it| it.kind == EventKind::Custom && it.text() == "lit"));
    assert_eq!(feet(&game, hero).y, -14.0);
    play(&mut game, hero, 60, Buttons::empty());
    assert_eq!(game.character(hero).unwrap().state(), "idle");
    assert!(game.remove_tuning(tuning).is_err());
}

#[test]
fn the_checker_gives_a_route_that_plays_and_a_reason_for_a_no() {
    let (mut game, hero) = game("......###\n@..#.G#*#\n#########");
    let findings = game.check(hero, Questions::default()).unwrap().run();
    assert_eq!(findings.verdict, Verdict::Reachable);
    assert!(findings.targets[1].reason.contains("walled"), "{:?}", findings.targets);
    let route: surefoot::Script = findings.route.unwrap().parse().unwrap();
    for input in route.inputs() {
        game.control(hero).unwrap().hold(input);
        game.tick();
    }
    assert_eq!(count(game.events(), EventKind::Goal), 1);
}

#[test]
fn a_tiled_map_plays_and_draws() {
    let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/assets");
    let blueprint =
        Blueprint::load(&Disk, format!("{assets}/meadow.tmx"), &level::Options::default());
    let mut game = Game::new(blueprint.unwrap(), 60).unwrap();
    let plain = game.load_tuning(&Disk, &tuning::Options::default().with_preset("plain")).unwrap();
    let hero = game.spawn(plain, game.spawn_point()).unwrap();
    assert_eq!(count(&play(&mut game, hero, 60, Buttons::JUMP), EventKind::Landed), 1);
    let mut pictures = Vec::new();
    game.visit_art(game.bounds().unwrap(), 1.0, |picture| pictures.push(picture));
    assert!(!pictures.is_empty() && pictures.iter().all(|it| game.images()[it.image].exists()));
}

#[test]
fn the_arc_of_a_jump_has_the_tunings_height() {
    let tuning = Tuning::plain();
    let top = jump_arc(&tuning, 60).unwrap().iter().map(|feet| -feet.y).fold(0.0, f64::max);
    assert!((top - tuning.jump.height).abs() < 0.1, "{top}");
}

#[test]
fn bad_arguments_are_refused_and_change_nothing() {
    let (mut game, hero) = game("@\n#");
    let (hash, nowhere) = (game.hash(), at(f64::NAN, 0.0));
    let mut control = game.control(hero).unwrap();
    let refusals = [
        control.teleport(nowhere),
        control.go_to(nowhere),
        control.set_ability("dahs", true),
        control.set_tuning(TuningId(9)),
        control.set_sprite(Some(SpriteId(0))),
        control.follow(CharacterId(9), 1.0),
        game.despawn(&[hero, CharacterId(9)]),
        game.spawn_as(CharacterId(0), TuningId::DEFAULT, at(0.0, 0.0), 0),
        game.remove(5),
        game.set_tile(3, [0, 0], None),
        game.set_tile(0, [i32::MAX, i32::MIN], Some(1)),
        game.prefab("spring{sped = 1}").map(drop),
        game.prefab("zone{teleport_to = 'door'}").map(drop),
        game.prefab("spawn").map(drop),
    ];
    assert!(refusals.iter().all(Result::is_err), "{refusals:?}");
    assert_eq!(game.hash(), hash);
}
