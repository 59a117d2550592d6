//! What belongs to no handle.

use std::ffi::c_char;

use crate::{handles, status};

/// The header's release, as major * 1000000 + minor * 1000 + patch.
pub const SF_VERSION: u32 = 1000;

/// The library's release, in the form of `SF_VERSION`. A game runs with its header's or any later one.
#[unsafe(no_mangle)]
pub extern "C" fn sf_version() -> u32 {
    SF_VERSION
}

/// The library's release as text, such as `0.1.0`.
#[unsafe(no_mangle)]
pub extern "C" fn sf_version_text() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why this thread's latest failed call failed. It is never null, and lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn sf_last_error() -> *const c_char {
    status::last_message()
}

/// How many handles have not been freed, for finding leaks.
#[unsafe(no_mangle)]
pub extern "C" fn sf_handle_count() -> usize {
    handles::count()
}
