//! What a team that gates its CI on `check` relies on.

use std::fs;

use serde_json::{Value, json};

use crate::desk::{Desk, SPAWN};

const GOAL: &str = r#"<object id="3" type="goal" x="200" y="140" width="16" height="20"/>"#;

/// A level with something of this class and height between the spawn and the goal.
fn behind(class: &str, height: u32) -> Desk {
    let (desk, top) = (Desk::new(), 160 - height);
    let thing =
        format!(r#"<object type="{class}" x="120" y="{top}" width="16" height="{height}"/>"#);
    desk.level("hall.tmx", &[SPAWN, GOAL, &thing].concat());
    desk
}

fn answer(desk: &Desk, line: &str) -> (i32, Value) {
    let done = desk.call(&format!("{line} --json"));
    (done.status, serde_json::from_str(&done.out).unwrap_or_else(|_| panic!("{}", done.err)))
}

/// An LDtk room of 10 × 4 cells with a floor, and these entities standing on it.
fn room(number: usize, entities: &[(&str, u32)]) -> Value {
    let entity = |&(name, x): &(&str, u32)| json!({"__identifier": name, "px": [x, 32], "__pivot": [0, 0], "width": 16, "height": 16});
    let layer = |name, kind| json!({"__identifier": name, "__type": kind, "__cWid": 10, "__cHei": 4, "__gridSize": 16});
    let (mut things, mut floor) = (layer("Things", "Entities"), layer("Solid", "IntGrid"));
    things["entityInstances"] = entities.iter().map(entity).collect();
    floor["intGridCsv"] = (0..40).map(|cell| u8::from(cell >= 30)).collect();
    let name = format!("Room_{number}");
    json!({"identifier": name, "iid": name, "worldX": 160 * number, "worldY": 0, "worldDepth": 0,
        "pxWid": 160, "pxHei": 64, "layerInstances": [things, floor]})
}

fn project(rooms: impl IntoIterator<Item = Value>) -> Desk {
    let (desk, rooms) = (Desk::new(), rooms.into_iter().collect::<Value>());
    desk.write(
        "world.ldtk",
        json!({"defs": {}, "worldLayout": "Free", "levels": rooms}).to_string(),
    );
    desk
}

#[test]
fn a_door_with_no_role_is_jumped_or_else_named_with_the_line_that_settles_it() {
    assert_eq!(answer(&behind("Door", 32), "check hall.tmx --preset plain").0, 0);

    let desk = behind("Door", 160);
    let (status, found) = answer(&desk, "check hall.tmx --preset plain");
    assert_eq!((status, &found["verdict"]), (1, &json!("depends")));
    let door = &found["depends_on"][0];
    assert!(door["name"] == "Door" && found["script"].is_null());
    for (line, verdict) in [(0, "not_found"), (1, "reachable")] {
        desk.write("hall.surefoot.toml", door["mapping"][line].as_str().unwrap());
        assert_eq!(answer(&desk, "check hall.tmx --preset plain").1["verdict"], verdict);
    }
}

#[test]
fn a_yes_says_what_it_assumed() {
    let desk = behind("Statue", 160);
    let said = desk.says("check hall.tmx");
    assert!(
        said.contains("agile. This is THE DEFAULT") && said.contains("1 × \"Statue\""),
        "{said}"
    );

    let assumed = &behind("solid", 32).json("check hall.tmx --preset plain")[0]["assumed"];
    assert!(assumed["tuning"] == "plain" && assumed["tuning_chosen_by"] == "user");
    assert_eq!(assumed["abilities_used"], json!(["jump"]));
}

#[test]
fn a_no_says_why_and_by_how_much() {
    let (status, found) = answer(&behind("solid", 80), "check hall.tmx --preset plain");
    let why = &found["why"];
    assert!(status == 1 && why["reason"] == "too_high" && why["proved"] == true, "{found}");
    assert!((why["short_by"].as_f64().unwrap() - 30.0).abs() < 1.0, "{why}");
}

#[test]
fn a_script_can_tell_undecided_from_no() {
    let (desk, line) = (behind("solid", 80), "check hall.tmx --preset plain --undecided-status 3");
    let (status, found) = answer(&desk, line);
    assert!(status == 1 && found["decided"] == true);

    let (desk, line) = (behind("solid", 48), format!("{line} --needs --max-ticks 10"));
    let (status, found) = answer(&desk, &line);
    assert!(status == 3 && found["decided"] == false && found["needs"].is_null(), "{found}");
    assert!(desk.call(&line).out.contains("needs is undecided"));
}

#[test]
fn a_world_with_a_room_that_cannot_be_read_has_no_verdict() {
    let mut broken = room(1, &[]);
    broken["layerInstances"][1]["intGridCsv"] = json!([1, 1]);
    let desk = project([room(0, &[("Player", 16), ("Goal", 96)]), broken]);
    desk.refuses("check world.ldtk", &["Room_1", "cannot be read"]);
}

#[test]
fn each_spawn_of_a_project_answers_for_its_own_rooms_at_the_same_cost() {
    let most_ticks = |rooms: usize| {
        let desk = project((0..rooms).map(|at| room(at, &[("Player", 16), ("Goal", 96)])));
        let summary = desk.json("check world.ldtk --preset plain --max-memory 16").remove(0);
        let levels = summary["levels"].as_array().unwrap();
        assert!(levels.len() == rooms && levels.iter().all(|it| it["targets"][1].is_null()));
        levels.iter().map(|it| it["search"]["ticks"].as_u64().unwrap()).max().unwrap()
    };
    assert!(most_ticks(60) <= 2 * most_ticks(6));
}

#[test]
fn a_level_opens_up_step_by_step_in_json_and_in_the_picture() {
    let thing = |class: &str, area: &str, property: &str| {
        let property = format!(r#"<property name="{property}" value="gold"/>"#);
        format!(r#"<object type="{class}" {area}><properties>{property}</properties></object>"#)
    };
    let key = thing("collectible", r#"x="80" y="140" width="8" height="8""#, "gives_key");
    let door = thing("solid", r#"x="120" y="0" width="16" height="160""#, "needs_key");
    let desk = Desk::new();
    desk.level("hall.tmx", &[SPAWN, GOAL, &key, &door].concat());
    let found = desk.json("check hall.tmx --preset plain --progression --svg hall.svg").remove(0);
    let [start, key] = &found["progression"].as_array().unwrap()[..] else { panic!("{found}") };
    assert!(found["progression_complete"] == true && start["item"].is_null());
    assert_eq!(start["opens"]["items"], json!(["key \"gold\""]));
    assert!(key["kind"] == "key" && key["without"] == "not_found" && key["opens"]["goals"] == 1);
    let picture = fs::read_to_string(desk.path("hall.svg")).unwrap();
    assert!(picture.contains("[needed] opens THE GOAL"));
}
