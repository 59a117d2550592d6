//! The levels, tunings and pictures. They are built into the program, so it runs from any folder.

use std::sync::LazyLock;

use surefoot::Tuning;
use surefoot_files::level::{Level, Options};
use surefoot_files::tuning::Loaded;
use surefoot_files::{Memory, Result};

macro_rules! built_in {
    ($($name:literal)*) => {
        Memory::new()$(.with($name, include_bytes!(concat!("../assets/", $name))))*
    };
}

/// The files of `assets/`, by name. `surefoot_files::Disk` in its place would read them at run time.
pub fn assets() -> &'static Memory {
    static FILES: LazyLock<Memory> = LazyLock::new(|| {
        built_in! {
            "meadow.tmx" "ridge.tmx" "arena.tmx" "goat.toml" "imp.toml" "slime.toml"
            "tiles.tsx" "tiles.png" "raft.png" "hills.png" "mountains.png"
            "goat.json" "goat.png" "rival.json" "rival.png" "things.json" "things.png"
        }
    });
    &FILES
}

/// Reads one of the Tiled maps.
pub fn load_level(name: &str) -> Result<Level> {
    Level::load(assets(), name, &Options::default())
}

/// Reads one of the tunings.
pub fn load_tuning(name: &str) -> Result<Tuning> {
    Ok(Loaded::load(assets(), name, None)?.tuning)
}
