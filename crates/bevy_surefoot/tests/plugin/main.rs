//! The plugin in apps with no window.

mod art;
mod characters;
mod colliders;
mod controls;
mod game;
mod ggrs;
mod interpolation;
mod levels;
mod mechanisms;
mod navigation;
mod reloading;
mod rollback;
mod same_as_core;
mod saves;
mod states;
