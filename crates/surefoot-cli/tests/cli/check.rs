//! `check` and `measure`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::desk::{Desk, SPAWN};

const GOAL: &str = r#"<object id="3" type="goal" x="200" y="140" width="16" height="20"/>"#;
const HIGH_COIN: &str = r#"<object id="4" name="&lt;script&gt; &amp; co" type="collectible"
    x="100" y="40" width="8" height="8"/>"#;
const WALL: &str = r#"<object id="5" type="solid" x="120" y="80" width="16" height="80"/>"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.level("easy.tmx", &[SPAWN, GOAL].concat());
    desk.level("coin.tmx", &[SPAWN, GOAL, HIGH_COIN].concat());
    desk.level("wall.tmx", &[SPAWN, GOAL, WALL].concat());
    desk
}

#[test]
fn every_built_in_level_can_be_finished_with_all_that_is_in_it() {
    let (desk, mut line) = (Desk::new(), "check --strict".to_owned());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../surefoot-playground/levels");
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        desk.write(&name, fs::read(file.path()).unwrap());
        if name.ends_with(".tmx") {
            line = format!("{line} {name}");
        }
    }
    let summary = &desk.json(&line)[0];
    let levels = summary["levels"].as_array().unwrap();
    assert!(levels.len() >= 6 && levels.iter().all(|level| level["script"].is_string()));
}

#[test]
fn a_route_is_saved_as_a_recording_that_replays() {
    let desk = desk();
    desk.says("check easy.tmx --record easy.replay");
    let last = desk.json("replay easy.replay").pop().unwrap();
    assert!(last["events"].as_array().unwrap().contains(&"goal".into()));
}

#[test]
fn a_missed_collectible_fails_only_a_strict_check_and_its_name_stays_text() {
    let desk = desk();
    let said = desk.says("check coin.tmx --preset plain --svg coin.svg");
    assert!(said.contains("0 of 1 collectible") && said.contains("too high"), "{said}");
    let picture = fs::read_to_string(desk.path("coin.svg")).unwrap();
    assert!(picture.contains("&lt;script&gt; &amp; co") && !picture.contains("<script"));
    assert_eq!(desk.call("check coin.tmx --preset plain --strict").status, 1);
}

#[test]
fn several_levels_give_one_table_and_the_worst_status() {
    let desk = desk();
    let done = desk.call("check easy.tmx wall.tmx --preset plain --svg map.svg");
    assert!(done.status == 1 && done.out.contains("1 of 2 levels can be finished"), "{}", done.out);
    assert!(desk.path("map-easy.svg").exists() && desk.path("map-wall.svg").exists());
    assert_eq!(desk.call("check easy.tmx wall.tmx --preset plain --jobs 1").out, done.out);
}

#[test]
fn it_names_the_ability_that_a_level_needs_and_times_the_presses() {
    let line =
        "check wall.tmx --preset plain --set abilities.dash=true --set abilities.crouch=true";
    let found = &desk().json(&format!("{line} --needs --reaction 0.15 --max-ticks 300000"))[0];
    let needs = found["needs"].as_array().unwrap();
    let without = |name: &str| &needs.iter().find(|it| it["ability"] == name).unwrap()["without"];
    assert!(without("crouch") == "reachable" && without("dash") != "reachable");
    assert!(found["presses"].as_array().unwrap().iter().any(|press| press["early"] != 12));
}

#[test]
fn every_limit_ends_in_out_of_budget() {
    for limit in ["--max-ticks 10", "--max-memory 0", "--max-time 0.000001"] {
        let done = desk().call(&format!("check easy.tmx --preset plain --json {limit}"));
        let found: Value = serde_json::from_str(&done.out).unwrap();
        assert!(done.status == 1 && found["verdict"] == "out_of_budget", "{limit}");
        assert!(found["closest"].is_array());
    }
}

#[test]
fn bad_calls_say_what_to_do() {
    let desk = desk();
    desk.refuses("check cave.tmx", &["cave.tmx", "no goal", "--goal"]);
    desk.refuses("check easy.tmx --reaction 9", &["--reaction", "seconds"]);
    desk.refuses("check --svg wall.tmx easy.tmx", &["wall.tmx", "overwrite"]);
}

#[test]
fn measure_speaks_in_pixels_and_tiles() {
    let desk = desk();
    assert!(desk.says("measure --preset plain --svg jumps.svg").contains("50.0 (3.1)"));
    assert!(fs::read_to_string(desk.path("jumps.svg")).unwrap().contains("running jump"));
    let doubled = &desk.json("measure --preset plain --scale 2")[0];
    assert!((doubled["jump_height"].as_f64().unwrap() - 100.0).abs() < 0.01);
}

#[test]
fn a_route_fetches_the_key_and_a_games_own_ability_is_listed() {
    let desk = Desk::new();
    let thing = |class: &str, x: u32, top: u32, name: &str, value: &str| {
        let property =
            format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#);
        format!(
            r#"<object type="{class}" x="{x}" y="{top}" width="8" height="{}">{property}</object>"#,
            160 - top
        )
    };
    let things = [
        thing("collectible", 8, 150, "gives_key", "gold"),
        thing("collectible", 80, 150, "grants", "grapple"),
        thing("solid", 120, 0, "needs_key", "gold"),
        thing("goal", 160, 140, "tag", ""),
    ];
    desk.level("keep.tmx", &(things.concat() + SPAWN));
    let flags = "--preset plain --map grapple=ability";
    let found = &desk.json(&format!("check keep.tmx --needs {flags}"))[0];
    assert!(found["needs"].to_string().contains("grapple"), "{found}");
    desk.write("route", found["script"].as_str().unwrap());
    let trace = desk.says(&format!("run keep.tmx --script route {flags}"));
    assert!(["key_taken", "unlocked", "goal"].iter().all(|it| trace.contains(it)), "{trace}");
}
