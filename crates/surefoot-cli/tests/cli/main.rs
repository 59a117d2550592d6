//! The `surefoot` command, as its users call it.

mod bad_input;
mod check;
mod completions;
mod desk;
mod fit;
mod inspect;
mod replay;
mod run;
mod saving;
