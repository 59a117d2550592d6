//! Worlds that move and change, and games that interfere.

use surefoot::{
    Abilities, Character, Error, Handle, Modifier, Motion, Object, Refills, Role, Shape, Tag,
    Teleport, Vec2, World, WorldBuilder, vec2,
};

use super::{boxed, hall};
use crate::Scene;

const DRIVEN: u64 = 1;
const DOOR: u64 = 2;
const DROPPED: u64 = 3;

fn with_id(world: &World, id: u64) -> impl Iterator<Item = Handle> {
    world.objects().filter(move |(_, object)| object.id == id).map(|(handle, _)| handle)
}

pub fn platforms() -> Result<Scene, Error> {
    let lift = Motion::path([(30.0, 70.0), (-20.0, 110.0)], 2.3).eased().pausing(0.2);
    let ferry = Motion::path([(90.0, 0.0), (45.0, 40.0)], 3.1).looping().spinning(-17.0);
    let wheel = Object::solid(Shape::circle((95.0, 20.0), 45.0, 7));
    let objects = [
        boxed(Role::Solid, [-40.0, 0.0, 40.0, 10.0]).with_motion(lift),
        boxed(Role::OneWay, [-150.0, 40.0, -90.0, 46.0]).with_motion(ferry),
        wheel.with_motion(Motion::default().spinning(41.0)),
        boxed(Role::Solid, [-130.0, 0.0, -70.0, 8.0]).with_motion(Motion::driven()).with_id(DRIVEN),
        boxed(Role::Crate, [15.0, 10.0, 31.0, 26.0]),
        boxed(Role::Crate, [19.0, 50.0, 33.0, 64.0]),
        boxed(Role::Crate, [88.0, 90.0, 104.0, 106.0]),
        boxed(Role::Crate, [-110.0, 20.0, -94.0, 36.0]),
    ];
    let mut level = hall(160.0, objects)?;
    level.set_spawn_point((-10.0, 10.0))?;
    Ok(Scene::new("platforms", "agile", level)
        .directed(|world, _| {
            let swing = Vec2::from_degrees(world.tick() as f64 * 1.7).y;
            let driven = with_id(world, DRIVEN).next();
            driven.map_or(Ok(()), |it| world.place(it, (25.0 * swing, 0.0), 12.0 * swing))
        })
        .showing("push land")
        .playing("60; 50 right; 25 right jump; 120; 200 left")?
        .then_mashing(1200))
}

pub fn edits() -> Result<Scene, Error> {
    let art = r"
        ##################
        #................#
        #................#
        #................#
        #................#
        #.@........../\..#
        ##################
        ##################";
    let mut level = WorldBuilder::from_ascii(art, 16.0)?;
    level.add(boxed(Role::Solid, [80.0, 32.0, 96.0, 80.0]).breaking_at(60.0))?;
    level.add(boxed(Role::Solid, [150.0, 24.0, 166.0, 112.0]).with_id(DOOR))?;
    Ok(Scene::new("edits", "agile", level)
        .directed(rebuild)
        .showing("broke entered_zone")
        .playing("200 right; 20 left jump; 100 left")?
        .then_mashing(900))
}

/// Digs and fills the floor, works the door, and drops things and takes them away again.
fn rebuild(world: &mut World, hero: &mut Character) -> Result<(), Error> {
    let (tick, feet) = (world.tick(), hero.position());
    if tick % 23 == 0 && tick > 60 {
        let cell = [1 + (tick * 7 % 16) as i32, 1];
        let toggled = world.tiles().next().map(|(handle, tiles)| {
            (handle, tiles.get([0, 0]).filter(|_| tiles.get(cell).is_none()))
        });
        toggled.map_or(Ok(()), |(tiles, kind)| world.set_tile(tiles, cell, kind))?;
    }
    let door = with_id(world, DOOR).next().filter(|_| tick % 70 == 69);
    door.map_or(Ok(()), |door| world.set_enabled(door, !world.is_enabled(door)))?;
    if tick % 50 == 49 {
        let shifted = |corner: (f64, f64)| feet + Vec2::from(corner);
        let object = match tick / 50 % 3 {
            0 => Object::new(Role::Collectible, Shape::circle(feet, 20.0, 5)),
            1 => Object::solid(Shape::polygon(
                [(-9.0, -5.0), (50.0, -5.0), (50.0, 17.0)].map(shifted),
            )),
            _ => boxed(Role::Crate, [120.0, 90.0, 134.0, 104.0]),
        };
        world.add(object.with_id(DROPPED))?;
        let dropped: Vec<Handle> = with_id(world, DROPPED).collect();
        if let [oldest, _, _, _] = dropped[..] {
            world.remove(oldest)?;
        }
    }
    Ok(())
}

