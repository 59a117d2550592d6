//! Turns bytes into text.

use std::path::Path;

use encoding::DecoderTrap;
use encoding::all::UTF_8;

use crate::{Error, ErrorKind, Files, Place, Result, limits};

/// Reads a file and [decodes](decode) it. Errors name the file.
///
/// # Errors
///
/// If it cannot be read, or cannot be decoded.
pub fn read(files: &dyn Files, path: impl AsRef<Path>) -> Result<String> {
    let path = path.as_ref();
    let found = files.find(path).unwrap_or_else(|| path.to_owned());
    let bytes = files.read(&found).map_err(Error::unreadable);
    bytes.and_then(decode).map_err(|error| error.in_file(path))
}

/// Decodes UTF-8, or the UTF-16 that a byte order mark declares. Every line ends in `\n` afterwards.
///
/// # Errors
///
/// If it is anything else, or past [`limits::FILE_BYTES`].
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    limits::FILE_BYTES.check(bytes.len())?;
    // Text has no NUL, so one can mark the place of a malformed sequence.
    let mark = DecoderTrap::Call(|_, _, text| {
        text.write_char('\0');
        true
    });
    let text = encoding::decode(&bytes, mark, UTF_8).0.map_err(Error::new)?;
    if let Some(at) = text.find('\0') {
        return Err(Error::new("this is not UTF-8 text")
            .with_kind(ErrorKind::NotText)
            .at(Place::of(&text, at))
            .with_fix(
                "save it as UTF-8; or, if it is an image or an archive, give the editor's own file",
            ));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}
