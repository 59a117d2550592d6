//! Everything that changes, as one value that can be stored.

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

use crate::hash::Hasher;
use crate::stored::{Bare, Versioned, newer_than, versioned};
use crate::{Character, Error, World, WorldState};

const SIGNATURE: &[u8] = b"Surefoot snapshot\0";

/// A world's state and its characters at one tick: for rollback, rewind and saved games.
///
/// Store it with [`Self::to_bytes`], or through serde as a part of your own saved game. Either way
/// it has a format version and a checksum, and one that is damaged is refused. A serde
/// format must keep every bit of an `f64`: `serde_json` needs its feature `float_roundtrip`.
///
/// ```
/// use surefoot::{Buttons, Controller, Snapshot, Tuning, World};
///
/// let mut world = World::from_ascii("@....\n#####", 16.0)?;
/// let controller = Controller::new(&Tuning::agile(), 60)?;
/// let mut hero = controller.spawn(&world, world.spawn_point())?;
///
/// let (snapshot, hash) = (Snapshot::new(&world, [&hero]), world.hash([&hero]));
/// controller.tick(&mut world, &mut hero, Buttons::JUMP);
/// hero = snapshot.restore(&mut world)?[0];
/// assert_eq!(world.hash([&hero]), hash);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot<X = ()> {
    world: WorldState,
    characters: Vec<Character<X>>,
}

// The checksum goes by the newest layouts. So a new version of any part needs a new version here,
// and the older ones then skip that check.
versioned!(Snapshot<X>: 2 => v2, 1 => v1);

impl<X> Snapshot<X> {
    /// A copy of all that changes in `world` and in these characters.
    pub fn new<'a>(world: &World, characters: impl IntoIterator<Item = &'a Character<X>>) -> Self
    where
        X: Clone + 'a,
    {
        Self { world: world.state().clone(), characters: characters.into_iter().cloned().collect() }
    }

    /// Puts `world` back as it was, and gives the characters in the order in which they were
    /// taken. A world whose objects or tiles do not fit is refused, and stays as it is.
    ///
    /// # Errors
    ///
    /// As [`World::restore`].
    pub fn restore(&self, world: &mut World) -> Result<&[Character<X>], Error> {
        world.restore(&self.world)?;
        Ok(&self.characters)
    }

    /// How many ticks had passed.
    pub fn tick(&self) -> u64 {
        self.world.tick()
    }

    /// The characters.
    pub fn characters(&self) -> &[Character<X>] {
        &self.characters
    }

    /// The content of a saved game's file.
    ///
    /// ```
    /// # use surefoot::*;
    /// # let mut world = World::from_ascii("@....\n#####", 16.0)?;
    /// # let hero = Controller::new(&Tuning::agile(), 60)?.spawn(&world, world.spawn_point())?;
    /// let bytes = Snapshot::new(&world, [&hero]).to_bytes()?;
    ///
    /// let saved: Snapshot = Snapshot::from_bytes(&bytes)?;
    /// assert_eq!(saved.restore(&mut world)?, [hero]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game's data cannot be serialised.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error>
    where
        X: Serialize,
    {
        let mut bytes = postcard::to_extend(self, SIGNATURE.to_vec()).map_err(|cause| {
            Error::invalid("the game's data", format!("cannot be serialised: {cause}"))
        })?;
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Reads what [`Self::to_bytes`] gave, in this release or an earlier one.
    ///
    /// # Errors
    ///
    /// If the bytes are not a snapshot, are damaged, are of a newer format, or hold game's data of
    /// another type than `X`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error>
    where
        X: DeserializeOwned,
    {
        let refusal = |problem: &str| Error::invalid("the snapshot", problem);
        if !bytes.starts_with(SIGNATURE) {
            return Err(Error::invalid("the data", "is not a snapshot"));
        }
        let whole = bytes
            .split_last_chunk()
            .filter(|(body, sum)| xxh3_64(body) == u64::from_le_bytes(**sum));
        let content = whole.and_then(|(body, _)| body.strip_prefix(SIGNATURE));
        let content = content.ok_or_else(|| refusal("is damaged: it was cut short or changed"))?;
        // Postcard keeps no error's message, so the version is looked at first.
        let version = postcard::from_bytes::<u32>(content).map_or(1, |place| u64::from(place) + 1);
        if version > Self::NEWEST {
            return Err(refusal(&format!("cannot be read: {}", newer_than::<Self>(version))));
        }
        match postcard::take_from_bytes(content) {
            Ok((snapshot, [])) => Ok(snapshot),
            _ => Err(refusal("holds other data than this game's, or is from a later Surefoot")),
        }
    }

    /// It leaves out the game's data, which the game may extend from one release to the next.
    fn checksum(&self) -> [u32; 2] {
        let mut hasher = Hasher::new();
        hasher.add(&self.world);
        self.characters.iter().for_each(|character| hasher.add(&character.without_data()));
        // In halves, which JavaScript and TOML can hold.
        let sum = hasher.finish();
        [(sum >> 32) as u32, sum as u32]
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Snapshot")]
struct Stored<W, C> {
    world: W,
    characters: C,
    checksum: [u32; 2],
}

mod v1 {
    use super::*;

    pub fn deserialize<'de, X: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Snapshot<X>, D::Error> {
        Stored::deserialize(from)
            .map(|Stored { world, characters, .. }| Snapshot { world, characters })
    }
}

mod v2 {
    use super::*;

    pub fn serialize<X: Serialize, S: Serializer>(
        snapshot: &Snapshot<X>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        let Snapshot { world, characters } = snapshot;
        Stored { world, characters, checksum: snapshot.checksum() }.serialize(to)
    }

    pub fn deserialize<'de, X: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Snapshot<X>, D::Error> {
        let Stored { world, characters, checksum } = Stored::deserialize(from)?;
        let snapshot = Snapshot { world, characters };
        if snapshot.checksum() != checksum {
            return Err(D::Error::custom(
                "the snapshot is damaged, or its format has rounded a number: its checksum is wrong",
            ));
        }
        Ok(snapshot)
    }
}

impl World {
    /// A hash of everything that changes in the world and in these characters, with the same
    /// bits on every platform. Geometry that stands still is not part of it.
    ///
    /// ```
    #[doc = scene!()]
    /// let before = world.hash([&hero]);
    /// controller.tick(&mut world, &mut hero, Input::NONE);
    /// assert_ne!(world.hash([&hero]), before);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub fn hash<'a, X: Serialize + 'a>(
        &self,
        characters: impl IntoIterator<Item = &'a Character<X>>,
    ) -> u64 {
        let mut hasher = Hasher::new();
        self.hash_into(&mut hasher);
        characters.into_iter().for_each(|character| hasher.add(&Bare(character)));
        hasher.finish()
    }
}
