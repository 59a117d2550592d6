//! Tells what a given file is.

use std::path::Path;

use surefoot_files::level::MappingFile;
use surefoot_files::recording::RecordingFile;
use surefoot_files::tuning::Loaded;
use surefoot_files::{Error, ErrorKind, Files, Kind as Holds, text};

use super::documents::Kind;
use super::files::{Store, extension_of, name_of};

#[derive(Clone, PartialEq)]
pub enum Sort {
    Document(Kind),
    Replay,
    /// It is of use only to a level or a sprite that names it. The words say what it is.
    Part(&'static str),
    Useless(Error),
}

/// By its content or, where that is damaged, by its name.
pub fn sort(store: &Store, path: &Path) -> Sort {
    let bytes = match store.read(&store.find(path).unwrap_or_else(|| path.to_owned())) {
        Ok(bytes) => bytes,
        Err(cause) => return Sort::Useless(Error::new(format!("it cannot be read: {cause}"))),
    };
    let (extension, is_mapping) = (extension_of(path), name_of(path).ends_with(".surefoot.toml"));
    match &*extension {
        _ if RecordingFile::recognises(&bytes) => return Sort::Replay,
        _ if is_mapping => return Sort::Document(Kind::Mapping),
        _ if image::guess_format(&bytes).is_ok() && str::from_utf8(&bytes).is_err() => {
            return Sort::Part("a picture");
        }
        "aseprite" | "ase" => {
            let fix = "export a sheet with File > Export Sprite Sheet, with JSON data and tags on";
            return Sort::Useless(Error::new("this is Aseprite's own file").with_fix(fix));
        }
        "zip" => {
            return Sort::Useless(
                Error::new("this is a zip").with_fix("unpack it, and open the folder"),
            );
        }
        "tsx" | "tsj" => return Sort::Part("a tileset"),
        "tx" | "tj" => return Sort::Part("a template"),
        "ldtkl" => return Sort::Part("a room of an LDtk project"),
        "tiled-project" => return Sort::Part("a Tiled project"),
        _ => {}
    }
    match (Holds::of(store, path), &*extension) {
        (Ok(Holds::Level), _) | (Err(_), "tmx" | "tmj" | "ldtk" | "world") => {
            Sort::Document(Kind::Level)
        }
        (Ok(Holds::Tuning), _) if MappingFile::load(store, path).is_ok_and(|it| !it.is_empty()) => {
            Sort::Document(Kind::Mapping)
        }
        (Ok(Holds::Tuning) | Err(_), "toml") | (Ok(Holds::Tuning), "csv") => {
            Sort::Document(Kind::Tuning)
        }
        // A line with `=` or `#` in it makes any text look like TOML, a licence or a script too.
        (Ok(Holds::Tuning), _) if sets_a_key(store, path) => Sort::Document(Kind::Tuning),
        (Ok(Holds::Tuning), _) => Sort::Useless(unknown()),
        (Ok(Holds::Clips), _) | (Err(_), "achx") => Sort::Document(Kind::Sprite),
        (Ok(_), _) => Sort::Document(Kind::Rows),
        (Err(_), "replay") => Sort::Replay,
        (Err(_), "png" | "jpg" | "jpeg" | "gif" | "bmp") => Sort::Part("a picture"),
        (Err(error), "json" | "xml" | "csv") => Sort::Useless(error),
        (Err(error), _) if error.kind() == ErrorKind::TooLarge => Sort::Useless(error),
        (Err(_), _) => Sort::Useless(unknown()),
    }
}

fn sets_a_key(store: &Store, path: &Path) -> bool {
    let is_a_key = |line: &str| line.contains('=') && !line.trim_start().starts_with('#');
    text::read(store, path).is_ok_and(|text| text.lines().any(is_a_key))
        && Loaded::load(store, path, None).is_ok()
}

fn unknown() -> Error {
    Error::new("this is not a level, a tuning, a sprite, a picture or a replay")
}
