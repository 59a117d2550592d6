//! What the simulation refuses, and why.

use std::fmt;

use crate::{MAX_COORDINATE, Vec2};

/// A value that was refused. Nothing was changed by the call that returned it.
///
/// ```
/// let error = surefoot::Tuning::preset("agil").unwrap_err();
/// assert_eq!(error.to_string(), "unknown preset `agil`; did you mean `agile`?");
/// ```
#[derive(Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is out of range or makes no sense.
    #[error("{what} {problem}")]
    #[non_exhaustive]
    Invalid {
        /// The key or thing at fault.
        what: String,
        /// What it should have been.
        problem: String,
    },
    /// A name means nothing.
    #[error("unknown {kind} `{name}`{hint}")]
    #[non_exhaustive]
    Unknown {
        /// What it was meant to name, such as `preset`.
        kind: &'static str,
        /// The name as it was given.
        name: String,
        /// The nearest right name or the list of them, as the end of a sentence.
        hint: String,
    },
}

/// The same as `Display`, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Error {
    pub(crate) fn invalid(what: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Invalid { what: what.into(), problem: problem.into() }
    }

    pub(crate) fn unknown<'a>(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let name: String = name.chars().take(80).collect();
        let hint = match nearest(&name.to_lowercase(), &known) {
            Some(right) => format!("; did you mean `{right}`?"),
            None if (1..=24).contains(&known.len()) => {
                format!("; choose from {}", known.join(", "))
            }
            None => String::new(),
        };
        Self::Unknown { kind, name, hint }
    }
}

/// The likeliest meaning of a misspelt name, or of a key in the wrong group.
fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let last_part = |key: &str| key.rsplit('.').next().unwrap_or_default().to_owned();
    let likeness = |right: &str| {
        let whole = strsim::normalized_damerau_levenshtein(name, right);
        if last_part(name) == last_part(right) { 0.7 + 0.3 * whole } else { whole }
    };
    let best = known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(best) >= 0.5).then_some(best)
}

pub(crate) fn check_point(what: &str, point: Vec2) -> Result<Vec2, Error> {
    check_vector(what, point, MAX_COORDINATE)
}

pub(crate) fn check_vector(what: &str, vector: Vec2, limit: f64) -> Result<Vec2, Error> {
    if vector.within(limit) {
        return Ok(vector);
    }
    Err(Error::invalid(
        what,
        format!("must lie within ±{limit}, but is ({:?}, {:?})", vector.x, vector.y),
    ))
}

pub(crate) fn check_range(what: &str, value: f64, low: f64, high: f64) -> Result<f64, Error> {
    if (low..=high).contains(&value) {
        return Ok(value);
    }
    Err(Error::invalid(what, format!("must be from {low} to {high}, but is {value:?}")))
}
