//! The facade's tunings and sprites, shared by the characters that have the same.

use std::sync::Arc;

use godot::prelude::*;
use rustc_hash::FxHashMap;
use surefoot_game::files::rows::Rows;
use surefoot_game::{Game, OwnState, Result, SpriteId, TuningId};

use super::animation::Clips;
use super::puppet::Settings;
use crate::convert::reported;
use crate::files::ProjectFile;
use crate::state::Scripted;

struct Tuned {
    id: TuningId,
    settings: Settings,
    /// That of the resource, when it was last read.
    revision: Option<u64>,
}

#[derive(Default)]
pub struct Wardrobe {
    tunings: FxHashMap<(Option<InstanceId>, bool, Vec<Scripted>), Tuned>,
    sprites: FxHashMap<String, SpriteId>,
}

fn revision(settings: &Settings) -> Option<u64> {
    Some(settings.resource()?.bind().revision())
}

impl Wardrobe {
    pub fn tuning(
        &mut self,
        settings: &Settings,
        states: Vec<Scripted>,
        tile: Option<f64>,
        game: &mut Game,
    ) -> Result<TuningId> {
        let key = (settings.tuning, settings.is_player, states);
        if let Some(known) = self.tunings.get(&key) {
            return Ok(known.id);
        }
        let states = key.2.iter().map(|state| Arc::new(state.clone()) as Arc<dyn OwnState>);
        let id = game.add_tuning(&settings.tuning(tile)?, states.collect())?;
        self.tunings.insert(key, Tuned { id, settings: *settings, revision: revision(settings) });
        Ok(id)
    }

    /// Reads again the resources that have changed, or all if the tiles have.
    pub fn follow(&mut self, tile: Option<f64>, has_new_tiles: bool, game: &mut Game) {
        for tuned in self.tunings.values_mut() {
            let now = revision(&tuned.settings);
            if std::mem::replace(&mut tuned.revision, now) != now && now.is_some() || has_new_tiles
            {
                reported(tuned.settings.tuning(tile).and_then(|it| game.set_tuning(tuned.id, &it)));
            }
        }
    }

    /// Drops the tunings that nobody has and nobody can get again. One that is in use is refused.
    pub fn tidy(&mut self, game: &mut Game) {
        self.tunings.retain(|(resource, _, states), tuned| {
            let may_return = states.is_empty() && resource.is_none_or(|it| it.lookup_validity());
            may_return || game.remove_tuning(tuned.id).is_err()
        });
    }

    pub fn sprite(
        &mut self,
        clips: &Clips,
        rows: &GString,
        states: &[Scripted],
        tuning: TuningId,
        game: &mut Game,
    ) -> Result<SpriteId> {
        let names: Vec<_> = states.iter().map(OwnState::name).collect();
        let key = format!("{clips:?} {rows} {names:?}");
        if let Some(&known) = self.sprites.get(&key) {
            return Ok(known);
        }
        let file = (!rows.is_empty()).then(|| ProjectFile::new(rows));
        let rows = file.map(|file| Rows::load(&file, file.name())).transpose()?;
        let sprite = game.add_clips(clips, rows.as_ref(), tuning)?;
        self.sprites.insert(key, sprite);
        Ok(sprite)
    }
}
