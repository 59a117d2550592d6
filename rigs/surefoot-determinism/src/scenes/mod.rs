//! The golden scenes. Each opens with a script that has time and room to spare, so that it still
//! shows its moves after a preset is retuned, and goes on with random input.

mod machinery;
mod momentum;
mod moves;

use surefoot::{Error, Object, Role, Shape, WorldBuilder};

use crate::Scene;

/// Every golden scene, in the order of the file.
pub fn scenes() -> Result<Vec<Scene>, Error> {
    Ok(vec![
        moves::on_the_ground()?,
        moves::up_a_shaft()?,
        moves::over_a_ledge()?,
        moves::ladder_and_pool()?,
        moves::down_a_chasm()?,
        moves::small_room()?,
        moves::slopes()?,
        moves::under_a_roof()?,
        moves::skating("eased_run", 0.7, 144)?,
        // A power of exactly 1 has a formula of its own.
        moves::skating("exponential_run", 1.0, 30)?,
        momentum::round_a_loop()?,
        momentum::in_a_bowl()?,
        momentum::round_a_planet()?,
        momentum::tilted_gravity()?,
        machinery::platforms()?,
        machinery::edits()?,
        machinery::zones()?,
        machinery::orders()?,
        machinery::mechanisms()?,
    ])
}

/// A closed room whose floor is at y = 0, with the spawn point at the origin.
fn hall(half_width: f64, objects: impl IntoIterator<Item = Object>) -> Result<WorldBuilder, Error> {
    let (left, right, top) = (-half_width, half_width, 400.0);
    let walls =
        Shape::polyline([(left, 0.0), (right, 0.0), (right, top), (left, top), (left, 0.0)]);
    let mut level = WorldBuilder::new();
    for object in [Object::solid(walls)].into_iter().chain(objects) {
        level.add(object)?;
    }
    Ok(level)
}

fn boxed(role: Role, [left, bottom, right, top]: [f64; 4]) -> Object {
    Object::new(role, Shape::rect((left, bottom), (right, top)))
}
