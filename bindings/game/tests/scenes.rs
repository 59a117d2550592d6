//! Plays the scenes that every language must agree on. Their README describes the commands.

use std::fmt::{Debug, Write};
use std::fs;
use std::path::{Path, PathBuf};
use std::str::{FromStr, Split};

use surefoot_game::files::{Disk, level, tuning};
use surefoot_game::surefoot::tuning::Value;
use surefoot_game::*;

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenes").join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

struct Words<'a>(std::iter::Peekable<Split<'a, char>>);

impl<'a> Words<'a> {
    fn word(&mut self) -> &'a str {
        self.0.next().expect("another word")
    }

    fn number<T: FromStr<Err: Debug>>(&mut self) -> T {
        self.word().parse().unwrap()
    }

    fn on(&mut self) -> bool {
        self.word() == "1"
    }

    fn point(&mut self) -> Point {
        Point::new(self.number(), self.number())
    }

    fn rect(&mut self) -> Rect {
        Rect::new(self.number(), self.number(), self.number(), self.number())
    }

    fn rest<T>(&mut self, one: fn(&mut Self) -> T) -> Vec<T> {
        std::iter::from_fn(|| self.0.peek().is_some().then(|| one(self))).collect()
    }

    fn file_or(&mut self, kept: &[u8]) -> Vec<u8> {
        self.0.next().map_or_else(|| kept.to_vec(), |name| fs::read(path(name)).unwrap())
    }

    fn part(&mut self, shape: &str, prefab: impl Fn(&str) -> Result<Prefab>) -> Result<Part> {
        let (id, prefab) = (self.number(), prefab(self.word())?);
        let shape = match shape {
            "rect" => Shape::Rect(self.rect()),
            _ => Shape::Polygon(self.rest(Self::point)),
        };
        Ok(Part { prefab, shape, id })
    }
}

/// Reads the commands up to `start`.
fn build<'a>(lines: impl Iterator<Item = Words<'a>>) -> Result<Game> {
    let (mut level, mut kinds) = (Blueprint::new(16.0), Vec::new());
    for mut words in lines {
        match words.word() {
            "text" => level = Blueprint::from_ascii(&read(words.word()), words.number())?,
            "file" => {
                level = Blueprint::load(&Disk, path(words.word()), &level::Options::default())?
            }
            "empty" => level = Blueprint::new(words.number()),
            "kind" => kinds.push((words.number(), level.prefab(words.word())?)),
            "grid" => {
                let (side, columns): (f64, i32) = (words.number(), words.number());
                let shape = Shape::Rect(Rect::new(0.0, 0.0, side, side));
                let whole = |prefab| vec![Part { prefab, shape: shape.clone(), id: 0 }];
                let cells = (0..).map(|at| [at % columns, at / columns]);
                level.add_grid(&Grid {
                    origin: Point::default(),
                    cell: Point::new(side, side),
                    kinds: kinds.drain(..).map(|(number, it)| (number, whole(it))).collect(),
                    cells: cells.zip(words.rest(Words::number)).collect(),
                })?;
            }
            "room" => level.add_room(words.rect())?,
            shape @ ("rect" | "polygon") => {
                level.add(&words.part(shape, |it| level.prefab(it))?)?
            }
            "start" => return Game::new(level, words.number()),
            other => panic!("unknown command {other}"),
        }
    }
    panic!("the scene never starts")
}

fn control(game: &mut Game, command: &str, mut words: Words) -> Result<()> {
    let mut it = game.control(CharacterId(words.number()))?;
    match command {
        "hold" => {
            let buttons = Buttons::from_bits(words.number()).unwrap();
            it.hold(Input { buttons, stick: words.point(), ..Input::default() });
            Ok(())
        }
        "teleport" => it.teleport(words.point()),
        "velocity" => it.set_velocity(words.point()),
        "hurt" => it.hurt(words.point()).map(drop),
        "ability" => it.set_ability(words.word(), words.on()),
        "follow" => it.follow(CharacterId(words.number()), words.number()),
        "go_to" => it.go_to(words.point()),
        other => panic!("unknown command {other}"),
    }
}

