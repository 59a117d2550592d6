//! The part of a tuning file that is the game's own.

use std::fmt;

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::{Error, Result};

/// A tuning file's `[game]` table, for the game's own states. Surefoot neither checks nor scales it.
///
/// ```
/// use surefoot_files::{Memory, tuning::Options};
///
/// #[derive(serde::Deserialize)]
/// struct Mine {
///     rope_length: f64,
/// }
///
/// let files = Memory::new().with("hero.toml", "[game]\nrope_length = 80");
/// let mine: Mine = Options::default().with_file("hero.toml").load(&files, None)?.game.parse()?;
/// assert_eq!(mine.rope_length, 80.0);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameValues(pub(super) Table);

impl GameValues {
    /// The table as one of the game's types.
    ///
    /// # Errors
    ///
    /// If the table does not fit `T`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.0.clone().try_into().map_err(|cause: toml::de::Error| {
            Error::new(format!("[game]: {}", cause.to_string().trim().replace('\n', " ")))
        })
    }

    /// Whether the table is absent or has nothing in it.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn set(&mut self, path: &[&str], value: Value) -> Result<()> {
        let misplaced =
            || Error::new("`game` holds keys, and is not one").with_fix("write game.NAME = VALUE");
        let (name, tables) = path.split_last().ok_or_else(misplaced)?;
        let mut table = &mut self.0;
        for part in tables {
            let inner = table.entry(*part).or_insert_with(|| Table::new().into());
            table = inner
                .as_table_mut()
                .ok_or_else(|| Error::new(format!("`{part}` is a value, and holds no keys")))?;
        }
        table.insert((*name).to_owned(), value);
        Ok(())
    }
}

/// Prints the table's content as TOML.
impl fmt::Display for GameValues {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
