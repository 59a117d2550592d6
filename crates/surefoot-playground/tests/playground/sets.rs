//! Editing movement sets.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key};

use crate::seat::{Folder, Hands, Window, open, yard};

fn panel(folder: &Folder, tuning: &str) -> Window {
    let mut options = folder.level(&yard(""));
    options.tuning.file = Some(folder.write("hero.toml", format!("preset = 'plain'\n{tuning}")));
    let mut window = open(options);
    window.click("Tuning");
    window.fill(Role::TextInput, "Find", "movement sets");
    window.run_steps(20);
    window
}

fn pixels_in_half_a_second(window: &mut Window) -> f64 {
    window.run_steps(3);
    let start = window.x();
    window.hold(Key::ArrowRight, 30);
    (window.x() - start).round()
}

#[test]
fn a_new_set_is_felt_at_once_and_saved() {
    let folder = Folder::new();
    let mut window = panel(&folder, "# Mine.\n");
    window.click("Add a set");
    window.fill(Role::TextInput, "name", "wading");
    window.click("Add a key");
    window.send([Event::Text("run.speed".into())]);
    window.run_steps(2);
    window.click("run.speed");
    window.fill(Role::SpinButton, "run.speed", "40");
    assert_eq!(pixels_in_half_a_second(&mut window), 60.0, "it has no conditions yet");
    window.click("grounded: yes");
    assert_eq!(pixels_in_half_a_second(&mut window), 20.0);
    assert!(window.shows("the set wading, in force"));

    window.click("Save");
    let saved = std::fs::read_to_string(folder.path("hero.toml")).unwrap();
    assert!(saved.contains("# Mine.") && saved.contains("[sets.wading]"), "{saved}");
    let reopened = panel(&Folder::new(), saved.trim_start_matches("preset = 'plain'"));
    assert_eq!(reopened.state().controller().tuning(), window.state().controller().tuning());
}

#[test]
fn order_decides_and_a_set_outlives_the_one_that_it_started_from() {
    let folder = Folder::new();
    let sets = "[sets.base]\nrun.speed = 20\n[sets.slow]\ncopy = 'base'\ngrounded = true\n\
        [sets.fast]\ngrounded = true\nrun.speed = 200\n";
    let mut window = panel(&folder, sets);
    assert_eq!(pixels_in_half_a_second(&mut window), 100.0);
    window.click("Move the set fast up");
    assert_eq!(pixels_in_half_a_second(&mut window), 10.0);
    window.click("the set base");
    window.fill(Role::TextInput, "name", "root");
    window.click("Remove the set root");
    assert_eq!(pixels_in_half_a_second(&mut window), 10.0);
    (0..3).for_each(|_| window.click("Undo"));
    assert_eq!(pixels_in_half_a_second(&mut window), 100.0);
}
