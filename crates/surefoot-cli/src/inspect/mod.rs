//! `surefoot inspect`: what was read from a file, and by which rule.

mod animation;
mod level;
mod tuning;

use std::fmt::Display;
use std::path::PathBuf;

use clap::Args;
use surefoot_files::{Disk, Kind};

use crate::options::LevelOptions;
use crate::output::Output;
use crate::{Answer, Failure, Result};

#[derive(Args)]
pub struct Inspect {
    /// A Tiled map, an LDtk project, a TOML or CSV tuning, an .achx, Aseprite's JSON or animation rows
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// Print one JSON object, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelOptions,
}

impl Inspect {
    pub fn execute(self, out: &mut Output) -> Result<Answer> {
        let Self { path, json, level } = &self;
        let has_level_flags = level.level.is_some() || level.solid.len() + level.map.len() > 0;
        match Kind::of(&Disk, path)? {
            Kind::Level => level::print(out, path, level, *json)?,
            other if has_level_flags => {
                let failure = Failure::new(format!("this is {other}, not a level"));
                return Err(failure
                    .about(path.display())
                    .with_fix("leave out --level, --solid and --map"));
            }
            Kind::Tuning => tuning::print(out, path, *json)?,
            Kind::AnimationRows => animation::print_rows(out, path, *json)?,
            _ => animation::print_clips(out, path, *json)?,
        }
        Ok(Answer::Yes)
    }
}

/// Prints lines under a heading, or nothing if there are none.
fn section(
    out: &mut Output,
    heading: &str,
    lines: impl IntoIterator<Item = impl Display>,
) -> Result<()> {
    for (index, line) in lines.into_iter().enumerate() {
        if index == 0 {
            out.line("")?;
            out.line(format_args!("{heading}:"))?;
        }
        out.line(format_args!("  {line}"))?;
    }
    Ok(())
}
