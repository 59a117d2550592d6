//! Keys, gates and the like in the window: what is drawn, and going back and forth in time.

use eframe::egui::accesskit::Role;
use eframe::egui::epaint::CircleShape;
use eframe::egui::{Color32, Key, Shape};
use surefoot_playground::{Options, built_in_levels};

use crate::replays::{go_to, judge, now, save, watch};
use crate::seat::{Folder, Hands, Window, open, yard};

/// An object that stands on the yard's floor, with properties such as `sends=red toggles=true`.
pub fn thing(id: u32, class: &str, x: u32, properties: &str) -> String {
    let pairs = properties.split_whitespace().filter_map(|it| it.split_once('='));
    let properties: String = pairs
        .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#))
        .collect();
    format!(
        r#"<object id="{id}" type="{class}" x="{x}" y="128" width="12" height="32">
             <properties>{properties}</properties></object>"#
    )
}

fn key_and_lock() -> String {
    thing(3, "collectible", 140, "gives_key=gold") + &thing(4, "solid", 240, "needs_key=gold")
}

fn is_there(window: &Window, id: u64) -> bool {
    let world = window.state().world();
    world.is_enabled(world.locate(id).unwrap().handle)
}

fn discs(window: &Window, colour: Color32) -> usize {
    let has_it =
        |shape: &Shape| matches!(shape, Shape::Circle(CircleShape { fill, .. }) if *fill == colour);
    window.output().shapes.iter().filter(|it| has_it(&it.shape)).count()
}

#[test]
fn a_key_is_shown_until_it_is_spent_and_scrubbing_and_restarting_undo_that() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard(&key_and_lock())));
    window.hold(Key::ArrowRight, 40);
    let tick = now(&window).0;
    assert!(window.shows("gold × 1"));
    window.hold(Key::ArrowRight, 50);
    assert!(window.x() > 260.0 && !window.shows("gold × "));

    window.tap(Key::P);
    window.fill(Role::SpinButton, "tick", &tick.to_string());
    assert!(window.shows("gold × 1") && is_there(&window, 4));
    window.tap(Key::R);
    assert!(!window.shows("gold × ") && is_there(&window, 3));
}

#[test]
fn a_crystal_is_left_for_later_and_comes_back_once_used() {
    let folder = Folder::new();
    let level = yard(&thing(3, "collectible", 130, "refills=air_jump,dash returns_after=1"));
    let mut window = open(folder.level(&level.replace("plain", "agile")));
    window.hold(Key::ArrowRight, 30);
    assert!(window.x() > 160.0 && is_there(&window, 3));

    window.tap(Key::Space);
    window.hold(Key::ArrowLeft, 1);
    window.tap(Key::X);
    window.run_steps(8);
    assert!(!is_there(&window, 3));
    window.run_steps(70);
    assert!(is_there(&window, 3));
}

#[test]
fn coins_that_open_a_door_are_counted_and_open_it() {
    let folder = Folder::new();
    let coin = |id, x| thing(id, "collectible", x, "sends=rich sends_together=true");
    let level = coin(3, 130) + &coin(4, 180) + &thing(5, "solid", 240, "unless=rich");
    let mut window = open(folder.level(&yard(&level)));
    window.hold(Key::ArrowRight, 20);
    assert!(window.shows("1 of 2") && is_there(&window, 5));
    window.hold(Key::ArrowRight, 70);
    assert!(window.shows("2 of 2") && window.x() > 260.0);
}

#[test]
fn a_wire_lights_in_its_signals_colour_and_an_open_gate_leaves_a_ghost() {
    const BLUE: Color32 = Color32::from_rgb(0x62, 0xc6, 0xf5);
    let folder = Folder::new();
    let level = thing(3, "zone", 130, "sends=blue") + &thing(4, "solid", 250, "unless=blue");
    let mut window = open(folder.level(&yard(&level)));
    let dashes = |window: &Window| {
        let is_one = |shape: &Shape| matches!(shape, Shape::LineSegment { stroke, .. } if stroke.color == BLUE.gamma_multiply(0.55));
        window.output().shapes.iter().filter(|it| is_one(&it.shape)).count()
    };
    assert_eq!((discs(&window, BLUE), dashes(&window)), (0, 0));
    assert!(discs(&window, BLUE.gamma_multiply(0.45)) >= 20);
    window.hold(Key::ArrowRight, 20);
    assert!(discs(&window, BLUE) >= 20 && dashes(&window) >= 16);
}

#[test]
fn a_death_shuts_the_gate_and_keeps_the_key_and_so_does_its_replay() {
    let folder = Folder::new();
    let level = thing(3, "collectible", 130, "gives_key=gold")
        + &thing(4, "zone", 160, "sends=red toggles=true")
        + &thing(5, "solid", 190, "unless=red")
        + &thing(6, "zone", 220, "teleport_x=200")
        + &thing(7, "hazard", 460, "");
    let mut window = open(folder.level(&yard(&level)));
    window.hold(Key::ArrowRight, 65);
    let beyond = now(&window);
    assert!(beyond.1.x > 400.0 && !is_there(&window, 5));
    window.hold(Key::ArrowRight, 20);
    window.tap(Key::P);
    assert!(window.x() < 130.0 && is_there(&window, 5) && window.shows("gold × 1"));

    let (path, end) = (folder.path("take.replay"), now(&window));
    save(&mut window, &path);
    assert_eq!(judge(&path), Ok(end));
    let mut window = watch(&path);
    window.run_steps(120);
    assert!(now(&window) == end && is_there(&window, 5) && window.shows("gold × 1"));
    go_to(&mut window, beyond.0);
    assert!(now(&window) == beyond && !is_there(&window, 5));
}

#[test]
fn an_edit_to_the_level_keeps_the_key_until_a_restart() {
    let folder = Folder::new();
    let gem = thing(5, "collectible", 120, "");
    let mut window = open(folder.level(&yard(&(key_and_lock() + &gem))));
    window.hold(Key::ArrowRight, 40);
    folder.write("yard.tmx", yard(&(thing(6, "collectible", 40, "") + &gem + &key_and_lock())));
    window.come_back();
    assert!(window.shows("1 of 2") && window.shows("gold × 1") && !is_there(&window, 3));
    let tick = now(&window).0;
    window.hold(Key::ArrowRight, 50);
    assert!(window.x() > 260.0);

    window.tap(Key::P);
    go_to(&mut window, tick);
    assert!(is_there(&window, 4));
    window.tap(Key::R);
    assert!(window.shows("0 of 2") && is_there(&window, 3));
}

#[test]
fn the_keep_opens_with_no_notes() {
    let mut options = Options::default();
    options.built_in = *built_in_levels().iter().find(|it| it.name == "keep").unwrap();
    assert_eq!(open(options).state().notes(), [""; 0]);
}
