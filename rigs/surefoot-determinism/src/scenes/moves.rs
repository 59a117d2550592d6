//! The moves of a precision platformer.

use surefoot::{Abilities, Error, Role, WorldBuilder, vec2};

use super::{boxed, hall};
use crate::Scene;

pub fn on_the_ground() -> Result<Scene, Error> {
    let level = hall(300.0, [boxed(Role::Crate, [180.0, 0.0, 204.0, 24.0])])?;
    Ok(Scene::new("on_the_ground", "agile", level)
        .showing("idle run sprint crouch_idle crouch_move jump fall land dash push")
        .playing("10; 20 left; 30 left sprint; 20; 15 down; 20 down right; 10; 20 jump; 60")?
        .playing("5 right dash; 30; 240 right")?
        .then_mashing(600))
}

pub fn up_a_shaft() -> Result<Scene, Error> {
    Ok(Scene::new("up_a_shaft", "agile", hall(40.0, [])?)
        .set("wall.slide_ease_time", 0.27)
        .showing("wall_grab wall_climb wall_slide wall_jump")
        .playing("30 right; 30 right jump; 20 right grab; 90 grab up; 30 right; 15 right jump")?
        .then_mashing(600))
}

pub fn over_a_ledge() -> Result<Scene, Error> {
    let mut level = hall(120.0, [boxed(Role::Solid, [20.0, 0.0, 120.0, 64.0])])?;
    level.set_spawn_point((10.0, 0.0))?;
    Ok(Scene::new("over_a_ledge", "agile", level)
        .showing("ledge_hang ledge_climb")
        .playing("20 right; 70 right jump; 10; 40 up")?
        .then_mashing(600))
}

pub fn ladder_and_pool() -> Result<Scene, Error> {
    let art = "
        ################
        #..............#
        #..............#
        #..............#
        #.H=#..........#
        #.H.#~~~~~~~~~~#
        #.H.#~~~~~~~~~~#
        #.H.#~~~~~~~~~~#
        #@H.#~~~~~~/#~~#
        ################";
    let mut level = WorldBuilder::from_ascii(art, 16.0)?;
    level.set_spawn_point((40.0, 16.0))?;
    Ok(Scene::new("ladder_and_pool", "agile", level)
        .showing("ladder swim entered_water left_water")
        .playing("120 up; 70 right; 40 down right; 90 up; 20 up jump")?
        .then_mashing(600))
}

pub fn down_a_chasm() -> Result<Scene, Error> {
    let draught = boxed(Role::Wind(vec2(-35.0, 20.0)), [-150.0, 150.0, 150.0, 330.0]);
    let spring = boxed(Role::Spring(vec2(40.0, 620.0)), [-150.0, 0.0, 150.0, 6.0]);
    let mut level = hall(150.0, [draught, spring])?;
    level.set_spawn_point((0.0, 350.0))?;
    Ok(Scene::new("down_a_chasm", "parachute", level)
        .showing("glide rise launched")
        .playing("15; 60 glide right; 40 glide left; 150")?
        .then_mashing(600))
}

pub fn small_room() -> Result<Scene, Error> {
    let art = "
        ######################
        #....................#
        #..........###.......#
        #....................#
        #...===..........##..#
        #................##..#
        #................##..#
        #.@........#..^..##..#
        ######################";
    Ok(Scene::new("small_room", "alpine", WorldBuilder::from_ascii(art, 8.0)?)
        .showing("dash jump")
        .playing("5; 8 right down dash; 15 right jump; 40 left; 15 jump; 15 up right dash")?
        .then_mashing(900))
}

pub fn slopes() -> Result<Scene, Error> {
    let art = r"
        ##########################
        #........................#
        #........................#
        #..............====......#
        #......./##\.............#
        #....../####\......./\...#
        #.@.../######\...../##\..#
        ##########################";
    Ok(Scene::new("slopes", "flatredball", WorldBuilder::from_ascii(art, 16.0)?)
        .showing("run jump land")
        .playing("240 right; 20 left jump; 200 left")?
        .then_mashing(600))
}

/// Ice, a conveyor, drag, and acceleration that is a power of the speed still to gain.
pub fn skating(name: &'static str, power: f64, tick_rate: u32) -> Result<Scene, Error> {
    let ice = boxed(Role::Solid, [30.0, 0.0, 200.0, 1.0]).with_friction(0.13);
    let belt = boxed(Role::Solid, [-200.0, 0.0, -30.0, 1.0]).with_conveyor(47.0);
    Ok(Scene::new(name, "plain", hall(200.0, [ice, belt])?)
        .at_rate(tick_rate)
        .set("run.acceleration_time", 0.37)
        .set("run.velocity_power", power)
        .set("air.drag", 2.3)
        .showing("run jump")
        .playing("30 right; 60 right jump; 40 right; 90 left; 60 left jump; 40")?
        .then_mashing(600))
}

pub fn under_a_roof() -> Result<Scene, Error> {
    let level = hall(400.0, [boxed(Role::Solid, [100.0, 20.0, 220.0, 200.0])])?;
    Ok(Scene::new("under_a_roof", "agile", level)
        .directed(|_, hero| {
            hero.unlock(Abilities::SLIDE);
            Ok(())
        })
        .showing("slide")
        .playing("35 right; 20 right down; 70 right; 30 left; 40 left down")?
        .then_mashing(600))
}
