//! The images that a level or a sprite names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::asset::LoadContext;
use bevy::prelude::*;
use surefoot_files::level::Image as Named;

use super::Loading;
use super::neighbours::beside;

impl Loading {
    /// Loads those that exist.
    pub(super) async fn images(
        &self,
        context: &mut LoadContext<'_>,
        named: Vec<&Named>,
    ) -> BTreeMap<PathBuf, Handle<Image>> {
        let mut handles = BTreeMap::new();
        for image in named {
            if !self.has_images || !image.found || handles.contains_key(&image.path) {
                continue;
            }
            let path = beside(context.path(), &image.path);
            let Some(key) = image.transparent else {
                handles.insert(image.path.clone(), context.load(path));
                continue;
            };
            match context.load_builder().load_value::<Image>(path).await {
                Ok(loaded) => {
                    let keyed = see_through(loaded.take(), key.0);
                    let handle =
                        context.add_labeled_asset(format!("Image{}", handles.len()), keyed);
                    handles.insert(image.path.clone(), handle);
                }
                Err(cause) => warn!("{cause}"),
            }
        }
        handles
    }
}

/// Clears the pixels of the colour that stands for "see-through".
fn see_through(mut image: Image, key: [u8; 4]) -> Image {
    let is_rgba = image.texture_descriptor.format == Image::default().texture_descriptor.format;
    for pixel in image.data.iter_mut().filter(|_| is_rgba).flat_map(|it| it.chunks_exact_mut(4)) {
        if pixel[..3] == key[..3] {
            pixel.fill(0);
        }
    }
    image
}
