//! Saving an attempt as a replay, and watching one.

use std::path::{Path, PathBuf};

use eframe::egui::Key;
use eframe::egui::accesskit::Role;
use surefoot::recording::{Difference, Edit, Order, Recorder, Replay};
use surefoot::{Buttons, Controller, Tuning, Vec2, vec2};
use surefoot_files::level::Level;
use surefoot_files::recording::RecordingFile;
use surefoot_files::{Disk, Point};
use surefoot_playground::Options;

use crate::seat::{Folder, Hands, Window, open, yard};

const COURSE: &str = r#"<object id="3" type="checkpoint" x="132" y="128" width="16" height="32"/>
    <object id="4" type="collectible" x="160" y="140" width="8" height="8"/>
    <object id="5" type="hazard" x="200" y="150" width="16" height="10"/>"#;

pub fn save(window: &mut Window, path: &Path) {
    window.click("Save replay…");
    window.pick(path);
}

/// What `surefoot replay` does. Gives the ticks, and where the character ends.
pub fn judge(path: &Path) -> Result<(u64, Vec2), Difference> {
    let file = RecordingFile::load(&Disk, path).unwrap();
    let level = file.load_level(&Disk, file.find_level(&Disk, path).unwrap()).unwrap();
    let mut replay = Replay::new(&file.recording, level.world().unwrap()).unwrap();
    replay.finish()?;
    Ok((file.recording.ticks(), replay.stage().characters()[0].position()))
}

pub fn now(window: &Window) -> (u64, Vec2) {
    (window.state().world().tick(), window.state().character().position())
}

pub fn watch(path: &Path) -> Window {
    let mut options = Options::default();
    options.replay = Some(path.to_owned());
    open(options)
}

pub fn go_to(window: &mut Window, tick: u64) {
    window.fill(Role::SpinButton, "tick", &tick.to_string());
    assert_eq!(window.state().world().tick(), tick);
}

/// A recording of `play` in the yard, as a game or the command line makes it.
fn record(folder: &Folder, objects: &str, play: impl FnOnce(&mut Recorder)) -> PathBuf {
    let level = Level::load(&Disk, folder.write("yard.tmx", yard(objects)), &Default::default());
    let mut tuning = Tuning::plain();
    tuning.run.speed = 60.0;
    let controller = Controller::new(&tuning, 60).unwrap();
    let mut recorder = Recorder::new(level.unwrap().world().unwrap(), controller).unwrap();
    recorder.spawn(None).unwrap();
    play(&mut recorder);
    let path = folder.path("take.replay");
    RecordingFile::new(recorder.recording().clone(), "yard.tmx").save(&path).unwrap();
    path
}

fn hold(recorder: &mut Recorder, buttons: Buttons, ticks: usize) {
    for _ in 0..ticks {
        recorder.tick(&[buttons.into()]).unwrap();
    }
}

#[test]
fn an_attempt_with_a_respawn_and_a_second_try_replays_as_it_was_played() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let mut options = folder.level(&yard(COURSE));
    options.spawn = Some(Point::new(90.0, 150.0));
    options.velocity = Some(Point::new(0.0, -200.0));
    let mut window = open(options);
    window.run_steps(40);
    window.hold(Key::ArrowRight, 60);
    let (tick, feet) = now(&window);
    assert!(feet.x < 160.0, "it has respawned");
    window.hold(Key::ArrowLeft, 40);
    window.tap(Key::P);
    go_to(&mut window, tick);
    window.click("Play");
    window.hold(Key::Space, 10);
    window.hold(Key::ArrowLeft, 7);
    window.tap(Key::P);

    let path = elsewhere.path("take.replay");
    save(&mut window, &path);
    assert_eq!(judge(&path), Ok(now(&window)));
    let mut watched = watch(&path);
    watched.run_steps(200);
    assert_eq!(now(&watched), now(&window));
    assert!(watched.shows("the same for all") && watched.shows("1 of 1"));
}

#[test]
fn a_built_in_level_is_saved_beside_its_replay_and_replaces_nothing() {
    let folder = Folder::new();
    let own = folder.write("tour.tmx", yard(""));
    let mut window = open(Options::default());
    window.hold(Key::ArrowRight, 30);
    window.tap(Key::P);
    save(&mut window, &folder.path("take.replay"));
    assert_eq!(judge(&folder.path("take.replay")), Ok(now(&window)));
    assert!(window.shows("tour-2.tmx"));
    assert_eq!(std::fs::read_to_string(own).unwrap(), yard(""));
}

#[test]
fn a_change_of_tuning_stops_the_saving_only_if_it_would_change_what_was_played() {
    let folder = Folder::new();
    let (mut window, path) = (open(folder.level(&yard(""))), folder.path("take.replay"));
    window.click("Tuning");
    window.fill(Role::TextInput, "Find", "jump.height");
    window.hold(Key::ArrowRight, 20);
    window.fill(Role::SpinButton, "height", "80");
    assert_eq!(window.jump_height(), 80.0);
    window.fill(Role::SpinButton, "height", "30");
    window.tap(Key::P);
    window.click("Save replay…");
    assert!(window.shows("would part from what was played at tick"));

    window.click("Undo");
    save(&mut window, &path);
    assert_eq!(judge(&path), Ok(now(&window)));
}

