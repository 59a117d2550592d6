//! What version 1 of each format wrote must open for ever. Never change `version-1/`: if a test
//! here fails, give the format a new version, and go on reading this one.

use std::path::PathBuf;

use surefoot::animation::{Between, Faces, Play, Playing, RateFrom};
use surefoot::recording::Recording;
use surefoot::{
    Abilities, Buttons, Controller, Modifier, Motion, Respawner, Script, Snapshot, Tuning, World,
    vec2,
};
use surefoot_files::level::{Level, Mapping, Options, Role};
use surefoot_files::recording::RecordingFile;
use surefoot_files::rows::Rows;
use surefoot_files::tuning::Loaded;
use surefoot_files::{Disk, Memory, Point};

use crate::maps::{self, assert_refused, floor, map, objects};

/// A game's own saved file. It holds every versioned type, and every role, order and edit.
type Saved = (Snapshot<u32>, Recording, Playing, Respawner);

fn path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/files/version-1").join(name)
}

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

fn as_version_2(name: &str) -> Memory {
    let text = String::from_utf8(bytes(name)).unwrap();
    Memory::new().with(name, text.replace("version = 1", "version = 2\nnew = true"))
}

#[test]
fn a_tuning_file_opens() {
    let Loaded { tuning, preset, game, .. } = Loaded::open(path("tuning.toml"), None).unwrap();
    assert_eq!((preset, tuning.jump.height, tuning.sets.len()), ("hedgehog", 64.0, 2));
    assert!(tuning.abilities.contains(Abilities::GLIDE));
    assert_eq!(tuning.with_set("bog").unwrap().run.speed, 40.0);
    assert_eq!((tuning.sets[0].grounded, tuning.sets[1].in_water), (Some(true), Some(true)));
    assert_eq!(game.to_string().trim(), "rope_length = 80");
    let newer = Loaded::load(&as_version_2("tuning.toml"), "tuning.toml", None);
    assert_refused(newer, &["version is 2", "update Surefoot"]);
}

#[test]
fn animation_rows_open() {
    let rows = Rows::load(&Disk, path("rows.toml")).unwrap();
    let [idle, run] = rows.rows() else { panic!("not two") };
    assert_eq!(
        (&*idle.clip, idle.play, run.left.as_deref()),
        ("idle", Play::Loop, Some("run_left"))
    );
    assert_eq!((run.faces, run.play, run.rate_from), (Faces::Front, Play::Once, RateFrom::ShareX));
    assert_eq!((run.speed_x, &*run.flags[0]), (Between::new(1.0, 60.0), "!armed"));
    assert_refused(Rows::load(&as_version_2("rows.toml"), "rows.toml"), &["version 2", "update"]);
}

#[test]
fn a_mapping_file_opens() {
    let things = r#"<object id="1" type="Saw" width="9" height="9"/>
        <object id="2" name="Door" width="9" height="9"/>
        <object id="9" type="water" width="9" height="9"/>"#;
    let cave = map("", &(floor("Rocks", "1,1,0,0") + &objects("Things", things)));
    let load = |files: Memory| {
        Level::load(&files.with("cave.tmx", cave.clone()), "cave.tmx", &Options::default())
    };
    let level =
        load(Memory::new().with("cave.surefoot.toml", bytes("cave.surefoot.toml"))).unwrap();
    let roles: Vec<_> = level.objects.iter().map(|object| object.role).collect();
    assert_eq!(roles, [Some(Role::Hazard), Some(Role::Goal), None]);
    assert_eq!(maps::row(&level, 1), "##..");
    assert_refused(load(as_version_2("cave.surefoot.toml")), &["version is 2", "update Surefoot"]);
}

