//! Levels that play as one world.

use surefoot::{Abilities, Buttons, Character, Controller, Event, Tuning, World};
use surefoot_files::level::{Level, Mapping, Options, Role, Value};
use surefoot_files::{Disk, Memory, Point};

use crate::maps::{block, floor, map, objects, sample_path};

/// An LDtk level of 4 × 2 cells with a floor, and a gem.
fn room(name: &str, x: i32, y: i32, depth: i32) -> String {
    format!(
        r#"{{"identifier": "{name}", "iid": "{name}", "worldX": {x}, "worldY": {y}, "worldDepth": {depth},
        "pxWid": 64, "pxHei": 32, "layerInstances": [
         {{"__identifier": "Things", "__type": "Entities", "__cWid": 4, "__cHei": 2, "__gridSize": 16, "entityInstances": [
          {{"__identifier": "Collectible", "iid": "gem-{name}", "px": [40, 0], "__pivot": [0, 0], "width": 8, "height": 8}}]}},
         {{"__identifier": "Solid", "__type": "IntGrid", "__cWid": 4, "__cHei": 2, "__gridSize": 16,
          "intGridCsv": [0,0,0,0,1,1,1,1]}}]}}"#
    )
}

fn project(layout: &str, rooms: &[String], options: &Options) -> Level {
    let text =
        format!(r#"{{"defs": {{}}, "worldLayout": "{layout}", "levels": [{}]}}"#, rooms.join(","));
    Level::load(&Memory::new().with("p.ldtk", text), "p.ldtk", options).unwrap()
}

fn starting_in(name: &str) -> Options {
    Options::default().with_level(name)
}

fn places(level: &Level) -> Vec<(&str, f64, f64)> {
    level.all_rooms().map(|(room, at)| (room.name.as_str(), at.x, at.y)).collect()
}

/// Holds right from near the left of the level's floor. Gives each tick's character, and all events.
fn walk(world: &mut World, ticks: usize) -> (Vec<Character>, Vec<Event>) {
    let controller = Controller::new(&Tuning::plain(), 60).unwrap();
    let (mut hero, mut events) = (controller.spawn(world, (8.0, -16.0)).unwrap(), Vec::new());
    let tick = |_| {
        events.extend_from_slice(controller.tick(world, &mut hero, Buttons::RIGHT).events());
        hero
    };
    ((0..ticks).map(tick).collect(), events)
}

fn entered(events: &[Event]) -> Vec<u64> {
    let id =
        |event: &Event| if let Event::EnteredZone(zone) = event { Some(zone.id) } else { None };
    events.iter().filter_map(id).collect()
}

#[test]
fn a_runner_crosses_into_the_next_level_without_losing_a_step() {
    let level = project(
        "Free",
        &[room("Hall", 564, 70, 0), room("Gate", 500, 70, 0)],
        &starting_in("Gate"),
    );
    assert_eq!(places(&level), [("Gate", 0.0, 0.0), ("Hall", 64.0, 0.0)]);
    let mut world = level.world().unwrap();
    let (path, events) = walk(&mut world, 55);
    for (tick, hero) in (1..).zip(&path) {
        assert!(
            (hero.position().x - (8.0 + 2.0 * f64::from(tick))).abs() < 1e-9,
            "{tick}: {hero:?}"
        );
        assert!(hero.is_grounded() && hero.position().y == -16.0);
    }
    assert!(!events.contains(&Event::Fell));
    assert_eq!(world.room_at(path[54].position()), Some(1));
    let gems: Vec<_> =
        entered(&events).iter().map(|&id| level.object(id).unwrap().iid.clone().unwrap()).collect();
    assert_eq!(gems, ["gem-Gate", "gem-Hall"]);
}

#[test]
fn alone_or_in_a_linear_layout_the_same_edge_is_a_fall() {
    let rooms = [room("Gate", 0, 0, 0), room("Hall", 64, 0, 0)];
    let alone = project("Free", &rooms, &starting_in("Gate").with_one_room());
    for level in [alone, project("LinearHorizontal", &rooms, &starting_in("Gate"))] {
        assert!(walk(&mut level.world().unwrap(), 55).1.contains(&Event::Fell));
    }
}

#[test]
fn other_depths_stacked_levels_and_broken_ones_are_left_out() {
    let rooms = [
        room("Gate", 0, 0, 0),
        room("Attic", 64, 0, 1),
        room("Copy", 8, 0, 0),
        room("Lost", -64, 0, 0)
            .replace("\"layerInstances\"", "\"externalRelPath\": \"lost.ldtkl\", \"x\""),
        room("Cellar", 0, 32, 0),
    ];
    let level = project("GridVania", &rooms, &starting_in("Gate"));
    assert_eq!(places(&level), [("Gate", 0.0, 0.0), ("Cellar", 0.0, 32.0)]);
    let [lost, copy] = &level.warnings[..] else { panic!("{:?}", level.warnings) };
    assert!(copy.contains("\"Copy\" is left out") && lost.contains("lost.ldtkl"), "{copy} {lost}");
    assert_eq!(level.unread_rooms.iter().map(|it| &it.0).collect::<Vec<_>>(), ["Lost"]);
}

#[test]
fn a_jump_over_the_top_is_no_fall_though_a_room_lies_far_above() {
    let level =
        project("Free", &[room("Gate", 0, 0, 0), room("Sky", 0, -400, 0)], &starting_in("Gate"));
    let (mut world, controller) =
        (level.world().unwrap(), Controller::new(&Tuning::plain(), 60).unwrap());
    let mut hero = controller.spawn(&world, (8.0, -16.0)).unwrap();
    for _ in 0..60 {
        assert!(
            !controller.tick(&mut world, &mut hero, Buttons::JUMP).events().contains(&Event::Fell)
        );
    }
}

fn tiled_world(world: &str, east: &str, options: &Options) -> surefoot_files::Result<Level> {
    let with = |things: &str| map("", &(floor("solid", "1,1,1,1") + &objects("Things", things)));
    let gem = block("collectible", "").replace("y=\"16\"", "y=\"0\"");
    let files = Memory::new()
        .with("w/all.world", world)
        .with("w/r-0-0.tmx", with(&gem))
        .with("w/r-1-0.tmx", with(&east.replace("y=\"16\"", "y=\"0\"")))
        .with(
            "w/far/r-2-0.tmx",
            with(r#"<object id="1" type="spawn" x="8" y="16"><point/></object>"#),
        );
    Level::load(&files, "w/all.world", options)
}

const PATTERN: &str = r#"{"type": "world", "maps": [{"fileName": "far\\r-2-0.tmx", "x": 138, "y": 5}],
    "patterns": [{"regexp": "r-(\\d+)-(\\d+)\\.tmx", "multiplierX": 64, "multiplierY": 32, "offsetX": 10, "offsetY": 5}]}"#;

#[test]
fn a_tiled_world_places_listed_and_matched_maps_around_the_start() {
    let by_spawn = tiled_world(PATTERN, "", &Options::default()).unwrap();
    assert_eq!(
        places(&by_spawn),
        [("r-2-0", 0.0, 0.0), ("r-0-0", -128.0, 0.0), ("r-1-0", -64.0, 0.0)]
    );
    assert_eq!(by_spawn.spawn, Some(Point::new(8.0, 16.0)));
    let by_name = tiled_world(PATTERN, "", &starting_in("r-0-0")).unwrap();
    let (path, events) = walk(&mut by_name.world().unwrap(), 85);
    assert!((path[84].position().x - 178.0).abs() < 1e-9 && !events.contains(&Event::Fell));
    assert!(
        tiled_world(PATTERN, "", &Options::default().with_one_room())
            .unwrap()
            .other_rooms
            .is_empty()
    );
}

#[test]
fn a_pickup_in_the_next_map_unlocks_a_move_and_keeps_its_id_wherever_play_starts() {
    let boots = block("collectible", "grants=dash");
    let level = tiled_world(PATTERN, &boots, &starting_in("r-0-0")).unwrap();
    let (path, events) = walk(&mut level.world().unwrap(), 55);
    assert!(
        Controller::new(&Tuning::plain(), 60)
            .unwrap()
            .abilities(&path[54])
            .contains(Abilities::DASH)
    );
    let [gem, pickup] = entered(&events)[..] else { panic!("{events:?}") };
    assert!(gem != pickup && gem as u32 == 1 && pickup as u32 == 1);

    let edited = tiled_world(
        PATTERN,
        &boots.replace("x=\"16\"", "x=\"0\""),
        &starting_in("r-1-0").with_one_room(),
    );
    assert_eq!(edited.unwrap().object(pickup).unwrap().behaviour.grants, ["dash"]);
}

#[test]
fn a_map_that_the_simulation_refuses_stops_play_only_if_it_is_the_start() {
    let broken = block("collectible", "grants=flight");
    let level = tiled_world(PATTERN, &broken, &starting_in("r-0-0")).unwrap();
    assert!(level.world().is_ok() && level.warnings.iter().any(|it| it.contains("\"flight\"")));
    let asked_for =
        tiled_world(PATTERN, &broken, &starting_in("r-1-0")).and_then(|level| level.world());
    assert!(asked_for.unwrap_err().to_string().contains("\"flight\""));
}

#[test]
fn a_mapping_need_not_fit_every_map() {
    let options = starting_in("r-0-0").with_mapping(Mapping::new().with("Saw", Role::Hazard));
    let level = tiled_world(PATTERN, &block("Saw", ""), &options).unwrap();
    assert!(walk(&mut level.world().unwrap(), 55).1.iter().any(|event| event.name() == "hazard"));
}

#[test]
fn a_goal_of_the_callers_replaces_those_of_every_room() {
    let mut level = tiled_world(PATTERN, &block("goal", ""), &starting_in("r-0-0")).unwrap();
    level.set_goal(Point::new(170.0, 8.0)).unwrap();
    let reached =
        |ticks| walk(&mut level.world().unwrap(), ticks).1.iter().any(|it| it.name() == "goal");
    assert!(!reached(60) && reached(85));
}

#[test]
fn bad_worlds_name_the_cause() {
    let says = |world: &str, options| tiled_world(world, "", &options).unwrap_err().to_string();
    let any = Options::default;
    assert!(says(PATTERN, starting_in("r-0-1")).contains("its maps are"));
    assert!(says(&PATTERN.replace(r"-(\\d+)\\.", "-0."), any()).contains("two numbers"));
    assert!(says(&PATTERN.replace("r-(", "r-(("), any()).starts_with("w/all.world:2:"));
    assert!(says(r#"{"maps": [{"fileName": "all.world"}]}"#, any()).contains("only Tiled maps"));
    assert!(
        says(r#"{"maps": [{"fileName": "gone.tmx"}]}"#, any())
            .contains("gone.tmx: there is no such file")
    );
    let on_disk = Level::load(&Disk, sample_path("yard.world"), &any()).unwrap_err();
    assert!(on_disk.to_string().contains("yard.json"));
}

#[test]
fn boosters_spikes_and_brittle_blocks_come_from_a_level() {
    let upright = |class, pairs| block(class, pairs).replace("y=\"16\"", "y=\"8\"");
    let meets = |thing: String| {
        let level = tiled_world(PATTERN, &thing, &starting_in("r-0-0")).unwrap();
        let (_, events) = walk(&mut level.world().unwrap(), 55);
        events.iter().map(Event::name).collect::<Vec<_>>()
    };
    assert!(meets(upright("booster", "speed=400")).contains(&"launched"));
    assert!(meets(upright("hazard", "spikes=left")).contains(&"hazard"));
    assert!(!meets(upright("hazard", "spikes=right")).contains(&"hazard"));
    assert!(meets(upright("solid", "breaks_at=100")).contains(&"broke"));
    assert!(meets(upright("solid", "breaks_at=200")).contains(&"wall_hit"));
}

const TWO_MAPS: &str =
    r#"{"type": "world", "maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 64}]}"#;

fn two_maps(a: &str, b: &str) -> Level {
    let room = |things| map("", &(floor("solid", "1,1,1,1") + &objects("o", things)));
    let files = Memory::new().with("w", TWO_MAPS).with("a.tmx", room(a)).with("b.tmx", room(b));
    Level::load(&files, "w", &Options::default()).unwrap()
}

#[test]
fn a_reference_in_a_world_leads_to_the_object_in_its_own_room() {
    let pair = |name| {
        let link = r#"<properties><property name="opens" type="object" value="2"/></properties>"#;
        format!(r#"<object id="1" type="Lever">{link}</object><object id="2" name="{name}"/>"#)
    };
    let level = two_maps(&pair("a"), &pair("b"));
    for (room, _) in level.all_rooms() {
        let Some(&Value::Object(id)) = room.objects[0].properties.get("opens") else { panic!() };
        assert_eq!(level.object(id).unwrap().name, room.name);
    }
}

#[test]
fn a_lone_door_is_no_goal_where_another_room_has_a_goal_or_several_doors() {
    let door = r#"<object type="Door" width="8" height="8"/>"#;
    let role_beside = |other: &str| two_maps(door, other).objects[0].role;
    assert_eq!(role_beside(door), Some(Role::Goal));
    assert_eq!([role_beside(&block("Exit", "")), role_beside(&door.repeat(2))], [None; 2]);
}

#[test]
#[cfg(unix)]
fn a_pipe_that_a_world_lists_is_not_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    std::fs::write(path("w"), TWO_MAPS).unwrap();
    std::fs::write(path("a.tmx"), map("", &floor("solid", "1,1,1,1"))).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(path("b.tmx")).status().unwrap().success());
    let error = Level::load(&Disk, path("w"), &starting_in("b")).unwrap_err();
    assert!(error.to_string().contains("pipe"), "{error}");
    assert!(Level::open(path("w")).unwrap().warnings.iter().any(|it| it.contains("pipe")));
}

#[test]
fn a_name_that_only_another_room_has_is_no_slip() {
    let rooms = [room("A", 0, 0, 0), room("B", 64, 0, 0).replace("Collectible", "Pipe")];
    let mapping = Mapping::new().with("Pipe", Role::Zone).with("Pope", Role::Zone);
    let level = project("Free", &rooms, &starting_in("A").with_mapping(mapping));
    assert!(matches!(&level.warnings[..], [only] if only.contains("Pope")), "{:?}", level.warnings);
}

#[test]
fn all_of_a_project_is_read_in_as_few_worlds_as_hold_every_room() {
    let rooms = [room("Gate", 0, 0, 0), room("Hall", 64, 0, 0), room("Cellar", 0, 0, -1)].join(",");
    let worlds = |layout: &str| {
        let text = format!(r#"{{"defs": {{}}, "worldLayout": "{layout}", "levels": [{rooms}]}}"#);
        let files = Memory::new().with("p.ldtk", text);
        let all = Level::load_all(&files, "p.ldtk", &Options::default()).unwrap();
        all.iter().map(|it| it.all_rooms().count()).collect::<Vec<_>>()
    };
    assert_eq!(worlds("Free"), [2, 1]);
    assert_eq!(worlds("LinearHorizontal"), [1, 1, 1]);
}
