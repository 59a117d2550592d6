//! The pages about states and keys say what is so.

use crate::machine::Machine;
use crate::*;

fn path(file: &str) -> String {
    format!("{}/../../docs/{file}", env!("CARGO_MANIFEST_DIR"))
}

fn read(file: &str) -> String {
    std::fs::read_to_string(path(file)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_table_is_current() {
    let (page, machine, heading) =
        (read("states.md"), Machine::<()>::new(), "## The built-in table\n");
    let (prose, _) = page.split_once(heading).unwrap();
    let fresh = format!("{prose}{heading}\n{}", machine.table());
    if std::env::var_os("SUREFOOT_UPDATE_DOCS").is_some() {
        return std::fs::write(path("states.md"), fresh).unwrap();
    }
    assert!(
        page == fresh,
        "docs/states.md is out of date: run this test with SUREFOOT_UPDATE_DOCS=1"
    );
}

/// The drawing is made by hand. Each of its arrows names one transition that it stands for.
#[test]
fn the_drawing_has_every_state_and_only_real_transitions() {
    let (drawing, machine) = (read("states.svg"), Machine::<()>::new());
    for (_, name) in machine.states() {
        assert!(drawing.contains(&format!(">{name}</text>")), "draw `{name}` in docs/states.svg");
    }
    let arrows: Vec<&str> = drawing.split("data-transition=\"").skip(1).collect();
    assert!(!arrows.is_empty());
    for arrow in arrows {
        let (from, to) = arrow.split_once('"').and_then(|it| it.0.split_once(' ')).unwrap();
        let [start, end] = [from, to].map(|name| machine.find(name).unwrap());
        let exists = machine.transitions().iter().any(|it| it.from.contains(start) && it.to == end);
        assert!(exists, "docs/states.svg has an arrow from `{from}` to `{to}`, but no row does");
    }
}

#[test]
fn every_key_that_a_page_names_exists() {
    for page in [
        "states",
        "from-momentum",
        "from-hedgehog-platformer",
        "from-flatredball",
        "from-parachute",
        "from-state-machine",
    ] {
        let text = read(&format!("{page}.md"));
        let quoted = text.split('`').skip(1).step_by(2).filter_map(|code| code.split(' ').next());
        let is_word = |word: &str| word.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        let is_key = |word: &&str| {
            word.split_once('.')
                .is_some_and(|(group, name)| !group.is_empty() && is_word(group) && is_word(name))
        };
        let keys: Vec<&str> = quoted.filter(is_key).collect();
        assert!(!keys.is_empty(), "{page} names no key");
        for key in keys {
            Tuning::key(key).unwrap_or_else(|error| panic!("{page}: {error}"));
        }
    }
}
