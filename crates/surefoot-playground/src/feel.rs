//! The tuning that is being played, with its edits.

use std::path::Path;

use surefoot::tuning::Value;
use surefoot::{Controller, Tuning};
use surefoot_files::level::Level;
use surefoot_files::tuning::{Format, Loaded};
use surefoot_files::{Files, Result, text};

use crate::store::{IN_BROWSER, Store};
use crate::{Options, refusal};

pub struct Feel {
    /// Its tuning has the edits in it.
    pub loaded: Loaded,
    /// The preset at the same scale, which is what a reset goes back to.
    pub preset: Tuning,
    saved: Tuning,
    undo: Vec<Tuning>,
    redo: Vec<Tuning>,
    /// The key that is being dragged or typed. All of that is one step to undo.
    gesture: Option<&'static str>,
}

impl Feel {
    pub fn load(options: &Options, level: &Level) -> Result<(Self, Controller)> {
        let loaded = options.tuning.load(&Store, Some(level))?;
        let controller = Controller::new(&loaded.tuning, options.tick_rate).map_err(|cause| {
            options.tuning.file.iter().fold(refusal(cause), |error, file| error.in_file(file))
        })?;
        let preset = Tuning::preset(loaded.preset).and_then(|it| it.scaled(loaded.scale));
        let (preset, saved) = (preset.map_err(refusal)?, loaded.tuning.clone());
        let (undo, redo) = Default::default();
        Ok((Self { loaded, preset, saved, undo, redo, gesture: None }, controller))
    }

    /// Takes a newer reading of the file. What it replaces can be had back by undoing.
    pub fn replace_with(&mut self, newer: Self) {
        let mut older = std::mem::replace(self, newer);
        older.undo.extend((older.loaded.tuning != self.saved).then_some(older.loaded.tuning));
        self.undo = older.undo;
    }

    pub fn tuning(&self) -> &Tuning {
        &self.loaded.tuning
    }

    pub fn is_unsaved(&self) -> bool {
        self.loaded.tuning != self.saved
    }

    /// A file that is there keeps its own comments. A new one gets those of `model`.
    pub fn save(&mut self, path: &Path, model: Option<&Path>) -> Result<()> {
        if !IN_BROWSER && path.exists() {
            self.loaded.save(path)?;
        } else {
            let model = model.and_then(|model| Store.find(model));
            let before = model.and_then(|model| text::read(&Store, model).ok());
            // The model may have been broken since it was read, which must not stop a rescue.
            let after = self.loaded.to_toml(&before.unwrap_or_default());
            Store.write(path, after.or_else(|_| self.loaded.to_toml(""))?)?;
        }
        (self.saved, self.loaded.format) = (self.loaded.tuning.clone(), Format::Toml);
        Ok(())
    }

    /// Changes a key, unless that makes a tuning that cannot be played.
    pub fn set(&mut self, key: &'static str, value: Value) -> Result<(), surefoot::Error> {
        let mut changed = self.loaded.tuning.clone();
        changed.set(key, value)?;
        changed.validate()?;
        let before = std::mem::replace(&mut self.loaded.tuning, changed);
        if self.gesture.replace(key) != Some(key) {
            self.undo.push(before);
        }
        self.redo.clear();
        Ok(())
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        let earlier = self.undo.pop();
        self.redo.extend(earlier.map(|it| std::mem::replace(&mut self.loaded.tuning, it)));
    }

    pub fn redo(&mut self) {
        let later = self.redo.pop();
        self.undo.extend(later.map(|it| std::mem::replace(&mut self.loaded.tuning, it)));
    }
}
