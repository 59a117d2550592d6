//! The words by which other languages name the core's values.

use surefoot::{Abilities, Role, World};
use surefoot_files::{Error, ErrorKind, Result};

pub(crate) fn unknown(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = impl Into<String>>,
) -> Error {
    let known: Vec<String> = known.into_iter().map(Into::into).collect();
    Error::new(format!("there is no {kind} called {name:?}"))
        .with_kind(ErrorKind::UnknownName)
        .with_fix(format!("use one of: {}", known.join(", ")))
}

pub(crate) fn missing(what: impl std::fmt::Display) -> Error {
    Error::new(format!("this game has no {what}")).with_kind(ErrorKind::UnknownName)
}

pub(crate) fn ability(world: &World, name: &str) -> Result<Abilities> {
    world.ability(name).ok_or_else(|| {
        unknown("ability", name, Abilities::all().each().map(|it| world.ability_name(it)))
    })
}

/// Its word in the vocabulary of levels.
pub(crate) fn role(role: Role) -> &'static str {
    match role {
        Role::Solid | Role::Wall | Role::Floor => "solid",
        Role::OneWay | Role::OneWayFacing(_) => "one_way",
        Role::Crate => "crate",
        Role::Hazard | Role::Spikes(_) => "hazard",
        Role::Goal => "goal",
        Role::Checkpoint => "checkpoint",
        Role::Collectible | Role::Pickup(_) => "collectible",
        Role::Ladder => "ladder",
        Role::Water => "water",
        Role::Spring(_) => "spring",
        Role::Booster(_) => "booster",
        Role::Wind(_) => "wind",
        Role::LayerSwitch { .. } => "layer_switch",
        Role::Gravity(_) | Role::GravityWell { .. } => "gravity",
        _ => "zone",
    }
}
