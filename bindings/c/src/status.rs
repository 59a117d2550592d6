//! How a call fails: a status, and a message that the thread keeps.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use surefoot_game::files::ErrorKind;
use surefoot_game::{Error, surefoot};

/// How a call went. After anything but 0, `sf_last_error` has the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum SfStatus {
    /// It worked.
    Ok = 0,
    /// An argument or a file's content is wrong: NaN, bad UTF-8, a number out of range.
    Invalid = 1,
    /// A pointer or a handle is null.
    Null = 2,
    /// A handle has been freed, is of another type, or never came from this library.
    BadHandle = 3,
    /// Another call is using the handle: on another thread, or further up this one.
    Busy = 4,
    /// An array is too short. It is full, and the count says how long it must be.
    TooSmall = 5,
    /// There is no such character, object, tuning, key, preset or other name.
    UnknownName = 6,
    /// A file is missing or cannot be read.
    File = 7,
    /// A file or a struct is from a newer release.
    Version = 8,
    /// A bug in Surefoot. The handles that the call was given can now only be freed.
    Panic = 9,
}

/// Boxed, so that a call that works passes only a word back.
#[derive(Debug)]
pub(crate) struct Fault(Box<(SfStatus, String)>);

pub(crate) type Outcome<T = ()> = Result<T, Fault>;

impl Fault {
    #[cold]
    pub fn new(status: SfStatus, message: std::fmt::Arguments) -> Self {
        Self(Box::new((status, message.to_string())))
    }
}

/// `fail!(Status, "format", …)` is the `Err` of that.
macro_rules! fail {
    ($status:ident, $($message:tt)+) => {
        Err($crate::status::Fault::new($crate::status::SfStatus::$status, format_args!($($message)+)))
    };
}
pub(crate) use fail;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Missing | ErrorKind::Io => SfStatus::File,
            ErrorKind::UnknownName => SfStatus::UnknownName,
            ErrorKind::Version => SfStatus::Version,
            _ => SfStatus::Invalid,
        };
        Self::new(status, format_args!("{error}"))
    }
}

impl From<surefoot::Error> for Fault {
    fn from(error: surefoot::Error) -> Self {
        Error::from(error).into()
    }
}

thread_local!(static MESSAGE: RefCell<CString> = RefCell::default());

/// Runs the body of an exported function. No panic gets past it.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> SfStatus {
    // A panic poisons the locks of its handles, so nothing sees what it left half done.
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => SfStatus::Ok,
        Ok(Err(fault)) => keep(fault),
        Err(panic) => keep(of_panic(&*panic)),
    }
}

fn of_panic(panic: &(dyn Any + Send)) -> Fault {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref().copied()).unwrap_or("a panic");
    Fault::new(SfStatus::Panic, format_args!("a bug in Surefoot: {text}"))
}

#[cold]
fn keep(Fault(fault): Fault) -> SfStatus {
    // A destructor may call in while its thread ends, when the message has gone already.
    MESSAGE.try_with(|message| message.replace(c_string(&fault.1))).ok();
    fault.0
}

pub(crate) fn last_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// For the numbers that the facade would take for zero, or pass on as NaN.
#[inline]
pub(crate) fn finite(name: &str, number: f64) -> Outcome<f64> {
    if number.is_finite() {
        Ok(number)
    } else {
        fail!(Invalid, "{name} must be finite, but is {number}")
    }
}

/// A share of the way from the previous tick to the latest.
#[inline]
pub(crate) fn share(alpha: f64) -> Outcome<f64> {
    match (0.0..=1.0).contains(&alpha) {
        true => Ok(alpha),
        false => fail!(Invalid, "alpha must be from 0 to 1, but is {alpha}"),
    }
}
