//! Editing a sprite's animation rows.

use eframe::egui::Key;
use eframe::egui::accesskit::Role;
use surefoot::animation::{Between, Play, Row};
use surefoot_files::Disk;
use surefoot_files::rows::Rows;

use crate::drawing::{sprite_cell, with_sprite};
use crate::seat::{Folder, Hands, Window, key, open, yard};

const ROWS: &str = "\
# When nothing else holds.
[[row]]
clip = 'idle'

# On the move.
[[row]]
clip = 'RUN'
speed_x.min = 1 # px/s
";
const IDLE: usize = 0;
const RUN: usize = 1;

fn panel(folder: &Folder, rows: Option<&str>) -> Window {
    let mut options = with_sprite(folder, folder.level(&yard("")));
    options.animations = rows.map(|rows| folder.write("rows.toml", rows));
    let mut window = open(options);
    window.set_size([1280.0, 1000.0].into());
    window.click("Animation");
    window
}

fn saved(folder: &Folder) -> String {
    std::fs::read_to_string(folder.path("rows.toml")).unwrap()
}

#[test]
fn the_row_in_force_is_lit_and_looking_changes_nothing() {
    let folder = Folder::new();
    let mut window = panel(&folder, Some(ROWS));
    assert!(window.shows("row 1, in force"));
    window.click("row 2");
    window.send([key(Key::ArrowRight, true)]);
    window.run_steps(2);
    assert!(window.shows("row 2, in force") && !window.shows("row 1, in force"));
    assert!(!window.shows("edited"));
}

#[test]
fn the_sprite_follows_an_edit_at_once_even_while_paused_and_it_can_be_undone() {
    let folder = Folder::new();
    let mut window = panel(&folder, Some(ROWS));
    window.tap(Key::P);
    window.click("row 2");
    window.click("speed x min");
    assert_eq!(sprite_cell(&window), RUN);
    window.click("Move row 2 up");
    assert_eq!(sprite_cell(&window), IDLE);
    window.click("Remove row 2");
    assert_eq!(sprite_cell(&window), RUN);
    for cell in [IDLE, RUN, IDLE] {
        window.click("Undo");
        assert_eq!(sprite_cell(&window), cell);
    }
    assert!(!window.shows("edited"));
}

#[test]
fn every_condition_can_be_set_and_saving_keeps_the_comments() {
    let folder = Folder::new();
    let mut window = panel(&folder, Some(ROWS));
    window.click("Add a row");
    window.run_steps(30);
    window.choose("clip", "run");
    assert_eq!(sprite_cell(&window), RUN);
    window.choose("facing left", "idle");
    window.choose("play", "once, to its end");
    window.fill(Role::SpinButton, "rate", "2");
    for label in [
        "Add to states",
        "crouch_idle",
        "Add to sets",
        "ground",
        "Add to held",
        "up",
        "grounded: yes",
        "pushing: no",
        "skidding: no",
        "speed x max",
        "share x min",
        "velocity y min",
        "input x max",
        "input y min",
    ] {
        window.press(label);
    }
    window.fill(Role::SpinButton, "velocity y", "-40");
    window.fill(Role::TextInput, "flags", "armed, !tired");
    window.fill(Role::TextInput, "notes", "Ready");
    window.click("Save rows");

    let expected = Row::new("run").in_states(["idle", "crouch_idle"]).with(|row| {
        (row.left, row.play, row.rate) = (Some("idle".into()), Play::Once, 2.0);
        (row.sets, row.held) = (vec!["ground".into()], vec!["up".into()]);
        (row.grounded, row.pushing, row.skidding) = (Some(true), Some(false), Some(false));
        (row.speed_x, row.share_x) = (Between::at_most(100.0), Between::at_least(0.0));
        (row.velocity_y, row.input_x) = (Between::at_least(-40.0), Between::at_most(1.0));
        (row.input_y, row.notes) = (Between::at_least(0.0), "Ready".into());
        row.flags = vec!["armed".into(), "!tired".into()];
    });
    assert!(saved(&folder).starts_with(ROWS), "{}", saved(&folder));
    assert_eq!(Rows::load(&Disk, folder.path("rows.toml")).unwrap().rows()[2], expected);
    assert!(!window.shows("edited"));
}

