//! The route checker in the window.

use eframe::egui::{Key, PointerButton, pos2};
use surefoot_files::Point;
use surefoot_playground::Options;

use crate::level_panel::open_case;
use crate::mechanisms::thing;
use crate::seat::{Folder, Hands, Window, open, yard};

const GOAL: &str = r#"<object id="3" type="goal" x="260" y="128" width="16" height="32"/>"#;
/// It is too low to jump over anything in it.
const ROOF: &str = r#"<object id="8" type="solid" x="0" y="112" width="300" height="16"/>
                      <object id="7" type="solid" x="0" y="112" width="16" height="48"/>"#;

fn check(objects: &str) -> (Window, Folder) {
    let folder = Folder::new();
    let end = r#"<object id="9" type="solid" x="300" y="-200" width="16" height="360"/>"#;
    let mut window = open(folder.level(&yard(&format!("{objects}{end}"))));
    window.click("Check");
    (window, folder)
}

pub fn wait_for(window: &mut Window, text: &str) {
    let began = std::time::Instant::now();
    while began.elapsed().as_secs() < 120 {
        window.step();
        if window.shows(text) {
            return window.run_steps(3);
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("the window never showed {text:?}");
}

/// Presses a button that begins or ends a check, and waits until none is running.
fn finish(window: &mut Window, button: &str) {
    window.click(button);
    wait_for(window, "Check the level");
}

#[track_caller]
fn assert_shows(window: &Window, texts: &[&str]) {
    for text in texts {
        assert!(window.shows(text), "no {text:?} in {window:#?}");
    }
}

#[test]
fn a_route_is_found_and_played_to_the_goal() {
    let spikes = r#"<object id="4" type="hazard" x="160" y="150" width="40" height="10"/>
                    <object id="5" type="Slime" x="60" y="150" width="10" height="10"/>"#;
    let (mut window, _folder) = check(&format!("{GOAL}{spikes}"));
    window.hold(Key::ArrowLeft, 10);
    finish(&mut window, "Check the level");
    assert_shows(&window, &["Traps: 0", "Tuning: plain.", "uses: jump.", "Ignored: 1 × \"Slime\""]);
    assert!(!window.shows("not final"));
    window.click("Play the route");
    window.run_steps(200);
    assert_shows(&window, &["Goal in", "without a slip"]);
}

#[test]
fn a_goal_that_is_walled_off_is_told_though_another_is_reached() {
    let folder = Folder::new();
    let mut window = open_case(&folder, "twogoals.tmx");
    window.click("Check");
    window.click("traps");
    finish(&mut window, "Check the level");
    assert_shows(&window, &["Reachable in", "goal at 208, 176: walled off (proved)", "1 of 2"]);
    assert_shows(&window, &["This is the default, as none was chosen"]);
}

#[test]
fn a_no_comes_with_its_reason() {
    let lock =
        thing(4, "solid", 200, "needs_key=gold").replace("<object ", r#"<object name="Gate" "#);
    for (objects, reasons) in [
        (GOAL.replace("128", "-40"), &["Out of reach", "too high by"][..]),
        (format!("{GOAL}{ROOF}{lock}"), &["Out of reach", "locked", "by \"Gate\" at"]),
    ] {
        let (mut window, _folder) = check(&objects);
        window.click("traps");
        finish(&mut window, "Check the level");
        assert_shows(&window, reasons);
    }
}

#[test]
fn a_door_with_no_role_is_asked_about_and_the_answer_settles_the_verdict() {
    let door = r#"<object id="4" type="Door" x="200" y="128" width="16" height="32"/>"#;
    for (answer, verdict, line) in [
        ("It is solid", "Out of reach", "solid = ["),
        ("The player can always pass", "Reachable in", "ignore = ["),
    ] {
        let (mut window, folder) = check(&format!("{GOAL}{ROOF}{door}"));
        window.click("traps");
        finish(&mut window, "Check the level");
        assert_shows(&window, &["It depends", "on \"Door\" at 208, 144", "What is \"Door\"?"]);
        assert!(!window.shows("--"));
        finish(&mut window, answer);
        assert_shows(&window, &[verdict]);
        window.click("Save");
        let mapping = std::fs::read_to_string(folder.path("yard.surefoot.toml")).unwrap();
        assert!(mapping.contains(line) && mapping.contains("Door"), "{mapping}");
    }
}

#[test]
fn needs_and_the_progression_are_told() {
    let key = thing(5, "collectible", 40, "gives_key=gold");
    let lock = thing(4, "solid", 200, "needs_key=gold");
    let (mut window, _folder) = check(&format!("{GOAL}{ROOF}{key}{lock}"));
    ["traps", "needs", "progression"].into_iter().for_each(|it| window.click(it));
    finish(&mut window, "Check the level");
    assert_shows(&window, &["not needed: jump", "1. key \"gold\"", "opens THE GOAL"]);
    window.press("Play: 1. key \"gold\"");
    window.run_steps(60);
    assert_shows(&window, &["gold × 1"]);
}

#[test]
fn a_pit_that_is_too_deep_is_a_trap() {
    let folder = Folder::new();
    let level = yard(&format!(
        r#"{GOAL}<object id="4" type="solid" x="140" y="160" width="1140" height="32"/>
           <object id="5" type="solid" x="0" y="400" width="100" height="16"/>
           <object id="6" type="solid" x="-16" y="0" width="16" height="416"/>
           <object id="7" type="solid" x="60" y="160" width="80" height="256"/>
           <object id="8" type="solid" x="300" y="-200" width="16" height="360"/>"#
    ));
    let level = level
        .replace(r#"id="1" type="solid""#, r#"id="1""#)
        .replace(r#"height="12""#, r#"height="26""#);
    let mut window = open(folder.level(&level));
    window.click("Check");
    finish(&mut window, "Check the level");
    assert_shows(&window, &["Traps: 1", "no way out, at", "evidence, not proof"]);
}

#[test]
fn a_click_asks_whether_a_place_can_be_reached() {
    let (mut window, _folder) = check(GOAL);
    for (y, answer) in [(470.0, "Reachable in"), (130.0, "too high")] {
        window.click_at(pos2(400.0, y), PointerButton::Primary);
        wait_for(&mut window, answer);
    }
}

#[test]
fn look_brings_a_far_target_into_view_where_a_click_finds_it() {
    let folder = Folder::new();
    let gem = thing(4, "collectible", 900, "");
    let mut window = open(folder.level(&yard(&format!("{GOAL}{gem}"))));
    window.click("Check");
    window.click("traps");
    finish(&mut window, "Check the level");
    window.press("Look: collectible at 906, 144");
    window.click_at(pos2(450.0, 360.0), PointerButton::Primary);
    let place = window.state().session().check().unwrap().place.unwrap();
    assert!((place - Point::new(906.0, 144.0).to_world()).length() < 8.0, "{place:?}");
}

#[test]
fn a_cancelled_search_is_marked_as_stopped() {
    let mut window = open(Options::default());
    window.click("Check");
    window.click("Check the level");
    finish(&mut window, "Cancel");
    assert_shows(&window, &["Traps: 0 (not final: the search was stopped)"]);
    assert!(!window.shows("Looking for"));
}

#[test]
fn an_unclear_level_has_no_verdict() {
    let folder = Folder::new();
    let mut window = open_case(&folder, "ambig.tmx");
    window.click("Check");
    window.click("Check the level");
    assert_shows(&window, &["pick the ground in the Level panel"]);
    assert!(window.state().session().check().is_none());
}
