//! What a player gains on the way through a level.

use surefoot::{Abilities, Change, Event, Handle, Report, Role, Tag, World};

/// Something that opens up more of a level: an ability, a key or a switch.
///
/// ```
/// use surefoot_routes::Item;
///
/// let item = Item::Signal(surefoot::Tag::new("gate")?);
/// assert_eq!(item.title(&surefoot::World::default()), r#"switch "gate""#);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Item {
    /// What a pickup grants.
    Abilities(Abilities),
    /// One key.
    Key {
        /// What its locks ask for.
        name: Tag,
        /// The object that gives it.
        object: Handle,
    },
    /// A signal that a switch, a plate or a collectible turns on.
    Signal(Tag),
}

impl Item {
    /// How to call it, as in `key "gold"`. `world` knows the names of a game's own abilities.
    pub fn title(&self, world: &World) -> String {
        match self {
            Self::Abilities(all) => {
                let names: Vec<_> = all.each().map(|it| world.ability_name(it)).collect();
                format!("ability {}", names.join(" and "))
            }
            Self::Key { name, .. } => format!("key \"{name}\""),
            Self::Signal(name) => format!("switch \"{name}\""),
        }
    }

    /// What the latest tick gave to a character that started the level with the moves `own`.
    pub(crate) fn gained<'a>(
        world: &'a World,
        report: &'a Report,
        own: Abilities,
    ) -> impl Iterator<Item = Self> + 'a {
        let granted = report.events().iter().filter_map(move |event| match event {
            Event::EnteredZone(zone) => match zone.role {
                Role::Pickup(all) if !own.contains(all) => Some(Self::Abilities(all - own)),
                _ => None,
            },
            _ => None,
        });
        granted.chain(world.changes().iter().filter_map(|change| match *change {
            Change::KeyTaken(name, key) => Some(Self::key(world, name, key.object)),
            Change::SignalOn(name) => Some(Self::Signal(name)),
            _ => None,
        }))
    }

    /// The shapes of one key share an id, and the first stands for all.
    pub(crate) fn key(world: &World, name: Tag, part: Handle) -> Self {
        let first = world.object(part).and_then(|it| world.handles_of(it.id).next());
        Self::Key { name, object: first.unwrap_or(part) }
    }
}
