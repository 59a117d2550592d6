//! The core's errors, as exceptions.

use surefoot_game::files::ErrorKind;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../error.js")]
extern "C" {
    type SurefootError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str, kind: &str, file: Option<&str>, line: Option<usize>) -> SurefootError;
}

pub type Result<T> = std::result::Result<T, Thrown>;

/// An error that the generated JavaScript throws once the call has returned.
pub struct Thrown(surefoot_game::Error);

impl<E: Into<surefoot_game::Error>> From<E> for Thrown {
    fn from(cause: E) -> Self {
        Self(cause.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        let kind = match error.kind() {
            ErrorKind::Missing => "missing",
            ErrorKind::Io => "io",
            ErrorKind::NotText => "not_text",
            ErrorKind::WrongKind => "wrong_kind",
            ErrorKind::Unsupported => "unsupported",
            ErrorKind::Version => "version",
            ErrorKind::TooLarge => "too_large",
            ErrorKind::UnknownName => "unknown_name",
            ErrorKind::Ambiguous => "ambiguous",
            _ => "invalid",
        };
        let (file, line) = (error.file().and_then(|it| it.to_str()), error.place());
        SurefootError::new(&error.to_string(), kind, file, line.map(|it| it.line)).into()
    }
}
