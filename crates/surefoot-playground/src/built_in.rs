//! The levels that are part of the program.

use surefoot_files::level::{Level, Options};
use surefoot_files::{Memory, Result};

/// A Tiled map that is embedded in the program. Its `title`, `about` and `preset` are properties
/// of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltIn {
    /// Its file's name without `.tmx`.
    pub name: &'static str,
    /// The text of its file.
    pub tmx: &'static str,
}

macro_rules! levels {
    ($($name:literal),+) => {
        &[$(BuiltIn { name: $name, tmx: include_str!(concat!("../levels/", $name, ".tmx")) }),+]
    };
}

/// The built-in levels, the default first. This needs no display.
pub fn built_in_levels() -> &'static [BuiltIn] {
    levels!["tour", "keep", "loop", "cave", "dimensions", "walls", "planets"]
}

impl BuiltIn {
    /// Loads the level.
    pub fn load(&self, options: &Options) -> Result<Level> {
        let path = format!("{}.tmx", self.name);
        Level::load(&Memory::new().with(&path, self.tmx), &path, options)
    }
}
