//! The playground under a pad that is made of the changes which a device would report.

use eframe::egui::{Event, Key};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use surefoot::{Buttons, Input, StateId, Vec2, vec2};

use super::layout::Change::{self, *};
use super::layout::Control::*;
use super::layout::Pads;
use crate::{Options, Playground};

type Window = Harness<'static, Playground>;

/// The tour, with four frames to a tick.
fn open(overrides: &[&str]) -> Window {
    let mut options = Options::default();
    options.tuning.overrides = overrides.iter().map(|&it| it.to_owned()).collect();
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 240.0);
    builder.build_ui_state(|ui, it: &mut Playground| it.ui(ui), Playground::new(options).unwrap())
}

/// All of them between two frames, and then one tick.
fn report(window: &mut Window, changes: &[Change]) {
    for &change in changes {
        window.state().devices.gamepad.pads.lock().unwrap().apply(0, change);
    }
    window.run_steps(4);
}

fn leaning(x: f64, y: f64) -> Input {
    let mut pads = Pads::default();
    pads.apply(0, LeftX(x));
    pads.apply(0, LeftY(y));
    pads.input()
}

#[test]
fn a_stick_rises_from_its_dead_zone_to_full_before_its_end() {
    assert_eq!(leaning(0.14, -0.14), Input::NONE);
    assert_eq!(leaning(f64::NAN, 0.0), Input::NONE);
    for (lean, steering) in [(0.21, 1.0 / 64.0), (-0.55, -0.5), (0.9, 1.0), (1.0, 1.0)] {
        assert_eq!(leaning(lean, 0.0).stick(), vec2(steering, 0.0));
    }
}

#[test]
fn a_diagonal_is_as_fast_as_two_keys_and_nearly_up_is_up() {
    assert_eq!(leaning(0.7, -0.7).stick(), vec2(1.0, -1.0));
    assert_eq!(leaning(0.15, 0.98).stick(), Vec2::Y);
}

#[test]
fn jitter_wakes_no_window() {
    let mut pads = Pads::default();
    assert!(!pads.apply(0, LeftX(0.05)) && !pads.apply(0, RightY(-0.1)));
    assert!(pads.apply(0, LeftX(0.55)) && !pads.apply(0, LeftX(0.551)));
}

#[test]
fn unplugging_one_pad_lets_go_of_its_buttons_alone() {
    let mut pads = Pads::default();
    for (id, change) in [(0, Press(South)), (0, LeftX(1.0)), (1, Press(West)), (0, Unplug)] {
        pads.apply(id, change);
    }
    assert_eq!(pads.input(), Input::new(Buttons::DASH));
}

#[test]
fn half_a_lean_runs_at_half_the_speed_and_starts_the_timer() {
    let mut window = open(&[]);
    report(&mut window, &[LeftX(0.55)]);
    window.run_steps(60);
    let it = window.state();
    assert_eq!(it.character().velocity().x, it.controller().tuning().run.speed / 2.0);
    assert!(it.session().game().player.timer > 0);
}

#[test]
fn a_tap_between_two_frames_jumps() {
    let mut window = open(&[]);
    window.run_steps(8);
    report(&mut window, &[Press(South), Release(South)]);
    assert_eq!(window.state().character().state(), StateId::JUMP);
}

#[test]
fn a_key_does_not_interrupt_a_button_that_is_held() {
    let mut window = open(&[]);
    report(&mut window, &[Press(South)]);
    window.key_press(Key::ArrowLeft);
    for _ in 0..12 {
        window.step();
        assert!(window.state().character().held().contains(Buttons::JUMP));
    }
}

#[test]
fn the_right_stick_aims_a_dash_wherever_the_pointer_is() {
    let mut window = open(&["dash.aimed=true"]);
    window.event(Event::PointerMoved([900.0, 500.0].into()));
    report(&mut window, &[RightX(-0.6), RightY(0.8), Press(West)]);
    window.run_steps(24);
    let heading = window.state().character().velocity().normalize_or_zero();
    assert!((heading - vec2(-0.6, 0.8)).length() < 0.02, "{heading:?}");
}

#[test]
fn a_window_without_focus_hears_nothing_then_or_later() {
    let mut window = open(&[]);
    report(&mut window, &[Press(RightBumper)]);
    window.input_mut().focused = false;
    window.run_steps(4);
    assert_eq!(window.state().character().held(), Buttons::empty());
    window.input_mut().focused = true;
    report(&mut window, &[Press(South), Release(South)]);
    assert_eq!(window.state().character().held(), Buttons::SPRINT);
}

#[test]
fn the_controls_on_screen_are_those_of_the_latest_device() {
    let mut window = open(&[]);
    let shows_pad = |window: &Window| window.query_by_label("Gamepad").is_some();
    report(&mut window, &[LeftX(0.1)]);
    assert!(!shows_pad(&window));
    report(&mut window, &[Press(North), Release(North)]);
    assert!(shows_pad(&window) && window.query_by_label("Space").is_none());
    window.key_press(Key::ArrowLeft);
    window.run_steps(2);
    assert!(!shows_pad(&window));
    report(&mut window, &[LeftX(1.0)]);
    assert!(shows_pad(&window));
    report(&mut window, &[Unplug]);
    assert!(!shows_pad(&window));
}

#[test]
fn start_pauses_and_select_restarts() {
    let mut window = open(&[]);
    let spawn = window.state().character().position();
    report(&mut window, &[Press(Right)]);
    window.run_steps(20);
    report(&mut window, &[Press(Start), Release(Start)]);
    let paused_at = window.state().character().position();
    window.run_steps(20);
    assert!(paused_at != spawn && window.state().character().position() == paused_at);
    report(&mut window, &[Release(Right), Press(Select)]);
    assert_eq!(window.state().character().position(), spawn);
}

#[test]
fn a_button_is_rebound_by_pressing_it_and_only_what_differs_is_in_the_tuning() {
    let mut window = open(&[]);
    let click = |window: &mut Window, label: &str| {
        window.get_all_by_label(label).last().unwrap().click_accesskit();
        window.run_steps(4);
    };
    report(&mut window, &[Press(North), Release(North)]);
    click(&mut window, "Keys…");
    window.run_steps(60);
    // The last "A" is the pad's, in the row of the jump.
    click(&mut window, "A");
    report(&mut window, &[Press(East), Release(East)]);
    assert!(window.query_by_label("B is already used to dash.").is_some());
    click(&mut window, "Only jump");
    let mut expected = surefoot::Tuning::agile().controls;
    expected.jump.push("PadB".into());
    assert_eq!(window.state().controller().tuning().controls, expected);
    assert_eq!(window.state().notes(), [""; 0]);

    report(&mut window, &[Press(South), Press(West)]);
    assert_eq!(window.state().character().held(), Buttons::DASH);
    report(&mut window, &[Release(West), Press(East)]);
    assert_eq!(window.state().character().held(), Buttons::JUMP);
}
