//! Prints what is read from a level or an animation file.
//!
//! `cargo run -p surefoot-files --example read -- FILE [LEVEL]`

use std::process::ExitCode;

use surefoot_files::clips::Clips;
use surefoot_files::level::{Level, Options};
use surefoot_files::{Disk, Kind, Result};

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let Some(path) = arguments.next() else {
        eprintln!("usage: read FILE [LEVEL]");
        return ExitCode::from(2);
    };
    let mut options = Options::default();
    options.level = arguments.next();
    match describe(&path, &options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn describe(path: &str, options: &Options) -> Result<()> {
    if Kind::of(&Disk, path)? == Kind::Clips {
        for clip in Clips::load(&Disk, path)?.clips {
            let seconds: f64 = clip.frames.iter().map(|frame| frame.seconds).sum();
            println!("{}: {} frames, {seconds:.3} s", clip.name, clip.frames.len());
        }
        return Ok(());
    }
    let level = Level::load(&Disk, path, options)?;
    println!(
        "size {:?}, tile {:?}, spawn {:?}, {:?}",
        level.size, level.tile, level.spawn, level.bounds
    );
    level.decisions.iter().for_each(|decision| println!("{decision}"));
    for object in &level.objects {
        println!("{} {:?}: {:?}", object.id, object.role, object.shapes);
    }
    level.world()?;
    level.start_note().iter().for_each(|note| eprintln!("{note}"));
    level.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(())
}
