//! Tunings as assets.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use surefoot::Tuning;
use surefoot_files::Memory;
use surefoot_files::level::Level;
use surefoot_files::tuning::{Loaded, Options};

use super::{log_warnings, own_file};
use crate::serial::Serial;

/// A tuning for a [`Platformer`](crate::Platformer): a TOML file, FlatRedBall's values CSV, or a
/// [`Tuning`] from code. A file is scaled to the level's tiles; one from code is used as it is.
/// Replace the asset, or save the file, and its characters play on with the new values.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// fn setup(mut commands: Commands, mut tunings: ResMut<Assets<TuningAsset>>) {
///     let mut tuning = Tuning::agile();
///     tuning.jump.height = 64.0;
///     commands.spawn(Platformer::new(tunings.add(tuning)));
/// }
/// ```
#[derive(Asset, TypePath, Clone, Debug)]
pub struct TuningAsset {
    source: Source,
    version: Serial,
}

#[derive(Clone, Debug)]
enum Source {
    /// Read again for each level, as the level decides its scale.
    File(Memory, Options),
    Code(Box<Tuning>),
}

impl TuningAsset {
    /// The values that it has in a level, or unscaled with none.
    ///
    /// # Errors
    ///
    /// The level's scale takes a value out of its range.
    pub fn load(&self, level: Option<&Level>) -> surefoot_files::Result<Loaded> {
        match &self.source {
            Source::File(files, options) => options.load(files, level),
            Source::Code(tuning) => {
                let mut loaded = Loaded::from_preset("plain")?;
                loaded.tuning = Tuning::clone(tuning);
                Ok(loaded)
            }
        }
    }

    pub(crate) fn version(&self) -> Serial {
        self.version
    }
}

impl From<Tuning> for TuningAsset {
    fn from(tuning: Tuning) -> Self {
        Self { source: Source::Code(Box::new(tuning)), version: Serial::default() }
    }
}

#[derive(TypePath)]
pub(super) struct TuningLoader;

impl AssetLoader for TuningLoader {
    type Asset = TuningAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<TuningAsset> {
        let (path, content) = own_file(reader, context).await?;
        let source =
            Source::File(Memory::new().with(&path, content), Options::default().with_file(&path));
        let asset = TuningAsset { source, version: Serial::default() };
        log_warnings(&path, &asset.load(None)?.warnings);
        Ok(asset)
    }

    /// Bevy goes by the handle's type, so plain `toml` works too and stays free for others.
    fn extensions(&self) -> &[&str] {
        &["tuning.toml"]
    }
}
