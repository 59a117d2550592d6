//! What a designer wants one of `measure`'s figures to be.

use std::ops::Range;

use super::Error;
use crate::Extra;

/// One of the figures of [`measure`](crate::measure). The [module](super) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// [`Reach::height`](crate::Reach::height).
    JumpHeight,
    /// [`Reach::distance`](crate::Reach::distance).
    JumpDistance,
    /// [`Reach::air_time`](crate::Reach::air_time).
    AirTime,
    /// [`Reach::max_gap`](crate::Reach::max_gap).
    MaxGap,
    /// [`Reach::max_ledge`](crate::Reach::max_ledge).
    MaxLedge,
    /// [`Measurements::tap_height`](crate::Measurements::tap_height).
    TapHeight,
    /// [`Pace::top_speed`](crate::Pace::top_speed).
    TopSpeed,
    /// [`Pace::time_to_top_speed`](crate::Pace::time_to_top_speed).
    TimeToTopSpeed,
    /// [`Pace::distance_to_top_speed`](crate::Pace::distance_to_top_speed).
    DistanceToTopSpeed,
    /// [`Pace::time_to_stop`](crate::Pace::time_to_stop).
    TimeToStop,
    /// [`Pace::distance_to_stop`](crate::Pace::distance_to_stop).
    DistanceToStop,
}

impl Figure {
    const NAMES: [(Self, &str); 11] = [
        (Self::JumpHeight, "jump_height"),
        (Self::JumpDistance, "jump_distance"),
        (Self::AirTime, "air_time"),
        (Self::MaxGap, "max_gap"),
        (Self::MaxLedge, "max_ledge"),
        (Self::TapHeight, "tap_height"),
        (Self::TopSpeed, "top_speed"),
        (Self::TimeToTopSpeed, "time_to_top_speed"),
        (Self::DistanceToTopSpeed, "distance_to_top_speed"),
        (Self::TimeToStop, "time_to_stop"),
        (Self::DistanceToStop, "distance_to_stop"),
    ];

    /// Its name, such as `max_gap`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// Whether it is in seconds. The others are in pixels, or pixels a second.
    pub fn is_time(self) -> bool {
        matches!(self, Self::AirTime | Self::TimeToTopSpeed | Self::TimeToStop)
    }

    /// Whether [`measure`](crate::measure) gives it with this extra too.
    pub(super) fn goes_with(self, extra: Extra) -> bool {
        match self {
            Self::JumpHeight | Self::JumpDistance | Self::AirTime => true,
            Self::MaxGap | Self::MaxLedge => true,
            Self::TapHeight => false,
            _ => extra == Extra::Sprint,
        }
    }
}

/// A value or a range for a figure, in pixels and seconds. The [module](super) has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wish {
    /// What is measured.
    pub figure: Figure,
    /// The moves that are used beside running and jumping.
    pub extras: Vec<Extra>,
    /// The value, or the start of the range.
    pub least: f64,
    /// The end of the range, which the figure must stay below. It may be infinite.
    pub below: Option<f64>,
}

impl Wish {
    /// A wish for exactly this value. The tolerance is half a pixel or 0.2%, whichever is more, or
    /// the nearest tick for a time. A gap or a step is never rounded down, so a pit of exactly that
    /// width can be crossed.
    pub fn of(figure: Figure, value: f64) -> Self {
        Self { figure, extras: Vec::new(), least: value, below: None }
    }

    /// At least the start of `range`, and less than its end.
    pub fn within(figure: Figure, range: Range<f64>) -> Self {
        Self { below: Some(range.end), ..Self::of(figure, range.start) }
    }

    /// The same wish for a jump with these moves, or with [`Extra::Sprint`] for the sprint's pace.
    #[must_use]
    pub fn with(self, extras: &[Extra]) -> Self {
        Self { extras: extras.to_vec(), ..self }
    }

