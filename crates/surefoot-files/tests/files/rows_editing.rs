//! Changing animation rows without losing what people wrote.

use surefoot::animation::{Between, Row};
use surefoot_files::Memory;
use surefoot_files::rows::Rows;

const FILE: &str = "\
# The hero's rows.

# When nothing else holds.
[[row]]
clip = 'idle' # breathes

# On the move.
[[row]]
clip = 'run'
rate = 2 # brisk
# Not while sliding.
input_x.min = 0.5
[row.speed_x] # px/s
min = 1
";

type Change<'a> = &'a dyn Fn(&mut Rows) -> surefoot_files::Result<()>;

fn read(text: &str) -> Rows {
    Rows::load(&Memory::new().with("rows", text), "rows").unwrap()
}

/// The text, which must read back as the same rows.
fn written(rows: &Rows) -> String {
    let text = rows.to_toml().unwrap();
    assert_eq!(read(&text).rows(), rows.rows(), "{text}");
    text
}

fn clips(rows: &Rows) -> Vec<&str> {
    rows.rows().iter().map(|row| &*row.clip).collect()
}

#[test]
fn a_changed_value_changes_only_its_own_line() {
    let mut rows = read(FILE);
    rows.replace(1, rows.rows()[1].clone().with(|row| row.rate = 2.5)).unwrap();
    assert_eq!(written(&rows), FILE.replace("rate = 2", "rate = 2.5"));
}

#[test]
fn a_row_moves_with_its_comments_and_the_heading_stays() {
    let mut rows = read(FILE);
    rows.swap(0, 1).unwrap();
    assert_eq!(clips(&rows), ["run", "idle"]);
    let text = written(&rows);
    assert!(text.starts_with("# The hero's rows.\n\n# On the move.\n[[row]]"), "{text}");
    rows.swap(1, 0).unwrap();
    assert_eq!(written(&rows), FILE);
}

#[test]
fn no_change_loses_a_comment_however_the_file_is_laid_out() {
    let inline = "# All.\nrow = [\n  # First.\n  { clip = 'idle' }, # Still.\n  \
        { clip = 'run', states = ['run', # Or\n'sprint'] },\n  # Last.\n] # End.\n# Foot.\n";
    let other = Row::new("#1 \"fall\"").with(|row| {
        (row.speed_x, row.input_x) = (Between::new(2.0, 3.0), Between::at_most(0.25));
        row.notes = "two\n# lines".into();
    });
    let changes: [Change; 6] = [
        &|rows| rows.remove(0),
        &|rows| rows.remove(1),
        &|rows| rows.swap(0, 1),
        &|rows| rows.insert(0, other.clone()),
        &|rows| rows.replace(1, other.clone()),
        &|rows| rows.replace(1, Row::new("bare")),
    ];
    for (file, change) in [FILE, inline].iter().flat_map(|file| changes.map(|it| (file, it))) {
        let mut rows = read(file);
        change(&mut rows).unwrap();
        let text = written(&rows);
        for comment in file.lines().filter_map(|line| Some(&line[line.find('#')?..])) {
            assert_eq!(text.matches(comment).count(), 1, "{comment} in:\n{text}");
        }
    }
    let mut rows = read(FILE);
    rows.replace(1, other.clone()).unwrap();
    assert_eq!(rows.rows()[1], other);
}

#[test]
fn rows_from_elsewhere_become_toml_with_ranges_on_one_line() {
    let mut rows = read(include_str!("samples/Runner.PlatformerAnimations.json"));
    let mut expected = rows.rows().to_vec();
    expected.push(Row::new("dash").with(|row| row.speed_x = Between::at_least(321.0)));
    rows.insert(expected.len() - 1, expected.last().unwrap().clone()).unwrap();
    assert_eq!(rows.rows(), expected);
    let text = written(&rows);
    assert!(text.starts_with("version = 1\n\n[[row]]") && !text.contains("[row."), "{text}");
    assert!(text.ends_with("speed_x = { min = 321.0 }\n"), "{text}");
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut rows = read("[[row]]\nclip = 'idle'\n");
    let never = Row::new("run").with(|row| row.speed_x = Between::new(2.0, 1.0));
    assert!(rows.replace(0, never).unwrap_err().message().contains("can never hold"));
    assert!(rows.remove(0).is_err() && rows.swap(0, 1).is_err());
    assert!(rows.insert(2, Row::new("run")).is_err());
    assert_eq!(written(&rows), "[[row]]\nclip = 'idle'\n");
}
