//! The navigation graph, and the companion that a click sends along it.

use eframe::egui::{Key, PointerButton, pos2};
use surefoot::{Buttons, vec2};
use surefoot_playground::session::{Action, Session};
use surefoot_routes::navigation::Status;

use crate::check::wait_for;
use crate::desk::{Desk, page};
use crate::seat::{Folder, Hands, open, yard};

const COURSE: &str = r#"<object id="3" type="hazard" x="150" y="150" width="30" height="10"/>
    <object id="4" type="collectible" x="200" y="140" width="8" height="20"/>
    <object id="5" type="solid" x="240" y="130" width="90" height="30"/>"#;

#[test]
fn a_click_sends_the_companion_over_the_spikes_and_changes_nothing_for_the_player() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard(COURSE)));
    window.click("Paths");
    wait_for(&mut window, "Click to send");
    window.click_at(pos2(680.0, 400.0), PointerButton::Primary);
    wait_for(&mut window, "has arrived");
    let feet = |window: &crate::seat::Window| {
        window.state().session().companion().unwrap().character.position()
    };
    assert!(feet(&window).x > 240.0 && feet(&window).y.round() == -130.0, "{:?}", feet(&window));
    assert!(window.x() == 100.0 && window.shows("0 of 1"));
    window.tap(Key::R);
    assert_eq!(feet(&window).x, 100.0);
    window.tap(Key::N);
    assert!(!window.shows("places"));
}

#[test]
fn the_graph_follows_the_tuning_and_the_level() {
    let status_of = |session: &mut Session| {
        session.apply(Action::SendCompanion(vec2(280.0, -130.0)));
        session.hold(Buttons::empty(), 500);
        session.companion().unwrap().agent.status()
    };
    let mut session = page();
    session.apply(Action::ShowPaths(true));
    session.give(&[("yard.tmx", &yard(COURSE))]);
    session.set("jump.height", 20.0);
    assert!(matches!(status_of(&mut session), Status::Unreachable { .. }));
    session.set("jump.height", 50.0);
    assert_eq!(status_of(&mut session), Status::Arrived);
    session.give(&[(
        "yard.tmx",
        &yard(
            &COURSE
                .replace(r#"y="150" width="30" height="10""#, r#"y="0" width="30" height="160""#),
        ),
    )]);
    assert!(matches!(status_of(&mut session), Status::Unreachable { .. }));
}
