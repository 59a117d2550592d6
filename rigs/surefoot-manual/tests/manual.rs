//! What doctests cannot see: links, excerpts, and samples that are not Rust.

#[path = "../src/pages.rs"]
mod pages;

use std::fs;
use std::path::Path;

use pages::{COMPILED_ELSEWHERE, Page, Sample, root};
use surefoot_files::level::{Level, Options};
use surefoot_files::{Memory, rows::Rows, tuning::Loaded};

/// Each sample, after its page and line.
fn samples() -> impl Iterator<Item = (String, Sample)> {
    pages::all().into_iter().flat_map(|page| {
        page.samples.into_iter().map(move |it| (format!("{}:{}", page.name, it.line), it))
    })
}

/// The text of each Rust file under `folder`.
fn sources(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let texts = entries.filter(|path| !path.ends_with("target")).flat_map(|path| {
        let is_rust = path.extension().is_some_and(|end| end == "rs");
        if is_rust { vec![fs::read_to_string(path).unwrap()] } else { sources(&path) }
    });
    texts.collect()
}

fn unindented(code: &str) -> String {
    code.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    heading.to_lowercase().replace(' ', "-").chars().filter(kept).collect()
}

#[test]
fn every_rust_sample_is_compiled() {
    let doctests = include_str!(concat!(env!("OUT_DIR"), "/samples.rs"));
    let sources =
        ["crates", "examples", "rigs"].map(|folder| sources(&root().join(folder))).concat();
    for (place, sample) in samples() {
        assert!(!sample.kind.is_empty() && !sample.is("rs"), "{place}: name it `rust` or `text`");
        assert!(sample.is("rust") || sample.given.is_none(), "{place}: only Rust takes a `given`");
        if sample.is("ignore") {
            let excerpt = unindented(&sample.code);
            let is_excerpt = sources.iter().any(|source| unindented(source).contains(&excerpt));
            assert!(is_excerpt, "{place} is ignored, and no source file has these lines");
        } else if sample.is("rust") && place.starts_with(COMPILED_ELSEWHERE) {
            let plugin = self::sources(&root().join("crates/bevy_surefoot"));
            let includes = |line: &str| line.contains("include_str!") && line.contains("bevy.md");
            assert!(plugin.iter().any(|source| source.lines().any(includes)), "{place}");
        } else if sample.is("rust") {
            let name = place.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "_");
            assert!(doctests.contains(&format!("mod {name} ")), "{place} is left out");
        }
    }
}

