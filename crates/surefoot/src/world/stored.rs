//! A world's state through serde.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::WorldState;
use super::entry::{Entry, Place};
use super::snapshot::{Edits, Loose};
use crate::Error;

/// A world keeps a slot for each object that was ever added, so this bounds what restoring allocates.
const MOST_ADDED: u32 = 1 << 25;

/// A [`WorldState`] whose parts have not yet been checked against each other.
#[derive(Deserialize)]
#[serde(rename = "WorldState")]
pub(super) struct Unchecked {
    tick: u64,
    #[serde(deserialize_with = "crate::stored::tick_rate")]
    tick_rate: u32,
    loose: Vec<Loose>,
    edits: Option<Arc<Edits>>,
    edited_at: Option<u64>,
}

impl TryFrom<Unchecked> for WorldState {
    type Error = Error;

    fn try_from(state: Unchecked) -> Result<Self, Error> {
        let Unchecked { tick, tick_rate, loose, edits, edited_at } = state;
        let damaged = |problem: &str| Error::invalid("the data is damaged:", problem);
        if !loose.is_sorted_by(|one, next| one.handle < next.handle) {
            return Err(damaged("its crates and driven objects are out of order"));
        }
        if edits.as_ref().is_some_and(|edits| edits.added_ever > MOST_ADDED) {
            return Err(damaged(&format!("more than {MOST_ADDED} objects have been added")));
        }
        for (&handle, object) in edits.iter().flat_map(|edits| &edits.added) {
            let entry = Entry::new(object.clone(), handle)
                .map_err(|cause| damaged(&format!("an added object: {cause}")))?;
            let has_pose = loose.binary_search_by_key(&handle, |loose| loose.handle).is_ok();
            if has_pose != matches!(entry.place, Place::Loose) {
                return Err(damaged("an added object does not fit its pose"));
            }
        }
        Ok(Self { tick, tick_rate, loose, edits, edited_at })
    }
}

/// A map as a list of pairs, since JSON's keys can only be text.
pub(super) mod pairs {
    use super::*;

    pub fn serialize<S: Serializer>(
        map: &BTreeMap<impl Serialize, impl Serialize>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }

    pub fn deserialize<
        'de,
        D: Deserializer<'de>,
        K: Deserialize<'de> + Ord,
        V: Deserialize<'de>,
    >(
        deserializer: D,
    ) -> Result<BTreeMap<K, V>, D::Error> {
        Ok(Vec::<(K, V)>::deserialize(deserializer)?.into_iter().collect())
    }
}
