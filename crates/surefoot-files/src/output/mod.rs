//! Writes output files without overwriting unrelated work. An existing file is replaced only if it
//! is of the same kind, such as a recording by a recording.
//!
//! Claim every output before any slow work starts, so that a bad path fails early. Write each
//! output when it is ready.
//!
//! ```
//! use surefoot_files::ErrorKind;
//! use surefoot_files::output::{OutputKind, Outputs};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (notes, mapping) = (folder.path().join("notes.txt"), folder.path().join("cave.toml"));
//! std::fs::write(&notes, "Buy milk")?;
//! let mut outputs = Outputs::new();
//! let refusal = outputs.claim(&notes, OutputKind::Mapping).unwrap_err();
//! assert_eq!(refusal.kind(), ErrorKind::WouldOverwrite);
//!
//! let destination = outputs.claim(&mapping, OutputKind::Mapping)?;
//! destination.write("version = 1\nsolid = ['Ground']")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod kind;
mod saves;

use std::path::{Path, PathBuf};

pub use kind::{OutputKind, PICTURE_MARK};

use crate::atomic::{real_path, rehearse};
use crate::level::Level;
use crate::{Error, ErrorKind, Result, write_atomically};

/// The files that one command writes on disk. The [module](self) has an example.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    /// Real paths that no further output may have, and what each is.
    taken: Vec<(PathBuf, String)>,
}

impl Outputs {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps outputs off the images of a level and its rooms, even one that Surefoot once drew.
    /// The level's other files are safe by their content.
    #[must_use]
    #[doc(hidden)]
    pub fn sparing(mut self, level: &Level) -> Self {
        let images = level.all_rooms().flat_map(|(room, _)| &room.art.images);
        let paths = images.filter_map(|image| real_path(&image.path).ok());
        self.taken.extend(paths.map(|path| (path, "an image of the level".to_owned())));
        self
    }

    /// Checks that a file of this kind can be saved at `path`, and keeps later claims off it.
    /// Nothing is written yet.
    ///
    /// # Errors
    ///
    /// With [`ErrorKind::WouldOverwrite`] if `path` leads to a file of another kind, an earlier
    /// output or a spared image. Otherwise as [`write_atomically`].
    pub fn claim(&mut self, path: impl AsRef<Path>, kind: OutputKind) -> Result<Destination> {
        let path = path.as_ref();
        let real = rehearse(path)?;
        if let Some((_, what)) = self.taken.iter().find(|(other, _)| is_same_file(&real, other)) {
            return Err(Error::new(format!("that would overwrite {what}"))
                .with_kind(ErrorKind::WouldOverwrite)
                .with_fix(kind.advice())
                .in_file(path));
        }
        kind.may_replace(path)?;
        self.taken.push((real, format!("the other output, {}", path.display())));
        Ok(Destination { path: path.to_owned(), kind })
    }
}

/// A path that [`Outputs::claim`] has approved. The [module](self) has an example.
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    kind: OutputKind,
}

impl Destination {
    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file [atomically](write_atomically).
    ///
    /// # Errors
    ///
    /// As [`Outputs::claim`], since something else may have been saved there in the meantime.
    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<()> {
        self.kind.may_replace(&self.path)?;
        write_atomically(&self.path, content)
    }
}

/// Whether two real paths are one file, by name or by a hard link.
fn is_same_file(one: &Path, other: &Path) -> bool {
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    one == other
        || ignores_case && one.as_os_str().eq_ignore_ascii_case(other)
        // Comparing opens them, and opening a pipe would wait.
        || one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}
