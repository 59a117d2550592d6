//! The cells of a values CSV, however a spreadsheet saved them.

use csv::StringRecord;
use surefoot::tuning::MovementSet;

use crate::error::{quoted, suggestion};
use crate::limits::Limit;
use crate::spreadsheet::{self, COLUMNS, DELIMITERS, records};
use crate::words::squashed;
use crate::{Error, Result};

const ROWS: Limit = Limit { most: MovementSet::MAX_COUNT, of: "rows of values" };
/// The header is the first row with this column.
const SIGN: &str = "maxspeedx";

const NEEDED: [&str; 5] = ["Name", "MaxSpeedX", "Gravity", "MaxFallSpeed", "JumpVelocity"];
const OPTIONAL: [&str; 18] = [
    "AccelerationTimeX",
    "DecelerationTimeX",
    "JumpApplyLength",
    "JumpApplyByButtonHold",
    "UsesAcceleration",
    "CanFallThroughCloudPlatforms",
    "CloudFallThroughDistance",
    "IsUsingCustomDeceleration",
    "CustomDecelerationValue",
    "UphillFullSpeedSlope",
    "UphillStopSpeedSlope",
    "CanClimb",
    "MaxClimbingSpeed",
    // FlatRedBall's movement code reads none of the rest.
    "MoveSameSpeedOnSlopes",
    "DownhillFullSpeedSlope",
    "DownhillMaxSpeedSlope",
    "DownhillMaxSpeedBoostPercentage",
    "InheritOrOverwriteAsInt",
];

/// Whether the text has the header of a values CSV.
pub fn recognises(text: &str) -> bool {
    text.lines().take(200).any(|line| {
        let is_toml = line.trim_start().starts_with(['#', '[']) || line.contains('=');
        !is_toml && line.split(DELIMITERS.map(char::from)).any(|cell| column_name(cell) == SIGN)
    })
}

/// A header cell without its type: `Gravity (System.Single)` is `gravity`.
fn column_name(cell: &str) -> String {
    squashed(cell.split(['(', '（']).next().unwrap_or_default())
}

pub struct Sheet {
    columns: Vec<String>,
    records: Vec<(usize, StringRecord)>,
    /// The decimal mark, if the file shows which it uses.
    mark: Option<char>,
    pub warnings: Vec<String>,
}

impl Sheet {
    pub fn read(text: &str) -> Result<Self> {
        let found = DELIMITERS.iter().filter_map(|&delimiter| {
            let mut records = records(text, delimiter);
            let (offset, header) =
                records.find(|(_, cells)| cells.len() > 1 && is_header(cells))?;
            Some((delimiter, offset, header, records))
        });
        let Some((delimiter, offset, header, records)) = found.max_by_key(|it| it.2.len()) else {
            return Err(Error::new("no row names the column MaxSpeedX")
                .with_fix("give the PlatformerValuesStatic.csv of an entity, with its header"));
        };
        let mut sheet = Self::with_header(&header).map_err(|e| e.at_offset(Some(offset)))?;
        for (offset, cells) in records.filter(|(_, cells)| !is_header(cells)) {
            sheet.push(offset, cells).map_err(|error| error.at_offset(Some(offset)))?;
        }
        let cells = sheet.records.iter().flat_map(|(_, cells)| cells);
        sheet.mark = spreadsheet::decimal_mark(cells, delimiter);
        Ok(sheet)
    }