#[test]
fn a_game_s_flag_can_be_tried() {
    let folder = Folder::new();
    let mut window = panel(&folder, Some(&ROWS.replace("speed_x.min = 1", "flags = ['armed']")));
    assert_eq!(sprite_cell(&window), IDLE);
    window.click("armed");
    assert_eq!(sprite_cell(&window), RUN);
    window.tap(Key::R);
    assert_eq!(sprite_cell(&window), RUN);
}

#[test]
fn unsaved_rows_are_asked_about_and_rows_from_names_get_a_file() {
    let folder = Folder::new();
    let mut window = panel(&folder, None);
    window.click("Remove row 1");
    window.click("Animation");
    window.tap(Key::Escape);
    window.click("Loop course");
    assert!(!window.shows("unsaved changes"), "the sprite goes along, with its rows");
    window.click("Open…");
    window.pick(folder.write("other.toml", ROWS));
    window.click("Save the rows");
    window.pick(folder.path("rows.toml"));
    assert!(saved(&folder).contains("\"run\"") && !saved(&folder).contains("\"idle\""));
    window.run_steps(3);
    window.click("Animation");
    assert!(window.shows("other.toml is open"));
}

#[test]
fn edits_outlive_a_new_export_of_the_sprite_and_come_back_after_a_change_of_their_file() {
    let folder = Folder::new();
    let mut window = panel(&folder, Some(ROWS));
    window.click("Remove row 1");
    window.click("row 1");
    window.click("speed x min");
    let sheet = std::fs::read_to_string(folder.path("hero.json")).unwrap();
    folder.write("hero.json", sheet + "\n");
    window.come_back();
    assert!(window.shows("edited") && sprite_cell(&window) == RUN);

    folder.write("rows.toml", format!("{ROWS}# From elsewhere.\n").replace("= 1", "= 2"));
    window.come_back();
    window.click("Take the file's version");
    assert!(!window.shows("edited") && sprite_cell(&window) == IDLE);
    window.click("Undo");
    assert_eq!(sprite_cell(&window), RUN);
    window.click("Save rows");
    assert!(saved(&folder).contains("# From elsewhere."), "{}", saved(&folder));
}

#[test]
fn undoing_never_reaches_back_past_a_change_of_the_file() {
    let folder = Folder::new();
    let mut window = panel(&folder, Some(ROWS));
    window.click("Remove row 1");
    window.click("Save rows");
    let typed = saved(&folder) + "\n# Typed elsewhere.\n[[row]]\nclip = 'idle'\n";
    folder.write("rows.toml", &typed);
    window.come_back();
    window.click("Undo");
    window.click("Save rows");
    assert_eq!(saved(&folder), typed);
}

#[test]
fn rows_are_not_saved_over_a_picture() {
    let folder = Folder::new();
    let mut window = panel(&folder, None);
    let picture = std::fs::read(folder.path("sheet.png")).unwrap();
    window.click("Save rows");
    window.pick(folder.path("sheet.png"));
    window.click("Replace it");
    assert!(window.shows("would overwrite what is not a valid TOML file of animation rows"));
    assert_eq!(std::fs::read(folder.path("sheet.png")).unwrap(), picture);
}

#[test]
fn opening_a_sprite_asks_about_unsaved_rows() {
    let folder = Folder::new();
    let mut window = panel(&folder, Some(ROWS));
    window.click("Remove row 1");
    window.click("Open…");
    window.pick(folder.write("other.json", std::fs::read(folder.path("hero.json")).unwrap()));
    assert!(window.shows("rows have unsaved changes"));
}

#[test]
fn a_file_that_is_being_mended_elsewhere_is_not_saved_over_unasked() {
    let folder = Folder::new();
    let mut window = panel(&folder, Some(ROWS));
    window.click("Remove row 1");
    folder.write("rows.toml", "[[row]]\nclip = # half done");
    window.click("Save rows");
    assert_eq!(saved(&folder), "[[row]]\nclip = # half done");
}
