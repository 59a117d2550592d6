//! Positions and buttons that another game has logged as a CSV, for fitting a tuning to.
//!
//! ```
//! use surefoot::{Buttons, vec2};
//! use surefoot_files::{Memory, trace};
//!
//! let files = Memory::new().with("log.csv", "time,x,y,held\n0,8,96,\n0.02,10,91,right jump");
//! let rows = trace::load(&files, "log.csv")?;
//! assert_eq!(rows[1], (0.02, vec2(10.0, 91.0), Buttons::RIGHT | Buttons::JUMP));
//! # Ok::<(), surefoot_files::Error>(())
//! ```

use std::path::Path;

use csv::StringRecord;
use surefoot::{Buttons, Vec2, vec2};

use crate::error::{quoted, suggestion};
use crate::spreadsheet::{self, COLUMNS, DELIMITERS, records};
use crate::words::{flag, squashed};
use crate::{Error, Files, Result, limits, text};

const TIME: &[&str] = &["time", "t", "seconds", "timestamp", "elapsed", "times", "timesec"];
const MILLISECONDS: &[&str] = &["timems", "tms", "ms", "milliseconds", "timestampms", "elapsedms"];
const X: &[&str] = &["x", "posx", "xpos", "positionx", "xposition", "playerx"];
const Y: &[&str] = &["y", "posy", "ypos", "positiony", "yposition", "playery"];
const HELD: &[&str] = &["held", "buttons", "input", "inputs", "keys"];

/// Each row's time in seconds, its position as it was logged, and the buttons held.
///
/// # Errors
///
/// If the file cannot be read, lacks a column, or has a cell that is not understood.
pub fn load(files: &dyn Files, path: impl AsRef<Path>) -> Result<Vec<(f64, Vec2, Buttons)>> {
    let text = text::read(files, &path)?;
    read(&text).map_err(|error| error.in_text(path.as_ref(), &text))
}

fn read(text: &str) -> Result<Vec<(f64, Vec2, Buttons)>> {
    let found = DELIMITERS.iter().find_map(|&delimiter| {
        let mut records = records(text, delimiter);
        let header = records.by_ref().take(200).find(|(_, cells)| is_header(cells))?;
        Some((delimiter, header, records))
    });
    let Some((delimiter, (offset, header), records)) = found else {
        return Err(Error::new("no row names the columns x and y")
            .with_fix("start the file with the line time,x,y,held"));
    };
    let columns = Columns::new(header).map_err(|error| error.at_offset(Some(offset)))?;
    let rows = records.filter(|(_, cells)| !is_remark(cells) && *cells != columns.header);
    let rows: Vec<_> = rows.take(limits::TRACE_ROWS.most + 1).collect();
    limits::TRACE_ROWS.check(rows.len())?;
    let numbers = rows.iter().flat_map(|(_, cells)| columns.numbers.map(|at| cells.get(at)));
    let mark = spreadsheet::decimal_mark(numbers.flatten(), delimiter);
    let row = |(offset, cells): &(usize, StringRecord)| {
        columns.row(cells, mark).map_err(|error| error.at_offset(Some(*offset)))
    };
    rows.iter().map(row).collect()
}

/// Whether a heading is one of `names`, with or without a unit in brackets.
fn is_named(heading: &str, names: &[&str]) -> bool {
    let bare = heading.split(['(', '[']).next().unwrap_or_default();
    [heading, bare].iter().any(|it| names.contains(&squashed(it).as_str()))
}

fn is_header(cells: &StringRecord) -> bool {
    [X, Y].iter().all(|names| cells.iter().take(COLUMNS.most).any(|cell| is_named(cell, names)))
}

/// A blank row, a comment, or a line of words that the game printed between its rows.
fn is_remark(cells: &StringRecord) -> bool {
    let mut filled = cells.iter().filter(|cell| !cell.is_empty());
    filled.next().is_none_or(|first| {
        let is_words = || filled.next().is_none() && first.starts_with(char::is_alphabetic);
        let is_error = first.ends_with(['!', '?']) || first == "#N/A";
        (first.starts_with('#') && !is_error) || first.starts_with("//") || { is_words }()
    })
}

struct Columns {
    header: StringRecord,
    /// The time, x and y.
    numbers: [usize; 3],
    /// What one of the time's units is in seconds.
    time_unit: f64,
    held: Option<usize>,
    /// The columns that are one button each.
    buttons: Vec<(usize, Buttons)>,
}

