//! Gives Surefoot's readers, which ask for files one at a time, what an asset source gives only
//! asynchronously. A reader is run, what it asked for in vain is fetched, and it is run again.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use bevy::asset::io::ErasedAssetReader;
use bevy::asset::{AssetPath, AssetServerMode, LoadContext};
use bevy::prelude::*;
use bevy::tasks::futures_lite::StreamExt;
use surefoot_files::Files;

/// The answers so far.
#[derive(Debug, Default)]
pub(super) struct Neighbours {
    /// How each path is really spelt, or `None` if there is no such file.
    found: BTreeMap<PathBuf, Option<PathBuf>>,
    contents: BTreeMap<PathBuf, Result<Vec<u8>, String>>,
    folders: BTreeMap<PathBuf, Vec<String>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Question {
    Find(PathBuf),
    Read(PathBuf),
    List(PathBuf),
}

/// One run of a reader.
struct Round<'a> {
    known: &'a Neighbours,
    open: RefCell<BTreeSet<Question>>,
}

impl Neighbours {
    pub fn of(path: &Path, content: Vec<u8>) -> Self {
        let path = tidy(path);
        Self {
            found: [(path.clone(), Some(path.clone()))].into(),
            contents: [(path, Ok(content))].into(),
            ..default()
        }
    }

    /// Runs `read` until it has had all that it asks for. The asset is reloaded when a file that
    /// was read changes; one that was only looked for, such as an image, reloads by itself.
    pub async fn fetch<T>(
        &mut self,
        server: &AssetServer,
        context: &mut LoadContext<'_>,
        read: impl Fn(&dyn Files) -> T,
    ) -> Result<T> {
        let own_path = context.path().clone();
        let source = server.get_source(own_path.source())?;
        let reader = match server.mode() {
            AssetServerMode::Unprocessed => source.reader(),
            AssetServerMode::Processed => source.processed_reader()?,
        };
        // A level may reach outside the asset folder only if the app let it be outside itself.
        let is_allowed =
            |path: &Path| own_path.is_unapproved() || !AssetPath::from_path(path).is_unapproved();
        loop {
            let questions = match self.run(&read) {
                (outcome, questions) if questions.is_empty() => return Ok(outcome),
                (_, questions) => questions,
            };
            for question in questions {
                let (Question::Find(path) | Question::Read(path) | Question::List(path)) =
                    &question;
                let (path, allowed) = (path.clone(), is_allowed(path));
                if let Question::List(_) = question {
                    let names = if allowed { list(reader, &path).await } else { Vec::new() };
                    self.folders.insert(path, names);
                    continue;
                }
                if !self.found.contains_key(&path) {
                    let found = if allowed { find(reader, &path).await } else { None };
                    self.found.insert(path.clone(), found);
                }
                if let (Question::Read(_), Some(found)) = (question, self.found[&path].clone()) {
                    let bytes = context.read_asset_bytes(beside(&own_path, &found)).await;
                    self.contents.insert(found, bytes.map_err(|cause| cause.to_string()));
                }
            }
        }
    }

    /// Runs `read` on what has been fetched.
    pub fn with<T>(&self, read: impl Fn(&dyn Files) -> T) -> T {
        self.run(&read).0
    }

    fn run<T>(&self, read: &impl Fn(&dyn Files) -> T) -> (T, BTreeSet<Question>) {
        let round = Round { known: self, open: default() };
        (read(&round), round.open.into_inner())
    }
}

impl Files for Round<'_> {
    /// A file that has not been looked for is taken to be there, so that a round gets further.
    fn find(&self, path: &Path) -> Option<PathBuf> {
        let path = tidy(path);
        self.known.found.get(&path).cloned().unwrap_or_else(|| {
            self.open.borrow_mut().insert(Question::Find(path.clone()));
            Some(path)
        })
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let found = self.find(path).ok_or(io::ErrorKind::NotFound)?;
        let Some(content) = self.known.contents.get(&found) else {
            self.open.borrow_mut().insert(Question::Read(found));
            return Err(io::ErrorKind::NotFound.into());
        };
        content.clone().map_err(io::Error::other)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let folder = tidy(folder);
        self.known.folders.get(&folder).cloned().unwrap_or_else(|| {
            self.open.borrow_mut().insert(Question::List(folder));
            Vec::new()
        })
    }
}

/// The asset at `path` in the same source as `asset`.
pub(super) fn beside(asset: &AssetPath, path: &Path) -> AssetPath<'static> {
    AssetPath::from_path_buf(path.to_owned()).with_source(asset.source().clone_owned())
}

/// Forgives wrong letter case, as Windows does, where folders can be listed.
async fn find(reader: &dyn ErasedAssetReader, path: &Path) -> Option<PathBuf> {
    if reader.read(path).await.is_ok() {
        return Some(path.to_owned());
    }
    let mut found = PathBuf::new();
    for part in path {
        let wanted = part.to_string_lossy().to_lowercase();
        let names = list(reader, &found).await.into_iter();
        found.push(
            names.filter(|name| name.to_lowercase() == wanted).min_by_key(|it| **it != *part)?,
        );
    }
    let exists = reader.read(&found).await.is_ok();
    exists.then_some(found)
}

async fn list(reader: &dyn ErasedAssetReader, folder: &Path) -> Vec<String> {
    // A web server cannot, and Bevy logs an error for trying.
    if cfg!(target_family = "wasm") {
        return Vec::new();
    }
    let Ok(entries) = reader.read_directory(folder).await else { return Vec::new() };
    let names = entries.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
    let mut names: Vec<String> = names.collect().await;
    names.sort_unstable();
    names
}

/// The one spelling by which the asset server knows a path.
fn tidy(path: &Path) -> PathBuf {
    let clean = path_clean::clean(path.to_string_lossy().replace('\\', "/"));
    // The asset folder itself is the empty path.
    clean.strip_prefix(".").unwrap_or(&clean).to_owned()
}
