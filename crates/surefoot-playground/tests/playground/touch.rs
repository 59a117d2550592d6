//! Playing with two thumbs.

use eframe::egui::{
    Event, Key, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, pos2, vec2,
};
use egui_kittest::kittest::Queryable;
use surefoot::{Buttons, StateId};

use crate::seat::{Folder, Hands, Window, mouse, open, yard};

fn finger(id: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None }
}

/// A first finger is reported as the mouse too.
pub fn tap(window: &mut Window, at: Pos2) {
    for (phase, pressed) in [(TouchPhase::Start, true), (TouchPhase::End, false)] {
        window.send([finger(0, phase, at), mouse(at, PointerButton::Primary, pressed)]);
    }
    window.run_steps(3);
}

fn phone(folder: &Folder, preset: &str) -> Window {
    let mut window = open(folder.level(&yard("").replace("plain", preset)));
    window.set_size(vec2(390.0, 844.0));
    window.run_steps(2);
    tap(&mut window, pos2(300.0, 300.0));
    window
}

fn middle(window: &Window, label: &str) -> Pos2 {
    window.get_by_label(label).rect().center()
}

#[test]
fn one_thumb_runs_while_the_other_jumps() {
    let folder = Folder::new();
    let mut window = phone(&folder, "plain");
    let (anywhere, jump) = (pos2(60.0, 500.0), middle(&window, "the jump button"));
    window.send([finger(1, TouchPhase::Start, anywhere)]);
    window.send([finger(1, TouchPhase::Move, anywhere + vec2(200.0, 0.0))]);
    window.run_steps(28);
    window.send([finger(2, TouchPhase::Start, jump), finger(2, TouchPhase::End, jump)]);
    assert_eq!((window.x().round(), window.state().character().state()), (160.0, StateId::JUMP));

    // The stick has come along, so turning round is a short way.
    window.send([finger(1, TouchPhase::Move, anywhere + vec2(110.0, 0.0))]);
    assert!(window.state().character().velocity().x < 0.0);
    window.send([finger(1, TouchPhase::Cancel, anywhere)]);
    assert_eq!(window.state().character().velocity().x, 0.0);
}

#[test]
fn there_are_buttons_for_the_moves_that_are_on_and_a_tap_elsewhere_is_no_dash() {
    let folder = Folder::new();
    assert!(!phone(&folder, "plain").shows("the dash button"));
    let mut window = phone(&folder, "agile");
    assert_eq!(window.x(), 100.0);
    let between = middle(&window, "the jump button").lerp(middle(&window, "the grab button"), 0.5);
    window.send([finger(1, TouchPhase::Start, between)]);
    assert_eq!(window.state().character().held(), Buttons::JUMP | Buttons::GRAB);
    window.send([finger(1, TouchPhase::End, between)]);
    window.tap(Key::ArrowLeft);
    assert!(!window.shows("the stick") && window.shows("Space"));
}
