//! Writing documents and replays.

use std::path::{Path, PathBuf};

use surefoot::recording::Recording;
use surefoot_files::output::OutputKind;
use surefoot_files::recording::RecordingFile;
use surefoot_files::{Error, Files, Result, text};

use super::documents::{AnyDocument, Documents, Kind};
use super::files::{Sources, Store, name_of};
use super::workspace::Workspace;
use crate::BuiltIn;

/// Something to save.
#[derive(Clone)]
pub enum Output {
    Document(Kind),
    Replay(Box<Recording>),
}

impl Output {
    pub(crate) fn extension(&self) -> &'static str {
        if let Self::Replay(_) = self { "replay" } else { "toml" }
    }

    /// A path to suggest for it.
    pub(crate) fn usual_path(&self, documents: &Documents) -> PathBuf {
        let level = documents.level.value();
        let level = level.choice.file.clone().unwrap_or_else(|| level.choice.built_in.name.into());
        let Self::Document(kind) = *self else { return level.with_extension("replay") };
        match (documents.get(kind).path(), documents.sprite.path()) {
            (Some(own), _) => own.with_extension("toml"),
            (None, Some(sprite)) if kind == Kind::Rows => {
                let stem = sprite.file_stem().unwrap_or_default().to_string_lossy();
                sprite.with_file_name(format!("{stem}-rows.toml"))
            }
            _ => level.with_file_name("tuning.toml"),
        }
    }

    /// Gives what to tell the user.
    pub(crate) fn write(&self, workspace: &mut Workspace, path: &Path) -> Result<String> {
        match self {
            Self::Document(kind) => write_document(workspace, *kind, path),
            Self::Replay(recording) => write_replay(workspace, recording, path),
        }
    }
}

/// Where a document is saved with no question: to its own file, unless that is broken or foreign.
pub fn own_path(documents: &Documents, kind: Kind) -> Option<PathBuf> {
    let standing = documents.get(kind).standing();
    let is_writable = kind == Kind::Mapping || !standing.is_foreign && standing.problem.is_none();
    standing.path.clone().filter(|_| is_writable)
}

fn write_document(workspace: &mut Workspace, kind: Kind, path: &Path) -> Result<String> {
    let Workspace { store, documents, .. } = workspace;
    let (text, output) = match kind {
        Kind::Mapping => (documents.mapping.value().text().to_owned(), OutputKind::Mapping),
        Kind::Tuning => (tuning_text(store, documents, path)?, OutputKind::Tuning),
        Kind::Rows => (documents.rows.value().to_toml()?, OutputKind::AnimationRows),
        Kind::Level | Kind::Sprite => {
            return Err(Error::new(format!("a {kind} is not saved here")));
        }
    };
    // Keeping Windows' line endings keeps the other lines out of a diff.
    let path = &store.find(path).filter(|_| store.is_disk()).unwrap_or_else(|| path.to_owned());
    let is_from_windows = store.read(path).is_ok_and(|bytes| bytes.contains(&b'\r'));
    let text = if is_from_windows { text.replace('\n', "\r\n") } else { text };
    store.write(&[(path, output, text.as_bytes())])?;
    documents.get_mut(kind).mark_saved(path, Sources::of_file(store, path));
    if kind == Kind::Tuning {
        // The file now holds the preset's name and the overrides.
        let options = &mut documents.tuning_options;
        (options.file, options.preset, options.overrides) = (Some(path.clone()), None, Vec::new());
    }
    Ok(format!("Saved {}", name_of(path)))
}

/// A file that is there keeps its own comments. A new one gets those of the tuning's file.
pub fn tuning_text(store: &Store, documents: &Documents, path: &Path) -> Result<String> {
    let model = store.find(path).or(documents.tuning.path().map(Path::to_owned));
    let before = model.and_then(|model| text::read(store, model).ok()).unwrap_or_default();
    // The model may be broken or foreign, which must not stop a rescue.
    let loaded = &documents.tuning.value().loaded;
    loaded.to_toml(&before).or_else(|_| loaded.to_toml(""))
}

fn write_replay(workspace: &mut Workspace, recording: &Recording, path: &Path) -> Result<String> {
    let (store, choice) = (&mut workspace.store, &workspace.documents.level.value().choice);
    let mut news = format!("Saved {} ticks as {}", recording.ticks(), name_of(path));
    let level =
        choice.file.clone().unwrap_or_else(|| place_for_copy(store, path, &choice.built_in));
    // A download lands wherever the browser puts it, so only the level's name can be known.
    let seen = if store.is_disk() {
        RecordingFile::level_seen_from(path, &level)
    } else {
        name_of(&level)
    };
    let mut file = RecordingFile::new(recording.clone(), seen);
    (file.options, file.goal) = (choice.reading.clone(), choice.goal);
    let (bytes, mut files) = (file.to_bytes()?, Vec::new());
    if choice.file.is_none() {
        news += &format!(", beside its level {}", name_of(&level));
        if store.find(&level).is_none() {
            files.push((&*level, OutputKind::Level, choice.built_in.tmx.as_bytes()));
        }
    }
    files.push((path, OutputKind::Recording, &bytes));
    store.write(&files).map(|()| news)
}

/// A replay names a level's file, so a built-in level needs one: a free name, or an earlier copy.
fn place_for_copy(store: &Store, replay: &Path, level: &BuiltIn) -> PathBuf {
    let mut copy = 1;
    loop {
        let number = if copy == 1 { String::new() } else { format!("-{copy}") };
        let path = replay.with_file_name(format!("{}{number}.tmx", level.name));
        match store.find(&path) {
            None => return path,
            Some(found) if store.read(&found).is_ok_and(|it| it == level.tmx.as_bytes()) => {
                return found;
            }
            Some(_) => copy += 1,
        }
    }
}
