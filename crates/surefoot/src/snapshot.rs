//! Everything that changes, as one value that can be stored.

use serde::de::Error as _;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::hash::Hasher;
use crate::stored::Version;
use crate::{Character, Error, World, WorldState};

/// A world's state and its characters at one tick: for rollback, rewind and saved games.
///
/// Through serde it has a format version and a checksum, and one that is damaged is refused. The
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

/// Raise it with any change to what `WorldState` or `Character` serialise.
type Format = Version<1>;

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

impl<X: Serialize> Serialize for Snapshot<X> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Snapshot", 4)?;
        fields.serialize_field("version", &Format::default())?;
        fields.serialize_field("world", &self.world)?;
        fields.serialize_field("characters", &self.characters)?;
        fields.serialize_field("checksum", &self.checksum())?;
        fields.end()
    }
}

impl<'de, X: Deserialize<'de>> Deserialize<'de> for Snapshot<X> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Snapshot")]
        struct Stored<X> {
            #[serde(rename = "version")]
            _version: Format,
            world: WorldState,
            characters: Vec<Character<X>>,
            checksum: [u32; 2],
        }

        let Stored { world, characters, checksum, .. } = Stored::deserialize(deserializer)?;
        let snapshot = Self { world, characters };
        if snapshot.checksum() != checksum {
            return Err(D::Error::custom(
                "the snapshot is damaged, or its format has rounded a number: its checksum is wrong",
            ));
        }
        Ok(snapshot)
    }
}
