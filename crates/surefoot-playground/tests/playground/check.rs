//! The route checker in the window.

use eframe::egui::{Event, Key, Modifiers, PointerButton, pos2};
use surefoot_files::Point;
use surefoot_playground::Options;

use crate::seat::{Folder, Hands, Window, open, yard};

const GOAL: &str = r#"<object id="3" type="goal" x="260" y="128" width="16" height="32"/>"#;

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

#[test]
fn a_route_is_found_and_played_to_the_goal() {
    let spikes = r#"<object id="4" type="hazard" x="160" y="150" width="40" height="10"/>"#;
    let (mut window, _folder) = check(&format!("{GOAL}{spikes}"));
    window.hold(Key::ArrowLeft, 10);
    window.click("Check the level");
    wait_for(&mut window, "no way on: 0");
    window.click("Play the route");
    window.run_steps(200);
    assert!(window.shows("Goal in") && window.shows("without a slip"));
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
    window.click("Check the level");
    wait_for(&mut window, "a trap at");
}

#[test]
fn a_click_asks_whether_a_place_can_be_reached() {
    let (mut window, _folder) = check(GOAL);
    for (y, answer) in [(470.0, "Reachable in"), (130.0, "No route was found")] {
        let (pos, button, modifiers) = (pos2(400.0, y), PointerButton::Primary, Modifiers::NONE);
        window.send([Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            window.send([Event::PointerButton { pos, button, pressed, modifiers }]);
        }
        wait_for(&mut window, answer);
    }
}

#[test]
fn a_cancelled_check_stops_and_keeps_what_it_has_found() {
    let mut options = Options::default();
    options.goal = Some(Point::new(500.0, -3000.0));
    let mut window = open(options);
    window.click("Check");
    window.click("Check the level");
    wait_for(&mut window, "No route yet");
    window.click("Cancel");
    assert!(window.shows("Stopped with no answer") && window.shows("The closest was"));
    assert!(!window.shows("Cancel") && !window.shows("Looking for"));
}
