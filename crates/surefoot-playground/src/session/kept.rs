//! What a page keeps between visits, besides its files: what is open, and the unsaved edits.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use surefoot_files::level::MappingFile;
use surefoot_files::rows::Rows;
use surefoot_files::{Memory, Result};

use super::documents::{AnyDocument, Kind, LevelChoice, TuningChoice};
use super::files::{Shelf, Store};
use super::playback::Playback;
use super::workspace::{Request, Workspace};
use super::{Action, Session};
use crate::built_in_levels;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Kept {
    built_in: String,
    room: Option<String>,
    /// The file of each kind of document, and those that were waiting or on offer.
    open: Vec<(Kind, PathBuf)>,
    offered: Vec<(Kind, PathBuf)>,
    /// The text of a tuning that has no file.
    tuning: Option<String>,
    /// The text of each document that has unsaved edits.
    edits: Vec<(Kind, String)>,
}

impl Session {
    /// All that [`restore`](Self::restore) needs besides the files.
    pub fn kept_state(&self) -> String {
        let (documents, level) = (self.documents(), &self.level().choice);
        let text = |kind| match kind {
            Kind::Tuning => documents.tuning.value().loaded.to_toml("").ok(),
            Kind::Rows => documents.rows.value().to_toml().ok(),
            _ => Some(documents.mapping.value().text().to_owned()),
        };
        let file = |request: &Request| match request {
            Request::File(kind, path) => Some((*kind, path.clone())),
            _ => None,
        };
        let open =
            Kind::ALL.into_iter().filter_map(|it| Some((it, documents.get(it).path()?.into())));
        let waiting = self.workspace.waiting.iter().filter_map(|it| file(&it.request));
        let is_fileless = documents.tuning.path().is_none()
            && documents.tuning_options.preset.is_some()
            || self.playback.replay().is_some();
        let kept = Kept {
            built_in: level.built_in.name.to_owned(),
            room: level.reading.level.clone(),
            open: open.filter(|it| it.0 != Kind::Mapping).chain(waiting).collect(),
            offered: self.workspace.offered.iter().filter_map(file).collect(),
            tuning: is_fileless.then(|| documents.tuning.saved().loaded.to_toml("").ok()).flatten(),
            edits: documents.edited().into_iter().filter_map(|it| Some((it, text(it)?))).collect(),
        };
        serde_json::to_string(&kept).unwrap_or_default()
    }

    /// Takes up an earlier visit. Edits whose document no longer opens are kept as files.
    pub fn restore(&mut self, files: Vec<(PathBuf, Vec<u8>)>, state: &str) {
        let (kept, mut shelf) =
            (serde_json::from_str::<Kept>(state).unwrap_or_default(), Shelf::default());
        for (path, bytes) in files {
            shelf.insert(&path, Ok(bytes.into()));
        }
        let mut draft = Workspace::new(Store::Shelf(shelf), self.documents().clone());
        draft.offered = kept.offered.iter().map(|it| Request::File(it.0, it.1.clone())).collect();
        if let Some(&level) = built_in_levels().iter().find(|it| it.name == kept.built_in) {
            draft.open(&Request::BuiltIn { level, keeps_tuning: false });
        }
        for (index, (kind, path)) in kept.open.iter().enumerate() {
            let mut choice = LevelChoice::of_file(path);
            choice.reading.level = kept.room.clone();
            let is_in_room = (index, *kind) == (0, Kind::Level)
                && draft.documents.open_level(&draft.store, &choice, TuningChoice::OfLevel).is_ok();
            if !is_in_room {
                draft.open(&Request::File(*kind, path.clone()));
            }
        }
        kept.tuning.iter().for_each(|text| drop(draft.documents.open_tuning_text(text)));
        let own_file = |kind| kept.open.iter().find(|it| it.0 == kind).map(|it| &*it.1);
        for (kind, text) in &kept.edits {
            let home = if *kind == Kind::Mapping { Kind::Level } else { *kind };
            let is_there =
                draft.documents.get(home).path() == own_file(home) || home != Kind::Level;
            if !is_there || edit_to(&mut draft, *kind, text).is_err() {
                rescue(&mut draft, *kind, text);
            }
        }
        draft.documents.lost.clear();
        draft.documents.settle(&draft.store);
        match Playback::new(&draft.documents, None) {
            Ok(playback) => {
                self.playback.replace_with(playback);
                self.workspace = draft;
            }
            Err(error) => self.apply(Action::Complain(error.to_string())),
        }
    }
}

fn edit_to(Workspace { documents, .. }: &mut Workspace, kind: Kind, text: &str) -> Result<()> {
    match kind {
        Kind::Tuning => {
            let edited = documents.tuning_from(text)?;
            documents.tuning.edit(None, edited);
        }
        Kind::Rows => {
            documents.rows.edit(None, Rows::load(&Memory::new().with("rows", text), "rows")?)
        }
        _ => documents.mapping.edit(None, MappingFile::parse(text)?),
    }
    Ok(())
}

fn rescue(workspace: &mut Workspace, kind: Kind, text: &str) {
    let name = format!("unsaved {kind}.toml");
    if let Store::Shelf(shelf) = &mut workspace.store {
        shelf.downloads.push((Path::new(&name).to_owned(), text.as_bytes().into()));
    }
}
