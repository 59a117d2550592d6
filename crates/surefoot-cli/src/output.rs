//! All that is printed goes through here, so that text from a file can never steer a terminal.

use std::fmt::{Display, Write as _};
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};
use std::process::ExitCode;

use serde::Serialize;

use crate::{Failure, Result};

/// Standard output. When its reader goes away, as `head` does, the rest is dropped quietly and
/// the command keeps its exit status.
pub struct Output {
    stdout: BufWriter<Stdout>,
    closed: bool,
}

impl Output {
    pub fn new() -> Self {
        Self { stdout: BufWriter::with_capacity(1 << 16, io::stdout()), closed: false }
    }

    /// Whether nobody reads it any more.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Prints one line for people.
    pub fn line(&mut self, text: impl Display) -> Result<()> {
        if self.closed {
            return Ok(());
        }
        let written = writeln!(self.stdout, "{}", escaped(text.to_string()).trim_end());
        self.checked(written)
    }

    /// Prints rows in columns, under their headings.
    pub fn table<const N: usize>(
        &mut self,
        indent: &str,
        headings: [&str; N],
        rows: impl Iterator<Item = [String; N]>,
    ) -> Result<()> {
        let rows: Vec<_> = [headings.map(str::to_owned)].into_iter().chain(rows).collect();
        let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths: [usize; N] = std::array::from_fn(|it| widest(it).unwrap_or(0).min(200));
        rows.iter().try_for_each(|row| {
            let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}"));
            self.line(format_args!("{indent}{}", cells.collect::<Vec<_>>().join("  ")))
        })
    }

    /// Prints one line for programs.
    pub fn json(&mut self, value: &impl Serialize) -> Result<()> {
        // Control characters can only be inside strings, where JSON has the same escape for them.
        self.line(serde_json::to_string(value).map_err(Failure::new)?)
    }

    pub fn flush(&mut self) -> Result<()> {
        let flushed = self.stdout.flush();
        self.checked(flushed)
    }

    fn checked(&mut self, written: io::Result<()>) -> Result<()> {
        match written {
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => self.closed = true,
            Err(cause) => return Err(Failure::new(cause).about("the output cannot be written")),
            Ok(()) => {}
        }
        Ok(())
    }
}

/// Prints one line on standard error.
pub fn note(text: impl Display) {
    writeln!(io::stderr(), "{}", escaped(text.to_string())).ok();
}

/// Prints help, or a complaint about the arguments, which may quote them.
pub fn usage(usage: &clap::Error) -> ExitCode {
    if !usage.use_stderr() {
        usage.print().ok();
        return ExitCode::SUCCESS;
    }
    usage.render().to_string().lines().for_each(note);
    ExitCode::from(2)
}

/// A number for people: at most three decimals, and never a negative zero.
pub fn number(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
}

/// `1 tile`, `2 tiles`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn escaped(text: String) -> String {
    let steers = |letter: char| {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(steers) {
        return text;
    }
    text.chars().fold(String::new(), |mut safe, letter| {
        if steers(letter) {
            write!(safe, "\\u{:04x}", u32::from(letter)).ok();
        } else {
            safe.push(letter);
        }
        safe
    })
}
