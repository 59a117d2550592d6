//! Loads tunings from presets and files, scales them to a level's tile size, and applies overrides.
//!
//! ```
//! use surefoot_files::{Memory, tuning::Options};
//!
//! let files = Memory::new().with("hero.toml", "preset = 'plain'\njump.height = 60");
//! let options = Options::default().with_file("hero.toml").with_scale(2.0).with_override("run.speed=150");
//! let tuning = options.load(&files, None)?.tuning;
//! assert_eq!((tuning.jump.height, tuning.run.speed), (120.0, 150.0));
//! # Ok::<(), surefoot_files::Error>(())
//! ```

mod assign;
mod document;
mod flatredball;
mod game;
mod options;
mod read;
mod schema;
mod write;

use std::path::Path;

use serde::Serialize;
use surefoot::Tuning;

use crate::level::Level;
use crate::{Disk, Error, ErrorKind, Files, Result, limits, text};

pub use game::GameValues;
pub use options::Options;
pub use schema::schema;

/// The version of the TOML format that this release reads and writes.
const VERSION: i64 = 1;

/// The preset that is used when neither the user nor the level chooses one.
pub const DEFAULT_PRESET: &str = "agile";

/// Where a tuning's values came from.
///
/// ```
#[doc = scene!(level)]
/// assert_eq!(tuning::Loaded::open("knight.csv", None)?.format, tuning::Format::FlatRedBall);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// A built-in tuning.
    Preset,
    /// A TOML file.
    Toml,
    /// FlatRedBall's values CSV.
    #[serde(rename = "flatredball")]
    FlatRedBall,
}

/// A loaded tuning, with its scale, its `[game]` table and any warnings.
///
/// ```
#[doc = scene!(level)]
/// let loaded = tuning::Loaded::open("knight.toml", Some(&level))?;
/// let controller = surefoot::Controller::new(&loaded.tuning, 60)?;
/// assert_eq!((loaded.preset, controller.tuning().run.speed), ("plain", 110.0));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loaded {
    /// Checked, and ready for a [`Controller`](surefoot::Controller).
    pub tuning: Tuning,
    /// The name of the preset that it is built on.
    pub preset: &'static str,
    /// What the lengths of the preset and the file have been multiplied by.
    pub scale: f64,
    /// The file's `[game]` table.
    pub game: GameValues,
    /// Where it came from.
    pub format: Format,
    /// How each part of a foreign file was understood.
    pub notes: Vec<String>,
    /// What was odd or has no counterpart, but did not stop the reading.
    pub warnings: Vec<String>,
}

impl Loaded {
    /// Reads a tuning file from disk, scaled to the tiles of `level` if there is one.
    ///
    /// # Errors
    ///
    /// As [`Options::load`].
    pub fn open(path: impl AsRef<Path>, level: Option<&Level>) -> Result<Self> {
        Self::load(&Disk, path, level)
    }

    /// [`Self::open`] from any [`Files`]. [`Options`] has more choices.
    ///
    /// # Errors
    ///
    /// As [`Options::load`].
    pub fn load(files: &dyn Files, path: impl AsRef<Path>, level: Option<&Level>) -> Result<Self> {
        Options::default().with_file(path.as_ref()).load(files, level)
    }

    /// A built-in tuning, by its name in any letter case.
    ///
    /// # Errors
    ///
    /// If there is none. The error suggests the nearest name.
    pub fn from_preset(name: &str) -> Result<Self> {
        let tuning = Tuning::preset(name)?;
        let preset = Tuning::preset_names().find(|known| known.eq_ignore_ascii_case(name.trim()));
        Ok(Self {
            tuning,
            preset: preset.unwrap_or(DEFAULT_PRESET),
            scale: 1.0,
            game: GameValues::default(),
            format: Format::Preset,
            notes: Vec::new(),
            warnings: Vec::new(),
        })
    }

    /// `base` is the preset for a file that names none.
    fn from_file(files: &dyn Files, path: &Path, base: Option<&str>) -> Result<Self> {
        let text = text::read(files, path)?;
        let named_csv = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv"));
        Self::from_text(&text, base, named_csv).map_err(|error| error.in_text(path, &text))
    }

    pub(crate) fn from_text(text: &str, base: Option<&str>, named_csv: bool) -> Result<Self> {
        if text.trim_start().starts_with(['<', '{']) {
            return Err(Error::new("this is XML or JSON, not a tuning")
                .with_kind(ErrorKind::WrongKind)
                .with_fix("give a TOML tuning, or FlatRedBall's values CSV"));
        }
        limits::TUNING_BYTES.check(text.len())?;
        if named_csv || flatredball::recognises(text) {
            flatredball::read(text, base)
        } else {
            read::read(text, base)
        }
    }
}
