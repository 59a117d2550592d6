//! How a command ends.

use std::fmt::Display;

use crate::{flags, output};

pub type Result<T> = std::result::Result<T, Failure>;

/// What a command found: exit status 0, 1, or the one that the user chose for "undecided".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    Undecided(u8),
}

/// Bad input: exit status 2.
#[derive(Debug)]
pub struct Failure {
    cause: String,
    fix: Option<String>,
}

impl Failure {
    pub fn new(cause: impl Display) -> Self {
        Self { cause: cause.to_string(), fix: None }
    }

    pub fn with_fix(self, fix: impl Display) -> Self {
        Self { fix: Some(fix.to_string()), ..self }
    }

    /// Names the flag or the file at fault.
    pub fn about(self, subject: impl Display) -> Self {
        Self { cause: format!("{subject}: {}", self.cause), ..self }
    }

    pub fn report(&self) {
        output::note(format_args!("error: {}", self.cause));
        if let Some(fix) = &self.fix {
            output::note(format_args!("  fix: {fix}"));
        }
    }
}

impl From<surefoot::Error> for Failure {
    fn from(error: surefoot::Error) -> Self {
        Self::new(error)
    }
}

impl From<surefoot_files::Error> for Failure {
    fn from(error: surefoot_files::Error) -> Self {
        let place = error.place().map(|at| format!(":{}:{}", at.line, at.column));
        let fix = match (error.fix(), error.setting().map(flags::of)) {
            (Some(fix), Some(flags)) => Some(format!("{fix} ({flags})")),
            (fix, flags) => flags.or(fix.map(Into::into)),
        };
        let failure = Self { cause: error.message().to_owned(), fix };
        match error.file() {
            Some(file) => failure.about(format!("{}{}", file.display(), place.unwrap_or_default())),
            None => failure,
        }
    }
}
