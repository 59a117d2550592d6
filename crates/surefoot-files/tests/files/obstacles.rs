//! What has no role, and may yet stop a player.

use surefoot_files::Memory;
use surefoot_files::Rect;
use surefoot_files::level::{Level, Options, Role};

use crate::maps::{block, floor, layer, load, map, mapped, objects};

/// The level has a goal, so that a lone door is not taken for one.
fn with_a(class: &str) -> String {
    let things = block(class, "") + r#"<object id="2" type="goal" width="8" height="8"/>"#;
    map("", &(floor("solid", "1,1,1,1") + &objects("things", &things)))
}

fn suspicion(class: &str) -> Option<Role> {
    load(with_a(class)).obstacles.pop().map(|it| it.looks_like)
}

#[test]
fn a_door_or_a_danger_is_suspect_and_what_only_belongs_to_one_is_not() {
    for class in ["Door", "boss_gate", "LockedChestDoor", "irongate", "Doors"] {
        assert_eq!(suspicion(class), Some(Role::Solid), "{class}");
    }
    for class in ["Flamethrower", "spinning_blade", "Crusher"] {
        assert_eq!(suspicion(class), Some(Role::Hazard), "{class}");
    }
    for class in ["DoorSwitch", "gate_lever", "OpenDoor", "outdoor", "Clock", "FireFlower"] {
        assert_eq!(suspicion(class), None, "{class}");
    }
}

#[test]
fn either_of_the_lines_that_it_offers_settles_an_obstacle() {
    let text = with_a("Door");
    let door = load(text.clone()).obstacles.remove(0);
    assert_eq!((&*door.name, door.area), ("Door", Rect::new(16.0, 16.0, 32.0, 8.0)));
    for (line, role) in door.mapping_lines().into_iter().zip([Some(Role::Solid), None]) {
        let files = Memory::new().with("a.tmx", text.clone()).with("a.surefoot.toml", line);
        let level = Level::load(&files, "a.tmx", &Options::default()).unwrap();
        assert_eq!((level.obstacles.len(), level.objects[0].role), (0, role));
    }
    assert!(mapped(&text, &["Door=ignore"]).unwrap().obstacles.is_empty());
}

#[test]
fn the_cells_of_a_suspect_tile_are_joined_into_rectangles() {
    let body = floor("solid", "1,1,1,1") + &layer("Gates", "2,2,0,3,2,2,0,0");
    let areas: Vec<_> = load(map("", &body)).obstacles.iter().map(|it| it.area).collect();
    assert_eq!(areas, [Rect::new(0.0, 0.0, 32.0, 32.0), Rect::new(48.0, 0.0, 16.0, 16.0)]);
}