fn print_bytes(printed: &mut String, bytes: Vec<u8>) -> Vec<u8> {
    bytes.iter().for_each(|byte| write!(printed, "{byte:02x}").unwrap());
    printed.push('\n');
    bytes
}

/// What a scene prints.
fn play(scene: &str) -> Result<String> {
    let lines = scene.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut lines = lines.map(|line| Words(line.split(' ').peekable()));
    let mut game = build(&mut lines)?;
    let (mut printed, mut snapshot, mut save) = (String::new(), Vec::new(), Vec::new());
    for mut words in lines {
        let options = tuning::Options::default();
        match words.word() {
            shape @ ("rect" | "polygon") => game.add(&words.part(shape, |it| game.prefab(it))?)?,
            "preset" => _ = game.load_tuning(&Disk, &options.with_preset(words.word()))?,
            "tuning" => _ = game.load_tuning(&Disk, &options.with_file(path(words.word())))?,
            "key" => {
                game.set_key(TuningId(words.number()), words.word(), Value::Number(words.number()))?
            }
            "spawn" => _ = game.spawn(TuningId(words.number()), game.spawn_point())?,
            "spawn_at" => _ = game.spawn(TuningId(words.number()), words.point())?,
            "despawn" => game.despawn(&[CharacterId(words.number())])?,
            "place" => game.place(words.number(), words.point(), words.number(), words.point())?,
            "enable" => game.set_enabled(words.number(), words.on())?,
            "remove" => game.remove(words.number())?,
            "tile" => {
                let (grid, cell) = (words.number(), [words.number(), words.number()]);
                game.set_tile(grid, cell, Some(words.number()).filter(|&number| number > 0))?;
            }
            "signal" => game.set_signal(words.word(), words.on())?,
            "ticks" => {
                for _ in 0..words.number() {
                    game.tick();
                    let events = game.events().iter().flat_map(|it| [" ", it.kind.name()]);
                    writeln!(printed, "{:016x}{}", game.hash(), String::from_iter(events)).unwrap();
                }
            }
            "snapshot" => snapshot = print_bytes(&mut printed, game.snapshot().to_bytes()),
            "save" => save = print_bytes(&mut printed, game.save()),
            "restore" => game.restore(&Snapshot::from_bytes(&words.file_or(&snapshot))?)?,
            "load" => assert_eq!(game.load_save(&words.file_or(&save))?, [""; 0]),
            other => control(&mut game, other, words)?,
        }
    }
    Ok(printed)
}

#[test]
fn each_scene_prints_what_is_expected() {
    for name in read("index.txt").lines() {
        let printed = play(&read(&format!("{name}.scene"))).expect(name);
        let file = format!("{name}.expected");
        if std::env::var_os("SUREFOOT_BLESS").is_some() {
            fs::write(path(&file), &printed).unwrap();
        }
        let expected = read(&file);
        let advice = "if movement was meant to change, run this test with SUREFOOT_BLESS=1";
        for (line, (printed, expected)) in (1..).zip(printed.lines().zip(expected.lines())) {
            assert_eq!(printed, expected, "{file}:{line}: {advice}");
        }
        assert_eq!(printed.len(), expected.len(), "{file}: {advice}");
    }
}

/// Otherwise a binding could skip a command, and still agree.
#[test]
fn leaving_out_any_edit_or_order_changes_what_is_printed() {
    for name in read("index.txt").lines() {
        let scene = read(&format!("{name}.scene"));
        let whole = play(&scene).unwrap();
        let lines: Vec<_> = scene.lines().collect();
        let first_tick = lines.iter().position(|line| line.starts_with("ticks")).unwrap();
        for at in first_tick..lines.len() {
            let without = [&lines[..at], &lines[at + 1..]].concat().join("\n");
            assert_ne!(play(&without).ok().as_ref(), Some(&whole), "{name}: {}", lines[at]);
        }
    }
}
