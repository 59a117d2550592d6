//! Files by Godot's paths, so that `res://` works inside an exported game too.

use std::io;
use std::path::{Path, PathBuf};

use godot::classes::{FileAccess, ProjectSettings, ResourceUid};
use godot::prelude::*;
use surefoot_game::files::Files;

/// One file, under its name alone, as the readers would take the slashes of `res://` apart.
pub struct ProjectFile(GString);

impl ProjectFile {
    /// The inspector stores a chosen file as `uid://…`.
    pub fn new(path: &GString) -> Self {
        let ids = ResourceUid::singleton();
        let id = ids.text_to_id(path);
        Self(if ids.has_id(id) { ids.get_id_path(id) } else { path.clone() })
    }

    pub fn name(&self) -> PathBuf {
        self.0.get_file().to_string().into()
    }

    pub fn on_disk(&self) -> PathBuf {
        ProjectSettings::singleton().globalize_path(&self.0).to_string().into()
    }
}

impl Files for ProjectFile {
    fn find(&self, path: &Path) -> Option<PathBuf> {
        FileAccess::file_exists(&self.0).then(|| path.to_owned())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.find(path).ok_or(io::ErrorKind::NotFound)?;
        let bytes = FileAccess::get_file_as_bytes(&self.0);
        match FileAccess::get_open_error() {
            godot::global::Error::OK => Ok(bytes.to_vec()),
            error => Err(io::Error::other(format!("{error:?}"))),
        }
    }
}
