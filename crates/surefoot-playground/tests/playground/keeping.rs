//! What a page keeps between visits, and what a link carries.

use surefoot_files::level::Role;
use surefoot_playground::session::{Action, Edit, Kind, Link, Request, RowEdit, Session, Store};

use crate::desk::{Desk, ROWS, page, sheet};

fn next_visit(session: &Session) -> Session {
    let Store::Shelf(shelf) = session.store() else { panic!("it is a page") };
    let mut next = page();
    next.restore(
        shelf.files().map(|it| (it.0.into(), it.1.to_vec())).collect(),
        &session.kept_state(),
    );
    next
}

#[test]
fn the_files_and_the_unsaved_edits_are_there_at_the_next_visit() {
    let mut session = page();
    session.give_cases(&["ambig.tmx", "mytiles.tsx", "hero.toml"]);
    session.give(&[("hero.json", &sheet("run")), ("rows.toml", ROWS)]);
    session.set("jump.height", 90.0);
    session.apply(Action::Edit(Edit::Row(0, RowEdit::Remove)));
    session.apply(Action::Edit(Edit::Role("layer:Tile Layer 1".into(), Some(Role::Solid))));

    let mut next = next_visit(&next_visit(&session));
    assert_eq!((next.title(), next.height(), next.rows()), ("ambig", 90.0, 1));
    assert_eq!(next.documents().edited(), [Kind::Mapping, Kind::Tuning, Kind::Rows]);
    assert!(next.level().unclear.is_none());
    next.apply(Action::Save(Kind::Tuning));
    assert!(next.take_downloads()[0].1.starts_with(b"# my hero"));
}

#[test]
fn edits_whose_level_no_longer_opens_are_handed_back_and_a_damaged_state_is_ignored() {
    let mut session = page();
    session.give_cases(&["ambig.tmx", "mytiles.tsx"]);
    session.apply(Action::Edit(Edit::Role("Tile Layer 1".into(), Some(Role::Solid))));
    session.give(&[("ambig.tmx", "<map")]);
    let mut next = next_visit(&session);
    assert!(str::from_utf8(&next.take_downloads()[0].1).unwrap().contains("Tile Layer 1"));

    next.restore(Vec::new(), "{\"built_in\": 7");
    assert_eq!(next.title(), "The grand tour");
}

#[test]
fn a_link_carries_a_built_in_level_and_a_tuning() {
    let mut session = page();
    session.pick("loop", false);
    session.set("jump.height", 77.5);
    let address = Link::to(session.documents()).unwrap().address("");
    assert!(address.starts_with("?level=loop#tuning=") && address.len() < 120, "{address}");
    let (query, fragment) = address.split_at(address.find('#').unwrap());

    let mut other = page();
    other.apply(Action::Open(Request::Link(Link::parse(query, fragment).unwrap())));
    assert_eq!(other.game().controller.tuning(), session.game().controller.tuning());
    assert_eq!((other.title(), other.documents().edited()), ("Loop course", vec![]));
    assert_eq!(next_visit(&other).height(), 77.5);

    other.apply(Action::Open(Request::Link(Link::parse("", "#tuning=jump.hei").unwrap())));
    assert!(other.title() == "Loop course" && other.complaints().contains("the tuning"));
    assert_eq!(Link::parse("?widgets&level=nowhere", ""), None);
}
