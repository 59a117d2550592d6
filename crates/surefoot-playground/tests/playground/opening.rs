//! Every file that is given has its fate told, and a broken one blocks no other.

use std::io::{Cursor, Write};

use surefoot::Buttons;
use surefoot_playground::session::{
    Action, Edit, Fate, Given, Kind, Question, Request, RowEdit, Session, Store,
};

use crate::desk::{Desk, ROWS, case, page, sheet};
use crate::seat::{Folder, yard};

const CUT_OFF: &str = "<map width=";

#[test]
fn of_a_broken_and_a_good_file_each_has_its_fate() {
    let mut session = page();
    session.give(&[("cave.tmx", CUT_OFF), ("hero.json", &sheet("run"))]);
    assert_eq!(session.fate("hero.json"), Fate::Opened(Kind::Sprite));
    assert!(
        session.fate("cave.tmx") == Fate::Waiting && session.complaints().contains("cave.tmx:1")
    );

    session.give(&[("yard.tmx", &yard("")), ("other.json", &sheet("run")[..50])]);
    assert_eq!(session.fate("yard.tmx"), Fate::Opened(Kind::Level));
    assert!(session.fate("other.json").to_string().contains("line 1"));
}

#[test]
fn a_broken_map_does_not_disturb_one_that_waits_for_its_tileset() {
    let mut session = page();
    session.give_cases(&["mine.tmx"]);
    session.give(&[("cave.tmx", CUT_OFF)]);
    let complaints = session.complaints();
    assert!(
        complaints.contains("mytiles.tsx") && complaints.contains("cave.tmx:1"),
        "{complaints}"
    );
    session.apply(Action::Dismiss);
    assert_eq!(session.complaints(), "");
    session.give(&[("cave.tmx", CUT_OFF)]);
    assert!(session.complaints().contains("cave.tmx:1"), "given again, it is told of again");
    session.give_cases(&["mytiles.tsx"]);
    assert_eq!((session.title(), &*session.complaints()), ("mine", ""));
}

#[test]
fn a_map_opens_once_its_tileset_is_mended_and_the_error_goes() {
    let mut session = page();
    session.give_cases(&["mine.tmx"]);
    session.give(&[("mytiles.tsx", "<tileset name=")]);
    assert!(
        session.complaints().contains("mytiles.tsx:1")
            && session.fate("mytiles.tsx") == Fate::Waiting
    );
    session.give_cases(&["mytiles.tsx"]);
    assert_eq!((session.title(), &*session.complaints()), ("mine", ""));
    assert_eq!(session.fate("mytiles.tsx"), Fate::PartOf(Kind::Level));
}

#[test]
fn every_missing_template_is_named_at_once() {
    let names = ["bat", "bee", "coin", "crab", "door", "frog", "gem"].map(|it| format!("{it}.tx"));
    let object = |(id, name)| format!(r#"<object id="1{id}" template="{name}" x="0" y="0"/>"#);
    let mut session = page();
    session.give(&[("zoo.tmx", &yard(&String::from_iter(names.iter().enumerate().map(object))))]);
    let complaints = session.complaints();
    assert!(names.iter().all(|name| complaints.contains(name)), "{complaints}");
}

#[test]
fn on_disk_too_a_map_waits_for_its_tileset() {
    let (folder, options) = (Folder::new(), Default::default());
    let mut session = Session::new(options, Store::Disk).unwrap();
    session.apply(Action::Give(vec![Given::on_disk(folder.write("mine.tmx", case("mine.tmx")))]));
    assert!(session.watched().any(|it| it.ends_with("mytiles.tsx")));
    folder.write("mytiles.tsx", case("mytiles.tsx"));
    session.apply(Action::Refresh);
    assert_eq!((session.title(), &*session.complaints()), ("mine", ""));
}

#[test]
fn a_broken_sprite_or_tuning_stops_no_level_and_a_row_can_be_mended() {
    let mut session = page();
    session.give(&[
        ("hero.json", &sheet("run")),
        ("rows.toml", ROWS),
        ("hero.toml", "jump.height = 30"),
    ]);
    session.give(&[("hero.json", "{\"frames\": ["), ("hero.toml", "jump.height = ")]);
    session.pick("cave", true);
    assert!(session.level().built_in().unwrap().name == "cave" && session.height() == 30.0);
    assert_eq!(session.problems().iter().filter(|it| it.is_of_open).count(), 2);

    session.give(&[("hero.json", &sheet("jog"))]);
    session.pick("loop", false);
    assert_eq!(session.title(), "Loop course");
    assert!(session.complaints().contains("row 2"), "{}", session.complaints());
    let mut row = session.documents().rows.value().rows()[1].clone();
    row.clip = "jog".into();
    session.apply(Action::Edit(Edit::Row(1, RowEdit::Replace(row.into()))));
    assert_eq!(session.complaints(), "");
}

#[test]
fn a_room_that_comes_later_joins_its_project() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../surefoot-files/tests/files/samples");
    let read = |name| std::fs::read_to_string(format!("{samples}/{name}")).unwrap();
    let mut session = page();
    session.give(&[("keep.ldtk", &read("keep.ldtk"))]);
    assert!(
        (session.complaints() + &session.documents().notes().concat()).contains("Cellar.ldtkl")
    );
    session.give(&[("Cellar.ldtkl", &read("keep/Cellar.ldtkl"))]);
    assert_eq!(session.fate("Cellar.ldtkl"), Fate::PartOf(Kind::Level));
    assert_eq!(session.level().level.other_rooms.len(), 1);
}

