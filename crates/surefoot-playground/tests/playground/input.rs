//! The keyboard and the mouse.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers, PointerButton, pos2};
use egui_kittest::kittest::Queryable;
use surefoot::{Buttons, StateId};

use crate::seat::{Folder, Hands, Window, key, open, yard};

fn with(overrides: &[&str]) -> (Window, Folder) {
    let folder = Folder::new();
    let mut options = folder.level(&yard(""));
    options.tuning.overrides = overrides.iter().map(|&it| it.to_owned()).collect();
    (open(options), folder)
}

#[test]
fn keys_come_from_the_tuning_and_outrank_shortcuts() {
    let (mut window, _folder) = with(&["controls.right=['R', 'Nonsense']"]);
    window.hold(Key::ArrowRight, 10);
    assert_eq!(window.x(), 100.0);
    window.hold(Key::R, 30);
    window.hold(Key::R, 30);
    assert_eq!(window.x().round(), 220.0);
    assert!(window.state().notes().iter().any(|note| note.contains("Nonsense")));
}

#[test]
fn a_tap_within_one_frame_jumps() {
    let (mut window, _folder) = with(&[]);
    window.tap(Key::Space);
    assert_eq!(window.state().character().state(), StateId::JUMP);
}

#[test]
fn losing_focus_lets_go_of_everything() {
    let (mut window, _folder) = with(&[]);
    window.send([key(Key::D, true), Event::ModifiersChanged(Modifiers::SHIFT)]);
    assert_eq!(window.state().character().held(), Buttons::RIGHT | Buttons::SPRINT);
    window.send([key(Key::Space, true), Event::WindowFocused(false)]);
    assert_eq!(window.state().character().held(), Buttons::empty());
}

#[test]
fn typing_in_a_field_does_not_move_the_character() {
    let (mut window, _folder) = with(&[]);
    window.tap(Key::T);
    window.get_by_role_and_label(Role::TextInput, "Find").focus();
    window.run_steps(2);
    window.hold(Key::D, 10);
    assert_eq!(window.x(), 100.0);
}

#[test]
fn a_click_dashes_toward_the_pointer() {
    let (mut window, _folder) = with(&["abilities.dash=true", "dash.aimed=true"]);
    let (pos, button, modifiers) = (pos2(20.0, 200.0), PointerButton::Primary, Modifiers::NONE);
    window.send([Event::PointerMoved(pos)]);
    window.send([Event::PointerButton { pos, button, pressed: true, modifiers }]);
    window.step();
    let velocity = window.state().character().velocity();
    assert!(velocity.x < -100.0 && velocity.y > 100.0, "{velocity:?}");
}
