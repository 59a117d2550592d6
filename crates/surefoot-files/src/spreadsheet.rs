//! The rows and numbers of a CSV, however a spreadsheet saved them.

use csv::{ReaderBuilder, StringRecord};

use crate::limits::Limit;

pub const COLUMNS: Limit = Limit { most: 1_000, of: "columns" };
pub const DELIMITERS: [u8; 4] = *b",;\t|";
const MINUS: [char; 2] = ['-', '−'];

/// Each row, with its offset in the text.
pub fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    // Text in memory, in rows of any length, gives no errors.
    builder.from_reader(text.as_bytes()).into_records().flatten().map(move |cells| {
        let after_previous = cells.position().map_or(0, |at| at.byte() as usize);
        let rest = text.get(after_previous..).unwrap_or_default();
        (text.len() - rest.trim_start_matches('\n').len(), cells)
    })
}

/// The decimal mark, if the cells show which they use.
pub fn decimal_mark<'a>(
    cells: impl Iterator<Item = &'a str> + Clone,
    delimiter: u8,
) -> Option<char> {
    let shows = |mark: char| cells.clone().any(|cell| shows_decimal_mark(cell, mark));
    match (shows('.'), shows(',')) {
        (true, false) => Some('.'),
        (false, true) => Some(','),
        (false, false) if delimiter == b',' && !cells.clone().any(|cell| cell.contains(',')) => {
            Some('.')
        }
        _ => None,
    }
}

/// Whether it could be a fraction or thousands, as `1,200` can if the file's `mark` is unknown.
pub fn is_ambiguous(cell: &str, mark: Option<char>) -> bool {
    let cell = bare(cell);
    mark.is_none()
        && last_mark(&cell).is_some_and(|last| !shows_decimal_mark(&cell, last))
        && without_groups(&cell, ',').or(without_groups(&cell, '.')).is_some()
}

/// A finite number. `mark` is the file's decimal mark, for a cell that does not show its own.
pub fn number(cell: &str, mark: Option<char>) -> Option<f64> {
    let (sign, cell) = (if cell.starts_with(MINUS) { -1.0 } else { 1.0 }, bare(cell));
    let own = last_mark(&cell).filter(|&last| shows_decimal_mark(&cell, last));
    let size = parse(&cell, own.or(mark).unwrap_or('.'))?;
    (size.is_finite() && size >= 0.0).then_some(sign * size + 0.0)
}

/// Without its sign, spaces between thousands, or C#'s `f`.
fn bare(cell: &str) -> String {
    let digits = cell.strip_prefix(MINUS).unwrap_or(cell).trim_end_matches(['f', 'F']).chars();
    digits.filter(|letter| !letter.is_whitespace() && !matches!(letter, '\'' | '’')).collect()
}

fn last_mark(cell: &str) -> Option<char> {
    cell.chars().rfind(|letter| matches!(letter, '.' | ','))
}

/// Whether the cell is a number in which `mark` can only be the decimal mark.
fn shows_decimal_mark(cell: &str, mark: char) -> bool {
    let cell = bare(cell);
    cell.contains(mark) && parse(&cell, mark).is_some() && without_groups(&cell, mark).is_none()
}

fn parse(cell: &str, mark: char) -> Option<f64> {
    let grouping = if mark == '.' { ',' } else { '.' };
    let (whole, fraction) = cell.split_once(mark).map_or((cell, None), |(a, b)| (a, Some(b)));
    let whole =
        if whole.contains(grouping) { without_groups(whole, grouping)? } else { whole.into() };
    fraction.map_or(whole.clone(), |fraction| format!("{whole}.{fraction}")).parse().ok()
}

/// `1,200` as `1200`, if `mark` splits it into thousands.
fn without_groups(whole: &str, mark: char) -> Option<String> {
    let (first, rest) = whole.split_once(mark)?;
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = (1..=3).contains(&first.len()) && digits(first) && !first.starts_with('0');
    (leads && rest.split(mark).all(|group| group.len() == 3 && digits(group)))
        .then(|| whole.replace(mark, ""))
}
