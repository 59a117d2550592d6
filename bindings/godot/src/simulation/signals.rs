//! Events as Godot's signals.

use godot::prelude::*;
use surefoot_game::{Event, EventKind};

use crate::convert::vector;
use crate::level::{Effects, Level, send};

/// `character` is the node that it happened to, if any.
pub fn queue(
    event: &Event,
    character: Option<InstanceId>,
    world: InstanceId,
    level: &Level,
    effects: &mut Effects,
) {
    use EventKind::*;
    let (other, text) = (|| level.node_of(event.object).to_variant(), || event.text().to_variant());
    let name = |name: &str| StringName::from(name).to_variant();
    let direction = || vector(event.direction).to_variant();
    let (signal, arguments) = match event.kind {
        StateChanged => ("state_changed", vec![name(event.detail), name(event.text())]),
        Jumped => ("jumped", vec![name(event.text())]),
        Dashed => ("dashed", vec![direction()]),
        Landed => ("landed", vec![other(), event.speed.to_variant()]),
        HeadBump => ("head_bumped", vec![other()]),
        WallHit => ("wall_hit", vec![other(), direction()]),
        Skid => ("skidded", vec![text()]),
        Footstep => ("footstep", vec![text()]),
        Launched => ("launched", vec![other()]),
        Broke => ("broke", vec![other()]),
        EnteredWater => ("water_entered", vec![]),
        LeftWater => ("water_exited", vec![]),
        EnteredZone => ("zone_entered", vec![other(), text()]),
        LeftZone => ("zone_exited", vec![other(), text()]),
        Hazard => ("hazard_touched", vec![other()]),
        Goal => ("goal_reached", vec![other()]),
        ChangedLayer => ("collision_mask_changed", vec![]),
        SwapRefused => ("swap_refused", vec![]),
        Fell => ("fell", vec![]),
        Crushed => ("crushed", vec![]),
        Stuck => ("stuck", vec![]),
        Teleported => ("teleported", vec![other()]),
        Refilled => ("refilled", vec![other()]),
        Collected => ("collected", vec![other(), text()]),
        Respawned => ("respawned", vec![]),
        Custom => ("state_event", vec![name(event.text())]),
        SignalOn | SignalOff => {
            ("level_signal_changed", vec![text(), (event.kind == SignalOn).to_variant()])
        }
        KeyTaken => ("key_taken", vec![text(), other()]),
        Unlocked => ("unlocked", vec![text(), other()]),
        Triggered => ("triggered", vec![other()]),
        // A node sends these when it is hidden or shown, which a restore can do too.
        Vanished | Appeared => return,
    };
    match (event.character, character) {
        (None, _) => send(effects, world, signal, arguments),
        (_, Some(character)) => send(effects, character, signal, arguments),
        _ => return,
    }
    let (class, own) = match event.kind {
        EnteredZone | Hazard => ("SurefootZone2D", "character_entered"),
        LeftZone => ("SurefootZone2D", "character_exited"),
        Triggered => ("SurefootSolid2D", "triggered"),
        _ => return,
    };
    if let Some(thing) = level.node_of(event.object).filter(|it| it.is_class(class)) {
        let character =
            character.map(|it| Gd::<Node2D>::try_from_instance_id(it).ok().to_variant());
        send(effects, thing.instance_id(), own, character.into_iter().collect());
    }
}
