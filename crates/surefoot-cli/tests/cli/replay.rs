use std::fs;

use crate::desk::{Desk, SPAWN};

const RECORD: &str = "run cave.tmx --preset plain --script 30~right;20~jump --record";

fn with_wall_at(x: u32) -> String {
    format!(r#"{SPAWN}<object id="3" type="solid" x="{x}" y="0" width="9" height="160"/>"#)
}

#[test]
fn a_replay_prints_the_runs_trace_whatever_its_flags_were() {
    let desk = Desk::new();
    desk.level("cave.tmx", r#"<object id="3" type="Rock" x="90" y="150" width="9" height="10"/>"#);
    let flags = "--spawn=50,160 --velocity=80,9 --goal=70,160 --solid Rock --tick-rate 50 --set jump.height=30";
    let trace = desk.says(&format!("{RECORD} a.replay {flags} --json"));
    assert!(trace.contains("goal") && trace.contains("wall_hit"));
    assert_eq!(desk.says("replay a.replay --json"), trace);
    assert_eq!(desk.json("inspect a.replay")[0]["scripts"][0], "30 right; 20 jump");
}

#[test]
fn several_recordings_are_a_regression_test() {
    let desk = Desk::new();
    desk.says(&format!("{RECORD} far.replay"));
    desk.says("run cave.tmx --script 3~right --record near.replay");
    desk.level("cave.tmx", &with_wall_at(300));
    assert!(desk.says("replay far.replay near.replay").contains("2 of 2"));
    desk.level("cave.tmx", &with_wall_at(81));
    let done = desk.call("replay far.replay near.replay");
    assert_eq!(
        (done.status, &*done.err),
        (1, "far.replay: tick 18 differs: x is 75, but was 76\n")
    );
    assert!(done.out.contains("near.replay: the same") && done.out.contains("1 of 2"));
    desk.refuses("replay absent.replay far.replay", &["absent.replay", "tick 18"]);
}

#[test]
fn another_tuning_can_be_tried() {
    let desk = Desk::new();
    desk.says(&format!("{RECORD} a.replay"));
    desk.write("hero.toml", "preset = 'plain'\ndash.speed = 1");
    desk.says("replay a.replay --tuning hero.toml");
    let done = desk.call("replay a.replay --tuning hero.toml --set jump.height=20");
    assert!(done.status == 1 && done.err.contains("tick 31 differs: y"), "{}", done.err);
}

#[test]
fn a_project_can_move_with_its_recordings() {
    let desk = Desk::new();
    desk.level("game/levels/pit.tmx", SPAWN);
    desk.write("game/takes/a.replay", "");
    desk.says("run game/levels/pit.tmx --script 9~right --record game/takes/a.replay");
    fs::rename(desk.path("game"), desk.path("moved")).unwrap();
    desk.says("replay moved/takes/a.replay");
    fs::remove_file(desk.path("moved/levels/pit.tmx")).unwrap();
    desk.refuses("replay moved/takes/a.replay", &["pit.tmx", "--level-file"]);
    desk.says("replay moved/takes/a.replay --level-file cave.tmx");
}

#[test]
fn recording_never_overwrites_somebodys_work() {
    let desk = Desk::new();
    desk.write("hero.toml", "jump.height = 3");
    desk.write("moves.txt", "5 right");
    for name in ["cave.tmx", "hero.toml", "moves.txt"] {
        let before = fs::read(desk.path(name)).unwrap();
        desk.refuses(&format!("{RECORD} {name}"), &[name, "overwrite"]);
        assert_eq!(fs::read(desk.path(name)).unwrap(), before);
    }
    desk.refuses(&format!("{RECORD} absent/a.replay"), &["absent/a.replay", "folder"]);
    desk.refuses("run cave.tmx --script 5000000 --record a.replay", &["1000000 ticks"]);
    desk.refuses("replay cave.tmx", &["cave.tmx", "not a recording"]);
}
