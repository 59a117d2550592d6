//! The documents with their files, and how files come to be opened.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use surefoot_files::level::MappingFile;
use surefoot_files::recording::RecordingFile;
use surefoot_files::{Error, Files, Result};

use super::documents::{AnyDocument, Documents, Kind, LevelChoice, OpenLevel, TuningChoice};
use super::files::{Given, Shelf, Sources, Store, extension_of, name_of};
use super::link::Link;
use super::playback::Replay;
use super::sorting::{Sort, sort};
use crate::{BuiltIn, built_in_levels};

/// Something to open.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    File(Kind, PathBuf),
    Replay(PathBuf),
    Link(Link),
    /// A level of the project, or a map of the world, that is open.
    Room(String),
    BuiltIn {
        level: BuiltIn,
        keeps_tuning: bool,
    },
}

impl Request {
    pub(crate) fn path(&self) -> Option<&Path> {
        if let Self::File(_, path) | Self::Replay(path) = self { Some(path) } else { None }
    }

    /// That of the document which it brings, or the first of them.
    pub(crate) fn kind(&self) -> Kind {
        if let Self::File(kind, _) = self { *kind } else { Kind::Level }
    }
}

/// A file that could not be opened. It is tried again when one that it depends on changes or comes.
#[derive(Clone)]
pub struct Waiting {
    pub(crate) request: Request,
    pub(crate) error: Error,
    pub(crate) sources: Sources,
}

/// A copy is cheap, so that a change can be tried before it is made.
#[derive(Clone)]
pub struct Workspace {
    pub(crate) store: Store,
    pub(crate) documents: Documents,
    pub(crate) waiting: Vec<Waiting>,
    /// The files that were last given, with what each is.
    pub(crate) given: Vec<(PathBuf, Sort)>,
    /// Every given file that can be opened.
    pub(crate) offered: Vec<Request>,
    /// The replay that has just been opened.
    pub(crate) replay: Option<Replay>,
    /// The levels among the given files, if there are several to choose from.
    pub(crate) choice: Vec<Request>,
}

/// Reads a replay, and finds its level.
pub fn read_replay(files: &dyn Files, path: &Path) -> Result<(RecordingFile, LevelChoice)> {
    let file = RecordingFile::load(files, files.find(path).unwrap_or_else(|| path.to_owned()))?;
    let is_its = |level: &&BuiltIn| file.level == format!("{}.tmx", level.name);
    let mut choice = match (file.find_level(files, path), built_in_levels().iter().find(is_its)) {
        (Ok(level), _) => LevelChoice::of_file(&level),
        (Err(_), Some(level)) => LevelChoice::of_built_in(*level),
        (Err(missing), None) => return Err(missing.with_fix("put it beside the replay")),
    };
    (choice.reading, choice.goal) = (file.options.clone(), file.goal);
    Ok((file, choice))
}

pub fn replay_of(path: &Path, file: RecordingFile) -> Replay {
    Replay { name: name_of(path), recording: Arc::new(file.recording), difference: None }
}

impl Workspace {
    pub(crate) fn new(store: Store, documents: Documents) -> Self {
        let (waiting, given, offered, replay, choice) = Default::default();
        Self { store, documents, waiting, given, offered, replay, choice }
    }

    /// What fails waits, and changes nothing else.
    pub(crate) fn open(&mut self, request: &Request) {
        let Self { store, documents, .. } = self;
        let outcome = match request {
            Request::File(Kind::Level, path) => {
                documents.open_level(store, &LevelChoice::of_file(path), TuningChoice::KeepIfOwn)
            }
            Request::File(Kind::Mapping, _) => documents.open_mapping(store),
            Request::File(Kind::Tuning, path) => documents.open_tuning(store, path),
            Request::File(Kind::Sprite, path) => documents.open_sprite(store, path),
            Request::File(Kind::Rows, path) => documents.open_rows(store, path),
            Request::Room(name) => {
                let mut choice = documents.level.value().choice.clone();
                (choice.reading.level, choice.spawn, choice.goal) =
                    (Some(name.clone()), None, None);
                documents.open_level(store, &choice, TuningChoice::KeepIfOwn)
            }
            &Request::BuiltIn { level, keeps_tuning } => {
                let tuning = if keeps_tuning { TuningChoice::Keep } else { TuningChoice::OfLevel };
                documents.open_level(store, &LevelChoice::of_built_in(level), tuning)
            }
            Request::Link(Link { level, tuning }) => {
                let (choice, mut draft) = (LevelChoice::of_built_in(*level), documents.clone());
                let how = if tuning.is_some() { TuningChoice::Keep } else { TuningChoice::OfLevel };
                let opened = draft.open_level(store, &choice, how);
                let tuned = opened
                    .and_then(|()| tuning.iter().try_for_each(|it| draft.open_tuning_text(it)));
                tuned.map(|()| *documents = draft)
            }
            Request::Replay(path) => match Sources::of(store, |files| read_replay(files, path)) {
                (Err(error), sources) => Err((error, sources)),
                (Ok((file, choice)), _) => documents
                    .open_recorded(store, &choice, &file)
                    .map(|()| self.replay = Some(replay_of(path, file))),
            },
        };
        self.waiting.retain(|it| it.request != *request);
        match outcome {
            Ok(()) => self.waiting.retain(|it| it.request.kind() != request.kind()),
            // A document that is open already tells of its own file's faults.
            Err(_) if self.is_open(request) => {}
            Err((error, sources)) => {
                self.waiting.push(Waiting { request: request.clone(), error, sources });
            }
        }
    }

