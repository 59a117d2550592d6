//! The project's settings.

use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use surefoot_game::{Blueprint, Result};

const OWN_ABILITIES: &str = "surefoot/abilities/own_abilities";

pub fn declare() {
    let (mut settings, none) =
        (ProjectSettings::singleton(), PackedStringArray::new().to_variant());
    if !settings.has_setting(OWN_ABILITIES) {
        settings.set_setting(OWN_ABILITIES, &none);
    }
    settings.set_initial_value(OWN_ABILITIES, &none);
    settings.set_as_basic(OWN_ABILITIES, true);
}

/// Adds the names that collectibles can grant and a game's own states can need.
pub fn add_own_abilities(to: &mut Blueprint) -> Result<()> {
    let names = ProjectSettings::singleton().get_setting(OWN_ABILITIES);
    let names: PackedStringArray = names.try_to_relaxed().unwrap_or_default();
    names.as_slice().iter().try_for_each(|name| to.add_ability(&name.to_string()))
}

/// The editor keeps a rate of its own.
pub fn tick_rate() -> u32 {
    let engine = Engine::singleton();
    let of_project = || {
        let rate =
            ProjectSettings::singleton().get_setting("physics/common/physics_ticks_per_second");
        rate.try_to().unwrap_or(60)
    };
    let rate =
        if engine.is_editor_hint() { of_project() } else { engine.get_physics_ticks_per_second() };
    rate.clamp(1, 1000).unsigned_abs()
}
