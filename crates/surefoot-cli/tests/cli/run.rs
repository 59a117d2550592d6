use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::desk::{Desk, SPAWN};

const RUN: &str = "run cave.tmx --preset plain --script";

#[test]
fn the_trace_has_tick_0_and_y_down() {
    let desk = Desk::new();
    let rows = desk.json(&format!("{RUN} 5~right;20~jump;40~left"));
    assert_eq!(rows.len(), 66);
    let fields = |tick: usize, names: &[&str]| {
        json!(names.iter().map(|name| &rows[tick][name]).collect::<Vec<_>>())
    };
    assert_eq!(
        fields(0, &["x", "y", "state", "grounded", "angle"]),
        json!([40.0, 160.0, "idle", true, 0.0])
    );
    assert_eq!(fields(6, &["x", "events", "angle"]), json!([50.0, ["jumped"], null]));
    assert!(
        (rows[25]["y"].as_f64().unwrap() - 110.0).abs() < 0.01
            && rows[6]["vy"].as_f64() < Some(0.0)
    );
    assert!(!json!(rows).to_string().contains("-0.0,") && rows[0]["hash"] != rows[1]["hash"]);
}

#[test]
fn people_get_the_ticks_that_matter_and_the_log_gives_causes() {
    let desk = Desk::new();
    let table = desk.says(&format!("{RUN} 100~right"));
    let ticks: Vec<_> = table.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(ticks, ["tick", "0", "1", "100"]);
    assert_eq!(desk.says(&format!("{RUN} 100~right --every-tick")).lines().count(), 102);
    assert!(desk.says(&format!("{RUN} 2;1~jump --log")).starts_with("tick 3: idle -> jump ("));
    assert_eq!(desk.json(&format!("{RUN} 1~jump --log"))[1]["log"].as_array().unwrap().len(), 1);
}

#[test]
fn on_the_ground_only_the_velocity_along_it_counts() {
    let desk = Desk::new();
    let velocity = |place: &str| {
        let start = &desk.json(&format!("{RUN} 0 --velocity -30,-200 --spawn {place}"))[0];
        json!([start["vx"], start["vy"]])
    };
    assert_eq!(velocity("40,160"), json!([-30.0, 0.0]));
    assert_eq!(velocity("40,100"), json!([-30.0, -200.0]));
}

#[test]
fn a_goal_on_the_floor_takes_the_place_of_the_levels() {
    let desk = Desk::new();
    desk.level(
        "cave.tmx",
        &format!(r#"{SPAWN}<object id="3" type="goal" x="61" y="140" width="9" height="20"/>"#),
    );
    let reached = |flags: &str| {
        let rows = desk.json(&format!("{RUN} 60~right{flags}"));
        (0..rows.len())
            .filter(|&tick| rows[tick]["events"].as_array().unwrap().contains(&json!("goal")))
            .collect::<Vec<_>>()
    };
    assert_eq!((reached(""), reached(" --goal=101,160")), (vec![8], vec![27]));
}

#[test]
fn a_script_may_be_a_file_or_standard_input() {
    let desk = Desk::new();
    let text = "\u{feff}# warm up\r\n5 right\r\n3 jump\r\n";
    desk.write("1 hop.txt", text);
    let expected = desk.says(&format!("{RUN} 5~right;3~jump"));
    assert_eq!(desk.says(&format!("{RUN} 1~hop.txt")), expected);
    let mut child = desk
        .command(&format!("{RUN} -"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, expected.as_bytes());
}

#[test]
fn guesses_take_one_line_and_a_mapping_ends_them() {
    let desk = Desk::new();
    let cells = format!("{}1,1,1", "0,".repeat(9));
    desk.write("old.tmx", format!(
        r#"<map width="3" height="4" tilewidth="16" tileheight="16">
             <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1"/>
             <layer name="Ground" width="3" height="4"><data encoding="csv">{cells}</data></layer></map>"#
    ));
    let err = desk.call("run old.tmx --script 1").err;
    assert!(
        err.lines().count() == 1 && err.contains("convention") && err.contains("no spawn"),
        "{err}"
    );
    assert_eq!(desk.call("run old.tmx --script 1 --solid Ground --spawn=8,48").err, "");
}

#[test]
fn a_reader_that_goes_away_ends_it_quietly() {
    let desk = Desk::new();
    let mut command = desk.command(&format!("{RUN} 90000000 --json"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty());
}
