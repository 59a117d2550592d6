//! What each layer and each kind of thing was taken for, and where it is.

use super::Role;
use crate::Rect;

/// A layer, with the kinds of thing in it. [`Options::legend`](super::Options::legend) asks for these.
///
/// ```
#[doc = scene!()]
/// use surefoot_files::{Disk, level::{Level, Options, Role}};
///
/// let level = Level::load(&Disk, "yard.tmx", &Options::default().with_legend())?;
/// let layer = level.legend.iter().find(|layer| layer.label == "Collision").expect("it is there");
/// assert!(layer.kinds.iter().any(|kind| kind.role == Some(Role::Ladder) && kind.count == 1));
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LegendLayer {
    /// Its name in the editor.
    pub label: String,
    /// The name by which a [`Mapping`](super::Mapping) picks it. If one already does, it is that name.
    pub name: String,
    /// Whether a mapping names it.
    pub is_mapped: bool,
    /// Its tiles, IntGrid values and classes of object.
    pub kinds: Vec<LegendKind>,
}

/// A tile, an IntGrid value or a class of object, within one layer. [`LegendLayer`] has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LegendKind {
    /// Such as `tile 7` or `Spikes`.
    pub label: String,
    /// The name by which a [`Mapping`](super::Mapping) picks it. If one already does, it is that name.
    pub name: String,
    /// Whether a mapping names it, and not just its layer.
    pub is_mapped: bool,
    /// What it was taken for; `None` if Surefoot ignores it.
    pub role: Option<Role>,
    /// The sign that decided.
    pub reason: String,
    /// How many cells or objects there are.
    pub count: usize,
    /// Where they are. Cells that are side by side share a rectangle.
    pub areas: Vec<Rect>,
}
