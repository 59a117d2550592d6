//! The files that a page has been given.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use surefoot_files::Files;

/// A file's bytes, or why there are none.
pub type Content = Result<Arc<[u8]>, String>;

#[derive(Clone)]
struct Entry {
    path: PathBuf,
    /// The parts of its path, in small letters.
    parts: Vec<String>,
    content: Content,
    version: u64,
}

/// Files from a folder or a zip have paths. One that was given alone has only a name, since a
/// browser hides where it came from, so a path finds it by its ending. A copy is cheap.
#[derive(Clone, Default)]
pub struct Shelf {
    by_name: BTreeMap<String, Vec<Entry>>,
    versions: u64,
    /// What has been saved, and is still to be handed to the browser.
    pub(crate) downloads: Vec<(PathBuf, Arc<[u8]>)>,
}

fn tidy(path: &Path) -> PathBuf {
    let clean = path_clean::clean(path.to_string_lossy().replace('\\', "/"));
    clean.components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

fn parts(path: &Path) -> Vec<String> {
    tidy(path).iter().map(|part| part.to_string_lossy().to_lowercase()).collect()
}

fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|_| all.next().is_none())
}

impl Shelf {
    /// Gives the path that the file now has. A file with no folder is a new version of its only
    /// namesake or, of several, of the only one that `is_in_use`.
    pub(crate) fn receive(
        &mut self,
        path: &Path,
        content: Content,
        is_in_use: impl Fn(&Path) -> bool,
    ) -> PathBuf {
        let namesakes = match &parts(path)[..] {
            [name] => self.by_name.get(name).map_or(&[][..], Vec::as_slice),
            _ => &[],
        };
        let in_use = || only(namesakes.iter().filter(|it| is_in_use(&it.path)));
        let path = only(namesakes.iter()).or_else(in_use).map_or(path, |it| &it.path).to_owned();
        self.insert(&path, content)
    }

    pub(crate) fn insert(&mut self, path: &Path, content: Content) -> PathBuf {
        let (path, parts) = (tidy(path), parts(path));
        self.versions += 1;
        let namesakes = self.by_name.entry(parts.last().cloned().unwrap_or_default()).or_default();
        if let Some(entry) = namesakes.iter_mut().find(|it| it.parts == parts) {
            if entry.content != content {
                (entry.content, entry.version) = (content, self.versions);
            }
            return entry.path.clone();
        }
        namesakes.push(Entry { path: path.clone(), parts, content, version: self.versions });
        path
    }

    /// Differs once the file has other content.
    pub(crate) fn version(&self, path: &Path) -> Option<u64> {
        self.entry(path).map(|entry| entry.version)
    }

    /// Differs once any file has been put on it.
    pub fn changes(&self) -> u64 {
        self.versions
    }

    /// Every file that could be read.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &Arc<[u8]>)> {
        self.by_name
            .values()
            .flatten()
            .filter_map(|it| Some((&*it.path, it.content.as_ref().ok()?)))
    }

    fn entry(&self, path: &Path) -> Option<&Entry> {
        let wanted = parts(path);
        let namesakes = self.by_name.get(wanted.last()?)?;
        let endings = namesakes.iter().filter(|it| wanted.ends_with(&it.parts));
        let deeper = || only(namesakes.iter().filter(|it| it.parts.ends_with(&wanted)));
        endings.max_by_key(|it| it.parts.len()).or_else(deeper)
    }
}

impl Files for Shelf {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        self.entry(path).map(|entry| entry.path.clone())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let content = &self.entry(path).ok_or(io::ErrorKind::NotFound)?.content;
        content.as_deref().map(<[u8]>::to_vec).map_err(|why| io::Error::other(why.clone()))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let folder = parts(folder);
        let is_inside =
            |it: &&Entry| it.parts.len() < 2 || it.parts[..it.parts.len() - 1] == folder;
        let inside = self.by_name.values().filter_map(|namesakes| namesakes.iter().find(is_inside));
        inside.map(|entry| super::name_of(&entry.path)).collect()
    }
}