pub fn zones() -> Result<Scene, Error> {
    let strip = |role: Role, left: f64| boxed(role, [left, 0.0, left + 20.0, 60.0]);
    let objects = [
        strip(Role::Checkpoint, 20.0),
        strip(Role::Pickup(Abilities::DASH | Abilities::DIMENSION), 50.0),
        strip(Role::Booster(vec2(333.0, 0.0)), 80.0),
        strip(Role::Goal, 130.0),
        strip(Role::Zone, 160.0).with_motion(Motion::default().spinning(100.0)),
        strip(Role::Spikes(vec2(-1.0, 0.0)), 230.0),
        strip(Role::Solid, -70.0).with_layers([1]),
        strip(Role::Wind(vec2(21.0, 0.0)), -40.0),
        strip(Role::Hazard, -250.0),
    ];
    Ok(Scene::new("zones", "plain", hall(250.0, objects)?)
        .showing("entered_zone left_zone goal hazard dash changed_layer")
        .playing("180 right; 5; 5 dimension; 10 left dash")?
        .then_mashing(600))
}

pub fn orders() -> Result<Scene, Error> {
    let ramp = Object::solid(Shape::polygon([(40.0, 0.0), (200.0, 0.0), (200.0, 57.0)]));
    Ok(Scene::new("orders", "agile", hall(200.0, [ramp])?)
        .directed(|world, hero| match world.tick() % 400 {
            10 => hero.hurt((-130.0, 170.0)).map(drop),
            80 => hero.add_impulse(Vec2::from_degrees(world.tick() as f64) * 410.0),
            130 => hero.modify(Modifier::Speed, 1.37, 1.1),
            150 => hero.modify(Modifier::Gravity, 0.43, 0.9),
            170 => hero.modify(Modifier::JumpHeight, 1.6, 2.0),
            200 => hero.set_force((310.3, 95.7)),
            260 => hero.set_force(Vec2::ZERO),
            280 => hero.teleport((150.0, 35.0)),
            300 => hero.walk_to((90.0, 0.0)),
            380 => hero.lock_input(0.21),
            _ => Ok(()),
        })
        .showing("hurt rise")
        .playing("120")?
        .then_mashing(1080))
}

pub fn mechanisms() -> Result<Scene, Error> {
    let (red, blue) = (Tag::new("red")?, Tag::new("blue")?);
    let strip = |role: Role, left: f64| boxed(role, [left, 0.0, left + 12.0, 60.0]);
    let step = |left: f64| boxed(Role::Solid, [left, 0.0, left + 30.0, 1.0]);
    let lift = boxed(Role::OneWay, [-90.0, 20.0, -50.0, 24.0])
        .with_motion(Motion::path([(11.0, 70.0)], 1.3).eased());
    let objects = [
        strip(Role::Zone, 20.0).with_mechanism(|it| it.gives_key = Some(red)),
        strip(Role::Solid, 50.0).with_mechanism(|it| it.needs_key = Some(red)),
        strip(Role::Zone, 80.0)
            .with_mechanism(|it| (it.sends, it.sends_for) = (vec![blue], Some(0.9))),
        strip(Role::Solid, 110.0).with_mechanism(|it| it.unless = vec![blue]),
        strip(Role::Zone, 200.0)
            .with_mechanism(|it| it.teleport = Some(Teleport::To(vec2(-190.0, 30.0)))),
        step(-210.0)
            .with_mechanism(|it| (it.crumbles_after, it.returns_after) = (Some(0.1), Some(0.7))),
        step(-170.0)
            .with_mechanism(|it| (it.falls_after, it.returns_after) = (Some(0.2), Some(0.3))),
        lift.with_mechanism(|it| it.move_when = vec![blue]),
        strip(Role::Hazard, -130.0).with_mechanism(|it| it.on_off_times = Some([0.37, 0.55])),
        strip(Role::Zone, -30.0)
            .with_mechanism(|it| (it.refills, it.returns_after) = (Refills::all(), Some(1.0))),
    ];
    Ok(Scene::new("mechanisms", "agile", hall(220.0, objects)?)
        .showing("key_taken unlocked signal_on signal_off vanished appeared teleported triggered")
        .playing("260 right; 90")?
        .then_mashing(1200))
}
