//! The playground as a user meets it, with no display.

mod animation;
mod check;
mod companion;
mod desk;
mod dialogs;
mod drawing;
mod files;
mod fitting;
mod ghost;
mod input;
mod keeping;
mod level_panel;
mod levels;
mod losing;
mod mechanisms;
mod opening;
mod replays;
mod screens;
mod seat;
mod sets;
mod time;
mod touch;
mod tuning;
mod typing;
