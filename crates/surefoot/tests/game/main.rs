//! What a shipping game does around the moves, written as a game would write it.

mod allocation;
mod alpine;
mod animation;
mod clip_names;
mod control;
mod enemies;
mod events;
mod frames;
mod furniture;
mod game;
mod hurting;
mod rooms;
mod solid_characters;
