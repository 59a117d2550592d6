//! The stored layouts of a world's state and of its objects.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::entry::{Entry, Place};
use super::snapshot::{DynamicBody, Edits};
use super::{Layers, Motion, Object, Role, Shape, WorldState};
use crate::stored::versioned;
use crate::{Tag, Vec2};

/// A world keeps a slot for each object that was ever added, so this bounds what restoring allocates.
const MOST_ADDED: u32 = 1 << 25;

versioned!(WorldState: 1 => state_v1);
versioned!(Object: 1 => ObjectV1);

mod state_v1 {
    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "WorldState")]
    struct Unchecked {
        tick: u64,
        #[serde(deserialize_with = "crate::stored::tick_rate")]
        tick_rate: u32,
        #[serde(rename = "loose")]
        bodies: Vec<DynamicBody>,
        edits: Option<Arc<Edits>>,
        edited_at: Option<u64>,
    }

    pub fn serialize<S: Serializer>(state: &WorldState, to: S) -> Result<S::Ok, S::Error> {
        Unchecked::serialize(state, to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<WorldState, D::Error> {
        let state = Unchecked::deserialize(from)?;
        check(&state).map_err(|how| D::Error::custom(format!("the data is damaged: {how}")))?;
        Ok(state)
    }
}

/// Checks the parts against each other.
fn check(WorldState { bodies, edits, .. }: &WorldState) -> Result<(), String> {
    if !bodies.is_sorted_by(|one, next| one.handle < next.handle) {
        return Err("its crates and driven objects are out of order".into());
    }
    if edits.as_ref().is_some_and(|edits| edits.added_ever > MOST_ADDED) {
        return Err(format!("more than {MOST_ADDED} objects have been added"));
    }
    for (&handle, object) in edits.iter().flat_map(|edits| &edits.added) {
        let entry = Entry::new(object.clone(), handle)
            .map_err(|cause| format!("an added object: {cause}"))?;
        let has_pose = bodies.binary_search_by_key(&handle, |dynamic| dynamic.handle).is_ok();
        if has_pose != matches!(entry.place, Place::Dynamic) {
            return Err("an added object does not fit its pose".into());
        }
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Object")]
struct ObjectV1 {
    role: Role,
    #[serde(with = "ShapeV1")]
    shape: Shape,
    #[serde(with = "MotionV1")]
    motion: Motion,
    layers: Layers,
    id: u64,
    tag: Tag,
    grab: bool,
    friction: f64,
    conveyor: f64,
    hurts: bool,
    breaks_at: Option<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Shape")]
struct ShapeV1 {
    points: Vec<Vec2>,
    closed: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Motion")]
struct MotionV1 {
    stops: Vec<Vec2>,
    seconds: f64,
    looping: bool,
    eased: bool,
    pause: f64,
    head_start: f64,
    spin: f64,
    driven: bool,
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
