//! Input written as text.

use std::fmt;
use std::str::FromStr;

use crate::{Buttons, Error, Input, Vec2, vec2};

/// A sequence of inputs, for tests, cutscenes and proofs of routes.
///
/// As text it is steps split by `;` or new lines. Each is a number of ticks and what is held
/// during them: buttons by name, `aim=DX,DY` and `stick=X,Y`. As in level editors, y points
/// **down** in the text. A `#` starts a comment.
///
/// ```
/// use surefoot::Script;
///
/// let script: Script = "30 right; 12 right jump; 60".parse()?;
/// assert_eq!(script.inputs().count(), 102);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    steps: Vec<(u64, Input)>,
}

impl Script {
    /// The most ticks that a script in text may have.
    pub const MAX_TICKS: u64 = 100_000_000;

    /// Holds `input` for `ticks` more.
    pub fn push(&mut self, ticks: u64, input: impl Into<Input>) {
        let input = input.into();
        match self.steps.last_mut() {
            _ if ticks == 0 => {}
            Some((held, last)) if *last == input => *held = held.saturating_add(ticks),
            _ => self.steps.push((ticks, input)),
        }
    }

    /// Each input and the ticks for which it is held.
    pub fn steps(&self) -> &[(u64, Input)] {
        &self.steps
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.steps.iter().fold(0, |sum, step| sum.saturating_add(step.0))
    }

    /// The input of each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.steps.iter().flat_map(|&(ticks, input)| (0..ticks).map(move |_| input))
    }
}

impl FromIterator<Input> for Script {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let mut script = Self::default();
        inputs.into_iter().for_each(|input| script.push(1, input));
        script
    }
}

impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut script = Self::default();
        let mut total: u64 = 0;
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
        for step in lines.flat_map(|line| line.split('#').next().unwrap_or_default().split(';')) {
            let mut words = step.split_whitespace();
            let Some(count) = words.next() else { continue };
            let ticks: u64 = count.parse().map_err(|_| {
                let shown: String = step.trim().chars().take(80).collect();
                Error::invalid(
                    format!("the step `{shown}`"),
                    "must start with a whole number of ticks, as in `30 right`",
                )
            })?;
            total = total.saturating_add(ticks);
            if total > Self::MAX_TICKS {
                return Err(Error::invalid(
                    "a script",
                    format!("may last at most {} ticks", Self::MAX_TICKS),
                ));
            }
            script.push(ticks, words.try_fold(Input::NONE, hold)?);
        }
        Ok(script)
    }
}

fn hold(input: Input, word: &str) -> Result<Input, Error> {
    let vector = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(vec2(x.parse().ok()?, 0.0 - y.parse::<f64>().ok()?))
            .filter(|vector| vector.within(1e100))
    };
    let needs_two =
        || Error::invalid(format!("`{word}`"), "needs two numbers and no space, as in `aim=3,-4`");
    match word.to_lowercase().split_once('=') {
        Some(("aim", text)) => Ok(input.with_aim(vector(text).ok_or_else(needs_two)?)),
        Some(("stick", text)) => Ok(input.with_stick(vector(text).ok_or_else(needs_two)?)),
        _ => Ok(input.with_buttons(input.buttons() | Buttons::find(word)?)),
    }
}

impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (ticks, input)) in self.steps.iter().enumerate() {
            write!(out, "{}{ticks}", if index == 0 { "" } else { "; " })?;
            for (name, _) in input.buttons().iter_names() {
                write!(out, " {}", name.to_lowercase())?;
            }
            for (name, vector) in [("stick", input.stick()), ("aim", input.aim())] {
                if vector != Vec2::ZERO {
                    write!(out, " {name}={},{}", vector.x, 0.0 - vector.y)?;
                }
            }
        }
        Ok(())
    }
}
