//! The core's words. The build asks for them, and writes them as string unions.

use serde::Serialize;
use surefoot_game::files::level::Role;
use surefoot_game::surefoot::tuning::Kind;
use surefoot_game::surefoot::{Abilities, WorldBuilder};
use surefoot_game::{Buttons, EventKind, Tuning, state_names};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::records::js;

#[derive(Serialize, Tsify)]
pub struct Names {
    version: &'static str,
    buttons: Vec<(String, u32)>,
    events: Vec<&'static str>,
    presets: Vec<&'static str>,
    roles: Vec<&'static str>,
    states: Vec<&'static str>,
    abilities: Vec<String>,
    /// Each key's name, type in TypeScript, and help.
    keys: Vec<(&'static str, &'static str, &'static str)>,
}

#[wasm_bindgen]
pub fn names() -> Ts<Names> {
    let (world, buttons) = (WorldBuilder::new().build(), Buttons::all().iter_names());
    let type_of = |kind| match kind {
        Kind::Switch => "boolean",
        Kind::Number | Kind::Count => "number",
        Kind::Pair => "[number, number]",
        Kind::Numbers => "number[]",
        Kind::Curve => "[number, number][]",
        Kind::Words => "string[]",
        _ => "unknown",
    };
    js(Names {
        version: env!("CARGO_PKG_VERSION"),
        buttons: buttons.map(|(name, button)| (name.to_ascii_lowercase(), button.bits())).collect(),
        events: EventKind::ALL.iter().map(|kind| kind.name()).collect(),
        presets: Tuning::preset_names().collect(),
        roles: Role::all().map(Role::name).collect(),
        states: state_names(),
        abilities: Abilities::all().each().map(|it| world.ability_name(it)).collect(),
        keys: Tuning::keys().map(|key| (key.name, type_of(key.kind), key.help())).collect(),
    })
}
