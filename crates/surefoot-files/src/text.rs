//! Turns bytes into text, however the file was saved.

use std::path::Path;

use crate::{Error, Files, Result, limits};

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

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252 (which covers
/// Latin-1). Every line ends in `\n` afterwards. Binary data is refused.
///
/// # Errors
///
/// If it is binary, or past [`limits::FILE_BYTES`].
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    limits::FILE_BYTES.check(bytes.len())?;
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [1..=127, 0, _, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0, 1..=127, 0, _, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).unwrap_or_else(|error| windows_1252(error.as_bytes())),
    };
    let text = tidy(text);
    if text.contains('\0') { Err(not_text()) } else { Ok(text) }
}

fn tidy(mut text: String) -> String {
    // Some tools pad a file with zeros, or end it with Ctrl-Z.
    text.truncate(text.trim_end_matches(['\0', '\u{1a}']).len());
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
    }
    if text.contains('\r') { text.replace('\r', "\n") } else { text }
}

fn not_text() -> Error {
    Error::new("this is binary data, such as an image or an archive, and not text")
        .with_fix("give the file that the editor saved or exported as XML, JSON, TOML or CSV")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).collect::<Result<_, _>>().map_err(|_| not_text())
}

fn windows_1252(bytes: &[u8]) -> String {
    let high: Vec<char> =
        "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ".chars().collect();
    let letter = |&byte: &u8| match byte {
        0x80..=0x9F => high[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).iter().map(letter).collect()
}
