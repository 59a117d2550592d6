//! `surefoot fit`: a tuning that meets wishes, or that moves like another game.

mod file;
mod plot;
mod report;

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use surefoot_files::level::Level;
use surefoot_files::output::OutputKind;
use surefoot_files::{Disk, trace};
use surefoot_routes::fit::{self, Wish};

use self::file::TuningFile;
use self::report::Report;
use crate::measure::tile_size;
use crate::options::{LevelOptions, TuningOptions};
use crate::output::{Output, note};
use crate::saving::Saving;
use crate::{Answer, Failure, Result};

#[derive(Args)]
#[command(group(ArgGroup::new("aim").required(true).args(["want", "trace"])), after_help = "\
Figures: jump_height, jump_distance, air_time, max_gap, max_ledge, tap_height, top_speed,
time_to_top_speed, distance_to_top_speed, time_to_stop, distance_to_stop.
Name moves first to wish for a jump with them: dash.max_gap=12t, sprint+air_jump.max_gap=200.")]
pub struct Fit {
    /// A level whose tile size and preset to use
    #[arg(value_name = "LEVEL")]
    path: Option<PathBuf>,
    /// A figure of `measure` in pixels or tiles: max_gap=88, max_ledge=3t, or max_gap=5..6t for
    /// five tiles but never six; repeatable
    #[arg(long, value_name = "FIGURE=VALUE")]
    want: Vec<String>,
    /// Move like this log of another game on flat ground, with the columns time,x,y,held
    #[arg(long, value_name = "CSV")]
    trace: Option<PathBuf>,
    /// How many pixels one unit of the trace's x and y is [default: 1]
    #[arg(long, value_name = "PX", conflicts_with = "want", value_parser = positive)]
    trace_unit: Option<f64>,
    /// Keep a key or a group as it is, as in run.speed or air; repeatable. A --set pins its key
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    pin: Vec<String>,
    /// Write the tuning. Without --preset or --tuning, a tuning that is there is the start
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Plot the trace and the fitted tuning's path
    #[arg(long, value_name = "FILE", conflicts_with = "want")]
    svg: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    tuning: TuningOptions,
    #[command(flatten)]
    level: LevelOptions,
}

fn positive(text: &str) -> std::result::Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or("give a number above 0")
}

impl Fit {
    pub fn execute(mut self, out: &mut Output) -> Result<Answer> {
        let level = self.path.as_ref().map(|path| self.level.load(path)).transpose()?;
        let mut saving = Saving::new(&level);
        let file = self.out.as_deref().map(|path| TuningFile::claim(&mut saving, path));
        let file = file.transpose()?;
        let claim = |path| saving.claim("--svg", path, OutputKind::Picture);
        let picture = self.svg.as_deref().map(claim).transpose()?;
        if self.tuning.preset.is_none() && self.tuning.tuning.is_none() {
            self.tuning.tuning = self.out.clone().filter(|_| file.iter().any(TuningFile::exists));
        }
        let mut loaded = self.tuning.load(level.as_ref())?;
        let (start, tile) = (loaded.tuning.clone(), tile_size(level.as_ref(), &loaded.tuning));
        let fit =
            self.pinned(fit::Fit::new(&start, self.tuning.tick_rate).map_err(Failure::new)?)?;
        let fit = fit.with_scale(loaded.scale);
        let report = match &self.trace {
            Some(path) => Report::Trace(Box::new(self.follow(&fit, path)?), self.tuning.tick_rate),
            None => self.grant(&fit, tile)?,
        };
        loaded.tuning = report.tuning().clone();
        let written = file.filter(|_| report.is_met());
        if let Some(file) = &written {
            let keys = report.keys().iter().copied().chain(self.overridden());
            file.write(&loaded, self.tuning.tuning.as_deref(), &keys.collect::<Vec<_>>())?;
            self.mention_scale(level.as_ref());
        }
        if let (Some(picture), Report::Trace(fitted, _)) = (picture, &report) {
            picture.write(plot::draw(fitted))?;
        }
        let path = self.out.as_deref().filter(|_| written.is_some());
        if self.json {
            out.json(&report.as_json(&start, tile, path))?;
        } else {
            report.print(out, &start, tile, path)?;
        }
        Ok(if report.is_met() { Answer::Yes } else { Answer::No })
    }

    fn overridden(&self) -> impl Iterator<Item = &str> {
        self.tuning.set.iter().filter_map(|it| Some(it.split_once('=')?.0.trim()))
    }

    fn pinned(&self, fit: fit::Fit) -> Result<fit::Fit> {
        // An override may also be of a movement set's key or the game's, which no fit changes.
        let overridden = self.overridden().filter(|name| surefoot::Tuning::key(name).is_ok());
        let mut names = self.pin.iter().map(|name| name.trim()).chain(overridden);
        names.try_fold(fit, fit::Fit::pin).map_err(|error| Failure::new(error).about("--pin"))
    }

    fn grant(&self, fit: &fit::Fit, tile: f64) -> Result<Report> {
        let parse = |text: &String| {
            Wish::parse(text, tile)
                .map_err(|error| Failure::new(error).about(format!("--want {text:.80}")))
        };
        let wishes = self.want.iter().map(parse).collect::<Result<Vec<_>>>()?;
        let fitted = fit.to_wishes(&wishes).map_err(|error| Failure::new(error).about("--want"))?;
        Ok(Report::Wishes(Box::new(fitted), wishes))
    }

    fn follow(&self, fit: &fit::Fit, path: &Path) -> Result<fit::TraceFit> {
        let mut rows = trace::load(&Disk, path)?;
        rows.iter_mut().for_each(|row| row.1 *= self.trace_unit.unwrap_or(1.0));
        fit.to_trace(&rows).map_err(|error| Failure::new(error).about(path.display()))
    }

    /// A file holds lengths for its own tile size, and only a level brings the scale back unasked.
    fn mention_scale(&self, level: Option<&Level>) {
        if let Some(scale) = self.tuning.scale.filter(|&scale| scale != 1.0 || level.is_some()) {
            note(format_args!("note: the file is unscaled, so load it with --scale {scale} too"));
        }
    }
}
