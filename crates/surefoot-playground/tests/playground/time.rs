//! Pausing, stepping, scrubbing, and seeing why.

use eframe::egui::Key;
use eframe::egui::accesskit::Role;

use crate::seat::{Folder, Hands, key, open, yard};

#[test]
fn paused_it_rests_and_goes_on_a_tick_at_a_time() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard("")));
    window.tap(Key::P);
    window.send([key(Key::ArrowRight, true)]);
    assert!(window.try_run().is_ok(), "a paused window asks for no more frames");
    assert_eq!(window.x(), 100.0);
    window.tap(Key::Period);
    window.click("Step");
    assert_eq!(window.x(), 104.0);
    window.tap(Key::Comma);
    assert_eq!(window.x(), 102.0);
}

#[test]
fn slow_motion_runs_fewer_ticks() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard("")));
    window.click("Time");
    window.click("25%");
    let before = window.state().world().tick();
    window.run_steps(40);
    assert_eq!(window.state().world().tick() - before, 10);
}

#[test]
fn scrubbing_back_restores_the_world_and_play_goes_on_from_there() {
    let folder = Folder::new();
    let gem = r#"<object id="3" type="collectible" x="180" y="140" width="8" height="8"/>"#;
    let mut window = open(folder.level(&yard(gem)));
    window.hold(Key::ArrowRight, 20);
    let (tick, x) = (window.state().world().tick(), window.x());
    window.hold(Key::ArrowRight, 40);
    assert!(window.shows("1 of 1"));

    window.tap(Key::P);
    window.fill(Role::SpinButton, "tick", &tick.to_string());
    assert_eq!((window.state().world().tick(), window.x()), (tick, x));
    assert!(window.shows("0 of 1"));

    window.click("Play");
    window.hold(Key::ArrowRight, 40);
    assert_eq!(window.x().round(), (x + 80.0).round());
    assert!(window.shows("1 of 1"));
}

#[test]
fn the_log_says_why_the_state_changed() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard("")));
    window.click("Why");
    window.tap(Key::Space);
    assert!(window.shows("idle -> jump (jump pressed)"));
}

#[test]
fn the_ghost_repeats_the_last_input_under_the_changed_tuning() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard("")));
    window.click("Time");
    window.choose("Ghost", "new tuning");
    window.hold(Key::ArrowRight, 30);
    assert_eq!(window.x().round(), 160.0);
    window.click("Tuning");
    window.fill(Role::TextInput, "Find", "run.speed top input gives");
    window.fill(Role::SpinButton, "speed", "180");
    window.tap(Key::R);
    window.run_steps(80);
    assert_eq!((window.x(), window.state().ghost().unwrap().position().x.round()), (100.0, 190.0));
}

#[test]
fn a_tap_while_paused_does_nothing_afterwards() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard("").replace("plain", "agile")));
    window.tap(Key::P);
    window.tap(Key::Space);
    window.click_at(eframe::egui::pos2(300.0, 300.0), eframe::egui::PointerButton::Primary);
    window.tap(Key::P);
    window.run_steps(3);
    assert_eq!((window.state().character().state(), window.x()), (surefoot::StateId::IDLE, 100.0));
}

#[test]
fn the_log_has_deaths() {
    let folder = Folder::new();
    let spikes = r#"<object id="3" type="hazard" x="130" y="150" width="16" height="10"/>"#;
    let mut window = open(folder.level(&yard(spikes)));
    window.click("Why");
    window.hold(Key::ArrowRight, 20);
    assert!(window.shows("died (hazard)"));
}