impl Columns {
    fn new(header: StringRecord) -> Result<Self> {
        COLUMNS.check(header.len())?;
        let find = |names: &[&str]| {
            let mut all = (0..header.len()).filter(|&at| is_named(&header[at], names));
            match (all.next(), all.next()) {
                (Some(one), Some(other)) => Err(Error::new(format!(
                    "the columns {} and {} mean the same",
                    quoted(&header[one]),
                    quoted(&header[other])
                ))
                .with_fix("keep only one of them")),
                (found, _) => Ok(found),
            }
        };
        let missing = |name: &str| {
            Error::new(format!("the column {name} is missing"))
                .with_fix("a trace has the columns time (in seconds), x, y and held")
        };
        let need = |names: &[&str]| find(names)?.ok_or_else(|| missing(names[0]));
        let time = need(&[TIME, MILLISECONDS].concat())?;
        let time_unit = if is_named(&header[time], MILLISECONDS) { 0.001 } else { 1.0 };
        let named = header.iter().enumerate().filter_map(|(at, name)| Some((at, button(name)?)));
        let (numbers, held, buttons) =
            ([time, need(X)?, need(Y)?], find(HELD)?, named.collect::<Vec<_>>());
        if held.is_none() && buttons.is_empty() {
            return Err(missing("held"));
        }
        Ok(Self { header, numbers, time_unit, held, buttons })
    }

    fn row(&self, cells: &StringRecord, mark: Option<char>) -> Result<(f64, Vec2, Buttons)> {
        let cell = |at: usize| cells.get(at).unwrap_or_default();
        let fault = |at: usize, problem: &str| {
            let (name, given) = (quoted(&self.header[at]), quoted(cell(at)));
            Error::new(format!("the column {name} has {given}, which {problem}"))
        };
        let [time, x, y] = self.numbers.map(|at| {
            if spreadsheet::is_ambiguous(cell(at), mark) {
                return Err(fault(at, "could be a fraction or thousands")
                    .with_fix("write it as 1200, or as 1.2"));
            }
            spreadsheet::number(cell(at), mark).ok_or_else(|| {
                fault(at, "is not a number").with_fix("write it as 12.5, or delete the row")
            })
        });
        let (time, feet) = (time? * self.time_unit, vec2(x?, y?));
        // A list of buttons without quotes spills over into further cells.
        let spilt = cells.iter().skip(self.header.len()).filter(|cell| !cell.is_empty());
        let spills = self.held == Some(self.header.len() - 1);
        if spilt.clone().any(|cell| !spills || cell.starts_with(|it: char| it.is_ascii_digit())) {
            return Err(Error::new("this row has more cells than the header")
                .with_fix("give each column one cell; between commas, write 0.5 and not 0,5"));
        }
        let mut held = Buttons::empty();
        for list in self.held.map(cell).into_iter().chain(spilt) {
            held |= listed_buttons(list)?;
        }
        for &(at, button) in self.buttons.iter().filter(|it| !cell(it.0).is_empty()) {
            let number = || spreadsheet::number(cell(at), mark).map(|number| number > 0.5);
            let is_held = flag(cell(at)).or_else(number);
            if is_held
                .ok_or_else(|| fault(at, "is neither 1 nor 0").with_fix("write one of them"))?
            {
                held |= button;
            }
        }
        Ok((time, feet, held))
    }
}

fn button(name: &str) -> Option<Buttons> {
    Buttons::from_name(&squashed(name).to_uppercase())
}

fn listed_buttons(list: &str) -> Result<Buttons> {
    let words = list.split(|letter: char| !letter.is_alphanumeric());
    let is_nothing = |word: &str| ["", "none", "0"].iter().any(|it| word.eq_ignore_ascii_case(it));
    let found = words.filter(|word| !is_nothing(word)).map(|word| {
        button(word).ok_or_else(|| {
            let names: Vec<_> = Buttons::all().iter_names().map(|it| it.0.to_lowercase()).collect();
            let hint = suggestion(word, names.iter().map(String::as_str));
            Error::new(format!("unknown button {}", quoted(word))).with_fix(format!(
                "{hint}A fit reads left, right, up, down, jump, dash, sprint and glide"
            ))
        })
    });
    found.collect()
}
