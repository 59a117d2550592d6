//! A saved game that outlasts changes to the level and the tuning.

mod player;
mod progress;

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::player::Player;
use self::progress::{Finder, Progress};
use crate::stored::{seal, unseal, versioned};
use crate::{Character, Controller, Error, Respawner, World};

const SIGNATURE: &[u8] = b"Surefoot save\0";

/// What players have achieved, by the editor's ids and by name, and where they are, by room. Unlike a
/// [`Snapshot`](crate::Snapshot), it loads after objects are added, removed or reordered, a room is
/// moved or the tuning is edited.
///
/// It holds what is removed, taken or unlocked; signals and keys; where crates and lifts are; changed
/// tiles; and each player's place, checkpoint, abilities, movement set and [data](Character::data).
/// It leaves out speeds, timers, and objects that the game has added.
///
/// ```
#[doc = scene!()]
/// # let level = world.clone();
/// let respawner = Respawner::new(world.spawn_point())?;
/// world.set_keys("gold", 2)?;
/// let bytes = Save::new(&world, &controller, [(&hero, &respawner)]).to_bytes()?;
///
/// // In the next release of the game:
/// let mut world = level;
/// let loaded = Save::from_bytes(&bytes)?.load(&mut world, &controller)?;
/// let (hero, respawner) = loaded.players[0];
/// assert!(loaded.unmatched.is_empty() && world.keys("gold") == 2);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Save<X = ()> {
    progress: Progress,
    players: Vec<Player<X>>,
}

versioned!(Save<X>: 1 => SaveV1);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Save")]
struct SaveV1<X> {
    progress: Progress,
    players: Vec<Player<X>>,
}

/// What [`Save::load`] gives. [`Save`] has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resumed<X = ()> {
    /// Each character, at rest, with its respawner; in the order of saving.
    pub players: Vec<(Character<X>, Respawner)>,
    /// What the save names and the game no longer has. All else was loaded.
    pub unmatched: Vec<Unmatched>,
}

/// Something in a save that the level or the tuning lacks. It prints as a phrase for a log.
///
/// ```
/// let lost = surefoot::Unmatched::Room("Attic".to_owned());
/// assert_eq!(lost.to_string(), "the room \"Attic\"");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unmatched {
    /// An object's id, or 0, and a description of it.
    Object(u64, String),
    /// A room in which a player or a crate was. A player starts at its checkpoint or the spawn instead.
    Room(String),
    /// A changed tile in this room.
    Tile(String),
    /// An ability.
    Ability(String),
    /// A movement set that the game had chosen.
    MovementSet(String),
}

impl fmt::Display for Unmatched {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Object(_, description) => out.write_str(description),
            Self::Room(name) => write!(out, "the room {name:?}"),
            Self::Tile(room) => write!(out, "a changed tile in {room:?}"),
            Self::Ability(name) => write!(out, "the ability {name:?}"),
            Self::MovementSet(name) => write!(out, "the movement set {name:?}"),
        }
    }
}

impl<X: Clone + 'static> Save<X> {
    /// Takes the progress in `world` and of these players, who share a controller.
    pub fn new<'a>(
        world: &World,
        controller: &'a Controller<X>,
        players: impl IntoIterator<Item = (&'a Character<X>, &'a Respawner)>,
    ) -> Self {
        let own = |(character, respawner)| (controller, character, respawner);
        Self::with_controllers(world, players.into_iter().map(own))
    }

    /// The same for players who each have a controller of their own.
    pub fn with_controllers<'a>(
        world: &World,
        players: impl IntoIterator<Item = (&'a Controller<X>, &'a Character<X>, &'a Respawner)>,
    ) -> Self {
        let names = world.object_names(true).collect();
        let player = |(controller, character, respawner)| {
            Player::of(world, controller, character, respawner, &names)
        };
        Self {
            players: players.into_iter().map(player).collect(),
            progress: Progress::of(world, &names),
        }
    }

    /// Puts the progress into a world that has just been built, and spawns the players.
    ///
    /// # Errors
    ///
    /// If the world has been played, or has none of the save's rooms. It then stays as it is.
    pub fn load(&self, world: &mut World, controller: &Controller<X>) -> Result<Resumed<X>, Error> {
        self.load_with_controllers(world, controller, |_, _| controller)
    }

    /// The same for players who each have a controller of their own. `controller_of` gives it from
    /// the player's index and data, and `controller` is the one that advances the world.
    ///
    /// # Errors
    ///
    /// As for [`Self::load`].
    pub fn load_with_controllers<'a>(
        &self,
        world: &mut World,
        controller: &Controller<X>,
        controller_of: impl Fn(usize, &X) -> &'a Controller<X>,
    ) -> Result<Resumed<X>, Error> {
        if world.tick() > 0 {
            return Err(Error::invalid(
                "the world",
                "must be at tick 0 to load a save: build it afresh",
            ));
        }
        if !self.progress.fits(world) {
            return Err(Error::invalid(
                "the save",
                "is of another level: none of its rooms is here",
            ));
        }
        let mut finder = Finder::new(world);
        self.progress.load(world, controller, &mut finder);
        let load = |(index, player): (usize, &Player<X>)| {
            player.load(world, controller_of(index, &player.data), &mut finder)
        };
        let players = self.players.iter().enumerate().map(load).collect();
        Ok(Resumed { players, unmatched: finder.unmatched })
    }
}

impl<X> Save<X> {
    /// The content of a file, with a version and a checksum.
    ///
    /// # Errors
    ///
    /// If the game's data cannot be serialised.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error>
    where
        X: Serialize,
    {
        seal(SIGNATURE, self)
    }

    /// Reads what [`Self::to_bytes`] gave, in this release or an earlier one.
    ///
    /// # Errors
    ///
    /// If the bytes are not a save, are damaged, are of a newer format, or hold game's data of
    /// another type than `X`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error>
    where
        X: DeserializeOwned,
    {
        unseal(SIGNATURE, "save", bytes)
    }
}

impl Save {
    /// Whether these bytes start as a save does, damaged or not.
    pub fn recognises(bytes: &[u8]) -> bool {
        bytes.starts_with(SIGNATURE)
    }
}
