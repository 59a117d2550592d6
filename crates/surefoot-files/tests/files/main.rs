//! The readers, through the public API.

mod art;
mod bad_files;
mod clips;
mod conventions;
mod ldtk;
mod mapping;
mod maps;
mod rooms;
mod rows;
mod tiled;
mod vocabulary;
mod world;
