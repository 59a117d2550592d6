//! The `surefoot` command, as its users call it.

mod bad_input;
mod check;
mod completions;
mod desk;
mod fit;
mod gating;
mod inspect;
mod replay;
mod run;
mod saving;
