//! Files in memory.

use std::ffi::c_char;

use surefoot_game::files::{Disk, Files, Memory};

use crate::handles::{Handle, borrow, create, free, with};
use crate::pointers::{slice, text};
use crate::status::{Outcome, SfStatus};

/// A handle: files in memory, as from an archive. Wherever a call takes one, null means the disk.
pub struct SfFiles {
    _opaque: (),
}

impl Handle for SfFiles {
    type Target = Memory;
    const NAME: &str = "SfFiles";
}

pub(crate) fn from_files<T>(
    files: *mut SfFiles,
    body: impl FnOnce(&dyn Files) -> Outcome<T>,
) -> Outcome<T> {
    if files.is_null() { body(&Disk) } else { borrow(files, |memory| body(memory)) }
}

/// Makes an empty set of files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_files_new(files: *mut *mut SfFiles) -> SfStatus {
    create(files, || Ok(Memory::new()))
}

/// Copies a file in, or replaces it. A level finds its tilesets by their paths relative to its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_files_add(
    files: *mut SfFiles,
    path: *const c_char,
    bytes: *const u8,
    length: usize,
) -> SfStatus {
    with(files, |files| {
        files.insert(text("path", path)?, slice("array of bytes", bytes, length)?);
        Ok(())
    })
}

/// Frees them. What was loaded from them stays.
#[unsafe(no_mangle)]
pub extern "C" fn sf_files_free(files: *mut SfFiles) -> SfStatus {
    free(files)
}
