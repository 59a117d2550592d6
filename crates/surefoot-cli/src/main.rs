//! The `surefoot` command. It speaks the level editor's language: pixels, seconds, degrees, y down.

mod check;
mod completions;
mod failure;
mod fit;
mod flags;
mod inspect;
mod keys;
mod measure;
mod options;
mod output;
#[cfg(feature = "playground")]
mod play;
mod record;
mod replay;
mod run;
mod saving;
mod svg;
mod trace;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::{Answer, Failure, Result};
use output::Output;

/// Plays, inspects and checks platformer levels from Tiled and LDtk.
#[derive(Parser)]
#[command(
    name = "surefoot",
    version,
    after_help = "\
Units are the level editor's: pixels, seconds and degrees, with y down.
Exit status: 0 for success, 1 for a \"no\", 2 for bad input."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the playground window. This is the default
    #[cfg(feature = "playground")]
    Play(play::Play),
    /// Play a script without a window, and print what happened
    Run(run::Run),
    /// Play recordings again, and say whether the character still moves the same way
    Replay(replay::Replay),
    /// Search for a route from the spawn to the goal, and to every checkpoint and collectible
    Check(check::Check),
    /// Print how high and how far a tuning can jump, and how it starts and stops
    Measure(measure::Measure),
    /// Find the tuning that meets wishes in measure's figures, or that moves like another game
    Fit(fit::Fit),
    /// Say what was read from a level, tuning or animation file, and by which rule
    Inspect(inspect::Inspect),
    /// List the keys of a tuning, with their values and what they do
    Keys(keys::Keys),
    /// Print the JSON Schema with which an editor completes and checks tuning files
    Schema,
    /// Print the script with which a shell completes commands, options, presets and files
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    // The shells of Windows leave `*.replay` for the program to expand.
    let arguments = match Arguments::try_parse_from(wild::args_os()) {
        Ok(arguments) => arguments,
        Err(usage) => return output::usage(&usage),
    };
    let mut out = Output::new();
    let answer = execute(arguments.command, &mut out);
    // What was printed comes before the error that ended it.
    let flushed = out.flush();
    match answer.and_then(|answer| flushed.map(|()| answer)) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Ok(Answer::Undecided(status)) => ExitCode::from(status),
        Err(failure) => {
            failure.report();
            ExitCode::from(2)
        }
    }
}

fn execute(command: Option<Command>, out: &mut Output) -> Result<Answer> {
    match command {
        Some(Command::Run(run)) => run.execute(out),
        Some(Command::Replay(replay)) => replay.execute(out),
        Some(Command::Check(check)) => check.execute(out),
        Some(Command::Measure(measure)) => measure.execute(out),
        Some(Command::Fit(fit)) => fit.execute(out),
        Some(Command::Inspect(inspect)) => inspect.execute(out),
        Some(Command::Keys(keys)) => keys.execute(out),
        Some(Command::Schema) => keys::print_schema(out),
        Some(Command::Completions(completions)) => completions.execute(out),
        #[cfg(feature = "playground")]
        Some(Command::Play(play)) => play.execute(),
        #[cfg(feature = "playground")]
        None => play::open(surefoot_playground::Options::default()),
        #[cfg(not(feature = "playground"))]
        None => {
            <Arguments as clap::CommandFactory>::command().print_help().map_err(Failure::new)?;
            Ok(Answer::Yes)
        }
    }
}
