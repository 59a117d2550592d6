//! What a reading depended on.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use surefoot_files::Files;

use super::{Stamp, Store, extension_of, name_of};

/// Every file that a reader looked for, found or not, as it was then. While they all stay so,
/// reading again would give the same, be that a document or an error.
#[derive(Clone, Default)]
pub struct Sources {
    files: BTreeMap<PathBuf, Stamp>,
    /// The folder of a Tiled world, whose patterns may match a new map, with the maps in it.
    folder: Option<(PathBuf, Vec<String>)>,
}

fn maps_in(store: &Store, folder: &Path) -> Vec<String> {
    let mut names = store.list(folder);
    names.retain(|name| ["tmx", "tmj"].contains(&&*extension_of(name.as_ref())));
    names.sort();
    names
}

impl Sources {
    /// Calls `read`, and notes what it asks for.
    pub(crate) fn of<T>(store: &Store, read: impl FnOnce(&dyn Files) -> T) -> (T, Self) {
        let noting = Noting { store, sources: RefCell::default() };
        (read(&noting), noting.sources.into_inner())
    }

    pub(crate) fn of_file(store: &Store, path: &Path) -> Self {
        Self::of(store, |files| files.find(path)).1
    }

    pub(crate) fn have_changed(&self, store: &Store) -> bool {
        self.files.iter().any(|(path, seen)| store.stamp(path) != *seen)
            || self.folder.as_ref().is_some_and(|(folder, maps)| maps_in(store, folder) != *maps)
    }

    /// Whether the file was read, or is one that was missing.
    pub(crate) fn include(&self, store: &Store, path: &Path) -> bool {
        let file = store.identity(path);
        let is_namesake = |it: &Path| name_of(it).to_lowercase() == name_of(path).to_lowercase();
        let leads_there = |(source, stamp): (&PathBuf, &Stamp)| match stamp {
            Some((found, ..)) => Some(found) == file.as_ref(),
            None => is_namesake(source) && store.identity(source) == file,
        };
        file.is_some() && self.files.iter().any(leads_there)
    }

    /// As they were asked for, and as they were found.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        let found = self.files.values().flatten().map(|stamp| &stamp.0);
        self.files.keys().chain(found).map(PathBuf::as_path)
    }
}

struct Noting<'a> {
    store: &'a Store,
    sources: RefCell<Sources>,
}

impl Noting<'_> {
    fn note(&self, path: &Path) {
        let mut sources = self.sources.borrow_mut();
        sources.files.entry(path.to_owned()).or_insert_with(|| self.store.stamp(path));
        if let Some(folder) = path.parent().filter(|_| extension_of(path) == "world") {
            sources.folder.get_or_insert_with(|| (folder.to_owned(), maps_in(self.store, folder)));
        }
    }
}

impl Files for Noting<'_> {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        self.note(path);
        self.store.find(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.note(path);
        self.store.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.store.list(folder)
    }
}
