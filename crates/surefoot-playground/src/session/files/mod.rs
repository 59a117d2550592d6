//! Where files are: on disk, or on a page among those that the user has given to it.

mod given;
mod shelf;
mod sources;

use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

pub use given::Given;
pub use shelf::Shelf;
pub use sources::Sources;
use surefoot_files::output::{OutputKind, Outputs};
use surefoot_files::{Disk, Error, ErrorKind, Files, Result};

/// The last part of a path.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// In small letters, and empty if there is none.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

#[derive(Clone)]
pub enum Store {
    Disk,
    Shelf(Shelf),
}

/// Which file a path leads to, and a mark that differs once that has changed.
type Stamp = Option<(PathBuf, u128, u64)>;

impl Store {
    /// That of this platform.
    pub(crate) fn usual() -> Self {
        if cfg!(target_arch = "wasm32") { Self::Shelf(Shelf::default()) } else { Self::Disk }
    }

    pub fn is_disk(&self) -> bool {
        matches!(self, Self::Disk)
    }

    /// The same for every path that leads to one file.
    pub(crate) fn identity(&self, path: &Path) -> Option<PathBuf> {
        let found = self.find(path)?;
        if self.is_disk() { found.canonicalize().ok() } else { Some(found) }
    }

    pub(crate) fn is_same(&self, one: &Path, other: &Path) -> bool {
        one == other || self.identity(one).is_some_and(|it| Some(it) == self.identity(other))
    }

    fn stamp(&self, path: &Path) -> Stamp {
        let file = self.identity(path)?;
        let (time, number) = match self {
            Self::Shelf(shelf) => (0, shelf.version(path)?),
            Self::Disk => {
                let about = file.metadata().ok()?;
                (about.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos(), about.len())
            }
        };
        Some((file, time, number))
    }

    /// Writes none of the files if one is refused, and never leaves half of one. On disk it
    /// replaces none of another kind. On a page each is a download, which replaces nothing.
    pub(crate) fn write(&mut self, files: &[(&Path, OutputKind, &[u8])]) -> Result<()> {
        if let Self::Shelf(shelf) = self {
            for &(path, _, content) in files {
                shelf.insert(path, Ok(content.into()));
                shelf.downloads.push((path.to_owned(), content.into()));
            }
            return Ok(());
        }
        let mut outputs = Outputs::new();
        let claims = files.iter().map(|&(path, kind, _)| outputs.claim(path, kind));
        let destinations = claims.collect::<Result<Vec<_>>>()?;
        destinations.iter().zip(files).try_for_each(|(to, (_, _, content))| to.write(content))
    }

    /// The words of an error. A page has no folder to put a missing file in.
    pub(crate) fn explain(&self, error: &Error) -> String {
        if self.is_disk() || error.kind() != ErrorKind::Missing {
            return error.to_string();
        }
        error.clone().with_fix("drop that file here too, or open the whole folder").to_string()
    }

    fn files(&self) -> &dyn Files {
        match self {
            Self::Disk => &Disk,
            Self::Shelf(shelf) => shelf,
        }
    }
}

impl Files for Store {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        self.files().find(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files().read(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.files().list(folder)
    }
}
