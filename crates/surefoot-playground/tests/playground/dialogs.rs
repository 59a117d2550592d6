//! Open… and Save as…, through the field for a path.

use std::fs;

use eframe::egui::{Key, Modifiers};
use surefoot_playground::Options;

use crate::seat::{Folder, Hands, open, yard};
use crate::tuning::{panel, set_height};

#[test]
fn a_file_is_opened_by_its_path() {
    let (folder, mut window) = (Folder::new(), open(Options::default()));
    window.click("Levels");
    window.click("Open your own…");
    window.pick(folder.path("yard.tmx"));
    assert!(window.shows("There is no file"));
    window.pick(folder.write("yard.tmx", yard("")));
    assert_eq!(window.x(), 100.0);
}

#[test]
fn a_typed_path_starts_from_the_folder_of_the_level() {
    let folder = Folder::new();
    fs::create_dir(folder.path("feel")).unwrap();
    folder.write("feel/low.toml", "preset = 'plain'\njump.height = 30");
    let mut window = open(folder.level(&yard("")));
    window.click("Open…");
    window.pick("feel/low.toml");
    assert_eq!(window.jump_height(), 30.0);
}

#[test]
fn the_character_waits_while_the_dialog_is_open() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard("")));
    window.key_press_modifiers(Modifiers::COMMAND, Key::O);
    window.run_steps(4);
    window.hold(Key::ArrowRight, 10);
    assert_eq!(window.x(), 100.0);
    window.click("Cancel");
    window.hold(Key::ArrowRight, 30);
    assert_eq!(window.x().round(), 160.0);
}

#[test]
fn the_first_save_asks_where_and_the_next_does_not() {
    let folder = Folder::new();
    let mut window = panel(folder.level(&yard("")));
    set_height(&mut window, "72");
    window.click("Save");
    window.pick("hero");
    set_height(&mut window, "81");
    window.click("Save");
    assert!(fs::read_to_string(folder.path("hero.toml")).unwrap().contains("81"));
}

#[test]
fn a_copy_gets_the_comments_and_the_original_is_left_alone() {
    let folder = Folder::new();
    let (mut options, text) = (folder.level(&yard("")), "# Ours\n[game]\nlives = 3\n");
    options.tuning.file = Some(folder.write("hero.toml", text));
    let mut window = panel(options);
    set_height(&mut window, "72");
    window.click("Save as…");
    window.pick("copy.toml");
    let copy = fs::read_to_string(folder.path("copy.toml")).unwrap();
    assert!(["# Ours", "lives = 3", "72"].iter().all(|it| copy.contains(it)), "{copy}");
    assert_eq!(fs::read_to_string(folder.path("hero.toml")).unwrap(), text);
}

#[test]
fn saving_over_another_file_asks_first() {
    let folder = Folder::new();
    let other = folder.write("other.toml", "jump.height = 10\n");
    let mut window = panel(folder.level(&yard("")));
    set_height(&mut window, "72");
    window.click("Save as…");
    window.pick(&other);
    window.tap(Key::Enter);
    assert_eq!(fs::read_to_string(&other).unwrap(), "jump.height = 10\n");
    window.click("Replace it");
    assert!(fs::read_to_string(&other).unwrap().contains("72"));
}

#[test]
fn another_level_waits_until_the_changes_are_saved() {
    let folder = Folder::new();
    let mut window = panel(folder.level(&yard("")));
    set_height(&mut window, "72");
    window.click("Tuning");
    window.click("Levels");
    window.click("Loop course");
    window.click("Save the tuning");
    window.click("Cancel");
    assert!(window.shows("unsaved changes") && window.x() == 100.0);
    window.click("Save the tuning");
    window.pick("hero.toml");
    assert!(fs::read_to_string(folder.path("hero.toml")).unwrap().contains("72"));
    assert_eq!(*window.state().controller().tuning(), surefoot::Tuning::speedster());
}
