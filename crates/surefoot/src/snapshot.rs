//! Everything that changes, as one value that can be stored.

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::hash::Hasher;
use crate::stored::{Bare, seal, unseal, versioned};
use crate::{Character, Error, World, WorldState};

const SIGNATURE: &[u8] = b"Surefoot snapshot\0";

/// A world's state and its characters at one tick, for rollback and rewind. It fits only the level
/// that it was taken in; a [`Save`](crate::Save) outlasts changes to that.
///
/// Store it with [`Self::to_bytes`], or through serde as a part of a file of your own. Either way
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
pub struct Snapshot<X = (), G = ()> {
    world: WorldState,
    characters: Vec<Character<X>>,
    game: G,
}

// The checksum goes by the newest layouts. So a new version of any part needs a new version here,
// and the older ones then skip that check.
versioned!(Snapshot<X, G>: 2 => v2, 1 => v1);

impl<X> Snapshot<X> {
    /// Copies everything that can change in `world`, and these characters.
    pub fn new<'a>(world: &World, characters: impl IntoIterator<Item = &'a Character<X>>) -> Self
    where
        X: Clone + 'a,
    {
        Self {
            world: world.state().clone(),
            characters: characters.into_iter().cloned().collect(),
            game: (),
        }
    }

    /// Adds whatever else the game must get back: characters with other data, a
    /// [`Respawner`](crate::Respawner), a score.
    ///
    /// ```
    #[doc = scene!()]
    /// let slimes = Controller::<u8>::with_machine(&Tuning::plain(), 60, Default::default())?;
    /// let enemies = vec![slimes.spawn(&world, (72.0, 16.0))?];
    ///
    /// let snapshot = Snapshot::new(&world, [&hero]).with_game(enemies.clone());
    /// assert_eq!(snapshot.game(), &enemies);
    /// let hash = world.hash_with(&(hero, &enemies));
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub fn with_game<G>(self, game: G) -> Snapshot<X, G> {
        Snapshot { world: self.world, characters: self.characters, game }
    }
}

impl<X, G> Snapshot<X, G> {
    /// What [`Snapshot::with_game`] added.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Puts `world` back as it was, and gives the characters in the order in which they were
    /// taken. A world of another level, or of a changed one, is refused, and stays as it is.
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

    /// The content of a file.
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
        G: Serialize,
    {
        seal(SIGNATURE, self)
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
        G: DeserializeOwned,
    {
        unseal(SIGNATURE, "snapshot", bytes)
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

mod v1 {
    use serde::de::IntoDeserializer;

    use super::*;

    #[derive(Deserialize)]
    #[serde(rename = "Snapshot")]
    struct Stored<X> {
        world: WorldState,
        characters: Vec<Character<X>>,
        #[serde(rename = "checksum")]
        _checksum: [u32; 2],
    }

    pub fn deserialize<'de, X: Deserialize<'de>, G: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Snapshot<X, G>, D::Error> {
        let Stored { world, characters, .. } = Stored::deserialize(from)?;
        let game = G::deserialize(IntoDeserializer::<D::Error>::into_deserializer(()))?;
        Ok(Snapshot { world, characters, game })
    }
}

mod v2 {
    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Snapshot")]
    struct Stored<W, C, G> {
        world: W,
        characters: C,
        game: G,
        checksum: [u32; 2],
    }

    pub fn serialize<X: Serialize, G: Serialize, S: Serializer>(
        snapshot: &Snapshot<X, G>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        let Snapshot { world, characters, game } = snapshot;
        Stored { world, characters, game, checksum: snapshot.checksum() }.serialize(to)
    }

    pub fn deserialize<'de, X: Deserialize<'de>, G: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Snapshot<X, G>, D::Error> {
        let Stored { world, characters, game, checksum } = Stored::deserialize(from)?;
        let snapshot = Snapshot { world, characters, game };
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

    /// The same with any values of the game's, such as characters with different data.
    /// [`Snapshot::with_game`] has an example.
    pub fn hash_with(&self, game: &impl Serialize) -> u64 {
        let mut hasher = Hasher::new();
        self.hash_into(&mut hasher);
        hasher.add(game);
        hasher.finish()
    }
}