    fn with_header(header: &StringRecord) -> Result<Self> {
        COLUMNS.check(header.len())?;
        let mut columns: Vec<String> = header.iter().map(column_name).collect();
        columns.truncate(columns.iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1));
        let mut warnings = Vec::new();
        for (index, name) in columns.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            let (written, known) = (quoted(&header[index]), || NEEDED.into_iter().chain(OPTIONAL));
            if columns[..index].contains(name) {
                return Err(Error::new(format!("the column {written} is there twice"))
                    .with_fix("keep only one of them"));
            }
            if !known().any(|known| squashed(known) == *name) {
                let absent = known().filter(|known| !columns.contains(&squashed(known)));
                let warning =
                    format!("the column {written} is ignored. {}", suggestion(name, absent));
                warnings.push(warning.trim_end_matches([' ', '.']).to_owned());
            }
        }
        if let Some(name) = NEEDED.iter().find(|name| !columns.contains(&squashed(name))) {
            return Err(Error::new(format!("the column {name} is missing"))
                .with_fix(format!("the header needs at least {}", NEEDED.join(", "))));
        }
        Ok(Self { columns, records: Vec::new(), mark: None, warnings })
    }

    fn push(&mut self, offset: usize, cells: StringRecord) -> Result<()> {
        let filled: Vec<&str> = cells.iter().filter(|cell| !cell.is_empty()).collect();
        match filled[..] {
            [] => return Ok(()),
            [first, ..] if first.starts_with("//") || first.starts_with('#') => return Ok(()),
            [note] => {
                self.warnings
                    .push(format!("the row {} has no values, and is ignored", quoted(note)));
                return ROWS.check(self.warnings.len().saturating_sub(self.columns.len()));
            }
            _ => {}
        }
        let (have, want) = (cells.len(), self.columns.len());
        if have < want || cells.iter().skip(want).any(|cell| !cell.is_empty()) {
            return Err(Error::new(format!(
                "this row has {have} cells, but the header has {want}"
            ))
            .with_fix("give each column one cell; between commas, write 0.5 and not 0,5"));
        }
        let is_blank = |name: &str| {
            let mut columns = self.columns.iter().zip(&cells);
            columns.any(|(column, cell)| *column == squashed(name) && cell.is_empty())
        };
        let blank = NEEDED[1..].iter().filter(|name| is_blank(name));
        let warnings: Vec<_> = blank
            .map(|name| {
                format!("in the row {}, {name} is empty and counts as 0", quoted(filled[0]))
            })
            .collect();
        self.warnings.extend(warnings);
        self.records.push((offset, cells));
        ROWS.check(self.records.len())
    }

    pub fn rows(&self) -> impl Iterator<Item = Cells<'_>> {
        self.records.iter().map(|(offset, cells)| Cells { sheet: self, cells, offset: *offset })
    }
}

fn is_header(cells: &StringRecord) -> bool {
    cells.iter().any(|cell| column_name(cell) == SIGN)
}

/// One row.
pub struct Cells<'a> {
    sheet: &'a Sheet,
    cells: &'a StringRecord,
    pub offset: usize,
}

impl Cells<'_> {
    /// The cell, unless it is empty or its column is absent.
    fn cell(&self, column: &str) -> Option<&str> {
        let wanted = squashed(column);
        let index = self.sheet.columns.iter().position(|name| *name == wanted)?;
        self.cells.get(index).filter(|cell| !cell.is_empty())
    }

    pub fn has_column(&self, column: &str) -> bool {
        self.sheet.columns.contains(&squashed(column))
    }

    fn fault(&self, column: &str, problem: &str) -> Error {
        let given = quoted(self.cell(column).unwrap_or_default());
        Error::new(format!("{column} is {given}, which {problem}")).at_offset(Some(self.offset))
    }

    pub fn name(&self) -> Result<&str> {
        self.cell("Name").ok_or_else(|| self.fault("Name", "is empty").with_fix("name the row"))
    }

    /// An empty cell is 0, as it is to FlatRedBall.
    pub fn number(&self, column: &str) -> Result<f64> {
        let Some(cell) = self.cell(column) else { return Ok(0.0) };
        if spreadsheet::is_ambiguous(cell, self.sheet.mark) {
            return Err(self
                .fault(column, "could be a fraction or thousands")
                .with_fix("write it as 1200, or as 1.2"));
        }
        spreadsheet::number(cell, self.sheet.mark).filter(|number| *number >= 0.0).ok_or_else(
            || {
                self.fault(column, "is not a number of 0 or more")
                    .with_fix("write it as 160 or 0.25")
            },
        )
    }

    /// `None` if the column is absent. An empty cell is false.
    pub fn switch(&self, column: &str) -> Result<Option<bool>> {
        let Some(cell) = self.cell(column) else {
            return Ok(self.has_column(column).then_some(false));
        };
        // A spreadsheet writes these in its own language.
        match cell.to_lowercase().as_str() {
            "true" | "1" | "yes" | "y" | "wahr" | "vrai" | "verdadero" | "vero" => Ok(Some(true)),
            "false" | "0" | "no" | "n" | "falsch" | "faux" | "falso" => Ok(Some(false)),
            _ => Err(self.fault(column, "is neither True nor False").with_fix("write one of them")),
        }
    }
}
