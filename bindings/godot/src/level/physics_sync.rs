//! Turning `sync_to_physics` off. With it on, a body that a script moves stays where it was until
//! Godot's next physics step, so ticks that are replayed within one frame would all miss the move.

use godot::classes::AnimatableBody2D;
use godot::prelude::*;

use super::{Connections, nodes_under, world_of};

/// Turns it off in one physics world, and for each body that enters while the result is kept.
pub fn keep_unsynced(root: Gd<Node>, space: InstanceId) -> Connections {
    let unsync = move |node: Gd<Node>| {
        if let Ok(mut body) = node.clone().try_cast::<AnimatableBody2D>()
            && world_of(&node) == Some(space)
        {
            body.set_sync_to_physics(false);
        }
    };
    let mut connections = Connections::default();
    connections.add(root.get_tree().upcast(), "node_added", move |arguments| {
        arguments.first().and_then(|it| it.try_to().ok()).into_iter().for_each(unsync);
    });
    nodes_under(root, Some(space)).into_iter().for_each(unsync);
    connections
}
