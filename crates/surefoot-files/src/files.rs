//! Where bytes come from.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::limits;

/// A source of files, such as the disk or an engine's asset system. A loader asks it for the main
/// file and for each file that this refers to: tilesets, templates, level files and images.
///
/// ```
/// use std::io;
/// use std::path::{Path, PathBuf};
///
/// use surefoot_files::{Disk, Files};
///
/// /// The files under one folder.
/// struct Assets(PathBuf);
///
/// impl Files for Assets {
///     fn find(&self, path: &Path) -> Option<PathBuf> {
///         self.0.join(path).is_file().then(|| path.to_owned())
///     }
///
///     fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
///         Disk.read(&self.0.join(path))
///     }
/// }
///
/// let assets = Assets("tests/files/samples".into());
/// assert!(assets.find(Path::new("yard.tmx")).is_some());
/// ```
pub trait Files {
    /// The path as it is really spelt, or `None` if there is no such file.
    fn find(&self, path: &Path) -> Option<PathBuf>;

    /// The content of a file.
    ///
    /// # Errors
    ///
    /// With [`io::ErrorKind::NotFound`] if there is no such file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names of the files in a folder. They lead to a Tiled project, and to the maps that a
    /// world's patterns match.
    fn list(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }
}

macro_rules! forward {
    ($($Pointer:ty),+) => {$(
        impl<F: Files + ?Sized> Files for $Pointer {
            fn find(&self, path: &Path) -> Option<PathBuf> {
                F::find(self, path)
            }

            fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
                F::read(self, path)
            }

            fn list(&self, folder: &Path) -> Vec<String> {
                F::list(self, folder)
            }
        }
    )+};
}

forward!(&F, Box<F>, Arc<F>);

/// The file system. Like Windows, it accepts backslashes and the wrong letter case in paths.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::{Disk, Files};
///
/// assert!(Disk.find("YARD.tmx".as_ref()).is_some());
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        if path.is_file() {
            return Some(path.to_owned());
        }
        let mut found = PathBuf::new();
        for part in with_slashes(path).components() {
            if matches!(part, Component::Normal(_)) && !found.join(part).exists() {
                let wanted = part.as_os_str().to_string_lossy().to_lowercase();
                let entries = Path::new(".").join(&found).read_dir().ok()?;
                let names = entries.flatten().map(|entry| entry.file_name());
                found.push(
                    names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min()?,
                );
            } else {
                found.push(part);
            }
        }
        found.is_file().then_some(found)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let most = limits::FILE_BYTES.most as u64;
        let about = path.metadata()?;
        if about.is_dir() {
            return Err(io::Error::other("it is a folder, not a file"));
        }
        if about.len() > most {
            let problem = format!("it is past the limit of {} MiB", most >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, problem));
        }
        // A pipe has no length, so the reading itself is bounded too.
        let mut bytes = Vec::with_capacity(about.len() as usize);
        std::fs::File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.path().is_file());
        files.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

/// Files held in memory, for embedded levels, files dropped on a web page, and tests. Like
/// [`Disk`], it accepts backslashes and the wrong letter case.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::{Memory, tuning::Loaded};
///
/// let files = Memory::new().with("hero.toml", "jump.height = 60"); // or include_bytes!
/// let tuning = Loaded::load(&files, "hero.toml", None)?.tuning;
/// assert_eq!(tuning.jump.height, 60.0);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Memory {
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Memory {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces it.
    pub fn insert(&mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) {
        self.files.insert(normalised(path.as_ref()), content.into());
    }

    /// [`insert`](Self::insert), for chaining.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) -> Self {
        self.insert(path, content);
        self
    }
}

impl Files for Memory {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        let path = normalised(path);
        if self.files.contains_key(&path) {
            return Some(path);
        }
        let wanted = path.to_string_lossy().to_lowercase();
        self.files.keys().find(|known| known.to_string_lossy().to_lowercase() == wanted).cloned()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.get(&normalised(path)).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let folder = normalised(folder);
        let inside = self
            .files
            .keys()
            .filter(|path| path.parent().is_some_and(|it| normalised(it) == folder));
        inside.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect()
    }
}

fn with_slashes(path: &Path) -> PathBuf {
    path.to_str().map_or_else(|| path.to_owned(), |text| text.replace('\\', "/").into())
}

/// The path without `.`, and without `..` where a folder comes before it.
pub(crate) fn normalised(path: &Path) -> PathBuf {
    // On Windows, cleaning puts backslashes in.
    with_slashes(&path_clean::clean(with_slashes(path)))
}

/// The path that `reference` means when the file `from` says it.
pub(crate) fn beside(from: &Path, reference: &str) -> PathBuf {
    from.parent().unwrap_or(Path::new("")).join(reference.trim().replace('\\', "/"))
}
