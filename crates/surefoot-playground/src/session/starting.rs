//! A session from the options of the command line.

use surefoot_files::{Error, Result};

use super::Session;
use super::documents::{Documents, LevelChoice};
use super::files::Store;
use super::playback::Playback;
use super::workspace::{Workspace, read_replay, replay_of};
use crate::Options;

impl Session {
    /// Whoever named these files is there to mend them, so any fault is an error. Only a level
    /// that is unclear opens, to be asked about.
    pub fn new(options: Options, store: Store) -> Result<Self> {
        let Options { level: file, built_in, reading, spawn, velocity, goal, .. } = options;
        let mut choice = LevelChoice { file, built_in, reading, spawn, velocity, goal };
        let (mut tick_rate, mut recorded) = (options.tick_rate, None);
        if let Some(path) = &options.replay {
            let (file, its_level) = read_replay(&store, path)?;
            (choice, tick_rate) = (its_level, file.recording.tick_rate());
            recorded = Some((path, file));
        }
        let has_own_tuning = options.tuning != Default::default();
        let mut documents =
            Documents::new(&store, &choice, options.tuning, tick_rate).map_err(|it| it.0)?;
        if let Some((_, file)) = recorded.as_ref().filter(|_| !has_own_tuning) {
            documents.open_recorded(&store, &choice, file).map_err(|it| it.0)?;
        }
        documents.sprite_scale = options.sprite_scale;
        match (&options.sprite, &options.animations) {
            (Some(sprite), _) => documents.open_sprite(&store, sprite).map_err(|it| it.0)?,
            (None, Some(rows)) => {
                let error = Error::new("animation rows need a sprite").in_file(rows);
                return Err(error.with_fix("give the sprite too"));
            }
            (None, None) => {}
        }
        if let Some(rows) = &options.animations {
            documents.open_rows(&store, rows).map_err(|it| it.0)?;
        }
        documents.settle(&store);
        if let Some(problem) = documents.animation.as_ref().and_then(|it| it.problem.clone()) {
            return Err(problem);
        }
        let replay = recorded.map(|(path, file)| replay_of(path, file));
        Ok(Self {
            playback: Playback::new(&documents, replay)?,
            workspace: Workspace::new(store, documents),
            check: None,
            companion: None,
            questions: Vec::new(),
            fates: Vec::new(),
            refusal: None,
            refused_an_edit: false,
            news: None,
            dismissed: Vec::new(),
            is_closed: false,
            actions_done: 0,
        })
    }
}