#[test]
fn after_the_level_is_read_again_an_attempt_must_start_anew() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard("")));
    window.hold(Key::ArrowRight, 20);
    folder.write("yard.tmx", yard(COURSE));
    window.come_back();
    window.tap(Key::P);
    window.click("Save replay…");
    assert!(window.shows("restart, and play it again"));
}

#[test]
fn a_game_s_recording_is_shown_with_its_commands_and_can_be_scrubbed_either_way() {
    let folder = Folder::new();
    let (door, mut path_taken) =
        (r#"<object id="3" type="solid" x="150" y="0" width="16" height="160"/>"#, Vec::new());
    let path = record(&folder, door, |recorder| {
        let door = recorder.stage().world().objects().find(|it| it.1.id == 3).unwrap().0;
        for tick in 0..2000 {
            if tick == 70 {
                recorder.edit(Edit::SetEnabled(door, false)).unwrap();
            } else if tick % 500 == 499 {
                recorder.order(0, Order::Teleport(vec2(40.0, -100.0))).unwrap();
            }
            hold(recorder, Buttons::RIGHT, 1);
            path_taken.push(recorder.stage().characters()[0].position());
        }
    });
    let mut window = open(Options::default());
    window.click("Time");
    window.click("Open replay…");
    window.pick(&path);
    assert!(window.shows("take.replay: the same for all 2000 ticks"));
    assert_eq!(window.state().controller().tuning().run.speed, 60.0);
    for tick in [1900, 60, 2000, 500, 1300, 100] {
        go_to(&mut window, tick);
        assert_eq!(now(&window).1, path_taken[tick as usize - 1], "at tick {tick}");
    }
}

#[test]
fn a_replay_names_the_first_difference_whenever_the_level_or_the_tuning_changes() {
    let folder = Folder::new();
    let path = record(&folder, "", |recorder| hold(recorder, Buttons::RIGHT, 100));
    let mut window = watch(&path);
    folder.write(
        "yard.tmx",
        yard(r#"<object id="3" type="solid" x="150" y="0" width="16" height="160"/>"#),
    );
    window.come_back();
    let difference = judge(&path).unwrap_err();
    assert!(window.shows(&difference.to_string()));
    window.click("Go there");
    assert_eq!(now(&window).0, difference.tick);

    window.click("Tuning");
    window.fill(Role::TextInput, "Find", "run.speed top input gives");
    window.fill(Role::SpinButton, "speed", "120");
    assert!(window.shows("tick 1 differs: x is 102, but was 101"));
}

#[test]
fn a_replay_stops_at_its_end_starts_again_and_can_be_taken_over() {
    let folder = Folder::new();
    let path = record(&folder, COURSE, |recorder| hold(recorder, Buttons::RIGHT, 80));
    let mut window = watch(&path);
    window.run_steps(120);
    assert_eq!((now(&window).0, window.x()), (80, 180.0));
    assert!(window.shows("1 of 1"));
    window.tap(Key::R);
    window.run_steps(20);
    window.hold(Key::ArrowLeft, 60);
    assert!(window.x() < 70.0 && !window.shows("take.replay"));
    window.tap(Key::P);
    save(&mut window, &folder.path("mine.replay"));
    assert_eq!(judge(&folder.path("mine.replay")), Ok(now(&window)));
}

#[test]
fn a_damaged_replay_or_one_without_its_level_is_an_error_and_play_goes_on() {
    let folder = Folder::new();
    let path = record(&folder, "", |recorder| hold(recorder, Buttons::RIGHT, 10));
    let bytes = std::fs::read(&path).unwrap();
    let damaged = folder.write("cut.replay", &bytes[..bytes.len() - 9]);
    std::fs::remove_file(folder.path("yard.tmx")).unwrap();
    let mut window = open(Options::default());
    for (file, complaint) in [(path, "is missing"), (damaged, "damaged")] {
        window.click("Open…");
        window.pick(file);
        assert!(window.shows(complaint) && window.shows("The grand tour"), "{complaint}");
    }
}

#[test]
fn a_replay_is_not_saved_over_a_tileset() {
    let (folder, tileset) =
        (Folder::new(), r#"<tileset name="rock" tilewidth="16" tileheight="16"/>"#);
    let mut window = open(folder.level(&yard("")));
    window.hold(Key::ArrowRight, 10);
    window.click("Time");
    window.click("Save replay…");
    window.pick(folder.write("rock.tsx", tileset));
    window.click("Replace it");
    assert!(window.shows("would overwrite what is not a recording"));
    assert_eq!(std::fs::read_to_string(folder.path("rock.tsx")).unwrap(), tileset);
}
