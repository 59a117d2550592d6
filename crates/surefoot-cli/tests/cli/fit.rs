//! `fit`, and the files that it writes.

use std::fs;

use crate::desk::Desk;

fn text(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap()
}

#[test]
fn a_wish_in_tiles_gives_a_short_file_that_measure_agrees_with() {
    let desk = Desk::new();
    assert!(desk.says("fit --preset plain --want jump_height=4t --out a.toml").contains("Wrote"));
    assert_eq!(text(&desk, "a.toml"), "version = 1\npreset = \"plain\"\n\n[jump]\nheight = 64\n");
    let found = &desk.json("fit --want max_gap=5..6t --out a.toml")[0];
    let measured = &desk.json("measure --tuning a.toml")[0];
    assert_eq!(found["wishes"][0]["after"], measured["max_gap"]);
    assert!((80.0..96.0).contains(&measured["max_gap"].as_f64().unwrap()));
    assert!(text(&desk, "a.toml").contains("height = 64"), "the file was the start");
}

#[test]
fn a_levels_tiles_are_the_unit_and_the_file_stays_unscaled() {
    let desk = Desk::new();
    desk.write("big.tmx", text(&desk, "cave.tmx").replace("\"16\"", "\"32\""));
    desk.says("fit big.tmx --preset plain --want jump_height=4t --out a.toml");
    assert!(text(&desk, "a.toml").contains("height = 64"));
    let height = desk.json("measure big.tmx --tuning a.toml")[0]["jump_height"].as_f64().unwrap();
    assert_eq!(height.round(), 128.0);
}

#[test]
fn the_starting_files_comments_and_other_keys_are_kept() {
    let desk = Desk::new();
    let hero = "# Our hero\r\npreset = 'plain'\r\njump.height = 40 # low\r\ndash.speed = 333\r\n";
    desk.write("hero.toml", hero);
    for out in ["copy.toml", "hero.toml"] {
        desk.says(&format!("fit --tuning hero.toml --want jump_height=70 --out {out}"));
        assert_eq!(text(&desk, out), hero.replace("40", "70"));
    }
}

#[test]
fn nobodys_work_is_overwritten() {
    let desk = Desk::new();
    desk.write("hero.toml", "preset = 'plain'\ndash.speed = 333\n");
    desk.write("icy.toml", "[sets.ice]\nsurfaces = ['ice']\nrun.turn_time = 2\n");
    for (name, why) in
        [("cave.tmx", "--out"), ("hero.toml", "dash.speed"), ("icy.toml", "sets.ice")]
    {
        let before = text(&desk, name);
        desk.refuses(&format!("fit --preset plain --want max_ledge=4t --out {name}"), &[name, why]);
        assert_eq!(text(&desk, name), before);
    }
    for wish in ["max_ledge=4t", "max_ledge=5t"] {
        desk.says(&format!("fit --preset plain --want {wish} --out again.toml"));
    }
}

#[test]
fn wishes_that_a_pin_or_an_override_blocks_are_a_no() {
    let desk = Desk::new();
    for pin in ["--pin jump.height", "--pin run,jump", "--set jump.height=51"] {
        let done = desk.call(&format!("fit --preset plain --want max_ledge=4t {pin} --out a.toml"));
        assert!(done.status == 1 && done.out.contains("NOT MET"), "{pin}: {}", done.out);
        assert!(!desk.path("a.toml").exists());
    }
    desk.refuses("fit --want max_gap=5t --pin run.sped", &["--pin", "run.speed"]);
    desk.refuses("fit --want max_gpa=5t", &["--want", "max_gap"]);
    desk.refuses("fit --preset plain", &["--want", "--trace"]);
}

#[test]
fn a_trace_in_metres_gives_a_tuning_its_error_and_a_plot() {
    let desk = Desk::new();
    let row =
        |frame: u32| format!("{},{},2,right\n", f64::from(frame) / 50.0, f64::from(frame) / 5.0);
    desk.write("log.csv", format!("time,x,y,held\n{}", (0..50).map(row).collect::<String>()));
    let call = "fit --preset plain --trace log.csv --trace-unit 16 --out a.toml --svg a.svg";
    let found = &desk.json(call)[0];
    assert_eq!(
        (&found["changes"]["run.speed"]["after"], &found["frame_rate"]),
        (&160.0.into(), &50.into())
    );
    assert!(found["error"]["worst"].as_f64().unwrap() < 0.01);
    assert!(
        text(&desk, "a.toml").contains("speed = 160") && text(&desk, "a.svg").contains("<path")
    );
    assert!(desk.says(call).contains("jump.height"), "it says what the trace does not settle");
    desk.refuses("fit --trace log.csv --out log.csv", &["--out", "log.csv"]);
    desk.refuses("fit --trace cave.tmx", &["cave.tmx", "time,x,y,held"]);
}
