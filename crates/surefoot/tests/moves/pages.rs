//! The pages about states and keys say what is so.

use crate::machine::Machine;
use crate::*;

fn path(page: &str) -> String {
    format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"))
}

fn read(page: &str) -> String {
    std::fs::read_to_string(path(page)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_diagram_and_the_table_are_current() {
    let (page, machine, heading) =
        (read("states"), Machine::<()>::new(), "## The built-in table\n");
    let (prose, _) = page.split_once(heading).unwrap();
    let fresh =
        format!("{prose}{heading}\n{}\n```mermaid\n{}```\n", machine.table(), machine.diagram());
    if std::env::var_os("SUREFOOT_UPDATE_DOCS").is_some() {
        return std::fs::write(path("states"), fresh).unwrap();
    }
    assert!(
        page == fresh,
        "docs/states.md is out of date: run this test with SUREFOOT_UPDATE_DOCS=1"
    );
}

#[test]
fn every_key_that_a_page_names_exists() {
    for page in ["states", "from-momentum", "from-hedgehog-platformer", "from-flatredball"] {
        let text = read(page);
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
