//! The one error of every reader: which file, where in it, what is wrong and what to do.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

/// The result of reading a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A place in a text file.
///
/// ```
/// use surefoot_files::{Memory, tuning::Loaded};
///
/// let files = Memory::new().with("hero.toml", "preset = 'plain'\nno_such_key = 1");
/// let error = Loaded::load(&files, "hero.toml", None).unwrap_err();
/// assert_eq!(error.place().map(|place| place.line), Some(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
}

impl Place {
    /// The place of a byte offset in `text`.
    pub(crate) fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
        Self { line, column: 1 + before[start..].chars().count() }
    }
}

/// What sort of fault an [`Error`] is, for a program to match on.
///
/// ```
/// use surefoot_files::{ErrorKind, level::Level};
///
/// assert_eq!(Level::open("nowhere.tmx").unwrap_err().kind(), ErrorKind::Missing);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file, or one that it names, is not there.
    Missing,
    /// The system would not read or write it.
    Io,
    /// It is not UTF-8, nor UTF-16 with a byte order mark.
    NotText,
    /// It is another kind of file than the one wanted.
    WrongKind,
    /// It uses something that Surefoot cannot play, such as an isometric grid.
    Unsupported,
    /// It is in another version of one of Surefoot's own formats.
    Version,
    /// It is malformed, or holds a bad value.
    #[default]
    Invalid,
    /// It is past a [limit](crate::limits).
    TooLarge,
    /// There is no such level, layer, role, key or preset.
    UnknownName,
    /// It can be read in several ways. [`Error::setting`] says what chooses.
    Ambiguous,
    /// Saving there would replace a file of another kind, or another [output](crate::output).
    WouldOverwrite,
}

/// The option that would resolve an [`Error`] or a [`Doubt`](crate::level::Doubt). The library's
/// messages never name a command-line flag or a menu, so use this to point users to your own.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::{Disk, Setting, level::{Level, Options}};
///
/// let error = Level::load(&Disk, "keep.ldtk", &Options::default().with_level("Attic")).unwrap_err();
/// assert_eq!(error.setting(), Some(&Setting::Level));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setting {
    /// [`level::Options::level`](crate::level::Options::level).
    Level,
    /// [`level::Options::mapping`](crate::level::Options::mapping), with what it could say: each is a
    /// `NAME=ROLE` for [`Mapping::with_assignment`](crate::level::Mapping::with_assignment). The words
    /// `NAME` and `ROLE` themselves stand where only the user knows.
    Mapping(Vec<String>),
    /// [`tuning::Options::preset`](crate::tuning::Options::preset).
    Preset,
    /// [`tuning::Options::scale`](crate::tuning::Options::scale).
    Scale,
    /// The path given to [`RecordingFile::load_level`](crate::recording::RecordingFile::load_level).
    LevelFile,
}

/// Why a file was refused. It prints as `file:line:column: message`, with the fix on a second line.
///
/// ```
/// use surefoot_files::{Memory, tuning::Loaded};
///
/// let files = Memory::new().with("hero.toml", "jump.heigth = 60");
/// let error = Loaded::load(&files, "hero.toml", None).unwrap_err();
/// assert!(error.to_string().starts_with("hero.toml:1:6: "));
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone, Default)]
struct Details {
    kind: ErrorKind,
    setting: Option<Setting>,
    file: Option<PathBuf>,
    offset: Option<usize>,
    place: Option<Place>,
    message: String,
    fix: Option<String>,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    /// An error of the kind [`ErrorKind::Invalid`], which says what is wrong.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// Gives it another kind.
    #[must_use]
    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    #[must_use]
    pub(crate) fn settled_by(mut self, setting: Setting) -> Self {
        self.0.setting = Some(setting);
        self
    }

    /// Adds what the user can do about it.
    #[must_use]
    pub fn with_fix(mut self, fix: impl Into<String>) -> Self {
        self.0.fix = Some(fix.into());
        self
    }

