//! TOML tunings and the loader.

use surefoot::{Abilities, Tuning, vec2};
use surefoot_files::level::{self, Level};
use surefoot_files::tuning::{Loaded, Options};
use surefoot_files::{Memory, Result};

pub const KNIGHT: &str = include_str!("samples/knight.toml");

pub fn load(content: impl Into<Vec<u8>>, options: Options) -> Result<Loaded> {
    options.with_file("hero").load(&Memory::new().with("hero", content), None)
}

pub fn read(content: impl Into<Vec<u8>>) -> Loaded {
    load(content, Options::default()).unwrap()
}

fn level(tile: u32, preset: &str) -> Level {
    let map = format!(
        r#"<map width="1" height="1" tilewidth="{tile}" tileheight="{tile}">
             <properties><property name="preset" value="{preset}"/></properties>
             <layer name="solid" width="1" height="1"><data encoding="csv">1</data></layer></map>"#
    );
    Level::load(&Memory::new().with("a.tmx", map), "a.tmx", &level::Options::default()).unwrap()
}

#[test]
fn a_file_changes_its_preset_and_keeps_the_games_table() {
    let Loaded { tuning, game, preset, .. } = read(KNIGHT);
    assert_eq!((preset, tuning.jump.height, tuning.jump.count), ("plain", 42.5, 2));
    assert_eq!(tuning.wall_jump.velocity, vec2(140.0, 280.0));
    assert_eq!(tuning.abilities, Tuning::plain().abilities | Abilities::DASH);
    let deep = tuning.with_set("deep_mud").unwrap();
    assert_eq!((deep.run.speed, deep.jump.height), (40.0, 20.0));
    assert_eq!((&tuning.sets[0].surfaces[0][..], tuning.sets[1].in_water), ("mud", Some(true)));
    assert_eq!(game.parse::<serde_json::Value>().unwrap()["lance"]["name"], "Old Ash");
}

#[test]
fn every_spelling_of_a_key_means_the_same() {
    let clean = read("[jump]\nheight = 60").tuning;
    assert_eq!((clean.jump.height, clean.run.speed), (60.0, Tuning::agile().run.speed));
    let wide: Vec<u8> =
        "\u{feff}jump.height = 60".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(wide).tuning, clean);
    for text in
        ["jump = { height = 6e1 }", "'jump.height' = 60.0", "\u{feff}[run]\r\n[jump]\r\nheight=60"]
    {
        assert_eq!(read(text).tuning, clean, "{text}");
    }
}

#[test]
fn a_set_adds_to_the_presets_of_that_name_unless_those_are_dropped() {
    let merged = read("preset = 'speedster'\n[sets.underwater]\nrun.speed = 99").tuning;
    let wet = merged.with_set("underwater").unwrap();
    assert_eq!((wet.run.speed, wet.gravity.strength), (99.0, 225.0));
    assert!(read("preset = 'speedster'\npreset_sets = false").tuning.sets.is_empty());
}

#[test]
fn errors_give_the_line_and_the_way_out() {
    for (text, line, words) in [
        ("[jump]\n\nhieght = 3", 3, "jump.height"),
        ("# a\npreset = 'plian'", 2, "plain"),
        ("presett = 'plain'", 1, "\"preset\""),
        ("[jump]\npreset = 'plain'", 2, "move `preset` up"),
        ("[jump]\nheight = -3", 2, "from 0"),
        ("jump.height = nan", 1, "jump.height"),
        ("jump.count = 1.5", 1, "whole number"),
        ("jump = 3", 1, "group"),
        ("\njump.height = 1,5", 2, "no comma"),
        ("jump.height = 1\njump.height = 2", 2, "only one"),
        ("preset = “plain”", 1, "straight quotes"),
        ("version = 2\nwings = 1", 1, "version is 2"),
        ("[jump]\ntime_to_apex = 0.3\ndistance = 80", 3, "both set gravity"),
        ("[sets.ice]\nrun.sped = 3", 2, "run.speed"),
        ("[sets.ice]\ngrounded = 'yes'", 2, "true or false"),
        ("[sets.ice]\n\ncopy = 'snow'", 3, "snow"),
        ("[sets.ice]\ncopy = 'ice'", 2, "copies itself"),
        ("[sets.ice]\nrun.speed = 3\nbody.stand = [4, 4]", 3, "cannot differ"),
    ] {
        let error = load(text, Options::default()).unwrap_err();
        assert_eq!(error.place().map(|at| at.line), Some(line), "{error}");
        assert!(
            error.to_string().starts_with("hero:") && error.to_string().contains(words),
            "{error}"
        );
    }
}

