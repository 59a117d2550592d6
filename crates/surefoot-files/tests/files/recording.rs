//! Recordings as files.

use surefoot::recording::Recorder;
use surefoot::{Controller, Script, Tuning, World};
use surefoot_files::level::{Mapping, Options, Role};
use surefoot_files::recording::RecordingFile;
use surefoot_files::{Memory, Point};

fn world() -> World {
    World::from_ascii("#@.......#\n##########", 16.0).unwrap()
}

fn recorded(script: &str) -> RecordingFile {
    let mut recorder =
        Recorder::new(world(), Controller::new(&Tuning::plain(), 60).unwrap()).unwrap();
    recorder.spawn(None).unwrap();
    for input in script.parse::<Script>().unwrap().inputs() {
        recorder.tick(&[input]).unwrap();
    }
    RecordingFile::new(recorder.recording().clone(), "../levels/cave.tmx")
}

#[test]
fn the_file_holds_the_run_and_how_its_level_was_read() {
    let mut file = recorded("30 right; 9 jump aim=1,2");
    let mapping = Mapping::new().with("layer:a=b", Role::Hazard).ignoring("Sky");
    file.options =
        Options::default().with_level("Cellar").with_one_room().with_mapping(mapping.clone());
    file.goal = Some(Point::new(3.0, 4.5));
    let read = RecordingFile::from_bytes(&file.to_bytes().unwrap()).unwrap();
    assert_eq!((read.recording, read.level, read.goal), (file.recording, file.level, file.goal));
    let Options { level, one_room, mapping: read_mapping, .. } = read.options;
    assert_eq!((level.as_deref(), one_room, read_mapping), (Some("Cellar"), true, mapping));
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let whole = recorded("30 right").to_bytes().unwrap();
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 1 << (at % 8);
        assert!(
            RecordingFile::from_bytes(&changed).is_err()
                && RecordingFile::from_bytes(&whole[..at]).is_err()
        );
    }
}

#[test]
fn a_later_version_and_changed_line_endings_are_named() {
    let mut bytes = recorded("1").to_bytes().unwrap();
    bytes[21] = 7;
    assert!(RecordingFile::from_bytes(&bytes).unwrap_err().message().contains("version 7"));
    bytes.remove(18);
    assert!(RecordingFile::from_bytes(&bytes).unwrap_err().message().contains("line endings"));
}

#[test]
fn a_minute_takes_a_few_kilobytes() {
    let bytes =
        recorded(&"20 right jump; 31 right; 17 left jump; 52 left;".repeat(30)).to_bytes().unwrap();
    assert!(bytes.len() < 5000, "{}", bytes.len());
}

#[test]
fn the_level_is_found_from_the_recordings_folder_or_beside_it() {
    let found = |level: &str| {
        recorded("1").find_level(&Memory::new().with(level, ""), "game/takes/a.replay")
    };
    assert!(found("game/levels/cave.tmx").is_ok() && found("game/takes/cave.tmx").is_ok());
    assert!(found("cave.tmx").unwrap_err().to_string().contains("game/levels/cave.tmx"));
}
