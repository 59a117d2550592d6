//! Checks the golden hashes with no files or arguments, so that it runs on any target.
//!
//! It exits with the number of the first line that differs, since bare WebAssembly cannot print.

use std::process::ExitCode;

use surefoot_determinism::{HOW_TO_UPDATE, differences, golden_text, scenes};

fn main() -> ExitCode {
    // `.ci/same-bits` spoils a hash in a copy of the program, so the text must stay as it is.
    let stored = std::hint::black_box(include_str!("../golden.txt"));
    let played = scenes().and_then(|scenes| golden_text(&scenes)).expect("the scenes are valid");
    let differences = differences(stored, &played);
    let Some(first) = differences.first() else { return ExitCode::SUCCESS };
    differences.iter().for_each(|difference| eprint!("{difference}"));
    eprintln!("{HOW_TO_UPDATE}");
    ExitCode::from(u8::try_from(first.line).unwrap_or(u8::MAX))
}
