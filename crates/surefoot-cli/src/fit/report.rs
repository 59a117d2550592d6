//! What a fit found, for people and for programs.

use std::path::Path;

use serde_json::{Map, Value, json};
use surefoot::Tuning;
use surefoot::tuning::Key;
use surefoot_routes::fit::{Outcome, Playback, TraceFit, Wish, WishFit};

use crate::Result;
use crate::keys::to_json;
use crate::output::{Output, counted, number};

pub enum Report {
    Wishes(Box<WishFit>, Vec<Wish>),
    /// With the tick rate.
    Trace(Box<TraceFit>, u32),
}

impl Report {
    pub fn tuning(&self) -> &Tuning {
        match self {
            Self::Wishes(fitted, _) => &fitted.tuning,
            Self::Trace(fitted, _) => &fitted.tuning,
        }
    }

    pub fn keys(&self) -> &[&'static str] {
        match self {
            Self::Wishes(fitted, _) => &fitted.keys,
            Self::Trace(fitted, _) => &fitted.keys,
        }
    }

    pub fn is_met(&self) -> bool {
        match self {
            Self::Wishes(fitted, _) => fitted.is_met(),
            Self::Trace(..) => true,
        }
    }

    fn changed(&self, start: &Tuning) -> Vec<&'static Key> {
        Tuning::keys().filter(|key| key.get(start) != key.get(self.tuning())).collect()
    }

    pub fn as_json(&self, start: &Tuning, tile: f64, written: Option<&Path>) -> Value {
        let mut all = match self {
            Self::Wishes(fitted, wishes) => {
                let wish = |(wish, outcome): (&Wish, &Outcome)| {
                    json!({
                        "figure": wish.name(), "wanted": wish.least, "below": wish.below,
                        "before": outcome.before, "after": outcome.after, "met": outcome.is_met,
                    })
                };
                let wishes: Value = wishes.iter().zip(&fitted.outcomes).map(wish).collect();
                json!({ "met": fitted.is_met(), "wishes": wishes, "tile": tile })
            }
            Self::Trace(fitted, _) => {
                let error = |it: &Playback| json!({ "rms": it.error, "worst": it.worst_error, "worst_time": it.worst_time });
                let untold = |&(key, needs): &(&str, &str)| json!({ "key": key, "needs": needs });
                json!({
                    "error": error(&fitted.after),
                    "error_before": error(&fitted.before),
                    "error_at_tick_rate": error(&fitted.at_tick_rate),
                    "rows": fitted.times.len(),
                    "frame_rate": fitted.frame_rate,
                    "y_is_down": fitted.y_is_down,
                    "lag": fitted.lag,
                    "untold": fitted.untold.iter().map(untold).collect::<Value>(),
                })
            }
        };
        let change = |key: &Key| {
            let [before, after] = [start, self.tuning()].map(|it| to_json(&key.get(it)));
            (key.name.to_owned(), json!({ "before": before, "after": after }))
        };
        all["changes"] = self.changed(start).into_iter().map(change).collect::<Map<_, _>>().into();
        all["written"] = written.map(|path| path.display().to_string()).into();
        all
    }

    pub fn print(
        &self,
        out: &mut Output,
        start: &Tuning,
        tile: f64,
        written: Option<&Path>,
    ) -> Result<()> {
        match self {
            Self::Wishes(fitted, wishes) => print_wishes(out, fitted, wishes, tile)?,
            Self::Trace(fitted, tick_rate) => print_errors(out, fitted, *tick_rate)?,
        }
        out.line("")?;
        let changed = self.changed(start);
        let row = |key: &&Key| {
            let [before, after] = [start, self.tuning()].map(|it| match key.get(it) {
                surefoot::tuning::Value::Number(value) => number(value),
                other => other.to_string(),
            });
            [key.name.to_owned(), before, format!("{after} {}", key.unit.symbol())]
        };
        if changed.is_empty() {
            out.line("No key changes.")?;
        } else {
            out.table("", ["key", "before", "after"], changed.iter().map(row))?;
        }
        if let Self::Trace(fitted, _) = self
            && !fitted.untold.is_empty()
        {
            out.line("")?;
            let rows = fitted.untold.iter().map(|it| [it.0.to_owned(), it.1.to_owned()]);
            out.table("", ["the trace does not settle", "that needs"], rows)?;
        }
        out.line("")?;
        match written {
            Some(path) => out.line(format_args!("Wrote {}.", path.display())),
            None if self.is_met() => out.line("Nothing was written: --out FILE saves it."),
            None => out.line("No tuning was found that meets every wish. This is the nearest, and nothing was written."),
        }
    }
}

fn print_wishes(out: &mut Output, fitted: &WishFit, wishes: &[Wish], tile: f64) -> Result<()> {
    out.line(format_args!("Lengths are in pixels, and in brackets in tiles of {tile} px."))?;
    out.line("")?;
    let row = |(wish, outcome): (&Wish, &Outcome)| {
        let amount = |value: f64| match wish.figure.is_time() {
            _ if !value.is_finite() => "no limit".to_owned(),
            true => format!("{value:.3} s"),
            false => format!("{value:.1} ({:.2})", value / tile),
        };
        let wanted = match wish.below {
            None => amount(wish.least),
            Some(f64::INFINITY) => format!("at least {}", amount(wish.least)),
            Some(end) if wish.least == 0.0 => format!("under {}", amount(end)),
            Some(end) => format!("{} to under {}", amount(wish.least), amount(end)),
        };
        let verdict = if outcome.is_met { "met" } else { "NOT MET" };
        [wish.name(), wanted, amount(outcome.before), amount(outcome.after), verdict.to_owned()]
    };
    let rows = wishes.iter().zip(&fitted.outcomes).map(row);
    out.table("", ["figure", "wanted", "before", "after", ""], rows)
}

fn print_errors(out: &mut Output, fitted: &TraceFit, tick_rate: u32) -> Result<()> {
    let rate = fitted.frame_rate.map_or("an uneven rate".into(), |rate| format!("{rate} a second"));
    let way = if fitted.y_is_down { "down" } else { "up" };
    out.line(format_args!("The trace has {} rows at {rate}, with y {way}.", fitted.times.len()))?;
    if fitted.lag != 0 {
        let frames = counted(fitted.lag.unsigned_abs(), "row");
        let side = if fitted.lag > 0 { "before" } else { "after" };
        out.line(format_args!("Its buttons are logged {frames} {side} they act."))?;
    }
    out.line("")?;
    let mut rows = vec![("before".to_owned(), &fitted.before), ("after".to_owned(), &fitted.after)];
    if fitted.frame_rate != Some(tick_rate) {
        rows.push((
            format!("after, with presses on ticks of 1/{tick_rate} s"),
            &fitted.at_tick_rate,
        ));
    }
    let rows = rows.into_iter().map(|(name, it)| {
        let worst = format!("{:.2} px at {:.2} s", it.worst_error, it.worst_time);
        [name, format!("{:.2} px", it.error), worst]
    });
    out.table("", ["distance from the trace", "root mean square", "worst"], rows)?;
    let highest = fitted.theirs.iter().fold(0.0, |highest, feet| feet.y.max(highest));
    if highest > 0.0 && fitted.after.error > 0.1 * highest {
        out.line(
            "That is a poor match. Look in --svg for a wall, a slope or a move that differs.",
        )?;
    }
    if highest > 0.0 && highest < fitted.tuning.body.stand.y / 3.0 {
        out.line(format_args!(
            "Its highest jump is only {highest:.1} px. If it is not in pixels, give --trace-unit."
        ))?;
    }
    Ok(())
}
