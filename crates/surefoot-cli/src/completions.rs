//! `surefoot completions`: the script with which a shell completes this command.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, CommandFactory, ValueHint};
use clap_complete::Shell;
use surefoot::Tuning;

use crate::output::Output;
use crate::{Answer, Arguments, Result};

#[derive(Args)]
#[command(
    after_help = "For bash, add this line to ~/.bashrc: eval \"$(surefoot completions bash)\""
)]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub fn execute(self, out: &mut Output) -> Result<Answer> {
        let mut command = Arguments::command().mut_subcommands(|it| it.mut_args(with_hint));
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "surefoot", &mut script);
        String::from_utf8_lossy(&script).lines().try_for_each(|line| out.line(line))?;
        Ok(Answer::Yes)
    }
}

/// Only the shell is told the presets: when parsing, the library checks a name, in any letter case.
fn with_hint(argument: Arg) -> Arg {
    match (argument.get_long(), argument.get_value_hint()) {
        (Some("preset"), _) => {
            argument.value_parser(PossibleValuesParser::new(Tuning::preset_names()))
        }
        (Some("script"), _) | (_, ValueHint::AnyPath) => argument.value_hint(ValueHint::FilePath),
        // Without a hint, shells offer files in place of a number or a name.
        (Some(_), _) if argument.get_action().takes_values() => {
            argument.value_hint(ValueHint::Other)
        }
        _ => argument,
    }
}
