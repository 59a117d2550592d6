//! Feeds any bytes to the readers, and uses whatever they accept. `run` picks the reader by its seeds.

#![no_main]

mod rows;
mod stored;

use std::io;
use std::path::{Path, PathBuf};

use surefoot_files::clips::Clips;
use surefoot_files::level::{Level, Options};
use surefoot_files::{Files, Kind, Rect};

/// One input is up to four files with this byte between: the main one, a tileset or LDtk level, a
/// template and a mapping.
const SEPARATOR: u8 = 0x1E;

struct Parts<'a>(Vec<&'a [u8]>);

impl Parts<'_> {
    fn part(&self, path: &Path) -> Option<&[u8]> {
        let number = match path.extension()?.to_str()? {
            "main" => 0,
            "tsx" | "tsj" | "json" | "ldtkl" | "png" => 1,
            "tx" | "tj" => 2,
            "toml" => 3,
            _ => return None,
        };
        self.0.get(number).copied()
    }
}

impl Files for Parts<'_> {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        self.part(path).map(|_| path.to_owned())
    }

    fn list(&self, _folder: &Path) -> Vec<String> {
        vec!["room-1-0.json".into(), "room-2-0.tj".into()]
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.part(path).map(<[u8]>::to_vec).ok_or(io::ErrorKind::NotFound.into())
    }
}

fn use_level(level: &Level) {
    let _ = level.convention_note();
    for object in &level.objects {
        let area = object.bounds();
        assert!((area.right() + area.bottom()).is_finite(), "{object:?}");
    }
    for grid in &level.grids {
        (0..grid.rows()).for_each(|row| {
 (0..grid.columns()).for_each(|column| _ = grid.shapes(column, row));
});
    }
    // A world's cost grows with its cells, and a few compressed bytes can hold millions.
    if level.grids.iter().map(|grid| grid.columns() * grid.rows()).sum::<usize>() < 10_000 {
        level.world().err().inspect(|error| assert!(error.file().is_some(), "{error}"));
    }
    for layer in &level.art.layers {
        let view = Rect::new(-20.0, -20.0, 160.0, 90.0);
        layer.sprites_in(view, |sprite| assert!(sprite.image < level.art.images.len()));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if stored::read_binary(bytes) {
        return;
    }
    let (files, path) = (Parts(bytes.splitn(4, |&byte| byte == SEPARATOR).collect()), "input.main");
    let outcome = Kind::of(&files, path).and_then(|kind| match kind {
        Kind::Tuning => stored::read_tuning(&files, path),
        Kind::AnimationRows => rows::read_and_play(&files, path),
        Kind::Clips => Clips::load(&files, path).map(|clips| {
            for clip in &clips.clips {
                assert_eq!(clip.frame_at(1.3).is_some(), !clip.frames.is_empty());
            }
        }),
        _ => Level::load(&files, path, &Options::default()).map(|level| use_level(&level)),
    });
    if let Err(error) = outcome {
        assert!(error.file().is_some(), "{error}");
    }
});
