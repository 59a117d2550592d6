//! The playground as a user meets it, with no display.

mod check;
mod dialogs;
mod drawing;
mod files;
mod input;
mod levels;
mod seat;
mod time;
mod tuning;
