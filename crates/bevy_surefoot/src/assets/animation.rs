//! Animation clips and rows as assets.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use surefoot::animation::Row;
use surefoot_files::clips::Clips;
use surefoot_files::rows::Rows;
use surefoot_files::{Files, Memory};

use super::neighbours::Neighbours;
use super::{Loading, log_warnings, own_file};
use crate::serial::Serial;

/// The clips of an [`AnimatedSprite`](crate::AnimatedSprite), with their images: the JSON that
/// Aseprite exports with a sheet, or FlatRedBall's `.achx`.
#[derive(Asset, TypePath, Debug)]
pub struct ClipsAsset {
    pub(crate) clips: Clips,
    /// One for each of the clips' images. The default stands for one that is missing.
    #[dependency]
    pub(crate) images: Vec<Handle<Image>>,
    pub(crate) version: Serial,
}

impl ClipsAsset {
    /// The clips, as they were read.
    pub fn clips(&self) -> &Clips {
        &self.clips
    }
}

/// The rows that choose an [`AnimatedSprite`](crate::AnimatedSprite)'s clip: Surefoot's TOML,
/// FlatRedBall's `.PlatformerAnimations.json`, or a `Vec` of [`Row`]s from code.
#[derive(Asset, TypePath, Debug)]
pub struct RowsAsset {
    pub(crate) rows: Rows,
    pub(crate) version: Serial,
}

impl From<Vec<Row>> for RowsAsset {
    fn from(rows: Vec<Row>) -> Self {
        Self { rows: rows.into(), version: Serial::default() }
    }
}

#[derive(TypePath)]
pub(super) struct ClipsLoader(pub Loading);

impl AssetLoader for ClipsLoader {
    type Asset = ClipsAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ClipsAsset> {
        let (path, content) = own_file(reader, context).await?;
        let read = |files: &dyn Files| Clips::load(files, &path);
        let clips = Neighbours::of(&path, content).fetch(&self.0.server, context, read).await??;
        log_warnings(&path, &clips.warnings);
        let handles = self.0.images(context, clips.images.iter().collect()).await;
        let images =
            clips.images.iter().map(|it| handles.get(&it.path).cloned().unwrap_or_default());
        Ok(ClipsAsset { images: images.collect(), clips, version: Serial::default() })
    }

    fn extensions(&self) -> &[&str] {
        &["achx", "clips.json"]
    }
}

#[derive(TypePath)]
pub(super) struct RowsLoader;

impl AssetLoader for RowsLoader {
    type Asset = RowsAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<RowsAsset> {
        let (path, content) = own_file(reader, context).await?;
        let rows = Rows::load(&Memory::new().with(&path, content), &path)?;
        log_warnings(&path, rows.warnings());
        Ok(RowsAsset { rows, version: Serial::default() })
    }

    fn extensions(&self) -> &[&str] {
        &["rows.toml", "PlatformerAnimations.json"]
    }
}
