//! The rules that hold wherever two features meet. Scenes are played with `agile` unless they say otherwise.

mod crates;
mod events;
mod hazards;
mod launches;
#[allow(dead_code, reason = "the scenes of the world use the rest")]
#[path = "../world/scene.rs"]
mod scene;
mod steering;
mod support;
mod tick_rates;

use scene::*;
use surefoot::*;

fn agile() -> Scene {
    Scene::new().preset("agile")
}

fn on_a_floor() -> Scene {
    Scene::floor().preset("agile")
}

fn zone(role: Role, left: f64, bottom: f64, right: f64, top: f64) -> Object {
    Object::new(role, rect(left, bottom, right, top))
}

/// At a steady velocity, for longer than any scene lasts.
fn at_speed(object: Object, x: f64, y: f64) -> Object {
    going(object, (20.0 * x, 20.0 * y), 20.0)
}

fn changes_of_state(run: &Run) -> usize {
    run.count("state_changed")
}
