//! The strings that a handle lends to the caller.

use std::ffi::{CString, c_char};

use rustc_hash::FxHashMap;

use crate::status::c_string;

/// Keeps one copy of each different text, so that its address lasts as long as the handle.
#[derive(Default)]
pub(crate) struct Strings(FxHashMap<Box<str>, CString>);

impl Strings {
    #[inline]
    pub fn lend(&mut self, text: &str) -> *const c_char {
        if text.is_empty() {
            return c"".as_ptr();
        }
        match self.0.get(text) {
            Some(kept) => kept.as_ptr(),
            None => self.0.entry(text.into()).or_insert(c_string(text)).as_ptr(),
        }
    }
}
