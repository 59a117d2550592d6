//! `surefoot measure`: what a tuning can do.

mod chart;

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};
use surefoot::Tuning;
use surefoot_files::level::Level;
use surefoot_files::output::OutputKind;
use surefoot_routes::{Measurements, Pace, Reach, measure};

use crate::options::{LevelOptions, TuningOptions};
use crate::output::Output;
use crate::saving::Saving;
use crate::{Answer, Result};

#[derive(Args)]
pub struct Measure {
    /// A level whose tile size and preset to use
    #[arg(value_name = "LEVEL")]
    path: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Draw the jumps on a grid of tiles
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    tuning: TuningOptions,
    #[command(flatten)]
    level: LevelOptions,
}

impl Measure {
    pub fn execute(self, out: &mut Output) -> Result<Answer> {
        let level = self.path.as_ref().map(|path| self.level.load(path)).transpose()?;
        let controller = self.tuning.controller(level.as_ref())?;
        let claim = |path| Saving::new(&level).claim("--svg", path, OutputKind::Picture);
        let picture = self.svg.as_deref().map(claim).transpose()?;
        let tuning = controller.tuning();
        let measured = measure(tuning, controller.tick_rate())?;
        let tile = tile_size(level.as_ref(), tuning);
        if self.json {
            out.json(&as_json(&measured, tile))?;
        } else {
            print(out, &measured, tile)?;
        }
        if let Some(picture) = picture {
            picture.write(chart::draw(&measured, tuning.body.stand, tile))?;
        }
        Ok(Answer::Yes)
    }
}

/// The tile that figures are also given in.
pub fn tile_size(level: Option<&Level>, tuning: &Tuning) -> f64 {
    let named = Some(tuning.units.tile_size).filter(|&size| size > 0.0);
    level.map(|level| level.tile[1]).or(named).unwrap_or(16.0)
}

fn as_json(measured: &Measurements, tile: f64) -> Value {
    let reach = |reach: &Reach| {
        json!({
            "jump_height": reach.height,
            "jump_distance": reach.distance,
            "air_time": reach.air_time,
            "max_gap": reach.max_gap,
            "max_ledge": reach.max_ledge,
        })
    };
    let pace = |pace: Pace| {
        json!({
            "top_speed": pace.top_speed,
            "time_to_top_speed": pace.time_to_top_speed,
            "distance_to_top_speed": pace.distance_to_top_speed,
            "time_to_stop": pace.time_to_stop,
            "distance_to_stop": pace.distance_to_stop,
        })
    };
    let combination = |it: &Reach| {
        let mut object = reach(it);
        object["with"] = it.extras.iter().map(|extra| extra.name()).collect();
        object
    };
    let mut all = reach(&measured.reaches[0]);
    (all["tap_height"], all["tile"]) = (measured.tap_height.into(), tile.into());
    (all["run"], all["sprint"]) = (pace(measured.run), measured.sprint.map(pace).into());
    all["combinations"] = measured.reaches.iter().map(combination).collect();
    all
}

fn print(out: &mut Output, measured: &Measurements, tile: f64) -> Result<()> {
    let length = |pixels: f64| finite(pixels, format!("{pixels:.1} ({:.1})", pixels / tile));
    let time = |seconds: f64| finite(seconds, format!("{seconds:.2} s"));
    out.line(format_args!("Lengths are in pixels, and in brackets in tiles of {tile} px."))?;
    out.line("")?;
    let rows = highlights(measured).map(|it| {
        let [height, distance, gap, ledge] =
            [it.height, it.distance, it.max_gap, it.max_ledge].map(length);
        [name(it), height, distance, time(it.air_time), gap, ledge]
    });
    let hidden = measured.reaches.len() - rows.clone().count();
    out.table("", ["", "height", "distance", "in the air", "widest gap", "highest step"], rows)?;
    if hidden > 0 {
        out.line(format_args!("--json has {hidden} more combinations."))?;
    }
    out.line(format_args!("A tap of the button jumps {} high.", length(measured.tap_height)))?;
    out.line("")?;
    let paces = [("run", Some(measured.run)), ("sprint", measured.sprint)];
    let rows = paces.into_iter().filter_map(|(name, pace)| {
        let pace = pace?;
        Some([
            name.to_owned(),
            format!("{} a second", length(pace.top_speed)),
            format!("{}, {}", time(pace.time_to_top_speed), length(pace.distance_to_top_speed)),
            format!("{}, {}", time(pace.time_to_stop), length(pace.distance_to_stop)),
        ])
    });
    out.table("", ["", "top speed", "to reach it", "to stop"], rows)
}

fn finite(value: f64, text: String) -> String {
    if value.is_finite() { text } else { "no limit".into() }
}

fn name(reach: &Reach) -> String {
    let extras = reach.extras.iter().map(|extra| extra.name().replace('_', " "));
    let first = if reach.extras.is_empty() { "running jump" } else { "jump" };
    [first.to_owned()].into_iter().chain(extras).collect::<Vec<_>>().join(" + ")
}

/// The combinations in which every extra counts. Moves at a wall change no arc, so each is shown
/// only once, with the fewest others.
fn highlights(measured: &Measurements) -> impl Iterator<Item = &Reach> + Clone {
    let telling = measured.reaches.iter().filter(|reach| uses_all(reach, measured));
    let all = telling.clone();
    telling.filter(move |reach| {
        let mut at_wall = reach.extras.iter().filter(|extra| extra.needs_a_wall()).peekable();
        let first_with = |extra| all.clone().find(|other| other.extras.contains(extra));
        at_wall.peek().is_none() || at_wall.any(|extra| first_with(extra) == Some(reach))
    })
}

/// Whether leaving out any of its extras would lose something.
fn uses_all(reach: &Reach, measured: &Measurements) -> bool {
    let figures = |it: &Reach| [it.height, it.distance, it.max_gap, it.max_ledge];
    let is_part = |other: &&Reach| {
        other.extras.len() < reach.extras.len()
            && other.extras.iter().all(|it| reach.extras.contains(it))
    };
    let beats = |other: &Reach| {
        figures(reach).iter().zip(figures(other)).any(|(ours, theirs)| *ours > theirs + 0.5)
    };
    measured.reaches.iter().filter(is_part).all(beats)
}
