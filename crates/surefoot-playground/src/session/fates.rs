//! What has become of each given file, and what is wrong. Both are worked out from how things
//! stand, so a message goes as soon as its cause does.

use std::fmt;
use std::path::{Path, PathBuf};

use surefoot_files::level::MappingFile;

use super::documents::{AnyDocument, Kind};
use super::files::name_of;
use super::sorting::Sort;
use super::workspace::{Request, Workspace, request_for};

#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Opened(Kind),
    PartOf(Kind),
    /// It, or what it is part of, cannot be opened yet. A [`Problem`] says why.
    Waiting,
    /// It is one of several of its kind, or has given way to another.
    Offered(Request),
    /// Nothing uses it yet.
    Kept(String),
    Refused(String),
}

impl fmt::Display for Fate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Opened(kind) => write!(out, "is open as the {kind}"),
            Self::PartOf(kind) => write!(out, "is part of the {kind}"),
            Self::Waiting => write!(out, "waits until the error is mended"),
            Self::Offered(Request::Replay(_)) => write!(out, "is a replay"),
            Self::Offered(request) => write!(out, "can be opened as the {}", request.kind()),
            Self::Kept(why) => out.write_str(why),
            Self::Refused(why) => write!(out, "is not used: {why}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub text: String,
    /// It is about an open document, whose last good version is still in use.
    pub is_of_open: bool,
}

pub fn fates(workspace: &Workspace) -> Vec<(PathBuf, Fate)> {
    workspace.given.iter().map(|given| (given.0.clone(), fate(workspace, given))).collect()
}

fn fate(workspace: &Workspace, given @ (path, sort): &(PathBuf, Sort)) -> Fate {
    let Workspace { store, documents, waiting, .. } = workspace;
    let request = request_for(given);
    let user = workspace.user_of(path);
    let is_awaited = waiting.iter().any(|it| it.sources.include(store, path));
    match (user, sort, request) {
        (Some(kind), ..) if documents.get(kind).standing().problem.is_some() => Fate::Waiting,
        (Some(kind), _, Some(request)) if workspace.is_open(&request) => Fate::Opened(kind),
        (_, _, Some(request)) if waiting.iter().any(|it| it.request == request) => Fate::Waiting,
        (Some(kind), ..) => Fate::PartOf(kind),
        _ if is_awaited => Fate::Waiting,
        (_, Sort::Document(Kind::Mapping), _) => Fate::Kept(stray_mapping(workspace, path)),
        (.., Some(request)) => Fate::Offered(request),
        (_, Sort::Part(what), _) if store.is_disk() => {
            Fate::Kept(format!("is {what}; open the level or the sprite that uses it"))
        }
        (_, Sort::Part(what), _) => {
            Fate::Kept(format!("is {what}, and is kept for the level or the sprite that uses it"))
        }
        (_, sort, _) => Fate::Refused(match sort {
            Sort::Useless(error) => {
                let fix = error.fix().map(|fix| format!("; {fix}")).unwrap_or_default();
                let line = error.place().map(|at| format!(" (line {})", at.line));
                format!("{}{}{fix}", error.message(), line.unwrap_or_default())
            }
            _ => String::new(),
        }),
    }
}

fn stray_mapping(workspace: &Workspace, path: &Path) -> String {
    match name_of(path).strip_suffix(".surefoot.toml") {
        Some("levels") => "is the mapping of its folder, and counts for a level there".to_owned(),
        Some(level) => format!("is the mapping of the level {level}, and counts when that is open"),
        None => {
            let level = workspace.documents.level.path().unwrap_or("cave.tmx".as_ref());
            let name = name_of(&MappingFile::path_for(level));
            format!("is a mapping, which counts only under its level's name, such as {name}")
        }
    }
}

pub fn problems(Workspace { store, documents, waiting, .. }: &Workspace) -> Vec<Problem> {
    let broken = Kind::ALL.map(|kind| documents.get(kind).standing().problem.as_ref());
    let broken = broken.into_iter().flatten().map(|error| (store.explain(error), true));
    let unfitting = documents.animation.iter().flat_map(|it| &it.problem);
    let unfitting = unfitting.map(|error| format!("{error}\nThat row is left out."));
    let lone_rows = documents.rows.path().filter(|_| documents.sprite.value().is_none());
    let lone_rows =
        lone_rows.map(|path| format!("{}: these rows wait for a sprite", name_of(path)));
    let others =
        waiting.iter().map(|it| store.explain(&it.error)).chain(unfitting).chain(lone_rows);
    let all = broken.chain(others.map(|text| (text, false)));
    all.map(|(text, is_of_open)| Problem { text, is_of_open }).collect()
}