    pub(crate) fn forget_files(&mut self) -> Result<()> {
        let store = if self.store.is_disk() { Store::Disk } else { Store::Shelf(Shelf::default()) };
        let (choice, rate) = (
            LevelChoice::of_built_in(built_in_levels()[0]),
            self.documents.controller().tick_rate(),
        );
        let mut documents =
            Documents::new(&store, &choice, Default::default(), rate).map_err(|it| it.0)?;
        (documents.lost, documents.levels_opened) =
            (self.documents.edited(), self.documents.levels_opened + 1);
        *self = Self::new(store, documents);
        Ok(())
    }

    pub(crate) fn is_open(&self, request: &Request) -> bool {
        let Request::File(kind, path) = request else { return false };
        self.documents.get(*kind).path().is_some_and(|own| self.store.is_same(own, path))
    }

    /// Takes out those of the waiting that are worth another try.
    pub(crate) fn take_ready(&mut self) -> Vec<Request> {
        let ready = self.waiting.extract_if(.., |it| it.sources.have_changed(&self.store));
        ready.map(|it| it.request).collect()
    }

    /// The document that was made from a file, or needs it.
    pub(crate) fn user_of(&self, path: &Path) -> Option<Kind> {
        let uses =
            |&kind: &Kind| self.documents.get(kind).standing().sources.include(&self.store, path);
        Kind::ALL.into_iter().find(uses)
    }

    /// Opens those of the files that are the only one of their kind, each after what it depends on.
    pub(crate) fn receive(&mut self, files: Vec<Given>) {
        let paths = self.shelve(files.into_iter().flat_map(Given::unpacked));
        let sorted = |(path, refusal): (PathBuf, Option<Error>)| {
            let sort = refusal.map_or_else(|| sort(&self.store, &path), Sort::Useless);
            (path, sort)
        };
        self.given = paths.into_iter().map(sorted).collect();
        let mut requests: Vec<_> = self.given.iter().filter_map(request_for).collect();
        for request in requests.iter().filter(|it| it.kind() != Kind::Mapping) {
            self.offered.extend((!self.offered.contains(request)).then(|| request.clone()));
        }
        let ready = self.take_ready();
        let is_new = |it: &&Request| !requests.contains(it);
        let mut earlier: Vec<_> = ready.iter().filter(is_new).cloned().collect();
        earlier.sort_by_key(Request::kind);
        self.drop_parts(&mut requests, &earlier);
        earlier.iter().for_each(|request| self.open(request));
        for kind in [Kind::Level, Kind::Mapping, Kind::Tuning, Kind::Sprite, Kind::Rows] {
            // Giving the level or the sprite again is how a page hears that it was saved.
            let is_wanted = |it: &&Request| match kind {
                Kind::Mapping => self.is_open(it),
                _ => it.kind() == kind,
            };
            let of_kind = requests.iter().filter(|it| it.kind() == kind).filter(is_wanted);
            let mut of_kind: Vec<_> = of_kind.cloned().collect();
            if let Some(open) = of_kind.iter().find(|it| self.is_open(it)).cloned() {
                of_kind =
                    Vec::from_iter((!matches!(kind, Kind::Level | Kind::Sprite)).then_some(open));
            }
            match &of_kind[..] {
                [only] => self.open(only),
                [_, _, ..] if kind == Kind::Level => self.choice = of_kind,
                _ => {}
            }
        }
    }

    /// Gives each file's path in the store, and why it is not there if so.
    fn shelve(&mut self, files: impl Iterator<Item = Given>) -> Vec<(PathBuf, Option<Error>)> {
        let before = self.clone();
        let shelve = |Given { path, content }| match (&mut self.store, content) {
            // It must not take the place of a good copy.
            (_, Some(Err(why))) => (path, Some(Error::new(why))),
            (Store::Shelf(shelf), Some(content)) => {
                (shelf.receive(&path, content, |it| before.user_of(it).is_some()), None)
            }
            _ => (path, None),
        };
        let mut paths: Vec<_> = files.map(shelve).collect();
        paths.sort_by(|one, other| one.0.cmp(&other.0));
        paths.dedup_by(|one, other| one.0 == other.0);
        paths
    }

    /// A world stands for its maps, and a replay for its level.
    fn drop_parts(&self, requests: &mut Vec<Request>, earlier: &[Request]) {
        let mut wholes = vec![self.documents.level.standing().sources.clone()];
        for request in requests.iter().chain(earlier) {
            let read = |files: &dyn Files| {
                let choice = match request {
                    Request::Replay(path) => read_replay(files, path).ok()?.1,
                    Request::File(_, path) if extension_of(path) == "world" => {
                        LevelChoice::of_file(path)
                    }
                    _ => return None,
                };
                OpenLevel::read(files, &choice, &MappingFile::default()).ok()
            };
            wholes.push(Sources::of(&self.store, read).1);
        }
        let has_replay = requests.iter().chain(earlier).any(|it| matches!(it, Request::Replay(_)));
        let is_whole = |request: &Request, path: &Path| {
            !has_replay && (extension_of(path) == "world" || self.is_open(request))
        };
        requests.retain(|request| match request {
            Request::File(Kind::Level, path) if !is_whole(request, path) => {
                !wholes.iter().any(|whole| whole.include(&self.store, path))
            }
            _ => true,
        });
    }
}

pub fn request_for((path, sort): &(PathBuf, Sort)) -> Option<Request> {
    match sort {
        Sort::Document(kind) => Some(Request::File(*kind, path.clone())),
        Sort::Replay => Some(Request::Replay(path.clone())),
        _ => None,
    }
}
