//! A level's place among the others of its project.

use serde::Serialize;

use super::Direction;
use crate::Rect;

/// A level's place in an LDtk project.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::{Disk, level::Level};
///
/// let menu: Vec<_> = Level::rooms(&Disk, "keep.ldtk")?.into_iter().map(|it| it.name).collect();
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Room {
    /// The level's name.
    pub name: String,
    /// The level's iid, or its uid in files older than LDtk 1.0. [`Options::level`](super::Options::level) takes it.
    pub iid: String,
    /// The name of its world; empty in a project with only one.
    pub world: String,
    /// Its area in the world. Levels in a linear layout are laid end to end.
    pub area: Rect,
    /// Whether its place means anything. In a linear layout it does not.
    pub spatial: bool,
    /// Its depth: levels at different depths may overlap.
    pub depth: i32,
    /// The levels that touch it.
    pub neighbours: Vec<Neighbour>,
}

/// A level that touches another.
///
/// ```
#[doc = scene!()]
/// let level = surefoot_files::level::Level::open("keep.ldtk")?;
/// for neighbour in level.room.iter().flat_map(|room| &room.neighbours) {
///     println!("{} lies {:?}", neighbour.iid, neighbour.side);
/// }
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Neighbour {
    /// The [`Room::iid`] of that level.
    pub iid: String,
    /// The side on which it lies; `None` if it only meets a corner, overlaps or is at another depth.
    pub side: Option<Direction>,
}
