//! An object as events tell of it.

use super::{Handle, Role, World};
use crate::Tag;

/// The object behind an event.
///
/// ```
#[doc = scene!()]
/// let coin = world.add(Object::new(Role::Collectible, Shape::rect((20.0, 20.0), (28.0, 28.0))))?;
///
/// for event in controller.tick(&mut world, &mut hero, Buttons::RIGHT).events() {
///     if let Event::EnteredZone(zone) = event && zone.role == Role::Collectible {
///         world.remove(zone.object)?;
///     }
/// }
/// assert!(world.object(coin).is_none());
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// The world's handle for it.
    pub object: Handle,
    /// The game's own number for it.
    pub id: u64,
    /// Its tag.
    pub tag: Tag,
    /// What it is.
    pub role: Role,
}

impl Source {
    pub(crate) fn new(world: &World, object: Handle) -> Self {
        let found = &world.entry(object).object;
        Self { object, id: found.id, tag: found.tag, role: found.role }
    }
}
