//! No edit is lost without a question.

use std::collections::BTreeMap;

use surefoot::Buttons;
use surefoot::tuning::Value;
use surefoot_files::level::{MappingFile, Role};
use surefoot_files::rows::Rows;
use surefoot_files::tuning::Loaded;
use surefoot_playground::Options;
use surefoot_playground::session::{
    Action, Answer, Edit, Given, Kind, Link, Question, Request, RowEdit, Session, Store, Travel,
};

use crate::desk::{Desk, ROWS, page, sheet};
use crate::seat::{Folder, yard};

fn with_an_edited_row() -> Session {
    let mut session = page();
    session.give(&[("hero.json", &sheet("run"))]);
    session.apply(Action::Edit(Edit::Row(0, RowEdit::Remove)));
    session
}

#[test]
fn a_kept_tuning_keeps_its_edits_and_is_scaled_to_the_new_tiles() {
    let mut session = page();
    session.set("jump.height", 90.0);
    session.pick("loop", true);
    assert!(session.question().is_none() && session.height() == 90.0);
    session.give(&[("big.tmx", &yard("").replace(r#"tileheight="16""#, r#"tileheight="24""#))]);
    assert_eq!((session.height(), session.documents().edited()), (135.0, vec![Kind::Tuning]));
    let text = session.documents().tuning.value().loaded.to_toml("").unwrap();
    assert!(text.contains("height = 90") && !text.contains("speed"), "{text}");
}

#[test]
fn a_replay_s_tuning_can_be_kept() {
    let mut session = page();
    session.set("jump.height", 90.0);
    session.hold(Buttons::RIGHT, 10);
    session.apply(Action::SaveReplay);
    session.answer(Answer::Path("take".into()));
    let (_, replay) = session.take_downloads().pop().unwrap();
    let mut session = page();
    session.apply(Action::Give(vec![Given::with_bytes("take.replay", replay)]));
    session.pick("cave", true);
    assert_eq!(session.height(), 90.0);
}

#[test]
fn another_file_of_the_same_name_waits_for_an_answer() {
    let mut session = page();
    session.give(&[("hero.toml", "jump.height = 30")]);
    session.set("jump.height", 90.0);
    for (answer, height) in [(Answer::No, 90.0), (Answer::Yes, 40.0)] {
        session.give(&[("hero.toml", "jump.height = 40")]);
        assert!(session.asks_about_edits() && session.height() == 90.0);
        session.answer(answer);
        assert!(session.question().is_none() && session.height() == height);
    }
}

#[test]
fn edited_rows_are_saved_and_then_the_dropped_ones_of_that_name_open() {
    let mut session = with_an_edited_row();
    let edited = session.documents().rows.value().to_toml().unwrap();
    session.give(&[("hero-rows.toml", &ROWS.repeat(4))]);
    session.apply(Action::Save(Kind::Rows));
    let Some(Question::Path(_, suggested)) = session.question() else { panic!("no name is asked") };
    session.answer(Answer::Path(suggested));
    assert_eq!(session.take_downloads(), [("hero-rows.toml".into(), edited.as_bytes().into())]);
    assert!(session.question().is_none() && session.rows() == 8);
}

#[test]
fn discarded_rows_do_not_come_along_to_another_sprite() {
    let mut session = with_an_edited_row();
    let fewer = session.rows();
    session.give(&[("other.json", &sheet("run"))]);
    session.answer(Answer::Yes);
    assert_eq!((session.rows(), session.documents().edited()), (fewer + 1, vec![]));
}

#[test]
fn rows_wait_for_their_sprite_and_giving_them_again_asks() {
    let mut session = page();
    session.give(&[("rows.toml", ROWS)]);
    assert!(session.complaints().contains("wait for a sprite"));
    session.give(&[("hero.json", &sheet("run"))]);
    assert_eq!((session.rows(), &*session.complaints()), (2, ""));
    session.apply(Action::Edit(Edit::Row(0, RowEdit::Remove)));
    session.give(&[("rows.toml", ROWS)]);
    session.answer(Answer::Yes);
    assert_eq!(session.rows(), 2);
    session.apply(Action::SaveAs(Kind::Rows));
    assert!(matches!(session.question(), Some(Question::Path(..))));
}

#[test]
fn chosen_keys_go_along_to_the_next_level() {
    let mut session = page();
    let keys = Value::List(vec![Value::Text("B".into())]);
    session.apply(Action::Edit(Edit::Keys(vec![("controls.jump", keys)])));
    session.pick("loop", false);
    let tuning = session.game().controller.tuning();
    assert!(session.question().is_none() && tuning.controls.jump == ["B"]);
    assert_eq!(tuning.run, surefoot::Tuning::speedster().run);
}

#[test]
fn a_file_that_changes_under_edits_is_not_saved_over_unasked() {
    let folder = Folder::new();
    let mut options = folder.level(&yard(""));
    options.tuning.file = Some(folder.write("hero.toml", "jump.height = 30"));
    let mut session = Session::new(options, Store::Disk).unwrap();
    session.set("jump.height", 90.0);
    let theirs = folder.write("hero.toml", "jump.height = 44 # theirs");
    session.apply(Action::Save(Kind::Tuning));
    assert!(matches!(session.question(), Some(Question::Conflict(Kind::Tuning))));
    assert!(std::fs::read_to_string(&theirs).unwrap().contains("44"));
    session.answer(Answer::No);
    session.apply(Action::Save(Kind::Tuning));
    assert!(std::fs::read_to_string(&theirs).unwrap().contains("90 # theirs"));
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn file(&mut self) -> (&'static str, String) {
        let number = self.below(3);
        let (names, text) = match self.below(5) {
            0 => (["a.tmx", "b.tmx"], yard("").replace("100", &format!("10{number}"))),
            1 => (["a.toml", "tuning.toml"], format!("jump.height = 3{number}")),
            2 => (["a.json", "b.json"], sheet(["run", "run", "jog"][number])),
            3 => (["a-rows.toml", "b-rows.toml"], ROWS.repeat(number + 1)),
            _ => (["a.surefoot.toml", "b.surefoot.toml"], format!("ignore = ['tile:{number}']")),
        };
        let length = if self.below(5) == 0 { text.len() - 3 } else { text.len() };
        (names[self.below(2)], text[..length].to_owned())
    }
}

/// What stands for the content of a document, or of a file of its kind.
fn essence(session: &Session, kind: Kind) -> String {
    let documents = session.documents();
    match kind {
        Kind::Tuning => documents.tuning.value().tuning().jump.height.to_string(),
        Kind::Rows => format!("{:?}", documents.rows.value().rows()),
        _ => documents.mapping.value().text().to_owned(),
    }
}

fn essence_of_file(
    files: &dyn surefoot_files::Files,
    kind: Kind,
    path: &std::path::Path,
) -> Option<String> {
    Some(match kind {
        Kind::Tuning => Loaded::load(files, path, None).ok()?.tuning.jump.height.to_string(),
        Kind::Rows => format!("{:?}", Rows::load(files, path).ok()?.rows()),
        _ => MappingFile::load(files, path).ok()?.text().to_owned(),
    })
}

fn any_action(dice: &mut Dice, session: &Session, folder: &Folder) -> Action {
    let kind = [Kind::Tuning, Kind::Rows, Kind::Mapping][dice.below(3)];
    let is_disk = session.store().is_disk();
    let place = |name: &str| if is_disk { folder.path(name) } else { name.into() };
    match dice.below(if session.question().is_some() { 22 } else { 14 }) {
        0..=2 => {
            let given = |(name, text): (&str, String)| match is_disk {
                true => Given::on_disk(folder.write(name, text)),
                false => Given::with_bytes(name, text),
            };
            Action::Give((0..=dice.below(3)).map(|_| given(dice.file())).collect())
        }
        3 => {
            let (name, text) = dice.file();
            folder.write(name, text);
            Action::Refresh
        }
        4 | 5 => {
            Action::Edit(Edit::Keys(vec![("jump.height", (60.0 + dice.below(99) as f64).into())]))
        }
        6 | 7 => {
            let row =
                surefoot::animation::Row::new("idle").with(|it| it.rate = dice.below(99) as f64);
            Action::Edit(Edit::Row(0, RowEdit::Insert(row.into())))
        }
        8 | 9 => Action::Edit(Edit::Role(format!("tile:9{}", dice.below(99)), Some(Role::Water))),
        10 => [Action::Save(kind), Action::SaveAs(kind)][dice.below(2)].clone(),
        11 => Action::Travel(kind, [Travel::Undo, Travel::Redo][dice.below(2)]),
        12 => {
            let level = surefoot_playground::built_in_levels()[5];
            let link = Request::Link(Link { level, tuning: Some("jump.height = 21".into()) });
            let own = Request::BuiltIn { level, keeps_tuning: dice.below(2) == 0 };
            Action::Open([link, own.clone(), own][dice.below(3)].clone())
        }
        13 => [Action::Close, Action::ForgetFiles, Action::Dismiss][dice.below(3)].clone(),
        14 | 15 => Action::Answer(Answer::Yes),
        16 | 17 => Action::Answer(Answer::No),
        18 | 19 => Action::Save(kind),
        _ => Action::Answer(Answer::Path(place(["a.toml", "a-rows.toml", "new"][dice.below(3)]))),
    }
}

#[test]
fn in_any_order_of_files_edits_saves_and_answers_no_edit_is_lost_unasked() {
    let mut seen = BTreeMap::<_, u32>::new();
    for seed in 0..60 {
        let (mut dice, folder) = (Dice(seed), Folder::new());
        let on_disk = || Session::new(Options::default(), Store::Disk).unwrap();
        let mut session = if seed % 2 == 0 { page() } else { on_disk() };
        for step in 0..100 {
            let action = any_action(&mut dice, &session, &folder);
            let edits: Vec<_> = session
                .documents()
                .edited()
                .into_iter()
                .map(|it| (it, essence(&session, it)))
                .collect();
            let given_up = match (&action, session.question()) {
                (Action::Answer(Answer::Yes), Some(Question::Unsaved(kinds, _))) => kinds,
                (Action::Answer(Answer::Yes), Some(Question::Conflict(kind))) => vec![kind],
                (Action::Travel(kind, _), _) => vec![*kind],
                (Action::Edit(Edit::Keys(_)), _) => vec![Kind::Tuning],
                (Action::Edit(Edit::Row(..)), _) => vec![Kind::Rows],
                (Action::Edit(_), _) => vec![Kind::Mapping],
                _ => Vec::new(),
            };
            session.apply(action);
            let mut downloads = surefoot_files::Memory::new();
            let mut paths: Vec<_> =
                folder.path("").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
            paths.retain(|_| session.store().is_disk());
            paths.iter().for_each(|path| downloads.insert(path, std::fs::read(path).unwrap()));
            for (path, bytes) in session.take_downloads() {
                downloads.insert(&path, &*bytes);
                paths.push(path);
            }
            for (kind, before) in edits {
                let is_open = essence(&session, kind) == before && !session.is_closed();
                let is_saved = || {
                    paths
                        .iter()
                        .any(|it| essence_of_file(&downloads, kind, it).as_ref() == Some(&before))
                };
                let outcome = match () {
                    () if is_open && session.documents().get(kind).is_edited() => "kept",
                    () if given_up.contains(&kind) => "given up",
                    () if is_saved() => "saved",
                    () if is_open && session.documents().get(kind).path().is_some() => {
                        "as its file"
                    }
                    () => panic!("seed {seed}, step {step}: the {kind} lost {before}"),
                };
                *seen.entry((kind, outcome)).or_default() += 1;
            }
            if session.is_closed() {
                break;
            }
        }
    }
    for kind in [Kind::Tuning, Kind::Rows, Kind::Mapping] {
        assert!(["kept", "given up", "saved"].iter().all(|it| seen[&(kind, *it)] >= 5), "{seen:?}");
    }
}
