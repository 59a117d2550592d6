//! What has no role, but looks as if it might stop a player.

use serde::Serialize;

use super::{Level, Role};
use crate::{Rect, Setting};

/// An object or a patch of tiles that has no role, but is named like a door, a gate, a lock or a
/// danger. Characters pass through it in Surefoot, so a route through it may not work in the real
/// game.
///
/// ```
/// use surefoot_files::{Memory, level::{Level, Options, Role}};
///
/// let files = Memory::new().with("hall.tmx", r#"
///     <map width="2" height="2" tilewidth="16" tileheight="16">
///       <layer name="solid" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer>
///       <objectgroup><object id="1" type="Barricade" x="16" width="8" height="16"/></objectgroup>
///     </map>"#);
/// let level = Level::load(&files, "hall.tmx", &Options::default())?;
/// assert_eq!(level.obstacles[0].name, "Barricade");
/// assert_eq!(level.obstacles[0].looks_like, Role::Solid);
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Obstacle {
    /// The class or the name that makes it suspect.
    pub name: String,
    /// Where it is.
    pub area: Rect,
    /// [`Role::Solid`] or [`Role::Hazard`].
    pub looks_like: Role,
    /// The name by which a [`Mapping`](super::Mapping) picks it.
    pub picked_by: String,
}

impl Obstacle {
    /// The mappings that would settle it: as what it looks like, or as nothing.
    pub fn setting(&self) -> Setting {
        let roles = [self.looks_like.name(), "ignore"];
        Setting::Mapping(roles.map(|role| format!("{}={role}", self.picked_by)).into())
    }

    /// The same two choices, each as a line of a mapping file.
    #[doc(hidden)]
    pub fn mapping_lines(&self) -> [String; 2] {
        let name = toml_edit::Value::from(&self.picked_by);
        [self.looks_like.name(), "ignore"].map(|role| format!("{role} = [{name}]"))
    }
}

impl Level {
    /// The [obstacles](Self::obstacles) of all rooms, in this level's coordinates.
    pub fn all_obstacles(&self) -> impl Iterator<Item = Obstacle> {
        self.all_rooms().flat_map(|(room, offset)| {
            room.obstacles
                .iter()
                .map(move |it| Obstacle { area: it.area.moved(offset), ..it.clone() })
        })
    }
}
