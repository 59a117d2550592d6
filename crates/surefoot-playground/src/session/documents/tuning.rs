//! A tuning as the playground needs it.

use std::sync::Arc;

use surefoot::tuning::Key;
use surefoot::{Controller, Tuning};
use surefoot_files::level::Level;
use surefoot_files::tuning::{Loaded, Options};
use surefoot_files::{Error, Files, Result};

use super::document::Content;

/// A tuning that can be played.
#[derive(Clone)]
pub struct OpenTuning {
    pub loaded: Arc<Loaded>,
    /// Its preset at the same scale, which is what a reset goes back to.
    pub(crate) preset: Arc<Tuning>,
    pub(crate) controller: Arc<Controller>,
    /// The height of the tiles that it is scaled to, unless its scale is fixed.
    tile: Option<f64>,
}

impl Content for OpenTuning {
    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.loaded, &other.loaded) || self.tuning() == other.tuning()
    }

    fn onto(&self, newer: &Self) -> Self {
        let loaded = Arc::new(with_tuning(&newer.loaded, self.tuning().clone()));
        Self { loaded, controller: self.controller.clone(), ..newer.clone() }
    }
}

fn with_tuning(loaded: &Loaded, tuning: Tuning) -> Loaded {
    let mut loaded = loaded.clone();
    loaded.tuning = tuning;
    loaded
}

fn controls() -> impl Iterator<Item = &'static Key> {
    Tuning::keys().filter(|key| key.name.starts_with("controls."))
}

impl OpenTuning {
    pub(crate) fn read(
        files: &dyn Files,
        options: &Options,
        level: &Level,
        rate: u32,
    ) -> Result<Self> {
        let loaded = options.load(files, Some(level))?;
        let fits = options.scale.is_none() && loaded.tuning.units.tile_size > 0.0;
        let in_file = |error| options.file.iter().fold(error, Error::in_file);
        Self::new(loaded, fits.then_some(level.tile[1]), rate).map_err(in_file)
    }

    fn new(loaded: Loaded, tile: Option<f64>, tick_rate: u32) -> Result<Self> {
        let controller = Arc::new(Controller::new(&loaded.tuning, tick_rate)?);
        let preset = Arc::new(Tuning::preset(loaded.preset)?.scaled(loaded.scale)?);
        Ok(Self { loaded: Arc::new(loaded), preset, controller, tile })
    }

    /// A recording's tuning, shown against the preset that it is most like.
    pub(crate) fn of_recording(tuning: &Tuning, level: &Level, tick_rate: u32) -> Result<Self> {
        let on_preset = |name: &str| {
            let options = Options::default().with_preset(name);
            Self::read(&surefoot_files::Memory::new(), &options, level, tick_rate)
        };
        let changes = |it: &Result<Self>| match it {
            Ok(it) => Tuning::keys().filter(|key| key.get(tuning) != key.get(&it.preset)).count(),
            Err(_) => usize::MAX,
        };
        let nearest = Tuning::preset_names().map(on_preset).min_by_key(changes);
        nearest.unwrap_or_else(|| on_preset("agile"))?.with(tuning.clone())
    }

    pub fn tuning(&self) -> &Tuning {
        &self.loaded.tuning
    }

    /// The same with other values, unless those cannot be played.
    pub(crate) fn with(&self, tuning: Tuning) -> Result<Self> {
        tuning.validate()?;
        let controller = Arc::new(Controller::new(&tuning, self.controller.tick_rate())?);
        Ok(Self { loaded: Arc::new(with_tuning(&self.loaded, tuning)), controller, ..self.clone() })
    }

    pub(crate) fn suits(&self, level: &Level) -> bool {
        self.tile.is_none_or(|tile| tile == level.tile[1])
    }

    /// The same feel among the tiles of another level.
    pub(crate) fn scaled_to(&self, level: &Level) -> Result<Self> {
        let (tile, mut loaded) = (level.tile[1], Loaded::clone(&self.loaded));
        let ratio = tile / self.tile.unwrap_or(tile);
        (loaded.tuning, loaded.scale) = (loaded.tuning.scaled(ratio)?, loaded.scale * ratio);
        // Scaling twice rounds twice, which must not make a key differ from its preset.
        let preset = Tuning::preset(loaded.preset)?.scaled(loaded.scale)?;
        for key in Tuning::keys().filter(|key| key.get(self.tuning()) == key.get(&self.preset)) {
            loaded.tuning.set(key.name, key.get(&preset))?;
        }
        Self::new(loaded, self.tile.and(Some(tile)), self.controller.tick_rate())
    }

    /// The same with the keys that the user has chosen in `other`.
    #[must_use]
    pub(crate) fn with_controls_of(&self, other: &Self) -> Self {
        let mut tuning = self.tuning().clone();
        for key in controls().filter(|key| key.get(other.tuning()) != key.get(&other.preset)) {
            tuning.set(key.name, key.get(other.tuning())).ok();
        }
        self.with(tuning).unwrap_or_else(|_| self.clone())
    }

    pub(crate) fn differs_beyond_controls(&self, other: &Self) -> bool {
        let mut tuning = self.tuning().clone();
        tuning.controls = other.tuning().controls.clone();
        tuning != *other.tuning()
    }
}
