//! Bodies that turn: loops, bowls, planets, and gravity that does not point down.

use surefoot::{Error, Object, Role, Shape, Vec2, WorldBuilder, vec2};

use super::{boxed, hall};
use crate::Scene;

pub fn round_a_loop() -> Result<Scene, Error> {
    let corner =
        |index: u8| vec2(150.0, 70.0) + Vec2::from_degrees(f64::from(index) * 7.5 - 90.0) * 70.0;
    let arc = |from: u8, to: u8| Object::solid(Shape::polyline((from..=to).map(corner)));
    // Only a character that has run upside down reaches this.
    let switch = boxed(Role::LayerSwitch { to: 1, heading: None }, [146.0, 110.0, 154.0, 140.0]);
    let parts = [arc(0, 16).with_layers([0]), arc(16, 32), arc(32, 48).with_layers([1]), switch];
    Ok(Scene::new("round_a_loop", "speedster", hall(900.0, parts)?)
        .set("roll.spin_fade", 1.3)
        .showing("spin_dash roll changed_layer jump")
        .playing(&format!(
            "10 down; {} 120; 30 left jump; 120 left",
            "2 down jump; 2 down;".repeat(6)
        ))?
        .then_mashing(600))
}

pub fn in_a_bowl() -> Result<Scene, Error> {
    let mut rim = Shape::circle((0.0, 200.0), 200.0, 56).points().to_vec();
    rim.push(rim[0]);
    let mut level = WorldBuilder::new();
    level.add(Object::solid(Shape::polyline(rim)))?;
    level.set_spawn_point((0.0, 10.0))?;
    Ok(Scene::new("in_a_bowl", "hedgehog", level)
        .showing("run jump land")
        .playing("90 right; 90 left; 30 left jump; 90 right")?
        .then_mashing(900))
}

pub fn round_a_planet() -> Result<Scene, Error> {
    let well = Role::GravityWell { centre: Vec2::ZERO, strength: 0.9 };
    let mut level = WorldBuilder::new();
    level.add(Object::solid(Shape::circle(Vec2::ZERO, 90.0, 37)))?;
    level.add(Object::new(well, Shape::circle(Vec2::ZERO, 2000.0, 12)))?;
    level.set_spawn_point((0.0, 100.0))?;
    Ok(Scene::new("round_a_planet", "agile", level)
        .showing("run jump land")
        .playing("200 right; 30 right jump; 150 right; 20; 90 left")?
        .then_mashing(600))
}

pub fn tilted_gravity() -> Result<Scene, Error> {
    let upward = boxed(Role::Gravity(vec2(0.3, 1.1)), [-160.0, 0.0, -100.0, 400.0]);
    let mut level = hall(160.0, [upward])?;
    level.set_spawn_point((0.0, 60.0))?;
    Ok(Scene::new("tilted_gravity", "agile", level)
        .at_rate(50)
        .set("gravity.angle", 71.0)
        .directed(|world, hero| match world.tick() {
            tick if tick > 0 && tick % 200 == 0 => {
                hero.set_gravity_direction(Some(Vec2::from_degrees(tick as f64 * 0.61)))
            }
            _ => Ok(()),
        })
        .showing("run jump land entered_zone")
        .playing("40; 20 jump; 140 left")?
        .then_mashing(900))
}