fn check_snapshot(snapshot: &Snapshot<u32>) {
    let mut world = World::from_ascii("#@..B...#\n#########", 16.0).unwrap();
    let [mut hero] = *snapshot.restore(&mut world).unwrap() else { panic!("not one") };
    assert_eq!((world.tick(), hero.position(), hero.data), (12, vec2(40.5, 30.0), 77));
    assert_eq!((hero.own_velocity(), hero.facing(), hero.layer()), (vec2(50.0, 90.0), -1, 1));
    assert_eq!(hero.modifier(Modifier::Gravity), 0.5);

    let lift = world.handles_of(100).next().unwrap();
    let path = Motion::path([(0.0, 9.0)], 2.0).looping().pausing(0.5).spinning(3.0);
    assert_eq!(world.object(lift).unwrap().motion, path);
    assert!(world.object(lift).unwrap().tag == "ice" && !world.is_enabled(lift));
    assert_eq!(world.tiles().next().unwrap().1.get([8, 1]), None);

    let controller = Controller::with_machine(&Tuning::plain(), 60, Default::default()).unwrap();
    assert!(controller.abilities(&hero).contains(Abilities::ROLL));
    controller.tick(&mut world, &mut hero, Buttons::RIGHT);
    assert!(hero.position().y > 30.0, "it plays on");
}

fn check_recording(recording: &Recording) {
    assert_eq!(
        (recording.tick_rate(), recording.ticks(), recording.character_count()),
        (60, 12, 1)
    );
    assert_eq!(recording.script(0).to_string(), "10 right; 2 jump action6 stick=0.5,0 aim=1,2");
    let tuning = recording.tuning();
    assert_eq!((tuning.jump.height, tuning.with_set("bog").unwrap().run.speed), (64.0, 40.0));
}

#[test]
fn a_snapshot_opens() {
    check_snapshot(&Snapshot::from_bytes(&bytes("game.snapshot")).unwrap());
}

#[test]
fn characters_that_were_saved_in_the_middle_of_a_move_go_on_with_it() {
    let art = format!(
        "{}{}#@........#####\n###############",
        "#\n".repeat(4),
        "#.........#####\n".repeat(3)
    );
    let mut world = World::from_ascii(&art, 16.0).unwrap();
    let snapshot: Snapshot = Snapshot::from_bytes(&bytes("mid-move.snapshot")).unwrap();
    let controller = Controller::new(&Tuning::agile(), 60).unwrap();
    // Where version 1 went from there. The first dash has yet to set off, and keeps a faster speed.
    let sequels = [
        ("dash", "12 right", vec2(112.5, 16.0)),
        ("dash", "12 right", vec2(80.0, 63.8)),
        ("wall_climb", "20 grab", vec2(22.0, 39.3)),
        ("wall_jump", "20 jump", vec2(55.5, 107.5)),
        ("ledge_climb", "20", vec2(166.0, 80.0)),
    ];
    let mut heroes = snapshot.restore(&mut world).unwrap().to_vec();
    assert_eq!((heroes.len(), heroes[1].memory().dashes_used), (5, 1));
    assert!((heroes[2].stamina_used() - 2.0 / 3.0).abs() < 1e-4);
    for (hero, (state, script, end)) in heroes.iter_mut().zip(sequels) {
        assert_eq!(controller.state_name(hero.state()), state);
        for input in script.parse::<Script>().unwrap().inputs() {
            controller.step(&world, hero, input);
        }
        assert!(hero.position().distance(end) < 0.5, "{state}: {:?}", hero.position());
    }
}

#[test]
fn a_recording_opens() {
    let file = RecordingFile::load(&Disk, path("run.replay")).unwrap();
    check_recording(&file.recording);
    let mapping = Mapping::new().with("class:Saw", Role::Hazard).ignoring("Mist");
    let options = Options::default().with_level("Gate").with_one_room().with_mapping(mapping);
    assert_eq!((&*file.level, file.options), ("../keep.ldtk", options));
    assert_eq!(file.goal, Some(Point::new(3.0, 4.5)));
}

#[test]
fn what_went_through_serde_opens() {
    let by_name: Saved = serde_json::from_slice(&bytes("saved.json")).unwrap();
    let by_place: Saved = postcard::from_bytes(&bytes("saved.postcard")).unwrap();
    assert!(by_name == by_place, "fields or variants have changed places");
    let (snapshot, recording, playing, respawner) = by_place;
    check_snapshot(&snapshot);
    check_recording(&recording);
    assert_eq!((playing.clip(), playing.rate()), (Some(1), 1.5));
    assert_eq!(respawner.point(), vec2(24.0, 16.0));
}