    /// Adds the line and column.
    #[must_use]
    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Names the file, unless the error already names one.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The option that would settle it, if there is one.
    pub fn setting(&self) -> Option<&Setting> {
        self.0.setting.as_ref()
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// Where in the file, if that is known.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn fix(&self) -> Option<&str> {
        self.0.fix.as_deref()
    }

    pub(crate) fn caused_by(
        mut self,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        self.0.source = Some(Arc::new(cause));
        self
    }

    pub(crate) fn unreadable(cause: io::Error) -> Self {
        let error = match cause.kind() {
            io::ErrorKind::NotFound => Self::new("there is no such file")
                .with_kind(ErrorKind::Missing)
                .with_fix("check the path"),
            io::ErrorKind::FileTooLarge => {
                Self::new(cause.to_string()).with_kind(ErrorKind::TooLarge)
            }
            _ => Self::new(format!("cannot be read: {cause}")).with_kind(ErrorKind::Io),
        };
        error.caused_by(cause)
    }

    /// Notes a byte offset, which [`Self::in_text`] turns into a line and column.
    pub(crate) fn at_offset(mut self, offset: Option<usize>) -> Self {
        if self.0.file.is_none() {
            self.0.offset = self.0.offset.or(offset);
        }
        self
    }

    pub(crate) fn in_text(mut self, file: &Path, text: &str) -> Self {
        if let Some(offset) = self.0.offset.take() {
            self.0.place = Some(Place::of(text, offset));
        }
        self.in_file(file)
    }

    /// Adds to the end of the message.
    pub(crate) fn continued(mut self, more: &str) -> Self {
        self.0.message += more;
        self
    }

    /// Says which layer or object the message is about.
    pub(crate) fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.place()) {
            (Some(file), Some(at)) => {
                write!(out, "{}:{}:{}: ", file.display(), at.line, at.column)?
            }
            (Some(file), None) => write!(out, "{}: ", file.display())?,
            (None, Some(at)) => write!(out, "line {}, column {}: ", at.line, at.column)?,
            (None, None) => {}
        }
        out.write_str(self.message())?;
        self.fix().map_or(Ok(()), |fix| write!(out, "\n  fix: {fix}"))
    }
}

/// The same as `Display`, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Errors are equal if they say the same.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.file(), self.place(), self.message(), self.fix())
            == (other.file(), other.place(), other.message(), other.fix())
    }
}

/// The source is the [`io::Error`] or the [`surefoot::Error`] behind it, if there is one.
impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}

impl From<surefoot::Error> for Error {
    fn from(cause: surefoot::Error) -> Self {
        let kind = match cause {
            surefoot::Error::Unknown { .. } => ErrorKind::UnknownName,
            _ => ErrorKind::Invalid,
        };
        Self::new(cause.to_string()).with_kind(kind).caused_by(cause)
    }
}

/// As in `1 layer` or `3 layers`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A user's word, fit for a message: quoted, escaped and not too long.
pub(crate) fn quoted(word: &str) -> String {
    let shown = &word[..word.floor_char_boundary(80)];
    format!("{shown:?}{}", if shown.len() < word.len() { "…" } else { "" })
}

/// The first few `words`, quoted, with commas between.
pub(crate) fn listed<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut words = words.into_iter();
    let shown = words.by_ref().take(40).map(quoted).collect::<Vec<_>>().join(", ");
    match words.count() {
        0 if shown.is_empty() => "none".to_owned(),
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// "did you mean …? " for the choice nearest to a misspelt word; empty if none is near.
pub(crate) fn suggestion<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let short = |word: &str| word[..word.floor_char_boundary(80)].to_lowercase();
    let word = short(word);
    choices
        .into_iter()
        .map(|choice| (strsim::jaro_winkler(&word, &short(choice)), choice))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, choice)| format!("did you mean {}? ", quoted(choice)))
}
