//! What was placed in the editor.

use serde::Serialize;

use super::{Behaviour, Properties, Role};
use crate::error::quoted;
use crate::{Point, Rect, Shape};

/// A Tiled object or an LDtk entity.
///
/// ```
#[doc = scene!(level)]
/// let shopkeeper = level.entities().find(|it| it.class == "Shopkeeper").expect("the level has one");
/// assert_eq!(shopkeeper.feet().to_world(), surefoot::vec2(8.0, -16.0)); // where to spawn it
/// # Ok::<(), surefoot_files::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Object {
    /// Tiled's id, or a hash of LDtk's iid: it survives edits to the level. Never 0. In files too
    /// old to have either, objects are numbered in order. Where rooms would share such
    /// numbers, as in a Tiled world, the upper 32 bits are a hash of the room's name.
    pub id: u64,
    /// LDtk's iid.
    pub iid: Option<String>,
    /// Its name in the editor.
    pub name: String,
    /// Tiled's class or type, or LDtk's entity identifier.
    pub class: String,
    /// LDtk's entity tags.
    pub tags: Vec<String>,
    /// The name of its layer.
    pub layer: std::sync::Arc<str>,
    /// Its outline or, for a tile object with a role, the tile's collision shapes. Never empty.
    pub shapes: Vec<Shape>,
    /// What it is to Surefoot; `None` if it is the game's own.
    pub role: Option<Role>,
    /// How it acts in that role.
    pub behaviour: Behaviour,
    /// All of its properties, with those of its template and its tile.
    pub properties: Properties,
    /// How each of its shapes acts, if not all act as it does.
    #[serde(skip)]
    pub(crate) acts: Vec<(Role, Behaviour)>,
}

impl Object {
    /// Each of its shapes with its role and behaviour, which a tile's collision shape may have of
    /// its own. An object that is the game's has none.
    pub fn parts(&self) -> impl Iterator<Item = (&Shape, Role, &Behaviour)> {
        self.shapes.iter().enumerate().filter_map(|(at, shape)| {
            let whole = (shape, self.role?, &self.behaviour);
            Some(self.acts.get(at).map_or(whole, |(role, behaviour)| (shape, *role, behaviour)))
        })
    }

    pub(crate) fn behaviours_mut(&mut self) -> impl Iterator<Item = &mut Behaviour> {
        [&mut self.behaviour].into_iter().chain(self.acts.iter_mut().map(|(_, it)| it))
    }

    /// A marker that no editor drew.
    pub(crate) fn marker(id: u64, role: Role, shape: Shape) -> Self {
        Self {
            id,
            iid: None,
            name: String::new(),
            class: role.name().to_owned(),
            tags: Vec::new(),
            layer: "".into(),
            shapes: vec![shape],
            role: Some(role),
            behaviour: Behaviour::default(),
            properties: Properties::default(),
            acts: Vec::new(),
        }
    }

    /// The smallest rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.shapes.iter().flat_map(Shape::points))
    }

    /// Where a character that it stands for has its feet: its point, or the middle of its lower
    /// edge, as for a spawn. Add its room's offset, and [`Point::to_world`] gives the place to spawn.
    pub fn feet(&self) -> Point {
        self.bounds().feet()
    }
}

/// How messages name an object.
pub(crate) fn label(id: u64, iid: Option<&str>, name: &str, class: &str) -> String {
    let which = iid
        .map_or_else(|| format!("object {}", id as u32), |iid| format!("entity {}", quoted(iid)));
    match [name, class].into_iter().find(|word| !word.is_empty()) {
        Some(word) => format!("{which} ({})", quoted(word)),
        None => which,
    }
}
