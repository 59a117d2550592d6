//! The tuning panel.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Event, Key, PointerButton, ViewportCommand, ViewportEvent, ViewportId, pos2, vec2,
};
use egui_kittest::kittest::Queryable;
use surefoot::Tuning;
use surefoot_playground::Options;

use crate::seat::{Folder, Hands, Window, mouse, open, yard};

pub fn panel(options: Options) -> Window {
    let mut window = open(options);
    window.click("Tuning");
    window
}

pub fn set_height(window: &mut Window, height: &str) {
    window.fill(Role::TextInput, "Find", "jump.height");
    window.fill(Role::SpinButton, "height", height);
}

#[test]
fn a_change_is_felt_at_once_and_can_be_undone() {
    let folder = Folder::new();
    let mut window = panel(folder.level(&yard("")));
    assert_eq!(window.jump_height(), 50.0);
    set_height(&mut window, "80");
    assert_eq!(window.jump_height(), 80.0);
    window.click("Undo");
    assert_eq!(window.jump_height(), 50.0);
    window.click("Redo");
    assert_eq!(window.jump_height(), 80.0);
    window.click("↺");
    assert_eq!(window.jump_height(), 50.0);
}

#[test]
fn showing_every_key_changes_none() {
    for preset in Tuning::preset_names() {
        let mut options = Options::default();
        options.tuning = options.tuning.with_preset(preset).with_scale(1.0);
        let mut window = panel(options);
        window.fill(Role::TextInput, "Find", ".");
        assert!(window.shows("spin taps") && window.shows("wall heights"));
        assert_eq!(*window.state().controller().tuning(), Tuning::preset(preset).unwrap());
    }
}

#[test]
fn saving_keeps_comments_and_loads_again() {
    let folder = Folder::new();
    let mut options = folder.level(&yard(""));
    let file = folder.write("hero.toml", "preset = 'plain'\n[run]\nspeed = 150 # brisk\n");
    options.tuning.file = Some(file.clone());
    let mut window = panel(options.clone());
    set_height(&mut window, "72");
    window.click("Save");

    let saved = std::fs::read_to_string(file).unwrap();
    assert!(saved.contains("speed = 150 # brisk") && !saved.contains("gravity"), "{saved}");
    assert!(!window.shows("edited"));
    assert_eq!(open(options).jump_height(), 72.0);
}

#[test]
fn a_value_that_cannot_be_played_is_refused_with_the_reason() {
    let folder = Folder::new();
    let mut options = folder.level(&yard(""));
    options.tuning = options.tuning.with_override("jump.time_to_apex=0.3");
    let mut window = panel(options);
    set_height(&mut window, "0");
    assert!(window.shows("must be above 0"));
    assert_eq!(window.jump_height(), 50.0);
}

#[test]
fn a_key_is_rebound_by_clicking_it_and_pressing_another() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard("")));
    let bound = |window: &Window| window.state().controller().tuning().controls.right.join(" ");
    window.click("Keys…");
    window.fill(Role::TextInput, "Find", "controls.right");
    window.click("D");
    window.tap(Key::Escape);
    assert!(bound(&window) == "ArrowRight D" && !window.shows("Pick a level"));
    window.click("D");
    window.tap(Key::P);
    assert!(window.shows("P is already used to pause"));
    window.click("Only right");
    assert_eq!((bound(&window).as_str(), window.x()), ("ArrowRight P", 100.0));
    window.hold(Key::P, 30);
    assert_eq!(window.x().round(), 160.0);

    window.click("Bind another key");
    window.click_at(pos2(300.0, 300.0), PointerButton::Middle);
    window.click("P");
    window.click("Unbind it");
    assert_eq!(bound(&window), "ArrowRight MouseMiddle");
}

#[test]
fn dragging_the_dash_curve_changes_the_dash_and_is_one_step_to_undo() {
    let folder = Folder::new();
    let mut options = folder.level(&yard(""));
    options.tuning.overrides =
        vec!["abilities.dash=true".into(), "dash.curve=[[0,1],[1,1]]".into()];
    let mut window = panel(options);
    let dash = |window: &mut Window| {
        let start = window.x();
        window.tap(Key::X);
        window.run_steps(130);
        (window.x() - start).round()
    };
    let points = |window: &Window| window.state().controller().tuning().dash.curve.clone();
    let flat = dash(&mut window);
    window.fill(Role::TextInput, "Find", "dash.curve");
    window.run_steps(20);
    let [first, last] = ["point 1", "point 2"].map(|it| window.get_by_label(it).rect().center());
    window.send([Event::PointerMoved(first)]);
    window.send([mouse(first, PointerButton::Primary, true)]);
    (1..=6)
        .for_each(|step| window.send([Event::PointerMoved(first - vec2(0.0, 10.0 * step as f32))]));
    window.send([mouse(first - vec2(0.0, 60.0), PointerButton::Primary, false)]);
    assert_eq!(points(&window)[0], surefoot::vec2(0.0, 2.0));
    assert!(dash(&mut window) > flat * 1.3);
    window.click("Undo");
    assert_eq!(dash(&mut window), flat);

    let middle = first.lerp(last, 0.5);
    window.click_at(middle, PointerButton::Primary);
    assert_eq!(points(&window)[1], surefoot::vec2(0.5, 1.0));
    window.click_at(middle, PointerButton::Secondary);
    assert_eq!(points(&window).len(), 2);
}

#[test]
fn closing_with_unsaved_changes_asks_first() {
    let sent = |window: &Window, command| {
        window.output().viewport_output[&ViewportId::ROOT].commands.contains(&command)
    };
    let mut window = panel(Options::default());
    set_height(&mut window, "72");
    window
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    window.step();
    assert!(sent(&window, ViewportCommand::CancelClose));
    window.run_steps(3);
    window.get_by_label("Discard them").click_accesskit();
    window.step();
    assert!(sent(&window, ViewportCommand::Close));
}

#[test]
fn a_tap_on_a_slider_that_is_shorter_than_a_frame_moves_it() {
    let folder = Folder::new();
    let mut window = panel(folder.level(&yard("")));
    window.fill(Role::TextInput, "Find", "jump.height");
    let rail = window.get_by_role_and_label(Role::Slider, "height").rect();
    let place = rail.right_center() - vec2(15.0, 0.0);
    window.send([Event::PointerMoved(place)]);
    window.send([true, false].map(|down| mouse(place, PointerButton::Primary, down)));
    window.run_steps(2);
    assert!(window.state().controller().tuning().jump.height > 100.0);
}

#[test]
fn a_key_that_has_another_use_is_asked_about_and_the_bar_stays_true() {
    let mut window = open(Options::default());
    let controls = |window: &Window| window.state().controller().tuning().controls.clone();
    window.click("Keys…");
    window.fill(Role::TextInput, "Find", "controls.jump");
    window.click("C");
    window.tap(Key::J);
    assert!(window.shows("J is already used to dash") && controls(&window).jump == ["Space", "C"]);
    window.click("Only jump");
    assert!(
        controls(&window).jump == ["Space", "J"] && controls(&window).dash == ["X", "MouseLeft"]
    );

    window.click("J");
    window.tap(Key::R);
    assert!(window.shows("R is already used to restart") && !window.shows("Both"));
    window.click("Only jump");
    assert!(window.query_by_label("restart").is_none() && window.shows("tune"));
}