    /// Reads a wish as the command line takes it, with tiles of `tile` pixels.
    ///
    /// ```
    /// use surefoot_routes::{Extra, fit::{Figure, Wish}};
    ///
    /// let wish = Wish::within(Figure::MaxGap, 80.0..96.0).with(&[Extra::Dash]);
    /// assert_eq!(Wish::parse("dash.max_gap=5..6t", 16.0), Ok(wish));
    /// ```
    ///
    /// # Errors
    ///
    /// If a name, a number or a unit is not understood. The error suggests the nearest name.
    pub fn parse(text: &str, tile: f64) -> Result<Self, Error> {
        let text = text.to_lowercase();
        let (name, value) =
            text.split_once('=').filter(|it| !it.0.contains(['<', '>'])).ok_or_else(|| {
                refusal("write FIGURE=VALUE or FIGURE=LEAST..BELOW, as in max_gap=5..6t")
            })?;
        let (moves, name) = name.rsplit_once(['.', '+']).unwrap_or(("", name));
        let figure = find("figure", name, Figure::NAMES)?;
        let moves = moves.split(['.', '+']).filter(|it| !["", "run"].contains(&it.trim()));
        let extras = moves.map(|name| find("move", name, Extra::ALL.map(|it| (it, it.name()))));
        let extras = extras.collect::<Result<Vec<_>, _>>()?;
        let (least, below) = value.split_once("..").map_or((value, None), |it| (it.0, Some(it.1)));
        // In `5..6t` both ends are in tiles.
        let last_unit = split_unit(below.unwrap_or_default()).1;
        let amount = |text: &str, open_end: f64| match split_unit(text) {
            ("", "") if below.is_some() => Ok(open_end),
            (number, "") => in_units(number, last_unit, figure, tile),
            (number, unit) => in_units(number, unit, figure, tile),
        };
        let below = below.map(|end| amount(end, f64::INFINITY)).transpose()?;
        Ok(Self { figure, extras, least: amount(least, 0.0)?, below })
    }

    /// The figure with its moves, such as `sprint+dash.max_gap`.
    pub fn name(&self) -> String {
        let moves: Vec<_> = self.extras.iter().map(|extra| extra.name()).collect();
        let dot = if moves.is_empty() { "" } else { "." };
        format!("{}{dot}{}", moves.join("+"), self.figure.name())
    }
}

fn refusal(message: impl Into<String>) -> Error {
    Error::Wish(message.into())
}

fn find<T: Copy, const N: usize>(kind: &str, name: &str, all: [(T, &str); N]) -> Result<T, Error> {
    let name: String = name.trim().replace(['-', ' '], "_").chars().take(80).collect();
    let likeness = |known: &str| strsim::normalized_damerau_levenshtein(&name, known);
    let hint = match all.iter().max_by(|a, b| likeness(a.1).total_cmp(&likeness(b.1))) {
        Some(&(found, known)) if known == name => return Ok(found),
        Some(&(_, known)) if likeness(known) >= 0.5 => format!("did you mean `{known}`?"),
        _ => format!("choose from {}", all.map(|it| it.1).join(", ")),
    };
    Err(refusal(format!("unknown {kind} `{name}`; {hint}")))
}

fn split_unit(text: &str) -> (&str, &str) {
    let number = text.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    (number.trim(), text[number.len()..].trim())
}

fn in_units(number: &str, unit: &str, figure: Figure, tile: f64) -> Result<f64, Error> {
    let number: f64 = number.parse().map_err(|_| refusal("give a number, such as 88 or 5.5t"))?;
    let unit = unit.strip_suffix("/s").filter(|_| figure == Figure::TopSpeed).unwrap_or(unit);
    match (figure.is_time(), unit) {
        (true, "" | "s") | (false, "" | "px") => Ok(number),
        (true, "ms") => Ok(number / 1000.0),
        (false, "t" | "tile" | "tiles") => Ok(number * tile),
        (is_time, _) => {
            let units = if is_time { "s or ms" } else { "px, or t for tiles" };
            Err(refusal(format!("{} is not in `{unit:.20}`: write {units}", figure.name())))
        }
    }
}