#[test]
fn what_is_past_the_limits_is_refused() {
    let sets: String = (0..100).map(|number| format!("[sets.s{number}]\n")).collect();
    let deep = format!("game.a = {}", "[".repeat(100_000));
    for text in [sets, deep, format!("{}b = 1", "a.".repeat(100_000)), "# pad\n".repeat(200_000)] {
        assert!(load(text, Options::default()).is_err());
    }
}

#[test]
fn the_file_is_scaled_to_the_level_and_overrides_are_not() {
    let files = Memory::new().with("k.toml", KNIGHT).with("free.toml", "units.tile_size = 0");
    let options = Options::default().with_file("k.toml").with_override("run.speed = 7");
    let loaded = options.load(&files, Some(&level(32, "alpine"))).unwrap();
    let tuning = &loaded.tuning;
    assert_eq!((loaded.scale, tuning.jump.height, tuning.run.speed), (2.0, 85.0, 7.0));
    assert_eq!((tuning.with_set("mud").unwrap().run.speed, tuning.jump.coyote_time), (80.0, 0.1));
    assert_eq!(options.with_scale(3.0).load(&files, Some(&level(32, ""))).unwrap().scale, 3.0);
    assert_eq!(
        Options::default().with_file("free.toml").load(&files, Some(&level(32, ""))).unwrap().scale,
        1.0
    );
}

#[test]
fn the_user_outranks_the_level_and_the_level_the_default() {
    let preset = |options: Options, named: &str| {
        options.load(&Memory::new(), Some(&level(16, named))).map(|loaded| loaded.preset)
    };
    assert_eq!(preset(Options::default(), ""), Ok("agile"));
    assert_eq!(preset(Options::default(), "Speedster"), Ok("speedster"));
    assert_eq!(preset(Options::default().with_preset("plain"), "unheard of"), Ok("plain"));
    assert!(preset(Options::default(), "unheard of").unwrap_err().to_string().starts_with("a.tmx"));
    assert_eq!(load("", Options::default().with_preset("alpine")).unwrap().preset, "alpine");
    assert!(load(KNIGHT, Options::default().with_preset("alpine")).is_err());
}

#[test]
fn overrides_reach_sets_and_the_game_and_forgive_a_shell() {
    let all = [
        "controls.jump=Space",
        "jump.height=.5",
        "dash.aimed=True",
        "sets.mud.run.speed=5",
        "game.lance.reach=9",
    ];
    let loaded =
        load(KNIGHT, all.into_iter().fold(Options::default(), Options::with_override)).unwrap();
    let tuning = &loaded.tuning;
    assert_eq!((&tuning.controls.jump[..], tuning.jump.height), (&["Space".to_owned()][..], 0.5));
    assert!(tuning.dash.aimed && tuning.with_set("mud").unwrap().run.speed == 5.0);
    let lance = &loaded.game.parse::<serde_json::Value>().unwrap()["lance"];
    assert_eq!(*lance, serde_json::json!({ "reach": 9, "name": "Old Ash" }));
    let misspelt = load(KNIGHT, Options::default().with_override("sets.mudd.run.speed=5")).unwrap();
    assert!(loaded.warnings.is_empty() && misspelt.warnings[0].contains("\"mud\""));
    for wrong in
        ["jump.height", "jump.height=", "jump.height=1\nrun.speed=2", "=3", "units.tile_size=8"]
    {
        assert!(load(KNIGHT, Options::default().with_override(wrong)).is_err(), "{wrong}");
    }
}
