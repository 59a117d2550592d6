//! FlatRedBall's values.

use surefoot::{Buttons, Controller, Tuning, World};
use surefoot_files::tuning::Options;
use surefoot_files::{Kind, Memory};

use crate::tuning::{load, read};

const VALUES: &str = include_str!("samples/knight.csv");

/// The set in force, the top speed and the greatest height in a second with these buttons held.
fn second(tuning: &Tuning, held: Buttons) -> (String, f64, f64) {
    let mut world = World::from_ascii("@...............\n################", 16.0).unwrap();
    let controller = Controller::new(tuning, 60).unwrap();
    let mut hero = controller.spawn(&world, world.spawn_point()).unwrap();
    let mut height = 0.0_f64;
    for _ in 0..60 {
        controller.tick(&mut world, &mut hero, held);
        height = height.max(hero.position().y - 16.0);
    }
    (controller.movement_set(&hero).unwrap().to_owned(), hero.velocity().x, height)
}

#[test]
fn the_rows_drive_the_character() {
    let tuning = read(VALUES).tuning;
    assert_eq!(second(&tuning, Buttons::RIGHT), ("Ground".to_owned(), 110.0, 0.0));
    assert_eq!(
        second(&tuning, Buttons::RIGHT | Buttons::SPRINT),
        ("Sprinting".to_owned(), 170.0, 0.0)
    );
    // 300 px/s is kept up for six frames, each of which loses a little, under the air row's gravity.
    let expected = 300.0 * 300.0 / 2400.0 + 6.0 * (300.0 - 10.0) / 60.0;
    assert!((second(&tuning, Buttons::JUMP).2 - expected).abs() < 0.1);
    assert_eq!(
        (tuning.air.speed_factor, tuning.air.max_fall_speed, tuning.ladder.speed),
        (0.8, 380.0, 55.0)
    );
    let swamp = tuning.with_set("Swamp").unwrap();
    assert_eq!((swamp.run.speed, swamp.gravity.strength, swamp.jump.height), (45.5, 600.0, 27.0));
}

#[test]
fn an_override_still_acts() {
    let tuning = load(VALUES, Options::default().with_override("run.speed=50")).unwrap().tuning;
    assert_eq!(second(&tuning, Buttons::RIGHT).1, 50.0);
}

#[test]
fn however_a_spreadsheet_saved_it_the_result_is_the_same() {
    let (header, rows) = VALUES.split_once('\n').unwrap();
    let european = format!(
        "{}\n{}",
        header.replace("),", ");").replace("\",", "\";"),
        rows.replace(',', ";").replace('.', ",")
    );
    let forms = [
        european.replace("1200", "1.200").replace("True", "WAHR"),
        format!("sep=;\n{european}"),
        format!("{header}\n{}", rows.replace("1200", "\"1,200\"")),
        format!("Knight, second draft\n\n{header}\n,,,\n\n// slower?\n{rows}\n\n,,"),
        format!("\u{feff}{}", VALUES.replace('\n', ",\r\n")),
        VALUES.replace(',', "\t"),
    ];
    let clean = read(VALUES);
    for form in forms {
        assert_eq!(read(&*form), clean, "{form}");
        let wide = "\u{feff}".encode_utf16().chain(form.encode_utf16()).flat_map(u16::to_be_bytes);
        assert_eq!(read(wide.collect::<Vec<_>>()), clean);
    }
}

#[test]
fn other_names_are_matched_and_that_is_said() {
    let header = "JumpVelocity,MaxFallSpeed,Gravity,MaxSpeedX,Name";
    for (ground, air) in [("On Ground", "In air"), ("Walking", "Falling"), ("Boden", "Luft")] {
        let loaded = read(format!("{header}\n0,300,1000,50,{air}\n200,300,500,100,{ground}"));
        let tuning = &loaded.tuning;
        assert_eq!(
            (tuning.run.speed, tuning.gravity.strength, tuning.jump.height),
            (100.0, 1000.0, 20.0)
        );
        assert!(loaded.warnings[0].contains(ground) && loaded.warnings[0].contains(air));
    }
    let tuning = read(format!(
        "{header}\n200,300,500,100,Ground\n150,300,500,100,Air\n240,70,500,100,WallSliding"
    ))
    .tuning;
    assert_eq!(
        (tuning.jump.count, tuning.wall.slide_speed, tuning.wall_jump.velocity.y),
        (2, 70.0, 240.0)
    );
}

#[test]
fn what_is_unclear_names_its_line_and_cause() {
    let header = "Name;MaxSpeedX;Gravity;MaxFallSpeed;JumpVelocity";
    for (text, line, words) in [
        (format!("{header}\n\nGround;100;1,200;300;200"), 3, "fraction or thousands"),
        (format!("{header}\nGround;fast;900;300;200"), 2, "MaxSpeedX is \"fast\""),
        (format!("{header}\nGround;100;900"), 2, "3 cells"),
        (format!("{header}\nGround;100;0;300;200"), 2, "gravity"),
        (format!("{header}\nGround;1;9;3;2\nGround;1;9;3;2"), 3, "twice"),
        ("Name;MaxSpeedX\nGround;100".to_owned(), 1, "Gravity is missing"),
        (VALUES.replace("0.3,", "0,3,"), 2, "0.5 and not 0,5"),
    ] {
        let error = load(text, Options::default()).unwrap_err();
        assert_eq!(error.place().map(|at| at.line), Some(line), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
    assert!(
        read(format!("{header}\nGround;;900;300;200")).warnings[0].contains("MaxSpeedX is empty")
    );
}

#[test]
fn columns_are_found_in_any_order_and_spelling() {
    let reversed = |line: &str| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n";
    let text = VALUES
        .replace("\"Name (System.String, required)\"", "name")
        .replace("MaxSpeedX", "Max Speed X");
    let text: String = text.lines().map(reversed).collect();
    assert_eq!(Kind::of(&Memory::new().with("values", &*text), "values"), Ok(Kind::Tuning));
    assert_eq!(read(text), read(VALUES));
}
