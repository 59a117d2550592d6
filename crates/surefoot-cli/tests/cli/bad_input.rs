use crate::desk::Desk;

#[test]
fn the_cause_is_named_and_the_status_is_2() {
    let desk = Desk::new();
    desk.write("hero.toml", "[sets.a]\nstates = ['flal']");
    desk.write("moves.txt", "5 right\n5 jmup");
    for (flags, naming) in [
        ("5~rihgt", &["rihgt", "right"][..]),
        ("moves.txt", &["moves.txt:2", "jump"]),
        ("absent.txt", &["absent.txt", "file"]),
        ("5 --set jump.hieght=3", &["hieght", "jump.height"]),
        ("5 --preset plian", &["plian", "plain"]),
        ("5 --tuning hero.toml", &["hero.toml", "flal", "fall"]),
        ("5 --tuning cave.tmx", &["cave.tmx", "not a tuning"]),
        ("5 --tick-rate -1", &["tick-rate"]),
        ("5 --scale nan", &["scale"]),
        ("5 --spawn=3", &["--spawn"]),
        ("5 --spawn=1e99,0", &["--spawn"]),
        ("5 --velocity=1e99,0", &["--velocity"]),
        ("5 --goal=1e99,0", &["--goal"]),
        ("5 --map things=solidd", &["--map", "\"solid\""]),
    ] {
        desk.refuses(&format!("run cave.tmx --script {flags}"), naming);
    }
    desk.refuses("inspect absent.tmx", &["absent.tmx"]);
    desk.refuses("inspect hero.toml --level A", &["not a level"]);
}

#[test]
fn no_text_of_a_users_steers_the_terminal() {
    let desk = Desk::new();
    let nasty = "a\u{1b}[2J\u{9b}\u{202e}\u{7f}";
    desk.level("cave.tmx", r#"<object id="3" type="a&#155;&#8238;&#127;" x="9" y="9"/>"#);
    desk.write("hero.toml", r#"sets."a\u001b[2J\u009b".grounded = true"#);
    for line in [
        "inspect cave.tmx".to_owned(),
        "inspect cave.tmx --json".to_owned(),
        "inspect hero.toml".to_owned(),
        format!("inspect {nasty}"),
        format!("run cave.tmx --script 1~{nasty}"),
        format!("run cave.tmx --script 1 --spawn {nasty}"),
    ] {
        let done = desk.call(&line);
        let all = done.out + &done.err;
        let is_safe =
            |letter: char| letter == '\n' || !(letter.is_control() || letter == '\u{202e}');
        assert!(all.contains("\\u") && all.chars().all(is_safe), "{all:?}");
    }
    assert_eq!(desk.json("inspect cave.tmx")[0]["entities"][0]["class"], "a\u{9b}\u{202e}\u{7f}");
}