#[test]
fn a_mapping_file_is_known_alone_or_with_its_map_and_a_tuning() {
    let mut session = page();
    session.give_cases(&["ambig.surefoot.toml"]);
    assert!(session.fate("ambig.surefoot.toml").to_string().contains("mapping of the level ambig"));
    session.give(&[("mine.toml", "solid = ['Rocks']")]);
    assert!(session.fate("mine.toml").to_string().contains("is a mapping"));

    let mut session = page();
    session.give_cases(&["ambig.surefoot.toml", "hero.toml", "ambig.tmx", "mytiles.tsx"]);
    let fates = ["ambig.surefoot.toml", "hero.toml", "ambig.tmx"].map(|it| session.fate(it));
    assert_eq!(fates, [Kind::Mapping, Kind::Tuning, Kind::Level].map(Fate::Opened));
    assert!(
        session.level().unclear.is_none() && session.game().controller.tuning().run.speed == 200.0
    );
}

#[test]
fn another_level_of_the_same_name_starts_at_its_own_spawn() {
    let mut session = page();
    let checkpoint = r#"<object id="3" type="checkpoint" x="132" y="128" width="16" height="32"/>"#;
    session.give(&[("Level1Map.tmx", &yard(checkpoint))]);
    session.hold(Buttons::RIGHT, 40);
    session.give(&[("Level1Map.tmx", &yard(""))]);
    assert_eq!(session.game().character().position().x, 180.0, "with the same start it is an edit");
    assert_eq!(session.game().player.respawner.point().x, 100.0, "whose checkpoint is gone");
    session.give(&[("Level1Map.tmx", &yard("").replace(r#"x="100""#, r#"x="700""#))]);
    assert_eq!(session.game().character().position().x, 700.0);
}

#[test]
fn a_picture_is_kept_for_its_map_and_aseprite_s_own_file_is_explained() {
    let mut session = page();
    session.give_cases(&["mytiles.png"]);
    assert!(matches!(session.fate("mytiles.png"), Fate::Kept(_)));
    session.give_cases(&["mine.tmx", "mytiles.tsx"]);
    assert!(session.level().level.art.images[0].found);
    session.give(&[("hero.aseprite", "\0\0\0\0")]);
    assert!(session.fate("hero.aseprite").to_string().contains("export a sheet"));
}

#[test]
fn a_folder_s_other_text_is_no_error_and_no_rival_to_its_tuning() {
    let mut session = page();
    let others = [
        ("readme.txt", "Art\n=====\nBy Ann"),
        ("README.md", "# Our game"),
        ("LICENSE", "MIT"),
        ("Makefile", "CC=gcc"),
    ];
    session.give(&[&others[..], &[("hero.toml", "jump.height = 30")]].concat());
    assert_eq!((session.height(), &*session.complaints()), (30.0, ""));
    for (name, _) in others {
        assert!(session.fate(name).to_string().contains("this is not a level"), "{name}");
    }
    session.give(&[("hero.toml.txt", "jump.height = 40")]);
    assert_eq!(session.height(), 40.0);
}

#[test]
fn two_maps_are_a_choice_but_those_of_a_world_are_not() {
    let mut session = page();
    session.give(&[("east.tmx", &yard("")), ("west.tmx", &yard(""))]);
    let Some(Question::Choose(levels)) = session.question() else { panic!("nothing is asked") };
    session.apply(Action::Open(levels[1].clone()));
    assert!(session.title() == "west" && session.question().is_none());
    assert!(matches!(session.fate("east.tmx"), Fate::Offered(_)));

    let (mut session, world) = (
        page(),
        r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 1280, "y": 0}]}"#,
    );
    session.give(&[("a.tmx", &yard("")), ("b.tmx", &yard("")), ("both.world", world)]);
    assert!(session.question().is_none() && session.fate("b.tmx") == Fate::PartOf(Kind::Level));
    session.apply(Action::Open(Request::Room("b".into())));
    assert_eq!((session.title(), session.level().rooms.len()), ("b", 2));
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn in_a_zip_two_files_of_one_name_do_not_clash() {
    let (ambig, mapping, tiles) =
        (case("ambig.tmx"), case("ambig.surefoot.toml"), case("mytiles.tsx"));
    let bytes = zip(&[
        ("one/map.tmx", &ambig),
        ("one/map.surefoot.toml", &mapping),
        ("one/mytiles.tsx", &tiles),
        ("two/map.tmx", &ambig),
        ("two/mytiles.tsx", &tiles),
        ("__MACOSX/one/._map.tmx", b"\0"),
        ("../outside.tmx", &ambig),
    ]);
    let mut session = page();
    session.apply(Action::Give(vec![Given::with_bytes("game.zip", &bytes)]));
    let Some(Question::Choose(levels)) = session.question() else { panic!("nothing is asked") };
    let mut is_unclear = |level: &Request| {
        session.apply(Action::Open(level.clone()));
        session.level().unclear.is_some()
    };
    assert_eq!(levels.iter().map(&mut is_unclear).collect::<Vec<_>>(), [false, true]);

    session.give(&[("map.tmx", &yard(""))]);
    assert_eq!(session.fates()[0], ("game/two/map.tmx".into(), Fate::Opened(Kind::Level)));
    session.apply(Action::Give(vec![Given::with_bytes("cut.zip", &bytes[..bytes.len() / 2])]));
    assert!(session.fate("cut.zip").to_string().contains("not a zip that can be opened"));
}

#[test]
fn a_zip_of_another_method_is_not_called_damaged() {
    const BZIP2: u8 = 12;
    let mut bytes = zip(&[("yard.tmx", yard("").as_bytes())]);
    let directory = bytes.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    (bytes[8], bytes[directory + 10]) = (BZIP2, BZIP2);
    let mut session = page();
    session.apply(Action::Give(vec![Given::with_bytes("game.zip", bytes)]));
    assert!(session.fate("game.zip").to_string().contains("unpack it"));
}

#[test]
fn a_folder_on_disk_opens_with_all_that_is_in_it() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("feel/.git")).unwrap();
    folder.write("yard.tmx", yard(""));
    folder.write("feel/hero.toml", "jump.height = 30");
    folder.write("feel/.git/config.toml", "[core]");
    let mut session = Session::new(Default::default(), Store::Disk).unwrap();
    session.apply(Action::Give(vec![Given::on_disk(folder.path(""))]));
    assert_eq!((session.title(), session.height(), session.fates().len()), ("yard", 30.0, 2));
    session.apply(Action::Give(vec![Given::on_disk(folder.write("game.zip", zip(&[])))]));
    assert!(session.fate("game.zip").to_string().contains("unpack it"));
}

#[test]
fn a_set_for_ice_applies_on_the_tour_and_a_tag_that_nothing_has_is_pointed_out() {
    let mut session = page();
    session.give(&[(
        "hero.toml",
        "[sets.slide]\nsurfaces = ['ice']\n[sets.wade]\nsurfaces = ['mud']",
    )]);
    let notes = session.documents().notes();
    assert!(notes.len() == 1 && notes[0].contains("mud"), "{notes:?}");
    let ice = surefoot::vec2(2600.0, -112.0);
    session.apply(Action::Edit(Edit::Place(surefoot_files::level::Role::Spawn, Some(ice))));
    session.hold(Buttons::empty(), 5);
    assert_eq!(session.game().controller.movement_set(session.game().character()), Some("slide"));
}
