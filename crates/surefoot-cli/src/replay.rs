//! `surefoot replay`: plays recordings again, and says whether they still hold.

use std::path::{Path, PathBuf};

use clap::Args;
use surefoot::Input;
use surefoot::recording::{self, Difference};
use surefoot_files::recording::RecordingFile;
use surefoot_files::{Disk, tuning};

use crate::options::{announce, load_tuning};
use crate::output::{Output, counted, note};
use crate::trace::{Moment, Trace, TraceOptions};
use crate::{Answer, Failure, Result};

#[derive(Args)]
#[command(after_help = "\
A recording holds its tuning and its input, and names its level, which is read afresh. If the
character no longer moves the same way, the exit status is 1 and the first tick that differs is named.

Example:
  surefoot replay tests/*.replay --tuning hero.toml")]
pub struct Replay {
    /// Recordings made with `surefoot run --record`
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// Play in this level, in place of the one that the recording names
    #[arg(long, value_name = "LEVEL")]
    level_file: Option<PathBuf>,
    /// Play with this tuning, in place of the one that the recording holds
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// Multiply that tuning's lengths [default: to fit the level's tiles]
    #[arg(long, value_name = "S", requires = "tuning", allow_negative_numbers = true)]
    scale: Option<f64>,
    /// Override one key of that tuning; repeatable
    #[arg(long, value_name = "KEY=VALUE", requires = "tuning")]
    set: Vec<String>,
    #[command(flatten)]
    trace: TraceOptions,
}

impl Replay {
    pub fn execute(self, out: &mut Output) -> Result<Answer> {
        if let [path] = &self.paths[..] {
            return self.judge(out, path);
        }
        if self.is_traced() {
            let failure =
                Failure::new("--json, --log and --every-tick print the trace of one recording");
            return Err(failure.with_fix("give one file, or leave the flag out"));
        }
        let (mut different, mut unplayable) = (0, 0);
        for path in &self.paths {
            match self.judge(out, path) {
                Ok(answer) => different += usize::from(answer == Answer::No),
                Err(failure) => {
                    failure.report();
                    unplayable += 1;
                }
            }
            out.flush()?;
        }
        let total = self.paths.len();
        out.line(format_args!(
            "{} of {total} recordings play the same",
            total - different - unplayable
        ))?;
        match (unplayable, different) {
            (0, 0) => Ok(Answer::Yes),
            (0, _) => Ok(Answer::No),
            _ => Err(Failure::new(format!("{} could not be played", counted(unplayable, "file")))),
        }
    }

    fn is_traced(&self) -> bool {
        self.trace.json || self.trace.log || self.trace.every_tick
    }

    fn judge(&self, out: &mut Output, path: &Path) -> Result<Answer> {
        let file = RecordingFile::load(&Disk, path)?;
        let ticks = counted(file.recording.ticks() as usize, "tick");
        let level = match &self.level_file {
            Some(level) => level.clone(),
            None => file.find_level(&Disk, path)?,
        };
        match self.play(out, file, &level).map_err(|failure| failure.about(path.display()))? {
            None if self.is_traced() => {}
            None => out.line(format_args!("{}: the same for all {ticks}", path.display()))?,
            Some(difference) => {
                out.flush()?;
                note(format_args!("{}: {difference}", path.display()));
                return Ok(Answer::No);
            }
        }
        Ok(Answer::Yes)
    }

    fn play(
        &self,
        out: &mut Output,
        mut file: RecordingFile,
        level: &Path,
    ) -> Result<Option<Difference>> {
        let level = file.load_level(&Disk, level)?;
        announce(&level, true);
        if let Some(path) = &self.tuning {
            let mut options = tuning::Options::default().with_file(path);
            (options.scale, options.overrides) = (self.scale, self.set.clone());
            file.recording.set_tuning(load_tuning(&options, Some(&level))?.tuning);
        }
        let mut replay = recording::Replay::new(&file.recording, level.world()?)?;
        if !self.is_traced() {
            return Ok(replay.finish().err());
        }
        let mut trace = Trace::new(self.trace, file.recording.ticks());
        loop {
            // Of several characters, the trace follows the first.
            let stage = replay.stage();
            if let Some(character) = stage.characters().first() {
                let (world, controller) = (stage.world(), stage.controller());
                let input = stage.inputs().first().copied().unwrap_or(Input::NONE);
                let events = stage.reports().first().map_or(&[][..], |report| report.events());
                trace.print(out, &Moment { world, controller, character, input, events })?;
            }
            if !replay.step() {
                return Ok(replay.difference().cloned());
            }
        }
    }
}
