//! Files that the user drops or chooses.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use surefoot_files::limits;
use zip::{CompressionMethod, ZipArchive};

use super::extension_of;
use super::shelf::Content;

#[derive(Clone)]
pub struct Given {
    pub(crate) path: PathBuf,
    /// `None` for a file on disk.
    pub(crate) content: Option<Content>,
}

impl Given {
    /// The most files that are taken at once.
    pub(crate) const MOST: usize = 10_000;

    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), content: None }
    }

    pub fn with_bytes(path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) -> Self {
        Self { path: path.into(), content: Some(Ok(bytes.as_ref().into())) }
    }

    pub(crate) fn unreadable(path: impl Into<PathBuf>, why: impl Into<String>) -> Self {
        Self { path: path.into(), content: Some(Err(why.into())) }
    }

    pub(crate) fn too_many() -> String {
        format!("it holds over {} files; give a smaller folder", Self::MOST)
    }

    /// Whether a path within a folder is one of those that tools leave there, such as `.git`.
    pub(crate) fn is_hidden(path: &Path) -> bool {
        path.iter().any(|part| part.as_encoded_bytes().starts_with(b".") || part == "__MACOSX")
    }

    /// Takes a file's size out of the bytes that are `left` for those that come together.
    pub(crate) fn make_room(size: u64, left: &mut u64) -> Result<(), String> {
        if size > limits::FILE_BYTES.most as u64 {
            return Err(format!("it is past the limit of {} MiB", limits::FILE_BYTES.most >> 20));
        }
        let most = limits::TOTAL_BYTES.most >> 20;
        *left = left.checked_sub(size).ok_or_else(|| {
            format!("with the files that came with it, it is past the limit of {most} MiB")
        })?;
        Ok(())
    }

    /// Itself or, if it is a folder on disk or a zip that a page was given, the files in it.
    pub(crate) fn unpacked(self) -> Vec<Self> {
        let inside = match &self.content {
            None if self.path.is_dir() => in_folder(&self.path),
            Some(Ok(bytes)) if extension_of(&self.path) == "zip" => in_zip(&self.path, bytes),
            _ => return vec![self],
        };
        let inside = inside.and_then(|files| match files.len() {
            0 => Err("there is no file in it".to_owned()),
            1..=Self::MOST => Ok(files),
            _ => Err(Self::too_many()),
        });
        inside.unwrap_or_else(|why| vec![Self::unreadable(self.path, why)])
    }
}

fn in_folder(folder: &Path) -> Result<Vec<Given>, String> {
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let seen =
        walk.filter_entry(|it| it.depth() == 0 || !Given::is_hidden(it.file_name().as_ref()));
    let files = seen.flatten().filter(|it| it.path().is_file()).take(Given::MOST + 1);
    Ok(files.map(|it| Given::on_disk(it.into_path())).collect())
}

/// The files go into a folder that is named for the zip.
fn in_zip(path: &Path, bytes: &[u8]) -> Result<Vec<Given>, String> {
    let damaged = |cause| format!("it is not a zip that can be opened ({cause})");
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut files, mut left) = (Vec::new(), limits::TOTAL_BYTES.most as u64);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(damaged)?;
        let name = entry.enclosed_name().filter(|it| entry.is_file() && !Given::is_hidden(it));
        let Some(name) = name.filter(|_| files.len() <= Given::MOST) else { continue };
        if ![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&entry.compression()) {
            return Err("it is not packed with Deflate; unpack it, and open the folder".to_owned());
        }
        let (size, mut bytes) = (entry.size(), Vec::new());
        let read = Given::make_room(size, &mut left).and_then(|()| {
            // One byte more, so that the end is met and the checksum is compared.
            match entry.take(size + 1).read_to_end(&mut bytes) {
                Ok(read) if read as u64 == size => Ok(bytes.into()),
                _ => Err("it is damaged in the zip".to_owned()),
            }
        });
        files.push(Given { path: path.with_extension("").join(name), content: Some(read) });
    }
    Ok(files)
}
