//! Loads levels, tunings and animations for Surefoot from files.
//!
//! - [`level::Level`] reads a Tiled map or an LDtk project, and builds a [`surefoot::World`].
//! - [`tuning::Loaded`] reads a tuning from TOML or from FlatRedBall's CSV.
//! - [`clips::Clips`] reads sprite animations from Aseprite's JSON or FlatRedBall's `.achx`.
//! - [`recording`] and [`saves`] read and write replays and saved games.
//!
//! Functions named `open` read from [`Disk`]. Functions named `load` read through the [`Files`]
//! trait, so they also work in a browser or inside an engine's asset system.
//!
//! ```
//! use surefoot_files::{Memory, level::{Level, Options}};
//!
//! let files = Memory::new().with("cave.tmx", r#"
//!     <map width="2" height="2" tilewidth="16" tileheight="16">
//!       <layer name="Ground" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer>
//!     </map>"#);
//! let level = Level::load(&files, "cave.tmx", &Options::default())?;
//! let world = level.world()?;
//! assert_eq!(world.spawn_point().y, -16.0);
//! # Ok::<(), surefoot_files::Error>(())
//! ```

#![warn(
    missing_debug_implementations,
    clippy::missing_errors_doc,
    clippy::return_self_not_must_use
)]

/// The hidden lines that examples start with.
macro_rules! scene {
    () => {
        "# std::env::set_current_dir(\"tests/files/samples\").unwrap();"
    };
    (level) => {
        concat!(
            scene!(),
            "\n# use surefoot_files::*;\n# let level = level::Level::open(\"yard.tmx\")?;"
        )
    };
    (clips) => {
        concat!(scene!(level), "\n# let clips = clips::Clips::load(&Disk, \"runner.json\")?;")
    };
}

// Imports run one way: bytes and `tree` ← `level` ← `document` ← `tiled`, `ldtk` ← `meaning` ← `load`.
mod atomic;
pub mod clips;
mod document;
mod error;
mod files;
mod geometry;
mod kind;
mod ldtk;
pub mod level;
pub mod limits;
mod load;
mod meaning;
pub mod output;
mod prefab;
mod reading;
pub mod recording;
pub mod rows;
pub mod saves;
mod spreadsheet;
pub mod text;
mod tiled;
pub mod trace;
mod tree;
pub mod tuning;
mod words;
mod world;

pub use atomic::write_atomically;
pub use error::{Error, ErrorKind, Place, Result, Setting};
pub use files::{Disk, Files, Memory};
pub use geometry::{Point, Rect, Shape};
pub use kind::Kind;
pub use prefab::Prefab;