#[test]
fn every_relative_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages::all() {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let here = Path::new(&page.name);
            let file = if file.is_empty() { here.to_owned() } else { here.with_file_name(file) };
            let has_anchor = || {
                pages::read(file.to_str().unwrap()).headings.iter().any(|it| anchor(it) == wanted)
            };
            if !(root().join(&file).exists() && (wanted.is_empty() || has_anchor())) {
                broken.push(format!("{}: {link}", page.name));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_site_has_every_page() {
    let listed = pages::read("docs/SUMMARY.md").links;
    for Page { name, .. } in pages::all() {
        let link = name.strip_prefix("docs/").map_or(format!("../{name}"), str::to_owned);
        assert!(link == "SUMMARY.md" || listed.contains(&link), "add {link} to docs/SUMMARY.md");
    }
}

/// A language, the page from which a check takes its samples, and how many it takes.
const RUN_ELSEWHERE: [(&str, &str, usize); 11] = [
    // .ci/c
    ("c", "docs/c.md", usize::MAX),
    ("cmake", "docs/c.md", 1),
    ("cpp", "docs/c.md", 1),
    ("lua", "docs/love.md", 2),
    // .ci/csharp
    ("csharp", "docs/csharp.md", usize::MAX),
    // .ci/godot
    ("gdscript", "docs/godot.md", usize::MAX),
    // .ci/js
    ("js", "docs/javascript.md", usize::MAX),
    ("html", "docs/javascript.md", 1),
    ("ts", "docs/javascript.md", 1),
    // .ci/commands
    ("csv", "docs/fitting.md", 1),
    // It is assets/cave.tmx.
    ("xml", "docs/getting-started.md", 1),
];

#[test]
fn every_sample_in_another_language_is_where_a_check_finds_it() {
    for Page { name, samples, .. } in pages::all() {
        let text = fs::read_to_string(root().join(&name)).unwrap();
        let is_other =
            |it: &&Sample| !["rust", "toml", "sh", "text"].iter().any(|kind| it.is(kind));
        for Sample { kind, line, .. } in samples.iter().filter(is_other) {
            let number = samples.iter().filter(|it| it.kind == *kind && it.line <= *line).count();
            let is_taken =
                |it: &(&str, &str, usize)| it.0 == kind && it.1 == name && number <= it.2;
            assert!(RUN_ELSEWHERE.iter().any(is_taken), "{name}:{line}: nothing runs this {kind}");
            let fence = text.lines().nth(line - 1).unwrap();
            assert!(fence.starts_with("```"), "{name}:{line}: the checks miss an indented sample");
        }
    }
}

#[test]
fn every_toml_sample_loads() {
    let is_ours = |it: &Sample| it.is("toml") && !it.code.contains("dependencies");
    for (place, Sample { code, .. }) in samples().filter(|(_, sample)| is_ours(sample)) {
        let files = Memory::new().with("cave.surefoot.toml", code.clone());
        let files = files.with("cave.tmx", include_str!("../assets/cave.tmx"));
        let loaded = if code.contains("[[row]]") {
            Rows::load(&files, "cave.surefoot.toml").map(drop)
        } else if code.lines().any(|line| line.starts_with("solid =")) {
            Level::load(&files, "cave.tmx", &Options::default()).map(drop)
        } else {
            Loaded::load(&files, "cave.surefoot.toml", None).map(drop)
        };
        loaded.unwrap_or_else(|error| panic!("{place}: {error}"));
    }
}

#[test]
fn getting_started_shows_the_files_that_its_samples_read() {
    let page = pages::read("docs/getting-started.md");
    for file in [include_str!("../assets/cave.tmx"), include_str!("../assets/hero.toml")] {
        assert!(page.samples.iter().any(|it| unindented(&it.code) == unindented(file)), "{file}");
    }
}

#[test]
fn the_page_of_limits_has_the_figures_of_the_code() {
    use surefoot_files::limits::*;
    let page = fs::read_to_string(root().join("docs/limits.md")).unwrap().replace(',', "");
    let states = |start: &str, figure: String| {
        let row = page.lines().find(|line| line.starts_with('|') && line.contains(start));
        let cell = row.and_then(|row| row.split('|').nth(2)).expect(start);
        let mut figures = cell.split([' ', ';', '.', '±']);
        assert!(figures.any(|it| it == figure), "{start} should be {figure}, not {cell}");
    };
    for (row, bytes) in [
        ("one file", FILE_BYTES),
        ("files together", TOTAL_BYTES),
        ("| a tuning file |", TUNING_BYTES),
        ("a file of animation rows", ROW_FILE_BYTES),
        ("a recording unpacked", RECORDING_BYTES),
    ] {
        states(row, (bytes.most >> 20).to_string());
    }
    for (row, count) in [
        ("cells in all", CELLS.most),
        ("files used", FILES.most),
        ("layers in a level", LAYERS.most),
        ("| objects |", OBJECTS.most),
        ("rooms in a world", ROOMS.most),
        ("attributes", VALUES.most),
        ("different tiles", TILES.most),
        ("collision tiles", CELL_KINDS.most),
        ("corners of", CORNERS.most),
        ("separate zones", PIECES.most),
        ("nesting", DEPTH.most),
        ("frames in", FRAMES.most),
        ("animation rows of one", ROWS.most),
        ("any coordinate", COORDINATE as usize),
        ("coordinates", surefoot::MAX_COORDINATE as usize),
        ("speeds", surefoot::MAX_SPEED as usize),
        ("points in a shape", surefoot::Shape::MAX_POINTS),
        ("a tag", surefoot::Tag::MAX_LENGTH),
        ("movement sets", surefoot::tuning::MovementSet::MAX_COUNT),
        ("a script", surefoot::Script::MAX_TICKS as usize),
        ("| a recording |", surefoot::recording::Recording::MAX_TICKS as usize),
    ] {
        states(row, count.to_string());
    }
}
